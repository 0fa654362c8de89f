//! The launcher process: it sets up a server, and sees that nothing outlives the worker.

use std::ffi::{CString, OsString};
use std::io::{self, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::Errno;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

use super::sandbox::Sandbox;
use super::serve::{self, CONTROL, RULESET, Request, STUB};
use super::{procfs, raw, spawn, trace, tuning};
use crate::run::{Start, scratch};

/// The first argument that makes casesmith a launcher.
pub const FLAG: &str = "--internal-launcher";

/// The first word of the packets that carry text.
pub const REFUSED: i64 = serve::CANNOT_START + 1;
pub const FAILED: i64 = REFUSED + 1;

/// What the launcher is told, as its second argument.
#[derive(Serialize, Deserialize)]
pub struct Orders {
    pub start: Start,
    pub argv: Vec<OsString>,
    pub open_arguments: usize,
    pub env: Vec<(OsString, OsString)>,
    pub folder: OsString,
    pub scratch: OsString,
    /// `None` for no sandbox.
    pub writable: Option<Vec<OsString>>,
    pub is_compiler: bool,
    pub stack_bytes: u64,
    pub fixed_addresses: bool,
    pub cores: Vec<usize>,
}

/// Standard input is the lifeline, and standard output the control socket.
pub fn main(orders: &str) -> ! {
    let orders: Orders = serde_json::from_str(orders).expect("the worker wrote these orders");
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
    // Before the fork, since a program's peak memory is never below its server's.
    let sandbox =
        orders.writable.as_ref().map(|writable| Sandbox::new(writable, orders.is_compiler));
    // SAFETY: there is one thread.
    let server = unsafe { libc::fork() };
    if server <= 0 {
        let forked = if server < 0 { Err(io::Error::last_os_error().into()) } else { Ok(()) };
        if let Err(error) = forked.and_then(|()| become_server(&orders, sandbox.transpose()?)) {
            send_text(FAILED, &format!("{error:#}"));
        }
        raw::exit(1);
    }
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
    follow_suspensions(Pid::from_raw(server));
    let said_goodbye = io::stdin().read_exact(&mut [0]).is_ok();
    kill_descendants();
    if !said_goodbye {
        let _ = scratch::remove(orders.scratch.as_ref());
    }
    raw::exit(0)
}

/// Returns when the lifeline has news. Until then it keeps the program stopped whenever casesmith is
/// (Ctrl-Z), since nothing would hold it to its limits.
fn follow_suspensions(server: Option<Pid>) {
    let (lifeline, mut stopped) = (io::stdin(), false);
    let patience = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    while let Ok(0) | Err(Errno::INTR) =
        poll(&mut [PollFd::new(&lifeline, PollFlags::IN)], Some(&patience))
    {
        if stopped
            != process::getppid().is_some_and(|parent| procfs::is_stopped(parent.as_raw_pid()))
        {
            stopped = !stopped;
            let signal = if stopped { Signal::STOP } else { Signal::CONT };
            server.map(|group| process::kill_process_group(group, signal));
        }
    }
}

/// Orphans come to us, and only we reap our children, so an ID here is never a stranger's.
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

fn become_server(orders: &Orders, sandbox: Option<Sandbox>) -> Result<()> {
    process::setsid()?;
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    process::set_child_subreaper(Some(process::getpid()))?;
    take_streams()?;
    std::env::set_current_dir(&orders.folder)
        .with_context(|| format!("cannot enter {}", orders.folder.display()))?;
    set_limits(orders)?;
    for (name, value) in &orders.env {
        // SAFETY: there is one thread.
        unsafe { std::env::set_var(name, value) };
    }
    if let Some(sandbox) = sandbox {
        sandbox.enter().context("cannot enter the sandbox")?;
        sandbox.ruleset.map(|ruleset| place(ruleset, RULESET)).transpose()?;
    }
    if orders.start == Start::Warm {
        let stub = memfd_create("stub", MemfdFlags::CLOEXEC)?;
        rustix::io::write(&stub, include_bytes!(concat!(env!("OUT_DIR"), "/stub.so")))?;
        place(stub, STUB)?;
        let places = std::iter::repeat_n("", orders.open_arguments);
        let mut held = std::process::Command::new(&orders.argv[0]);
        bail!(held.args(&orders.argv[1..]).args(places).exec());
    }
    let argv = orders.argv.iter().map(|word| CString::new(word.clone().into_vec()));
    let mut command = spawn::Command::new(argv.collect::<Result<_, _>>()?, orders.open_arguments);
    let mut request = Request::EMPTY;
    serve::serve(&mut request, |request| match orders.start {
        Start::Traced => trace::run(&mut command, request, |what| send_text(REFUSED, &what)),
        _ => command.spawn(request),
    });
    Ok(())
}

fn take_streams() -> Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut rights = RecvAncillaryBuffer::new(&mut space);
    recvmsg(control(), &mut [IoSliceMut::new(&mut [0])], &mut rights, RecvFlags::empty())?;
    let Some(RecvAncillaryMessage::ScmRights(streams)) = rights.drain().next() else {
        bail!("the worker sent no streams");
    };
    (0..).zip(streams).try_for_each(|(number, stream)| place(stream, number))
}

fn place(fd: OwnedFd, number: i32) -> Result<()> {
    // SAFETY: no value in this process owns the descriptors from 0 to `STUB`.
    if unsafe { libc::dup2(fd.as_raw_fd(), number) } < 0 {
        bail!(io::Error::last_os_error());
    }
    Ok(())
}

fn set_limits(orders: &Orders) -> Result<()> {
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    // Each new thread maps a stack of this size too, which the kernel refuses beyond its memory.
    let machine = rustix::system::sysinfo();
    let half_of_memory = machine.totalram * u64::from(machine.mem_unit) / 2;
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let stack = orders.stack_bytes.min(half_of_memory).min(maximum.unwrap_or(u64::MAX));
    process::setrlimit(Resource::Stack, Rlimit { current: Some(stack), maximum })?;
    tuning::keep_to(&orders.cores);
    if orders.fixed_addresses {
        // SAFETY: the call takes an integer.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    }
    Ok(())
}
