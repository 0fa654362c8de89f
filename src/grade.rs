//! How strong an existing suite is, and what it misses.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::judge::{Engine, Event, Judge, Reviewed, Rigor};
use crate::matrix::{SolutionResults, Solutions};
use crate::model::{Case, CaseFacts, CaseId, CaseStats, Illegal, Origin, TestFile};
use crate::problem::roles::{Cost, Strictness};
use crate::problem::test_files;
use crate::suite::pool::Pool;

pub struct Graded {
    /// The path below the suite's folder, without `.in`.
    pub name: String,
    pub file: TestFile,
    /// The test with its right answer, unless it is illegal.
    pub case: Option<Case>,
    /// Why it is illegal, if it is.
    pub illegal: Option<String>,
    /// How the stored answer is wrong, if it is.
    pub wrong_answer: Option<String>,
    /// Whether it is legal only because the validator forgives stray or missing blanks.
    pub is_untidy: bool,
    /// The place of an earlier test with the same input and flags.
    pub duplicate_of: Option<usize>,
    pub adds_nothing: bool,
}

pub struct Grade {
    pub folder: PathBuf,
    pub tests: Vec<Graded>,
    /// How each solution fared on the legal tests.
    pub results: Vec<SolutionResults>,
    pub missed: Vec<usize>,
    /// Generated cases that have the missed situations.
    pub completion: Vec<CaseId>,
    /// What else the user should know, a clause each.
    pub notes: Vec<String>,
}

impl Grade {
    pub fn legal(&self) -> impl Iterator<Item = (&Graded, &Case)> {
        self.tests.iter().filter_map(|test| Some((test, test.case.as_ref()?)))
    }

    pub fn has_finding(&self) -> bool {
        self.tests.iter().any(|test| test.illegal.is_some() || test.wrong_answer.is_some())
            || !self.results.iter().all(SolutionResults::is_as_expected)
    }
}

/// Grades the `files`, which are the tests in `folder`.
pub fn grade(
    engine: &Engine,
    folder: &Path,
    files: Vec<TestFile>,
    solutions: &mut Solutions,
) -> Result<Grade> {
    let problem = &engine.problem;
    (engine.tell)(Event::Began {
        doing: "reading",
        cases: Some(files.len() as u64),
        duration: None,
    });
    let mut tests = engine.workers.map(files, |item, file| {
        let name = test_files::name(folder, &file);
        let graded =
            examine(&mut Judge::new(engine, item, Rigor::Exact), name, problem.recognise(file));
        (engine.tell)(Event::Advanced);
        graded
    })?;
    mark_duplicates(&mut tests);

    let cases: Vec<_> = tests.iter().filter_map(|test| test.case.as_ref()).collect();
    let mut stats = CaseStats::default();
    cases.iter().for_each(|case| stats.add(&CaseFacts::of(case)));
    stats.expect_answers()?;
    let results = solutions.judge(engine, &cases)?;
    let missed: Vec<_> =
        (0..problem.situations().len()).filter(|&one| !stats.situations.contains(one)).collect();
    let mut completion = Vec::new();
    if !missed.is_empty() && problem.cost_of_case() == Cost::InProcess {
        let pool = Pool::draw(engine, &cases, 1, 0)?;
        let found = pool.completion().into_iter();
        completion.extend(found.map(|one| CaseId::new(one.recipe.clone(), one.hash)));
    }
    mark_needless(&mut tests, &results, problem.situations().len());
    let results = solutions.with_broken(engine, results);
    Ok(Grade { folder: folder.into(), tests, results, missed, completion, notes: engine.notes() })
}

/// Finds a test's own defects. A break on the problem's side stays an error.
fn examine(judge: &mut Judge, name: String, file: TestFile) -> Result<Graded> {
    let problem = &judge.engine.problem;
    let mut graded = Graded {
        name,
        file: file.clone(),
        case: None,
        illegal: None,
        wrong_answer: None,
        is_untidy: false,
        duplicate_of: None,
        adds_nothing: false,
    };
    // Read as no sample, so that a missing final newline shows.
    let input =
        match judge.legal_input(&Origin::Stored(TestFile { is_sample: false, ..file.clone() })) {
            Ok(input) => input,
            Err(error) => {
                return Ok(Graded { illegal: Some(error.downcast::<Illegal>()?.why), ..graded });
            }
        };
    if problem.is_packaged && input.was_cleaned {
        let objection =
            judge.validate(&input.group, &files::read(&file.input)?, Strictness::AsSaved)?;
        if let Some(why) = objection {
            let illegal =
                Some(format!("{why} (a judge does not remove its byte-order mark or CRs)"));
            return Ok(Graded { illegal, ..graded });
        }
    }
    graded.is_untidy = problem.validators.iter().any(|validator| validator.forgives())
        && judge.validate(&input.group, &input.input, Strictness::Exact)?.is_some();
    (graded.case, graded.wrong_answer) = match judge.review(input, &file)? {
        Reviewed::Kept(case) => (Some(case), None),
        Reviewed::Contradicted(case, why) => (Some(case), Some(why)),
    };
    Ok(graded)
}

fn mark_duplicates(tests: &mut [Graded]) {
    let mut earlier: HashMap<_, Vec<(usize, Case)>> = HashMap::new();
    for (place, test) in tests.iter_mut().enumerate() {
        let Some(case) = &test.case else { continue };
        let alike = earlier.entry(case.hash).or_default();
        test.duplicate_of =
            alike.iter().find(|(_, other)| other.repeats(case)).map(|(first, _)| *first);
        if test.duplicate_of.is_none() {
            alike.push((place, case.clone()));
        }
    }
}

/// Marks tests, the poorest first, for as long as the rest cover and fail all that the whole does.
fn mark_needless(tests: &mut [Graded], solutions: &[SolutionResults], situations: usize) {
    let legal =
        tests.iter().enumerate().filter_map(|(place, test)| Some((place, test.case.as_ref()?)));
    let mut merits = Vec::new();
    let mut holders = vec![0_usize; situations + solutions.len()];
    for (column, (place, case)) in legal.enumerate() {
        let fails = |number: &usize| {
            let SolutionResults { expectation, results, .. } = &solutions[*number];
            results.get(column).is_some_and(|result| result.kills(expectation))
        };
        let failed = (0..solutions.len()).filter(fails).map(|number| situations + number);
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
