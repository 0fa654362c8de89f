use casesmith_generators::source::Source;

use crate::harness::*;

pub fn array(reader: &mut Reader<'_>) -> Option<Vec<i64>> {
    let [n] = reader.fixed(1..=1000)?;
    reader.row(n, -BILLION..=BILLION)
}

/// Whether a longest increasing subsequence comes out wrong if ties are let in.
pub fn ties_lengthen(values: &[i64]) -> bool {
    let longest = |before: fn(&i64, &i64) -> bool| {
        let mut tails: Vec<i64> = Vec::new();
        for value in values {
            let at = tails.partition_point(|tail| before(tail, value));
            tails.splice(at..tails.len().min(at + 1), [*value]);
        }
        tails.len()
    };
    longest(i64::lt) != longest(i64::le)
}

fn queries(
    source: &mut Source,
    count: usize,
    line: impl Fn(usize, usize, &mut Source) -> String,
) -> String {
    let mut query = |_| {
        let (a, b) = (source.range(1..=1000), source.range(1..=1000));
        line(a.min(b), a.max(b), source)
    };
    (0..count).map(&mut query).collect()
}

#[test]
fn an_array_keeps_only_the_tie() {
    shrinks(
        |source| format!("1000\n{}", random_row(source, 1000, 1..=500)),
        |reader| Some(ties_lengthen(&array(reader)?)),
        exactly("2\n0 0\n"),
    );
}

#[test]
fn an_overflowing_sum_needs_three_items() {
    shrinks(
        |source| format!("1000\n{}", random_row(source, 1000, 1..=1_000_000_000)),
        |reader| Some(i32::try_from(array(reader)?.iter().sum::<i64>()).is_err()),
        |text| {
            text.starts_with("3\n")
                && text.split_whitespace().skip(1).flat_map(str::parse::<i64>).sum::<i64>()
                    == 1 << 31
        },
    );
}

#[test]
fn negative_numbers_rise_to_minus_one() {
    shrinks(
        |source| format!("1000\n{}", row((0..1000).map(|_| -1 - source.below(1 << 29) as i64))),
        |reader| {
            array(reader).map(|values| {
                Some(values.iter().fold(0, |a, &b| a.max(b))) != values.into_iter().max()
            })
        },
        exactly("1\n-1\n"),
    );
}

#[test]
fn parallel_rows_lose_the_same_items() {
    shrinks(
        |source| {
            format!(
                "1000 700\n{}{}",
                random_row(source, 1000, 50..=400),
                random_row(source, 1000, 1..=9999)
            )
        },
        |reader| {
            let [n, room] = reader.fixed(1..=1000)?;
            let (weights, prices) = (reader.row(n, 1..=1000)?, reader.row(n, 1..=9999)?);
            // A knapsack whose loop runs upwards takes an item twice.
            let best = |upwards: bool| {
                let mut best = vec![0; room as usize + 1];
                for (&weight, price) in weights.iter().zip(&prices) {
                    for used in
                        (weight..=room).map(|at| if upwards { at } else { room + weight - at })
                    {
                        best[used as usize] =
                            best[used as usize].max(best[(used - weight) as usize] + price);
                    }
                }
                best[room as usize]
            };
            Some(best(true) != best(false))
        },
        exactly("1 2\n1\n1\n"),
    );
}

#[test]
fn a_permutation_stays_one() {
    shrinks(
        |source| {
            let mut values: Vec<_> = (1..=1000).collect();
            source.shuffle(&mut values);
            format!("1000\n{}", row(values))
        },
        |reader| {
            let values = array(reader)?;
            let mut sorted = values.clone();
            sorted.sort_unstable();
            require(sorted.into_iter().eq(1..=values.len() as i64))?;
            // Counting misplaced items in pairs gives the fewest swaps only without long cycles.
            Some((1..).zip(&values).any(|(at, &to)| values[to as usize - 1] != at))
        },
        header("3"),
    );
}

#[test]
fn a_sorted_array_stays_sorted_and_k_within_n() {
    shrinks(
        |source| {
            let mut values: Vec<_> = (0..1000).map(|_| source.range(1..=2000)).collect();
            values.sort_unstable();
            format!("1000 {}\n{}", source.range(500..=1000), row(values))
        },
        |reader| {
            let [n, k] = reader.fixed(1..=1000)?;
            let values =
                reader.row(n, 1..=BILLION).filter(|values| values.is_sorted() && k <= n)?;
            // The rank of the k-th value is taken to be k.
            Some(values.partition_point(|&value| value < values[k as usize - 1]) as i64 != k - 1)
        },
        exactly("2 2\n1 1\n"),
    );
}

