//! Reports, as pure functions of what was found.

mod diff;
pub mod finding;
pub mod json;
pub mod replay;
pub mod summary;
pub mod text;
