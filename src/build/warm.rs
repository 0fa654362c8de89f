//! Which programs can be held before `main` and forked, and how to start them that way.

use std::ffi::OsString;
use std::path::Path;

use elf::ElfStream;
use elf::abi::{DT_NEEDED, DT_PREINIT_ARRAY};
use elf::endian::AnyEndian;

use crate::run::{Invocation, linux};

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

fn held(argv: &[OsString], env: &[(&str, &str)]) -> Invocation {
    let env = [("CASESMITH_HOLD", "1")].iter().chain(env);
    Invocation {
        argv: argv.to_vec(),
        env: env.map(|(name, value)| (name.into(), value.into())).collect(),
    }
}

/// For a program that has the stub linked in.
pub fn linked(argv: &[OsString]) -> Invocation {
    held(argv, &[])
}

pub fn preloaded(argv: &[OsString]) -> Option<Invocation> {
    let possible = std::env::var_os("LD_PRELOAD").is_none() && is_plain_dynamic(argv[0].as_ref())?;
    possible.then(|| held(argv, &[("LD_PRELOAD", &linux::stub_library()), BIND_NOW]))
}

/// For an interpreter followed by a script; its own options could change anything.
pub fn python(argv: &[OsString]) -> Option<Invocation> {
    let (interpreter, script) = (&argv[0], argv.get(1)?);
    let driver = ["-c", include_str!("warm.py"), &linux::stub_library()].map(OsString::from);
    let argv = [std::slice::from_ref(interpreter), &driver, &argv[1..]].concat();
    let env = vec![(BIND_NOW.0.into(), BIND_NOW.1.into())];
    Path::new(script).is_file().then_some(Invocation { argv, env })
}

fn is_plain_dynamic(executable: &Path) -> Option<bool> {
    let mut elf =
        ElfStream::<AnyEndian, _>::open_stream(std::fs::File::open(executable).ok()?).ok()?;
    // Go reads its arguments and its environment behind libc's back.
    let is_go = elf.section_header_by_name(".go.buildinfo").ok()?.is_some();
    let entries: Vec<_> = elf.dynamic().ok()??.iter().collect();
    let runs_earlier = entries.iter().any(|entry| entry.d_tag == DT_PREINIT_ARRAY);
    let (_, names) = elf.dynamic_symbol_table().ok()??;
    let needed = entries.iter().filter(|entry| entry.d_tag == DT_NEEDED);
    let needed: Vec<&str> =
        needed.map(|entry| names.get(entry.d_val() as usize).ok()).collect::<Option<_>>()?;
    let is_plain = |library: &&str| {
        library.starts_with("ld-linux")
            || library.split(".so").next().is_some_and(|stem| PLAIN_LIBRARIES.contains(&stem))
    };
    Some(!is_go && !runs_earlier && needed.contains(&"libc.so.6") && needed.iter().all(is_plain))
}
