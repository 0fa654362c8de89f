//! The `eps` and `ignore_case` options, and errors at the very edge of a tolerance.

mod comparing;

use casesmith_checkers::compare::Comparison;
use fastrand::Rng;

use comparing::{judge, mismatch, mode};

const EPS: &str = "tokens:eps=1e-6";
const KATTIS: &str = "kattis:float_tolerance=1e-6";

fn reason(name: &str, answer: &str, output: &str) -> Option<String> {
    mismatch(name, answer, output).map(|found| found.reason)
}

#[test]
fn an_integer_in_the_answer_needs_exactly_its_value() {
    judge(EPS, "100000000 0.5", &["100000000 0.5000001", "1e8 .5"], &["100000001 0.5"]);
    judge(EPS, "3", &["3.000000", "+3", "3.", "30e-1"], &["2.9999999999", "-3", "3e", "nan"]);
    judge(EPS, "0", &["-0", "-0.000", "0e999999999999999999999"], &["1e-999", "."]);
    judge(EPS, "9007199254740993", &["9007199254740993.0"], &["9007199254740992"]);
    judge(KATTIS, "100000000", &["100000001"], &[]);
}

#[test]
fn an_integer_may_have_any_length() {
    let long = "7".repeat(60_000);
    judge(EPS, &format!("{long}1"), &[&format!("{long}1.0")], &[&format!("{long}2")]);
    let reason = reason(EPS, &format!("{long}1"), &format!("{long}2")).unwrap();
    assert!(reason.contains("71, found ...7") && reason.contains("72: "), "{reason}");
}

#[test]
fn digits_with_a_leading_zero_are_a_string() {
    judge(EPS, "0010 1.0", &["0010 1"], &["10 1.0", "010 1.0"]);
}

#[test]
fn an_error_of_exactly_eps_passes() {
    judge(EPS, "0.1", &["0.100001", "0.099999"], &["0.10000100000000000000001", "0.0999989"]);
    judge(EPS, "-3e2", &["-300.0003", "-299.9997"], &["-300.00030000000000000001"]);
    judge(EPS, "1e-99999999", &["0.000001"], &["-0.000001"]);
    judge("tokens:eps=0", "0.5", &["0.50", "5e-1"], &["0.50000000000000000000001"]);
    judge("tokens:eps=2", "1.7e308", &["-1.7e308"], &["-1.71e308"]);
}

#[test]
fn eps_agrees_with_integer_arithmetic_around_the_bound() {
    const ONE: i128 = 10_i128.pow(24);
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        // The answer has 9 decimals and eps has 12, so the bound is a whole number of units.
        let size = 10_i128.pow(rng.u32(0..15));
        let expected = rng.i128(-size..=size) * 10_i128.pow(15);
        let eps = rng.i128(0..1000) * 10_i128.pow(rng.u32(0..10));
        let bound = expected.abs().max(ONE) / 10_i128.pow(12) * eps;
        let step = rng.i128(-1..=1) * 10_i128.pow(rng.u32(0..20));
        let found = expected + if rng.bool() { bound } else { -bound } + step;
        let name = format!("tokens:eps={eps}e-12");
        let reason = reason(&name, &format!("{expected}e-24"), &format!("{found}e-24"));
        assert_eq!(
            reason.is_none(),
            (found - expected).abs() <= bound,
            "{name} {expected} {found}"
        );
    }
}

#[test]
fn a_reason_shows_why_a_near_miss_fails() {
    let integer = "the answer is written as an integer, so the tolerance does not apply";
    let doubles = "absolute error 1.000000000001e-6, relative 1e-5, over the tolerance 1e-6 \
                   (in double precision, as Kattis computes it)";
    for (name, answer, output, why) in [
        (EPS, "3", "2.9999999999", integer),
        (
            EPS,
            "0.1",
            "0.1000010001",
            "absolute error 1.0001e-6, relative 1e-5, over the tolerance 1e-6",
        ),
        (
            EPS,
            "100.0",
            "100.00010001",
            "absolute error 1e-4, relative 1.0001e-6, over the tolerance 1e-6",
        ),
        (EPS, "0.1", "0.1000010000000000000001", "the error is just over the tolerance 1e-6"),
        (KATTIS, "0.1", "0.100001", doubles),
    ] {
        let expected = format!("expected {answer}, found {output}: {why}");
        assert_eq!(reason(name, answer, output), Some(expected));
    }
}

#[test]
fn case_counts_unless_it_is_ignored() {
    judge(EPS, "YES 0.5", &["YES 5E-1"], &["yes 0.5"]);
    judge("tokens:ignore_case", "YES 0.5", &["yes 0.5"], &["YES 0.50"]);
}

#[test]
fn options_are_laid_over_any_comparison() {
    for (name, eps, ignore_case, expected) in [
        ("lines", None, false, "lines"),
        ("lines", None, true, "tokens:ignore_case"),
        ("exact", Some(1e-6), false, EPS),
        (EPS, None, true, "tokens:eps=1e-6,ignore_case"),
        (EPS, Some(-0.0), false, "tokens:eps=0e0"),
        (KATTIS, Some(0.25), false, "tokens:eps=2.5e-1,ignore_case"),
        ("kattis:case_sensitive,float_tolerance=1e-6", None, true, KATTIS),
        (
            "kattis:case_sensitive,space_change_sensitive",
            Some(1e-6),
            false,
            "tokens:eps=1e-6,space_change_sensitive",
        ),
    ] {
        let comparison = mode(name).with(eps, ignore_case);
        assert_eq!((comparison, comparison.to_string()), (mode(expected), expected.into()));
    }
    assert_eq!(Comparison::tokens(None, false), Comparison::TOKENS);
    assert_eq!(Comparison::tokens(Some(1e-6), true), mode("tokens:ignore_case, eps=0.000001"));
}

#[test]
fn kattis_has_flags_for_ignoring_case_but_not_for_eps() {
    assert_eq!(mode("tokens:ignore_case").kattis_flags(), Some(Vec::new()));
    assert_eq!(mode(EPS).kattis_flags(), None);
}

#[test]
fn either_kind_of_tolerance_is_a_tolerance() {
    let names = [EPS, KATTIS, "tokens:eps=0", "tokens:ignore_case", "kattis", "lines"];
    assert_eq!(
        names.map(|name| mode(name).has_tolerance()),
        [true, true, true, false, false, false]
    );
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    for (name, cause) in [
        ("tokens:eps", "needs a number"),
        ("tokens:eps=-1", "not `-1`"),
        ("tokens:eps=inf", "not `inf`"),
        ("tokens:eps=1,eps=2", "earlier flag"),
        ("tokens:ignore_case=1", "takes no value"),
        ("tokens:float_tolerance=1", "eps=E"),
    ] {
        let error = name.parse::<Comparison>().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
