//! The table of solutions by tests, which `suite` and `grade` share.

use serde_json::{Value, json};

use super::text::{self, BAD, GOOD, NOTE, escape, paint};
use crate::judge::Verdict;
use crate::suite::panel::{Mark, Standing};
use crate::units;

/// The tests shown between two spaces.
const GROUP: usize = 10;

fn letter(mark: &Mark) -> char {
    match mark.verdict {
        Verdict::Ac => '.',
        _ if mark.is_flaky => '?',
        other => other.to_string().remove(0),
    }
}

fn grouped(letters: impl Iterator<Item = char>) -> String {
    let letters: Vec<_> = letters.collect();
    letters.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

/// `tests` are the names of those that the marks are for.
pub fn render(standings: &[Standing], tests: &[&str]) -> String {
    if standings.is_empty() {
        return String::new();
    }
    let ruler = grouped("1234567890".chars().cycle().take(tests.len()));
    let heads = ["solution", "expected", &ruler, "verdict", "first on", "worst time"];
    let mut rows = vec![heads.map(String::from).into()];
    let mut findings = String::new();
    for standing in standings {
        let Standing { expected, marks, time_limit, is_flaky } = standing;
        let name = escape(expected.path.as_os_str().as_encoded_bytes());
        let style = if standing.is_as_expected() { GOOD } else { BAD };
        let first = marks.iter().position(|mark| mark.verdict != Verdict::Ac);
        let worst = standing.worst_time();
        let share = 100.0 * worst.as_secs_f64() / time_limit.as_secs_f64();
        rows.push(vec![
            name.clone(),
            expected.wanted(),
            grouped(marks.iter().map(letter).chain(std::iter::repeat('-')).take(tests.len())),
            paint(style, standing.verdict()),
            first.map_or("-".into(), |first| escape(tests[first])),
            format!("{} of {} ({share:.0}%)", units::time(worst), units::time(*time_limit)),
        ]);
        if let Some(place) = standing.breach() {
            let (Mark { verdict, reason, .. }, test) = (&marks[place], escape(tests[place]));
            let label = paint(BAD, "unexpected:");
            findings += &format!("{label} {name} gets {verdict} on {test}: {}\n", escape(reason));
        } else if standing.survived() && !is_flaky {
            let label = paint(BAD, "survived:");
            findings += &match standing.verdict() {
                Verdict::Ac => format!("{label} {name} passes every test\n"),
                _ => format!("{label} {name} never gets {}\n", expected.wanted()),
            };
        }
        if *is_flaky {
            let (style, outcome) = match standing.survived() {
                true => (BAD, "no test fails it every time"),
                false => (NOTE, "another test fails it every time"),
            };
            let place = marks.iter().position(|mark| mark.is_flaky);
            let test =
                place.map_or("a case outside the suite".into(), |place| escape(tests[place]));
            let label = paint(style, "flaky:");
            findings += &format!("{label} {name} fails {test} only on some runs; {outcome}\n");
        }
    }
    format!("\n{}{findings}", text::table(&rows))
}

pub fn json(standings: &[Standing], tests: &[&str]) -> Value {
    let solution = |standing: &Standing| {
        let marks =
            standing.marks.iter().zip(tests).filter(|(mark, _)| mark.verdict != Verdict::Ac);
        let failures = marks.map(
            |(mark, test)| json!({"test": test, "verdict": mark.verdict, "reason": mark.reason, "flaky": mark.is_flaky}),
        );
        json!({
            "name": standing.expected.path.to_string_lossy(),
            "required": standing.expected.required,
            "verdict": standing.verdict(),
            "as_expected": standing.is_as_expected(),
            "survived": standing.survived(),
            "flaky": standing.is_flaky,
            "cases": standing.marks.len(),
            "max_cpu_ms": standing.worst_time().as_micros() as f64 / 1e3,
            "failures": failures.collect::<Vec<_>>(),
        })
    };
    standings.iter().map(solution).collect()
}

/// Names separated by commas, of which at most `most` are shown.
pub fn some_of<'a>(names: impl Iterator<Item = &'a str>, most: usize) -> String {
    let names: Vec<_> = names.collect();
    let shown = escape(names[..names.len().min(most)].join(", "));
    if names.len() > most { format!("{shown} and {} more", names.len() - most) } else { shown }
}
