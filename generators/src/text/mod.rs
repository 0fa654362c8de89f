//! Shrinking contest input of unknown format. Each pass guesses at the structure and proposes
//! edits that would keep the input legal if the guess is right; a validator sorts them out.

mod batch;
mod cuts;
mod document;
mod edits;
mod graph;
mod grid;
mod joint;
mod letters;
mod list;
mod number;
mod numbers;
mod outline;
mod plan;
mod reducer;
mod removal;
mod rows;
mod singles;
mod windows;

pub use reducer::TextReducer;
pub use singles::{single_tests, tests_in_order};
