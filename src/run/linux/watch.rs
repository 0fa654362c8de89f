//! Holds a running program to its limits. A quick program ends before the first look.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::procfs;
use super::server::{Message, Server};
use super::streams::StreamFiles;
use crate::model::Limits;
use crate::run::interrupt;
use crate::run::job::Job;
use crate::run::outcome::{Exit, Traced, Usage};
use crate::run::runner::GiveUp;

const LOOK_EVERY: Duration = Duration::from_millis(10);
const MOST_PROCESSES: usize = 256;
/// How many different things of each kind are kept from a trace.
const MOST_TRACED: usize = 3;

/// Why the wait for a program is over.
pub enum Ending {
    /// Its server had this to say.
    Told(Message),
    /// It has to be stopped, for this reason.
    Stopped(Exit),
}

/// What is ready to be read of one running program.
#[derive(Clone, Copy)]
pub struct News {
    has_message: bool,
    has_errors: bool,
}

/// Waits until any of the programs has news, or it is time to look at them.
pub fn await_news<'a>(
    programs: impl Iterator<Item = (&'a Server, &'a StreamFiles)>,
) -> Result<Vec<News>> {
    let descriptors =
        programs.flat_map(|(server, streams)| [server.messages(), streams.errors_ready()]);
    let mut watched: Vec<_> =
        descriptors.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    match poll(&mut watched, Some(&Timespec::try_from(LOOK_EVERY)?)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let is_ready = |fd: &PollFd| !fd.revents().is_empty();
    let news = |[messages, errors]: &[PollFd; 2]| News {
        has_message: is_ready(messages),
        has_errors: is_ready(errors),
    };
    Ok(watched.as_chunks().0.iter().map(news).collect())
}

pub struct Watch {
    pub limits: Limits,
    runtime_memory: u64,
    pub output_limit: u64,
    /// The worst that was seen.
    pub usage: Usage,
    pub traced: Vec<Traced>,
    asleep: Duration,
    began: Instant,
    looked: Instant,
}

impl Watch {
    pub fn new(job: &Job) -> Self {
        let now = Instant::now();
        Self {
            limits: job.program.limits,
            runtime_memory: job.program.runtime_memory,
            output_limit: job.output_limit,
            usage: Usage::default(),
            traced: Vec::new(),
            asleep: Duration::ZERO,
            began: now,
            looked: now,
        }
    }

    /// Deals with the `news`, and looks at the program if that is due.
    pub fn step(
        &mut self,
        server: &Server,
        streams: &mut StreamFiles,
        news: News,
        give_up: GiveUp,
    ) -> Result<Option<Ending>> {
        if news.has_errors {
            streams.drain_errors();
        }
        match news.has_message.then(|| server.read_message()) {
            Some(Message::Traced(traced)) => self.note(traced),
            Some(message) => return Ok(Some(Ending::Told(message))),
            None => interrupt::check()?,
        }
        if self.looked.elapsed() < LOOK_EVERY {
            return Ok(None);
        }
        Ok(self.look(server, streams.output_len()?, give_up).map(Ending::Stopped))
    }

    fn note(&mut self, traced: Traced) {
        let alike =
            self.traced.iter().filter(|known| discriminant(*known) == discriminant(&traced));
        if alike.count() < MOST_TRACED && !self.traced.contains(&traced) {
            self.traced.push(traced);
        }
    }

    fn look(&mut self, server: &Server, output: u64, give_up: GiveUp) -> Option<Exit> {
        // A longer gap means that we were starved or suspended, and saw nothing.
        let gap = self.looked.elapsed().min(5 * LOOK_EVERY);
        self.looked = Instant::now();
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
        let (spent, wall) = (self.usage.cpu + self.asleep, self.limits.wall());
        let is_over_wall = spent > wall || self.began.elapsed() > 20 * wall;
        self.limit_passed(output)
            .or(is_over_wall.then_some(Exit::OverWall(wall)))
            .or_else(|| give_up(spent).then_some(Exit::GivenUp))
    }

    pub fn limit_passed(&self, output: u64) -> Option<Exit> {
        if self.usage.peak_kib * 1024 > self.limits.memory + self.runtime_memory {
            Some(Exit::OverMemory(self.limits.memory))
        } else if output > self.output_limit {
            Some(Exit::OverOutput(self.output_limit))
        } else {
            (self.usage.cpu > self.limits.time).then_some(Exit::OverCpu(self.limits.time))
        }
    }
}
