//! What says which inputs a problem has. People reuse one folder for many problems, so saved
//! failures are kept under a hash of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Helper, Maker, Problem, Role, case_id};
use crate::files;
use crate::hash::Hash;

/// A longer file is data or an executable, and is not searched for names.
const LONGEST_SOURCE: usize = 1 << 20;

impl Problem {
    /// Names the folder of saved failures.
    pub fn key(&self) -> Result<String> {
        let mut parts = Vec::new();
        for generator in &self.generators {
            if let Maker::Program(_) = generator.maker {
                let ends = generator.sizes.as_ref().map(|sizes| sizes.allowed.clone().into_inner());
                parts.push(format!("{} {ends:?}", generator.name));
            }
        }
        for helper in self.helpers() {
            if matches!(helper.role, Role::Generator | Role::Validator) {
                parts.extend(contents(helper, &self.includes)?.iter().map(|hash| hash.hex(64)));
                parts.push(helper.arguments.join("\0"));
            }
        }
        Ok(match (self.builtin, parts.is_empty()) {
            (Some(_), true) => self.name.clone(),
            _ => format!("{}-{}", case_id::word(&self.name), Hash::of_parts(parts).hex(8)),
        })
    }
}

/// Of a program's files, and of the headers, modules and data that it names, however indirectly.
fn contents(helper: &Helper, includes: &[PathBuf]) -> Result<Vec<Hash>> {
    let mut waiting = files::of_program(&helper.path)?;
    let arguments = helper.arguments.iter().filter_map(|word| word.rsplit('=').next());
    waiting.extend(arguments.flat_map(|word| find(word, helper.folder.as_deref())));
    let (mut seen, mut hashes) = (BTreeSet::new(), Vec::new());
    while let Some(file) = waiting.pop() {
        if !seen.insert(file.canonicalize()?) {
            continue;
        }
        let bytes = files::read(&file)?;
        hashes.push(Hash::of(&bytes));
        if bytes.len() <= LONGEST_SOURCE {
            let shared = helper.folder.iter().chain(includes).map(PathBuf::as_path);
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
