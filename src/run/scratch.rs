//! The one folder that a worker's programs may write to.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("casesmith-").permissions(Permissions::from_mode(0o700));
        let folder = builder.tempdir().context("cannot make a scratch folder")?;
        Ok(Self(std::path::absolute(folder.keep())?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn empty(&self) -> io::Result<()> {
        fs::read_dir(&self.0)?.try_for_each(|entry| remove(&entry?.path()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.0);
    }
}

/// Removes a file or a tree, even one whose folders were made without permissions.
pub fn remove(path: &Path) -> io::Result<()> {
    if !fs::symlink_metadata(path)?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
        fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
        fs::remove_dir(path)
    })
}
