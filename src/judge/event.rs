//! What is happening, for a display. The engine prints nothing itself.

use std::time::Duration;

use crate::model::Verdict;

pub enum Event<'a> {
    /// Something that the user must be told even when quiet.
    Warning(&'a str),
    Note(&'a str),
    Compiling(&'a str),
    /// A stage of work begins: what it counts, and how much or how long it will be, if known.
    Began {
        doing: &'a str,
        cases: Option<u64>,
        duration: Option<Duration>,
    },
    /// One more case of the stage is done.
    Advanced,
    Failed {
        solution: &'a str,
        verdict: Verdict,
        case: &'a str,
    },
    Ended,
}