#[test]
fn range_queries_follow_their_items() {
    shrinks(
        |source| {
            format!(
                "1000 1000\n{}{}",
                random_row(source, 1000, 1..=1_000_000),
                queries(source, 1000, |l, r, _| row([l, r]))
            )
        },
        |reader| {
            let [n, q] = reader.fixed(1..=1000)?;
            let values = reader.row(n, 1..=BILLION)?;
            let ranges = reader.records(q, 1..=n).filter(|all| all.iter().all(|[l, r]| l <= r))?;
            // The maximum misses the last item of a range longer than two.
            let top = |l: i64, r: i64| values[l as usize - 1..r as usize].iter().max();
            Some(ranges.iter().any(|&[l, r]| r - l > 1 && top(l, r) != top(l, r - 1)))
        },
        exactly("3 1\n1 1 2\n1 3\n"),
    );
}

#[test]
fn mixed_operations_keep_their_kinds_and_values() {
    let operation = |l, r, source: &mut Source| match source.chance(1, 2) {
        true => row([1, l, r, source.range(1..=900)]),
        false => row([2, l, r]),
    };
    shrinks(
        |source| {
            format!(
                "1000\n{}800\n{}",
                random_row(source, 1000, 1..=900),
                queries(source, 800, operation)
            )
        },
        |reader| {
            let mut right = array(reader)?;
            let (mut wrong, mut fails) = (right.clone(), false);
            for _ in 0..reader.fixed::<1>(1..=1000)?[0] {
                let line = reader.integers()?;
                let ([1, l, r, 1..=BILLION] | [2, l, r]) = line[..] else { return None };
                require(1 <= l && l <= r && r <= right.len() as i64)?;
                for at in l as usize - 1..r as usize {
                    let Some(added) = line.get(3) else {
                        fails |= right[at] != wrong[at];
                        continue;
                    };
                    right[at] += added;
                    // The update skips the third item of its range.
                    wrong[at] += if at as i64 == l + 1 { 0 } else { *added };
                }
            }
            Some(fails)
        },
        |text| text.starts_with("3\n0 0 0\n2\n1 1 3 1\n2 "),
    );
}

#[test]
fn decimals_keep_their_number_of_digits() {
    shrinks(
        |source| {
            format!(
                "1000\n{}",
                row((0..1000).map(|_| format!("{:.3}", source.below(99_999) as f64 / 1e3)))
            )
        },
        |reader| {
            let [n] = reader.fixed(1..=1000)?;
            let exact =
                |word: &str| word.parse().ok().filter(|value: &f64| format!("{value:.3}") == word);
            let values: Vec<f64> = reader.line()?.split(' ').map(exact).collect::<Option<_>>()?;
            require(values.len() as i64 == n)?;
            Some(values.iter().any(|value| value.round() != value.trunc()))
        },
        exactly("1\n0.500\n"),
    );
}

#[test]
fn a_length_may_be_a_power_of_two_or_a_product() {
    let repeats = |values: &[i64]| values.windows(2).any(|pair| pair[0] == pair[1]);
    shrinks(
        |source| format!("10\n{}", random_row(source, 1024, 1..=500)),
        |reader| {
            let [k] = reader.fixed(0..=10)?;
            Some(repeats(&reader.row(1 << k, 1..=500)?))
        },
        exactly("1\n1 1\n"),
    );
    shrinks(
        |source| format!("25 40\n{}", random_row(source, 1000, 1..=500)),
        |reader| {
            let [rows, columns] = reader.fixed(1..=40)?;
            Some(reader.row(rows * columns, 1..=500)?.chunks(columns as usize).any(repeats))
        },
        exactly("1 2\n1 1\n"),
    );
}

#[test]
fn a_query_is_dropped_where_everything_has_three_items() {
    shrinks(
        |_| "3\n0 0 0\n3\n2 1 1\n1 1 3 1\n2 1 3\n".into(),
        |reader| {
            array(reader)?;
            let [count] = reader.fixed(1..=3)?;
            let lines: Vec<_> = (0..count).map(|_| reader.line()).collect::<Option<_>>()?;
            Some(lines.ends_with(&["1 1 3 1", "2 1 3"]))
        },
        exactly("1\n0\n2\n1 1 3 1\n2 1 3\n"),
    );
}
