//! The wishes for whole lists: their shapes, and what their sums and orders ask for.

use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::geometry::MOST_COORDINATE;
use casesmith_checkers::spec::{Domain, Int, Interval, Relation};

use super::planner::Planner;
use super::profiles::{Shape, Values};
use crate::source::Source;
use crate::spec::build::Site;
use crate::spec::shapes::graphs::{Demands, GraphShape, TreeShape};
use crate::spec::shapes::grids::GridShape;
use crate::spec::shapes::intervals::IntervalShape;
use crate::spec::shapes::lists::ListShape;
use crate::spec::shapes::points::{self, PointShape};
use crate::spec::structure::{Graph, Points};

// The shapes that a profile without one of its own picks from. These lists never change.
const LISTS: [ListShape; 12] = {
    use ListShape::*;
    [
        Equal,
        TwoValues,
        Sorted,
        Reversed,
        NearlySorted,
        Zigzag,
        Peak,
        Runs,
        Palindrome,
        Outlier,
        Consecutive,
        Periodic,
    ]
};
const TREES: [TreeShape; 10] = {
    use TreeShape::*;
    [Path, Star, Caterpillar, Binary, Broom, Deep, Shallow, Shallow, Uniform, Uniform]
};
const GRAPHS: [GraphShape; 9] = {
    use GraphShape::*;
    [Random, Random, Random, Cycle, Clique, Bipartite, Components, Lattice, Layers]
};
const INTERVALS: [IntervalShape; 10] = {
    use IntervalShape::*;
    [Random, Random, Random, Random, Points, Whole, Nested, Touching, Same, AtEnds]
};
const GRIDS: [GridShape; 6] = {
    use GridShape::*;
    [Sparse, Sparse, Maze, Spiral, Chequered, Winding]
};
const POINTS: [PointShape; 5] = {
    use PointShape::*;
    [Line, NearlyLine, Lattice, Corners, Convex]
};

