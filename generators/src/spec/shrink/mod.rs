//! Makes an input smaller, or a little different, by editing its values.
//!
//! An edit need not leave the input legal. The builder follows the edited values as wishes, and so
//! repairs the counts, sums, orders and trees that the edit has broken.

mod cuts;
mod edit;
mod lowering;
mod mutate;
mod reducer;
mod values;

pub use mutate::mutate;
pub use reducer::shrink;
