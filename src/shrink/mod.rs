//! Looks into a failure: whether it repeats, what the sandbox refused, and its smallest input.

mod contrast;
mod search;
mod seeds;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use contrast::Contrast;
use search::Search;

use crate::engine::{Engine, Event};
use crate::judge::{Case, Desk, Judgement, Verdict};
use crate::run::{Program, Start, Station};
use crate::units;

/// A failure is run again up to this often, and for about this long, to see whether it is flaky.
const MOST_REPEATS: u32 = 12;
const REPEAT_FOR: Duration = Duration::from_millis(400);

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Shrinking")]
pub struct Shrinking {
    /// The longest that shrinking one failure may take [default: 10s, and 1s for MLE and OLE]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub shrink_time: Option<Duration>,
    /// Shrink timeouts too, which is slow
    #[arg(long)]
    pub shrink_timeouts: bool,
}

pub struct Finding {
    pub case: Case,
    pub judgement: Judgement,
    pub flaky: Option<Repeats>,
    /// What the sandbox refused the solution.
    pub refused: Vec<String>,
    pub search: Option<Searched>,
    pub timeout_left_whole: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Repeats {
    pub failed: u32,
    pub runs: u32,
}

pub struct Searched {
    /// Judged with every program started fresh.
    pub smaller: Option<(Case, Judgement)>,
    pub tried: u64,
    pub out_of_budget: bool,
    /// The smallest input found did not fail again, so the original stands.
    pub did_not_repeat: bool,
}

impl Finding {
    pub fn new(case: Case, judgement: Judgement) -> Self {
        Self {
            case,
            judgement,
            flaky: None,
            refused: Vec::new(),
            search: None,
            timeout_left_whole: false,
        }
    }

    pub fn shrunk(&self) -> Option<&(Case, Judgement)> {
        self.search.as_ref()?.smaller.as_ref()
    }

    pub fn smallest(&self) -> (&Case, &Judgement) {
        self.shrunk().map_or((&self.case, &self.judgement), |(case, judgement)| (case, judgement))
    }
}

pub fn investigate(
    engine: &Engine,
    solution: &Program,
    finding: &mut Finding,
    contrast: &mut Contrast,
    shrinking: Option<Shrinking>,
) -> Result<()> {
    let Finding { case, judgement, .. } = &*finding;
    let (verdict, cpu) = (judgement.verdict, judgement.run.usage.cpu);
    let (flaky, refused) = engine.at_desk(|desk| {
        let patience = (3 * cpu + Duration::from_millis(200)).min(Duration::from_secs(1));
        Ok(match verdict {
            Verdict::Wa | Verdict::Re => {
                (repeat(desk, case, solution)?, desk.refusals(case, solution, patience)?)
            }
            Verdict::Tle => (None, desk.refusals(case, solution, Duration::from_millis(200))?),
            _ => (None, Vec::new()),
        })
    })?;
    (finding.flaky, finding.refused) = (finding.flaky.or(flaky), refused);
    let shrinking =
        shrinking.filter(|_| finding.flaky.is_none() && engine.problem.reference.is_some());
    finding.timeout_left_whole =
        shrinking.is_some_and(|options| verdict == Verdict::Tle && !options.shrink_timeouts);
    if let Some(options) = shrinking.filter(|_| !finding.timeout_left_whole) {
        (engine.tell)(Event::Began { doing: "shrinking", cases: None, duration: None });
        // Every candidate that fails these ways fills memory first, and the input is seldom why.
        let usual = if matches!(verdict, Verdict::Mle | Verdict::Ole) { 1 } else { 10 };
        let budget = options.shrink_time.unwrap_or(Duration::from_secs(usual));
        finding.search = Some(shrink(engine, solution, finding, contrast, budget)?);
    }
    Ok(())
}

/// `None` if it failed every time.
fn repeat(desk: &mut Desk, case: &Case, solution: &Program) -> Result<Option<Repeats>> {
    let (mut repeats, began) = (Repeats { failed: 1, runs: 1 }, Instant::now());
    while repeats.runs <= MOST_REPEATS && (repeats.runs < 2 || began.elapsed() < REPEAT_FOR) {
        repeats.runs += 1;
        repeats.failed += u32::from(!desk.judge(case, solution)?.passed());
    }
    Ok((repeats.failed < repeats.runs).then_some(repeats))
}

fn shrink(
    engine: &Engine,
    solution: &Program,
    finding: &Finding,
    contrast: &mut Contrast,
    budget: Duration,
) -> Result<Searched> {
    let Finding { case, judgement, .. } = finding;
    let verdict = judgement.verdict;
    let fails = |station: &mut Station, case: &Case, start| -> Result<_> {
        let mut desk = Desk::new(engine, station, start);
        Ok(Some(desk.judge(case, solution)?).filter(|again| again.verdict == verdict))
    };
    // A mistake that rests on uninitialised memory may not show after a warm start.
    let shows_warm = engine.usual_start() == Start::Warm
        && (!matches!(verdict, Verdict::Wa | Verdict::Re)
            || engine.workers.one(|station| fails(station, case, Start::Warm))?.is_some());
    let mut search = Search {
        engine,
        solution,
        start: if shows_warm { Start::Warm } else { Start::Fresh },
        verdict,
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
        search.regenerate()?;
        search.edit()?;
        let Search { tried, out_of_budget, .. } = search;
        let best = std::mem::replace(&mut search.best, case.clone());
        let gained = best.input != case.input;
        let confirm = |station: &mut Station| {
            let best = Desk::new(engine, station, Start::Fresh).solved(best)?;
            Ok(fails(station, &best, Start::Fresh)?.map(|judgement| (best, judgement)))
        };
        let smaller = if gained { engine.workers.one(confirm)? } else { None };
        let did_not_repeat = gained && smaller.is_none();
        if did_not_repeat && search.start == Start::Warm && !out_of_budget {
            search.start = Start::Fresh;
            continue;
        }
        if engine.problem.rules().is_some() && matches!(verdict, Verdict::Wa | Verdict::Re) {
            search.survey()?;
        }
        return Ok(Searched { smaller, tried, out_of_budget, did_not_repeat });
    }
}
