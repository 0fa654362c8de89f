//! Reading users' files within the size limit, and writing files whole or not at all.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{Stat, XattrFlags};

use crate::hash::Hash;
use crate::units::{self, MIB};

/// The largest input, answer or source.
pub const SIZE_LIMIT: u64 = 256 * MIB;

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        if path == Path::new("-") {
            return read_within_limit(io::stdin(), 0);
        }
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        read_within_limit(file, length)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn read_within_limit(reader: impl Read, stated_length: u64) -> Result<Vec<u8>> {
    let too_large = || format!("it is over the limit of {}", units::bytes(SIZE_LIMIT));
    ensure!(stated_length <= SIZE_LIMIT, too_large());
    let mut bytes = Vec::with_capacity(stated_length as usize + 1);
    reader.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= SIZE_LIMIT, too_large());
    Ok(bytes)
}

/// A settings file as text, without its byte-order mark and CRs.
pub fn read_text(path: &Path) -> Result<String> {
    let cleaned = casesmith_checkers::text::clean(&read(path)?).into_owned();
    String::from_utf8(cleaned).with_context(|| format!("{} is not UTF-8 text", path.display()))
}

/// By its byte-order mark.
pub fn is_utf16(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF")
}

/// With the final newline that many editors leave out.
pub fn with_final_newline(text: &[u8]) -> Vec<u8> {
    let is_open = text.last().is_some_and(|&last| last != b'\n');
    [text, if is_open { b"\n" } else { b"" }].concat()
}

/// Makes the folders above `path` too.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let existing = fs::metadata(path).ok();
        let is_behind = |stream: BorrowedFd| {
            let same = |(a, b): (&Metadata, Stat)| (a.dev(), a.ino()) == (b.st_dev, b.st_ino);
            existing.as_ref().zip(rustix::fs::fstat(stream).ok()).is_some_and(same)
        };
        // A rename would replace a device, a pipe, or the log that /dev/stdout is redirected to.
        let path = match &existing {
            _ if is_behind(io::stdout().as_fd()) => return Ok(io::stdout().write_all(bytes)?),
            _ if is_behind(io::stderr().as_fd()) => return Ok(io::stderr().write_all(bytes)?),
            Some(existing) if !existing.is_file() => return Ok(fs::write(path, bytes)?),
            Some(_) => fs::canonicalize(path)?,
            None => std::path::absolute(path)?,
        };
        let folder = path.parent().context("it is not a file name")?;
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        let mut file = builder.permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        existing.map(|old| file.as_file().set_permissions(old.permissions())).transpose()?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(&path).map_err(io::Error::from)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files that belong together, unless that would replace one that someone else wrote or
/// edited. Ours are told by their hash in an extended attribute, which leaves the folder clean.
pub fn write_own(files: &[(&Path, &[u8])]) -> Result<()> {
    const MARK: &str = "user.casesmith.sha256";
    for &(path, bytes) in files.iter().filter(|(path, _)| path.exists()) {
        let (old, mut mark) = (read(path)?, [0; 64]);
        let is_ours = rustix::fs::getxattr(path, MARK, &mut mark).is_ok()
            && mark == Hash::of(&old).hex(64).as_bytes();
        ensure!(
            is_ours || old == bytes,
            "{} exists, and is not as casesmith wrote it; remove it or choose another folder",
            path.display()
        );
    }
    for &(path, bytes) in files {
        write(path, bytes)?;
        let _ = rustix::fs::setxattr(
            path,
            MARK,
            Hash::of(bytes).hex(64).as_bytes(),
            XattrFlags::empty(),
        );
    }
    Ok(())
}

/// The files in `folder` and below, in natural order (`2` before `10`), without hidden ones.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = || format!("cannot read the folder {}", folder.display());
    fs::read_dir(folder).with_context(unreadable)?;
    let entries = walkdir::WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = entry.with_context(unreadable)?;
        if !entry.file_type().is_dir() {
            paths.push(entry.path().to_owned());
        }
    }
    sort_naturally(&mut paths);
    Ok(paths)
}

/// The files of a program, which is a file or a folder.
pub fn of_program(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_dir() { walk(path) } else { Ok(vec![path.into()]) }
}

/// What is directly in `folder`, in natural order, without hidden entries.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let read =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths =
        read().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| !is_hidden(path));
    sort_naturally(&mut paths);
    Ok(paths)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn sort_naturally(paths: &mut [PathBuf]) {
    paths
        .sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b)));
}
