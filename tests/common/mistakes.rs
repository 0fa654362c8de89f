//! The wrong solutions of `cases/PROBLEM/wrong.toml`, written out as source files.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Mistake {
    pub name: String,
    base: String,
    edits: Vec<Edit>,
    /// The measures of the smallest input that it fails.
    pub smallest: BTreeMap<String, usize>,
    #[serde(skip)]
    pub path: PathBuf,
}

#[derive(Deserialize)]
struct Edit {
    find: String,
    replace: String,
}

/// The files stay in one place, so that all tests share their builds.
pub fn of(problem: &str) -> Vec<Mistake> {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(problem);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes").join(problem);
    fs::create_dir_all(&folder).unwrap();
    let list = fs::read_to_string(cases.join("wrong.toml")).unwrap();
    let mut tables: BTreeMap<String, Vec<Mistake>> = toml::from_str(&list).unwrap();
    let mut mistakes = tables.remove("mistake").unwrap();
    for mistake in &mut mistakes {
        let base = cases.join(&mistake.base);
        let mut source = fs::read_to_string(&base).unwrap();
        for Edit { find, replace } in &mistake.edits {
            assert_eq!(source.matches(find).count(), 1, "{}: {find}", mistake.name);
            source = source.replace(find, replace);
        }
        mistake.path = folder.join(&mistake.name).with_extension(base.extension().unwrap());
        if fs::read_to_string(&mistake.path).ok().as_ref() != Some(&source) {
            let mut file = tempfile::NamedTempFile::new_in(&folder).unwrap();
            file.write_all(source.as_bytes()).unwrap();
            file.persist(&mistake.path).unwrap();
        }
    }
    mistakes
}
