//! An exported package works from its own files, on its judge.

mod common;

use common::Folder;
use common::own::GENERATOR;
use common::suites::snapshot;

const PYTHON_SUM: &str = "print(sum(map(int, input().split())))\n";
const EXPORT: &str = "suite . --format kattis --out pkg --cases 3";

fn problem(more: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("gen.sh", GENERATOR), ("brute.py", PYTHON_SUM)], more].concat())
}

fn files_in(folder: &Folder, name: &str) -> Vec<String> {
    snapshot(folder, name).into_keys().map(|path| path.display().to_string()).collect()
}

#[test]
fn a_validator_takes_its_packages_and_data_along() {
    let validator = "from lib.bounds import LEAST\nassert LEAST <= int(input().split()[0]) <= int(open('max.txt').read())";
    let folder = problem(&[
        ("validator.py", validator),
        ("lib/__init__.py", ""),
        ("lib/bounds.py", "LEAST = 0"),
        ("max.txt", "1000"),
    ]);
    folder.run(EXPORT).exits(0);
    folder.shell("rm -r lib max.txt; cd pkg/input_validators/validator; ./build").exits(0);
    folder.shell("echo 1000 2 | pkg/input_validators/validator/run").exits(42);
    folder.shell("echo 1001 2 | pkg/input_validators/validator/run").exits(43);
}

#[test]
fn a_validator_that_fails_from_the_package_alone_stops_the_export() {
    let validator = "assert int(input().split()[0]) <= int(open('m' + 'ax' + '.txt').read())";
    let folder = problem(&[("validator.py", validator), ("max.txt", "1000")]);
    folder.run(EXPORT).exits(2).says("the package is not written").says("max.txt");
    assert!(!folder.path("pkg").exists());
}

#[test]
fn a_statement_takes_its_pictures_along_and_never_a_solution() {
    let statement = "\\includegraphics{img/fig.png}\n% \\lstinputlisting{brute.py}\n";
    let folder = problem(&[("statement.tex", statement), ("img/fig.png", "png")]);
    folder.run(EXPORT).exits(0);
    assert_eq!(files_in(&folder, "pkg/problem_statement"), ["img/fig.png", "problem.en.tex"]);
    folder.write("statement.tex", "\\lstinputlisting{brute.py}\n");
    folder.run(EXPORT).says("brute.py");
    assert!(!folder.path("pkg/problem_statement/brute.py").exists());
}

#[test]
fn grade_passes_an_export_with_a_solution_that_fails_in_two_ways() {
    let both = "a, b = map(int, input().split())\nprint(-1 if a % 2 else 1 // 0)";
    let folder = problem(&[("both.py", both)]);
    folder.run("suite . --format kattis --out pkg --cases 12 --seed 1 --wrong both.py").exits(0);
    folder.run("grade pkg").exits(0).says("both.py").says("WA or RE");
}

#[test]
fn a_solution_that_the_judge_would_fail_is_not_filed_as_accepted() {
    let untouched = "#include <stdio.h>\nstatic volatile int table[500000000];
        int main() { int a, b; scanf(\"%d %d\", &a, &b); table[a] = a + b; printf(\"%d\\n\", table[a]); }";
    let only_here = "fn main() { let text = if cfg!(ONLINE_JUDGE) { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(\"in.txt\") };
        println!(\"{}\", text.unwrap().split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>()) }";
    let folder = problem(&[("big.c", untouched), ("flag.rs", only_here)]);
    let ran =
        folder.run(&format!("{EXPORT} --memory-limit 256M --accepted big.c --accepted flag.rs"));
    ran.exits(0).says("big.c is left out").says("flag.rs is left out");
    assert_eq!(files_in(&folder, "pkg/submissions"), ["accepted/brute.py"]);
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn javascript_is_filed_as_accepted_unless_it_needs_our_deep_stack() {
    let source = |depth: u32| {
        format!(
            "const down = n => n ? down(n - 1) + 1 : 0; down({depth});
            console.log(require('fs').readFileSync(0, 'utf8').split(' ').map(Number).reduce((a, b) => a + b))"
        )
    };
    let folder = problem(&[("deep.js", &source(100_000)), ("plain.js", &source(10))]);
    let ran =
        folder.run(&format!("{EXPORT} --memory-limit 2G --accepted deep.js --accepted plain.js"));
    ran.exits(0).says("deep.js is left out");
    assert_eq!(files_in(&folder, "pkg/submissions/accepted"), ["brute.py", "plain.js"]);
}

#[test]
fn an_archive_has_what_domjudge_needs() {
    let checker = "import sys, same\nsys.exit(42 if same.same(sys.stdin.read(), open(sys.argv[2]).read()) else 43)";
    let folder = problem(&[
        ("casesmith.toml", "protocol = 'kattis'\nstatement = 's.pdf'"),
        ("s.pdf", "%PDF-1.4"),
        ("checker.py", checker),
        ("same.py", "def same(a, b): return a.split() == b.split()"),
    ]);
    folder.run("suite . --format kattis --out pkg.zip --cases 2").exits(0);
    let archive =
        zip::ZipArchive::new(std::fs::File::open(folder.path("pkg.zip")).unwrap()).unwrap();
    for name in [
        "problem.pdf",
        "output_validators/checker/",
        "output_validators/checker/build",
        "output_validators/checker/run",
    ] {
        assert!(archive.index_for_name(name).is_some(), "{name}");
    }
}
