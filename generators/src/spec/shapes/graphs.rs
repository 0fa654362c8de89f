//! Shapes of trees and graphs. Vertices count from 0, and a shape's edges go from lower to higher.

use casesmith_checkers::spec::components::Components;
use rustc_hash::FxHashSet;

use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeShape {
    Path,
    Star,
    Caterpillar,
    Binary,
    Broom,
    Deep,
    /// Each vertex hangs from any earlier one.
    Shallow,
    /// As likely as any other labelled tree.
    Uniform,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GraphShape {
    /// That tree, with any further edges at random.
    Tree(TreeShape),
    Random,
    Cycle,
    Clique,
    Bipartite,
    Components,
    Lattice,
    Layers,
    /// A narrow lattice, whose weights make SPFA go over it many times.
    SlowSpfa,
    /// A hub whose distance falls many times, for a Dijkstra that does not skip stale entries.
    SlowDijkstra,
}

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub ends: [usize; 2],
    /// The weight that the shape needs, if it needs one.
    pub weight: Option<usize>,
}

/// What a graph must be like.
pub struct Demands {
    pub vertices: usize,
    pub edges: usize,
    pub is_connected: bool,
    pub is_simple: bool,
    /// The greatest weight, if there are weights.
    pub heaviest: usize,
}

impl TreeShape {
    /// The parent of each vertex from 1 on, which is a lower vertex.
    pub fn parents(self, count: usize, source: &mut Source) -> Vec<usize> {
        let (half, window) = (count.div_ceil(2), source.range(2..=6));
        let parent = |vertex: usize| match self {
            Self::Path => vertex - 1,
            Self::Star | Self::Uniform => 0,
            Self::Caterpillar | Self::Broom if vertex < half => vertex - 1,
            Self::Caterpillar => source.below(half),
            Self::Broom => half - 1,
            Self::Binary => (vertex - 1) / 2,
            Self::Deep => vertex - 1 - source.below(window.min(vertex)),
            Self::Shallow => source.below(vertex),
        };
        let mut parents = Vec::from_iter((1..count).map(parent));
        if self == Self::Uniform {
            // Aldous's way: go on from the last vertex, or else branch off, ever more often.
            for (last, parent) in parents.iter_mut().enumerate() {
                *parent = source.below(count).min(last);
            }
        }
        parents
    }
}

impl GraphShape {
    /// How many edges the shape has by itself.
    pub fn usual_edges(self, vertices: usize) -> usize {
        match self {
            Self::Tree(_) => vertices.saturating_sub(1),
            Self::Cycle | Self::Components => vertices,
            Self::Clique => vertices.saturating_mul(vertices.saturating_sub(1)) / 2,
            Self::Bipartite | Self::Layers | Self::Random | Self::Lattice | Self::SlowSpfa => {
                2 * vertices
            }
            Self::SlowDijkstra => vertices + vertices / 2,
        }
    }

    pub fn edges(self, demands: &Demands, source: &mut Source) -> Vec<Edge> {
        let Demands { vertices, edges: wanted, .. } = *demands;
        if vertices == 0 {
            return Vec::new();
        }
        let mut graph =
            Graph { edges: Vec::with_capacity(wanted), pairs: FxHashSet::default(), demands };
        let own = self.own_edges(demands, source);
        if matches!(self, Self::Tree(_)) && own.len() == wanted {
            return own;
        }
        // The edges that join components go first, so that there is room for them.
        let mut components = Components::new(if demands.is_connected { vertices } else { 0 });
        let (joining, others): (Vec<_>, Vec<_>) = own
            .into_iter()
            .partition(|edge| demands.is_connected && components.join(edge.ends[0], edge.ends[1]));
        joining.into_iter().for_each(|edge| graph.add(edge));
        for vertex in 1..components.vertices() {
            let earlier = source.below(vertex);
            if components.join(earlier, vertex) {
                graph.add(plain(earlier, vertex));
            }
        }
        others.into_iter().for_each(|edge| graph.add(edge));
        graph.fill(source);
        graph.edges
    }

