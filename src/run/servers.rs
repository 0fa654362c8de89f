//! A station's servers, one for each program and way to start it, and what they share.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Resource, getrlimit};

use super::linux::launcher::Orders;
use super::linux::procfs;
use super::linux::server::{Message, Server};
use super::linux::streams::Streams;
use super::scratch::Scratch;
use super::station::Placement;
use super::watch::Watch;
use super::{Exit, Job, Program, Run, Start, Usage, interrupt};

/// A new server brings a new address layout and hash seed.
const RENEW_AFTER: u32 = 512;
/// Of a stopped program's output, and of a message file.
const GLIMPSE: u64 = 16 << 10;

/// A program, how it starts, and its number of arguments, which a warm start cannot change.
type ServerKey = (usize, u8, usize);

pub struct Servers {
    // Dropped in this order: no process may outlive the scratch folder.
    servers: HashMap<ServerKey, Server>,
    streams: Streams,
    scratch: Scratch,
    placement: Placement,
    /// Our own `ulimit -f`, which no program can be allowed more than.
    largest_file: u64,
}

impl Servers {
    pub fn new(placement: Placement) -> Result<Self> {
        let needs = "limits need /proc and a kernel built with CONFIG_PROC_CHILDREN";
        ensure!(procfs::lists_children(), needs);
        interrupt::catch();
        let (streams, scratch) = (Streams::new()?, Scratch::new()?);
        let largest_file = getrlimit(Resource::Fsize).maximum.unwrap_or(u64::MAX);
        Ok(Self { servers: HashMap::new(), streams, scratch, placement, largest_file })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        interrupt::check()?;
        let run = self.run_once(job).with_context(|| format!("cannot run {}", job.program.name));
        // Without a sandbox a program can remove or replace the folder itself.
        if self.servers.is_empty() || self.scratch.empty().is_err() {
            self.servers.clear();
            self.scratch.unmake();
        }
        run
    }

    pub fn retire(&mut self, program: &Program) {
        self.servers.retain(|&(id, ..), _| id != program.id());
        if self.servers.is_empty() {
            self.scratch.unmake();
        }
    }

    fn run_once(&mut self, job: &Job) -> Result<Run> {
        let (start, mut server) = self.server_for(job)?;
        self.lay_out(job).context("cannot write to the scratch folder")?;
        self.streams.reset(job.input)?;
        // One byte more than the limit, so that passing it shows.
        server.request(job.arguments, self.largest_file.min(job.output_limit + 1))?;
        let mut watch = Watch::new(job);
        let (exit, reusable) = match watch.wait(&server, &mut self.streams)? {
            Ok(Message::Ended { status, cpu, peak_kib, left_processes }) => {
                watch.usage = watch.usage.max(Usage { cpu, peak_kib });
                let exit = match status.signal() {
                    Some(libc::SIGXFSZ) => Exit::OverOutput(job.output_limit),
                    Some(signal) => Exit::Signal(signal),
                    None => Exit::Code(status.code().unwrap_or(-1)),
                };
                (exit, !left_processes)
            }
            Ok(Message::Failed(why)) => bail!(why),
            Ok(_) => (Exit::Orphaned, false),
            Err(exit) => (exit, false),
        };
        if reusable && (start != Start::Warm || server.requests < RENEW_AFTER) {
            self.servers.insert(key(job, start), server);
        } else {
            drop(server);
        }

        let length = self.streams.output_len()?;
        let hit_a_limit = length >= self.largest_file || matches!(exit, Exit::OverOutput(_));
        ensure!(
            !hit_a_limit || self.largest_file > job.output_limit,
            "it needs to write more than `ulimit -f` allows"
        );
        let exit = watch.limit_passed(length).unwrap_or(exit);
        let wanted = if let Exit::Code(_) = exit { length } else { length.min(GLIMPSE) };
        let mut errors = self.streams.take_errors();
        if let Some(Ok(file)) =
            job.message_file.map(|name| fs::File::open(self.scratch().join(name)))
        {
            file.take(GLIMPSE).read_to_end(&mut errors)?;
        }
        Ok(Run {
            exit,
            usage: watch.usage,
            output: self.streams.read_output(wanted)?,
            errors,
            refused: watch.refused,
            was_warm: start == Start::Warm,
        })
    }

    fn lay_out(&self, job: &Job) -> std::io::Result<()> {
        job.files.iter().try_for_each(|(name, content)| match self.scratch().join(name) {
            path if name.ends_with('/') => fs::create_dir(path),
            path => fs::write(path, content),
        })
    }

    fn server_for(&mut self, job: &Job) -> Result<(Start, Server)> {
        if job.start == Start::Warm && job.program.starts_warm() {
            match self.take_server(job, Start::Warm) {
                Ok(server) => return Ok((Start::Warm, server)),
                Err(_) => job.program.go_cold(),
            }
        }
        let start = if job.start == Start::Warm { Start::Fresh } else { job.start };
        Ok((start, self.take_server(job, start)?))
    }

    fn take_server(&mut self, job: &Job, start: Start) -> Result<Server> {
        if let Some(server) = self.servers.remove(&key(job, start)) {
            return Ok(server);
        }
        self.scratch.make()?;
        self.streams.reset(&[])?;
        let mut server = Server::launch(&self.orders(job, start), &self.streams)?;
        // A program that fails to be held runs for real, so it is watched. Our own launcher is not.
        let greeting = if start == Start::Warm {
            Watch::new(&Job { give_up: &|_| false, ..*job }).wait(&server, &mut self.streams)?.ok()
        } else {
            self.await_greeting(&server)?
        };
        match greeting {
            Some(Message::Ready(pid)) if procfs::thread_count(pid) == 1 => server.root = pid,
            Some(Message::Failed(why)) => bail!(why),
            _ => {
                drop(server);
                self.streams.take_errors();
                bail!("its launcher did not start");
            }
        }
        self.streams.take_errors();
        Ok(server)
    }

    fn await_greeting(&mut self, server: &Server) -> Result<Option<Message>> {
        loop {
            interrupt::check()?;
            let patience = std::time::Duration::from_millis(100);
            if let Some(message) = server.receive(&mut self.streams, patience)? {
                return Ok(Some(message));
            }
        }
    }

    fn orders(&self, job: &Job, start: Start) -> Orders {
        let program = job.program;
        let warm = program.warm.as_ref().filter(|_| start == Start::Warm);
        let scratch = self.scratch().as_os_str().to_owned();
        let mut env = vec![("TMPDIR".into(), scratch.clone())];
        env.extend(program.fresh.env.iter().chain(warm.iter().flat_map(|w| &w.env)).cloned());
        let writable = program.compiles_into.iter().map(Into::into).chain([scratch.clone()]);
        Orders {
            start,
            argv: warm.unwrap_or(&program.fresh).argv.clone(),
            open_arguments: job.arguments.len(),
            env,
            folder: program.folder.as_ref().map_or_else(|| scratch.clone(), Into::into),
            writable: self.placement.sandboxed.then(|| writable.collect()),
            scratch,
            is_compiler: !program.compiles_into.is_empty(),
            stack_bytes: program.limits.memory + program.runtime_memory,
            fixed_addresses: program.fixed_addresses,
            cores: if warm.is_some() { &self.placement.warm_cores } else { &self.placement.cores }
                .clone(),
        }
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        // The launchers then end side by side.
        self.servers.values_mut().for_each(Server::dismiss);
    }
}

fn key(job: &Job, start: Start) -> ServerKey {
    (job.program.id(), start as u8, job.arguments.len())
}
