//! Looks up the names of a description, and turns its text into a layout and constraints.

mod anchor;
mod cond;
mod description;
mod implied;
mod kinds;
mod limits;
mod nodes;
mod resolver;
mod statement;
mod value;

pub use description::{Description, Group, Hint};
pub use implied::outer_bound;
