//! A package's submissions, with the verdicts that their folders and `submissions.yaml` demand.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use globset::GlobBuilder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::package::{PYTHON_2, Package};
use super::yaml;
use crate::files;
use crate::model::folders::{self, ANY, TAG};
use crate::model::{Expectation, Verdict};
use crate::problem::definition::{Problem, Unused};
use crate::problem::programs::ProgramReference;
use crate::problem::role_program::{Protocol, RoleKind, RoleProgram};
use crate::problem::roles::Reference;

const FILE: &str = "submissions/submissions.yaml";

/// A list of verdicts as the format spells them.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Verdicts(Vec<Verdict>);

impl TryFrom<Vec<String>> for Verdicts {
    type Error = String;

    fn try_from(words: Vec<String>) -> Result<Self, String> {
        let verdict = |word: String| match &*word {
            "AC" => Ok(Verdict::Ac),
            "WA" => Ok(Verdict::Wa),
            "TLE" => Ok(Verdict::Tle),
            "RTE" => Ok(Verdict::Re),
            _ => Err(format!("expected AC, WA, TLE or RTE, not `{word}`")),
        };
        words.into_iter().map(verdict).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Default, Clone, Deserialize)]
#[serde(default)]
struct Rule {
    permitted: Option<Verdicts>,
    required: Option<Verdicts>,
    language: Option<String>,
    entrypoint: Option<String>,
    model_solution: bool,
    use_for_time_limit: Value,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
    /// A message to look for, or rules for some of the tests.
    #[serde(flatten)]
    finer: BTreeMap<String, IgnoredAny>,
}

type Rules = BTreeMap<String, Option<Rule>>;

