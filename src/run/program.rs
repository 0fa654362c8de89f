//! A program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// Of CPU time.
    pub time: Duration,
    /// Of resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// Behind the CPU limit, for programs that sleep or block.
    pub fn wall(self) -> Duration {
        self.time + self.time.min(Duration::from_secs(5)) + Duration::from_millis(500)
    }
}

/// An argument vector, whose first word is an absolute path, and additions to the environment.
#[derive(Debug, Clone, Default)]
pub struct Invocation {
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
}

#[derive(Debug)]
pub struct Program {
    pub name: String,
    pub fresh: Invocation,
    /// Starts it held before `main`. Its environment adds to that of `fresh`.
    pub warm: Option<Invocation>,
    pub limits: Limits,
    /// Memory that its runtime may use beyond the limit, in bytes.
    pub runtime_memory: u64,
    /// Where it runs, if not in the scratch folder.
    pub folder: Option<PathBuf>,
    /// For a compiler, the folders that it may write to.
    pub compiles_into: Vec<PathBuf>,
    /// Old sanitizers crash at random on kernels that randomise many bits of an address.
    pub fixed_addresses: bool,
    /// The user's file that each start reads, and when it was last changed.
    read_from: Option<(PathBuf, Option<SystemTime>)>,
    id: usize,
    gone_cold: AtomicBool,
}

impl Program {
    pub fn new(name: impl Into<String>, fresh: Invocation, limits: Limits) -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self {
            name: name.into(),
            fresh,
            warm: None,
            limits,
            runtime_memory: 0,
            folder: None,
            compiles_into: Vec::new(),
            fixed_addresses: false,
            read_from: None,
            id: NEXT_ID.fetch_add(1, Relaxed),
            gone_cold: AtomicBool::new(false),
        }
    }

    pub fn reads_from(&mut self, file: &Path) {
        self.read_from = Some((file.into(), modified(file)));
    }

    /// A failure means nothing if the file was saved or rebuilt in the meantime.
    pub fn expect_unchanged(&self) -> anyhow::Result<()> {
        let changed = self.read_from.as_ref().is_some_and(|(file, then)| modified(file) != *then);
        anyhow::ensure!(!changed, "{} changed while it was being run; run it again", self.name);
        Ok(())
    }

    pub(super) fn id(&self) -> usize {
        self.id
    }

    pub(super) fn starts_warm(&self) -> bool {
        self.warm.is_some() && !self.gone_cold.load(Relaxed)
    }

    pub fn go_cold(&self) {
        self.gone_cold.store(true, Relaxed);
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
