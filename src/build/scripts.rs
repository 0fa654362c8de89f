//! A folder that builds and starts itself with `build` and `run` scripts, as Kattis packages allow.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, bail};

use super::cache::Cache;
use super::compile::{CompileError, run_compiler};
use super::language::Language;
use super::options::BuildOptions;
use super::source::is_executable;
use crate::files;
use crate::hash::Hash;
use crate::model::Limits;
use crate::run::{Invocation, Program, Runner};

pub fn has_scripts(folder: &Path) -> bool {
    ["build", "run"].iter().any(|name| folder.join(name).is_file())
}

/// Builds the folder. Both scripts run in a copy of it, which is kept in the cache.
pub fn build(
    runner: &mut dyn Runner,
    folder: &Path,
    options: &BuildOptions,
    on_compile: impl FnOnce(),
) -> Result<Program> {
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
            run_build(runner, copy.path())?;
            cache.keep(key, copy, false, sources, began)?.folder
        }
    };
    cache.expect_executable()?;
    Ok(script(&copy, "run", options.limits))
}

fn run_build(runner: &mut dyn Runner, copy: &Path) -> Result<()> {
    if copy.join("build").exists() {
        let Language { compile_time: time, compile_memory: memory, .. } = Language::default();
        let mut builder = script(copy, "build", Limits { time, memory });
        builder.compiles_into = vec![copy.into()];
        if let Err(error) = run_compiler(runner, builder) {
            let CompileError(said) = error.downcast()?;
            bail!(CompileError(format!("its `build` script failed:\n{said}")));
        }
    }
    if !copy.join("run").is_file() {
        bail!(CompileError("its `build` script made no file named `run`".into()));
    }
    Ok(())
}

fn script(folder: &Path, name: &str, limits: Limits) -> Program {
    let path = folder.join(name);
    let shell = (!is_executable(&path)).then(|| OsString::from("/bin/sh"));
    let argv = shell.into_iter().chain([path.into()]).collect();
    let mut program = Program::new(name, Invocation { argv, env: Vec::new() }, limits);
    program.folder = Some(folder.into());
    program.readable.push(folder.into());
    program
}
