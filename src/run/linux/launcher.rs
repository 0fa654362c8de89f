//! The launcher process: it sets up a server, and sees that nothing outlives the worker.

use std::ffi::{CString, OsString};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

use super::landlock::Paths;
use super::sandbox::Sandbox;
use super::serve::{self, CONTROL, RULESET, Request, STUB};
use super::{descriptors, procfs, raw, spawn, tmpfile, trace, tuning};
use crate::run::scratch;

/// The first argument that makes casesmith a launcher.
pub const FLAG: &str = "--internal-launcher";

/// The first word of the packets that carry text.
pub const TRACED: i64 = serve::CANNOT_START + 1;
pub const FAILED: i64 = TRACED + 1;

/// How a server starts its programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    Warm,
    Fresh,
    Traced,
}

/// What the launcher is told, as its second argument.
#[derive(Serialize, Deserialize)]
pub struct LaunchConfig {
    pub mode: Mode,
    pub argv: Vec<OsString>,
    /// How many arguments each request adds to `argv`.
    pub open_arguments: usize,
    /// Additions to the launcher's own environment.
    pub env: Vec<(OsString, OsString)>,
    pub folder: OsString,
    pub scratch: OsString,
    /// What the sandbox allows, or `None` for no sandbox.
    pub paths: Option<Paths>,
    pub is_compiler: bool,
    pub stack_bytes: u64,
    pub address_space: Option<u64>,
    pub fixed_addresses: bool,
    pub cores: Vec<usize>,
}

/// Runs the launcher. Standard input is its lifeline, and standard output the control socket.
pub fn main(config: &str) -> ! {
    let config: LaunchConfig = serde_json::from_str(config).expect("the worker wrote this");
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // SAFETY: there is one thread. The calls only change descriptors and dispositions: those of
    // the user's shell must reach no program.
    unsafe {
        libc::syscall(libc::SYS_close_range, 3usize, u32::MAX as usize, 0usize);
        for fd in CONTROL..=STUB {
            libc::dup2(1, fd);
        }
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    // Made before the fork, since a program's peak memory is never below its server's.
    let sandbox = config.paths.as_ref().map(|paths| Sandbox::new(paths, config.is_compiler));
    let (from_server, to_launcher) = descriptors::socket_pair().unwrap_or_else(|error| fail(error));
    // SAFETY: there is one thread.
    let server = match unsafe { libc::fork() } {
        ..0 => fail(io::Error::last_os_error()),
        0 => {
            drop(from_server);
            let sandbox = sandbox.transpose().unwrap_or_else(|error| fail(error));
            become_server(&config, sandbox, to_launcher).unwrap_or_else(|error| fail(error));
            raw::exit(1)
        }
        server => server,
    };
    drop(to_launcher);
    // SAFETY: nothing here owns these descriptors; the worker must see the server's end close.
    unsafe {
        for fd in [1, CONTROL, RULESET, STUB] {
            libc::close(fd);
        }
        // `pkill casesmith` must leave us to clean up.
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            libc::signal(signal, libc::SIG_IGN);
        }
    }
    let tmpfile_requests = descriptors::receive(from_server).ok().and_then(|mut sent| sent.pop());
    attend(Pid::from_raw(server), tmpfile_requests, config.scratch.as_ref());
    let said_goodbye = io::stdin().read_exact(&mut [0]).is_ok();
    kill_descendants();
    if !said_goodbye {
        let _ = scratch::remove(config.scratch.as_ref());
    }
    raw::exit(0)
}

/// Tells the worker why no server will come, and exits.
fn fail(error: impl Into<anyhow::Error>) -> ! {
    send_text(FAILED, &format!("{:#}", error.into()));
    raw::exit(1)
}

/// Answers requests for temporary files until the lifeline has news. It also keeps the program
/// stopped whenever casesmith is (Ctrl-Z), since nothing would hold it to its limits.
fn attend(server: Option<Pid>, mut tmpfile_requests: Option<OwnedFd>, scratch: &Path) {
    let (lifeline, mut is_stopped) = (io::stdin(), false);
    let patience = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    loop {
        let mut watched = vec![PollFd::new(&lifeline, PollFlags::IN)];
        watched
            .extend(tmpfile_requests.iter().map(|requests| PollFd::new(requests, PollFlags::IN)));
        let polled = poll(&mut watched, Some(&patience));
        if !matches!(polled, Ok(_) | Err(Errno::INTR)) || !watched[0].revents().is_empty() {
            return;
        }
        match (watched.get(1).map(PollFd::revents), &tmpfile_requests) {
            (Some(PollFlags::IN), Some(requests)) => tmpfile::answer(requests, scratch),
            (Some(events), _) if !events.is_empty() => tmpfile_requests = None,
            _ => {}
        }
        let parent = process::getppid();
        if is_stopped != parent.is_some_and(|parent| procfs::is_stopped(parent.as_raw_pid())) {
            is_stopped = !is_stopped;
            let signal = if is_stopped { Signal::STOP } else { Signal::CONT };
            server.map(|group| process::kill_process_group(group, signal));
        }
    }
}

