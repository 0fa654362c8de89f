//! The wishes for counts and lengths, which decide how large an input is.

use casesmith_checkers::spec::estimate::Estimator;
use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::layout::ROOT;
use casesmith_checkers::spec::{Domain, Int, Interval};

use super::planner::Planner;
use super::profiles::{Counts, Shape, Values};
use crate::spec::build::Site;
use crate::spec::random;
use crate::spec::structure::Graph;

/// The most turns that an input is planned to have, in all its loops.
pub const MOST_VALUES: usize = 26_000_000;
/// About how many values and how many tests go into an input that packs small tests.
const PACKED: (usize, usize) = (600, 40);

/// The fewest turns that the input can have in all, if a count has this value.
pub fn least_volume(estimator: &mut Estimator, name: NameId, value: &Int) -> usize {
    estimator.supposing(name, Interval::point(value.clone()), |estimator| {
        let layout = estimator.layout;
        let mut turns = vec![1_usize; layout.loops.len()];
        for over in 1..turns.len() {
            let count = estimator.least_count(over).count().max(1);
            turns[over] = turns[layout.loops[over].parent].saturating_mul(count);
        }
        turns.into_iter().fold(0, usize::saturating_add)
    })
}

impl Planner<'_> {
    /// How the counts are picked. After a dead end, they are picked more freely.
    fn counts(&self, site: &Site) -> Counts {
        if site.retries[ROOT] > 2 { Counts::Any } else { self.profile.counts }
    }

    /// Sets the size for a new try at the input. If the size itself may be in the way, it moves.
    pub(super) fn begin_sizes(&mut self, site: &mut Site) {
        let (asked, retry) = (self.sizes.0, site.retries[ROOT] as usize);
        self.size = match retry {
            ..4 => asked,
            _ if asked >> (retry - 3).min(32) > 8 => asked >> (retry - 3),
            _ if retry < 8 => asked,
            _ => self.source.range(0..=asked.min(8) + retry / 2),
        };
        // The names before the size must leave room for it.
        if let Some(size) = self.structure.size.filter(|&size| {
            retry < 2 && site.home(size) == ROOT && self.counts(site) != Counts::Swapped
        }) {
            let bounds = &site.spec.bounds[size];
            site.estimator.bounds.to_mut()[size] =
                bounds.within(bounds.nearest(asked.into()), bounds.high().clone());
        }
    }

    /// Sets the size of one test among several. The first has the size that was asked for.
    pub(super) fn begin_test(&mut self, site: &Site, over: LoopId) {
        let is_own = self
            .structure
            .size
            .is_some_and(|size| site.spec.layout.is_within(site.home(size), over));
        let (position, retry) = (site.turn(over).position, site.retries[over] as usize);
        if !is_own || site.retries[ROOT] >= 4 || (position == 0 && retry < 3) {
            return;
        }
        let asked = self.sizes.0;
        self.size = match self.counts(site) {
            _ if retry >= 3 => self.source.range(0..=asked.min(8) + retry),
            Counts::LargeThenSmall => self.source.range(1..=(asked / 2).clamp(1, 4)),
            Counts::Least | Counts::Greatest | Counts::MostTests => asked,
            _ => self.source.range(0..=asked).max(self.source.range(0..=asked)),
        };
    }

    /// Whether a name that only limits the values of a list is drawn as a count would be.
    pub(super) fn is_sized_limit(&mut self, site: &Site, name: NameId) -> bool {
        let is_free = !matches!(
            self.values(site),
            Values::Least | Values::Greatest | Values::Uniform | Values::Ends
        );
        is_free
            && !self.structure.names[name].limits.is_empty()
            && self.names[name].source.chance(1, 2)
    }

    pub(super) fn count(&mut self, site: &mut Site, name: NameId, domain: &Domain) -> Int {
        let (home, counts) = (site.home(name), self.counts(site));
        let is_size = self.structure.size == Some(name);
        let is_exact = is_size
            && (home == ROOT
                || self.structure.tests.is_some_and(|tests| tests.over == home)
                || site.turn(home).position == 0);
        let mut wish = match counts {
            Counts::Swapped if is_size => domain.low().clone(),
            _ if is_exact => self.size.into(),
            _ if self.structure.tests.is_some_and(|tests| tests.count == Some(name)) => {
                self.test_count(site, domain)
            }
            _ => self.other_count(site, name, domain, is_size),
        };
        // A budget is shared among the turns to come.
        let is_first = site.turn(home).position == 0 && counts != Counts::MostTests;
        if site.spec.rules[name].iter().any(|rule| rule.has_total)
            && home != ROOT
            && !(is_exact && is_first)
        {
            let left = Int::from(site.turns_left(home));
            let share = (domain.high() - domain.low()).div_ceil(&left);
            wish =
                wish.min(domain.low() + &(&share * if counts == Counts::Greatest { 1 } else { 2 }));
        }
        let wish = domain.nearest(wish);
        if is_exact && is_first { wish } else { self.within_volume(site, name, domain.low(), wish) }
    }

    fn test_count(&mut self, site: &mut Site, domain: &Domain) -> Int {
        let volume = self
            .structure
            .size
            .map_or(1, |size| least_volume(&mut site.estimator, size, &self.size.into()));
        let packed = (PACKED.0 / volume.max(self.size).max(1)).clamp(1, PACKED.1);
        match self.counts(site) {
            Counts::Least | Counts::OneTest => {
                domain.low().clone().max(Int::new((self.profile.values != Values::Least).into()))
            }
            Counts::MostTests => domain.high().clone(),
            Counts::LargeThenSmall => self.source.range(2..=4).into(),
            Counts::Greatest => Int::ONE,
            Counts::Any | Counts::Swapped => self.source.range(packed.div_ceil(4)..=packed).into(),
        }
    }

    /// A count other than the size, or the size in a later turn.
    fn other_count(&mut self, site: &Site, name: NameId, domain: &Domain, is_size: bool) -> Int {
        let (size, is_largest) = (self.size, self.size >= self.sizes.1);
        let most = match (is_size, is_largest && size > 40) {
            (true, _) => size.into(),
            (false, true) => domain.high().clone(),
            (false, false) => {
                (2 * size + 1).max(if self.structure.size.is_some() { 3 } else { 8 }).into()
            }
        };
        let most = domain.nearest(most);
        let layout = &site.spec.layout;
        let edges_of = |graph: &&Graph| {
            layout.loops[site.home(graph.ends[0])]
                .visits
                .iter()
                .any(|visit| visit.count.as_name() == Some(name))
        };
        let vertices = self.structure.graphs.iter().find(edges_of).map(|graph| {
            graph
                .vertices
                .and_then(|vertices| site.get(vertices))
                .map_or(size, |count| count.count())
        });
        let (counts, source) = (self.counts(site), &mut self.names[name].source);
        match (counts, self.profile.shape, vertices) {
            (Counts::Least, ..) => domain.low().clone(),
            (Counts::Greatest, _, Some(vertices)) if vertices <= 40 => (vertices * vertices).into(),
            (Counts::Greatest, ..) => most,
            (Counts::Swapped, ..) => {
                if is_largest {
                    most
                } else {
                    size.into()
                }
            }
            (_, Some(Shape::Graph(shape)), Some(vertices)) => {
                let most = if is_largest { MOST_VALUES } else { 4 * size + 800 };
                (shape.usual_edges(vertices).min(most) + source.pick(&[0, 0, 0, 1, 2])).into()
            }
            _ if size > 1000 => {
                if source.chance(3, 4) {
                    most
                } else {
                    size.into()
                }
            }
            _ => match source.below(10) {
                0 => domain.low().clone(),
                1 => most,
                2 | 3 => size.into(),
                _ => random::within(source, &Interval::new(domain.low().clone(), most)),
            },
        }
    }

    /// Lowers a count until the input need not be far larger than its size suggests.
    fn within_volume(&mut self, site: &mut Site, name: NameId, least: &Int, wish: Int) -> Int {
        let is_largest = self.sizes.0 >= self.sizes.1 || self.counts(site) == Counts::MostTests;
        let most = if is_largest {
            MOST_VALUES
        } else {
            (16 * self.sizes.0.saturating_pow(2) + 4096).min(MOST_VALUES)
        };
        let mut fits = |count: &Int| least_volume(&mut site.estimator, name, count) <= most;
        if wish <= Int::new(4) || fits(&wish) {
            return wish;
        }
        let (mut fitting, mut too_large) = (least.clone(), wish);
        while &too_large - &fitting > Int::ONE {
            let middle = (&fitting + &too_large).div_floor(&Int::new(2));
            if fits(&middle) { fitting = middle } else { too_large = middle }
        }
        fitting
    }
}
