//! The text reducer against strict validators and real mistakes. Run with `--nocapture` to see
//! each result and its number of candidates.

mod any_bytes;
mod arrays;
mod batches;
mod graphs;
mod grids;
mod harness;
mod large;
mod related;
mod singles;
mod strings;
