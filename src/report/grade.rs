//! The report of `grade`, for a terminal and as JSON.

use casesmith_checkers::situation::Situation;
use serde_json::{Value, json};

use super::standings::{self, some_of};
use super::text::{self, BAD, NOTE, escape, paint};
use crate::grade::{Grade, Graded};
use crate::judge::Case;
use crate::problem::Problem;
use crate::units::count;

const MOST_MISSED: usize = 20;
const MOST_NAMES: usize = 12;

/// `remedies` are shell commands that generate what is missing.
pub fn render(problem: &Problem, grade: &Grade, remedies: &[String], brief: bool) -> String {
    let mut defects = String::new();
    for test in &grade.tests {
        let original =
            test.duplicate_of.map(|first| format!("the same input as {}", grade.tests[first].name));
        let found = [
            (BAD, "illegal:", test.case.as_ref().err()),
            (BAD, "wrong answer:", test.wrong_answer.as_ref()),
            (NOTE, "duplicate:", original.as_ref()),
        ];
        for (style, label, why) in found {
            let line =
                |why| format!("{} {}: {}\n", paint(style, label), escape(&test.name), escape(why));
            defects.extend(why.map(line));
        }
    }
    let mut blocks = vec![defects, standings::render(&grade.standings, &legal_names(grade))];
    if !brief && !grade.missed.is_empty() {
        let missed = grade.missed.iter().map(|&index| &problem.situations()[index]);
        let row = |one: &Situation| vec![format!("  {}", one.name), one.about.clone()];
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
    let notes =
        notes(problem, grade).into_iter().map(|note| format!("{} {note}\n", paint(NOTE, "note:")));
    blocks.push(totals(problem, grade) + &notes.collect::<String>());
    let blocks = blocks.iter().map(|block| block.trim_start_matches('\n'));
    blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

fn legal_names<'a>(grade: &'a Grade) -> Vec<&'a str> {
    grade.legal().map(|(test, _)| &*test.name).collect()
}

fn totals(problem: &Problem, grade: &Grade) -> String {
    let those = |has: fn(&Graded) -> bool| grade.tests.iter().filter(|test| has(test)).count();
    let mut line = format!(
        "Graded {}: {}, {}, {}",
        count(grade.tests.len(), "test"),
        count(those(|test| test.case.is_err()), "illegal input"),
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
    note("these have no answer file", &|test, _| test.stored.answer.is_none());
    note("a byte-order mark or CRs were removed from these first", &|_, case| case.was_cleaned);
    note("the reference was too slow or too large to confirm these", &|_, case| case.unconfirmed);
    note("a fair reading of the statement could fail these", &|_, case| {
        !problem.is_fair(&case.input)
    });
    note("these have stray or missing blanks, which `validate --strict` shows", &|_, case| {
        problem.builtin.is_some_and(|rules| rules.validate(&case.input, true).is_err())
    });
    if problem.validators.is_empty() {
        notes.push("there is no validator, so no input was checked".into());
    }
    if problem.reference.is_none() {
        notes.push("there is no reference, so no answer was checked".into());
    }
    notes
}

pub fn json(problem: &Problem, grade: &Grade, remedies: &[String]) -> Value {
    let name = |index: usize| &problem.situations()[index].name;
    let test = |test: &Graded| {
        let situations = test.case.iter().flat_map(|case| case.situations.iter());
        json!({
            "name": test.name,
            "input": test.stored.input.to_string_lossy(),
            "answer": test.stored.answer.as_ref().map(|path| path.to_string_lossy()),
            "illegal": test.case.as_ref().err(),
            "wrong_answer": test.wrong_answer,
            "duplicate_of": test.duplicate_of.map(|first| &grade.tests[first].name),
            "adds_nothing": test.adds_nothing,
            "situations": situations.map(name).collect::<Vec<_>>(),
        })
    };
    json!({
        "format": super::json::FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "problem": problem.name,
        "folder": grade.folder.to_string_lossy(),
        "passed": !grade.has_finding(),
        "tests": grade.tests.iter().map(test).collect::<Vec<_>>(),
        "missed": grade.missed.iter().copied().map(name).collect::<Vec<_>>(),
        "solutions": standings::json(&grade.standings, &legal_names(grade)),
        "commands": remedies,
        "notes": notes(problem, grade),
    })
}
