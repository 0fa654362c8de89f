use casesmith_generators::reduce::{Found, reduce};
use casesmith_generators::source::Source;
use casesmith_generators::text::TextReducer;

use crate::harness::*;

const N: usize = 200_000;

/// Shrinks the input, and returns the result with the length of all candidates as a share of the
/// input's.
fn shrink(input: String, judge: impl Fn(&mut Reader<'_>) -> Option<bool>) -> (String, f64) {
    let (length, mut offered) = (input.len(), 0);
    let shrunk = reduce(&TextReducer, input.into_bytes(), &mut |mut candidates| {
        let fails = |text: Vec<u8>| {
            offered += text.len();
            verdict(str::from_utf8(&text).unwrap(), &judge) == Some(true)
        };
        candidates.position(fails).map_or(Found::Nothing, Found::At)
    });
    (String::from_utf8(shrunk).unwrap(), offered as f64 / length as f64)
}

fn values() -> Vec<i64> {
    let mut source = Source::new("large", 0, 0);
    (0..N).map(|_| source.range(1..=999_999_999) as i64).collect()
}

fn array(reader: &mut Reader<'_>) -> Option<Vec<i64>> {
    let [n] = reader.fixed(1..=BILLION)?;
    reader.row(n, 1..=BILLION)
}

#[test]
fn a_common_failure_is_found_in_a_short_prefix() {
    let overflows =
        |reader: &mut Reader<'_>| Some(array(reader)?.iter().sum::<i64>() > i32::MAX.into());
    let (shrunk, cost) = shrink(format!("{N}\n{}", row(values())), overflows);
    assert!(shrunk.starts_with("3\n") && cost < 0.05, "{shrunk:.50} at {cost}");
}

#[test]
fn one_bad_value_is_found_for_about_one_reading_of_the_input() {
    for place in [N / 7, N / 2, N - 1] {
        let mut values = values();
        values[place] = BILLION;
        let has_billion = |reader: &mut Reader<'_>| Some(array(reader)?.contains(&BILLION));
        let (shrunk, cost) = shrink(format!("{N}\n{}", row(values)), has_billion);
        assert!(shrunk == "1\n1000000000\n" && cost < 1.3, "{shrunk:.50} at {cost}");
    }
}

#[test]
fn a_permutation_is_cut_to_a_prefix() {
    let descends = |reader: &mut Reader<'_>| {
        let values = array(reader)?;
        let mut sorted = values.clone();
        sorted.sort_unstable();
        require(sorted.iter().copied().eq(1..=values.len() as i64))?;
        Some(values != sorted)
    };
    let (shrunk, cost) = shrink(format!("{N}\n{}", row((1..=N).rev())), descends);
    assert!(shrunk == "2\n2 1\n" && cost < 1.5, "{shrunk:.50} at {cost}");
}

#[test]
fn a_tree_is_cut_to_a_connected_part() {
    let mut source = Source::new("large tree", 0, 0);
    let edges: String = (2..=N).map(|child| row([source.range(1..=child - 1), child])).collect();
    let is_deep = |reader: &mut Reader<'_>| {
        let [n] = reader.fixed(1..=BILLION)?;
        let edges: Vec<[i64; 2]> = reader.records(n - 1, 1..=n)?;
        require(
            edges.iter().zip(2..).all(|(&[parent, child], next)| parent < child && child == next),
        )?;
        Some(edges.iter().any(|&[parent, _]| parent > 1))
    };
    let (shrunk, cost) = shrink(format!("{N}\n{edges}"), is_deep);
    assert!(shrunk == "3\n1 2\n2 3\n" && cost < 3.0, "{shrunk:.50} at {cost}");
}
