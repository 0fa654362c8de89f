//! What every command works with: the problem, the workers, and the builds.

use std::path::PathBuf;
use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::Result;

use super::event::Event;
use super::exclusive::ExclusiveRun;
use super::history::History;
use super::settings::Settings;
use crate::build::{BuildOptions, Builder, CompileError, Languages, ProgramSource, has_scripts};
use crate::files;
use crate::model::{Fault, FaultKind, Limits};
use crate::problem::{Problem, RoleKind, RoleProgram};
use crate::run::{Platform, Program, Runner, Workers};

/// The memory of the problem's own programs, unless solutions get more.
const ROLE_MEMORY: u64 = 2 << 30;
const ROLE_TIME: Duration = Duration::from_secs(30);

/// A solution that is ready to run, or what the compiler said of it.
pub type Built = Result<Program, CompileError>;

pub struct Engine {
    pub problem: Problem,
    pub settings: Settings,
    pub workers: Workers,
    pub tell: Arc<dyn Fn(Event) + Send + Sync>,
    pub(super) exclusive: ExclusiveRun,
    pub(super) history: History,
    platform: Arc<dyn Platform>,
    builder: Builder,
    has_warned: Once,
}

enum BuildTask<'a> {
    Solution(&'a ProgramSource),
    Role(&'a RoleProgram),
}

impl Engine {
    pub fn new(
        problem: Problem,
        languages: Languages,
        mut settings: Settings,
        platform: Arc<dyn Platform>,
        tell: Arc<dyn Fn(Event) + Send + Sync>,
    ) -> Result<Self> {
        settings.output_limit = settings.output_limit.or(problem.output_limit);
        settings.ref_time_limit = settings.ref_time_limit.or(problem.ref_time_limit);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            problem,
            workers: Workers::new(settings.jobs.map_or(cores, usize::from), platform.clone())?,
            settings,
            tell,
            exclusive: ExclusiveRun::default(),
            history: History::default(),
            builder: Builder::new(languages, platform.stub_object()),
            platform,
            has_warned: Once::new(),
        })
    }

    /// Makes an engine for another problem, which runs programs as this one does.
    pub fn for_problem(&self, problem: Problem, languages: Languages) -> Result<Self> {
        let settings = Settings { sanitize: false, output_limit: None, ..self.settings.clone() };
        let engine =
            Self::new(problem, languages, settings, self.platform.clone(), self.tell.clone())?;
        engine.has_warned.call_once(|| {});
        Ok(engine)
    }

    pub fn languages(&self) -> &Languages {
        &self.builder.languages
    }

    /// What the policy has found out that the user should know, a clause each.
    pub fn notes(&self) -> Vec<String> {
        self.history.notes()
    }

    /// Judges `program` on its standard streams, even if it turns out to look for named files.
    pub fn assume_streams(&self, program: &Program) {
        self.history.lock().use_streams.insert(program.id);
    }

    /// How solutions are built, unless a caller needs otherwise.
    pub fn solution_options(&self) -> BuildOptions {
        BuildOptions {
            limits: self.problem.limits,
            sanitize: self.settings.sanitize,
            includes: self.problem.includes.clone(),
            as_judges_do: self.problem.is_packaged,
            reads_data: false,
        }
    }

    /// Builds the solutions, and side by side with them the problem's programs for `roles`.
    pub fn build(&self, solutions: &[ProgramSource], roles: &[RoleKind]) -> Result<Vec<Built>> {
        self.build_with(solutions, &self.solution_options(), roles)
    }

    pub fn build_with(
        &self,
        solutions: &[ProgramSource],
        options: &BuildOptions,
        roles: &[RoleKind],
    ) -> Result<Vec<Built>> {
        let roles = self.problem.programs().filter(|program| roles.contains(&program.kind));
        let tasks: Vec<_> =
            solutions.iter().map(BuildTask::Solution).chain(roles.map(BuildTask::Role)).collect();
        let built = self.workers.map(tasks, |item, task| match task {
            BuildTask::Solution(source) => self.build_one(item.runner, source, options).map(Some),
            BuildTask::Role(role) => self.program(item.runner, role).map(|_| None),
        })?;
        Ok(built.into_iter().flatten().collect())
    }

    /// Where the reference is one of several right solutions, settles on one that compiles. With
    /// none, stored answers still serve.
    pub fn choose_reference(&mut self) -> Result<()> {
        let Some(spares) = self.problem.spare_references.take() else { return Ok(()) };
        let mut spares = spares.into_iter();
        loop {
            match self.build(&[], &[RoleKind::Reference]) {
                Err(error) if Fault::is(&error, FaultKind::DoesNotCompile) => {
                    let Fault { what, .. } = error.downcast()?;
                    (self.tell)(Event::Warning(&format!("{what}, so it is passed over")));
                    self.problem.reference = spares.next();
                }
                result => return result.map(drop),
            }
        }
    }

    /// The build of a role's program, which is made when it is first needed.
    pub(super) fn program(
        &self,
        runner: &mut dyn Runner,
        role: &RoleProgram,
    ) -> Result<Arc<Program>> {
        let mut slot = role.built.lock().unwrap();
        if let Some(program) = &*slot {
            return Ok(program.clone());
        }
        let is_reference = role.kind == RoleKind::Reference;
        let options = BuildOptions {
            limits: Limits {
                time: self.settings.ref_time_limit.unwrap_or(ROLE_TIME),
                memory: ROLE_MEMORY.max(self.problem.limits.memory),
            },
            sanitize: false,
            as_judges_do: is_reference && self.problem.is_packaged,
            // A package's reference is a submission like any other.
            reads_data: !(is_reference && self.problem.is_packaged),
            ..self.solution_options()
        };
        let built = self.build_one(runner, &ProgramSource::Path(role.path.clone()), &options)?;
        let mut program = built.map_err(|CompileError(said)| Fault {
            said,
            kind: FaultKind::DoesNotCompile,
            ..Fault::new(format!("{role} does not compile"))
        })?;
        program.folder = program.folder.or(role.folder.clone());
        program.readable.extend(role.argument_files());
        if !is_reference {
            // Where the problem lies in the home folder itself, the files that it names must do.
            let is_home =
                |folder: &PathBuf| dirs::home_dir().is_some_and(|home| home.starts_with(folder));
            let folders = role
                .folder
                .iter()
                .chain(&self.problem.includes.home)
                .filter_map(|folder| folder.canonicalize().ok());
            program.readable.extend(folders.filter(|folder| !is_home(folder)));
        }
        if role.kind == RoleKind::Generator {
            // The order of a set of strings must not change what a case ID stands for.
            program.invocation.env.push(("PYTHONHASHSEED".into(), "0".into()));
            program.is_checked_for_chance = true;
        }
        Ok(slot.insert(Arc::new(program)).clone())
    }

    fn build_one(
        &self,
        runner: &mut dyn Runner,
        source: &ProgramSource,
        options: &BuildOptions,
    ) -> Result<Built> {
        self.has_warned.call_once(|| {
            for warning in self.platform.warnings(self.problem.limits) {
                (self.tell)(Event::Warning(&warning));
            }
        });
        if let ProgramSource::Path(folder) = source
            && folder.is_dir()
            && !has_scripts(folder)
            && let Ok(Some(sources)) = self.languages().sources(folder)
        {
            for unused in &sources.unused {
                let (name, language) = (files::name(unused), &sources.language.name);
                (self.tell)(Event::Note(&format!(
                    "{} is built as {language}, without {name}",
                    folder.display()
                )));
            }
        }
        match self
            .builder
            .build(runner, source, options, &|name| (self.tell)(Event::Compiling(name)))
        {
            Ok(program) => Ok(Ok(program)),
            Err(error) => error.downcast().map(Err),
        }
    }
}
