//! A break on the problem's side, which is never a solution's fault.

use std::fmt;

#[derive(Debug, Clone)]
pub struct Fault {
    /// Such as "the generator gen.py exited with code 1".
    pub what: String,
    /// What the program wrote to standard error, or the compiler's message.
    pub said: String,
    pub case: Option<String>,
    /// The input that it broke on, for saving.
    pub input: Option<Vec<u8>>,
    /// It passed a limit on time or memory.
    pub over_limit: bool,
}

impl Fault {
    pub fn new(what: String) -> Self {
        Self { what, said: String::new(), case: None, input: None, over_limit: false }
    }

    /// Names the case in a fault that does not have one yet; other errors pass unchanged.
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
