//! One worker's means of running programs.

use std::path::Path;

use anyhow::Result;

use super::servers::Servers;
use super::{Job, Program, Run};

#[derive(Clone)]
pub struct Placement {
    pub sandboxed: bool,
    pub cores: Vec<usize>,
    /// Those of the worker itself, and of its warm starts.
    pub warm_cores: Vec<usize>,
}

pub struct Station {
    placement: Placement,
    /// Made on first use: work that runs no program needs no scratch folder and catches no signal.
    servers: Option<Servers>,
}

impl Station {
    pub(super) fn new(placement: Placement) -> Self {
        Self { placement, servers: None }
    }

    /// An error is ours or the machine's, never the program's.
    pub fn run(&mut self, job: &Job) -> Result<Run> {
        self.servers()?.run(job)
    }

    pub fn scratch(&mut self) -> Result<&Path> {
        Ok(self.servers()?.scratch())
    }

    /// Ends the servers of a program that will not run again.
    pub fn retire(&mut self, program: &Program) {
        self.servers.iter_mut().for_each(|servers| servers.retire(program));
    }

    fn servers(&mut self) -> Result<&mut Servers> {
        Ok(match &mut self.servers {
            Some(servers) => servers,
            empty => empty.insert(Servers::new(self.placement.clone())?),
        })
    }
}
