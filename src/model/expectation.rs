//! How a solution must fare on a suite.

use std::path::PathBuf;

use super::verdict::Verdict;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expectation {
    pub path: PathBuf,
    /// Some test must give one of these. It is empty for a solution that need not fail.
    pub required: Vec<Verdict>,
    /// No test may give any other verdict than these, the required ones and AC.
    pub permitted: Vec<Verdict>,
}

impl Expectation {
    /// With AC among `required`, the solution need not fail.
    pub fn new(path: PathBuf, required: &[Verdict], permitted: &[Verdict]) -> Self {
        let required = if required.contains(&Verdict::Ac) { Vec::new() } else { required.into() };
        let permitted = permitted.iter().copied().filter(|&verdict| verdict != Verdict::Ac);
        Self { path, required, permitted: permitted.collect() }
    }

    pub fn to_fail(path: PathBuf) -> Self {
        Self::new(path, &Verdict::FAILURES, &Verdict::FAILURES)
    }

    pub fn to_pass(path: PathBuf) -> Self {
        Self::new(path, &[], &[])
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        is_among(verdict, &self.required)
    }

    pub fn forbids(&self, verdict: Verdict) -> bool {
        verdict != Verdict::Ac && !self.is_met_by(verdict) && !is_among(verdict, &self.permitted)
    }

    /// Lists the verdicts that it may end with, such as "AC", "TLE or RE" or "AC or WA".
    pub fn verdicts(&self) -> String {
        let optional = [&[Verdict::Ac], &self.permitted[..]].concat();
        let verdicts = if self.required.is_empty() { &optional } else { &self.required };
        verdicts.iter().map(Verdict::to_string).collect::<Vec<_>>().join(" or ")
    }

    /// The same as [`Self::verdicts`], but shorter where any failure will do.
    pub fn wanted(&self) -> String {
        if self.required == Verdict::FAILURES { "any failure".into() } else { self.verdicts() }
    }

    /// Whether nothing that follows a timeout could change the outcome.
    pub fn is_settled_by_timeout(&self) -> bool {
        let allows_all = Verdict::FAILURES.iter().all(|&verdict| !self.forbids(verdict));
        self.forbids(Verdict::Tle) || (allows_all && self.is_met_by(Verdict::Tle))
    }
}

/// Whether `verdict` is listed, itself or as a judge without MLE and OLE would report it.
fn is_among(verdict: Verdict, listed: &[Verdict]) -> bool {
    listed.iter().any(|listed| *listed == verdict || verdict.reported_as().contains(listed))
}
