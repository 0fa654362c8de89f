//! Plain data that every other module shares.

mod case;
pub mod case_id;
mod distinct;
mod expectation;
mod fault;
pub mod folders;
mod group;
mod limits;
mod stats;
mod verdict;

pub use case::{Answer, Bytes, Case, Certainty, Origin, Review, TestFile};
pub use case_id::{CaseId, Recipe};
pub use expectation::Expectation;
pub use fault::{Fault, FaultKind, Illegal};
pub use group::Group;
pub use limits::Limits;
pub use stats::{CaseFacts, CaseStats};
pub use verdict::Verdict;
