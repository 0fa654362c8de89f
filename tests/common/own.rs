//! A tiny problem of one's own, in scripts that need no compiler: add two numbers.

use super::{Folder, Ran};

pub const GENERATOR: &str = "#!/bin/sh\necho $(($1 % 1000)) $(($1 / 1000 % 1000))\n";
pub const RIGHT: &str = "#!/bin/sh\nread a b; echo $((a + b))\n";
/// Wrong when the first number is 500 or more.
pub const WRONG: &str = "#!/bin/sh\nread a b; echo $((a % 500 + b))\n";
pub const VALIDATOR: &str = r#"#!/bin/sh
read a b rest && [ "$a" -ge 0 ] && [ "$b" -ge 0 ] && [ -z "$rest" ] && ! read more
"#;

/// With `gen.sh`, `brute.sh`, `right.sh` and `wrong.sh`, and then `more`.
pub fn sums(more: &[(&str, &str)]) -> Folder {
    let usual =
        [("gen.sh", GENERATOR), ("brute.sh", RIGHT), ("right.sh", RIGHT), ("wrong.sh", WRONG)];
    Folder::with(&[&usual, more].concat())
}

/// The file that a JSON report names under `key` for the first solution's first failure.
pub fn failure_file(folder: &Folder, report: &Ran, key: &str) -> String {
    let path = &report.solutions()[0]["failures"][0][key];
    folder.read(path.as_str().unwrap_or_else(|| panic!("no {key} in:\n{}", report.all())))
}

/// Runs, in a shell, the command that a report prints after `Replay:`.
pub fn run_printed_replay(folder: &Folder, report: &Ran) -> Ran {
    let text = report.all();
    let line = text.lines().find_map(|line| line.strip_prefix("Replay:"));
    folder.shell(line.unwrap_or_else(|| panic!("no replay command in:\n{text}")))
}

/// One of the problems in `tests/shrinking`, whose one source takes every role, and its `wrong.c`.
pub fn all_in_one(source: &str) -> Folder {
    let settings =
        "reference = 'all.c'\nvalidator = 'all.c'\ngenerators.large.run = 'all.c generate {seed}'";
    Folder::with(&[
        ("casesmith.toml", settings),
        ("roles.h", include_str!("../shrinking/roles.h")),
        ("all.c", source),
        ("wrong.c", "#define WRONG 1\n#include \"all.c\"\n"),
    ])
}
