//! Which profile, size and seed each case of a run gets.

use anyhow::{Result, bail, ensure};
use casesmith_generators::source::{Source, case_seed};

use super::case_id::Recipe;
use super::{Generator, Maker, Problem, Sizes};

pub struct Schedule<'a> {
    generators: Vec<&'a Generator>,
    seed: u64,
    size: Option<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        problem: &'a Problem,
        seed: u64,
        profile: Option<&str>,
        size: Option<u32>,
    ) -> Result<Self> {
        let mut generators: Vec<_> = match profile {
            Some(name) => vec![problem.generator(name)?],
            None => problem.generators.iter().filter(|generator| !generator.on_request).collect(),
        };
        let name = &problem.name;
        ensure!(
            !generators.is_empty(),
            "{name} has no generator: add a gen.* file, or pass --gen or --tests"
        );
        if let Some(size) = size {
            let ranges = generators.iter().filter_map(|generator| generator.sizes.as_ref());
            let ends = ranges.map(|sizes| sizes.allowed.clone().into_inner());
            let Some((low, high)) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
                bail!(
                    "--size needs a generator whose arguments have {{size}}, as in --gen 'gen.py {{seed}} {{size}}'"
                );
            };
            generators.retain(|generator| generator.sizes.is_some() && generator.allows(size));
            let whose = profile.unwrap_or(name);
            ensure!(
                !generators.is_empty(),
                "{whose} has no size {size}; its sizes go from {low} to {high}"
            );
        }
        Ok(Self { generators, seed, size })
    }

    pub fn recipe(&self, index: u64) -> Recipe {
        let mut source = Source::new("schedule", self.seed, index);
        let count = self.generators.len() as u64;
        let mut generator = self.generators[(index % count) as usize];
        let mut planned = None;
        if let Maker::Builtin(builtin, _) = generator.maker {
            let (name, size) = builtin.schedule(index, &mut source);
            generator =
                self.generators.iter().find(|other| other.name == name).unwrap_or(&generator);
            planned = Some(size);
        }
        let size = generator.sizes.as_ref().map_or(0, |sizes| {
            let size = self
                .size
                .or(planned)
                .unwrap_or_else(|| mostly_small(sizes, index / count, &mut source));
            size.clamp(*sizes.allowed.start(), *sizes.allowed.end())
        });
        Recipe { profile: generator.name.clone(), size, seed: case_seed(self.seed, index) }
    }
}

impl Generator {
    pub fn allows(&self, size: u32) -> bool {
        self.sizes.as_ref().map_or(size == 0, |sizes| sizes.allowed.contains(&size))
    }
}

/// The size of a user's generator's case number `turn`. Both ends come early, and each order of
/// magnitude between them now and then.
fn mostly_small(sizes: &Sizes, turn: u64, source: &mut Source) -> u32 {
    let smallest = *sizes.allowed.start();
    let span = sizes.largest.saturating_sub(smallest);
    let above = match turn % 64 {
        2 => 0,
        5 => span,
        _ if turn % 4 == 3 => {
            let bits = source.range(0..=span.max(1).ilog2() as usize);
            (1 << bits) + source.below(1 << bits) as u32
        }
        _ => source.below(span.min(10) as usize + 1) as u32,
    };
    smallest + above.min(span)
}
