//! What one stored test has its own way: a Kattis package may set flags per group and per test.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use casesmith_checkers::compare::Comparison;

/// What is left out is as the problem has it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TestFlags {
    /// By the validator's path.
    pub validator_arguments: HashMap<PathBuf, Vec<String>>,
    pub checker_arguments: Option<Vec<String>>,
    pub comparison: Option<Comparison>,
}

#[derive(Default)]
pub struct FlagsByTest(HashMap<PathBuf, TestFlags>);

impl FlagsByTest {
    pub fn insert(&mut self, input: &Path, flags: TestFlags) {
        self.0.extend(place(input).map(|place| (place, flags)));
    }

    pub fn of(&self, input: &Path) -> TestFlags {
        // Most problems have none, and finding a file's place costs a system call for each folder.
        if self.0.is_empty() {
            return TestFlags::default();
        }
        place(input).and_then(|place| self.0.get(&place).cloned()).unwrap_or_default()
    }

    /// They were meant for a checker that has been replaced.
    pub fn forget_checking(&mut self) {
        for flags in self.0.values_mut() {
            (flags.checker_arguments, flags.comparison) = (None, None);
        }
    }
}

/// The file itself is not resolved: groups share tests through links, each with its own flags.
fn place(input: &Path) -> Option<PathBuf> {
    let input = std::path::absolute(input).ok()?;
    Some(input.parent()?.canonicalize().ok()?.join(input.file_name()?))
}
