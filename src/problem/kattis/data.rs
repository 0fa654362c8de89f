//! A package's tests, and the flags that each gets from its groups and from its own file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use casesmith_checkers::compare::Comparison;
use serde::Deserialize;
use serde_json::Value;

use super::constants::text_of;
use super::layout::METADATA_FILE;
use super::package::Package;
use super::yaml::{self, refusal};
use crate::files;
use crate::model::Group;
use crate::problem::definition::{Problem, Sample};
use crate::problem::role_program::RoleProgram;
use crate::problem::test_files;

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// With these, a group's verdict is not that of its worst test.
const LENIENT_GRADING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

#[derive(Default, Clone, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    args: Value,
    grading: Value,
    grader_flags: Value,
}

/// Adds the package's tests and samples, each in its group.
pub fn add_tests(
    package: &Package,
    validators: &[RoleProgram],
    checker: Option<&RoleProgram>,
    problem: &mut Problem,
) -> Result<()> {
    let (reader, data) = (Reader { package, validators, checker }, package.path("data"));
    // An input from elsewhere is held to the rules of the secret tests.
    let secret = data.join("secret");
    problem.groups.set_usual(reader.group(&reader.settings_of_group(&data, &secret)?, &secret)?);
    let tests = if data.is_dir() { test_files::find_any(&data)?.tests } else { Vec::new() };
    let mut of_folder = BTreeMap::new();
    for test in tests {
        let input = &test.input;
        if input.with_extension("files").is_dir() {
            return Err(refusal(input, "gives a test's input as files"));
        }
        let folder = input.parent().unwrap_or(&data);
        if !of_folder.contains_key(folder) {
            of_folder.insert(folder.to_owned(), reader.settings_of_group(&data, folder)?);
        }
        let own_file = input.with_extension("yaml");
        let settings = reader.lay_over(of_folder[folder].clone(), &own_file)?;
        // A test with settings of its own is a group by itself.
        let place = if own_file.exists() { &input.with_extension("") } else { folder };
        let name = place.strip_prefix(&data)?.display().to_string();
        problem.groups.insert(input, Group { name, ..reader.group(&settings, input)? });
        problem.tests = Some(data.clone());
        if input.starts_with(data.join("sample")) {
            problem.samples.push(Sample::of_file(test));
        }
    }
    Ok(())
}

struct Reader<'a> {
    package: &'a Package<'a>,
    validators: &'a [RoleProgram],
    checker: Option<&'a RoleProgram>,
}

impl Reader<'_> {
    /// Reads the settings of a folder. Each key comes from the nearest group that has it.
    fn settings_of_group(&self, data: &Path, group: &Path) -> Result<Settings> {
        let above = match group.parent().filter(|_| group != data) {
            Some(parent) => self.settings_of_group(data, parent)?,
            None => Settings::default(),
        };
        GROUP_FILES.iter().try_fold(above, |above, name| self.lay_over(above, &group.join(name)))
    }

    fn lay_over(&self, above: Settings, file: &Path) -> Result<Settings> {
        if !file.exists() {
            return Ok(above);
        }
        let own: Option<Settings> =
            serde_json::from_value(yaml::read_as_written(file, &self.package.constants)?)
                .with_context(|| file.display().to_string())?;
        let own = own.unwrap_or_default();
        if !words(&own.args, "").is_empty() {
            return Err(refusal(file, "gives submissions arguments"));
        }
        let lenient =
            words(&own.grader_flags, "").iter().any(|flag| LENIENT_GRADING.contains(&&**flag));
        if own.grading == "custom" || lenient {
            return Err(refusal(file, "has its own way of grading"));
        }
        Ok(Settings {
            input_validator_args: own.input_validator_args.or(above.input_validator_args),
            output_validator_args: own.output_validator_args.or(above.output_validator_args),
            ..own
        })
    }

    /// Makes a nameless group with the flags in `settings`. Errors name `place`.
    fn group(&self, settings: &Settings, place: &Path) -> Result<Group> {
        let for_program = |given: &Option<Value>, program: &Path| {
            given.as_ref().map(|given| words(given, &files::name(program))).unwrap_or_default()
        };
        let mut flags = Group::default();
        for RoleProgram { path, .. } in self.validators {
            flags
                .validator_arguments
                .insert(files::name(path), for_program(&settings.input_validator_args, path));
        }
        let shared =
            self.package.metadata.validator_flags.iter().flat_map(|all| all.split_whitespace());
        let mut arguments: Vec<String> = shared.map(Into::into).collect();
        if let Some(checker) = self.checker {
            arguments.extend(for_program(&settings.output_validator_args, &checker.path));
            return Ok(Group { checker_arguments: Some(arguments), ..flags });
        }
        let own = for_program(&settings.output_validator_args, "default_validator".as_ref());
        let place = if own.is_empty() { self.package.path(METADATA_FILE) } else { place.into() };
        let arguments: Vec<_> = arguments.iter().chain(&own).map(String::as_str).collect();
        let comparison = Comparison::from_kattis_flags(&self.without_overruled(arguments))
            .map_err(|why| anyhow!("{}: {why}", place.display()))?;
        Ok(Group { comparison: Some(comparison), ..flags })
    }

    /// Drops the tolerances that a later one replaces. The legacy format lets a later tolerance replace an earlier one, as a group's does the
    /// problem's; 2025-09 calls that an error.
    fn without_overruled<'a>(&self, flags: Vec<&'a str>) -> Vec<&'a str> {
        const BOUNDS: [&str; 2] = ["float_absolute_tolerance", "float_relative_tolerance"];
        if !self.package.metadata.is_legacy() {
            return flags;
        }
        let (mut kept, mut bounds, mut flags) = (Vec::new(), BTreeMap::new(), flags.into_iter());
        while let Some(flag) = flags.next() {
            let set: Vec<_> = BOUNDS
                .into_iter()
                .filter(|&bound| flag == bound || flag == "float_tolerance")
                .collect();
            match if set.is_empty() { None } else { flags.next() } {
                Some(value) => bounds.extend(set.into_iter().map(|bound| (bound, value))),
                None => kept.push(flag),
            }
        }
        bounds.into_iter().flat_map(<[&str; 2]>::from).chain(kept).collect()
    }
}

/// The arguments for `program`, from a string, a list, or a map by programs' names.
fn words(given: &Value, program: &str) -> Vec<String> {
    let is_named = |name: &str| {
        name == program || program.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
    };
    match given {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text_of).collect(),
        Value::Object(map) => {
            let own = match (map.get("name").and_then(Value::as_str), map.get("flags")) {
                (Some(name), flags @ Some(_)) => flags.filter(|_| is_named(name)),
                _ => map.iter().find(|(name, _)| is_named(name)).map(|(_, own)| own),
            };
            own.map(|own| words(own, program)).unwrap_or_default()
        }
        scalar => text_of(scalar).split_whitespace().map(Into::into).collect(),
    }
}
