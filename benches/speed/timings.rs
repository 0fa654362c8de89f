//! The figures that have no peer.

use std::process::Stdio;
use std::time::{Duration, Instant};

use casesmith_checkers::{Rules, cube::Cube};
use casesmith_generators::{Plans, Profile};

use crate::common::{Folder, case_file, mistakes, own, quote};
use crate::{median, timed};

type Measure = fn(&Folder) -> String;

pub fn measure(word: &str) {
    let rows: [(&str, Measure); 11] = [
        ("`check` to a shrunk and explained failure, snake", |folder| {
            to_failure(folder, "snake", "")
        }),
        ("`check` to a shrunk and explained failure, cube", |folder| {
            to_failure(folder, "cube", "")
        }),
        ("The same from N = 100", |folder| to_failure(folder, "cube", "--size 100")),
        ("The same from 1,000 items in an own problem: array, graph, many tests", own_problems),
        ("Cases to catch a mistake in `cases/`, seeds 1 to 20: snake, cube", strength),
        ("A default `suite`, snake", |folder| repeated(folder, "suite snake --out suite", 0)),
        ("A default `suite`, cube", |folder| repeated(folder, "suite cube --out suite", 0)),
        ("`check` of one case, the build cached", |folder| {
            repeated(
                folder,
                &format!("check cube {} --cases 1 --size 1", case_file("cube/accepted.cpp")),
                0,
            )
        }),
        ("`gen` of one case", |folder| repeated(folder, "gen cube", 0)),
        ("Generating and solving a cube of N = 100", largest_cube),
        ("Peak memory of casesmith at 10,000 and 100,000 cases", memory),
    ];
    println!("\n| Work | Figure |\n| --- | --- |");
    for (name, measure) in rows.into_iter().filter(|(name, _)| name.contains(word)) {
        println!("| {name} | {} |", measure(&Folder::new()));
    }
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.0} ms", seconds * 1e3)
}

fn repeated(folder: &Folder, arguments: &str, code: i32) -> String {
    let once = |_| {
        let (seconds, ran) = timed(&mut folder.command(arguments));
        ran.exits(code);
        seconds
    };
    milliseconds(median((0..9).map(once).collect()))
}

/// Over the C++ mistakes in `cases/`, already compiled.
fn to_failure(folder: &Folder, problem: &str, options: &str) -> String {
    let mut times = Vec::new();
    for mistake in
        mistakes::of(problem).iter().filter(|mistake| mistake.path.extension().unwrap() == "cpp")
    {
        let check = format!("check {problem} {} --seed 1 {options}", quote(&mistake.path));
        // Some mistakes show only at other sizes.
        if folder.run(&format!("{check} --no-shrink --cases 200")).code == Some(1) {
            let (seconds, ran) = timed(&mut folder.command(&check));
            ran.exits(1).never_says("budget ran out");
            times.push(seconds);
        }
    }
    let (count, worst) = (times.len(), times.iter().copied().fold(0.0, f64::max));
    format!(
        "median {}, worst {}, of {count} mistakes",
        milliseconds(median(times)),
        milliseconds(worst)
    )
}

fn own_problems(_: &Folder) -> String {
    let sources = [
        include_str!("../../tests/shrinking/array.c"),
        include_str!("../../tests/shrinking/graph.c"),
        include_str!("../../tests/shrinking/batch.c"),
    ];
    sources
        .map(|source| repeated(&own::all_in_one(source), "check . wrong.c --seed 1", 1))
        .join(", ")
}

fn strength(folder: &Folder) -> String {
    let of_problem = |problem| {
        let paths: Vec<_> =
            mistakes::of(problem).iter().map(|mistake| quote(&mistake.path)).collect();
        let check = |seed| {
            format!("check {problem} {} --seed {seed} --no-shrink --json -", paths.join(" "))
        };
        let solutions = (1..=20).flat_map(|seed| folder.run(&check(seed)).exits(1).solutions());
        let cases: Vec<_> = solutions
            .map(|solution| 1.0 + solution["failures"][0]["index"].as_f64().unwrap())
            .collect();
        let worst = cases.iter().copied().fold(0.0, f64::max);
        format!("median {}, worst {worst}", median(cases))
    };
    ["snake", "cube"].map(of_problem).join("; ")
}

fn largest_cube(_: &Folder) -> String {
    let of_profile = |profile: &Profile<_>| {
        let once = |seed| {
            let began = Instant::now();
            let text = Cube::print(&profile.case(100, seed));
            std::hint::black_box(Cube::solve(&Cube::parse(&text).unwrap()));
            began.elapsed().as_secs_f64() * 1e3
        };
        median((0..51).map(once).collect())
    };
    let times: Vec<_> = Cube::PROFILES.iter().map(of_profile).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    format!("{:.1} ms for the median profile, {slowest:.1} ms for the slowest", median(times))
}

fn memory(folder: &Folder) -> String {
    let peak = |cases: u32| {
        let mut command = folder
            .command(&format!("check snake {} --cases {cases}", case_file("snake/accepted.cpp")));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut peak_kib = 0.0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak_kib =
                line.map_or(peak_kib, |line| line.trim_end_matches("kB").trim().parse().unwrap());
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(child.wait().unwrap().success());
        format!("{:.1} MiB", peak_kib / 1024.0)
    };
    [10_000, 100_000].map(peak).join(" and ")
}
