//! Chooses a suite's tests among the samples and many generated candidates.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::candidate::Candidate;
use super::manifest::Manifest;
use super::pool::{self, Pool};
use super::test::{Test, expect_exactly_legal, sample_case, sample_input};
use super::{naming, search};
use crate::judge::{Engine, Judge, Rigor};
use crate::matrix::{Solution, SolutionResults, Solutions};
use crate::model::{Case, Fault, Origin};
use crate::problem::SampleData;
use crate::units::some_of;

const MOST_SAMPLES: usize = 2;
const MOST_NAMED: usize = 8;

pub struct Suite {
    pub tests: Vec<Test>,
    pub results: Vec<SolutionResults>,
    pub manifest: Manifest,
    /// Each solution that was searched for in vain, with the number of cases tried.
    pub searched: Vec<(PathBuf, usize)>,
    pub is_rebuilt: bool,
    /// What the setter should know of the choice.
    pub notes: Vec<String>,
}

pub struct SuiteOptions {
    pub seed: u64,
    pub tests: usize,
    pub search_time: Option<Duration>,
}

/// Chooses without regard to the solutions first, so that those which fail anyway change nothing.
pub fn choose(engine: &Engine, solutions: &mut Solutions, options: &SuiteOptions) -> Result<Suite> {
    let (problem, mut notes) = (&engine.problem, Vec::new());
    ensure!(
        !problem.generators.is_empty(),
        "{} has no generator: add an input.spec or a gen.* file, or pass --gen",
        problem.name
    );
    // Samples are weak, so they get at most a third of the room.
    let samples = samples(engine, MOST_SAMPLES.min(options.tests / 3), &mut notes)?;
    let given: Vec<_> = samples.iter().map(|test| &test.case).collect();
    let mut pool = Pool::draw(engine, &given, options.seed, options.tests)?;
    pool.stats.expect_answers()?;
    ensure!(!pool.candidates.is_empty(), "no generated case is fit for a suite");
    notes.extend(pool.stats.notes());

    let mut searched = Vec::new();
    let (places, generated, results) = loop {
        let mut places = pool.best(options.tests - given.len());
        places.sort_by_key(|&place| (pool.candidates[place].length, place));
        let generated = engine.workers.map(&places, |item, &place| {
            make_again(&mut Judge::new(engine, item, Rigor::Exact), &pool.candidates[place])
        })?;
        let cases: Vec<_> = given.iter().copied().chain(&generated).collect();
        let results = solutions.judge(engine, &cases)?;
        note_failures(engine, &mut pool, &solutions.built);
        if !search_for_survivors(
            engine,
            &mut solutions.built,
            &results,
            &mut pool,
            &mut searched,
            options,
        )? {
            break (places, generated, results);
        }
    };

    let purposes = naming::purposes(problem, &pool, &places, &solutions.built);
    let mut tests = samples;
    tests.extend(purposes.into_iter().zip(generated).map(|(name, case)| Test {
        name,
        sample: None,
        case,
    }));
    let total = tests.len();
    for (index, test) in tests.iter_mut().enumerate() {
        test.name = naming::numbered(index + 1, total, &test.name);
    }
    let manifest = Manifest::new(&problem.name, options.seed, &tests);
    let results = solutions.with_broken(engine, results);
    Ok(Suite { tests, results, manifest, searched, is_rebuilt: false, notes })
}

/// Searches for tests that fail the solutions which no candidate is known to fail, and adds them to
/// the pool. Returns whether it found any.
fn search_for_survivors(
    engine: &Engine,
    solutions: &mut [Solution],
    results: &[SolutionResults],
    pool: &mut Pool,
    searched: &mut Vec<(PathBuf, usize)>,
    options: &SuiteOptions,
) -> Result<bool> {
    let is_unknown = |number: &usize| {
        let results = &results[*number];
        // A long enough search would find a flaky solution's run of bad luck.
        results.survived()
            && !results.is_flaky
            && searched.iter().all(|(path, _)| *path != results.expectation.path)
            && pool.candidates.iter().all(|candidate| !candidate.fails.contains(number))
    };
    let numbers: Vec<_> = (0..solutions.len()).filter(is_unknown).collect();
    if numbers.is_empty() {
        return Ok(false);
    }
    let survivors: Vec<_> = numbers.iter().map(|&number| &solutions[number]).collect();
    let (recipes, _) = pool::recipes(&engine.problem, options.seed, options.tests)?;
    let (catches, tried) = search::search(engine, &survivors, recipes, options.search_time)?;
    let has_news = catches.iter().any(Option::is_some);
    for (number, catch) in numbers.into_iter().zip(catches) {
        let solution = &mut solutions[number];
        match catch {
            Some(catch) => {
                solution.keep(catch.candidate.hash, engine.problem.groups.usual(), catch.result);
                pool.add(catch.candidate);
            }
            None => searched.push((solution.expectation.path.clone(), tried)),
        }
    }
    note_failures(engine, pool, solutions);
    Ok(has_news)
}

/// Takes the first `most` samples that are fair and distinct. The other files are named in a note,
/// and must agree with the reference all the same.
fn samples(engine: &Engine, most: usize, notes: &mut Vec<String>) -> Result<Vec<Test>> {
    let (mut kept, mut left_out) = (Vec::<Test>::new(), Vec::new());
    engine.with_judge(|judge| {
        for sample in &engine.problem.samples {
            let input = sample_input(judge, sample)?;
            if kept.iter().any(|test| test.case.repeats(&input))
                || !engine.problem.is_fair(&input.input)
            {
                continue;
            } else if kept.len() < most {
                let case = sample_case(judge, sample, input)?;
                kept.push(Test { name: "sample".into(), sample: Some(sample.name.clone()), case });
            } else if let SampleData::File(test) = &sample.data {
                left_out.push(test.input.display().to_string());
                test.answer.is_some().then(|| judge.answer_stored(input, test)).transpose()?;
            }
        }
        Ok(())
    })?;
    if !left_out.is_empty() {
        let names = some_of(left_out.iter().map(String::as_str), MOST_NAMED);
        notes.push(format!("a suite has up to {MOST_SAMPLES} samples, and at most a third of its tests, so these are left out: {names}"));
    }
    Ok(kept)
}

/// Makes a chosen candidate's case exactly, since a suite is for keeping.
fn make_again(judge: &mut Judge, candidate: &Candidate) -> Result<Case> {
    let recipe = &candidate.recipe;
    let case = judge.case(&Origin::Generated(recipe.clone()))?;
    if case.hash != candidate.hash || case.id.is_none() {
        bail!(Fault::new(format!(
            "the generator is not deterministic: case {recipe} gave two inputs, so no manifest could rebuild it"
        )));
    }
    expect_exactly_legal(judge, &case)?;
    judge.expect_sound_checker(&case)?;
    Ok(case)
}

/// Notes in each candidate the solutions that it is known to fail.
fn note_failures(engine: &Engine, pool: &mut Pool, solutions: &[Solution]) {
    for candidate in &mut pool.candidates {
        let is_failed = |number: &usize| {
            let solution = &solutions[*number];
            let result = solution.result(candidate.hash, engine.problem.groups.usual());
            result.is_some_and(|result| result.kills(&solution.expectation))
        };
        candidate.fails = (0..solutions.len()).filter(is_failed).collect();
    }
}
