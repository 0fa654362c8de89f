//! What running programs needs of Linux itself, and all of the project's `unsafe`.
//!
//! A worker starts a *launcher*, which is casesmith run again. The launcher forks a *server*, which
//! confines itself and then starts one process for each request. When the worker hangs up or dies,
//! the launcher kills everything below it.

#![allow(unsafe_code)]

mod forbidden;
mod landlock;
pub mod launcher;
pub mod procfs;
mod raw;
pub mod sandbox;
mod seccomp;
mod serve;
pub mod server;
mod spawn;
pub mod streams;
mod trace;
pub mod tuning;

/// Where a warm server finds the stub as a library.
pub fn stub_library() -> String {
    format!("/proc/self/fd/{}", serve::STUB)
}

/// The stub as an object to link in.
pub const STUB_OBJECT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/stub.o"));

/// Before glibc 2.34, a statically linked program could crash on starting a thread.
pub fn static_linking_is_sound() -> bool {
    // SAFETY: glibc returns a static C string.
    let version = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) };
    natord::compare(&version.to_string_lossy(), "2.34").is_ge()
}

/// Whether we were started with `signal` ignored, as `nohup` does.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past `ulimit -f` an error that we can report, instead of our death.
pub fn survive_file_limit() {
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}
