//! Stage 6: programs and formulas written out as crates and documents.

mod file;
mod folder;
pub mod formulas;
pub mod latex;
pub mod picture;
pub mod rust;
pub mod template;
mod workspace;

pub use file::{buffered, lock_file, write_file};
pub use folder::{FolderLock, check_folder, write_folder};
pub use workspace::exclude_from_workspaces;
