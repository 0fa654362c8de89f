//! Every form of the language of `input.spec`, with inputs that it must accept and refuse.
//!
//! In the tables, `¶` ends a line of a description and `/` ends a line of an input.

use std::time::{Duration, Instant};

use casesmith_checkers::spec::{Description, Hint, Int};

/// A description, a legal input, an illegal one, the `line:column` of its fault, and a part of
/// the message.
type Row<'a> = (&'a str, &'a str, &'a str, &'a str, &'a str);

fn parse(text: &str) -> Result<Description, String> {
    Description::parse(&text.replace('¶', "\n"), &[]).map_err(|error| error.to_string())
}

fn input(text: &str) -> Vec<u8> {
    (text.replace('/', "\n") + "\n").into_bytes()
}

/// Tries all the rows, so that one run shows each that fails.
fn each<T: std::fmt::Debug>(rows: &[T], check: impl Fn(&T) -> Result<(), String>) {
    let failures = rows.iter().filter_map(|row| Some((row, check(row).err()?)));
    let failures = String::from_iter(
        failures.map(|(row, why)| format!("\n{:.200}\n    {why}", format!("{row:?}"))),
    );
    assert!(failures.is_empty(), "{failures}");
}

fn check(rows: &[Row]) {
    each(rows, |&(text, legal, illegal, place, part)| {
        let spec = parse(text)?.spec;
        for is_exact in [true, false] {
            spec.parse(&input(legal), is_exact).map_err(|fault| format!("refused: {fault}"))?;
            let fault = spec.parse(&input(illegal), is_exact).err().ok_or("accepted")?;
            if format!("{}:{}", fault.line, fault.column) != place || !fault.message.contains(part)
            {
                return Err(fault.to_string());
            }
        }
        Ok(())
    });
}

/// Each row has a description, the lines to blame, and parts of the message.
fn refuse(rows: &[(&str, &[usize], &[&str])]) {
    each(rows, |&(text, lines, parts)| {
        let error = Description::parse(&text.replace('¶', "\n"), &[]).err().ok_or("accepted")?;
        let is_right =
            error.lines == lines && parts.iter().all(|part| error.message.contains(part));
        is_right.then_some(()).ok_or(error.to_string())
    });
}

fn bounds_of(text: &str, name: &str) -> Result<String, String> {
    let found = parse(text)?.bounds().into_iter().find(|[own, _]| own == name);
    found.map(|[_, bounds]| bounds).ok_or(format!("it has no {name}"))
}

/// Each row has a description, a name, and its bounds.
fn check_bounds(rows: &[(&str, &str, &str)]) {
    each(rows, |&(text, name, expected)| {
        let bounds = bounds_of(text, name)?;
        (bounds == expected).then_some(()).ok_or(bounds)
    });
}

const LONG: &str = "t¶repeat t:¶    n k¶    a[n]¶    repeat n - 1:¶        u v w¶¶1 <= t <= 10^4¶\
    1 <= k <= n <= 2*10^5¶-10^9 <= a <= 10^9¶1 <= w <= 10^9¶tree(n, u, v)¶sum(n) <= 2*10^5";
const SHORT: &str = "t: 1..1e4¶repeat t:¶    n k: 1..2e5, 1..n¶    a[n]: -1e9..1e9¶    \
    repeat n - 1: u v w: 1..n, 1..n, 1..1e9¶tree(n, u, v); sum(n) <= 2e5";

#[test]
fn shorthand_says_the_same_as_the_long_form() {
    let legal = "2/1 1/-5/3 2/1 2 3/1 2 9/3 2 9";
    check(&[
        (LONG, legal, "1/1 2/5", "2:3", "`k <= n` (line 9 of the description)"),
        (SHORT, legal, "1/1 2/5", "2:3", "(line 3 of the description)"),
        (LONG, legal, "1/3 1/5 5 5/1 2 9/2 1 9", "5:1", "`tree(n, u, v)` (line 12"),
        (SHORT, legal, "1/3 1/5 5 5/1 2 9/2 1 9", "5:1", "`tree(n, u, v)` (line 6"),
    ]);
    assert_eq!(parse(LONG).unwrap().bounds(), parse(SHORT).unwrap().bounds());
}

