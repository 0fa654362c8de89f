//! Builds programs, and says what each may read.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail};

use super::cache::{Cache, Record};
use super::compile::{Compilation, CompileError};
use super::language::{Language, Languages, Syntax};
use super::options::BuildOptions;
use super::own_files::OwnFiles;
use super::precompiled::Precompiled;
use super::source::{ProgramSource, Sources};
use super::tool::Tool;
use super::{copies, java, scripts};
use crate::run::{Executable, Invocation, Program, Runner, Runtime};
use crate::units::MIB;

/// A sanitized program gets this many times the time and memory.
const SANITIZER_COST: u32 = 5;
/// The leak checker cannot work in the sandbox, and contest code seldom frees anything. The order
/// of libraries is left unchecked for users who have set `LD_PRELOAD`.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:quarantine_size_mb=16:print_legend=0:verify_asan_link_order=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// What GCC, Clang and rustc say of a standard or an edition that they do not know.
const UNKNOWN_FLAG: [&str; 4] = [
    "unrecognized command",
    "error: invalid value",
    "edition 2024 is unstable",
    "`--edition` must be",
];

pub struct Builder {
    pub languages: Languages,
    stub: Option<&'static [u8]>,
    tools: Mutex<HashMap<String, Tool>>,
    precompiled: Precompiled,
}

impl Builder {
    /// `stub` is the platform's object to link into programs, if it has one.
    pub fn new(languages: Languages, stub: Option<&'static [u8]>) -> Self {
        Self { languages, stub, tools: Mutex::default(), precompiled: Precompiled::default() }
    }

    /// Builds a program. The error is a [`CompileError`] if the source is at fault. `on_compile` is
    /// told of whatever the cache has no build for.
    pub fn build(
        &self,
        runner: &mut dyn Runner,
        source: &ProgramSource,
        options: &BuildOptions,
        on_compile: &dyn Fn(&str),
    ) -> Result<Program> {
        let name = source.name();
        let own = OwnFiles { languages: &self.languages, options };
        let mut program = match source {
            ProgramSource::Command(words) => self.command(words, &own)?,
            ProgramSource::Path(path) => {
                let absolute = std::path::absolute(path)?;
                let mut program = if scripts::has_scripts(path) {
                    scripts::build(runner, path, options, || on_compile(&name))?
                } else if let Some(sources) = self.languages.sources(path)? {
                    self.compiled(runner, &absolute, &sources, &own, &|what| {
                        on_compile(what.unwrap_or(&name))
                    })?
                } else {
                    executable(
                        vec![absolute.clone().into()],
                        own.of_executable(&absolute)?,
                        options,
                    )
                };
                if program.invocation.argv.iter().any(|word| word == absolute.as_os_str()) {
                    program.reads_from(&absolute);
                }
                program
            }
        };
        program.name = name;
        if matches!(program.runtime, Runtime::Executable | Runtime::ExecutableWithStub) {
            let executable = Executable::read(program.invocation.argv[0].as_ref());
            program.static_memory = executable.map_or(0, |executable| executable.static_memory);
        }
        for (name, ours) in SANITIZER_OPTIONS {
            // Of two settings the later one holds, so the user's own come last.
            let value =
                [ours.into(), std::env::var_os(name).unwrap_or_default()].join(":".as_ref());
            program.invocation.env.push((name.into(), value));
        }
        Ok(program)
    }

    fn tool(&self, name: &str, language: &Language) -> Result<Tool> {
        let mut tools = self.tools.lock().unwrap();
        if !tools.contains_key(name) {
            tools.insert(name.into(), Tool::find(name, language)?);
        }
        Ok(tools[name].clone())
    }

    fn command(&self, words: &[OsString], own: &OwnFiles) -> Result<Program> {
        let first = words[0].to_string_lossy();
        let mut argv = words.to_vec();
        let language = self.languages.by_interpreter(&first);
        argv[0] = match language {
            Some(language) => self.tool(&first, language)?.path.into(),
            None => {
                let found = which::which(&words[0])
                    .map_err(|_| anyhow!("there is no executable `{first}`"))?;
                std::path::absolute(found)?.into()
            }
        };
        let readable = own.of_command(&argv)?;
        let mut program = executable(argv, readable, own.options);
        let folder = std::env::current_dir()?;
        program.listable.push(folder.clone());
        program.folder = Some(folder);
        program.invocation.env.push(("PYTHONDONTWRITEBYTECODE".into(), "1".into()));
        if language.is_some_and(|language| language.is_cpython) {
            program.runtime = Runtime::CPython;
        }
        Ok(program)
    }

