//! The key under which 0.1.0 saved failures, so that they are still found. It is part of a stored
//! format: its guesses at a source's files must stay as they are, however good or bad.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::key;
use crate::files;
use crate::hash::Hash;
use crate::problem::{Problem, RoleProgram};

/// A longer file is data or an executable, and is not searched for names.
const LONGEST_SOURCE: usize = 1 << 20;

pub fn of(problem: &Problem) -> Result<String> {
    let includes: Vec<_> = problem.includes.all().cloned().collect();
    key::with(problem, |program| contents(program, &includes))
}

/// Hashes a program's files, and all that they seem to name, however indirectly.
fn contents(program: &RoleProgram, includes: &[PathBuf]) -> Result<Vec<Hash>> {
    let mut waiting = files::of_program(&program.path)?;
    let arguments = program.arguments.iter().filter_map(|word| word.rsplit('=').next());
    waiting.extend(arguments.flat_map(|word| find(word, program.folder.as_deref())));
    let (mut seen, mut hashes) = (BTreeSet::new(), Vec::new());
    while let Some(file) = waiting.pop() {
        if !seen.insert(file.canonicalize()?) {
            continue;
        }
        let bytes = files::read(&file)?;
        hashes.push(Hash::of(&bytes));
        if bytes.len() <= LONGEST_SOURCE {
            let shared = program.folder.iter().chain(includes).map(PathBuf::as_path);
            let folders: Vec<_> = file.parent().into_iter().chain(shared).collect();
            let names = names_in(&String::from_utf8_lossy(&bytes));
            waiting.extend(names.iter().filter_map(|name| find(name, folders.iter().copied())));
        }
    }
    Ok(hashes)
}

fn find<'a>(name: &str, folders: impl IntoIterator<Item = &'a Path>) -> Option<PathBuf> {
    folders.into_iter().map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// What may be the names of files: quoted words with a dot, and imported Python modules. A wrong
/// guess only sets saved failures aside sooner than needed.
fn names_in(source: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for line in source.lines() {
        let quoted = line.split(['"', '\'', '<', '>']).skip(1);
        let is_name = |piece: &&str| piece.contains('.') && !piece.starts_with('/');
        names.extend(quoted.filter(is_name).map(String::from));
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        if matches!(words.next(), Some("import" | "from")) {
            names.extend(words.map(|module| module.trim_matches('.').replace('.', "/") + ".py"));
        }
    }
    names
}
