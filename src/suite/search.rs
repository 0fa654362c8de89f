//! Looks for cases that fail the wrong solutions which a suite lets through.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::candidate::Candidate;
use super::panel::{Doubt, Mark, Member};
use crate::engine::{Engine, Event};
use crate::judge::{Desk, Origin};
use crate::problem::case_id::Recipe;
use crate::run::Start;
use crate::run::workers::Shift;

/// Unless a time is given, the search ends at whichever of these comes first.
const USUAL_CASES: usize = 30_000;
const USUAL_TIME: Duration = Duration::from_secs(30);

/// A case that gives a solution the verdict that it should get, or shows that it is flaky.
pub struct Catch {
    /// Its place among the survivors.
    pub survivor: usize,
    pub candidate: Candidate,
    pub mark: Mark,
}

/// The first catch for each survivor that has one, and how many cases were tried.
pub fn search(
    engine: &Engine,
    survivors: &[&Member],
    recipes: impl Iterator<Item = Recipe> + Send,
    time: Option<Duration>,
) -> Result<(Vec<Catch>, usize)> {
    let (most, duration) = time.map_or((USUAL_CASES, USUAL_TIME), |time| (usize::MAX, time));
    let cases = time.is_none().then_some(most as u64);
    (engine.tell)(Event::Began { doing: "searching", cases, duration: Some(duration) });
    let caught_at: Vec<_> = survivors.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
    let work = |Shift { station, position, over }: Shift, recipe: Recipe| {
        let origin = Origin::Generated(recipe.clone());
        let case = Desk::new(engine, station, engine.usual_start()).case(&origin)?;
        let mut catches = Vec::new();
        if !engine.problem.is_fair(&case.input) {
            return Ok(catches);
        }
        for (survivor, member) in survivors.iter().enumerate() {
            let Member { expected, program, .. } = member;
            let give_up = &|_| over.load(Relaxed) || caught_at[survivor].load(Relaxed) < position;
            let mut desk = Desk {
                turn: position,
                give_up,
                ..Desk::new(engine, station, engine.usual_start())
            };
            let mut attempt = || {
                if !expected.is_met_by(desk.judge(&case, program)?.verdict) {
                    return Ok(None);
                }
                desk.start = Start::Fresh;
                let case = desk.case(&origin)?;
                let mark = Mark::from(desk.judge(&case, program)?);
                let mark = member.confirm(&mut desk, &case, mark, Doubt::Usual)?;
                let candidate = Candidate::of(&engine.problem, recipe.clone(), &case);
                anyhow::Ok(expected.is_met_by(mark.verdict).then_some(Catch {
                    survivor,
                    candidate,
                    mark,
                }))
            };
            let result = (!give_up(Duration::ZERO)).then(&mut attempt);
            // What was given up on has no result.
            if let Some(catch) = result.filter(|_| !give_up(Duration::ZERO)).transpose()?.flatten()
            {
                caught_at[survivor].fetch_min(position, Relaxed);
                catches.push(catch);
            }
        }
        Ok(catches)
    };
    let (mut found, mut tried, began) = (Vec::<Catch>::new(), 0, Instant::now());
    let in_time = recipes.take(most).take_while(|_| began.elapsed() < duration);
    engine.workers.in_order(in_time, work, |catches| {
        (engine.tell)(Event::Advanced);
        tried += 1;
        for catch in catches {
            if found.iter().all(|earlier| earlier.survivor != catch.survivor) {
                found.push(catch);
            }
        }
        let is_done = found.len() == survivors.len();
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok((found, tried))
}
