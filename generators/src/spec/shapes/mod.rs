//! The shapes that strong tests have, each as a small function of a random source.
//!
//! A shape is only a wish, which the builder makes legal. Case IDs rest on these functions, so a
//! released one never changes; a better one gets a new name.

pub mod graphs;
pub mod grids;
pub mod intervals;
pub mod lists;
pub mod points;
pub mod strings;
