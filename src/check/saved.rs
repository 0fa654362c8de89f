//! Failures on disk: `OUT/PROBLEM/NAME.in`, `NAME.ans` and `NAME.SOLUTION.out`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::hash::Hash;
use crate::judge::{Case, Fault};
use crate::problem::Problem;
use crate::problem::case_id::{self, CaseId};

pub struct Saved {
    out: PathBuf,
    folder: PathBuf,
}

impl Saved {
    pub fn new(out: &Path, problem: &Problem) -> Result<Self> {
        Ok(Self { out: out.into(), folder: out.join(problem.key()?) })
    }

    /// The saved inputs, smallest first.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = if self.folder.is_dir() { files::walk(&self.folder)? } else { Vec::new() };
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        inputs.sort_by_cached_key(|path| path.metadata().map_or(0, |file| file.len()));
        Ok(inputs)
    }

    /// The ID in a saved input's name, if the file is still that case.
    pub fn id_of(case: &Case) -> Option<CaseId> {
        let id: CaseId = case.path.as_ref()?.file_stem()?.to_str()?.parse().ok()?;
        id.names(case.hash).then_some(id)
    }

    /// Returns the input's path.
    pub fn save(&self, case: &Case, solution: &str, output: &[u8]) -> Result<PathBuf> {
        let hash = case.hash.hex(8);
        let input = match (&case.id, &case.path) {
            (_, Some(path)) if path.starts_with(&self.folder) && !case.was_cleaned => path.clone(),
            (Some(id), _) => self.folder.join(format!("{id}.in")),
            (None, Some(path)) => {
                let name = path.file_name().unwrap_or_default();
                self.folder.join(format!("stored-{hash}")).join(name).with_extension("in")
            }
            (None, None) => self.folder.join(format!("input-{hash}.in")),
        };
        files::write(&input.with_extension("ans"), &case.answer)?;
        files::write(&output_path(&input, solution), output)?;
        files::write(&input, &case.input)?;
        Ok(input)
    }

    /// Kept apart from failures, so that it is not run again.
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
