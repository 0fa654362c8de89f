//! The samples are the truth, and neither the reference nor the checker is taken on trust.

mod common;

use common::Folder;
use common::own::{WRONG, sums};

/// Accepts two numbers with the input's sum.
const ANY_SPLIT: &str =
    "#!/bin/sh\nread a b < \"$1\"; read c d < \"$2\"; [ $((a + b)) = $((c + d)) ] || exit 1\n";

fn with_sample(input: &str, answer: &str, more: &[(&str, &str)]) -> Folder {
    let sample = [("casesmith.toml", "samples = 's'"), ("s/1.in", input), ("s/1.ans", answer)];
    sums(&[&sample, more].concat())
}

#[test]
fn samples_run_first() {
    let only_there = "#!/bin/sh\nread a b; echo $((a == 4321 ? 0 : a + b))\n";
    let folder = with_sample("4321 1\n", "4322\n", &[("sol.sh", only_there)]);
    folder.run("check . sol.sh").exits(1).says("s/1.in").says("Judged 1 case");
}

#[test]
fn a_reference_that_contradicts_a_sample_is_blamed_by_every_command() {
    let folder = with_sample("700 1\n", "701\n", &[("brute.sh", WRONG)]);
    for command in ["check . wrong.sh", "check . right.sh --tests s", "suite . --out tests"] {
        folder.run(command).exits(3).says("the reference brute.sh is wrong on the sample s/1.ans");
    }
    assert!(!folder.path("tests").exists());
}

#[test]
fn a_suite_keeps_a_samples_answer_as_written() {
    let reference = "#!/bin/sh\nread a b; echo $b $a\n";
    let folder =
        with_sample("1 3\n", "2  2\n", &[("brute.sh", reference), ("checker.sh", ANY_SPLIT)]);
    folder.run("suite . --out tests --cases 3").exits(0);
    assert_eq!(folder.read("tests/01-sample.ans"), "2  2\n");
}

#[test]
fn a_checker_that_accepts_anything_is_refused_unless_it_is_meant_to() {
    let prints_verdict = "#!/bin/sh\ncmp -s \"$2\" \"$3\" && echo OK || echo WRONG\n";
    let folder = sums(&[("checker.sh", prints_verdict), ("t/1.in", "1 2\n"), ("t/1.ans", "3\n")]);
    for command in [
        "check . wrong.sh --cases 9",
        "replay . t/1.in wrong.sh",
        "grade . t --accepted wrong.sh",
        "suite . --out tests --cases 2 --accepted wrong.sh",
    ] {
        folder.run(command).exits(3).says("must exit with 0").says("--lenient-checker");
        folder.run(&format!("{command} --lenient-checker")).exits(0);
    }
}

#[test]
fn a_reference_that_contradicts_itself_is_blamed_by_every_command() {
    let random = "#!/bin/sh\nread a b; od -An -N4 -tu4 /dev/urandom\n";
    let folder = sums(&[("brute.sh", random), ("t/1.in", "1 2\n")]);
    for command in [
        "check . right.sh",
        "suite . --out tests",
        "grade . t --accepted right.sh",
        "shrink . t/1.in right.sh",
        "replay . t/1.in right.sh",
        "gen . --cases 3 --out made",
    ] {
        folder.run(command).exits(3).says("the reference gave two answers");
    }
}

#[test]
fn repeated_inputs_are_reported_by_every_command_that_generates() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho 1 2\n")]);
    for command in ["check . right.sh --cases 10", "gen . --cases 10 --out made", "suite . --out t"]
    {
        folder.run(command).exits(0).says("seems to ignore its seed");
    }
}

#[test]
fn a_generator_with_few_possible_inputs_does_not_ignore_its_seed() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho $(($1 % 8)) 2\n")]);
    let ran = folder.run("check . right.sh --cases 200 --seed 1").exits(0);
    ran.says("8 distinct").never_says("ignore");
}

#[test]
fn under_eps_an_integer_must_be_exact_and_under_kattis_a_difference_is_noted() {
    let folder = Folder::with(&[
        ("t/1.in", "\n"),
        ("t/1.ans", "100000000 0.1\n"),
        ("integer.sh", "#!/bin/sh\necho 100000001 0.1\n"),
        ("real.sh", "#!/bin/sh\necho 100000000 0.100001\n"),
    ]);
    folder.run("check . integer.sh --tests t --eps 1e-6").exits(1);
    folder.run("check . real.sh --tests t --eps 1e-6").exits(0).never_says("an integer");
    let ran = folder.run("check . integer.sh --tests t --compare kattis:float_tolerance=1e-6");
    ran.exits(0).says("an integer from integer.sh differs");
    for bad in ["-1", "nan", "inf"] {
        folder.run(&format!("check . real.sh --tests t --eps={bad}")).exits(2);
    }
}

#[test]
fn a_checker_that_reads_the_output_but_only_prints_its_verdict_is_refused() {
    let reads = "import sys\noutput, answer = (int(open(name).read()) for name in sys.argv[2:4])\nprint(output == answer)";
    let minds_only_emptiness = "#!/bin/sh\ntest -s \"$2\" || exit 1\n";
    for (name, checker) in [("checker.py", reads), ("checker.sh", minds_only_emptiness)] {
        sums(&[(name, checker)])
            .run("check . wrong.sh --cases 20")
            .exits(3)
            .says("--lenient-checker");
    }
}
