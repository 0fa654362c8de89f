//! A worker's part of a run: one case, and every solution that is still in the run.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::confirm;
use super::saved::Saved;
use super::selection::Item;
use crate::engine::Engine;
use crate::judge::{Case, Desk, Illegal, Judgement, Origin, Verdict};
use crate::problem::Maker;
use crate::problem::stored::StoredTest;
use crate::run::workers::Shift;
use crate::run::{Program, Start};

/// The first cases, which are the likeliest to fail, start fresh.
const FIRST_FRESH: usize = 6;

pub struct Entrant<'a> {
    pub program: &'a Program,
    /// The position of the failure that puts it out of the run.
    pub out_at: AtomicUsize,
}

pub struct Trial {
    pub index: Option<u64>,
    /// `None` for a saved failure that is no longer a fair and legal input.
    pub case: Option<Case>,
    /// For each entrant; `None` if it was out.
    pub judgements: Vec<Option<Result<Judgement>>>,
    pub generator_varies: bool,
}

/// About 1 in 32, spread so that it keeps step with no cycle of profiles.
fn starts_fresh(position: usize) -> bool {
    position < FIRST_FRESH || (position as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59 == 0
}

pub fn run(
    engine: &Engine,
    entrants: &[Entrant],
    keep_going: bool,
    shift: Shift,
    item: Item,
) -> Result<Trial> {
    let Shift { station, position, over } = shift;
    let start = if starts_fresh(position) { Start::Fresh } else { engine.usual_start() };
    let is_out = |entrant: &Entrant| over.load(Relaxed) || entrant.out_at.load(Relaxed) < position;
    let mut trial =
        Trial { index: item.index, case: None, judgements: Vec::new(), generator_varies: false };

    let give_up = &|_| entrants.iter().all(is_out);
    let mut desk = Desk { turn: position, give_up, ..Desk::new(engine, station, start) };
    let Some(mut case) = prepare(&mut desk, &item)? else { return Ok(trial) };
    if position == 0 {
        trial.generator_varies = generator_varies(&mut desk, &case)?;
    }
    let is_stored = matches!(item.origin, Origin::Stored(StoredTest { answer: Some(_), .. }));
    // While the answer is yet to be confirmed: whether it came from a warm start.
    let mut unconfirmed = (!is_stored).then_some(desk.ran_warm);

    for entrant in entrants {
        let give_up = &|_| is_out(entrant);
        let mut desk = Desk { turn: position, give_up, ..Desk::new(engine, station, start) };
        let mut attempt = || {
            let mut judgement = desk.judge(&case, entrant.program)?;
            if judgement.passed() {
                judgement.run.output = Vec::new();
                return Ok(judgement);
            }
            let answer_changed = match unconfirmed.take_if(|_| judgement.verdict == Verdict::Wa) {
                Some(was_warm) => confirm::answer(&mut desk, &mut case, was_warm)?,
                None => false,
            };
            if desk.ran_warm || answer_changed {
                judgement =
                    confirm::failure(&mut desk, &case, entrant.program, judgement, answer_changed)?;
            }
            if !judgement.passed() {
                desk.start = Start::Fresh;
                if generator_varies(&mut desk, &case)? {
                    (trial.generator_varies, case.id) = (true, None);
                }
                if !keep_going {
                    entrant.out_at.fetch_min(position, Relaxed);
                }
            }
            Ok(judgement)
        };
        trial.judgements.push((!is_out(entrant)).then(&mut attempt));
    }
    // A result may wait a while for its turn, and only a failure needs these.
    let needed = |judgement: &Judgement| !judgement.passed() || judgement.timed_out_first.is_some();
    if !trial.judgements.iter().flatten().flatten().any(needed) {
        (case.input, case.answer) = Default::default();
    }
    Ok(Trial { case: Some(case), ..trial })
}

fn prepare(desk: &mut Desk, item: &Item) -> Result<Option<Case>> {
    let case = desk.case(&item.origin);
    if item.index.is_some() {
        return case.map(Some);
    }
    match case {
        Err(error) if error.is::<Illegal>() => Ok(None),
        Ok(case) if !desk.engine.problem.is_fair(&case.input) => Ok(None),
        other => other.map(|case| Some(Case { id: Saved::id_of(&case), ..case })),
    }
}

/// Whether a user's generator makes other bytes from the same arguments.
fn generator_varies(desk: &mut Desk, case: &Case) -> Result<bool> {
    let (Some(id), None) = (&case.id, &case.path) else { return Ok(false) };
    match desk.engine.problem.generator(&id.recipe.profile)?.maker {
        Maker::Builtin(..) => Ok(false),
        Maker::Program(_) => Ok(desk.generate(&id.recipe)? != case.input),
    }
}
