//! The policy, on a runner whose programs do what each test says.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::{Engine, Judge, Judgement, Repeats, Rigor, Settings, Tally};
use crate::build::Languages;
use crate::model::{Answer, Case, Fault, Verdict};
use crate::problem::{Problem, ProgramChecker, ProgramReference, Protocol, RoleKind, RoleProgram};
use crate::run::fake::{Fake, printing};
use crate::run::{Exit, Invocation, Job, Program, Run, Start, Traced, Usage, WorkItem};

/// A position at which a sampled run starts warm.
const LATE: usize = 7;

struct Bench {
    engine: Engine,
    solution: Program,
}

/// Sets up a problem with a reference. `script` gets each job, with the number of earlier runs of
/// the same program. With `has_checker`, a program judges the outputs.
fn bench(has_checker: bool, script: impl Fn(&Job, u32) -> Run + Send + Sync + 'static) -> Bench {
    let mut problem = Problem::new("fake".into());
    let limits = problem.limits;
    let role = |kind: RoleKind| {
        let role = RoleProgram::new(kind, kind.to_string().into(), Protocol::Testlib);
        *role.built.lock().unwrap() =
            Some(Arc::new(Program::new(kind.to_string(), Invocation::default(), limits)));
        role
    };
    problem.set_reference(Box::new(ProgramReference { program: role(RoleKind::Reference) }));
    if has_checker {
        problem.checker = Box::new(ProgramChecker { program: role(RoleKind::Checker) });
    }
    let counts = [const { AtomicU32::new(0) }; 3];
    let platform = Fake::new(move |job| {
        let number =
            ["solution", "reference", "checker"].iter().position(|name| *name == job.program.name);
        script(job, counts[number.unwrap()].fetch_add(1, Relaxed))
    });
    let settings = Settings { jobs: Some(1), ..Settings::default() };
    let languages = Languages::with_changes("").unwrap();
    let engine =
        Engine::new(problem, languages, settings, Arc::new(platform), Arc::new(|_| {})).unwrap();
    Bench { engine, solution: Program::new("solution", Invocation::default(), limits) }
}

/// The same with a reference that always prints 1, where `solution` says what the solution does.
fn with_solution(solution: impl Fn(&Job, u32) -> Run + Send + Sync + 'static) -> Bench {
    bench(false, move |job, runs| {
        if job.program.name == "solution" { solution(job, runs) } else { printing(job, "1") }
    })
}

fn is_warm(job: &Job) -> bool {
    matches!(job.start, Start::Warm { .. })
}

fn ending(job: &Job, exit: Exit, cpu_ms: u64) -> Run {
    Run {
        exit,
        usage: Usage { cpu: Duration::from_millis(cpu_ms), peak_kib: 0 },
        ..printing(job, "1")
    }
}

impl Bench {
    fn on_case<R: Send>(
        &self,
        rigor: Rigor,
        work: impl FnOnce(&mut Judge, &mut Case) -> Result<R> + Send,
    ) -> Result<R> {
        self.engine.workers.one(|item| {
            let mut judge = Judge::new(&self.engine, WorkItem { position: LATE, ..item }, rigor);
            let mut case = judge.solve(Case::new(b"0\n".into(), Arc::default()))?;
            work(&mut judge, &mut case)
        })
    }

    fn judge(&self, rigor: Rigor) -> Result<Judgement> {
        self.on_case(rigor, |judge, case| judge.judge(case, &self.solution))
    }

    fn went_cold(&self) -> bool {
        self.engine.history.lock().went_cold
    }
}

#[test]
fn a_pass_costs_one_warm_run() {
    let bench =
        with_solution(|job, runs| printing(job, if runs == 0 { "1" } else { "a second run" }));
    let judgement = bench.judge(Rigor::Sampled).unwrap();
    assert!(judgement.passed() && judgement.started_warm());
}

#[test]
fn exact_work_starts_nothing_warm() {
    let bench = bench(false, |job, _| printing(job, if is_warm(job) { "warm" } else { "1" }));
    let answer = bench.on_case(Rigor::Exact, |_, case| Ok(case.answer.bytes().to_vec())).unwrap();
    assert_eq!(answer, b"1");
    assert!(!bench.judge(Rigor::Exact).unwrap().started_warm());
}

#[test]
fn a_failure_is_reported_from_a_fresh_start() {
    let judgement = with_solution(|job, _| printing(job, "2")).judge(Rigor::Sampled).unwrap();
    assert_eq!(
        (judgement.verdict, judgement.run.start, judgement.flaky),
        (Verdict::Wa, Start::Fresh, None)
    );
}

#[test]
fn a_failure_of_warm_starts_alone_passes_and_ends_them() {
    let bench = with_solution(|job, _| printing(job, if is_warm(job) { "2" } else { "1" }));
    assert!(bench.judge(Rigor::Sampled).unwrap().passed() && bench.went_cold());
    assert!(!bench.judge(Rigor::Quick).unwrap().started_warm());
}

#[test]
fn a_failure_that_the_same_warm_start_does_not_repeat_is_flaky() {
    let bench = with_solution(|job, runs| printing(job, if runs == 0 { "2" } else { "1" }));
    let judgement = bench.judge(Rigor::Sampled).unwrap();
    assert_eq!(
        (judgement.verdict, judgement.flaky),
        (Verdict::Wa, Some(Tally { failed: 1, runs: 5 }))
    );
    assert!(!bench.went_cold());
}

