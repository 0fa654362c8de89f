//! Follows a program's system calls, to see what it is refused and which files it looks for. The
//! kernel only hands the program an error, which most solutions never print.

use std::collections::HashMap;
use std::ffi::{CStr, c_int};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::ptr::null_mut;

use libc::{PTRACE_SYSCALL_INFO_ENTRY, PTRACE_SYSCALL_INFO_EXIT, ptrace, ptrace_syscall_info};

use super::forbidden::{self, Forbidden};
use super::raw;
use super::serve::Request;
use super::spawn::{Command, errno};
use crate::run::outcome::Traced;

const OPTIONS: c_int = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_EXITKILL;

/// Parts of the paths that shells, runtimes and glibc try by themselves, and do without.
const ROUTINE: [&str; 9] = [
    "/pybuilddir.txt",
    "/dev/tty",
    "/proc/self/coredump_filter",
    "/var/run/nscd/",
    "/run/systemd/userdb/",
    "/var/lib/sss/",
    "/__pycache__/",
    "/package.json",
    ".hotspot",
];
const TEST_ENDINGS: [&str; 6] = ["txt", "in", "inp", "dat", "out", "ans"];
const STANDARD_INPUT: [&str; 3] = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

/// Runs the program once, and calls `tell` with what it does. The ended process is left to be reaped.
pub fn run(
    command: &mut Command,
    request: &Request,
    mut tell: impl FnMut(Traced),
) -> Result<c_int, c_int> {
    // SAFETY: the server has one thread.
    let child = unsafe { libc::fork() };
    if child == 0 {
        // SAFETY: this request reads no memory.
        unsafe { ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize) };
        command.exec(request);
        raw::exit(127);
    } else if child < 0 {
        return Err(errno());
    }
    let table = forbidden::all();
    let mut in_call = HashMap::new();
    while let Some((thread, stop)) = next_stop(child) {
        let mut pass_on = 0;
        if stop == libc::SIGTRAP | 0x80 {
            match syscall_stop(thread) {
                Some(Stop::Entered(call)) => drop(in_call.insert(thread, call)),
                Some(Stop::Returned(result)) => {
                    let call = in_call.remove(&thread);
                    call.and_then(|call| call.describe(&table, thread, result)).map(&mut tell);
                }
                None => {}
            }
        } else if matches!(stop & 0xFF, libc::SIGTRAP | libc::SIGSTOP) {
            // SAFETY: this request reads no memory.
            unsafe { ptrace(libc::PTRACE_SETOPTIONS, thread, 0usize, OPTIONS as usize) };
        } else {
            pass_on = stop;
        }
        // SAFETY: this request reads no memory.
        unsafe { ptrace(libc::PTRACE_SYSCALL, thread, 0usize, pass_on as usize) };
    }
    Ok(child)
}

/// The next stopped thread and its signal, until `child` ends.
fn next_stop(child: c_int) -> Option<(c_int, c_int)> {
    loop {
        // SAFETY: zeroes are a valid `siginfo_t`, which `waitid` fills with a child's event.
        unsafe {
            let mut event: libc::siginfo_t = std::mem::zeroed();
            let peek = libc::WEXITED | libc::WNOWAIT | libc::__WALL;
            let failed = libc::waitid(libc::P_ALL, 0, &mut event, peek) != 0;
            let stopped = event.si_code == libc::CLD_TRAPPED;
            if failed || (event.si_pid() == child && !stopped) {
                return None;
            }
            libc::waitpid(event.si_pid(), null_mut(), libc::__WALL);
            if stopped {
                return Some((event.si_pid(), event.si_status()));
            }
        }
    }
}

struct Call {
    number: i64,
    arguments: [u64; 6],
}

enum Stop {
    Entered(Call),
    /// The call gave this result, or minus this errno.
    Returned(i64),
}

fn syscall_stop(thread: c_int) -> Option<Stop> {
    // SAFETY: the kernel writes at most the size given, and `op` says which part of the union.
    unsafe {
        let mut info: ptrace_syscall_info = std::mem::zeroed();
        ptrace(libc::PTRACE_GET_SYSCALL_INFO, thread, size_of_val(&info), &raw mut info);
        match info.op {
            PTRACE_SYSCALL_INFO_ENTRY => Some(Stop::Entered(Call {
                number: info.u.entry.nr as i64,
                arguments: info.u.entry.args,
            })),
            PTRACE_SYSCALL_INFO_EXIT => Some(Stop::Returned(info.u.exit.sval)),
            _ => None,
        }
    }
}

impl Call {
    fn describe(&self, table: &[Forbidden], thread: c_int, result: i64) -> Option<Traced> {
        let errno = c_int::try_from(-result).unwrap_or(0);
        if self.number == libc::SYS_mmap {
            let [_, length, _, flags, descriptor, _] = self.arguments;
            let maps_input = flags & libc::MAP_ANONYMOUS as u64 == 0 && descriptor as c_int == 0;
            let no_memory = (errno == libc::ENOMEM).then_some(Traced::NoMemory(length));
            return no_memory.or(maps_input.then_some(Traced::ReopenedInput));
        }
        let entry =
            table.iter().find(|entry| entry.call == self.number && !entry.attempt.is_empty())?;
        let is_refused = [libc::EPERM, libc::EACCES, libc::EXDEV].contains(&errno);
        let Some(at) = entry.path else {
            return is_refused.then(|| Traced::Refused(entry.attempt.into()));
        };
        let path = self.path(thread, at)?;
        if ROUTINE.iter().any(|part| path.contains(part)) {
            return None;
        } else if entry.attempt != "opening" {
            return is_refused.then(|| Traced::Refused(format!("{} {path}", entry.attempt)));
        }
        let flags = self.arguments[at + 1] as c_int;
        let writes = flags & (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC) != 0;
        match (writes, is_refused) {
            (true, true) => Some(Traced::Refused(format!("writing to {path}"))),
            (false, true) => Some(Traced::RefusedRead(path)),
            (false, false) if STANDARD_INPUT.contains(&&*path) => Some(Traced::ReopenedInput),
            _ if !may_hold_test(&path) => None,
            (true, false) => Some(Traced::Wrote(path)),
            (false, false) => Some(Traced::Read(path)),
        }
    }

    /// Reads the path that argument number `at` points to.
    fn path(&self, thread: c_int, at: usize) -> Option<String> {
        // In a socket's address the path follows the family.
        let is_address = matches!(self.number, libc::SYS_connect | libc::SYS_bind);
        let address = self.arguments[at] + if is_address { 2 } else { 0 };
        let mut path = [0; 256];
        File::open(format!("/proc/{thread}/mem")).ok()?.read_at(&mut path[..255], address).ok()?;
        Some(CStr::from_bytes_until_nul(&path).ok()?.to_string_lossy().into_owned())
    }
}

/// Whether a path could be that of an input or an output, and is none of the many that runtimes open.
fn may_hold_test(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    let is_in_working_folder = !path.trim_start_matches("./").contains('/');
    let ending = name.rsplit_once('.').map(|(_, ending)| ending);
    let has_test_ending = ending.is_some_and(|ending| TEST_ENDINGS.contains(&ending));
    !name.starts_with('.')
        && (has_test_ending
            || is_in_working_folder
                && ending.is_none_or(|ending| ending.len() < 4 && ending != "cfg"))
        && !["/lib/", "/share/", "/proc/", "/sys/"]
            .iter()
            .any(|part| path.starts_with('/') && path.contains(part))
}
