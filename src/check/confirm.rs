//! Before a failure is reported: is it really the solution's?

use anyhow::{Result, bail};

use crate::judge::{Case, Desk, Fault, Judgement, Verdict};
use crate::problem::Reference;
use crate::run::{Program, Start};

/// How often a failure is tried again in each way of starting.
const TRIES: usize = 3;

/// Has a user's reference solve the case again, fresh. Returns whether that changed the answer.
pub fn answer(desk: &mut Desk, case: &mut Case, was_warm: bool) -> Result<bool> {
    if !matches!(desk.engine.problem.reference, Some(Reference::Program(_))) {
        return Ok(false);
    }
    desk.start = Start::Fresh;
    let again = desk.solved(case.clone())?;
    if again.answer == case.answer {
        return Ok(false);
    }
    let other = if was_warm { desk.solved(case.clone())?.answer } else { case.answer.clone() };
    // Either may be the wrong one, and a checker need not be symmetric.
    for (answer, output) in [(&again.answer, &other), (&other, &again.answer)] {
        let objection = desk.objection(&case.flags, &case.input, answer, output);
        if let Some(why) = objection.map_err(|error| case.locate(error))? {
            let what = format!("the reference gave two answers to the same input: {why}");
            bail!(case.locate(Fault::new(what).into()));
        }
    }
    *case = again;
    Ok(true)
}

/// Judges again a `failure` in which a warm start had a part.
pub fn failure(
    desk: &mut Desk,
    case: &Case,
    solution: &Program,
    failure: Judgement,
    answer_changed: bool,
) -> Result<Judgement> {
    desk.start = Start::Fresh;
    let fresh = until(desk, case, solution, |judgement| !judgement.passed())?;
    if !fresh.passed() {
        return Ok(fresh);
    }
    if !answer_changed && matches!(failure.verdict, Verdict::Wa | Verdict::Re) {
        // If the same warm start can pass too, it was not the cause: the solution is flaky.
        desk.start = Start::Warm;
        let warm = until(desk, case, solution, Judgement::passed)?;
        if warm.passed() && warm.run.was_warm {
            return Ok(failure);
        }
    }
    desk.engine.go_cold();
    Ok(fresh)
}

/// The first judgement that is `wanted`, or else the last.
fn until(
    desk: &mut Desk,
    case: &Case,
    solution: &Program,
    wanted: fn(&Judgement) -> bool,
) -> Result<Judgement> {
    for _ in 1..TRIES {
        let judgement = desk.judge(case, solution)?;
        if wanted(&judgement) {
            return Ok(judgement);
        }
    }
    desk.judge(case, solution)
}
