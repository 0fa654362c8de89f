//! What a run means for a solution.

use casesmith_checkers::compare::{FloatError, Mismatch};

use crate::model::Verdict;
use crate::run::{Exit, Program, Run};
use crate::units;

/// One solution on one input.
#[derive(Debug, Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Why it failed, which is empty for AC.
    pub reason: String,
    pub run: Run,
    /// Where a comparison found the output wrong.
    pub mismatch: Option<Mismatch>,
    pub largest_error: Option<FloatError>,
    /// How it timed out beside other runs, if it then ended in time alone.
    pub timed_out_first: Option<Exit>,
    /// How often it failed, if that is known not to be every time.
    pub flaky: Option<Tally>,
}

/// The runs of one solution on one input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    pub failed: u32,
    pub runs: u32,
}

impl Tally {
    pub const ONE_FAILURE: Self = Self { failed: 1, runs: 1 };

    pub fn is_flaky(self) -> bool {
        self.failed < self.runs
    }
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
    /// Judges by how the run ended alone, so AC here means that the output is yet to be checked.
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
        Self {
            verdict,
            reason,
            run,
            mismatch: None,
            largest_error: None,
            timed_out_first: None,
            flaky: None,
        }
    }

    /// Makes a failure an MLE if it was for lack of memory. From a thread, that may end in exit code 0.
    pub(super) fn blame_memory(&mut self, solution: &Program) {
        // The kernel ends a program with this signal if it cannot load it.
        let never_began = self.run.exit == Exit::Signal(libc::SIGSEGV) && self.run.ignored_input;
        let reason = if never_began && solution.static_memory > solution.limits.memory {
            format!(
                "it could not be loaded: its global arrays take {}",
                units::bytes(solution.static_memory)
            )
        } else if matches!(self.verdict, Verdict::Wa | Verdict::Re)
            && self.run.complains_of(&OUT_OF_MEMORY)
        {
            "it ran out of memory".into()
        } else {
            return;
        };
        (self.verdict, self.reason, self.mismatch) = (Verdict::Mle, reason, None);
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Ac
    }

    /// Whether the solution was started warm, for the report's count.
    pub fn started_warm(&self) -> bool {
        self.run.was_warm()
    }
}
