//! What every command works with: the problem, the workers, and the builds.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::Result;

use crate::build::{Builder, Built, Languages, Source, Wishes};
use crate::judge::quiet::Quiet;
use crate::judge::{Desk, Fault, Verdict};
use crate::problem::{Helper, Problem, Role};
use crate::run::workers::Workers;
use crate::run::{Limits, Program, Start, Station, linux};
use crate::units;

/// The memory of the problem's own programs, unless solutions get more.
const HELPER_MEMORY: u64 = 2 << 30;
const HELPER_TIME: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Running programs")]
pub struct Settings {
    /// How many programs run at once [default: the cores available]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// CPU time for the problem's own programs [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub ref_time_limit: Option<Duration>,
    /// The most that a solution may print [default: the larger of 64M and twice the answer]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub output_limit: Option<u64>,
    /// Build C and C++ solutions with sanitizers and checked containers, at 5 times the limits
    #[arg(long)]
    pub sanitize: bool,
    /// Let programs write anywhere, use the network and signal other processes
    #[arg(long)]
    pub no_sandbox: bool,
    /// Start every program afresh, never from a copy held before `main`
    #[arg(long)]
    pub cold: bool,
}

/// What is happening, for a display. The engine prints nothing itself.
pub enum Event<'a> {
    /// The kernel lacks this piece of the sandbox.
    Unconfined(&'a str),
    Compiling(&'a str),
    /// A stage of work begins: what it counts, and how much or how long it will be, if known.
    Began {
        doing: &'a str,
        cases: Option<u64>,
        duration: Option<Duration>,
    },
    /// One more case of the stage is done.
    Advanced,
    Failed {
        solution: &'a str,
        verdict: Verdict,
        case: &'a str,
    },
    Ended,
}

pub struct Engine {
    pub problem: Problem,
    pub settings: Settings,
    pub workers: Workers,
    pub quiet: Quiet,
    pub tell: Box<dyn Fn(Event) + Sync>,
    builder: Builder,
    cold: AtomicBool,
}

impl Engine {
    pub fn new(
        problem: Problem,
        languages: Languages,
        mut settings: Settings,
        tell: Box<dyn Fn(Event) + Sync>,
    ) -> Result<Self> {
        settings.output_limit = settings.output_limit.or(problem.output_limit);
        settings.ref_time_limit = settings.ref_time_limit.or(problem.ref_time_limit);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            problem,
            workers: Workers::new(settings.jobs.map_or(cores, usize::from), !settings.no_sandbox)?,
            quiet: Quiet::default(),
            tell,
            builder: Builder::new(languages),
            cold: AtomicBool::new(settings.cold),
            settings,
        })
    }

    /// Warm, until something has made warm starts suspect.
    pub fn usual_start(&self) -> Start {
        if self.cold.load(Relaxed) { Start::Fresh } else { Start::Warm }
    }

    /// As if `--cold` had been given.
    pub fn start_cold(&mut self) {
        self.settings.cold = true;
        self.go_cold();
    }

    /// Does one piece of work, with every program started fresh.
    pub fn at_desk<R: Send>(&self, work: impl FnOnce(&mut Desk) -> Result<R> + Send) -> Result<R> {
        self.workers.one(|station| work(&mut Desk::new(self, station, Start::Fresh)))
    }

    pub fn go_cold(&self) {
        self.cold.store(true, Relaxed);
    }

    /// Builds the solutions, and side by side with them the problem's programs for `roles`.
    pub fn build(&self, solutions: &[Source], roles: &[Role]) -> Result<Vec<Built>> {
        let helpers =
            self.problem.helpers().into_iter().filter(|helper| roles.contains(&helper.role));
        let all: Vec<_> = solutions.iter().map(Ok).chain(helpers.map(Err)).collect();
        let built = self.workers.map(all, |station, next| match next {
            Ok(source) => self
                .build_one(station, source, self.problem.limits, self.settings.sanitize)
                .map(Some),
            Err(helper) => self.program(station, helper).map(|_| None),
        })?;
        Ok(built.into_iter().flatten().collect())
    }

    pub fn program(&self, station: &mut Station, helper: &Helper) -> Result<Arc<Program>> {
        let mut slot = helper.program.lock().unwrap();
        if let Some(program) = &*slot {
            return Ok(program.clone());
        }
        let memory = HELPER_MEMORY.max(self.problem.limits.memory);
        let limits = Limits { time: self.settings.ref_time_limit.unwrap_or(HELPER_TIME), memory };
        let built = self.build_one(station, &Source::Path(helper.path.clone()), limits, false)?;
        let mut program = built.map_err(|error| Fault {
            said: error.0,
            ..Fault::new(format!("the {} {} does not compile", helper.role, helper.path.display()))
        })?;
        program.folder = program.folder.or(helper.folder.clone());
        if helper.role == Role::Generator {
            // The order of a set of strings must not change what a case ID stands for.
            program.fresh.env.push(("PYTHONHASHSEED".into(), "0".into()));
        }
        Ok(slot.insert(Arc::new(program)).clone())
    }

    fn build_one(
        &self,
        station: &mut Station,
        source: &Source,
        limits: Limits,
        sanitize: bool,
    ) -> Result<Built> {
        static WARNED: Once = Once::new();
        if !self.settings.no_sandbox {
            WARNED.call_once(|| {
                linux::sandbox::gaps()
                    .into_iter()
                    .for_each(|gap| (self.tell)(Event::Unconfined(gap)))
            });
        }
        let wishes = Wishes { limits, sanitize, includes: self.problem.includes.clone() };
        self.builder.build(station, source, &wishes, &|name| (self.tell)(Event::Compiling(name)))
    }
}
