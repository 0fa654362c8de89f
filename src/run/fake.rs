//! A runner that starts nothing, for testing policies: a function says what each job does.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::job::Job;
use super::outcome::{Exit, Run, Usage};
use super::program::Program;
use super::runner::{GiveUp, Platform, ProcessId, Runner};

#[derive(Clone)]
pub struct Fake {
    script: Arc<dyn Fn(&Job) -> Run + Send + Sync>,
    ended: Vec<Run>,
}

impl Fake {
    pub fn new(script: impl Fn(&Job) -> Run + Send + Sync + 'static) -> Self {
        Self { script: Arc::new(script), ended: Vec::new() }
    }
}

/// A run of `job` that reads its input, prints `output` and succeeds at once.
pub fn printing(job: &Job, output: &str) -> Run {
    Run {
        exit: Exit::Code(0),
        usage: Usage::default(),
        output: output.into(),
        wrote_output_file: false,
        ignored_input: false,
        errors: Vec::new(),
        traced: Vec::new(),
        start: job.start,
    }
}

impl Platform for Fake {
    fn runner(&self, _: usize, _: usize) -> Box<dyn Runner> {
        Box::new(self.clone())
    }
}

impl Runner for Fake {
    fn start(&mut self, job: &Job) -> Result<ProcessId> {
        self.ended.push((self.script)(job));
        Ok(ProcessId(self.ended.len() - 1))
    }

    fn wait(&mut self, _: GiveUp) -> Result<(ProcessId, Run)> {
        let run = self.ended.pop().context("nothing is running")?;
        Ok((ProcessId(self.ended.len()), run))
    }

    fn retire(&mut self, _: &Program) {}
}
