//! Copies of sources in a build's folder, for tools that would heed a file's name or neighbours.

use std::path::{Path, PathBuf};

use anyhow::Result;
use casesmith_checkers::text::BYTE_ORDER_MARK;

use super::java;
use super::language::{Language, Syntax};
use crate::files;

/// Copies a source under a name that the compiler takes, and returns the copy. javac wants the
/// public class's name, and Go reads meanings into `_test`, `_windows` and a leading `_`.
pub fn flat(language: &Language, source: &Path, out: &Path) -> Result<PathBuf> {
    let bytes = files::read(source)?;
    let text = String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes));
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let stem = if language.mentions("{class}") {
        java::public_class(&text).unwrap_or(stem.into())
    } else {
        match stem.replace('_', "-").trim_start_matches(['-', '.']) {
            "" => "program".into(),
            plain => plain.into(),
        }
    };
    let copy = out.join(stem).with_added_extension(source.extension().unwrap_or_default());
    files::write(&copy, text.as_bytes())?;
    Ok(copy)
}

/// Whether a `package.json` above `source` could change how Node.js reads it. A judge has none.
pub fn is_in_node_package(language: &Language, source: &Path) -> bool {
    language.syntax == Syntax::JavaScript
        && source.ancestors().any(|folder| folder.join("package.json").is_file())
}

/// The installed packages that Node.js would find for `source`.
pub fn node_modules(source: &Path) -> Option<PathBuf> {
    source.ancestors().map(|folder| folder.join("node_modules")).find(|folder| folder.is_dir())
}

/// Where [`node_tree`] puts the absolute path `file`.
pub fn in_node_tree(file: &Path, out: &Path) -> Result<PathBuf> {
    Ok(out.join("tree").join(file.canonicalize()?.strip_prefix("/")?))
}

/// Copies a program's files as they lie, below a `package.json` that says nothing.
pub fn node_tree<'a>(
    main: &Path,
    all: impl Iterator<Item = &'a PathBuf>,
    out: &Path,
) -> Result<()> {
    files::write(&out.join("package.json"), b"{}\n")?;
    if let Some(installed) = node_modules(main) {
        std::os::unix::fs::symlink(installed, out.join("node_modules"))?;
    }
    for file in all {
        files::write(&in_node_tree(file, out)?, &files::read(file)?)?;
    }
    Ok(())
}
