//! The solutions that a suite is tried on, and how each fares against what is expected of it.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::build::Source;
use crate::engine::{Engine, Event};
use crate::hash::Hash;
use crate::judge::{Case, Desk, Judgement, Verdict};
use crate::problem::{Expected, Role};
use crate::run::workers::Shift;
use crate::run::{Program, Start};

const FAILURES: [Verdict; 5] = [Verdict::Wa, Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re];

/// Judges that have no verdicts for memory and output report them as these.
fn is_among(verdict: Verdict, listed: &[Verdict]) -> bool {
    let reported_as: &[Verdict] = match verdict {
        Verdict::Mle => &[Verdict::Re],
        Verdict::Ole => &[Verdict::Wa, Verdict::Re],
        _ => &[],
    };
    listed.iter().any(|listed| *listed == verdict || reported_as.contains(listed))
}

impl Expected {
    pub fn to_fail(path: PathBuf) -> Self {
        Self { path, required: FAILURES.into(), permitted: FAILURES.into() }
    }

    pub fn to_pass(path: PathBuf) -> Self {
        Self { path, required: Vec::new(), permitted: Vec::new() }
    }

    pub fn is_at(&self, path: &Path) -> bool {
        matches!((self.path.canonicalize(), path.canonicalize()), (Ok(own), Ok(other)) if own == other)
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        is_among(verdict, &self.required)
    }

    pub fn forbids(&self, verdict: Verdict) -> bool {
        verdict != Verdict::Ac && !self.is_met_by(verdict) && !is_among(verdict, &self.permitted)
    }

    /// Such as "AC", "any failure" or "TLE or RE".
    pub fn wanted(&self) -> String {
        match &self.required[..] {
            [] => "AC".into(),
            all if all == FAILURES => "any failure".into(),
            some => some.iter().map(Verdict::to_string).collect::<Vec<_>>().join(" or "),
        }
    }

    /// Whether nothing that follows a timeout could change the outcome. Timeouts are slow.
    fn is_settled_by_timeout(&self) -> bool {
        let is_free = FAILURES.iter().all(|&verdict| !self.forbids(verdict));
        self.forbids(Verdict::Tle) || (is_free && self.is_met_by(Verdict::Tle))
    }
}

/// One solution on one test, from a fresh start.
#[derive(Debug, Clone)]
pub struct Mark {
    pub verdict: Verdict,
    pub reason: String,
    pub cpu: Duration,
    /// How many runs in a row gave the failure.
    runs: usize,
    /// A later run did not give it.
    pub is_flaky: bool,
}

/// How hard a wanted failure is tried before it is believed.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// An earlier test already fails the solution every time.
    Slight,
    Usual,
    /// The solution is flaky on some other input.
    Grave,
}

impl Doubt {
    /// Timeouts are slow, so they get fewer.
    fn runs(self, verdict: Verdict) -> usize {
        let (of_timeout, of_other) = match self {
            Self::Slight => (1, 2),
            Self::Usual => (3, 8),
            Self::Grave => (6, 64),
        };
        if verdict == Verdict::Tle { of_timeout } else { of_other }
    }
}

impl Mark {
    /// Whether the test can be relied on to give the solution the verdict that it should get.
    pub fn kills(&self, expected: &Expected) -> bool {
        !self.is_flaky && expected.is_met_by(self.verdict)
    }
}

impl From<Judgement> for Mark {
    fn from(judgement: Judgement) -> Self {
        let Judgement { verdict, reason, run, .. } = judgement;
        Self { verdict, reason, cpu: run.usage.cpu, runs: 1, is_flaky: false }
    }
}

/// One solution on a list of tests.
pub struct Standing<'a> {
    pub expected: &'a Expected,
    /// It ends early if a timeout has settled the outcome.
    pub marks: Vec<Mark>,
    pub time_limit: Duration,
    /// Some failure did not repeat, on these tests or in a search.
    pub is_flaky: bool,
}

