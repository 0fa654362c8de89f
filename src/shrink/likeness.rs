//! How near a wrong output is to the answer. A difference in rounding or in letter case is another
//! kind of failure than a wrong result, and shrinking must not slip from the one to the other.

use casesmith_checkers::compare::Comparison;

use crate::judge::Judgement;
use crate::model::{Case, Verdict};

/// The error up to which numbers are taken to differ only by rounding.
const ROUNDING: f64 = 1e-6;

/// A difference that many problems forgive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cosmetic {
    LetterCase,
    /// The real numbers agree to 6 digits.
    Rounding,
}

fn lenient(tolerance: Option<f64>) -> Comparison {
    let flags = tolerance.map(|tolerance| format!("float_tolerance={tolerance:e}"));
    format!("kattis:{}", flags.unwrap_or_default()).parse().expect("these flags are known")
}

fn differs(comparison: Comparison, case: &Case, judgement: &Judgement) -> bool {
    comparison.compare(case.answer.bytes(), &judgement.run.output).mismatch.is_some()
}

fn has_reals(case: &Case, judgement: &Judgement) -> bool {
    [case.answer.bytes(), &judgement.run.output].iter().any(|text| text.contains(&b'.'))
}

/// Says how a failed comparison differs, if only cosmetically. `used` is the comparison it failed.
pub fn cosmetic(used: Comparison, case: &Case, judgement: &Judgement) -> Option<Cosmetic> {
    let differs = |comparison| differs(comparison, case, judgement);
    if judgement.mismatch.is_none() || !differs(Comparison::TOKENS) {
        None
    } else if !differs(lenient(None)) {
        Some(Cosmetic::LetterCase)
    } else {
        let may_be_rounding = !used.has_tolerance() && has_reals(case, judgement);
        (may_be_rounding && !differs(lenient(Some(ROUNDING)))).then_some(Cosmetic::Rounding)
    }
}

/// Holds shrinking to failures that are about as plain to see as the original.
#[derive(Clone, Copy)]
pub struct Likeness {
    verdict: Verdict,
    /// A lenient comparison that the original output fails too.
    fails_even: Option<Comparison>,
}

impl Likeness {
    pub fn of(case: &Case, judgement: &Judgement) -> Self {
        let (verdict, fails) =
            (judgement.verdict, |tolerance| differs(lenient(tolerance), case, judgement));
        if verdict != Verdict::Wa || !fails(None) {
            return Self { verdict, fails_even: None };
        }
        // An error may shrink to a hundredth, and a large one to 1e-3.
        let mut tolerances =
            (3..=12).map(|digits| 0.1_f64.powi(digits)).filter(|_| has_reals(case, judgement));
        let tolerance = tolerances.find(|tolerance| fails(Some(10.0 * tolerance)));
        Self { verdict, fails_even: Some(lenient(tolerance)) }
    }

    pub fn verdict(self) -> Verdict {
        self.verdict
    }

    pub fn matches(self, case: &Case, judgement: &Judgement) -> bool {
        judgement.verdict == self.verdict
            && self.fails_even.is_none_or(|lenient| differs(lenient, case, judgement))
    }
}