    /// `on_compile` gets `None` for the program itself, or the name of what else is compiled.
    fn compiled(
        &self,
        runner: &mut dyn Runner,
        path: &Path,
        sources: &Sources,
        own: &OwnFiles,
        on_compile: &dyn Fn(Option<&str>),
    ) -> Result<Program> {
        let options = own.options;
        let language = if options.as_judges_do {
            self.languages.as_judges_do(sources.language)
        } else {
            sources.language
        };
        let with_deeper = [&sources.files[..], &sources.deeper].concat();
        let mut readable = own.needs(language.syntax, &with_deeper)?;
        readable.extend(own.include_folders());
        readable.extend(path.is_dir().then(|| own.code_in(path)).into_iter().flatten());
        if language.syntax == Syntax::JavaScript {
            readable.extend(copies::node_modules(path));
        }
        let usual = Compilation {
            language,
            flags: &language.flags,
            tool: &self.tool(&language.tool, language)?,
            sources: &sources.files,
            readable: &readable,
            options,
            cache: &Cache::open()?,
            stub: self.stub,
        };
        let mut ways = vec![usual];
        ways.extend(
            (!sources.deeper.is_empty()).then_some(Compilation { sources: &with_deeper, ..usual }),
        );
        if !language.older_flags.is_empty() {
            ways.extend(
                ways.clone()
                    .into_iter()
                    .map(|way| Compilation { flags: &language.older_flags, ..way }),
            );
        }
        let (compilation, record) = self.first_that_builds(runner, &ways, on_compile)?;
        runnable(&compilation, &record)
    }

    /// Finds the first of `ways` in the cache, or else builds the first that compiles.
    fn first_that_builds<'a>(
        &self,
        runner: &mut dyn Runner,
        ways: &[Compilation<'a>],
        on_compile: &dyn Fn(Option<&str>),
    ) -> Result<(Compilation<'a>, Record)> {
        for &way in ways {
            if let Some(record) = way.cache.find(way.key()?) {
                return Ok((way, record));
            }
        }
        let header = self.precompiled.folder(runner, &ways[0], &|what| on_compile(Some(what)))?;
        on_compile(None);
        let mut complaint: Option<CompileError> = None;
        for &way in ways {
            let header = header.iter().filter(|_| way.flags == ways[0].flags).cloned();
            let (mut options, mut readable) = (way.options.clone(), way.readable.to_vec());
            options.includes.given.extend(header.clone());
            readable.extend(header);
            let faster = Compilation { options: &options, readable: &readable, ..way };
            let error = match faster.run(runner, way.key()?, way.cache.begin()?) {
                Ok(record) => return Ok((way, record)),
                Err(error) => error.downcast::<CompileError>()?,
            };
            // A tool that does not know the newer flags has said nothing about the source.
            let is_about_flags =
                |first: &CompileError| UNKNOWN_FLAG.iter().any(|sign| first.0.contains(sign));
            complaint = complaint.filter(|first| !is_about_flags(first)).or(Some(error));
        }
        Err(complaint.expect("there is a way").into())
    }
}

/// Makes the program that runs a finished build.
fn runnable(compilation: &Compilation, record: &Record) -> Result<Program> {
    let language = compilation.language;
    let mut limits = compilation.options.limits;
    if compilation.sanitizes() {
        limits.time *= SANITIZER_COST;
        limits.memory *= u64::from(SANITIZER_COST);
    }
    let mut values = compilation.placeholders_in(&record.folder)?;
    let memory_mib = (limits.memory / MIB).max(8);
    values.set("memory_mib", [memory_mib.to_string()]);
    values.set("heap_mib", [(memory_mib + memory_mib.div_ceil(15)).to_string()]);
    // The JVM refuses a stack above 1 GiB.
    values.set("stack_kib", [(limits.memory / 1024).clamp(1 << 10, 1 << 20).to_string()]);
    if language.mentions("{class}") {
        let Some(class) = java::main_class(&record.folder)? else {
            bail!(CompileError("no class has a `main` method".into()));
        };
        values.set("class", [class]);
    }
    let mut program = compilation.program(&language.run, &values, limits)?;
    let is_built = Path::new(&program.invocation.argv[0]).starts_with(&record.folder);
    if is_built {
        compilation.cache.expect_executable()?;
    }
    program.runtime = match (record.stub_linked, is_built) {
        (true, _) => Runtime::ExecutableWithStub,
        (false, true) => Runtime::Executable,
        (false, false) if language.is_cpython => Runtime::CPython,
        (false, false) => Runtime::Other,
    };
    program.readable.push(record.folder.clone());
    if language.syntax == Syntax::Python {
        program.listable.extend(
            compilation
                .sources
                .iter()
                .chain(compilation.readable)
                .filter_map(|path| real_folder(path)),
        );
    }
    program.runtime_memory = language.runtime_memory;
    program.fixed_addresses = compilation.sanitizes();
    Ok(program)
}

fn executable(argv: Vec<OsString>, readable: Vec<PathBuf>, options: &BuildOptions) -> Program {
    let mut program = Program::new("", Invocation { argv, env: Vec::new() }, options.limits);
    program.runtime = Runtime::Executable;
    program.listable = readable.iter().filter_map(|path| python_folder(path)).collect();
    program.readable = readable;
    program
}

/// The folder of a Python file, which Python lists in order to import from it.
fn python_folder(file: &Path) -> Option<PathBuf> {
    file.extension().is_some_and(|found| found == "py").then(|| real_folder(file))?
}

fn real_folder(file: &Path) -> Option<PathBuf> {
    Some(file.canonicalize().ok().filter(|real| real.is_file())?.parent()?.into())
}
