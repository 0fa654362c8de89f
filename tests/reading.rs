//! What a solution may read in the sandbox: the system, its toolchain and its own files.

mod common;

use common::own::sums;
use common::{Folder, Ran};

const SECRET: &str = "made-up-secret";

fn problem(more: &[(&str, &str)]) -> Folder {
    let usual = [("tests/1.in", "1 2\n"), ("tests/1.ans", "3\n"), ("private/key", SECRET)];
    Folder::with(&[&usual, more].concat())
}

fn check(folder: &Folder, arguments: &str) -> Ran {
    let mut command = folder.command(&format!("check . --tests tests {arguments}"));
    command.env("MY_TOKEN", SECRET).output().unwrap().into()
}

#[test]
fn a_solution_cannot_read_the_answers_or_a_private_file() {
    for file in ["tests/1.ans", "private/key"] {
        let folder = problem(&[]);
        let path = folder.path(file);
        folder.write("peek.py", format!("input(); print(open({path:?}).read())"));
        let in_c = "#include <stdio.h>\nint main() { char s[99]; getchar(); puts(fgets(s, 99, fopen(FILE_NAME, \"r\"))); }";
        folder.write("peek.c", in_c.replace("FILE_NAME", &format!("{path:?}")));
        for solution in ["peek.py", "peek.c"] {
            let ran = check(&folder, solution).exits(1).says("RE").never_says(SECRET);
            ran.says(&format!("reading {}", path.display())).says("--allow-read");
        }
    }
}

#[test]
fn a_compiler_cannot_be_made_to_quote_a_private_file() {
    let folder = problem(&[("peek.c", "#include \"private/key\"\nint main() {}")]);
    check(&folder, "peek.c").exits(1).says("CE").never_says(SECRET);
}

#[test]
fn a_solution_cannot_read_our_variables_through_proc() {
    let peek = "#!/bin/sh\nread a b; env; cat /proc/[0-9]*/environ 2> /dev/null | tr '\\0' '\\n' | grep MY_TOKEN\n";
    let folder = problem(&[("peek.sh", peek)]);
    let report = check(&folder, "peek.sh --json -").exits(1);
    let printed = common::own::failure_file(&folder, &report, "output");
    assert!(printed.contains("PATH=") && !printed.contains(SECRET), "{printed}");
}

#[test]
fn options_open_a_folder_and_a_variable() {
    let folder = problem(&[("data/three", "3\n")]);
    let script = format!(
        "#!/bin/sh\nread a b; [ \"$MY_TOKEN\" = {SECRET} ] && cat '{}'\n",
        folder.path("data/three").display()
    );
    folder.write("sol.sh", script);
    check(&folder, "sol.sh --allow-read data").exits(1);
    check(&folder, "sol.sh --allow-env MY_TOKEN").exits(1);
    check(&folder, "sol.sh --allow-read data --allow-env MY_TOKEN").exits(0);
    check(&folder, "sol.sh --allow-read nowhere").exits(2).says("nowhere");
}

#[test]
fn a_solution_keeps_its_own_modules_and_its_virtual_environment() {
    let folder = sums(&[
        ("sol.py", "from lib.reading import pair\nfrom installed import add\nprint(add(*pair()))"),
        ("lib/__init__.py", ""),
        ("lib/reading.py", "def pair(): return map(int, input().split())"),
    ]);
    let install = "python3 -m venv --without-pip env && \
        for site in env/lib/*/site-packages; do echo 'from operator import add' > $site/installed.py; done";
    folder.shell(install).exits(0);
    folder.shell(". env/bin/activate; \"$CASESMITH\" check . sol.py --cases 20").exits(0);
    folder.run("check . --cases 20 -- env/bin/python sol.py").exits(0);
    let editable = "mkdir edited; for site in env/lib/*/site-packages; do mv $site/installed.py edited; echo \"$PWD/edited\" > $site/edited.pth; done";
    folder.shell(editable).exits(0);
    folder.shell(". env/bin/activate; \"$CASESMITH\" check . sol.py --cases 2").exits(0);
}

#[test]
fn an_ordinary_wrong_answer_mentions_no_refusal() {
    let folder =
        problem(&[("wrong.py", "input(); print(0)"), ("wrong.sh", "#!/bin/sh\nread a; echo 0")]);
    for solution in ["wrong.py", "wrong.sh"] {
        check(&folder, solution).exits(1).never_says("sandbox");
    }
}

#[test]
fn a_solution_keeps_its_code_however_it_names_it() {
    let use_add = "print(add(*map(int, input().split())))";
    let folder = sums(&[
        ("lib/adding.py", "from operator import add"),
        ("helper.py", "from operator import add"),
        ("joined.py", &format!("import sys, \\\n  helper#why\nadd = helper.add\n{use_add}")),
        (
            "path.py",
            &format!(
                "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\nfrom adding import add\n{use_add}"
            ),
        ),
        ("module.py", &format!("from lib.adding import add\n{use_add}")),
        ("run.sh", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/module.py\"\n"),
        (
            "algo/add.rs",
            "pub fn all(text: &str) -> i64 { text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum() }",
        ),
        (
            "inline.rs",
            "mod algo { pub mod add; }\nfn main() { println!(\"{}\", algo::add::all(&std::io::read_to_string(std::io::stdin()).unwrap())) }",
        ),
    ]);
    folder
        .run("check . joined.py path.py run.sh inline.rs --cases 3 -- python3 -m module")
        .exits(0);
}
