//! A user's program in one of the problem's roles.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};

use super::{Generator, Maker, Sizes, case_id, within};
use crate::run::Program;

/// How far a run goes by itself where nothing gives `{size}` a range.
const DEFAULT_LARGEST: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// It is built when it is first needed.
pub struct Helper {
    pub role: Role,
    pub path: PathBuf,
    /// A generator's may hold `{seed}` and `{size}`. A checker's follow those of its protocol.
    pub arguments: Vec<String>,
    /// Where it runs, if not in the scratch folder.
    pub folder: Option<PathBuf>,
    pub program: Arc<Mutex<Option<Arc<Program>>>>,
}

impl Helper {
    pub fn new(role: Role, path: PathBuf, arguments: Vec<String>) -> Self {
        Self { role, path, arguments, folder: None, program: Arc::default() }
    }

    /// Lets a generator or validator read the files in `folder` by their relative names. The other
    /// roles keep a working folder that they can write to, as on a judge.
    pub fn at_home_in(self, folder: &Path) -> Result<Self> {
        let reads_files = matches!(self.role, Role::Generator | Role::Validator);
        Ok(Self { folder: reads_files.then(|| std::path::absolute(folder)).transpose()?, ..self })
    }

    /// `text` is a path from `folder`, or a path and arguments quoted as for a shell.
    pub fn parse(role: Role, folder: &Path, text: &str) -> Result<Self> {
        let missing = || format!("the {role} `{text}` does not exist");
        let words = match !text.is_empty() && within(folder, text).exists() {
            true => vec![text.into()],
            false => shlex::split(text).with_context(missing)?,
        };
        let (name, arguments) = words.split_first().with_context(missing)?;
        let path = within(folder, name);
        ensure!(
            path.exists() || which::which(name).is_err(),
            "the {role} must start with its file, not with `{name}`: the file's name says how to run it"
        );
        ensure!(path.exists(), missing());
        Self::new(role, path, arguments.to_vec()).at_home_in(folder)
    }
}

impl Generator {
    /// Named for its file. Without arguments of its own it gets the seed.
    pub fn from_program(mut helper: Helper) -> Result<Self> {
        if helper.arguments.is_empty() {
            helper.arguments.push("{seed}".into());
        }
        let arguments = helper.arguments.join(" ");
        let braced = arguments.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        for (name, _) in braced {
            let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic());
            ensure!(
                !is_word || matches!(name, "seed" | "size"),
                "unknown placeholder {{{name}}}; a generator's arguments may hold {{seed}} and {{size}}"
            );
        }
        let sizes = Sizes { allowed: 1..=u32::MAX, largest: DEFAULT_LARGEST };
        Ok(Self {
            name: case_id::word(&helper.path.file_stem().unwrap_or_default().to_string_lossy()),
            about: format!("{} {arguments}", helper.path.display()),
            sizes: arguments.contains("{size}").then_some(sizes),
            on_request: false,
            maker: Maker::Program(helper),
        })
    }
}
