//! `casesmith list`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{Common, ProblemName};
use super::outcome::Outcome;
use super::output;
use crate::problem::Problem;
use crate::problem::registry::BUILT_IN;
use crate::report::text::{HEADING, escape, paint, table};
use crate::units;

/// List the built-in problems, or one problem's profiles and situations
#[derive(Args)]
#[command(after_help = "Examples:\n  casesmith list\n  casesmith list cube")]
pub struct List {
    /// snake, cube, or a folder
    problem: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl List {
    pub fn run(self) -> Result<Outcome> {
        let text = match self.problem {
            Some(problem) => describe(&self.common.engine(&ProblemName { problem })?.problem),
            None => table(
                &BUILT_IN.map(|entry| vec![entry.facts.name.into(), entry.facts.title.into()]),
            ),
        };
        output::report(&text).map(|()| Outcome::Fine)
    }
}

fn describe(problem: &Problem) -> String {
    let (time, memory) = (units::time(problem.limits.time), units::bytes(problem.limits.memory));
    let time = if problem.timing.is_some() { "timed by its submissions".into() } else { time };
    let mut text = format!("{}: {time}, {memory}", paint(HEADING, escape(&problem.name)));
    if let Some(comparison) = problem.comparison() {
        text += &format!(", compared by {comparison}");
    }
    if let Some(io) = &problem.io {
        text += &format!("; solutions read {} and write {}", escape(&io.input), escape(&io.output));
    }
    if let Some(meaning) = &problem.size_means {
        text += &format!("; size is {}", escape(meaning));
    }
    text += "\n";
    let roles = problem
        .programs()
        .map(|program| [program.kind.to_string(), program.path.display().to_string()]);
    let profiles = problem.generators.iter().map(|generator| {
        let profile = generator.profile();
        let sizes = profile
            .sizes
            .as_ref()
            .map(|sizes| format!("{}-{}", sizes.allowed.start(), sizes.largest));
        let note = if profile.on_request { " (only by name)" } else { "" };
        [profile.name.clone(), sizes.unwrap_or_default(), format!("{}{note}", profile.about)]
    });
    let situations = problem
        .situations()
        .iter()
        .map(|situation| [situation.name.clone(), situation.about.clone()]);
    let solutions = problem
        .solutions
        .iter()
        .map(|solution| [solution.path.display().to_string(), solution.verdicts()]);
    let samples =
        problem.sample_files().map(|test| ["sample".into(), test.input.display().to_string()]);
    let folders =
        problem.other_tests.iter().map(|folder| ["folder".into(), folder.display().to_string()]);
    let left_out =
        problem.left_out.iter().cloned().chain(problem.notes_on_unused(std::iter::empty()));
    let described = problem.description.iter();
    text + &section(
        "Input",
        described.clone().flat_map(|text| &text.lines).map(|line| [line.clone()]),
    ) + &section("Bounds", described.flat_map(|text| text.bounds.clone()))
        + &section("Programs", roles)
        + &section("Solutions", solutions)
        + &section("Tests", samples.chain(folders))
        + &section("Left out", left_out.map(|line| [line]))
        + &section("Profiles", profiles)
        + &section("Situations", situations)
}

fn section<const N: usize>(title: &str, rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> =
        rows.map(|row| [String::new()].into_iter().chain(row.map(escape)).collect()).collect();
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{}\n{}", paint(HEADING, title), table(&rows))
    }
}
