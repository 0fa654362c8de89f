//! Options that several commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};

use super::output;
use super::progress::Progress;
use crate::build::{Languages, ProgramSource};
use crate::judge::{Engine, Event, Settings};
use crate::matrix::time_limit;
use crate::model::{Origin, TestFile};
use crate::problem::{Overrides, Problem, Schedule, registry, test_files};
use crate::report::replay::Replay;
use crate::report::text::escape;
use crate::run;

/// What any command that works on a problem takes. It is flattened last, so that its headings come
/// after the command's own options.
#[derive(Args, Clone)]
pub struct Common {
    /// Print only results: no progress, and no details of a failure
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct ProblemName {
    /// snake, cube, or a folder
    pub problem: PathBuf,
}

impl Common {
    /// The same options, for a command that asks for this profile and size.
    pub fn asking(&self, generation: &Generation) -> Self {
        let asked = (generation.profile.clone(), generation.size);
        Self { overrides: Overrides { asked, ..self.overrides.clone() }, ..self.clone() }
    }

    /// Opens the problem. Nothing is built yet.
    pub fn engine(&self, name: &ProblemName) -> Result<Engine> {
        let languages = Languages::load()?;
        let problem = registry::open(&name.problem, &self.overrides, &languages)?;
        let (progress, quiet) = (Progress::default(), self.quiet);
        let tell = move |event: Event| {
            if !quiet || matches!(event, Event::Warning(_)) {
                progress.show(event);
            }
        };
        problem.warnings.iter().for_each(|warning| tell(Event::Warning(warning)));
        let platform = run::platform(self.settings.confinement());
        Engine::new(problem, languages, self.settings.clone(), platform, Arc::new(tell))
    }

    /// Opens the problem for a command that needs answers.
    pub fn answering_engine(&self, name: &ProblemName) -> Result<Engine> {
        let mut engine = self.engine(name)?;
        engine.choose_reference()?;
        Ok(engine)
    }

    /// Opens the problem for a command that judges solutions. It settles the time limit, and says
    /// which file took which role.
    pub fn judging_engine(&self, name: &ProblemName) -> Result<Engine> {
        let mut engine = self.answering_engine(name)?;
        if let Some(note) = time_limit::settle(&mut engine)? {
            (engine.tell)(Event::Note(&note));
        }
        let programs = engine.problem.programs();
        let description =
            engine.problem.spec_file.iter().map(|path| format!("description {}", path.display()));
        let programs =
            programs.map(|program| format!("{} {}", program.kind, program.path.display()));
        let mut roles: Vec<_> = description.chain(programs).collect();
        roles.dedup();
        if !roles.is_empty() && !self.quiet {
            output::say(&format!("{}\n", escape(roles.join(", "))));
        }
        Ok(engine)
    }

    /// The options that bear on a verdict, as words of a command.
    pub fn as_words(&self) -> Vec<String> {
        let Self { overrides: o, settings: s, .. } = self;
        let time = |time| humantime::format_duration(time).to_string().replace(' ', "");
        let bytes = |n: u64| {
            if n.is_multiple_of(1 << 20) { format!("{}M", n >> 20) } else { format!("{n}B") }
        };
        let valued = [
            ("--spec", o.spec.as_ref().map(|path| path.display().to_string())),
            ("--gen", o.generator.clone()),
            ("--ref", o.reference.clone()),
            ("--validator", o.validator.clone()),
            ("--checker", o.checker.clone()),
            ("--protocol", o.protocol.and_then(|p| Some(p.to_possible_value()?.get_name().into()))),
            ("--compare", o.compare.map(|comparison| comparison.to_string())),
            ("--io", o.io.as_ref().map(ToString::to_string)),
            ("--eps", o.eps.map(|eps| format!("{eps:e}"))),
            ("--time-limit", o.time_limit.map(time)),
            ("--memory-limit", o.memory_limit.map(bytes)),
            ("--ref-time-limit", s.ref_time_limit.map(time)),
            ("--output-limit", s.output_limit.map(bytes)),
        ];
        let paths = |name, paths: &[PathBuf]| {
            Vec::from_iter(paths.iter().map(|path| (name, Some(path.display().to_string()))))
        };
        let variables = s.allow_env.iter().map(|name| ("--allow-env", Some(name.clone())));
        let repeated =
            [paths("--include", &o.include), paths("--allow-read", &s.allow_read)].concat();
        let valued = valued.into_iter().chain(repeated).chain(variables);
        let valued = valued.chain(o.narrowings.iter().map(|text| ("--where", Some(text.clone()))));
        let valued = valued.filter_map(|(name, value)| Some([name.into(), value?]));
        let flags = [
            ("--ignore-case", o.ignore_case),
            ("--lenient-checker", o.lenient_checker),
            ("--sanitize", s.sanitize),
            ("--no-sandbox", s.no_sandbox),
        ];
        valued
            .flatten()
            .chain(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0.into()))
            .collect()
    }