/// A submission that can be judged here.
struct Submission {
    expectation: Expectation,
    /// How well it would serve as the reference, the least first. Only an accepted one would.
    as_reference: Option<ReferenceRank>,
    /// Whether the time limit must leave room for it.
    bounds_time: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ReferenceRank {
    is_outside_accepted: bool,
    sounds_slow: bool,
    language: u8,
    is_not_model: bool,
}

/// Adds the submissions and the reference. Returns those that bound the time limit from below.
pub fn add(package: &Package, problem: &mut Problem) -> Result<Vec<PathBuf>> {
    let stated: Rules = yaml::read(&package.path(FILE), &package.constants)?;
    let (mut timed, mut accepted) = (Vec::new(), Vec::new());
    let mut left_out: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for entry in package.programs("submissions", &mut problem.unused)? {
        if !entry.is_dir() {
            problem.unused.push(Unused { path: entry, why: "it is in no verdict's folder".into() });
            continue;
        }
        let folder = files::name(&entry);
        for path in package.programs(Path::new("submissions").join(&folder), &mut problem.unused)? {
            let submission = match read(package, &stated, &folder, &path, &mut problem.warnings) {
                Ok(submission) => submission,
                Err(error) => {
                    let LeftOut(why) = error.downcast()?;
                    left_out
                        .entry(why)
                        .or_default()
                        .push(format!("{folder}/{}", files::name(&path)));
                    continue;
                }
            };
            let path = &submission.expectation.path;
            accepted.extend(submission.as_reference.map(|rank| (rank, path.clone())));
            timed.extend(submission.bounds_time.then(|| path.clone()));
            problem.solutions.push(submission.expectation);
        }
    }
    problem
        .left_out
        .extend(left_out.iter().map(|(why, names)| format!("{} ({why})", names.join(", "))));
    accepted.sort();
    let mut references = accepted.into_iter().map(|(_, path)| {
        let program = RoleProgram::new(RoleKind::Reference, path, Protocol::Kattis);
        Box::new(ProgramReference { program }) as Box<dyn Reference>
    });
    problem.reference = references.next();
    problem.spare_references = Some(references.collect());
    Ok(timed)
}

/// Why a submission cannot be judged here.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct LeftOut(String);

fn read(
    package: &Package,
    stated: &Rules,
    folder: &str,
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<Submission> {
    let name = format!("{folder}/{}", files::name(path));
    let mut rules = rules(package, stated, folder, path)?;
    if rules.iter().any(|rule| rule.language.as_deref() == Some("python2")) {
        bail!(LeftOut(PYTHON_2.into()));
    }
    let language = package.speed_rank(path).map_err(LeftOut)?;
    match tagged_verdicts(path)? {
        Some(Tag::Known(verdicts)) => {
            (rules[0].permitted, rules[0].required) = (
                Some(Verdicts([&verdicts[..], &[Verdict::Ac]].concat())),
                Some(Verdicts(verdicts)),
            );
        }
        Some(Tag::Unknown(word)) => warnings
            .push(format!("{name}: its {TAG} line is not used, since `{word}` is no verdict here")),
        None => {}
    }
    let (permitted, required) =
        demands(&rules).ok_or_else(|| LeftOut("no verdict is known for its folder".into()))?;
    if !is_enforced_in_full(&rules, &required) {
        warnings.push(format!(
            "{name} is held to one set of verdicts over all tests, not to the finer rules of submissions.yaml"
        ));
    }
    let is_accepted = permitted.iter().all(|&verdict| verdict == Verdict::Ac);
    let rank = ReferenceRank {
        is_outside_accepted: folder != "accepted",
        sounds_slow: ["slow", "brute", "naive"].iter().any(|word| name.contains(word)),
        language,
        is_not_model: !rules.iter().any(|rule| rule.model_solution),
    };
    Ok(Submission {
        expectation: Expectation::new(
            entry_point(package, path, &rules)?,
            &widened(&required),
            &permitted,
        ),
        as_reference: is_accepted.then_some(rank),
        bounds_time: if package.metadata.is_legacy() {
            is_accepted
        } else {
            rules.iter().any(bounds_time)
        },
    })
}

/// The folder's own rule, then every other that matches.
fn rules(package: &Package, stated: &Rules, folder: &str, path: &Path) -> Result<Vec<Rule>> {
    let mut own = stated.get(folder).cloned().flatten().unwrap_or_default();
    if let Some(usual) = folders::demands(folder, package.metadata.format()) {
        own.permitted.get_or_insert(Verdicts(usual.permitted.into()));
        own.required.get_or_insert(Verdicts(usual.required.into()));
    }
    let (top, files) = (package.path("submissions"), files::of_program(path)?);
    let names = files.iter().filter_map(|file| file.strip_prefix(&top).ok());
    let names: Vec<_> =
        names.flat_map(Path::ancestors).filter(|name| *name != Path::new("")).collect();
    let mut rules = vec![own];
    for (pattern, rule) in stated.iter().filter(|(pattern, _)| *pattern != folder) {
        let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build();
        let glob =
            glob.with_context(|| package.path(FILE).display().to_string())?.compile_matcher();
        if names.iter().any(|name| glob.is_match(name)) {
            rules.extend(rule.clone());
        }
    }
    Ok(rules)
}

/// What to build for a submission: a script that its rules name, or else the whole of it.
fn entry_point(package: &Package, program: &Path, rules: &[Rule]) -> Result<PathBuf> {
    let program = package.constants.fill_program(program)?;
    let named =
        rules.iter().find_map(|rule| rule.entrypoint.as_ref()).map(|name| program.join(name));
    let is_script = |file: &PathBuf| {
        let language = package.languages.by_extension(file);
        file.is_file() && language.is_some_and(|language| !language.mentions("{sources}"))
    };
    Ok(named.filter(is_script).unwrap_or(program))
}

enum Tag {
    Known(Vec<Verdict>),
    /// It has this word, which is no verdict that a test can give.
    Unknown(String),
}

fn tagged_verdicts(program: &Path) -> Result<Option<Tag>> {
    for file in files::of_program(program)? {
        let text = String::from_utf8_lossy(&files::read(&file)?).to_uppercase();
        let Some((_, rest)) = text.split_once(TAG) else { continue };
        let list = rest.lines().next().unwrap_or_default().trim_end_matches(['*', '/', ' ']);
        let mut verdicts = Vec::new();
        for word in list.split(',').map(str::trim) {
            match folders::tagged_verdict(word) {
                Some(verdict) => verdicts.push(verdict),
                None => return Ok(Some(Tag::Unknown(word.into()))),
            }
        }
        return Ok(Some(Tag::Known(verdicts)));
    }
    Ok(None)
}

/// What all rules permit, and the narrowest requirement. `None` if no rule speaks of verdicts.
fn demands(rules: &[Rule]) -> Option<(Vec<Verdict>, Vec<Verdict>)> {
    let lists: Vec<_> = rules.iter().filter_map(|rule| Some(&rule.permitted.as_ref()?.0)).collect();
    let mut permitted = lists.first().map_or(ANY.to_vec(), |first| first.to_vec());
    permitted.retain(|verdict| lists.iter().all(|allowed| allowed.contains(verdict)));
    let requirements = rules.iter().filter_map(|rule| Some(&rule.required.as_ref()?.0[..]));
    let required =
        requirements.min_by_key(|verdicts| (verdicts.contains(&Verdict::Ac), verdicts.len()));
    (permitted != ANY || required.is_some()).then(|| (permitted, required.unwrap_or(ANY).into()))
}

fn is_enforced_in_full(rules: &[Rule], required: &[Verdict]) -> bool {
    let follows =
        |Verdicts(other): &Verdicts| required.iter().all(|verdict| other.contains(verdict));
    rules.iter().all(|rule| rule.finer.is_empty() && rule.required.as_ref().is_none_or(follows))
}

fn bounds_time(rule: &Rule) -> bool {
    let forbids_timeouts =
        rule.permitted.as_ref().is_some_and(|verdicts| !verdicts.0.contains(&Verdict::Tle));
    rule.use_for_time_limit == "lower" || (forbids_timeouts && rule.use_for_time_limit != false)
}

/// Adds the verdicts that the format lacks, where it would report them as one of `verdicts`.
fn widened(verdicts: &[Verdict]) -> Vec<Verdict> {
    let is_meant = |ours: &Verdict| {
        verdicts.contains(ours) || ours.reported_as().iter().any(|theirs| verdicts.contains(theirs))
    };
    let all = ANY.iter().chain(&[Verdict::Mle, Verdict::Ole]);
    all.copied().filter(is_meant).collect()
}
