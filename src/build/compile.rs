//! Runs a compiler in the sandbox, unless the cache has its result.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use casesmith_checkers::text::BYTE_ORDER_MARK;
use tempfile::TempDir;

use super::cache::{self, Cache, Record};
use super::language::{Language, Placeholders};
use super::tool::{self, Tool};
use super::{CompileError, Wishes, java};
use crate::files;
use crate::hash::Hash;
use crate::run::{Exit, Invocation, Job, Limits, Program, Start, Station, linux};

pub struct Compilation<'a> {
    pub language: &'a Language,
    pub tool: &'a Tool,
    /// Absolute, the main one first.
    pub sources: &'a [PathBuf],
    pub wishes: &'a Wishes,
    pub cache: &'a Cache,
}

impl Compilation<'_> {
    pub fn sanitizes(&self) -> bool {
        self.wishes.sanitize && !self.language.sanitize.is_empty()
    }

    /// What is known before there is an output folder.
    pub fn placeholders(&self) -> Result<Placeholders> {
        let mut values = Placeholders::default();
        values.set("tool", [&self.tool.path]);
        values.set("source", [&self.sources[0]]);
        values.set("sources", self.sources);
        let sanitize = self.language.sanitize.iter().filter(|_| self.sanitizes());
        values.set("flags", self.language.flags.iter().chain(sanitize));
        let includes = self.wishes.includes.iter().map(std::path::absolute);
        let includes = includes.collect::<Result<Vec<_>, _>>()?;
        values.set("includes", includes.into_iter().flat_map(|folder| ["-I".into(), folder]));
        values.set("cache", self.own_cache()?);
        Ok(values)
    }

    fn own_cache(&self) -> Result<Option<PathBuf>> {
        let wanted = self.language.mentions("{cache}");
        wanted.then(|| self.cache.folder(&format!("tools/{}", self.language.name))).transpose()
    }

    pub fn invocation(&self, template: &[String], values: &Placeholders) -> Result<Invocation> {
        let mut argv = values.fill(template);
        if let Some(first) = argv.first_mut().filter(|first| Path::new(first).is_relative()) {
            *first = tool::on_path(&first.to_string_lossy(), self.language)?.into();
        }
        let env = self.language.env.iter().map(|(name, value)| (name.into(), values.within(value)));
        Ok(Invocation { argv, env: env.collect() })
    }

    pub fn key(&self) -> Result<Hash> {
        let search_paths =
            ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH"];
        let environment = search_paths.map(std::env::var_os);
        let settings = format!(
            "{:?}",
            (self.language, &self.tool.identity, self.placeholders()?, environment)
        );
        let mut parts = vec![settings.into_bytes(), linux::STUB_OBJECT.to_vec()];
        for source in self.sources {
            let text = files::read(source)?;
            if self.language.mentions("{includes}") {
                parts.push(self.headers_present(source, &String::from_utf8_lossy(&text)));
            }
            parts.push(text);
        }
        Ok(Hash::of_parts(parts))
    }

    /// Which folders have each header that a source names. A compiler lists only those that it
    /// read, but one that appears can shadow another, or satisfy `__has_include`.
    fn headers_present(&self, source: &Path, text: &str) -> Vec<u8> {
        let lines = text
            .lines()
            .filter(|line| line.trim_start().starts_with('#') && line.contains("include"));
        let names = lines.flat_map(|line| line.split(['"', '<', '>']).skip(1).step_by(2));
        let folders =
            || source.parent().into_iter().chain(self.wishes.includes.iter().map(PathBuf::as_path));
        names
            .flat_map(|name| folders().map(move |folder| folder.join(name).exists().into()))
            .collect()
    }

    /// Apart from whatever lies beside it, and under a name that the compiler takes: javac wants
    /// the public class's, and Go reads meanings into `_test` and `_windows`.
    fn copy_source(&self, source: &Path, out: &Path) -> Result<PathBuf> {
        let bytes = files::read(source)?;
        let text = String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes));
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let stem = match self.language.mentions("{class}") {
            true => java::public_class(&text).unwrap_or(stem.into()),
            false => stem.replace('_', "-"),
        };
        let copy = out.join(stem).with_added_extension(source.extension().unwrap_or_default());
        files::write(&copy, text.as_bytes())?;
        Ok(copy)
    }

    pub fn run(
        &self,
        station: &mut Station,
        key: Hash,
        folder: TempDir,
    ) -> Result<Result<Record, CompileError>> {
        let began = SystemTime::now();
        let out = folder.path();
        let stub = out.join("stub.o");
        let mut values = self.placeholders()?;
        values.set("out", [out]);
        values.set("stub", [&stub]);
        if self.language.copy_sources {
            let copies = self.sources.iter().map(|source| self.copy_source(source, out));
            values.set("sources", copies.collect::<Result<Vec<_>>>()?);
        }

        let mut stub_linked = !self.language.static_link.is_empty()
            && !self.sanitizes()
            && linux::static_linking_is_sound();
        let mut failure = None;
        if stub_linked {
            files::write(&stub, linux::STUB_OBJECT)?;
            failure = self.attempt(station, &self.language.static_link, &values, out)?;
            let of_linker = |error: &CompileError| {
                ["ld returned", "link"].iter().any(|sign| error.0.contains(sign))
            };
            stub_linked = !failure.as_ref().is_some_and(of_linker);
        }
        if !stub_linked && !self.language.compile.is_empty() {
            failure = self.attempt(station, &[], &values, out)?;
        }
        if let Some(error) = failure {
            return Ok(Err(error));
        }
        let mut inputs = self.sources.to_vec();
        for list in files::walk(out)?
            .iter()
            .filter(|path| path.extension().is_some_and(|found| found == "d"))
        {
            inputs.extend(cache::dependencies(&String::from_utf8_lossy(&files::read(list)?)));
        }
        // Some compilers keep only the last source's list.
        if let ([first, _, ..], false) = (self.sources, self.language.copy_sources) {
            inputs.extend(first.parent().map(files::walk).transpose()?.unwrap_or_default());
        }
        self.cache.keep(key, folder, stub_linked, inputs, began).map(Ok)
    }

    fn attempt(
        &self,
        station: &mut Station,
        extra: &[String],
        values: &Placeholders,
        out: &Path,
    ) -> Result<Option<CompileError>> {
        let language = self.language;
        let limits = Limits { time: language.compile_time, memory: language.compile_memory };
        let invocation = self.invocation(&[&language.compile, extra].concat(), values)?;
        let mut compiler = Program::new(&language.tool, invocation, limits);
        compiler.compiles_into = [out.into()].into_iter().chain(self.own_cache()?).collect();
        // Version managers choose a toolchain by the working folder.
        compiler.folder = Some(std::env::current_dir()?);
        run_compiler(station, compiler)
    }
}

/// Its complaint, if it has one.
pub fn run_compiler(station: &mut Station, mut compiler: Program) -> Result<Option<CompileError>> {
    // So that a full disk can be told from a mistake in the source.
    compiler.fresh.env.push(("LANGUAGE".into(), OsString::from("en")));
    let run = station.run(&Job::new(&compiler, Start::Fresh, 1 << 30))?;
    station.retire(&compiler);
    let said = [&run.errors[..], &run.output[..run.output.len().min(16 << 10)]].concat();
    let mut message = String::from_utf8_lossy(&said).into_owned();
    for folder in compiler
        .compiles_into
        .iter()
        .chain(&compiler.folder)
        .filter(|folder| folder.parent().is_some())
    {
        message = message.replace(&format!("{}/", folder.display()), "");
    }
    let is_full = ["No space left on device", "Disk quota exceeded"]
        .iter()
        .any(|sign| message.contains(sign));
    Ok(match run.exit {
        Exit::Code(0) => None,
        _ if is_full => bail!("the disk is full, so {} cannot finish:\n{message}", compiler.name),
        Exit::Code(_) if !message.is_empty() => Some(CompileError(message)),
        exit => Some(CompileError(format!("{} {exit}\n{message}", compiler.name))),
    })
}
