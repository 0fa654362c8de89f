//! Runs the selected cases, saves the failures, and has the first of each solution looked into.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::explore::{Exploration, Seen};
use super::saved::Saved;
use super::selection::{Cases, Item, Place, Selection, Shard};
use super::summary::{Failure, SolutionSummary, Summary};
use crate::build::ProgramSource;
use crate::files;
use crate::judge::{Built, Engine, Event, Judge, Judgement, Rigor};
use crate::matrix::{Row, Sweep, sweep};
use crate::model::{Case, CaseFacts, Fault, Illegal, Origin, TestFile};
use crate::problem::RoleKind;
use crate::run::Program;
use crate::shrink::{Finding, Shrinking, investigate};

pub struct CheckOptions<'a> {
    pub selection: Selection<'a>,
    pub rigor: Rigor,
    pub keep_going: bool,
    /// How to shrink, or `None` to report failures as found.
    pub shrinking: Option<Shrinking>,
    pub saved: &'a Saved,
    /// The run's seed, if it may put some of its cases to other uses than the planned ones.
    pub explores: Option<u64>,
}

pub fn check(engine: &Engine, solutions: &[ProgramSource], options: &CheckOptions) -> Summary {
    let named =
        |source: &ProgramSource| SolutionSummary { name: source.name(), ..Default::default() };
    let mut summary =
        Summary { solutions: solutions.iter().map(named).collect(), ..Default::default() };
    summary.error = run(engine, solutions, options, &mut summary).err();
    summary.remarks.extend(engine.notes());
    (engine.tell)(Event::Ended);
    summary
}

fn run(
    engine: &Engine,
    solutions: &[ProgramSource],
    options: &CheckOptions,
    summary: &mut Summary,
) -> Result<()> {
    let roles: &[_] = match options.selection.cases {
        Cases::Generated(_) => &RoleKind::ALL,
        Cases::Listed(_) => &RoleKind::FOR_STORED,
    };
    let built = engine.build(solutions, roles)?;
    let began = Instant::now();
    let explorer = engine.problem.explorer.as_deref().zip(options.explores);
    let exploration = explorer
        .map(|(explorer, seed)| Exploration::new(explorer, &texts_of(engine, solutions), seed));
    let judged = judge_all(engine, &built, options, exploration.as_ref(), summary);
    summary.elapsed = began.elapsed();
    judged?;
    for (solution, program) in summary.solutions.iter_mut().zip(&built) {
        let (Some(finding), Ok(program)) = (&mut solution.finding, program) else { continue };
        let investigated =
            investigate(engine, program, finding, &mut solution.contrast, options.shrinking);
        if investigated.as_ref().is_err_and(|error| error.is::<Fault>()) {
            // The reference did not stand by its answer, so the solution is not to blame.
            (solution.finding, solution.failures, solution.cases) = (None, Vec::new(), 0);
            return investigated;
        }
        investigated?;
        if let Some((case, judgement)) = finding.shrunk() {
            solution.failures[0].shrunk =
                Some(options.saved.save(case, &solution.name, &judgement.run.output)?);
        }
    }
    if !summary.solutions.iter().all(SolutionSummary::failed) {
        summary.stats.expect_answers()?;
    }
    Ok(())
}

/// The texts of the solutions and the reference, as far as they are source files.
fn texts_of(engine: &Engine, solutions: &[ProgramSource]) -> Vec<String> {
    let own = solutions.iter().filter_map(|source| {
        if let ProgramSource::Path(path) = source { Some(path) } else { None }
    });
    let reference =
        engine.problem.reference.iter().filter_map(|reference| Some(&reference.program()?.path));
    let all = own.chain(reference).flat_map(|path| files::of_program(path).unwrap_or_default());
    let sources = all.filter(|path| engine.languages().by_extension(path).is_some());
    sources
        .map(|path| String::from_utf8_lossy(&files::read_start(&path, 1 << 18)).into_owned())
        .collect()
}

fn judge_all(
    engine: &Engine,
    built: &[Built],
    options: &CheckOptions,
    exploration: Option<&Exploration>,
    summary: &mut Summary,
) -> Result<()> {
    let (mut programs, mut places) = (Vec::new(), Vec::new());
    for (place, built) in built.iter().enumerate() {
        match built {
            Ok(program) => {
                programs.push(program);
                places.push(place);
            }
            Err(error) => summary.solutions[place].compile_error = Some(error.0.clone()),
        }
    }
    if programs.is_empty() {
        return Ok(());
    }
    let selection = &options.selection;
    (engine.tell)(Event::Began {
        doing: "checking",
        cases: selection.len(),
        duration: selection.duration,
    });
    let test = Test {
        programs: &programs,
        keep_going: options.keep_going,
        exploration,
        shard: selection.shard,
    };
    sweep(
        engine,
        options.rigor,
        &test,
        programs.len(),
        selection.items(),
        |Row { head, cells }| {
            summary.remarks.extend(head.note);
            exploration
                .zip(head.seen)
                .into_iter()
                .for_each(|(exploration, seen)| exploration.learn(seen));
            let Some(facts) = head.facts else {
                summary.saved_skipped += u64::from(head.place == Place::Saved);
                return Ok(());
            };
            summary.stats.add(&facts);
            summary.samples_run += u64::from(head.place == Place::Sample);
            summary.saved_run += u64::from(head.place == Place::Saved);
            for (number, Judged { judgement, failed_case }) in cells {
                summary.timeouts_cleared += u64::from(judgement.timed_out_first.is_some());
                let solution = &mut summary.solutions[places[number]];
                count(solution, &facts, &judgement);
                if let Some(case) = failed_case {
                    record(
                        engine,
                        options.saved,
                        solution,
                        head.place,
                        Finding::new(case, judgement),
                    )?;
                }
            }
            Ok(())
        },
    )?;
    ensure!(summary.stats.cases > 0, "no case was judged: the selection is empty");
    Ok(())
}

