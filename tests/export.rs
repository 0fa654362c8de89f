//! Exported packages: their programs run without casesmith, and judge as it does.

mod common;

use std::fs::File;

use casesmith_generators::source::Source;
use common::own::{self, sums};
use common::suites::{names, snapshot};
use common::{Folder, quote};

const PYTHON_SUM: &str = "from reading import numbers\nprint(sum(numbers()))\n";
const READING: &str = "def numbers():\n    return map(int, input().split())\n";
const PYTHON_WRONG: &str = "a, b = map(int, input().split())\nprint(a % 500 + b)\n";
/// It finds one header through the include folder, and that finds another through `..`.
const TESTLIB_CHECKER: &str = r#"#include <numbers.h>
int main(int, char** given) { return first_in(given[2]) == first_in(given[3]) ? 0 : 1; }
"#;
const NUMBERS: &str = r#"#pragma once
#include "../base/io.cpp"
inline long first_in(const char* path) { return next(fopen(path, "r")); }
"#;
const IO: &str = "#include <cstdio>\nlong next(FILE* file) { long n = -1; return fscanf(file, \"%ld\", &n) == 1 ? n : -1; }\n";
const KATTIS_CHECKER_CPP: &str = r#"#include <cstdio>
#include <cstdlib>
int main(int, char* given[]) {
    long right, found;
    char path[4096];
    snprintf(path, sizeof path, "%sjudgemessage.txt", given[3]);
    if (fscanf(fopen(given[2], "r"), "%ld", &right) != 1) return 1;
    if (scanf("%ld", &found) == 1 && found == right) return 42;
    fputs("another sum", fopen(path, "w"));
    std::exit(43);
}
"#;
const KATTIS_CHECKER_PY: &str = "import sys\nright = open(sys.argv[2]).read().split()\n\
    if sys.stdin.read().split() == right: sys.exit(42)\n\
    open(sys.argv[3] + 'judgemessage.txt', 'w').write('another sum')\nsys.exit(43)\n";

/// A problem of one's own whose validator and checker speak testlib's protocol.
fn testlib_problem() -> Folder {
    let config = "title = 'A & B: \"sums\"'\ninclude = 'lib'\nsamples = 'samples'\n[limits]\ntime = '1500ms'\n";
    Folder::with(&[
        ("casesmith.toml", config),
        ("gen.sh", own::GENERATOR),
        ("validator.sh", own::VALIDATOR),
        ("ref.py", PYTHON_SUM),
        ("reading.py", READING),
        ("my wrong.py", PYTHON_WRONG),
        ("checker.cpp", TESTLIB_CHECKER),
        ("lib/numbers.h", NUMBERS),
        ("base/io.cpp", IO),
        ("samples/1.in", "1 2\n"),
        ("statement.tex", "Add two numbers.\r\n"),
    ])
}

fn code_on(folder: &Folder, program: &str, input: &str) -> i32 {
    let mut command = folder.program(folder.path(program));
    command.stdin(File::open(folder.path(input)).unwrap()).output().unwrap().status.code().unwrap()
}

#[test]
fn the_exported_validators_agree_with_ours_on_damaged_inputs() {
    for problem in ["snake", "cube"] {
        let folder = Folder::new();
        let kept = quote(format!(
            "{}/tests/formats/manifest-1-{problem}.json",
            env!("CARGO_MANIFEST_DIR")
        ));
        for format in ["kattis", "polygon"] {
            folder
                .run(&format!("suite {problem} --from {kept} --format {format} --out {format}"))
                .exits(0);
        }
        folder.shell("g++ -o for-kattis kattis/input_validators/validator.cpp && g++ -o for-polygon polygon/validator.cpp").exits(0);

        let mut source = Source::new("damaged inputs", 1, 0);
        let pieces = [
            "", "", " ", "\n", "\r", "\t", "\0", "0", "1", "+", "#", "^", "L", "R", "X", "F", "O",
            "é",
        ];
        let inputs: Vec<_> = (0..400).map(|number| format!("{number}.in")).collect();
        for name in &inputs {
            let mut text = folder.read(format!("polygon/tests/0{}", source.range(1..=3)));
            let anywhere = source.below(text.len());
            let at = source.weighted(&[(8, anywhere), (1, 0), (1, text.len() - 1)]);
            text.replace_range(at..at + source.below(4).min(1), source.pick(&pieces));
            folder.write(name, text);
        }
        let ours =
            folder.run(&format!("validate {problem} --strict {}", inputs.join(" "))).exits(1).out;
        assert_eq!(ours.lines().count(), inputs.len());
        for (name, line) in inputs.iter().zip(ours.lines()) {
            let codes =
                ["for-kattis", "for-polygon"].map(|program| code_on(&folder, program, name));
            assert_eq!(codes, if line.ends_with(": valid") { [42, 0] } else { [43, 1] }, "{line}");
        }
        assert!((15..300).contains(&ours.matches(": valid\n").count()), "{problem}");
    }
}

