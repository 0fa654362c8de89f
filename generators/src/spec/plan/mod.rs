//! Turns a profile, a size and a seed into wishes for the builder.
//!
//! Case IDs rest on all of this, so what a released profile wishes for never changes. A new shape
//! or scale comes with a new profile.

mod counts;
mod lists;
mod planner;
mod profiles;
mod scale;
mod texts;

pub use counts::{MOST_VALUES, least_volume};
pub use planner::Planner;
pub use profiles::{Counts, PROFILES, Profile, Shape};
