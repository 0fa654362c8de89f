//! The user's files that a program may read in the sandbox because they are its own.
//!
//! A stranger's source can name any file, so only what looks like code counts as its own.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::language::{Languages, Syntax};
use super::needs::{Finder, Kind, Need};
use super::options::BuildOptions;
use super::tool::first_line;
use crate::files;
use crate::run::Executable;
use crate::run::access::{holds_users_files, toolchain_of};

/// The endings of code files, besides those of the languages.
const CODE: [&str; 18] = [
    "h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc", "tpp", "txx", "def", "sh", "awk", "class",
    "jar", "so", "dll", "pyc",
];

/// How many entries below a command's folder are looked at for code, and how deep.
const MOST_ENTRIES: (usize, usize) = (2000, 4);

pub struct OwnFiles<'a> {
    pub languages: &'a Languages,
    pub options: &'a BuildOptions,
}

impl OwnFiles<'_> {
    /// The needs of `sources` that the program may read.
    pub fn needs(&self, syntax: Syntax, sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
        // Python looks for modules beside the real file, not beside a link to it.
        let main = sources[0].canonicalize()?;
        let needs = Finder::new(syntax, &main, &self.options.includes, None).all(sources)?;
        let is_own = |need: &Need| {
            let Ok(real) = need.path.canonicalize() else { return false };
            let is_bracketed_header = need.written.starts_with('<')
                && real.extension().is_none()
                && !need.written.contains("..")
                && !need.written.starts_with("</")
                && !real.file_name().is_some_and(starts_like_a_test);
            let is_json_module = need.kind == Kind::Code
                && real.extension() == Some("json".as_ref())
                && main.parent().is_some_and(|folder| real.starts_with(folder));
            self.options.reads_data || self.is_code(&real) || is_bracketed_header || is_json_module
        };
        Ok(needs.into_iter().filter(is_own).map(|need| need.path).collect())
    }

    /// The include folders that the user named, unless one holds the user's other files.
    pub fn include_folders(&self) -> impl Iterator<Item = PathBuf> {
        let includes = &self.options.includes;
        let home = includes.home.as_ref().and_then(|home| home.canonicalize().ok());
        let holds_problem = move |folder: &Path| {
            home.as_ref()
                .zip(folder.canonicalize().ok())
                .is_some_and(|(home, real)| home.starts_with(real))
        };
        includes
            .given
            .iter()
            .filter(move |folder| !holds_users_files(folder) && !holds_problem(folder))
            .cloned()
    }

    /// An executable's own libraries, or a script's interpreter and modules.
    pub fn of_executable(&self, path: &Path) -> Result<Vec<PathBuf>> {
        let mut own = vec![path.to_owned()];
        if let Some(executable) = Executable::read(path) {
            for folder in executable.library_folders {
                own.extend(self.code_in(&folder));
            }
            return Ok(own);
        }
        let first_line = first_line(path);
        let interpreter = first_line.trim_start_matches("#!").split_whitespace().next();
        own.extend(interpreter.into_iter().flat_map(|path| toolchain_of(path.as_ref())));
        for need in self.needs(self.languages.syntax_of(path), &[path.into()])? {
            // A shell script may start a program in another language.
            if let Some(language) = self.languages.by_extension(&need) {
                own.extend(self.needs(language.syntax, std::slice::from_ref(&need))?);
            }
            own.push(need);
        }
        Ok(own)
    }

    /// What the words of a command name, and the code in and below the folder that it runs in.
    pub fn of_command(&self, words: &[OsString]) -> Result<Vec<PathBuf>> {
        let mut own = self.code_in(".".as_ref());
        let walk =
            walkdir::WalkDir::new(".").max_depth(MOST_ENTRIES.1).sort_by_file_name().into_iter();
        let below = walk.filter_entry(|entry| {
            entry.depth() == 0 || !files::name(entry.path()).starts_with('.')
        });
        let is_code = |entry: &walkdir::DirEntry| {
            entry.depth() > 1 && entry.file_type().is_file() && self.is_code(entry.path())
        };
        own.extend(
            below.flatten().take(MOST_ENTRIES.0).filter(is_code).map(walkdir::DirEntry::into_path),
        );
        for word in words {
            let text = word.to_string_lossy();
            let pieces = text.split([' ', '\t', '\n', ':', '=', ';', '<', '"', '\'', '(', ')']);
            for path in pieces.map(Path::new).chain([word.as_ref()]) {
                if path.is_file() {
                    own.extend(self.of_executable(path)?);
                } else if path.is_dir() {
                    own.extend(self.code_in(path));
                }
            }
        }
        Ok(own)
    }

    /// The whole of a folder of code, or only its code files if it holds the user's other files.
    pub fn code_in(&self, folder: &Path) -> Vec<PathBuf> {
        if !holds_users_files(folder) {
            return vec![folder.into()];
        }
        let entries = files::list(folder).unwrap_or_default().into_iter();
        entries
            .filter(|path| {
                path.canonicalize().is_ok_and(|real| real.is_file() && self.is_code(&real))
            })
            .collect()
    }

    fn is_code(&self, path: &Path) -> bool {
        let is_versioned_library = files::name(path).contains(".so.");
        is_versioned_library
            || self.languages.by_extension(path).is_some()
            || path.extension().is_some_and(|found| CODE.iter().any(|known| found == *known))
    }
}

/// Whether a name without an ending could be a test's, such as `01`, or a hidden file's.
fn starts_like_a_test(name: &OsStr) -> bool {
    !name.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic)
}
