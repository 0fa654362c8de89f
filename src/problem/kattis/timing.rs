//! The time limit of a package that states none. As the format prescribes, it is a multiple of the
//! time that the package's own submissions take.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::build::{Cache, Source, stamp};
use crate::engine::{Engine, Event};
use crate::files::{self, SIZE_LIMIT};
use crate::hash::Hash;
use crate::problem::stored;
use crate::run::workers::Shift;
use crate::run::{Exit, Job, Program, Start};
use crate::units;

/// What a submission gets while it is timed.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Timing {
    pub submissions: Vec<PathBuf>,
    pub multiplier: f64,
    /// The limit is a whole number of these.
    pub step: Duration,
}

/// Sets the time limit if it is still open, and returns a sentence on where it came from.
pub fn settle(engine: &mut Engine) -> Result<Option<String>> {
    let Some(Timing { submissions, multiplier, step }) = engine.problem.timing.take() else {
        return Ok(None);
    };
    let inputs = engine.problem.tests.as_deref().map(stored::inputs_in).transpose()?;
    let (limit, reason) = match slowest(engine, &submissions, &inputs.unwrap_or_default())? {
        Some((time, name)) => {
            let steps = (time.mul_f64(multiplier).div_duration_f64(step)).ceil().max(1.0);
            let reason =
                format!("{multiplier} times the {} of {name}, rounded up", units::time(time));
            (step * steps as u32, reason)
        }
        None => (engine.problem.limits.time, "no accepted submission could be timed".into()),
    };
    engine.problem.limits.time = limit;
    Ok(Some(format!(
        "the package states no time limit, so it is {}: {reason} (see --time-limit)",
        units::time(limit)
    )))
}

/// The longest run and whose it was. It is kept until a file changes, so that a replay meets the
/// same limit.
fn slowest(
    engine: &mut Engine,
    submissions: &[PathBuf],
    inputs: &[PathBuf],
) -> Result<Option<(Duration, String)>> {
    let mut parts = Vec::new();
    for path in submissions.iter().chain(inputs) {
        for file in files::of_program(path)? {
            parts.push(format!("{:?} {}", file.canonicalize()?, stamp(&file)));
        }
    }
    let record = Cache::open()?.folder("timings")?.join(Hash::of_parts(parts).hex(32));
    let kept = std::fs::read(&record).ok().and_then(|json| serde_json::from_slice(&json).ok());
    let found = match kept {
        Some(kept) => Some(kept),
        None => measure(engine, submissions, inputs)?,
    };
    if let (None, Some(found)) = (kept, found) {
        files::write(&record, &serde_json::to_vec(&found)?)?;
    }
    Ok(found
        .and_then(|(time, number)| Some((time, submissions.get(number)?.display().to_string()))))
}

/// The longest run, with the number of its submission.
fn measure(
    engine: &mut Engine,
    submissions: &[PathBuf],
    inputs: &[PathBuf],
) -> Result<Option<(Duration, usize)>> {
    let sources: Vec<_> = submissions.iter().cloned().map(Source::Path).collect();
    let usual = (engine.problem.limits.time, engine.settings.sanitize);
    (engine.problem.limits.time, engine.settings.sanitize) = (PATIENCE, false);
    let built = engine.build(&sources, &[]);
    (engine.problem.limits.time, engine.settings.sanitize) = usual;
    let (engine, built) = (&*engine, built?);

    let programs =
        built.iter().enumerate().filter_map(|(number, built)| Some((number, built.as_ref().ok()?)));
    let runs: Vec<_> =
        programs.flat_map(|program| inputs.iter().map(move |input| (program, input))).collect();
    let cases = Some(runs.len() as u64);
    (engine.tell)(Event::Began { doing: "timing the submissions", cases, duration: None });
    let time = |shift: Shift, ((number, program), input): ((usize, &Program), &PathBuf)| {
        let (input, _) = stored::read_clean(input)?;
        let job = Job { input: &input, ..Job::new(program, Start::Fresh, SIZE_LIMIT) };
        let run = shift.station.run(&job)?;
        ensure!(
            !matches!(run.exit, Exit::OverCpu(_) | Exit::OverWall(_)),
            "{} {}, so no time limit follows from it; pass --time-limit",
            program.name,
            run.exit
        );
        Ok((run.usage.cpu, number))
    };
    let mut slowest = None;
    let timed = engine.workers.in_order(runs.into_iter(), time, |run| {
        (engine.tell)(Event::Advanced);
        slowest = slowest.max(Some(run));
        Ok(ControlFlow::Continue(()))
    });
    (engine.tell)(Event::Ended);
    timed.map(|()| slowest)
}
