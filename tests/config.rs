//! `casesmith.toml`.

mod common;

use common::Folder;
use common::own::{VALIDATOR, run_printed_replay, sums};

fn format_1() -> Folder {
    let exact = "#include <add.h>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); ADD; }\n";
    sums(&[
        ("casesmith.toml", include_str!("formats/casesmith-1.toml")),
        ("statement.tex", "Add two numbers.\n"),
        ("lib/add.h", "#include <stdio.h>\n#define ADD printf(\"%d.25\\n\", a + b)\n"),
        ("tools/exact.c", exact),
        ("tools/legal.sh", VALIDATOR),
        ("tools/below.sh", "#!/bin/sh\nread a b; [ $a -lt $1 ]\n"),
        ("tools/pair.sh", "#!/bin/sh\necho $1 $(($2 % 1000))\n"),
        ("shown/1.in", "1 2\n"),
        ("extra.in", "1000 1\n"),
        ("stored/1.in", "600 2\n"),
    ])
}

#[test]
fn a_file_of_format_1_opens() {
    let listing = format_1().run("list .").exits(0).out;
    let lines: Vec<_> =
        listing.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    let expected = [
        "work: 1.5 s, 128 MiB, compared by kattis:float_tolerance=5e-1",
        "validator tools/below.sh",
        "reference tools/exact.c",
        "right.sh AC",
        "wrong.sh WA or RE",
        "small 0-9 one digit first",
        "high-1 tools/pair.sh 999 {seed} (only by name)",
    ];
    for line in expected {
        assert!(lines.contains(&line.into()), "no {line:?} in:\n{listing}");
    }
}

#[test]
fn a_file_of_format_1_is_obeyed_from_any_folder() {
    let folder = format_1();
    let run = |arguments: &str| folder.shell(&format!("cd .. && \"$CASESMITH\" {arguments}"));
    run("check work work/wrong.sh --cases 20").exits(0).says("largest error 2.5e-1");
    run("check work work/wrong.sh --cases 1 --no-shrink --compare tokens").exits(1);
    run("gen work --size 0").exits(0).says("case small-0-");
    run("gen work --size 10").exits(2).says("from 0 to 9");
    run("validate work work/extra.in").exits(1).says("below.sh exited with code 1");
    folder.write("long.sh", "#!/bin/sh\nseq 1000\n");
    run("check work work/long.sh --cases 1 --no-shrink").exits(1).says("wrote over 1 KiB");
    let report = folder.run("check . wrong.sh --profile high-1 --seed 4 --no-shrink").exits(1);
    run_printed_replay(&folder, &report).exits(1).says("case high-1-0-");
}

#[test]
fn the_samples_tests_and_verdicts_of_format_1_reach_grade_and_suite() {
    let folder = format_1();
    folder.run("grade .").exits(0).says("Graded 1 test");
    folder.write("stored/1.in", "1 2\n");
    folder.run("grade .").exits(1).says("wrong.sh");
    folder.run("suite . --out made").says("cannot use the sample `extra`");
}

#[test]
fn roles_that_the_file_leaves_out_are_found_by_name() {
    let folder = sums(&[("casesmith.toml", "reference = 'wrong.sh'"), ("validator.sh", VALIDATOR)]);
    let report = folder.run("check . wrong.sh --cases 5").exits(0);
    report.says("generator gen.sh, validator validator.sh, reference wrong.sh");
}

#[test]
fn stored_tests_are_checked_where_there_is_no_generator() {
    let folder =
        sums(&[("casesmith.toml", "tests = 't'"), ("t/a.in", "1 2\n"), ("t/b.in", "600 1\n")]);
    std::fs::remove_file(folder.path("gen.sh")).unwrap();
    folder.run("check . right.sh").exits(0).says("passed 2 cases");
    folder.run("check . wrong.sh").exits(1).says("wrong answer on t/b.in");
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    let folder = sums(&[]);
    for (text, message) in [
        ("time_limit = '1s'", "unknown field `time_limit`"),
        ("[limits]\nmemroy = '1G'", "unknown field `memroy`"),
        ("[limits]\ntime = '2'", "with its unit"),
        ("[limits]\ntime = 2", "with its unit"),
        ("[limits]\nmemory = 256", "with its unit"),
        ("compare = 'fuzzy'", "unknown comparison `fuzzy`"),
        ("protocol = 'cms'", "`testlib` or `kattis`"),
        ("checker = 'right.sh'\ncompare = 'lines'", "no effect beside `checker`"),
        ("reference = 'gone.py'", "the reference `gone.py` does not exist"),
        ("include = ['.', 'gone']", "`gone` does not exist"),
        ("samples = 3", "a string or a list"),
        ("samples = '.'", "no NAME.in files"),
        ("[generators.'a b']", "missing field `run`"),
        ("generators.'a b'.run = 'gen.sh'", "name it `a_b`"),
        ("generators.a = 'gen.sh'", "a table such as"),
        ("[generators.a]\nrun = 'gen.sh {n}'", "unknown placeholder {n}"),
        ("[generators.a]\nrun = 'gen.sh'\nsize = [1, 2]", "needs {size}"),
        ("[generators.a]\nrun = 'gen.sh {size}'\nsize = [5, 2]", "such as [1, 100]"),
        ("[solutions]\n'gone.c' = 'AC'", "`gone.c` does not exist"),
        ("[solutions]\n'right.sh' = 'OK'", "unknown variant `OK`"),
        ("[solutions]\n'right.sh' = []", "expected AC, WA"),
        ("[solutions]\nright.sh = 'AC'", "in quotes"),
        ("title = 'unclosed", "expected `'`"),
        ("cleverness = 1\nformat = 2", "format 2 needs a newer casesmith"),
    ] {
        folder.write("casesmith.toml", format!("\u{feff}# saved on Windows\r\n{text}\r\n"));
        let line = 1 + text.lines().count();
        folder.run("list .").exits(2).says(&format!("casesmith.toml, line {line}: ")).says(message);
    }
}
