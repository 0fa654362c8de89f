//! A user's program with the local files that it needs, laid flat so that it builds anywhere.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use casesmith_checkers::text::clean;

use super::java::JavaFile;
use super::needs;
use crate::files;
use crate::problem::case_id::word;

/// casesmith defines the macro for the compiler, and not every judge does.
const AS_ON_JUDGE: &[u8] = b"#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
    Go,
    JavaScript,
    /// It starts with `#!`.
    Script,
}

impl Language {
    /// With the extension that judges know it by.
    fn of(path: &Path) -> Option<(Self, &'static str)> {
        Some(match path.extension()?.to_str()? {
            "c" => (Self::C, "c"),
            "cpp" | "cc" | "cxx" | "c++" | "C" => (Self::Cpp, "cpp"),
            "py" | "py3" | "pypy" => (Self::Python, "py"),
            "java" => (Self::Java, "java"),
            "rs" => (Self::Rust, "rs"),
            "go" => (Self::Go, "go"),
            "js" | "cjs" => (Self::JavaScript, "js"),
            "mjs" => (Self::JavaScript, "mjs"),
            _ => return None,
        })
    }
}

pub struct Bundle {
    pub language: Language,
    /// Of the file or folder.
    pub stem: String,
    pub extension: &'static str,
    /// Of the main file.
    pub text: Vec<u8>,
    /// In Java, the class to run.
    pub main_stem: String,
    pub others: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    pub fn read(path: &Path, includes: &[PathBuf]) -> Result<Self> {
        let mut sources = vec![path.to_owned()];
        if path.is_dir() {
            sources = files::list(path)?;
            sources.retain(|source| Language::of(source).is_some());
            sources.sort_by_key(|source| !stem(source).eq_ignore_ascii_case("main"));
        }
        let (main, rest) = sources.split_first().context("it has no source file")?;
        let (language, extension) = match Language::of(main) {
            Some(known) => known,
            None if files::read(main)?.starts_with(b"#!") => (Language::Script, "script"),
            None => bail!("it is not source code in C, C++, Python, Java, Rust, Go or JavaScript"),
        };
        if language == Language::Java {
            return Self::of_java(stem(path), &sources);
        }
        let mut gatherer =
            Gatherer { language, includes, names: HashMap::new(), files: BTreeMap::new() };
        let text = gatherer.rewritten(main)?;
        for source in rest {
            gatherer.take(source, false)?;
        }
        let others = gatherer.files;
        Ok(Self { language, stem: stem(path), extension, text, main_stem: stem(main), others })
    }

    fn of_java(own_stem: String, sources: &[PathBuf]) -> Result<Self> {
        let (mut main, mut others) = (None, BTreeMap::new());
        for source in sources {
            let file = JavaFile::new(&clean(&files::read(source)?))?;
            let stem = stem(source);
            match file.main_class(&stem).cloned() {
                Some(class) if main.is_none() => main = Some((class, file.text.into_bytes())),
                _ => {
                    let name = format!("{}.java", file.public_class.unwrap_or(stem));
                    others.insert(name, file.text.into_bytes());
                }
            }
        }
        let (main_stem, text) = main.context(
            "judges run the class that a file is named for, so `main` must be in the public class",
        )?;
        Ok(Self {
            language: Language::Java,
            stem: own_stem,
            extension: "java",
            text,
            main_stem,
            others,
        })
    }

    /// Why a judge could not run it as a submission.
    pub fn unfit_to_submit(&self) -> Option<&'static str> {
        match self.language {
            Language::Script => Some("judges run no scripts"),
            Language::JavaScript if self.extension == "mjs" => Some("judges take no .mjs files"),
            Language::Java if !self.others.is_empty() && self.main_stem != "Main" => {
                Some("judges start a Java program of several files at the class `Main`")
            }
            _ => None,
        }
    }

    pub fn is_script(&self) -> bool {
        self.language == Language::Script
    }

    /// Judges start at the file named `main`, but a Java file must keep the name of its class.
    pub fn main_in_folder(&self) -> String {
        let stem = if self.language == Language::Java { &self.main_stem } else { "main" };
        format!("{stem}.{}", self.extension)
    }
}