    fn own_edges(self, demands: &Demands, source: &mut Source) -> Vec<Edge> {
        let Demands { vertices, edges, heaviest, .. } = *demands;
        // With few edges, the shape is on as many vertices as they can reach.
        let count = vertices.min(edges + usize::from(self != Self::Cycle));
        let mut between = |groups: usize, step: usize| {
            let size = count.div_ceil(groups).max(1);
            let edge = |_| {
                let from = source.below(count.saturating_sub(step * size).max(1));
                let start = (from / size + step) * size;
                plain(from, (start + source.below(size)).min(count - 1))
            };
            Vec::from_iter((0..edges).map(edge))
        };
        match self {
            _ if count == 0 => Vec::new(),
            Self::Random => Vec::new(),
            Self::Tree(shape) => shape
                .parents(count, source)
                .into_iter()
                .zip(1..)
                .map(|(parent, vertex)| plain(parent, vertex))
                .collect(),
            Self::Cycle => (0..count)
                .map(|vertex| Edge { ends: [vertex, (vertex + 1) % count], weight: None })
                .collect(),
            Self::Clique => {
                (1..vertices).flat_map(|b| (0..b).map(move |a| plain(a, b))).take(edges).collect()
            }
            Self::Bipartite => between(2, 1),
            Self::Components => between(count.div_ceil(4).max(2), 0),
            Self::Layers => between(count.isqrt().max(2), 1),
            Self::Lattice => lattice(count, count.isqrt()).collect(),
            Self::SlowSpfa => {
                let weighted = |edge: Edge| {
                    let is_across = edge.ends[1] - edge.ends[0] == 1;
                    Edge {
                        weight: Some(if is_across {
                            1
                        } else {
                            1 + source.below(heaviest.clamp(1, 1 << 30))
                        }),
                        ..edge
                    }
                };
                lattice(
                    count.min(edges / 2 + 1).max(if demands.is_connected { count } else { 0 }),
                    10,
                )
                .map(weighted)
                .collect()
            }
            Self::SlowDijkstra => {
                let hub = (count / 2).min(edges / 3 + 1).min(heaviest / 2 + 1);
                let to_hub = |vertex: usize| {
                    [([vertex - 1, vertex], 1), ([vertex, hub], 2 * (hub - vertex))]
                };
                let all =
                    (1..hub).flat_map(to_hub).chain((hub + 1..count).map(|leaf| ([hub, leaf], 1)));
                all.map(|(ends, weight)| Edge { ends, weight: Some(weight) }).collect()
            }
        }
    }
}

fn plain(a: usize, b: usize) -> Edge {
    Edge { ends: [a.min(b), a.max(b)], weight: None }
}

fn lattice(count: usize, width: usize) -> impl Iterator<Item = Edge> {
    let from = move |vertex: usize| {
        [(!vertex.is_multiple_of(width)).then(|| vertex - 1), vertex.checked_sub(width)]
    };
    (1..count).flat_map(move |vertex| {
        from(vertex).into_iter().flatten().map(move |earlier| plain(earlier, vertex))
    })
}

struct Graph<'a> {
    edges: Vec<Edge>,
    /// The pairs that have an edge, if each may have only one.
    pairs: FxHashSet<[usize; 2]>,
    demands: &'a Demands,
}

impl Graph<'_> {
    fn add(&mut self, edge: Edge) {
        let pair = plain(edge.ends[0], edge.ends[1]).ends;
        if self.edges.len() < self.demands.edges
            && (!self.demands.is_simple || (pair[0] != pair[1] && self.pairs.insert(pair)))
        {
            self.edges.push(edge);
        }
    }

    /// Adds random edges until there are enough, with loops and repeats where those are legal.
    fn fill(&mut self, source: &mut Source) {
        let Demands { vertices, edges: wanted, is_simple, .. } = *self.demands;
        if is_simple && GraphShape::Clique.usual_edges(vertices) <= 2 * wanted {
            let mut all =
                Vec::from_iter((1..vertices).flat_map(|b| (0..b).map(move |a| plain(a, b))));
            source.shuffle(&mut all);
            return all.into_iter().for_each(|edge| self.add(edge));
        }
        let (oddities, vertices) = (source.pick(&[0, 0, 1, 3]), vertices.min(1 << 32));
        while self.edges.len() < wanted {
            let (a, b) = (source.below(vertices), source.below(vertices));
            let edge = match source.below(8) {
                choice if choice >= oddities => plain(a, b),
                _ if self.edges.is_empty() || source.chance(1, 2) => plain(a, a),
                _ => Edge { weight: None, ..source.pick(&self.edges) },
            };
            self.add(edge);
        }
    }
}
