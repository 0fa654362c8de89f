//! The rules of one game.

use std::io::Write;

use super::board::{Board, Cell, Cells, Heading, SIDE, row_text};

pub const MOVES: usize = 20;
pub const START_LENGTH: usize = 3;

/// A game's lines in the answer: its result, its board and the empty line that follows.
pub(super) const LINES_PER_GAME: usize = SIDE + 2;

/// The heading that a letter sets; `None` is `O`.
pub type Letter = Option<Heading>;
pub type Moves = [Letter; MOVES];

/// What a step does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    Moves,
    Eats,
    /// The head enters the cell that the tail gives up in the same step.
    FollowsTail,
    HitsWall,
    Reverses,
    Bites,
}

impl Event {
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::HitsWall | Self::Reverses | Self::Bites)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Game {
    /// The starting snake and then each cell entered. The snake is the end of it.
    trail: [Cell; START_LENGTH + MOVES],
    trail_length: usize,
    tail: usize,
    occupied: Cells,
    pellets: Cells,
    heading: Heading,
    eaten: usize,
    death: Option<Event>,
}

impl Game {
    pub fn new(board: &Board) -> Self {
        let mut trail = [board.head(); START_LENGTH + MOVES];
        trail[..START_LENGTH].copy_from_slice(&board.snake());
        Self {
            trail,
            trail_length: START_LENGTH,
            tail: 0,
            occupied: board.snake().into_iter().collect(),
            pellets: board.pellets(),
            heading: Heading::Right,
            eaten: 0,
            death: None,
        }
    }

    /// The game at its end.
    pub fn played(board: &Board, moves: &Moves) -> Self {
        let mut game = Self::new(board);
        while !game.is_over() {
            game.step(moves[game.steps()]);
        }
        game
    }

    /// The event that a step that way would cause.
    #[inline]
    pub fn foresee(&self, heading: Heading) -> Event {
        let ahead = self.head().next(heading);
        if !ahead.is_on_board() {
            Event::HitsWall
        } else if self.pellets.contains(ahead) {
            Event::Eats
        } else if !self.occupied.contains(ahead) {
            Event::Moves
        } else if ahead == self.trail[self.tail] {
            Event::FollowsTail
        } else if ahead == self.trail[self.trail_length - 2] {
            Event::Reverses
        } else {
            Event::Bites
        }
    }

    /// Takes one step of a game that is not over.
    #[inline]
    pub fn step(&mut self, letter: Letter) -> Event {
        debug_assert!(!self.is_over());
        self.heading = letter.unwrap_or(self.heading);
        let (ahead, event) = (self.ahead(), self.foresee(self.heading));
        if event == Event::Eats {
            self.pellets.remove(ahead);
            self.eaten += 1;
        } else {
            self.occupied.remove(self.trail[self.tail]);
            self.tail += 1;
        }
        if event.is_fatal() {
            self.death = Some(event);
        } else {
            self.occupied.insert(ahead);
            self.trail[self.trail_length] = ahead;
            self.trail_length += 1;
        }
        event
    }

    /// Adds a pellet on a cell that the snake has not touched, for those who lay out a board
    /// while they play on it.
    pub fn lay_pellet(&mut self, cell: Cell) {
        debug_assert!(!self.trail().contains(&cell));
        self.pellets.insert(cell);
    }

    /// The steps taken, a fatal one included.
    #[inline]
    pub fn steps(&self) -> usize {
        self.trail_length - START_LENGTH + usize::from(self.death.is_some())
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.death.is_some() || self.steps() == MOVES
    }

    pub fn death(&self) -> Option<Event> {
        self.death
    }

    pub fn eaten(&self) -> usize {
        self.eaten
    }

    pub fn heading(&self) -> Heading {
        self.heading
    }

    #[inline]
    pub fn head(&self) -> Cell {
        self.trail[self.trail_length - 1]
    }

    /// The cell that the head faces; after a death, the one that it could not enter.
    #[inline]
    pub fn ahead(&self) -> Cell {
        self.head().next(self.heading)
    }

    /// The starting snake, tail first, and then each cell entered.
    pub fn trail(&self) -> &[Cell] {
        &self.trail[..self.trail_length]
    }

    /// The snake's cells, tail first.
    pub fn body(&self) -> &[Cell] {
        &self.trail[self.tail..self.trail_length]
    }

    pub fn occupied(&self) -> &Cells {
        &self.occupied
    }

    pub fn pellets(&self) -> &Cells {
        &self.pellets
    }

    /// Which cell of the snake lies ahead, the head being the first.
    pub(super) fn segment_ahead(&self) -> Option<usize> {
        self.body().iter().rev().position(|&cell| cell == self.ahead()).map(|index| index + 1)
    }

    pub(super) fn row_text(&self, row: usize) -> [u8; SIDE] {
        row_text(&self.occupied, &self.pellets, row)
    }

    /// Appends the result and the board.
    pub(super) fn print(&self, answer: &mut Vec<u8>) {
        match self.death {
            Some(_) => answer.extend_from_slice(b"GAME OVER\n"),
            None => writeln!(answer, "{} pellets", self.eaten).expect("a vector takes any write"),
        }
        for row in 0..SIDE {
            answer.extend_from_slice(&self.row_text(row));
            answer.push(b'\n');
        }
    }
}