impl Standing<'_> {
    pub fn survived(&self) -> bool {
        let met = self.marks.iter().any(|mark| mark.kills(self.expected));
        !self.expected.required.is_empty() && !met
    }

    /// The first test with a verdict that it must not get.
    pub fn breach(&self) -> Option<usize> {
        self.marks.iter().position(|mark| self.expected.forbids(mark.verdict))
    }

    pub fn is_as_expected(&self) -> bool {
        !self.survived() && self.breach().is_none()
    }

    /// As a judge gives it: that of the first test that it fails.
    pub fn verdict(&self) -> Verdict {
        let mut verdicts = self.marks.iter().map(|mark| mark.verdict);
        verdicts.find(|&verdict| verdict != Verdict::Ac).unwrap_or(Verdict::Ac)
    }

    pub fn worst_time(&self) -> Duration {
        self.marks.iter().map(|mark| mark.cpu).max().unwrap_or_default()
    }
}

pub struct Member<'a> {
    pub expected: &'a Expected,
    pub program: Program,
    /// By the hash of the input.
    pub marks: HashMap<Hash, Mark>,
}

/// Builds the solutions, and the problem's programs for `roles`.
pub fn assemble<'a>(
    engine: &Engine,
    solutions: &'a [Expected],
    roles: &[Role],
) -> Result<Vec<Member<'a>>> {
    let sources: Vec<_> = solutions.iter().map(|one| Source::Path(one.path.clone())).collect();
    let members =
        engine.build(&sources, roles)?.into_iter().zip(solutions).map(|(built, expected)| {
            let program = built.map_err(|error| {
                anyhow!("{} does not compile\n{}", expected.path.display(), error.0)
            })?;
            Ok(Member { expected, program, marks: HashMap::new() })
        });
    members.collect()
}

/// Runs each member on the tests that it has not met yet.
pub fn judge<'a>(
    engine: &Engine,
    panel: &mut [Member<'a>],
    tests: &[&Case],
) -> Result<Vec<Standing<'a>>> {
    let cases = Some((panel.len() * tests.len()) as u64);
    (engine.tell)(Event::Began { doing: "judging", cases, duration: None });
    panel.iter_mut().map(|member| member.judge(engine, tests)).collect()
}

impl<'a> Member<'a> {
    /// Runs a wanted failure again, until it has repeated often enough or has not.
    pub fn confirm(
        &self,
        desk: &mut Desk,
        case: &Case,
        mut mark: Mark,
        doubt: Doubt,
    ) -> Result<Mark> {
        while mark.kills(self.expected) && mark.runs < doubt.runs(mark.verdict) {
            mark.is_flaky = !self.expected.is_met_by(desk.judge(case, &self.program)?.verdict);
            mark.runs += usize::from(!mark.is_flaky);
        }
        Ok(mark)
    }

    fn is_flaky(&self) -> bool {
        self.marks.values().any(|mark| mark.is_flaky)
    }

    fn judge(&mut self, engine: &Engine, tests: &[&Case]) -> Result<Standing<'a>> {
        let (was_flaky, is_killed) = (self.is_flaky(), AtomicBool::new(false));
        let work = |Shift { station, position, over }: Shift, case: &&Case| {
            let give_up = &|_| over.load(Relaxed);
            let mut desk =
                Desk { turn: position, give_up, ..Desk::new(engine, station, Start::Fresh) };
            let mark = match self.marks.get(&case.hash) {
                Some(mark) => mark.clone(),
                None => desk.judge(case, &self.program)?.into(),
            };
            let doubt = match (was_flaky, is_killed.load(Relaxed)) {
                (true, _) => Doubt::Grave,
                (false, true) => Doubt::Slight,
                (false, false) => Doubt::Usual,
            };
            self.confirm(&mut desk, case, mark, doubt)
        };
        let mut marks = Vec::new();
        engine.workers.in_order(tests.iter(), work, |mark: Mark| {
            (engine.tell)(Event::Advanced);
            is_killed.fetch_or(mark.kills(self.expected), Relaxed);
            let settled = mark.verdict == Verdict::Tle
                && !mark.is_flaky
                && self.expected.is_settled_by_timeout();
            marks.push(mark);
            Ok(if settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.marks.extend(tests.iter().map(|case| case.hash).zip(marks.iter().cloned()));
        let is_flaky = self.is_flaky();
        if is_flaky && !was_flaky {
            // The failures that did repeat may have done so by luck.
            return self.judge(engine, tests);
        }
        Ok(Standing {
            expected: self.expected,
            marks,
            time_limit: self.program.limits.time,
            is_flaky,
        })
    }
}
