//! A small Kattis package: add two numbers.

use super::Folder;
use super::own::{RIGHT, WRONG};

pub const CURRENT: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n";
/// Allows a first number below its argument, or below 1000.
pub const VALIDATOR: &str =
    "#!/bin/sh\nread a b && [ $a -lt ${1:-1000} ] && [ $b -ge 0 ] && exit 42\n";
pub const NEAR: &str = "#!/bin/sh\nread a b; echo $((a + b)).01\n";

/// A package in the folder `p`, with `right.sh`, `wrong.sh` and `near.sh` beside it.
pub fn package(metadata: &str, more: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("right.sh", RIGHT), ("wrong.sh", WRONG), ("near.sh", NEAR)]);
    let usual = [
        ("problem.yaml", metadata),
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/high/1.in", "700 40\n"),
        ("data/secret/high/1.ans", "740\n"),
        ("data/invalid_input/1.in", "5000 1\n"),
        ("input_validators/range.sh", VALIDATOR),
        ("submissions/accepted/sum.sh", RIGHT),
    ];
    usual.iter().chain(more).for_each(|(name, text)| folder.write(&format!("p/{name}"), text));
    folder
}
