//! Finds the local files that a source needs: headers, modules and data.
//!
//! The cache, the sandbox, the key of saved failures and the exports all ask here. It reads lines,
//! not syntax trees, so a name that is computed or spread over lines is missed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::language::Syntax;
use super::options::Includes;
use super::tool::first_line;
use crate::files;
use crate::run::access::folders_in;

/// A longer file is data or an executable, and is not searched for names.
const LONGEST_SOURCE: u64 = 4 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A header or module, which may need more files in its turn.
    Code,
    /// A file whose name stands in quotes.
    Data,
}

#[derive(Debug, Clone)]
pub struct Need {
    pub kind: Kind,
    pub path: PathBuf,
    /// The name as the line has it, which for a header includes its quotes or brackets.
    pub written: String,
}

/// Looks for the needs of one program.
pub struct Finder<'a> {
    syntax: Syntax,
    includes: &'a Includes,
    /// The folder of the main source, where Python looks for modules.
    root: &'a Path,
    /// The program's working folder, where it looks for data.
    working_folder: Option<&'a Path>,
    /// The folders of headers or modules that the environment names.
    libraries: Vec<PathBuf>,
}

impl<'a> Finder<'a> {
    pub fn new(
        syntax: Syntax,
        main: &'a Path,
        includes: &'a Includes,
        working_folder: Option<&'a Path>,
    ) -> Self {
        let variables: &[_] = match syntax {
            Syntax::C => &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"],
            Syntax::Python => &["PYTHONPATH"],
            _ => &[],
        };
        let libraries = variables.iter().copied().flat_map(folders_in).collect();
        Self { syntax, includes, root: folder_of(main), working_folder, libraries }
    }

    /// All that `sources` need, however indirectly: each file once, and none of `sources`.
    pub fn all(&self, sources: &[PathBuf]) -> Result<Vec<Need>> {
        let mut seen: HashSet<_> =
            sources.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let (mut waiting, mut found) = (sources.to_vec(), Vec::new());
        while let Some(file) = waiting.pop() {
            if file.metadata().is_ok_and(|file| file.len() > LONGEST_SOURCE) || is_binary(&file) {
                continue;
            }
            let bytes = files::read(&file)?;
            // A backslash at the end of a line joins it to the next.
            for line in
                String::from_utf8_lossy(&bytes).replace("\\\r\n", " ").replace("\\\n", " ").lines()
            {
                for need in self.of_line(&file, line) {
                    if seen.insert(need.path.canonicalize()?) {
                        waiting.extend((need.kind == Kind::Code).then(|| need.path.clone()));
                        found.push(need);
                    }
                }
            }
        }
        Ok(found)
    }

    /// What one line of `file` needs.
    pub fn of_line(&self, file: &Path, line: &str) -> Vec<Need> {
        let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let comment =
            if matches!(self.syntax, Syntax::Python | Syntax::Other) { "#" } else { "//" };
        if line.starts_with(comment) {
            return Vec::new();
        }
        let code = match self.syntax {
            Syntax::C => Vec::from_iter(self.header(file, line)),
            Syntax::Python if line.contains("sys.path") => {
                [self.python_modules(line), python_folders(file, line)].concat()
            }
            Syntax::Python => self.python_modules(line),
            Syntax::JavaScript => javascript_modules(file, line),
            Syntax::Rust => rust_modules(file, line),
            Syntax::Java | Syntax::Go | Syntax::Other => Vec::new(),
        };
        if code.is_empty() { self.data(file, line) } else { code }
    }

    fn header(&self, file: &Path, line: &str) -> Option<Need> {
        let written = written_header(line)?;
        let (name, is_quoted) = (&written[1..written.len() - 1], written.starts_with('"'));
        let may_be_standard = !is_quoted && !name.contains(['.', '/']);
        let given = self.includes.given.iter().chain(&self.libraries);
        let home = self.includes.home.iter().filter(|_| !may_be_standard);
        let beside = is_quoted.then(|| folder_of(file));
        let folders = beside.into_iter().chain(given.chain(home).map(PathBuf::as_path));
        let path = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
        Some(Need { kind: Kind::Code, path, written: written.into() })
    }

    /// A package counts whole, which covers every way of importing its parts.
    fn python_modules(&self, line: &str) -> Vec<Need> {
        let mut needs = Vec::new();
        for statement in line.split('#').next().unwrap_or_default().split([';', ':']).map(str::trim)
        {
            let modules = match statement.split_once(char::is_whitespace) {
                Some(("import", list)) => list,
                Some(("from", rest)) => rest.split_whitespace().next().unwrap_or_default(),
                _ => continue,
            };
            let first_parts =
                modules.split(',').filter_map(|item| item.trim().split([' ', '.']).next());
            for name in first_parts.filter(|name| !name.is_empty()) {
                let roots =
                    [self.root].into_iter().chain(self.libraries.iter().map(PathBuf::as_path));
                let found =
                    roots.map(|root| python_files(root, name)).find(|found| !found.is_empty());
                let need = |path| Need { kind: Kind::Code, path, written: name.into() };
                needs.extend(found.into_iter().flatten().map(need));
            }
        }
        needs
    }

    fn data(&self, file: &Path, line: &str) -> Vec<Need> {
        // A shell needs no quotes around a name.
        let bare =
            line.split([' ', '\t', '<', ';', '(', ')']).filter(|_| self.syntax == Syntax::Other);
        let need = |name: &str| {
            // As in `$(dirname "$0")/name`.
            let name = name.trim_start_matches([')', '}', '/']);
            let folders = self.working_folder.into_iter().chain([folder_of(file)]);
            let path = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
            (!is_binary(&path)).then(|| Need { kind: Kind::Data, path, written: name.into() })
        };
        quoted(line)
            .chain(bare)
            .filter(|name| (1..200).contains(&name.len()))
            .filter_map(need)
            .collect()
    }
}

