//! A lane runs one program at a time. It has a scratch folder, streams, and a server for each
//! program and way to start it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::landlock::Paths;
use super::launcher::{LaunchConfig, Mode};
use super::server::{Message, Server};
use super::streams::{self, StreamFiles};
use super::watch::{self, Ending, News, Watch};
use super::{procfs, shell_limits, system_files, warm};
use crate::run::access::{self, Confinement};
use crate::run::interrupt;
use crate::run::job::{Job, Start, Streams};
use crate::run::outcome::{Exit, Run, Usage};
use crate::run::program::{Invocation, Program, ProgramId};
use crate::run::runner::GiveUp;
use crate::run::scratch::Scratch;

/// A new server brings new addresses for what a warm start cannot move, such as libraries.
const RENEW_AFTER: u32 = 512;
/// How much is read of a stopped program's output, and of a message file.
const GLIMPSE: u64 = 16 << 10;

/// How and where a worker's programs run.
#[derive(Clone)]
pub struct Placement {
    pub confinement: Option<Confinement>,
    pub workers: usize,
    pub cores: Vec<usize>,
    /// The cores of the worker itself, and of its warm starts.
    pub warm_cores: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ServerKey {
    program: ProgramId,
    mode: Mode,
    /// A warm start cannot change the number of arguments.
    arguments: usize,
}

struct Running {
    name: String,
    server: Server,
    /// Where the server goes afterwards. One that was given pipes is not used again.
    key: Option<ServerKey>,
    start: Start,
    watch: Watch,
    output_file: Option<String>,
    message_file: Option<String>,
}

pub struct Lane {
    // Dropped in this order: no process may outlive the scratch folder.
    running: Option<Running>,
    servers: HashMap<ServerKey, Server>,
    streams: StreamFiles,
    scratch: Scratch,
    placement: Placement,
    /// How each program is held for warm starts, if it can be.
    held: HashMap<ProgramId, Option<Invocation>>,
    largest_file: u64,
}

impl Lane {
    pub fn new(placement: Placement) -> Result<Self> {
        let needs = "limits need /proc and a kernel built with CONFIG_PROC_CHILDREN";
        ensure!(procfs::lists_children(), needs);
        shell_limits::expect_descriptors(placement.workers)?;
        interrupt::catch();
        Ok(Self {
            running: None,
            servers: HashMap::new(),
            streams: StreamFiles::new()?,
            scratch: Scratch::new()?,
            placement,
            held: HashMap::new(),
            largest_file: shell_limits::largest_file(),
        })
    }

    /// What to wait on, if a program is running.
    pub fn running(&self) -> Option<(&Server, &StreamFiles)> {
        self.running.as_ref().map(|running| (&running.server, &self.streams))
    }

    pub fn start(&mut self, job: &Job) -> Result<()> {
        let paths = job.files.iter().filter(|_| job.files_are_arguments);
        let paths = paths.map(|(name, _)| self.scratch.path().join(name).into());
        let arguments: Vec<OsString> = paths.chain(job.arguments.iter().cloned()).collect();
        let (key, start, mut server) = self.server_for(job, arguments.len())?;
        self.lay_out(job).context("cannot write to the scratch folder")?;
        let (input, key) = match job.streams {
            Streams::Batch(input) => (input, Some(key)),
            Streams::Pipes { .. } => (&[][..], None),
        };
        self.streams.reset(input)?;
        let variation = if let Start::Warm { variation } = start { variation } else { 0 };
        // One byte more than the limit, so that passing it shows.
        server.request(&arguments, self.largest_file.min(job.output_limit + 1), variation)?;
        self.running = Some(Running {
            name: job.program.name.clone(),
            server,
            key,
            start,
            watch: Watch::new(job),
            output_file: job.output_file.map(Into::into),
            message_file: job.message_file.map(Into::into),
        });
        Ok(())
    }

    /// Deals with the running program's `news`. Returns its run, once that is over.
    pub fn step(&mut self, news: News, give_up: GiveUp) -> Result<Option<Run>> {
        let Some(Running { watch, server, .. }) = &mut self.running else { return Ok(None) };
        let Some(ending) = watch.step(server, &mut self.streams, news, give_up)? else {
            return Ok(None);
        };
        let mut running = self.running.take().expect("it was running above");
        let name = std::mem::take(&mut running.name);
        let run = self.finish(running, ending).with_context(|| format!("cannot run {name}"));
        self.clear();
        run.map(Some)
    }

