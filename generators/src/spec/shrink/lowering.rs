//! The edit that lowers a count. It drops items, letters, tests or vertices, and renumbers what
//! refers to them.

use std::ops::Range;

use casesmith_checkers::spec::components::Components;
use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::layout::Layout;
use casesmith_checkers::spec::{Input, Int};
use rustc_hash::FxHashSet;

use super::edit::{Cut, Edit};
use crate::spec::generator::Generator;
use crate::spec::structure::Graph;

/// One way to lower one value of a count.
#[derive(Debug, Clone, Copy)]
pub struct Lowering {
    pub name: NameId,
    pub turn: usize,
    pub old: usize,
    pub new: usize,
    pub cut: Cut,
    pub later_cut: Option<Cut>,
    /// Whether the values that it limits move down with the items that they point at.
    pub renumbers: bool,
}

/// The turns of the loop `inner` that lie in one turn of `outer`. Other loops are taken whole.
pub fn turns_under(
    layout: &Layout,
    input: &Input,
    outer: LoopId,
    turn: usize,
    inner: LoopId,
) -> Range<usize> {
    if !layout.is_within(inner, outer) {
        return 0..input.turns(inner);
    }
    layout.path(outer, inner).into_iter().fold(turn..turn + 1, |turns, over| {
        let mut spans = turns.filter_map(|turn| input.span(over, turn));
        let first = spans.next().unwrap_or_default();
        first.start..spans.next_back().unwrap_or(first).turns().end
    })
}

impl Lowering {
    pub fn edit(&self, generator: &Generator, input: &Input) -> Edit {
        let (layout, structure) = (&*generator.spec.layout, &generator.structure);
        let mut edit = Edit { cut: self.cut, later_cut: self.later_cut, ..Edit::of(input) };
        edit.input.set(self.name, self.turn, self.new.into());
        let under = |name: NameId| {
            turns_under(
                layout,
                input,
                layout.names[self.name].home,
                self.turn,
                layout.names[name].home,
            )
        };
        let counts_edges = |graph: &&Graph| {
            layout.loops[layout.names[graph.ends[0]].home].visits[0].count.as_name()
                == Some(self.name)
        };
        if let Some(graph) = structure
            .graphs
            .iter()
            .filter(counts_edges)
            .find(|graph| graph.is_connected && graph.vertices != Some(self.name))
        {
            self.merge_along_lost_edges(generator, &mut edit, graph, &under);
            return edit;
        }
        let is_own = |name: NameId| {
            layout.loops[layout.names[name].home].visits[0]
                .count
                .split_offset()
                .0
                .and_then(|count| count.as_name())
                == Some(self.name)
        };
        let parents = (0..layout.names.len())
            .filter(|&name| structure.names[name].first_child.is_some() && is_own(name));
        let (parents, limited) = (Vec::from_iter(parents), &structure.names[self.name].limits);
        if !self.renumbers || (limited.is_empty() && parents.is_empty()) {
            return edit;
        }
        let base = |name: NameId| generator.spec.bounds[name].low().saturated().clamp(0, 1);
        let graphs = Vec::from_iter(
            structure.graphs.iter().filter(|graph| graph.vertices == Some(self.name)),
        );
        let mut neighbours = Vec::new();
        for graph in &graphs {
            let base = base(graph.ends[0]).min(base(graph.ends[1]));
            neighbours.extend(
                input
                    .pairs(graph.ends, under(graph.ends[0]))
                    .map(|(_, ends)| ends.map(|end| (&end - base).count())),
            );
        }
        let mut numbers = self.numbers(&neighbours);
        for &name in &parents {
            self.skip_parents(
                &mut edit,
                (name, base(name)),
                structure.names[name].first_child.unwrap_or(1),
                under(name),
                &mut numbers,
                layout,
            );
        }
        for &name in limited
            .iter()
            .filter(|name| !structure.names[**name].is_permutation && !parents.contains(name))
        {
            let base = graphs
                .iter()
                .find(|graph| graph.ends.contains(&name))
                .map_or(base(name), |graph| base(graph.ends[0]).min(base(graph.ends[1])));
            for (turn, value) in input.values(name, under(name)) {
                let new = usize::try_from((&value - base).saturated())
                    .ok()
                    .and_then(|old| numbers.get(old));
                new.inspect(|&&new| edit.input.set(name, turn, Int::new(base + new as i64)));
            }
        }
        graphs.into_iter().for_each(|graph| {
            drop_merged_edges(&mut edit, layout, input, graph, under(graph.ends[0]))
        });
        edit
    }

