//! Takes one test out of an input that holds many, which needs no validator.

use anyhow::Result;
use casesmith_generators::text::tests_in_order;

use super::search::{Proposal, Search};
use crate::judge::{Judge, Rigor};
use crate::model::{Case, Fault};

/// An input with more tests than this would take the reference too long to split.
const MOST_TESTS: usize = 2000;

/// Tries each test of the best input alone. Returns whether the input is one of several tests.
///
/// Rows that belong together can look like tests. So the input counts as tests only if the
/// reference's answers to the parts, joined, are its answer to the whole.
pub fn try_each(search: &mut Search) -> Result<bool> {
    let (engine, whole) = (search.engine, search.best.clone());
    let mut tests = tests_in_order(&whole.input);
    if !(2..=MOST_TESTS).contains(&tests.len()) {
        return Ok(false);
    }
    let answers = engine.workers.map(
        tests.iter().map(Vec::clone).chain([whole.input.to_vec()]),
        |item, input| {
            let give_up = &search.gives_up_on_roles();
            Judge::new(engine, item, Rigor::Quick)
                .giving_up(give_up)
                .solve(Case::new(input, whole.group.clone()))
        },
    );
    let answers = match answers {
        Err(error) if error.is::<Fault>() => return Ok(false),
        answers => answers?,
    };
    let (of_whole, of_parts) = answers.split_last().expect("the whole is among them");
    if !of_parts.iter().flat_map(tokens).eq(tokens(of_whole))
        || of_parts.iter().any(|part| tokens(part).next().is_none())
    {
        return Ok(false);
    }
    tests.sort_by_key(Vec::len);
    search.first_failing(tests.into_iter().map(Proposal::Edited))?;
    Ok(true)
}

fn tokens(case: &Case) -> impl Iterator<Item = &[u8]> {
    case.answer.bytes().split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
