//! The traits behind which all that depends on the operating system is kept.

use std::time::Duration;

use anyhow::Result;

use super::job::Job;
use super::outcome::Run;
use super::program::Program;
use crate::model::Limits;

/// Asked now and then, with the CPU time and sleep used so far, whether to stop a run.
pub type GiveUp<'a> = &'a (dyn Fn(Duration) -> bool + Sync);

/// Names a running program among those of one runner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProcessId(pub(super) usize);

/// Starts programs under limits and waits for them. Each worker has one.
///
/// An error is ours or the machine's, never a program's. After one, nothing is left running.
pub trait Runner: Send {
    /// Starts a program with streams and a scratch folder that no other running program has.
    fn start(&mut self, job: &Job) -> Result<ProcessId>;

    /// Holds every running program to its limits, until one of them ends.
    fn wait(&mut self, give_up: GiveUp) -> Result<(ProcessId, Run)>;

    /// Frees what is kept for a program that will not run again.
    fn retire(&mut self, program: &Program);

    /// Runs one program to its end, while no other is running.
    fn run(&mut self, job: &Job, give_up: GiveUp) -> Result<Run> {
        self.start(job)?;
        Ok(self.wait(give_up)?.1)
    }
}

/// Makes the runners of one operating system.
pub trait Platform: Send + Sync {
    /// Makes the runner of worker number `worker`, of `workers` in all.
    fn runner(&self, worker: usize, workers: usize) -> Box<dyn Runner>;

    /// Called on each worker's thread before it does any work.
    fn enter_worker(&self, _worker: usize, _workers: usize) {}

    /// What a program with these limits will not get, or not be kept from. A sentence each.
    fn warnings(&self, _limits: Limits) -> Vec<String> {
        Vec::new()
    }

    /// An object file that makes a statically linked program start faster, if there is one.
    fn stub_object(&self) -> Option<&'static [u8]> {
        None
    }
}
