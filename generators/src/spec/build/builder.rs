//! Takes the steps of a layout, and goes back over a turn that comes to a dead end.

use std::collections::BTreeSet;

use casesmith_checkers::spec::estimate::{Estimator, Place, Truth};
use casesmith_checkers::spec::expr::{Cond, Expr, LoopId, NameId, Part, Predicate};
use casesmith_checkers::spec::layout::ROOT;
use casesmith_checkers::spec::{
    Constraint, Domain, Input, Int, Printer, Relation, Rule, Span, Spec, Turn,
};

use smallvec::SmallVec;

use super::candidates::Search;
use super::steps::{Block, Compiler, Step, Text, Visit};
use super::strings;
use super::trackers::{self, Tracker};
use super::wishes::{Site, Wishes};
use crate::source::Source;

/// The most turns that a loop may have in one input.
const MOST_TURNS: usize = 1 << 26;
/// The shortest list whose totals are first left to its end.
const FEWEST_HASTY: usize = 16;
/// How many wishes for a string are tried, before strings are taken in order.
const TEXT_WISHES: u32 = 4;
const TEXTS_IN_ORDER: u32 = 200;

/// How hard to try. Work is counted in steps of the estimator, so it is the same on any machine.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How often the whole input may be begun, and how often one turn.
    pub inputs: u32,
    pub turns: u32,
    /// How much work may go into dead ends in all, beyond a few times what has gone well.
    pub waste: u64,
}

/// No input was found. These lines were in the way.
#[derive(Debug)]
pub struct Failure(pub BTreeSet<usize>);

#[derive(Clone, Copy)]
enum DeadEnd {
    Plain,
    /// Something was learnt, so that the next try of the turn will differ.
    Learnt,
    OutOfEffort,
}

type Result<T> = std::result::Result<T, DeadEnd>;

/// What a name's rules come to in the present visit of its loop.
#[derive(Default)]
struct Narrowing<'a> {
    visit: u64,
    /// What the rules leave that say the same in every turn.
    domain: Domain,
    loose: Vec<&'a Rule>,
    varying: Vec<&'a Rule>,
}

struct Builder<'a, 'w> {
    site: Site<'a>,
    wishes: &'w mut dyn Wishes,
    source: Source,
    effort: Effort,
    /// For each loop, the predicates that are tracked in its present visit, and that visit's number.
    trackers: Vec<Vec<Tracker<'a>>>,
    visits: Vec<u64>,
    narrowings: Vec<Narrowing<'a>>,
    /// For each loop, how many turns it was seen to have room for.
    most_turns: Vec<Option<usize>>,
    /// The wish for the string that is being made.
    text: Vec<i64>,
    /// For each string, how many have been taken in order in the present visit.
    texts_taken: Vec<usize>,
    /// Whether the rules with totals are left to the end of the present list.
    skips_totals: bool,
    wasted: u64,
    lines: BTreeSet<usize>,
}

pub fn build(
    spec: &Spec,
    wishes: &mut dyn Wishes,
    source: Source,
    effort: Effort,
) -> std::result::Result<Input, Failure> {
    let (names, loops) = (spec.layout.names.len(), spec.layout.loops.len());
    let steps = Compiler::compile(spec);
    let mut builder = Builder {
        site: Site { spec, estimator: Estimator::new(spec), retries: vec![0; loops] },
        wishes,
        source,
        effort,
        trackers: (0..loops).map(|_| Vec::new()).collect(),
        visits: vec![0; loops],
        narrowings: (0..names).map(|_| Narrowing::default()).collect(),
        most_turns: vec![None; loops],
        text: Vec::new(),
        texts_taken: vec![0; names],
        skips_totals: false,
        wasted: 0,
        lines: BTreeSet::new(),
    };
    let mut spent = 0;
    for retry in 0..effort.inputs {
        if builder.whole(&steps, retry).is_ok() {
            return Ok(builder.site.estimator.input);
        }
        // A large input may fail late, and the next try is a smaller one.
        spent += builder.site.estimator.steps.min(effort.waste / 8);
        if spent > effort.waste {
            break;
        }
    }
    Err(Failure(builder.lines))
}

