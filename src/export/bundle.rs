//! A user's program with the local files that it needs, laid out so that it builds anywhere.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use casesmith_checkers::text::clean;

use super::java::JavaFile;
use crate::build::needs::{Finder, Kind, Need};
use crate::build::{Includes, Language, Languages, Sources, Syntax};
use crate::files;
use crate::model::case_id::word;
use crate::problem::RoleProgram;

/// casesmith defines the macro for the compiler, and not every judge does.
const AS_ON_JUDGE: &[u8] = b"#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n";

#[derive(Clone)]
pub struct Bundle {
    /// Its language, or `None` for a script that starts with `#!`.
    pub language: Option<Language>,
    /// The stem of its file or folder.
    pub stem: String,
    pub extension: String,
    /// The text of the main file.
    pub text: Vec<u8>,
    /// The stem of the main file, which in Java is the class to run.
    pub main_stem: String,
    /// The other files, by their paths from the main one's folder.
    pub others: BTreeMap<String, Vec<u8>>,
    /// Whether any of them is data that it reads as it runs.
    pub has_data: bool,
}

/// Where a program's files are looked for.
#[derive(Clone, Copy)]
pub struct Bundler<'a> {
    pub languages: &'a Languages,
    pub includes: &'a Includes,
}

impl Bundler<'_> {
    /// Bundles a solution, which takes only its code along.
    pub fn solution(self, path: &Path) -> Result<Bundle> {
        self.read(path, None)
    }

    /// Bundles a validator or checker, with the data files that it names.
    pub fn role(self, program: &RoleProgram) -> Result<Bundle> {
        self.read(&program.path, Some(program))
    }

    /// Bundles one file that is held as text.
    pub fn text(self, name: &str, text: &str) -> Result<Bundle> {
        let language =
            self.languages.by_extension(name.as_ref()).context("its language is unknown")?;
        let (stem, extension) = (stem(name.as_ref()), extension(language, name.as_ref())?);
        let (language, main_stem) = (Some(language.clone()), stem.clone());
        Ok(Bundle {
            language,
            stem,
            extension,
            text: text.into(),
            main_stem,
            others: BTreeMap::new(),
            has_data: false,
        })
    }

    fn read(self, path: &Path, role: Option<&RoleProgram>) -> Result<Bundle> {
        let (language, sources, extension) = match self.languages.sources(path)? {
            Some(Sources { language, files, deeper, .. }) => {
                let extension = extension(language, &files[0])?;
                (Some(language), [files, deeper].concat(), extension)
            }
            None if files::read_start(path, 2) == b"#!" => {
                (None, vec![path.into()], "script".into())
            }
            None => bail!("it is not source code"),
        };
        let (main, syntax) = (&sources[0], self.languages.syntax_of(path));
        let working_folder = role.and_then(|role| role.folder.as_deref());
        let mut gatherer = Gatherer {
            syntax,
            finder: Finder::new(syntax, main, self.includes, working_folder),
            languages: self.languages,
            root: main.parent().unwrap_or(main),
            takes_data: role.is_some(),
            has_data: false,
            names: HashMap::from([(main.canonicalize()?, String::new())]),
            files: BTreeMap::new(),
        };
        let mut bundle = Bundle {
            language: language.cloned(),
            stem: stem(path),
            extension,
            text: gatherer.rewritten(main)?,
            main_stem: stem(main),
            others: BTreeMap::new(),
            has_data: false,
        };
        if syntax == Syntax::Java {
            bundle.set_java_sources(&sources)?;
        } else {
            sources[1..]
                .iter()
                .try_for_each(|source| gatherer.take_code(source, files::name(source)).map(drop))?;
        }
        for file in role.iter().flat_map(|role| role.argument_files()) {
            let name =
                working_folder.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(&file);
            gatherer.take_data(&file, &name.to_string_lossy())?;
        }
        bundle.others.extend(gatherer.files);
        Ok(Bundle { has_data: gatherer.has_data, ..bundle })
    }
}

impl Bundle {
    pub fn syntax(&self) -> Syntax {
        self.language.as_ref().map_or(Syntax::Other, |language| language.syntax)
    }

    pub fn is_cpp(&self) -> bool {
        self.extension == "cpp"
    }

    /// Whether it is one source file, apart from headers.
    pub fn is_one_source(&self) -> bool {
        self.others.keys().all(|name| name.ends_with(".h") || name.ends_with(".hpp"))
    }

    /// Names each source for its class, and makes the one with `main` the main file.
    fn set_java_sources(&mut self, sources: &[PathBuf]) -> Result<()> {
        let mut main = None;
        for source in sources {
            let (file, stem) = (JavaFile::new(&clean(&files::read(source)?))?, stem(source));
            match file.main_class(&stem).cloned() {
                Some(class) if main.is_none() => main = Some((class, file.text.into_bytes())),
                _ => {
                    let name = format!("{}.java", file.public_class.unwrap_or(stem));
                    self.others.insert(name, file.text.into_bytes());
                }
            }
        }
        (self.main_stem, self.text) = main.context(
            "judges run the class that a file is named for, so `main` must be in the public class",
        )?;
        Ok(())
    }

