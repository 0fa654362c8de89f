//! A problem whose input has a description, in every command.

mod common;

use common::own::{GENERATOR, RIGHT, WRONG, failure_file, run_printed_replay};
use common::suites::manifest;
use common::{Folder, Ran};

const PAIR: &str = "a b\n0 <= a, b <= 999\n";
const LIST: &str = "n k\na[n]\n1 <= k <= n <= 2000\n1 <= a <= 10^9\n";

fn pairs(more: &[(&str, &str)]) -> Folder {
    let usual =
        [("input.spec", PAIR), ("brute.sh", RIGHT), ("right.sh", RIGHT), ("wrong.sh", WRONG)];
    Folder::with(&[&usual, more].concat())
}

/// A program that reads `LIST`, and prints what `answer` comes to.
fn on_list(answer: &str) -> String {
    format!(
        "#include <stdio.h>\nlong n, k, a[300000], sum;
        int main() {{ scanf(\"%ld %ld\", &n, &k); for (int i = 0; i < n; i++) scanf(\"%ld\", a + i), sum += a[i];
        printf(\"%ld\\n\", (long) ({answer})); }}"
    )
}

fn lists(spec: &str, wrong: &str) -> Folder {
    Folder::with(&[
        ("input.spec", spec),
        ("brute.c", &on_list("sum")),
        ("wrong.c", &on_list(wrong)),
    ])
}

fn shrunk(folder: &Folder, arguments: &str) -> (String, Ran) {
    let report = folder.run(&format!("check . {arguments} --seed 1 --json -")).exits(1);
    let key =
        if report.solutions()[0]["failures"][0]["shrunk"].is_null() { "input" } else { "shrunk" };
    (failure_file(folder, &report, key), report)
}

#[test]
fn a_description_alone_catches_shrinks_and_replays() {
    let folder = pairs(&[]);
    folder.run("check . right.sh --cases 60").exits(0).says("description input.spec");
    let (input, report) = shrunk(&folder, "wrong.sh");
    assert_eq!(input, "500 0\n");
    run_printed_replay(&folder, &report).exits(1);
}

#[test]
fn the_report_says_in_the_users_names_what_goes_with_failing() {
    let (input, report) = shrunk(&lists(LIST, "sum + (k == n && n > 2)"), "wrong.c");
    assert_eq!(input, "3 3\n1 1 1\n");
    report.says("k = n (in");
}

#[test]
fn an_overflow_shrinks_to_the_fewest_items_that_cause_it() {
    let (input, _) = shrunk(&lists(LIST, "(int) sum"), "wrong.c");
    assert_eq!(input, "3 1\n147483648 1000000000 1000000000\n");
}

#[test]
fn validate_names_the_place_the_value_and_the_constraint() {
    let folder = lists(LIST, "sum");
    folder.write("big.in", "3 2\n5 0 7\n");
    folder
        .run("validate . big.in")
        .exits(1)
        .says("line 2, column 3: `1 <= a` (line 4 of the description) does not hold: a[2] is 0");
    folder.write("typed.in", "\u{feff}2  +1 \r\n007 5\r\n\r\n");
    folder.run("validate . typed.in").exits(0);
    folder.write("padded.in", "2 1\n007 5\n");
    folder.run("validate . padded.in --strict").exits(1).says("line 2, column 1");
}

#[test]
fn a_description_as_people_save_it_reads_the_same_and_an_error_quotes_its_line() {
    let folder = pairs(&[]);
    let clean = folder.run("gen . --seed 5 --profile random").exits(0).out;
    folder.write("input.spec", "\u{feff}a b \r\n\r\n$0 \\le a, b \\le 999$.");
    assert_eq!(folder.run("gen . --seed 5 --profile random").exits(0).out, clean);
    folder.write("input.spec", "a b\n0 <= a, c <= 9\n");
    folder.run("list .").exits(2).says("input.spec, line 2").says("2 | 0 <= a, c <= 9");
}

#[test]
fn list_shows_the_description_as_it_was_understood() {
    let listing = lists(LIST, "sum").run("list .").exits(0);
    listing
        .says("size is n")
        .says("1 <= k; k <= n; n <= 2000")
        .says("1..1000000000")
        .says("all a equal");
}

#[test]
fn size_where_and_groups_narrow_what_is_generated_and_shrunk() {
    let folder = lists(&format!("{LIST}group tiny 20:\n    n <= 3\n    a >= 50\n"), "0");
    let first_line = |options: &str| {
        folder
            .run(&format!("gen . --seed 2 {options}"))
            .exits(0)
            .out
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(first_line("--size 77"), "77 1");
    assert_eq!(first_line("--where 'k >= 9'"), "9 9");
    assert_eq!(shrunk(&folder, "wrong.c --profile tiny").0, "1 1\n50\n");
    let (input, report) = shrunk(&folder, "wrong.c --where 'n >= 2'");
    assert_eq!(input, "2 1\n1 1\n");
    run_printed_replay(&folder, &report).exits(1);
    folder
        .run("gen . --where 'n > 5000'")
        .exits(2)
        .says("no input can meet")
        .says("--where 'n > 5000'");
    folder.run("gen snake --where 'n > 5'").exits(2).says("needs a description");
}

#[test]
fn a_validator_beside_the_description_filters_and_a_generator_adds_its_cases() {
    let even = "#!/bin/sh\nread a b; [ $((a % 2)) = 0 ] || { echo \"$a is odd\" >&2; exit 1; }\n";
    let only_even = "#!/bin/sh\nread a b; echo $((a / 2 * 2 + b))\n";
    let folder = pairs(&[("validator.sh", even), ("even.sh", only_even)]);
    folder
        .run("check . even.sh --cases 50")
        .exits(0)
        .says("passed 50 cases")
        .says("the validator dropped")
        .says("is odd");
    let (input, report) = shrunk(&pairs(&[("gen.sh", GENERATOR)]), "wrong.sh --profile gen");
    assert_eq!(input, "500 0\n");
    report.says("on case gen-");
    pairs(&[("gen.sh", "#!/bin/sh\necho 1000 1\n")])
        .run("check . right.sh")
        .exits(3)
        .says("`a <= 999`");
}

#[test]
fn a_case_that_is_too_much_for_the_reference_is_judged_for_crashes_only() {
    let folder = lists(LIST, "n > 1000 ? *(volatile int*) 0 : sum");
    folder.write("right.c", on_list("sum"));
    folder.write(
        "brute.c",
        on_list("sum").replace("printf", "while (*(volatile long*) &n > 100); printf"),
    );
    let report = folder
        .run("check . right.c --cases 20 --time-limit 100ms --json -")
        .exits(0)
        .says("too much for the reference");
    assert_eq!(report.solutions()[0]["compared"], 18);
    folder.run("check . wrong.c --time-limit 100ms --no-shrink").exits(1).says("RE");
    folder
        .run("check . right.c --size 500 --cases 3 --time-limit 100ms")
        .exits(3)
        .says("no output was compared");
}

#[test]
fn a_filter_that_rules_out_the_least_sizes_still_gets_inputs() {
    let folder = lists(LIST, "sum");
    folder.write("validator.sh", "#!/bin/sh\nread n k\n[ $n -ge 4 ]\n");
    folder.run("check . wrong.c --cases 10 --seed 1").exits(0);
}

#[test]
fn a_constant_of_the_solution_is_tried() {
    let folder = lists(LIST, "sum + (a[0] == 73856093)");
    assert_eq!(shrunk(&folder, "wrong.c").0, "1 1\n73856093\n");
}

#[test]
fn a_rare_answer_is_sought_in_the_same_way_by_any_number_of_jobs() {
    let answering = |condition: &str| {
        on_list("0")
            .replace("printf(", &format!("puts({condition} ? \"YES\" : \"NO\"); if (0) printf("))
    };
    let folder = lists("n k\na[n]\n3 <= n <= 5\n1 <= k <= 90\n1 <= a <= 40\n", "0");
    folder.write("brute.c", answering("sum == k"));
    folder.write("wrong.c", answering("0"));
    let [alone, together] = [1, 4].map(|jobs| {
        let report = folder
            .run(&format!(
                "check . wrong.c --seed 1 --cases 600 --keep-going --no-shrink -j {jobs} --json -"
            ))
            .exits(1);
        report.solutions()[0]["failures"].as_array().unwrap().clone()
    });
    assert_eq!(alone, together);
    let sought = alone.iter().filter(|failure| failure["case"].is_null()).count();
    assert!(sought > 2 * (alone.len() - sought), "{sought} of {}", alone.len());
}

#[test]
fn grade_names_the_bounds_that_no_test_reaches() {
    let folder = lists(LIST, "sum");
    folder.write("t/1.in", "3 2\n5 6 7\n");
    folder.run("grade . t").exits(0).says("no test has n = 2000").says("no test has k = n");
}

#[test]
fn a_suite_reaches_the_bounds_and_is_rebuilt_from_its_manifest() {
    let folder = lists(LIST, "(int) sum");
    folder.run("suite . --out tests --wrong wrong.c").exits(0).never_says("no test covers");
    folder.run("suite . --from tests --out again").exits(0);
    assert_eq!(manifest(&folder, "tests"), manifest(&folder, "again"));
}

#[test]
fn an_exported_package_has_a_validator_that_agrees_with_the_description() {
    let folder = lists(LIST, "0");
    folder
        .run("suite . --format kattis --out pkg --cases 3")
        .exits(0)
        .never_says("accepts every input");
    folder.shell("g++ -o exported pkg/input_validators/validator.cpp").exits(0);
    folder.shell("printf '2 2\\n1 5\\n' | ./exported").exits(42);
    folder.shell("printf '2 3\\n1 5\\n' | ./exported").exits(43).says("k <= n");
    folder.run("suite . --format polygon --out poly --cases 3").exits(0);
}

#[test]
fn a_draft_from_the_samples_is_a_description_that_works() {
    let folder = Folder::with(&[("brute.c", &on_list("sum")), ("wrong.c", &on_list("a[0]"))]);
    folder.write("samples/1.in", "3 2\r\n5 6 7\r\n");
    folder.write("samples/2.in", "5 1\n9 8 1 1 4");
    let draft = folder.run("describe").exits(0).says("a[n]").says("guess");
    folder.write("input.spec", draft.out);
    folder.run("check . wrong.c").exits(1).says("WA");
    folder.run("describe nowhere.in").exits(2).says("nowhere.in");
}
