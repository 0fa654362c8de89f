//! Runs a compiler in the sandbox, and keeps its result in the cache.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::cache::{self, Cache, Record};
use super::language::{Language, Placeholders};
use super::options::BuildOptions;
use super::tool::{self, Tool};
use super::{copies, needs};
use crate::files;
use crate::hash::Hash;
use crate::model::Limits;
use crate::run::access::LIBRARY_VARIABLES;
use crate::run::{Exit, Invocation, Job, Program, Runner};

/// The compiler's message. It is the source's fault, unlike any other error of a build.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(pub String);

#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub language: &'a Language,
    pub flags: &'a [String],
    pub tool: &'a Tool,
    /// Absolute paths, the main one first.
    pub sources: &'a [PathBuf],
    /// The other files and folders that the compiler may read.
    pub readable: &'a [PathBuf],
    pub options: &'a BuildOptions,
    pub cache: &'a Cache,
    /// The object to link in, if the platform has one.
    pub stub: Option<&'static [u8]>,
}

impl Compilation<'_> {
    pub fn sanitizes(&self) -> bool {
        self.options.sanitize && !self.language.sanitize.is_empty()
    }

    /// The values that are known before there is an output folder.
    fn placeholders(&self) -> Result<Placeholders> {
        let mut values = Placeholders::default();
        values.set("tool", [&self.tool.path]);
        values.set("source", [&self.sources[0]]);
        values.set("sources", self.sources);
        let sanitize = self.language.sanitize.iter().filter(|_| self.sanitizes());
        values.set("flags", self.flags.iter().chain(sanitize));
        let includes = &self.options.includes;
        let home = includes.home.iter().map(|folder| (&*self.language.last_include, folder));
        let mut words = Vec::new();
        for (option, folder) in home.chain(includes.given.iter().map(|folder| ("-I", folder))) {
            words.extend([option.into(), std::path::absolute(folder)?]);
        }
        values.set("includes", words);
        values.set("cache", self.own_cache()?);
        Ok(values)
    }

    /// The values for a build in the folder `out`.
    pub fn placeholders_in(&self, out: &Path) -> Result<Placeholders> {
        let mut values = self.placeholders()?;
        values.set("out", [out]);
        if self.runs_from_copies() {
            values.set("source", [copies::in_node_tree(&self.sources[0], out)?]);
        }
        Ok(values)
    }

    fn runs_from_copies(&self) -> bool {
        copies::is_in_node_package(self.language, &self.sources[0])
    }

    fn own_cache(&self) -> Result<Option<PathBuf>> {
        let wanted = self.language.mentions("{cache}");
        wanted.then(|| self.cache.folder(&format!("tools/{}", self.language.name))).transpose()
    }

    /// Makes a program of a command of the language, which may read the sources and the toolchain.
    pub fn program(
        &self,
        template: &[String],
        values: &Placeholders,
        limits: Limits,
    ) -> Result<Program> {
        let mut argv = values.fill(template);
        if let Some(first) = argv.first_mut().filter(|first| Path::new(first).is_relative()) {
            *first = tool::on_path(&first.to_string_lossy(), self.language)?.into();
        }
        let env = self.language.env.iter().map(|(name, value)| (name.into(), values.within(value)));
        let mut program =
            Program::new(&self.language.tool, Invocation { argv, env: env.collect() }, limits);
        let toolchain = self.tool.home.iter().chain([&self.tool.path]);
        program.readable =
            self.sources.iter().chain(self.readable).chain(toolchain).cloned().collect();
        Ok(program)
    }

    pub fn key(&self) -> Result<Hash> {
        let environment = LIBRARY_VARIABLES.map(std::env::var_os);
        let copied = self.runs_from_copies().then_some(self.readable);
        let settings =
            (self.language, &self.tool.identity, self.placeholders()?, environment, copied);
        let mut parts =
            vec![format!("{settings:?}").into_bytes(), self.stub.unwrap_or_default().into()];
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
        let includes = || self.options.includes.all().map(PathBuf::as_path);
        let folders = || source.parent().into_iter().chain(includes());
        let names = text.lines().flat_map(needs::mentioned_headers);
        names
            .flat_map(|name| folders().map(move |folder| folder.join(name).exists().into()))
            .collect()
    }

    /// Builds in `folder`, and keeps that under `key`. The error may be a [`CompileError`].
    pub fn run(&self, runner: &mut dyn Runner, key: Hash, folder: TempDir) -> Result<Record> {
        let began = SystemTime::now();
        let out = folder.path();
        let mut values = self.placeholders_in(out)?;
        let mut inputs = self.sources.to_vec();
        if self.language.copy_sources {
            let copies = self.sources.iter().map(|source| copies::flat(self.language, source, out));
            values.set("sources", copies.collect::<Result<Vec<_>>>()?);
        } else if self.runs_from_copies() {
            inputs.extend(self.readable.iter().filter(|path| path.is_file()).cloned());
            copies::node_tree(&self.sources[0], inputs.iter(), out)?;
        }

        let stub_linked = self.link_statically(runner, &mut values, out)?;
        if !stub_linked && !self.language.compile.is_empty() {
            self.attempt(runner, &[], &values, out)?;
        }
        for list in files::list(out)? {
            if list.extension().is_some_and(|found| found == "d") {
                inputs.extend(cache::dependencies(&String::from_utf8_lossy(&files::read(&list)?)));
            }
        }
        // Some compilers keep only the last source's list.
        if self.sources.len() > 1 && !self.language.copy_sources {
            inputs
                .extend(self.sources[0].parent().map(files::walk).transpose()?.unwrap_or_default());
        }
        self.cache.keep(key, folder, stub_linked, inputs, began)
    }

    /// Builds with the stub linked in. Returns `false` if that is not wanted, or the linker objects.
    fn link_statically(
        &self,
        runner: &mut dyn Runner,
        values: &mut Placeholders,
        out: &Path,
    ) -> Result<bool> {
        let is_wanted = !self.language.static_link.is_empty() && !self.sanitizes();
        let Some(object) = self.stub.filter(|_| is_wanted) else { return Ok(false) };
        let stub = out.join("stub.o");
        files::write(&stub, object)?;
        values.set("stub", [stub]);
        let is_linkers = |error: &CompileError| {
            ["ld returned", "link"].iter().any(|sign| error.0.contains(sign))
        };
        match self.attempt(runner, &self.language.static_link, values, out) {
            Err(error) if error.downcast_ref().is_some_and(is_linkers) => Ok(false),
            result => result.map(|()| true),
        }
    }

    fn attempt(
        &self,
        runner: &mut dyn Runner,
        extra: &[String],
        values: &Placeholders,
        out: &Path,
    ) -> Result<()> {
        let language = self.language;
        let limits = Limits { time: language.compile_time, memory: language.compile_memory };
        let mut compiler = self.program(&[&language.compile, extra].concat(), values, limits)?;
        compiler.compiles_into = [out.into()].into_iter().chain(self.own_cache()?).collect();
        // Version managers choose a toolchain by the working folder.
        compiler.folder = Some(std::env::current_dir()?);
        run_compiler(runner, compiler)
    }
}

