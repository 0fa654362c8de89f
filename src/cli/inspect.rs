//! `casesmith solve`, `validate` and `show`: the commands about one input and no solution.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casesmith_checkers::text::{clean, expect_exact};
use clap::Args;

use super::options::{Common, ProblemName};
use super::outcome::Outcome;
use super::{output, replay};
use crate::files;
use crate::judge::{Desk, Origin};
use crate::problem::stored::{self, StoredTest};
use crate::report::html;
use crate::report::text::{self, BAD, GOOD, HEADING, escape, paint};
use crate::run::Start;

/// Print the reference answer
#[derive(Args)]
#[command(
    after_help = "Examples:\n  casesmith solve snake game.in\n  casesmith gen cube | casesmith solve cube"
)]
pub struct Solve {
    #[command(flatten)]
    name: ProblemName,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let engine = self.common.engine(&self.name)?;
        let origin = Origin::Stored(StoredTest { input: self.file, answer: None });
        let case =
            engine.at_desk(|desk| desk.legal_input(&origin).and_then(|case| desk.solved(case)))?;
        output::data(&case.answer).map(|()| Outcome::Fine)
    }
}

/// Say whether inputs are legal, and if not, where and why
#[derive(Args)]
#[command(after_help = "Example:\n  casesmith validate cube tests/*.in --strict")]
pub struct Validate {
    #[command(flatten)]
    name: ProblemName,
    /// `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Allow only a judge's exact bytes: no CRs or byte-order mark, a final newline, and for a built-in problem no stray blanks
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    common: Common,
}

impl Validate {
    pub fn run(&self) -> Result<Outcome> {
        let engine = &self.common.engine(&self.name)?;
        let name = &engine.problem.name;
        ensure!(
            !engine.problem.validators.is_empty(),
            "{name} has no validator: add a validator.* file, or pass --validator"
        );
        let objections = engine.workers.map(&self.files, |station, path| {
            let read = if self.strict {
                files::read(path)
            } else {
                stored::read_clean(path).map(|read| read.0)
            };
            let desk = &mut Desk::new(engine, station, Start::Fresh);
            Ok(read.and_then(|input| self.objection(desk, path, &input)))
        })?;
        let mut outcome = Outcome::Fine;
        for (path, objection) in self.files.iter().zip(objections) {
            let path = escape(path.as_os_str().as_encoded_bytes());
            outcome = outcome.max(Outcome::settle(objection.and_then(|objection| {
                match objection {
                    Some(why) => output::report(&format!(
                        "{path}: {}: {}\n",
                        paint(BAD, "illegal"),
                        escape(why)
                    ))
                    .map(|()| Outcome::Finding),
                    None if self.common.quiet => Ok(Outcome::Fine),
                    None => output::report(&format!("{path}: {}\n", paint(GOOD, "valid")))
                        .map(|()| Outcome::Fine),
                }
            })));
        }
        Ok(outcome)
    }

    fn objection(&self, desk: &mut Desk, path: &Path, input: &[u8]) -> Result<Option<String>> {
        if self.strict {
            let exact = files::with_final_newline(&clean(input));
            if let Err(error) = expect_exact(input, &exact) {
                return Ok(Some(error.to_string()));
            }
        }
        desk.validate(&desk.engine.problem.test_flags.of(path), input, self.strict)
    }
}

/// Draw an input and what happens in it
#[derive(Args)]
#[command(
    after_help = "Examples:\n  casesmith show cube small.in\n  casesmith show snake game.in --html game.html"
)]
pub struct Show {
    #[command(flatten)]
    name: ProblemName,
    /// An input file (`-` is standard input), or a case ID
    file: PathBuf,
    /// Write a page with a player that steps through it, instead of drawing it
    #[arg(long, value_name = "FILE", value_parser = output::html_path())]
    html: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Show {
    pub fn run(&self) -> Result<Outcome> {
        let engine = self.common.engine(&self.name)?;
        let problem = &engine.problem;
        let origin = replay::origin(problem, &self.file)?;
        let case = engine.at_desk(|desk| desk.case(&origin))?;
        if let Some(path) = &self.html {
            let page = html::of_case(problem, &case)?;
            return files::write(path, page.as_bytes()).map(|()| Outcome::Fine);
        }
        let drawing = match problem.rules() {
            Some(rules) => text::escape_lines(&rules.draw(&case.input)?) + "\n",
            None => {
                let parts = [("Input", &case.input), ("Answer", &case.answer)];
                parts
                    .map(|(title, bytes)| {
                        format!("{}\n{}", paint(HEADING, title), text::excerpt(bytes, 40))
                    })
                    .join("\n")
            }
        };
        output::report(&drawing).map(|()| Outcome::Fine)
    }
}
