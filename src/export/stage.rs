//! The hidden folder in which a package is written before it takes its place.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const PREFIX: &str = ".casesmith-unfinished-";

/// It is locked while in use, so a later run can tell one that a killed run left behind.
pub struct Stage {
    folder: TempDir,
    _lock: File,
}

impl Stage {
    pub fn new(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let lock = File::open(folder.path())?;
        // Where locks do not work, no later run can take one either, and it removes nothing.
        let _ = lock.try_lock();
        Ok(Self { folder, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes the stages in `parent` that no run is using.
pub fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(Path::new(".").join(parent)).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
