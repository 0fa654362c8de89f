//! The steps of looking into a failure.

use std::time::{Duration, Instant};

use anyhow::Result;
use casesmith_generators::reduce::reduce;
use casesmith_generators::text::TextReducer;

use super::contrast::Contrast;
use super::finding::{Finding, LeftWhole, Means, Searched};
use super::likeness::{self, Likeness};
use super::search::Search;
use super::{seeds, single_tests};
use crate::judge::{Engine, Event, Rigor};
use crate::model::Verdict;
use crate::run::Program;
use crate::units;

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Shrinking")]
pub struct Shrinking {
    /// The longest that shrinking one failure may take [default: 10s, and 1s for MLE and OLE]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub shrink_time: Option<Duration>,
    /// Shrink timeouts too, which is slow
    #[arg(long)]
    pub shrink_timeouts: bool,
    /// Whether to shrink a failure that differs only in letter case or rounding.
    #[arg(skip)]
    pub shrink_cosmetic: bool,
}

/// Confirms the failure and notes what goes with it. With `shrinking`, it also looks for a smaller input.
pub fn investigate(
    engine: &Engine,
    solution: &Program,
    finding: &mut Finding,
    contrast: &mut Contrast,
    shrinking: Option<Shrinking>,
) -> Result<()> {
    let Finding { case, judgement, .. } = finding;
    finding.traced = engine.with_judge(|judge| {
        judge.before_blaming(case, solution, judgement)?;
        judge.trace_failure(case, solution, judgement)
    })?;
    let comparison = engine.problem.checker.comparison(&case.group);
    finding.cosmetic = comparison.and_then(|used| likeness::cosmetic(used, case, judgement));
    let verdict = judgement.verdict;
    let Some(options) = shrinking.filter(|_| judgement.flaky.is_none()) else { return Ok(()) };
    let reasons = [
        (engine.problem.reference.is_none(), LeftWhole::NoReference),
        (verdict == Verdict::Tle && !options.shrink_timeouts, LeftWhole::Timeout),
        (finding.cosmetic.is_some() && !options.shrink_cosmetic, LeftWhole::Cosmetic),
    ];
    finding.left_whole =
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason));
    if finding.left_whole.is_none() {
        (engine.tell)(Event::Began { doing: "shrinking", cases: None, duration: None });
        // Every candidate that fails these ways fills memory first, and the input is seldom why.
        let usual = if matches!(verdict, Verdict::Mle | Verdict::Ole) { 1 } else { 10 };
        let budget = options.shrink_time.unwrap_or(Duration::from_secs(usual));
        finding.search = Some(shrink(engine, solution, finding, contrast, budget)?);
    }
    Ok(())
}

fn shrink(
    engine: &Engine,
    solution: &Program,
    finding: &Finding,
    contrast: &mut Contrast,
    budget: Duration,
) -> Result<Searched> {
    let Finding { case, judgement, .. } = finding;
    let (verdict, likeness) = (judgement.verdict, Likeness::of(case, judgement));
    let mut search = Search {
        engine,
        solution,
        rigor: engine.rigor_that_shows(case, solution, verdict)?,
        likeness,
        patience: match verdict {
            Verdict::Tle => Duration::MAX,
            _ => (10 * judgement.run.usage.cpu).max(Duration::from_millis(15)),
        },
        deadline: Instant::now() + budget,
        contrast,
        best: case.clone(),
        tried: 0,
        out_of_budget: false,
    };
    loop {
        let means = propose_all(&mut search)?;
        let Search { tried, out_of_budget, .. } = search;
        let best = std::mem::replace(&mut search.best, case.clone());
        let has_gained = best.input != case.input;
        let confirm = || {
            engine.with_judge(|judge| {
                let mut best = judge.solve(best)?;
                let judgement = judge.judge(&mut best, solution)?;
                Ok(likeness.matches(&best, &judgement).then_some((best, judgement)))
            })
        };
        let smaller = if has_gained { confirm()? } else { None };
        let did_not_repeat = has_gained && smaller.is_none();
        if did_not_repeat && search.rigor != Rigor::Exact && !out_of_budget {
            search.rigor = Rigor::Exact;
            continue;
        }
        if engine.problem.observer.is_some() && matches!(verdict, Verdict::Wa | Verdict::Re) {
            seeds::survey(&mut search)?;
        }
        return Ok(Searched { smaller, means, tried, out_of_budget, did_not_repeat });
    }
}

/// Tries every way to smaller inputs that the problem has, and says which was the best.
fn propose_all(search: &mut Search) -> Result<Means> {
    let problem = &search.engine.problem;
    if let Some(shrinker) =
        problem.shrinker.as_ref().filter(|shrinker| shrinker.reads(&search.best.input))
    {
        search.edit(|input, gate| shrinker.shrink(input, gate))?;
        return Ok(Means::Edits);
    }
    seeds::regenerate(search)?;
    if !problem.validators.is_empty() {
        search.edit(|input, gate| drop(reduce(&TextReducer, input.to_vec(), gate)))?;
        return Ok(Means::Edits);
    }
    let has_tests = single_tests::try_each(search)?;
    Ok(if has_tests || !problem.generators.is_empty() {
        Means::WholeInputs
    } else {
        Means::Nothing
    })
}
