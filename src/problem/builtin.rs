//! Loads a built-in problem: its typed rules take every role but the checker's.

use std::marker::PhantomData;

use anyhow::Result;
use casesmith_checkers::compare::Comparison;
use casesmith_checkers::scene::Scene;
use casesmith_checkers::situation::{Situation, SituationSet};
use casesmith_checkers::text;
use casesmith_generators::Plans;
use casesmith_generators::reduce::{Gate, Planned, reduce};
use casesmith_generators::source::Source;

use super::comparer::Comparer;
use super::definition::{Problem, Sample, SampleData, ShippedSolution, Statement};
use super::roles::{
    Caller, Explainer, Generator, Observer, Profile, Reference, Role, Shrinker, Sizes, Solved,
    Strictness, Validator,
};
use crate::model::{Fault, Group, Limits, Recipe};
use crate::units::MIB;

/// What a built-in problem keeps under `cases/`.
pub struct Files {
    /// The names and inputs that a statement would show.
    pub samples: &'static [(&'static str, &'static [u8])],
    pub statement: &'static str,
    pub validator: &'static str,
    pub accepted: &'static str,
    pub wrong: &'static str,
    /// How the names start of the situations that show the mistake in `wrong`.
    pub wrong_fails_in: &'static str,
}

pub fn load<P: Plans + Copy + Send + Sync>(rules: P, files: &Files) -> Problem {
    let role = || Box::new(Typed { rules, validator: files.validator });
    let generator = |(number, profile): (usize, &casesmith_generators::Profile<P::Input>)| {
        let sizes =
            Sizes { allowed: profile.sizes.clone(), largest: P::LARGEST.min(*profile.sizes.end()) };
        let profile = Profile {
            name: profile.name.into(),
            about: profile.about.into(),
            sizes: Some(sizes),
            on_request: profile.on_request,
        };
        Box::new(TypedGenerator::<P> { number, profile, rules: PhantomData }) as Box<dyn Generator>
    };
    let sample =
        |&(name, input): &(&str, _)| Sample { name: name.into(), data: SampleData::Input(input) };
    let title =
        files.statement.strip_prefix("\\problemname{").and_then(|rest| rest.split_once('}'));
    Problem {
        title: title.map(|(title, _)| title.into()),
        statement: Some(Statement::Latex(files.statement)),
        size_means: Some(P::FACTS.size_means.into()),
        limits: Limits { time: P::FACTS.time_limit, memory: P::FACTS.memory_limit_mib * MIB },
        generators: P::PROFILES.iter().enumerate().map(generator).collect(),
        validators: vec![role()],
        reference: Some(role()),
        checker: Comparer::fixed(Comparison::Lines),
        observer: Some(role()),
        shrinker: Some(role()),
        explainer: Some(role()),
        samples: files.samples.iter().map(sample).collect(),
        shipped: vec![
            ShippedSolution { name: "accepted.cpp", source: files.accepted, fails_in: None },
            ShippedSolution {
                name: "wrong.cpp",
                source: files.wrong,
                fails_in: Some(files.wrong_fails_in),
            },
        ],
        ..Problem::new(P::FACTS.name.into())
    }
}

struct TypedGenerator<P> {
    /// Its place among the problem's profiles.
    number: usize,
    profile: Profile,
    rules: PhantomData<P>,
}

impl<P: Send + Sync> Role for TypedGenerator<P> {}

impl<P: Plans + Send + Sync> Generator for TypedGenerator<P> {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn generate(&self, _: &mut dyn Caller, recipe: &Recipe) -> Result<Vec<u8>> {
        Ok(P::print(&P::PROFILES[self.number].case(recipe.size, recipe.seed)))
    }

    fn has_plan(&self) -> bool {
        true
    }

    fn plan(&self, index: u64, seed: u64, source: &mut Source) -> Option<Recipe> {
        let (profile, size) = P::schedule(index, source);
        Some(Recipe { profile: profile.into(), size, seed })
    }
}

struct Typed<P> {
    rules: P,
    /// The source of a validator in C++.
    validator: &'static str,
}

impl<P: Send + Sync> Role for Typed<P> {}

impl<P: Plans + Send + Sync> Validator for Typed<P> {
    fn validate(
        &self,
        _: &mut dyn Caller,
        _: &Group,
        input: &[u8],
        strictness: Strictness,
    ) -> Result<Option<String>> {
        let checked = P::parse(&text::clean(input)).and_then(|parsed| match strictness {
            Strictness::AsSaved => Ok(()),
            Strictness::Exact => text::expect_exact(input, &P::print(&parsed)),
        });
        Ok(checked.err().map(|error| error.to_string()))
    }

    fn forgives(&self) -> bool {
        true
    }

    fn ambiguity(&self, input: &[u8]) -> Option<&'static str> {
        P::ambiguity(&P::parse(input).ok()?)
    }

    fn exported_source(&self) -> Option<String> {
        Some(self.validator.into())
    }
}

impl<P: Plans + Send + Sync> Reference for Typed<P> {
    fn solve(&self, _: &mut dyn Caller, input: &[u8]) -> Result<Solved> {
        let parsed = P::parse(input)
            .map_err(|error| Fault::new(format!("the reference cannot read the input: {error}")))?;
        let solved = P::solve(&parsed);
        Ok(Solved { answer: solved.answer, situations: Some(solved.situations) })
    }
}

impl<P: Plans + Send + Sync> Observer for Typed<P> {
    fn situations(&self) -> &[Situation] {
        P::situations()
    }

    fn observe(&self, input: &[u8]) -> SituationSet {
        P::parse(input).map(|parsed| P::solve(&parsed).situations).unwrap_or_default()
    }
}

impl<P: Plans + Copy + Send + Sync> Shrinker for Typed<P> {
    fn reads(&self, input: &[u8]) -> bool {
        P::parse(input).is_ok()
    }

    fn shrink(&self, input: &[u8], gate: &mut Gate) {
        if let Ok(parsed) = P::parse(input) {
            reduce(&Planned(self.rules), parsed, gate);
        }
    }
}

impl<P: Plans + Send + Sync> Explainer for Typed<P> {
    fn draw(&self, input: &[u8]) -> Result<String> {
        Ok(P::draw(&P::parse(input)?))
    }

    fn explain(&self, input: &[u8], output: &[u8]) -> Option<String> {
        P::explain(&P::parse(input).ok()?, output)
    }

    fn scenes(&self, input: &[u8], output: Option<&[u8]>) -> Vec<Scene> {
        P::parse(input).map(|parsed| P::scenes(&parsed, output)).unwrap_or_default()
    }
}
