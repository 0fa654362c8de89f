//! A small, strong suite: chosen from many candidates, or made again from its manifest.

mod candidate;
mod choose;
pub mod manifest;
mod naming;
pub mod pool;
mod rebuild;
mod search;
mod test;

pub use choose::{Suite, SuiteOptions, choose};
pub use rebuild::rebuild;
pub use test::Test;
