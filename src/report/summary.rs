//! The report of `check` and `replay`, for a terminal.

use super::finding;
use super::replay::Replay;
use super::text::{self, BAD, GOOD, NOTE, escape, paint};
use crate::check::summary::{SolutionSummary, Summary};
use crate::model::{Fault, Verdict};
use crate::problem::Problem;
use crate::units::{self, count};

/// With more failing solutions than this, each gets only a few lines.
const MOST_IN_FULL: usize = 3;
/// How many of one solution's further failures are listed.
const MOST_LISTED: usize = 8;

pub fn render(problem: &Problem, summary: &Summary, replay: &Replay, brief: bool) -> String {
    let failed = summary.solutions.iter().filter(|solution| solution.failed()).count();
    let brief = brief || failed > MOST_IN_FULL;
    let mut blocks = Vec::new();
    for (number, solution) in summary.solutions.iter().enumerate() {
        if let Some(message) = &solution.compile_error {
            let message = text::excerpt(message.as_bytes(), if brief { 4 } else { 30 });
            blocks.push(format!(
                "{} {}: compile error\n{message}",
                paint(BAD, "CE"),
                escape(&solution.name)
            ));
        } else if let Some(found) = &solution.finding {
            let mut block = finding::headline(&solution.name, &solution.failures[0]);
            block += &match brief {
                true => finding::gist(found),
                false => finding::details(problem, solution, found),
            };
            blocks.push(
                block + &finding::footer(solution, number, replay) + &further_failures(solution),
            );
        }
    }
    let mut closing = match &summary.solutions[..] {
        // What a broken problem let pass says nothing about the solution.
        _ if summary.error.as_ref().is_some_and(|error| error.is::<Fault>()) && failed == 0 => {
            String::new()
        }
        [only] if only.verdict() == Some(Verdict::Ac) => passed(only, summary),
        [_] => String::new(),
        _ if summary.stats.cases == 0 && failed == 0 => String::new(),
        several => table(several),
    };
    if summary.stats.cases > 0 {
        closing += &totals(problem, summary);
    }
    closing.extend(
        summary.notes().iter().map(|note| format!("{} {}\n", paint(NOTE, "note:"), escape(note))),
    );
    blocks.extend(Some(closing).filter(|text| !text.is_empty()));
    blocks.join("\n")
}

fn further_failures(solution: &SolutionSummary) -> String {
    let (failures, cases) = (solution.failures.len(), solution.cases);
    if failures < 2 {
        return String::new();
    }
    let listed = solution.failures[1..].iter().take(MOST_LISTED);
    let lines: String = listed.map(|failure| finding::headline(&solution.name, failure)).collect();
    format!("\n{lines}It failed {failures} of {} in all.\n", count(cases, "case"))
}

fn passed(solution: &SolutionSummary, summary: &Summary) -> String {
    let [time, memory] = worst(solution);
    let so_far = if summary.error.is_some() { " so far" } else { "" };
    let distinct = summary.stats.distinct.count();
    let few = (distinct * 2 <= solution.cases).then(|| format!(", but only {distinct} distinct"));
    let few = few.unwrap_or_default();
    let error = solution.largest_error.map(|error| {
        format!("; largest error {:.1e} absolute, {:.1e} relative", error.absolute, error.relative)
    });
    format!(
        "{} {}: passed {}{so_far}{few}; worst time {time}, worst memory {memory}{}\n",
        paint(GOOD, "AC"),
        escape(&solution.name),
        count(solution.cases, "case"),
        error.unwrap_or_default()
    )
}

pub fn worst(solution: &SolutionSummary) -> [String; 2] {
    match solution.cases {
        0 => ["-", "-"].map(Into::into),
        _ => [units::time(solution.worst.cpu), units::bytes(solution.worst.peak_kib * 1024)],
    }
}

fn table(solutions: &[SolutionSummary]) -> String {
    let mut rows = vec![
        ["solution", "verdict", "cases", "failed", "worst time", "worst memory"]
            .map(String::from)
            .into(),
    ];
    rows.extend(solutions.iter().map(|solution| {
        let style = if solution.failed() { BAD } else { GOOD };
        let verdict = solution.verdict().map_or("-".into(), |verdict| paint(style, verdict));
        let [time, memory] = worst(solution);
        vec![
            escape(&solution.name),
            verdict,
            solution.cases.to_string(),
            solution.failures.len().to_string(),
            time,
            memory,
        ]
    }));
    text::table(&rows)
}

pub fn totals(problem: &Problem, summary: &Summary) -> String {
    let about = if summary.stats.distinct.is_exact() { "" } else { "about " };
    let distinct = count(summary.stats.distinct.count(), "distinct input");
    let mut line = format!(
        "Judged {} ({about}{distinct}) in {}",
        count(summary.stats.cases, "case"),
        units::time(summary.elapsed)
    );
    if let known @ 1.. = problem.situations().len() {
        line += &format!(", covering {} of {known} situations", summary.stats.situations.len());
    }
    line + ".\n"
}
