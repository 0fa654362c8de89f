//! The table of solutions by tests, which `suite` and `grade` share.

use serde::Serialize;

use super::text::{self, BAD, GOOD, NOTE, escape, paint};
use crate::matrix::{SolutionResults, TestResult};
use crate::model::Verdict;
use crate::units;

/// The tests shown between two spaces.
const GROUP: usize = 10;

fn letter(result: &TestResult) -> char {
    match result.verdict {
        Verdict::Ac => '.',
        _ if result.is_flaky() => '?',
        other => other.to_string().remove(0),
    }
}

fn grouped(letters: impl Iterator<Item = char>) -> String {
    let letters: Vec<_> = letters.collect();
    letters.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

/// Draws the table. `tests` are the names of the tests that the results are for.
pub fn render(solutions: &[SolutionResults], tests: &[&str]) -> String {
    if solutions.is_empty() {
        return String::new();
    }
    let ruler = grouped("1234567890".chars().cycle().take(tests.len()));
    let heads = ["solution", "expected", &ruler, "verdict", "first on", "worst time"];
    let mut rows = vec![heads.map(String::from).into()];
    let mut findings = String::new();
    for solution in solutions {
        let SolutionResults { expectation, results, compile_error, time_limit, is_flaky } =
            solution;
        let name = escape(expectation.path.as_os_str().as_encoded_bytes());
        let style = if solution.is_as_expected() { GOOD } else { BAD };
        let first = results.iter().position(|result| result.verdict != Verdict::Ac);
        let worst = solution.worst_time();
        let share = 100.0 * worst.as_secs_f64() / time_limit.as_secs_f64();
        rows.push(vec![
            name.clone(),
            expectation.wanted(),
            grouped(results.iter().map(letter).chain(std::iter::repeat('-')).take(tests.len())),
            paint(style, solution.verdict()),
            first.map_or("-".into(), |first| escape(tests[first])),
            format!("{} of {} ({share:.0}%)", units::time(worst), units::time(*time_limit)),
        ]);
        if let Some(said) = compile_error {
            let label = paint(BAD, "unexpected:");
            findings +=
                &format!("{label} {name} does not compile\n{}", text::excerpt(said.as_bytes(), 6));
        } else if let Some(place) = solution.breach() {
            let (TestResult { verdict, reason, .. }, test) =
                (&results[place], escape(tests[place]));
            let label = paint(BAD, "unexpected:");
            findings += &format!("{label} {name} gets {verdict} on {test}: {}\n", escape(reason));
        } else if solution.survived() && !is_flaky {
            let label = paint(BAD, "survived:");
            findings += &match solution.verdict() {
                Verdict::Ac => format!("{label} {name} passes every test\n"),
                _ => format!("{label} {name} never gets {}\n", expectation.wanted()),
            };
        }
        if *is_flaky {
            let (style, outcome) = match solution.survived() {
                true => (BAD, "no test fails it every time"),
                false => (NOTE, "another test fails it every time"),
            };
            let place = results.iter().position(|result| result.is_flaky());
            let test =
                place.map_or("a case outside the suite".into(), |place| escape(tests[place]));
            let label = paint(style, "flaky:");
            findings += &format!("{label} {name} fails {test} only on some runs; {outcome}\n");
        }
    }
    format!("\n{}{findings}", text::table(&rows))
}

#[derive(Serialize)]
pub struct SolutionJson<'a> {
    name: String,
    required: &'a [Verdict],
    verdict: Verdict,
    as_expected: bool,
    survived: bool,
    flaky: bool,
    cases: usize,
    max_cpu_ms: f64,
    compile_error: Option<&'a str>,
    failures: Vec<FailureJson<'a>>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    test: &'a str,
    verdict: Verdict,
    reason: &'a str,
    flaky: bool,
}

pub fn json<'a>(solution: &'a SolutionResults, tests: &[&'a str]) -> SolutionJson<'a> {
    let failures =
        solution.results.iter().zip(tests).filter(|(result, _)| result.verdict != Verdict::Ac);
    let failure = |(result, test): (&'a TestResult, &&'a str)| FailureJson {
        test,
        verdict: result.verdict,
        reason: &result.reason,
        flaky: result.is_flaky(),
    };
    SolutionJson {
        name: solution.expectation.path.to_string_lossy().into(),
        required: &solution.expectation.required,
        verdict: solution.verdict(),
        as_expected: solution.is_as_expected(),
        survived: solution.survived(),
        flaky: solution.is_flaky,
        cases: solution.results.len(),
        max_cpu_ms: units::milliseconds(solution.worst_time()),
        compile_error: solution.compile_error.as_deref(),
        failures: failures.map(failure).collect(),
    }
}
