//! Which folders and names the package format gives a meaning.

use std::path::{Path, PathBuf};

pub const METADATA_FILE: &str = "problem.yaml";
pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
/// The other folders of `data` test the validators, and hold illegal inputs.
const JUDGED_GROUPS: [&str; 2] = ["sample", "secret"];

pub fn is_package(folder: &Path) -> bool {
    [METADATA_FILE, DOMJUDGE_FILE].iter().any(|name| folder.join(name).exists())
}

/// Whether a judge heeds a file of this name. Editors' backups have names that it ignores.
pub fn is_legal_name(name: &str) -> bool {
    !name.starts_with('-') && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-+".contains(c))
}

/// The path of `folder` from a package's `data`, if it is that folder or lies below it.
pub fn data_folder(folder: &Path) -> Option<PathBuf> {
    let real = folder.canonicalize().ok()?;
    let is_data = |above: &&Path| above.ends_with("data") && above.parent().is_some_and(is_package);
    Some(real.strip_prefix(real.ancestors().find(is_data)?).ok()?.into())
}

/// Whether submissions are judged on what lies at this path from `data`.
pub fn is_judged(path: &Path) -> bool {
    JUDGED_GROUPS.iter().any(|group| path.starts_with(group))
}

/// Whether a judge takes the file at this path from `data` for an input.
pub fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|found| found == "in")
        && path.iter().all(|name| name.to_str().is_some_and(is_legal_name))
}