impl Planner<'_> {
    /// Whether something gets a shape that the profile does not ask for, `times` times in 6.
    fn takes_shape(&mut self, site: &Site, times: usize) -> bool {
        matches!(self.values(site), Values::Mixed | Values::Small | Values::Ties | Values::Spread)
            && self.source.chance(times, 6)
    }

    pub(super) fn plan_lists(&mut self, site: &mut Site, count: usize, names: &[NameId]) {
        let (structure, has_both) =
            (self.structure, |pair: [NameId; 2]| pair.iter().all(|name| names.contains(name)));
        structure
            .graphs
            .iter()
            .filter(|graph| has_both(graph.ends))
            .for_each(|graph| self.plan_graph(site, graph, count));
        structure
            .intervals
            .iter()
            .filter(|ends| has_both(**ends))
            .for_each(|ends| self.plan_intervals(site, *ends, count));
        structure
            .points
            .iter()
            .filter(|points| has_both(points.axes))
            .for_each(|points| self.plan_points(site, points, count));
        for &name in names.iter().filter(|&&name| !structure.names[name].is_count) {
            if self.names[name].list.is_empty() {
                self.names[name].list = match structure.names[name].first_child {
                    Some(first) => self.parents(site, name, first, count),
                    None => self.list(site, name, count),
                };
            }
        }
    }

    pub(super) fn list_shape(&mut self, site: &Site) -> Option<ListShape> {
        match self.profile.shape {
            Some(Shape::List(shape)) => Some(shape),
            _ => self.takes_shape(site, 2).then(|| self.source.pick(&LISTS)),
        }
    }

    /// The wishes for one name, or none if its values are best drawn one by one.
    fn list(&mut self, site: &mut Site, name: NameId, count: usize) -> Vec<Int> {
        let (uses, shape) = (&self.structure.names[name], self.list_shape(site));
        let has_quota = self.structure.quotas.iter().any(|quota| quota.name == name);
        if shape.is_none()
            && !(uses.is_distinct || uses.is_grid || has_quota)
            && uses.order.is_none()
            && uses.budgets.is_empty()
        {
            return Vec::new();
        }
        let domain = self.without_quotas(name, site.outer_domain(name));
        let mut values = self.grid_row(site, name, count, &domain).unwrap_or_else(|| {
            let mut values = Vec::from_iter((0..count).map(|_| self.draw(site, name, &domain)));
            shape.inspect(|shape| {
                shape.apply(&mut values, &domain.hull(), &mut self.names[name].source)
            });
            values
        });
        if uses.is_distinct && domain.len() <= (2 * count).into() {
            spread_out(&mut values, &domain, shape.is_none(), &mut self.names[name].source);
        }
        for (relation, bound) in &uses.budgets {
            let bound = site.estimator.estimate(bound).sure();
            bound.inspect(|bound| fit_sum(&mut values, domain.low(), *relation, bound));
        }
        match uses.order.and_then(Relation::rises) {
            Some(true) => values.sort(),
            Some(false) => values.sort_by(|a, b| b.cmp(a)),
            None => {}
        }
        self.place_quotas(site, name, &mut values);
        values
    }

    /// The present row of a grid that has a shape.
    pub(super) fn grid_row(
        &mut self,
        site: &Site,
        name: NameId,
        width: usize,
        domain: &Domain,
    ) -> Option<Vec<Int>> {
        let rows = Some(site.spec.layout.loops[site.home(name)].parent)
            .filter(|_| self.structure.names[name].is_grid)?;
        let row = site.turn(rows).position;
        if row == 0 {
            let shape = match self.profile.shape {
                Some(Shape::Grid(shape)) => Some(shape),
                _ => self.takes_shape(site, 1).then(|| self.source.pick(&GRIDS)),
            };
            let source = &mut self.names[name].source;
            let usual = ['.', '#'].map(Int::from);
            let mut values = if usual.iter().all(|letter| domain.contains(letter)) {
                usual
            } else {
                [domain.low().clone(), domain.high().clone()]
            };
            if source.chance(1, 4) {
                values.reverse();
            }
            self.names[name].grid =
                shape.map(|shape| (width, values, shape.walls(site.span(rows).len, width, source)));
        }
        let (_, values, walls) = self.names[name].grid.as_ref().filter(|grid| grid.0 == width)?;
        Some(
            walls
                .get(row * width..(row + 1) * width)?
                .iter()
                .map(|&is_wall| values[usize::from(is_wall)].clone())
                .collect(),
        )
    }

    /// Draws how often each rare value occurs in the loop that is entered.
    pub(super) fn begin_quotas(&mut self, site: &mut Site, over: LoopId) {
        for (quota, left) in self
            .structure
            .quotas
            .iter()
            .zip(&mut self.quotas_left)
            .filter(|(quota, _)| quota.over == over)
        {
            let most = site
                .estimator
                .estimate(&quota.most)
                .sure()
                .map_or(0, |most| most.high.count().min(1 << 24));
            *left = if quota.is_exact || self.source.chance(1, 2) {
                most
            } else {
                self.source.range(0..=most)
            };
        }
    }

    pub(super) fn without_quotas(&self, name: NameId, domain: Domain) -> Domain {
        let quotas = self.structure.quotas.iter().filter(|quota| quota.name == name);
        let others =
            domain.without(&quotas.map(|quota| Interval::point(quota.value.clone())).collect());
        if others.is_empty() { domain } else { others }
    }

    /// Puts each rare value into this list as often as is its due, among the lists still to come.
    pub(super) fn place_quotas(&mut self, site: &Site, name: NameId, values: &mut [Int]) {
        let (layout, source) = (&site.spec.layout, &mut self.names[name].source);
        let quotas = Vec::from_iter(
            (0..self.quotas_left.len())
                .filter(|&number| self.structure.quotas[number].name == name),
        );
        let Some(outermost) = quotas.first().map(|&number| self.structure.quotas[number].over)
        else {
            return;
        };
        let outer = layout
            .ancestors(site.home(name))
            .skip(1)
            .filter(|&over| layout.is_within(over, outermost));
        let cells =
            outer.fold(values.len(), |cells, over| cells.saturating_mul(site.turns_left(over)));
        for (value, cells_left) in values.iter_mut().zip((1..=cells).rev()) {
            let mut ticket = source.below(cells_left.min(1 << 32));
            for &number in &quotas {
                let Some(rest) = ticket.checked_sub(self.quotas_left[number]) else {
                    (*value, self.quotas_left[number]) =
                        (self.structure.quotas[number].value.clone(), self.quotas_left[number] - 1);
                    break;
                };
                ticket = rest;
            }
        }
    }

    fn tree_shape(&mut self, site: &Site) -> TreeShape {
        match (self.profile.shape, self.values(site)) {
            (Some(Shape::Graph(GraphShape::Tree(shape))), _) => shape,
            (_, Values::Least) => TreeShape::Star,
            (_, Values::Greatest) => TreeShape::Path,
            (_, Values::Uniform) => TreeShape::Uniform,
            _ => self.source.pick(&TREES),
        }
    }

    /// The parent of each vertex, where the first turn is that of the vertex `first` above the lowest.
    fn parents(&mut self, site: &mut Site, name: NameId, first: i64, count: usize) -> Vec<Int> {
        let parents = self.tree_shape(site).parents(count + 1, &mut self.names[name].source);
        let (domain, source) = (site.outer_domain(name), &mut self.names[name].source);
        // The root is the lowest vertex or the highest. The others may swap labels if no bound keeps parents low.
        let mut labels = Vec::from_iter(
            (0..=count).map(|vertex| if first == 1 { vertex } else { count - vertex }),
        );
        if domain.len() > count.into() && source.chance(1, 2) {
            source.shuffle(&mut labels[1..]);
        }
        let mut wishes = vec![Int::ZERO; count];
        for (child, parent) in (1..).zip(parents) {
            wishes[labels[child] - first as usize] = domain.low() + labels[parent] as i64;
        }
        wishes
    }

    fn plan_graph(&mut self, site: &mut Site, graph: &Graph, count: usize) {
        let forced = self.profile.shape;
        let shape = match forced {
            Some(Shape::Graph(shape)) if !graph.is_tree => shape,
            _ if graph.is_tree => GraphShape::Tree(self.tree_shape(site)),
            _ if !graph.is_stated && !self.takes_shape(site, 4) => return,
            _ if self.values(site) == Values::Uniform => GraphShape::Random,
            _ if self.source.chance(1, 3) => GraphShape::Tree(self.tree_shape(site)),
            _ => self.source.pick(&GRAPHS),
        };
        let range =
            site.outer_domain(graph.ends[0]).hull().hull(&site.outer_domain(graph.ends[1]).hull());
        let heaviest = graph.weight.map_or(0, |weight| site.outer_domain(weight).high().count());
        let source = &mut self.names[graph.ends[0]].source;
        let vertices = range.len().count().min(4 * count + 4);
        let is_simple = graph.is_simple
            || source.chance(1, 2) && GraphShape::Clique.usual_edges(vertices) >= count;
        let demands = Demands {
            vertices,
            edges: count,
            is_connected: graph.is_connected,
            is_simple,
            heaviest,
        };
        let mut edges = shape.edges(&demands, source);
        let labels = labels(vertices, &range, source);
        if source.chance(1, 2) {
            source.shuffle(&mut edges);
        }
        let flips = if graph.is_acyclic { 0 } else { source.pick(&[0, 0, 1, 1, 2]) };
        let flips =
            if graph.is_tree || edges.iter().all(|edge| edge.weight.is_none()) { flips } else { 0 };
        let mut lists = [Vec::with_capacity(count), Vec::with_capacity(count)];
        for edge in &edges {
            let [a, b] = if graph.is_acyclic {
                [edge.ends[0].min(edge.ends[1]), edge.ends[0].max(edge.ends[1])]
            } else {
                edge.ends
            }
            .map(|vertex| &labels[vertex]);
            let is_flipped = graph.rises.map_or_else(
                || flips == 2 || (flips == 1 && source.chance(1, 2)),
                |rises| rises == (a > b),
            );
            lists[usize::from(is_flipped)].push(a.clone());
            lists[usize::from(!is_flipped)].push(b.clone());
        }
        graph.ends.into_iter().zip(lists).for_each(|(end, list)| self.names[end].list = list);
        if let Some(weight) =
            graph.weight.filter(|_| edges.iter().any(|edge| edge.weight.is_some()))
        {
            self.names[weight].list =
                edges.iter().map(|edge| edge.weight.unwrap_or(heaviest).into()).collect();
        }
    }

    fn plan_intervals(&mut self, site: &mut Site, [left, right]: [NameId; 2], count: usize) {
        let forced = self.profile.shape;
        let shape = match forced {
            Some(Shape::Intervals(shape)) => shape,
            _ if self.values(site) == Values::Uniform => IntervalShape::Random,
            _ if self.takes_shape(site, 5) => self.source.pick(&INTERVALS),
            _ => return,
        };
        let domain = site.outer_domain(left).union(&site.outer_domain(right));
        let ends = (0..2 * count).map(|_| self.draw(site, left, &domain)).collect();
        let intervals = shape.intervals(ends, &domain.hull(), &mut self.names[right].source);
        (self.names[left].list, self.names[right].list) =
            intervals.into_iter().map(Into::into).unzip();
    }

    fn plan_points(&mut self, site: &mut Site, &Points { axes, polygon }: &Points, count: usize) {
        let shape = match self.profile.shape {
            Some(Shape::Points(shape)) => Some(shape),
            _ => self.takes_shape(site, 2).then(|| self.source.pick(&POINTS)),
        };
        let domains = axes.map(|axis| site.outer_domain(axis));
        let coordinate = |value: &Int| value.saturated().clamp(-MOST_COORDINATE, MOST_COORDINATE);
        let frame =
            [0, 1].map(|axis| [coordinate(domains[axis].low()), coordinate(domains[axis].high())]);
        let is_convex =
            polygon.is_some_and(|[is_convex, _]| is_convex || shape == Some(PointShape::Convex));
        let mut all = match shape {
            _ if is_convex => points::convex_polygon(count, frame, &mut self.names[axes[0]].source),
            // Points on one line make no polygon.
            Some(shape) if polygon.is_none() || shape != PointShape::Line => {
                shape.points(count, frame, &mut self.names[axes[0]].source)
            }
            _ if polygon.is_none() => return,
            _ => (0..count)
                .map(|_| {
                    [0, 1].map(|axis| coordinate(&self.draw(site, axes[axis], &domains[axis])))
                })
                .collect(),
        };
        let source = &mut self.names[axes[0]].source;
        if let Some([_, may_be_clockwise]) = polygon {
            all = if is_convex { all } else { points::simple_polygon(all, frame, source) };
            let start = source.below(all.len().max(1));
            all.rotate_left(start);
            if may_be_clockwise && source.chance(1, 2) {
                all.reverse();
            }
        }
        (self.names[axes[0]].list, self.names[axes[1]].list) =
            all.into_iter().map(|[x, y]| (Int::new(x), Int::new(y))).unzip();
    }
}

