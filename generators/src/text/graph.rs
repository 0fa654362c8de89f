//! Drops vertices from edge lists and renumbers the rest.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::document::Document;
use super::edits::Edits;
use super::list::{List, Span, spans_of};
use super::outline::{Block, Outline, Variable, outlines};
use super::plan::{Parts, Plan, levels};
use super::removal::{Items, Repair, Treat};

/// A block whose lines start with two numbers that are within a variable.
struct Graph {
    /// The vertices, with whatever rows describe them.
    vertices: List,
    block: Block,
    /// The number of the first vertex.
    base: usize,
    /// The ends of each edge as they are written, which every reading of the block shares.
    written: Arc<Vec<[usize; 2]>>,
    /// Whether every edge has its lower end first, which may be a rule.
    ascending: bool,
}

/// A spanning forest, in an order in which every subtree is one run.
struct Forest {
    order: Vec<usize>,
    parents: Vec<Option<usize>>,
}

fn graphs(document: &Document<'_>) -> Vec<Arc<Graph>> {
    let mut graphs = Vec::new();
    for outline in outlines(document) {
        for block in &outline.blocks {
            let ends = |line| {
                let mut tokens = document.tokens_on(line);
                Some([document.natural(tokens.next()?)?, document.natural(tokens.next()?)?])
            };
            let Some(edges) = block.lines.clone().map(ends).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let edges = Arc::new(edges);
            // The number of vertices is among the first two on its line.
            let leading = |variable: &&Variable| {
                variable.line < block.lines.start
                    && variable.token < document.tokens_on(variable.line).start + 2
            };
            for &variable in outline.variables.iter().filter(leading) {
                graphs.extend([1, 0].into_iter().flat_map(|base| {
                    Graph::read(document, &outline, block, &edges, variable, base)
                }));
            }
        }
    }
    graphs.into_iter().map(Arc::new).collect()
}

impl Graph {
    /// Reads the block as a graph on `count` vertices, with the rows that seem to describe them,
    /// and also without those that may fit by chance.
    fn read(
        document: &Document<'_>,
        outline: &Arc<Outline>,
        block: &Block,
        edges: &Arc<Vec<[usize; 2]>>,
        count: Variable,
        base: usize,
    ) -> Vec<Self> {
        let vertices = base..base + count.value;
        let counts_edges = block.count == Some(count.token);
        if count.value < 2 || !edges.iter().flatten().all(|end| vertices.contains(end)) {
            return Vec::new();
        }
        let mut spans = spans_of(document, outline, count);
        spans.retain(|(span, _)| span.lines() != block.lines);
        let mut choices = vec![spans.clone()];
        if count.value <= 4 && !spans.is_empty() {
            let without = |left_out: &(Span, _)| {
                spans.iter().filter(|&span| span != left_out).cloned().collect()
            };
            choices.extend(spans.iter().map(without));
        }
        let graph = |spans| Self {
            vertices: List {
                length: count.value,
                counts: vec![count.token],
                spans,
                outline: outline.clone(),
            },
            block: Block { count: block.count.filter(|_| !counts_edges), ..block.clone() },
            base,
            written: edges.clone(),
            ascending: edges.iter().all(|[from, to]| from < to),
        };
        choices.into_iter().map(graph).collect()
    }