    /// Keeps a graph connected as it loses edges, by merging the ends of each that it cannot do without.
    fn merge_along_lost_edges(
        &self,
        generator: &Generator,
        edit: &mut Edit,
        graph: &Graph,
        under: &dyn Fn(NameId) -> Range<usize>,
    ) {
        let layout = &*generator.spec.layout;
        let Some(vertices) =
            graph.vertices.filter(|&name| layout.names[name].home == layout.names[self.name].home)
        else {
            return;
        };
        let (count, base) = (
            edit.input.get(vertices, self.turn).map_or(0, |count| count.count()),
            layout.names[graph.ends[0]].base,
        );
        let edges = Vec::from_iter(
            edit.input
                .pairs(graph.ends, under(graph.ends[0]))
                .map(|(_, ends)| ends.map(|end| (&end - base).count())),
        );
        if edges.len() != self.old
            || count > edges.len() + 1
            || edges.as_flattened().iter().any(|&end| end >= count)
        {
            return;
        }
        let (mut connected, mut merged) = (Components::new(count), Components::new(count));
        for [a, b] in (0..self.new).map(|new| edges[self.cut.old_position(new, self.old, self.new)])
        {
            connected.join(a, b);
        }
        for [a, b] in edges.into_iter().filter(|&[a, b]| connected.join(a, b)) {
            merged.join(a, b);
        }
        let (mut of_roots, mut staying) = (vec![None; count], Vec::new());
        let mut number = |vertex| {
            *of_roots[merged.root(vertex)].get_or_insert_with(|| {
                staying.push(vertex);
                staying.len() - 1
            })
        };
        let numbers = Vec::from_iter((0..count).map(&mut number));
        edit.input.set(vertices, self.turn, staying.len().into());
        for &name in &generator.structure.names[vertices].limits {
            for turn in under(name) {
                let new =
                    edit.input.get(name, turn).and_then(|old| numbers.get((&old - base).count()));
                new.inspect(|&&new| edit.input.set(name, turn, Int::new(base + new as i64)));
            }
        }
        for over in layout
            .loops_in(layout.names[vertices].home)
            .filter(|&over| layout.loops[over].visits[0].count.as_name() == Some(vertices))
        {
            let start = edit.input.span(over, self.turn).unwrap_or_default().start;
            edit.kept.push((
                over,
                self.turn,
                staying.iter().map(|vertex| start + vertex).collect(),
            ));
        }
    }

    /// The new number of each old item. One that goes takes that of one that stays, to which the
    /// edges between `neighbours` lead if there are any.
    fn numbers(&self, neighbours: &[[usize; 2]]) -> Vec<usize> {
        let mut numbers = vec![None; self.old];
        (0..self.new)
            .for_each(|new| numbers[self.cut.old_position(new, self.old, self.new)] = Some(new));
        let mut merged = Components::new(self.old);
        for &[a, b] in neighbours.iter().filter(|ends| ends.iter().all(|&end| end < self.old)) {
            let (a, b) = (merged.root(a), merged.root(b));
            if numbers[a].is_none() || numbers[b].is_none() {
                merged.join(a, b);
                numbers[merged.root(a)] = numbers[a].or(numbers[b]);
            }
        }
        let first_gone = if let Cut::Drop(start) = self.cut { start } else { self.new };
        let near = |old: usize| {
            if matches!(self.cut, Cut::Keep(start) if old < start) {
                0
            } else {
                first_gone.min(self.new.saturating_sub(1))
            }
        };
        (0..self.old).map(|old| numbers[merged.root(old)].unwrap_or_else(|| near(old))).collect()
    }

