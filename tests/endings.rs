//! However a run ends, it leaves no process, no scratch file and no half-written file.

mod common;

use std::fs;
use std::process::{Child, Stdio};

use common::sums::{self, c_doing};
use common::{Folder, Ran, processes};
use rustix::process::{Pid, Signal, kill_process};

/// A run in which one solution has failed, and the other hangs with a child in a new session.
fn hanging_run() -> (Folder, Child) {
    let folder = sums::folder();
    folder.write("wrong.py", "print(0)");
    let deed = r#"signal(SIGINT, SIG_IGN); signal(SIGTERM, SIG_IGN); if (!fork()) { setsid(); creat("hanging", 0600); } sleep(100);"#;
    folder.write("hangs.c", c_doing(deed));
    let mut command = folder
        .command("check . wrong.py hangs.c --tests tests -j 1 --time-limit 60s --json report.json");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let hangs = || {
        fs::read_dir(folder.temporary())
            .unwrap()
            .any(|scratch| scratch.unwrap().path().join("hanging").exists())
    };
    processes::wait_until("the solution hangs", hangs);
    assert!(processes::of(&folder).len() >= 3);
    (folder, child)
}

#[test]
fn ctrl_c_prints_the_summary_so_far_and_keeps_the_failures() {
    for signal in [Signal::INT, Signal::TERM] {
        let (folder, child) = hanging_run();
        kill_process(Pid::from_child(&child), signal).unwrap();
        Ran::from(child.wait_with_output().unwrap())
            .exits(130)
            .says("WA wrong.py")
            .says("AC       7");
        assert!(processes::nothing_is_left(&folder));
        let report: serde_json::Value = serde_json::from_str(&folder.read("report.json")).unwrap();
        assert_eq!(
            folder.read(report["solutions"][0]["failures"][0]["input"].as_str().unwrap()),
            "1 10\n"
        );
    }
}

#[test]
fn nothing_survives_our_own_death() {
    let (folder, mut child) = hanging_run();
    child.kill().unwrap();
    child.wait().unwrap();
    processes::wait_until("the launchers clean up", || processes::nothing_is_left(&folder));
}

#[test]
fn suspending_us_suspends_the_solution() {
    let (folder, child) = hanging_run();
    let stopped = || {
        let state = |pid| fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        processes::of(&folder)
            .into_iter()
            .map(state)
            .any(|state| state.contains("program") && state.contains("(stopped)"))
    };
    kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
    processes::wait_until("the solution stops", stopped);
    kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    processes::wait_until("the solution goes on", || !stopped());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(130);
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let folder = sums::folder();
    folder.write("sol.sh", "#!/bin/sh\nkill -HUP $RUN; read a b; echo $((a + b))");
    let run = "export RUN=$$; exec \"$CASESMITH\" check . sol.sh --tests tests --no-sandbox";
    folder.shell(run).exits(130);
    folder.shell(&format!("trap '' HUP; {run}")).exits(0);
}

#[test]
fn a_report_replaces_no_log_and_keeps_its_files_mode() {
    let folder = sums::folder();
    let check = |to: &str| format!("\"$CASESMITH\" check . --tests tests --json {to} -- echo 0");
    folder.shell(&format!("{} > log", check("/dev/stdout"))).exits(1);
    let log = folder.read("log");
    assert!(log.starts_with('{') && log.contains("WA echo 0"), "{log}");
    folder
        .shell(&format!(
            "touch report; chmod 600 report; {}; stat -c mode=%a report",
            check("report")
        ))
        .says("mode=600");
}

#[test]
fn a_file_that_cannot_be_written_whole_is_an_error_and_is_not_left_in_part() {
    let folder = Folder::new();
    let ran = folder.shell("ulimit -f 8; \"$CASESMITH\" gen cube --size 100 --out big");
    ran.exits(2).says("cannot write big/0001.ans");
    assert_eq!(fs::read_dir(folder.path("big")).unwrap().count(), 0);
    folder.shell("\"$CASESMITH\" gen cube > /dev/full").exits(2).says("No space left on device");
}

#[test]
fn the_users_own_limit_on_files_is_never_a_solutions_ole() {
    let check = |script: &str| {
        sums::folder().shell(&format!(
            "ulimit -f 100; \"$CASESMITH\" check . --tests tests -- sh -c '{script}'"
        ))
    };
    check("read a b; echo $((a + b))").exits(0);
    check("seq 100000").exits(2).says("ulimit -f");
}

#[test]
fn a_failure_is_still_shown_when_it_cannot_be_saved() {
    let folder = sums::folder();
    folder.write("casesmith-out", "a file in the way");
    sums::check(&folder, "-- echo 0")
        .exits(2)
        .says("expected `11`, found `0`")
        .says("cannot write casesmith-out/");
}

#[test]
fn runs_at_once_share_a_cold_cache_and_the_output_folder() {
    let folder = sums::folder();
    folder.write("sol.c", c_doing("a++;"));
    let start = |_| {
        let mut command = folder.command("check . sol.c --tests tests --json -");
        command
            .env("CASESMITH_CACHE", "shared cache")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in [0; 4].map(start) {
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(1);
        assert_eq!(
            folder.read(sums::only(&ran)["failures"][0]["input"].as_str().unwrap()),
            "8 10\n"
        );
    }
}
