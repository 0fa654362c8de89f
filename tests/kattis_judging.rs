//! A Kattis package is judged as its judge would.

mod common;

use common::kattis::{CURRENT, NEAR, package};
use common::own::{RIGHT, WRONG};

const TOLERANT: &str = "output_validator_args: [float_absolute_tolerance, '0.1']";
const CRASH: &str = "#!/bin/sh\nexit 1\n";

#[test]
fn a_linked_submission_is_judged_under_its_own_name() {
    let folder = package(CURRENT, &[("submissions/run_time_error/crash.sh", CRASH)]);
    let link = "mkdir p/submissions/wrong_answer; ln -s ../run_time_error/crash.sh p/submissions/wrong_answer/link.sh";
    folder.shell(link).exits(0);
    folder.run("grade p").exits(1).says("wrong_answer/link.sh gets RE");
}

#[test]
fn a_program_folder_builds_with_its_subfolders_and_without_strays() {
    let main = "#include <stdio.h>\nint add(int, int);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
    let folder = package(
        CURRENT,
        &[
            ("submissions/accepted/parts/main.c", main),
            ("submissions/accepted/parts/lib/add.c", "int add(int a, int b) { return a + b; }"),
            ("submissions/accepted/parts/try_it.py", "print('a note')"),
            ("data/secret/1 copy.in", "1 1\n"),
            ("data/secret/1 copy.ans", "wrong\n"),
        ],
    );
    folder.run("grade p").exits(0).says("without try_it.py").says("1 copy.in");
}

#[test]
fn expectations_come_from_a_tag_and_from_submissions_yaml() {
    let tagged =
        "#!/bin/sh\n# @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR\nread a b; echo 0; [ $a = 1 ]\n";
    let folder = package("", &[("submissions/wrong_answer/both.sh", tagged)]);
    folder.run("grade p --time-limit 1s").exits(0);
    folder.write("p/submissions/wrong_answer/both.sh", tagged.replace("@EXPECTED", "NO"));
    folder.run("grade p --time-limit 1s").exits(1).says("gets RE");
    let folder = package(
        CURRENT,
        &[
            ("submissions/submissions.yaml", "odd: {permitted: [AC, WA]}"),
            ("submissions/odd/b.sh", WRONG),
        ],
    );
    folder.run("grade p").exits(0).says("AC or WA");
}

#[test]
fn a_saved_or_shrunk_failure_keeps_its_groups_flags() {
    let folder = package(CURRENT, &[("data/secret/high/test_group.yaml", TOLERANT)]);
    folder.shell("rm -r p/data/sample").exits(0);
    let report = folder.run("check p wrong.sh --json -").exits(1);
    for key in ["input", "shrunk"] {
        let saved = report.solutions()[0]["failures"][0][key].as_str().unwrap().to_owned();
        folder.run(&format!("replay p {saved} wrong.sh")).exits(1);
        folder.run(&format!("replay p {saved} near.sh")).exits(0);
    }
}

#[test]
fn equal_inputs_under_different_flags_are_no_duplicates() {
    let twin = [("data/secret/loose/1.in", "700 40\n"), ("data/secret/loose/1.ans", "740\n")];
    let folder = package(CURRENT, &twin);
    folder.run("grade p").says("1 duplicate");
    folder.write("p/data/secret/loose/test_group.yaml", TOLERANT);
    folder.run("grade p").exits(0).says("0 duplicates");
    folder.write("near.sh", NEAR);
    folder.run("check p near.sh --tests p/data/secret/loose").exits(0);
}

#[test]
fn an_answer_file_may_hold_hints_or_nothing() {
    let checker =
        "#!/bin/sh\nread a b < \"$1\"; read sum; [ \"$sum\" = $((a + b)) ] && exit 42; exit 43\n";
    let folder = package(
        CURRENT,
        &[
            ("output_validator/run", checker),
            ("data/sample/1.ans", ""),
            ("data/secret/high/1.ans", "a hint\n"),
        ],
    );
    folder.run("check p right.sh").exits(0);
    folder.run("check p wrong.sh").exits(1);
    folder.run("grade p").exits(0);
}

#[test]
fn an_accepted_submission_that_does_not_build_leaves_the_package_usable() {
    let folder = package("", &[("submissions/accepted/a.c", "not C")]);
    folder.run("check p right.sh").exits(0).says("a.c does not compile");
    folder.run("check p wrong.sh").exits(1);
    folder.run("grade p").exits(1).says("a.c does not compile");
}

#[test]
fn output_past_8_mib_is_too_much_unless_the_package_allows_it() {
    let padded = format!("{RIGHT}head -c 9000000 /dev/zero | tr '\\0' ' '\n");
    let folder = package(CURRENT, &[]);
    folder.write("padded.sh", padded);
    folder.run("check p padded.sh --no-shrink").exits(1).says("OLE").says("8 MiB");
    folder.write("p/problem.yaml", format!("{CURRENT}  output: 16\n"));
    folder.run("check p padded.sh").exits(0);
}

#[test]
fn grade_gives_the_validator_a_test_as_it_is_stored() {
    let strict = "#!/bin/sh\ngrep -q \"$(printf '\\r')\" && exit 43; exit 42\n";
    let folder =
        package(CURRENT, &[("input_validators/lf.sh", strict), ("data/sample/1.in", "1 2\r\n")]);
    folder.run("grade p").exits(1).says("illegal: sample/1");
}

#[test]
fn a_validator_that_cannot_start_is_the_problems_fault() {
    let folder =
        package(CURRENT, &[("input_validators/range.sh", "#!/bin/sh\nexec no-such-tool\n")]);
    for command in ["grade p", "validate p p/data/sample/1.in", "check p right.sh"] {
        folder.run(command).exits(3).says("127").never_says("illegal");
    }
}

#[test]
fn arguments_and_constants_keep_their_spelling() {
    let folder = package(
        &format!("{CURRENT}constants: {{a: 1e9, b: 100_000, c: 1.50}}"),
        &[
            (
                "data/secret/high/test_group.yaml",
                "input_validator_args: [1e9, 007, 0.10, 0x10, 1000000000000000000000]",
            ),
            ("input_validators/range.sh", "#!/bin/sh\necho \"$* {{a}} {{b}} {{c}}\"; exit 43\n"),
        ],
    );
    let ran = folder.run("validate p p/data/secret/high/1.in").exits(1);
    ran.says("1e9 007 0.10 0x10 1000000000000000000000 1e9 100_000 1.50");
}

#[test]
#[ignore = "needs PyPy; .ci/run runs it"]
fn a_packages_python_runs_under_pypy() {
    let source = "import sys\nassert sys.implementation.name == 'pypy'\nprint(sum(map(int, input().split())))";
    let folder = package(CURRENT, &[("submissions/accepted/a.py", source)]);
    folder.run("grade p").exits(0);
}
