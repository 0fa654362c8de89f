//! Reports, as pure functions of what was found.

mod diff;
pub mod finding;
pub mod grade;
pub mod html;
pub mod json;
pub mod replay;
mod results;
pub mod suite;
pub mod summary;
pub mod text;