#[test]
#[rustfmt::skip]
fn layout() {
    check(&[
        ("n m: 1..9", "1 2", "1", "1:2", "m"),
        ("n m: 1..9", "1 2", "1/2", "1:2", "m"),
        ("n: 1..9", "1", "x", "1:1", "an integer"),
        ("n: 1..9", "1", "1/2", "2:1", "the end of the file"),
        ("i x_1 x' N n: 1..9¶x_1 < x'; N < n", "1 2 3 4 5", "1 2 2 4 5", "1:5", "x_1 < x'"),
        ("n  # count¶s: [#.]{n}  # row¶\"#\"¶1 <= n <= 5", "2/#./#", "2/#x/#", "2:2", "[#.]"),
        ("n: 0..9¶a[n]: 1..9¶m: 1..9", "0//4", "2/1/4", "2:2", "a"),
        ("n: 1..9¶a[2*n]: 1..9", "1/3 4", "1/3", "2:2", "a"),
        ("n: 1..9¶a[2n]: 1..9", "1/3 4", "1/3", "2:2", "a"),
        ("n m: 1..9¶a[min(n, m)]: 1..9", "3 2/1 1", "3 2/1", "2:2", "a"),
        ("n: 1..9¶p[2..n]¶1 <= p[i] < i", "3/1 2", "3/1 3", "2:3", "p[i] < i"),
        ("k x[k]: 0..9", "2 7 8", "2 7", "1:4", "x"),
        ("n: 1..9¶(x y)[n]: 1..9¶x < y", "2/1 2 3 4", "2/1 2 4 3", "2:7", "x < y"),
        ("k (x y)[k]: 1..9", "1 2 3", "1 2", "1:4", "y"),
        ("1 l r: 1..9", "1 2 3", "2 2 3", "1:1", "`1`"),
        ("\"ADD\" x: 1..9", "ADD 2", "add 2", "1:1", "`ADD`"),
        ("\"->\" x: 1..9", "-> 2", "<- 2", "1:1", "`->`"),
        ("n: 1..9¶\"\"¶m: 1..9", "1//2", "1/2", "2:1", "the end of the line"),
        ("repeat 3: 1 l r | 2 p x | \"?\"¶1 <= l, r, p, x <= 9", "2 1 1/?/1 2 3", "?/3 1 1/?", "2:1", "`2 p x`"),
        ("repeat 2: 1 x | 2 x y¶1 <= x, y <= 5", "1 5/2 5 5", "1 5/2 6 5", "2:3", "x <= 5"),
        ("m: 0..9¶repeat m:¶  x: 1..9¶  y: 1..9", "0", "1/2", "3:1", "y"),
        ("t: 1..9¶tests t:¶  n: 1..9", "2/1/2", "2/1/0", "3:1", "n"),
        ("n: 1..9¶repeat n as i:¶  a[i]: 1..i", "2/1/2 1", "2/1/3 1", "3:1", "i"),
        ("repeat t until \"0 0\": a b: 0..9¶1 <= t <= 2", "0 1/0 0", "1 1", "2:1", "`0 0`"),
        ("repeat t until \"0 0\": a b: 0..9¶1 <= t <= 2", "1 1/1 1/0 0", "1 1/1 1/1 1/0 0", "5:1", "t <= 2"),
        ("repeat t until end: a: 1..9¶1 <= t <= 2", "1/2", "1/2/3", "4:1", "t <= 2"),
        ("kind: 1..2¶if kind = 1:¶  x: 1..9", "2", "2/5", "2:1", "the end of the file"),
        ("kind: 1..2¶if kind = 1:¶  x: 1..9", "1/5", "1", "2:1", "x"),
        ("k: 1..2¶if k = 1:¶  x: 1..9¶else:¶  s: [a-z]{2}", "2/ab", "1/ab", "2:1", "x"),
        ("n m: 1..1e5", "1 100000", "1 100001", "1:3", "m"),
        ("n s: 1..50, [a-z]{n}", "2 ab", "2 abc", "1:3", "n"),
        ("c d: {1, 2, 5}", "5 1", "5 3", "1:3", "d"),
        ("s: matches \"a+b\"¶|s| <= 9", "aab", "aba", "1:1", "a+b"),
    ]);
}

