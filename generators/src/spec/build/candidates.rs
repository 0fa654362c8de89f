//! Finds the value nearest to a wish that a name's rules and trackers allow.

use casesmith_checkers::spec::expr::{Cond, Expr, NameId, Part};
use casesmith_checkers::spec::{Domain, Int, Interval, Operator, Relation, Rule};

use super::trackers::Tracker;
use super::wishes::Site;
use crate::source::Source;
use crate::spec::random;

/// How many neighbours of a wish are tried on each side, and how many if it must be prime.
const NEIGHBOURS: (usize, usize) = (8, 1600);
const RANDOM_TRIES: usize = 24;
const MOST_TRIAL_DIVISOR: i64 = 1000;

pub struct Search<'s, 'a> {
    pub site: &'s mut Site<'a>,
    pub name: NameId,
    pub domain: &'s Domain,
    /// The rules that a value of the domain may still break.
    pub loose: &'s [&'a Rule],
    pub trackers: &'s mut [Tracker<'a>],
    pub source: &'s mut Source,
    /// The line of what refused the last value.
    pub line: usize,
}

impl Search<'_, '_> {
    pub fn nearest(&mut self, wish: Int) -> Option<Int> {
        let start = self.domain.nearest(wish);
        if let Some(found) = self.walk(&start, 1) {
            return Some(found);
        }
        let mut suggested = Vec::from_iter(
            self.loose
                .iter()
                .flat_map(|rule| divisibility(self.site, self.name, &rule.cond, &start)),
        );
        suggested.extend(
            self.trackers
                .iter_mut()
                .filter(|tracker| tracker.names.contains(&self.name))
                .flat_map(Tracker::suggestions),
        );
        if let Some(found) =
            suggested.into_iter().find(|value| self.domain.contains(value) && self.accepts(value))
        {
            return Some(found);
        }
        let totals = &self.site.spec.layout.totals;
        let is_prime = self.loose.iter().any(|rule| {
            Part::Cond(&rule.cond)
                .any(totals, &mut |part| matches!(part, Part::Cond(Cond::Prime(_))))
        });
        let (reach, domain) = (if is_prime { NEIGHBOURS.1 } else { NEIGHBOURS.0 }, self.domain);
        let near = self.walk(&start, reach);
        if near.is_some() || domain.len() <= reach.into() {
            return near;
        }
        for number in 0..RANDOM_TRIES {
            let start = match number % 2 {
                0 => random::member(self.source, domain),
                _ => domain.nth(random::of_any_magnitude(self.source, &domain.len())),
            };
            if let Some(found) = self.walk(&start, 1) {
                return Some(found);
            }
        }
        self.walk(domain.low(), NEIGHBOURS.0).or_else(|| self.walk(domain.high(), NEIGHBOURS.0))
    }

    /// Tries up to `reach` values that are not used up on each side of `start`, the nearer first.
    fn walk(&mut self, start: &Int, reach: usize) -> Option<Int> {
        let first = self.next_free(start.clone(), 1);
        if first.as_ref() == Some(start) && self.accepts(start) {
            return first;
        }
        let mut fronts = [self.next_free(start + 1, 1), self.next_free(start - 1, -1)];
        for _ in 0..2 * reach - 1 {
            let distance = |side: &usize| fronts[*side].as_ref().map(|front| (front - start).abs());
            let side = (0..2).filter(|&side| fronts[side].is_some()).min_by_key(distance)?;
            let (value, step) = (fronts[side].take()?, [1, -1][side]);
            if self.accepts(&value) {
                return Some(value);
            }
            fronts[side] = self.next_free(&value + step, step);
        }
        None
    }

    /// The first member of the domain from `value` on, in steps of `step`, that is not used up.
    fn next_free(&mut self, mut value: Int, step: i64) -> Option<Int> {
        loop {
            let member = if step > 0 {
                self.domain.at_or_above(&value)
            } else {
                self.domain.at_or_below(&value)
            }?;
            value = member.clone();
            for tracker in
                self.trackers.iter_mut().filter(|tracker| tracker.names.contains(&self.name))
            {
                (value, self.line) =
                    (tracker.next_free(self.site, self.name, value, step), tracker.line);
            }
            if value == member {
                return Some(value);
            }
        }
    }

    fn accepts(&mut self, value: &Int) -> bool {
        let (site, name) = (&mut *self.site, self.name);
        let mut trackers = self.trackers.iter_mut().filter(|tracker| tracker.names.contains(&name));
        let refusal = trackers
            .find_map(|tracker| (!tracker.accepts(site, name, value)).then_some(tracker.line));
        let refusal = refusal.or_else(|| {
            self.loose
                .iter()
                .find(|rule| !site.estimator.allows(name, rule, value))
                .map(|rule| rule.line)
        });
        self.line = refusal.unwrap_or(self.line);
        refusal.is_none()
    }
}

/// Values near `wish` that meet a condition such as `x % k = r` or `n % x = 0`.
fn divisibility(site: &mut Site, name: NameId, cond: &Cond, wish: &Int) -> Vec<Int> {
    let (Cond::Compare(
        Expr::Binary(dividend, Operator::Remainder, divisor),
        Relation::Equal,
        rest,
    )
    | Cond::Compare(
        rest,
        Relation::Equal,
        Expr::Binary(dividend, Operator::Remainder, divisor),
    )) = cond.split_guard().1
    else {
        return Vec::new();
    };
    let mut at = |expr: &Expr, value: &Int| {
        site.estimator.supposing(name, Interval::point(value.clone()), |estimator| {
            estimator.estimate(expr).exact()
        })
    };
    let (Some(whole), Some(by), Some(rest)) =
        (at(dividend, wish), at(divisor, wish), at(rest, wish))
    else {
        return Vec::new();
    };
    let excess = &whole - &rest;
    if divisor.as_name() == Some(name) {
        let divides = |by: &Int| excess.mod_floor(by) == Int::ZERO;
        let small = (1..=MOST_TRIAL_DIVISOR)
            .map(Int::new)
            .take_while(|by| by * by <= excess.abs())
            .filter(divides);
        let mut divisors = Vec::from_iter(small.flat_map(|by| [excess.abs().div_floor(&by), by]));
        divisors.sort_by_key(|divisor| (divisor - wish).abs());
        return divisors;
    }
    // The name may be added to the dividend or taken from it.
    let Some(over) = Operator::Remainder.apply(&excess, &by) else { return Vec::new() };
    vec![wish - &over, &(wish - &over) + &by, wish + &over, &(wish + &over) - &by]
}
