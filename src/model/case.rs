//! An input with its group and its answer.

use std::path::PathBuf;
use std::sync::Arc;

use casesmith_checkers::situation::SituationSet;

use super::case_id::{CaseId, Recipe};
use super::fault::Fault;
use super::group::Group;
use crate::hash::Hash;

/// Shared, so that copying a case copies no data.
pub type Bytes = Arc<Vec<u8>>;

/// A test that exists as files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestFile {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Whether the statement shows it, which makes its answer the truth.
    pub is_sample: bool,
}

impl TestFile {
    pub fn without_answer(input: PathBuf) -> Self {
        Self { input, answer: None, is_sample: false }
    }
}

/// Where a case comes from.
#[derive(Debug, Clone)]
pub enum Origin {
    Generated(Recipe),
    /// Generated, and refused unless it is the input that the ID was made from.
    Identified(CaseId),
    Stored(TestFile),
}

#[derive(Debug, Clone)]
pub struct Case {
    pub id: Option<CaseId>,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
    pub input: Bytes,
    pub hash: Hash,
    /// Whether a byte-order mark or CRs were removed from its file.
    pub was_cleaned: bool,
    pub group: Arc<Group>,
    pub answer: Answer,
    pub situations: SituationSet,
    /// Why a validator rejected each of the inputs that were generated before it, in its place.
    pub rejections: Vec<String>,
}

/// What an output is held to, and where that came from.
#[derive(Debug, Clone)]
pub enum Answer {
    /// Nothing, so a solution can only crash or pass a limit.
    None,
    /// The reference's output.
    Reference(Bytes, Certainty),
    /// A right output, from a file.
    Stored(Bytes, Review),
    /// A file for the checker, which need not be a right output.
    Hints(Bytes, Review),
}

/// How far the reference's output can be relied on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    /// It came from a quick run, which an exact one overrules.
    Provisional,
    /// It came from one exact run.
    Unrepeated,
    /// The reference has given it again, or cannot give any other.
    Confirmed,
}

/// What the reference made of a stored answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Review {
    Agreed,
    /// The reference passed a limit on this input.
    TooSlow,
    NoReference,
}

impl Answer {
    /// The bytes that a checker gets, which are empty if there is no answer.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::None => &[],
            Self::Reference(bytes, _) | Self::Stored(bytes, _) | Self::Hints(bytes, _) => bytes,
        }
    }

    /// What the reference made of it, if it is from a file.
    pub fn review(&self) -> Option<Review> {
        match self {
            Self::Stored(_, review) | Self::Hints(_, review) => Some(*review),
            Self::None | Self::Reference(..) => None,
        }
    }
}

impl Case {
    /// Makes a case that has no answer yet.
    pub fn new(input: Vec<u8>, group: Arc<Group>) -> Self {
        Self {
            id: None,
            path: None,
            hash: Hash::of(&input),
            input: input.into(),
            was_cleaned: false,
            group,
            answer: Answer::None,
            situations: SituationSet::default(),
            rejections: Vec::new(),
        }
    }

    pub fn name(&self) -> String {
        match (&self.id, &self.path) {
            (Some(id), _) => format!("case {id}"),
            (None, Some(path)) => path.display().to_string(),
            (None, None) => format!("input {}", self.hash.hex(8)),
        }
    }

    /// Whether the two have the same input under the same flags.
    pub fn repeats(&self, other: &Self) -> bool {
        self.hash == other.hash && self.group.has_flags_of(&other.group)
    }

    /// Names this case in `error`, if that is a fault without one.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        Fault::locate(error, self.name(), Some(&self.input))
    }

    /// Makes a fault that happened on this case.
    pub fn fault(&self, what: impl Into<String>) -> anyhow::Error {
        self.locate(Fault::new(what).into())
    }
}
