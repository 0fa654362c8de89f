//! `problem.yaml`, and the files in which DOMjudge keeps a time limit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::constants::{Constants, text_of};
use super::layout::{DOMJUDGE_FILE, METADATA_FILE};
use super::yaml::{self, refusal};
use crate::files::{self, within};
use crate::model::folders::PackageFormat;
use crate::problem::definition::{Problem, Timing};
use crate::problem::spelling::OneOrMore;
use crate::units;

const LEGACY: [&str; 2] = ["legacy", "legacy-icpc"];
/// The others are the names that 2025-09 had as a draft.
const CURRENT: [&str; 4] = ["2025-09", "2025-09-draft", "2023-07", "2023-07-draft"];
/// The keys that are read elsewhere, or have no bearing on a verdict here.
const PASSED_OVER: &str = "constants uuid version author credits source source_url license rights_owner \
    embargo_until keywords languages allow_file_writing grading scoring time_safety_margin code \
    compilation_time compilation_memory validation_memory validation_output validation_passes";
/// The specification's "typical system defaults".
const USUAL_MEMORY: u64 = 2048 * units::MIB;
const USUAL_OUTPUT: u64 = 8 * units::MIB;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Option<OneOrMore<String>>,
    name: Value,
    limits: Option<Limits>,
    validation: Option<String>,
    pub validator_flags: Option<String>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// Whether a package's output validator judges outputs.
pub enum Validation {
    Default,
    Custom,
    CustomIfPresent,
}

/// The limits, in seconds and MiB.
#[derive(Default, Clone, Deserialize)]
#[serde(default)]
struct Limits {
    time_limit: Option<Number>,
    time_resolution: Option<Number>,
    time_multiplier: Option<Number>,
    time_multipliers: Option<BTreeMap<String, Number>>,
    memory: Option<Number>,
    output: Option<Number>,
    validation_time: Option<Number>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// A number, with or without quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Number(f64);

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.trim().parse().map(Self).map_err(|_| format!("expected a number, not `{text}`"))
    }
}

impl Metadata {
    pub fn read(folder: &Path, warnings: &mut Vec<String>) -> Result<Self> {
        let path = within(folder, METADATA_FILE);
        let metadata: Self = yaml::read(&path, &Constants::default())?;
        let (place, version) = (path.display(), metadata.version());
        ensure!(
            LEGACY.contains(&version) || CURRENT.contains(&version),
            "{place}: format version `{version}` is unknown; casesmith reads legacy and 2025-09"
        );
        let kinds = metadata.kind.iter().flat_map(|kinds| &kinds.0).chain(&metadata.validation);
        for word in kinds.flat_map(|words| words.split_whitespace()) {
            let feature = match word {
                "pass-fail" | "default" | "custom" => continue,
                "scoring" | "score" => "is scored",
                "interactive" | "multi-pass" | "submit-answer" => &format!("is {word}"),
                _ => bail!("{place}: `{word}` is no known `type` or `validation`"),
            };
            return Err(refusal(&path, feature));
        }
        let limits = metadata.limits.iter().flat_map(|limits| limits.others.keys());
        let unknown = (metadata.others.keys().chain(limits))
            .filter(|key| !PASSED_OVER.split(' ').any(|known| known == *key));
        warnings.extend(unknown.map(|key| format!("{place}: the unknown key `{key}` is ignored")));
        Ok(metadata)
    }

    fn version(&self) -> &str {
        self.problem_format_version.as_deref().unwrap_or(LEGACY[0])
    }

    pub fn format(&self) -> PackageFormat {
        if self.is_legacy() { PackageFormat::Legacy } else { PackageFormat::Current }
    }

    pub fn is_legacy(&self) -> bool {
        LEGACY.contains(&self.version())
    }

    pub fn validation(&self) -> Validation {
        match &self.validation {
            Some(words) if words.contains("custom") => Validation::Custom,
            None if !self.is_legacy() => Validation::CustomIfPresent,
            _ => Validation::Default,
        }
    }

    pub fn title(&self) -> Option<String> {
        let name = match &self.name {
            Value::Object(names) => names.get("en").or(names.values().next())?,
            name => name,
        };
        (!name.is_null()).then(|| text_of(name))
    }

    /// Sets the limits. `timed` are the submissions from which a time limit follows, if none is stated.
    pub fn set_limits(
        &self,
        folder: &Path,
        timed: Vec<PathBuf>,
        problem: &mut Problem,
    ) -> Result<()> {
        let limits = self.limits.clone().unwrap_or_default();
        let bad =
            |key| format!("{}: `{key}` is out of range", within(folder, METADATA_FILE).display());
        let time = |key, value: Option<Number>| {
            value
                .map(|Number(value)| seconds(&value.to_string()).with_context(|| bad(key)))
                .transpose()
        };
        let bytes = |key, value: Option<Number>| {
            let parse =
                |Number(mib)| units::parse_bytes(&format!("{mib}M")).ok().with_context(|| bad(key));
            value.map(parse).transpose()
        };
        problem.limits.memory = bytes("memory", limits.memory)?.unwrap_or(USUAL_MEMORY);
        problem.output_limit = bytes("output", limits.output)?.or(Some(USUAL_OUTPUT));
        problem.ref_time_limit = time("validation_time", limits.validation_time)?
            .map(|time| time.max(Duration::from_secs(30)));
        match time("time_limit", limits.time_limit)?.or(domjudge_time_limit(folder)?) {
            Some(time) => problem.limits.time = time,
            None => {
                let current =
                    limits.time_multipliers.and_then(|mut all| all.remove("ac_to_time_limit"));
                let usual = if self.is_legacy() { 5.0 } else { 2.0 };
                let multiplier =
                    current.or(limits.time_multiplier).map_or(usual, |number| number.0);
                ensure!((1.0..=1000.0).contains(&multiplier), bad("time_multiplier"));
                let step = time("time_resolution", limits.time_resolution)?;
                let step = step.unwrap_or(Duration::from_secs(1));
                problem.timing = Some(Timing { submissions: timed, multiplier, step });
            }
        }
        Ok(())
    }
}

fn seconds(number: &str) -> Option<Duration> {
    let time = Duration::try_from_secs_f64(number.trim().parse().ok()?).ok()?;
    (Duration::from_millis(1)..=Duration::from_secs(24 * 3600)).contains(&time).then_some(time)
}

/// Reads the time limit from `.timelimit`, or else from DOMjudge's settings.
fn domjudge_time_limit(folder: &Path) -> Result<Option<Duration>> {
    let (settings, own_file) = (within(folder, DOMJUDGE_FILE), within(folder, ".timelimit"));
    let mut stated = None;
    if settings.exists() {
        for (key, value) in
            files::read_text(&settings)?.lines().filter_map(|line| line.split_once('='))
        {
            let value =
                value.split(';').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            match key.trim() {
                _ if value.is_empty() => {}
                "timelimit" => stated = Some((&settings, value.to_owned())),
                key @ ("special_run" | "special_compare") => {
                    return Err(refusal(
                        &settings,
                        &format!("needs a program of the server (`{key}`)"),
                    ));
                }
                _ => {}
            }
        }
    }
    if own_file.exists() {
        stated = Some((&own_file, files::read_text(&own_file)?));
    }
    let parse = |(place, text): (&PathBuf, String)| {
        seconds(&text).with_context(|| {
            format!("{}: expected a time limit in seconds, not `{}`", place.display(), text.trim())
        })
    };
    stated.map(parse).transpose()
}