#[test]
#[rustfmt::skip]
fn comparisons_and_arithmetic() {
    check(&[
        ("1 <= n <= 9¶n", "9", "10", "1:1", "`n <= 9` (line 1 of the description)"),
        ("n l r¶1 <= l <= r <= n <= 9", "5 2 2", "5 3 2", "1:5", "l <= r"),
        ("n u v¶n <= 9¶1 <= u, v <= n¶u != v", "3 1 3", "3 1 4", "1:5", "v <= n"),
        ("n u v¶n <= 9¶1 <= u, v <= n¶u != v", "3 1 3", "3 2 2", "1:5", "u != v"),
        ("a b¶9 >= a > b > 0", "9 1", "4 4", "1:3", "a > b"),
        ("n m: 1..9¶a b¶1 <= a <= n, 1 <= b <= m", "2 5/2 5", "2 5/3 5", "2:1", "a <= n"),
        ("a b¶1 <= a <= 2; 3 <= b <= 4", "2 3", "2 2", "1:3", "3 <= b"),
        ("a b¶$1 <= a <= 2$ $3 <= b <= 4$", "2 3", "2 2", "1:3", "3 <= b"),
        ("n m: 1..1e6¶n * m <= 10^6", "1000 1000", "1000 1001", "1:6", "n*m"),
        ("n m: 1..1e6¶m <= min(10^5, n*(n-1)/2)", "4 6", "4 7", "1:3", "min("),
        ("n m: 1..99¶m <= n(n-1)/2", "4 6", "4 7", "1:3", "m <="),
        ("n: 1..9¶n % 2 = 0", "4", "5", "1:1", "n % 2 = 0"),
        ("x: -9..9¶x / 2 = -2", "-3", "-5", "1:1", "x / 2"),
        ("x: -9..9¶x % 3 = 2", "-1", "-2", "1:1", "x % 3"),
        ("x: -9..9¶x % -3 = -1", "2", "1", "1:1", "x %"),
        ("a b: 1..99¶gcd(a, b) = 1", "4 9", "6 9", "1:3", "gcd(a, b)"),
        ("a b: 1..99¶max(a, b) - a + 1 <= 2", "4 5", "4 6", "1:3", "max(a, b)"),
        ("x¶-2^2 <= x <= 2^3^2", "512", "-5", "1:1", "<= x"),
        ("x: 1..10^20", "100000000000000000000", "100000000000000000001", "1:1", "x"),
        ("x¶|x| <= 10^9", "-1000000000", "-1000000001", "1:1", "|x|"),
        ("x¶abs(x) <= 5", "-5", "-6", "1:1", "x"),
        ("x¶x in 1..100", "100", "101", "1:1", "x"),
        ("x: 1..9¶x not in {2, 3}", "4", "3", "1:1", "not x in {2, 3}"),
        ("x¶x = 0 or 5 <= x <= 9", "0", "4", "1:1", "x = 0 or"),
        ("x y: 1..9¶not (x = 1 and y = 1)", "1 2", "1 1", "1:3", "not"),
        ("k l r: 1..9¶if k = 1 then l = r", "2 3 4", "1 3 4", "1:5", "if k = 1 then l = r"),
        ("k x: 1..9¶if k = 1 then x = 2 else x = 3", "2 3", "2 2", "1:3", "then x = 3"),
        ("p: 1..1e18¶prime(p)", "1000000007", "561", "1:1", "prime(p)"),
    ]);
}

#[test]
#[rustfmt::skip]
fn subscripts() {
    check(&[
        ("a[3]: 1..9¶a[i] != a[i+1]", "1 2 1", "1 2 2", "1:5", "a[i] != a[i + 1]"),
        ("repeat 2: d[2]: 0..9¶d[i][j] = d[j][i]", "0 1/1 5", "0 1/2 5", "2:1", "d[i][j] = d[j][i]"),
        ("repeat 2: u: 1..9¶u[i] = i", "1/2", "1/3", "2:1", "u[i] = i"),
        ("s: [a-z]{3}¶s[i] != s[i+1]", "aba", "abb", "1:3", "s[i] != s[i + 1]"),
        ("repeat 2: row: [.#]{2}¶row[1][1] = \".\"", ".#/##", "#./..", "1:1", "row[1][1]"),
        ("repeat 2: a[2]: 1..9¶a[1] = 1", "1 2/1 3", "1 2/2 1", "2:1", "a[1] = 1"),
        ("i: 1..2¶a[2]: 1..9¶a[i] = 7", "2/1 7", "2/7 1", "2:3", "a[i] = 7"),
    ]);
}

