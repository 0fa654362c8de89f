//! Shrinking failures of a user's own problem, by fresh seeds and by edits.

mod common;

use common::Folder;
use common::own::{VALIDATOR, all_in_one, failure_file, sums};

/// What the first failure of a generator of 1,000 items shrinks to, with any number of jobs.
fn shrunk(source: &str) -> String {
    let folder = all_in_one(source);
    let [alone, together] = [1, 8].map(|jobs| {
        let options = format!("--seed 1 --shrink-time 5m --json - -j {jobs}");
        let report = folder.run(&format!("check . wrong.c {options}")).exits(1);
        assert!(failure_file(&folder, &report, "input").split_whitespace().count() > 1000);
        failure_file(&folder, &report, "shrunk")
    });
    assert_eq!(alone, together);
    alone
}

#[test]
fn an_array_shrinks_to_the_three_numbers_that_matter() {
    assert_eq!(shrunk(include_str!("shrinking/array.c")), "3\n1 2 2\n");
}

#[test]
fn a_graph_shrinks_to_a_triangle() {
    let graph = shrunk(include_str!("shrinking/graph.c"));
    assert!(graph.starts_with("3 3\n"), "{graph}");
}

#[test]
fn a_file_of_many_tests_shrinks_to_the_two_that_interfere() {
    assert_eq!(shrunk(include_str!("shrinking/batch.c")), "2\n1\n2\n1\n1\n");
}

#[test]
fn without_a_validator_only_generated_inputs_are_shown() {
    let folder = sums(&[
        ("casesmith.toml", "generators.a = { run = 'rows.sh {size}', size = [2, 900] }"),
        ("rows.sh", "#!/bin/sh\nseq 100 $((99 + $1))\n"),
        ("brute.sh", "#!/bin/sh\ncat\n"),
        ("wrong.sh", "#!/bin/sh\nhead -n 2\n"),
    ]);
    let report = folder.run("check . wrong.sh --size 900 --shrink-time 5m --json -").exits(1);
    assert_eq!(failure_file(&folder, &report, "shrunk"), "100\n101\n102\n");
    report.says("with a validator, the input itself could be cut down");
}

#[test]
fn without_a_size_the_shortest_failing_seed_is_sought() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho 777 $((1 << $1 % 40))\n")]);
    let report = folder.run("check . wrong.sh --seed 1 --shrink-time 5m --json -").exits(1);
    let shortest = failure_file(&folder, &report, "shrunk");
    assert!(["777 1\n", "777 2\n", "777 4\n", "777 8\n"].contains(&&*shortest), "{shortest}");
}

#[test]
fn an_error_of_logic_is_not_shrunk_until_it_looks_like_rounding() {
    let solution = |factor: &str| format!("print('%.12f' % (float(input()) * {factor}))");
    let folder = Folder::with(&[
        ("validator.py", "assert 0 <= float(input()) < 1"),
        ("brute.py", &solution("1")),
        ("wrong.py", &solution("1.1")),
        ("big.in", "0.987654321098\n"),
    ]);
    let shrunk = folder.run("shrink . big.in wrong.py --eps 1e-9").exits(0).out;
    assert!(shrunk.trim().parse::<f64>().unwrap() > 1e-3, "{shrunk}");
}

#[test]
fn without_a_validator_one_test_of_many_is_picked_out() {
    let solution =
        |sum: &str| format!("#!/bin/sh\nread t; while read a b; do echo $(({sum})); done\n");
    let folder = Folder::with(&[
        ("brute.sh", &solution("a + b")),
        ("wrong.sh", &solution("a % 500 + b")),
        ("many.in", "3\n5 1\n704 3\n9 2\n"),
    ]);
    assert_eq!(folder.run("shrink . many.in wrong.sh").exits(0).out, "1\n704 3\n");
    folder.write("one.in", "1\n704 3\n");
    folder.run("shrink . one.in wrong.sh").exits(2).says("validator");
}

#[test]
fn a_difference_in_letter_case_names_the_option_and_is_not_shrunk() {
    let saying = |word: &str| format!("#!/bin/sh\nread a b; echo {word}\n");
    let folder = sums(&[
        ("brute.sh", &saying("YES")),
        ("sol.sh", &saying("Yes")),
        ("validator.sh", VALIDATOR),
    ]);
    folder.run("check . sol.sh").exits(1).says("--ignore-case").never_says("Shrunk");
    folder.run("check . sol.sh --ignore-case --cases 5").exits(0);
}
