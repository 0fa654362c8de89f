//! The solutions that `suite` and `grade` try the tests on.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use crate::files;
use crate::judge::{Engine, Event};
use crate::matrix::Solutions;
use crate::model::Expectation;
use crate::problem::RoleKind;

#[derive(Args)]
pub struct Expectations {
    /// A solution that must fail some test; repeatable
    #[arg(long, value_name = "FILE")]
    pub wrong: Vec<PathBuf>,
    /// A solution that must pass every test; repeatable
    #[arg(long, value_name = "FILE")]
    accepted: Vec<PathBuf>,
}

impl Expectations {
    /// The problem's own solutions, and those of the options that say something new.
    pub fn with_own(&self, engine: &Engine) -> Vec<Expectation> {
        for solutions in &engine.problem.left_out {
            (engine.tell)(Event::Warning(&format!("not judged: {solutions}")));
        }
        let mut all = engine.problem.solutions.clone();
        let accepted = self.accepted.iter().cloned().map(Expectation::to_pass);
        for next in accepted.chain(self.wrong.iter().cloned().map(Expectation::to_fail)) {
            let repeats = |one: &Expectation| {
                files::are_same(&one.path, &next.path)
                    && one.required.is_empty() == next.required.is_empty()
            };
            if !all.iter().any(repeats) {
                all.push(next);
            }
        }
        all
    }

    /// Builds the solutions. One that an option names must compile; one of the problem's own that
    /// does not is a finding, and the others are judged all the same.
    pub fn build(
        &self,
        engine: &Engine,
        all: Vec<Expectation>,
        roles: &[RoleKind],
    ) -> Result<Solutions> {
        let solutions = Solutions::build(engine, all, roles)?;
        for (_, Expectation { path, .. }, error) in &solutions.broken {
            if self.wrong.contains(path) || self.accepted.contains(path) {
                bail!("{} does not compile\n{error}", path.display());
            }
        }
        Ok(solutions)
    }
}
