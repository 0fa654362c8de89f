//! The report of `suite`.

use std::path::Path;

use super::results;
use super::text::{self, NOTE, escape, paint};
use crate::problem::Problem;
use crate::suite::{Suite, Test};
use crate::units::{self, count, some_of};

/// How many situations are named that one test covers, and how many that none does.
const MOST_OF_TEST: usize = 2;
const MOST_MISSED: usize = 12;

pub fn render(
    problem: &Problem,
    suite: &Suite,
    out: &Path,
    notes: &[String],
    brief: bool,
) -> String {
    let situations = problem.situations();
    let mut times = vec![0_usize; situations.len()];
    for test in &suite.tests {
        test.case.situations.iter().for_each(|situation| times[situation] += 1);
    }
    let row = |Test { name, case, sample }: &Test| {
        let mut covered: Vec<_> = case.situations.iter().collect();
        covered.sort_by_key(|&one| (!name.ends_with(&situations[one].name), times[one]));
        vec![
            name.clone(),
            case.id
                .as_ref()
                .map_or_else(|| escape(sample.as_deref().unwrap_or_default()), ToString::to_string),
            units::bytes(case.input.len() as u64),
            some_of(covered.into_iter().map(|one| &*situations[one].name), MOST_OF_TEST),
        ]
    };
    let mut report = String::new();
    if !brief {
        let covers = if situations.is_empty() { "" } else { "covers, rarest first" };
        let mut rows = vec![["test", "case", "input", covers].map(String::from).into()];
        rows.extend(suite.tests.iter().map(row));
        report += &text::table(&rows);
    }
    let names: Vec<_> = suite.tests.iter().map(|test| &*test.name).collect();
    report += &results::render(&suite.results, &names);

    report += &format!(
        "\nWrote {} to {} (seed {})",
        count(names.len(), "test"),
        escape(out.as_os_str().as_encoded_bytes()),
        escape(&suite.manifest.seed)
    );
    if !situations.is_empty() {
        let [once, twice] =
            [1, 2].map(|least| times.iter().filter(|&&times| times >= least).count());
        report +=
            &format!(", covering {once} of {} situations, {twice} more than once", times.len());
    }
    report += ".\n";

    let mut notes = [&suite.notes, notes].concat();
    if times.contains(&0) {
        let missed = situations.iter().zip(&times).filter(|(_, times)| **times == 0);
        let missed = some_of(missed.map(|(situation, _)| &*situation.name), MOST_MISSED);
        notes.push(format!("no test covers {missed}; a larger --cases makes room"));
    }
    for survivor in suite.results.iter().filter(|one| one.survived() && !one.is_flaky) {
        let (path, name) = (&survivor.expectation.path, survivor.expectation.path.display());
        notes.push(match suite.searched.iter().find(|(searched, _)| searched == path) {
            Some((_, tried)) => format!(
                "{name} also came through a search of {}; --search-time 5m goes further",
                count(*tried, "case")
            ),
            None if suite.is_rebuilt => {
                format!("without --from, a test that fails {name} is searched for")
            }
            None => format!("a test that fails {name} found no room; raise --cases"),
        });
    }
    report.extend(notes.iter().map(|note| format!("{} {}\n", paint(NOTE, "note:"), escape(note))));
    report.trim_start_matches('\n').into()
}
