//! The one way from a case's origin to a verdict that can be believed, for every command.
//!
//! A command says how exact its results must be ([`Rigor`]), and the policy does the rest:
//!
//! - `runs`: how a program starts, and when one run is made again;
//! - `answers`: when the reference and the checker are doubted;
//! - `failures`: when a failure stands, and when it is flaky.

mod answers;
mod cases;
mod engine;
mod event;
mod exclusive;
mod failures;
mod history;
mod judgement;
mod named_files;
mod runs;
mod settings;
#[cfg(test)]
mod tests;

pub use cases::Reviewed;
pub use engine::{Built, Engine};
pub use event::Event;
pub use failures::Repeats;
pub use judgement::{Judgement, Tally};
pub use runs::{Judge, Rigor};
pub use settings::Settings;
