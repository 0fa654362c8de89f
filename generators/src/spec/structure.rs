//! What a description's names are for, as far as its layout and constraints show.

use std::sync::Arc;

use casesmith_checkers::spec::expr::{Cond, Expr, LoopId, NameId, Part, Predicate, TotalKind};
use casesmith_checkers::spec::layout::{Layout, LoopKind, NameKind, ROOT};
use casesmith_checkers::spec::pattern::Pattern;
use casesmith_checkers::spec::{Constraint, Int, Relation, Spec, depends_on_turn, outer_bound};

/// The most vertices that a graph may have for their number to count as its size.
const MOST_VERTICES: i64 = 10_000_000;

#[derive(Debug, Clone, Default)]
pub struct Structure {
    pub names: Vec<Use>,
    /// The count or length that most decides an input's size.
    pub size: Option<NameId>,
    pub tests: Option<Tests>,
    pub graphs: Vec<Graph>,
    /// Pairs of names that are the ends of intervals, the lower one first.
    pub intervals: Vec<[NameId; 2]>,
    pub points: Vec<Points>,
    pub quotas: Vec<Quota>,
    /// Whether a constraint compares all pairs of a list.
    pub is_quadratic: bool,
}

/// How one name is used.
#[derive(Debug, Clone, Default)]
pub struct Use {
    /// Whether it counts a loop or a graph's vertices. A string counts its letters.
    pub is_count: bool,
    /// The names in lists whose greatest value it is, give or take a constant.
    pub limits: Vec<NameId>,
    /// Each value's relation to the next.
    pub order: Option<Relation>,
    pub is_distinct: bool,
    pub is_permutation: bool,
    /// If it gives parents: the vertex of its first turn, less the first vertex.
    pub first_child: Option<i64>,
    /// How the sum of its values relates to a bound.
    pub budgets: Vec<(Relation, Expr)>,
    pub pattern: Option<Arc<Pattern>>,
    pub is_balanced: bool,
    /// Whether its lists are the rows of a rectangle.
    pub is_grid: bool,
}

/// A loop whose turns may be independent tests.
#[derive(Debug, Clone, Copy)]
pub struct Tests {
    pub over: LoopId,
    pub count: Option<NameId>,
}

#[derive(Debug, Clone, Default)]
pub struct Graph {
    pub ends: [NameId; 2],
    /// The name that says how many vertices there are.
    pub vertices: Option<NameId>,
    pub weight: Option<NameId>,
    pub is_tree: bool,
    pub is_connected: bool,
    /// Whether it is made without loops and repeated edges.
    pub is_simple: bool,
    pub is_acyclic: bool,
    /// Whether the first end is the lower one, if that is fixed.
    pub rises: Option<bool>,
    /// Whether a predicate says that it is a graph.
    pub is_stated: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Points {
    pub axes: [NameId; 2],
    /// For a polygon: whether it must be convex, and whether it may go clockwise.
    pub polygon: Option<[bool; 2]>,
}

/// A value that may occur only so often, such as the start in a maze.
#[derive(Debug, Clone)]
pub struct Quota {
    pub name: NameId,
    pub value: Int,
    /// The outermost loop that the count goes over.
    pub over: LoopId,
    pub most: Expr,
    pub is_exact: bool,
}

impl Structure {
    pub fn of(spec: &Spec) -> Self {
        let layout = &*spec.layout;
        let mut structure =
            Self { names: vec![Use::default(); layout.names.len()], ..Self::default() };
        for visit in layout.loops.iter().flat_map(|one| &one.visits) {
            let names = Part::Expr(&visit.count).names(&layout.totals);
            names.into_iter().for_each(|name| {
                structure.names[name].is_count |= !Part::Expr(&visit.count).has_total()
            });
        }
        // With `|s| = n`, n is a count too.
        for text in (0..layout.names.len()).filter(|&name| layout.names[name].is_text()) {
            let equal = bounds_of(spec, text).filter(|(relation, _)| *relation == Relation::Equal);
            equal
                .flat_map(|(_, length)| Part::Expr(length).names(&layout.totals))
                .for_each(|name| structure.names[name].is_count = true);
        }
        spec.constraints.iter().for_each(|constraint| structure.note(layout, constraint));
        for name in (0..layout.names.len()).filter(|&name| layout.names[name].home != ROOT) {
            structure.note_list(spec, name);
        }
        (1..layout.loops.len()).for_each(|over| structure.find_pairs(spec, over));
        for graph in &mut structure.graphs {
            graph.vertices = (0..layout.names.len())
                .find(|&name| structure.names[name].limits.contains(&graph.ends[1]));
            let mut others = layout.names_in(layout.names[graph.ends[0]].home);
            graph.weight =
                others.find(|name| *name > graph.ends[1] && layout.names[*name].is_number());
            graph.rises = order_between(spec, graph.ends);
        }
        for name in structure.graphs.iter().filter_map(|graph| graph.vertices) {
            structure.names[name].is_count |= *spec.bounds[name].high() <= Int::new(MOST_VERTICES);
        }
        structure.tests = structure.find_tests(spec);
        structure.size = structure.find_size(spec);
        structure
    }