impl<'a> Builder<'a, '_> {
    fn whole(&mut self, steps: &[Step<'a>], retry: u32) -> Result<()> {
        (self.site.estimator, self.wasted) = (Estimator::new(self.site.spec), 0);
        self.site.retries[ROOT] = retry;
        self.visits[ROOT] += 1;
        if retry % 4 == 3 {
            self.most_turns.fill(None);
        }
        self.wishes.begin(&mut self.site);
        self.steps(steps)?;
        self.site
            .spec
            .first_broken(&self.site.estimator.input)
            .map_or(Ok(()), |broken| self.dead_end(broken.line))
    }

    fn dead_end<T>(&mut self, line: usize) -> Result<T> {
        self.lines.insert(line);
        Err(DeadEnd::Plain)
    }

    fn steps(&mut self, steps: &[Step<'a>]) -> Result<()> {
        for step in steps {
            match step {
                Step::Value(name) => self.value(*name, None)?,
                Step::Text(text) => self.text(text)?,
                Step::Choice(choice, blocks) => self.choice(*choice, blocks)?,
                Step::Visit(visit) => self.visit(visit)?,
                Step::If(branch, steps) => {
                    if self.site.estimator.truth(&self.site.spec.layout.branches[*branch])
                        == Truth::True
                    {
                        self.steps(steps)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes a name's present value, near `wish` or else near what is wished for it.
    fn value(&mut self, name: NameId, wish: Option<Int>) -> Result<()> {
        let (home, mut narrowing) =
            (self.site.home(name), std::mem::take(&mut self.narrowings[name]));
        let found = self.find_value(name, wish, &mut narrowing);
        self.narrowings[name] = narrowing;
        let turn = self.site.turn(home).number;
        found.map(|value| self.site.estimator.input.set(name, turn, value))
    }

    fn find_value(
        &mut self,
        name: NameId,
        wish: Option<Int>,
        narrowing: &mut Narrowing<'a>,
    ) -> Result<Int> {
        let (home, is_text) = (self.site.home(name), self.site.spec.layout.names[name].is_text());
        let is_tracked =
            !is_text && self.trackers[home].iter().any(|tracker| tracker.names.contains(&name));
        let (own, loose) = self.domain(name, narrowing, is_tracked)?;
        let (domain, loose) = (
            own.as_ref().unwrap_or(&narrowing.domain),
            loose.as_deref().unwrap_or(&narrowing.loose),
        );
        let wish = wish.unwrap_or_else(|| match self.text.get(self.site.turn(home).position) {
            Some(&letter) if self.site.retries[home] == 0 => Int::new(letter),
            _ => self.wishes.value(&mut self.site, name, domain),
        });
        if !is_tracked && loose.is_empty() {
            return Ok(domain.nearest(wish));
        }
        let trackers = if is_tracked { &mut self.trackers[home][..] } else { &mut [] };
        let mut search = Search {
            site: &mut self.site,
            name,
            domain,
            loose,
            trackers,
            source: &mut self.source,
            line: 0,
        };
        search.nearest(wish).ok_or(search.line).or_else(|line| self.exhausted(name, line))
    }

    /// The dead end of a name that has no value left.
    fn exhausted<T>(&mut self, name: NameId, line: usize) -> Result<T> {
        let trackers = &mut self.trackers[self.site.home(name)];
        let is_learnt = trackers.iter_mut().any(|tracker| tracker.exhaust(&self.site, name));
        self.dead_end(line).map_err(|plain| if is_learnt { DeadEnd::Learnt } else { plain })
    }

    /// The name's domain in the present turn and its loose rules, where those differ from `narrowing`'s.
    fn domain(
        &mut self,
        name: NameId,
        narrowing: &mut Narrowing<'a>,
        is_tracked: bool,
    ) -> Result<(Option<Domain>, Option<Vec<&'a Rule>>)> {
        let (spec, home) = (self.site.spec, self.site.home(name));
        self.site.estimator.steps += 1;
        if narrowing.visit != self.visits[home] {
            *narrowing = Narrowing {
                visit: self.visits[home],
                domain: spec.bounds[name].clone(),
                ..Narrowing::default()
            };
            for rule in spec.rules[name].iter().filter(|rule| !rule.is_settled) {
                let narrowed = (!rule.has_total).then(|| {
                    self.site.estimator.narrow(name, rule, narrowing.domain.clone(), true)
                });
                match narrowed.filter(|narrowed| !narrowed.varies && !narrowed.domain.is_empty()) {
                    Some(narrowed) => {
                        narrowing.domain = narrowed.domain;
                        narrowing.loose.extend(narrowed.is_loose.then_some(rule));
                    }
                    None => narrowing.varying.push(rule),
                }
            }
        }
        let has_limits = self.most_turns.iter().any(Option::is_some);
        if narrowing.varying.is_empty() && !is_tracked && !has_limits {
            return Ok((None, None));
        }
        let (mut domain, mut loose) = (narrowing.domain.clone(), None);
        for &rule in narrowing
            .varying
            .iter()
            .filter(|rule| !(rule.has_total && self.skips_totals))
            .collect::<SmallVec<[_; 4]>>()
        {
            let narrowed = self.site.estimator.narrow(name, rule, domain, true);
            if narrowed.domain.is_empty() {
                return self.exhausted(name, rule.line);
            } else if narrowed.is_loose {
                loose.get_or_insert_with(|| narrowing.loose.clone()).push(rule);
            }
            domain = narrowed.domain;
        }
        for tracker in
            self.trackers[home].iter().filter(|tracker| is_tracked && tracker.names == [name])
        {
            domain = tracker.limit(&self.site, domain);
            if domain.is_empty() {
                return self.dead_end(tracker.line);
            }
        }
        Ok((Some(if has_limits { self.within_most_turns(name, domain) } else { domain }), loose))
    }

    /// Narrows a count to as many turns as its loops were seen to have room for, if it can be that low.
    fn within_most_turns(&mut self, name: NameId, mut domain: Domain) -> Domain {
        let (layout, scope) = (&*self.site.spec.layout, self.site.home(name));
        for (own, most) in layout
            .loops
            .iter()
            .zip(&self.most_turns)
            .filter_map(|(own, most)| Some((own, (*most)?)))
        {
            for visit in own
                .visits
                .iter()
                .filter(|visit| Part::Expr(&visit.count).mentions(&layout.totals, name))
            {
                let cond =
                    Cond::Compare(visit.count.clone(), Relation::AtMost, Expr::constant(most))
                        .into();
                let rule = Rule {
                    cond,
                    scope,
                    line: visit.line,
                    has_total: false,
                    is_indirect: false,
                    is_settled: false,
                };
                let narrowed = self.site.estimator.narrow(name, &rule, domain.clone(), true).domain;
                domain = if narrowed.is_empty() { domain } else { narrowed };
            }
        }
        domain
    }

    fn undo(&mut self, block: &Block, over: LoopId) {
        let (turn, estimator) = (self.site.turn(over).number, &mut self.site.estimator);
        block.names.iter().for_each(|&name| estimator.input.clear(name, turn));
        block.loops.iter().for_each(|&inner| estimator.input.set_span(inner, turn, None));
        estimator.forget(over, false);
    }

    /// Fails if one of the constraints is false by now.
    fn check(&mut self, constraints: &[&Constraint], is_finished: bool) -> Result<()> {
        let estimator = &mut self.site.estimator;
        estimator.is_finished = is_finished;
        let broken =
            constraints.iter().find(|constraint| estimator.truth(&constraint.cond) == Truth::False);
        estimator.is_finished = false;
        broken.map_or(Ok(()), |broken| self.dead_end(broken.line))
    }

    fn choice(&mut self, choice: NameId, blocks: &[Block<'a>]) -> Result<()> {
        self.value(choice, None)?;
        let (home, first) =
            (self.site.home(choice), self.site.get(choice).map_or(0, |first| first.count()));
        let mut result = Ok(());
        for number in (first..blocks.len()).chain(0..first) {
            self.site.estimator.input.set(choice, self.site.turn(home).number, number.into());
            result = self
                .steps(&blocks[number].steps)
                .and_then(|()| self.check(&blocks[number].watches, false));
            if !matches!(result, Err(DeadEnd::Plain)) {
                break;
            }
            self.undo(&blocks[number], home);
        }
        result
    }

    fn text(&mut self, text: &Text<'a>) -> Result<()> {
        let (name, home) = (text.name, self.site.home(text.name));
        let mut narrowing = std::mem::take(&mut self.narrowings[name]);
        let lengths =
            self.domain(name, &mut narrowing, false)?.0.unwrap_or_else(|| narrowing.domain.clone());
        self.narrowings[name] = narrowing;
        let (mut result, literals) = (Ok(()), text.literals.len() as u32);
        for retry in 0..TEXT_WISHES + literals + TEXTS_IN_ORDER {
            let wish = match retry.checked_sub(TEXT_WISHES) {
                None => self.wishes.text(&mut self.site, name, &lengths, retry),
                Some(place) if place < literals => text.literals[place as usize].into(),
                Some(_) => {
                    self.texts_taken[name] += 1;
                    let next = strings::nth_string(
                        self.texts_taken[name] - 1,
                        &lengths,
                        &self.site.spec.bounds[name + 1],
                    );
                    let Some(next) =
                        next.filter(|next| next.len() * (retry as usize) < MOST_TURNS / 64)
                    else {
                        break;
                    };
                    next
                }
            };
            let turn = self.site.turn(home).number;
            self.site.estimator.input.clear(name, turn);
            self.site.estimator.input.set_span(text.letters.over, turn, None);
            result = self.one_text(text, wish);
            if !matches!(result, Err(DeadEnd::Plain)) {
                break;
            }
        }
        result
    }

    fn one_text(&mut self, text: &Text<'a>, mut wish: Vec<i64>) -> Result<()> {
        let (name, letters) = (text.name, &self.site.spec.bounds[text.name + 1]);
        self.value(name, Some(wish.len().into()))?;
        wish.extend(wish.is_empty().then(|| letters.low().saturated()));
        let length = self.site.get(name).map_or(0, |length| length.count()).min(MOST_TURNS);
        self.text = wish.iter().copied().cycle().take(length).collect();
        if text
            .letters
            .predicates
            .iter()
            .any(|one| matches!(one.predicate(), Some((_, Predicate::Balanced(_)))))
        {
            strings::balance(&mut self.text, letters);
        }
        let made = self.visit(&text.letters);
        self.text.clear();
        made?;
        if let Some((_, line)) =
            text.checks.iter().find(|(cond, _)| self.site.estimator.truth(cond) == Truth::False)
        {
            return self.dead_end(*line);
        }
        let (home, site) = (self.site.home(name), &self.site);
        let mut trackers =
            self.trackers[home].iter_mut().filter(|tracker| tracker.names.contains(&name));
        let refusal = trackers.find_map(|tracker| {
            trackers::key(site, name)
                .filter(|key| !tracker.accepts(site, name, key))
                .map(|_| tracker.line)
        });
        refusal.map_or(Ok(()), |line| self.dead_end(line))
    }

    fn visit(&mut self, visit: &Visit<'a>) -> Result<()> {
        let (over, estimator) = (visit.over, &mut self.site.estimator);
        let parent = estimator.turn(estimator.layout.loops[over].parent).unwrap_or_default().number;
        let count = estimator.estimate(&visit.count).exact();
        let has_room = |count: &Int| {
            !count.is_negative()
                && count.count() <= MOST_TURNS.saturating_sub(estimator.input.turns(over))
        };
        let Some(count) = count.filter(has_room).map(|count| count.count()) else {
            return self.dead_end(visit.line);
        };
        let visited = estimator.input.span(over, parent).filter(|span| span.len == count);
        let span = visited.unwrap_or_else(|| estimator.input.open_span(over, parent, count));
        estimator.forget(over, true);
        self.visits[over] += 1;
        visit.block.names.iter().for_each(|&name| self.texts_taken[name] = 0);
        self.wishes.enter(&mut self.site, over, span, &visit.block.names);
        // Wishes mostly meet the totals, and checking those once is far cheaper than at each turn.
        let is_hasty = count >= FEWEST_HASTY && !visit.totals.is_empty();
        self.skips_totals = is_hasty;
        let mut made = self.turns(visit, span, visited.is_some());
        self.skips_totals = false;
        let estimator = &mut self.site.estimator;
        if is_hasty
            && made.is_ok()
            && visit.totals.iter().any(|rule| estimator.truth(&rule.cond) == Truth::False)
        {
            estimator.forget(over, true);
            made = self.turns(visit, span, true);
        }
        made.map(|()| self.sort_texts(visit, span))
    }

    /// Makes the turns of a span. With `is_used`, they may hold values from before.
    fn turns(&mut self, visit: &Visit<'a>, span: Span, is_used: bool) -> Result<()> {
        let over = visit.over;
        let start = |constraint| Tracker::start(&mut self.site, constraint, &visit.predicates);
        self.trackers[over] = visit.predicates.iter().copied().filter_map(start).collect();
        let made = span.turns().enumerate().try_for_each(|(position, number)| {
            self.site.estimator.places[over] = Place::At(Turn { number, position });
            if is_used {
                self.undo(&visit.block, over);
            }
            self.turn(visit).inspect_err(|_| {
                // A dead end in the very last turn is more often bad luck than a lack of room.
                let is_last = position > 0 && position + 1 == span.len;
                let parent = self.site.spec.layout.loops[over].parent;
                self.most_turns[over] =
                    Some(position).filter(|_| !is_last || self.site.retries[parent] >= 3);
            })
        });
        self.site.estimator.places[over] = Place::Anywhere;
        self.trackers[over].clear();
        made
    }

    fn turn(&mut self, visit: &Visit<'a>) -> Result<()> {
        let (over, mut retry) = (visit.over, 0);
        loop {
            self.site.retries[over] = retry;
            let (began, wasted) = (self.site.estimator.steps, self.wasted);
            self.wishes.begin_turn(&mut self.site, over);
            let Err(dead_end) = self.steps(&visit.block.steps).and_then(|()| self.finish(visit))
            else {
                break;
            };
            let steps = self.site.estimator.steps;
            self.wasted = wasted + (steps - began);
            retry += u32::from(matches!(dead_end, DeadEnd::Plain));
            if matches!(dead_end, DeadEnd::OutOfEffort)
                || self.wasted > self.effort.waste / 64 + 8 * (steps - self.wasted)
            {
                return Err(DeadEnd::OutOfEffort);
            } else if retry >= self.effort.turns {
                return Err(DeadEnd::Plain);
            }
            self.undo(&visit.block, over);
        }
        self.trackers[over].iter_mut().for_each(|tracker| tracker.commit(&mut self.site));
        visit.block.loops.iter().for_each(|&inner| self.most_turns[inner] = None);
        Ok(())
    }

    /// Checks what only the end of a turn decides.
    #[inline]
    fn finish(&mut self, visit: &Visit) -> Result<()> {
        self.check(&visit.checks, true)?;
        self.check(&visit.block.watches, false)?;
        let Some((last, body)) = visit.last_line else { return Ok(()) };
        let mut printer = Printer::at(
            &self.site.spec.layout,
            &self.site.estimator.input,
            self.site.estimator.turns(),
        );
        printer.nodes(body);
        let first_line = printer.text.split(|&byte| byte == b'\n').next();
        if first_line == Some(last.as_bytes()) { self.dead_end(visit.line) } else { Ok(()) }
    }

    /// Puts the strings of a span in the order that a predicate asks for.
    fn sort_texts(&mut self, visit: &Visit, span: Span) {
        let (layout, input) = (&*self.site.spec.layout, &mut self.site.estimator.input);
        for (_, predicate) in
            visit.predicates.iter().filter_map(|constraint| constraint.predicate())
        {
            let &Predicate::Ordered(name, _) = predicate else { continue };
            let turns =
                Vec::from_iter(span.turns().filter(|&turn| {
                    layout.names[name].is_text() && input.get(name, turn).is_some()
                }));
            let mut sorted = turns.clone();
            sorted.sort_by_key(|&turn| input.text(layout, name, turn));
            let letters = if sorted.is_empty() { continue } else { layout.letters_of(name).1 };
            let spans =
                Vec::from_iter(sorted.into_iter().filter_map(|turn| input.span(letters, turn)));
            for (turn, span) in turns.into_iter().zip(spans) {
                input.set(name, turn, span.len.into());
                input.set_span(letters, turn, Some(span));
            }
        }
    }
}
