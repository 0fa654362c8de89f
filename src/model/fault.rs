//! The errors that commands tell apart: a break on the problem's side, and an illegal file.

use std::fmt;
use std::path::PathBuf;

/// A break on the problem's side, which is never held against a solution.
#[derive(Debug, Clone, Default)]
pub struct Fault {
    /// What went wrong, such as "the generator gen.py exited with code 1".
    pub what: String,
    /// What the program wrote to standard error, or the compiler's message.
    pub said: String,
    pub case: Option<String>,
    /// The input that it broke on, for saving.
    pub input: Option<Vec<u8>>,
    pub kind: FaultKind,
}

/// What a caller needs to know to get round a fault.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FaultKind {
    /// The program passed a limit on time or memory, or was stopped early.
    OverLimit,
    DoesNotCompile,
    #[default]
    Other,
}

impl Fault {
    pub fn new(what: impl Into<String>) -> Self {
        Self { what: what.into(), ..Self::default() }
    }

    /// Whether `error` is a fault of this kind.
    pub fn is(error: &anyhow::Error, kind: FaultKind) -> bool {
        error.downcast_ref().is_some_and(|fault: &Self| fault.kind == kind)
    }

    /// Names the case in a fault that does not have one yet. Other errors pass unchanged.
    pub fn locate(
        mut error: anyhow::Error,
        case: impl fmt::Display,
        input: Option<&[u8]>,
    ) -> anyhow::Error {
        if let Some(fault @ Self { case: None, .. }) = error.downcast_mut() {
            fault.case = Some(case.to_string());
            fault.input = input.map(Into::into);
        }
        error
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(case) = &self.case {
            write!(f, "on {case}, ")?;
        }
        f.write_str(&self.what)?;
        match self.said.trim_end() {
            "" => Ok(()),
            said => write!(f, "\n{said}"),
        }
    }
}

impl std::error::Error for Fault {}

/// A file that a validator rejects.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a legal input: {why}", path.display())]
pub struct Illegal {
    pub path: PathBuf,
    pub why: String,
}
