//! Looks up the layout: its names, its loops and its branches.

use std::borrow::Cow;

use super::resolver::{Context, Resolver, Result};
use crate::spec::domain::{Domain, Interval};
use crate::spec::error::{Result as SpecResult, SpecError};
use crate::spec::estimate::Estimator;
use crate::spec::expr::{Cond, Expr, LoopId, NameId, Part, TotalKind};
use crate::spec::int::Int;
use crate::spec::layout::{
    BranchId, Ending, Item, Loop, LoopKind, Name, NameKind, Node, ROOT, Visit,
};
use crate::spec::syntax::{ItemText, NodeText, Operator, Relation, Repetition, Term};

const MOST_NAMES: usize = 200;
const MOST_VISITS: usize = 200;

/// Where in the layout something stands.
#[derive(Clone, Default)]
pub struct Position {
    line: usize,
    branches: Vec<BranchId>,
    /// The lists and repeats around it, by loop and visit, the outermost first.
    visits: Vec<(LoopId, usize)>,
    indices: Vec<(String, Expr)>,
    /// The counts of the `until` blocks around it, which are known only once those end.
    open_counts: Vec<NameId>,
}

impl Position {
    fn home(&self) -> LoopId {
        self.visits.last().map_or(ROOT, |visit| visit.0)
    }

    fn under(&self, branch: BranchId) -> Self {
        Self { branches: [&self.branches[..], &[branch]].concat(), ..self.clone() }
    }
}

/// The names in the turns of a block itself, and not in its loops.
fn direct_names(nodes: &[NodeText]) -> Vec<&str> {
    let names = nodes.iter().flat_map(|node| match node {
        NodeText::Line { alternatives, .. } => {
            alternatives.iter().flat_map(|items| direct_items(items)).collect()
        }
        NodeText::If { body, .. } | NodeText::Else { body, .. } => direct_names(body),
        NodeText::Repeat { .. } => Vec::new(),
    });
    names.collect()
}

fn direct_items(items: &[ItemText]) -> Vec<&str> {
    items
        .iter()
        .filter_map(|item| if let ItemText::Name(name) = item { Some(&**name) } else { None })
        .collect()
}

fn written(items: &[ItemText]) -> String {
    let of = |item: &ItemText| match item {
        ItemText::Literal(number) if number.parse::<f64>().is_ok_and(f64::is_finite) => {
            number.clone()
        }
        ItemText::Literal(word) => format!("\"{word}\""),
        ItemText::Name(name) => name.clone(),
        ItemText::List { items, first, last } => {
            let members = if items.len() == 1 && direct_items(items).len() == 1 {
                written(items)
            } else {
                format!("({})", written(items))
            };
            format!(
                "{members}[{}{last}]",
                first.as_ref().map(|first| format!("{first}..")).unwrap_or_default()
            )
        }
    };
    Vec::from_iter(items.iter().map(of)).join(" ")
}

/// The layout as it was understood, with a line of text for each of its own.
pub fn layout_lines(nodes: &[NodeText]) -> Vec<String> {
    let of = |node: &NodeText| {
        let (header, body) = match node {
            NodeText::Line { alternatives, .. } => {
                return vec![
                    Vec::from_iter(alternatives.iter().map(|items| written(items))).join(" | "),
                ];
            }
            NodeText::If { condition, body, .. } => (format!("if {condition}:"), body),
            NodeText::Else { body, .. } => ("else:".into(), body),
            NodeText::Repeat {
                repetition: Repetition { count, is_tests, index, is_until_end, last_line },
                body,
                ..
            } => {
                let mut header = format!("{} {count}", if *is_tests { "tests" } else { "repeat" });
                header.extend(index.iter().map(|index| format!(" as {index}")));
                header.extend(
                    last_line
                        .iter()
                        .map(|last| format!(" until \"{last}\""))
                        .chain(is_until_end.then(|| " until end".into())),
                );
                (header + ":", body)
            }
        };
        [header]
            .into_iter()
            .chain(layout_lines(body).into_iter().map(|line| format!("    {line}")))
            .collect()
    };
    nodes.iter().flat_map(of).collect()
}

