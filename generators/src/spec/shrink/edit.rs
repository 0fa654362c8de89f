//! An edited input, and the wishes that follow it.

use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::layout::{NameKind, ROOT};
use casesmith_checkers::spec::{Domain, Input, Int, Span, Spec};

use crate::source::Source;
use crate::spec::build::{Effort, Site, Wishes, build};
use crate::spec::generator::Generator;
use crate::spec::random;

const EFFORT: Effort = Effort { inputs: 2, turns: 4, waste: 1_000_000 };

/// Which turns go from a loop whose count has fallen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// Those from this position on, as many as must. Where the count has risen, this one repeats.
    Drop(usize),
    /// All but those from this position on, as many as may stay.
    Keep(usize),
}

impl Cut {
    /// The position that a turn had, when its span of `new` turns had `old`.
    pub fn old_position(self, position: usize, old: usize, new: usize) -> usize {
        match self {
            Self::Keep(start) => {
                (position + start.min(old.saturating_sub(new))).min(old.saturating_sub(1))
            }
            Self::Drop(start) if position < start.min(new).min(old) => position,
            Self::Drop(start) => {
                (position + old).saturating_sub(new).max(start.min(new).min(old.saturating_sub(1)))
            }
        }
    }
}

pub struct Edit {
    /// The values to follow. Its spans are those of the input before the edit.
    pub input: Input,
    pub cut: Cut,
    /// The cut of each shortened loop after the first, if that is another.
    pub later_cut: Option<Cut>,
    /// Spans that keep just these turns, each by its loop and its parent's turn.
    pub kept: Vec<(LoopId, usize, Vec<usize>)>,
}

impl Edit {
    pub fn of(input: &Input) -> Self {
        Self { input: input.clone(), cut: Cut::Drop(usize::MAX), later_cut: None, kept: Vec::new() }
    }

    /// The text of the nearest legal input, if one is found.
    pub fn apply(&self, generator: &Generator) -> Option<Vec<u8>> {
        let (spec, loops) = (&generator.spec, generator.spec.layout.loops.len());
        let mut follower = Follower {
            generator,
            edit: self,
            old_turns: vec![Vec::new(); loops],
            present: vec![None; loops],
            ranks: vec![Vec::new(); spec.layout.names.len()],
            has_cut: false,
            source: Source::new("edits", 0, 0),
        };
        let input = build(spec, &mut follower, Source::new("repairs", 0, 0), EFFORT).ok()?;
        Some(spec.layout.print(&input, false))
    }
}

/// The simplest value of a name: the nearest to 0, or the first plain letter.
pub fn simplest(spec: &Spec, name: NameId) -> Int {
    let bounds = &spec.bounds[name];
    let mut letters = ['a', 'A', '0', '.']
        .into_iter()
        .map(Int::from)
        .filter(|_| spec.layout.names[name].kind == NameKind::Letter);
    letters.find(|letter| bounds.contains(letter)).unwrap_or_else(|| bounds.nearest(Int::ZERO))
}

struct Follower<'a> {
    generator: &'a Generator,
    edit: &'a Edit,
    /// For each loop, the old turn that each turn of its present span follows.
    old_turns: Vec<Vec<usize>>,
    /// For each loop, the old turn that its present turn follows.
    present: Vec<Option<usize>>,
    /// For a permutation that has lost members, the new values of the others.
    ranks: Vec<Vec<Int>>,
    has_cut: bool,
    source: Source,
}

impl Follower<'_> {
    /// The old turns of a span that now has `count`.
    fn follow(&mut self, old: Span, count: usize) -> Vec<usize> {
        let cut = self.edit.later_cut.filter(|_| self.has_cut).unwrap_or(self.edit.cut);
        self.has_cut |= count != old.len;
        let positions = (0..count).take_while(|_| old.len > 0);
        positions.map(|position| old.start + cut.old_position(position, old.len, count)).collect()
    }
}

impl Wishes for Follower<'_> {
    fn begin(&mut self, _: &mut Site) {
        (self.present[ROOT], self.has_cut) = (Some(0), false);
    }

    fn enter(&mut self, site: &mut Site, over: LoopId, span: Span, names: &[NameId]) {
        if names.iter().any(|&name| site.spec.layout.names[name].kind == NameKind::Letter) {
            return;
        }
        let (input, parent) = (&self.edit.input, self.present[site.spec.layout.loops[over].parent]);
        let old = parent.and_then(|parent| input.span(over, parent)).unwrap_or_default();
        self.old_turns[over] = match self
            .edit
            .kept
            .iter()
            .find(|(own, turn, _)| (*own, Some(*turn)) == (over, parent))
        {
            Some((.., kept)) => kept.clone(),
            None => self.follow(old, span.len),
        };
        for &name in
            names.iter().filter(|&&name| self.generator.structure.names[name].is_permutation)
        {
            let turns = &self.old_turns[over];
            let mut order = Vec::from_iter(0..turns.len());
            order.sort_by_key(|&position| input.get(name, turns[position]));
            self.ranks[name] = vec![Int::ZERO; turns.len()];
            (site.spec.layout.names[name].base..)
                .zip(order)
                .for_each(|(rank, position)| self.ranks[name][position] = rank.into());
        }
    }

    fn begin_turn(&mut self, site: &mut Site, over: LoopId) {
        self.present[over] = self.old_turns[over].get(site.turn(over).position).copied();
    }

    fn value(&mut self, site: &mut Site, name: NameId, domain: &Domain) -> Int {
        let home = site.home(name);
        if home != ROOT && site.retries[home] > 0 && !self.generator.structure.names[name].is_count
        {
            return domain.nth(random::of_any_magnitude(&mut self.source, &domain.len()));
        }
        let old = || self.edit.input.get(name, self.present[home]?);
        self.ranks[name]
            .get(site.turn(home).position)
            .cloned()
            .or_else(old)
            .unwrap_or_else(|| simplest(site.spec, name))
    }

    fn text(&mut self, site: &mut Site, name: NameId, lengths: &Domain, _: u32) -> Vec<i64> {
        let (letters, over) = site.spec.layout.letters_of(name);
        let old = self.present[site.home(name)]
            .and_then(|turn| self.edit.input.span(over, turn))
            .unwrap_or_default();
        let length = lengths.nearest(self.value(site, name, lengths)).count();
        let turns = self.follow(old, length);
        let letter = |position| {
            turns
                .get(position)
                .and_then(|&turn| self.edit.input.get(letters, turn))
                .unwrap_or_else(|| simplest(site.spec, letters))
        };
        (0..length).map(|position| letter(position).saturated()).collect()
    }
}
