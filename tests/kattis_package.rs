//! Kattis packages, as a judge holds them.

mod common;

use common::Folder;
use common::kattis::{CURRENT, package};
use common::own::{GENERATOR, WRONG, failure_file, run_printed_replay};

/// The rows of `list` that start with `start`, without it.
fn listed(folder: &Folder, start: &str) -> Vec<String> {
    let listing = folder.run("list p").exits(0).out;
    let rows = listing.lines().filter_map(|line| line.trim().strip_prefix(start));
    rows.map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect()
}

#[test]
fn check_runs_the_sample_and_secret_data_of_either_format() {
    for metadata in ["# nothing to say\n", CURRENT] {
        let folder = package(metadata, &[]);
        let report = folder.run("check p right.sh").exits(0).says("passed 2 cases");
        report
            .says("validator p/input_validators/range.sh, reference p/submissions/accepted/sum.sh");
        let report =
            folder.run("check p wrong.sh --json -").exits(1).says("p/data/secret/high/1.in");
        assert_eq!(failure_file(&folder, &report, "shrunk"), "500 0\n");
        run_printed_replay(&folder, &report).exits(1);
    }
}

#[test]
fn a_package_takes_a_generator_like_any_folder() {
    let folder = package(CURRENT, &[("gen.sh", GENERATOR)]);
    folder
        .run("check p right.sh --cases 7")
        .exits(0)
        .says("passed 8 cases")
        .says("1 sample ran first");
}

#[test]
fn limits_come_from_wherever_the_package_states_them() {
    let limits = |metadata, more: &[_]| listed(&package(metadata, more), "p: ").remove(0);
    let ini = ("domjudge-problem.ini", "name = 'Sums'\r\ntimelimit = '2.5'\r\n");
    assert!(
        limits("limits:\n  memory: '64'\n  time_limit: 0.5", &[]).starts_with("500 ms, 64 MiB")
    );
    assert!(limits("", &[ini]).starts_with("2.5 s, 2 GiB"));
    assert!(limits("", &[ini, (".timelimit", "3\n")]).starts_with("3 s"));
    let folder =
        package("limits: {output: 1, time_limit: 5}", &[("long.sh", "#!/bin/sh\nseq 200000\n")]);
    folder.run("check p p/long.sh --no-shrink").exits(1).says("wrote over 1 MiB");
}

