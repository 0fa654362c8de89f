//! A file that looks like a test, a solution or a role is used, refused, or named as unused.

mod common;

use common::Folder;
use common::own::{RIGHT, sums};

#[test]
fn every_command_reads_the_usual_layouts_in_any_letter_case() {
    for (input, answer) in [
        ("1.in", "1.out"),
        ("1.IN", "1.OUT"),
        ("01", "01.a"),
        ("input1.txt", "output1.txt"),
        ("s_Input0.TXT", "s_Output0.TXT"),
        ("in1.txt", "ans1.txt"),
        ("in/1.txt", "out/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("1.in.txt", "1.out.txt"),
    ] {
        let folder = Folder::with(&[("right.sh", RIGHT)]);
        folder.write(&format!("t/{input}"), "1 2\n");
        for (stored, code) in [("3\n", 0), ("4\n", 1)] {
            folder.write(&format!("t/{answer}"), stored);
            folder.run("check . right.sh --tests t").exits(code).says("1 case");
            folder.run("grade . t --accepted right.sh").exits(code).says("1 test");
            folder.run(&format!("replay . t/{input} right.sh")).exits(code);
        }
    }
}

#[test]
fn a_file_that_belongs_to_no_test_is_named() {
    let folder = sums(&[("t/1.in", "1 2\n"), ("t/1.ans", "3\n"), ("t/2.ans", "4\n")]);
    for command in ["check . right.sh --tests t", "grade . t"] {
        folder.run(command).exits(0).says("t/2.ans");
    }
}

#[test]
fn saved_failures_are_never_taken_for_the_users_tests() {
    let folder = Folder::with(&[("right.sh", RIGHT), ("1.in", "1 2\n")]);
    for out in ["", "--out elsewhere"] {
        folder.write("1.out", "4\n");
        folder.run(&format!("check . right.sh --tests . {out}")).exits(1);
    }
    folder.write("1.out", "3\n");
    folder.run("check . right.sh --tests .").exits(0).says("passed 1 case");
    folder.run("grade . . --accepted right.sh").exits(0).says("Graded 1 test");
}

#[test]
fn a_file_named_check_is_the_checker() {
    let any_split = "import sys\na, b = (sum(map(int, open(name).read().split())) for name in sys.argv[1:3])\nsys.exit(a != b)";
    let folder = sums(&[("check.py", any_split), ("split.sh", "#!/bin/sh\ncat\n")]);
    folder.run("check . split.sh --cases 5").exits(0).says("checker check.py");
}

#[test]
fn an_interactor_and_a_polygon_descriptor_are_refused() {
    for (name, complaint) in [("interactor.c", "interactive"), ("problem.xml", "Polygon")] {
        let folder = sums(&[(name, "")]);
        for command in ["list .", "check . right.sh", "suite . --out tests"] {
            folder.run(command).exits(2).says(name).says(complaint);
        }
    }
}

#[test]
fn tests_and_roles_in_unusual_places_are_named() {
    for (file, named) in [
        ("samples/I.1", "samples/I.1"),
        ("Sample_Tests/1.in", "Sample_Tests"),
        ("secret/1.in", "secret"),
        ("output_validator.py", "output_validator.py is not used"),
        ("checker/main.py", "checker is not used"),
        ("check.py", "check.py is not used"),
    ] {
        let folder = sums(&[(file, "import sys; print(range(int(sys.argv[1])))")]);
        folder.run("check . right.sh --cases 2").exits(0).says(named);
    }
}
