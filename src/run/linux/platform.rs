//! Sets up our own process, and makes each worker's runner.

use std::sync::Arc;

use super::lane::Placement;
use super::runner::LinuxRunner;
use super::{launcher, sandbox, shell_limits, tuning};
use crate::model::Limits;
use crate::run::access::Confinement;
use crate::run::runner::{Platform, Runner};

/// Must be called first in `main`. It does not return if this process was started as a launcher.
pub fn prepare_process() {
    let mut arguments = std::env::args_os().skip(1);
    if let (Some(flag), Some(config)) = (arguments.next(), arguments.next())
        && flag == launcher::FLAG
    {
        launcher::main(&config.to_string_lossy());
    }
    // A write past `ulimit -f` then is an error that we can report, instead of our death.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    shell_limits::raise();
    tuning::reuse_large_buffers();
}

/// Without a `confinement` there is no sandbox, but limits and clean-up stay.
pub fn platform(confinement: Option<Confinement>) -> Arc<dyn Platform> {
    Arc::new(Linux { confinement, cores: tuning::cores() })
}

struct Linux {
    confinement: Option<Confinement>,
    cores: Vec<usize>,
}

impl Linux {
    /// The cores of a worker and its warm starts. Hand-overs between a worker, a server and a
    /// program are much cheaper on one core, but with cores to spare the kernel chooses better.
    fn own_cores(&self, worker: usize, workers: usize) -> Vec<usize> {
        if workers == self.cores.len() { vec![self.cores[worker]] } else { self.cores.clone() }
    }
}

impl Platform for Linux {
    fn runner(&self, worker: usize, workers: usize) -> Box<dyn Runner> {
        Box::new(LinuxRunner::new(Placement {
            confinement: self.confinement.clone(),
            workers,
            cores: self.cores.clone(),
            warm_cores: self.own_cores(worker, workers),
        }))
    }

    fn enter_worker(&self, worker: usize, workers: usize) {
        tuning::keep_to(&self.own_cores(worker, workers));
    }

    fn warnings(&self, limits: Limits) -> Vec<String> {
        let gaps = self.confinement.iter().flat_map(|_| sandbox::gaps());
        let gaps = gaps.map(|gap| format!("this kernel lacks {gap}"));
        gaps.chain(shell_limits::warnings(limits)).collect()
    }

    fn stub_object(&self) -> Option<&'static [u8]> {
        // SAFETY: glibc returns a static C string.
        let version = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) };
        // Before this version, a statically linked program could crash on starting a thread.
        let links_statically = natord::compare(&version.to_string_lossy(), "2.34").is_ge();
        links_statically.then_some(include_bytes!(concat!(env!("OUT_DIR"), "/stub.o")))
    }
}
