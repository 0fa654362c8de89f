//! The report of `grade`, for a terminal and as JSON.

use casesmith_checkers::situation::Situation;
use serde::Serialize;

use super::results::{self, SolutionJson};
use super::text::{self, BAD, NOTE, escape, paint};
use crate::grade::{Grade, Graded};
use crate::model::{Case, Review};
use crate::problem::Problem;
use crate::units::{count, some_of};

const MOST_MISSED: usize = 20;
const MOST_NAMES: usize = 12;

/// Writes the report. `remedies` are shell commands that generate what is missing.
pub fn render(problem: &Problem, grade: &Grade, remedies: &[String], brief: bool) -> String {
    let mut defects = String::new();
    for test in &grade.tests {
        let original =
            test.duplicate_of.map(|first| format!("the same input as {}", grade.tests[first].name));
        let found = [
            (BAD, "illegal:", test.illegal.as_ref()),
            (BAD, "wrong answer:", test.wrong_answer.as_ref()),
            (NOTE, "duplicate:", original.as_ref()),
        ];
        for (style, label, why) in found {
            let line =
                |why| format!("{} {}: {}\n", paint(style, label), escape(&test.name), escape(why));
            defects.extend(why.map(line));
        }
    }
    let mut blocks = vec![defects, results::render(&grade.results, &legal_names(grade))];
    if !brief && !grade.missed.is_empty() {
        let missed = grade.missed.iter().map(|&index| &problem.situations()[index]);
        let row = |one: &Situation| match problem.has_deep_situations() {
            true => vec![format!("  {}", one.name), one.about.clone()],
            false => vec![format!("  no test has {}", escape(&one.about))],
        };
        let rows: Vec<_> = missed.take(MOST_MISSED).map(row).collect();
        let more = match grade.missed.len() - rows.len() {
            0 => String::new(),
            more => format!("  and {more} more, which --json lists\n"),
        };
        blocks.push(format!(
            "Missed {}:\n{}{more}",
            count(grade.missed.len(), "situation"),
            text::table(&rows)
        ));
    }
    if !brief && !remedies.is_empty() {
        let lines: String =
            remedies.iter().map(|command| format!("  {}\n", escape(command))).collect();
        blocks.push(format!("To generate what is missing:\n{lines}"));
    }
    let notes = notes(problem, grade)
        .into_iter()
        .map(|note| format!("{} {}\n", paint(NOTE, "note:"), escape(note)));
    blocks.push(totals(problem, grade) + &notes.collect::<String>());
    let blocks = blocks.iter().map(|block| block.trim_start_matches('\n'));
    blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

fn legal_names(grade: &Grade) -> Vec<&str> {
    grade.legal().map(|(test, _)| &*test.name).collect()
}

fn totals(problem: &Problem, grade: &Grade) -> String {
    let those = |has: fn(&Graded) -> bool| grade.tests.iter().filter(|test| has(test)).count();
    let mut line = format!(
        "Graded {}: {}, {}, {}",
        count(grade.tests.len(), "test"),
        count(those(|test| test.illegal.is_some()), "illegal input"),
        count(those(|test| test.wrong_answer.is_some()), "wrong answer"),
        count(those(|test| test.duplicate_of.is_some()), "duplicate"),
    );
    if let known @ 1.. = problem.situations().len() {
        line += &format!("; {} of {known} situations covered", known - grade.missed.len());
    }
    line + ".\n"
}

fn notes(problem: &Problem, grade: &Grade) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |what: &str, has: &dyn Fn(&Graded, &Case) -> bool| {
        let those = grade.legal().filter(|(test, case)| has(test, case));
        let names = some_of(those.map(|(test, _)| &*test.name), MOST_NAMES);
        notes.extend((!names.is_empty()).then(|| format!("{what}: {names}")));
    };
    let needless = match problem.situations() {
        [] => "these add nothing against the wrong solutions given",
        _ => "these add nothing, as the rest cover and fail as much",
    };
    note(needless, &|test, _| test.adds_nothing);
    note("these have no answer file", &|test, _| test.file.answer.is_none());
    note("a byte-order mark or CRs were removed from these first", &|_, case| case.was_cleaned);
    note("the reference was too slow or too large to confirm these", &|_, case| {
        case.answer.review() == Some(Review::TooSlow)
    });
    note("a fair reading of the statement could fail these", &|_, case| {
        !problem.is_fair(&case.input)
    });
    note("these have stray or missing blanks, which `validate --strict` shows", &|test, _| {
        test.is_untidy
    });
    notes.extend(grade.notes.iter().cloned());
    if problem.validators.is_empty() {
        notes.push("there is no validator, so no input was checked".into());
    }
    if problem.reference.is_none() {
        notes.push("there is no reference, so no answer was checked".into());
    }
    notes
}

#[derive(Serialize)]
pub struct GradeJson<'a> {
    format: u32,
    version: &'static str,
    problem: &'a str,
    folder: String,
    passed: bool,
    tests: Vec<TestJson<'a>>,
    missed: Vec<&'a str>,
    solutions: Vec<SolutionJson<'a>>,
    commands: &'a [String],
    notes: Vec<String>,
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: &'a str,
    input: String,
    answer: Option<String>,
    illegal: Option<&'a str>,
    wrong_answer: Option<&'a str>,
    duplicate_of: Option<&'a str>,
    adds_nothing: bool,
    situations: Vec<&'a str>,
}

pub fn json<'a>(problem: &'a Problem, grade: &'a Grade, remedies: &'a [String]) -> GradeJson<'a> {
    let name = |index: usize| &*problem.situations()[index].name;
    let test = |test: &'a Graded| TestJson {
        name: &test.name,
        input: test.file.input.to_string_lossy().into(),
        answer: test.file.answer.as_ref().map(|path| path.to_string_lossy().into()),
        illegal: test.illegal.as_deref(),
        wrong_answer: test.wrong_answer.as_deref(),
        duplicate_of: test.duplicate_of.map(|first| &*grade.tests[first].name),
        adds_nothing: test.adds_nothing,
        situations: test.case.iter().flat_map(|case| case.situations.iter()).map(name).collect(),
    };
    let legal = legal_names(grade);
    GradeJson {
        format: super::json::FORMAT,
        version: env!("CARGO_PKG_VERSION"),
        problem: &problem.name,
        folder: grade.folder.to_string_lossy().into(),
        passed: !grade.has_finding(),
        tests: grade.tests.iter().map(test).collect(),
        missed: grade.missed.iter().copied().map(name).collect(),
        solutions: grade.results.iter().map(|solution| results::json(solution, &legal)).collect(),
        commands: remedies,
        notes: notes(problem, grade),
    }
}
