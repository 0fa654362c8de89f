//! One solution's first failure, for a terminal.

use std::path::Path;

use casesmith_checkers::compare::Mismatch;

use casesmith_checkers::compare::Comparison;

use super::diff;
use super::replay::Replay;
use super::text::{self, BAD, HEADING, NOTE, escape, paint};
use crate::check::saved;
use crate::check::summary::{Failure, SolutionSummary};
use crate::judge::{Judgement, Verdict};
use crate::problem::Problem;
use crate::shrink::{Finding, Repeats};
use crate::units;

/// The longest input that is shown: a snake board and a few games, or a cube of N = 4.
const INPUT_LINES: usize = 26;
const INPUT_BYTES: usize = 2000;
const ERROR_LINES: usize = 20;
const TOLERANT: &str = "kattis:float_tolerance=1e-6";

pub fn headline(solution: &str, failure: &Failure) -> String {
    let place = match (failure.index, &failure.id, &failure.source) {
        (None, _, Some(path)) => format!("the saved failure {}", path.display()),
        (_, Some(id), _) => format!("case {id}"),
        (_, None, path) => path
            .as_ref()
            .or(failure.input.as_ref())
            .map_or("a case".into(), |p| p.display().to_string()),
    };
    format!(
        "{} {}: {} on {}\n",
        paint(BAD, failure.verdict),
        escape(solution),
        failure.verdict.meaning(),
        escape(place)
    )
}

/// The one line of a brief report.
pub fn gist(finding: &Finding) -> String {
    let flaky = if finding.flaky.is_some() { " (flaky)" } else { "" };
    format!(
        "Why:    {}{flaky}\n",
        escape(finding.judgement.reason.lines().next().unwrap_or_default())
    )
}

/// Whether the output is wrong only in the last digits of real numbers.
fn is_only_imprecise(finding: &Finding) -> bool {
    let Finding { case, judgement: Judgement { mismatch, largest_error, run, .. }, .. } = finding;
    let tolerant: Comparison = TOLERANT.parse().expect("these flags are known");
    let has_reals = || [&case.answer, &run.output].iter().any(|text| text.contains(&b'.'));
    mismatch.is_some() && largest_error.is_none() && has_reals() && {
        let outcome = tolerant.compare(&case.answer, &run.output);
        outcome.mismatch.is_none() && outcome.largest_error.is_some()
    }
}

/// What was learnt of the failure besides its input and output, a sentence each.
pub fn observations(problem: &Problem, finding: &Finding) -> Vec<String> {
    let mut said = Vec::new();
    if let Some(Repeats { failed, runs }) = finding.flaky {
        said.push(format!("The solution is flaky: it failed {failed} of {runs} runs on this input, which is therefore not shrunk."));
    }
    if !finding.refused.is_empty() {
        said.push(format!(
            "The sandbox denied it: {}. If it needs that, pass --no-sandbox.",
            finding.refused.join("; ")
        ));
    }
    if is_only_imprecise(finding) {
        said.push(format!(
            "The numbers agree to 6 digits. If the problem allows that, pass --compare {TOLERANT}"
        ));
    }
    if finding.timeout_left_whole {
        said.push("A timeout is shrunk only with --shrink-timeouts.".into());
    }
    let Some(search) = &finding.search else { return said };
    let tried = units::count(search.tried, "candidate");
    said.push(match &search.smaller {
        Some((case, _)) => {
            let [from, to] =
                [&finding.case, case].map(|case| units::bytes(case.input.len() as u64));
            format!("Shrunk from {from} to {to} in {tried}.")
        }
        None if search.did_not_repeat => {
            "A smaller input failed once but not again, so the solution may be flaky.".into()
        }
        None => format!("No smaller input failed, of {tried}."),
    });
    if search.out_of_budget {
        said.push(
            "The shrinking budget ran out, so a smaller input may exist; see --shrink-time.".into(),
        );
    }
    if problem.validators.is_empty() {
        said.push("Only generated inputs were tried; with a validator, the input itself could be cut down.".into());
    }
    said
}

