//! A small, strong suite: chosen from many candidates, or made again from its manifest.

mod candidate;
pub mod manifest;
mod naming;
pub mod panel;
pub mod pool;
mod search;

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use candidate::Candidate;
use manifest::{Entry, Manifest};
use panel::{Member, Standing};
use pool::Pool;

use crate::engine::Engine;
use crate::files;
use crate::judge::{Case, Desk, Fault, Origin};
use crate::problem::Sample;
use crate::run::Start;

const MOST_SAMPLES: usize = 2;

pub struct Test {
    pub name: String,
    /// The name of the problem's sample that it is.
    pub sample: Option<String>,
    pub case: Case,
}

pub struct Suite<'a> {
    pub tests: Vec<Test>,
    pub standings: Vec<Standing<'a>>,
    pub manifest: Manifest,
    /// For each solution that was searched for in vain, its number and the cases tried.
    pub searched: Vec<(usize, usize)>,
    pub is_rebuilt: bool,
}

pub struct Wishes {
    pub seed: u64,
    pub tests: usize,
    pub search_time: Option<Duration>,
}

/// Chooses without regard to the panel first, so solutions that fail anyway change nothing.
pub fn choose<'a>(engine: &Engine, panel: &mut [Member<'a>], wishes: &Wishes) -> Result<Suite<'a>> {
    let &Wishes { seed, tests: count, search_time } = wishes;
    let problem = &engine.problem;
    ensure!(
        !problem.generators.is_empty(),
        "{} has no generator: add a gen.* file, or pass --gen",
        problem.name
    );
    // Samples are weak, so they get at most a third of the room.
    let samples = samples(engine, MOST_SAMPLES.min(count / 3))?;
    let given: Vec<_> = samples.iter().map(|(_, case)| case).collect();
    let mut pool = Pool::draw(engine, &given, seed, count)?;
    ensure!(!pool.candidates.is_empty(), "no generated case is fit for a suite");
    let mut searched = Vec::new();
    loop {
        let mut places = pool.best(count - given.len());
        places.sort_by_key(|&place| (pool.candidates[place].length, place));
        let generated = engine.workers.map(&places, |station, &place| {
            make_again(&mut Desk::new(engine, station, Start::Fresh), &pool.candidates[place])
        })?;
        let cases: Vec<_> = given.iter().copied().chain(&generated).collect();
        let standings = panel::judge(engine, panel, &cases)?;
        note_failures(&mut pool, panel);

        // One that some candidate fails, and that still survives, has found no room.
        let is_unknown = |number: &usize| {
            standings[*number].survived()
                // A long enough search would find a run of bad luck.
                && !standings[*number].is_flaky
                && searched.iter().all(|(other, _)| other != number)
                && pool.candidates.iter().all(|candidate| !candidate.fails.contains(number))
        };
        let numbers: Vec<_> = (0..panel.len()).filter(is_unknown).collect();
        if !numbers.is_empty() {
            let survivors: Vec<_> = numbers.iter().map(|&number| &panel[number]).collect();
            let (recipes, _) = pool::recipes(problem, seed, count)?;
            let (catches, tried) = search::search(engine, &survivors, recipes, search_time)?;
            let is_free =
                |survivor: &usize| catches.iter().all(|catch| catch.survivor != *survivor);
            searched.extend((0..numbers.len()).filter(is_free).map(|free| (numbers[free], tried)));
            let has_news = !catches.is_empty();
            for catch in catches {
                panel[numbers[catch.survivor]].marks.insert(catch.candidate.hash, catch.mark);
                pool.add(catch.candidate);
            }
            note_failures(&mut pool, panel);
            if has_news {
                continue;
            }
        }

        let purposes = naming::purposes(problem, &pool, &places, panel);
        let total = cases.len();
        let first = samples.into_iter().map(|(name, case)| ("sample".into(), Some(name), case));
        let rest = purposes.into_iter().zip(generated).map(|(purpose, case)| (purpose, None, case));
        let test = |(index, (purpose, sample, case)): (usize, (String, _, _))| Test {
            name: naming::numbered(index + 1, total, &purpose),
            sample,
            case,
        };
        let tests: Vec<_> = first.chain(rest).enumerate().map(test).collect();
        let manifest = Manifest::new(&problem.name, seed, &tests);
        return Ok(Suite { tests, standings, manifest, searched, is_rebuilt: false });
    }
}

