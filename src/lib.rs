//! casesmith: a test-case generator and reference checker for programming contests.
//!
//! Each module imports only from those declared above it. docs/architecture.md has the map. The
//! library serves the `casesmith` binary, and its interface may change in any release.

#![deny(unsafe_code)]

mod hash;

mod units;

mod files;

mod model;

mod run;

mod build;

mod problem;

mod judge;

mod matrix;

mod shrink;

mod check;

mod suite;

mod grade;

mod export;

mod report;

pub mod cli;
