//! Failures made small, and what the report says of them.

mod common;

use common::{Folder, case_file, mistakes, quote};
use serde_json::Value;

/// Keeps a busy machine from cutting a search short.
const PATIENT: &str = "--shrink-time 10m";

/// A solution's shrunk failure, read back from its files.
struct Shrunk {
    input: String,
    answer: String,
    output: String,
    explanation: String,
    telling: String,
}

impl Shrunk {
    fn of(folder: &Folder, solution: &Value) -> Self {
        let failure = &solution["failures"][0];
        let path = |shrunk: &str, as_found: &str| {
            folder.path(failure[shrunk].as_str().or(failure[as_found].as_str()).unwrap())
        };
        let input = path("shrunk", "input");
        let output = std::fs::read(path("shrunk_output", "output")).unwrap();
        Self {
            answer: folder.read(input.with_extension("ans")),
            input: folder.read(input),
            output: String::from_utf8_lossy(&output).into(),
            explanation: solution["explanation"].as_str().unwrap_or_default().into(),
            telling: solution["telling"].to_string(),
        }
    }

    fn number_on_line(&self, line: usize) -> usize {
        self.input.lines().nth(line).unwrap().parse().unwrap()
    }

    /// The numbers in the rest of the explanation's line after `words`.
    fn numbers_after(&self, words: &str) -> Option<Vec<usize>> {
        let line = self.explanation.split_once(words)?.1.lines().next()?;
        Some(
            line.split(|c: char| !c.is_ascii_digit())
                .filter_map(|word| word.parse().ok())
                .collect(),
        )
    }
}

fn shrink_all(problem: &str, mistakes: &[mistakes::Mistake], options: &str) -> Vec<Shrunk> {
    let folder = Folder::new();
    let files: Vec<_> = mistakes.iter().map(|mistake| quote(&mistake.path)).collect();
    let command = format!("check {problem} {} {options} {PATIENT} --json -", files.join(" "));
    let solutions = folder.run(&command).exits(1).solutions();
    assert!(solutions.len() == mistakes.len() && !solutions.is_empty());
    solutions.iter().map(|solution| Shrunk::of(&folder, solution)).collect()
}

fn assert_telling(mistakes: &[mistakes::Mistake], shrunk: &[Shrunk], expected: &[(&str, &str)]) {
    for (name, words) in expected {
        let at = mistakes.iter().position(|mistake| mistake.name == *name).unwrap();
        assert!(shrunk[at].telling.contains(words), "{name}: {}", shrunk[at].telling);
    }
}

#[test]
fn snake_mistakes_shrink_to_their_smallest_and_are_explained_truly() {
    let mistakes = mistakes::of("snake");
    let all = shrink_all("snake", &mistakes, "--seed 1");
    let mut counted = 0;
    for (mistake, shrunk) in mistakes.iter().zip(&all) {
        let (name, smallest) = (&mistake.name, &mistake.smallest);
        let measures = (shrunk.number_on_line(15), shrunk.input.matches('F').count());
        assert_eq!(measures, (smallest["games"], smallest["pellets"]), "{name}");

        let [answer, output] = [&shrunk.answer, &shrunk.output].map(|text| {
            let lines = text.lines().map(|line| format!("{:15}", line.trim_end()));
            lines.chain(std::iter::repeat(" ".repeat(15))).take(17 * measures.0).collect::<Vec<_>>()
        });
        let Some(line) = (0..answer.len()).find(|&line| answer[line] != output[line]) else {
            continue;
        };
        let game = line / 17;
        assert_eq!(shrunk.numbers_after("Game ").unwrap(), [game + 1, measures.0], "{name}");
        if let Some(said) =
            shrunk.numbers_after("boards differ in").or(shrunk.numbers_after("the boards in"))
        {
            let rows = 17 * game + 1..17 * game + 16;
            let cells = rows.flat_map(|row| answer[row].bytes().zip(output[row].bytes()).take(15));
            assert_eq!(said, [cells.filter(|(a, b)| a != b).count()], "{name}");
            counted += 1;
        }
    }
    assert!(counted > 20, "{counted}");
    let telling = [
        ("tail-blocks", "tail just left"),
        ("singular-pellet", "survives with 1 pellet"),
        ("last-pellet-uncounted", "eats on step 20"),
        ("score-leaks", "after a game that ate pellets"),
    ];
    assert_telling(&mistakes, &all, &telling);
}

#[test]
fn cube_mistakes_shrink_to_their_smallest_and_are_explained_truly() {
    let mistakes = mistakes::of("cube");
    let all = shrink_all("cube", &mistakes, "--seed 1");
    let mut located = 0;
    for (mistake, shrunk) in mistakes.iter().zip(&all) {
        let (name, n) = (&mistake.name, shrunk.number_on_line(0));
        // For mistakes that need thousands of steps, the list gives only an upper bound.
        assert!(n <= mistake.smallest["n"], "{name}: {n}");
        assert!(n == mistake.smallest["n"] || n > 10, "{name}: {n}");

        let Some(place) = shrunk.numbers_after("It enters").or(shrunk.numbers_after("First at"))
        else {
            continue;
        };
        let [due, printed] = [&shrunk.answer, &shrunk.output].map(|text| {
            text.lines()
                .nth((place[0] - 1) * n + place[1] - 1)
                .unwrap()
                .chars()
                .nth(place[2] - 1)
                .unwrap()
        });
        let claim = format!("the answer has `{due}`, the output `{printed}`");
        assert!(
            due != printed && shrunk.explanation.contains(&claim),
            "{name}: {}",
            shrunk.explanation
        );
        located += 1;
    }
    assert!(located > 30, "{located}");
    let telling = [
        ("edge-1-4-not-reversed", "face 4, top"),
        ("count-capped-at-3", "entered four times"),
        ("always-left-hand", "the hand is right"),
        ("trapped-start-keeps-arrow", "walled in"),
    ];
    assert_telling(&mistakes, &all, &telling);
}

