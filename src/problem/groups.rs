//! A problem's groups of tests, and which of them a file belongs to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::files;
use crate::model::Group;

#[derive(Default)]
pub struct Groups {
    usual: Arc<Group>,
    by_name: HashMap<String, Arc<Group>>,
    by_input: HashMap<PathBuf, Arc<Group>>,
}

impl Groups {
    /// The group of generated cases, and of files from elsewhere.
    pub fn usual(&self) -> &Arc<Group> {
        &self.usual
    }

    pub fn set_usual(&mut self, group: Group) {
        self.usual = group.into();
    }

    /// Puts the stored test `input` in `group`.
    pub fn insert(&mut self, input: &Path, group: Group) {
        let group = self.by_name.entry(group.name.clone()).or_insert_with(|| group.into());
        self.by_input.extend(place(input).map(|place| (place, group.clone())));
    }

    /// The problem's group of the same name as a `stored` one, whose flags may have been edited
    /// since. If there is none any more, the stored flags hold.
    pub fn current(&self, stored: Group) -> Arc<Group> {
        self.by_name.get(&stored.name).cloned().unwrap_or_else(|| stored.into())
    }

    /// The group of an input file: its own in the problem, or the one saved beside it.
    pub fn of_file(&self, input: &Path) -> Result<Arc<Group>> {
        // Most problems have none, and finding a file's place costs a system call for each folder.
        let own = (!self.by_input.is_empty()).then(|| self.by_input.get(&place(input)?));
        if let Some(group) = own.flatten() {
            return Ok(group.clone());
        }
        let beside = Self::file_beside(input);
        if !beside.is_file() {
            return Ok(self.usual.clone());
        }
        let stored = serde_json::from_str(&files::read_text(&beside)?);
        Ok(self.current(stored.with_context(|| format!("cannot use {}", beside.display()))?))
    }

    /// Where the group of a saved input is kept.
    pub fn file_beside(input: &Path) -> PathBuf {
        input.with_extension("group.json")
    }
}

/// Resolves the folder but not the file: groups share tests through links, each with its own flags.
fn place(input: &Path) -> Option<PathBuf> {
    let input = std::path::absolute(input).ok()?;
    Some(input.parent()?.canonicalize().ok()?.join(input.file_name()?))
}
