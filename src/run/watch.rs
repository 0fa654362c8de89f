//! Holds a running program to its limits. A quick program ends before the first look.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::linux::procfs;
use super::linux::server::{Message, Server};
use super::linux::streams::Streams;
use super::{Exit, Job, Usage, interrupt};

const LOOK_EVERY: Duration = Duration::from_millis(10);
const MOST_PROCESSES: usize = 256;
const MOST_REFUSALS: usize = 3;

pub struct Watch<'a> {
    job: &'a Job<'a>,
    /// The worst that was seen.
    pub usage: Usage,
    pub refused: Vec<String>,
    asleep: Duration,
}

impl<'a> Watch<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, usage: Usage::default(), refused: Vec::new(), asleep: Duration::ZERO }
    }

    /// The server's next message, or why the program must be stopped first.
    pub fn wait(
        &mut self,
        server: &Server,
        streams: &mut Streams,
    ) -> Result<Result<Message, Exit>> {
        let began = Instant::now();
        let mut looked = began;
        loop {
            match server.receive(streams, LOOK_EVERY)? {
                Some(Message::Refused(what)) => {
                    if self.refused.len() < MOST_REFUSALS && !self.refused.contains(&what) {
                        self.refused.push(what);
                    }
                }
                Some(message) => return Ok(Ok(message)),
                None => interrupt::check()?,
            }
            if looked.elapsed() >= LOOK_EVERY {
                // A longer gap means that we were starved or suspended, and saw nothing.
                let gap = looked.elapsed().min(5 * LOOK_EVERY);
                looked = Instant::now();
                if let Some(exit) = self.look(server, streams.output_len()?, gap, began.elapsed()) {
                    return Ok(Err(exit));
                }
            }
        }
    }

    fn look(&mut self, server: &Server, output: u64, gap: Duration, age: Duration) -> Option<Exit> {
        let mut sample = procfs::sample(server.root, MOST_PROCESSES);
        if sample.processes.len() > MOST_PROCESSES {
            return Some(Exit::OverProcesses(MOST_PROCESSES));
        }
        if sample.processes.len() > 1 && sample.resident_kib > self.usage.peak_kib {
            sample.resident_kib = procfs::unshared_kib(&sample.processes);
        }
        self.usage = self.usage.max(Usage { cpu: sample.cpu, peak_kib: sample.resident_kib });
        if sample.asleep {
            self.asleep += gap;
        }
        // Time spent waiting for a core is the machine's doing, and counts only as a last resort.
        let spent = self.usage.cpu + self.asleep;
        let wall = self.job.program.limits.wall();
        self.limit_passed(output)
            .or((spent > wall || age > 20 * wall).then_some(Exit::OverWall(wall)))
            .or_else(|| (self.job.give_up)(spent).then_some(Exit::GivenUp))
    }

    pub fn limit_passed(&self, output: u64) -> Option<Exit> {
        let Job { program, output_limit, .. } = *self.job;
        if self.usage.peak_kib * 1024 > program.limits.memory + program.runtime_memory {
            Some(Exit::OverMemory(program.limits.memory))
        } else if output > output_limit {
            Some(Exit::OverOutput(output_limit))
        } else {
            (self.usage.cpu > program.limits.time).then_some(Exit::OverCpu(program.limits.time))
        }
    }
}
