//! Edits that lower a count: they drop items, letters, tests or vertices, and renumber what refers to them.

use std::ops::Range;

use casesmith_checkers::spec::components::Components;
use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::layout::Layout;
use casesmith_checkers::spec::{Input, Int};
use rustc_hash::FxHashSet;

use super::edit::{Cut, Edit};
use crate::spec::generator::Generator;
use crate::spec::structure::Graph;

/// Up to this count, every window of each size is tried. Above it, only a few are.
const EVERY_WINDOW: usize = 256;
const FEW_WINDOWS: usize = 12;
/// Up to this count, windows overlap, and different lists lose different items.
const EVERY_OFFSET: usize = 12;
/// How many of a count's turns are cut, the largest first.
const MOST_TURNS: usize = 40;

/// One way to lower one value of a count.
#[derive(Debug, Clone, Copy)]
pub struct Lowering {
    name: NameId,
    turn: usize,
    old: usize,
    new: usize,
    cut: Cut,
    later_cut: Option<Cut>,
    /// Whether the values that it limits move down with the items that they point at.
    renumbers: bool,
}

/// Each count's values that are above its least, as name, turn, value and least.
fn counts(generator: &Generator, input: &Input) -> Vec<(NameId, usize, usize, usize)> {
    let (spec, mut all) = (&generator.spec, Vec::new());
    for (name, _) in generator.structure.names.iter().enumerate().filter(|(_, uses)| uses.is_count)
    {
        let least = spec.bounds[name].low().count();
        let values = input.values(name, 0..input.turns(spec.layout.names[name].home));
        let mut own = Vec::from_iter(
            values
                .map(|(turn, value)| (name, turn, value.count(), least))
                .filter(|count| count.2 > least),
        );
        own.sort_by_key(|count| std::cmp::Reverse(count.2));
        all.extend(own.into_iter().take(MOST_TURNS));
    }
    all
}

/// Whether lowering a count takes time in proportion to the whole input, however little is kept.
fn is_dear(generator: &Generator, name: NameId) -> bool {
    generator.structure.tests.is_none_or(|tests| tests.count != Some(name))
}

/// Keeps only a few items, at either end or between them. These candidates are cheap to try.
pub fn windows_to_keep(generator: &Generator, input: &Input) -> Vec<Lowering> {
    let mut all = Vec::new();
    for (name, turn, old, least) in counts(generator, input) {
        let grow = |size: &usize| match old {
            ..=EVERY_WINDOW => Some(size + if *size < 4 { 1 } else { *size }),
            _ => Some(8 * size),
        };
        let sizes = std::iter::successors(Some(least.max(1)), grow);
        for new in sizes.take_while(|&new| 2 * new <= old) {
            let places = if new == 1 && (old <= EVERY_WINDOW || !is_dear(generator, name)) {
                old.min(4 * FEW_WINDOWS)
            } else {
                2
            };
            let start = |place: usize| place * (old - new) / (places - 1);
            all.extend((0..places).map(|place| Lowering {
                name,
                turn,
                old,
                new,
                cut: Cut::Keep(start(place)),
                later_cut: None,
                renumbers: true,
            }));
        }
    }
    all.sort_by_key(|lowering| (lowering.new.ilog2(), lowering.name));
    all
}

/// Drops halves, then quarters, and so on down to single items.
pub fn windows_to_drop(generator: &Generator, input: &Input) -> Vec<Lowering> {
    let mut all = Vec::new();
    for (name, turn, old, least) in counts(generator, input) {
        let has_limits = !generator.structure.names[name].limits.is_empty();
        let mut sizes = Vec::from_iter(std::iter::successors(Some(old - least), |size| {
            (*size > 1).then(|| size.div_ceil(2).min(size - 1))
        }));
        sizes.extend([2, 4].into_iter().filter(|size| *size < old - least && old <= EVERY_WINDOW));
        for size in sizes {
            let stride = if old <= EVERY_OFFSET {
                1
            } else if old <= EVERY_WINDOW {
                size - usize::from(size == 2)
            } else {
                size.max(old / FEW_WINDOWS)
            };
            // The last window goes first, since dropping it moves nothing else.
            for start in (0..=old - size).rev().step_by(stride).chain([0]) {
                let lowering = Lowering {
                    name,
                    turn,
                    old,
                    new: old - size,
                    cut: Cut::Drop(start),
                    later_cut: None,
                    renumbers: true,
                };
                all.push(lowering);
                all.extend(
                    (has_limits && old <= EVERY_WINDOW)
                        .then_some(Lowering { renumbers: false, ..lowering }),
                );
            }
        }
    }
    all.sort_by_key(|lowering| (lowering.old / (lowering.old - lowering.new)).ilog2());
    all
}

/// Drops one item from the first list that a count has, and another from the later ones.
pub fn different_items(generator: &Generator, input: &Input) -> Vec<Lowering> {
    let small = counts(generator, input).into_iter().filter(|count| count.2 <= EVERY_OFFSET);
    let pairs = |(name, turn, old, _)| {
        let lowering = move |(first, later)| Lowering {
            name,
            turn,
            old,
            new: old - 1,
            cut: Cut::Drop(first),
            later_cut: Some(Cut::Drop(later)),
            renumbers: false,
        };
        (0..2 * old).flat_map(move |first| (0..old).map(move |later| (first, later))).map(lowering)
    };
    small.flat_map(pairs).collect()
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
