//! The Linux runner: limits, the sandbox and warm starts. It holds nearly all our `unsafe` code.
//!
//! A worker starts a *launcher*, which is casesmith run again. The launcher forks a *server*, which
//! confines itself and then starts one process for each request. When the worker hangs up or dies,
//! the launcher kills everything below it.

#![allow(unsafe_code)]

mod descriptors;
mod forbidden;
mod landlock;
mod lane;
mod launcher;
mod platform;
mod procfs;
mod raw;
mod runner;
mod sandbox;
mod seccomp;
mod serve;
mod server;
mod shell_limits;
mod spawn;
mod streams;
mod system_files;
#[cfg(test)]
mod tests;
mod tmpfile;
mod trace;
mod tuning;
mod warm;
mod watch;

pub use platform::{platform, prepare_process};
