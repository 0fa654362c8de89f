//! An input, and the walk that it gives.

use super::surface::{Border, Heading, Place, Pose, Surface};

pub const LARGEST_N: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hand {
    Left,
    Right,
}

/// The direction of a step, seen from the walker.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A step to the followed hand's side.
    Toward,
    Ahead,
    Away,
    Back,
}

impl Turn {
    /// The turns, in the order that the walker tries them.
    pub const ALL: [Self; 4] = [Self::Toward, Self::Ahead, Self::Away, Self::Back];
}

impl Hand {
    pub const ALL: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }

    pub fn letter(self) -> u8 {
        b"LR"[self as usize]
    }

    /// A turn in clockwise quarters.
    #[inline]
    pub fn quarters(self, turn: Turn) -> usize {
        [[3, 0, 1, 2], [1, 0, 3, 2]][self as usize][turn as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    pub surface: Surface,
    /// Which cells are passages, in input order. The start is one.
    pub open: Vec<bool>,
    pub start: Pose,
    pub hand: Hand,
}

impl Maze {
    /// A maze with walls everywhere but at the start.
    pub fn solid(surface: Surface, start: Pose, hand: Hand) -> Self {
        let mut maze = Self { surface, open: vec![false; surface.cell_count()], start, hand };
        maze.set(start.place, true);
        maze
    }

    #[inline]
    pub fn is_open(&self, place: Place) -> bool {
        self.open[self.surface.index(place)]
    }

    /// Makes a cell a passage or a wall. The start stays a passage.
    #[inline]
    pub fn set(&mut self, place: Place, open: bool) {
        self.open[self.surface.index(place)] = open || place == self.start.place;
    }

    pub fn passage_count(&self) -> usize {
        self.open.iter().map(|&open| u32::from(open)).sum::<u32>() as usize
    }

    /// The pose that a first step with this turn would lead to.
    pub fn beside_start(&self, turn: Turn) -> Pose {
        self.surface.ahead(self.start.turned(self.hand.quarters(turn)))
    }

    /// Whether the wall on the followed side of the start is missing.
    pub fn has_open_start(&self) -> bool {
        self.is_open(self.beside_start(Turn::Toward).place)
    }

    /// One bit for each heading that leads to a passage.
    fn exits(&self, place: Place) -> usize {
        let around = self.surface.neighbours(place);
        (0..4).map(|way| usize::from(self.is_open(around[way])) << way).sum()
    }

    pub fn walk(&self) -> Walk<'_> {
        self.walk_from(self.start, self.hand)
    }

    /// The walk that another start or hand would give. `start` must be on a passage.
    pub fn walk_from(&self, start: Pose, hand: Hand) -> Walk<'_> {
        let n = self.surface.n;
        Walk {
            maze: self,
            choices: &CHOICES[hand as usize],
            offsets: [n.wrapping_neg(), 1, n, usize::MAX],
            home: self.surface.index(start.place),
            at: start,
            cell: self.surface.index(start.place),
            ended: self.exits(start.place) == 0,
        }
    }

    /// How often the walk enters each cell, in input order.
    pub fn counts(&self) -> Vec<u8> {
        let mut counts = vec![0; self.open.len()];
        self.walk().for_each(|step| counts[self.surface.index(step.to.place)] += 1);
        counts
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    /// The cell left, with the heading after the turn.
    pub from: Pose,
    pub turn: Turn,
    pub to: Pose,
}

impl Move {
    /// The border that the step leaves its face by, if it does.
    #[inline]
    pub fn crossing(self) -> Option<Border> {
        let face = self.from.place.face;
        (face != self.to.place.face).then_some(Border { face, side: self.from.heading })
    }
}

/// The turn taken and the heading after it, by heading and exits.
type Choices = [[(Turn, Heading); 16]; 4];

/// The step rule as a table for each hand, since a maze defeats branch prediction.
static CHOICES: [Choices; 2] = [choices(1), choices(3)];

/// Builds the table for a walker who looks first to the followed side, and then round by `sweep`
/// clockwise quarters at a time.
const fn choices(sweep: usize) -> Choices {
    let mut table = [[(Turn::Back, Heading::Up); 16]; 4];
    let mut entry = 0;
    while entry < 64 {
        let (heading, exits) = (entry / 16, entry % 16);
        let (mut tried, mut looking) = (0, (heading + 4 - sweep) % 4);
        while tried < 3 && exits >> looking & 1 == 0 {
            (tried, looking) = (tried + 1, (looking + sweep) % 4);
        }
        table[heading][exits] = (Turn::ALL[tried], Heading::ALL[looking]);
        entry += 1;
    }
    table
}

/// The steps up to the first return to the start.
#[derive(Debug, Clone)]
pub struct Walk<'a> {
    maze: &'a Maze,
    choices: &'static Choices,
    /// What each heading adds to a cell's index within a face, wrapping.
    offsets: [usize; 4],
    home: usize,
    at: Pose,
    /// The index of `at`, kept up to date because working it out would slow every step.
    cell: usize,
    ended: bool,
}

impl Iterator for Walk<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.ended {
            return None;
        }
        let (Pose { place, heading }, surface) = (self.at, self.maze.surface);
        let choices = &self.choices[heading as usize];
        let (turn, from);
        if surface.is_inner(place) {
            let (n, open) = (surface.n, &self.maze.open);
            let bit = |cell: usize, way: usize| usize::from(open[cell]) << way;
            let exits = bit(self.cell - n, 0) | bit(self.cell + 1, 1);
            let choice = choices[exits | (bit(self.cell + n, 2) | bit(self.cell - 1, 3))];
            (turn, from) = (choice.0, place.facing(choice.1));
            self.at = from.ahead_on_face();
            self.cell = self.cell.wrapping_add(self.offsets[from.heading as usize]);
        } else {
            let choice = choices[self.maze.exits(place)];
            (turn, from) = (choice.0, place.facing(choice.1));
            self.at = surface.ahead(from);
            self.cell = surface.index(self.at.place);
        }
        self.ended = self.cell == self.home;
        Some(Move { from, turn, to: self.at })
    }
}
