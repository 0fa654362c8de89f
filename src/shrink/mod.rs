//! Looks into a failure: whether it repeats, what it was refused, and its smallest input.

mod contrast;
mod finding;
mod investigate;
mod likeness;
mod search;
mod seeds;
mod single_tests;

pub use contrast::Contrast;
pub use finding::{Finding, LeftWhole, Means};
pub use investigate::{Shrinking, investigate};
pub use likeness::Cosmetic;
