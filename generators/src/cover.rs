//! Picks a few of many candidates so that together they have every wanted trait, each in as many
//! different ways as there is room for.
//!
//! It is a local search: take some picks out, and put the best candidates in. A trait that stays
//! missing weighs more each round, which leads out of dead ends. All sums are of integers, so every
//! machine picks the same.

use std::cmp::Reverse;

use crate::source::Source;

/// The search goes on past the least number of rounds only while a trait is missing.
const LEAST_ROUNDS: usize = 80;
const MOST_ROUNDS: usize = 600;
/// The unit of worth, large enough to divide finely.
const UNIT: u64 = 1 << 30;
/// Added to the number of traits that come together, so that the barest candidates do not rule.
const LEAST_CROWD: u64 = 4;
/// A trait that weighs nothing is worth as much as a wanted one that comes in a crowd of this many.
const UNWANTED_CROWD: u64 = 100;
/// Meeting all its possible companions is worth this many times the trait itself.
const COMPANY: u64 = 4;
/// The share of wanted traits that count as companions, from the least crowded.
const COMPANION_PERCENT: usize = 30;
/// What a candidate gains by being twice as long.
const PER_DOUBLING: u64 = UNIT / 250;

#[derive(Clone)]
struct Bits(Vec<u64>);

impl Bits {
    fn of(members: impl IntoIterator<Item = usize>, capacity: usize) -> Self {
        let mut words = vec![0; capacity.div_ceil(64)];
        members.into_iter().for_each(|member| words[member / 64] |= 1 << (member % 64));
        Self(words)
    }

    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    fn len_without(&self, other: &Self) -> u64 {
        self.0
            .iter()
            .zip(&other.0)
            .map(|(word, other)| u64::from((word & !other).count_ones()))
            .sum()
    }

    /// The sum of `weights` over the members of both.
    fn weigh_shared(&self, other: &Self, weights: &[u64]) -> u64 {
        let mut sum = 0;
        for (number, (word, other)) in self.0.iter().zip(&other.0).enumerate() {
            let mut shared = word & other;
            while shared != 0 {
                sum += weights[number * 64 + shared.trailing_zeros() as usize];
                shared &= shared - 1;
            }
        }
        sum
    }
}

/// What some picks have.
#[derive(Clone)]
struct Tally {
    picks: Vec<usize>,
    is_picked: Vec<bool>,
    times: Vec<u64>,
    /// For each trait, those that a pick has together with it.
    company: Vec<Bits>,
    variety: u64,
}

pub struct Cover<'a> {
    candidates: &'a [Vec<usize>],
    weights: &'a [u64],
    sets: Vec<Bits>,
    bonuses: Vec<u64>,
    /// What each trait is worth the first time. Each further time is worth half the one before.
    worths: Vec<u64>,
    /// The traits that are no companions, since any rich candidate has most of them.
    crowded: Bits,
    /// For each trait, what one more companion is worth.
    per_companion: Vec<u64>,
}

/// A trait that comes a hundred at a time is worth little, or rich candidates would take all the
/// spare room from those that are one special case each.
fn worths(candidates: &[Vec<usize>], weights: &[u64]) -> Vec<u64> {
    let (mut crowds, mut times) = (vec![0; weights.len()], vec![0; weights.len()]);
    for traits in candidates {
        let crowd = LEAST_CROWD + traits.iter().filter(|&&one| weights[one] > 0).count() as u64;
        for &one in traits {
            crowds[one] += crowd;
            times[one] += 1;
        }
    }
    let worth = |one: usize| match weights[one] {
        0 => UNIT / UNWANTED_CROWD,
        _ => UNIT * times[one] / crowds[one].max(1),
    };
    (0..weights.len()).map(worth).collect()
}

impl<'a> Cover<'a> {
    /// A candidate is a list of distinct indices into `weights`, which says how much it hurts to
    /// miss each trait. One that weighs nothing only adds variety.
    pub fn new(candidates: &'a [Vec<usize>], weights: &'a [u64]) -> Self {
        let count = weights.len();
        let set = |traits: &Vec<usize>| Bits::of(traits.iter().copied(), count);
        let sets: Vec<_> = candidates.iter().map(set).collect();
        let worths = worths(candidates, weights);
        let mut wanted: Vec<_> = (0..count).filter(|&one| weights[one] > 0).collect();
        wanted.sort_by_key(|&one| Reverse(worths[one]));
        let crowded =
            Bits::of(wanted.split_off((wanted.len() * COMPANION_PERCENT).div_ceil(100)), count);

        let mut possible = vec![Bits::of([], count); count];
        for (traits, set) in candidates.iter().zip(&sets) {
            traits.iter().for_each(|&one| possible[one].add(set));
        }
        let per_companion = |one: usize| match weights[one] {
            0 => 0,
            _ => COMPANY * worths[one] / possible[one].len_without(&crowded).max(1),
        };
        let per_companion = (0..count).map(per_companion).collect();
        let bonuses = vec![0; sets.len()];
        Self { candidates, weights, sets, bonuses, worths, crowded, per_companion }
    }

