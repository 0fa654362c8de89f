//! Looks for cases that fail the wrong solutions which a suite lets through.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::candidate::Candidate;
use crate::judge::{Engine, Event, Judge, Repeats, Rigor};
use crate::matrix::{Solution, Sweep, TestResult, sweep};
use crate::model::{Case, Origin, Recipe};

/// Unless a time is given, the search ends at whichever of these comes first.
const USUAL_CASES: usize = 30_000;
const USUAL_TIME: Duration = Duration::from_secs(30);

/// A case that gives a solution the verdict that it should get, or shows that it is flaky.
pub struct Catch {
    pub candidate: Candidate,
    pub result: TestResult,
}

/// Returns each survivor's first catch, if it has one, and how many cases were tried.
pub fn search(
    engine: &Engine,
    survivors: &[&Solution],
    recipes: impl Iterator<Item = Recipe> + Send,
    time: Option<Duration>,
) -> Result<(Vec<Option<Catch>>, usize)> {
    let (most, duration) = time.map_or((USUAL_CASES, USUAL_TIME), |time| (usize::MAX, time));
    let cases = time.is_none().then_some(most as u64);
    (engine.tell)(Event::Began { doing: "searching", cases, duration: Some(duration) });
    let mut catches: Vec<_> = survivors.iter().map(|_| None).collect();
    let (mut tried, began) = (0, Instant::now());
    let in_time = recipes.take(most).take_while(|_| began.elapsed() < duration);
    sweep(engine, Rigor::Quick, &Survivors(survivors), survivors.len(), in_time, |row| {
        tried += 1;
        for (survivor, catch) in row.cells {
            catches[survivor] = catch;
        }
        Ok(())
    })?;
    Ok((catches, tried))
}

struct Survivors<'a>(&'a [&'a Solution]);

impl Sweep for Survivors<'_> {
    type Item = Recipe;
    type Head = ();
    type Cell = Option<Catch>;

    fn case(&self, judge: &mut Judge, recipe: Recipe) -> Result<((), Option<Case>)> {
        let case = judge.case(&Origin::Generated(recipe))?;
        Ok(((), judge.engine.problem.is_fair(&case.input).then_some(case)))
    }

    fn run(&self, judge: &mut Judge, case: &mut Case, survivor: usize) -> Result<Option<Catch>> {
        let solution = self.0[survivor];
        let is_wanted = |verdict| solution.expectation.is_met_by(verdict);
        let verdict = judge.judge(case, &solution.program)?.verdict;
        let Some(id) = case.id.as_ref().filter(|_| is_wanted(verdict)) else { return Ok(None) };
        let judge = &mut judge.exact();
        let mut case = judge.case(&Origin::Generated(id.recipe.clone()))?;
        let result = solution.judge(judge, &mut case, Repeats::Usual)?;
        let candidate = Candidate::of(&judge.engine.problem, id.recipe.clone(), &case);
        Ok(is_wanted(result.verdict).then_some(Catch { candidate, result }))
    }

    fn settles(&self, _: usize, catch: &Option<Catch>) -> bool {
        catch.is_some()
    }
}