/// As a package allows it.
fn stem(path: &Path) -> String {
    match word(&path.file_stem().unwrap_or_default().to_string_lossy()).trim_matches(['_', '-']) {
        "" => "program".into(),
        stem => stem.into(),
    }
}

struct Gatherer<'a> {
    language: Language,
    includes: &'a [PathBuf],
    /// The name in the bundle of each file taken, by its real path.
    names: HashMap<PathBuf, String>,
    files: BTreeMap<String, Vec<u8>>,
}

impl Gatherer<'_> {
    /// Gives its name in the bundle.
    fn take(&mut self, path: &Path, is_header: bool) -> Result<String> {
        let real = path.canonicalize()?;
        if let Some(name) = self.names.get(&real) {
            return Ok(name.clone());
        }
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if is_header {
            // A judge would compile an included `.cpp` file by itself as well.
            let ending =
                if path.extension().is_some_and(|found| found == "hpp") { "hpp" } else { "h" };
            let mut stem = stem(path);
            while self.names.values().any(|taken| *taken == format!("{stem}.{ending}")) {
                stem += "2";
            }
            name = format!("{stem}.{ending}");
        }
        self.names.insert(real, name.clone());
        let text = self.rewritten(path)?;
        self.files.insert(name.clone(), text);
        Ok(name)
    }

    /// The file's text. Takes what it includes or imports, and points it to that.
    fn rewritten(&mut self, path: &Path) -> Result<Vec<u8>> {
        let folder = path.parent().unwrap_or(path);
        let mut text = Vec::new();
        for line in clean(&files::read(path)?).split_inclusive(|&byte| byte == b'\n') {
            let readable = String::from_utf8_lossy(line);
            let mut line = line.to_vec();
            match self.language {
                Language::C | Language::Cpp => {
                    if let Some((written, header)) = self.local_header(&readable, folder) {
                        let name = format!("\"{}\"", self.take(&header, true)?);
                        line = readable.replacen(written, &name, 1).into_bytes();
                    }
                }
                Language::Python => {
                    let modules = imports(&readable).map(|name| folder.join(format!("{name}.py")));
                    for module in modules.filter(|module| module.is_file() && module != path) {
                        self.take(&module, false)?;
                    }
                }
                Language::JavaScript => {
                    self.take_beside(folder, needs::of_javascript(&readable, folder))?
                }
                Language::Rust => {
                    self.take_beside(folder, needs::of_rust(&readable, folder, &stem(path)))?
                }
                _ => {}
            }
            text.extend(line);
        }
        if matches!(self.language, Language::C | Language::Cpp)
            && memchr::memmem::find(&text, b"ONLINE_JUDGE").is_some()
            && !text.starts_with(AS_ON_JUDGE)
        {
            text.splice(..0, AS_ON_JUDGE.iter().copied());
        }
        Ok(text)
    }

    /// A bundle is flat, and only an `#include` is rewritten to suit that.
    fn take_beside(&mut self, folder: &Path, needed: Vec<PathBuf>) -> Result<()> {
        for name in needed {
            let is_beside = name.strip_prefix(".").unwrap_or(&name).components().count() == 1;
            ensure!(
                is_beside,
                "it needs {}, which is not beside it; move it there",
                name.display()
            );
            self.take(&folder.join(name), false)?;
        }
        Ok(())
    }

    /// The name in an `#include` with its quotes or brackets, and the user's file that it means.
    fn local_header<'l>(&self, line: &'l str, folder: &Path) -> Option<(&'l str, PathBuf)> {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        let rest = rest.trim_start();
        let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        let beside = rest.starts_with('"').then_some(folder);
        let folders = beside.into_iter().chain(self.includes.iter().map(PathBuf::as_path));
        let header = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
        Some((&rest[..name.len() + 2], header))
    }
}

/// The modules that a line of Python may import.
fn imports(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_start();
    let list = line.strip_prefix("import ").or(line.strip_prefix("from ")).unwrap_or_default();
    list.split(',').filter_map(|item| item.split([' ', ';', '\n']).find(|word| !word.is_empty()))
}