/// The labels of so many vertices within `range`: in order, reversed, or shuffled with the first one kept or not.
fn labels(vertices: usize, range: &Interval, source: &mut Source) -> Vec<Int> {
    let stride =
        if source.chance(1, 2) { range.len().div_floor(&vertices.max(1).into()) } else { Int::ONE };
    let mut labels =
        Vec::from_iter((0..vertices).map(|vertex| &range.low + &(&stride * vertex as i64)));
    if let Some(last) = labels.last_mut().filter(|_| stride > Int::ONE) {
        *last = range.high.clone();
    }
    match source.below(8) {
        0 => labels.reverse(),
        1..4 => source.shuffle(&mut labels),
        4 if vertices > 2 => source.shuffle(&mut labels[1..vertices - 1]),
        _ => {}
    }
    labels
}

/// Replaces values by different members of a domain that has few to spare, keeping their order.
fn spread_out(
    values: &mut [Int],
    domain: &Domain,
    breaks_ties_by_chance: bool,
    source: &mut Source,
) {
    let mut order = Vec::from_iter(0..values.len());
    if breaks_ties_by_chance && values.iter().any(|value| *value != values[0]) {
        source.shuffle(&mut order);
    }
    order.sort_by_key(|&at| values[at].clone());
    let mut members = Vec::from_iter(domain.members());
    source.shuffle(&mut members);
    members.truncate(values.len());
    members.sort();
    order.into_iter().zip(members).for_each(|(at, member)| values[at] = member);
}

/// Scales what the values have above `least`, until their sum has the relation to some value in `bound`.
fn fit_sum(values: &mut [Int], least: &Int, relation: Relation, bound: &Interval) {
    let (count, sum) =
        (Int::from(values.len()), values.iter().fold(Int::ZERO, |sum, value| &sum + value));
    let wanted = match relation.rises() {
        Some(true) => sum.clone().min(bound.high.clone()),
        Some(false) => sum.clone().max(bound.low.clone()),
        None => bound.clamp(sum.clone()),
    };
    let (has, needs) = (&sum - &(least * &count), (&wanted - &(least * &count)).max(Int::ZERO));
    let (mut so_far, mut given) = (Int::ZERO, Int::ZERO);
    for value in values.iter_mut().filter(|_| wanted != sum) {
        let (own, whole) =
            if has > Int::ZERO { (&*value - least, &has) } else { (Int::ONE, &count) };
        so_far = &so_far + &own;
        let due = (&so_far * &needs).div_floor(whole);
        (*value, given) = (least + &(&due - &given), due);
    }
}
