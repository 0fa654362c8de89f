use std::collections::HashSet;

use casesmith_generators::reduce::Reducer;
use casesmith_generators::source::Source;
use casesmith_generators::text::TextReducer;

use crate::harness::*;

/// `m` different edges in random order, which connect the vertices 1 to `n`.
fn edge_lines(
    source: &mut Source,
    n: usize,
    m: usize,
    rest: impl Fn(&mut Source) -> String,
) -> String {
    let mut labels: Vec<_> = (1..=n).collect();
    source.shuffle(&mut labels);
    let mut edges: Vec<_> = (1..n).map(|child| (source.below(child), child)).collect();
    while edges.len() < m {
        let edge = (source.below(n), source.below(n));
        if edge.0 < edge.1 && !edges.contains(&edge) {
            edges.push(edge);
        }
    }
    source.shuffle(&mut edges);
    edges.iter().map(|&(a, b)| format!("{} {}{}\n", labels[a], labels[b], rest(source))).collect()
}

pub fn connected_graph(
    source: &mut Source,
    n: usize,
    m: usize,
    rest: impl Fn(&mut Source) -> String,
) -> String {
    format!("{n} {m}\n{}", edge_lines(source, n, m, rest))
}

pub fn is_simple<const N: usize>(edges: &[[i64; N]]) -> bool {
    let mut seen = HashSet::new();
    edges
        .iter()
        .all(|edge| edge[0] != edge[1] && seen.insert((edge[0].min(edge[1]), edge[0].max(edge[1]))))
}

/// The distances from the vertex `start`, after at most `rounds` sweeps over the edges. A third
/// number is a weight.
fn distances<const N: usize>(n: i64, edges: &[[i64; N]], start: i64, rounds: i64) -> Vec<i64> {
    let mut distances = vec![i64::MAX; n as usize];
    distances[start as usize - 1] = 0;
    for _ in 0..rounds {
        let before = distances.clone();
        for edge in edges {
            for (from, to) in [(edge[0], edge[1]), (edge[1], edge[0])] {
                let through =
                    distances[from as usize - 1].saturating_add(*edge.get(2).unwrap_or(&1));
                distances[to as usize - 1] = distances[to as usize - 1].min(through);
            }
        }
        if distances == before {
            break;
        }
    }
    distances
}

/// Whether one sweep over the edges is too few.
pub fn order_matters(n: i64, edges: &[[i64; 2]]) -> bool {
    distances(n, edges, 1, 1) != distances(n, edges, 1, n)
}

fn is_connected<const N: usize>(n: i64, edges: &[[i64; N]]) -> bool {
    !distances(n, edges, 1, n).contains(&i64::MAX)
}

fn tree(reader: &mut Reader<'_>, n: i64) -> Option<Vec<[i64; 2]>> {
    reader.records(n - 1, 1..=n).filter(|edges| is_connected(n, edges))
}

#[test]
fn a_graph_loses_edges_and_is_renumbered() {
    shrinks(
        |source| connected_graph(source, 1000, 1500, |_| String::new()),
        |reader| {
            let [n, m] = reader.fixed(1..=2000)?;
            Some(order_matters(n, &reader.records(m, 1..=n).filter(|edges| is_simple(edges))?))
        },
        header("3 2"),
    );
}

#[test]
fn a_connected_weighted_graph_stays_connected_and_simple() {
    shrinks(
        |source| {
            connected_graph(source, 1000, 2000, |source| format!(" {}", source.range(1..=100)))
        },
        |reader| {
            let [n, m] = reader.fixed(1..=2000)?;
            let edges: Vec<[i64; 3]> = reader.records(m, 1..=BILLION)?;
            require(
                edges.iter().all(|edge| edge[0].max(edge[1]) <= n)
                    && is_simple(&edges)
                    && is_connected(n, &edges),
            )?;
            // The way of fewest edges is taken to be the shortest.
            let by_hops: Vec<_> =
                edges.iter().map(|&[a, b, weight]| [a, b, weight + (1 << 45)]).collect();
            Some(
                distances(n, &by_hops, 1, n)[n as usize - 1] % (1 << 45)
                    != distances(n, &edges, 1, n)[n as usize - 1],
            )
        },
        header("3 3"),
    );
}

