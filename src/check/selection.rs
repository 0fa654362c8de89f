//! Which cases a run judges, in which order.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::model::{Origin, TestFile};
use crate::problem::Schedule;

pub enum Cases<'a> {
    Generated(Schedule<'a>),
    Listed(Vec<Origin>),
}

/// One of `count` slices, numbered from 1.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// How many of the slice's cases come before the one with this index.
    pub fn turn_of(self, index: u64) -> u64 {
        index / self.count
    }

    pub fn is_first(self) -> bool {
        self.number == 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

pub struct Selection<'a> {
    /// The samples, which go first.
    pub samples: Vec<TestFile>,
    /// Earlier failures, which go next.
    pub saved: Vec<PathBuf>,
    pub cases: Cases<'a>,
    /// How many cases the unsharded run has.
    pub count: Option<u64>,
    pub duration: Option<Duration>,
    pub shard: Shard,
}

pub struct Item {
    pub origin: Origin,
    pub place: Place,
}

/// Where a case stands in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Sample,
    Saved,
    /// With its number among the selected cases, from 0.
    Selected(u64),
}

impl Place {
    pub fn index(self) -> Option<u64> {
        match self {
            Self::Selected(index) => Some(index),
            Self::Sample | Self::Saved => None,
        }
    }
}

impl Selection<'_> {
    /// Selects all of `cases`, and nothing before them.
    pub fn of(cases: Cases<'_>) -> Selection<'_> {
        Selection {
            samples: Vec::new(),
            saved: Vec::new(),
            cases,
            count: None,
            duration: None,
            shard: Shard::WHOLE,
        }
    }

    fn end(&self) -> Option<u64> {
        match &self.cases {
            Cases::Generated(_) => self.count,
            Cases::Listed(list) => Some(self.count.unwrap_or(u64::MAX).min(list.len() as u64)),
        }
    }

    pub fn len(&self) -> Option<u64> {
        let in_shard = self.end()?.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count);
        Some(in_shard.saturating_add((self.samples.len() + self.saved.len()) as u64))
    }

    pub fn items(&self) -> impl Iterator<Item = Item> + Send {
        let samples = self.samples.iter().map(|test| (test.clone(), Place::Sample));
        let saved =
            self.saved.iter().map(|input| (TestFile::without_answer(input.clone()), Place::Saved));
        let before =
            samples.chain(saved).map(|(test, place)| Item { origin: Origin::Stored(test), place });
        let (first, began) = (self.shard.number - 1, Instant::now());
        let indices = (first..self.end().unwrap_or(u64::MAX)).step_by(self.shard.count as usize);
        let in_time = move |&index: &u64| {
            index == first || self.duration.is_none_or(|most| began.elapsed() < most)
        };
        before.chain(indices.take_while(in_time).map(|index| {
            let origin = match &self.cases {
                Cases::Generated(schedule) => Origin::Generated(schedule.recipe(index)),
                Cases::Listed(list) => list[index as usize].clone(),
            };
            Item { origin, place: Place::Selected(index) }
        }))
    }
}