    fn graph(&mut self, ends: [NameId; 2]) -> &mut Graph {
        let known =
            self.graphs.iter().position(|graph| ends.iter().all(|end| graph.ends.contains(end)));
        let place = known.unwrap_or_else(|| {
            self.graphs.push(Graph { ends, is_stated: true, ..Graph::default() });
            self.graphs.len() - 1
        });
        &mut self.graphs[place]
    }

    fn note(&mut self, layout: &Layout, constraint: &Constraint) {
        let cond = constraint.cond.split_guard().1;
        self.is_quadratic |= matches!(&*constraint.cond, Cond::ForEach(..));
        match cond {
            Cond::Matches(text, pattern) if !pattern.is_plain() && text.subscripts.is_empty() => {
                self.names[text.name].pattern = Some(pattern.clone());
            }
            Cond::Compare(a, relation, b) => {
                self.note_total(layout, a, *relation, b);
                self.note_total(layout, b, relation.flipped(), a);
            }
            Cond::Predicate(over, predicate) => match *predicate {
                Predicate::Distinct { ref names, .. } => {
                    if let [name] = names[..] {
                        self.names[name].is_distinct = true;
                    }
                }
                Predicate::Ordered(name, relation) => self.names[name].order = Some(relation),
                Predicate::Permutation(name) => {
                    (self.names[name].is_distinct, self.names[name].is_permutation) = (true, true)
                }
                Predicate::Connected { ends, is_tree, .. } => {
                    let graph = self.graph(ends);
                    (graph.is_connected, graph.is_tree) = (true, graph.is_tree || is_tree);
                }
                Predicate::Parents(name) => {
                    self.names[name].first_child =
                        Some((layout.root_vertex(name, 1) < layout.loops[*over].first).into())
                }
                Predicate::Simple(ends) => self.graph(ends).is_simple = true,
                Predicate::Acyclic(ends) => {
                    let graph = self.graph(ends);
                    (graph.is_acyclic, graph.is_simple) = (true, true);
                }
                Predicate::Balanced(letters) => self.names[letters].is_balanced = true,
                Predicate::Polygon { axes, is_convex, may_be_clockwise } => {
                    self.points.push(Points { axes, polygon: Some([is_convex, may_be_clockwise]) });
                }
            },
            _ => {}
        }
    }

