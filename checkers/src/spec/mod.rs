//! `input.spec`, the description of a problem's input: reading it, and validating inputs by it.
//!
//! `syntax` parses the text, `resolve` looks up its names, and `bounds` works out what follows for
//! each of them. docs/input-spec.md has the language.

mod bounds;
pub mod components;
mod constraint;
mod cpp;
mod domain;
mod error;
pub mod estimate;
mod eval;
pub mod expr;
pub mod geometry;
mod input;
mod int;
pub mod layout;
mod listing;
pub mod pattern;
mod predicates;
mod print;
mod read;
mod resolve;
mod situations;
mod syntax;
mod validate;

pub use constraint::{Constraint, Rule, Spec};
pub use domain::{Domain, Interval};
pub use error::SpecError;
pub use input::{Input, Span, Turn};
pub use int::Int;
pub use predicates::BRACKETS;
pub use print::Printer;
pub use resolve::{Description, Group, Hint, outer_bound};
pub use situations::Observer;
pub use syntax::{Operator, Relation};
pub use validate::{Violation, depends_on_turn};
