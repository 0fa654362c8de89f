//! The named generators. Each settles part of a board, plans its games, and fills in the rest.

use casesmith_checkers::snake::{
    Cell, Heading, Input, MAX_GAMES, MOVES, Moves, SIDE, START_LENGTH,
};

use super::goals::{self, EVERY_GOAL, Goal, Mix};
use super::walker::{LETTERS, Layout};
use crate::plans::Profile;
use crate::source::Source;

const LAST: usize = SIDE - 1;
/// The column of the head when the tail touches the left wall.
const LEFTMOST: usize = START_LENGTH - 1;

const fn profile(
    name: &'static str,
    about: &'static str,
    generate: fn(&mut Source, u32) -> Input,
) -> Profile<Input> {
    Profile { name, about, sizes: 1..=MAX_GAMES, on_request: false, generate }
}

pub const PROFILES: &[Profile<Input>] = &[
    profile("mixed", "every kind of planned game, from any start", |source, size| {
        Draft::anywhere(source).finish(EVERY_GOAL, size)
    }),
    profile("centre", "a start in reach of every wall and corner; rows of any width", centre),
    profile(
        "top-left",
        "a start in that corner; one game eats every pellet; trimmed rows",
        top_left,
    ),
    profile(
        "top-right",
        "a start in that corner; padded rows, the last one blank",
        |source, size| {
            Draft::new(source, Cell::at(0, LAST), Rows::Padded).blank(LAST).finish(EVERY_GOAL, size)
        },
    ),
    profile(
        "bottom-left",
        "a start in that corner; padded rows, the first one blank",
        |source, size| {
            Draft::new(source, Cell::at(LAST, LEFTMOST), Rows::Padded)
                .blank(0)
                .finish(EVERY_GOAL, size)
        },
    ),
    profile(
        "bottom-right",
        "a start in that corner; trimmed rows, the first empty",
        |source, size| {
            Draft::new(source, Cell::at(LAST, LAST), Rows::Trimmed)
                .blank(0)
                .finish(EVERY_GOAL, size)
        },
    ),
    profile("survivors", "games that last all 20 steps, on 0 to 20 pellets", |source, size| {
        Draft::anywhere(source).finish(&[(1, Goal::Survive), (1, Goal::TouchEdge)], size)
    }),
    profile(
        "walls",
        "deaths and near misses at walls, with pellets on the far edge",
        |source, size| {
            Draft::anywhere(source).finish(&[(3, Goal::HitWall), (1, Goal::TouchEdge)], size)
        },
    ),
    profile(
        "coils",
        "loops that close on the body, on the tail or just behind it",
        |source, size| Draft::anywhere(source).finish(&[(1, Goal::Coil)], size),
    ),
    profile("blank-rows", "rows without a pellet: the first, the last and others", blank_rows),
    profile("sparse", "up to 3 pellets, all of which one game eats", |source, size| {
        Draft::anywhere(source).one_trail(3).finish(EVERY_GOAL, size)
    }),
    profile("empty", "no pellet at all; padded rows", |source, size| {
        let head = any_head(source);
        Draft::new(source, head, Rows::Padded).fill(0).finish(EVERY_GOAL, size)
    }),
    profile("full", "a pellet on every free cell", |source, size| {
        Draft::anywhere(source).fill(100).finish(EVERY_GOAL, size)
    }),
    profile("random", "uniform letters on a random board, with no planning", random),
];

fn centre(source: &mut Source, size: u32) -> Input {
    // An odd distance from the corners lets a snake die in one on step 20. Corner starts cannot.
    let row = source.range(5..=9);
    let head = Cell::at(row, 5 + row % 2 + 2 * source.below(3));
    let mut draft = Draft::new(source, head, Rows::Ragged);
    let beside_snake = [head.shifted(0, -(START_LENGTH as i8)), head.next(Heading::Right)];
    for cell in Cell::CORNERS.into_iter().chain(beside_snake) {
        draft.layout.settle(cell, true);
    }
    let row = draft.source.pick(&[2, 3, LAST - 3, LAST - 2]);
    draft.blank(row).finish(EVERY_GOAL, size)
}

fn top_left(source: &mut Source, size: u32) -> Input {
    let draft = Draft::new(source, Cell::at(0, LEFTMOST), Rows::Trimmed);
    draft.blank(0).blank(LAST - 1).blank(LAST).one_trail(MOVES - 2).finish(EVERY_GOAL, size)
}

