//! Follows a program's system calls to see what the sandbox refuses it. Landlock and seccomp only
//! hand the program an error, which most solutions never print.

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

const OPTIONS: c_int = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_EXITKILL;

/// What shells, the JVM and glibc's look-up of users try by themselves, and do without.
const ROUTINE: [&str; 5] = [
    "/dev/tty",
    "/proc/self/coredump_filter",
    "/var/run/nscd/",
    "/run/systemd/userdb/",
    "/var/lib/sss/",
];

/// Runs the program once, telling `refused` of each refusal. The ended process is left to be reaped.
pub fn run(
    command: &mut Command,
    request: &Request,
    mut refused: impl FnMut(String),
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
                Some(Call::Entered(call, arguments)) => {
                    in_call.insert(thread, (call, arguments));
                }
                Some(Call::Refused) => {
                    let call = in_call.remove(&thread);
                    call.and_then(|call| describe(&table, thread, call)).map(&mut refused);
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

enum Call {
    Entered(i64, [u64; 6]),
    Refused,
}

fn syscall_stop(thread: c_int) -> Option<Call> {
    // SAFETY: the kernel writes at most the size given, and `op` says which part of the union.
    unsafe {
        let mut info: ptrace_syscall_info = std::mem::zeroed();
        ptrace(libc::PTRACE_GET_SYSCALL_INFO, thread, size_of_val(&info), &raw mut info);
        match info.op {
            PTRACE_SYSCALL_INFO_ENTRY => {
                Some(Call::Entered(info.u.entry.nr as i64, info.u.entry.args))
            }
            PTRACE_SYSCALL_INFO_EXIT => {
                let refusals = [libc::EPERM, libc::EACCES, libc::EXDEV].map(|e| -i64::from(e));
                refusals.contains(&info.u.exit.sval).then_some(Call::Refused)
            }
            _ => None,
        }
    }
}

fn describe(table: &[Forbidden], thread: c_int, call: (i64, [u64; 6])) -> Option<String> {
    let (number, arguments) = call;
    let entry = table.iter().find(|entry| entry.call == number && !entry.attempt.is_empty())?;
    let Some(at) = entry.path else { return Some(entry.attempt.into()) };
    let mut attempt = entry.attempt;
    if attempt == "opening" {
        // The sandbox does not refuse reading, so that was the file's own mode.
        let writing = (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC) as u64;
        attempt = (arguments[at + 1] & writing != 0).then_some("writing to")?;
    }
    // In a socket's address the path follows the family.
    let address =
        arguments[at] + if matches!(number, libc::SYS_connect | libc::SYS_bind) { 2 } else { 0 };
    let mut path = [0; 256];
    File::open(format!("/proc/{thread}/mem")).ok()?.read_at(&mut path[..255], address).ok()?;
    let path = CStr::from_bytes_until_nul(&path).ok()?.to_string_lossy();
    (!ROUTINE.iter().any(|start| path.starts_with(start))).then(|| format!("{attempt} {path}"))
}
