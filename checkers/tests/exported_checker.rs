//! The C++ checker of exported packages gives the verdicts of the Rust comparisons.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use casesmith_checkers::compare::Comparison;
use fastrand::Rng;

const CASES: usize = 500;

/// Tokens that some comparison takes for equal, or nearly does.
const FAMILIES: &[&[&[u8]]] = &[
    &[b"yes", b"YES", b"yeS", b"ye", b"yes\0", b"\xEF\xBB\xBFyes", b"y\xC5s", b"y\xE5s"],
    &[b"@", b"`", b"[", b"{", b"\x1C", b"\x85", b"\xA0", b"\0"],
    &[b"8", b"8.", b"+8", b"08", b".8e1", b"80E-1", b"8.25", b"8.2500001", b"6", b"5.9", b"-8"],
    &[b"8", b"8e", b"8e+", b"0x8", b"8f", b"8,0", b"+-8", b"8..", b"8\0", b"8e0.0"],
    &[b"0", b"-0", b".", b"-", b"e0", b"0e99999999999", b"1e-999", b"-1e-999", b"4e-324", b".25"],
    &[b"inf", b"INF", b"infinity", b"nan", b"NaN", b"1e999", b"1E999", b"1.7e308", b"-1.7e308"],
    &[b"0.1", b"0.35", b"-.15", b"0.35000000000000000001", b"-0.14999999999999999999", b"1e-1"],
    &[b"-4.4", b"-5.5", b"-3.3", b"-5.50000000000000000001", b"-33e-1", b"-4", b"-4.000", b"-04"],
    &[b"90071992547409930", b"90071992547409931", b"9007199254740993e1", b"90071992547409930.0"],
];
const GAPS: &[&[u8]] =
    &[b" ", b"\n", b"", b"  ", b" \n", b"\r\n", b"\n\n", b"\t", b"\r", b"\x0B", b"\x0C\n"];

struct Checker {
    folder: PathBuf,
    kattis: bool,
}

impl Checker {
    /// Each test has its own `name`, and so its own folder.
    fn build(name: &str, comparison: &str, kattis: bool) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("exported-checker").join(name);
        fs::create_dir_all(&folder).unwrap();
        let body = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/export/checker.cpp");
        let body = fs::read_to_string(body).unwrap();
        let protocol = u8::from(kattis);
        let source = format!(
            "#define COMPARISON \"{comparison}\"\n#define KATTIS_PROTOCOL {protocol}\n{body}"
        );
        fs::write(folder.join("checker.cpp"), source).unwrap();
        let flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "checker.cpp", "-o", "checker"];
        assert!(Command::new("g++").args(flags).current_dir(&folder).status().unwrap().success());
        Self { folder, kattis }
    }

    fn run(&self, arguments: &[&str]) -> Output {
        let output = fs::File::open(self.folder.join("output")).unwrap();
        let mut command = Command::new(self.folder.join("checker"));
        command.args(arguments).current_dir(&self.folder).stdin(output).output().unwrap()
    }

    fn judge(&self, answer: &[u8], output: &[u8]) -> Output {
        fs::write(self.folder.join("answer"), answer).unwrap();
        fs::write(self.folder.join("output"), output).unwrap();
        self.run(if self.kattis {
            &["input", "answer", "./"]
        } else {
            &["input", "output", "answer"]
        })
    }
}

/// An answer, and an output that differs from it in a place or two.
fn pair(rng: &mut Rng) -> [Vec<u8>; 2] {
    let (mut answer, mut output) = (Vec::new(), Vec::new());
    let pieces = rng.usize(1..=6);
    for piece in rng.usize(0..=1)..=pieces {
        let choices = if piece % 2 == 0 { GAPS } else { rng.choice(FAMILIES).unwrap() };
        let bytes = *rng.choice(choices).unwrap();
        answer.extend(bytes);
        output.extend(if rng.usize(0..=pieces) == 0 {
            rng.choice(choices).unwrap()
        } else {
            bytes
        });
    }
    if rng.usize(0..10) == 0 {
        output.truncate(rng.usize(0..=output.len()));
    }
    let mut pair = [answer, output];
    rng.shuffle(&mut pair);
    pair
}