/// Kills all that is below us. Orphans come to us, and only we reap our children, so an ID here
/// is never a stranger's.
fn kill_descendants() {
    loop {
        let children = procfs::children(process::getpid().as_raw_pid());
        for child in children.into_iter().filter_map(Pid::from_raw) {
            // A whole group dies at once, however fast it forks.
            let _ = process::kill_process_group(child, Signal::KILL);
            let _ = process::kill_process(child, Signal::KILL);
        }
        let any_kind = WaitOptions::from_bits_retain(libc::__WALL as u32);
        if process::wait(any_kind).is_err() {
            return;
        }
        while let Ok(Some(_)) = process::wait(any_kind | WaitOptions::NOHANG) {}
    }
}

fn control() -> BorrowedFd<'static> {
    // SAFETY: `main` opened it, and a server never closes it.
    unsafe { BorrowedFd::borrow_raw(CONTROL) }
}

fn send_text(kind: i64, text: &str) {
    let _ = rustix::io::write(control(), &[&kind.to_ne_bytes(), text.as_bytes()].concat());
}

fn become_server(
    config: &LaunchConfig,
    sandbox: Option<Sandbox>,
    to_launcher: OwnedFd,
) -> Result<()> {
    process::setsid()?;
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    process::set_child_subreaper(Some(process::getpid()))?;
    take_streams()?;
    std::env::set_current_dir(&config.folder)
        .with_context(|| format!("cannot enter {}", config.folder.display()))?;
    set_limits(config)?;
    for (name, value) in &config.env {
        // SAFETY: there is one thread.
        unsafe { std::env::set_var(name, value) };
    }
    if let Some(sandbox) = sandbox {
        sandbox.enter().context("cannot enter the sandbox")?;
        sandbox.inner_ruleset.map(|ruleset| place(ruleset, RULESET)).transpose()?;
        if let Some(requests) = tmpfile::divert() {
            descriptors::send(&to_launcher, &[requests.as_fd()])?;
        }
    }
    drop(to_launcher);
    if config.mode == Mode::Warm {
        let stub = memfd_create("stub", MemfdFlags::CLOEXEC)?;
        rustix::io::write(&stub, include_bytes!(concat!(env!("OUT_DIR"), "/stub.so")))?;
        place(stub, STUB)?;
        let places = std::iter::repeat_n("", config.open_arguments);
        let mut held = std::process::Command::new(&config.argv[0]);
        bail!(held.args(&config.argv[1..]).args(places).exec());
    }
    let argv = config.argv.iter().map(|word| CString::new(word.clone().into_vec()));
    let mut command = spawn::Command::new(argv.collect::<Result<_, _>>()?, config.open_arguments);
    let mut request = Request::EMPTY;
    serve::serve(&mut request, |request| match config.mode {
        Mode::Traced => trace::run(&mut command, request, |traced| {
            send_text(TRACED, &serde_json::to_string(&traced).unwrap_or_default());
        }),
        Mode::Fresh | Mode::Warm => command.spawn(request),
    });
    Ok(())
}

fn take_streams() -> Result<()> {
    let streams = descriptors::receive(control())?;
    ensure!(streams.len() == 3, "the worker's streams did not arrive");
    (0..).zip(streams).try_for_each(|(number, stream)| place(stream, number))
}

fn place(fd: OwnedFd, number: i32) -> Result<()> {
    // SAFETY: no value in this process owns the descriptors from 0 to `STUB`.
    if unsafe { libc::dup2(fd.as_raw_fd(), number) } < 0 {
        bail!(io::Error::last_os_error());
    }
    Ok(())
}

fn set_limits(config: &LaunchConfig) -> Result<()> {
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    let maximum = process::getrlimit(Resource::Stack).maximum;
    process::setrlimit(Resource::Stack, Rlimit { current: Some(config.stack_bytes), maximum })?;
    if let Some(bytes) = config.address_space {
        let maximum = process::getrlimit(Resource::As).maximum;
        process::setrlimit(
            Resource::As,
            Rlimit { current: Some(bytes.min(maximum.unwrap_or(bytes))), maximum },
        )?;
    }
    tuning::keep_to(&config.cores);
    if config.fixed_addresses {
        // SAFETY: the call takes an integer.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    }
    Ok(())
}
