//! Files and folders, which appear whole or not at all.

mod file;
mod folder;
mod workspace;

pub use file::{buffered, lock_file, write_file};
pub use folder::{check_folder, write_folder};
pub use workspace::exclude_from_workspaces;
