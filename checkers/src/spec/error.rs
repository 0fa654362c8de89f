//! What is wrong with a description.

use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SpecError {
    /// The lines at fault, from 1. There may be none.
    pub lines: Vec<usize>,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, SpecError>;

impl SpecError {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self { lines: vec![line], message: message.into() }
    }

    /// Makes an error that blames several lines, given in any order and with repeats.
    pub fn across(lines: impl IntoIterator<Item = usize>, message: impl Into<String>) -> Self {
        let mut lines = Vec::from_iter(lines);
        lines.sort_unstable();
        lines.dedup();
        Self { lines, message: message.into() }
    }

    /// Writes the error with the lines of `text` that it is about. `file` names that text.
    pub fn render(&self, file: &str, text: &str) -> String {
        let written: Vec<_> = text.lines().collect();
        let quoted =
            self.lines.iter().filter_map(|&number| Some((number, written.get(number - 1)?)));
        let quoted: Vec<_> = quoted.collect();
        let place = match &quoted[..] {
            [] => String::new(),
            [(only, _)] => format!(", line {only}"),
            [others @ .., (last, _)] => {
                let others: Vec<_> = others.iter().map(|(number, _)| number.to_string()).collect();
                format!(", lines {} and {last}", others.join(", "))
            }
        };
        let quote = |(number, line): &(usize, &&str)| format!("\n{number} | {:.200}", line.trim());
        format!("{file}{place}: {}{}", self.message, String::from_iter(quoted.iter().map(quote)))
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl std::error::Error for SpecError {}
