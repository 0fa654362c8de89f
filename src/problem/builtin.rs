//! The adapter from a typed built-in problem to roles that exchange bytes, and the list of them.

use casesmith_checkers::cube::Cube;
use casesmith_checkers::scene::Scene;
use casesmith_checkers::situation::Situation;
use casesmith_checkers::snake::Snake;
use casesmith_checkers::text::{self, InputError};
use casesmith_checkers::{Facts, Solved};
use casesmith_generators::Plans;
use casesmith_generators::reduce::{Gate, Planned, reduce};
use casesmith_generators::source::Source;

use super::{Generator, Maker, Sizes};

macro_rules! samples {
    ($problem:literal: $($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../cases/", $problem, "/samples/", $name, ".in")))),*]
    };
}

macro_rules! shipped {
    ($problem:literal, $wrong_fails_in:literal) => {
        Shipped {
            statement: include_str!(concat!("../../cases/", $problem, "/statement.tex")),
            validator: include_str!(concat!("../../cases/", $problem, "/validator.cpp")),
            accepted: include_str!(concat!("../../cases/", $problem, "/accepted.cpp")),
            wrong: include_str!(concat!("../../cases/", $problem, "/wrong.cpp")),
            wrong_fails_in: $wrong_fails_in,
        }
    };
}

/// The files that go in an exported package.
#[derive(Clone, Copy)]
pub struct Shipped {
    pub statement: &'static str,
    pub validator: &'static str,
    pub accepted: &'static str,
    pub wrong: &'static str,
    /// How the names start of the situations that show the mistake in `wrong`.
    pub wrong_fails_in: &'static str,
}

pub static BUILTINS: [&dyn Builtin; 2] = [
    &Adapter {
        samples: samples!("snake": "statement-1", "statement-2"),
        shipped: shipped!("snake", "follows-tail-"),
        reducer: Planned(Snake),
    },
    &Adapter {
        samples: samples!("cube": "one-cell-faces", "stops-at-first-return"),
        shipped: shipped!("cube", "cross-2-bottom-"),
        reducer: Planned(Cube),
    },
];

pub trait Builtin: Sync {
    fn facts(&self) -> Facts;
    fn situations(&self) -> &'static [Situation];
    /// The names and inputs that a statement would show.
    fn samples(&self) -> &'static [(&'static str, &'static [u8])];
    fn shipped(&self) -> Shipped;
    fn generators(&'static self) -> Vec<Generator>;
    fn schedule(&self, index: u64, source: &mut Source) -> (&'static str, u32);
    fn generate(&self, profile: usize, size: u32, seed: u64) -> Vec<u8>;
    /// With `strict`, only the exact bytes that a judge would hold are legal.
    fn validate(&self, input: &[u8], strict: bool) -> Result<(), InputError>;
    /// Why a legal input would make an unfair test, if it would.
    fn ambiguity(&self, input: &[u8]) -> Option<&'static str>;
    fn solve(&self, input: &[u8]) -> Result<Solved, InputError>;
    fn draw(&self, input: &[u8]) -> Result<String, InputError>;
    fn explain(&self, input: &[u8], output: &[u8]) -> Option<String>;
    fn scenes(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Scene>;
    /// Offers `gate` ever smaller inputs.
    fn reduce(&self, input: &[u8], gate: &mut Gate) -> Result<(), InputError>;
}

struct Adapter<P> {
    samples: &'static [(&'static str, &'static [u8])],
    shipped: Shipped,
    reducer: Planned<P>,
}

impl<P: Plans + Sync> Builtin for Adapter<P> {
    fn facts(&self) -> Facts {
        P::FACTS
    }

    fn situations(&self) -> &'static [Situation] {
        P::situations()
    }

    fn samples(&self) -> &'static [(&'static str, &'static [u8])] {
        self.samples
    }

    fn shipped(&self) -> Shipped {
        self.shipped
    }

    fn generators(&'static self) -> Vec<Generator> {
        let profiles = P::PROFILES.iter().enumerate();
        let generators = profiles.map(|(number, profile)| Generator {
            name: profile.name.into(),
            about: profile.about.into(),
            sizes: Some(Sizes {
                allowed: profile.sizes.clone(),
                largest: P::LARGEST.min(*profile.sizes.end()),
            }),
            on_request: profile.on_request,
            maker: Maker::Builtin(self, number),
        });
        generators.collect()
    }

    fn schedule(&self, index: u64, source: &mut Source) -> (&'static str, u32) {
        P::schedule(index, source)
    }

    fn generate(&self, profile: usize, size: u32, seed: u64) -> Vec<u8> {
        P::print(&P::PROFILES[profile].case(size, seed))
    }

    fn validate(&self, input: &[u8], strict: bool) -> Result<(), InputError> {
        let parsed = P::parse(&text::clean(input))?;
        if strict { text::expect_exact(input, &P::print(&parsed)) } else { Ok(()) }
    }

    fn ambiguity(&self, input: &[u8]) -> Option<&'static str> {
        P::ambiguity(&P::parse(input).ok()?)
    }

    fn solve(&self, input: &[u8]) -> Result<Solved, InputError> {
        Ok(P::solve(&P::parse(input)?))
    }

    fn draw(&self, input: &[u8]) -> Result<String, InputError> {
        Ok(P::draw(&P::parse(input)?))
    }

    fn explain(&self, input: &[u8], output: &[u8]) -> Option<String> {
        P::explain(&P::parse(input).ok()?, output)
    }

    fn scenes(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Scene> {
        P::parse(input).map(|parsed| P::scenes(&parsed, output)).unwrap_or_default()
    }

    fn reduce(&self, input: &[u8], gate: &mut Gate) -> Result<(), InputError> {
        reduce(&self.reducer, P::parse(input)?, gate);
        Ok(())
    }
}
