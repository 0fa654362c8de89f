//! The built-in problems against their samples, accepted solutions, mistakes and pinned cases.

mod common;

use std::collections::BTreeSet;
use std::fs;

use common::{Folder, case_file, cases, mistakes, quote};
use serde_json::Value;
use sha2::{Digest, Sha256};

const PROBLEMS: [&str; 2] = ["snake", "cube"];

#[test]
fn every_sample_is_solved_byte_for_byte() {
    let folder = Folder::new();
    for problem in PROBLEMS {
        let files = fs::read_dir(cases().join(problem).join("samples")).unwrap();
        let mut inputs: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        assert!(inputs.len() >= 3);
        for input in inputs {
            let solved = folder.run(&format!("solve {problem} {}", quote(&input))).exits(0);
            assert_eq!(solved.out, folder.read(input.with_extension("ans")), "{}", input.display());
        }
    }
}

fn accepted_solutions_agree(problem: &str, compiled: &[&str]) {
    let folder = Folder::new();
    for (names, cases) in [(compiled, 2000), (&["accepted.py"], 150)] {
        let files: Vec<_> =
            names.iter().map(|name| case_file(&format!("{problem}/{name}"))).collect();
        let command =
            format!("check {problem} {} --seed 1 --cases {cases} --json -", files.join(" "));
        let solutions = folder.run(&command).exits(0).solutions();
        assert_eq!(solutions.len(), names.len());
        assert!(solutions.iter().all(|found| found["verdict"] == "AC" && found["cases"] == cases));
    }
}

#[test]
fn accepted_snakes_agree_with_the_reference() {
    accepted_solutions_agree("snake", &["accepted.cpp"]);
}

#[test]
fn accepted_cubes_agree_with_the_reference() {
    accepted_solutions_agree("cube", &["accepted.cpp", "accepted-table.cpp"]);
}

fn mistakes_fall_early(problem: &str) {
    let mut files: Vec<_> =
        mistakes::of(problem).iter().map(|mistake| quote(&mistake.path)).collect();
    files.push(case_file(&format!("{problem}/wrong.cpp")));
    assert!(files.len() > 20);
    let folder = Folder::new();
    let falls = |options: &str| {
        let command = format!(
            "check {problem} {} --cases 100 --no-shrink --json - {options}",
            files.join(" ")
        );
        let fall = |solution: &Value| {
            let (name, failure) = (&solution["name"], &solution["failures"][0]);
            let index = failure["index"].as_u64();
            let index =
                index.unwrap_or_else(|| panic!("{name} is {} with {options}", solution["verdict"]));
            (index, failure["verdict"].to_string(), name.to_string())
        };
        folder.run(&command).exits(1).solutions().iter().map(fall).collect::<Vec<_>>()
    };
    for seed in [1, 2, 77, u64::MAX] {
        let mut warm = falls(&format!("--seed {seed}"));
        assert_eq!(warm.len(), files.len());
        if seed == 1 {
            assert_eq!(warm, falls("--seed 1 --cold"));
        }
        warm.sort();
        assert!(warm[warm.len() / 2].0 < 5, "seed {seed}: {warm:?}");
    }
}

#[test]
fn snake_mistakes_fall_within_5_cases_at_the_median_and_100_at_worst() {
    mistakes_fall_early("snake");
}

#[test]
fn cube_mistakes_fall_within_5_cases_at_the_median_and_100_at_worst() {
    mistakes_fall_early("cube");
}

/// The case IDs and hashes of `cases/PROBLEM/pinned.txt`.
fn pinned(problem: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(cases().join(problem).join("pinned.txt")).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| line.split_once("  ").unwrap())
        .map(|(hash, id)| (id.into(), hash.into()))
        .collect()
}

#[test]
fn a_pinned_case_id_still_gives_its_bytes() {
    let folder = Folder::new();
    for problem in PROBLEMS {
        for (id, hash) in pinned(problem) {
            let input = folder.run(&format!("gen {problem} --case {id}")).exits(0).out;
            let actual: String =
                Sha256::digest(input).iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(actual, hash, "{id}");
        }
    }
}

#[test]
fn every_profile_has_a_pinned_case() {
    for problem in PROBLEMS {
        let listing = Folder::new().run(&format!("list {problem}")).exits(0).out;
        let rows = listing.lines().skip_while(|&line| line != "Profiles").skip(1);
        let profiles: BTreeSet<_> = rows.map_while(|row| row.split_whitespace().next()).collect();
        let pinned = pinned(problem);
        let covered: BTreeSet<_> =
            pinned.iter().filter_map(|(id, _)| id.rsplitn(4, '-').last()).collect();
        assert!(profiles.len() >= 10);
        assert_eq!(covered, profiles);
    }
}
