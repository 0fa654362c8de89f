//! What a run means for a solution.

use std::fmt;

use casesmith_checkers::compare::{FloatError, Mismatch};
use memchr::memmem;

use crate::run::{Exit, Run};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

impl Verdict {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Ole => "output limit exceeded",
            Self::Re => "run-time error",
            Self::Ce => "compile error",
        }
    }
}

/// One solution on one input.
#[derive(Debug, Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Empty for AC.
    pub reason: String,
    pub run: Run,
    /// Where a comparison found the output wrong.
    pub mismatch: Option<Mismatch>,
    pub largest_error: Option<FloatError>,
    /// How it timed out beside other runs, if it then ended in time alone.
    pub timed_out_first: Option<Exit>,
}

/// A runtime that is refused memory, or has reached the heap size we gave it, says one of these.
const OUT_OF_MEMORY: [&str; 6] = [
    "instance of 'std::bad_alloc'",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "memory allocation of ",
    "runtime: out of memory",
];

impl Judgement {
    /// By how the run ended alone: AC here means that the output is yet to be checked.
    pub(super) fn of_ending(run: Run) -> Self {
        let verdict = match run.exit {
            Exit::Code(0) => Verdict::Ac,
            Exit::OverCpu(_) | Exit::OverWall(_) | Exit::GivenUp => Verdict::Tle,
            Exit::OverMemory(_) => Verdict::Mle,
            Exit::OverOutput(_) => Verdict::Ole,
            Exit::Code(_) | Exit::Signal(_) | Exit::OverProcesses(_) | Exit::Orphaned => {
                Verdict::Re
            }
        };
        let reason =
            if verdict == Verdict::Ac { String::new() } else { format!("it {}", run.exit) };
        Self { verdict, reason, run, mismatch: None, largest_error: None, timed_out_first: None }
    }

    /// Makes a failure an MLE if the runtime said so. From a thread, that may end in exit code 0.
    pub(super) fn blame_memory(&mut self) {
        let says = |sign: &&str| memmem::find(&self.run.errors, sign.as_bytes()).is_some();
        if matches!(self.verdict, Verdict::Wa | Verdict::Re) && OUT_OF_MEMORY.iter().any(says) {
            (self.verdict, self.reason, self.mismatch) =
                (Verdict::Mle, "it ran out of memory".into(), None);
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Ac
    }
}
