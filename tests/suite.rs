//! `suite`: what it chooses, its manifest, and what it may replace.

mod common;

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::Path;
use std::process::Stdio;

use casesmith_checkers::compare::Comparison;
use common::own::{self, sums};
use common::suites::{manifest, names, snapshot};
use common::{Folder, Ran, case_file, mistakes, processes, quote};

/// Wrong on about one case in 300.
const RARELY_WRONG: &str = "#!/bin/sh\nread a b; echo $((a + b + (a < 3)))\n";

/// Much quicker than `check`, which goes on to look into the failure.
fn fails_a_test(folder: &Folder, script: &Path) -> bool {
    names(folder, "tests").iter().any(|name| {
        let ran = folder.shell(&format!("python3 -S {} < tests/{name}.in", quote(script)));
        let answer = folder.read(format!("tests/{name}.ans"));
        Comparison::Lines.compare(answer.as_bytes(), ran.exits(0).out.as_bytes()).mismatch.is_some()
    })
}

fn fails_every_mistake_unaided(problem: &str) {
    let all = mistakes::of(problem).into_iter().map(|mistake| mistake.path);
    let (scripts, compiled): (Vec<_>, Vec<_>) =
        all.partition(|path| path.extension().unwrap() == "py");
    let mut paths: Vec<_> = compiled.iter().map(quote).collect();
    paths.push(case_file(&format!("{problem}/wrong.cpp")));
    let folder = Folder::new();
    for seed in 1..=10 {
        folder
            .run(&format!("suite {problem} --out tests --seed {seed}"))
            .exits(0)
            .never_says("note:");
        for script in &scripts {
            assert!(fails_a_test(&folder, script), "seed {seed}: {}", script.display());
        }
        let options = "--tests tests --no-shrink --time-limit 300ms --json -";
        let solutions =
            folder.run(&format!("check {problem} {} {options}", paths.join(" "))).solutions();
        assert_eq!(solutions.len(), paths.len());
        for solution in solutions {
            let verdict = solution["verdict"].as_str().unwrap();
            assert!(!["AC", "CE"].contains(&verdict), "seed {seed}: {solution}");
        }
    }
}

#[test]
fn the_default_snake_suite_fails_every_mistake_unaided() {
    fails_every_mistake_unaided("snake");
}

#[test]
fn the_default_cube_suite_fails_every_mistake_unaided() {
    fails_every_mistake_unaided("cube");
}

#[test]
fn a_default_suite_has_two_samples_and_then_distinct_tests_from_smallest_to_largest() {
    for (problem, size_line, sizes) in
        [("snake", 15, &[1, 1000][..]), ("cube", 0, &[1, 2, 3, 99, 100])]
    {
        let folder = Folder::new();
        folder
            .run(&format!("suite {problem} --out tests"))
            .exits(0)
            .says("Wrote 20 tests to tests (seed 1)");
        let names = names(&folder, "tests");
        assert_eq!(names[..2], ["01-sample", "02-sample"]);
        assert_eq!(snapshot(&folder, "tests").len(), 41);
        let inputs: Vec<_> =
            names.iter().map(|name| folder.read(format!("tests/{name}.in"))).collect();
        assert!(inputs[2..].is_sorted_by_key(String::len));
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), 20);
        for size in sizes {
            assert!(
                inputs[2..]
                    .iter()
                    .any(|input| input.lines().nth(size_line) == Some(&size.to_string())),
                "{size}"
            );
        }

        let report = folder
            .run(&format!("grade {problem} tests --json -"))
            .exits(0)
            .never_says("fair reading")
            .json();
        assert_eq!(report["missed"], serde_json::json!([]));
        for test in &report["tests"].as_array().unwrap()[2..] {
            let purpose = &test["name"].as_str().unwrap()[3..];
            assert!(test["situations"].as_array().unwrap().contains(&purpose.into()), "{purpose}");
        }
    }
}

#[test]
fn the_seed_decides_the_suite_and_the_jobs_do_not() {
    let folder = sums(&[("rare.sh", RARELY_WRONG)]);
    let [one, three, other] = ["-j 1", "-j 3", "--seed 2"].map(|option| {
        folder.run(&format!("suite . --out tests --wrong rare.sh {option}")).exits(0);
        snapshot(&folder, "tests")
    });
    assert!(one == three && one != other);
}

