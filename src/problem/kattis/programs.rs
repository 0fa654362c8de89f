//! Which of a package's programs can run here.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Package;
use crate::build::{self, first_line};
use crate::files;

/// What lies among programs without being one.
const NOT_PROGRAMS: [&str; 6] = ["h", "hpp", "md", "txt", "yaml", "pyc"];
pub const PYTHON_2: &str = "it is in Python 2";

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Package<'_> {
    /// The programs in one of the package's folders.
    pub(super) fn programs(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let mut entries = self.entries(folder)?;
        entries.retain(|path| {
            let (name, extension) = (file_name(path), path.extension().unwrap_or_default());
            // The format has a judge ignore such names, which editors' backups have.
            let is_legal = !name.starts_with('-')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-+".contains(c));
            is_legal
                && !matches!(&*name, "README" | "__pycache__")
                && !NOT_PROGRAMS.iter().any(|other| extension == *other)
        });
        Ok(entries)
    }

    /// Lower for a faster language; or why the program cannot run.
    pub(super) fn speed_rank(&self, program: &Path) -> Result<u8, String> {
        if build::has_scripts(program) {
            return Ok(u8::MAX);
        }
        let files = files::of_program(program).map_err(|error| format!("{error:#}"))?;
        let known = files.iter().find_map(|file| Some((file, self.languages.by_extension(file)?)));
        let Some((source, language)) = known else {
            return match program.extension().and_then(|extension| extension.to_str()) {
                _ if build::is_executable(program) => Ok(u8::MAX),
                Some("ctd") => Err("casesmith cannot run Checktestdata".into()),
                Some("viva") => Err("casesmith cannot run VIVA".into()),
                _ => Err("its language is unknown".into()),
            };
        };
        let start = first_line(source);
        if start.starts_with("#!") && start.contains("python2") {
            return Err(PYTHON_2.into());
        }
        if which::which(&language.tool).is_err() {
            return Err(format!("`{}` is not on the PATH", language.tool));
        }
        Ok(match &*language.name {
            "c" | "cpp" => 0,
            "rust" | "go" => 1,
            "java" => 2,
            _ => 3,
        })
    }
}