    /// Stops any running program, and empties the scratch folder.
    pub fn clear(&mut self) {
        self.running = None;
        // Without a sandbox a program can remove or replace the folder itself.
        if self.servers.is_empty() || self.scratch.empty().is_err() {
            self.servers.clear();
            self.scratch.unmake();
        }
    }

    pub fn retire(&mut self, program: &Program) {
        self.servers.retain(|key, _| key.program != program.id);
        if self.running.is_none() {
            self.clear();
        }
    }

    fn finish(&mut self, running: Running, ending: Ending) -> Result<Run> {
        let Running { server, key, start, mut watch, output_file, message_file, .. } = running;
        let (exit, is_reusable) = match ending {
            Ending::Told(Message::Ended { status, cpu, peak_kib, left_processes }) => {
                watch.usage = watch.usage.max(Usage { cpu, peak_kib });
                let exit = match status.signal() {
                    Some(libc::SIGXFSZ) => Exit::OverOutput(watch.output_limit),
                    Some(signal) => Exit::Signal(signal),
                    None => Exit::Code(status.code().unwrap_or(-1)),
                };
                (exit, !left_processes)
            }
            Ending::Told(Message::Failed(why)) => bail!(why),
            Ending::Told(_) => (Exit::Orphaned, false),
            Ending::Stopped(exit) => (exit, false),
        };
        // A dropped server's launcher removes no scratch folder, so the files below stay.
        match key.filter(|_| is_reusable) {
            Some(key) => drop(self.servers.insert(key, server)),
            None => drop(server),
        }

        let output_file = output_file.and_then(|name| self.scratch.open(&name));
        let length = match &output_file {
            Some(file) => file.metadata()?.len(),
            None => self.streams.output_len()?,
        };
        let hit_a_limit = length >= self.largest_file || matches!(exit, Exit::OverOutput(_));
        ensure!(
            !hit_a_limit || self.largest_file > watch.output_limit,
            "it needs to write more than `ulimit -f` allows"
        );
        let exit = watch.limit_passed(length).unwrap_or(exit);
        let wanted = if let Exit::Code(_) = exit { length } else { length.min(GLIMPSE) };
        let mut errors = self.streams.take_errors();
        if let Some(file) = message_file.and_then(|name| self.scratch.open(&name)) {
            file.take(GLIMPSE).read_to_end(&mut errors)?;
        }
        let run = Run {
            exit,
            usage: watch.usage,
            output: streams::read_start(
                output_file.as_ref().unwrap_or(self.streams.output()),
                wanted,
            )?,
            wrote_output_file: output_file.is_some(),
            ignored_input: self.streams.input_is_unread()?,
            errors,
            traced: watch.traced,
            start,
        };
        shell_limits::expect_blameless(&run, watch.limits)?;
        Ok(run)
    }

    fn lay_out(&self, job: &Job) -> std::io::Result<()> {
        job.files.iter().try_for_each(|(name, content)| match self.scratch.path().join(name) {
            path if name.ends_with('/') => fs::create_dir(path),
            path => fs::write(path, content),
        })
    }

    /// Finds or launches a server, and says how it will start the program.
    fn server_for(&mut self, job: &Job, arguments: usize) -> Result<(ServerKey, Start, Server)> {
        let program = job.program;
        let key = |mode| ServerKey { program: program.id, mode, arguments };
        if let Start::Warm { variation } = job.start
            && self.held.entry(program.id).or_insert_with(|| warm::held(program)).is_some()
        {
            let key = key(Mode::Warm);
            // The same variation again asks for the very same start.
            let is_due = |old: &Server| old.requests >= RENEW_AFTER && old.variation != variation;
            if self.servers.get(&key).is_some_and(is_due) {
                self.servers.remove(&key);
            }
            match self.take_server(job, key) {
                Ok(server) => return Ok((key, job.start, server)),
                Err(error) => log::debug!("{} starts fresh: {error:#}", program.name),
            }
            self.held.insert(program.id, None);
        }
        let (key, start) = match job.start {
            Start::Traced => (key(Mode::Traced), Start::Traced),
            Start::Fresh | Start::Warm { .. } => (key(Mode::Fresh), Start::Fresh),
        };
        Ok((key, start, self.take_server(job, key)?))
    }

