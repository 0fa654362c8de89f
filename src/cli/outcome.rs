//! Exit codes, and the last word on an error.

use anyhow::Result;

use super::output;
use crate::model::Fault;
use crate::report::text::{self, BAD, paint};
use crate::run::interrupt;

/// The most lines shown of what a broken program said.
const MESSAGE_LINES: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Fine = 0,
    Finding = 1,
    Unusable = 2,
    Fault = 3,
    Interrupted = 130,
}

impl Outcome {
    pub fn finding_if(found: bool) -> Self {
        if found { Self::Finding } else { Self::Fine }
    }

    /// Prints the error, if there is one.
    pub fn settle(result: Result<Self>) -> Self {
        match result {
            _ if interrupt::raised() => {
                output::say("interrupted\n");
                Self::Interrupted
            }
            Ok(outcome) => outcome,
            Err(error) => {
                let mut message = format!("{error:#}");
                if message.contains("(os error 24)") {
                    message += "; raise the shell's `ulimit -n`, or lower --jobs";
                }
                let (first, rest) =
                    message.trim_end().split_once('\n').unwrap_or((message.trim_end(), ""));
                let rest = if rest.is_empty() {
                    String::new()
                } else {
                    text::excerpt(rest.as_bytes(), MESSAGE_LINES)
                };
                output::say(&format!("{} {}\n{rest}", paint(BAD, "error:"), text::escape(first)));
                if error.is::<Fault>() { Self::Fault } else { Self::Unusable }
            }
        }
    }
}
