//! One worker's runner: a lane for each program that is running at once.

use anyhow::{Context, Result, ensure};

use super::lane::{Lane, Placement};
use super::watch;
use crate::run::interrupt;
use crate::run::job::Job;
use crate::run::outcome::Run;
use crate::run::program::Program;
use crate::run::runner::{GiveUp, ProcessId, Runner};

pub struct LinuxRunner {
    placement: Placement,
    /// Made on first use: work that runs no program needs no scratch folder and catches no signal.
    lanes: Vec<Lane>,
}

impl LinuxRunner {
    pub fn new(placement: Placement) -> Self {
        Self { placement, lanes: Vec::new() }
    }

    fn start_in_free_lane(&mut self, job: &Job) -> Result<ProcessId> {
        let free = self.lanes.iter().position(|lane| lane.running().is_none());
        if free.is_none() {
            self.lanes.push(Lane::new(self.placement.clone())?);
        }
        let number = free.unwrap_or(self.lanes.len() - 1);
        interrupt::check()?;
        self.lanes[number]
            .start(job)
            .with_context(|| format!("cannot run {}", job.program.name))?;
        Ok(ProcessId(number))
    }

    fn wait_for_any(&mut self, give_up: GiveUp) -> Result<(ProcessId, Run)> {
        loop {
            let news = watch::await_news(self.lanes.iter().filter_map(Lane::running))?;
            ensure!(!news.is_empty(), "no program is running");
            let lanes = self.lanes.iter_mut().enumerate();
            for ((number, lane), news) in
                lanes.filter(|(_, lane)| lane.running().is_some()).zip(news)
            {
                if let Some(run) = lane.step(news, give_up)? {
                    return Ok((ProcessId(number), run));
                }
            }
        }
    }

    fn stop_all(&mut self) {
        self.lanes.iter_mut().for_each(Lane::clear);
    }
}

impl Runner for LinuxRunner {
    fn start(&mut self, job: &Job) -> Result<ProcessId> {
        self.start_in_free_lane(job).inspect_err(|_| self.stop_all())
    }

    fn wait(&mut self, give_up: GiveUp) -> Result<(ProcessId, Run)> {
        self.wait_for_any(give_up).inspect_err(|_| self.stop_all())
    }

    fn retire(&mut self, program: &Program) {
        self.lanes.iter_mut().for_each(|lane| lane.retire(program));
    }
}
