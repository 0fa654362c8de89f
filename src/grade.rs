//! How strong an existing suite is, and what it misses.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::engine::{Engine, Event};
use crate::files;
use crate::judge::{Case, Desk, Fault, Illegal, Origin};
use crate::problem::Maker;
use crate::problem::case_id::CaseId;
use crate::problem::stored::{self, StoredTest};
use crate::run::Start;
use crate::suite::panel::{self, Member, Standing};
use crate::suite::pool::{self, Pool};

pub struct Graded {
    /// The path below the suite's folder, without `.in`.
    pub name: String,
    pub stored: StoredTest,
    /// With the right answer. The error is why it is illegal.
    pub case: Result<Case, String>,
    /// How the stored answer is wrong.
    pub wrong_answer: Option<String>,
    /// The place of an earlier test with the same input.
    pub duplicate_of: Option<usize>,
    pub adds_nothing: bool,
}

pub struct Grade<'a> {
    pub folder: PathBuf,
    pub tests: Vec<Graded>,
    /// Their marks are for the legal tests.
    pub standings: Vec<Standing<'a>>,
    pub missed: Vec<usize>,
    /// Generated cases that have the missed situations.
    pub completion: Vec<CaseId>,
}

impl Grade<'_> {
    pub fn legal(&self) -> impl Iterator<Item = (&Graded, &Case)> {
        self.tests.iter().filter_map(|test| Some((test, test.case.as_ref().ok()?)))
    }

    pub fn has_finding(&self) -> bool {
        self.tests.iter().any(|test| test.case.is_err() || test.wrong_answer.is_some())
            || !self.standings.iter().all(Standing::is_as_expected)
    }
}

/// `NAME.in` files, or else Polygon's `01` and `01.a`.
pub fn tests_in(folder: &Path) -> Result<Vec<StoredTest>> {
    StoredTest::all_in(folder).or_else(|error| {
        let is_numbered = |path: &PathBuf| {
            path.file_name()
                .is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
        };
        let test = |input: PathBuf| StoredTest {
            answer: Some(input.with_extension("a")).filter(|answer| answer.is_file()),
            input,
        };
        let tests: Vec<_> =
            files::walk(folder)?.into_iter().filter(is_numbered).map(test).collect();
        if tests.is_empty() { Err(error) } else { Ok(tests) }
    })
}

pub fn grade<'a>(
    engine: &Engine,
    folder: &Path,
    stored: Vec<StoredTest>,
    panel: &mut [Member<'a>],
) -> Result<Grade<'a>> {
    let problem = &engine.problem;
    (engine.tell)(Event::Began {
        doing: "reading",
        cases: Some(stored.len() as u64),
        duration: None,
    });
    let mut tests = engine.workers.map(stored, |station, stored| {
        let (case, wrong_answer) = examine(&mut Desk::new(engine, station, Start::Fresh), &stored)?;
        (engine.tell)(Event::Advanced);
        let below = stored.input.strip_prefix(folder).unwrap_or(&stored.input);
        let name = below.with_extension("").display().to_string();
        Ok(Graded { name, stored, case, wrong_answer, duplicate_of: None, adds_nothing: false })
    })?;
    let mut first_with = HashMap::new();
    for (place, test) in tests.iter_mut().enumerate() {
        let first = test.case.as_ref().map(|case| *first_with.entry(case.hash).or_insert(place));
        test.duplicate_of = first.ok().filter(|&first| first != place);
    }

    let cases: Vec<_> = tests.iter().filter_map(|test| test.case.as_ref().ok()).collect();
    let standings = panel::judge(engine, panel, &cases)?;
    let covered = pool::situations_of(cases.iter().copied());
    let missed: Vec<_> =
        (0..problem.situations().len()).filter(|&one| !covered.contains(one)).collect();
    let mut completion = Vec::new();
    if !missed.is_empty()
        && problem.generators.iter().all(|one| matches!(one.maker, Maker::Builtin(..)))
    {
        let pool = Pool::draw(engine, &cases, 1, 0)?;
        let ids = pool.completion().into_iter();
        completion.extend(ids.map(|one| CaseId::new(one.recipe.clone(), one.hash)));
    }
    mark_needless(&mut tests, &standings, problem.situations().len());
    Ok(Grade { folder: folder.into(), tests, standings, missed, completion })
}

/// Tells a suite's own defects from a break on the problem's side, which stays an error.
fn examine(desk: &mut Desk, test: &StoredTest) -> Result<(Result<Case, String>, Option<String>)> {
    let error = match desk.case(&Origin::Stored(test.clone())) {
        Ok(case) => return Ok((Ok(case), None)),
        Err(error) => error,
    };
    match (error.downcast_ref::<Illegal>(), &test.answer) {
        (Some(illegal), _) => Ok((Err(illegal.why.clone()), None)),
        (None, Some(answer)) if error.is::<Fault>() && desk.engine.problem.reference.is_some() => {
            let case = desk.case(&Origin::Stored(StoredTest { answer: None, ..test.clone() }))?;
            let Case { flags, input, answer: right, .. } = &case;
            desk.expect_accepted(flags, input, right).map_err(|error| case.locate(error))?;
            let (stored, _) = stored::read_clean(answer)?;
            let why = match desk.objection(flags, input, right, &stored)? {
                None => desk.objection(flags, input, &stored, right)?,
                found => found,
            };
            Ok((Ok(case), Some(why.ok_or(error)?)))
        }
        _ => Err(error),
    }
}

/// Marks tests, the poorest first, for as long as the rest cover and fail all that the whole does.
fn mark_needless(tests: &mut [Graded], standings: &[Standing], situations: usize) {
    let legal = tests
        .iter()
        .enumerate()
        .filter_map(|(place, test)| Some((place, test.case.as_ref().ok()?)));
    let mut merits = Vec::new();
    let mut holders = vec![0_usize; situations + standings.len()];
    for (column, (place, case)) in legal.enumerate() {
        let fails = |number: &usize| {
            let Standing { expected, marks, .. } = &standings[*number];
            marks.get(column).is_some_and(|mark| mark.kills(expected))
        };
        let failed = (0..standings.len()).filter(fails).map(|number| situations + number);
        let held: Vec<_> = case.situations.iter().chain(failed).collect();
        if tests[place].duplicate_of.is_none() {
            held.iter().for_each(|&merit| holders[merit] += 1);
            merits.push((place, held));
        }
    }
    // With nothing to measure by, no test can be called needless.
    if holders.iter().all(|&count| count == 0) {
        return;
    }
    // The longest input is the test of time and memory.
    let length = |place: usize| tests[place].case.as_ref().map_or(0, |case| case.input.len());
    let longest = merits.iter().map(|merit| merit.0).min_by_key(|&place| Reverse(length(place)));
    merits.retain(|merit| Some(merit.0) != longest);
    merits.sort_by_key(|(place, held)| (held.len(), Reverse(*place)));
    for (place, held) in merits {
        if held.iter().all(|&merit| holders[merit] > 1) {
            held.iter().for_each(|&merit| holders[merit] -= 1);
            tests[place].adds_nothing = true;
        }
    }
}