/// The names of the headers that a line of C includes or asks about, whether they exist or not.
pub fn mentioned_headers(line: &str) -> impl Iterator<Item = &str> {
    let is_directive = line.trim_start().starts_with('#') && line.contains("include");
    line.split(['"', '<', '>']).skip(1).step_by(2).filter(move |_| is_directive)
}

/// The name in an `#include` line, with its quotes or brackets.
fn written_header(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some(&rest[..name.len() + 2])
}

/// The module or package `name` in the folder `root`.
fn python_files(root: &Path, name: &str) -> Vec<PathBuf> {
    let (module, package) = (root.join(format!("{name}.py")), root.join(name));
    if module.is_file() && !package.join("__init__.py").is_file() {
        return vec![module];
    }
    sources_in(&package, "py")
}

fn sources_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut sources = files::walk(folder).unwrap_or_default();
    sources.retain(|path| path.extension().is_some_and(|found| found == ending));
    sources
}

/// The modules in the folders beside `file` that a line adds to `sys.path`.
fn python_folders(file: &Path, line: &str) -> Vec<Need> {
    let names = quoted(line)
        .map(|name| name.trim_matches('/'))
        .filter(|name| name.contains(char::is_alphanumeric));
    let in_folder = |name: &str| {
        let need = |path| Need { kind: Kind::Code, path, written: name.into() };
        Vec::from_iter(sources_in(&folder_of(file).join(name), "py").into_iter().map(need))
    };
    names.flat_map(in_folder).collect()
}

fn javascript_modules(file: &Path, line: &str) -> Vec<Need> {
    let is_import = ["require", "import", "from"].iter().any(|word| line.contains(word));
    let names = quoted(line)
        .filter(|name| is_import && (name.starts_with("./") || name.starts_with("../")));
    let resolve = |name: &str| {
        let tried = ["", ".js", ".json", "/index.js"].map(|ending| format!("{name}{ending}"));
        tried.into_iter().find_map(|name| code_beside(file, name))
    };
    names.filter_map(resolve).collect()
}

fn rust_modules(file: &Path, line: &str) -> Vec<Need> {
    let mut tried = Vec::new();
    if ["include!", "include_str!", "include_bytes!", "#[path"]
        .iter()
        .any(|sign| line.contains(sign))
    {
        tried.extend(quoted(line).map(String::from));
    }
    let stem = file.file_stem().unwrap_or_default().display();
    for statement in line.split("//").next().unwrap_or_default().split(';') {
        if let [.., "mod", name] = statement.split_whitespace().collect::<Vec<_>>()[..] {
            let places = [name.to_owned(), format!("{stem}/{name}")];
            tried.extend(places.iter().flat_map(|at| [format!("{at}.rs"), format!("{at}/mod.rs")]));
        }
    }
    // The modules inside `mod name { … }` lie in a folder of that name.
    let words: Vec<_> = line.split([' ', '{']).filter(|_| line.contains('{')).collect();
    for pair in words.windows(2).filter(|pair| pair[0] == "mod" && !pair[1].is_empty()) {
        let inner = sources_in(&folder_of(file).join(pair[1]), "rs").into_iter();
        tried
            .extend(inner.filter_map(|path| {
                Some(path.strip_prefix(folder_of(file)).ok()?.to_str()?.into())
            }));
    }
    tried.into_iter().filter_map(|name| code_beside(file, name)).collect()
}

fn code_beside(file: &Path, written: String) -> Option<Need> {
    let path = folder_of(file).join(&written);
    path.is_file().then_some(Need { kind: Kind::Code, path, written })
}

/// The pieces of `line` that may stand in quotes.
fn quoted(line: &str) -> impl Iterator<Item = &str> {
    let inside = line.rsplit_once(['"', '\'', '`']).map_or("", |(before, _)| before);
    inside.split(['"', '\'', '`']).skip(1)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn is_binary(path: &Path) -> bool {
    first_line(path).starts_with("\x7fELF")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needs_of(syntax: Syntax, files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            files::write(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let main = folder.path().join(files[0].0);
        let includes = Includes { home: Some(folder.path().into()), given: Vec::new() };
        let needs = Finder::new(syntax, &main, &includes, None).all(std::slice::from_ref(&main));
        let show = |need: Need| {
            format!("{:?} {}", need.kind, need.path.strip_prefix(folder.path()).unwrap().display())
        };
        let mut needs: Vec<_> = needs.unwrap().into_iter().map(show).collect();
        needs.sort();
        needs
    }

    #[test]
    fn headers_are_followed_but_a_stray_file_is_no_standard_header() {
        let main = "\u{feff} # include \"a.h\"\n#include <stack>\n// \"old.txt\"\nfopen(\"max.txt\", \"r\");";
        let files = [
            ("main.c", main),
            ("a.h", "#include <lib/b.h>\n#include \"a.h\""),
            ("lib/b.h", ""),
            ("stack", ""),
            ("old.txt", ""),
            ("max.txt", "\"old.txt\""),
        ];
        assert_eq!(needs_of(Syntax::C, &files), ["Code a.h", "Code lib/b.h", "Data max.txt"]);
    }

    #[test]
    fn a_python_package_counts_whole_however_it_is_imported() {
        let files = [
            ("main.py", "import sys; import os, one as o\ntry: from lib.two import x"),
            ("one.py", ""),
            ("lib/two.py", "from . import three"),
            ("lib/three.py", ""),
            ("lib/notes.txt", ""),
            ("x.py", ""),
        ];
        assert_eq!(
            needs_of(Syntax::Python, &files),
            ["Code lib/three.py", "Code lib/two.py", "Code one.py"]
        );
    }
}
