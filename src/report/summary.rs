//! The report of `check` and `replay`, for a terminal.

use super::finding;
use super::replay::Replay;
use super::text::{self, BAD, GOOD, NOTE, escape, paint};
use crate::check::summary::{SolutionSummary, Summary};
use crate::judge::Verdict;
use crate::problem::{Maker, Problem};
use crate::units::{self, count};

/// With more failing solutions than this, each gets only a few lines.
const MOST_IN_FULL: usize = 3;
/// Of one solution's further failures.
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
        [only] if only.verdict() == Some(Verdict::Ac) => passed(only, summary),
        [_] => String::new(),
        _ if summary.cases == 0 && failed == 0 => String::new(),
        several => table(several),
    };
    if summary.cases > 0 {
        closing += &totals(problem, summary);
    }
    closing.extend(
        remarks(problem, summary)
            .iter()
            .map(|remark| format!("{} {remark}\n", paint(NOTE, "note:"))),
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
    let distinct = summary.distinct.count();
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
    let about = if summary.distinct.is_exact() { "" } else { "about " };
    let distinct = count(summary.distinct.count(), "distinct input");
    let mut line = format!(
        "Judged {} ({about}{distinct}) in {}",
        count(summary.cases, "case"),
        units::time(summary.elapsed)
    );
    if let known @ 1.. = problem.situations().len() {
        line += &format!(", covering {} of {known} situations", summary.situations.len());
    }
    line + ".\n"
}

pub fn remarks(problem: &Problem, summary: &Summary) -> Vec<String> {
    let remarks = &summary.remarks;
    let counted = [
        (remarks.saved_rerun, "saved failure", "ran first"),
        (
            remarks.saved_skipped,
            "saved failure",
            "had no legal and unambiguous input, and did not run",
        ),
        (
            remarks.cleaned,
            "stored input",
            "had a byte-order mark or CRs, which were removed before any program ran",
        ),
        (
            remarks.unconfirmed,
            "stored answer",
            "went unconfirmed, since the reference was too slow or too large",
        ),
        (remarks.timeouts_cleared, "timeout", "did not repeat when run alone"),
    ];
    let counted = counted.into_iter().filter(|&(number, ..)| number > 0);
    let mut said: Vec<_> =
        counted.map(|(number, noun, what)| format!("{} {what}", count(number, noun))).collect();
    let by_program =
        problem.generators.iter().any(|generator| matches!(generator.maker, Maker::Program(_)));
    let (distinct, generated) = (summary.distinct.count(), remarks.generated);
    if by_program && generated > 1 && distinct <= (generated / 20).max(1) + remarks.saved_rerun {
        let distinct = count(distinct.saturating_sub(remarks.saved_rerun).max(1), "distinct input");
        said.push(format!("only {distinct} came from {generated} seeds: the generator seems to ignore its seed argument"));
    }
    if remarks.generator_varies {
        said.push("the generator is not deterministic: one seed gave two inputs, so replay failures from their saved files".into());
    }
    if remarks.went_cold {
        said.push("a program failed when started warm but not when started fresh, so the rest of the run started fresh".into());
    }
    said
}
