//! The layout as the steps that make it, each with what must be checked after it.

use casesmith_checkers::spec::expr::{Cond, Expr, LoopId, NameId, Part, Predicate, TextOperand};
use casesmith_checkers::spec::layout::{BranchId, Ending, Item, Node};
use casesmith_checkers::spec::{Constraint, Rule, Spec};

pub enum Step<'a> {
    Value(NameId),
    Text(Box<Text<'a>>),
    /// Picks an alternative, and takes its steps.
    Choice(NameId, Vec<Block<'a>>),
    If(BranchId, Vec<Step<'a>>),
    Visit(Box<Visit<'a>>),
}

/// Steps, with what they make in the present turn, so that they can be undone.
pub struct Block<'a> {
    pub steps: Vec<Step<'a>>,
    pub names: Vec<NameId>,
    /// The loops that they are the first to visit.
    pub loops: Vec<LoopId>,
    /// The constraints on totals that a turn can break by lacking a name.
    pub watches: Vec<&'a Constraint>,
}

pub struct Visit<'a> {
    pub over: LoopId,
    pub count: Expr,
    pub line: usize,
    pub block: Block<'a>,
    /// The constraints on whole lists inside a turn, which its end decides.
    pub checks: Vec<&'a Constraint>,
    /// The predicates over this loop that its names complete.
    pub predicates: Vec<&'a Constraint>,
    /// The rules with totals on its names, if they can all be checked after the last turn.
    pub totals: Vec<&'a Rule>,
    /// The line that would end the loop, and the layout of a turn, which must not start with it.
    pub last_line: Option<(&'a str, &'a [Node])>,
}

pub struct Text<'a> {
    pub name: NameId,
    pub letters: Visit<'a>,
    /// The conditions on the whole string.
    pub checks: Vec<(&'a Cond, usize)>,
    /// The strings that those compare it with.
    pub literals: Vec<&'a [i64]>,
}

pub struct Compiler<'a> {
    spec: &'a Spec,
    is_visited: Vec<bool>,
}

/// Whether the builder keeps a predicate true as it goes, so that it needs no check afterwards.
pub fn is_tracked(spec: &Spec, predicate: &Predicate) -> bool {
    match predicate {
        Predicate::Ordered(name, _) => !spec.layout.names[*name].is_text(),
        other => !matches!(
            other,
            Predicate::Acyclic(_) | Predicate::Balanced(_) | Predicate::Polygon { .. }
        ),
    }
}

impl<'a> Compiler<'a> {
    pub fn compile(spec: &'a Spec) -> Vec<Step<'a>> {
        Self { spec, is_visited: vec![false; spec.layout.loops.len()] }.nodes(&spec.layout.nodes)
    }

    fn nodes(&mut self, nodes: &'a [Node]) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for node in nodes {
            match node {
                Node::Line { choice: None, alternatives } => {
                    steps.extend(self.items(&alternatives[0]))
                }
                Node::Line { choice: Some(choice), alternatives } => {
                    let over = self.spec.layout.names[*choice].home;
                    let blocks =
                        alternatives.iter().map(|items| self.block(over, |this| this.items(items)));
                    steps.push(Step::Choice(*choice, blocks.collect()));
                }
                Node::If { branch, body } => steps.push(Step::If(*branch, self.nodes(body))),
                Node::Repeat { over, count, ending, body } => {
                    let mut visit = self.visit(*over, count, |this| this.nodes(body));
                    if let Ending::Line(name, _) | Ending::End(name) = ending {
                        steps.push(Step::Value(*name));
                    }
                    if let Ending::Line(_, last) = ending {
                        visit.last_line = Some((last, body));
                    }
                    steps.push(Step::Visit(visit.into()));
                }
            }
        }
        steps
    }

    fn items(&mut self, items: &'a [Item]) -> Vec<Step<'a>> {
        let step = |item: &'a Item| match *item {
            Item::Literal(_) => None,
            Item::Value(name) if self.spec.layout.names[name].is_text() => {
                Some(Step::Text(self.text(name).into()))
            }
            Item::Value(name) => Some(Step::Value(name)),
            Item::List { over, ref count, ref items } => {
                Some(Step::Visit(self.visit(over, count, |this| this.items(items)).into()))
            }
        };
        items.iter().filter_map(step).collect()
    }

