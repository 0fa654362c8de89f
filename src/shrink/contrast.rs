//! Which situations the failing inputs have and the passing ones lack.

use casesmith_checkers::situation::SituationSet;

const MOST_NAMED: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub inputs: u64,
    having: Vec<u64>,
}

impl Tally {
    pub fn having(&self, situation: usize) -> u64 {
        self.having.get(situation).copied().unwrap_or(0)
    }

    fn share(&self, situation: usize) -> f64 {
        self.having(situation) as f64 / self.inputs as f64
    }
}

#[derive(Debug, Clone, Default)]
pub struct Contrast {
    pub failing: Tally,
    pub passing: Tally,
}

impl Contrast {
    pub fn add(&mut self, situations: SituationSet, passed: bool) {
        let tally = if passed { &mut self.passing } else { &mut self.failing };
        tally.inputs += 1;
        tally.having.resize(SituationSet::CAPACITY, 0);
        situations.iter().for_each(|situation| tally.having[situation] += 1);
    }

    /// Those of a failing input's `situations` that best tell failing from passing, if any do.
    pub fn telling(&self, situations: SituationSet) -> Vec<usize> {
        if self.passing.inputs < 5 {
            return Vec::new();
        }
        let gap =
            |&situation: &usize| self.failing.share(situation) - self.passing.share(situation);
        let mut telling: Vec<_> = situations
            .iter()
            .filter(|&s| gap(&s) >= 0.5 && self.passing.share(s) <= 0.15)
            .collect();
        telling.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        let best = telling.first().map_or(0.0, gap);
        telling.retain(|situation| gap(situation) >= best - 0.1);
        telling.truncate(MOST_NAMED);
        telling
    }
}
