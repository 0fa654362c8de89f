//! The names of comparisons, on the command line and in a Kattis package.

use std::fmt;
use std::str::FromStr;

use super::number::{self, Tolerance};
use super::{Comparison, TokenRules};

const CASE: &str = "case_sensitive";
const SPACE: &str = "space_change_sensitive";
const BOTH: &str = "float_tolerance";
const ABSOLUTE: &str = "float_absolute_tolerance";
const RELATIVE: &str = "float_relative_tolerance";

/// A flag's name, and its value if it has one.
type Flag<'a> = (&'a str, Option<&'a str>);

impl TokenRules {
    fn from_flags<'a>(flags: impl Iterator<Item = Flag<'a>>) -> Result<Self, String> {
        let tolerance = Tolerance::NONE;
        let mut rules = Self { case_sensitive: false, space_change_sensitive: false, tolerance };
        for (name, value) in flags {
            let Tolerance { absolute, relative } = &mut rules.tolerance;
            match (name, value) {
                (CASE, None) => rules.case_sensitive = true,
                (SPACE, None) => rules.space_change_sensitive = true,
                (CASE | SPACE, Some(_)) => return Err(format!("`{name}` takes no value")),
                (ABSOLUTE, _) => set_bound(absolute, name, value)?,
                (RELATIVE, _) => set_bound(relative, name, value)?,
                (BOTH, _) => {
                    set_bound(absolute, name, value)?;
                    set_bound(relative, name, value)?;
                }
                _ => {
                    return Err(format!(
                        "unknown comparison flag `{}`; the flags are {CASE}, {SPACE}, {BOTH}, \
                         {ABSOLUTE} and {RELATIVE}",
                        name.escape_default()
                    ));
                }
            }
        }
        Ok(rules)
    }

    /// Each flag as its words: a name, or a name and a value.
    fn flags(&self) -> Vec<Vec<String>> {
        let switches = [(CASE, self.case_sensitive), (SPACE, self.space_change_sensitive)];
        let switches =
            switches.into_iter().filter(|&(_, on)| on).map(|(name, _)| vec![name.into()]);
        let Tolerance { absolute, relative } = self.tolerance;
        let bounds = match absolute == relative {
            true => vec![(BOTH, absolute)],
            false => vec![(ABSOLUTE, absolute), (RELATIVE, relative)],
        };
        let words =
            |(name, bound): (&str, Option<f64>)| Some(vec![name.into(), format!("{:e}", bound?)]);
        switches.chain(bounds.into_iter().filter_map(words)).collect()
    }
}

fn set_bound(bound: &mut Option<f64>, name: &str, value: Option<&str>) -> Result<(), String> {
    let number = value.and_then(|value| number::parse(value.as_bytes()));
    let Some(number) = number.filter(|&number| number >= 0.0) else {
        let found = value.map(|value| format!(", not `{}`", value.escape_default()));
        let found = found.unwrap_or_default();
        return Err(format!("`{name}` needs a number of 0 or more, such as 1e-6{found}"));
    };
    match bound.replace(number.abs()) {
        None => Ok(()),
        Some(_) => Err(format!("`{name}` sets a tolerance that an earlier flag has set")),
    }
}

impl Comparison {
    /// Reads flags as a Kattis package has them, such as `["float_tolerance", "1e-6"]`.
    pub fn from_kattis_flags(words: &[&str]) -> Result<Self, String> {
        let mut words = words.iter().copied();
        let flags = std::iter::from_fn(|| {
            let name = words.next()?;
            Some((name, if matches!(name, CASE | SPACE) { None } else { words.next() }))
        });
        TokenRules::from_flags(flags).map(Self::Tokens)
    }

    /// The flags with which Kattis's default validator compares this way, if any do.
    pub fn kattis_flags(&self) -> Option<Vec<String>> {
        match self {
            Self::Lines | Self::Exact => None,
            Self::Tokens(rules) => Some(rules.flags().concat()),
        }
    }
}

impl FromStr for Comparison {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':').unwrap_or((text, "")) {
            _ if text == "lines" => Ok(Self::Lines),
            _ if text == "exact" => Ok(Self::Exact),
            _ if text == "tokens" => Ok(Self::TOKENS),
            ("kattis", flags) => {
                let flags = flags.split(',').map(str::trim).filter(|flag| !flag.is_empty());
                let flags = flags.map(|flag| match flag.split_once(['=', ' ']) {
                    Some((name, value)) => (name, Some(value.trim_start_matches(['=', ' ']))),
                    None => (flag, None),
                });
                TokenRules::from_flags(flags).map(Self::Tokens)
            }
            _ => Err(format!(
                "unknown comparison `{}`; the comparisons are lines, exact, tokens, kattis and \
                 kattis:FLAGS, such as kattis:{CASE},{BOTH}=1e-6",
                text.escape_default()
            )),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines => f.pad("lines"),
            Self::Exact => f.pad("exact"),
            _ if *self == Self::TOKENS => f.pad("tokens"),
            Self::Tokens(rules) => {
                let flags: Vec<_> = rules.flags().iter().map(|words| words.join("=")).collect();
                f.pad(format!("kattis:{}", flags.join(",")).trim_end_matches(':'))
            }
        }
    }
}
