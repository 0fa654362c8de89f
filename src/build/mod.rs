//! Turns what a user names (an executable, a source file, a folder or a command) into a program.

mod cache;
mod compile;
pub mod java;
mod language;
mod precompiled;
mod scripts;
mod source;
mod tool;
mod warm;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow};

pub use cache::{Cache, stamp};
use compile::Compilation;
use language::Language;
pub use language::Languages;
use precompiled::Precompiled;
pub use scripts::has_scripts;
pub use source::{Source, is_executable};
use tool::Tool;
pub use tool::first_line;

use crate::run::{Invocation, Limits, Program, Station};
use crate::units::MIB;

/// A sanitized program gets this many times the time and memory.
const SANITIZER_COST: u32 = 5;
/// The leak checker cannot work in the sandbox, and contest code seldom frees anything.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=16:print_legend=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// How a program is to be built and run.
#[derive(Debug, Clone)]
pub struct Wishes {
    pub limits: Limits,
    pub sanitize: bool,
    pub includes: Vec<PathBuf>,
}

/// The compiler's message.
#[derive(Debug, Clone)]
pub struct CompileError(pub String);

pub type Built = Result<Program, CompileError>;

pub struct Builder {
    pub languages: Languages,
    tools: Mutex<HashMap<String, Tool>>,
    precompiled: Precompiled,
}

impl Builder {
    pub fn new(languages: Languages) -> Self {
        Self { languages, tools: Mutex::default(), precompiled: Precompiled::default() }
    }

    /// `on_compile` is told of whatever the cache has no build for.
    pub fn build(
        &self,
        station: &mut Station,
        source: &Source,
        wishes: &Wishes,
        on_compile: &dyn Fn(&str),
    ) -> Result<Built> {
        let built = match source {
            Source::Command(words) => Ok(self.command(words, wishes)?),
            Source::Path(path) if has_scripts(path) => {
                scripts::build(station, path, wishes, || on_compile(&source.name()))?
            }
            Source::Path(path) => match self.languages.sources(path)? {
                Some((language, sources)) => {
                    self.compiled(station, &source.name(), language, &sources, wishes, on_compile)?
                }
                None => Ok(executable(vec![std::path::absolute(path)?.into()], wishes)),
            },
        };
        Ok(built.map(|mut program| {
            program.name = source.name();
            if let Source::Path(path) = source
                && let Ok(file) = std::path::absolute(path)
                && program.fresh.argv.iter().any(|word| word == file.as_os_str())
            {
                program.reads_from(&file);
            }
            let unset =
                SANITIZER_OPTIONS.iter().filter(|(name, _)| std::env::var_os(name).is_none());
            program.fresh.env.extend(unset.map(|(name, value)| (name.into(), value.into())));
            program
        }))
    }

    fn tool(&self, name: &str, language: &Language) -> Result<Tool> {
        let mut tools = self.tools.lock().unwrap();
        if !tools.contains_key(name) {
            tools.insert(name.into(), Tool::find(name, language)?);
        }
        Ok(tools[name].clone())
    }

    fn command(&self, words: &[OsString], wishes: &Wishes) -> Result<Program> {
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
        let mut program = executable(argv, wishes);
        program.folder = Some(std::env::current_dir()?);
        program.fresh.env.push(("PYTHONDONTWRITEBYTECODE".into(), "1".into()));
        if language.is_some_and(|language| language.warm_python) {
            program.warm = warm::python(&program.fresh.argv);
        }
        Ok(program)
    }

    fn compiled(
        &self,
        station: &mut Station,
        name: &str,
        language: &Language,
        sources: &[PathBuf],
        wishes: &Wishes,
        on_compile: &dyn Fn(&str),
    ) -> Result<Built> {
        let (tool, cache) = (&self.tool(&language.tool, language)?, &Cache::open()?);
        let compilation = Compilation { language, tool, sources, wishes, cache };
        let key = compilation.key()?;
        let record = match cache.find(key) {
            Some(record) => record,
            None => {
                let mut wishes = wishes.clone();
                let header = self.precompiled.folder(station, &compilation, on_compile)?;
                wishes.includes.extend(header);
                on_compile(name);
                let faster = Compilation { wishes: &wishes, ..compilation };
                match faster.run(station, key, cache.begin()?)? {
                    Ok(record) => record,
                    Err(error) => return Ok(Err(error)),
                }
            }
        };

        let mut limits = wishes.limits;
        if compilation.sanitizes() {
            limits.time *= SANITIZER_COST;
            limits.memory *= u64::from(SANITIZER_COST);
        }
        let mut values = compilation.placeholders()?;
        values.set("out", [&record.folder]);
        values.set("memory_mib", [(limits.memory / MIB).max(8).to_string()]);
        // The JVM refuses a stack above 1 GiB.
        values.set("stack_kib", [(limits.memory / 1024).clamp(1 << 10, 1 << 20).to_string()]);
        if language.mentions("{class}") {
            let Some(class) = java::main_class(&record.folder)? else {
                return Ok(Err(CompileError("no class has a `main` method".into())));
            };
            values.set("class", [class]);
        }
        let mut program = Program::new("", compilation.invocation(&language.run, &values)?, limits);
        let argv = &program.fresh.argv;
        program.warm = if record.stub_linked {
            Some(warm::linked(argv))
        } else if language.warm_python {
            warm::python(argv)
        } else {
            Path::new(&argv[0]).starts_with(&record.folder).then(|| warm::preloaded(argv)).flatten()
        };
        program.runtime_memory = language.runtime_memory;
        program.fixed_addresses = compilation.sanitizes();
        Ok(Ok(program))
    }
}

fn executable(argv: Vec<OsString>, wishes: &Wishes) -> Program {
    let warm = warm::preloaded(&argv);
    let mut program = Program::new("", Invocation { argv, env: Vec::new() }, wishes.limits);
    program.warm = warm;
    program
}
