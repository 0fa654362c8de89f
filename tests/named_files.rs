//! Programs that read and write named files, and runs that test nothing.

mod common;

use common::Folder;
use common::own::{GENERATOR, RIGHT, failure_file, run_printed_replay, sums};

fn with_files(sum: &str) -> String {
    format!(
        "#include <stdio.h>\nint main() {{ freopen(\"add.in\", \"r\", stdin); freopen(\"add.out\", \"w\", stdout);
        int a = 0, b = 0; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", {sum}); }}"
    )
}

#[test]
fn without_io_a_program_that_uses_files_is_stopped_and_the_option_named() {
    let folder = sums(&[
        ("files.c", &with_files("a + b")),
        ("reads.py", "print(sum(map(int, open('input.txt').read().split())))"),
        ("writes.py", "print(sum(map(int, input().split())), file=open('output.txt', 'w'))"),
    ]);
    for (arguments, advice) in [
        ("files.c", "--io add;"),
        ("files.c --ref files.c", "--io add;"),
        ("right.sh --ref files.c", "--io add;"),
        ("reads.py", "--io input.txt,output.txt"),
        ("writes.py", "--io input.txt,output.txt"),
    ] {
        folder.run(&format!("check . {arguments}")).exits(2).says(advice).never_says("WA");
    }
    folder.run("suite . --ref files.c --out tests").exits(2).says("--io add;");
}

#[test]
fn with_io_the_files_are_served_and_judged() {
    let folder =
        sums(&[("right.c", &with_files("a + b")), ("wrong.c", &with_files("a % 500 + b"))]);
    folder.run("check . right.c --io add --cases 50").exits(0);
    folder.run("check . right.c --io add.in,add.out --ref right.c --cases 50").exits(0);
    let report = folder.run("check . wrong.c --io add --seed 1 --json -").exits(1);
    assert_ne!(failure_file(&folder, &report, "output"), "");
    run_printed_replay(&folder, &report).exits(1).says("WA");
    folder.run("check . right.sh --io add --cases 5").exits(1).says("add.out");
    folder.run("check . right.c --io sum --cases 5").exits(2).says("--io add;");
    folder.write("casesmith.toml", "io = 'add'");
    folder.run("check . right.c --cases 5").exits(0);
}

#[test]
fn one_runs_output_file_is_not_there_for_the_next() {
    let lazy = "#!/bin/sh\nread a b < add.in; [ $a = 9 ] || echo 3 > add.out\n";
    let folder = Folder::with(&[("lazy.sh", lazy)]);
    for (name, input) in [("1", "1 2\n"), ("2", "9 -6\n")] {
        folder.write(&format!("tests/{name}.in"), input);
        folder.write(&format!("tests/{name}.ans"), "3\n");
    }
    folder.run("check . lazy.sh --io add --tests tests --jobs 1").exits(1).says("tests/2.in");
}

#[test]
fn a_program_that_looks_for_a_file_and_falls_back_on_its_input_is_judged() {
    let script = "#!/bin/sh\n{ read a b < add.in; } 2> /dev/null || read a b; echo $((a + b))\n";
    sums(&[("either.sh", script)]).run("check . either.sh --cases 20").exits(0);
}

#[test]
fn a_run_whose_every_answer_is_empty_has_tested_nothing() {
    let silent = "#!/bin/sh\nread a b\n";
    let folder = Folder::with(&[("gen.sh", GENERATOR), ("brute.sh", silent), ("right.sh", RIGHT)]);
    folder.run("check . brute.sh --cases 20").exits(3).says("nothing was tested").never_says("AC");
    folder.run("suite . --out tests").exits(3).says("empty");
}

#[test]
fn a_file_in_another_folder_is_noticed_too() {
    let beside = "import os\nprint(sum(map(int, open(os.path.dirname(__file__) + '/input.txt').read().split())))";
    let above = with_files("a + b").replace("\"add.", "\"../data/add.");
    let folder = sums(&[("beside.py", beside), ("input.txt", "1 2\n"), ("above.c", &above)]);
    for arguments in ["right.sh --ref beside.py", "above.c --ref above.c", "above.c"] {
        folder.run(&format!("check . {arguments}")).exits(2).says("judged on nothing");
    }
}

#[test]
fn a_right_solution_passes_whatever_files_it_tries() {
    let folder = sums(&[
        ("brute.sh", "#!/bin/sh\nread a b; [ $((a % 2)) = 0 ] || echo odd\n"),
        ("notes.sh", "#!/bin/sh\nread a b; echo $a > output.txt; [ $((a % 2)) = 0 ] || echo odd\n"),
        ("hello.sh", "#!/bin/sh\necho Hello\n"),
        ("template.sh", "#!/bin/sh\ncat input.txt 2> /dev/null; echo Hello\n"),
    ]);
    folder.run("check . notes.sh --cases 30").exits(0);
    folder.run("check . template.sh --ref hello.sh --cases 5").exits(0);
}