impl Resolver {
    pub fn nodes(&mut self, texts: &[NodeText], outer: &Position) -> SpecResult<Vec<Node>> {
        let (mut nodes, mut last_if) = (Vec::new(), None);
        for (place, text) in texts.iter().enumerate() {
            let (NodeText::Line { line, .. }
            | NodeText::Repeat { line, .. }
            | NodeText::If { line, .. }
            | NodeText::Else { line, .. }) = *text;
            let (at, located) =
                (Position { line, ..outer.clone() }, |why: String| SpecError::at(line, why));
            let previous_if = last_if.take();
            nodes.push(match text {
                NodeText::Line { alternatives, .. } => {
                    self.line(alternatives, &at).map_err(located)?
                }
                NodeText::Repeat { repetition, body, .. } => {
                    let is_last =
                        place + 1 == texts.len() && at.visits.is_empty() && at.branches.is_empty();
                    let (count, ending, inner) =
                        self.repetition(repetition, body, is_last, &at).map_err(located)?;
                    Node::Repeat {
                        over: inner.home(),
                        count,
                        ending,
                        body: self.nodes(body, &inner)?,
                    }
                }
                NodeText::If { condition, body, .. } => {
                    last_if = Some(condition);
                    let branch = self.branch(condition, &at).map_err(located)?;
                    Node::If { branch, body: self.nodes(body, &at.under(branch))? }
                }
                NodeText::Else { body, .. } => {
                    let condition = previous_if.ok_or_else(|| {
                        located("`else:` must follow an `if` block, at the same indentation".into())
                    })?;
                    let branch =
                        self.branch(&Term::Not(condition.clone().into()), &at).map_err(located)?;
                    Node::If { branch, body: self.nodes(body, &at.under(branch))? }
                }
            });
        }
        Ok(nodes)
    }

    /// Looks up a count or a condition of the layout, which can use only what has been read.
    fn known_at<T>(
        &mut self,
        term: &Term,
        at: &Position,
        resolve: fn(&mut Self, &Term, &mut Context) -> Result<T>,
    ) -> Result<T>
    where
        for<'a> &'a T: Into<Part<'a>>,
    {
        let mut context = Context { indices: at.indices.clone(), ..Context::default() };
        let resolved = resolve(self, &self.normalised(term), &mut context)?;
        let layout = &self.layout;
        let names = (&resolved).into().names(&layout.totals);
        if let Some(&count) = at.open_counts.iter().find(|count| names.contains(count)) {
            return Err(format!(
                "`{}` is known only once its `until` block has ended, so the layout cannot use it inside; to number the turns, use `as i`",
                layout.names[count].text
            ));
        }
        let is_unfinished = (&resolved).into().any(&layout.totals, &mut |part| match part {
            Part::Expr(Expr::Total(id)) => {
                layout.totals[*id].kind != TotalKind::Before
                    && layout.is_within(at.home(), layout.totals[*id].over)
            }
            other => matches!(other, Part::Cond(Cond::Predicate(..))),
        });
        if is_unfinished || !context.loops.iter().all(|&one| layout.is_within(at.home(), one)) {
            return Err(format!(
                "`{term}` has no one value here; use a name from this turn or from outside it, a subscript, or a total of an earlier list"
            ));
        }
        Ok(resolved)
    }

    fn branch(&mut self, condition: &Term, at: &Position) -> Result<BranchId> {
        let cond = self.known_at(condition, at, Self::cond)?;
        self.layout.branches.push(cond);
        self.ifs.insert(at.line, (self.layout.branches.len() - 1, condition.clone()));
        Ok(self.layout.branches.len() - 1)
    }

    fn repetition(
        &mut self,
        repetition: &Repetition,
        body: &[NodeText],
        is_last: bool,
        at: &Position,
    ) -> Result<(Expr, Ending, Position)> {
        let Repetition { count, is_tests, index, is_until_end, last_line } = repetition;
        if body.is_empty() {
            return Err("this block has no lines; indent them under it".into());
        } else if *is_until_end && !is_last {
            return Err(
                "nothing can follow `until end`, so it must be the last block, outside all others"
                    .into(),
            );
        }
        let ending = match count {
            _ if !is_until_end && last_line.is_none() => Ending::Counted,
            Term::Name(name, subscripts) if subscripts.is_empty() && !self.ids.contains_key(name) && !self.kinds.contains_key(name) => {
                let name = self.declare(name, at)?;
                last_line.clone().map_or(Ending::End(name), |last| Ending::Line(name, last))
            }
            _ => return Err("with `until`, the input does not hold the count, so give it a new name, as in `repeat t until end:`".into()),
        };
        let kind = if *is_tests { LoopKind::Tests } else { LoopKind::Repeat };
        let (count, mut inner) = self.enter(kind, (1, count), &direct_names(body), at)?;
        if let Ending::Line(name, _) | Ending::End(name) = ending {
            inner.open_counts.push(name);
        }
        if let Some(index) = index {
            if self.declared.has(index) {
                return Err(format!(
                    "`{index}` is a name of the layout already; choose another for `as`"
                ));
            }
            self.indices.push((index.clone(), inner.home()));
            inner.indices.push((index.clone(), Expr::Index(inner.home())));
        }
        Ok((count, ending, inner))
    }