pub fn rebuild<'a>(
    engine: &Engine,
    panel: &mut [Member<'a>],
    manifest: Manifest,
) -> Result<Suite<'a>> {
    let problem = &engine.problem;
    let tests = engine.workers.map(&manifest.tests, |station, entry| {
        rebuild_test(&mut Desk::new(engine, station, Start::Fresh), entry).with_context(|| {
            let whose = match manifest.problem == problem.name {
                true => String::new(),
                false => format!(" of the problem `{}`", manifest.problem),
            };
            format!("cannot rebuild the test {}{whose}", entry.name)
        })
    })?;
    let cases: Vec<_> = tests.iter().map(|test| &test.case).collect();
    let standings = panel::judge(engine, panel, &cases)?;
    Ok(Suite { tests, standings, manifest, searched: Vec::new(), is_rebuilt: true })
}

fn rebuild_test(desk: &mut Desk, entry: &Entry) -> Result<Test> {
    let case = match &entry.case {
        Some(id) => desk.case(&Origin::Identified(id.parse().map_err(anyhow::Error::msg)?))?,
        None => {
            let name = entry.sample.as_deref().unwrap_or_default();
            let sample = desk.engine.problem.samples.iter().find(|sample| sample.name == name);
            sample_case(desk, sample.with_context(|| format!("there is no sample `{name}`"))?)?
        }
    };
    let test = Test { name: entry.name.clone(), sample: entry.sample.clone(), case };
    ensure!(
        desk.engine.problem.is_fair(&test.case.input),
        "a fair reading of the statement could fail it"
    );
    let made = Entry::of(&test);
    ensure!(made.input_sha256 == entry.input_sha256, "its input does not have the manifest's hash");
    ensure!(
        made.answer_sha256 == entry.answer_sha256,
        "its answer does not have the manifest's hash: the reference has changed, or is not deterministic"
    );
    Ok(test)
}

/// The first `most` that are fair and distinct.
fn samples(engine: &Engine, most: usize) -> Result<Vec<(String, Case)>> {
    let mut kept: Vec<(String, Case)> = Vec::new();
    for sample in &engine.problem.samples {
        let input = files::with_final_newline(&sample.input);
        let is_new = kept.iter().all(|(_, case)| case.input != input);
        if kept.len() < most && is_new && engine.problem.is_fair(&input) {
            kept.push((sample.name.clone(), engine.at_desk(|desk| sample_case(desk, sample))?));
        }
    }
    Ok(kept)
}

fn sample_case(desk: &mut Desk, sample: &Sample) -> Result<Case> {
    let case = Case {
        path: sample.path.clone(),
        ..Case::unsolved(files::with_final_newline(&sample.input))
    };
    let solved = expect_exactly_legal(desk, &case).and_then(|()| desk.solved(case));
    solved.with_context(|| format!("cannot use the sample `{}`", sample.name))
}

/// A suite is for keeping, so no warm start has a part in its bytes.
fn make_again(desk: &mut Desk, candidate: &Candidate) -> Result<Case> {
    let recipe = &candidate.recipe;
    let case = desk.case(&Origin::Generated(recipe.clone()))?;
    if case.hash != candidate.hash {
        bail!(Fault::new(format!(
            "the generator is not deterministic: case {recipe} gave two inputs, so no manifest could rebuild it"
        )));
    }
    expect_exactly_legal(desk, &case)?;
    desk.expect_accepted(&case.flags, &case.input, &case.answer)
        .map_err(|error| case.locate(error))?;
    Ok(case)
}

/// A judge's validator forgives nothing.
fn expect_exactly_legal(desk: &mut Desk, case: &Case) -> Result<()> {
    match desk.validate(&case.flags, &case.input, true)? {
        Some(why) => {
            Err(case.locate(Fault::new(format!("the validator rejects the input: {why}")).into()))
        }
        None => Ok(()),
    }
}

fn note_failures(pool: &mut Pool, panel: &[Member]) {
    for candidate in &mut pool.candidates {
        let is_failed = |number: &usize| {
            let Member { expected, marks, .. } = &panel[*number];
            marks.get(&candidate.hash).is_some_and(|mark| mark.kills(expected))
        };
        candidate.fails = (0..panel.len()).filter(is_failed).collect();
    }
}
