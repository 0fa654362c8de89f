//! A package's tests, and the flags that each gets from its groups and from its own file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow};
use casesmith_checkers::compare::Comparison;
use serde::Deserialize;
use serde_json::Value;

use super::constants::text_of;
use super::programs::file_name;
use super::{Package, metadata, read_yaml, refusal};
use crate::problem::flags::TestFlags;
use crate::problem::stored;
use crate::problem::{Checker, Problem, Sample, Validator};

/// The other folders of `data` test the validators, and hold illegal inputs.
pub const JUDGED_GROUPS: [&str; 2] = ["sample", "secret"];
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

impl Package<'_> {
    pub(super) fn set_tests(&self, problem: &mut Problem) -> Result<()> {
        let data = self.path("data");
        let mut groups = BTreeMap::new();
        let mut of_group = |group: &Path| -> Result<Settings> {
            if !groups.contains_key(group) {
                groups.insert(group.to_owned(), self.settings_of_group(&data, group)?);
            }
            Ok(groups[group].clone())
        };
        // An input from elsewhere is held to the rules of the secret tests.
        let secret = data.join("secret");
        let usual = self.flags(&of_group(&secret)?, problem, &secret)?;
        for input in if data.is_dir() { stored::inputs_in(&data)? } else { Vec::new() } {
            if input.with_extension("files").is_dir() {
                return Err(refusal(&input, "gives a test's input as files"));
            }
            let group = of_group(input.parent().unwrap_or(&data))?;
            let settings = self.lay_over(group, &input.with_extension("yaml"))?;
            let flags = self.flags(&settings, problem, &input)?;
            if flags != usual {
                problem.test_flags.insert(&input, flags);
            }
            if input.starts_with(data.join("sample")) {
                problem.samples.push(Sample::read(&input)?);
            }
            problem.tests = Some(data.clone());
        }
        for validator in &mut problem.validators {
            if let Validator::Program(helper, _) = validator {
                helper.arguments = usual.validator_arguments[&helper.path].clone();
            }
        }
        match (&mut problem.checker, usual.comparison) {
            (Checker::Program(helper, _), _) => {
                helper.arguments = usual.checker_arguments.unwrap_or_default()
            }
            (Checker::Compare(comparison), usual) => *comparison = usual.unwrap_or(*comparison),
        }
        Ok(())
    }

    /// Each key comes from the nearest group that has it.
    fn settings_of_group(&self, data: &Path, group: &Path) -> Result<Settings> {
        let above = match group.parent().filter(|_| group != data) {
            Some(parent) => self.settings_of_group(data, parent)?,
            None => Settings::default(),
        };
        GROUP_FILES.iter().try_fold(above, |above, name| self.lay_over(above, &group.join(name)))
    }

    fn lay_over(&self, above: Settings, file: &Path) -> Result<Settings> {
        let own: Settings = read_yaml(file, &self.constants)?;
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

    fn flags(&self, settings: &Settings, problem: &Problem, place: &Path) -> Result<TestFlags> {
        let for_program = |given: &Option<Value>, program: &Path| {
            given.as_ref().map(|given| words(given, &file_name(program))).unwrap_or_default()
        };
        let mut flags = TestFlags::default();
        for validator in &problem.validators {
            if let Validator::Program(helper, _) = validator {
                let arguments = for_program(&settings.input_validator_args, &helper.path);
                flags.validator_arguments.insert(helper.path.clone(), arguments);
            }
        }
        let shared = self.metadata.validator_flags.iter().flat_map(|all| all.split_whitespace());
        let mut arguments: Vec<String> = shared.map(Into::into).collect();
        if let Checker::Program(helper, _) = &problem.checker {
            arguments.extend(for_program(&settings.output_validator_args, &helper.path));
            return Ok(TestFlags { checker_arguments: Some(arguments), ..flags });
        }
        let own = for_program(&settings.output_validator_args, "default_validator".as_ref());
        let place = if own.is_empty() { self.path(metadata::FILE) } else { place.into() };
        let arguments: Vec<_> = arguments.iter().chain(&own).map(String::as_str).collect();
        let comparison = Comparison::from_kattis_flags(&self.without_overruled(arguments))
            .map_err(|why| anyhow!("{}: {why}", place.display()))?;
        Ok(TestFlags { comparison: Some(comparison), ..flags })
    }

    /// The legacy format lets a later tolerance replace an earlier one, as a group's does the
    /// problem's; 2025-09 calls that an error.
    fn without_overruled<'a>(&self, flags: Vec<&'a str>) -> Vec<&'a str> {
        const BOUNDS: [&str; 2] = ["float_absolute_tolerance", "float_relative_tolerance"];
        if !self.metadata.is_legacy() {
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
