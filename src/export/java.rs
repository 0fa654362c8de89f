//! A Java source as judges want it: UTF-8, in no package, and named for the class to run.

use anyhow::{Result, ensure};

use crate::build::java::{TYPE_KEYWORDS, outline, public_class, words};

/// No outline has it otherwise, so it shows whether a place in a source is top-level code.
const PROBE: char = '\0';

pub struct JavaFile {
    pub text: String,
    pub public_class: Option<String>,
    /// The top-level classes that have a `main`.
    runnable: Vec<String>,
}

impl JavaFile {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        // As casesmith compiles it.
        let text = without_package(String::from_utf8_lossy(bytes).into_owned())?;
        let is_method = |&at: &usize| {
            text[..at].trim_end().ends_with("void")
                && text[at + "main".len()..].trim_start().starts_with('(')
        };
        let owner = |at: usize| {
            let outline = outline(&format!("{}}}{PROBE}", &text[..at]));
            let words: Vec<_> = words(outline.strip_suffix(PROBE)?).collect();
            let is_type = |pair: &&[&str]| TYPE_KEYWORDS.contains(&pair[0]);
            words.windows(2).rfind(is_type).map(|pair| pair[1].to_owned())
        };
        let places = text.match_indices("main").map(|(at, _)| at);
        let runnable = places.filter(is_method).filter_map(owner).collect();
        Ok(Self { public_class: public_class(&text), runnable, text })
    }

    /// The class to run, if the file can be named for it. `stem` is the name that it has now.
    pub fn main_class(&self, stem: &str) -> Option<&String> {
        let ranks = |class: &&String| (*class != stem, *class != "Main");
        let may_name = |class: &&String| self.public_class.as_ref().is_none_or(|one| one == *class);
        self.runnable.iter().filter(may_name).min_by_key(ranks)
    }
}

fn without_package(mut text: String) -> Result<String> {
    let is_first_word =
        |&at: &usize| outline(&format!("{}{PROBE}", &text[..at])).trim_start().starts_with(PROBE);
    let start = text.match_indices("package").map(|(at, _)| at).find(is_first_word);
    if let Some(start) = start
        && let Some((name, rest)) = text[start + "package".len()..].split_once(';')
    {
        let name = name.trim();
        let is_class =
            |(at, found): (usize, &str)| rest[at + found.len()..].starts_with(char::is_uppercase);
        let is_word = |&(at, _): &(usize, &str)| {
            !rest[..at].ends_with(|c: char| c.is_alphanumeric() || c == '.')
        };
        ensure!(
            !rest.match_indices(&format!("{name}.")).filter(is_word).any(is_class),
            "judges run no class in a package, and it names its own package `{name}`"
        );
        text.replace_range(start..text.len() - rest.len(), "");
    }
    Ok(text)
}
