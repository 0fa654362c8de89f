//! A user's program in one of the problem's roles.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};

use crate::files::within;
use crate::run::Program;

/// The roles that a program can take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoleKind {
    Generator,
    Validator,
    Reference,
    Checker,
}

impl RoleKind {
    pub const ALL: [Self; 4] = [Self::Generator, Self::Validator, Self::Reference, Self::Checker];
    /// Those that a stored input needs.
    pub const FOR_STORED: [Self; 3] = [Self::Validator, Self::Reference, Self::Checker];
}

impl fmt::Display for RoleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How a validator or checker is called, and what its exit codes mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

#[derive(Clone)]
pub struct RoleProgram {
    pub kind: RoleKind,
    pub path: PathBuf,
    /// A generator's may hold `{seed}` and `{size}`. A checker's follow those of its protocol.
    pub arguments: Vec<String>,
    /// Whether a case's group may give it other arguments.
    pub follows_groups: bool,
    pub protocol: Protocol,
    /// Where it runs, if not in the scratch folder.
    pub folder: Option<PathBuf>,
    /// Its build, once it has been needed.
    pub built: Arc<Mutex<Option<Arc<Program>>>>,
}

impl RoleProgram {
    pub fn new(kind: RoleKind, path: PathBuf, protocol: Protocol) -> Self {
        let (arguments, built) = Default::default();
        Self { kind, path, arguments, follows_groups: false, protocol, folder: None, built }
    }

    /// Lets a generator or validator read the files in `folder` by their relative names. The other
    /// roles keep a working folder that they can write to, as on a judge.
    pub fn at_home_in(self, folder: &Path) -> Result<Self> {
        let reads_files = matches!(self.kind, RoleKind::Generator | RoleKind::Validator);
        Ok(Self { folder: reads_files.then(|| std::path::absolute(folder)).transpose()?, ..self })
    }

    /// Reads `text` as a path from `folder`, or as a path and arguments quoted as for a shell.
    pub fn parse(kind: RoleKind, folder: &Path, text: &str, protocol: Protocol) -> Result<Self> {
        let missing = || format!("the {kind} `{text}` does not exist");
        let is_path = !text.is_empty() && within(folder, text).exists();
        let words =
            if is_path { vec![text.into()] } else { shlex::split(text).with_context(missing)? };
        let (name, arguments) = words.split_first().with_context(missing)?;
        let path = within(folder, name);
        ensure!(
            path.exists() || which::which(name).is_err(),
            "the {kind} must start with its file, not with `{name}`: the file's name says how to run it"
        );
        ensure!(path.exists(), missing());
        Self { arguments: arguments.to_vec(), ..Self::new(kind, path, protocol) }.at_home_in(folder)
    }

    /// The data files that its arguments name, as in `words.txt` or `--from=words.txt`.
    pub fn argument_files(&self) -> impl Iterator<Item = PathBuf> {
        let names = self.arguments.iter().filter_map(|word| word.rsplit('=').next());
        let folder = self.folder.as_deref().unwrap_or("/".as_ref());
        names.map(move |name| folder.join(name)).filter(|path| path.is_file())
    }
}

/// Such as "the generator gen.py".
impl fmt::Display for RoleProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.kind, self.path.display())
    }
}