    fn text(&mut self, name: NameId) -> Text<'a> {
        let layout = &*self.spec.layout;
        let (letters, over) = layout.letters_of(name);
        let (mut checks, mut literals) = (Vec::new(), Vec::new());
        for constraint in &self.spec.constraints {
            let views = constraint.views.iter().map(|(cond, scope)| (cond, *scope));
            for (cond, scope) in views.chain([(&constraint.cond, constraint.scope)]) {
                let is_about_it = Part::Cond(cond).any(&layout.totals, &mut |part| {
                    if let Part::Cond(Cond::Texts(_, _, TextOperand::Literal(literal))) = part {
                        literals.push(&literal[..]);
                    }
                    matches!(part, Part::Cond(_))
                        && part.refs().any(|text| text.name == name && text.subscripts.is_empty())
                });
                if is_about_it && layout.is_within(layout.names[name].home, scope) {
                    checks.push((&**cond, constraint.line));
                }
            }
        }
        Text {
            name,
            letters: self.visit(over, &Expr::name(name), |_| vec![Step::Value(letters)]),
            checks,
            literals,
        }
    }

    fn block(&mut self, over: LoopId, steps: impl FnOnce(&mut Self) -> Vec<Step<'a>>) -> Block<'a> {
        let (layout, before) = (&*self.spec.layout, self.is_visited.clone());
        let (steps, mut names) = (steps(self), Vec::new());
        made_names(&steps, false, &mut names);
        let loops = layout
            .loops_in(over)
            .filter(|&inner| self.is_visited[inner] && !before[inner])
            .collect();
        let is_watched = |constraint: &&Constraint| {
            layout.is_within(over, constraint.scope)
                && Part::Cond(&constraint.cond).any(&layout.totals, &mut |part| {
                    matches!(part, Part::Expr(total @ Expr::Total(id)) if layout.totals[*id].over == over
                        && Part::Expr(total).names(&layout.totals).into_iter().any(|name| !layout.is_in_every_turn(name)))
                })
        };
        Block {
            steps,
            names,
            loops,
            watches: self.spec.constraints.iter().filter(is_watched).collect(),
        }
    }

    fn visit(
        &mut self,
        over: LoopId,
        count: &Expr,
        steps: impl FnOnce(&mut Self) -> Vec<Step<'a>>,
    ) -> Visit<'a> {
        let (spec, layout) = (self.spec, &*self.spec.layout);
        self.is_visited[over] = true;
        let (block, mut inside) = (self.block(over, steps), Vec::new());
        made_names(&block.steps, true, &mut inside);
        let is_completed = |constraint: &Constraint, by: &[NameId]| {
            Part::Cond(&constraint.cond)
                .names(&layout.totals)
                .into_iter()
                .max()
                .is_some_and(|last| by.contains(&last))
        };
        let is_check = |constraint: &&Constraint| {
            let is_whole =
                |part| matches!(part, Part::Cond(Cond::Predicate(..)) | Part::Expr(Expr::Total(_)));
            constraint.scope == over
                && !constraint.predicate().is_some_and(|(_, predicate)| is_tracked(spec, predicate))
                && Part::Cond(&constraint.cond).any(&layout.totals, &mut { is_whole })
                && is_completed(constraint, &inside)
        };
        let is_predicate = |constraint: &&Constraint| {
            let is_own = |(own, predicate): (LoopId, &Predicate)| {
                own == over
                    && predicate.names().iter().max().is_some_and(|last| block.names.contains(last))
            };
            constraint.predicate().is_some_and(is_own) && layout.is_within(over, constraint.scope)
        };
        let (checks, predicates) = (
            spec.constraints.iter().filter(is_check).collect(),
            spec.constraints.iter().filter(is_predicate).collect(),
        );
        let rules = block.names.iter().flat_map(|&name| &spec.rules[name]);
        let mut totals = Vec::from_iter(rules.filter(|rule| rule.has_total));
        if !block.steps.iter().all(|step| matches!(step, Step::Value(_)))
            || totals.iter().any(|rule| layout.is_within(rule.scope, over))
        {
            totals.clear();
        }
        Visit {
            totals,
            over,
            count: count.clone(),
            line: layout.loops[over].visits[0].line,
            block,
            checks,
            predicates,
            last_line: None,
        }
    }
}

/// Adds the names that the steps make in their own turn, or with `goes_deep` in any turn inside.
fn made_names(steps: &[Step], goes_deep: bool, names: &mut Vec<NameId>) {
    for step in steps {
        match step {
            Step::Value(name) => names.extend(Some(*name).filter(|name| !names.contains(name))),
            Step::Text(text) => {
                names.extend([text.name].into_iter().chain(goes_deep.then_some(text.name + 1)))
            }
            Step::Choice(choice, blocks) => {
                names.push(*choice);
                blocks.iter().for_each(|block| made_names(&block.steps, goes_deep, names));
            }
            Step::If(_, steps) => made_names(steps, goes_deep, names),
            Step::Visit(visit) if goes_deep => made_names(&visit.block.steps, goes_deep, names),
            Step::Visit(_) => {}
        }
    }
}
