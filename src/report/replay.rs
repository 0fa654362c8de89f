//! The command that runs a failure again.

use std::path::PathBuf;

use crate::build::ProgramSource;
use crate::check::summary::Failure;

/// The words of a `replay` command around the case.
pub struct Replay {
    /// The program, `replay` and the problem.
    pub before: Vec<String>,
    /// Every option that bears on a verdict.
    pub options: Vec<String>,
    pub solutions: Vec<ProgramSource>,
}

impl Replay {
    /// The command for a failure as found, by the case's ID where it has one, since that needs no file.
    pub fn of_failure(&self, solution: usize, failure: &Failure) -> Option<String> {
        let can_be_read_again = |path: &&PathBuf| path.is_file() && !path.starts_with("/dev");
        let path = failure.source.as_ref().filter(can_be_read_again).or(failure.input.as_ref());
        let case = failure
            .id
            .as_ref()
            .map(ToString::to_string)
            .or(path.map(|path| path.display().to_string()));
        self.command(solution, &case?)
    }

    pub fn of_shrunk(&self, solution: usize, failure: &Failure) -> Option<String> {
        self.command(solution, &failure.shrunk.as_ref()?.display().to_string())
    }

    pub fn command(&self, solution: usize, case: &str) -> Option<String> {
        let mut words = [&self.before[..], &[as_operand(case.into())]].concat();
        match &self.solutions[solution] {
            source @ ProgramSource::Path(_) => {
                words.extend([&[as_operand(source.name())], &self.options[..]].concat())
            }
            ProgramSource::Command(command) => {
                words.extend(self.options.iter().cloned().chain(["--".into()]));
                words.extend(command.iter().map(|word| word.to_string_lossy().into_owned()));
            }
        }
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}

/// A path as a word that no command takes for an option.
pub fn as_operand(path: String) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path }
}