/// The situations that go with failing, each with its counts.
pub fn telling_situations(
    problem: &Problem,
    solution: &SolutionSummary,
    finding: &Finding,
) -> Vec<String> {
    let (failing, passing) = (&solution.contrast.failing, &solution.contrast.passing);
    let describe = |index: usize| {
        format!(
            "{} (in {} of {} failing, {} of {} passing)",
            problem.situations()[index].about,
            failing.having(index),
            failing.inputs,
            passing.having(index),
            passing.inputs
        )
    };
    solution.contrast.telling(&finding.smallest().0.situations).into_iter().map(describe).collect()
}

pub fn explanation(problem: &Problem, finding: &Finding) -> Option<String> {
    let (case, judgement) = finding.smallest();
    problem
        .rules()
        .filter(|_| judgement.verdict == Verdict::Wa)?
        .explain(&case.input, &judgement.run.output)
}

pub fn details(problem: &Problem, solution: &SolutionSummary, finding: &Finding) -> String {
    let (case, judgement) = finding.smallest();
    let mut report = String::new();
    for sentence in observations(problem, finding) {
        report += &format!("{}\n", paint(NOTE, escape(sentence)));
    }
    let lines = memchr::memchr_iter(b'\n', &case.input).count();
    let title = if finding.shrunk().is_some() { "Shrunk input" } else { "Input" };
    report += &if lines <= INPUT_LINES && case.input.len() <= INPUT_BYTES {
        section(title, &text::excerpt(&case.input, INPUT_LINES + 1))
    } else {
        format!(
            "\nThe {} has {} and {}.\n",
            title.to_lowercase(),
            units::count(lines, "line"),
            units::bytes(case.input.len() as u64)
        )
    };
    report += &outcome(&case.answer, judgement);
    if let Some(explanation) = explanation(problem, finding) {
        report += &section("What happens", &text::excerpt(explanation.as_bytes(), 60));
    }
    let telling = telling_situations(problem, solution, finding);
    if !telling.is_empty() {
        report += &section(
            "What sets the failing inputs apart",
            &text::excerpt(telling.join("\n").as_bytes(), 10),
        );
    }
    report + "\n"
}

/// Why it is a failure, as a sentence.
pub fn reason(Judgement { verdict, reason, mismatch, .. }: &Judgement) -> String {
    match mismatch {
        Some(Mismatch { output: at, .. }) => {
            format!("Line {}, column {}: {reason}", at.line, at.column)
        }
        None if *verdict == Verdict::Wa => format!("The checker says: {reason}"),
        None => reason.replacen("it ", "It ", 1),
    }
}

fn outcome(answer: &[u8], judgement: &Judgement) -> String {
    let Judgement { run, mismatch, .. } = judgement;
    let title = escape(reason(judgement));
    let mut report = match mismatch {
        Some(mismatch) => section(&title, &diff::side_by_side(answer, &run.output, mismatch)),
        None if judgement.verdict == Verdict::Wa => {
            section("The checker says", &text::excerpt(judgement.reason.as_bytes(), 8))
                + &section("Expected", &text::excerpt(answer, 8))
                + &section("Actual", &text::excerpt(&run.output, 8))
        }
        None => section(&title, ""),
    };
    if !run.errors.is_empty() {
        report += &section("Standard error", &text::excerpt(&run.errors, ERROR_LINES));
    }
    report
}

fn section(title: &str, body: &str) -> String {
    format!("\n{}\n{body}", paint(HEADING, title))
}

/// Where the files are, and how to run the failure again.
pub fn footer(solution: &SolutionSummary, number: usize, replay: &Replay) -> String {
    let failure = &solution.failures[0];
    let files = |input: &Path| {
        let output =
            saved::output_path(Path::new("x.in"), &solution.name).to_string_lossy()[1..].to_owned();
        format!("{} (with .ans and {output})", input.display())
    };
    let rows = [
        ("Saved:", failure.input.as_deref().map(files)),
        ("Replay:", replay.of_failure(number, failure)),
        ("Shrunk:", failure.shrunk.as_ref().map(|path| path.display().to_string())),
        ("Replay:", replay.of_shrunk(number, failure)),
    ];
    rows.into_iter()
        .filter_map(|(label, text)| Some(format!("{label:8}{}\n", escape(text?))))
        .collect()
}