    /// The ends of each edge, counted from 0.
    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.written.iter().map(|edge| edge.map(|end| end - self.base))
    }

    /// The vertices that no edge touches, but for those in `spared`.
    fn isolated(&self, spared: &[usize]) -> Items {
        let mut used: Vec<_> = self.edges().flatten().chain(spared.iter().copied()).collect();
        used.sort_unstable();
        let starts = [0].into_iter().chain(used.iter().map(|vertex| vertex + 1));
        starts
            .zip(used.iter().chain([&self.vertices.length]))
            .map(|(start, &end)| start..end)
            .collect()
    }

    fn forest(&self, roots: impl Iterator<Item = usize>) -> Forest {
        let mut arcs: Vec<_> = self.edges().flat_map(|[a, b]| [(a, b), (b, a)]).collect();
        arcs.sort_unstable();
        let mut forest = Forest { order: Vec::new(), parents: vec![None; self.vertices.length] };
        let mut reached = vec![false; self.vertices.length];
        for root in roots {
            if std::mem::replace(&mut reached[root], true) {
                continue;
            }
            let mut stack = vec![root];
            while let Some(vertex) = stack.pop() {
                forest.order.push(vertex);
                let first = arcs.partition_point(|arc| arc.0 < vertex);
                for &(_, next) in arcs[first..].iter().take_while(|arc| arc.0 == vertex) {
                    if !std::mem::replace(&mut reached[next], true) {
                        forest.parents[next] = Some(vertex);
                        stack.push(next);
                    }
                }
            }
        }
        forest
    }

    /// Drops a run of the forest. With `merge`, each vertex leaves its edges to its nearest
    /// ancestor that stays, so that a tree stays a tree and a connected graph connected.
    fn drop_run(
        &self,
        document: &Document<'_>,
        forest: &Forest,
        run: Range<usize>,
        merge: bool,
        repair: Repair,
    ) -> Edits {
        let mut receivers: Vec<_> = (0..self.vertices.length).map(Some).collect();
        let mut marks = vec![false; self.vertices.length];
        for &vertex in &forest.order[run] {
            marks[vertex] = true;
            receivers[vertex] =
                forest.parents[vertex].filter(|_| merge).and_then(|parent| receivers[parent]);
        }
        self.without(document, &Items::marked(&marks), |vertex| receivers[vertex], repair)
    }

    fn without(
        &self,
        document: &Document<'_>,
        lost: &Items,
        receiver: impl Fn(usize) -> Option<usize>,
        repair: Repair,
    ) -> Edits {
        let mut edits = Edits::default();
        let label = |vertex| vertex - lost.below(vertex) + self.base;
        let pair = |[a, b]: [usize; 2]| (a.min(b), a.max(b));
        let stays = |edge: &[usize; 2]| edge.iter().all(|&end| receiver(end) == Some(end));
        let mut joined: HashSet<_> = self.edges().filter(stays).map(pair).collect();
        let mut dropped = 0;
        for (line, edge) in self.block.lines.clone().zip(self.edges()) {
            // Merging adds no loop and no second edge between two vertices.
            let allowed =
                |&(a, b): &(usize, usize)| stays(&edge) || a != b && joined.insert(pair([a, b]));
            if let Some((a, b)) = receiver(edge[0]).zip(receiver(edge[1])).filter(allowed) {
                let (a, b) = if self.ascending { pair([a, b]) } else { (a, b) };
                let first = document.tokens_on(line).start;
                edits.set(document, first, label(a));
                edits.set(document, first + 1, label(b));
            } else {
                edits.delete(document.line_bytes(line..line + 1));
                dropped += 1;
            }
        }
        if let Some(count) = self.block.count {
            edits.set(
                document,
                count,
                document.natural(count).unwrap_or(0).saturating_sub(dropped),
            );
        }
        self.vertices.remove(document, lost, &mut edits);
        for (token, vertex) in self.mentions(document, repair) {
            let left = self.vertices.length - lost.len();
            edits.set(
                document,
                token,
                label(receiver(vertex).unwrap_or(vertex)).min((left + self.base).saturating_sub(1)),
            );
        }
        edits
    }

    /// The tokens outside the edge list that `repair` takes for vertices.
    fn mentions(&self, document: &Document<'_>, repair: Repair) -> Vec<(usize, usize)> {
        let edge_tokens = document.tokens_within(self.block.lines.clone());
        let references = self.vertices.references(document, repair).into_iter();
        let outside = references.filter(|reference| !edge_tokens.contains(&reference.token));
        let vertex = |value: usize| {
            value.checked_sub(self.base).filter(|&vertex| vertex < self.vertices.length)
        };
        outside.filter_map(|reference| Some((reference.token, vertex(reference.value)?))).collect()
    }

    /// The guesses at other mentions of vertices that differ in what they pick.
    fn repairs(&self, document: &Document<'_>) -> Vec<Repair> {
        let renumber =
            |rows, scalars, record_mask| Repair { rows, scalars, record_mask, ..Repair::NONE };
        let (mut repairs, mut picks) = (Vec::new(), Vec::new());
        for repair in [
            renumber(Treat::Keep, Treat::Renumber, Repair::ALL_COLUMNS),
            Repair::NONE,
            renumber(Treat::Keep, Treat::Keep, Repair::ALL_COLUMNS),
            renumber(Treat::Keep, Treat::Keep, 0b110),
            renumber(Treat::Keep, Treat::Keep, 0b011),
            renumber(Treat::Keep, Treat::Keep, 0b010),
            renumber(Treat::Keep, Treat::Keep, 0b001),
            renumber(Treat::Renumber, Treat::Keep, 0),
        ] {
            let pick = self.mentions(document, repair);
            if !picks.contains(&pick) {
                picks.push(pick);
                repairs.push(repair);
            }
        }
        repairs
    }
}

