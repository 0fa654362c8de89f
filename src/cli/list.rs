//! `casesmith list`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{Common, ProblemName};
use super::outcome::Outcome;
use super::output;
use crate::problem::builtin::BUILTINS;
use crate::problem::{Checker, Problem};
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
                &BUILTINS
                    .map(|builtin| vec![builtin.facts().name.into(), builtin.facts().title.into()]),
            ),
        };
        output::report(&text).map(|()| Outcome::Fine)
    }
}

fn describe(problem: &Problem) -> String {
    let (time, memory) = (units::time(problem.limits.time), units::bytes(problem.limits.memory));
    let time = if problem.timing.is_some() { "timed by its submissions".into() } else { time };
    let mut text = format!("{}: {time}, {memory}", paint(HEADING, escape(&problem.name)));
    if let Checker::Compare(comparison) = &problem.checker {
        text += &format!(", compared by {comparison}");
    }
    if let Some(builtin) = problem.builtin {
        text += &format!("; size is {}", builtin.facts().size_means);
    }
    text += "\n";
    let roles = problem
        .helpers()
        .into_iter()
        .map(|helper| [helper.role.to_string(), helper.path.display().to_string()]);
    let profiles = problem.generators.iter().map(|generator| {
        let sizes = generator
            .sizes
            .as_ref()
            .map(|sizes| format!("{}-{}", sizes.allowed.start(), sizes.largest));
        let note = if generator.on_request { " (only by name)" } else { "" };
        [generator.name.clone(), sizes.unwrap_or_default(), format!("{}{note}", generator.about)]
    });
    let situations = problem
        .situations()
        .iter()
        .map(|situation| [situation.name.clone(), situation.about.clone()]);
    let solutions = problem.solutions.iter().map(|solution| {
        let required: Vec<_> = solution.required.iter().map(ToString::to_string).collect();
        let verdict = if required.is_empty() { "AC".into() } else { required.join(" or ") };
        [solution.path.display().to_string(), verdict]
    });
    text + &section("Programs", roles)
        + &section("Solutions", solutions)
        + &section("Left out", problem.left_out.iter().map(|line| [line.clone()]))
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