#[test]
fn situations_that_find_no_room_are_named() {
    let folder = Folder::new();
    folder.run("suite cube --out tests --cases 2").exits(0).says("no test covers no-step");
    assert!(names(&folder, "tests").iter().all(|name| !name.contains("sample")));
}

#[test]
fn a_users_suite_has_each_generator_at_both_ends_of_its_sizes() {
    let config = "[generators.up]\nrun = 'make.sh {seed} {size} 1'\nsize = [1, 5000]\n\
                  [generators.down]\nrun = 'make.sh {seed} {size} 2'\nsize = [7, 90]\n";
    let make = "#!/bin/sh\necho $2 $(($1 % 100 * 10 + $3))\n";
    let folder =
        Folder::with(&[("casesmith.toml", config), ("make.sh", make), ("brute.sh", own::RIGHT)]);
    let mut ran = folder.run("suite . --out tests --cases 6").exits(0);
    for (purpose, case) in [
        ("up-smallest", "up-1-"),
        ("up-largest", "up-5000-"),
        ("down-smallest", "down-7-"),
        ("down-largest", "down-90-"),
    ] {
        ran = ran.says(purpose).says(case);
    }
}

#[test]
fn a_test_is_searched_for_that_fails_a_wrong_solution() {
    let folder = sums(&[("rare.sh", RARELY_WRONG)]);
    folder.run("suite . --out tests --cases 3").exits(0);
    folder.run("check . rare.sh --tests tests").exits(0);
    let ran = folder.run("suite . --out tests --cases 3 --wrong rare.sh --accepted right.sh");
    ran.exits(0).says("-fails-rare").says("ms of 2 s (");
    assert_eq!(names(&folder, "tests").len(), 3);
    folder.run("check . rare.sh --tests tests").exits(1);
}

#[test]
fn solutions_that_do_not_fare_as_expected_are_findings() {
    let high = "#!/bin/sh\nread a b; echo $((a + b + (a > 900)))\n";
    let folder = sums(&[("rare.sh", RARELY_WRONG), ("high.sh", high), ("broken.py", "def")]);
    let suite = |options: &str| folder.run(&format!("suite . --out tests {options}"));
    suite("--wrong right.sh --search-time 200ms")
        .exits(1)
        .says("right.sh passes every test")
        .says("a search of");
    suite("--accepted wrong.sh").exits(1).says("wrong.sh gets WA on");
    suite("--cases 1 --wrong rare.sh --wrong high.sh").exits(1).says("found no room");
    suite("--wrong broken.py").exits(2).says("broken.py does not compile");
    suite("--accepted absent.py").exits(2).says("absent.py");
}

#[test]
fn a_problems_own_solutions_must_get_their_verdicts() {
    let folder = sums(&[]);
    folder.write("casesmith.toml", "[solutions]\n'right.sh' = 'AC'\n'wrong.sh' = 'WA'\n");
    folder.run("suite . --out tests").exits(0).says("wrong.sh");
    folder.write("casesmith.toml", "[solutions]\n'wrong.sh' = 'RE'\n");
    folder.run("suite . --out tests --search-time 100ms").exits(1).says("wrong.sh gets WA");
}

#[test]
fn a_generator_that_varies_makes_no_suite() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho $$ 1\n")]);
    folder.run("suite . --out tests").exits(3).says("not deterministic");
    assert!(!folder.path("tests").exists());
}

#[test]
fn the_first_format_of_manifest_still_rebuilds() {
    for problem in ["snake", "cube"] {
        let kept =
            format!("{}/tests/formats/manifest-1-{problem}.json", env!("CARGO_MANIFEST_DIR"));
        let folder = Folder::new();
        folder.run(&format!("suite {problem} --from {} --out tests", quote(&kept))).exits(0);
        assert_eq!(folder.read("tests/manifest.json"), folder.read(&kept));
        for test in manifest(&folder, "tests")["tests"].as_array().unwrap() {
            let sum =
                folder.shell(&format!("sha256sum tests/{}.in", test["name"].as_str().unwrap()));
            assert_eq!(test["input_sha256"], sum.out[..64]);
        }
    }
}

/// A folder with a suite of three tests in `tests`.
fn with_suite() -> Folder {
    let folder = sums(&[]);
    folder.run("suite . --out tests --cases 3").exits(0);
    folder
}

