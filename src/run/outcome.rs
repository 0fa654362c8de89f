//! What a run of a program did.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::job::Start;
use crate::units;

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
    /// It was stopped because its result was no longer wanted.
    GivenUp,
}

impl Exit {
    pub fn is_timeout(self) -> bool {
        matches!(self, Self::OverCpu(_) | Self::OverWall(_))
    }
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
    /// Takes the worse of each figure.
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), peak_kib: self.peak_kib.max(other.peak_kib) }
    }
}

/// Something that a traced program did, and that its output may not show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Traced {
    /// The sandbox refused it this, such as "writing to /etc/motd".
    Refused(String),
    /// The sandbox kept it from reading this file.
    RefusedRead(String),
    /// It opened this file for reading, or would have if it were there.
    Read(String),
    /// It opened this file for writing, or would have if its folder were there.
    Wrote(String),
    /// It got at its standard input in another way than by reading the descriptor.
    ReopenedInput,
    /// The kernel refused it this many bytes of memory.
    NoMemory(u64),
}

#[derive(Debug, Clone)]
pub struct Run {
    pub exit: Exit,
    pub usage: Usage,
    /// What it printed, or wrote to the job's output file. A stopped program's is cut short.
    pub output: Vec<u8>,
    /// Whether `output` is from the job's output file.
    pub wrote_output_file: bool,
    /// Whether it left the whole of a non-empty standard input unread.
    pub ignored_input: bool,
    pub errors: Vec<u8>,
    pub traced: Vec<Traced>,
    /// How it really started, which is fresh where a warm start is not possible.
    pub start: Start,
}

impl Run {
    pub fn was_warm(&self) -> bool {
        matches!(self.start, Start::Warm { .. })
    }

    /// What it had to say: its standard error, or else its output.
    pub fn message(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(if self.errors.is_empty() { &self.output } else { &self.errors })
    }

    /// Whether its standard error has any of `signs`.
    pub fn complains_of(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| memchr::memmem::find(&self.errors, sign.as_bytes()).is_some())
    }
}