#[test]
#[rustfmt::skip]
fn strings_and_decimals() {
    check(&[
        ("n: 1..9¶s¶s in [a-z]¶1 <= |s| <= n", "2/ab", "2/abc", "2:1", "|s| <= n"),
        ("s¶s in [a-z]¶|s| <= 9", "ab", "aB", "1:2", "[a-z]"),
        ("s¶s in [a-z]+¶|s| <= 9", "a", "", "1:1", "s"),
        ("s¶s in [a-z]¶0 <= |s| <= 9", "", "A", "1:1", "[a-z]"),
        ("s: [a-z]{2,3}", "abc", "a", "1:1", "s"),
        ("n: 1..9¶s t¶s, t in [01]{n}", "2/01 00", "2/01 02", "2:5", "[01]"),
        ("w: 1..9¶row¶row in [.#]{w}", "2/.#", "2/.", "2:1", "w"),
        ("n s: 1..9, [a-z ]{1,9}", "1 to be", "1 to Be", "1:6", "[a-z ]"),
        ("op¶op in {\"L\", \"R\"}", "R", "U", "1:1", "\"L\", \"R\""),
        ("c¶c in {1, 2, 5}", "5", "3", "1:1", "c in {1, 2, 5}"),
        ("s¶s matches \"[A-Z][a-z]{0,9}\"", "Ab", "AbC", "1:1", "matches"),
        ("x: 0..1¶decimals(x) <= 6", "1", "0.1234567", "1:1", "at most 6 decimals"),
        ("x: 0..1¶decimals(x) = 2", "0.50", "1", "1:1", "2 decimals"),
        ("x¶0.5 <= x < 1.25¶decimals(x) <= 3", "1.249", "1.25", "1:1", "x < 1.25"),
        ("x y: -1..1¶decimals(x, y) <= 1", "-0.5 1.0", "0.5 0.25", "1:5", "y"),
    ]);
}

