//! `casesmith describe`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use casesmith_checkers::draft::draft;
use clap::Args;

use super::outcome::Outcome;
use super::output;
use crate::files;
use crate::problem::test_files;
use crate::units::count;

/// How many inputs a draft is made from. Of more, the shortest are taken.
const MOST_INPUTS: usize = 30;

/// Print a draft of input.spec, inferred from sample inputs
#[derive(Args)]
#[command(
    after_help = "Examples:\n  casesmith describe samples > input.spec\n  casesmith describe 1.in 2.in"
)]
pub struct Describe {
    /// Folders of tests, or input files; `-` is standard input
    #[arg(default_value = ".", value_name = "DIR or FILE")]
    paths: Vec<PathBuf>,
}

impl Describe {
    pub fn run(&self) -> Result<Outcome> {
        let mut paths = Vec::new();
        for path in &self.paths {
            let found = test_files::find_file_or_folder(path)?;
            paths.extend(found.tests.into_iter().map(|test| test.input));
        }
        paths.sort_by_cached_key(|path| path.metadata().map_or(0, |file| file.len()));
        if paths.len() > MOST_INPUTS {
            output::say(&format!(
                "note: of {}, the {MOST_INPUTS} shortest are used\n",
                count(paths.len() as u64, "input")
            ));
        }
        let mut inputs = Vec::new();
        for path in paths.iter().take(MOST_INPUTS) {
            let (input, _) = files::read_clean(path)?;
            ensure!(
                !input.trim_ascii().is_empty(),
                "{} is empty, so it shows no layout",
                path.display()
            );
            inputs.push(input);
        }
        let inputs = Vec::from_iter(inputs.iter().map(Vec::as_slice));
        output::data(draft(&inputs).as_bytes()).map(|()| Outcome::Fine)
    }
}
