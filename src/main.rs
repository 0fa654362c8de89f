//! casesmith: a test-case generator and reference checker for programming contests.
//! docs/architecture.md has the map.

#![deny(unsafe_code)]

mod build;
mod check;
mod cli;
mod engine;
mod export;
mod files;
mod grade;
mod hash;
mod judge;
mod problem;
mod report;
mod run;
mod shrink;
mod suite;
mod units;

use std::process::ExitCode;

use run::linux::{self, launcher, tuning};

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    if let (Some(flag), Some(orders)) = (arguments.next(), arguments.next())
        && flag == launcher::FLAG
    {
        launcher::main(&orders.to_string_lossy());
    }
    linux::survive_file_limit();
    tuning::allow_many_descriptors();
    tuning::reuse_large_buffers();
    ExitCode::from(cli::main() as u8)
}
