//! Loads a Kattis problem package, legacy or 2025-09, which is also what DOMjudge imports.

mod constants;
mod data;
pub mod layout;
mod load;
mod metadata;
mod package;
mod submissions;
mod yaml;

pub use load::apply;
