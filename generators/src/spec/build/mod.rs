//! Builds a legal input from wishes.
//!
//! It goes through the layout, and gives each value the nearest to its wish that the constraints
//! leave. Generating, shrinking and mutating differ only in their [`Wishes`]. Case IDs rest on
//! what this module builds, so that never changes for an input that it could build before.

mod builder;
mod candidates;
mod steps;
mod strings;
mod trackers;
mod wishes;

pub use builder::{Effort, Failure, build};
pub use wishes::{Site, Wishes};
