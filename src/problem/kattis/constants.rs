//! The `{{name}}` sequences that a 2025-09 package may have in its programs and settings.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use crate::build::Cache;
use crate::files;

/// Each sequence with its text.
#[derive(Default)]
pub struct Constants(Vec<(String, String)>);

/// A scalar of a YAML file, as a word.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

impl Constants {
    /// Reads the value of the key `constants`.
    pub fn new(defined: &Value) -> Self {
        let mut sequences = Vec::new();
        let mut add =
            |name: &str, value| sequences.push((["{{", name, "}}"].concat(), text_of(value)));
        for (name, constant) in defined.as_object().into_iter().flatten() {
            let value = constant.get("value").unwrap_or(constant);
            add(name, value);
            add(&format!("{name}.value"), value);
            for (variant, value) in constant.as_object().into_iter().flatten() {
                add(&format!("{name}.{variant}"), value);
            }
        }
        Self(sequences)
    }

    pub fn fill(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, (sequence, value)| text.replace(sequence, value))
    }

    /// Returns the program itself if it uses no constant, or else a filled copy in the cache.
    pub fn fill_program(&self, path: &Path) -> Result<PathBuf> {
        if self.0.is_empty() {
            return Ok(path.into());
        }
        let above = path.parent().unwrap_or(path);
        let (mut copies, mut changed) = (Vec::new(), false);
        for file in files::of_program(path)? {
            let bytes = files::read(&file)?;
            let filled =
                str::from_utf8(&bytes).map_or(bytes.clone(), |text| self.fill(text).into());
            changed |= filled != bytes;
            copies.push((file.strip_prefix(above)?.to_owned(), filled));
        }
        if !changed {
            return Ok(path.into());
        }
        let copies: Vec<_> =
            copies.iter().map(|(name, bytes)| (name.clone(), &bytes[..])).collect();
        let folder = Cache::open()?.folder_of(&copies)?;
        Ok(folder.join(path.strip_prefix(above)?))
    }
}