#[test]
fn a_tree_stays_a_tree() {
    shrinks(
        |source| format!("1000\n{}", edge_lines(source, 1000, 999, |_| String::new())),
        |reader| {
            let [n] = reader.fixed(1..=1000)?;
            let edges = tree(reader, n)?;
            // The diameter is taken to start at the first vertex.
            let farthest = |start| distances(n, &edges, start, n).into_iter().zip(1..).max();
            Some(farthest(1)?.0 != farthest(farthest(1)?.1)?.0)
        },
        header("3"),
    );
}

#[test]
fn a_tree_takes_its_values_and_queries_along() {
    shrinks(
        |source| {
            let (values, edges) = (
                random_row(source, 1000, 1..=50),
                edge_lines(source, 1000, 999, |_| String::new()),
            );
            let queries: String = (0..20).map(|_| random_row(source, 2, 1..=1000)).collect();
            format!("1000 20\n{values}{edges}{queries}")
        },
        |reader| {
            let [n, q] = reader.fixed(1..=1000)?;
            let (values, edges) = (reader.row(n, 1..=50)?, tree(reader, n)?);
            // The largest value on a path is taken to be at one of its ends.
            let fails = |&[a, b]: &[i64; 2]| {
                let (from_a, from_b) = (distances(n, &edges, a, n), distances(n, &edges, b, n));
                let mut path =
                    (0..n as usize).filter(|&at| from_a[at] + from_b[at] == from_a[b as usize - 1]);
                path.any(|at| values[at] > values[a as usize - 1].max(values[b as usize - 1]))
            };
            Some(reader.records(q, 1..=n)?.iter().any(fails))
        },
        header("3 1"),
    );
}

#[test]
fn a_parent_array_keeps_parents_before_children() {
    shrinks(
        |source| format!("1000\n{}", row((1..1000).map(|child| source.range(1..=child)))),
        |reader| {
            let [n] = reader.fixed(2..=1000)?;
            let parents = reader.row(n - 1, 1..=n)?;
            require((2..).zip(&parents).all(|(child, &parent)| parent < child))?;
            // Subtree sizes are added up from the root down, which misses the third level.
            let parent = |vertex: i64| if vertex == 1 { 1 } else { parents[vertex as usize - 2] };
            Some(parents.iter().any(|&vertex| parent(vertex) != 1))
        },
        exactly("4\n1 2 3\n"),
    );
}

#[test]
fn adjacency_lists_keep_their_own_lengths() {
    let neighbours = |source: &mut Source| {
        let length = source.below(4);
        row([length].into_iter().chain((0..length).map(|_| source.range(1..=500))))
    };
    shrinks(
        |source| format!("500\n{}", (0..500).map(|_| neighbours(source)).collect::<String>()),
        |reader| {
            let [n] = reader.fixed(1..=500)?;
            let mut arcs = HashSet::new();
            for from in 1..=n {
                let line = reader.integers()?;
                let (&length, targets) = line.split_first()?;
                require(
                    length == targets.len() as i64 && targets.iter().all(|to| (1..=n).contains(to)),
                )?;
                arcs.extend(targets.iter().map(|&to| (from, to)));
            }
            // A cycle search that skips the way back misses a cycle of two.
            Some(arcs.iter().any(|&(from, to)| from != to && arcs.contains(&(to, from))))
        },
        exactly("2\n1 2\n1 1\n"),
    );
}

#[test]
fn a_long_edge_list_is_cut_among_the_first_candidates() {
    let input = connected_graph(&mut Source::new("text", 1, 0), 300, 999, |_| String::new());
    let input = input.into_bytes();
    let passes = (0..TextReducer.pass_count()).flat_map(|pass| TextReducer.propose(pass, &input));
    let is_cut = |text: Vec<u8>| text.starts_with(b"300 499\n");
    assert!(passes.take(12).any(is_cut));
}
