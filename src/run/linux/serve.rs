//! The loop of a server: take a request, start one process, wait for it, send the facts back.
//!
//! This file is compiled into casesmith, for fresh starts, and into the stub, for warm ones. The
//! stub has neither `std` nor the `libc` crate, and must never be able to panic.

use core::ffi::{c_int, c_long, c_void};

/// The descriptors that a server has besides the three standard ones.
pub const CONTROL: c_int = 3;
pub const RULESET: c_int = 4;
/// The stub as a library, for a warm server to load.
pub const STUB: c_int = 5;

pub const ARGUMENT_BYTES: usize = 8192;

/// The first word of each packet from a server.
pub const READY: i64 = 1;
pub const ENDED: i64 = 2;
pub const CANNOT_START: i64 = 3;

#[repr(C)]
pub struct Request {
    pub file_limit: u64,
    /// Whether [`RULESET`] is open.
    pub confined: u64,
    pub argument_count: u64,
    /// Each argument ends with a NUL.
    pub arguments: [u8; ARGUMENT_BYTES],
}

impl Request {
    pub const EMPTY: Self =
        Self { file_limit: 0, confined: 0, argument_count: 0, arguments: [0; ARGUMENT_BYTES] };

    /// Points the last of `slots` at the arguments, in order.
    #[inline]
    pub fn point(&self, slots: &mut [*const u8]) {
        let fixed = slots.len().saturating_sub(self.argument_count as usize);
        for (slot, argument) in
            slots.iter_mut().skip(fixed).zip(self.arguments.split(|&byte| byte == 0))
        {
            *slot = argument.as_ptr();
        }
    }
}

/// `struct rusage` on 64-bit Linux.
#[repr(C)]
#[derive(Default)]
struct Usage {
    user: [i64; 2],
    system: [i64; 2],
    peak_kib: i64,
    rest: [i64; 13],
}

#[cfg_attr(target_env = "gnu", link(name = "c"))]
unsafe extern "C" {
    fn read(fd: c_int, buffer: *mut c_void, length: usize) -> isize;
    fn write(fd: c_int, buffer: *const c_void, length: usize) -> isize;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Usage) -> c_int;
    fn syscall(number: c_long, ...) -> c_long;
    fn prctl(option: c_int, ...) -> c_int;
    fn setrlimit(resource: c_int, limits: *const [u64; 2]) -> c_int;
    safe fn close(fd: c_int) -> c_int;
    safe fn getpid() -> c_int;
    safe fn __errno_location() -> *mut c_int;
    pub safe fn _exit(code: c_int) -> !;
}

const WNOHANG: c_int = 1;
const WALL: c_int = 0x4000_0000;
const RLIMIT_FSIZE: c_int = 1;
const PR_SET_PDEATHSIG: c_int = 1;
const SIGKILL: c_long = 9;
const LANDLOCK_RESTRICT_SELF: c_long = 446;

pub fn errno() -> c_int {
    // SAFETY: libc returns a valid pointer to this thread's errno.
    unsafe { *__errno_location() }
}

fn send(packet: [i64; 5]) {
    // SAFETY: the pointer and length are those of `packet`.
    unsafe { write(CONTROL, packet.as_ptr().cast(), size_of_val(&packet)) };
}

/// What a new process does before any of the program's code runs. False if a step failed.
#[inline]
pub fn enter(request: &Request) -> bool {
    // SAFETY: plain system calls; the one pointer is to a live `struct rlimit`.
    let entered = unsafe {
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0
            && setrlimit(RLIMIT_FSIZE, &[request.file_limit; 2]) == 0
            // In its server's own domain it could signal the server.
            && (request.confined == 0
                || syscall(LANDLOCK_RESTRICT_SELF, RULESET as c_long, 0 as c_long) == 0)
    };
    close(CONTROL);
    close(RULESET);
    entered
}

/// Serves until the other end closes. `start` gives a child's ID or an errno; like `fork`, it may
/// give 0 in the child, and only then does this function return.
#[inline]
pub fn serve(request: &mut Request, mut start: impl FnMut(&Request) -> Result<c_int, c_int>) {
    close(STUB);
    send([READY, getpid().into(), 0, 0, 0]);
    // SAFETY: any bytes make a valid `Request`, and the length is its size.
    while unsafe { read(CONTROL, (&raw mut *request).cast(), size_of::<Request>()) } > 0 {
        match start(request) {
            Ok(0) => return,
            Ok(child) => send(wait_for(child)),
            Err(errno) => send([CANNOT_START, errno.into(), 0, 0, 0]),
        }
    }
    _exit(0)
}

/// `[ENDED, wait status, CPU microseconds, peak KiB, whether descendants still run]`.
fn wait_for(child: c_int) -> [i64; 5] {
    let (mut ending, mut cpu, mut peak_kib) = (0, 0, 0);
    let (mut awaited, mut options) = (child, WALL);
    loop {
        let (mut status, mut usage) = (0, Usage::default());
        // SAFETY: both pointers are to live values of the right layout.
        let reaped = unsafe { wait4(awaited, &mut status, options, &mut usage) };
        if reaped <= 0 && awaited == child {
            return [CANNOT_START, errno().into(), 0, 0, 0];
        } else if reaped <= 0 {
            return [ENDED, ending.into(), cpu, peak_kib, (reaped == 0).into()];
        } else if reaped == child {
            ending = status;
        }
        cpu += (usage.user[0] + usage.system[0]) * 1_000_000 + usage.user[1] + usage.system[1];
        peak_kib = peak_kib.max(usage.peak_kib);
        // Orphans come to the server, and their time is the program's too.
        (awaited, options) = (-1, WALL | WNOHANG);
    }
}