    /// Notes a bound on the sum of a name's values, or on how often it has one value.
    fn note_total(&mut self, layout: &Layout, total: &Expr, relation: Relation, bound: &Expr) {
        let sum = |expr: &Expr| match expr {
            Expr::Total(id) => {
                Some(&layout.totals[*id]).filter(|total| total.kind == TotalKind::Sum)
            }
            _ => None,
        };
        let Some(outer) = sum(total).filter(|_| relation != Relation::Unequal) else { return };
        let innermost =
            std::iter::successors(Some(outer), |total| sum(&total.body)).last().unwrap_or(outer);
        if let Some(name) = outer.body.as_name() {
            self.names[name].budgets.push((relation, bound.clone()));
        } else if let Expr::Indicator(cond) = &innermost.body
            && let Cond::Compare(own, Relation::Equal, Expr::Constant(value)) = &**cond
            && let Some(name) = own.as_name().filter(|_| relation.rises() != Some(false))
        {
            let is_exact = relation == Relation::Equal;
            self.quotas.push(Quota {
                name,
                value: value.clone(),
                over: outer.over,
                most: bound.clone(),
                is_exact,
            });
        }
    }

    fn note_list(&mut self, spec: &Spec, name: NameId) {
        let (layout, home) = (&*spec.layout, spec.layout.names[name].home);
        let own = &layout.loops[home];
        if let Some(bound) = outer_bound(layout, &spec.constraints, name, true)
            .filter(|_| layout.names[name].kind == NameKind::Integer)
        {
            Part::Expr(&bound).any(&[], &mut |part| match part {
                Part::Expr(expr) if let Some(limit) = expr.as_name() => {
                    let limits = &mut self.names[limit].limits;
                    limits.extend(Some(name).filter(|name| !limits.contains(name)));
                    false
                }
                _ => matches!(part, Part::Expr(Expr::Total(_))),
            });
        }
        // A value below its own index is a parent, as in `1 <= p[i] < i`.
        let parents = bounds_of(spec, name).find_map(|(relation, bound)| {
            let (index, offset) = bound.split_offset();
            let greatest = own.first + offset.small()? - i64::from(relation.is_strict());
            (index == Some(&Expr::Index(home)) && relation.rises() == Some(true))
                .then(|| greatest + 1 - spec.bounds[name].low().saturated())
        });
        let uses = &mut self.names[name];
        uses.first_child =
            uses.first_child.or(parents.filter(|&first| first == 1 && !uses.is_distinct));
        let has_fixed_width = match own.kind {
            LoopKind::Letters => bounds_of(spec, name - 1).any(|(relation, bound)| {
                relation == Relation::Equal && is_outside(layout, bound, own.parent)
            }),
            _ => own.visits.iter().all(|visit| is_outside(layout, &visit.count, own.parent)),
        };
        uses.is_grid = own.parent != ROOT
            && layout.loops[own.parent].kind != LoopKind::Tests
            && has_fixed_width;
    }

    /// Finds the pairs of a loop's names that look like edges, intervals or points.
    fn find_pairs(&mut self, spec: &Spec, over: LoopId) {
        let layout = &*spec.layout;
        let is_free = |name: &NameId| {
            let is_paired = self
                .graphs
                .iter()
                .map(|graph| graph.ends)
                .chain(self.points.iter().map(|points| points.axes))
                .any(|pair| pair.contains(name));
            layout.names[*name].is_number()
                && !is_paired
                && !self.names[*name].is_count
                && self.names[*name].order.is_none()
        };
        let names = Vec::from_iter(layout.names_in(over).filter(is_free));
        let mut rest = &names[..];
        while let [a, b, ..] = *rest {
            let limit_of = |name| self.names.iter().position(|uses| uses.limits.contains(&name));
            let is_on_one_line = layout.names[a].line == layout.names[b].line;
            let has_pairs = |constraint: &Constraint| matches!(constraint.predicate(), Some((_, Predicate::Distinct { names, .. })) if *names == [a, b]);
            match order_between(spec, [a, b]) {
                Some(rises) => self.intervals.push(if rises { [a, b] } else { [b, a] }),
                None if is_on_one_line
                    && limit_of(a).is_some()
                    && limit_of(a) == limit_of(b)
                    && !self.names[a].is_distinct =>
                {
                    self.graphs.push(Graph {
                        ends: [a, b],
                        is_simple: spec.constraints.iter().any(has_pairs),
                        ..Graph::default()
                    });
                }
                None if is_on_one_line && spec.bounds[a] == spec.bounds[b] => {
                    self.points.push(Points { axes: [a, b], polygon: None })
                }
                None => {
                    rest = &rest[1..];
                    continue;
                }
            }
            rest = &rest[2..];
        }
    }

