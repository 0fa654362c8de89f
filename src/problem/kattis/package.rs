//! An open package, and the programs in it that can run here.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::constants::Constants;
use super::layout;
use super::metadata::Metadata;
use crate::build::{self, Languages, first_line};
use crate::files::{self, within};
use crate::problem::definition::Unused;

/// The endings of what lies among programs without being one.
const NOT_PROGRAMS: [&str; 6] = ["h", "hpp", "md", "txt", "yaml", "pyc"];
pub const PYTHON_2: &str = "it is in Python 2";

pub struct Package<'a> {
    pub folder: &'a Path,
    pub languages: &'a Languages,
    pub metadata: Metadata,
    pub constants: Constants,
}

impl Package<'_> {
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        within(self.folder, name)
    }

    /// What is in one of its folders, which is nothing if there is no such folder.
    pub fn entries(&self, name: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = self.path(name);
        if folder.is_dir() { files::list(&folder) } else { Ok(Vec::new()) }
    }

    /// The programs in one of its folders. Those that a judge would ignore are added to `unused`.
    pub fn programs(
        &self,
        folder: impl AsRef<Path>,
        unused: &mut Vec<Unused>,
    ) -> Result<Vec<PathBuf>> {
        let mut entries = self.entries(folder)?;
        entries.retain(|path| {
            let extension = path.extension().unwrap_or_default();
            !matches!(&*files::name(path), "README" | "__pycache__")
                && !NOT_PROGRAMS.iter().any(|other| extension == *other)
        });
        let (programs, ignored): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|path| layout::is_legal_name(&files::name(path)));
        let why = "a judge ignores a file with such a name";
        unused.extend(ignored.into_iter().map(|path| Unused { path, why: why.into() }));
        Ok(programs)
    }

    /// Ranks a program by its language's speed, from 0, or says why it cannot run.
    pub fn speed_rank(&self, program: &Path) -> Result<u8, String> {
        if build::has_scripts(program) {
            return Ok(u8::MAX);
        }
        let start = first_line(program);
        if start.starts_with("#!") && start.contains("python2") {
            return Err(PYTHON_2.into());
        }
        let language = match (
            self.languages.sources(program),
            program.extension().and_then(|found| found.to_str()),
        ) {
            (Ok(Some(sources)), _) => sources.language,
            (Ok(None), _) => return Ok(u8::MAX),
            (Err(_), Some("ctd")) => return Err("casesmith cannot run Checktestdata".into()),
            (Err(_), Some("viva")) => return Err("casesmith cannot run VIVA".into()),
            (Err(error), _)
                if program.is_dir() || self.languages.by_extension(program).is_some() =>
            {
                return Err(format!("{error:#}"));
            }
            (Err(_), _) => return Err("its language is unknown".into()),
        };
        if which::which(&language.tool).is_err() {
            return Err(format!("`{}` is not on the PATH", language.tool));
        }
        Ok(language.rank)
    }
}
