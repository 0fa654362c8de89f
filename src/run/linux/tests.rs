//! Real programs on the Linux runner, in ways that no command uses.

use std::os::fd::AsFd;
use std::time::Duration;

use super::{platform, prepare_process};
use crate::model::Limits;
use crate::run::{Confinement, Exit, Invocation, Job, Program, Run, Streams};
use crate::units::MIB;

/// A launcher is this executable run again, so it must take over before the test harness does.
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn prepare() {
        prepare_process();
    }
    prepare
};

fn script(text: &str) -> Program {
    let argv = ["/bin/sh", "-c", text].map(Into::into).into();
    let limits = Limits { time: Duration::from_millis(200), memory: 64 * MIB };
    Program::new("script", Invocation { argv, env: Vec::new() }, limits)
}

/// Runs two scripts, each reading what the other prints.
fn talk(scripts: [&str; 2]) -> [Run; 2] {
    let mut runner = platform(Some(Confinement::default())).runner(0, 1);
    let programs = scripts.map(script);
    let pipes = [std::io::pipe().unwrap(), std::io::pipe().unwrap()];
    let ids = [0, 1].map(|own| {
        let streams =
            Streams::Pipes { input: pipes[own].0.as_fd(), output: pipes[1 - own].1.as_fd() };
        runner.start(&Job { streams, ..Job::new(&programs[own], MIB) }).unwrap()
    });
    drop(pipes);
    let mut ended = [(); 2].map(|()| runner.wait(&|_| false).unwrap());
    ended.sort_by_key(|(id, _)| *id != ids[0]);
    ended.map(|(_, run)| run)
}

#[test]
fn two_programs_talk_and_each_has_its_own_folder() {
    let [asker, doubler] = talk([
        "echo x > mine; for n in 3 4; do echo $n; read reply; echo got $reply >&2; done",
        "while read n; do echo $((2 * n)); done; ls >&2; exit 7",
    ]);
    assert_eq!((asker.exit, &*asker.message()), (Exit::Code(0), "got 6\ngot 8\n"));
    assert_eq!((doubler.exit, &*doubler.message()), (Exit::Code(7), ""));
}

#[test]
fn a_program_is_held_to_its_limits_while_another_waits_for_it() {
    let [waiter, spinner] = talk(["read line || exit 5", "while :; do :; done"]);
    assert_eq!(spinner.exit, Exit::OverCpu(Duration::from_millis(200)));
    assert_eq!(waiter.exit, Exit::Code(5));
}
