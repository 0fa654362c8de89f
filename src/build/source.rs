//! What a user names as a program, and which language it is in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::language::{Language, Languages};
use super::tool;
use crate::files;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// An executable, a source file, or a folder of sources in one language.
    Path(PathBuf),
    /// It runs in the user's folder.
    Command(Vec<OsString>),
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Command(words) => words.join(" ".as_ref()).to_string_lossy().into_owned(),
        }
    }
}

impl Languages {
    /// The language and the absolute source files, the main one first; `None` for an executable.
    pub(super) fn sources(&self, path: &Path) -> Result<Option<(&Language, Vec<PathBuf>)>> {
        let name = path.display();
        let kind = std::fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
        let absolute = std::path::absolute(path)?;
        if kind.is_dir() {
            return self
                .folder_sources(&absolute)
                .with_context(|| format!("cannot use {name}"))
                .map(Some);
        }
        ensure!(kind.is_file(), "{name} is not a regular file");
        let first_line = tool::first_line(path);
        ensure!(
            !first_line.starts_with("\u{FFFD}\u{FFFD}") || !first_line.contains('\0'),
            "{name} is UTF-16; save it as UTF-8"
        );
        let interpreter = first_line.strip_prefix("#!/usr/bin/env ").map(str::trim);
        let by_interpreter = interpreter.and_then(|word| self.by_interpreter(word));
        if let Some(language) = by_interpreter.or(self.by_extension(path)) {
            return Ok(Some((language, vec![absolute])));
        }
        let is_dos_script = first_line.starts_with("#!") && first_line.ends_with('\r');
        ensure!(
            !is_dos_script,
            "{name} has Windows line ends, which break its #! line; save it with LF"
        );
        let known = self.extensions();
        ensure!(
            is_executable(path),
            "{name} is neither an executable (it needs `chmod +x`, and a script a #! line) nor a source file of a known kind: {known}"
        );
        Ok(None)
    }

    fn folder_sources(&self, folder: &Path) -> Result<(&Language, Vec<PathBuf>)> {
        let mut sources = files::list(folder)?;
        sources.retain(|path| self.by_extension(path).is_some());
        let is_main = |path: &PathBuf| {
            path.file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        };
        sources.sort_by_key(|path| !is_main(path));
        let language = sources.first().and_then(|path| self.by_extension(path));
        let language = language.context("it is a folder without source files")?;
        if let Some(other) = sources.iter().find(|path| !language.owns(path)) {
            bail!("{} and {} are in different languages", sources[0].display(), other.display());
        }
        let has_one_start =
            sources.len() == 1 || is_main(&sources[0]) || language.mentions("{sources}");
        ensure!(has_one_start, "it has several source files, and none is named `main`");
        Ok((language, sources))
    }
}

/// Some file systems mark every file executable, so the content counts too.
pub fn is_executable(path: &Path) -> bool {
    let start = tool::first_line(path);
    let permitted = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    permitted && (start.starts_with("\x7fELF") || start.starts_with("#!"))
}
