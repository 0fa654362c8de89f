//! A test of a suite, and what it takes for a case to be one.

use anyhow::{Context, Result, bail};

use crate::files;
use crate::judge::Judge;
use crate::model::Case;
use crate::problem::roles::Strictness;
use crate::problem::{Sample, SampleData};

pub struct Test {
    pub name: String,
    /// The name of the problem's sample that it is.
    pub sample: Option<String>,
    pub case: Case,
}

/// Reads a sample's input.
pub fn sample_input(judge: &mut Judge, sample: &Sample) -> Result<Case> {
    match &sample.data {
        SampleData::File(test) => judge.read(test),
        SampleData::Input(input) => Ok(Case::new(
            files::with_final_newline(input),
            judge.engine.problem.groups.usual().clone(),
        )),
    }
}

/// Validates a sample's input, and gives it the sample's own answer if there is one.
pub fn sample_case(judge: &mut Judge, sample: &Sample, input: Case) -> Result<Case> {
    let solved = expect_exactly_legal(judge, &input).and_then(|()| match &sample.data {
        SampleData::File(test) => judge.answer_stored(input, test),
        SampleData::Input(_) => judge.solve(input),
    });
    solved.with_context(|| format!("cannot use the sample `{}`", sample.name))
}

/// Fails unless the input is legal byte for byte, since a judge's validator forgives nothing.
pub fn expect_exactly_legal(judge: &mut Judge, case: &Case) -> Result<()> {
    match judge.validate(&case.group, &case.input, Strictness::Exact)? {
        Some(why) => bail!(case.fault(format!("the validator rejects the input: {why}"))),
        None => Ok(()),
    }
}
