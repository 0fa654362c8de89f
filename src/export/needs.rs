//! The local files that a line of JavaScript or Rust needs.

use std::path::{Path, PathBuf};

/// What the line has in quotes.
fn quoted(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'', '`']).skip(1).step_by(2)
}

fn is_code_with(line: &str, signs: &[&str]) -> bool {
    !line.trim_start().starts_with("//") && signs.iter().any(|sign| line.contains(sign))
}

/// Relative to `folder`, which holds the source.
pub fn of_javascript(line: &str, folder: &Path) -> Vec<PathBuf> {
    let is_import = is_code_with(line, &["require", "import", "from"]);
    let names = quoted(line)
        .filter(|name| is_import && (name.starts_with("./") || name.starts_with("../")));
    let resolve = |name: &str| {
        let tried = ["", ".js", ".json", "/index.js"].map(|ending| format!("{name}{ending}"));
        tried.into_iter().map(PathBuf::from).find(|path| folder.join(path).is_file())
    };
    names.filter_map(resolve).collect()
}

/// Relative to `folder`, which holds the source whose name has the `stem`.
pub fn of_rust(line: &str, folder: &Path, stem: &str) -> Vec<PathBuf> {
    let mut tried = Vec::new();
    if is_code_with(line, &["include!", "include_str!", "include_bytes!", "#[path"]) {
        tried.extend(quoted(line).map(String::from));
    }
    for statement in line.split("//").next().unwrap_or_default().split(';') {
        if let [.., "mod", name] = statement.split_whitespace().collect::<Vec<_>>()[..] {
            let places = [name.to_owned(), format!("{stem}/{name}")];
            tried.extend(places.iter().flat_map(|at| [format!("{at}.rs"), format!("{at}/mod.rs")]));
        }
    }
    tried.into_iter().map(PathBuf::from).filter(|path| folder.join(path).is_file()).collect()
}