fn agrees(name: &str, comparison: &str, kattis: bool) {
    let comparison: Comparison = comparison.parse().unwrap();
    let checker = Checker::build(name, &comparison.to_string(), kattis);
    let mut rng = Rng::with_seed(1);
    // Around the longest token that counts as a number.
    let long =
        (49_996..50_000).map(|zeros| [b"8".into(), format!("8.{}", "0".repeat(zeros)).into()]);
    let mut rejected = 0;
    for [answer, output] in (0..CASES).map(|_| pair(&mut rng)).chain(long) {
        let wrong = comparison.compare(&answer, &output).mismatch.is_some();
        rejected += usize::from(wrong);
        let expected = i32::from(wrong) + if kattis { 42 } else { 0 };
        let code = checker.judge(&answer, &output).status.code();
        assert_eq!(
            code,
            Some(expected),
            "{} against {}",
            output.escape_ascii(),
            answer.escape_ascii()
        );
    }
    assert!((CASES / 5..CASES * 4 / 5).contains(&rejected), "{rejected} rejected");
}

#[test]
fn lines_agree() {
    agrees("lines", "lines", true);
}

#[test]
fn exact_bytes_agree() {
    agrees("exact", "exact", false);
}

#[test]
fn tokens_agree() {
    agrees("tokens", "tokens", false);
}

#[test]
fn tokens_with_one_tolerance_agree() {
    agrees("tolerance", "kattis:float_tolerance=0.25", true);
}

#[test]
fn strict_tokens_with_two_tolerances_agree() {
    let flags = "float_absolute_tolerance=0,float_relative_tolerance=0.03125";
    agrees("strict", &format!("kattis:case_sensitive,space_change_sensitive,{flags}"), false);
}

#[test]
fn tokens_with_eps_agree() {
    agrees("eps", "tokens:eps=0.25", true);
}

#[test]
fn tokens_with_every_option_agree() {
    agrees("options", "tokens:eps=0,ignore_case,space_change_sensitive", false);
}

#[test]
fn an_error_of_exactly_eps_passes_and_any_more_fails() {
    let checker = Checker::build("boundary", "tokens:eps=1.5e-6", false);
    for (answer, output, code) in [
        ("0.1", "0.1000015", 0),
        ("0.1", "0.10000150000000000000001", 1),
        ("-300.0", "-299.99955", 0),
        ("-300.0", "-299.99954999999999999999", 1),
        ("1e-99999999", "0.0000015", 0),
        ("-1e-99999999", "0.0000015", 1),
    ] {
        let found = checker.judge(answer.as_bytes(), output.as_bytes()).status.code();
        assert_eq!(found, Some(code), "{output} against {answer}");
    }
}

#[test]
fn the_options_of_testlib_are_taken() {
    let checker = Checker::build("testlib-options", "tokens", false);
    let code =
        |line: &str| checker.run(&line.split(' ').collect::<Vec<_>>()).status.code().unwrap();
    let report = || fs::read_to_string(checker.folder.join("report")).unwrap();
    let xml = |outcome: &str, message: &str| {
        let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
        format!("{declaration}<result outcome = \"{outcome}\">{message}</result>\n")
    };
    checker.judge(b"1", b"<&\">");

    assert_eq!(code("--testset tests --group 1 input answer answer"), 0);
    assert_eq!(code("input output --group 1 answer report --testset tests"), 1);
    assert_eq!(report(), "wrong answer on line 1: expected `1`, found `<&\">`\n");
    assert_eq!(code("input answer answer report -appes"), 0);
    assert_eq!(report(), xml("accepted", "ok"));
    assert_eq!(code("input output answer report -APPES"), 1);
    let message = "wrong answer on line 1: expected `1`, found `&lt;&amp;&quot;&gt;`";
    assert_eq!(report(), xml("wrong-answer", message));
    assert_eq!(code("input output missing report -appes"), 3);
    assert_eq!(report(), xml("fail", "cannot open missing"));
    for wrong in ["--group", "report -xml", "report -appes more", "missing/report"] {
        assert_eq!(code(&format!("input answer answer {wrong}")), 3, "{wrong}");
    }
}

#[test]
fn each_protocol_has_its_message_and_its_own_failure() {
    let message = "wrong answer on line 2: expected `3`, found `\\x1B`\n";
    for kattis in [false, true] {
        let checker = Checker::build("protocols", "kattis", kattis);
        let stderr = checker.judge(b"a 3\n", b"A\n\x1B\n").stderr;
        let written = if kattis {
            fs::read(checker.folder.join("judgemessage.txt")).unwrap()
        } else {
            stderr
        };
        assert_eq!(String::from_utf8(written).unwrap(), message);
        assert_eq!(checker.run(&["input", "missing", "missing"]).status.code(), Some(3));
    }
}
