use crate::harness::*;

/// Judges one test of `N` positive numbers under a count of 1.
fn one_test<const N: usize>(
    fails: impl Fn([i64; N]) -> bool,
) -> impl Fn(&mut Reader<'_>) -> Option<bool> {
    move |reader| {
        reader.fixed::<1>(1..=1)?;
        reader.fixed(1..=BILLION).map(&fails)
    }
}

#[test]
fn two_related_numbers_reach_their_smallest_values() {
    // Splitting n into k parts of one parity, a solution lets the last even part be 0.
    let fails = |[n, k]: [i64; 2]| n == 2 * (k - 1) && k % 2 == 1;
    for start in ["1\n16 9\n", "1\n56 29\n", "1\n800000000 400000001\n"] {
        shrinks_from(1, |_| start.into(), one_test(fails), exactly("1\n4 3\n"));
    }
}

#[test]
fn numbers_fall_by_different_amounts_where_no_small_values_fail() {
    let fails = |[n, k]: [i64; 2]| n == 3 * k + 100 && k >= 20;
    shrinks_from(1, |_| "1\n3000100 1000000\n".into(), one_test(fails), exactly("1\n160 20\n"));
}

#[test]
fn three_related_numbers_take_small_values_together() {
    let fails = |[a, b, c]: [i64; 3]| a * b == c && a > 1 && b > a;
    shrinks_from(1, |_| "1\n37 41 1517\n".into(), one_test(fails), exactly("1\n2 3 6\n"));
}