    fn find_tests(&self, spec: &Spec) -> Option<Tests> {
        let layout = &*spec.layout;
        let (over, is_certain) = layout.tests()?;
        let count = layout.loops[over].visits[0].count.as_name();
        let ties_turns = |constraint: &Constraint| {
            let part = Part::Cond(&constraint.cond);
            let has_count = layout.is_within(constraint.scope, over)
                && count.is_some_and(|count| part.mentions(&layout.totals, count));
            has_count
                || part.any(&layout.totals, &mut |part| match part {
                    Part::Cond(Cond::Predicate(own, _)) => *own == over,
                    Part::Expr(Expr::Index(own)) => *own == over,
                    Part::Expr(Expr::Total(id)) => {
                        layout.totals[*id].over == over
                            && layout.totals[*id].kind == TotalKind::Before
                    }
                    _ => false,
                })
        };
        let counts_inside =
            layout.loops_in(over).flat_map(|inner| &layout.loops[inner].visits).any(|visit| {
                count.is_some_and(|count| Part::Expr(&visit.count).mentions(&layout.totals, count))
            });
        (is_certain || !(counts_inside || spec.constraints.iter().any(ties_turns)))
            .then_some(Tests { over, count })
    }

    fn find_size(&self, spec: &Spec) -> Option<NameId> {
        let layout = &*spec.layout;
        let is_edge_count = |name: NameId| {
            let counts = |graph: &Graph| {
                layout.loops[layout.names[graph.ends[0]].home]
                    .visits
                    .iter()
                    .any(|visit| visit.count.as_name() == Some(name))
            };
            self.graphs.iter().any(|graph| {
                graph
                    .vertices
                    .is_some_and(|vertices| vertices != name && self.names[vertices].is_count)
                    && counts(graph)
            })
        };
        let is_fixed = |name: NameId| {
            bounds_of(spec, name).any(|(relation, other)| {
                relation == Relation::Equal
                    && Part::Expr(other).names(&layout.totals).iter().all(|&other| other < name)
            })
        };
        let rank = |name: NameId| {
            let most = spec.bounds[name].high();
            // The number of tests is the size only if each is short.
            let is_tests = self.tests.is_some_and(|tests| tests.count == Some(name));
            let weight = if is_tests {
                most.div_floor(&Int::new(if layout.tests().is_some_and(|tests| tests.1) {
                    1 << 40
                } else {
                    5000
                }))
            } else {
                most.clone()
            };
            (!is_edge_count(name), weight, std::cmp::Reverse(name))
        };
        let varies = |&name: &NameId| {
            self.names[name].is_count
                && spec.bounds[name].len() > Int::ONE
                && !spec.impossible.contains(&name)
        };
        (0..layout.names.len())
            .filter(|name| varies(name) && !is_fixed(*name))
            .max_by_key(|&name| rank(name))
    }
}

/// Each comparison of the name's present value that always holds, with the other side.
fn bounds_of(spec: &Spec, name: NameId) -> impl Iterator<Item = (Relation, &Expr)> {
    let own = spec
        .constraints
        .iter()
        .filter(move |constraint| constraint.scope == spec.layout.names[name].home);
    own.filter_map(move |constraint| constraint.cond.bound_of(name))
}

/// Whether the first name is always the lower one, if one of them always is.
fn order_between(spec: &Spec, [a, b]: [NameId; 2]) -> Option<bool> {
    bounds_of(spec, a)
        .find_map(|(relation, other)| relation.rises().filter(|_| other.as_name() == Some(b)))
}

/// Whether an expression is the same in every turn of a loop.
fn is_outside(layout: &Layout, expr: &Expr, over: LoopId) -> bool {
    !depends_on_turn(layout, expr, over)
}
