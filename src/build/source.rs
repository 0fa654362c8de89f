//! What a user names as a program, and which language it is in.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::language::{Language, Languages, Syntax};
use super::tool;
use crate::files;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ProgramSource {
    /// An executable, a source file, or a folder of sources in one language.
    Path(PathBuf),
    /// A command, which runs in the user's folder.
    Command(Vec<OsString>),
}

impl ProgramSource {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Command(words) => words.join(" ".as_ref()).to_string_lossy().into_owned(),
        }
    }
}

/// The source files of one program. All paths are absolute.
pub struct Sources<'a> {
    pub language: &'a Language,
    /// The file itself, or those directly in the folder with the main one first.
    pub files: Vec<PathBuf>,
    /// Those of the same language in subfolders.
    pub deeper: Vec<PathBuf>,
    /// Those of other languages, which are not used.
    pub unused: Vec<PathBuf>,
}

impl Languages {
    /// Finds the sources of the program at `path`, or `None` if it is an executable.
    pub fn sources(&self, path: &Path) -> Result<Option<Sources<'_>>> {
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
        ensure!(
            !files::is_utf16(&files::read_start(path, 2)),
            "{name} is UTF-16; save it as UTF-8"
        );
        let first_line = tool::first_line(path);
        let interpreter = first_line.strip_prefix("#!/usr/bin/env ").map(str::trim);
        let by_interpreter = interpreter.and_then(|word| self.by_interpreter(word));
        if let Some(language) = by_interpreter.or(self.by_extension(path)) {
            let files = vec![absolute];
            return Ok(Some(Sources { language, files, deeper: Vec::new(), unused: Vec::new() }));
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

    /// How the file or folder at `path` names what it needs, even if it is run as a script.
    pub fn syntax_of(&self, path: &Path) -> Syntax {
        let first_line = tool::first_line(path);
        let word =
            first_line.strip_prefix("#!").and_then(|line| line.trim().rsplit(['/', ' ']).next());
        let by_interpreter = word.and_then(|word| self.by_interpreter(word));
        let by_sources = || Some(self.sources(path).ok()??.language);
        by_interpreter.or_else(by_sources).map_or(Syntax::Other, |language| language.syntax)
    }

    /// As judges do, it takes the language with the most files, and the faster one of equals.
    fn folder_sources(&self, folder: &Path) -> Result<Sources<'_>> {
        let mut all = files::walk(folder)?;
        all.retain(|path| self.by_extension(path).is_some());
        let (top, mut deeper): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|path| path.parent() == Some(folder));
        let files_in = |language: &Language| top.iter().filter(|path| language.owns(path)).count();
        let languages = top.iter().filter_map(|path| self.by_extension(path));
        let language = languages
            .min_by_key(|language| (Reverse(files_in(language)), language.rank))
            .context("it is a folder without source files")?;
        let (mut files, unused): (Vec<_>, Vec<_>) =
            top.into_iter().partition(|path| language.owns(path));
        let is_main = |path: &PathBuf| {
            path.file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        };
        files.sort_by_key(|path| !is_main(path));
        let builds_all = language.mentions("{sources}");
        ensure!(
            files.len() == 1 || is_main(&files[0]) || builds_all,
            "it has several source files, and none is named `main`"
        );
        deeper.retain(|path| builds_all && language.owns(path));
        Ok(Sources { language, files, deeper, unused })
    }
}

/// Whether the file can be run. Some file systems mark every file so, so its start counts too.
pub fn is_executable(path: &Path) -> bool {
    let permitted = path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    permitted && ["\x7fELF", "#!"].iter().any(|start| tool::first_line(path).starts_with(start))
}
