//! Runs a comparison that is given by its name.

use casesmith_checkers::compare::{Comparison, Mismatch};

pub fn mode(name: &str) -> Comparison {
    name.parse().unwrap()
}

pub fn mismatch(name: &str, answer: &str, output: &str) -> Option<Mismatch> {
    mode(name).compare(answer.as_bytes(), output.as_bytes()).mismatch
}

#[track_caller]
pub fn judge(name: &str, answer: &str, accepted: &[&str], rejected: &[&str]) {
    for output in accepted {
        assert_eq!(mismatch(name, answer, output), None, "{name}: {output:?}");
    }
    for output in rejected {
        assert!(mismatch(name, answer, output).is_some(), "{name}: {output:?}");
    }
}
