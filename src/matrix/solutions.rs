//! The solutions that a suite is tried on, and how each fares against what is expected of it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::sweep::{Sweep, sweep};
use crate::build::{CompileError, ProgramSource};
use crate::hash::Hash;
use crate::judge::{Engine, Event, Judge, Judgement, Repeats, Rigor, Tally};
use crate::model::{Case, Expectation, Group, Verdict};
use crate::problem::RoleKind;
use crate::run::Program;

/// One solution on one test, from exact runs.
#[derive(Debug, Clone)]
pub struct TestResult {
    pub verdict: Verdict,
    pub reason: String,
    pub cpu: Duration,
    /// For a failure, how often it has occurred.
    tally: Tally,
}

impl TestResult {
    pub fn is_flaky(&self) -> bool {
        self.tally.is_flaky()
    }

    /// Whether the test can be relied on to give the solution the verdict that it should get.
    pub fn kills(&self, expectation: &Expectation) -> bool {
        !self.is_flaky() && expectation.is_met_by(self.verdict)
    }
}

impl From<Judgement> for TestResult {
    fn from(judgement: Judgement) -> Self {
        let Judgement { verdict, reason, run, flaky, .. } = judgement;
        Self { verdict, reason, cpu: run.usage.cpu, tally: flaky.unwrap_or(Tally::ONE_FAILURE) }
    }
}

/// One solution on a list of tests.
pub struct SolutionResults {
    pub expectation: Expectation,
    /// One for each test. It ends early if a timeout has settled the outcome.
    pub results: Vec<TestResult>,
    pub compile_error: Option<String>,
    pub time_limit: Duration,
    /// Whether some failure did not repeat, on these tests or in a search.
    pub is_flaky: bool,
}

impl SolutionResults {
    pub fn survived(&self) -> bool {
        let is_killed = self.results.iter().any(|result| result.kills(&self.expectation));
        !self.expectation.required.is_empty() && !is_killed && self.compile_error.is_none()
    }

    /// The first test with a verdict that it must not get.
    pub fn breach(&self) -> Option<usize> {
        self.results.iter().position(|result| self.expectation.forbids(result.verdict))
    }

    pub fn is_as_expected(&self) -> bool {
        !self.survived() && self.breach().is_none() && self.compile_error.is_none()
    }

    /// Its verdict as a judge gives it: that of the first test that it fails.
    pub fn verdict(&self) -> Verdict {
        let mut verdicts = self.results.iter().map(|result| result.verdict);
        let without_failure = if self.compile_error.is_some() { Verdict::Ce } else { Verdict::Ac };
        verdicts.find(|&verdict| verdict != Verdict::Ac).unwrap_or(without_failure)
    }

    pub fn worst_time(&self) -> Duration {
        self.results.iter().map(|result| result.cpu).max().unwrap_or_default()
    }
}

pub struct Solution {
    pub expectation: Expectation,
    pub program: Program,
    /// Its results so far, by the hash of the input. One input may occur in several groups.
    results: HashMap<Hash, Vec<(Arc<Group>, TestResult)>>,
}

impl Solution {
    /// Its result on the input with this hash, under the flags of `group`.
    pub fn result(&self, hash: Hash, group: &Group) -> Option<&TestResult> {
        let known = self.results.get(&hash)?.iter().find(|(other, _)| other.has_flags_of(group));
        known.map(|(_, result)| result)
    }

    pub fn keep(&mut self, hash: Hash, group: &Arc<Group>, result: TestResult) {
        let known = self.results.entry(hash).or_default();
        known.retain(|(other, _)| !other.has_flags_of(group));
        known.push((group.clone(), result));
    }

    /// Judges it on `case`, unless that has been done. A wanted failure is repeated until it can be
    /// relied on, or cannot.
    pub fn judge(
        &self,
        judge: &mut Judge,
        case: &mut Case,
        repeats: Repeats,
    ) -> Result<TestResult> {
        let Self { expectation, program, .. } = self;
        let mut result = match self.result(case.hash, &case.group) {
            Some(known) => known.clone(),
            None => judge.judge(case, program)?.into(),
        };
        if result.kills(expectation) {
            let is_wanted = |verdict| expectation.is_met_by(verdict);
            result.tally =
                judge.repeat(case, program, (result.verdict, result.tally), repeats, is_wanted)?;
        }
        Ok(result)
    }

    fn is_flaky(&self) -> bool {
        self.results.values().flatten().any(|(_, result)| result.is_flaky())
    }
}

