//! A program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use crate::model::Limits;

/// An argument vector, whose first word is an absolute path, and additions to the environment.
#[derive(Debug, Clone, Default)]
pub struct Invocation {
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
}

/// What the first word of a program's command is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// An executable that is the program itself.
    Executable,
    /// An executable with the platform's stub linked in.
    ExecutableWithStub,
    CPython,
    /// Any other interpreter, or a compiler.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProgramId(usize);

#[derive(Debug)]
pub struct Program {
    pub id: ProgramId,
    pub name: String,
    pub invocation: Invocation,
    pub runtime: Runtime,
    pub limits: Limits,
    /// Memory that its runtime may use beyond the limit, in bytes.
    pub runtime_memory: u64,
    /// The most address space that it may reserve, in bytes, as some judges limit it.
    pub address_space: Option<u64>,
    /// The size of its global data, in bytes, or 0 if that is unknown.
    pub static_memory: u64,
    /// Where it runs, if not in the scratch folder.
    pub folder: Option<PathBuf>,
    /// The files and folders that it may read, besides the system's and its toolchain's.
    pub readable: Vec<PathBuf>,
    /// The folders whose names it may list, without reading the files.
    pub listable: Vec<PathBuf>,
    /// For a compiler, the folders that it may write to.
    pub compiles_into: Vec<PathBuf>,
    /// Whether to turn off address randomisation, with which old sanitizers crash at random.
    pub fixed_addresses: bool,
    /// Whether the caller checks that its output rests on nothing but its arguments. It then does
    /// not matter whether chance varies from start to start.
    pub is_checked_for_chance: bool,
    /// The user's file that each start reads, and when it was last changed.
    read_from: Option<(PathBuf, Option<SystemTime>)>,
}

impl Program {
    pub fn new(name: impl Into<String>, invocation: Invocation, limits: Limits) -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self {
            id: ProgramId(NEXT_ID.fetch_add(1, Relaxed)),
            name: name.into(),
            invocation,
            runtime: Runtime::Other,
            limits,
            runtime_memory: 0,
            address_space: None,
            static_memory: 0,
            folder: None,
            readable: Vec::new(),
            listable: Vec::new(),
            compiles_into: Vec::new(),
            fixed_addresses: false,
            is_checked_for_chance: false,
            read_from: None,
        }
    }

    /// Notes that each start reads `file`, for [`Self::expect_unchanged`].
    pub fn reads_from(&mut self, file: &Path) {
        self.read_from = Some((file.into(), modified(file)));
    }

    /// Fails if its file was saved or rebuilt in the meantime, since a failure then means nothing.
    pub fn expect_unchanged(&self) -> Result<()> {
        let changed = self.read_from.as_ref().is_some_and(|(file, then)| modified(file) != *then);
        ensure!(!changed, "{} changed while it was being run; run it again", self.name);
        Ok(())
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