fn blank_rows(source: &mut Source, size: u32) -> Input {
    let mut draft = Draft::anywhere(source);
    for row in 0..SIDE {
        if draft.source.chance(if row == 0 || row == LAST { 3 } else { 1 }, 4) {
            draft = draft.blank(row);
        }
    }
    draft.finish(EVERY_GOAL, size)
}

fn random(source: &mut Source, size: u32) -> Input {
    let mut layout = Layout::new(Cell::at(source.below(SIDE), source.range(LEFTMOST..=LAST)));
    let percent = source.range(0..=50);
    layout.scatter(source, Cell::all(), percent);
    let games = (0..size).map(|_| std::array::from_fn(|_| source.pick(&LETTERS))).collect();
    Input { board: layout.board(), games }
}

/// Picks any start, with those on an edge or one cell from it favoured.
pub fn any_head(source: &mut Source) -> Cell {
    let mut place = |first: usize| {
        let any = source.range(first..=LAST);
        source.weighted(&[(2, first), (1, first + 1), (6, any), (1, LAST - 1), (2, LAST)])
    };
    Cell::at(place(0), place(LEFTMOST))
}

#[derive(Debug, Clone, Copy)]
enum Rows {
    Padded,
    Trimmed,
    Ragged,
}

/// An input that is partly planned.
struct Draft<'a> {
    source: &'a mut Source,
    layout: Layout,
    rows: Rows,
    games: Vec<Moves>,
}

impl<'a> Draft<'a> {
    fn new(source: &'a mut Source, head: Cell, rows: Rows) -> Self {
        Self { source, layout: Layout::new(head), rows, games: Vec::new() }
    }

    fn anywhere(source: &'a mut Source) -> Self {
        let head = any_head(source);
        let rows = source.weighted(&[(2, Rows::Padded), (2, Rows::Trimmed), (1, Rows::Ragged)]);
        Self::new(source, head, rows)
    }

    fn blank(mut self, row: usize) -> Self {
        (0..SIDE).for_each(|column| self.layout.settle(Cell::at(row, column), false));
        self
    }

    fn fill(mut self, percent: usize) -> Self {
        self.layout.scatter(self.source, Cell::all(), percent);
        self
    }

    /// Leaves no pellets but the at most `most` that one game eats.
    fn one_trail(mut self, most: usize) -> Self {
        let meals = self.source.range(1..=most);
        self.add_game(Goal::EatEarly, meals);
        self.fill(0)
    }

    /// Adds a game that goes exactly so, if the board allows one.
    fn add_game(&mut self, goal: Goal, meals: usize) {
        self.games.push(goals::plan(self.source, &mut self.layout, (goal, meals), 12));
    }

    fn plan_games(&mut self, mix: Mix, count: usize) {
        if count >= 16 {
            // These need a whole path to themselves, so they go first.
            self.add_game(Goal::Survive, MOVES);
            self.add_game(Goal::Survive, 0);
            // An odd number of meals follows the tail, and an even number bites.
            for meals in [15, 16].map(|least| least + 2 * self.source.below(2)) {
                self.add_game(Goal::Ring, meals);
            }
            self.games.extend(LETTERS.map(|letter| [letter; MOVES]));
        }
        while self.games.len() < count {
            let (source, layout) = (&mut *self.source, &mut self.layout);
            let goal = source.weighted(mix);
            let moves = match (&self.games[..], source.below(32)) {
                ([.., previous], 0) => *previous,
                ([.., previous], 1..=2) => goals::branch(source, layout, previous, goal),
                ([first, ..], 3..=5) => goals::branch(source, layout, first, goal),
                _ => {
                    let meals = goals::pellets_to_eat(source);
                    goals::plan(source, layout, (goal, meals), 2)
                }
            };
            self.games.push(moves);
        }
    }

    fn finish(mut self, mix: Mix, size: u32) -> Input {
        self.plan_games(mix, size as usize);
        let percent = self.source.pick(&[0, 5, 20, 50, 90]);
        let Self { source, layout, rows, mut games } = self.fill(percent);
        // Any kind of game may come first or last.
        games.rotate_left(source.below(size as usize));
        let board = layout.board().with_widths(|_| match rows {
            Rows::Padded => SIDE,
            Rows::Trimmed => 0,
            Rows::Ragged => {
                let any = source.below(SIDE);
                source.pick(&[0, any, SIDE])
            }
        });
        Input { board, games }
    }
}
