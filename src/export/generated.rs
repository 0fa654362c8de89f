//! Writes the inputs and answers of `gen`, and never in the place of anyone's work.
//!
//! A file that `gen` wrote is told by its hash in an extended attribute, which leaves the folder
//! clean. Where the file system has none, a hidden file lists the hashes.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::XattrFlags;

use crate::files;
use crate::hash::Hash;
use crate::model::Case;

const ATTRIBUTE: &str = "user.casesmith.sha256";
const LIST: &str = ".casesmith-written";
/// The names of files that are being written. The next run reuses any that a killed one left.
const UNFINISHED: [&str; 2] = [".casesmith-answer", ".casesmith-input"];

pub struct GeneratedFolder {
    folder: PathBuf,
    /// The lines of the hidden list, each a hash and a name.
    listed: HashSet<String>,
}

impl GeneratedFolder {
    pub fn open(folder: &Path) -> Self {
        let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
        Self { folder: folder.into(), listed: list.lines().map(Into::into).collect() }
    }

    /// Writes `STEM.in` and `STEM.ans`. Wherever it is killed, no input is left beside another's answer.
    pub fn write(&self, stem: &str, case: &Case) -> Result<()> {
        let pair =
            [(format!("{stem}.ans"), case.answer.bytes()), (format!("{stem}.in"), &case.input[..])];
        for (name, bytes) in &pair {
            self.expect_replaceable(name, bytes)?;
        }
        let failure = |name: &str| format!("cannot write {}", self.folder.join(name).display());
        let unfinished = UNFINISHED.map(|name| self.folder.join(name));
        let write_both = || {
            for ((name, bytes), path) in pair.iter().zip(&unfinished) {
                self.write_marked(path, name, bytes).with_context(|| failure(name))?;
            }
            // The old input goes first, and the new one comes last.
            for (name, _) in pair.iter().rev() {
                remove_if_present(&self.folder.join(name)).with_context(|| failure(name))?;
            }
            for ((name, _), path) in pair.iter().zip(&unfinished) {
                fs::rename(path, self.folder.join(name)).with_context(|| failure(name))?;
            }
            Ok(())
        };
        write_both().inspect_err(|_| unfinished.iter().for_each(|path| drop(fs::remove_file(path))))
    }

    fn expect_replaceable(&self, name: &str, new: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(());
        }
        let (old, mut mark) = (files::read(&path)?, [0; 64]);
        let hash = Hash::of(&old).hex(64);
        let is_marked =
            rustix::fs::getxattr(&path, ATTRIBUTE, &mut mark).is_ok() && mark == hash.as_bytes();
        ensure!(
            is_marked || self.listed.contains(&format!("{hash} {name}")) || old == new,
            "{} exists, and is not as casesmith wrote it; remove it or choose another folder",
            path.display()
        );
        Ok(())
    }

    /// Writes the file that will be renamed to `name`, and marks it as ours before that.
    fn write_marked(&self, path: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        remove_if_present(path)?;
        let (mut file, hash) = (File::create_new(path)?, Hash::of(bytes).hex(64));
        file.write_all(bytes)?;
        if rustix::fs::fsetxattr(&file, ATTRIBUTE, hash.as_bytes(), XattrFlags::empty()).is_err() {
            let mut list =
                OpenOptions::new().append(true).create(true).open(self.folder.join(LIST))?;
            list.write_all(format!("{hash} {name}\n").as_bytes())?;
        }
        Ok(())
    }
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
