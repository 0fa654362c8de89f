//! Turns a description's text into a tree, without looking at what its names stand for.

mod document;
mod lexer;
mod parser;
mod term;

pub use document::{Document, ItemText, NodeText, Repetition, Statement};
pub use lexer::too_large;
pub use term::{Members, Operator, Relation, Term};
