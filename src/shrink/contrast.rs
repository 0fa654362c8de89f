//! Which situations the failing inputs have and the passing ones lack.

use casesmith_checkers::situation::SituationSet;

const MOST_NAMED: usize = 3;
/// With fewer failing or passing inputs than this, anything may set them apart.
const FEWEST_INPUTS: u64 = 5;
const WEAKEST_CORRELATION: f64 = 0.35;
/// A situation is named if its strength is at least this part of the best one's.
const NEAR_BEST: f64 = 0.75;

#[derive(Debug, Clone, Default)]
pub struct Counts {
    pub inputs: u64,
    having: Vec<u64>,
}

impl Counts {
    pub fn having(&self, situation: usize) -> u64 {
        self.having.get(situation).copied().unwrap_or(0)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Contrast {
    pub failing: Counts,
    pub passing: Counts,
}

impl Contrast {
    pub fn add(&mut self, situations: &SituationSet, passed: bool) {
        let tally = if passed { &mut self.passing } else { &mut self.failing };
        tally.inputs += 1;
        for situation in situations.iter() {
            if situation >= tally.having.len() {
                tally.having.resize(situation + 1, 0);
            }
            tally.having[situation] += 1;
        }
    }

    /// Picks those of a failing input's `situations` that best tell failing from passing, if any do.
    pub fn telling(&self, situations: &SituationSet) -> Vec<usize> {
        if self.passing.inputs.min(self.failing.inputs) < FEWEST_INPUTS {
            return Vec::new();
        }
        let mut ranked: Vec<_> =
            situations.iter().filter_map(|index| Some((self.strength(index)?, index))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let near_best =
            ranked.iter().take_while(|(strength, _)| *strength >= NEAR_BEST * ranked[0].0);
        near_best.take(MOST_NAMED).map(|&(_, index)| index).collect()
    }

    /// How well a situation goes with failing, if it does. The phi coefficient credits one of
    /// several ways to fail, such as each direction over an edge. The share of its inputs that fail
    /// discounts what shrinking's candidates merely have in common.
    fn strength(&self, situation: usize) -> Option<f64> {
        let tallies = [&self.failing, &self.passing];
        let [failed, passed] = tallies.map(|tally| tally.inputs as f64);
        let [failed_with, passed_with] = tallies.map(|tally| tally.having(situation) as f64);
        let with = failed_with + passed_with;
        let spread = (failed * passed * with * (failed + passed - with)).sqrt();
        let phi = (failed_with * passed - passed_with * failed) / spread.max(1.0);
        let is_needed_or_enough = failed_with == failed || failed_with >= 2.0 * passed_with;
        (phi >= WEAKEST_CORRELATION && is_needed_or_enough).then(|| phi * failed_with / with)
    }
}