    pub fn replay(&self, name: &ProblemName, solutions: &[ProgramSource]) -> Replay {
        let before = vec![invoked_as(), "replay".into(), name.problem.display().to_string()];
        Replay { before, options: self.as_words(), solutions: solutions.into() }
    }
}

/// The word that starts this program in the user's shell.
pub fn invoked_as() -> String {
    let invoked = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let on_path = which::which("casesmith").ok().and_then(|path| path.canonicalize().ok());
    if on_path.is_some() && on_path == std::env::current_exe().ok() {
        return "casesmith".into();
    }
    let here = std::env::current_dir().unwrap_or_default();
    let shorter =
        invoked.strip_prefix(here).ok().filter(|relative| relative.components().count() > 1);
    shorter.unwrap_or(&invoked).display().to_string()
}

#[derive(Args)]
pub struct SolutionArguments {
    /// An executable or a source file
    #[arg(value_name = "SOLUTION")]
    pub paths: Vec<PathBuf>,
    /// A solution as a command, which runs in this folder
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

impl SolutionArguments {
    pub fn sources(&self) -> Result<Vec<ProgramSource>> {
        let command =
            (!self.command.is_empty()).then(|| ProgramSource::Command(self.command.clone()));
        let sources: Vec<_> =
            self.paths.iter().cloned().map(ProgramSource::Path).chain(command).collect();
        ensure!(
            !sources.is_empty(),
            "name a problem and then a solution (a source file, an executable, or `-- COMMAND`), as in `check . sol.cpp`"
        );
        Ok(sources)
    }
}

/// Which cases to generate.
#[derive(Args)]
pub struct Generation {
    /// Any u64; the same seed gives the same cases [default: a fresh one, printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Only this profile; `list PROBLEM` names them
    #[arg(long, value_name = "P")]
    pub profile: Option<String>,
    /// Exactly this size
    #[arg(long, value_name = "N")]
    pub size: Option<u32>,
}

impl Generation {
    pub fn picks_cases(&self) -> bool {
        self.seed.is_some() || self.profile.is_some() || self.size.is_some()
    }

    /// Makes the schedule. It prints a seed that the user did not give, even under `--quiet`: nothing else repeats the run.
    pub fn schedule<'a>(&self, problem: &'a Problem) -> Result<(Schedule<'a>, u64)> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        let schedule = Schedule::new(problem, seed, self.profile.as_deref(), self.size)?;
        if self.seed.is_none() {
            output::say(&format!("seed {seed} (casesmith {})\n", env!("CARGO_PKG_VERSION")));
        }
        Ok((schedule, seed))
    }
}

/// Reads a word that is an input file or a case ID.
///
/// An answer beside the file may be left from another input, so the reference's is preferred. It
/// counts where there is no reference, where it is a sample's, and where it may hold hints.
pub fn origin(problem: &Problem, word: &Path) -> Result<Origin> {
    if word.exists() || word == Path::new("-") {
        let test = problem.recognise(test_files::at(word));
        let counts = problem.reference.is_none() || test.is_sample || problem.checker.takes_hints();
        return Ok(Origin::Stored(if counts {
            test
        } else {
            TestFile::without_answer(word.into())
        }));
    }
    let id = word.to_string_lossy().parse();
    Ok(Origin::Identified(
        id.map_err(|why| anyhow!("there is no file {}, and {why}", word.display()))?,
    ))
}
