//! How a program is to be built and run.

use std::path::PathBuf;

use crate::model::Limits;

#[derive(Debug, Clone)]
pub struct BuildOptions {
    pub limits: Limits,
    pub sanitize: bool,
    pub includes: Includes,
    /// Whether to use the language that judges use for the source, such as PyPy for Python.
    pub as_judges_do: bool,
    /// Whether it is a program of the problem's, which may read the data files that it names.
    pub reads_data: bool,
}

/// Where compilers look for headers.
#[derive(Debug, Clone, Default)]
pub struct Includes {
    /// The problem's own folder. It is searched after the system's, so that a stray file named
    /// `random` or `stack` cannot stand in for a standard header.
    pub home: Option<PathBuf>,
    /// The folders that the user named.
    pub given: Vec<PathBuf>,
}

impl Includes {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.home.iter().chain(&self.given)
    }
}
