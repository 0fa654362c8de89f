//! What works in casesmith works in a package too, or is refused by name.

mod common;

use common::Folder;
use common::own::GENERATOR;

const SUM: &str = "print(sum(map(int, input().split())))\n";
const KATTIS: &str = "suite . --format kattis --cases 1 --out out";

/// A byte-order mark, a Windows-1252 byte, a package, and a class that the file is not named for.
fn java(modifier: &str, body: &str) -> Vec<u8> {
    let code = format!(
        "package my.judge;\nimport java.util.Scanner;\nclass Before {{ /* void main() */ }}\n\
         {modifier} class Main {{\n static int deep(int n) {{ return n == 0 ? 0 : 1 + deep(n - 1); }}\n\
         public static void main(String[] given) {{ Scanner in = new Scanner(System.in); {body} }} }}\n"
    );
    [b"\xEF\xBB\xBF// caf\xE9 package x;\r\n", code.as_bytes()].concat()
}

fn problem(more: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("gen.sh", GENERATOR), ("ref.py", SUM)], more].concat())
}

#[track_caller]
fn expect_working_validator(folder: &Folder) {
    folder.shell("cd out/input_validators/validator && ./build").exits(0);
    folder.shell("echo 1 2 | out/input_validators/validator/run").exits(42);
    folder.shell("echo -1 2 | out/input_validators/validator/run").exits(43);
}

/// Exports one test with the `validator`, which then need not run on every candidate.
fn export_with(folder: &Folder, options: &str) -> common::Ran {
    folder.run("suite . --cases 1 --out plain").exits(0);
    folder.run(&format!("suite . --from plain --out out {options}"))
}

#[test]
#[ignore = "needs Java; .ci/run runs it"]
fn java_is_exported_under_the_name_of_its_class_and_recurses_deeply() {
    let folder = problem(&[]);
    folder.write(
        "j/validator.java",
        java("public", "if (deep(500000) * 1L * in.nextInt() < 0) System.exit(1);"),
    );
    folder.write("j/sol.java", java("", "System.out.println(in.nextInt() + in.nextInt());"));
    let programs = "--validator j/validator.java --accepted j/sol.java";
    export_with(&folder, &format!("--format kattis {programs}")).exits(0);
    expect_working_validator(&folder);
    let sum = "cd out/submissions/accepted/sol && javac -encoding UTF-8 Main.java && echo 20 22 | java Main";
    assert_eq!(folder.shell(sum).exits(0).out, "42\n");

    folder.run(&format!("suite . --from plain --format polygon --out polygon {programs}")).exits(0);
    folder.shell("cd polygon/validator && javac -encoding UTF-8 Main.java").exits(0);
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn javascript_takes_its_modules_along_and_recurses_deeply() {
    let deep = "function deep(n) { return n && 1 + deep(n - 1); }\n";
    let test = "process.exit(deep(200000) * parseInt(fs.readFileSync(0, 'utf8')) < 0 ? 1 : 0);\n";
    let required = "const fs = require('fs'), deep = require(\"./lib\");\n";
    let imported = "import fs from 'fs';\nimport deep from './lib.js';\n";
    for (ending, start) in [("js", required), ("cjs", required), ("mjs", imported)] {
        let folder = problem(&[("j/lib.js", &format!("module.exports = {deep}"))]);
        folder.write(&format!("j/validator.{ending}"), format!("{start}{test}"));
        export_with(&folder, &format!("--format kattis --validator j/validator.{ending}")).exits(0);
        folder.shell("rm -r j").exits(0);
        expect_working_validator(&folder);
    }
}

#[test]
fn rust_takes_the_modules_beside_it_and_is_refused_for_others() {
    let validator = "mod lim;\nfn main() { let mut line = String::new(); \
        std::io::stdin().read_line(&mut line).unwrap(); assert!(!line.contains(lim::SIGN)); }\n";
    let folder =
        problem(&[("r/validator.rs", validator), ("r/lim.rs", "pub const SIGN: char = '-';\n")]);
    export_with(&folder, "--format kattis --validator r/validator.rs").exits(0);
    expect_working_validator(&folder);
    let refused = |format| {
        folder
            .run(&format!("suite . --validator r/validator.rs --format {format} --out other"))
            .exits(2)
    };
    refused("polygon").says("it needs lim.rs");
    folder.shell("mkdir r/lim && mv r/lim.rs r/lim/mod.rs").exits(0);
    refused("kattis").says("it needs lim/mod.rs");
}

#[test]
fn an_exported_solution_behaves_as_on_a_judge_without_the_macro() {
    let solution = "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n\
        #endif\nint a = 0, b = 0; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
    let folder = problem(&[("local.cpp", solution)]);
    folder.run(&format!("{KATTIS} --accepted local.cpp")).exits(0);
    let sum = folder.shell("g++ out/submissions/accepted/local.cpp && echo 20 22 | ./a.out");
    assert_eq!(sum.exits(0).out, "42\n");
}
