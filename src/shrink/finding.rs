//! A failure, with all that was learnt of it.

use super::likeness::Cosmetic;
use crate::judge::Judgement;
use crate::model::Case;
use crate::run::Traced;

pub struct Finding {
    pub case: Case,
    pub judgement: Judgement,
    /// What a traced run of the solution did.
    pub traced: Vec<Traced>,
    /// The only way in which the output differs, if an option would forgive that.
    pub cosmetic: Option<Cosmetic>,
    pub search: Option<Searched>,
    pub left_whole: Option<LeftWhole>,
}

/// Why a failure that is not flaky was not shrunk, though shrinking was wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeftWhole {
    Timeout,
    Cosmetic,
    NoReference,
}

/// The best way there was to get smaller legal inputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Means {
    /// Edits to the input.
    Edits,
    /// Generating others, or taking single tests out of it, since nothing validates an edit.
    WholeInputs,
    Nothing,
}

pub struct Searched {
    /// The smallest failing input, judged exactly, if it is not the original.
    pub smaller: Option<(Case, Judgement)>,
    pub means: Means,
    pub tried: u64,
    pub out_of_budget: bool,
    /// Whether the smallest input found did not fail again, so that the original stands.
    pub did_not_repeat: bool,
}

impl Finding {
    pub fn new(case: Case, judgement: Judgement) -> Self {
        Self { case, judgement, traced: Vec::new(), cosmetic: None, search: None, left_whole: None }
    }

    pub fn shrunk(&self) -> Option<&(Case, Judgement)> {
        self.search.as_ref()?.smaller.as_ref()
    }

    pub fn smallest(&self) -> (&Case, &Judgement) {
        self.shrunk().map_or((&self.case, &self.judgement), |(case, judgement)| (case, judgement))
    }
}
