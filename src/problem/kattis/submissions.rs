//! A package's submissions, with the verdicts that their folders and `submissions.yaml` demand.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use globset::GlobBuilder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::programs::{PYTHON_2, file_name};
use super::{Package, read_yaml};
use crate::files;
use crate::judge::Verdict;
use crate::problem::{Expected, Helper, Problem, Reference, Role};

use KattisVerdict::{Ac, Rte, Tle, Wa};

const FILE: &str = "submissions/submissions.yaml";

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum KattisVerdict {
    Ac,
    Wa,
    Tle,
    Rte,
}

const ANY: &[KattisVerdict] = &[Ac, Wa, Tle, Rte];

#[derive(Default, Clone, Deserialize)]
#[serde(default)]
struct Rule {
    permitted: Option<Vec<KattisVerdict>>,
    required: Option<Vec<KattisVerdict>>,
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

impl Package<'_> {
    /// Sets the reference too. Returns the submissions that bound the time limit from below.
    pub(super) fn set_submissions(&self, problem: &mut Problem) -> Result<Vec<PathBuf>> {
        let stated: BTreeMap<String, Option<Rule>> = read_yaml(&self.path(FILE), &self.constants)?;
        let (mut timed, mut accepted, mut left_out) = (Vec::new(), Vec::new(), BTreeMap::new());
        let mut leave_out =
            |why: String, name| left_out.entry(why).or_insert(Vec::new()).push(name);
        for folder in self.entries("submissions")?.iter().map(|path| file_name(path)) {
            for path in self.programs(Path::new("submissions").join(&folder))? {
                let name = format!("{folder}/{}", file_name(&path));
                let rules = self.rules(&stated, &folder, &path)?;
                let is_python_2 =
                    rules.iter().any(|rule| rule.language.as_deref() == Some("python2"));
                let rank = if is_python_2 { Err(PYTHON_2.into()) } else { self.speed_rank(&path) };
                let (rank, (permitted, required)) = match (rank, demands(&rules)) {
                    (Ok(rank), Some(demands)) => (rank, demands),
                    (rank, _) => {
                        leave_out(
                            rank.err().unwrap_or("no verdict is known for its folder".into()),
                            name,
                        );
                        continue;
                    }
                };
                if !is_enforced_in_full(&rules, &required) {
                    problem.warnings.push(format!(
                        "{name} is held to one set of verdicts over all tests, not to the finer rules of submissions.yaml"
                    ));
                }
                let path = self.entry_point(&path, &rules)?;
                let is_accepted = permitted == [Ac];
                if is_accepted {
                    let is_model = rules.iter().any(|rule| rule.model_solution);
                    let sounds_slow =
                        ["slow", "brute", "naive"].iter().any(|word| name.contains(word));
                    accepted
                        .push(((folder != "accepted", sounds_slow, rank, !is_model), path.clone()));
                }
                if if self.metadata.is_legacy() {
                    is_accepted
                } else {
                    rules.iter().any(bounds_time)
                } {
                    timed.push(path.clone());
                }
                problem.solutions.push(Expected::new(path, &ours(&required), &ours(&permitted)));
            }
        }
        problem
            .left_out
            .extend(left_out.iter().map(|(why, names)| format!("{} ({why})", names.join(", "))));
        let best = accepted.into_iter().min().map(|(_, path)| path);
        problem.reference =
            best.map(|path| Reference::Program(Helper::new(Role::Reference, path, Vec::new())));
        Ok(timed)
    }

    /// The folder's own rule, then every other that matches.
    fn rules(
        &self,
        stated: &BTreeMap<String, Option<Rule>>,
        folder: &str,
        path: &Path,
    ) -> Result<Vec<Rule>> {
        let mut own = stated.get(folder).cloned().flatten().unwrap_or_default();
        if let Some((permitted, required)) = usual_demands(folder, self.metadata.is_legacy()) {
            own.permitted.get_or_insert(permitted.into());
            own.required.get_or_insert(required.into());
        }
        let (top, files) = (self.path("submissions"), files::of_program(path)?);
        let names = files.iter().filter_map(|file| file.strip_prefix(&top).ok());
        let names: Vec<_> =
            names.flat_map(Path::ancestors).filter(|name| *name != Path::new("")).collect();
        let mut rules = vec![own];
        for (pattern, rule) in stated.iter().filter(|(pattern, _)| *pattern != folder) {
            let glob =
                GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build();
            let glob =
                glob.with_context(|| self.path(FILE).display().to_string())?.compile_matcher();
            if names.iter().any(|name| glob.is_match(name)) {
                rules.extend(rule.clone());
            }
        }
        Ok(rules)
    }

