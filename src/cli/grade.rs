//! `casesmith grade`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::expectations::Expectations;
use super::options::{Common, ProblemName, invoked_as};
use super::outcome::Outcome;
use super::output;
use crate::grade;
use crate::judge::Event;
use crate::problem::{Problem, RoleKind, test_files};
use crate::report;
use crate::run::interrupt;

/// Say how strong an existing suite is, and what it misses
#[derive(Args)]
#[command(after_help = "\
Examples:
  casesmith grade snake tests
  casesmith grade . tests --wrong greedy.cpp --accepted sol.cpp --json grade.json
  casesmith grade ./kattispackage")]
pub struct Grade {
    #[command(flatten)]
    name: ProblemName,
    /// Stored tests, such as NAME.in with NAME.ans or NAME.out [default: the problem's own tests]
    dir: Option<PathBuf>,
    #[command(flatten)]
    solutions: Expectations,
    /// Write a JSON report; `-` is standard output
    #[arg(long, value_name = "FILE", value_parser = output::json_path())]
    json: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Grade {
    pub fn run(&self) -> Result<Outcome> {
        let engine = &self.common.judging_engine(&self.name)?;
        let problem = &engine.problem;
        let folder = self.dir.as_ref().or(problem.tests.as_ref());
        let folder = folder.with_context(|| {
            format!("{} has no tests of its own; name a folder of them", problem.name)
        })?;
        let found = test_files::find(folder)?;
        interrupt::catch();
        let expectations = self.solutions.with_own(engine);
        let mut notes = problem.notes_on_unused(expectations.iter().map(|one| &*one.path));
        notes.extend(found.note());
        let solutions = &mut self.solutions.build(engine, expectations, &RoleKind::FOR_STORED)?;
        let grade = grade::grade(engine, folder, found.tests, solutions);
        (engine.tell)(Event::Ended);
        let mut grade = grade?;
        grade.notes.extend(notes);
        let remedies = self.remedies(problem, &grade);
        let text = report::grade::render(problem, &grade, &remedies, self.common.quiet);
        let json = || report::grade::json(problem, &grade, &remedies);
        output::report_with_json(&text, self.json.as_deref(), json)?;
        Ok(Outcome::finding_if(grade.has_finding()))
    }

    /// Shell commands that generate what the suite misses.
    fn remedies(&self, problem: &Problem, grade: &grade::Grade) -> Vec<String> {
        let quote = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let path = |path: &Path| quote(&report::replay::as_operand(path.display().to_string()));
        let command =
            |verb| format!("{} {verb} {}", quote(&invoked_as()), path(&self.name.problem));
        let mut commands = Vec::new();
        if !grade.completion.is_empty() {
            let ids: Vec<_> = grade.completion.iter().map(ToString::to_string).collect();
            let folder = path(&grade.folder);
            commands.push(format!(
                "for id in {}; do {} --case $id | tee {folder}/$id.in | {} > {folder}/$id.ans; done",
                ids.join(" "),
                command("gen"),
                command("solve"),
            ));
        }
        let survivors: Vec<_> =
            grade.results.iter().filter(|one| one.survived() && !one.is_flaky).collect();
        if !survivors.is_empty() && !problem.generators.is_empty() {
            let given = survivors
                .iter()
                .map(|one| &one.expectation.path)
                .filter(|one| self.solutions.wrong.contains(one));
            let mut words = vec![command("suite"), "--out stronger".into()];
            words.extend(given.map(|one| format!("--wrong {}", path(one))));
            words.extend(self.common.as_words().iter().map(|word| quote(word)));
            commands.push(words.join(" "));
        }
        commands
    }
}
