//! What a released casesmith stored still opens. The fixtures were written by that release.

mod common;

use common::suites::manifest;
use common::{Folder, quote};

/// A folder with the problem `sums`, its manifest, and failures saved in `casesmith-out`.
fn stored_by_first_release() -> Folder {
    let stored = quote(format!("{}/tests/formats/stored-by-0.1.0", env!("CARGO_MANIFEST_DIR")));
    let folder = Folder::new();
    folder.shell(&format!("cp -r {stored}/. . && mv saved casesmith-out")).exits(0);
    folder
}

#[test]
fn saved_failures_run_before_any_new_case() {
    let folder = stored_by_first_release();
    let report = folder.run("check sums sums/wrong.sh --cases 1 --keep-going --json -").exits(1);
    let failures = &report.solutions()[0]["failures"];
    assert_eq!(failures[0]["source"], "casesmith-out/sums-fa53a079/input-2de67bf3.in");
    assert_eq!(failures[1]["case"], "pair-2-1391016624-5a4d4b");
    report.says("2 saved failures ran next");
    folder.run("check cube --cases 1 -- echo 0").exits(1).says("cube/input-656ffa8c.in");
}

#[test]
fn old_and_new_saved_failures_both_run() {
    let folder = stored_by_first_release();
    folder.write("small.sh", "#!/bin/sh\nread a b; echo $((a == 7 ? 0 : a + b))\n");
    folder.write("seven.in", "7 1\n");
    folder.run("replay sums seven.in small.sh").exits(1);
    folder.run("check sums sums/brute.sh --cases 1").exits(0).says("3 saved failures");
}

#[test]
fn a_case_id_gives_the_same_input() {
    let folder = stored_by_first_release();
    for (problem, saved, id) in [
        ("sums", "sums-fa53a079", "pair-2-1391016624-5a4d4b"),
        ("cube", "cube", "edge-tour-2-1391016624-d1ca25"),
    ] {
        let made = folder.run(&format!("gen {problem} --case {id}")).exits(0);
        assert_eq!(made.out, folder.read(format!("casesmith-out/{saved}/{id}.in")));
    }
}

#[test]
fn a_manifest_rebuilds_the_same_bytes_though_its_samples_answer_was_the_references() {
    let folder = stored_by_first_release();
    folder.run("suite sums --from sums-manifest.json --out tests").exits(0);
    let old: serde_json::Value = serde_json::from_str(&folder.read("sums-manifest.json")).unwrap();
    assert_eq!(old["tests"], manifest(&folder, "tests")["tests"]);
    assert_eq!(folder.read("tests/01-sample.ans"), "3\n");
    assert_eq!(folder.read("sums/samples/first.ans"), "3 \n\n");
}
