//! What the README and the manual show is what the program does.

mod common;

use std::fs;
use std::path::Path;

use common::Folder;

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn blocks<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(kind)).collect()
}

/// Each line shown must be in the real report, in order. Times and the program's path vary.
#[track_caller]
fn assert_excerpt(shown: &str, report: &str) {
    let steady = |line: &str| {
        let line = line.split_once(" replay ").map_or(line, |(_, rest)| rest);
        if line.starts_with("Judged") { line.split(" in ").next().unwrap() } else { line }
            .to_owned()
    };
    let mut real = report.lines().map(steady);
    for line in shown.lines().filter(|line| !line.is_empty()).map(steady) {
        assert!(real.any(|other| other == line), "{line:?} is not in:\n{report}");
    }
}

#[test]
fn the_readme_shows_a_real_report_and_commands_that_work() {
    let (readme, folder) = (page("README.md"), Folder::new());
    folder.write("cases/cube/wrong.cpp", page("cases/cube/wrong.cpp"));
    let mut reports = Vec::new();
    for line in blocks(&readme, "sh").concat().lines() {
        let arguments =
            line.strip_prefix("cargo run --release -- ").or(line.strip_prefix("casesmith "));
        reports.extend(
            arguments.map(|words| folder.run(words).exits(line.contains("exits 1").into()).out),
        );
    }
    assert_eq!(reports.len(), 4);
    assert_excerpt(blocks(&readme, "text")[0], &reports[0]);
}

#[test]
fn the_stress_testing_page_shows_a_real_report() {
    let folder = Folder::with(&[("sol.cpp", &page("cases/cube/wrong.cpp"))]);
    let ran = folder.run("check cube sol.cpp --seed 1").exits(1);
    assert_excerpt(blocks(&page("docs/stress-testing.md"), "text")[0], &ran.out);
}

#[test]
fn the_command_reference_has_every_command_and_option() {
    let (reference, folder) = (page("docs/commands.md"), Folder::new());
    let help = folder.run("--help").exits(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next().filter(|&word| word != "help"))
        .collect();
    assert!(commands.len() > 10);
    for command in commands {
        assert!(reference.contains(&format!("| `{command} ")), "{command}");
        let help = folder.run(&format!("{command} --help")).exits(0).out;
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for option in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(reference.contains(&format!("`{option}")), "{command} {option}");
        }
    }
}