#[test]
fn the_exported_checkers_forgive_trimmed_rows_and_no_shifted_ones() {
    let folder = Folder::new();
    folder.run("suite snake --cases 3 --format kattis --out snake").exits(0);
    folder.run("suite snake --from snake --format polygon --out polygon").exits(0);
    assert_eq!(
        folder.read("snake/problem.yaml"),
        "name: \"Snake\"\nvalidation: custom\nlimits:\n  memory: 256\n  output: 8\n"
    );
    assert_eq!(folder.read("snake/.timelimit"), "1\n");
    let answer = folder.read("snake/data/sample/01-sample.ans");
    assert_eq!(answer, folder.read("polygon/tests/01.a"));
    folder.shell("g++ -o compare snake/output_validators/compare/compare.cpp && g++ -o check polygon/check.cpp").exits(0);
    let trimmed: String = answer.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    for (output, is_wrong) in [(trimmed, 0), (answer.replacen(" X", "X ", 1), 1)] {
        folder.write("output", output);
        folder.shell("./check polygon/tests/01 output polygon/tests/01.a").exits(is_wrong);
        folder
            .shell("./compare polygon/tests/01 polygon/tests/01.a ./ < output")
            .exits(42 + is_wrong);
    }
}

#[test]
fn testlib_programs_are_adapted_for_kattis_and_take_their_headers_along() {
    let folder = testlib_problem();
    folder
        .run("suite . --format kattis --out sums --cases 5 --wrong 'my wrong.py'")
        .exits(0)
        .never_says("note:");
    assert_eq!(
        folder.read("sums/problem_statement/problem.en.tex"),
        "\\problemname{A \\& B: \"sums\"}\nAdd two numbers.\n"
    );
    assert_eq!(folder.read("sums/.timelimit"), "1.5\n");
    assert_eq!(folder.read("sums/submissions/wrong_answer/my_wrong.py"), PYTHON_WRONG);
    folder.shell("rm -r lib base reading.py; mkdir feedback; echo 1 2 | python3 sums/submissions/accepted/ref/main.py").exits(0).says("3");

    folder.shell("cd sums/output_validators/checker && ./build && cd ../../input_validators/validator && ./build").exits(0);
    let check = "sums/output_validators/checker/run sums/data/sample/01-sample.in sums/data/sample/01-sample.ans feedback/";
    folder.shell(&format!("echo 3 | {check}")).exits(42);
    folder.shell(&format!("echo 4 | {check}")).exits(43);
    folder.shell("echo 1 2 | sums/input_validators/validator/run").exits(42);
    folder.shell("echo 1 2 3 | sums/input_validators/validator/run").exits(43);
}

#[test]
fn kattis_checkers_are_adapted_for_polygon() {
    for (name, source, build, start) in [
        ("checker.cpp", KATTIS_CHECKER_CPP, "g++ -o check out/check.cpp", "./check"),
        ("checker.py", KATTIS_CHECKER_PY, "true", "python3 out/check.py"),
    ] {
        let folder = sums(&[(name, source), ("wrong", "-1\n")]);
        folder.run("suite . --protocol kattis --format polygon --out out --cases 1").exits(0);
        folder.shell(build).exits(0);
        folder.shell(&format!("{start} out/tests/01 out/tests/01.a out/tests/01.a")).exits(0);
        folder
            .shell(&format!("{start} out/tests/01 wrong out/tests/01.a"))
            .exits(1)
            .says("another sum");
    }
}