#[test]
#[rustfmt::skip]
fn totals() {
    let stack = "t: 1..9¶repeat t:¶  repeat 2: 1 x | 2 k¶1 <= x <= 9¶1 <= k <= before(x)";
    check(&[
        (stack, "1/1 5/2 1", "1/1 5/2 2", "3:3", "k <= before(x)"),
        (stack, "2/1 5/1 5/1 5/2 1", "2/1 5/1 5/2 1/1 5", "4:3", "k <= before(x)"),
        ("repeat 2: x k: 0..9¶k = before(x = 1)", "1 0/5 1", "2 0/5 1", "2:3", "before(x = 1)"),
        ("repeat 2: n: 1..9¶sum(n) <= 10", "5/5", "5/6", "2:1", "it comes to 11"),
        ("repeat 2: n m: 1..9¶sum(n*m) <= 10", "2 3/2 2", "2 3/1 5", "2:3", "it comes to 11"),
        ("repeat 2: s: [a-z]{1,9}¶sum(|s|) <= 3", "ab/c", "ab/cd", "2:1", "sum(|s|)"),
        ("repeat 2:¶  m a[2]: 1..9¶sum(a) = m", "3 1 2/5 2 3", "3 1 2/5 2 2", "2:5", "sum(a) = m"),
        ("a[3]: 1..9¶min(a) = 1", "3 1 2", "3 2 2", "1:5", "min(a)"),
        ("a[3]: 1..9¶max(a) = 9", "3 9 2", "3 2 2", "1:5", "max(a)"),
        ("repeat 2:¶  repeat 2: k: 1..9¶sum(sum(k)) <= 5", "1/1/1/2", "1/1/2/2", "4:2", "it comes to 6"),
        ("repeat 3: 1 x | 2 y¶1 <= x, y <= 9¶sum(x) <= 5", "1 2/2 9/1 3", "1 2/2 9/1 4", "3:3", "sum(x)"),
        ("repeat 2: n k: 1..9¶sum(n) <= 10", "5 1/5 1", "5 1/6 1", "2:1", "sum(n)"),
        ("s: [01]{3}¶count(s, \"1\") >= 1", "010", "000", "1:3", "count(s, \"1\")"),
        ("a[3]: 0..9¶count(a, 0) = 1", "1 0 1", "0 1 0", "1:5", "count(a, 0)"),
        ("a[3]: 0..9¶count(a > 4) = 1", "1 5 1", "5 1 6", "1:5", "count(a > 4)"),
        ("repeat 2: 1 l | 2 x¶1 <= l, x <= 9¶count(l) >= 1", "2 1/1 1", "2 1/2 1", "2:3", "count(l)"),
        ("repeat 2: row: [.S]{2}¶sum(count(row, \"S\")) = 1", "../S.", "S./.S", "2:1", "it comes to 2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn predicates() {
    let corners = |rule| format!("repeat 4: x y: 0..9¶{rule}");
    let (square, clockwise) = ("0 0/4 0/4 4/0 4", "0 0/0 4/4 4/4 0");
    let (dart, crossed) = ("0 0/4 0/1 1/0 4", "0 0/4 4/4 0/0 4");
    check(&[
        ("repeat 2: a[2]: 1..9¶distinct(a)", "1 2/2 1", "1 2/3 3", "2:3", "distinct(a)"),
        ("repeat 2: s: [ab]{1,2}¶distinct(s)", "aa/a", "ab/ab", "2:1", "distinct(s)"),
        ("repeat 2: x y: 1..9¶distinct(x, y)", "1 2/2 1", "1 2/1 2", "2:1", "distinct(x, y)"),
        ("a[3]: 0..9¶distinct(a) where a > 0", "0 1 0", "1 0 1", "1:5", "distinct(a)"),
        ("a[3]: 1..9¶sorted(a)", "1 1 2", "2 1 3", "1:3", "sorted(a)"),
        ("a[3]: 1..9¶increasing(a)", "1 2 3", "1 1 2", "1:3", "increasing(a)"),
        ("p[3]¶permutation(p)", "3 1 2", "1 1 2", "1:3", "permutation(p)"),
        ("p[3]¶permutation(p)", "3 1 2", "0 1 2", "1:1", "permutation(p)"),
        ("p[3]¶permutation(p); p >= 0", "2 0 1", "1 3 2", "1:3", "permutation(p)"),
        ("n: 1..9¶repeat n - 1: u v¶tree(n, u, v)", "3/1 2/3 2", "3/1 2/2 4", "3:1", "tree(n, u, v)"),
        ("n: 1..9¶repeat n - 1: u v: 0..n-1¶tree(n, u, v)", "3/0 1/2 1", "3/0 1/1 0", "3:1", "tree(n, u, v)"),
        ("n m: 1..9¶repeat m: u v: 1..n¶connected(n, u, v)", "3 3/1 2/1 2/3 1", "3 2/1 2/2 1", "3:1", "connected"),
        ("n: 1..9¶p[2..n]¶tree(p)", "3/3 1", "3/3 2", "2:3", "tree(p)"),
        ("repeat 2: u v: 1..9¶simple(u, v)", "1 2/2 3", "1 2/2 1", "2:1", "simple(u, v)"),
        ("repeat 2: u v: 1..9¶simple(u, v)", "1 2/2 3", "1 1/2 1", "1:1", "simple(u, v)"),
        ("repeat 3: u v: 1..9¶acyclic(u, v)", "1 2/2 3/1 3", "1 2/2 3/3 1", "3:1", "acyclic(u, v)"),
        ("s: [()]{1,9}¶balanced(s)", "(())()", "())(", "1:3", "balanced(s)"),
        ("s: [()\\[\\]]{1,9}¶balanced(s)", "([])[]", "([)]", "1:3", "balanced(s)"),
        (&corners("convex(x, y)"), square, clockwise, "1:1", "convex(x, y)"),
        (&corners("convex(x, y)"), square, "0 0/2 0/4 0/0 4", "2:1", "convex(x, y)"),
        (&corners("convex(x, y, either)"), clockwise, dart, "3:1", "convex("),
        (&corners("polygon(x, y)"), dart, clockwise, "1:1", "polygon(x, y)"),
        (&corners("polygon(x, y, either)"), clockwise, crossed, "3:1", "polygon("),
    ]);
}

#[test]
#[rustfmt::skip]
fn implied_bounds() {
    check_bounds(&[
        ("n: 1..9¶p[n]¶permutation(p)", "p", "1..9"),
        ("n: 1..9¶repeat n - 1: u v¶tree(n, u, v)", "v", "1..9"),
        ("a b¶1 <= a <= 4¶b = a + 10", "b", "11..14"),
        ("n: 1..5¶m¶repeat m: u v: 1..n¶simple(u, v)", "m", "0..10"),
        ("n: 4..5¶m¶m <= 9¶repeat m: u v: 1..n¶connected(n, u, v)", "m", "3..9"),
        ("n m: 2..9, 0..9¶repeat m: x¶1 < x < n", "n", "2..9"),
        ("n m: 2..9, 1..9¶repeat m: x¶1 < x < n", "n", "3..9"),
    ]);
    check(&[("n m: 2..9, 0..9¶repeat m: x¶1 < x < n", "2 0", "2 1/2", "2:1", "x < n")]);
}

#[test]
fn pasted_numbers_and_signs() {
    let rows = [
        ("1 ≤ n ≤ 2 × 10^5", "1..200000"),
        ("2⋅10^5 ≥ n ≥ −3", "-3..200000"),
        ("1 ≤ n ≤ 2·10⁵, n ≠ 1", "2..200000"),
        (r"$1 \le n \leq 2 \cdot 10^{5}$", "1..200000"),
        (r"$0 \lt n \lt 2 \times 5$", "1..9"),
        (r"$9 \ge n \gt 0$, $n \geq 2$", "2..9"),
        (r"$1 \le n \le 9$, $n \ne 1$, $n \neq 9$", "2..8"),
        (r"1 \le n \le \frac{10}{2}", "1..5"),
        ("1 <= n <= 2.5e5", "1..250000"),
        ("n == 7", "7"),
        (r"1 <= n <= 200\,000", "1..200000"),
        ("1 <= n <= 200_000", "1..200000"),
    ];
    each(&rows, |(line, expected)| {
        let bounds = bounds_of(&format!("n¶{line}"), "n")?;
        (bounds == *expected).then_some(()).ok_or(bounds)
    });
}

#[test]
#[rustfmt::skip]
fn pasted_subscripts() {
    check(&[
        ("n: 1..9¶a[n]¶1 ≤ a_i ≤ 5 (1 ≤ i ≤ n)", "2/1 5", "2/1 6", "2:3", "line 3"),
        ("n: 2..9¶a[n]: 1..9¶a_i ≤ 5 (2 ≤ i ≤ n)", "2/9 5", "2/1 6", "2:3", "line 3"),
        ("a[3]: 1..9¶$a_i < a_{i+1}$", "1 2 3", "1 2 2", "1:5", "line 2"),
        ("repeat 2: a[2]¶$0 \\le a_{i,j} \\le 1$", "0 1/1 0", "0 1/2 0", "2:1", "line 2"),
    ]);
}

#[test]
fn only_exact_reading_minds_how_an_input_is_typed() {
    let spec = parse("n m: -9..9¶x: 0..9").unwrap().spec;
    let rows = [
        ("+5 1\n1\n", 1, 1),
        ("1 007\n1\n", 1, 3),
        ("1 1\n-0\n", 2, 1),
        (" 1 1\n1\n", 1, 1),
        ("1  1\n1\n", 1, 3),
        ("1\t1\n1\n", 1, 2),
        ("1 1 \n1\n", 1, 4),
        ("1 1\n1", 2, 2),
        ("1 1\n1\n\n", 3, 1),
    ];
    each(&rows, |&(text, line, column)| {
        spec.parse(text.as_bytes(), false).map_err(|fault| format!("refused: {fault}"))?;
        let fault = spec.parse(text.as_bytes(), true).err().ok_or("accepted")?;
        ((fault.line, fault.column) == (line, column)).then_some(()).ok_or(fault.to_string())
    });
}

#[test]
fn hints_leave_the_legal_inputs_alone() {
    let text = "dish: [a-z ]{1,20}¶b: 1..1e18¶try dish: \"pea soup\", \"pancakes\"¶try b: 15^15";
    let hints = parse(text).unwrap().hints.concat();
    let word = |text: &str| Hint::Text(text.into());
    assert_eq!(hints, [word("pea soup"), word("pancakes"), Hint::Number(Int::new(15_i64.pow(15)))]);
    check(&[(text, "stew/1", "stew/0", "2:1", "b")]);
}

#[test]
fn groups_and_narrowings_change_only_what_is_wanted() {
    let text = "n k: 1..1000\nrepeat n - 1: u v\ntree(n, u, v)\ngroup small 20:\n    n <= 2\n\
        group path 30:\n    u[i] = i\n    v[i] = i + 1\ngroup full 50\ngroup k-is-n:\n    k = n\n";
    let description = Description::parse(text, &[]).unwrap();
    let (path, star) = (input("3 1/1 2/2 3"), input("3 3/1 2/1 3"));
    let groups = description.groups.iter().map(|group| {
        let has = |input| group.wanted.as_ref().unwrap().parse(input, true).is_ok();
        (&*group.name, group.points, has(&path), has(&star))
    });
    let expected = [
        ("small", Some(20.0), false, false),
        ("path", Some(30.0), true, false),
        ("full", Some(50.0), true, true),
        ("k-is-n", None, false, true),
    ];
    assert_eq!(Vec::from_iter(groups), expected);

    let narrowed = Description::parse(text, &["n <= 2".into()]).unwrap();
    assert!(narrowed.spec.parse(&path, true).is_ok());
    assert!(narrowed.wanted.parse(&path, true).is_err());
}

#[test]
fn the_listing_reads_back_as_the_same_description() {
    let rows = [
        LONG,
        SHORT,
        "n s: 1..50, [a-z]{n}",
        "repeat t until \"0\": 1 x | \"?\"¶$1 \\le x, t \\le 10^{5}$",
        "k: 1..2¶if k = 1:¶  x: 1..9¶else:¶  y: {3, 5}¶group one 10:¶  k = 1",
    ];
    each(&rows, |text| {
        let first = parse(text)?;
        let listed = first.lines().join("\n");
        let again = parse(&listed).map_err(|why| format!("{why}\n{listed}"))?;
        (again.bounds() == first.bounds()).then_some(()).ok_or(listed)
    });
}

#[test]
#[rustfmt::skip]
fn refuses_lines_with_two_readings() {
    refuse(&[
        ("l a b r: 1..9¶1 <= l <= a, b <= r", &[2], &["`l <= a <= r; l <= b <= r`", "`l <= a; b <= r`"]),
        ("x¶x in [1, 100]", &[2], &["1..100"]),
        ("n: 1..200,000", &[1], &["200000"]),
        ("n¶1 <= n <= 200,000", &[2], &["200000"]),
        ("repeat 2: x | y¶1 <= x, y <= 9", &[1], &["x", "y"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn refuses_gaps_and_clashes() {
    refuse(&[
        ("", &[], &["no layout"]),
        ("n", &[1], &["`n`", "bound"]),
        ("n: 1..9¶a[n]¶a >= 1", &[2], &["`a`", "bound"]),
        ("s¶s in [a-z]", &[1], &["`s`", "greatest length"]),
        ("repeat t until end: x: 1..9", &[1], &["`t`", "bound"]),
        ("n: 1..9¶m <= 5", &[2], &["`m`"]),
        ("n: 1..9¶N <= 5", &[2], &["`N`", "`n`"]),
        ("a[n]: 1..9", &[1], &["`n`"]),
        ("a[n]: 1..9¶n: 1..9", &[1], &["`n`"]),
        ("n: 1..9¶try m: 1", &[2], &["`m`"]),
        ("n: 1..9¶n: 1..9", &[2], &["`n`"]),
        ("n m k: 1..9, 1..9", &[1], &["3"]),
        ("n: 1..9¶repeat n:", &[2], &["block"]),
        ("n¶n >= 5¶n <= 3", &[2, 3], &["no input"]),
        ("n m¶1 <= n <= 5¶m >= 7¶m <= n", &[2, 3, 4], &["no input"]),
        ("a[5]¶1 <= a <= 3¶distinct(a)", &[2, 3], &["no input"]),
        ("a[5]¶2 <= a <= 3¶sum(a) <= 9", &[2, 3], &["no input"]),
        ("n: 1..9¶group big:¶  n >= 10", &[1, 3], &["no input"]),
    ]);
}

#[test]
fn the_manual_has_ten_inputs_to_copy() {
    let page = include_str!("../../docs/input-spec.md");
    let section = |title| page.split("\n## ").find(|part| part.starts_with(title)).unwrap();
    let fences = |text: &'static str| {
        Vec::from_iter(text.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next()))
    };
    each(&fences(page), |text| parse(text).map(drop));
    let inputs = [
        ("3 2/-5 0 7", "3 4/-5 0 7"),
        ("2/1/5/2/6 7", "2/1/5/2/6"),
        ("3/abc", "3/ab"),
        ("2 2/S./#.", "2 2/S./#S"),
        ("3/1 2/1 3", "3/1 2/2 1"),
        ("3 2/1 2 5/3 2 9", "3 2/1 2 5/2 1 9"),
        ("2 2/5 6/1 2 9/2 1 2", "2 2/5 6/1 2 9/2 2 1"),
        ("2 1/2 1/1 2", "2 1/2 2/1 2"),
        ("2/0.5 -1/0.5 1", "2/0.5 1/0.5 1.0"),
        ("1 2/3 4/0 0", "1 2/3 4"),
    ];
    let typical = fences(section("Typical inputs"));
    assert_eq!(typical.len(), inputs.len());
    each(&Vec::from_iter(typical.into_iter().zip(inputs)), |(text, (legal, illegal))| {
        let spec = parse(text)?.spec;
        spec.parse(&input(legal), true).map_err(|fault| format!("refused: {fault}"))?;
        spec.parse(&input(illegal), true).err().map(drop).ok_or("accepted".into())
    });
}

#[test]
fn an_error_quotes_its_lines() {
    let text = "n\nn >= 5\nn <= 3\n";
    let shown = Description::parse(text, &[]).unwrap_err().render("input.spec", text);
    assert!(shown.starts_with("input.spec, lines 2 and 3: "), "{shown}");
    assert!(shown.ends_with("\n2 | n >= 5\n3 | n <= 3"), "{shown}");
}

#[test]
fn refuses_at_once_what_is_past_a_limit() {
    let many = |count, line: fn(usize) -> String| String::from_iter((0..count).map(line));
    let with_n = |rest: String| format!("n: 1..9¶{rest}");
    let rows = [
        (with_n("#\n".repeat(40_000)), "64 KiB"),
        (with_n(format!("n <= {}9", " ".repeat(5000))), "4096 bytes"),
        (
            many(9, |depth| format!("{}repeat 2:¶", " ".repeat(depth))) + "         x: 1..2",
            "8 deep",
        ),
        (many(201, |k| format!("x{k}: 1..2¶")), "200 names"),
        (with_n(many(65, |k| format!("group g{k}¶"))), "64 groups"),
        (with_n(format!("n <= {}9{}", "(".repeat(900), ")".repeat(900))), "60 levels"),
        (with_n(format!("n <= 9{}", "+1".repeat(1500))), "60 levels"),
        (with_n("n <= 9¶".repeat(2001)), "2000"),
        ("x: 0..1¶decimals(x) <= 31".into(), "30"),
        ("n: 1..10^10^10".into(), "1000 digits"),
        ("n: 1..1e999999999".into(), "digits"),
        ("n: 1..10^1001".into(), "digits"),
        ("a[9]: 1..9¶a[i] + a[j] != a[k] + a[l]".into(), "indices"),
        ("repeat 3: x y: 0..1e19¶convex(x, y)".into(), "18 digits"),
    ];
    let started = Instant::now();
    each(&rows, |(text, part)| {
        let why = parse(text).err().ok_or("accepted")?;
        why.contains(part).then_some(()).ok_or(why)
    });
    assert!(started.elapsed() < Duration::from_secs(20));
}
