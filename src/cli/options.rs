//! Options that several commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use super::output;
use super::progress::Progress;
use crate::build::{Languages, Source};
use crate::engine::{Engine, Event, Settings};
use crate::problem::Problem;
use crate::problem::kattis::timing;
use crate::problem::overrides::Overrides;
use crate::problem::schedule::Schedule;
use crate::report::replay::Replay;
use crate::report::text::{NOTE, escape, paint};

/// What any command that works on a problem takes. It is flattened last, so that its headings come
/// after the command's own options.
#[derive(Args)]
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
    pub fn engine(&self, name: &ProblemName) -> Result<Engine> {
        let languages = Languages::load()?;
        let problem = Problem::open(&name.problem, &self.overrides, &languages)?;
        for warning in &problem.warnings {
            output::say(&format!("{} {}\n", paint(NOTE, "warning:"), escape(warning)));
        }
        let (progress, quiet) = (Progress::default(), self.quiet);
        let tell = move |event: Event| match event {
            Event::Unconfined(gap) => {
                output::say(&format!("{} this kernel lacks {gap}\n", paint(NOTE, "warning:")))
            }
            _ if quiet => {}
            event => progress.show(event),
        };
        Engine::new(problem, languages, self.settings.clone(), Box::new(tell))
    }

    /// An engine, after saying which file took which role and settling the time limit.
    pub fn announced_engine(&self, name: &ProblemName) -> Result<Engine> {
        let mut engine = self.engine(name)?;
        if let Some(note) = timing::settle(&mut engine)?.filter(|_| !self.quiet) {
            output::say(&format!("{} {}\n", paint(NOTE, "note:"), escape(note)));
        }
        let helpers = engine.problem.helpers();
        let mut roles: Vec<_> =
            helpers.iter().map(|h| format!("{} {}", h.role, h.path.display())).collect();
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
            ("--gen", o.generator.clone()),
            ("--ref", o.reference.clone()),
            ("--validator", o.validator.clone()),
            ("--checker", o.checker.clone()),
            ("--protocol", o.protocol.and_then(|p| Some(p.to_possible_value()?.get_name().into()))),
            ("--compare", o.compare.map(|comparison| comparison.to_string())),
            ("--time-limit", o.time_limit.map(time)),
            ("--memory-limit", o.memory_limit.map(bytes)),
            ("--ref-time-limit", s.ref_time_limit.map(time)),
            ("--output-limit", s.output_limit.map(bytes)),
        ];
        let includes =
            o.include.iter().map(|folder| ("--include", Some(folder.display().to_string())));
        let valued = valued
            .into_iter()
            .chain(includes)
            .filter_map(|(name, value)| Some([name.into(), value?]));
        let flags = [("--sanitize", s.sanitize), ("--no-sandbox", s.no_sandbox)];
        valued
            .flatten()
            .chain(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0.into()))
            .collect()
    }

    pub fn replay(&self, name: &ProblemName, solutions: &[Source]) -> Replay {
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
pub struct Solutions {
    /// An executable or a source file
    #[arg(value_name = "SOLUTION")]
    pub paths: Vec<PathBuf>,
    /// A solution as a command, which runs in this folder
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

impl Solutions {
    pub fn sources(&self) -> Result<Vec<Source>> {
        let command = (!self.command.is_empty()).then(|| Source::Command(self.command.clone()));
        let sources: Vec<_> = self.paths.iter().cloned().map(Source::Path).chain(command).collect();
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

    /// Prints a seed that the user did not give, even under `--quiet`: nothing else repeats the run.
    pub fn schedule<'a>(&self, problem: &'a Problem) -> Result<(Schedule<'a>, u64)> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        let schedule = Schedule::new(problem, seed, self.profile.as_deref(), self.size)?;
        if self.seed.is_none() {
            output::say(&format!("seed {seed} (casesmith {})\n", env!("CARGO_PKG_VERSION")));
        }
        Ok((schedule, seed))
    }
}
