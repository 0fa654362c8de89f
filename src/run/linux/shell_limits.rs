//! The limits that the user's shell set with `ulimit`. No program may be blamed for them.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use memchr::memmem;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::model::Limits;
use crate::run::outcome::{Exit, Run};
use crate::units;

/// Programs that close every possible descriptor get slow with a limit far above this.
const MOST_DESCRIPTORS: u64 = 1 << 16;
/// A JVM or a linker needs about the first, and each worker of ours the second.
const DESCRIPTORS: (u64, u64) = (48, 8);
const ADDRESS_SPACE: [(Resource, &str); 2] = [(Resource::As, "-v"), (Resource::Data, "-d")];
/// What runtimes and loaders say when they are refused address space.
const REFUSED_MEMORY: [&str; 7] =
    ["memory", "Memory", "alloc", "reserve", "heap", "OOM", "failed to map"];
const REFUSED_PROCESS: [&str; 3] = ["Resource temporarily unavailable", "thread", "fork"];

fn hard(resource: Resource) -> Option<u64> {
    getrlimit(resource).maximum
}

/// Raises each soft limit to its hard one, for us and all that we start.
pub fn raise() {
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Nproc] {
        let maximum = hard(resource);
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.max(maximum.min(Some(MOST_DESCRIPTORS)));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

pub fn expect_descriptors(workers: usize) -> Result<()> {
    let needed = DESCRIPTORS.0 + DESCRIPTORS.1 * workers as u64;
    let allowed = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    ensure!(
        allowed >= needed,
        "the shell's `ulimit -n` allows {allowed} open files, and {needed} are needed; raise it, or lower --jobs"
    );
    Ok(())
}

/// The largest file that any program can be allowed.
pub fn largest_file() -> u64 {
    hard(Resource::Fsize).unwrap_or(u64::MAX)
}

/// The stack that a program gets, of the `wanted` bytes. `u64::MAX` asks for no limit.
pub fn stack(wanted: u64) -> u64 {
    if wanted == u64::MAX {
        return hard(Resource::Stack).unwrap_or(libc::RLIM_INFINITY);
    }
    // Each new thread maps a stack of this size too, which the kernel refuses beyond its memory.
    let machine = rustix::system::sysinfo();
    let half_of_memory = machine.totalram * u64::from(machine.mem_unit) / 2;
    wanted.min(half_of_memory).min(hard(Resource::Stack).unwrap_or(u64::MAX))
}

pub fn warnings(limits: Limits) -> Vec<String> {
    let capped = hard(Resource::Stack).filter(|&cap| cap < limits.memory);
    Vec::from_iter(capped.map(|cap| {
        format!(
            "the shell's `ulimit -s` caps the stack at {}, under the memory limit of {}",
            units::bytes(cap),
            units::bytes(limits.memory)
        )
    }))
}

/// Fails if a limit of the shell's, and not one of `limits`, is what may have ended `run`.
pub fn expect_blameless(run: &Run, limits: Limits) -> Result<()> {
    let signal = match run.exit {
        Exit::Signal(signal) => Some(signal),
        Exit::Code(1..) => None,
        _ => return Ok(()),
    };
    let says = |signs: &[&str]| {
        let has =
            |text: &[u8]| signs.iter().any(|sign| memmem::find(text, sign.as_bytes()).is_some());
        has(&run.errors) || has(&run.output[..run.output.len().min(4096)])
    };
    let refuse = |flag: &str, cap: String| {
        bail!(
            "it {}, and the shell's `ulimit {flag}` of {cap} may be the cause; run casesmith from a shell without that limit",
            run.exit
        )
    };
    let is_segfault = signal == Some(libc::SIGSEGV);
    if let Some(cap) = hard(Resource::Stack)
        && cap < limits.memory
        && is_segfault
        && run.usage.peak_kib * 1024 >= cap / 2
    {
        return refuse("-s", units::bytes(cap));
    }
    for (resource, flag) in ADDRESS_SPACE {
        if let Some(cap) = hard(resource)
            && (is_segfault || signal == Some(libc::SIGTRAP) || says(&REFUSED_MEMORY))
        {
            return refuse(flag, units::bytes(cap));
        }
    }
    if let Some(cap) = hard(Resource::Cpu).map(Duration::from_secs)
        && matches!(signal, Some(libc::SIGKILL | libc::SIGXCPU))
        && run.usage.cpu >= cap / 2
    {
        return refuse("-t", units::time(cap));
    }
    // Every system has this limit, so only a low one is suspect.
    match hard(Resource::Nproc).filter(|&cap| cap < 1024 && says(&REFUSED_PROCESS)) {
        Some(cap) => refuse("-u", cap.to_string()),
        None => Ok(()),
    }
}
