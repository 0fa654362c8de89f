//! `casesmith grade`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::options::{Common, ProblemName, invoked_as};
use super::outcome::Outcome;
use super::output;
use super::suite::Expectations;
use crate::engine::Event;
use crate::grade;
use crate::problem::{Problem, Role};
use crate::report;
use crate::run::interrupt;
use crate::suite::panel;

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
    /// NAME.in files, with NAME.ans or NAME.out if present [default: the problem's own tests]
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
        let engine = &self.common.announced_engine(&self.name)?;
        let problem = &engine.problem;
        let folder = self.dir.as_ref().or(problem.tests.as_ref());
        let folder = folder.with_context(|| {
            format!("{} has no tests of its own; name a folder of them", problem.name)
        })?;
        let stored = grade::tests_in(folder)?;
        interrupt::catch();
        let solutions = self.solutions.with_own(problem);
        let panel = &mut panel::assemble(
            engine,
            &solutions,
            &[Role::Validator, Role::Reference, Role::Checker],
        )?;
        let grade = grade::grade(engine, folder, stored, panel);
        (engine.tell)(Event::Ended);
        let grade = grade?;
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
            grade.standings.iter().filter(|one| one.survived() && !one.is_flaky).collect();
        if !survivors.is_empty() && !problem.generators.is_empty() {
            let given = survivors
                .iter()
                .map(|one| &one.expected.path)
                .filter(|one| self.solutions.wrong.contains(one));
            let mut words = vec![command("suite"), "--out stronger".into()];
            words.extend(given.map(|one| format!("--wrong {}", path(one))));
            words.extend(self.common.as_words().iter().map(|word| quote(word)));
            commands.push(words.join(" "));
        }
        commands
    }
}
