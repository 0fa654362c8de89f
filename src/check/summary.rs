//! All that a run found. Reports and the exit code are functions of this.

use std::path::PathBuf;
use std::time::Duration;

use casesmith_checkers::compare::FloatError;

use super::selection::Place;
use crate::model::{CaseId, CaseStats, Verdict};
use crate::run::Usage;
use crate::shrink::{Contrast, Finding};
use crate::units::count;

#[derive(Default)]
pub struct Summary {
    pub seed: Option<u64>,
    pub stats: CaseStats,
    pub elapsed: Duration,
    pub solutions: Vec<SolutionSummary>,
    pub samples_run: u64,
    pub saved_run: u64,
    pub saved_skipped: u64,
    pub timeouts_cleared: u64,
    /// What else the user should know, a clause each.
    pub remarks: Vec<String>,
    /// What ended the run early: an interrupt, a fault, or trouble of our own.
    pub error: Option<anyhow::Error>,
}

impl Summary {
    /// All that the user should know, though it is no finding.
    pub fn notes(&self) -> Vec<String> {
        let counted = [
            (self.samples_run, "sample", "ran first"),
            (
                self.saved_run,
                "saved failure",
                if self.samples_run > 0 { "ran next" } else { "ran first" },
            ),
            (
                self.saved_skipped,
                "saved failure",
                "had no legal and unambiguous input, and did not run",
            ),
            (self.timeouts_cleared, "timeout", "did not repeat when run alone"),
        ];
        let counted = counted.into_iter().filter(|&(number, ..)| number > 0);
        let counted = counted.map(|(number, noun, what)| format!("{} {what}", count(number, noun)));
        let changed_integers = self.solutions.iter().filter_map(|solution| {
            solution.largest_error.filter(|error| error.changes_integer)?;
            Some(format!(
                "an integer from {} differs from the answer's, but within the tolerance, which Kattis applies to integers too; --eps does not",
                solution.name
            ))
        });
        let others = self.stats.notes().into_iter().chain(self.remarks.iter().cloned());
        counted.chain(changed_integers).chain(others).collect()
    }
}

#[derive(Default)]
pub struct SolutionSummary {
    pub name: String,
    pub compile_error: Option<String>,
    pub cases: u64,
    /// How many of those had an answer to compare with.
    pub compared: u64,
    pub warm_starts: u64,
    pub worst: Usage,
    pub largest_error: Option<FloatError>,
    pub failures: Vec<Failure>,
    /// The first failure in full.
    pub finding: Option<Finding>,
    pub contrast: Contrast,
}

pub struct Failure {
    pub place: Place,
    pub id: Option<CaseId>,
    /// The file that its input came from.
    pub source: Option<PathBuf>,
    pub verdict: Verdict,
    pub reason: String,
    /// Where it was saved, unless that failed.
    pub input: Option<PathBuf>,
    pub shrunk: Option<PathBuf>,
}

impl SolutionSummary {
    /// Its verdict, or `None` if it was never judged.
    pub fn verdict(&self) -> Option<Verdict> {
        match (&self.compile_error, self.failures.first()) {
            (Some(_), _) => Some(Verdict::Ce),
            (None, Some(failure)) => Some(failure.verdict),
            (None, None) => (self.cases > 0).then_some(Verdict::Ac),
        }
    }

    pub fn failed(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::Ac)
    }
}
