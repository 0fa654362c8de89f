//! The files of a package, in memory.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use casesmith_checkers::compare::Comparison;

use super::bundle::Bundle;
use crate::build::Syntax;
use crate::problem::{Protocol, RoleKind};

#[derive(Default)]
pub struct Package {
    /// The files by their paths, with `/` between the parts.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Its validators and its checker.
    pub roles: Vec<ExportedRole>,
    /// What the setter should know about it.
    pub notes: Vec<String>,
}

pub struct ExportedRole {
    pub kind: RoleKind,
    /// Its file or folder in the package.
    pub path: String,
    pub protocol: Protocol,
}

/// The mode of a file. Scripts are known by their first line, so a package needs no list of modes.
pub fn mode(bytes: &[u8]) -> u32 {
    if bytes.starts_with(b"#!") { 0o755 } else { 0o644 }
}

impl Package {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl AsRef<[u8]>) -> Result<()> {
        let (path, bytes) = (path.into(), bytes.as_ref());
        let held = self.files.entry(path.clone()).or_insert_with(|| bytes.into());
        ensure!(held == bytes, "two different files would both be exported as {path}");
        Ok(())
    }

    /// Whether it has this file, or any in this folder.
    pub fn has(&self, path: &str) -> bool {
        self.files.keys().any(|held| Path::new(held).starts_with(path))
    }

    /// Adds a program under `parent`, as one file or as a folder if it has several. Returns its path.
    pub fn add_program(&mut self, parent: &str, bundle: &Bundle) -> Result<String> {
        let place = self.free_place(parent, bundle);
        let keeps_class = place.ends_with(&format!("/{}", bundle.main_stem));
        if bundle.others.is_empty() && (bundle.syntax() != Syntax::Java || keeps_class) {
            let path = format!("{place}.{}", bundle.extension);
            return self.add(&path, &bundle.text).map(|()| path);
        }
        self.add_folder(&place, bundle).map(|()| place)
    }

    /// A path under `parent` that is named for the program and still free.
    pub fn free_place(&self, parent: &str, bundle: &Bundle) -> String {
        let mut place = format!("{parent}/{}", bundle.stem);
        while self.has(&place) || self.has(&format!("{place}.{}", bundle.extension)) {
            place += "2";
        }
        place
    }

    pub fn add_folder(&mut self, place: &str, bundle: &Bundle) -> Result<()> {
        self.add(format!("{place}/{}", bundle.main_in_folder()), &bundle.text)?;
        bundle
            .others
            .iter()
            .try_for_each(|(name, bytes)| self.add(format!("{place}/{name}"), bytes))
    }
}

/// The source of a standalone checker that compares as we do.
pub fn comparing_checker(comparison: Comparison, protocol: Protocol) -> String {
    let (is_kattis, source) = (u8::from(protocol == Protocol::Kattis), include_str!("checker.cpp"));
    format!("#define COMPARISON \"{comparison}\"\n#define KATTIS_PROTOCOL {is_kattis}\n\n{source}")
}
