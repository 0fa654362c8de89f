//! The table of languages: ours, with the user's changes laid over it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Deserializer, de::Error};

use crate::{files, units};

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub extensions: Vec<String>,
    /// A first line `#!/usr/bin/env WORD` with this word selects the language.
    pub shebang: Option<String>,
    pub tool: String,
    /// Arguments that make the tool print its version, for the cache key.
    pub version: Vec<String>,
    /// Arguments that make a version manager's shim print the real tool's path.
    pub locate: Vec<String>,
    /// Arguments that make the tool print the folder that it is installed in.
    pub home: Vec<String>,
    pub syntax: Syntax,
    /// Its place among the languages by speed, from 0.
    pub rank: u8,
    /// The language that judges run its sources in, where that is another.
    pub judged_as: String,
    pub flags: Vec<String>,
    /// What `{flags}` stands for where the tool or the source does not take `flags`.
    pub older_flags: Vec<String>,
    /// The option that has a folder searched for headers after the system's.
    pub last_include: String,
    pub copy_sources: bool,
    pub compile: Vec<String>,
    pub precompile: Vec<String>,
    pub run: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub sanitize: Vec<String>,
    pub static_link: Vec<String>,
    #[serde(rename = "warm_python")]
    pub is_cpython: bool,
    #[serde(deserialize_with = "bytes")]
    pub runtime_memory: u64,
    #[serde(deserialize_with = "time")]
    pub compile_time: Duration,
    #[serde(deserialize_with = "bytes")]
    pub compile_memory: u64,
    /// How it goes in an exported package, if it can.
    pub export: Option<Export>,
}

/// How a source names the other files that it needs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    C,
    Python,
    JavaScript,
    Rust,
    Java,
    Go,
    #[default]
    Other,
}

/// A language on a judge's machine.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    /// The ending that judges know it by.
    pub extension: String,
    /// A shell command that builds the sources in the working folder. `{flags}` is as for `compile`.
    pub build: String,
    /// A shell command that starts it from the folder `$here`. `{main}` is the main file, and
    /// `{class}` its stem.
    pub run: String,
    /// The `compile` of a judge for a submission, where that differs.
    pub judge_compile: Option<Vec<String>>,
    /// The `run` of a judge for a submission, where that differs.
    pub judge_run: Option<Vec<String>>,
    /// Whether judges that limit address space make an exception for it.
    pub unlimited_address_space: bool,
}

impl Default for Language {
    fn default() -> Self {
        Self {
            name: String::new(),
            extensions: Vec::new(),
            shebang: None,
            tool: String::new(),
            version: Vec::new(),
            locate: Vec::new(),
            home: Vec::new(),
            syntax: Syntax::Other,
            rank: u8::MAX - 1,
            judged_as: String::new(),
            flags: Vec::new(),
            older_flags: Vec::new(),
            last_include: "-I".into(),
            copy_sources: false,
            compile: Vec::new(),
            precompile: Vec::new(),
            run: Vec::new(),
            env: BTreeMap::new(),
            sanitize: Vec::new(),
            static_link: Vec::new(),
            is_cpython: false,
            runtime_memory: 0,
            compile_time: Duration::from_secs(60),
            compile_memory: 2 << 30,
            export: None,
        }
    }
}

fn bytes<'de, D: Deserializer<'de>>(value: D) -> Result<u64, D::Error> {
    units::parse_bytes(&String::deserialize(value)?).map_err(D::Error::custom)
}

fn time<'de, D: Deserializer<'de>>(value: D) -> Result<Duration, D::Error> {
    units::parse_time(&String::deserialize(value)?).map_err(D::Error::custom)
}

