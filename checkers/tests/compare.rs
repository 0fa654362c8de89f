//! The verdicts, positions and reasons of each comparison.

mod comparing;

use casesmith_checkers::compare::{Comparison, Position};

use comparing::{judge, mismatch, mode};

#[test]
fn lines_forgives_only_the_ends_of_lines_and_of_the_text() {
    let accepted = ["F  X\n\n7", "F  X \t\r\n \r\n7\r\n\n \n"];
    let rejected = ["F X\n\n7\n", " F  X\n\n7\n", "F  X\n7\n", "\nF  X\n\n7\n", "F  X\r\r7\r", ""];
    judge("lines", "F  X\n\n7\n", &accepted, &rejected);
    judge("lines", "", &["\n", " \r\n\t"], &["\n\n0", "\0"]);
}

#[test]
fn exact_forgives_nothing() {
    judge("exact", "1\n", &["1\n"], &["1", "1\r\n", "1\n\n"]);
}

#[test]
fn tokens_are_split_at_six_bytes_and_no_others() {
    let rejected = ["ab", "a\0b", "a\u{a0}b", "a\x1cb", "a b\0", "a b c", "a", "A b"];
    judge("tokens", "a b\n", &["\ta\x0b\x0c\r\nb"], &rejected);
}

#[test]
fn kattis_ignores_the_case_of_ascii_letters_only() {
    judge("kattis", "Yes é", &["yES é"], &["Yes É", "Ye é"]);
}

#[test]
fn space_change_sensitive_holds_every_run_of_white_space() {
    let rejected = ["a 1", " a 1\n", "a  1\n", "a\t1\n", "a 1\r\n", "a 1.0 \n"];
    judge("kattis:space_change_sensitive,float_tolerance=0", "a 1\n", &["A 1.00\n"], &rejected);
}

#[test]
fn numbers_are_text_without_a_tolerance() {
    judge("kattis", "9007199254740993", &[], &["9007199254740992", "+9007199254740993"]);
}

#[test]
fn a_number_passes_within_either_bound() {
    judge("kattis:float_absolute_tolerance=0.25", "8", &["7.75", "8.25"], &["8.26"]);
    judge(
        "kattis:float_relative_tolerance=0.25",
        "-8 0",
        &["-6 0", "-10 -0"],
        &["-5.9 0", "-8 1e-9"],
    );
    judge("kattis:float_tolerance=0.25", "8 0", &["10 0.25"], &["10.1 0", "8 0.26"]);
}

#[test]
fn numbers_follow_the_decimal_grammar() {
    let long = format!("0.{}5e401", "0".repeat(400));
    let accepted = ["5.", "+5", ".5e1", "005", "50E-1", "5.e+000", &long];
    let rejected = ["0x5", "5e", "5e+", "5f", "5,0", "5_", "++5", ".", "5\0", "5e0.0", "nan"];
    judge("kattis:float_tolerance=1e-9", "5", &accepted, &rejected);
}

#[test]
fn what_is_not_finite_is_compared_as_text() {
    let loose = "kattis:float_tolerance=1e300";
    judge(loose, "inf", &["INF"], &["0", "infinity", "-inf", "1e999"]);
    judge(loose, "nan", &["NaN"], &["0", "-nan"]);
    judge(loose, "1e999", &["1E999"], &["2e999", "inf"]);
    judge(loose, "1e300", &["0"], &["inf", "nan", "1e999"]);
}

#[test]
fn a_number_too_small_for_a_double_is_near_zero_but_not_zero() {
    judge("kattis:float_tolerance=0", "0", &["0e-999", "-0.0e999"], &["3e-999", "-3e-99999"]);
    judge("kattis:float_tolerance=1e-9", "0", &["3e-999"], &[]);
}

#[test]
fn the_largest_error_is_the_one_nearest_to_the_tolerance() {
    let outcome = mode("kattis:float_tolerance=0.5").compare(b"1024 2 4", b"1032 2.5 4.25");
    let error = outcome.largest_error.unwrap();
    assert_eq!((outcome.mismatch, error.absolute, error.relative), (None, 0.5, 0.25));
}

#[test]
fn positions_point_into_each_text() {
    let found = mismatch("tokens", "1 2 345\n", "1\n\n2  346\n").unwrap();
    assert_eq!(found.answer, Position { offset: 4, line: 1, column: 5 });
    assert_eq!(found.output, Position { offset: 6, line: 3, column: 4 });
    let found = mismatch("lines", "a\n..F.\n", "a \r\n..X.\n").unwrap();
    assert_eq!(found.answer, Position { offset: 4, line: 2, column: 3 });
    assert_eq!(found.output, Position { offset: 6, line: 2, column: 3 });
}

