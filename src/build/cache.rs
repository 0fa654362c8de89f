//! Finished builds, kept outside the user's folders and shared by runs at the same time.
//!
//! A build's folder never changes once its record, `KEY.json`, has been renamed into place.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use rustix::fs::StatVfsMountFlags;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::files;
use crate::hash::Hash;

const UNUSED_FOR: Duration = Duration::from_secs(14 * 24 * 3600);

pub struct Cache(PathBuf);

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub folder: PathBuf,
    pub stub_linked: bool,
    /// Every file that the compiler read, with its fingerprint.
    inputs: Vec<(PathBuf, String)>,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let chosen = std::env::var_os("CASESMITH_CACHE").filter(|path| !path.is_empty());
        let root = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("casesmith")));
        let root = root.context("there is no home folder for builds; set CASESMITH_CACHE")?;
        Ok(Self(std::path::absolute(root)?))
    }

    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.0.join(name);
        fs::create_dir_all(&folder).with_context(|| self.unwritable())?;
        Ok(folder)
    }

    /// Keeps `files` in a folder that is named for them, and returns it. Programs in it then have
    /// the same paths in every run, so their builds are found again. A script is made executable.
    pub fn folder_of(&self, files: &[(PathBuf, &[u8])]) -> Result<PathBuf> {
        let parts =
            files.iter().flat_map(|(name, bytes)| [name.as_os_str().as_encoded_bytes(), bytes]);
        let folder = self.folder(&format!("builds/files-{}", Hash::of_parts(parts).hex(16)))?;
        for (name, bytes) in files {
            let path = folder.join(name);
            if !path.exists() {
                files::write(&path, bytes)?;
            }
            if bytes.starts_with(b"#!") && path.metadata()?.permissions().mode() & 0o100 == 0 {
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
            }
        }
        fs::File::open(&folder)?.set_modified(SystemTime::now())?;
        Ok(folder)
    }

    /// Fails if programs in the cache cannot be started.
    pub fn expect_executable(&self) -> Result<()> {
        let flags = rustix::fs::statvfs(&self.0)?.f_flag;
        ensure!(
            !flags.contains(StatVfsMountFlags::NOEXEC),
            "the cache {} is on a file system mounted with `noexec`, so no build can run; set CASESMITH_CACHE to another folder",
            self.0.display()
        );
        Ok(())
    }

    fn unwritable(&self) -> String {
        format!("cannot write to the cache {} (CASESMITH_CACHE names another)", self.0.display())
    }

    fn record_path(&self, key: Hash) -> PathBuf {
        self.0.join(format!("builds/{}.json", key.hex(32)))
    }

    pub fn find(&self, key: Hash) -> Option<Record> {
        let path = self.record_path(key);
        let record: Record = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        let unchanged = record.inputs.iter().all(|(input, print)| fingerprint(input) == *print);
        for used in [&path, &record.folder] {
            let _ = fs::File::open(used).ok()?.set_modified(SystemTime::now());
        }
        unchanged.then_some(record)
    }

    /// Makes a folder to build in. It goes away unless it is given to [`Cache::keep`].
    pub fn begin(&self) -> Result<TempDir> {
        let builds = self.folder("builds")?;
        for path in files::list(&builds)? {
            if modified(&path).is_some_and(|at| at + UNUSED_FOR < SystemTime::now()) {
                let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
            }
        }
        tempfile::Builder::new()
            .prefix("")
            .rand_bytes(12)
            .tempdir_in(builds)
            .with_context(|| self.unwritable())
    }

    pub fn keep(
        &self,
        key: Hash,
        folder: TempDir,
        stub_linked: bool,
        inputs: Vec<PathBuf>,
        began: SystemTime,
    ) -> Result<Record> {
        // In the sandbox a compiler cannot make its output executable.
        for entry in walkdir::WalkDir::new(folder.path()) {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o755))?;
            }
        }
        let inputs: Vec<_> =
            inputs.into_iter().map(|path| (path.clone(), fingerprint(&path))).collect();
        // A file saved during the build may not be in it. File times lag the clock by a tick.
        let during = began - Duration::from_millis(5)..SystemTime::now();
        let raced =
            inputs.iter().any(|(path, _)| modified(path).is_some_and(|at| during.contains(&at)));
        let record = Record { folder: folder.keep(), stub_linked, inputs };
        if let (false, Ok(json)) = (raced, serde_json::to_vec(&record)) {
            files::write(&self.record_path(key), &json)?;
        }
        Ok(record)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// A file's size and the time of its last change, which no user can set back.
pub fn stamp(path: &Path) -> String {
    let stamp =
        |file: fs::Metadata| format!("{} {}.{}", file.len(), file.ctime(), file.ctime_nsec());
    fs::metadata(path).map(stamp).unwrap_or_default()
}

/// Identifies a file's content, by its stamp if it is the system's.
/// Hashing the system's hundreds of headers would cost more than all else in a cache hit.
fn fingerprint(path: &Path) -> String {
    if path.starts_with("/usr") {
        return stamp(path);
    }
    files::read(path).map(|bytes| Hash::of(&bytes).hex(32)).unwrap_or_default()
}

/// The files that the first rule of a compiler's Makefile-style list depends on.
pub fn dependencies(list: &str) -> Vec<PathBuf> {
    let joined = list.replace("\\\n", " ");
    let rule = joined.lines().next().and_then(|line| line.split_once(": "));
    let names = rule.map_or("", |(_, names)| names).replace("\\ ", "\0");
    let unescape =
        |name: &str| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    names.split(' ').filter(|name| !name.is_empty()).map(unescape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependencies_keep_their_spaces() {
        let found = dependencies("/out/program: /my\\ code/a.cpp \\\n /b\\#$$.h\n\n/b.h:\n");
        assert_eq!(found, ["/my code/a.cpp", "/b#$.h"].map(PathBuf::from));
    }
}
