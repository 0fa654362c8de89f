//! `grade`: what it finds in somebody's tests.

mod common;

use common::own::{self, sums};
use common::{Folder, case_file, cases};
use serde_json::{Value, json};

/// One key of every test in a JSON report.
fn column(report: &Value, key: &str) -> Value {
    report["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

#[test]
fn every_illegal_input_wrong_answer_and_duplicate_is_reported() {
    let folder = sums(&[
        ("validator.sh", own::VALIDATOR),
        ("t/1.in", "1 2\n"),
        ("t/1.ans", "3\n"),
        ("t/2.in", "1 -2\n"),
        ("t/3.in", "5 5\n"),
        ("t/3.out", "11\n"),
        ("t/10.in", "\u{feff}1 2\r\n"),
    ]);
    let ran = folder
        .run("grade . t --json -")
        .exits(1)
        .says("illegal: 2: ")
        .says("wrong answer: 3: line 1");
    let report = ran
        .says("duplicate: 10: the same input as 1")
        .says("no answer file: 10")
        .says("CRs")
        .json();
    assert_eq!(column(&report, "name"), json!(["1", "2", "3", "10"]));
    assert_eq!(column(&report, "duplicate_of"), json!([null, null, null, "1"]));
    assert_eq!(report["passed"], false);

    folder.shell("rm t/2.in").exits(0);
    folder.run("grade . t").exits(1);
    folder.write("t/3.out", "10\n");
    folder.run("grade . t").exits(0).says("0 illegal inputs, 0 wrong answers, 1 duplicate");
}

#[test]
fn a_broken_reference_or_checker_is_no_wrong_answer() {
    let folder = sums(&[("t/1.in", "1 2\n"), ("t/1.ans", "3\n"), ("no.sh", "#!/bin/sh\nexit 1\n")]);
    folder.run("grade . t --ref no.sh").exits(3).never_says("wrong answer");
    folder.run("grade . t --checker no.sh").exits(3).never_says("wrong answer");
}

#[test]
fn solutions_are_judged_by_the_reference_and_not_by_a_wrong_answer_file() {
    let folder = sums(&[("t/1.in", "501 2\n"), ("t/1.ans", "3\n")]);
    let solutions =
        folder.run("grade . t --accepted right.sh --wrong wrong.sh --json -").exits(1).solutions();
    assert!(
        solutions.len() == 2 && solutions.iter().all(|solution| solution["as_expected"] == true)
    );
}

#[test]
fn the_printed_commands_generate_what_is_missing() {
    let folder = Folder::new();
    let sample = std::fs::read(cases().join("cube/samples/trapped.in")).unwrap();
    folder.write("my tests/1.in", sample);
    let grade = format!("grade cube 'my tests' --wrong {} --json -", case_file("cube/wrong.cpp"));
    folder.run("grade cube 'my tests'").exits(0).says("two-steps");
    let report = folder.run(&grade).exits(1).says("wrong.cpp passes every test").json();
    assert!(report["missed"].as_array().unwrap().len() > 200);
    assert_eq!(report["solutions"][0]["survived"], true);
    for command in report["commands"].as_array().unwrap() {
        folder.shell(command.as_str().unwrap()).exits(0);
    }
    let report = folder.run(&grade).exits(0).json();
    assert_eq!((&report["missed"], &report["commands"]), (&json!([]), &json!([])));
    assert!(folder.path("stronger/manifest.json").exists());
}

#[test]
fn a_test_adds_nothing_if_the_rest_fail_as_much() {
    let folder = sums(&[("t/a.in", "600 1\n"), ("t/b.in", "700 1\n"), ("t/c.in", "1 1\n")]);
    let needless = |options: &str| {
        column(
            &folder.run(&format!("grade . t --json - {options}")).exits(0).json(),
            "adds_nothing",
        )
    };
    assert_eq!(needless("--wrong wrong.sh"), json!([false, true, true]));
    assert_eq!(needless("--accepted right.sh"), json!([false, false, false]));
}

#[test]
fn a_problems_own_tests_and_verdicts_are_the_default() {
    let folder = sums(&[
        ("t/1.in", "600 1\n"),
        ("t/2.in", "2 1\n"),
        ("flood.sh", "#!/bin/sh\nexec yes\n"),
        ("hog.py", "held = b'x' * (200 << 20)\n"),
        ("spin.sh", "#!/bin/sh\nwhile :; do :; done\n"),
    ]);
    folder.run("grade .").exits(2).says("name a folder");
    let grade = |solutions: &str| {
        let limits = "[limits]\ntime = '500ms'\nmemory = '64M'\noutput = '1M'";
        folder.write("casesmith.toml", format!("tests = 't'\n{limits}\n[solutions]\n{solutions}"));
        folder.run("grade .")
    };
    grade("'wrong.sh' = 'WA'\n'flood.sh' = 'WA'\n'hog.py' = 'RE'").exits(0).says("OO").says("MM");
    grade("'right.sh' = 'TLE'").exits(1).says("right.sh passes every test");
    grade("'wrong.sh' = 'TLE'\n'hog.py' = 'WA'").exits(1).says("hog.py gets MLE on 1");
    folder.run("grade . --wrong spin.sh --time-limit 50ms").says(" T- ");
}

#[test]
fn polygons_numbered_tests_are_read_and_an_empty_folder_is_refused() {
    let folder = sums(&[("t/01", "1 2\n"), ("t/01.a", "4\n"), ("none/notes.txt", "")]);
    folder.run("grade . t").exits(1).says("wrong answer: 01");
    folder.run("grade . none").exits(2).says("has no NAME.in files");
}