struct Test<'a> {
    programs: &'a [&'a Program],
    keep_going: bool,
    exploration: Option<&'a Exploration<'a>>,
    shard: Shard,
}

struct Head {
    place: Place,
    /// What is counted of the case, or `None` if it was passed over.
    facts: Option<CaseFacts>,
    note: Option<String>,
    seen: Option<Seen>,
}

struct Judged {
    judgement: Judgement,
    /// The case, which is kept only for a failure.
    failed_case: Option<Case>,
}

impl Sweep for Test<'_> {
    type Item = Item;
    type Head = Head;
    type Cell = Judged;

    fn case(
        &self,
        judge: &mut Judge,
        Item { origin, place }: Item,
    ) -> Result<(Head, Option<Case>)> {
        let (case, note) = match (place, &origin) {
            (Place::Sample, Origin::Stored(test)) => sample(judge, test)?,
            (Place::Saved, _) => (saved_failure(judge, &origin)?, None),
            (Place::Selected(index), _) if let Some(exploration) = self.exploration => {
                let explored = exploration.case(judge, self.shard.turn_of(index), index)?;
                (Some(explored.map_or_else(|| judge.case_if_answerable(&origin), Ok)?), None)
            }
            _ => (Some(judge.case_if_answerable(&origin)?), None),
        };
        let seen = case
            .as_ref()
            .filter(|_| self.exploration.is_some() && place.index().is_some())
            .map(Seen::of);
        Ok((Head { place, facts: case.as_ref().map(CaseFacts::of), note, seen }, case))
    }

    fn run(&self, judge: &mut Judge, case: &mut Case, number: usize) -> Result<Judged> {
        let mut judgement = judge.judge(case, self.programs[number])?;
        if judgement.passed() {
            judgement.run.output = Vec::new();
        }
        Ok(Judged { failed_case: (!judgement.passed()).then(|| case.clone()), judgement })
    }

    fn settles(&self, _: usize, judged: &Judged) -> bool {
        !self.keep_going && !judged.judgement.passed()
    }
}

/// Makes a sample's case, with a note if the validator rejects it. It runs even then, if it has an
/// answer of its own, since the statement is the truth.
fn sample(judge: &mut Judge, test: &TestFile) -> Result<(Option<Case>, Option<String>)> {
    let Illegal { path, why } = match judge.case(&Origin::Stored(test.clone())) {
        Ok(case) => return Ok((Some(case), None)),
        Err(error) => error.downcast()?,
    };
    let rejection = format!("the validator rejects the sample {}", path.display());
    if test.answer.is_none() {
        return Ok((
            None,
            Some(format!("{rejection}, which has no answer and did not run: {why}")),
        ));
    }
    let case = judge.read(test)?;
    Ok((Some(judge.answer_stored(case, test)?), Some(format!("{rejection}: {why}"))))
}

/// Makes a saved failure's case, unless it is no longer a fair and legal input.
fn saved_failure(judge: &mut Judge, origin: &Origin) -> Result<Option<Case>> {
    match judge.case_if_answerable(origin) {
        Err(error) if error.is::<Illegal>() => Ok(None),
        Ok(case) if !judge.engine.problem.is_fair(&case.input) => Ok(None),
        other => other.map(|case| Some(Case { id: Saved::id_of(&case), ..case })),
    }
}

fn count(solution: &mut SolutionSummary, facts: &CaseFacts, judgement: &Judgement) {
    solution.cases += 1;
    solution.compared += u64::from(facts.has_answer);
    solution.warm_starts += u64::from(judgement.started_warm());
    solution.worst = solution.worst.max(judgement.run.usage);
    solution.contrast.add(&facts.situations, judgement.passed());
    if let Some(error) = judgement.largest_error {
        solution.largest_error = Some(error.max(solution.largest_error.unwrap_or(error)));
    }
}

/// Saves a failure and adds it to the summary, even if saving fails.
fn record(
    engine: &Engine,
    saved: &Saved,
    solution: &mut SolutionSummary,
    place: Place,
    finding: Finding,
) -> Result<()> {
    let Finding { case, judgement, .. } = &finding;
    let input = saved.save(case, &solution.name, &judgement.run.output);
    solution.failures.push(Failure {
        place,
        id: case.id.clone(),
        source: case.path.clone(),
        verdict: judgement.verdict,
        reason: judgement.reason.clone(),
        input: input.as_ref().ok().cloned(),
        shrunk: None,
    });
    if solution.finding.is_none() {
        (engine.tell)(Event::Failed {
            solution: &solution.name,
            verdict: judgement.verdict,
            case: &case.name(),
        });
        solution.finding = Some(finding);
    }
    input.map(drop)
}
