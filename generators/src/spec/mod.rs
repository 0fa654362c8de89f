//! Generating and shrinking inputs by their description.
//!
//! `build` makes a legal input from wishes. `plan` wishes for the `shapes` and scales of a
//! profile, and `shrink` for an edited input. `schedule` picks the profiles of a run.

mod build;
mod constants;
mod generator;
mod plan;
mod random;
mod schedule;
mod shapes;
mod shrink;
mod structure;

pub use constants::Constants;
pub use generator::Generator;
pub use plan::PROFILES;
pub use schedule::profile_number;
pub use shrink::{mutate, shrink};
