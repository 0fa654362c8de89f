//! The names of comparisons, on the command line and in a Kattis package.

use std::fmt;
use std::str::FromStr;

use super::comparison::Comparison;
use super::number;
use super::rules::{Notation, TokenRules};
use super::tolerance::{Bounds, Tolerance};

const CASE: &str = "case_sensitive";
const SPACE: &str = "space_change_sensitive";
const BOTH: &str = "float_tolerance";
const ABSOLUTE: &str = "float_absolute_tolerance";
const RELATIVE: &str = "float_relative_tolerance";
const EPS: &str = "eps";
const IGNORE_CASE: &str = "ignore_case";

/// A flag's name, and its value if it has one.
type Flag<'a> = (&'a str, Option<&'a str>);

impl TokenRules {
    /// Reads the flags of Kattis's default validator.
    fn from_flags<'a>(flags: impl Iterator<Item = Flag<'a>>) -> Result<Self, String> {
        let mut rules = Self { case_sensitive: false, ..Self::PLAIN };
        let mut bounds = Bounds::default();
        for (name, value) in flags {
            let Bounds { absolute, relative } = &mut bounds;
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
        if bounds != Bounds::default() {
            rules.tolerance = Tolerance::Kattis(bounds);
        }
        if rules != Self::PLAIN {
            rules.notation = Notation::Kattis;
        }
        Ok(rules)
    }

    /// Reads the options that follow `tokens:`.
    fn from_options<'a>(options: impl Iterator<Item = Flag<'a>>) -> Result<Self, String> {
        let (mut rules, mut eps) = (Self::PLAIN, None);
        for (name, value) in options {
            match (name, value) {
                (IGNORE_CASE, None) => rules.case_sensitive = false,
                (SPACE, None) => rules.space_change_sensitive = true,
                (IGNORE_CASE | SPACE, Some(_)) => return Err(format!("`{name}` takes no value")),
                (EPS, _) => set_bound(&mut eps, name, value)?,
                _ => {
                    return Err(format!(
                        "unknown option `{}` of tokens; the options are {EPS}=E, {IGNORE_CASE} \
                         and {SPACE}, and Kattis's flags are written kattis:FLAGS",
                        name.escape_default()
                    ));
                }
            }
        }
        rules.tolerance = eps.map_or(Tolerance::None, Tolerance::Eps);
        Ok(rules)
    }

    /// The rules in a `notation`, each flag as its words: a name, or a name and a value.
    fn words(&self, notation: Notation) -> Vec<Vec<String>> {
        let switch = |name: &str, on: bool| on.then(|| vec![name.into()]);
        let bound =
            |name: &str, bound: Option<f64>| Some(vec![name.into(), format!("{:e}", bound?)]);
        let Bounds { absolute, relative } = self.tolerance.bounds();
        let (case, space) =
            (switch(CASE, self.case_sensitive), switch(SPACE, self.space_change_sensitive));
        let flags = match notation {
            Notation::Tokens => {
                vec![bound(EPS, absolute), switch(IGNORE_CASE, !self.case_sensitive), space]
            }
            Notation::Kattis if absolute == relative => vec![case, space, bound(BOTH, absolute)],
            Notation::Kattis => {
                vec![case, space, bound(ABSOLUTE, absolute), bound(RELATIVE, relative)]
            }
        };
        flags.into_iter().flatten().collect()
    }
}

/// Splits a list such as `ignore_case,eps=1e-6`.
fn split_flags(list: &str) -> impl Iterator<Item = Flag<'_>> {
    let flags = list.split(',').map(str::trim).filter(|flag| !flag.is_empty());
    flags.map(|flag| match flag.split_once(['=', ' ']) {
        Some((name, value)) => (name, Some(value.trim_start_matches(['=', ' ']))),
        None => (flag, None),
    })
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
            Self::Tokens(TokenRules { tolerance: Tolerance::Eps(_), .. }) => None,
            Self::Tokens(rules) => Some(rules.words(Notation::Kattis).concat()),
        }
    }
}

impl FromStr for Comparison {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':').unwrap_or((text, "")) {
            _ if text == "lines" => Ok(Self::Lines),
            _ if text == "exact" => Ok(Self::Exact),
            ("tokens", options) => TokenRules::from_options(split_flags(options)).map(Self::Tokens),
            ("kattis", flags) => TokenRules::from_flags(split_flags(flags)).map(Self::Tokens),
            _ => Err(format!(
                "unknown comparison `{}`; the comparisons are lines, exact, tokens, \
                 tokens:OPTIONS such as tokens:{EPS}=1e-6,{IGNORE_CASE}, kattis, and \
                 kattis:FLAGS such as kattis:{CASE},{BOTH}=1e-6",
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
            Self::Tokens(rules) => {
                let name = match rules.notation {
                    Notation::Tokens => "tokens",
                    Notation::Kattis => "kattis",
                };
                let flags: Vec<_> =
                    rules.words(rules.notation).iter().map(|words| words.join("=")).collect();
                f.pad(format!("{name}:{}", flags.join(",")).trim_end_matches(':'))
            }
        }
    }
}
