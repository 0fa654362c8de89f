//! One solution's first failure, for a terminal.

use std::path::Path;

use casesmith_checkers::compare::Mismatch;

use super::diff;
use super::replay::Replay;
use super::text::{self, BAD, HEADING, NOTE, escape, paint};
use crate::check::saved;
use crate::check::selection::Place;
use crate::check::summary::{Failure, SolutionSummary};
use crate::judge::{Judgement, Tally};
use crate::model::Verdict;
use crate::problem::Problem;
use crate::run::Traced;
use crate::shrink::{Cosmetic, Finding, LeftWhole, Means};
use crate::units;

/// The longest input that is shown: a snake board and a few games, or a cube of N = 4.
const INPUT_LINES: usize = 26;
const INPUT_BYTES: usize = 2000;
const ERROR_LINES: usize = 20;

pub fn headline(solution: &str, failure: &Failure) -> String {
    let place = match (failure.place, &failure.id, &failure.source) {
        (Place::Sample, _, Some(path)) => format!("the sample {}", path.display()),
        (Place::Saved, _, Some(path)) => format!("the saved failure {}", path.display()),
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
    let flaky = if finding.judgement.flaky.is_some() { " (flaky)" } else { "" };
    let reason = finding.judgement.reason.lines().next().unwrap_or_default();
    let refused =
        refusals(&finding.traced).into_iter().map(|said| format!("        {}\n", escape(said)));
    format!("Why:    {}{flaky}\n{}", escape(reason), String::from_iter(refused))
}

/// What was learnt of the failure besides its input and output, a sentence each.
pub fn observations(problem: &Problem, finding: &Finding) -> Vec<String> {
    let mut said = Vec::new();
    if let Some(Tally { failed, runs }) = finding.judgement.flaky {
        said.push(format!("The solution is flaky: it failed {failed} of {runs} runs on this input, which is therefore not shrunk."));
    }
    said.extend(refusals(&finding.traced));
    if let Some(io) = &problem.io
        && finding.judgement.verdict == Verdict::Wa
        && !finding.judgement.run.wrote_output_file
    {
        said.push(format!(
            "It wrote no file {}, and under --io its standard output does not count.",
            io.output
        ));
    }
    said.extend(finding.cosmetic.map(|cosmetic| match cosmetic {
        Cosmetic::LetterCase => "Only the letter case differs. If the problem allows any, pass --ignore-case or --compare kattis.".into(),
        Cosmetic::Rounding => "The numbers agree to 6 digits. If the problem allows that, pass --compare kattis:float_tolerance=1e-6, or --eps 1e-6 to keep integers exact.".into(),
    }));
    said.extend(finding.left_whole.map(|reason| match reason {
        LeftWhole::Timeout => "A timeout is shrunk only with --shrink-timeouts.".into(),
        LeftWhole::Cosmetic => {
            "If it does not, the `shrink` command makes this input small.".into()
        }
        LeftWhole::NoReference => {
            "With a reference (brute.* or --ref), this input could be shrunk.".into()
        }
    }));
    said.extend(shrinking(finding));
    said
}

/// What the sandbox or the kernel refused the solution.
fn refusals(traced: &[Traced]) -> Vec<String> {
    let (mut attempts, mut files, mut memory) = (Vec::new(), Vec::new(), None);
    for event in traced {
        match event {
            Traced::Refused(attempt) => attempts.push(&**attempt),
            Traced::RefusedRead(path) => files.push(&**path),
            Traced::NoMemory(bytes) => memory = memory.or(Some(*bytes)),
            Traced::Read(_) | Traced::Wrote(_) | Traced::ReopenedInput => {}
        }
    }
    let mut said = Vec::new();
    if !attempts.is_empty() {
        said.push(format!(
            "The sandbox denied it: {}. If it needs that, pass --no-sandbox.",
            attempts.join("; ")
        ));
    }
    if !files.is_empty() {
        said.push(format!(
            "The sandbox denied it: reading {}. If it needs that, --allow-read DIR opens a folder.",
            files.join("; ")
        ));
    }
    said.extend(memory.map(|bytes| {
        format!(
            "It asked for {} of memory at once, and that allocation failed.",
            units::bytes(bytes)
        )
    }));
    said
}

/// How the search for a smaller input went.
fn shrinking(finding: &Finding) -> Vec<String> {
    let mut said = Vec::new();
    let Some(search) = &finding.search else { return said };
    if search.means == Means::Nothing {
        return vec![
            "Nothing here can make a smaller input: that takes a validator or a generator.".into(),
        ];
    }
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
    if search.means == Means::WholeInputs {
        said.push("Only generated inputs and whole tests were tried; with a validator, the input itself could be cut down.".into());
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
    let explainer = problem.explainer.as_ref().filter(|_| judgement.verdict == Verdict::Wa)?;
    explainer.explain(&case.input, &judgement.run.output)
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
    report += &outcome(case.answer.bytes(), judgement);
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
