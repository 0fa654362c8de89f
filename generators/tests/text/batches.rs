use casesmith_generators::source::Source;

use crate::arrays::{array, ties_lengthen};
use crate::graphs::{connected_graph, is_simple, order_matters};
use crate::harness::*;

fn small_array(source: &mut Source) -> String {
    let n = source.range(1..=30);
    format!("{n}\n{}", random_row(source, n, 1..=2000))
}

fn batch(source: &mut Source, tests: usize, test: impl Fn(&mut Source) -> String) -> String {
    format!("{tests}\n{}", (0..tests).map(|_| test(source)).collect::<String>())
}

fn tests<T>(
    reader: &mut Reader<'_>,
    test: impl Fn(&mut Reader<'_>) -> Option<T>,
) -> Option<Vec<T>> {
    (0..reader.fixed::<1>(1..=1000)?[0]).map(|_| test(reader)).collect()
}

#[test]
fn one_of_a_thousand_tests_is_kept() {
    shrinks(
        |source| batch(source, 1000, small_array),
        |reader| Some(tests(reader, array)?.iter().any(|values| ties_lengthen(values))),
        exactly("1\n2\n0 0\n"),
    );
}

#[test]
fn two_tests_are_kept_where_state_leaks() {
    shrinks(
        |source| batch(source, 1000, small_array),
        |reader| {
            // The largest value so far is not reset.
            let tops: Vec<_> =
                tests(reader, array)?.into_iter().map(|values| values.into_iter().max()).collect();
            Some(!tops.is_sorted())
        },
        exactly("2\n1\n1\n1\n0\n"),
    );
}

#[test]
fn tests_of_differing_numbers_of_lines_are_told_apart() {
    let graph = |source: &mut Source| {
        let n = source.range(8..=20);
        connected_graph(source, n, n + n / 3, |_| String::new())
    };
    shrinks(
        |source| batch(source, 100, graph),
        |reader| {
            let verdicts = tests(reader, |reader| {
                let [n, m] = reader.fixed(1..=1000)?;
                let edges = reader.records(m, 1..=n).filter(|edges| is_simple(edges))?;
                Some(order_matters(n, &edges))
            });
            Some(verdicts?.contains(&true))
        },
        |text| text.starts_with("1\n3 2\n"),
    );
}

#[test]
fn tests_may_end_with_a_zero() {
    shrinks(
        |source| (0..1000).map(|_| small_array(source)).collect::<String>() + "0\n",
        |reader| {
            let mut fails = false;
            while let [n @ 1..=1000] = reader.fixed(0..=1000)? {
                fails |= ties_lengthen(&reader.row(n, 1..=BILLION)?);
            }
            Some(fails)
        },
        exactly("2\n1 1\n0\n"),
    );
}

#[test]
fn lines_may_run_to_the_end_of_the_file() {
    shrinks(
        |source| (0..1000).map(|_| random_row(source, 2, 1..=1_000_000)).collect(),
        |reader| {
            let mut fails = false;
            while !reader.at_end() {
                let [a, b] = reader.fixed(1..=BILLION)?;
                fails |= a / 2 + b / 2 != (a + b) / 2;
            }
            Some(fails)
        },
        exactly("1 1\n"),
    );
}
