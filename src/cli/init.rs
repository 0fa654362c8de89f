//! `casesmith init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::options::invoked_as;
use super::outcome::Outcome;
use super::output;
use crate::problem::registry::BUILT_IN;
use crate::problem::{config, described};
use crate::report::text::escape;

/// Write a small working problem of your own, to edit
#[derive(Args)]
#[command(after_help = "Examples:\n  casesmith init sums\n  casesmith init . --language python")]
pub struct Init {
    /// The folder, which is made if needed; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(long, default_value = "cpp")]
    language: ExampleLanguage,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExampleLanguage {
    Cpp,
    Python,
}

struct Example {
    extension: &'static str,
    reference: &'static str,
    solution: &'static str,
    /// What the wrong solution has a 0 for.
    first_best: &'static str,
}

macro_rules! example {
    ($extension:literal, $first_best:literal) => {
        Example {
            extension: $extension,
            reference: include_str!(concat!("init/brute.", $extension)),
            solution: include_str!(concat!("init/sol.", $extension)),
            first_best: $first_best,
        }
    };
}

impl Example {
    fn files(&self) -> Vec<(String, String)> {
        let Self { extension, reference, solution, .. } = *self;
        let wrong = solution.replace(self.first_best, "0");
        let programs = [("brute", reference), ("sol", solution), ("wrong", &wrong)].into_iter();
        let programs = programs.map(|(stem, text)| (format!("{stem}.{extension}"), text.into()));
        let others = [
            (config::FILE.into(), include_str!("init/casesmith.toml").replace("EXT", extension)),
            (described::FILE.into(), include_str!("init/input.spec").into()),
            ("samples/1.in".into(), include_str!("init/sample.in").into()),
        ];
        others.into_iter().chain(programs).collect()
    }
}

impl Init {
    pub fn run(&self) -> Result<Outcome> {
        let example = match self.language {
            ExampleLanguage::Cpp => example!("cpp", "LLONG_MIN"),
            ExampleLanguage::Python => example!("py", "numbers[0]"),
        };
        let files = example.files();
        for path in files.iter().map(|(name, _)| self.folder.join(name)) {
            let is_free = path.symlink_metadata().is_err();
            ensure!(
                is_free,
                "{} exists, so nothing was written; choose another folder",
                path.display()
            );
        }
        for (name, text) in &files {
            let path = self.folder.join(name);
            create(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }

        let problem = self.as_problem();
        let wrong = problem.join(format!("wrong.{}", example.extension));
        let words = [&invoked_as(), "check", &problem.to_string_lossy(), &wrong.to_string_lossy()];
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        output::report(&format!(
            "Wrote {} in {}.\nCatch the wrong solution with:\n\n    {}\n",
            names.join(", "),
            escape(self.folder.display().to_string()),
            escape(shlex::try_join(words)?)
        ))?;
        Ok(Outcome::Fine)
    }

    /// The folder, spelled so that it is taken neither for a built-in problem nor for an option.
    fn as_problem(&self) -> PathBuf {
        let name = self.folder.to_string_lossy();
        let misleads =
            name.starts_with('-') || BUILT_IN.iter().any(|entry| entry.facts.name == name);
        Path::new(if misleads { "." } else { "" }).join(&self.folder)
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::create_new(path)?.write_all(text.as_bytes())
}
