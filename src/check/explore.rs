//! Puts some cases of a run to uses that no plan can foresee: inputs with rare answers, and inputs
//! with the constants of the solutions' sources.
//!
//! Such a case rests only on the cases up to a fixed point before it, so `--jobs` changes nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use anyhow::Result;
use casesmith_generators::source::Source;
use casesmith_generators::spec::Constants;

use crate::judge::Judge;
use crate::model::{Answer, Bytes, Case};
use crate::problem::roles::{Explorer, Strictness};

/// The turns at which what is known is first handed on. After those it is every `LATER_STEP`.
const FIRST_STEPS: [u64; 3] = [8, 16, 32];
const LATER_STEP: u64 = 64;
/// How many inputs the reference may be asked about, for one case.
const MOST_TRIES: usize = 8;
/// With more kinds of answer than this, the words are data and not kinds.
const MOST_KINDS: usize = 12;
const MOST_EXAMPLES: usize = 12;
const LONGEST_EXAMPLE: usize = 2000;
/// The kind of every number but 0 and -1.
const NUMBER: &[u8] = b"1";

/// What is kept of a case: the kinds of its answer's lines, and its input if that is short.
pub struct Seen(BTreeSet<Vec<u8>>, Option<Bytes>);

impl Seen {
    pub fn of(case: &Case) -> Self {
        let lines = case.answer.bytes().split(|&byte| byte == b'\n').take(200);
        let words = lines
            .filter_map(|line| line.split(u8::is_ascii_whitespace).next())
            .filter(|word| !word.is_empty());
        let kind = |word: &[u8]| match word {
            b"0" | b"-1" => word.to_ascii_lowercase(),
            _ if word.len() > 16 || word.iter().any(u8::is_ascii_digit) => NUMBER.into(),
            _ => word.to_ascii_lowercase(),
        };
        Self(
            words.map(kind).collect(),
            Some(case.input.clone()).filter(|input| input.len() <= LONGEST_EXAMPLE),
        )
    }
}

/// For each kind of answer, how many cases had it and the latest of their inputs.
#[derive(Clone, Default)]
struct Kinds {
    cases: u64,
    all: BTreeMap<Vec<u8>, (u64, VecDeque<Bytes>)>,
}

impl Kinds {
    fn is_rare(&self, kind: &[u8]) -> bool {
        self.all.len() <= MOST_KINDS
            && 4 * self.all.get(kind).map_or(0, |(times, _)| *times) < self.cases
    }
}

#[derive(Default)]
struct Known {
    present: Kinds,
    /// What was known after so many turns, for the last few steps.
    handed_on: BTreeMap<u64, Arc<Kinds>>,
}

pub struct Exploration<'a> {
    explorer: &'a dyn Explorer,
    constants: Constants,
    seed: u64,
    known: Mutex<Known>,
    has_news: Condvar,
}

/// The last step at which knowledge is handed on, up to `turn`.
fn last_step(turn: u64) -> u64 {
    let first = FIRST_STEPS.into_iter().rfind(|&step| step <= turn).unwrap_or(0);
    first.max(turn / LATER_STEP * LATER_STEP)
}

impl<'a> Exploration<'a> {
    pub fn new(explorer: &'a dyn Explorer, sources: &[String], seed: u64) -> Self {
        Self {
            explorer,
            constants: Constants::of_sources(sources),
            seed,
            known: Mutex::default(),
            has_news: Condvar::new(),
        }
    }

    /// Takes in the next generated case of the run.
    pub fn learn(&self, Seen(kinds, input): Seen) {
        let Known { present, handed_on } = &mut *self.known.lock().unwrap();
        present.cases += 1;
        for kind in kinds {
            if present.all.len() <= MOST_KINDS || present.all.contains_key(&kind) {
                let (times, examples) = present.all.entry(kind).or_default();
                *times += 1;
                examples.extend(input.clone());
                examples.drain(..examples.len().saturating_sub(MOST_EXAMPLES));
            }
        }
        if last_step(present.cases) == present.cases {
            handed_on.insert(present.cases, Arc::new(present.clone()));
            handed_on.retain(|step, _| step + 3 * LATER_STEP > present.cases);
            self.has_news.notify_all();
        }
    }

    /// Waits for what the case of this turn may rest on, unless the run ends first.
    fn known_at(&self, judge: &Judge, turn: u64) -> Option<Arc<Kinds>> {
        // Later on, a case looks back further, so that no worker waits for a slow one.
        let step = last_step(if turn < 2 * LATER_STEP {
            turn.min(LATER_STEP / 2)
        } else {
            turn - LATER_STEP
        });
        let mut known = self.known.lock().unwrap();
        while !known.handed_on.contains_key(&step) && !judge.is_over() {
            known = self.has_news.wait_timeout(known, Duration::from_millis(5)).unwrap().0;
        }
        known.handed_on.get(&step).cloned()
    }

    /// Makes the case of the run's `turn`, which has this `index`, if that is one for exploring.
    pub fn case(&self, judge: &mut Judge, turn: u64, index: u64) -> Result<Option<Case>> {
        let source = &mut Source::new("explore", self.seed, index);
        if turn % 10 == 8 && !self.constants.is_empty() {
            return legal_case(judge, self.explorer.fresh(&self.constants, source));
        } else if turn < FIRST_STEPS[0] || turn % 5 != 1 {
            return Ok(None);
        }
        let Some(kinds) = self.known_at(judge, turn) else { return Ok(None) };
        let rare = Vec::from_iter(
            kinds
                .all
                .iter()
                .filter(|(kind, (_, examples))| kinds.is_rare(kind) && !examples.is_empty()),
        );
        let is_one_sided = kinds.all.len() == 1 && !kinds.all.contains_key(NUMBER);
        for _ in (0..MOST_TRIES).take_while(|_| is_one_sided || !rare.is_empty()) {
            let input = match rare.is_empty() || source.chance(1, 4) {
                true => self.explorer.fresh(&Constants::default(), source),
                false => {
                    let (_, (_, examples)) = source.pick(&rare);
                    self.explorer.mutate(&examples[source.below(examples.len())], source)
                }
            };
            let Some(case) = legal_case(judge, input)? else { continue };
            if matches!(case.answer, Answer::None)
                || Seen::of(&case).0.iter().any(|kind| kinds.is_rare(kind))
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}

fn legal_case(judge: &mut Judge, input: Option<Vec<u8>>) -> Result<Option<Case>> {
    let Some(case) =
        input.map(|input| Case::new(input, judge.engine.problem.groups.usual().clone()))
    else {
        return Ok(None);
    };
    let objection = judge
        .validate(&case.group, &case.input, Strictness::Exact)
        .map_err(|error| case.locate(error))?;
    objection.is_none().then(|| judge.solve_if_able(case)).transpose()
}
