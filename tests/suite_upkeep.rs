//! Suites under everyday mishaps: flaky solutions, untidy samples and edited manifests.

mod common;

use common::own::{self, sums};
use common::suites::{manifest, names, snapshot};

/// Wrong on about one run in eight, and always if `also` holds.
fn flaky(also: &str) -> String {
    format!(
        "#!/bin/sh\nread a b\n[ $(od -An -N1 -tu1 /dev/urandom) -lt 32 ] || {also} && a=-5000\necho $((a + b))\n"
    )
}

#[test]
fn a_failure_that_does_not_repeat_is_no_kill() {
    let folder = sums(&[("flaky.sh", &flaky("false"))]);
    // With this many tests, some run fails in all but one try in a million.
    let ran = folder.run("suite . --out out --cases 110 --wrong flaky.sh").exits(1);
    ran.says("flaky: flaky.sh fails").says("no test fails it every time").never_says("fails-flaky");
    let ran = folder.run("grade . out --wrong flaky.sh --json -").exits(1).says("flaky: flaky.sh");
    let solution = &ran.solutions()[0];
    assert!(solution["flaky"] == true && solution["survived"] == true, "{solution}");
}

#[test]
fn a_search_finds_out_that_a_survivor_is_flaky() {
    let folder = sums(&[("flaky.sh", &flaky("false"))]);
    folder.run("suite . --out out --cases 1 --wrong flaky.sh").exits(1).says("flaky: flaky.sh");
}

#[test]
fn a_flaky_solution_is_killed_by_a_test_that_always_fails_it() {
    let folder = sums(&[("flaky.sh", &flaky("[ $a = 0 ]"))]);
    (0..110).for_each(|a| folder.write(&format!("tests/{a}.in"), format!("{a} 1\n")));
    folder.run("grade . tests --wrong flaky.sh").exits(0).says("another test fails it every time");
}

#[test]
fn a_sample_without_its_final_newline_gives_the_same_suite() {
    let folder = sums(&[("casesmith.toml", "samples = 'samples'"), ("samples/first.in", "1 2\n")]);
    folder.run("suite . --cases 3 --out clean").exits(0);
    folder.write("samples/first.in", "1 2");
    folder.run("suite . --cases 3 --out bare").exits(0);
    assert!(snapshot(&folder, "clean") == snapshot(&folder, "bare"));

    folder.write("validator.sh", own::VALIDATOR);
    folder.write("samples/first.in", "1 2 3\n");
    folder.run("suite . --cases 3 --out bare").exits(3).says("first.in");
}

#[test]
fn a_manifest_edited_in_place_rebuilds_unless_data_would_be_lost() {
    for (format, removed, files) in [("plain", "out/01-*", 5), ("polygon", "out/tests/01*", 6)] {
        let folder = sums(&[]);
        folder.run(&format!("suite . --cases 3 --format {format} --out out")).exits(0);
        let rebuild = format!("suite . --from out/manifest.json --format {format} --out out");
        let mut edited = manifest(&folder, "out");
        edited["tests"][1]["name"] = "renamed".into();
        edited["tests"].as_array_mut().unwrap().swap(1, 2);
        folder.write("out/manifest.json", edited.to_string());
        folder.run(&rebuild).exits(0);
        assert_eq!(names(&folder, "out")[2], "renamed");

        edited["tests"].as_array_mut().unwrap().remove(0);
        folder.write("out/manifest.json", edited.to_string());
        folder.run(&rebuild).exits(2).says("delete it too").never_says("not written by");
        folder.shell(&format!("rm {removed}")).exits(0);
        folder.run(&rebuild).exits(0);
        assert_eq!(snapshot(&folder, "out").len(), files);
    }
}
