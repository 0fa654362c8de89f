//! When the problem's own programs break, no solution is blamed and none is passed.

mod common;

use common::Folder;
use common::own::{RIGHT, VALIDATOR, failure_file, run_printed_replay, sums};

const CHECK: &str = "check . right.sh --cases 3 --seed 1 -j 1";
const ROLES: [(&str, &str); 4] = [
    ("generator", "gen.sh"),
    ("validator", "validator.sh"),
    ("reference", "brute.sh"),
    ("checker", "checker.sh"),
];

fn every_role_is_blamed_for(script: &str, options: &str, ending: &str) {
    for (role, file) in ROLES {
        sums(&[(file, &format!("#!/bin/sh\n{script}\n"))])
            .run(&format!("{CHECK} {options}"))
            .exits(3)
            .says("on case gen-0-")
            .says(&format!("the {role} {file} {ending}"))
            .never_says("right.sh:");
    }
}

#[test]
fn a_crash_names_the_role_and_the_case() {
    every_role_is_blamed_for("kill -SEGV $$", "", "was killed by SIGSEGV");
}

#[test]
fn a_hang_names_the_role_and_the_case() {
    every_role_is_blamed_for("while :; do :; done", "--ref-time-limit 50ms", "used over 50 ms");
}

#[test]
fn a_flood_names_the_role_and_the_case() {
    every_role_is_blamed_for("exec cat /dev/zero", "--cold", "wrote over 256 MiB");
}

#[test]
fn a_broken_role_shows_its_message_and_saves_the_input() {
    let folder = sums(&[("brute.sh", "#!/bin/sh\necho out of ideas >&2; exit 9\n")]);
    let report = folder.run(CHECK).exits(3).says("exited with code 9").says("out of ideas");
    let saved = report.err.split("saved as ").nth(1).unwrap().split(')').next().unwrap();
    assert_eq!(folder.read(saved), folder.run("gen . --seed 1").out);
}

#[test]
fn a_role_that_does_not_compile_is_the_problems_fault() {
    sums(&[("checker.py", "def\n")]).run(CHECK).exits(3).says("checker.py does not compile");
}

#[test]
fn a_checker_that_rejects_the_references_answer_is_at_fault() {
    for script in ["exit 1", "[ -s \"$2\" ] && exit 1; exit 0"] {
        let folder =
            sums(&[("checker.sh", &format!("#!/bin/sh\n{script}\n")), ("mute.sh", "#!/bin/sh\n")]);
        for solution in ["right.sh", "mute.sh"] {
            let report = folder.run(&format!("check . {solution} --cases 3"));
            report.exits(3).says("the checker rejects the reference's own answer");
        }
    }
}

#[test]
fn a_checkers_exit_code_is_no_verdict_after_an_exception_or_a_score() {
    let fragile = "import sys\nint(open(sys.argv[2]).read())\n";
    let folder = sums(&[("checker.py", fragile), ("right.sh", "#!/bin/sh\necho many\n")]);
    folder.run(CHECK).exits(3).says("the checker checker.py crashed").says("ValueError");
    let scoring = "#!/bin/sh\necho 'partially correct (0) nothing found' >&2\n";
    sums(&[("checker.sh", scoring)]).run(CHECK).exits(3).says("gives a partial score");
    sums(&[("checker.sh", "#!/bin/sh\nexit 3\n")]).run(CHECK).exits(3).says("exited with code 3");
    let points = "#!/bin/sh\necho points 0.5 >&2; exit 7\n";
    sums(&[("checker.sh", points)]).run(CHECK).exits(3).says("it gives a score");
    let silent = sums(&[("checker.sh", "#!/bin/sh\n")]);
    silent.run(&format!("{CHECK} --protocol kattis")).exits(3).says("exited with code 0");
}

#[test]
fn an_illegal_generated_input_is_the_problems_fault() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho -1 2\n"), ("validator.sh", VALIDATOR)]);
    folder.run(CHECK).exits(3).says("the validator rejects the generator's input");
}

#[test]
fn a_stored_answer_that_the_reference_contradicts_is_the_problems_fault() {
    let folder = sums(&[("tests/1.in", "1 2\n"), ("tests/1.ans", "4\n")]);
    folder.run("check . right.sh --tests tests").exits(3).says("tests/1.ans disagrees");
}

#[test]
fn a_generator_that_ignores_its_seed_is_said_to() {
    let report = sums(&[("gen.sh", "#!/bin/sh\necho 1 2\n")]).run("check . right.sh --cases 20");
    report.exits(0).says("only 1 distinct input came from 20 seeds");
    sums(&[]).run("check . right.sh --cases 20 --seed 1").exits(0).never_says("note:");
}

#[test]
fn the_failing_bytes_of_a_generator_that_varies_are_saved_and_replayed() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho 700 $$\n"), ("wrong.sh", "#!/bin/sh\ncat\n")]);
    let report = folder.run("check . wrong.sh --no-shrink --json -").exits(1);
    let report = report.says("the generator is not deterministic").says("1 distinct input");
    let input = failure_file(&folder, &report, "input");
    run_printed_replay(&folder, &report).exits(1).says(input.trim());
}

#[test]
fn a_run_that_judges_no_case_is_no_success() {
    let folder = Folder::with(&[("right.sh", RIGHT), ("tests/notes.txt", "")]);
    folder.run("check . right.sh --tests tests").exits(2).says("no NAME.in files");
    sums(&[]).run(&format!("{CHECK} --shard 5/5")).exits(2).says("no case was judged");
}

#[test]
fn a_validator_that_cannot_import_is_broken_and_calls_nothing_illegal() {
    let folder = Folder::with(&[("validator.py", "import not_installed"), ("1.in", "1\n")]);
    folder.run("validate . 1.in").exits(3).says("ModuleNotFoundError").never_says("illegal");
}