#[test]
fn an_exported_package_reads_back_as_a_problem() {
    let folder = Folder::with(&[
        ("gen.sh", own::GENERATOR),
        ("ref.py", PYTHON_SUM),
        ("reading.py", READING),
        ("wrong.py", PYTHON_WRONG),
    ]);
    let ran = folder.run("suite . --format kattis --out my-sums --cases 3 --wrong wrong.py --compare kattis:float_tolerance=0.5");
    ran.exits(0).says("has no validator").says("only a title").says("unlike `my-sums`");
    assert!(
        folder.read("my-sums/problem.yaml").contains("validator_flags: \"float_tolerance 5e-1\"\n")
    );
    let solutions = folder.run("grade my-sums --json -").exits(0).solutions();
    assert_eq!(solutions.iter().map(|one| &one["verdict"]).collect::<Vec<_>>(), ["AC", "WA"]);
}

#[test]
fn a_slow_reference_is_not_exported_as_accepted() {
    let slow = "import time\nif __name__ == '__main__' and sum(map(int, input().split())) == 3:\n    \
                while time.process_time() < 0.4: pass\nprint(0)\n";
    let folder = Folder::with(&[
        ("gen.sh", own::GENERATOR),
        ("brute.py", slow),
        ("fast.py", "print(0)\n"),
        ("samples/1.in", "1 2\n"),
        ("casesmith.toml", "samples = 'samples'"),
    ]);
    let suite = "suite . --format kattis --out sums --cases 3 --time-limit 200ms";
    folder.run(suite).exits(2).says("pass --accepted");
    folder.run(&format!("{suite} --accepted fast.py")).exits(0);
    assert!(folder.path("sums/submissions/time_limit_exceeded/brute.py").exists());
}

#[test]
fn what_cannot_be_exported_is_refused_by_name() {
    let folder = sums(&[("check.sh", "#!/bin/sh\n")]);
    let refused = |options: &str| folder.run(&format!("suite . --out out {options}")).exits(2);
    refused("--format kattis --checker /bin/true").says("cannot export the checker /bin/true");
    refused("--format polygon --checker check.sh").says("check.sh: Polygon runs no scripts");
    refused("--format polygon --validator 'check.sh 5'").says("its arguments");
    refused("--format kattis").says("brute.sh is left out");
    assert!(!folder.path("out").exists());
}

#[test]
fn an_archive_is_reproducible_and_is_replaced_only_as_written() {
    let folder = testlib_problem();
    let suite = |out: &str| folder.run(&format!("suite . --format kattis --cases 3 --out {out}"));
    suite("sums").exits(0);
    suite("sums.zip").exits(0);
    folder.run("suite . --format kattis --from sums.zip --out again.zip").exits(0);
    folder.shell("cmp sums.zip again.zip && python3 -m zipfile -e sums.zip unpacked").exits(0);
    assert!(snapshot(&folder, "sums") == snapshot(&folder, "unpacked"));
    let python = |line: &str| {
        folder
            .program("python3")
            .args(["-c", &format!("from zipfile import *; {line}")])
            .status()
            .unwrap()
            .success()
    };
    assert!(python(
        "i = ZipFile('sums.zip').getinfo('output_validators/checker/run'); assert i.date_time[0] == 1980 and i.external_attr >> 16 & 0o100"
    ));

    suite("sums.zip --seed 2").exits(0);
    assert!(python("z = ZipFile('sums.zip', 'a'); z.writestr('mine.txt', 'x'); z.close()"));
    suite("sums.zip").exits(2).says("mine.txt was not written by casesmith");
    folder.write("notes.zip", "not an archive");
    suite("notes.zip").exits(2).says("notes.zip exists");
    folder.write("sums/problem.yaml", "name: mine\n");
    suite("sums").exits(2).says("problem.yaml was edited");
    assert_eq!(names(&folder, "sums").len(), 3);
}

#[test]
#[ignore = "needs verifyproblem; .ci/run runs it"]
fn verifyproblem_finds_no_error() {
    let folder = testlib_problem();
    folder.run("init example").exits(0);
    for (name, problem) in [
        ("snake", "snake"),
        ("cube", "cube"),
        ("sums", ". --wrong 'my wrong.py'"),
        ("init", "example"),
    ] {
        folder.run(&format!("suite {problem} --format kattis --out out/{name}")).exits(0);
        // It cannot build in a folder whose name has a space.
        let command =
            format!("TMPDIR=/tmp verifyproblem out/{name} -p config data validators submissions");
        folder.shell(&command).exits(0).says("tested: 0 errors").says("OK: AC").says("OK: WA");
    }
}
