//! Counts over the cases of a run, which show when the run has tested less than it seems to.

use std::collections::{BTreeMap, HashMap};

use casesmith_checkers::situation::SituationSet;

use super::case::{Answer, Case, Review};
use super::case_id::Recipe;
use super::distinct::Distinct;
use super::fault::Fault;
use crate::hash::Hash;
use crate::units::count;

/// With fewer repeats than this, equal inputs may be chance.
const FEWEST_REPEATS: u64 = 3;
const MOST_REASONS: usize = 10_000;

/// What is counted of a case, without its bytes.
pub struct CaseFacts {
    hash: Hash,
    recipe: Option<Recipe>,
    pub situations: SituationSet,
    was_cleaned: bool,
    review: Option<Review>,
    /// Whether the answer is the reference's, and has nothing but white space.
    has_blank_answer: bool,
    pub has_answer: bool,
    rejections: Vec<String>,
}

impl CaseFacts {
    pub fn of(case: &Case) -> Self {
        Self {
            hash: case.hash,
            recipe: case.id.as_ref().filter(|_| case.path.is_none()).map(|id| id.recipe.clone()),
            situations: case.situations.clone(),
            was_cleaned: case.was_cleaned,
            review: case.answer.review(),
            has_answer: !matches!(case.answer, Answer::None),
            rejections: case.rejections.clone(),
            has_blank_answer: matches!(&case.answer, Answer::Reference(bytes, _) if bytes.trim_ascii().is_empty()),
        }
    }
}

#[derive(Default)]
pub struct CaseStats {
    pub cases: u64,
    pub distinct: Distinct,
    pub situations: SituationSet,
    cleaned: u64,
    unreviewed: u64,
    blank_answers: u64,
    unanswered: u64,
    /// How many generated inputs a validator rejected, by its reason without the numbers.
    rejections: BTreeMap<String, (u64, String)>,
    generated: u64,
    distinct_generated: Distinct,
    /// The first input of each profile and size, until two seeds have given different ones.
    first_inputs: HashMap<(String, u32), Hash>,
    seed_matters: bool,
}

impl CaseStats {
    pub fn add(&mut self, facts: &CaseFacts) {
        self.cases += 1;
        self.distinct.add(facts.hash);
        self.situations.add_all(&facts.situations);
        self.cleaned += u64::from(facts.was_cleaned);
        self.unreviewed += u64::from(facts.review == Some(Review::TooSlow));
        self.blank_answers += u64::from(facts.has_blank_answer);
        self.unanswered += u64::from(!facts.has_answer);
        for why in &facts.rejections {
            let kind = why.replace(|letter: char| letter.is_ascii_digit() || letter == '-', "");
            if self.rejections.len() < MOST_REASONS || self.rejections.contains_key(&kind) {
                self.rejections.entry(kind).or_insert_with(|| (0, why.clone())).0 += 1;
            }
        }
        let Some(Recipe { profile, size, .. }) = &facts.recipe else { return };
        self.generated += 1;
        self.distinct_generated.add(facts.hash);
        if !self.seed_matters {
            let first = self.first_inputs.entry((profile.clone(), *size)).or_insert(facts.hash);
            self.seed_matters = *first != facts.hash;
        }
    }

    /// Fails if the reference printed nothing on every case, since then nothing was tested. One
    /// case alone may well have an empty answer.
    pub fn expect_answers(&self) -> Result<(), Fault> {
        if self.cases > 0 && self.unanswered == self.cases {
            return Err(Fault::new(
                "the reference answered no case in time, so no output was compared; --where narrows the inputs, and --ref-time-limit waits longer",
            ));
        } else if self.cases < 2 || self.blank_answers < self.cases {
            return Ok(());
        }
        Err(Fault::new(format!(
            "the reference's answer was empty on all {}, so nothing was tested",
            count(self.cases, "case")
        )))
    }

    /// What the user should know of these cases, a clause each.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.cleaned > 0 {
            notes.push(format!(
                "{} had a byte-order mark or CRs, which were removed before any program ran",
                count(self.cleaned, "stored input")
            ));
        }
        if self.unreviewed > 0 {
            notes.push(format!(
                "{} went unconfirmed, since the reference was too slow or too large",
                count(self.unreviewed, "stored answer")
            ));
        }
        if (self.cases, self.blank_answers) == (1, 1) {
            notes.push("the reference's answer was empty".into());
        }
        if self.unanswered > 0 {
            notes.push(format!(
                "{} too much for the reference, and judged only for crashes and limits",
                count(self.unanswered, "case")
                    + if self.unanswered == 1 { " was" } else { " were" }
            ));
        }
        if let Some((_, commonest)) = self.rejections.values().max_by_key(|(times, _)| *times) {
            let rejected: u64 = self.rejections.values().map(|(times, _)| times).sum();
            let share = 100 * rejected / (rejected + self.generated);
            notes.push(format!("the validator dropped {share}% of the description's inputs, most often with: {commonest}"));
        }
        notes.extend(self.repeated_inputs());
        notes
    }

    fn repeated_inputs(&self) -> Option<String> {
        let distinct = self.distinct_generated.count();
        let repeats = self.generated.saturating_sub(self.first_inputs.len() as u64);
        let ignores_seed = !self.seed_matters && repeats >= FEWEST_REPEATS;
        let cause =
            if ignores_seed { ": the generator seems to ignore its seed argument" } else { "" };
        (ignores_seed || (self.generated > 0 && distinct * 10 <= self.generated)).then(|| {
            let (inputs, seeds) =
                (count(distinct, "distinct input"), count(self.generated, "seed"));
            format!("only {inputs} came from {seeds}{cause}")
        })
    }
}
