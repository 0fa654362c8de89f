//! The main job: solutions against the reference, on many cases in parallel.

mod explore;
mod run;
pub mod saved;
pub mod selection;
pub mod summary;

pub use run::{CheckOptions, check};