    /// Hangs each vertex that stays from its nearest ancestor that stays.
    fn skip_parents(
        &self,
        edit: &mut Edit,
        (name, base): (NameId, i64),
        first: i64,
        turns: Range<usize>,
        numbers: &mut [usize],
        layout: &Layout,
    ) {
        let turn_of = |vertex: usize| {
            Some(turns.start + vertex.checked_sub(first as usize)?)
                .filter(|turn| turns.contains(turn))
        };
        let staying =
            Vec::from_iter((0..self.new).map(|new| self.cut.old_position(new, self.old, self.new)));
        let root = if first == 1 { 0 } else { self.new.saturating_sub(1) };
        let mut is_settled = vec![false; self.old];
        staying.iter().for_each(|&vertex| is_settled[vertex] = true);
        let parent_of = |vertex: usize| {
            Some((&edit.input.get(name, turn_of(vertex)?)? - base).count())
                .filter(|&parent| parent < self.old)
        };
        for start in 0..self.old {
            let path = Vec::from_iter(
                std::iter::successors(Some(start), |&vertex| {
                    parent_of(vertex).filter(|_| !is_settled[vertex])
                })
                .take(self.old),
            );
            let number =
                path.last().filter(|&&last| is_settled[last]).map_or(root, |&last| numbers[last]);
            path.into_iter()
                .for_each(|vertex| (numbers[vertex], is_settled[vertex]) = (number, true));
        }
        let children = staying.iter().enumerate().filter(|(new, _)| *new != root);
        let parents = Vec::from_iter(
            children.filter_map(|(_, &old)| Some((turn_of(old)?, numbers[parent_of(old)?]))),
        );
        parents
            .iter()
            .for_each(|&(turn, parent)| edit.input.set(name, turn, Int::new(base + parent as i64)));
        keep(edit, layout, name, turns.start, parents.into_iter().map(|(turn, _)| turn).collect());
    }
}

/// Has the span of `name` that starts at the turn `start` keep just the turns `kept`.
fn keep(edit: &mut Edit, layout: &Layout, name: NameId, start: usize, kept: Vec<usize>) {
    let over = layout.names[name].home;
    let Some((parent, _)) = edit.input.spans(over).find(|(_, span)| span.turns().contains(&start))
    else {
        return;
    };
    let count = &layout.loops[over].visits[0].count;
    if let Some(count) =
        count.as_name().filter(|&count| layout.names[count].home == layout.loops[over].parent)
    {
        edit.input.set(count, parent, kept.len().into());
    }
    edit.kept.push((over, parent, kept));
}

/// Drops the edges that merging vertices has made into loops or repeats.
fn drop_merged_edges(
    edit: &mut Edit,
    layout: &Layout,
    old: &Input,
    graph: &Graph,
    turns: Range<usize>,
) {
    let count = &layout.loops[layout.names[graph.ends[0]].home].visits[0].count;
    let is_one_span =
        old.spans(layout.names[graph.ends[0]].home).any(|(_, span)| span.turns() == turns);
    if !is_one_span
        || (!graph.is_stated && count.as_name().is_some_and(|count| Some(count) == graph.vertices))
    {
        return;
    }
    let mut pairs = FxHashSet::default();
    let stays = |turn: &usize| {
        let ends =
            |input: &Input| input.pairs(graph.ends, *turn..*turn + 1).next().map(|(_, ends)| ends);
        let (Some([a, b]), Some([old_a, old_b])) = (ends(&edit.input), ends(old)) else {
            return true;
        };
        (a != b || old_a == old_b)
            && (!graph.is_simple || pairs.insert(if a < b { [a, b] } else { [b, a] }))
    };
    let kept = turns.clone().filter(stays).collect();
    keep(edit, layout, graph.ends[0], turns.start, kept);
}
