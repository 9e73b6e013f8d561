//! The error type of every stage.

use std::fmt;

/// Why a request was not carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The spec, a file or an argument is at fault, or is past a stated limit. Exit status 2.
    Input(Problem),
    /// A check failed, or something else went wrong. Exit status 1.
    Failure(Problem),
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong. It dereferences to the message, which names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What a program can act on.
    pub kind: ErrorKind,
    message: String,
    /// What the user can do about it. Each interface has its own words for that.
    pub remedy: Option<Remedy>,
}

/// The kinds of [`Error`]. Those from `Mismatch` on are failures, and the others bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The spec cannot be read, or describes no measure.
    Spec,
    /// An argument is malformed, or names nothing.
    Argument,
    /// A file cannot be read, or may not be written.
    File,
    /// The input is past a stated limit.
    Limit,
    /// There is no series at this point or on this stratum.
    NoExpansion,
    /// A result could be neither confirmed nor refuted, and so is withheld.
    Undecided,
    /// Two routes to a result disagree.
    Mismatch,
    /// A result misses its tolerance.
    Inaccurate,
    /// The compiler, the file system or a template failed.
    System,
}

/// A way round an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Ask for fewer terms.
    LowerOrder,
    /// Ask for fewer terms, or interpret them, which has more digits and takes larger problems.
    LowerOrderOrInterpret,
    /// Name one stratum, such as this one.
    ChooseStratum(String),
    /// Ask for the true fields, which need no series.
    UseFields,
    /// Give no more faces than dimensions, and no more dimensions than the space has.
    OrderDimensions,
    /// Allow files to be replaced.
    Overwrite,
}

impl ErrorKind {
    /// An error of this kind.
    pub fn error(self, message: impl Into<String>) -> Error {
        let problem = Problem { kind: self, message: message.into(), remedy: None };
        if self < Self::Mismatch { Error::Input(problem) } else { Error::Failure(problem) }
    }
}

impl Error {
    /// What went wrong.
    pub fn problem(&self) -> &Problem {
        let (Self::Input(problem) | Self::Failure(problem)) = self;
        problem
    }

    /// The same error, with a way round it.
    pub fn with(mut self, remedy: Remedy) -> Self {
        let (Self::Input(problem) | Self::Failure(problem)) = &mut self;
        problem.remedy = Some(remedy);
        self
    }
}

impl Problem {
    /// The message, with the remedy in an interface's own `words` at the end of its first line.
    pub fn worded(&self, words: impl Fn(&Remedy) -> String) -> String {
        let (first, rest) = self.message.split_at(self.message.find('\n').unwrap_or(self.message.len()));
        match &self.remedy {
            Some(remedy) => format!("{first}; {}{rest}", words(remedy)),
            None => self.message.clone(),
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LowerOrder => f.write_str("lower the order"),
            Self::LowerOrderOrInterpret => {
                f.write_str("lower the order, or take the coefficients without a crate")
            }
            Self::ChooseStratum(example) => write!(f, "choose one stratum, such as {example}"),
            Self::UseFields => f.write_str("the fields at any point serve there"),
            Self::OrderDimensions => f.write_str("they must satisfy faces ≤ dimension ≤ ambient"),
            Self::Overwrite => f.write_str("choose another folder, or allow these files to be replaced"),
        }
    }
}

impl std::ops::Deref for Problem {
    type Target = str;

    fn deref(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Remedy::to_string))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        ErrorKind::System.error(error.to_string())
    }
}

impl From<crate::runtime::error::Error> for Error {
    fn from(error: crate::runtime::error::Error) -> Self {
        ErrorKind::Argument.error(error.to_string())
    }
}
