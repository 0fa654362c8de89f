//! Makes the tests of a manifest again.

use anyhow::{Context, Result, ensure};

use super::choose::Suite;
use super::manifest::{Entry, Manifest, sha256};
use super::test::{Test, sample_case, sample_input};
use crate::judge::{Engine, Judge, Rigor};
use crate::matrix::Solutions;
use crate::model::{Case, Origin};

pub fn rebuild(engine: &Engine, solutions: &mut Solutions, manifest: Manifest) -> Result<Suite> {
    let is_other_problem = manifest.problem != engine.problem.name;
    let whose = if is_other_problem {
        format!(" of the problem `{}`", manifest.problem)
    } else {
        String::new()
    };
    let tests = engine.workers.map(&manifest.tests, |item, entry| {
        let test = rebuild_test(&mut Judge::new(engine, item, Rigor::Exact), entry);
        test.with_context(|| format!("cannot rebuild the test {}{whose}", entry.name))
    })?;
    let cases: Vec<_> = tests.iter().map(|test| &test.case).collect();
    let results = solutions.judge(engine, &cases)?;
    let results = solutions.with_broken(engine, results);
    Ok(Suite {
        tests,
        results,
        manifest,
        searched: Vec::new(),
        is_rebuilt: true,
        notes: Vec::new(),
    })
}

fn rebuild_test(judge: &mut Judge, entry: &Entry) -> Result<Test> {
    let case = match &entry.case {
        Some(id) => judge.case(&Origin::Identified(id.parse().map_err(anyhow::Error::msg)?))?,
        None => rebuild_sample(judge, entry)?,
    };
    let test = Test { name: entry.name.clone(), sample: entry.sample.clone(), case };
    ensure!(
        judge.engine.problem.is_fair(&test.case.input),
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

fn rebuild_sample(judge: &mut Judge, entry: &Entry) -> Result<Case> {
    let (problem, name) = (&judge.engine.problem, entry.sample.as_deref().unwrap_or_default());
    // Samples in different folders may share a name.
    let mut named = Vec::new();
    for sample in problem.samples.iter().filter(|sample| sample.name == name) {
        named.push((sample, sample_input(judge, sample)?));
    }
    let best = named.into_iter().min_by_key(|(_, input)| input.hash.hex(64) != entry.input_sha256);
    let (sample, mut input) = best.with_context(|| format!("there is no sample `{name}`"))?;
    if let Some(group) = &entry.group {
        input.group = problem.groups.current(group.clone());
    }
    let case = sample_case(judge, sample, input)?;
    // The manifests of 0.1.0 have the hash of the reference's answer, even where a sample has its own.
    let has_other_answer = sha256(case.answer.bytes()) != entry.answer_sha256;
    if has_other_answer && problem.reference.is_some() { judge.solve(case) } else { Ok(case) }
}
