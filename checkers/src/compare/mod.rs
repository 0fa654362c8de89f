//! Whether an output matches an answer, and if not, where.

mod comparison;
mod decimal;
mod flags;
mod number;
mod outcome;
mod reason;
mod rules;
mod scan;
mod tolerance;

pub use comparison::Comparison;
pub use outcome::{Mismatch, Outcome, Position};
pub use rules::TokenRules;
pub use tolerance::FloatError;
