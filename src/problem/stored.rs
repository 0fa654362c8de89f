//! Tests that exist as files: `NAME.in`, with `NAME.ans` or `NAME.out` if present.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casesmith_checkers::text;

use super::kattis;
use crate::files;

#[derive(Debug, Clone)]
pub struct StoredTest {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl StoredTest {
    /// The input with the answer beside it.
    pub fn at(input: PathBuf) -> Self {
        let beside = ["ans", "out"].map(|extension| input.with_extension(extension));
        Self { answer: beside.into_iter().find(|path| *path != input && path.is_file()), input }
    }

    /// Those in `folder` and below, in natural name order.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let inputs = inputs_in(folder)?;
        ensure!(!inputs.is_empty(), "{} has no NAME.in files", folder.display());
        Ok(inputs.into_iter().map(Self::at).collect())
    }
}

/// Of a Kattis package's `data`, only those that submissions are judged on.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = files::walk(folder)?;
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    let real = folder.canonicalize()?;
    if real.ends_with("data") && real.parent().is_some_and(kattis::is_package) {
        let groups = kattis::JUDGED_GROUPS.map(|group| folder.join(group));
        inputs.retain(|path| groups.iter().any(|group| path.starts_with(group)));
    }
    Ok(inputs)
}

/// A file without its byte-order mark and CRs, and whether it had any.
pub fn read_clean(path: &Path) -> Result<(Vec<u8>, bool)> {
    let raw = files::read(path)?;
    ensure!(
        !files::is_utf16(&raw),
        "{} is UTF-16, which no judge feeds a program; save it as UTF-8",
        path.display()
    );
    Ok(match text::clean(&raw) {
        Cow::Borrowed(same) if same.len() == raw.len() => (raw, false),
        cleaned => (cleaned.into_owned(), true),
    })
}
