//! All that a run found. Reports and the exit code are functions of this.

use std::path::PathBuf;
use std::time::Duration;

use casesmith_checkers::compare::FloatError;
use casesmith_checkers::situation::SituationSet;

use super::distinct::Distinct;
use crate::judge::Verdict;
use crate::problem::case_id::CaseId;
use crate::run::Usage;
use crate::shrink::{Contrast, Finding};

#[derive(Default)]
pub struct Summary {
    pub seed: Option<u64>,
    pub cases: u64,
    pub distinct: Distinct,
    pub situations: SituationSet,
    pub elapsed: Duration,
    pub solutions: Vec<SolutionSummary>,
    pub remarks: Remarks,
    /// What ended the run early: an interrupt, a fault, or trouble of our own.
    pub error: Option<anyhow::Error>,
}

/// Counts of things that the user should know of, though they are no findings.
#[derive(Default)]
pub struct Remarks {
    pub saved_rerun: u64,
    pub saved_skipped: u64,
    pub cleaned: u64,
    pub unconfirmed: u64,
    pub timeouts_cleared: u64,
    pub generated: u64,
    pub generator_varies: bool,
    pub went_cold: bool,
}

#[derive(Default)]
pub struct SolutionSummary {
    pub name: String,
    pub compile_error: Option<String>,
    pub cases: u64,
    pub warm_starts: u64,
    pub worst: Usage,
    pub largest_error: Option<FloatError>,
    pub failures: Vec<Failure>,
    /// The first failure in full.
    pub finding: Option<Finding>,
    pub contrast: Contrast,
    /// Timeouts that ran alone in a small part of the limit.
    pub unexplained_timeouts: u32,
}

pub struct Failure {
    /// `None` for a saved failure.
    pub index: Option<u64>,
    pub id: Option<CaseId>,
    /// The stored test.
    pub source: Option<PathBuf>,
    pub verdict: Verdict,
    pub reason: String,
    /// Where it was saved, unless that failed.
    pub input: Option<PathBuf>,
    pub shrunk: Option<PathBuf>,
}

impl SolutionSummary {
    /// `None` if it was never judged.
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