    /// A compiled language's folder is built whole, and has one way in.
    fn entry_point(&self, program: &Path, rules: &[Rule]) -> Result<PathBuf> {
        let program = self.constants.fill_program(program)?;
        let named =
            rules.iter().find_map(|rule| rule.entrypoint.as_ref()).map(|name| program.join(name));
        let is_script = |file: &PathBuf| {
            file.is_file()
                && self
                    .languages
                    .by_extension(file)
                    .is_some_and(|language| !language.mentions("{sources}"))
        };
        Ok(named.filter(is_script).unwrap_or(program))
    }
}

/// What every test must give, and what some test must.
fn usual_demands(
    folder: &str,
    legacy: bool,
) -> Option<(&'static [KattisVerdict], &'static [KattisVerdict])> {
    Some(match (folder, legacy) {
        ("accepted", _) => (&[Ac], ANY),
        ("wrong_answer", _) => (&[Ac, Wa], &[Wa]),
        ("time_limit_exceeded", true) => (&[Ac, Wa, Tle], &[Tle]),
        ("time_limit_exceeded", false) => (&[Ac, Tle], &[Tle]),
        ("run_time_error", true) => (ANY, &[Rte]),
        ("run_time_error", false) => (&[Ac, Rte], &[Rte]),
        ("rejected", _) => (ANY, &[Wa, Tle, Rte]),
        ("brute_force", _) => (&[Ac, Tle, Rte], &[Tle, Rte]),
        _ => return None,
    })
}

/// What all rules permit, and the narrowest requirement. `None` if no rule speaks of verdicts.
fn demands(rules: &[Rule]) -> Option<(Vec<KattisVerdict>, Vec<KattisVerdict>)> {
    let mut permitted = ANY.to_vec();
    for allowed in rules.iter().filter_map(|rule| rule.permitted.as_ref()) {
        permitted.retain(|verdict| allowed.contains(verdict));
    }
    let requirements = rules.iter().filter_map(|rule| rule.required.as_deref());
    let required = requirements.min_by_key(|verdicts| (verdicts.contains(&Ac), verdicts.len()));
    (permitted != ANY || required.is_some()).then(|| (permitted, required.unwrap_or(ANY).into()))
}

fn is_enforced_in_full(rules: &[Rule], required: &[KattisVerdict]) -> bool {
    let follows = |other: &Vec<_>| required.iter().all(|verdict| other.contains(verdict));
    rules.iter().all(|rule| rule.finer.is_empty() && rule.required.as_ref().is_none_or(follows))
}

fn bounds_time(rule: &Rule) -> bool {
    let forbids_timeouts = rule.permitted.as_ref().is_some_and(|verdicts| !verdicts.contains(&Tle));
    rule.use_for_time_limit == "lower" || (forbids_timeouts && rule.use_for_time_limit != false)
}

/// The format has no verdicts for memory and output. Judges differ on where a flood belongs.
fn ours(verdicts: &[KattisVerdict]) -> Vec<Verdict> {
    let meanings: [(Verdict, &[KattisVerdict]); 6] = [
        (Verdict::Ac, &[Ac]),
        (Verdict::Wa, &[Wa]),
        (Verdict::Tle, &[Tle]),
        (Verdict::Re, &[Rte]),
        (Verdict::Mle, &[Rte]),
        (Verdict::Ole, &[Wa, Rte]),
    ];
    let is_meant =
        |theirs: &[KattisVerdict]| theirs.iter().any(|verdict| verdicts.contains(verdict));
    meanings.into_iter().filter(|(_, theirs)| is_meant(theirs)).map(|(ours, _)| ours).collect()
}
