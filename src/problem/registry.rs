//! Picks the loader for what a user names as a problem. Only this file names the built-in ones.

use std::path::Path;

use anyhow::{Result, bail};
use casesmith_checkers::cube::Cube;
use casesmith_checkers::snake::Snake;
use casesmith_checkers::{Facts, Rules};

use super::builtin::{self, Files};
use super::definition::Problem;
use super::overrides::Overrides;
use super::{described, folder};
use crate::build::Languages;

macro_rules! files {
    ($problem:literal, samples: [$($sample:literal),*], wrong_fails_in: $situation:literal) => {
        &Files {
            samples: &[$(($sample, include_bytes!(concat!("../../cases/", $problem, "/samples/", $sample, ".in")))),*],
            statement: include_str!(concat!("../../cases/", $problem, "/statement.tex")),
            validator: include_str!(concat!("../../cases/", $problem, "/validator.cpp")),
            accepted: include_str!(concat!("../../cases/", $problem, "/accepted.cpp")),
            wrong: include_str!(concat!("../../cases/", $problem, "/wrong.cpp")),
            wrong_fails_in: $situation,
        }
    };
}

pub struct Entry {
    pub facts: Facts,
    load: fn() -> Problem,
}

pub const BUILT_IN: [Entry; 2] = [
    Entry {
        facts: Snake::FACTS,
        load: || {
            builtin::load(
                Snake,
                files!("snake", samples: ["statement-1", "statement-2"], wrong_fails_in: "follows-tail-"),
            )
        },
    },
    Entry {
        facts: Cube::FACTS,
        load: || {
            builtin::load(
                Cube,
                files!("cube", samples: ["one-cell-faces", "stops-at-first-return"], wrong_fails_in: "cross-2-bottom-"),
            )
        },
    },
];

/// Opens the built-in problem or the folder that `name` stands for.
pub fn open(name: &Path, overrides: &Overrides, languages: &Languages) -> Result<Problem> {
    let mut problem = match BUILT_IN.iter().find(|entry| name.as_os_str() == entry.facts.name) {
        Some(entry) => (entry.load)(),
        None if name.is_dir() => folder::open(name, overrides, languages)?,
        None => {
            let known = BUILT_IN.map(|entry| entry.facts.name).join(", ");
            bail!("unknown problem `{}`: expected {known}, or a folder such as `.`", name.display())
        }
    };
    overrides.apply(&mut problem)?;
    described::apply(overrides, &mut problem)?;
    Ok(problem)
}