#[test]
fn reasons_say_what_differs() {
    let float = "kattis:float_tolerance=1e-6";
    let errors = "absolute error 1e-2, relative 2e-2, over the tolerance 1e-6";
    for (name, answer, output, reason) in [
        ("lines", "1 23\n", "1 24\n", "expected `23`, found `24`"),
        ("lines", "12\n", "1\n", "expected `12`, found `1`"),
        ("lines", "4\n5\n", "4", "the output ends early: expected `5`"),
        ("tokens", "4 5\n", "4\n", "the output ends early: expected `5`"),
        ("tokens", "4\n", "4\n\x1b[m", "the output goes on too long: found `\\x1B[m`"),
        ("lines", "4 5\n6\n", "4\n6\n", "the line ends early: expected `5`"),
        ("lines", "4\n6\n", "4 5\n6\n", "the line goes on too long: found `5`"),
        ("lines", "4 5 6", "4\t5 7", "white space differs: expected a space, found a tab"),
        ("lines", "  X\n", "   X\n", "the spacing puts `X` at column 4 instead of column 3"),
        (
            "lines",
            "X\n\n",
            "\nX\n",
            "the spacing puts `X` at line 2, column 1 instead of line 1, column 1",
        ),
        ("lines", " X\nF\n", "X\nX\n", "the spacing puts `X` at column 1 instead of column 2"),
        ("tokens", "NO", "No", "expected `NO`, found `No`, which differs only in letter case"),
        (float, "0.5", "0.51", &format!("expected 0.5, found 0.51: {errors}")),
        (float, "0.5", "nan", "expected 0.5, found `nan`, which is not a finite decimal number"),
    ] {
        assert_eq!(mismatch(name, answer, output).unwrap().reason, reason);
    }
}

#[test]
fn an_invisible_difference_is_named() {
    for (name, output, found) in [
        ("exact", "1 2\r\n", "a carriage return (CR)"),
        ("exact", "1 2", "the end of the output"),
        ("lines", "1\t2\n", "a tab"),
        ("tokens", "\u{feff}1 2\n", "a byte-order mark"),
        ("tokens", "\u{feff}1 3\n", "a byte-order mark"),
        ("tokens", "1\u{a0}2\n", "a no-break space"),
        ("kattis:float_tolerance=1", "1 2\0\n", "a NUL byte"),
        ("tokens", "1 2\n\0", "a NUL byte"),
    ] {
        let reason = mismatch(name, "1 2\n", output).unwrap().reason;
        let kind = if matches!(name, "exact" | "lines") { "white space" } else { "invisible" };
        assert!(reason.contains(kind) && reason.ends_with(found), "{reason}");
    }
}

#[test]
fn long_tokens_are_shown_where_they_part() {
    let around = |middle| format!("{0}{middle}{0}", "a".repeat(1000));
    let reason = mismatch("tokens", &around('X'), &around('Y')).unwrap().reason;
    assert!(reason.len() < 100 && reason.contains("aXa") && reason.contains("aYa"), "{reason}");
    let reason = mismatch("tokens", "ééééééééX", "ééééééééY").unwrap().reason;
    assert!(reason.is_ascii() && reason.contains("X`") && reason.contains("Y`"), "{reason}");
}

#[test]
fn names_and_flags_round_trip() {
    for name in [
        "lines",
        "exact",
        "tokens",
        "kattis",
        "kattis:case_sensitive,float_tolerance=1e-6",
        "kattis:space_change_sensitive,float_relative_tolerance=0e0",
        "kattis:float_absolute_tolerance=2.5e-1,float_relative_tolerance=1e-9",
    ] {
        assert_eq!(mode(name).to_string(), name);
        let flags = mode(name).kattis_flags();
        assert_eq!(flags.is_none(), matches!(name, "lines" | "exact"));
        if let Some(flags) = flags {
            let words: Vec<_> = flags.iter().map(String::as_str).collect();
            assert_eq!(Comparison::from_kattis_flags(&words), Ok(mode(name)));
        }
    }
    assert_eq!(mode("kattis:"), mode("kattis"));
    assert_eq!(mode("kattis:case_sensitive"), Comparison::TOKENS);
}

#[test]
fn bad_names_and_flags_are_refused_with_the_cause() {
    for (name, cause) in [
        ("line", "lines, exact, tokens"),
        ("tokens:case_sensitive", "kattis:FLAGS"),
        ("kattis:ignore_case", "space_change_sensitive"),
        ("kattis:case_sensitive=1", "takes no value"),
        ("kattis:float_tolerance", "needs a number"),
        ("kattis:float_tolerance=-1", "not `-1`"),
        ("kattis:float_tolerance=nan", "not `nan`"),
        ("kattis:float_tolerance=1,float_tolerance=1", "earlier flag"),
        ("kattis:float_relative_tolerance=1,float_tolerance=1", "earlier flag"),
    ] {
        let error = name.parse::<Comparison>().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
