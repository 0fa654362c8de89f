//! A group of tests, with the flags that its cases are validated and judged by.

use std::collections::BTreeMap;

use casesmith_checkers::compare::Comparison;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A flag that is left out is as the problem has it. Saved failures store this struct, so no field
/// may go or change its meaning.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    /// Its name, such as `secret/large`. It is empty for the group of generated cases.
    pub name: String,
    /// The arguments of each validator, by the name of its file.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub validator_arguments: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker_arguments: Option<Vec<String>>,
    #[serde(serialize_with = "write_comparison", deserialize_with = "read_comparison")]
    pub comparison: Option<Comparison>,
}

impl Group {
    /// Whether cases of the two groups are validated and judged alike.
    pub fn has_flags_of(&self, other: &Self) -> bool {
        self.validator_arguments == other.validator_arguments
            && self.checker_arguments == other.checker_arguments
            && self.comparison == other.comparison
    }
}

fn write_comparison<S: Serializer>(value: &Option<Comparison>, to: S) -> Result<S::Ok, S::Error> {
    value.map(|comparison| comparison.to_string()).serialize(to)
}

fn read_comparison<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Comparison>, D::Error> {
    let text = Option::<String>::deserialize(from)?;
    text.map(|text| text.parse().map_err(de::Error::custom)).transpose()
}
