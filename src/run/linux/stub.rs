//! Holds a program before its static initialisers and forks it once for each case.
//!
//! `build.rs` compiles this by itself: as a library to preload, and as an object to link in.

#![no_std]

mod raw;
mod serve;
mod vary;

use core::ffi::c_int;

use serve::Request;
use vary::Random;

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

/// Holds this process. Returns once in each new process, with the request's arguments at the end of `slots`.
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

/// What glibc passes to `main` and to constructors: the arguments and the environment.
type Constructor = unsafe extern "C" fn(c_int, *mut *const u8, *mut *const u8);

/// Holds the program, if its environment asks for that.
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
        vary::fill_heap();
        start::prepare(count, arguments, env);
        casesmith_hold(arguments, count as usize);
        let mut random = Random(REQUEST.variation);
        vary::move_memory(&mut random);
        start::proceed(random);
    }
}

// A program's own constructors have priorities from 101.
#[used]
#[unsafe(link_section = ".init_array.00100")]
static BEFORE_MAIN: Constructor = before_main;

/// Starts a program that has the stub linked in. The stub runs the remaining constructors and
/// `main` itself, since returning to glibc would return to the old stack.
#[cfg(not(preloaded))]
mod start {
    use core::ffi::c_int;

    use super::vary::{self, Random};
    use super::{BEFORE_MAIN, Constructor};

    unsafe extern "C" {
        static __init_array_end: Constructor;
        fn main(count: c_int, arguments: *mut *const u8, env: *mut *const u8) -> c_int;
        fn exit(code: c_int) -> !;
    }

    static mut GIVEN: (c_int, *mut *const u8, *mut *const u8) =
        (0, core::ptr::null_mut(), core::ptr::null_mut());

    pub unsafe fn prepare(count: c_int, arguments: *mut *const u8, env: *mut *const u8) {
        // SAFETY: there is one thread.
        unsafe { GIVEN = (count, arguments, env) };
    }

    pub unsafe fn proceed(mut random: Random) {
        // SAFETY: constructors run on the main thread.
        unsafe { vary::continue_lower(&mut random, run) }
    }

    unsafe extern "C" fn run() -> ! {
        // SAFETY: the linker lays the constructors out in one array, of which ours is a member.
        unsafe {
            let (count, arguments, env) = GIVEN;
            let mut next = core::hint::black_box(&raw const BEFORE_MAIN).wrapping_add(1);
            while next < &raw const __init_array_end {
                next.read_volatile()(count, arguments, env);
                next = next.wrapping_add(1);
            }
            exit(main(count, arguments, env))
        }
    }
}

/// Starts a program that the stub is preloaded into. The stub stands in for `__libc_start_main`,
/// which runs the program's constructors and `main`, and calls the real one on the new stack.
#[cfg(preloaded)]
mod start {
    use core::ffi::{c_char, c_int};

    use super::vary::{self, Random};

    type StartMain = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize, usize) -> !;

    const RTLD_NEXT: isize = -1;

    #[link(name = "dl")]
    unsafe extern "C" {
        fn dlsym(handle: isize, name: *const c_char) -> Option<StartMain>;
    }

    static mut REAL: Option<StartMain> = None;
    static mut GIVEN: [usize; 7] = [0; 7];
    static mut RANDOM: Random = Random(0);

    pub unsafe fn prepare(_: c_int, _: *mut *const u8, _: *mut *const u8) {
        // SAFETY: there is one thread, and the name is a C string.
        unsafe { REAL = dlsym(RTLD_NEXT, c"__libc_start_main".as_ptr()) };
    }

    pub unsafe fn proceed(random: Random) {
        // SAFETY: there is one thread.
        unsafe { RANDOM = random };
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __libc_start_main(
        main: usize,
        count: usize,
        arguments: usize,
        init: usize,
        fini: usize,
        loader_fini: usize,
        stack_end: usize,
    ) -> ! {
        // SAFETY: the program's entry point calls this once, on the main thread.
        unsafe {
            GIVEN = [main, count, arguments, init, fini, loader_fini, stack_end];
            vary::continue_lower(&mut Random(RANDOM.0), run)
        }
    }

    unsafe extern "C" fn run() -> ! {
        // SAFETY: the real function gets what the entry point gave us.
        unsafe {
            let [main, count, arguments, init, fini, loader_fini, stack_end] = GIVEN;
            match REAL {
                Some(real) => real(main, count, arguments, init, fini, loader_fini, stack_end),
                None => super::raw::exit(127),
            }
        }
    }
}

#[cfg(preloaded)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    raw::exit(127)
}
