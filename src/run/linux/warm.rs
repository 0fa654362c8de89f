//! Which programs can be held before `main` and forked, and how to start them that way.

use std::ffi::OsString;
use std::path::Path;

use memchr::memmem;

use super::serve::STUB;
use crate::run::executable::Executable;
use crate::run::program::{Invocation, Program, Runtime};

/// Libraries whose initialisers leave nothing that a fork would spoil. Any other's would run once
/// instead of once a case.
const PLAIN_LIBRARIES: [&str; 12] = [
    "libc",
    "libm",
    "libmvec",
    "libdl",
    "librt",
    "libpthread",
    "libutil",
    "libgcc_s",
    "libstdc++",
    "libc++",
    "libc++abi",
    "libatomic",
];

/// Has symbols looked up once in the server, instead of in each of its children.
const BIND_NOW: (&str, &str) = ("LD_BIND_NOW", "1");

/// The C library's functions that take a seed.
const SEEDING_FUNCTIONS: [&str; 6] =
    ["srand", "srandom", "srand48", "seed48", "rand_r", "initstate"];

/// Constants in the machine code of `mt19937`, `minstd_rand0` and `minstd_rand`.
const GENERATOR_CONSTANTS_32: [u32; 3] = [1_812_433_253, 16_807, 48_271];
/// The same for `mt19937_64` and PCG, and for SplitMix.
const GENERATOR_CONSTANTS_64: [u64; 2] = [6_364_136_223_846_793_005, 0xBF58_476D_1CE4_E5B9];

/// The command that holds `program`, if that is safe. Its environment adds to the program's.
pub fn held(program: &Program) -> Option<Invocation> {
    let argv = &program.invocation.argv;
    // A warm server finds the stub as a library here.
    let stub = format!("/proc/self/fd/{STUB}");
    let hold = ("CASESMITH_HOLD", "1");
    let (argv, env) = match program.runtime {
        Runtime::ExecutableWithStub => (argv.clone(), vec![hold]),
        Runtime::Executable if can_preload(program) => {
            (argv.clone(), vec![hold, ("LD_PRELOAD", &stub), BIND_NOW])
        }
        // The interpreter's own options could change anything, so the script must come first.
        Runtime::CPython if Path::new(argv.get(1)?).is_file() => {
            let test =
                if program.is_checked_for_chance { "" } else { include_str!("hash_order.py") };
            let driver = ["-c", include_str!("warm.py"), &stub, test].map(OsString::from);
            ([&argv[..1], &driver, &argv[1..]].concat(), vec![BIND_NOW])
        }
        _ => return None,
    };
    let env = env.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
    Some(Invocation { argv, env })
}

fn can_preload(program: &Program) -> bool {
    let Some(executable) = Executable::read(program.invocation.argv[0].as_ref()) else {
        return false;
    };
    let is_plain = |library: &String| {
        library.starts_with("ld-linux")
            || library.split(".so").next().is_some_and(|stem| PLAIN_LIBRARIES.contains(&stem))
    };
    let libraries = &executable.libraries;
    let has_plain_libraries =
        libraries.iter().any(|library| library == "libc.so.6") && libraries.iter().all(is_plain);
    // A fork cannot move the executable or its libraries, whose addresses may be its seed.
    let needs_new_addresses =
        !program.is_checked_for_chance && draws_random_numbers(program, &executable);
    std::env::var_os("LD_PRELOAD").is_none()
        && has_plain_libraries
        && !executable.runs_before_libraries
        && !needs_new_addresses
}

/// Whether the executable seems to have a generator of pseudo-random numbers.
fn draws_random_numbers(program: &Program, executable: &Executable) -> bool {
    let seeds = executable.imports.iter().any(|name| SEEDING_FUNCTIONS.contains(&&**name));
    // Other processors build a constant from pieces, which a search would not find.
    if seeds || !cfg!(target_arch = "x86_64") {
        return true;
    }
    let Some(code) = Executable::machine_code(program.invocation.argv[0].as_ref()) else {
        return true;
    };
    let has = |constant: &[u8]| memmem::find(&code, constant).is_some();
    GENERATOR_CONSTANTS_32.iter().any(|constant| has(&constant.to_le_bytes()))
        || GENERATOR_CONSTANTS_64.iter().any(|constant| has(&constant.to_le_bytes()))
}
