//! Runs one program under limits and records what it did. It knows nothing of problems.

pub mod interrupt;
pub mod linux;
mod program;
mod scratch;
mod servers;
mod station;
mod watch;
pub mod workers;

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use program::{Invocation, Limits, Program};
pub use station::Station;

use crate::units;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// Forked from a copy held before `main` where that is safe, and otherwise fresh.
    Warm,
    Fresh,
    /// Fresh, noting what the sandbox refuses. Slow.
    Traced,
}

/// One run to make.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub start: Start,
    pub arguments: &'a [OsString],
    pub input: &'a [u8],
    pub output_limit: u64,
    /// Put in the scratch folder first. A name that ends with `/` is a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// A file of the scratch folder whose start is added to [`Run::errors`].
    pub message_file: Option<&'a str>,
    /// Asked now and then, with the CPU time or sleep used so far, whether to give up on the run.
    pub give_up: &'a (dyn Fn(Duration) -> bool + Sync),
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, start: Start, output_limit: u64) -> Self {
        Self {
            program,
            start,
            arguments: &[],
            input: &[],
            output_limit,
            files: &[],
            message_file: None,
            give_up: &|_| false,
        }
    }
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    OverCpu(Duration),
    /// It slept or blocked until the wall clock ran out.
    OverWall(Duration),
    OverMemory(u64),
    OverOutput(u64),
    OverProcesses(usize),
    /// Its server died under it, which only a missing sandbox lets it cause.
    Orphaned,
    GivenUp,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
                let meaning = match signal {
                    libc::SIGSEGV => ": a bad memory access",
                    libc::SIGABRT => ": a failed assert or an uncaught exception",
                    libc::SIGFPE => ": a division by zero",
                    libc::SIGSYS => ": the sandbox runs no 32-bit code; see --no-sandbox",
                    _ => "",
                };
                write!(f, "was killed by {name} (signal {signal}{meaning})")
            }
            Self::OverCpu(limit) => write!(f, "used over {} of CPU time", units::time(limit)),
            Self::OverWall(limit) => {
                write!(f, "slept or blocked past the wall-clock limit of {}", units::time(limit))
            }
            Self::OverMemory(limit) => write!(f, "used over {} of memory", units::bytes(limit)),
            Self::OverOutput(limit) => write!(f, "wrote over {} of output", units::bytes(limit)),
            Self::OverProcesses(limit) => write!(f, "started over {limit} processes"),
            Self::Orphaned => write!(f, "ended together with the process that started it"),
            Self::GivenUp => write!(f, "was stopped early"),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_kib: u64,
}

impl Usage {
    /// The worst of each figure.
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), peak_kib: self.peak_kib.max(other.peak_kib) }
    }
}

#[derive(Debug, Clone)]
pub struct Run {
    pub exit: Exit,
    pub usage: Usage,
    /// Only its start, if the program was stopped.
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    /// What the sandbox refused a traced run.
    pub refused: Vec<String>,
    pub was_warm: bool,
}
