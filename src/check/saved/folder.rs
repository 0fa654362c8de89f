//! Saves failures, and finds those that were saved before.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{first_key, key};
use crate::build::Languages;
use crate::files;
use crate::hash::Hash;
use crate::model::{Case, CaseId, Fault, case_id};
use crate::problem::{Groups, Problem, test_files};

pub struct Saved {
    out: PathBuf,
    folder: PathBuf,
    /// Where 0.1.0 saved this problem's failures, if that is another folder and it exists.
    first_folder: Option<PathBuf>,
}

impl Saved {
    pub fn new(out: &Path, problem: &Problem, languages: &Languages) -> Result<Self> {
        let folder = out.join(key::of(problem, languages)?);
        let first_key = out.is_dir().then(|| first_key::of(problem)).transpose()?;
        let first_folder =
            first_key.map(|key| out.join(key)).filter(|first| *first != folder && first.is_dir());
        Ok(Self { out: out.into(), folder, first_folder })
    }

    fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.first_folder.iter().chain([&self.folder])
    }

    /// The saved inputs, smallest first.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = Vec::new();
        for folder in self.folders().filter(|folder| folder.is_dir()) {
            inputs.extend(test_files::find_any(folder)?.tests.into_iter().map(|test| test.input));
        }
        inputs.sort_by_cached_key(|path| path.metadata().map_or(0, |file| file.len()));
        Ok(inputs)
    }

    /// The ID in a saved input's name, if the file is still that case.
    pub fn id_of(case: &Case) -> Option<CaseId> {
        let id: CaseId = case.path.as_ref()?.file_stem()?.to_str()?.parse().ok()?;
        id.names(case.hash).then_some(id)
    }

    /// Saves a case with a solution's output, and returns the input's path.
    pub fn save(&self, case: &Case, solution: &str, output: &[u8]) -> Result<PathBuf> {
        // One input may fail in several groups, each with its own flags.
        let hash = match &*case.group.name {
            "" => case.hash,
            group => Hash::of_parts([group.as_bytes(), &case.input]),
        };
        let hash = hash.hex(8);
        let input = match (&case.id, &case.path) {
            (_, Some(path))
                if self.folders().any(|own| path.starts_with(own)) && !case.was_cleaned =>
            {
                path.clone()
            }
            (Some(id), _) => self.folder.join(format!("{id}.in")),
            (None, Some(path)) => {
                let name = path.file_name().unwrap_or_default();
                self.folder.join(format!("stored-{hash}")).join(name).with_extension("in")
            }
            (None, None) => self.folder.join(format!("input-{hash}.in")),
        };
        files::write(&input.with_extension("ans"), case.answer.bytes())?;
        files::write(&self.folder.join(test_files::SAVED_MARK), b"")?;
        if !case.group.name.is_empty() {
            files::write(&Groups::file_beside(&input), &serde_json::to_vec_pretty(&*case.group)?)?;
        }
        files::write(&output_path(&input, solution), output)?;
        files::write(&input, &case.input)?;
        Ok(input)
    }

    /// Saves the input of a fault apart from the failures, so that it is not run again.
    pub fn save_fault(&self, fault: &Fault) -> Result<Option<PathBuf>> {
        let Some(input) = &fault.input else { return Ok(None) };
        let path = self.out.join(format!("fault-{}.in", Hash::of(input).hex(8)));
        files::write(&path, input)?;
        Ok(Some(path))
    }
}

pub fn output_path(input: &Path, solution: &str) -> PathBuf {
    // A name that had to be cut or flattened could be another solution's too.
    let word = case_id::word(solution.trim_start_matches("./"));
    let is_plain = solution.trim_start_matches("./").replace('.', "_") == word;
    let last = case_id::word(solution.rsplit('/').next().unwrap_or_default());
    let name = if is_plain {
        word
    } else {
        format!("{last:.40}-{}", Hash::of(solution.as_bytes()).hex(4))
    };
    input.with_extension(format!("{name}.out"))
}