#[test]
fn an_edge_mistake_found_on_the_largest_cube_ends_on_a_tiny_one() {
    let mut mistakes = mistakes::of("cube");
    mistakes.retain(|mistake| mistake.name.starts_with("edge-"));
    for (mistake, shrunk) in
        mistakes.iter().zip(shrink_all("cube", &mistakes, "--seed 2 --size 100"))
    {
        assert!(shrunk.number_on_line(0) <= 3, "{}", mistake.name);
    }
}

#[test]
fn the_result_is_the_same_for_any_jobs_and_the_original_is_kept() {
    for (problem, cause) in [("snake", "tail just left"), ("cube", "face 2, bottom")] {
        let wrong = case_file(&format!("{problem}/wrong.cpp"));
        let [one, eight] = [1, 8].map(|jobs| {
            let folder = Folder::new();
            let ran = folder
                .run(&format!("check {problem} {wrong} --seed 3 -j {jobs} {PATIENT} --json -"));
            let ran = ran.exits(1).says("Shrunk input").says("What sets the failing inputs apart");
            assert!(ran.err.lines().count() <= 70, "{}", ran.err);
            let solution = &ran.solutions()[0];
            let (failure, shrunk) = (&solution["failures"][0], Shrunk::of(&folder, solution));
            let original = folder.run(&format!("gen {problem} --case {}", failure["case"])).out;
            assert_eq!(folder.read(failure["input"].as_str().unwrap()), original);
            assert!(shrunk.input.len() < original.len());
            (shrunk.input, shrunk.explanation, shrunk.telling)
        });
        assert_eq!(one, eight);
        assert!(one.1.contains(cause) && one.2.contains(cause), "{one:?}");
    }
}

#[test]
fn shrink_prints_a_legal_input_that_still_fails_and_leaves_the_file() {
    let (folder, wrong) = (Folder::new(), case_file("cube/wrong.cpp"));
    let large = folder.run("gen cube --profile edge-tour --size 30 --seed 1").out;
    folder.write("large.in", &large);
    let small = folder.run(&format!("shrink cube large.in {wrong} {PATIENT}")).exits(0).out;
    assert!(small.starts_with("2\n") && folder.read("large.in") == large, "{small}");
    folder.write("small.in", small);
    folder.run("validate cube small.in --strict").exits(0);
    folder.run(&format!("replay cube small.in {wrong}")).exits(1).says("wrong answer");
    let right = case_file("cube/accepted.cpp");
    folder.run(&format!("shrink cube large.in {right}")).exits(2).says("nothing to shrink");
}

#[test]
fn a_crash_shrinks_to_a_crash_and_not_to_a_wrong_answer() {
    let folder = Folder::with(&[("sol.sh", "#!/bin/sh\nread n\n[ $n -lt 3 ]\n")]);
    let ran = folder.run(&format!("check cube sol.sh --size 6 --seed 1 {PATIENT} --json -"));
    let solution = &ran.exits(1).says("It exited with code 1").solutions()[0];
    assert_eq!(Shrunk::of(&folder, solution).number_on_line(0), 3);
}

#[test]
fn the_report_says_when_the_budget_ran_out() {
    let (folder, wrong) = (Folder::new(), case_file("cube/wrong.cpp"));
    let check = |options| folder.run(&format!("check cube {wrong} --seed 1 {options}")).exits(1);
    check("--shrink-time 1us").says("The shrinking budget ran out");
    check(PATIENT).never_says("budget").says("Shrunk:");
    check("--no-shrink").never_says("budget").never_says("Shrunk");
}

#[test]
fn a_timeout_is_left_whole_unless_asked() {
    let folder = Folder::with(&[("spin.sh", "#!/bin/sh\nwhile :; do :; done\n")]);
    let check = |options: &str| {
        let command =
            format!("check cube spin.sh --seed 1 --size 4 --time-limit 50ms --json - {options}");
        folder.run(&command).exits(1)
    };
    let whole = check("").says("only with --shrink-timeouts").solutions().remove(0);
    assert!(whole["verdict"] == "TLE" && whole["failures"][0]["shrunk"].is_null());
    let asked = check(&format!("--shrink-timeouts {PATIENT}")).solutions().remove(0);
    assert_eq!(Shrunk::of(&folder, &asked).number_on_line(0), 1);
}

#[test]
fn a_solution_that_fails_every_other_run_is_called_flaky() {
    // It keeps count in a file, which needs the sandbox off.
    let script = "#!/bin/sh\ncat > /dev/null\nif rm mark; then cat t/1.ans; else touch mark; fi\n";
    let folder = Folder::with(&[("sol.sh", script)]);
    folder.write("t/1.in", folder.run("gen cube --size 3 --seed 1").out);
    folder.write("t/1.ans", folder.run("solve cube t/1.in").out);
    let ran = folder.run("check cube --tests t --no-sandbox --json - -- ./sol.sh").exits(1);
    let solution = &ran.says("The solution is flaky").solutions()[0];
    assert!(solution["flaky"] == true && solution["failures"][0]["shrunk"].is_null());
}
