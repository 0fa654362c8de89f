//! Runs programs under limits and records what they did. It knows nothing of problems.

pub mod access;
mod executable;
#[cfg(test)]
pub mod fake;
pub mod interrupt;
mod job;
mod linux;
mod outcome;
mod program;
mod runner;
mod scratch;
mod workers;

pub use access::Confinement;
pub use executable::Executable;
pub use job::{Job, Start, Streams};
pub use linux::{platform, prepare_process};
pub use outcome::{Exit, Run, Traced, Usage};
pub use program::{Invocation, Program, ProgramId, Runtime};
pub use runner::{GiveUp, Platform, Runner};
pub use workers::{WorkItem, Workers};
