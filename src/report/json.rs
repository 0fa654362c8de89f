//! The JSON report of `check` and `replay`. docs/commands.md explains the keys.

use std::path::PathBuf;

use serde::Serialize;

use super::finding;
use super::replay::Replay;
use crate::check::saved;
use crate::check::summary::{Failure, SolutionSummary, Summary};
use crate::model::Verdict;
use crate::problem::Problem;
use crate::units;

pub const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct RunJson<'a> {
    format: u32,
    version: &'static str,
    problem: &'a str,
    /// The seed as text, since many readers of JSON lose the digits of a u64.
    seed: Option<String>,
    cases: u64,
    distinct: u64,
    situations: Vec<&'a str>,
    notes: Vec<String>,
    error: Option<String>,
    solutions: Vec<SolutionJson<'a>>,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    name: &'a str,
    verdict: Option<Verdict>,
    cases: u64,
    compared: u64,
    warm_starts: u64,
    max_cpu_ms: f64,
    max_memory_kib: u64,
    flaky: bool,
    compile_error: Option<&'a str>,
    notes: Vec<String>,
    explanation: Option<String>,
    telling: Vec<String>,
    failures: Vec<FailureJson<'a>>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    index: Option<u64>,
    case: Option<String>,
    verdict: Verdict,
    reason: &'a str,
    source: Option<String>,
    input: Option<String>,
    output: Option<String>,
    shrunk: Option<String>,
    shrunk_output: Option<String>,
    replay: Option<String>,
}

pub fn render<'a>(problem: &'a Problem, summary: &'a Summary, replay: &Replay) -> RunJson<'a> {
    let solutions = summary.solutions.iter().enumerate();
    RunJson {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION"),
        problem: &problem.name,
        seed: summary.seed.map(|seed| seed.to_string()),
        cases: summary.stats.cases,
        distinct: summary.stats.distinct.count(),
        situations: summary
            .stats
            .situations
            .iter()
            .map(|index| &*problem.situations()[index].name)
            .collect(),
        notes: summary.notes(),
        error: summary.error.as_ref().map(|error| format!("{error:#}")),
        solutions: solutions
            .map(|(number, found)| solution(problem, found, number, replay))
            .collect(),
    }
}

fn solution<'a>(
    problem: &Problem,
    solution: &'a SolutionSummary,
    number: usize,
    replay: &Replay,
) -> SolutionJson<'a> {
    let path =
        |path: &Option<PathBuf>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
    let output = |input: &Option<PathBuf>| {
        path(&input.as_ref().map(|input| saved::output_path(input, &solution.name)))
    };
    let failure = |failure: &'a Failure| FailureJson {
        index: failure.place.index(),
        case: failure.id.as_ref().map(ToString::to_string),
        verdict: failure.verdict,
        reason: &failure.reason,
        source: path(&failure.source),
        input: path(&failure.input),
        output: output(&failure.input),
        shrunk: path(&failure.shrunk),
        shrunk_output: output(&failure.shrunk),
        replay: replay.of_failure(number, failure),
    };
    let found = solution.finding.as_ref();
    SolutionJson {
        name: &solution.name,
        verdict: solution.verdict(),
        cases: solution.cases,
        compared: solution.compared,
        warm_starts: solution.warm_starts,
        max_cpu_ms: units::milliseconds(solution.worst.cpu),
        max_memory_kib: solution.worst.peak_kib,
        flaky: found.is_some_and(|found| found.judgement.flaky.is_some()),
        compile_error: solution.compile_error.as_deref(),
        notes: found.map(|found| finding::observations(problem, found)).unwrap_or_default(),
        explanation: found.and_then(|found| finding::explanation(problem, found)),
        telling: found
            .map(|found| finding::telling_situations(problem, solution, found))
            .unwrap_or_default(),
        failures: solution.failures.iter().map(failure).collect(),
    }
}
