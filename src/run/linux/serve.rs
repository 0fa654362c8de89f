//! The loop of a server: take a request, start one process, wait for it, send the facts back.
//!
//! This file is compiled into casesmith, for fresh starts, and into the stub, for warm ones. The
//! stub has neither `std` nor the `libc` crate, and must never be able to panic.

use core::ffi::c_int;

use super::raw::{self, Call, call};

/// The descriptors that a server has besides the three standard ones.
pub const CONTROL: c_int = 3;
pub const RULESET: c_int = 4;
/// The stub as a library, for a warm server to load.
pub const STUB: c_int = 5;

pub const ARGUMENT_BYTES: usize = 8192;

/// The first word of each packet from a server; `launcher.rs` has those that carry text.
pub const READY: i64 = 1;
pub const ENDED: i64 = 2;
pub const CANNOT_START: i64 = 3;

/// One request for a run. `Server::request` writes these fields in this order.
#[repr(C)]
pub struct Request {
    pub file_limit: u64,
    /// Whether [`RULESET`] is open.
    pub confined: u64,
    /// The seed of what a warm start leaves to chance.
    pub variation: u64,
    pub argument_count: u64,
    /// Each argument ends with a NUL.
    pub arguments: [u8; ARGUMENT_BYTES],
}

impl Request {
    pub const EMPTY: Self = Self {
        file_limit: 0,
        confined: 0,
        variation: 0,
        argument_count: 0,
        arguments: [0; ARGUMENT_BYTES],
    };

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

const WNOHANG: usize = 1;
const WALL: usize = 0x4000_0000;
const RLIMIT_FSIZE: usize = 1;
const PR_SET_PDEATHSIG: usize = 1;
const SIGKILL: usize = 9;

fn send(packet: [i64; 5]) {
    // SAFETY: the pointer and length are those of `packet`.
    unsafe {
        call(Call::Write, [CONTROL as usize, packet.as_ptr() as usize, size_of_val(&packet), 0])
    };
}

fn close(fd: c_int) {
    // SAFETY: no value owns a server's own descriptors.
    unsafe { call(Call::Close, [fd as usize, 0, 0, 0]) };
}

/// Confines a new process before any of the program's code runs. Returns 0, or an errno.
#[inline]
pub fn enter(request: &Request) -> c_int {
    let limits = [request.file_limit; 2];
    let steps = [
        (Call::Prctl, [PR_SET_PDEATHSIG, SIGKILL, 0, 0]),
        (Call::Prlimit, [0, RLIMIT_FSIZE, limits.as_ptr() as usize, 0]),
        // In its server's own domain it could signal the server.
        (Call::LandlockRestrictSelf, [RULESET as usize, 0, 0, 0]),
    ];
    for &(step, arguments) in steps.iter().take(if request.confined == 0 { 2 } else { 3 }) {
        // SAFETY: the one pointer is to a live `struct rlimit`.
        if let failure @ ..0 = unsafe { call(step, arguments) } {
            return -failure as c_int;
        }
    }
    close(CONTROL);
    close(RULESET);
    0
}

/// Serves until the other end closes. `start` gives a child's ID or an errno; like `fork`, it may
/// give 0 in the child, and only then does this function return.
#[inline]
pub fn serve(request: &mut Request, mut start: impl FnMut(&Request) -> Result<c_int, c_int>) {
    close(STUB);
    // SAFETY: the call takes nothing.
    send([READY, unsafe { call(Call::Getpid, [0; 4]) } as i64, 0, 0, 0]);
    // SAFETY: any bytes make a valid `Request`, and the length is its size.
    while unsafe {
        call(Call::Read, [CONTROL as usize, &raw mut *request as usize, size_of::<Request>(), 0])
    } > 0
    {
        match start(request) {
            Ok(0) => return,
            Ok(child) => send(wait_for(child as isize)),
            Err(errno) => send([CANNOT_START, errno.into(), 0, 0, 0]),
        }
    }
    raw::exit(0)
}

/// Waits for `child`, and returns the packet
/// `[ENDED, wait status, CPU microseconds, peak KiB, whether descendants still run]`.
fn wait_for(child: isize) -> [i64; 5] {
    let (mut ending, mut cpu, mut peak_kib) = (0, 0, 0);
    let (mut awaited, mut options) = (child, WALL);
    loop {
        let (mut status, mut usage) = (0 as c_int, Usage::default());
        let arguments =
            [awaited as usize, &raw mut status as usize, options, &raw mut usage as usize];
        // SAFETY: both pointers are to live values of the right layout.
        let reaped = unsafe { call(Call::Wait4, arguments) };
        if reaped <= 0 && awaited == child {
            return [CANNOT_START, -reaped as i64, 0, 0, 0];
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
