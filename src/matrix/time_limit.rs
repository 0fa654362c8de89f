//! The time limit of a package that states none. As the format prescribes, it is a multiple of the
//! time that the package's own submissions take.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::sweep::{Sweep, sweep};
use crate::build::{BuildOptions, Cache, ProgramSource, stamp};
use crate::files;
use crate::hash::Hash;
use crate::judge::{Engine, Event, Judge, Rigor};
use crate::model::{Case, Limits, TestFile, Verdict};
use crate::problem::{Timing, test_files};
use crate::run::Program;
use crate::units;

/// What a submission gets while it is timed.
const PATIENCE: Duration = Duration::from_secs(60);

/// The longest run, with the number of its program.
type Slowest = (Duration, usize);

/// Sets the time limit if it is still open, and returns a sentence on where it came from.
pub fn settle(engine: &mut Engine) -> Result<Option<String>> {
    let Some(Timing { submissions, multiplier, step }) = engine.problem.timing.take() else {
        return Ok(None);
    };
    let found = engine.problem.tests.as_deref().map(test_files::find_any).transpose()?;
    let tests = found.unwrap_or_default().tests;
    let limits = Limits { time: PATIENCE, ..engine.problem.limits };
    let options = BuildOptions { limits, sanitize: false, ..engine.solution_options() };
    let sources: Vec<_> = submissions.into_iter().map(ProgramSource::Path).collect();
    let programs: Vec<_> =
        engine.build_with(&sources, &options, &[])?.into_iter().flatten().collect();
    let (limit, reason) = match slowest(engine, &programs, &tests)? {
        Some((time, number)) => {
            let steps = (time.mul_f64(multiplier).div_duration_f64(step)).ceil().max(1.0);
            let (time, name) = (units::time(time), &programs[number].name);
            (step * steps as u32, format!("{multiplier} times the {time} of {name}, rounded up"))
        }
        None => (engine.problem.limits.time, "no accepted submission could be timed".into()),
    };
    engine.problem.limits.time = limit;
    Ok(Some(format!(
        "the package states no time limit, so it is {}: {reason} (see --time-limit)",
        units::time(limit)
    )))
}

/// Finds the longest run. It is kept until a build, a command or a test changes, so that a replay
/// meets the same limit.
fn slowest(engine: &Engine, programs: &[Program], tests: &[TestFile]) -> Result<Option<Slowest>> {
    let mut parts: Vec<_> =
        programs.iter().map(|program| format!("{:?}", program.invocation.argv)).collect();
    for program in programs {
        parts.extend(
            program
                .invocation
                .argv
                .iter()
                .map(|word| word.as_ref())
                .filter(|path: &&Path| path.is_file())
                .map(stamp),
        );
    }
    for test in tests {
        parts.push(format!("{:?} {}", test.input.canonicalize()?, stamp(&test.input)));
    }
    let record = Cache::open()?.folder("timings")?.join(Hash::of_parts(parts).hex(32));
    if let Some(kept) =
        std::fs::read(&record).ok().and_then(|json| serde_json::from_slice(&json).ok())
    {
        return Ok(Some(kept));
    }
    let slowest = measure(engine, programs, tests)?;
    if let Some(slowest) = slowest {
        files::write(&record, &serde_json::to_vec(&slowest)?)?;
    }
    Ok(slowest)
}

fn measure(engine: &Engine, programs: &[Program], tests: &[TestFile]) -> Result<Option<Slowest>> {
    let cases = Some(tests.len() as u64);
    (engine.tell)(Event::Began { doing: "timing the submissions", cases, duration: None });
    let mut slowest = None;
    let timed =
        sweep(engine, Rigor::Exact, &Timed(programs), programs.len(), tests.iter(), |row| {
            slowest = slowest.max(row.cells.into_iter().map(|(number, time)| (time, number)).max());
            Ok(())
        });
    (engine.tell)(Event::Ended);
    timed.map(|()| slowest)
}

struct Timed<'a>(&'a [Program]);

impl<'a> Sweep for Timed<'a> {
    type Item = &'a TestFile;
    type Head = ();
    type Cell = Duration;

    fn case(&self, judge: &mut Judge, test: &TestFile) -> Result<((), Option<Case>)> {
        Ok(((), Some(judge.read(test)?)))
    }

    fn run(&self, judge: &mut Judge, case: &mut Case, number: usize) -> Result<Duration> {
        let (program, judgement) = (&self.0[number], judge.judge(case, &self.0[number])?);
        ensure!(
            judgement.verdict != Verdict::Tle,
            "{} {}, so no time limit follows from it; pass --time-limit",
            program.name,
            judgement.run.exit
        );
        Ok(judgement.run.usage.cpu)
    }

    fn settles(&self, _: usize, _: &Duration) -> bool {
        false
    }
}
