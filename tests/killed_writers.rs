//! A command that is killed while it writes leaves nothing wrong, and nothing in the next one's way.

mod common;

use std::os::unix::process::CommandExt;

use common::own::sums;
use common::suites::snapshot;
use common::{Folder, Ran};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// Runs casesmith on a kernel that answers each of `calls` with `action`.
fn run_where(folder: &Folder, calls: &[i64], action: SeccompAction, arguments: &str) -> Ran {
    let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, action, machine).unwrap();
    let filter: BpfProgram = filter.try_into().unwrap();
    let mut command = folder.command(arguments);
    // SAFETY: applying a finished filter makes two system calls and allocates nothing.
    unsafe {
        command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
    };
    command.output().unwrap().into()
}

#[track_caller]
fn expect_right_answers(folder: &Folder) {
    for (name, input) in snapshot(folder, "made") {
        if name.extension() == Some("in".as_ref()) {
            let sum: u32 = str::from_utf8(&input)
                .unwrap()
                .split_whitespace()
                .map(|word| word.parse::<u32>().unwrap())
                .sum();
            assert_eq!(
                folder.read(folder.path("made").join(name.with_extension("ans"))),
                format!("{sum}\n")
            );
        }
    }
}

#[test]
fn a_killed_gen_leaves_no_answer_beside_another_input() {
    let renames = [
        libc::SYS_renameat,
        libc::SYS_renameat2,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_rename,
    ];
    for calls in [&[libc::SYS_fsetxattr][..], &renames] {
        let folder = sums(&[]);
        folder.run("gen . --cases 3 --seed 1 --out made").exits(0);
        let again = "gen . --cases 3 --seed 2 --out made";
        assert_eq!(run_where(&folder, calls, SeccompAction::KillProcess, again).code, None);
        expect_right_answers(&folder);
        folder.run(again).exits(0);
        expect_right_answers(&folder);
        assert_eq!(snapshot(&folder, "made").len(), 6);
    }
}

#[test]
fn gen_replaces_only_its_own_files_where_there_are_no_extended_attributes() {
    let folder = sums(&[]);
    let generate = |seed: u32| {
        let unsupported = SeccompAction::Errno(libc::EOPNOTSUPP as u32);
        let arguments = format!("gen . --cases 3 --seed {seed} --out made");
        run_where(&folder, &[libc::SYS_fsetxattr, libc::SYS_getxattr], unsupported, &arguments)
    };
    generate(1).exits(0);
    generate(2).exits(0);
    expect_right_answers(&folder);
    folder.write("made/0001.in", "my own\n");
    generate(3).exits(2).says("made/0001.in");
}

#[test]
fn the_next_suite_removes_what_a_killed_one_left_and_nothing_else() {
    let folder = sums(&[("out/.casesmith-backup/mine", "mine")]);
    let command = "suite . --cases 2 --out out/tests";
    let entries = || std::fs::read_dir(folder.path("out")).unwrap().count();
    assert_eq!(
        run_where(&folder, &[libc::SYS_renameat2], SeccompAction::KillProcess, command).code,
        None
    );
    assert_eq!(entries(), 3);
    folder.run(command).exits(0);
    assert_eq!(entries(), 2);
    assert_eq!(folder.read("out/.casesmith-backup/mine"), "mine");
}