    /// Finds or makes the loop with these subscripts, and gives its count and the position inside it.
    fn enter(
        &mut self,
        kind: LoopKind,
        (first, last): (i64, &Term),
        names: &[&str],
        at: &Position,
    ) -> Result<(Expr, Position)> {
        let count = self
            .known_at(last, at, Self::integer)?
            .with(Operator::Subtract, Expr::constant(first - 1));
        if count.as_constant().is_some_and(Int::is_negative) {
            return Err("this count is negative".into());
        } else if self.layout.loops.iter().map(|one| one.visits.len()).sum::<usize>() >= MOST_VISITS
        {
            return Err(format!("a description may have at most {MOST_VISITS} lists and repeats"));
        }
        let is_sibling = |&one: &LoopId| {
            let own = &self.layout.loops[one];
            one != ROOT
                && own.parent == at.home()
                && own.first == first
                && own.kind != LoopKind::Letters
        };
        let can_share = |&one: &LoopId| {
            self.layout.loops[one].visits.iter().all(|visit| {
                visit.count == count || self.are_exclusive(&visit.branches, &at.branches)
            })
        };
        let is_twin = |&one: &LoopId| {
            self.layout.loops[one]
                .visits
                .iter()
                .any(|visit| visit.count == count && visit.branches == at.branches)
        };
        let mut of_known_names =
            names.iter().filter_map(|name| Some(self.layout.names[*self.ids.get(*name)?].home));
        let twins = (0..self.layout.loops.len()).filter(is_twin);
        let known =
            of_known_names.next().into_iter().chain(twins).filter(is_sibling).find(can_share);
        let over =
            known.unwrap_or_else(|| self.add_loop(kind, first, Some(last.clone()), at.home()));
        let own = &mut self.layout.loops[over];
        if own.kind == LoopKind::List {
            own.kind = kind;
        }
        own.visits.push(Visit {
            count: count.clone(),
            branches: at.branches.clone(),
            line: at.line,
        });
        Ok((
            count,
            Position {
                visits: [&at.visits[..], &[(over, own.visits.len())]].concat(),
                ..at.clone()
            },
        ))
    }

    pub fn add_loop(
        &mut self,
        kind: LoopKind,
        first: i64,
        last: Option<Term>,
        parent: LoopId,
    ) -> LoopId {
        let depth = self.layout.loops.get(parent).map_or(0, |parent| parent.depth + 1);
        self.layout.loops.push(Loop { kind, parent, depth, first, visits: Vec::new() });
        self.lasts.push(last);
        self.layout.loops.len() - 1
    }

    /// Whether no turn can take both sets of branches, as far as single names in them tell.
    fn are_exclusive(&self, a: &[BranchId], b: &[BranchId]) -> bool {
        let (layout, everything) = (
            &self.layout,
            Domain::from(Interval::new(-&Int::power_of_two(256), Int::power_of_two(256))),
        );
        let conds = Vec::from_iter(a.iter().chain(b).map(|&branch| &layout.branches[branch]));
        let is_opposite =
            |cond: &&Cond| matches!(cond, Cond::Not(inner) if conds.contains(&&**inner));
        let mut estimator =
            Estimator::of(layout, &[], Cow::Owned(vec![everything.clone(); layout.names.len()]));
        estimator.taken = [a, b].concat();
        let mut names = conds.iter().flat_map(|&cond| Part::Cond(cond).names(&layout.totals));
        conds.iter().any(is_opposite)
            || names.any(|name| {
                conds
                    .iter()
                    .fold(everything.clone(), |values, cond| {
                        estimator.narrow_to_cond(name, cond, values)
                    })
                    .is_empty()
            })
    }

    fn add_name(
        &mut self,
        text: &str,
        kind: NameKind,
        home: LoopId,
        at: &Position,
    ) -> Result<NameId> {
        if self.layout.names.len() >= MOST_NAMES {
            return Err(format!("a description may have at most {MOST_NAMES} names"));
        }
        self.layout.names.push(Name {
            text: text.into(),
            kind,
            home,
            line: at.line,
            places: Vec::new(),
            base: 1,
        });
        self.written_in.push(Vec::new());
        Ok(self.layout.names.len() - 1)
    }