    fn take_server(&mut self, job: &Job, key: ServerKey) -> Result<Server> {
        if matches!(job.streams, Streams::Batch(_))
            && let Some(server) = self.servers.remove(&key)
        {
            return Ok(server);
        }
        self.scratch.make()?;
        self.streams.reset(&[])?;
        let mut standard = self.streams.standard();
        if let Streams::Pipes { input, output } = job.streams {
            (standard[0], standard[1]) = (input, output);
        }
        let environment = self.placement.confinement.as_ref().map(Confinement::environment);
        let mut server =
            Server::launch(&self.launch_config(job.program, key), environment, standard)?;
        let greeting = self.await_greeting(job, &server, key.mode)?;
        match greeting {
            Ending::Told(Message::Ready(pid)) if procfs::thread_count(pid) == 1 => {
                server.root = pid
            }
            Ending::Told(Message::Failed(why)) => bail!(why),
            _ => {
                drop(server);
                let said = self.streams.take_errors();
                bail!("its launcher did not start\n{}", String::from_utf8_lossy(&said));
            }
        }
        self.streams.take_errors();
        Ok(server)
    }

    /// Waits for a server's first message. A program that fails to be held runs for real, so it is
    /// held to its limits. Our own launcher is not.
    fn await_greeting(&mut self, job: &Job, server: &Server, mode: Mode) -> Result<Ending> {
        let mut watch = Watch::new(job);
        loop {
            let news = watch::await_news([(server, &self.streams)].into_iter())?[0];
            match watch.step(server, &mut self.streams, news, &|_| false)? {
                Some(Ending::Stopped(_)) if mode != Mode::Warm => {}
                Some(ending) => return Ok(ending),
                None => {}
            }
        }
    }

    fn launch_config(&self, program: &Program, key: ServerKey) -> LaunchConfig {
        let held = self.held.get(&program.id).and_then(Option::as_ref);
        let held = held.filter(|_| key.mode == Mode::Warm);
        let scratch = self.scratch.path().as_os_str().to_owned();
        let mut env = vec![("TMPDIR".into(), scratch.clone())];
        env.extend(program.invocation.env.iter().cloned());
        env.extend(held.iter().flat_map(|held| held.env.iter().cloned()));
        let Placement { confinement, cores, warm_cores, .. } = &self.placement;
        // A thread reserves as much address space as the stack's limit, unless there is none.
        let stack = program
            .address_space
            .map_or(program.limits.memory + program.runtime_memory, |_| u64::MAX);
        LaunchConfig {
            mode: key.mode,
            argv: held.unwrap_or(&program.invocation).argv.clone(),
            open_arguments: key.arguments,
            env,
            folder: program.folder.as_ref().map_or_else(|| scratch.clone(), Into::into),
            paths: confinement.as_ref().map(|confinement| self.paths(program, confinement)),
            scratch,
            is_compiler: !program.compiles_into.is_empty(),
            stack_bytes: shell_limits::stack(stack),
            address_space: program.address_space,
            fixed_addresses: program.fixed_addresses,
            cores: if held.is_some() { warm_cores } else { cores }.clone(),
        }
    }

    fn paths(&self, program: &Program, confinement: &Confinement) -> Paths {
        let system = &*system_files::READABLE;
        let toolchain = access::toolchain_of(program.invocation.argv[0].as_ref());
        let own = program.readable.iter().chain(&confinement.readable).cloned().chain(toolchain);
        let mut own = system_files::without_nested(own);
        own.retain(|path| !system.iter().any(|known| path.starts_with(known)));
        let words = |paths: &[&[PathBuf]]| paths.concat().into_iter().map(Into::into).collect();
        Paths {
            writable: words(&[&program.compiles_into, &[self.scratch.path().into()]]),
            readable: words(&[system, &own]),
            listable: words(&[&program.listable]),
        }
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        // The launchers then end side by side.
        self.servers.values_mut().for_each(Server::dismiss);
    }
}
