//! The JSON report of `check` and `replay`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::replay::Replay;
use super::{finding, summary};
use crate::check::saved;
use crate::check::summary::{SolutionSummary, Summary};
use crate::problem::Problem;

pub const FORMAT: u32 = 1;

pub fn render(problem: &Problem, summary: &Summary, replay: &Replay) -> Value {
    let solutions = summary.solutions.iter().enumerate();
    let names = summary.situations.iter().map(|index| &problem.situations()[index].name);
    json!({
        "format": FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "problem": problem.name,
        // As text, since many readers of JSON lose the digits of a u64.
        "seed": summary.seed.map(|seed| seed.to_string()),
        "cases": summary.cases,
        "distinct": summary.distinct.count(),
        "situations": names.collect::<Vec<_>>(),
        "notes": summary::remarks(problem, summary),
        "error": summary.error.as_ref().map(|error| format!("{error:#}")),
        "solutions": solutions.map(|(number, found)| solution(problem, found, number, replay)).collect::<Vec<_>>(),
    })
}

fn solution(
    problem: &Problem,
    solution: &SolutionSummary,
    number: usize,
    replay: &Replay,
) -> Value {
    let path =
        |path: &Option<PathBuf>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
    let output = |input: &Option<PathBuf>| {
        path(&input.as_ref().map(|input| saved::output_path(input, &solution.name)))
    };
    let failures = solution.failures.iter().map(|failure| {
        json!({
            "index": failure.index,
            "case": failure.id.as_ref().map(ToString::to_string),
            "verdict": failure.verdict,
            "reason": failure.reason,
            "source": path(&failure.source),
            "input": path(&failure.input),
            "output": output(&failure.input),
            "shrunk": path(&failure.shrunk),
            "shrunk_output": output(&failure.shrunk),
            "replay": replay.of_failure(number, failure),
        })
    });
    let found = solution.finding.as_ref();
    json!({
        "name": solution.name,
        "verdict": solution.verdict(),
        "cases": solution.cases,
        "warm_starts": solution.warm_starts,
        "max_cpu_ms": solution.worst.cpu.as_micros() as f64 / 1e3,
        "max_memory_kib": solution.worst.peak_kib,
        "flaky": found.is_some_and(|found| found.flaky.is_some()),
        "compile_error": solution.compile_error,
        "notes": found.map(|found| finding::observations(problem, found)).unwrap_or_default(),
        "explanation": found.and_then(|found| finding::explanation(problem, found)),
        "telling": found.map(|found| finding::telling_situations(problem, solution, found)).unwrap_or_default(),
        "failures": failures.collect::<Vec<_>>(),
    })
}