pub struct Solutions {
    pub built: Vec<Solution>,
    /// Those that do not compile, each with its place among all of them.
    pub broken: Vec<(usize, Expectation, CompileError)>,
}

impl Solutions {
    /// Builds the solutions, and the problem's programs for `roles`.
    pub fn build(
        engine: &Engine,
        expectations: Vec<Expectation>,
        roles: &[RoleKind],
    ) -> Result<Self> {
        let sources: Vec<_> =
            expectations.iter().map(|one| ProgramSource::Path(one.path.clone())).collect();
        let mut all = Self { built: Vec::new(), broken: Vec::new() };
        for (place, (built, expectation)) in
            engine.build(&sources, roles)?.into_iter().zip(expectations).enumerate()
        {
            match built {
                Ok(program) => {
                    all.built.push(Solution { expectation, program, results: HashMap::new() })
                }
                Err(error) => all.broken.push((place, expectation, error)),
            }
        }
        Ok(all)
    }

    /// Runs each solution on the tests that it has not met yet. The results are those of `built`.
    pub fn judge(&mut self, engine: &Engine, tests: &[&Case]) -> Result<Vec<SolutionResults>> {
        if self.built.is_empty() {
            return Ok(Vec::new());
        }
        (engine.tell)(Event::Began {
            doing: "judging",
            cases: Some(tests.len() as u64),
            duration: None,
        });
        let was_flaky: Vec<_> = self.built.iter().map(Solution::is_flaky).collect();
        let is_killed = self.built.iter().map(|_| AtomicBool::new(false)).collect();
        let table = Table { solutions: &self.built, was_flaky: &was_flaky, is_killed };
        let mut columns = vec![Vec::new(); self.built.len()];
        sweep(engine, Rigor::Exact, &table, self.built.len(), tests.iter().copied(), |row| {
            for (number, result) in row.cells {
                table.is_killed[number]
                    .fetch_or(result.kills(&self.built[number].expectation), Relaxed);
                columns[number].push(result);
            }
            Ok(())
        })?;
        for (solution, results) in self.built.iter_mut().zip(&columns) {
            for (case, result) in tests.iter().zip(results) {
                solution.keep(case.hash, &case.group, result.clone());
            }
        }
        if self.built.iter().map(Solution::is_flaky).ne(was_flaky) {
            // The failures that did repeat may have done so by luck.
            return self.judge(engine, tests);
        }
        let summarize = |(solution, results): (&Solution, _)| SolutionResults {
            expectation: solution.expectation.clone(),
            results,
            compile_error: None,
            time_limit: solution.program.limits.time,
            is_flaky: solution.is_flaky(),
        };
        let all: Vec<_> = self.built.iter().zip(columns).map(summarize).collect();
        for breach in all.iter().filter_map(SolutionResults::breach) {
            engine.with_judge(|judge| judge.expect_steady_answer(&mut tests[breach].clone()))?;
        }
        Ok(all)
    }

    /// Adds those that do not compile to the `results` of the others, each in its place.
    pub fn with_broken(
        &self,
        engine: &Engine,
        mut results: Vec<SolutionResults>,
    ) -> Vec<SolutionResults> {
        for (place, expectation, CompileError(said)) in &self.broken {
            let broken = SolutionResults {
                expectation: expectation.clone(),
                results: Vec::new(),
                compile_error: Some(said.clone()),
                time_limit: engine.problem.limits.time,
                is_flaky: false,
            };
            results.insert(*place, broken);
        }
        results
    }
}

struct Table<'a> {
    solutions: &'a [Solution],
    was_flaky: &'a [bool],
    /// Whether an earlier test is known to fail each solution every time.
    is_killed: Vec<AtomicBool>,
}

impl<'a> Sweep for Table<'a> {
    type Item = &'a Case;
    type Head = ();
    type Cell = TestResult;

    fn case(&self, _: &mut Judge, case: &Case) -> Result<((), Option<Case>)> {
        Ok(((), Some(case.clone())))
    }

    fn run(&self, judge: &mut Judge, case: &mut Case, number: usize) -> Result<TestResult> {
        let repeats = if self.was_flaky[number] {
            Repeats::Many
        } else if self.is_killed[number].load(Relaxed) {
            Repeats::Few
        } else {
            Repeats::Usual
        };
        self.solutions[number].judge(judge, case, repeats)
    }

    /// Timeouts are slow, so one that settles the outcome is the last.
    fn settles(&self, number: usize, result: &TestResult) -> bool {
        result.verdict == Verdict::Tle
            && !result.is_flaky()
            && self.solutions[number].expectation.is_settled_by_timeout()
    }
}
