//! A suite as the files that a judge takes, and their way to disk.

mod archive;
mod bundle;
pub mod destination;
mod java;
mod kattis;
mod needs;
mod polygon;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use casesmith_checkers::compare::Comparison;

use crate::engine::Engine;
use crate::judge::Verdict;
use crate::problem::Problem;
use crate::suite::manifest::{self, Manifest};
use crate::suite::{Suite, pool};
use bundle::{Bundle, Language};

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    clap::ValueEnum,
    serde::Serialize,
    serde::Deserialize,
)]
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
    fn test_paths(self, manifest: &Manifest) -> impl Iterator<Item = [String; 2]> {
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

/// Files by their paths, with `/` between the parts.
#[derive(Default)]
pub struct Package {
    files: BTreeMap<String, Vec<u8>>,
    /// What the setter should know about it.
    pub notes: Vec<String>,
}

/// Scripts are known by their first line, so a package needs no list of modes.
fn mode(bytes: &[u8]) -> u32 {
    if bytes.starts_with(b"#!") { 0o755 } else { 0o644 }
}

impl Package {
    /// All that does not depend on the tests, so that a refusal comes before any search.
    pub fn begin(format: Format, problem: &Problem, folder: &Path) -> Result<Self> {
        let mut package = Self::default();
        match format {
            Format::Plain => {}
            Format::Kattis => kattis::add_problem(&mut package, problem, folder)?,
            Format::Polygon => polygon::add_problem(&mut package, problem)?,
        }
        Ok(package)
    }

    pub fn finish(mut self, format: Format, engine: &Engine, suite: &Suite) -> Result<Self> {
        match format {
            Format::Plain => {}
            Format::Kattis => kattis::add_suite(&mut self, engine, suite)?,
            Format::Polygon => self.add_solutions(&engine.problem, suite, "solutions")?,
        }
        let mut manifest = suite.manifest.clone();
        manifest.layout = format;
        let hashes = self.files.iter().map(|(path, bytes)| (path.clone(), manifest::sha256(bytes)));
        manifest.files = hashes.collect();
        for ([input, answer], test) in format.test_paths(&manifest).zip(&suite.tests) {
            self.add(input, &test.case.input)?;
            self.add(answer, &test.case.answer)?;
        }
        self.add(manifest::FILE, manifest.render())?;
        Ok(self)
    }

    fn add(&mut self, path: impl Into<String>, bytes: impl AsRef<[u8]>) -> Result<()> {
        let (path, bytes) = (path.into(), bytes.as_ref());
        let held = self.files.entry(path.clone()).or_insert_with(|| bytes.into());
        ensure!(held == bytes, "two different files would both be exported as {path}");
        Ok(())
    }

    fn has(&self, path: &str) -> bool {
        self.files.keys().any(|held| Path::new(held).starts_with(path))
    }

    /// Each goes under `root` by the verdict that a judge would give it.
    fn add_solutions(&mut self, problem: &Problem, suite: &Suite, root: &str) -> Result<()> {
        if let Some(rules) = problem.rules() {
            let shipped = rules.shipped();
            self.add(format!("{root}/accepted/accepted.cpp"), shipped.accepted)?;
            let covered = pool::situations_of(suite.tests.iter().map(|test| &test.case));
            let mut names = covered.iter().map(|index| &rules.situations()[index].name);
            if names.any(|name| name.starts_with(shipped.wrong_fails_in)) {
                self.add(format!("{root}/wrong_answer/wrong.cpp"), shipped.wrong)?;
            }
        }
        for standing in &suite.standings {
            let path = &standing.expected.path;
            let mut leave_out =
                |why| self.notes.push(format!("{} is left out: {why}", path.display()));
            let folder = match standing.verdict() {
                _ if !standing.is_as_expected() => Err("it did not fare as expected"),
                Verdict::Ac => Ok("accepted"),
                Verdict::Wa => Ok("wrong_answer"),
                Verdict::Tle => Ok("time_limit_exceeded"),
                Verdict::Re | Verdict::Mle => Ok("run_time_error"),
                Verdict::Ole | Verdict::Ce => Err("the format has no folder for its verdict"),
            };
            match (folder, Bundle::read(path, &problem.includes)) {
                (Err(why), _) => leave_out(why.into()),
                (_, Err(error)) => leave_out(format!("{error:#}")),
                (_, Ok(bundle)) if let Some(why) = bundle.unfit_to_submit() => {
                    leave_out(why.into())
                }
                (Ok(folder), Ok(bundle)) => {
                    self.add_program(&format!("{root}/{folder}"), &bundle)?
                }
            }
        }
        Ok(())
    }

    /// One file, or a folder if it has several, under a name that is still free.
    fn add_program(&mut self, parent: &str, bundle: &Bundle) -> Result<()> {
        let place = self.free_place(parent, bundle);
        let keeps_class = place.ends_with(&format!("/{}", bundle.main_stem));
        match bundle.others.is_empty() && (bundle.language != Language::Java || keeps_class) {
            true => self.add(format!("{place}.{}", bundle.extension), &bundle.text),
            false => self.add_folder(&place, bundle),
        }
    }

    fn free_place(&self, parent: &str, bundle: &Bundle) -> String {
        let mut place = format!("{parent}/{}", bundle.stem);
        while self.has(&place) || self.has(&format!("{place}.{}", bundle.extension)) {
            place += "2";
        }
        place
    }

    fn add_folder(&mut self, place: &str, bundle: &Bundle) -> Result<()> {
        self.add(format!("{place}/{}", bundle.main_in_folder()), &bundle.text)?;
        bundle
            .others
            .iter()
            .try_for_each(|(name, bytes)| self.add(format!("{place}/{name}"), bytes))
    }
}

/// The source of a standalone checker that compares as we do.
fn checker(comparison: Comparison, for_kattis: bool) -> String {
    let (protocol, source) = (u8::from(for_kattis), include_str!("checker.cpp"));
    format!("#define COMPARISON \"{comparison}\"\n#define KATTIS_PROTOCOL {protocol}\n\n{source}")
}
