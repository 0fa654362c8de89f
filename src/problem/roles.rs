//! The roles of a problem, as traits. Rust code and users' programs implement them alike.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::Result;
use casesmith_checkers::compare::{Comparison, FloatError, Mismatch};
use casesmith_checkers::scene::Scene;
use casesmith_checkers::situation::{Situation, SituationSet};
use casesmith_generators::reduce::Gate;
use casesmith_generators::source::Source;
use casesmith_generators::spec::Constants;

use super::role_program::RoleProgram;
use crate::model::{Group, Recipe};
use crate::run::{Exit, Run};

/// What one use of a role costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// A function call, which takes microseconds on a small case.
    InProcess,
    /// Starting a program, which takes about a hundred times as long.
    Process,
}

/// Whether a role gives the same result for the same arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Determinism {
    Certain,
    /// It should, but that has to be checked.
    Assumed,
}

pub trait Role: Send + Sync {
    fn cost(&self) -> Cost {
        if self.program().is_some() { Cost::Process } else { Cost::InProcess }
    }

    fn determinism(&self) -> Determinism {
        if self.program().is_some() { Determinism::Assumed } else { Determinism::Certain }
    }

    /// The user's program behind it, if there is one.
    fn program(&self) -> Option<&RoleProgram> {
        None
    }
}

/// Runs the programs behind roles. It is the judge's, so that one policy holds for every run.
pub trait Caller {
    /// Runs `program`. An ending that `call` does not expect is a `Fault`.
    fn call(&mut self, program: &RoleProgram, call: Call) -> Result<Run>;
}

/// What one call of a role's program is given.
pub struct Call<'a> {
    pub arguments: Vec<OsString>,
    pub input: &'a [u8],
    /// Files for its scratch folder, whose paths are passed before `arguments`.
    pub files: Vec<(&'a str, &'a [u8])>,
    /// A file of its scratch folder whose start is added to its standard error.
    pub message_file: Option<&'a str>,
    /// Whether a run ended in a way that means something in this role.
    pub is_expected: fn(&Run) -> bool,
    /// What to tell the user of an ending that does not.
    pub advice: fn(&Run) -> Option<&'static str>,
}

impl<'a> Call<'a> {
    /// Makes a call that expects exit code 0.
    pub fn new(arguments: &[String], input: &'a [u8]) -> Self {
        Self {
            arguments: arguments.iter().map(Into::into).collect(),
            input,
            files: Vec::new(),
            message_file: None,
            is_expected: |run| run.exit == Exit::Code(0),
            advice: |_| None,
        }
    }
}

/// A named kind of generated input.
#[derive(Debug, Clone)]
pub struct Profile {
    pub name: String,
    pub about: String,
    /// The sizes that it takes, if it takes any.
    pub sizes: Option<Sizes>,
    /// Whether it is used only when asked for by name.
    pub on_request: bool,
}

#[derive(Debug, Clone)]
pub struct Sizes {
    pub allowed: RangeInclusive<u32>,
    /// The largest that a run reaches by itself.
    pub largest: u32,
}

impl Profile {
    pub fn allows(&self, size: u32) -> bool {
        self.sizes.as_ref().map_or(size == 0, |sizes| sizes.allowed.contains(&size))
    }
}

/// Makes the inputs of one profile.
pub trait Generator: Role {
    fn profile(&self) -> &Profile;

    fn generate(&self, caller: &mut dyn Caller, recipe: &Recipe) -> Result<Vec<u8>>;

    /// Whether it has a plan. The generators that do share one, and take one turn together.
    fn has_plan(&self) -> bool {
        false
    }

    /// What it plans for case `index` of a run, whose seed is `seed`. Without a plan, a generator
    /// runs at mostly small sizes.
    fn plan(&self, _index: u64, _seed: u64, _source: &mut Source) -> Option<Recipe> {
        None
    }

