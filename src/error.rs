//! The error type of every stage.

use std::fmt;

/// Why a request was not carried out. The text is complete and ready to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The spec, a file or an option is at fault, or is past a stated limit. Exit status 2.
    Input(String),
    /// A check failed, or something else went wrong. Exit status 1.
    Failure(String),
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Input(text) | Self::Failure(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Failure(error.to_string())
    }
}

impl From<crate::runtime::error::Error> for Error {
    fn from(error: crate::runtime::error::Error) -> Self {
        Self::Input(error.to_string())
    }
}