#[test]
fn a_manifest_alone_rebuilds_the_same_bytes_even_as_windows_saves_it() {
    let folder = with_suite();
    let (before, text) = (snapshot(&folder, "tests"), folder.read("tests/manifest.json"));
    fs::remove_dir_all(folder.path("tests")).unwrap();
    folder.write("tests/manifest.json", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    for format in ["polygon", "plain"] {
        folder
            .run(&format!("suite . --from tests/manifest.json --out tests --format {format}"))
            .exits(0);
    }
    assert!(snapshot(&folder, "tests") == before);
}

#[test]
fn a_manifest_that_cannot_be_honoured_is_refused() {
    let folder = with_suite();
    let (text, name) = (folder.read("tests/manifest.json"), names(&folder, "tests").remove(0));
    let rebuild = |text: &str| {
        folder.write("kept.json", text);
        folder.run("suite . --from kept.json --out deep/again").exits(2)
    };
    rebuild(r#"{"format": 2, "cases": {}}"#).says("format 2").says("install a newer");
    for outside in ["../escaped", "/tmp/escaped", "..", ""] {
        rebuild(&text.replace(&name, outside)).says("a name is");
    }
    folder.write("brute.sh", "#!/bin/sh\necho 0\n");
    rebuild(&text).says(&name).says("the reference has changed");
    folder.write("gen.sh", "#!/bin/sh\necho 1 2\n");
    rebuild(&text).says(&name).says("the generator now makes another input");
    assert!(!folder.path("deep").exists());
}

#[test]
fn a_setters_work_is_never_replaced() {
    let folder = with_suite();
    let answer = format!("{}.ans", names(&folder, "tests")[0]);
    let edited = folder.read("tests/manifest.json").replace("\"seed\": \"1\"", "\"seed\": \"7\"");
    for (name, text, complaint) in [
        ("mine.in", "1 2\n", "mine.in was not written by casesmith"),
        (".git/HEAD", "main", ".git/ was not written by casesmith"),
        (&answer, "5\n", ".ans was edited"),
        ("manifest.json", &edited, "manifest.json was edited"),
    ] {
        folder.shell("rm -rf copy; cp -r tests copy").exits(0);
        folder.write(&format!("copy/{name}"), text);
        let before = snapshot(&folder, "copy");
        folder
            .run("suite . --out copy --seed 2")
            .exits(2)
            .says(complaint)
            .says(name.split('/').next().unwrap());
        assert!(snapshot(&folder, "copy") == before);
    }
    folder.run("suite . --out .").exits(2).says("gen.sh was not written");
    folder.run("suite . --out copy/new/..").exits(2).says("manifest.json was edited");
    folder.run("suite . --out right.sh").exits(2).says("is not a folder");
}

#[test]
fn a_suite_is_replaced_whole_through_a_link_and_in_the_working_folder() {
    let folder = with_suite();
    folder.run("suite . --out fresh --seed 2").exits(0);
    symlink("tests", folder.path("link")).unwrap();
    folder.run("suite . --out link --format polygon").exits(0);
    assert!(folder.path("link").is_symlink() && folder.path("tests/tests/20.a").exists());

    let inode = || folder.path("tests").metadata().unwrap().ino();
    let before = inode();
    folder.shell("cd tests && \"$CASESMITH\" suite .. --out . --seed 2").exits(0);
    assert!(inode() == before && snapshot(&folder, "tests") == snapshot(&folder, "fresh"));
    assert!(!folder.path("tests/tests").exists());
}

#[test]
fn a_failed_or_interrupted_run_leaves_the_previous_suite_whole() {
    let folder = with_suite();
    let before = snapshot(&folder, ".");
    folder.run("suite . --out tests --seed 2 --ref /bin/false").exits(3);
    // No file may grow, as on a full disk.
    folder
        .shell("ulimit -f 1; \"$CASESMITH\" suite cube --out tests")
        .exits(2)
        .says("cannot write to tests");

    let mut command =
        folder.command("suite . --out tests --seed 2 --wrong right.sh --search-time 5m");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    processes::wait_until("programs run", || processes::of(&folder).len() > 2);
    folder.shell(&format!("kill -INT {}", child.id())).exits(0);
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert!(snapshot(&folder, ".") == before);
}