    /// What to try in the place of `recipe` after a validator has rejected `attempt` inputs, if
    /// that is no fault: a description's generator does not know what a validator beside it demands.
    fn retry(&self, _recipe: &Recipe, _attempt: u32) -> Option<Recipe> {
        None
    }
}

/// Makes inputs beyond those of any plan, which therefore have no ID.
pub trait Explorer: Role {
    /// Makes a small input that uses `constants` where it can.
    fn fresh(&self, constants: &Constants, source: &mut Source) -> Option<Vec<u8>>;

    /// Makes an input that differs a little from `input`.
    fn mutate(&self, input: &[u8], source: &mut Source) -> Option<Vec<u8>>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// What editors do to a file unseen, such as blanks at the end of a line, may be forgiven.
    AsSaved,
    /// Only the exact bytes that a judge would hold are legal.
    Exact,
}

/// Says which inputs are legal.
pub trait Validator: Role {
    /// Says why `input` is illegal, if it is.
    fn validate(
        &self,
        caller: &mut dyn Caller,
        group: &Group,
        input: &[u8],
        strictness: Strictness,
    ) -> Result<Option<String>>;

    /// Whether [`Strictness`] makes any difference to it.
    fn forgives(&self) -> bool {
        false
    }

    /// Says why a fair reading of the statement could give a legal input another answer, if it could.
    fn ambiguity(&self, _input: &[u8]) -> Option<&'static str> {
        None
    }

    /// A C++ program that agrees with it and speaks Kattis's protocol, if it is no program itself.
    fn exported_source(&self) -> Option<String> {
        None
    }
}

/// What a reference makes of an input.
pub struct Solved {
    pub answer: Vec<u8>,
    /// What the problem's observer would say, if that came up on the way.
    pub situations: Option<SituationSet>,
}

/// Gives the right answers.
pub trait Reference: Role {
    fn solve(&self, caller: &mut dyn Caller, input: &[u8]) -> Result<Solved>;
}

/// What a checker looks at.
#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub input: &'a [u8],
    pub answer: &'a [u8],
    pub output: &'a [u8],
}

/// What a checker makes of an output.
#[derive(Default)]
pub struct Checked {
    /// Why the output is wrong, if it is.
    pub objection: Option<String>,
    /// Where a comparison found it wrong.
    pub mismatch: Option<Mismatch>,
    pub largest_error: Option<FloatError>,
}

/// Says whether an output is right.
pub trait Checker: Role {
    fn check(&self, caller: &mut dyn Caller, group: &Group, texts: Texts) -> Result<Checked>;

    /// The comparison that it makes for cases of `group`, if it only compares.
    fn comparison(&self, _group: &Group) -> Option<Comparison> {
        None
    }

    /// Whether an answer file may hold hints for it, instead of a right output.
    fn takes_hints(&self) -> bool {
        false
    }
}

/// Says which named things happen in an input.
pub trait Observer: Role {
    /// Everything that tests should reach. A [`SituationSet`] holds indices into this list.
    fn situations(&self) -> &[Situation];

    fn observe(&self, input: &[u8]) -> SituationSet;
}

/// Proposes smaller inputs, knowing their format.
pub trait Shrinker: Role {
    /// Whether `input` is in the format that it knows.
    fn reads(&self, input: &[u8]) -> bool;

    /// Offers `gate` ever smaller inputs.
    fn shrink(&self, input: &[u8], gate: &mut Gate);
}

/// Shows an input and a wrong output in the problem's own terms.
pub trait Explainer: Role {
    /// Draws the input and what happens in it, as text.
    fn draw(&self, input: &[u8]) -> Result<String>;

    /// Says where a wrong `output` parts from the answer, if anything useful can be said.
    fn explain(&self, input: &[u8], output: &[u8]) -> Option<String>;

    /// The input step by step. Given a wrong `output`, the scene where it goes wrong is first.
    fn scenes(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Scene>;
}
