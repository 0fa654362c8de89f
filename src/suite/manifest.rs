//! The list of a suite's case IDs and hashes. `docs/setting.md` has the format.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use casesmith_checkers::text::clean;
use serde::{Deserialize, Serialize};

use super::test::Test;
use crate::files;
use crate::hash::Hash;
use crate::model::Group;
use crate::model::case_id::{CaseId, word};

pub const FILE: &str = "manifest.json";
const FORMAT: u64 = 1;

/// Whose layout a suite's files have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// NAME.in and NAME.ans
    #[default]
    Plain,
    /// A legacy problem package, for Kattis and DOMjudge
    Kattis,
    /// tests/01 and tests/01.a, with a checker for testlib's protocol
    Polygon,
}

impl Format {
    /// Where the input and the answer of each test go.
    pub fn test_paths(self, manifest: &Manifest) -> impl Iterator<Item = [String; 2]> {
        manifest.tests.iter().enumerate().map(move |(index, test)| {
            let group = if test.sample.is_some() { "sample" } else { "secret" };
            let (stem, endings) = match self {
                Self::Plain => (test.name.clone(), [".in", ".ans"]),
                Self::Kattis => (format!("data/{group}/{}", test.name), [".in", ".ans"]),
                Self::Polygon => (format!("tests/{:02}", index + 1), ["", ".a"]),
            };
            endings.map(|ending| format!("{stem}{ending}"))
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    format: u64,
    /// The version that chose the tests.
    casesmith: String,
    pub problem: String,
    /// The seed as text, since many readers of JSON lose the digits of a u64.
    pub seed: String,
    pub tests: Vec<Entry>,
    /// The rest only says which files around the manifest are as they were written.
    #[serde(default)]
    pub layout: Format,
    /// The hashes of those that are not tests.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The hash of the manifest as written without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seal: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<String>,
    /// The group of a sample that has one, with its flags.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    pub input_sha256: String,
    pub answer_sha256: String,
}

pub fn sha256(bytes: &[u8]) -> String {
    Hash::of(bytes).hex(64)
}

impl Entry {
    pub fn of(test: &Test) -> Self {
        Self {
            name: test.name.clone(),
            case: test.case.id.as_ref().map(CaseId::to_string),
            sample: test.sample.clone(),
            group: (!test.case.group.name.is_empty()).then(|| Group::clone(&test.case.group)),
            input_sha256: test.case.hash.hex(64),
            answer_sha256: sha256(test.case.answer.bytes()),
        }
    }

    fn check(&self) -> Result<()> {
        // A name becomes a file's.
        ensure!(word(&self.name) == self.name, "a name is 1 to 80 letters, digits, `-` and `_`");
        ensure!(self.case.is_some() != self.sample.is_some(), "it needs either `case` or `sample`");
        if let Some(id) = &self.case {
            id.parse::<CaseId>().map_err(anyhow::Error::msg)?;
        }
        for hash in [&self.input_sha256, &self.answer_sha256] {
            let is_hex = hash.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
            ensure!(hash.len() == 64 && is_hex, "a hash is 64 lower-case hexadecimal digits");
        }
        Ok(())
    }
}

impl Manifest {
    pub fn new(problem: &str, seed: u64, tests: &[Test]) -> Self {
        Self {
            format: FORMAT,
            casesmith: env!("CARGO_PKG_VERSION").into(),
            problem: problem.into(),
            seed: seed.to_string(),
            tests: tests.iter().map(Entry::of).collect(),
            layout: Format::default(),
            files: BTreeMap::new(),
            seal: None,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        ensure!(!files::is_utf16(bytes), "it is UTF-16; save it as UTF-8");
        let bytes = clean(bytes);
        // By itself first: a later format may have any other keys.
        let Header { format } = serde_json::from_slice(&bytes).context("it is not a manifest")?;
        ensure!(
            format <= FORMAT,
            "it has format {format}, and this casesmith reads format {FORMAT}; install a newer one"
        );
        ensure!(format == FORMAT, "there is no format {format}");
        let manifest: Self = serde_json::from_slice(&bytes)?;
        ensure!(!manifest.tests.is_empty(), "it has no tests");
        let mut names = HashSet::new();
        for entry in &manifest.tests {
            entry.check().with_context(|| format!("the test `{}`", entry.name))?;
            // Some file systems ignore case.
            ensure!(
                names.insert(entry.name.to_lowercase()),
                "two tests are named `{}`",
                entry.name
            );
        }
        Ok(manifest)
    }

    pub fn render(&self) -> Vec<u8> {
        let print = |seal| {
            let json = serde_json::to_string_pretty(&Self { seal, ..self.clone() });
            (json.expect("every key is text") + "\n").into_bytes()
        };
        print(Some(sha256(&print(None))))
    }

    /// Whether the `bytes` that it was read from are as written, line ends aside.
    pub fn is_unedited(&self, bytes: &[u8]) -> bool {
        *clean(bytes) == self.render()
    }
}

#[cfg(test)]
mod tests {
    use casesmith_generators::source::Source;

    use super::*;

    const KEPT: &[u8] = include_bytes!("../../tests/formats/manifest-1-cube.json");

    #[test]
    fn a_damaged_manifest_is_refused_or_is_safe_and_known_as_edited() {
        let original = Manifest::parse(KEPT).unwrap();
        assert!(original.is_unedited(KEPT));
        let mut source = Source::new("damaged manifests", 1, 0);
        let mut refused = 0;
        for _ in 0..2000 {
            let mut bytes = KEPT.to_vec();
            let at = source.below(bytes.len());
            let end = (at + source.below(3)).min(bytes.len());
            let pieces = ["", "/", "../", "\"", "\\", "\\u0000", "0", "-", "é", "{", ",", "a", " "];
            bytes.splice(at..end, source.pick(&pieces).bytes());
            let Ok(manifest) = Manifest::parse(&bytes) else {
                refused += 1;
                continue;
            };
            assert!(manifest.tests.iter().all(|test| !test.name.contains(['/', '.', '\0', '\\'])));
            assert_eq!(manifest.is_unedited(&bytes), bytes == KEPT);
        }
        assert!((1000..1900).contains(&refused), "{refused}");
    }
}
