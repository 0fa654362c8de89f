//! What to try: the seeded source, each problem's profiles, and smaller candidates for shrinking.

#![forbid(unsafe_code)]

mod candidates;
pub mod cover;
pub mod cube;
mod plans;
pub mod reduce;
pub mod snake;
pub mod source;
pub mod spec;
pub mod text;

pub use candidates::Pass;
pub use plans::{Plans, Profile};
