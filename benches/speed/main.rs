//! `cargo bench [-- WORD]`: casesmith beside its fastest peers, and its other figures.
//! docs/performance.md has the method. A word keeps only the rows whose names hold it.

#[path = "../../tests/common/mod.rs"]
mod common;
mod peers;
mod timings;

use std::process::Command;
use std::time::Instant;

use common::Ran;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

const WORKERS: usize = 2;

fn main() {
    let allowed = sched_getaffinity(None).unwrap();
    let mut cores = CpuSet::new();
    (0..CpuSet::MAX_CPU)
        .filter(|&core| allowed.is_set(core))
        .take(WORKERS)
        .for_each(|core| cores.set(core));
    sched_setaffinity(None, &cores).unwrap();
    let word =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    peers::compare(&word);
    timings::measure(&word);
}

/// In seconds, from start to exit.
fn timed(command: &mut Command) -> (f64, Ran) {
    let began = Instant::now();
    let output = command.output().unwrap();
    (began.elapsed().as_secs_f64(), output.into())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
