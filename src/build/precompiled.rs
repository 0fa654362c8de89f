//! `<bits/stdc++.h>` precompiled, which takes three quarters off a typical C++ build.
//!
//! Making it costs as much as three builds save, so that waits until a second run needs it. GCC
//! itself passes over it for a source whose macros or pragmas would make it differ.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;

use super::compile::{Compilation, CompileError};
use super::language::Language;
use super::options::{BuildOptions, Includes};
use crate::files;
use crate::hash::Hash;
use crate::run::Runner;

const HEADER: &str = "bits/stdc++.h";

#[derive(Default)]
pub struct Precompiled {
    /// The keys of the headers that this run has asked for already, or is making.
    considered: Mutex<HashSet<Hash>>,
}

impl Precompiled {
    /// An include folder that makes `compilation` faster, if there is one.
    pub fn folder(
        &self,
        runner: &mut dyn Runner,
        compilation: &Compilation,
        tell: &dyn Fn(&str),
    ) -> Result<Option<PathBuf>> {
        let Compilation { language, options, cache, sources, .. } = *compilation;
        if language.precompile.is_empty()
            || memchr::memmem::find(&files::read(&sources[0])?, HEADER.as_bytes()).is_none()
        {
            return Ok(None);
        }
        let source = cache.folder("headers")?.join("all.h");
        if !source.exists() {
            files::write(&source, format!("#include <{HEADER}>\n").as_bytes())?;
        }
        let language = &Language {
            compile: language.precompile.clone(),
            static_link: Vec::new(),
            ..language.clone()
        };
        let options = &BuildOptions { includes: Includes::default(), ..*options };
        let header = Compilation {
            language,
            options,
            sources: std::slice::from_ref(&source),
            readable: &[],
            ..*compilation
        };
        let key = header.key()?;
        if let Some(record) = cache.find(key) {
            return Ok(Some(record.folder));
        }
        if !self.considered.lock().unwrap().insert(key) {
            return Ok(None);
        }
        let wanted_before = source.with_file_name(key.hex(32));
        if std::fs::remove_file(&wanted_before).is_err() {
            files::write(&wanted_before, b"")?;
            return Ok(None);
        }
        tell(&format!("<{HEADER}>, once, to make later builds faster"));
        let folder = cache.begin()?;
        // Where GCC passes over the precompiled header, it reads this one.
        files::write(
            &folder.path().join(HEADER),
            format!("#include_next <{HEADER}>\n").as_bytes(),
        )?;
        match header.run(runner, key, folder) {
            Err(error) if error.is::<CompileError>() => Ok(None),
            built => Ok(Some(built?.folder)),
        }
    }
}
