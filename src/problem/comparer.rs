//! A comparison in the checker's role.

use anyhow::Result;
use casesmith_checkers::compare::{Comparison, Outcome};

use super::roles::{Caller, Checked, Checker, Role, Texts};
use crate::model::Group;

pub struct Comparer {
    pub comparison: Comparison,
    /// Whether a case's group may ask for another comparison.
    pub follows_groups: bool,
}

impl Comparer {
    /// Makes a checker that compares all cases alike.
    pub fn fixed(comparison: Comparison) -> Box<Self> {
        Box::new(Self { comparison, follows_groups: false })
    }

    fn for_group(&self, group: &Group) -> Comparison {
        group.comparison.filter(|_| self.follows_groups).unwrap_or(self.comparison)
    }
}

impl Role for Comparer {}

impl Checker for Comparer {
    fn check(&self, _: &mut dyn Caller, group: &Group, texts: Texts) -> Result<Checked> {
        let Outcome { mismatch, largest_error } =
            self.for_group(group).compare(texts.answer, texts.output);
        let objection = mismatch.as_ref().map(|mismatch| mismatch.reason.clone());
        Ok(Checked { objection, mismatch, largest_error })
    }

    fn comparison(&self, group: &Group) -> Option<Comparison> {
        Some(self.for_group(group))
    }
}