#[derive(Clone)]
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn config_file() -> Option<PathBuf> {
        dirs::config_dir().map(|folder| folder.join("casesmith/languages.toml"))
    }

    pub fn load() -> Result<Self> {
        match Self::config_file().filter(|path| path.exists()) {
            Some(path) => Self::with_changes(&files::read_text(&path)?)
                .with_context(|| format!("cannot use {}", path.display())),
            None => Self::with_changes(""),
        }
    }

    pub fn with_changes(changes: &str) -> Result<Self> {
        // Read by itself first, so that an error has its line.
        toml::from_str::<BTreeMap<String, Language>>(changes)?;
        let changes: BTreeMap<String, toml::Table> = toml::from_str(changes)?;
        let mut table: BTreeMap<String, toml::Table> =
            toml::from_str(include_str!("languages.toml"))?;
        for (name, keys) in &changes {
            let language = table.entry(name.clone()).or_default();
            // The user's choice of flags or of a tool stands as it is.
            if keys.contains_key("flags") {
                language.remove("older_flags");
            }
            if keys.contains_key("tool") {
                language.remove("judged_as");
                language.remove("home");
            }
            language.extend(keys.clone());
        }
        let mut languages = Vec::new();
        for (name, keys) in table {
            let language = Language { name, ..keys.try_into()? };
            let complete = !language.tool.is_empty() && !language.run.is_empty();
            ensure!(complete, "the language `{}` needs `tool` and `run`", language.name);
            languages.push(language);
        }
        // Where two claim an extension, the user's claim wins.
        let claims =
            |name: &str| changes.get(name).is_some_and(|keys| keys.contains_key("extensions"));
        languages.sort_by_key(|language| !claims(&language.name));
        Ok(Self(languages))
    }

    /// The same languages, built and run as judges do it.
    pub fn as_on_judge(&self) -> Self {
        let change = |language: &Language| {
            let Export { judge_compile, judge_run, .. } =
                language.export.clone().unwrap_or_default();
            let compile = judge_compile.unwrap_or(language.compile.clone());
            Language { compile, run: judge_run.unwrap_or(language.run.clone()), ..language.clone() }
        };
        Self(self.0.iter().map(change).collect())
    }

    pub fn by_extension(&self, path: &Path) -> Option<&Language> {
        self.0.iter().find(|language| language.owns(path))
    }

    /// The language that judges would run a source of `language` in, if that is installed.
    pub fn as_judges_do<'a>(&'a self, language: &'a Language) -> &'a Language {
        let theirs = self.0.iter().find(|other| other.name == language.judged_as);
        theirs.filter(|theirs| which::which(&theirs.tool).is_ok()).unwrap_or(language)
    }

    /// Finds a language by the name of its interpreter, as in a command or a `#!` line.
    pub fn by_interpreter(&self, word: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.shebang.as_deref() == Some(word))
    }

    pub fn extensions(&self) -> String {
        let all = self.0.iter().flat_map(|language| &language.extensions);
        all.map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" ")
    }
}

impl Language {
    pub fn owns(&self, path: &Path) -> bool {
        path.extension().is_some_and(|found| self.extensions.iter().any(|known| found == &**known))
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        let mut words = self.compile.iter().chain(&self.run).chain(self.env.values());
        words.any(|word| word.contains(placeholder))
    }
}

/// The values of `{placeholders}`. One that is a whole word may stand for any number of words.
#[derive(Debug, Clone, Default)]
pub struct Placeholders(BTreeMap<&'static str, Vec<OsString>>);

impl Placeholders {
    pub fn set(
        &mut self,
        name: &'static str,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) {
        self.0.insert(name, words.into_iter().map(Into::into).collect());
    }

    pub fn fill(&self, template: &[String]) -> Vec<OsString> {
        let whole = |word: &str| self.0.get(word.strip_prefix('{')?.strip_suffix('}')?).cloned();
        let words =
            template.iter().map(|word| whole(word).unwrap_or_else(|| vec![self.within(word)]));
        words.flatten().collect()
    }

    /// One pass, so that braces in a user's path stay as they are.
    pub fn within(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let known =
                piece.split_once('}').and_then(|(name, rest)| Some((self.0.get(name)?, rest)));
            match known {
                Some((value, rest)) => filled.extend([value.join(" ".as_ref()), rest.into()]),
                None => filled.extend(["{", piece].map(OsString::from)),
            }
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_key_replaces_only_that_key() {
        let languages =
            Languages::with_changes("[cpp]\nflags = ['-O0']\n[pypy]\nextensions = ['py']").unwrap();
        let cpp = languages.by_extension(Path::new("a.cc")).unwrap();
        assert_eq!((cpp.tool.as_str(), &cpp.flags[..]), ("g++", &["-O0".to_owned()][..]));
        assert_eq!(languages.by_extension(Path::new("a.py")).unwrap().name, "pypy");
    }

    #[test]
    fn braces_in_a_value_are_not_filled_again() {
        let mut values = Placeholders::default();
        values.set("out", ["/a {flags}"]);
        values.set("flags", ["-a", "-b"]);
        let filled = values.fill(&["{flags}".into(), "{out}/x{y}".into()]);
        assert_eq!(filled, ["-a", "-b", "/a {flags}/x{y}"]);
    }
}
