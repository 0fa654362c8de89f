//! Reading the suites that tests make.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;

use super::Folder;

pub fn manifest(folder: &Folder, suite: &str) -> Value {
    serde_json::from_str(&folder.read(format!("{suite}/manifest.json"))).unwrap()
}

pub fn names(folder: &Folder, suite: &str) -> Vec<String> {
    let manifest = manifest(folder, suite);
    let tests = manifest["tests"].as_array().unwrap().iter();
    tests.map(|test| test["name"].as_str().unwrap().into()).collect()
}

/// Every file in and below a folder, hidden ones too.
pub fn snapshot(folder: &Folder, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let root = folder.path(name);
    let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let paths = entries.map(|entry| entry.path().to_owned()).filter(|path| path.is_file());
    paths
        .map(|path| (path.strip_prefix(&root).unwrap().into(), std::fs::read(path).unwrap()))
        .collect()
}
