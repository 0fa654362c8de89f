//! Solutions by tests: running many solutions on many cases, for every command that does.

mod solutions;
mod sweep;
pub mod time_limit;

pub use solutions::{Solution, SolutionResults, Solutions, TestResult};
pub use sweep::{Row, Sweep, sweep};
