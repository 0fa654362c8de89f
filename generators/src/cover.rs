//! Picks a few of many candidates so that together they have every wanted trait, each in as many
//! different ways as there is room for.
//!
//! It is a local search: take some picks out, and put the best candidates in. A trait that stays
//! missing weighs more each round, which leads out of dead ends. All sums are of integers, so every
//! machine picks the same.

use std::cmp::Reverse;

use fixedbitset::{Block, FixedBitSet};

use crate::source::Source;

/// The rounds that every search takes. It goes on past them only while a trait is missing.
const LEAST_ROUNDS: usize = 80;
const MOST_ROUNDS: usize = 600;
/// The unit of worth, large enough to divide finely.
const UNIT: u64 = 1 << 30;
/// The number added to a candidate's count of traits, so that those with the fewest do not
/// dominate.
const GROUP_SIZE_OFFSET: u64 = 4;
/// The size of group in which a wanted trait is worth as much as one that weighs nothing.
const UNWANTED_GROUP_SIZE: u64 = 100;
/// The worth of a trait meeting all its possible partners, as a multiple of its own worth.
const ALL_PARTNERS_WORTH: u64 = 4;
/// The share of wanted traits that count as partners, from those in the smallest groups.
const PARTNER_PERCENT: usize = 30;
/// What a candidate gains by being twice as long.
const PER_DOUBLING: u64 = UNIT / 250;

/// The set of these traits, out of `count`.
fn trait_set(traits: impl IntoIterator<Item = usize>, count: usize) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(count);
    set.extend(traits);
    set
}

/// The number of traits in `set` that are not in `other`. Comparing the blocks directly is
/// faster than `difference_count`, which allows for sets of unequal sizes.
fn count_without(set: &[Block], other: &FixedBitSet) -> u64 {
    let blocks = set.iter().zip(&other.as_slice()[..set.len()]);
    blocks.map(|(block, other)| u64::from((block & !other).count_ones())).sum()
}

/// The sum of `weights` over the traits in both sets. It reads the blocks directly, since building
/// the intersection for every candidate slows the search.
fn weigh_shared(set: &FixedBitSet, other: &FixedBitSet, weights: &[u64]) -> u64 {
    let mut sum = 0;
    for (index, (block, other)) in set.as_slice().iter().zip(other.as_slice()).enumerate() {
        let mut shared = block & other;
        while shared != 0 {
            sum += weights[index * Block::BITS as usize + shared.trailing_zeros() as usize];
            shared &= shared - 1;
        }
    }
    sum
}

/// Some picks, and the traits that they have.
#[derive(Clone)]
struct Tally {
    picks: Vec<usize>,
    is_picked: Vec<bool>,
    times: Vec<u64>,
    /// The traits that some pick has together with each trait.
    partners: Vec<FixedBitSet>,
    variety: u64,
}

pub struct Cover<'a> {
    candidates: &'a [Vec<usize>],
    weights: &'a [u64],
    sets: Vec<FixedBitSet>,
    bonuses: Vec<u64>,
    /// What each trait is worth the first time. Each further time is worth half the one before.
    worths: Vec<u64>,
    /// The traits that do not count as partners, since any rich candidate has most of them.
    common: FixedBitSet,
    /// The worth of one more partner to each trait.
    per_partner: Vec<u64>,
}

/// Computes each trait's worth, which falls with the size of the groups that it comes in.
///
/// A trait that comes a hundred at a time is worth little, or rich candidates would take all the
/// spare room from those that are one special case each.
fn worths(candidates: &[Vec<usize>], weights: &[u64]) -> Vec<u64> {
    let (mut group_sizes, mut times) = (vec![0; weights.len()], vec![0; weights.len()]);
    for traits in candidates {
        let group_size =
            GROUP_SIZE_OFFSET + traits.iter().filter(|&&one| weights[one] > 0).count() as u64;
        for &one in traits {
            group_sizes[one] += group_size;
            times[one] += 1;
        }
    }
    let worth = |one: usize| match weights[one] {
        0 => UNIT / UNWANTED_GROUP_SIZE,
        _ => UNIT * times[one] / group_sizes[one].max(1),
    };
    (0..weights.len()).map(worth).collect()
}

