//! Drafts of descriptions from samples.

use std::time::{Duration, Instant};

use casesmith_checkers::draft::draft;
use casesmith_checkers::spec::Description;

/// Drafts a description, and checks that it accepts the samples.
fn checked(samples: &[&str]) -> String {
    let text = draft(&Vec::from_iter(samples.iter().map(|sample| sample.as_bytes())));
    let description = Description::parse(&text, &[]).unwrap_or_else(|why| panic!("{why}\n{text}"));
    for sample in samples {
        let violation = description.spec.parse(sample.as_bytes(), false).err();
        assert_eq!(violation, None, "{sample:.300?}\n{text}");
    }
    text
}

/// In these tables, `/` ends a line and `;` ends a sample.
fn drafted(samples: &str) -> String {
    let samples = Vec::from_iter(samples.split(';').map(|sample| sample.replace('/', "\n") + "\n"));
    checked(&Vec::from_iter(samples.iter().map(String::as_str)))
}

#[test]
fn finds_the_usual_layouts() {
    let cases = [
        ("3/5 1 9", "n/a[n]"),
        ("2/5 1 9 7;1/4 4", "n/a[2*n]"),
        ("4 7/1 1 2", "n m/a[n - 1]"),
        ("2 3/7 8/9 9 9", "n m/a[n]/b[m]"),
        ("2/3/5 1 9/1/7", "t/repeat t:/    n/    a[n]"),
        ("3/1/7/2/8 9/1/6", "t/repeat t:/    n/    a[n]"),
        ("2/1 2/.#/2 1/#/.", "t/repeat t:/    n m/    repeat n:/        s"),
        ("2/2/1 2/3/1 2/1 3", "t/repeat t:/    n/    repeat n - 1:/        u v"),
        ("2 4/7 8 9 7/9 9 8 7", "n m/repeat n:/    a[m]"),
        ("3 3/1 2 50/2 3 70/1 3 9", "n m/repeat m:/    u v w"),
        ("3 3/1 1 0/0 1 0/0 0 1", "n m/repeat n:/    a[m]"),
        ("3/2 7 8/0/3 9 9 9", "n/repeat n:/    k a[k]"),
        ("4 2/9 8 7 9/1 3/2 4", "n q/a[n]/repeat q:/    l r"),
        ("5 4/1 2 4/2 3/1 1 5/2 5", "n q/repeat q:/    1 l r | 2 x"),
        ("4/push 5/pop/push 7/pop", "q/repeat q:/    \"pop\" | \"push\" x"),
        ("5 7/8 9/6 6/0 0", "repeat t until \"0 0\":/    n m"),
        ("2/7 8/3/9 9 9/0", "repeat t until \"0\":/    n/    a[n]"),
        ("50 70/80 90;60 60/70 10/20 20", "repeat t until end:/    n m"),
        ("x.o/.../oxo/...;.../.../.../xxx", "repeat 4:/    s"),
        ("2/to be or not/that is it", "n/repeat n:/    line"),
        ("0/;2/7 8", "n/a[n]"),
        ("2//1/7//2/8 9", "t/repeat t:/    \"\"/    n/    a[n]"),
    ];
    let mut wrong = Vec::new();
    for (samples, expected) in cases {
        let layout = drafted(samples).split("\n\n").next().unwrap().replace('\n', "/");
        if layout != expected {
            wrong.push(format!("{samples}: {layout}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn guesses_only_what_the_samples_bear_out() {
    // Each row has a constraint, samples that suggest it, and samples that do not.
    let cases = [
        ("tree(n, u, v)", "4/1 2/2 3/2 4", "4/1 2/2 3/3 1"),
        ("tree(n, u, v)", "4/0 1/1 2/1 3", "4/0 1/1 2/2 0"),
        ("simple(u, v)", "4 5/1 2/2 3/3 1/4 1/4 2", "4 5/1 2/2 3/3 1/4 1/2 1"),
        ("permutation(a)", "4/2 4 1 3", "4/2 4 1 3;2/1 1"),
        ("1 <= a <= n", "4/2 4 4 3", "4/2 5 4 3"),
        ("increasing(a)", "6/2 4 8 9 11 30", "6/2 4 8 9 9 30"),
        ("l <= r", "4 2/9 8 7 9/1 3/2 4", "4 2/9 8 7 9/3 1/2 4"),
        ("decimals(x) <= 3", "3/0.125 1/7.5 2/1 1", "3/125 1/75 2/1 1"),
        ("-100 <= a <= 100", "3/-50 7 2", "3/50 7 2"),
        ("|s| = m", "2 3/.#./##.", "2 3/.#./##.."),
        ("s in [01]", "2 4/1101/1000", "2 5/1101/1000"),
        ("s in [a-z]", "abcdefg", "Abcdefg"),
        ("op in {\"L\", \"R\"}", "3/L 50/R 60/L 70", "3/L 50/R 60/U 70"),
    ];
    for (constraint, suggesting, other) in cases {
        let marked = format!("\n{constraint}  # guess");
        assert!(drafted(suggesting).contains(&marked), "{constraint}\n{}", drafted(suggesting));
        assert!(!drafted(other).contains(&marked), "{constraint}\n{}", drafted(other));
    }
}

#[test]
fn marks_the_bounds_that_it_cannot_know() {
    let expected = "n\na[n]\n\n\
        1 <= n <= 10  # guess: the samples have 1 to 3; take the bounds from the statement\n\
        0 <= a <= 10^5  # guess: the samples have 0 to 20000; take the bounds from the statement\n";
    assert_eq!(drafted("3/5 0 20000;1/7"), expected);
}

#[test]
fn accepts_any_text() {
    let pieces = [
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "-1",
        "-0",
        "007",
        "+5",
        "1.5",
        "0.001",
        "10.0",
        "1.",
        "a",
        "end",
        "#",
        "\"",
        "\\",
        "]",
        "^",
        "é",
        "\t",
        "\u{a0}",
        " ",
        "",
        "|",
        "$",
        ":",
        "18446744073709551615",
        "-99999999999999999999999",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let variety = rng.usize(3..=pieces.len());
        let samples = Vec::from_iter((0..rng.usize(1..3)).map(|_| {
            let lines = (0..rng.usize(..7)).map(|_| {
                let words = (0..rng.usize(..4)).map(|_| pieces[rng.usize(..variety)]);
                Vec::from_iter(words).join(" ")
            });
            Vec::from_iter(lines).join("\n")
        }));
        checked(&Vec::from_iter(samples.iter().map(String::as_str)));
    }
}

#[test]
fn leaves_out_samples_that_are_not_text() {
    let text = draft(&[b"\xff\xfe", b"a\0", b"3\n5 1 9\n"]);
    assert!(
        text.starts_with("# Samples that are not plain UTF-8 text were left out: 2.\nn\na[n]\n")
    );
    assert!(Description::parse(&draft(&[b"\xff"]), &[]).is_ok());
}

#[test]
fn stays_quick_on_large_samples() {
    let started = Instant::now();
    let edges = String::from_iter((2..=200_000).map(|v| format!("{} {v}\n", v / 2)));
    assert!(checked(&[&format!("200000\n{edges}")]).contains("tree(n, u, v)"));
    assert!(checked(&[&"1\n".repeat(300_000)]).starts_with("repeat t until end:\n    n\n"));
    checked(&[&"1 1 1\n".repeat(40), &"2 2 2\n".repeat(50_000)]);
    checked(&[&"9".repeat(1_000_000)]);
    assert!(started.elapsed() < Duration::from_secs(60));
}