#[test]
fn an_unstated_time_limit_follows_from_the_slowest_accepted_submission() {
    let busy = "import time\nwhile time.process_time() < 0.25: pass\nprint(sum(map(int, input().split())))\n";
    let folder =
        package("limits: {time_multiplier: 40}", &[("submissions/accepted/busy.py", busy)]);
    let note = |options: &str| {
        let said = folder.run(&format!("check p right.sh --ref right.sh {options}")).exits(0).err;
        said.lines().find(|line| line.contains("states no time limit")).map(String::from)
    };
    let first = note("").unwrap();
    let seconds: u32 =
        first.split("it is ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(seconds >= 10 && first.contains("40 times") && first.contains("busy.py"), "{first}");
    assert_eq!(note(""), Some(first));
    assert_eq!(note("--time-limit 1s"), None);
}

#[test]
fn comparison_flags_hold_for_the_problem_a_group_or_a_test() {
    let legacy = "validator_flags: float_tolerance 1e-9\nlimits: {time_limit: 1}";
    let loose = "output_validator_args: [float_absolute_tolerance, 0.1]";
    for (metadata, file, text, failures) in [
        (CURRENT, "data/secret/test_group.yaml", "", 2),
        ("validator_flags: float_tolerance 0.1", ".timelimit", "1", 0),
        (legacy, "data/testdata.yaml", "output_validator_flags: float_tolerance 0.1", 0),
        (legacy, "data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.1", 1),
        (CURRENT, "data/sample/test_group.yaml", loose, 1),
        (CURRENT, "data/secret/high/1.yaml", loose, 1),
    ] {
        let folder = package(metadata, &[(file, text)]);
        let failed = |options: &str| {
            let report =
                folder.run(&format!("check p near.sh --keep-going --no-shrink --json - {options}"));
            report.solutions()[0]["failures"].as_array().unwrap().len()
        };
        assert_eq!((failed(""), failed("--compare tokens")), (failures, 2), "{file}");
    }
}

#[test]
fn a_shrunk_input_keeps_the_flags_of_its_group() {
    let at_least = "#!/bin/sh\nread a b && [ $a -ge 0 ] && [ $b -ge ${1:-0} ] && exit 42\n";
    let folder = package(
        CURRENT,
        &[
            ("input_validators/floor.sh", at_least),
            ("data/secret/high/test_group.yaml", "input_validator_args: {floor: ['30']}"),
        ],
    );
    let report = folder.run("check p wrong.sh --json -").exits(1);
    assert_eq!(failure_file(&folder, &report, "shrunk"), "500 30\n");
}

#[test]
fn input_validators_get_their_arguments() {
    for settings in [
        "input_validator_flags: '700'",
        "input_validator_flags: {name: range, flags: 700}",
        "input_validator_args: [700]",
        "input_validator_args: {range.sh: ['700'], other: ['1']}",
    ] {
        let folder = package("", &[("data/secret/high/testdata.yaml", settings)]);
        folder.run("validate p p/data/sample/1.in").exits(0);
        folder.run("validate p p/data/secret/high/1.in").exits(1).says("illegal");
    }
}

#[test]
fn words_that_yaml_once_took_for_booleans_stay_words() {
    let folder = package(
        CURRENT,
        &[
            ("input_validators/range.sh", "#!/bin/sh\n[ \"$*\" = 'n 5 off' ] && exit 42\n"),
            ("data/test_group.yaml", "input_validator_args: [n, 5, off]"),
        ],
    );
    folder.run("validate p p/data/sample/1.in").exits(0);
}

#[test]
fn an_output_validator_gets_the_flags_and_may_take_hints_for_answers() {
    let judge = r#"#!/bin/sh
read word sum < "$2"; read given
[ "$word $given" = "$4 $sum" ] && exit 42
echo "not the $word" > "$3judgemessage.txt"; exit 43
"#;
    let hints = [("data/sample/1.ans", "sum 3\n"), ("data/secret/high/1.ans", "sum 740\n")];
    let legacy = "validation: custom\nvalidator_flags: sum";
    for (metadata, more) in [
        (legacy, [("output_validators/judge.sh", judge), (".timelimit", "1")]),
        (
            CURRENT,
            [
                ("output_validator/run", judge),
                ("data/test_group.yaml", "output_validator_args: [sum]"),
            ],
        ),
    ] {
        let folder = package(metadata, &[hints, more].concat());
        folder.run("check p right.sh").exits(0);
        let report = folder.run("check p wrong.sh --json -").exits(1).says("not the sum");
        assert!(report.solutions()[0]["failures"][0]["shrunk"].is_null());
    }
}

#[test]
fn a_build_script_runs_in_a_copy_and_again_after_a_change() {
    let folder = package(
        CURRENT,
        &[
            ("input_validators/built/build", "cc -o run main.c && chmod +x run\n"),
            ("input_validators/built/main.c", "int main() { return 42; }\n"),
        ],
    );
    folder.run("validate p p/data/sample/1.in").exits(0);
    assert!(!folder.path("p/input_validators/built/run").exists());
    folder.write("p/input_validators/built/main.c", "int main() { return 43; }\n");
    folder.run("validate p p/data/sample/1.in").exits(1).says("exited with code 43");
    folder.write("p/input_validators/built/main.c", "int main(\n");
    folder.run("validate p p/data/sample/1.in").exits(3).says("its `build` script failed");
}

#[test]
fn constants_are_filled_into_programs_and_settings() {
    let validator = "#!/bin/sh\nread a b && [ $a -lt {{most}} ] && [ $b -lt $1 ] && exit 42\n";
    let folder = package(
        &format!("{CURRENT}constants: {{most: 9, b: {{value: 5, tex: V}}}}"),
        &[
            ("input_validators/range.sh", validator),
            ("data/secret/test_group.yaml", "input_validator_args: ['{{b.value}}']"),
        ],
    );
    for (input, code) in [("8 4\n", 0), ("9 4\n", 1), ("8 5\n", 1)] {
        folder.write("try.in", input);
        folder.run("validate p try.in").exits(code);
    }
}

#[test]
fn the_reference_is_a_fast_accepted_submission_that_can_run() {
    let folder = package(
        CURRENT,
        &[
            ("submissions/accepted/a.py", ""),
            ("submissions/accepted/b.hs", ""),
            ("submissions/accepted/brute.c", ""),
            ("submissions/accepted/c.py", "#!/usr/bin/env python2\n"),
            ("submissions/accepted/d.cpp", ""),
            ("submissions/wrong_answer/a.c", ""),
        ],
    );
    assert_eq!(listed(&folder, "reference"), ["p/submissions/accepted/d.cpp"]);
    folder.write(".config/casesmith/languages.toml", "[cpp]\ntool = 'no-such-compiler'\n");
    assert_eq!(listed(&folder, "reference"), ["p/submissions/accepted/a.py"]);
    let left_out = [
        "d.cpp (`no-such-compiler` is not on the PATH)",
        "c.py (it is in Python 2)",
        "b.hs (its language is unknown)",
    ];
    assert_eq!(listed(&folder, "accepted/"), left_out);
}

#[test]
fn submissions_must_get_the_verdicts_of_their_folders_and_rules() {
    let rules = "rejected/{b,c}.*:\n  required: [TLE]\n  secret/high: {permitted: [TLE]}\nodd:\n  required: [RTE]\n";
    let names = ["odd/a", "rejected/a", "rejected/b", "time_limit_exceeded/a", "wrong_answer/a"];
    let folder = package(CURRENT, &[("submissions/submissions.yaml", rules)]);
    names.iter().for_each(|name| folder.write(&format!("p/submissions/{name}.sh"), WRONG));
    let expected = [
        "accepted/sum.sh AC",
        "odd/a.sh RE or MLE or OLE",
        "rejected/a.sh WA or TLE or RE or MLE or OLE",
        "rejected/b.sh TLE",
        "time_limit_exceeded/a.sh TLE",
        "wrong_answer/a.sh WA or OLE",
    ];
    assert_eq!(listed(&folder, "p/submissions/"), expected);
    folder.run("list p").says("rejected/b.sh is held to one set of verdicts");
}

#[test]
fn what_cannot_be_run_or_understood_is_named() {
    let more = [("input_validators/a.ctd", "EOF"), ("input_validators/b.viva", "<x>;")];
    package("validator_flag: case_sensitive\nlimits: {time_limit: 1}", &more)
        .run("check p right.sh --quiet")
        .exits(0)
        .says("a.ctd: casesmith cannot run Checktestdata")
        .says("b.viva: casesmith cannot run VIVA")
        .says("the unknown key `validator_flag` is ignored");
}

#[test]
fn what_would_be_misjudged_is_refused_by_name() {
    for (file, text, message) in [
        ("problem.yaml", "validation: custom interactive", "is interactive"),
        ("problem.yaml", "validation: custom score", "is scored"),
        ("problem.yaml", "type: scoring", "is scored"),
        ("problem.yaml", "type: [pass-fail, multi-pass]", "is multi-pass"),
        ("problem.yaml", "type: pass-fail interactive", "is interactive"),
        ("problem.yaml", "type: submit-answer", "is submit-answer"),
        ("problem.yaml", "type: output-only", "`output-only` is no known"),
        ("problem.yaml", "problem_format_version: 2031-01", "version `2031-01` is unknown"),
        ("problem.yaml", "validation: custom", "there is no output validator"),
        ("problem.yaml", "validator_flags: ignore_order", "unknown comparison flag `ignore_order`"),
        ("problem.yaml", "limits:\n  memory: lots", "line 2"),
        ("problem.yaml", "limits: {time_limit: -1}", "`time_limit` is out of range"),
        (".timelimit", "1,5", "expected a time limit in seconds, not `1,5`"),
        ("domjudge-problem.ini", "special_run = 'pipe'", "`special_run`"),
        ("include/cpp/driver.cpp", "", "adds files to every submission"),
        ("static_validator/check.py", "", "has a static validator"),
        ("data/sample/1.files/words.txt", "", "gives a test's input as files"),
        ("data/sample/1.yaml", "args: [--fast]", "gives submissions arguments"),
        ("data/testdata.yaml", "grading: custom", "has its own way of grading"),
    ] {
        package("", &[(file, text)]).run("check p right.sh").exits(2).says(message);
    }
    let two = [("output_validators/a.py", ""), ("output_validators/b.py", "")];
    package("validation: custom", &two).run("list p").exits(2).says("several output validators");
}

#[test]
fn a_crash_besides_a_wrong_answer_is_allowed_by_the_legacy_format_only() {
    let both = "#!/bin/sh\nread a b; [ $a = 1 ]\n";
    for (metadata, code) in [("limits: {time_limit: 1}", 0), (CURRENT, 1)] {
        let folder = package(metadata, &[("submissions/run_time_error/both.sh", both)]);
        folder.run("grade p").exits(code).says("both.sh");
    }
}