impl<'a> Cover<'a> {
    /// Prepares a search.
    ///
    /// A candidate is a list of distinct indices into `weights`, which says how much it hurts to
    /// miss each trait. One that weighs nothing only adds variety.
    pub fn new(candidates: &'a [Vec<usize>], weights: &'a [u64]) -> Self {
        let count = weights.len();
        let set = |traits: &Vec<usize>| trait_set(traits.iter().copied(), count);
        let sets: Vec<_> = candidates.iter().map(set).collect();
        let worths = worths(candidates, weights);
        let mut wanted: Vec<_> = (0..count).filter(|&one| weights[one] > 0).collect();
        wanted.sort_by_key(|&one| Reverse(worths[one]));
        let common =
            trait_set(wanted.split_off((wanted.len() * PARTNER_PERCENT).div_ceil(100)), count);

        let mut possible = vec![FixedBitSet::with_capacity(count); count];
        for (traits, set) in candidates.iter().zip(&sets) {
            traits.iter().for_each(|&one| possible[one].union_with(set));
        }
        let per_partner = |one: usize| match weights[one] {
            0 => 0,
            _ => {
                ALL_PARTNERS_WORTH * worths[one]
                    / count_without(possible[one].as_slice(), &common).max(1)
            }
        };
        let per_partner = (0..count).map(per_partner).collect();
        let bonuses = vec![0; sets.len()];
        Self { candidates, weights, sets, bonuses, worths, common, per_partner }
    }

    /// Prefers long candidates a little, since they also hold more of what has no name.
    pub fn with_lengths(self, lengths: impl Iterator<Item = usize>) -> Self {
        let bonuses =
            lengths.map(|length| PER_DOUBLING * u64::from((length + 1).ilog2())).collect();
        Self { bonuses, ..self }
    }

    /// Picks `count` candidates, or all if there are fewer.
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
            if self.score(&current) > self.score(&best) {
                best = current.clone();
            }
        }
        best.picks
    }

    /// Picks a few candidates that together have every wanted trait that any has.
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

    fn score(&self, tally: &Tally) -> impl Ord {
        let missed: u64 = self.missing(tally).map(|one| self.weights[one]).sum();
        (Reverse(missed), tally.variety)
    }

    fn tally(&self, picks: impl IntoIterator<Item = usize>) -> Tally {
        let traits = self.weights.len();
        let mut tally = Tally {
            picks: Vec::new(),
            is_picked: vec![false; self.candidates.len()],
            times: vec![0; traits],
            partners: vec![self.common.clone(); traits],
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
            tally.partners[one].union_with(&self.sets[candidate]);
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

    /// The urgency of the missing traits of the best candidate to add, and that candidate.
    fn next(&self, tally: &Tally, urgency: &[u64]) -> Option<(u64, usize)> {
        let missing = trait_set(self.missing(tally), urgency.len());
        let is_complete = missing.is_clear();
        let (mut most, mut tied) = (0, Vec::with_capacity(self.sets.len()));
        for free in (0..self.sets.len()).filter(|&candidate| !tally.is_picked[candidate]) {
            let gain =
                if is_complete { 0 } else { weigh_shared(&self.sets[free], &missing, urgency) };
            if gain > most {
                most = gain;
                tied.clear();
            }
            if gain == most {
                tied.push(free);
            }
        }
        // Of equals, the first wins.
        let best = tied
            .into_iter()
            .min_by_key(|&candidate| Reverse(self.added_variety(tally, candidate)))?;
        Some((most, best))
    }

    fn added_variety(&self, tally: &Tally, candidate: usize) -> u64 {
        let set = self.sets[candidate].as_slice();
        let worth = |&one: &usize| {
            let new_partners = count_without(set, &tally.partners[one]);
            (self.worths[one] >> tally.times[one].min(63)) + new_partners * self.per_partner[one]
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
    fn spare_room_goes_to_a_trait_with_a_new_partner() {
        assert_eq!(best(&[&[0, 1], &[0, 1], &[0, 2]], &[1, 0, 0], 2), [0, 2]);
    }
}
