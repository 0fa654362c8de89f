//! `check` and `replay`: which cases run, and what is reported, saved and printed.

mod common;

use std::fs::File;
use std::io::Read;
use std::process::Child;
use std::time::Duration;

use common::{Folder, Ran, case_file};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

/// It is wrong on every case, so with `--keep-going` its failures list the run.
const SILENT: (&str, &str) = ("silent.sh", "#!/bin/sh\n");

fn right() -> String {
    case_file("cube/accepted.cpp")
}

fn wrong() -> String {
    case_file("cube/wrong.cpp")
}

/// One key of each of the first solution's failures.
fn of_failures(ran: &Ran, key: &str) -> Vec<Value> {
    ran.solutions()[0]["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| failure[key].clone())
        .collect()
}

fn list_run(folder: &Folder, options: &str) -> Ran {
    folder
        .run(&format!("check cube silent.sh --keep-going --no-shrink --json - {options}"))
        .exits(1)
}

#[test]
fn a_pass_gives_distinct_cases_situations_time_and_memory() {
    let folder = Folder::new();
    let ran = folder.run(&format!("check cube {} --cases 30", right())).exits(0);
    assert!(ran.err.contains("seed ") && ran.out.starts_with("AC "), "{}", ran.all());
    let ran = ran.says("passed 30 cases; worst time ").says("worst memory ");
    ran.says(" distinct inputs) in ").says(" situations.");
    assert!(!folder.path("casesmith-out").exists());
}

#[test]
fn a_mismatch_is_marked_and_saved() {
    let folder = Folder::with(&[("a.in", "1\n^\n#\n#\n#\n#\n#\nL\n")]);
    let ran =
        folder.run(r"replay cube a.in --out kept --json r.json -- printf '0\n#\n#0\n#\n#\n#\n'");
    let ran = ran
        .exits(1)
        .says("Input\n    1\n    ^\n")
        .says("Line 3, column 2: expected `#`, found `#0`");
    ran.says("    3 | #             3 | #0\n      |  ^              |  ^\n");
    let report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let failure = &report["solutions"][0]["failures"][0];
    let input = failure["input"].as_str().unwrap();
    assert!(input.starts_with("kept/") && failure["case"].is_null());
    assert_eq!(folder.read(input), folder.read("a.in"));
    assert_eq!(folder.read(input.replace(".in", ".ans")), "0\n#\n#\n#\n#\n#\n");
    assert_eq!(folder.read(failure["output"].as_str().unwrap()), "0\n#\n#0\n#\n#\n#\n");
}

#[test]
fn gen_and_check_make_the_same_cases() {
    for options in
        ["--seed 9 --cases 15", "--seed 9 --cases 4 --profile caves", "--seed 9 --cases 4 --size 2"]
    {
        let folder = Folder::with(&[SILENT]);
        let listing = folder.run(&format!("gen cube --out made {options}")).exits(0).out;
        let checked = list_run(&folder, options);
        let ids: Vec<_> = listing.lines().map(|line| &line[5..]).collect();
        assert_eq!(of_failures(&checked, "case"), ids);
        for (number, input) in (1..).zip(of_failures(&checked, "input")) {
            assert_eq!(
                folder.read(input.as_str().unwrap()),
                folder.read(format!("made/{number:04}.in"))
            );
        }
    }
}

#[test]
fn one_job_and_eight_report_the_same_failure() {
    // Unplanned cases let the mistake live for a while, so that workers race for it.
    let [one, eight] = [1, 8].map(|jobs| {
        let options = format!("--profile random --size 2 --seed 1 --no-shrink -j {jobs} --json -");
        Folder::new()
            .run(&format!("check cube {} {options}", wrong()))
            .exits(1)
            .solutions()
            .remove(0)
    });
    assert!(one["failures"][0]["index"].as_u64().unwrap() > 0, "{one}");
    assert_eq!((&one["failures"], &one["cases"]), (&eight["failures"], &eight["cases"]));
}

#[test]
fn the_printed_replay_commands_give_the_same_bytes() {
    let folder = Folder::new();
    folder.write("it's $(wrong).cpp", folder.read(common::cases().join("cube/wrong.cpp")));
    let ran =
        folder.run(r#"check cube "it's \$(wrong).cpp" --seed 1 --time-limit 9s --json -"#).exits(1);
    let commands: Vec<_> =
        ran.err.lines().filter_map(|line| line.strip_prefix("Replay: ")).collect();
    assert_eq!(commands.len(), 2);
    let file = |ran: &Ran, key| folder.read(of_failures(ran, key)[0].as_str().unwrap());
    for (command, [input, output]) in
        commands.iter().zip([["input", "output"], ["shrunk", "shrunk_output"]])
    {
        assert!(command.ends_with("--time-limit 9s"), "{command}");
        let before = (file(&ran, input), file(&ran, output));
        let again = folder.shell(&format!("{command} --out again --json -")).exits(1);
        assert_eq!((file(&again, "input"), file(&again, "output")), before);
    }
}

#[test]
fn an_input_from_a_pipe_is_replayed_from_its_saved_copy() {
    let folder = Folder::with(&[SILENT]);
    for name in ["-", "/dev/stdin"] {
        let line = format!(
            "\"$CASESMITH\" gen cube | \"$CASESMITH\" replay cube {name} silent.sh --json -"
        );
        let command = of_failures(&folder.shell(&line).exits(1), "replay").remove(0);
        folder.shell(command.as_str().unwrap()).exits(1).says("wrong answer");
    }
}

#[test]
fn saved_failures_run_first_unless_an_option_picks_the_cases() {
    let folder = Folder::with(&[SILENT]);
    let found = folder.run(&format!("check cube {} --seed 1 --json -", wrong())).exits(1);
    let shrunk = of_failures(&found, "shrunk").remove(0);
    // The answer is solved afresh, whatever has become of its file.
    folder.write(&shrunk.as_str().unwrap().replace(".in", ".ans"), "stale\n");
    let fixed = folder.run(&format!("check cube {} --cases 3 --json -", right())).exits(0);
    assert_eq!(fixed.says("2 saved failures ran first").solutions()[0]["cases"], 5);

    let again = list_run(&folder, "--cases 2").says("on the saved failure");
    assert_eq!(json!(of_failures(&again, "index")), json!([null, null, 0, 1]));
    assert_eq!(of_failures(&again, "source")[0], shrunk);
    assert_eq!(of_failures(&again, "case")[1], of_failures(&found, "case")[0]);

    folder.run("gen cube --out tests").exits(0);
    for picks in ["--seed 2", "--profile caves", "--size 3", "--tests tests", "--out elsewhere"] {
        assert_eq!(of_failures(&list_run(&folder, &format!("--cases 1 {picks}")), "index"), [0]);
    }
}

#[test]
fn a_saved_failure_that_is_no_longer_legal_is_passed_over_with_a_note() {
    let folder = Folder::with(&[("casesmith-out/cube/edited.in", "0\n")]);
    folder
        .run(&format!("check cube {} --cases 2", right()))
        .exits(0)
        .says("1 saved failure had no legal");
}

#[test]
fn several_solutions_get_a_table_and_the_json_has_its_keys() {
    let folder = Folder::with(&[
        ("broken.cpp", "int main() { oops }\n"),
        ("crash.sh", "#!/bin/sh\nexit 7\n"),
    ]);
    let solutions = format!("{} {} broken.cpp crash.sh", right(), wrong());
    let ran =
        folder.run(&format!("check cube {solutions} --seed {} --cases 20 --json -", u64::MAX));
    let ran = ran.exits(1).says("oops").says("exited with code 7");
    let table = ran.err.lines().skip_while(|line| !line.starts_with("solution ")).skip(1);
    let verdicts = ["AC", "WA", "CE", "RE"];
    assert_eq!(
        table
            .zip(verdicts)
            .filter(|(row, verdict)| row.contains(&format!("  {verdict}  ")))
            .count(),
        4
    );

    let (report, solutions) = (ran.json(), ran.solutions());
    let head = json!([report["format"], report["problem"], report["seed"]]);
    assert_eq!(head, json!([1, "cube", u64::MAX.to_string()]));
    assert_eq!(solutions.iter().map(|found| &found["verdict"]).collect::<Vec<_>>(), verdicts);
    let (passed, failure) = (&solutions[0], &solutions[1]["failures"][0]);
    assert!(passed["name"].as_str().unwrap().ends_with("accepted.cpp"));
    assert!(passed["cases"] == 20 && passed["failures"] == json!([]));
    assert!(passed["max_cpu_ms"].is_f64() && passed["max_memory_kib"].as_u64() > Some(0));
    assert_eq!(solutions[1]["cases"], failure["index"].as_u64().unwrap() + 1);
    assert!(failure["verdict"] == "WA" && failure["case"].is_string());
    assert!(
        ["input", "shrunk"]
            .iter()
            .all(|&key| folder.path(failure[key].as_str().unwrap()).is_file())
    );
}

#[test]
fn a_command_runs_in_the_users_folder_and_is_replayed_as_one() {
    let folder = Folder::new();
    folder.write("my sol.py", folder.read(common::cases().join("cube/accepted.py")));
    folder
        .run("check cube --cases 3 --size 3 -- python3 'my sol.py'")
        .exits(0)
        .says("passed 3 cases");
    let ran = folder.run("check cube --no-shrink --json - -- echo 'two  words'").exits(1);
    folder.shell(of_failures(&ran, "replay")[0].as_str().unwrap()).exits(1).says("| two  words");
}

#[test]
fn stored_tests_run_in_natural_order_with_subfolders() {
    let folder = Folder::with(&[SILENT, ("t/notes.txt", "not a test")]);
    let names = ["t/1.in", "t/2.in", "t/10.in", "t/group 2/a.in", "t/group 10/a.in"];
    for (seed, name) in names.iter().enumerate() {
        folder.write(name, folder.run(&format!("gen cube --size 2 --seed {seed}")).out);
    }
    let ran = list_run(&folder, "--tests t");
    assert_eq!(of_failures(&ran, "source"), names);
    assert!(ran.json()["seed"].is_null());
}

#[test]
fn a_stored_answer_may_be_saved_on_windows_but_not_contradict_the_reference() {
    let folder = Folder::new();
    folder.run("gen cube --cases 2 --seed 1 --out t").exits(0);
    for (from, to) in
        [("t/0001.in", "t/0001.in"), ("t/0001.ans", "t/0001.ans"), ("t/0002.ans", "t/0002.out")]
    {
        let text = folder.read(from);
        std::fs::remove_file(folder.path(from)).unwrap();
        folder.write(to, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    let check = || folder.run(&format!("check cube {} --tests t", right()));
    check().exits(0).says("passed 2 cases").says("1 stored input had a byte-order mark or CRs");
    folder.write("t/0002.out", folder.read("t/0002.out").replacen('1', "2", 1));
    check().exits(3).says("t/0002.out disagrees with the reference").never_says("WA");
    folder.write("t/0001.in", "0\n");
    check().exits(2).says("t/0001.in is not a legal input: line 1");
}

#[test]
fn shards_are_exactly_the_whole_run() {
    let folder = Folder::with(&[SILENT]);
    let cases = |shard: &str| {
        let ran = list_run(&folder, &format!("--seed 3 --cases 11 {shard}"));
        let indices = of_failures(&ran, "index").into_iter().map(|index| index.as_u64());
        indices.zip(of_failures(&ran, "case")).collect::<Vec<_>>()
    };
    let mut slices = ["--shard 1/3", "--shard 2/3", "--shard 3/3"].map(cases).concat();
    slices.sort_by_key(|&(index, _)| index);
    assert_eq!(slices.len(), 11);
    assert_eq!(slices, cases(""));
}

#[test]
fn a_duration_ends_the_run_but_at_least_one_case_is_judged() {
    let folder = Folder::new();
    let cases = |options| {
        let ran = folder.run(&format!("check cube {} --json - {options}", right())).exits(0);
        ran.solutions()[0]["cases"].as_u64().unwrap()
    };
    assert_eq!(cases("--duration 1ns"), 1);
    assert!(cases("--duration 200ms") >= 1);
    assert_eq!(cases("--duration 1h --cases 7"), 7);
}

#[test]
fn keep_going_counts_every_failure() {
    let folder = Folder::new();
    let check = |options| {
        folder.run(&format!("check cube {} --seed 1 --cases 40 --json - {options}", wrong()))
    };
    let (first, all) = (check("").exits(1), check("--keep-going").exits(1));
    let indices = of_failures(&all, "index");
    assert!((2..40).contains(&indices.len()));
    assert_eq!(of_failures(&first, "index"), indices[..1]);
    all.says(&format!("It failed {} of 40 cases", indices.len()));
}

#[test]
fn quiet_prints_the_verdict_and_files_alone() {
    let ran = Folder::new().run(&format!("check cube {} --seed 1 --quiet", wrong())).exits(1);
    assert!(ran.err.is_empty() && ran.out.lines().count() <= 8, "{}", ran.all());
    ran.says("wrong answer").says("Replay: ");
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
    let folder = Folder::with(&[SILENT]);
    let arguments = "check cube silent.sh --seed 1 --no-shrink --quiet";
    folder.run(arguments).exits(1).never_says("\x1b");
    for (no_color, coloured) in [("", true), ("1", false)] {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = openpt(flags).unwrap();
        unlockpt(&terminal).unwrap();
        let mut command = folder.command(arguments);
        command.stdout(ioctl_tiocgptpeer(&terminal, flags).unwrap());
        command
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color)
            .env_remove("CLICOLOR")
            .status()
            .unwrap();
        drop(command);
        let mut shown = String::new();
        // A terminal that nobody holds any more ends with an error.
        File::from(terminal).read_to_string(&mut shown).unwrap_err();
        assert!(shown.contains("wrong answer") && shown.contains("\x1b[") == coloured, "{shown}");
    }
}

/// Ends the process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn watch_runs_again_after_each_save_until_interrupted() {
    let folder = Folder::with(&[("sol.py", "print(0)\n")]);
    let log = File::create(folder.path("log")).unwrap();
    let mut command = folder.command("check cube sol.py --watch --cases 2 --no-shrink");
    let mut watching =
        Running(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    let round = |number: usize| {
        let finished = (0..6000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(20));
            let rounds: Vec<_> =
                folder.read("log").split("waiting for").map(String::from).collect();
            (rounds.len() > number + 1).then(|| rounds[number].clone())
        });
        finished.unwrap_or_else(|| panic!("no round {number} in:\n{}", folder.read("log")))
    };
    assert!(round(0).contains("WA sol.py"));
    folder.write("sol.py", folder.read(common::cases().join("cube/accepted.py")));
    assert!(round(1).contains("AC sol.py: passed 3 cases"), "{}", folder.read("log"));
    kill_process(Pid::from_child(&watching.0), Signal::INT).unwrap();
    assert_eq!(watching.0.wait().unwrap().code(), Some(130));
}

#[test]
fn the_caret_stays_under_the_difference_on_a_line_with_a_long_number() {
    let folder = Folder::with(&[("t/1.in", "\n"), ("sol.sh", "#!/bin/sh\nseq 199990; echo 0\n")]);
    folder.shell("seq 199991 > t/1.ans").exits(0);
    let report = folder.run("check . sol.sh --tests t").exits(1).all();
    let mut lines = report.lines().skip_while(|line| !line.trim_start().starts_with("199991 |"));
    let (differing, carets) = (lines.next().unwrap(), lines.next().unwrap());
    assert_eq!(carets.rfind('^'), differing.rfind('0'), "{report}");
}