#[test]
fn a_failure_that_rests_on_addresses_is_sought_among_fresh_starts() {
    let bench = with_solution(|job, runs| {
        printing(job, if is_warm(job) || runs == 300 { "2" } else { "1" })
    });
    let judgement = bench.judge(Rigor::Sampled).unwrap();
    assert_eq!((judgement.verdict, judgement.run.start), (Verdict::Wa, Start::Fresh));
    assert!(judgement.flaky.is_some());
}

#[test]
fn a_warm_run_near_the_limit_is_decided_by_a_fresh_one() {
    let limit = Duration::from_secs(2);
    let bench = with_solution(move |job, _| match is_warm(job) {
        true => ending(job, Exit::Code(0), 1950),
        false => ending(job, Exit::OverCpu(limit), 2010),
    });
    assert_eq!(bench.judge(Rigor::Quick).unwrap().verdict, Verdict::Tle);
}

#[test]
fn one_timeout_that_does_not_repeat_is_forgiven_but_not_two_without_cause() {
    let limit = Duration::from_secs(2);
    for (cpu_ms, second) in [(1500, Verdict::Ac), (10, Verdict::Tle)] {
        let bench = with_solution(move |job, runs| match runs % 2 {
            0 => ending(job, Exit::OverCpu(limit), 2010),
            _ => ending(job, Exit::Code(0), cpu_ms),
        });
        let verdicts = [(); 2].map(|()| bench.judge(Rigor::Exact).unwrap().verdict);
        assert_eq!(verdicts, [Verdict::Ac, second]);
    }
}

#[test]
fn a_reference_that_contradicts_itself_is_blamed_under_every_rigor_that_reports() {
    for rigor in [Rigor::Sampled, Rigor::Exact] {
        let bench = bench(false, |job, runs| {
            printing(
                job,
                if job.program.name == "solution" {
                    "2"
                } else {
                    ["0", "0", "0", "1"][runs as usize % 4]
                },
            )
        });
        let error = bench.judge(rigor).unwrap_err();
        assert!(error.is::<Fault>() && error.to_string().contains("gave two answers"), "{error}");
    }
}

#[test]
fn an_answer_that_only_a_warm_reference_gives_is_replaced() {
    let bench = bench(false, |job, _| {
        printing(job, if job.program.name == "reference" && is_warm(job) { "2" } else { "1" })
    });
    assert!(bench.judge(Rigor::Sampled).unwrap().passed() && bench.went_cold());
}

/// A testlib checker's run that accepts the output if `accepts` says so.
fn checking(job: &Job, accepts: impl Fn(&[u8]) -> bool) -> Run {
    Run { exit: Exit::Code(i32::from(!accepts(job.files[1].1))), ..printing(job, "") }
}

#[test]
fn a_wrong_output_stands_though_its_checker_started_warm_and_the_solution_is_flaky() {
    let bench = bench(true, |job, runs| match &*job.program.name {
        "checker" => checking(job, |output| output == b"1"),
        "solution" if runs == 0 => Run { start: Start::Fresh, ..printing(job, "2") },
        _ => printing(job, "1"),
    });
    assert_eq!(bench.judge(Rigor::Sampled).unwrap().verdict, Verdict::Wa);
}

#[test]
fn a_checker_that_accepts_everything_or_nothing_is_at_fault() {
    for (accepts, complaint) in
        [(true, "--lenient-checker"), (false, "rejects the reference's own")]
    {
        let bench = bench(true, move |job, _| {
            if job.program.name == "checker" {
                checking(job, |_| accepts)
            } else {
                printing(job, "1")
            }
        });
        let error = bench.judge(Rigor::Sampled).unwrap_err();
        assert!(error.is::<Fault>() && error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn a_case_without_an_answer_is_judged_only_by_how_the_run_ends() {
    for (exit, verdict) in [(Exit::Code(0), Verdict::Ac), (Exit::Code(1), Verdict::Re)] {
        let bench = with_solution(move |job, _| Run { exit, ..printing(job, "anything") });
        let judged = bench.on_case(Rigor::Exact, |judge, case| {
            judge.judge(&mut Case { answer: Answer::None, ..case.clone() }, &bench.solution)
        });
        assert_eq!(judged.unwrap().verdict, verdict);
    }
}

#[test]
fn a_failure_is_relied_on_only_after_enough_runs_in_a_row() {
    for (repeats, expected) in [
        (Repeats::Usual, Tally { failed: 8, runs: 8 }),
        (Repeats::Many, Tally { failed: 21, runs: 22 }),
    ] {
        let bench = with_solution(|job, runs| printing(job, if runs == 20 { "1" } else { "2" }));
        let tally = bench.on_case(Rigor::Exact, |judge, case| {
            judge.repeat(
                case,
                &bench.solution,
                (Verdict::Wa, Tally::ONE_FAILURE),
                repeats,
                |verdict| verdict == Verdict::Wa,
            )
        });
        assert_eq!(tally.unwrap(), expected);
    }
}

#[test]
fn a_program_that_looks_for_its_input_in_a_file_gets_no_verdict() {
    let bench = with_solution(|job, _| Run {
        ignored_input: true,
        traced: vec![Traced::Read("add.in".into())],
        ..printing(job, "0")
    });
    assert!(bench.judge(Rigor::Quick).unwrap_err().to_string().contains("--io add;"));
}
