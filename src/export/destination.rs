//! Puts a package in the place of an earlier one, and never in the place of anyone's work.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{CWD, RenameFlags};

use super::archive::{self, Archive};
use super::package::{Package, mode};
use super::stage::{self, Stage};
use crate::files;
use crate::run::interrupt;
use crate::suite::manifest::{self, Manifest};

const MOST_NAMED: usize = 8;
const UNLISTED: &str = "does not match the edited manifest; if you removed its test, delete it too";

pub struct Destination<'a> {
    pub path: &'a Path,
    /// The manifest that the package is made from. Its edits live on in the package.
    pub source: Option<&'a Path>,
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Reads a manifest file, or the one in a suite's folder or archive.
pub fn read_manifest(path: &Path) -> Result<Manifest> {
    let read = || match path {
        _ if path.is_dir() => files::read(&path.join(manifest::FILE)),
        _ if is_archive(path) => Archive::open(path)?.read(manifest::FILE),
        _ => files::read(path),
    };
    let parsed = read().and_then(|bytes| Manifest::parse(&bytes));
    parsed.with_context(|| format!("cannot use the manifest {}", path.display()))
}

impl Destination<'_> {
    /// Fails unless all that is there may be replaced. Gives the names of it, a folder's with `/`.
    pub fn inspect(&self) -> Result<Vec<String>> {
        let (path, shown) = (self.path, self.path.display());
        let real = path.canonicalize().unwrap_or(path.into());
        real.ancestors().take(2).for_each(stage::remove_abandoned);
        if !path.try_exists().with_context(|| format!("cannot write to {shown}"))? {
            ensure!(!path.is_symlink(), "{shown} is a link to nothing");
            return Ok(Vec::new());
        }
        if is_archive(path) {
            ensure!(path.is_file(), "{shown} exists, and is not an archive");
            let mut archive = Archive::open(path).with_context(|| {
                format!("{shown} exists, and is not an archive that casesmith wrote")
            })?;
            return self.expect_ours(archive.names()?, |name| archive.read(name));
        }
        ensure!(path.is_dir(), "{shown} exists, and is not a folder");
        let mut names = Vec::new();
        for entry in walkdir::WalkDir::new(path).min_depth(1).sort_by_file_name() {
            let entry = entry.with_context(|| format!("cannot read the folder {shown}"))?;
            let slash = if entry.file_type().is_dir() { "/" } else { "" };
            names.push(format!("{}{slash}", entry.path().strip_prefix(path)?.display()));
        }
        self.expect_ours(names, |name| {
            ensure!(path.join(name).symlink_metadata()?.is_file(), "it is not a regular file");
            files::read(&path.join(name))
        })
    }

    fn expect_ours(
        &self,
        names: Vec<String>,
        mut read: impl FnMut(&str) -> Result<Vec<u8>>,
    ) -> Result<Vec<String>> {
        let mut written = BTreeMap::new();
        // An edited manifest no longer says what was written. The data of its tests is made again.
        let (mut is_edited, mut made_again) = (false, HashSet::new());
        if let Ok(bytes) = read(manifest::FILE)
            && let Ok(manifest) = Manifest::parse(&bytes)
        {
            written.clone_from(&manifest.files);
            for ([input, answer], test) in
                manifest.layout.test_paths(&manifest).zip(&manifest.tests)
            {
                written.insert(input, test.input_sha256.clone());
                written.insert(answer, test.answer_sha256.clone());
            }
            let is_source = || {
                self.source
                    .is_some_and(|source| read_manifest(source).is_ok_and(|read| read == manifest))
            };
            is_edited = !manifest.is_unedited(&bytes);
            let may_go = !is_edited || is_source();
            if is_edited && may_go {
                let hashes = manifest
                    .tests
                    .iter()
                    .flat_map(|test| [&test.input_sha256, &test.answer_sha256]);
                made_again.extend(hashes.cloned());
            }
            let hash = if may_go { manifest::sha256(&bytes) } else { String::new() };
            written.insert(manifest::FILE.into(), hash);
        }
        let mut objections: Vec<(&str, &str)> = Vec::new();
        for name in &names {
            let is_named =
                |(folder, _): &(&str, _)| folder.ends_with('/') && name.starts_with(folder);
            let mut hash = || read(name).map(|bytes| manifest::sha256(&bytes));
            match written.get(name) {
                _ if objections.last().is_some_and(is_named) => {}
                Some(known) if hash().is_ok_and(|hash| hash == *known) => {}
                _ if is_edited && name != manifest::FILE => {
                    if !name.ends_with('/') && !hash().is_ok_and(|hash| made_again.contains(&hash))
                    {
                        objections.push((name, UNLISTED));
                    }
                }
                Some(_) => objections.push((name, "was edited")),
                None if name.ends_with('/')
                    && written.keys().any(|path| path.starts_with(name)) => {}
                None => objections.push((name, "was not written by casesmith")),
            }
        }
        if objections.is_empty() {
            return Ok(names);
        }
        let lines =
            objections.iter().take(MOST_NAMED).map(|(name, what)| format!("\n{name} {what}"));
        let more = match objections.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!("\nand {more} more"),
        };
        bail!(
            "{} holds work that would be lost; move it away, or choose another --out{}{more}",
            self.path.display(),
            lines.collect::<String>()
        )
    }

    pub fn replace(&self, package: &Package) -> Result<()> {
        let failure = || format!("cannot write to {}", self.path.display());
        let packed = is_archive(self.path).then(|| archive::pack(package)).transpose()?;
        // Folders first: until they exist, a path such as `new/..` hides what it leads to.
        let folder = self.path.parent().filter(|_| packed.is_some()).unwrap_or(self.path);
        fs::create_dir_all(folder).with_context(failure)?;
        let old = self.inspect()?;
        match packed {
            Some(bytes) => self.replace_archive(&bytes).with_context(failure),
            None => self.replace_folder(package, &old).with_context(failure),
        }
    }

    fn replace_archive(&self, bytes: &[u8]) -> Result<()> {
        let target = self.path.canonicalize().or_else(|_| std::path::absolute(self.path))?;
        let stage = Stage::new(target.parent().unwrap_or(&target))?;
        let staged = stage.path().join("archive");
        fs::write(&staged, bytes)?;
        if let Ok(old) = target.metadata() {
            fs::set_permissions(&staged, old.permissions())?;
        }
        Ok(fs::rename(staged, target)?)
    }

    fn replace_folder(&self, package: &Package, old: &[String]) -> Result<()> {
        let folder = &self.path.canonicalize()?;
        // Swapping the working folder would leave the user's shell in a deleted one.
        let holds_us = std::env::current_dir()?.starts_with(folder);
        if let Some(Ok(stage)) = folder.parent().filter(|_| !holds_us).map(Stage::new) {
            write_all(package, stage.path())?;
            fs::set_permissions(stage.path(), folder.metadata()?.permissions())?;
            if rustix::fs::renameat_with(CWD, stage.path(), CWD, folder, RenameFlags::EXCHANGE)
                .is_ok()
            {
                return Ok(());
            }
        }
        // A mount point cannot be swapped either. All that can fail or be interrupted comes first.
        let stage = Stage::new(folder)?;
        write_all(package, stage.path())?;
        for name in old.iter().rev().filter(|name| !package.has(name)) {
            let path = folder.join(name);
            if name.ends_with('/') { fs::remove_dir(path) } else { fs::remove_file(path) }?;
        }
        for name in package.files.keys() {
            fs::rename(stage.path().join(name), with_parents(folder, name)?)?;
        }
        Ok(())
    }
}

fn with_parents(folder: &Path, name: &str) -> Result<PathBuf> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    Ok(path)
}

fn write_all(package: &Package, folder: &Path) -> Result<()> {
    for (name, bytes) in &package.files {
        let mut options = OpenOptions::new();
        options.write(true).create_new(true).mode(mode(bytes) | 0o022);
        options.open(with_parents(folder, name)?)?.write_all(bytes)?;
        interrupt::check()?;
    }
    Ok(())
}
