//! A folder that builds and starts itself with `build` and `run` scripts, as Kattis packages allow.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use super::cache::Cache;
use super::compile::run_compiler;
use super::language::Language;
use super::{Built, CompileError, Wishes, is_executable};
use crate::files;
use crate::hash::Hash;
use crate::run::{Invocation, Limits, Program, Station};

pub fn has_scripts(folder: &Path) -> bool {
    ["build", "run"].iter().any(|name| folder.join(name).is_file())
}

/// Both scripts run in a copy of the folder, which is kept in the cache.
pub fn build(
    station: &mut Station,
    folder: &Path,
    wishes: &Wishes,
    on_compile: impl FnOnce(),
) -> Result<Built> {
    let (cache, folder) = (Cache::open()?, std::path::absolute(folder)?);
    let sources = files::walk(&folder)?;
    // The record has their contents.
    let key = Hash::of_parts(sources.iter().map(|path| path.as_os_str().as_encoded_bytes()));
    let copy = match cache.find(key) {
        Some(record) => record.folder,
        None => {
            on_compile();
            let (began, copy) = (SystemTime::now(), cache.begin()?);
            for source in &sources {
                let target = copy.path().join(source.strip_prefix(&folder)?);
                files::write(&target, &files::read(source)?)?;
                // A zip file loses the permission to execute.
                fs::set_permissions(target, Permissions::from_mode(0o755))?;
            }
            if let Some(error) = run_build(station, copy.path())? {
                return Ok(Err(error));
            }
            cache.keep(key, copy, false, sources, began)?.folder
        }
    };
    Ok(Ok(script(&copy, "run", wishes.limits)))
}

fn run_build(station: &mut Station, copy: &Path) -> Result<Option<CompileError>> {
    if copy.join("build").exists() {
        let Language { compile_time: time, compile_memory: memory, .. } = Language::default();
        let mut builder = script(copy, "build", Limits { time, memory });
        builder.compiles_into = vec![copy.into()];
        if let Some(CompileError(said)) = run_compiler(station, builder)? {
            return Ok(Some(CompileError(format!("its `build` script failed:\n{said}"))));
        }
    }
    let is_ready = copy.join("run").is_file();
    Ok((!is_ready).then(|| CompileError("its `build` script made no file named `run`".into())))
}

fn script(folder: &Path, name: &str, limits: Limits) -> Program {
    let path = folder.join(name);
    let shell = (!is_executable(&path)).then(|| OsString::from("/bin/sh"));
    let argv = shell.into_iter().chain([path.into()]).collect();
    let mut program = Program::new(name, Invocation { argv, env: Vec::new() }, limits);
    program.folder = Some(folder.into());
    program
}
