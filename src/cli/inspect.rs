//! `casesmith solve`, `validate` and `show`: the commands about one input and no solution.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casesmith_checkers::text::{clean, expect_exact};
use clap::Args;

use super::options::{Common, ProblemName, origin};
use super::outcome::Outcome;
use super::output;
use crate::files;
use crate::judge::{Judge, Rigor};
use crate::model::{Origin, TestFile};
use crate::problem::roles::Strictness;
use crate::report::html;
use crate::report::text::{self, BAD, GOOD, HEADING, escape, paint};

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
        let engine = self.common.answering_engine(&self.name)?;
        let origin = Origin::Stored(TestFile::without_answer(self.file));
        let case = engine
            .with_judge(|judge| judge.legal_input(&origin).and_then(|case| judge.solve(case)))?;
        output::data(case.answer.bytes()).map(|()| Outcome::Fine)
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
    /// Allow only a judge's exact bytes: no CRs or byte-order mark, a final newline, and for a built-in or described problem no stray blanks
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
            "{name} has no validator: add an input.spec or a validator.* file, or pass --validator"
        );
        // One file that cannot be read must not hide the others, so each has its own result.
        let objections = engine.workers.map(&self.files, |item, path| {
            Ok(self.objection(&mut Judge::new(engine, item, Rigor::Exact), path))
        })?;
        let outcomes = self.files.iter().zip(objections).map(|(path, objection)| {
            Outcome::settle(objection.and_then(|why| self.report(path, why)))
        });
        Ok(outcomes.max().unwrap_or(Outcome::Fine))
    }

    /// Says why the file is illegal, if it is.
    fn objection(&self, judge: &mut Judge, path: &Path) -> Result<Option<String>> {
        let group = judge.engine.problem.groups.of_file(path)?;
        if !self.strict {
            return judge.validate(&group, &files::read_clean(path)?.0, Strictness::AsSaved);
        }
        let input = files::read(path)?;
        match expect_exact(&input, &files::with_final_newline(&clean(&input))) {
            Ok(()) => judge.validate(&group, &input, Strictness::Exact),
            Err(error) => Ok(Some(error.to_string())),
        }
    }

    fn report(&self, path: &Path, objection: Option<String>) -> Result<Outcome> {
        let path = escape(path.as_os_str().as_encoded_bytes());
        match &objection {
            Some(why) => {
                output::report(&format!("{path}: {}: {}\n", paint(BAD, "illegal"), escape(why)))?
            }
            None if self.common.quiet => {}
            None => output::report(&format!("{path}: {}\n", paint(GOOD, "valid")))?,
        }
        Ok(Outcome::finding_if(objection.is_some()))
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
        let engine = self.common.answering_engine(&self.name)?;
        let problem = &engine.problem;
        let origin = origin(problem, &self.file)?;
        let case = engine.with_judge(|judge| judge.case(&origin))?;
        if let Some(path) = &self.html {
            let page = html::of_case(problem, &case)?;
            return files::write(path, page.as_bytes()).map(|()| Outcome::Fine);
        }
        let drawing = match &problem.explainer {
            Some(explainer) => text::escape_lines(&explainer.draw(&case.input)?) + "\n",
            None => {
                let parts = [("Input", &case.input[..]), ("Answer", case.answer.bytes())];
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
