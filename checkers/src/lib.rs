//! What is right: each problem's input, reference solver and explanations, and the output
//! comparisons. Nothing here starts a process or draws a random number.

#![forbid(unsafe_code)]

pub mod compare;
pub mod cube;
pub mod draft;
pub mod scene;
pub mod situation;
pub mod snake;
pub mod spec;
pub mod text;

use std::fmt::Debug;
use std::time::Duration;

use scene::Scene;
use situation::{Situation, SituationSet};
use text::InputError;

/// What a problem's statement says besides its rules.
#[derive(Debug, Clone, Copy)]
pub struct Facts {
    pub name: &'static str,
    pub title: &'static str,
    /// What `--size` counts.
    pub size_means: &'static str,
    pub time_limit: Duration,
    pub memory_limit_mib: u64,
}

/// The reference's answer, and what it saw on the way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solved {
    pub answer: Vec<u8>,
    pub situations: SituationSet,
}

/// The rules of a built-in problem.
pub trait Rules: 'static {
    /// A legal input.
    type Input: Clone + PartialEq + Debug + Send + Sync;

    const FACTS: Facts;

    /// Everything that tests should reach. A [`SituationSet`] holds indices into this list.
    fn situations() -> &'static [Situation];

    /// Reads text that has been through [`text::clean`]. Blanks at the end of a line, blank
    /// lines at the end and a missing final newline are forgiven.
    fn parse(text: &[u8]) -> Result<Self::Input, InputError>;

    /// The exact bytes that a judge would hold.
    fn print(input: &Self::Input) -> Vec<u8>;

    fn size(input: &Self::Input) -> u32;

    fn solve(input: &Self::Input) -> Solved;

    /// Why a fair reading of the statement could give another answer to this input, if it could.
    fn ambiguity(_input: &Self::Input) -> Option<&'static str> {
        None
    }

    /// The input and what happens in it, as plain text for a terminal.
    fn draw(input: &Self::Input) -> String;

    /// Says where a wrong `output` first differs from the answer, in the problem's terms.
    /// `output` is arbitrary bytes; `None` if nothing useful can be said of it.
    fn explain(input: &Self::Input, output: &[u8]) -> Option<String>;

    /// The input step by step. Given a wrong `output`, the scene where it goes wrong is first.
    fn scenes(input: &Self::Input, output: Option<&[u8]>) -> Vec<Scene>;
}
