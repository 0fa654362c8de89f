//! Reading users' files within the size limit, and writing files whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::Stat;

use crate::units::{self, MIB};

/// The largest input, answer or source.
pub const SIZE_LIMIT: u64 = 256 * MIB;

/// Reads a file within the size limit. `-` is standard input.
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

/// Reads a settings file as text, without its byte-order mark and CRs.
pub fn read_text(path: &Path) -> Result<String> {
    let cleaned = casesmith_checkers::text::clean(&read(path)?).into_owned();
    String::from_utf8(cleaned).with_context(|| format!("{} is not UTF-8 text", path.display()))
}

/// Reads up to `length` bytes from the start of a file, or none if it cannot be read.
pub fn read_start(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    start
}

/// Reads an input or answer without its byte-order mark and CRs, and says whether it had any.
pub fn read_clean(path: &Path) -> Result<(Vec<u8>, bool)> {
    let raw = read(path)?;
    ensure!(
        !is_utf16(&raw),
        "{} is UTF-16, which no judge feeds a program; save it as UTF-8",
        path.display()
    );
    Ok(match casesmith_checkers::text::clean(&raw) {
        Cow::Borrowed(same) if same.len() == raw.len() => (raw, false),
        cleaned => (cleaned.into_owned(), true),
    })
}

/// The last part of a path, as text.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path in `folder`, as its user would write it.
pub fn within(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    let path = folder.join(name);
    let shorter = path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty());
    shorter.unwrap_or(&path).into()
}

/// Whether two paths lead to one file.
pub fn are_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// Whether `bytes` start with the byte-order mark of UTF-16.
pub fn is_utf16(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF")
}

/// Adds the final newline that many editors leave out.
pub fn with_final_newline(text: &[u8]) -> Vec<u8> {
    let is_open = text.last().is_some_and(|&last| last != b'\n');
    [text, if is_open { b"\n" } else { b"" }].concat()
}

/// Writes a file whole or not at all, and makes the folders above it.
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

/// The files in `folder` and below, in natural order (`2` before `10`), without hidden ones.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    walk_without(folder, |_| false)
}

/// The same as [`walk`], but it stays out of the subfolders that `is_skipped`.
pub fn walk_without(folder: &Path, is_skipped: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let unreadable = || format!("cannot read the folder {}", folder.display());
    fs::read_dir(folder).with_context(unreadable)?;
    let entries = walkdir::WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut paths = Vec::new();
    let is_left_out = |entry: &walkdir::DirEntry| {
        is_hidden(entry.path()) || (entry.file_type().is_dir() && is_skipped(entry.path()))
    };
    for entry in entries.filter_entry(|entry| !is_left_out(entry)) {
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
