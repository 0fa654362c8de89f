//! Holds a program before its static initialisers and forks it once for each case.
//!
//! `build.rs` compiles this by itself: as a library to preload, and as an object to link in.

#![no_std]

mod raw;
mod serve;

use core::ffi::c_int;

use serve::Request;

// Only names that C reserves, since the program may have defined any other.
#[link(name = "c")]
unsafe extern "C" {
    fn __fork() -> c_int;
    fn __errno_location() -> *const c_int;
    safe static casesmith_iostreams: [Option<extern "C" fn(*mut u8)>; 2];
}

// The constructor and destructor of `std::ios_base::Init`, or null where C++ streams are not
// linked. Stable Rust has no other way to name a weak symbol.
core::arch::global_asm!(
    ".weak _ZNSt8ios_base4InitC1Ev, _ZNSt8ios_base4InitD1Ev",
    ".pushsection .data.rel.ro, \"aw\"",
    ".balign 8",
    ".globl casesmith_iostreams",
    ".hidden casesmith_iostreams",
    "casesmith_iostreams: .quad _ZNSt8ios_base4InitC1Ev, _ZNSt8ios_base4InitD1Ev",
    ".popsection",
);

static mut REQUEST: Request = Request::EMPTY;

/// Returns once in each new process, with the request's arguments at the end of `slots`.
///
/// # Safety
/// The process has one thread, and `slots` has room for `count` pointers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn casesmith_hold(slots: *mut *const u8, count: usize) {
    // SAFETY: with one thread nothing else refers to the request, and forking is sound.
    unsafe {
        let request = &raw mut REQUEST;
        serve::serve(&mut *request, |_| match __fork() {
            -1 => Err(*__errno_location()),
            child => Ok(child),
        });
        if serve::enter(&*request) != 0 {
            raw::exit(127);
        }
        (*request).point(core::slice::from_raw_parts_mut(slots, count));
    }
}

/// Whether the C string `entry` starts with `prefix`.
unsafe fn starts_with(entry: *const u8, prefix: &[u8]) -> bool {
    // SAFETY: the string's NUL differs from the prefix, so nothing after it is read.
    prefix.iter().enumerate().all(|(at, &byte)| unsafe { *entry.add(at) } == byte)
}

/// glibc passes `main`'s arguments and the environment to constructors.
unsafe extern "C" fn before_main(count: c_int, arguments: *mut *const u8, env: *mut *const u8) {
    const OURS: [&[u8]; 3] = [b"CASESMITH_HOLD=", b"LD_PRELOAD=", b"LD_BIND_NOW="];
    // SAFETY: no thread has been started yet, and `env` is a list of C strings that ends with null.
    unsafe {
        let entries = || (0..).map(|at| *env.add(at)).take_while(|entry| !entry.is_null());
        if !entries().any(|entry| starts_with(entry, OURS[0])) {
            return;
        }
        let mut kept = env;
        for entry in entries().filter(|&entry| !OURS.iter().any(|name| starts_with(entry, name))) {
            *kept = entry;
            kept = kept.add(1);
        }
        *kept = core::ptr::null();
        // Sets up `cin`, `cout` and the locale once. The destructor only drops a count.
        for step in casesmith_iostreams.into_iter().flatten() {
            step(&mut 0);
        }
        casesmith_hold(arguments, count as usize);
    }
}

// A program's own constructors have priorities from 101.
#[used]
#[unsafe(link_section = ".init_array.00100")]
static BEFORE_MAIN: unsafe extern "C" fn(c_int, *mut *const u8, *mut *const u8) = before_main;

#[cfg(preloaded)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    raw::exit(127)
}