    /// Prefers long candidates a little, since they also hold more of what has no name.
    pub fn with_lengths(self, lengths: impl Iterator<Item = usize>) -> Self {
        let bonuses =
            lengths.map(|length| PER_DOUBLING * u64::from((length + 1).ilog2())).collect();
        Self { bonuses, ..self }
    }

    /// `count` candidates, or all if there are fewer.
    pub fn best(&self, count: usize) -> Vec<usize> {
        let count = count.min(self.candidates.len());
        let mut urgency = self.weights.to_vec();
        let mut current = self.filled(self.tally([]), count, &urgency);
        let mut best = current.clone();
        let mut source = Source::new("cover", 0, 0);
        for round in 0..MOST_ROUNDS {
            if round >= LEAST_ROUNDS && self.missing(&best).next().is_none() {
                break;
            }
            let mut kept = current.picks;
            for _ in 0..source.range(1..=3).min(count) {
                kept.swap_remove(source.below(kept.len()));
            }
            current = self.filled(self.tally(kept), count, &urgency);
            self.missing(&current).for_each(|one| urgency[one] += self.weights[one]);
            if self.merit(&current) > self.merit(&best) {
                best = current.clone();
            }
        }
        best.picks
    }

    /// Few candidates that have every wanted trait that any has.
    pub fn few(&self) -> Vec<usize> {
        let mut tally = self.tally([]);
        while let Some((1.., next)) = self.next(&tally, self.weights) {
            self.pick(&mut tally, next);
        }
        tally.picks
    }

    fn missing(&self, tally: &Tally) -> impl Iterator<Item = usize> {
        let is_within_reach = |one: usize| self.weights[one] > 0 && self.worths[one] > 0;
        (0..self.weights.len()).filter(move |&one| tally.times[one] == 0 && is_within_reach(one))
    }

    fn merit(&self, tally: &Tally) -> impl Ord {
        let missed: u64 = self.missing(tally).map(|one| self.weights[one]).sum();
        (Reverse(missed), tally.variety)
    }

    fn tally(&self, picks: impl IntoIterator<Item = usize>) -> Tally {
        let traits = self.weights.len();
        let mut tally = Tally {
            picks: Vec::new(),
            is_picked: vec![false; self.candidates.len()],
            times: vec![0; traits],
            company: vec![self.crowded.clone(); traits],
            variety: 0,
        };
        picks.into_iter().for_each(|candidate| self.pick(&mut tally, candidate));
        tally
    }

    fn pick(&self, tally: &mut Tally, candidate: usize) {
        tally.variety += self.added_variety(tally, candidate);
        tally.picks.push(candidate);
        tally.is_picked[candidate] = true;
        for &one in &self.candidates[candidate] {
            tally.times[one] += 1;
            tally.company[one].add(&self.sets[candidate]);
        }
    }

    fn filled(&self, mut tally: Tally, count: usize, urgency: &[u64]) -> Tally {
        while tally.picks.len() < count
            && let Some((_, next)) = self.next(&tally, urgency)
        {
            self.pick(&mut tally, next);
        }
        tally
    }

    /// The best one to add, after the urgency of the missing traits that it has.
    fn next(&self, tally: &Tally, urgency: &[u64]) -> Option<(u64, usize)> {
        let missing = Bits::of(self.missing(tally), urgency.len());
        let free = (0..self.sets.len()).filter(|&candidate| !tally.is_picked[candidate]);
        let gains: Vec<_> =
            free.map(|free| (self.sets[free].weigh_shared(&missing, urgency), free)).collect();
        let most = gains.iter().max()?.0;
        // Backwards, since the last of equals wins.
        let tied = gains.into_iter().rev().filter(|&(gain, _)| gain == most);
        tied.max_by_key(|&(_, candidate)| self.added_variety(tally, candidate))
    }

    fn added_variety(&self, tally: &Tally, candidate: usize) -> u64 {
        let worth = |&one: &usize| {
            let companions = self.sets[candidate].len_without(&tally.company[one]);
            (self.worths[one] >> tally.times[one].min(63)) + companions * self.per_companion[one]
        };
        self.bonuses[candidate] + self.candidates[candidate].iter().map(worth).sum::<u64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(candidates: &[&[usize]], weights: &[u64], count: usize) -> Vec<usize> {
        let candidates: Vec<_> = candidates.iter().map(|traits| traits.to_vec()).collect();
        let mut picks = Cover::new(&candidates, weights).best(count);
        picks.sort();
        picks
    }

    #[test]
    fn a_cover_is_found_where_the_greediest_pick_leads_astray() {
        assert_eq!(best(&[&[0, 1, 3, 4], &[0, 1, 2], &[3, 4, 5]], &[1; 6], 2), [1, 2]);
    }

    #[test]
    fn a_heavy_trait_beats_several_light_ones() {
        assert_eq!(best(&[&[0, 1, 2], &[3]], &[1, 1, 1, 100], 1), [1]);
    }

    #[test]
    fn spare_room_goes_to_a_trait_in_new_company() {
        assert_eq!(best(&[&[0, 1], &[0, 1], &[0, 2]], &[1, 0, 0], 2), [0, 2]);
    }
}
