//! The one folder that a running program may write to.

use std::fs::{self, DirBuilder, File, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// A scratch folder. It exists only while a launcher does, since only a launcher can remove it if we are killed.
pub struct Scratch {
    path: PathBuf,
    exists: bool,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let name = format!("casesmith-{:016x}", RandomState::new().hash_one(0));
        Ok(Self { path: std::path::absolute(std::env::temp_dir().join(name))?, exists: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the folder if need be. Fails if anything else has taken its name.
    pub fn make(&mut self) -> Result<()> {
        if !self.exists {
            let made = DirBuilder::new().mode(0o700).create(&self.path);
            made.with_context(|| {
                format!("cannot make the scratch folder {}", self.path.display())
            })?;
            self.exists = true;
        }
        Ok(())
    }

    /// Opens a regular file that a program left here. A link that leads outside counts as none,
    /// since we could read what the program cannot.
    pub fn open(&self, name: &str) -> Option<File> {
        let real = self.path.join(name).canonicalize().ok()?;
        let is_inside = real.starts_with(self.path.canonicalize().ok()?);
        (is_inside && real.is_file()).then(|| File::open(real).ok())?
    }

    pub fn empty(&self) -> io::Result<()> {
        fs::read_dir(&self.path)?.try_for_each(|entry| remove(&entry?.path()))
    }

    pub fn unmake(&mut self) {
        if std::mem::take(&mut self.exists) {
            let _ = remove(&self.path);
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.unmake();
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
