//! Failures on disk: `OUT/PROBLEM/NAME.in`, with `NAME.ans`, `NAME.SOLUTION.out` and, for a case of
//! a named group, `NAME.group.json`.

mod first_key;
mod folder;
mod key;

pub use folder::{Saved, output_path};