    fn note_place(&mut self, name: NameId, at: &Position) {
        self.layout.names[name].places.push(at.branches.clone());
        self.written_in[name].extend(&at.visits);
    }

    fn declare(&mut self, text: &str, at: &Position) -> Result<NameId> {
        let name = match self.ids.get(text) {
            Some(&known) => {
                let Name { home, line, places, .. } = &self.layout.names[known];
                if *home != at.home()
                    || !places.iter().all(|place| self.are_exclusive(place, &at.branches))
                {
                    return Err(format!(
                        "`{text}` is read in line {line} already, so a constraint could mean either; give this one another name, such as `{text}2`"
                    ));
                }
                known
            }
            None => {
                let name = self.add_name(
                    text,
                    self.kinds.get(text).cloned().unwrap_or(NameKind::Integer),
                    at.home(),
                    at,
                )?;
                self.ids.insert(text.into(), name);
                if self.is_text(text) {
                    let over = self.add_loop(
                        LoopKind::Letters,
                        1,
                        Some(Term::Bars(Term::name(text).into())),
                        at.home(),
                    );
                    let letters = self.add_name(text, NameKind::Letter, over, at)?;
                    self.ids.insert(Self::letters_name(text), letters);
                }
                name
            }
        };
        self.note_place(name, at);
        if self.is_text(text) {
            let (letters, over) = self.layout.letters_of(name);
            self.note_place(letters, at);
            self.layout.loops[over].visits.push(Visit {
                count: Expr::name(name),
                branches: at.branches.clone(),
                line: at.line,
            });
        }
        Ok(name)
    }

    fn line(&mut self, texts: &[Vec<ItemText>], at: &Position) -> Result<Node> {
        if let [only] = texts {
            return Ok(Node::Line {
                choice: None,
                alternatives: vec![self.items(only, true, at)?],
            });
        }
        let kind = NameKind::Choice(texts.iter().map(|items| written(items)).collect());
        let choice = self.add_name(&format!("line {}", at.line), kind, at.home(), at)?;
        self.note_place(choice, at);
        let (mut alternatives, first) = (Vec::new(), self.layout.branches.len());
        for (number, items) in texts.iter().enumerate() {
            self.layout.branches.push(Cond::Compare(
                Expr::name(choice),
                Relation::Equal,
                Expr::constant(number),
            ));
            alternatives.push(self.items(items, true, &at.under(first + number))?);
        }
        // A name that all the alternatives have is there whichever is taken.
        let places =
            Vec::from_iter((first..first + texts.len()).map(|branch| at.under(branch).branches));
        for name in self.layout.names.iter_mut().filter(|name| {
            name.home == at.home() && places.iter().all(|place| name.places.contains(place))
        }) {
            name.places.retain(|place| !places.contains(place));
            name.places.push(at.branches.clone());
        }
        Ok(Node::Line { choice: Some(choice), alternatives })
    }

    /// `ends_line` says whether nothing follows these items on their line.
    fn items(&mut self, texts: &[ItemText], ends_line: bool, at: &Position) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        for (place, text) in texts.iter().enumerate() {
            match text {
                ItemText::Literal(words) => {
                    items.extend(words.split(' ').map(|word| Item::Literal(word.into())))
                }
                ItemText::Name(name) => {
                    let takes_line = match self.kinds.get(name) {
                        Some(NameKind::Word(words)) => words.iter().any(|word| word.contains(' ')),
                        kind => kind == Some(&NameKind::Text { takes_line: true }),
                    };
                    if takes_line && !(ends_line && place + 1 == texts.len()) {
                        return Err(format!(
                            "`{name}` may hold a space, so it takes the rest of the line; put it last and outside any list, or take the space out of its characters"
                        ));
                    }
                    items.push(Item::Value(self.declare(name, at)?));
                }
                ItemText::List { items: members, first, last } => {
                    let first = first
                        .as_ref()
                        .map(|first| self.known_at(first, at, Self::integer))
                        .transpose()?;
                    let first = first.map_or(Some(1), |first| {
                        first.as_constant()?.small().filter(|first| (0..1000).contains(first))
                    });
                    let first = first
                        .ok_or("a list's first subscript must be a small number, as in p[2..n]")?;
                    let (count, inner) =
                        self.enter(LoopKind::List, (first, last), &direct_items(members), at)?;
                    items.push(Item::List {
                        over: inner.home(),
                        count,
                        items: self.items(members, false, &inner)?,
                    });
                }
            }
        }
        Ok(items)
    }
}