    /// Says why a judge could not run it as a submission, if it could not.
    pub fn unfit_to_submit(&self) -> Option<&'static str> {
        if self.language.is_none() {
            Some("judges run no scripts")
        } else if self.extension == "mjs" {
            Some("judges take no .mjs files")
        } else if self.syntax() == Syntax::Java
            && !self.others.is_empty()
            && self.main_stem != "Main"
        {
            Some("judges start a Java program of several files at the class `Main`")
        } else {
            None
        }
    }

    /// Adds a comment at the end of the main file.
    pub fn add_comment(&mut self, comment: &str) {
        let mark = if matches!(self.syntax(), Syntax::Python | Syntax::Other) { "#" } else { "//" };
        self.text =
            [files::with_final_newline(&self.text), format!("{mark} {comment}\n").into()].concat();
    }

    /// The main file's name in a folder. Judges start at the file named `main`, but a Java file must
    /// keep the name of its class.
    pub fn main_in_folder(&self) -> String {
        let stem = if self.syntax() == Syntax::Java { &self.main_stem } else { "main" };
        format!("{stem}.{}", self.extension)
    }
}

/// The ending that judges know the source by.
fn extension(language: &Language, source: &Path) -> Result<String> {
    let export = language.export.as_ref();
    let export = export
        .with_context(|| format!("the language `{}` has no `export` table", language.name))?;
    // Node.js reads a file with this ending as a module.
    let is_module = source.extension().is_some_and(|found| found == "mjs");
    Ok(if is_module { "mjs".into() } else { export.extension.clone() })
}

/// The stem of a path, as a package allows it.
fn stem(path: &Path) -> String {
    match word(&path.file_stem().unwrap_or_default().to_string_lossy()).trim_matches(['_', '-']) {
        "" => "program".into(),
        stem => stem.into(),
    }
}

struct Gatherer<'a> {
    syntax: Syntax,
    finder: Finder<'a>,
    languages: &'a Languages,
    /// The folder of the main file.
    root: &'a Path,
    takes_data: bool,
    has_data: bool,
    /// The name in the bundle of each file taken, by its real path.
    names: HashMap<PathBuf, String>,
    files: BTreeMap<String, Vec<u8>>,
}

impl Gatherer<'_> {
    /// Returns the file's text. Takes what it needs, and points each `#include` to that.
    fn rewritten(&mut self, path: &Path) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        for line in clean(&files::read(path)?).split_inclusive(|&byte| byte == b'\n') {
            let (readable, mut line) = (String::from_utf8_lossy(line), line.to_vec());
            for Need { kind, path, written } in self.finder.of_line(path, &readable) {
                match (kind, self.syntax) {
                    (Kind::Data, _) => self.take_data(&path, &written)?,
                    (Kind::Code, Syntax::C) => {
                        let name = self.take_code(&path, self.header_name(&path))?;
                        line = readable.replacen(&written, &format!("\"{name}\""), 1).into_bytes();
                    }
                    (Kind::Code, Syntax::Python) => {
                        let name = path
                            .strip_prefix(self.root)
                            .ok()
                            .map(|name| name.to_string_lossy().into_owned());
                        let name = name.with_context(|| {
                            format!(
                                "it needs {}, which is not beside it; move it there",
                                path.display()
                            )
                        })?;
                        self.take_code(&path, name)?;
                    }
                    (Kind::Code, _) => {
                        let name = written.trim_start_matches("./");
                        ensure!(
                            !name.contains('/'),
                            "it needs {written}, which is not beside it; move it there"
                        );
                        self.take_code(&path, name.into())?;
                    }
                }
            }
            text.extend(line);
        }
        let mentions_judge = memchr::memmem::find(&text, b"ONLINE_JUDGE").is_some();
        if self.syntax == Syntax::C && mentions_judge && !text.starts_with(AS_ON_JUDGE) {
            text.splice(..0, AS_ON_JUDGE.iter().copied());
        }
        Ok(text)
    }

    /// Takes a source under `name`, unless it has been taken. Returns its name in the bundle.
    fn take_code(&mut self, path: &Path, name: String) -> Result<String> {
        let real = path.canonicalize()?;
        if let Some(name) = self.names.get(&real) {
            return Ok(name.clone());
        }
        ensure!(self.names.values().all(|taken| *taken != name), "it has two files named {name}");
        self.names.insert(real, name.clone());
        let text = self.rewritten(path)?;
        self.files.insert(name.clone(), text);
        Ok(name)
    }

    /// Takes a data file under the name that the program knows it by. A source is no data, though a
    /// message may well name one.
    fn take_data(&mut self, path: &Path, written: &str) -> Result<()> {
        let is_source = self.languages.by_extension(path).is_some() && self.syntax != Syntax::Other;
        if !self.takes_data || is_source {
            return Ok(());
        }
        let name = Path::new(written.trim_start_matches("./"));
        let is_below = name.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            is_below,
            "it names the file {written}, which is outside its folder; move it there"
        );
        self.has_data = true;
        self.files.insert(name.to_string_lossy().into(), files::read(path)?);
        Ok(())
    }

    /// A free name for a header. A judge would compile an included `.cpp` file by itself as well.
    fn header_name(&self, path: &Path) -> String {
        let ending = if path.extension().is_some_and(|found| found == "hpp") { "hpp" } else { "h" };
        let mut stem = stem(path);
        while self.names.values().any(|taken| *taken == format!("{stem}.{ending}")) {
            stem += "2";
        }
        format!("{stem}.{ending}")
    }
}