/// Runs a compiler, whose complaint becomes a [`CompileError`].
pub fn run_compiler(runner: &mut dyn Runner, mut compiler: Program) -> Result<()> {
    // In English, so that a full disk can be told from a mistake in the source.
    compiler.invocation.env.push(("LANGUAGE".into(), "en".into()));
    let run = runner.run(&Job::new(&compiler, 1 << 30), &|_| false)?;
    runner.retire(&compiler);
    let said = [&run.errors[..], &run.output[..run.output.len().min(16 << 10)]].concat();
    let mut message = String::from_utf8_lossy(&said).into_owned();
    let folders = compiler.compiles_into.iter().chain(&compiler.folder);
    for folder in folders.filter(|folder| folder.parent().is_some()) {
        message = message.replace(&format!("{}/", folder.display()), "");
    }
    if message.contains("Permission denied") {
        message += "The sandbox lets a compiler read only the program's own code; --allow-read DIR opens a folder.\n";
    }
    let is_full = ["No space left on device", "Disk quota exceeded"]
        .iter()
        .any(|sign| message.contains(sign));
    match run.exit {
        Exit::Code(0) => Ok(()),
        _ if is_full => bail!("the disk is full, so {} cannot finish:\n{message}", compiler.name),
        Exit::Code(_) if !message.is_empty() => bail!(CompileError(message)),
        exit => bail!(CompileError(format!("{} {exit}\n{message}", compiler.name))),
    }
}