/// A graph with one edge fewer than it has vertices.
pub struct Tree {
    graph: Arc<Graph>,
    /// The spanning forest, which is built for the first candidate that needs it.
    forest: OnceLock<Forest>,
}

/// The trees that the document may hold.
pub fn trees(document: &Document<'_>) -> Vec<Tree> {
    let trees = graphs(document)
        .into_iter()
        .filter(|graph| graph.written.len() + 1 == graph.vertices.length);
    trees.map(|graph| Tree { graph, forest: OnceLock::new() }).collect()
}

impl Tree {
    pub fn vertex_count(&self) -> usize {
        self.graph.vertices.length
    }

    /// Keeps the `count` vertices that a search from the first one reaches soonest.
    pub fn keep_first(&self, document: &Document<'_>, count: usize) -> Edits {
        let length = self.vertex_count();
        let forest = self.forest.get_or_init(|| self.graph.forest(0..length));
        let repair = Repair { record_mask: Repair::ALL_COLUMNS, ..Repair::NONE };
        self.graph.drop_run(document, forest, count..length, false, repair)
    }
}

/// Drops the isolated vertices, and then runs of the others.
pub fn drop_vertices(document: &Document<'_>, plan: &mut Plan, parts: Parts) {
    if document.is_huge() {
        return;
    }
    let mut searches = Vec::new();
    for graph in graphs(document) {
        let length = graph.vertices.length;
        let repairs = graph.repairs(document);
        for &repair in &repairs {
            let graph = graph.clone();
            plan.add(2, move |document, spare_ends| {
                let mut spared: Vec<_> =
                    graph.mentions(document, repair).iter().map(|mention| mention.1).collect();
                // A statement often gives the first and the last vertex a role.
                spared.extend([0, length - 1].iter().filter(|_| spare_ends == 1));
                graph.without(document, &graph.isolated(&spared), Some, repair)
            });
        }
        // Otherwise nearly all vertices are isolated, and there may be billions of them.
        if length <= 4 * graph.written.len() + 16 {
            let forests = [graph.forest(0..length), graph.forest((0..length).rev())].map(Arc::new);
            for (side, merge) in [(0, true), (0, false), (1, true)] {
                let search = |&repair| (graph.clone(), forests[side].clone(), merge, repair);
                let may_lose_edges = merge || graph.block.count.is_some();
                searches.extend(repairs.iter().filter(|_| may_lose_edges).map(search));
            }
        }
    }
    let longest = searches.iter().map(|search| search.0.vertices.length).max().unwrap_or(0);
    for level in levels(parts, longest) {
        for (graph, forest, merge, repair) in searches.iter().cloned() {
            plan.add_chunks(graph.vertices.length, level, move |document, run| {
                graph.drop_run(document, &forest, run, merge, repair)
            });
        }
    }
}
