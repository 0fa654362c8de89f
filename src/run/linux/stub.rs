//! Holds a program before its static initialisers and forks it once for each case.
//!
//! `build.rs` compiles this by itself: as a library to preload, and as an object to link in.

#![no_std]

mod serve;

use core::ffi::{c_char, c_int};

use serve::Request;

unsafe extern "C" {
    fn fork() -> c_int;
    fn getenv(name: *const c_char) -> *const c_char;
    fn unsetenv(name: *const c_char) -> c_int;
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
        serve::serve(&mut *request, |_| match fork() {
            -1 => Err(serve::errno()),
            child => Ok(child),
        });
        if !serve::enter(&*request) {
            serve::_exit(127);
        }
        (*request).point(core::slice::from_raw_parts_mut(slots, count));
    }
}

/// glibc passes `main`'s arguments to constructors.
unsafe extern "C" fn before_main(count: c_int, arguments: *mut *const u8) {
    // SAFETY: no thread has been started yet, and the names are C strings.
    unsafe {
        if getenv(c"CASESMITH_HOLD".as_ptr()).is_null() {
            return;
        }
        for name in [c"CASESMITH_HOLD", c"LD_PRELOAD", c"LD_BIND_NOW"] {
            unsetenv(name.as_ptr());
        }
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
static BEFORE_MAIN: unsafe extern "C" fn(c_int, *mut *const u8) = before_main;

#[cfg(preloaded)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    serve::_exit(127)
}
