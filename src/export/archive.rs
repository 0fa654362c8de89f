//! A package as a zip archive.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::package::{Package, mode};
use crate::files::SIZE_LIMIT;
use crate::run::interrupt;

/// Packs the files. The order, dates and modes are fixed, so the same package gives the same bytes.
pub fn pack(package: &Package) -> Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default());
    let mut folders = HashSet::new();
    for (path, bytes) in &package.files {
        interrupt::check()?;
        // DOMjudge finds a submission of several files only by its folder's own entry.
        for (end, _) in path.match_indices('/').filter(|(end, _)| folders.insert(&path[..*end])) {
            writer.add_directory(&path[..end], options.unix_permissions(0o755))?;
        }
        writer.start_file(path, options.unix_permissions(mode(bytes)))?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

pub struct Archive(ZipArchive<BufReader<File>>);

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self(ZipArchive::new(BufReader::new(File::open(path)?))?))
    }

    pub fn names(&self) -> Result<Vec<String>> {
        self.0.file_names().map(|name| Ok(name?.into())).collect()
    }

    /// Reads one file, cut short after the largest size that we write.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.by_name(name)?.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
