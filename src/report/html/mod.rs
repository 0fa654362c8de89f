//! The self-contained page of `--html`. The top of page.html lists what it is given.

mod scenes;

use anyhow::Result;
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::replay::Replay;
use super::text::{clip, escape, escape_lines};
use super::{diff, finding, summary};
use crate::check::summary::{SolutionSummary, Summary};
use crate::model::Case;
use crate::problem::Problem;
use crate::shrink::Finding;
use scenes::Players;

/// The most lines of each text. The largest cube fits.
const PANEL_LINES: usize = 640;
/// How many of one solution's further failures are listed.
const MOST_LISTED: usize = 100;

/// The page of `check` and `replay`.
pub fn of_run(problem: &Problem, summary: &Summary, replay: &Replay) -> Result<String> {
    let row = |solution: &SolutionSummary| {
        let [time, memory] = summary::worst(solution);
        json!({
            "name": escape(&solution.name),
            "verdict": solution.verdict(),
            "cases": solution.cases,
            "worst_time": time,
            "worst_memory": memory,
        })
    };
    let mut players = Players::default();
    let failures = summary.solutions.iter().enumerate().filter_map(|(number, solution)| {
        let Some(message) = &solution.compile_error else {
            let found = solution.finding.as_ref()?;
            return Some(failure(problem, solution, found, (replay, number), &mut players));
        };
        let message = panel(message.as_bytes());
        Some(json!({ "name": escape(&solution.name), "verdict": "CE", "compiler": message }))
    });
    let seed = summary.seed.map(|seed| format!("Seed {seed}, ")).unwrap_or_default();
    let totals = summary::totals(problem, summary);
    let stopped = summary.error.iter().map(|error| format!("The run ended early: {error:#}"));
    let notes = stopped.chain(summary.notes());
    render(&json!({
        "title": format!("Checking {}", escape(&problem.name)),
        "subtitle": format!("{} {seed}casesmith {}.", totals.trim_end(), env!("CARGO_PKG_VERSION")),
        "notes": Value::from_iter(notes.map(|note| panel(note.as_bytes()))),
        "solutions": Value::from_iter(summary.solutions.iter().map(row)),
        "failures": Value::from_iter(failures),
    }))
}

fn failure(
    problem: &Problem,
    solution: &SolutionSummary,
    found: &Finding,
    (replay, number): (&Replay, usize),
    players: &mut Players,
) -> Value {
    let (case, judgement) = found.smallest();
    let (first, output) = (&solution.failures[0], &judgement.run.output[..]);
    let mut notes = finding::observations(problem, found);
    let wrong_output = judgement.mismatch.as_ref().map(|_| output);
    let scenes = players.add(problem, &case.input, wrong_output);
    if scenes.is_none() {
        notes.push("The page is too large for another player; `show --html` makes one.".into());
    }
    let difference = judgement.mismatch.as_ref().map(|mismatch| {
        let styled = diff::side_by_side(case.answer.bytes(), output, mismatch);
        anstream::adapter::strip_str(&styled).to_string()
    });
    let further = solution.failures[1..].iter().take(MOST_LISTED).map(|failure| {
        let command = replay.of_failure(number, failure).map(escape);
        json!({ "verdict": failure.verdict, "replay": command })
    });
    let telling = finding::telling_situations(problem, solution, found);
    json!({
        "name": escape(&solution.name),
        "verdict": first.verdict,
        "reason": panel(finding::reason(judgement).as_bytes()),
        "notes": Value::from_iter(notes.iter().map(escape)),
        "case": escape(found.case.id.as_ref().map_or_else(|| found.case.name(), ToString::to_string)),
        "replay": replay.of_failure(number, first).map(escape),
        "shrunk": replay.of_shrunk(number, first).map(escape),
        "scenes": scenes,
        "explanation": finding::explanation(problem, found).as_deref().map(escape_lines),
        "telling": telling,
        "difference": difference,
        "input": panel(&case.input),
        "expected": panel(case.answer.bytes()),
        "actual": panel(output),
        "stderr": panel(&judgement.run.errors),
        "failed": solution.failures.len(),
        "further": Value::from_iter(further),
    })
}

/// The page of `show`.
pub fn of_case(problem: &Problem, case: &Case) -> Result<String> {
    render(&json!({
        "title": escape(&problem.name),
        "failures": [{
            "name": escape(case.name()),
            "scenes": Players::default().add(problem, &case.input, None),
            "input": panel(&case.input),
            "expected": panel(case.answer.bytes()),
        }],
    }))
}

fn panel(bytes: &[u8]) -> String {
    clip(bytes, PANEL_LINES).join("\n")
}

/// A template whose name ends in `.html` escapes every value.
fn render(context: &Value) -> Result<String> {
    let mut templates = Environment::new();
    templates.add_template("page.html", include_str!("page.html"))?;
    templates.add_template("page.css", include_str!("page.css"))?;
    templates.add_template("player.js", include_str!("player.js"))?;
    Ok(templates.get_template("page.html")?.render(Serde(context))?)
}
