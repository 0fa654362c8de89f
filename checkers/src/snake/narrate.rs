//! A game told step by step, in words.

use super::board::{Board, Heading};
use super::game::{Event, Game, MOVES, Moves};
use super::input::symbol;

pub(super) struct Replay<'a> {
    pub moves: &'a Moves,
    /// The game before the first step, and after each step.
    pub states: Vec<Game>,
    events: Vec<Event>,
}

impl<'a> Replay<'a> {
    pub fn new(board: &Board, moves: &'a Moves) -> Self {
        let mut game = Game::new(board);
        let (mut states, mut events) = (vec![game], Vec::new());
        while !game.is_over() {
            events.push(game.step(moves[game.steps()]));
            states.push(game);
        }
        Self { moves, states, events }
    }

    pub fn end(&self) -> &Game {
        &self.states[self.events.len()]
    }

    /// The event of a step, counted from 1.
    pub fn event(&self, step: usize) -> Event {
        self.events[step - 1]
    }

    /// Whether `step` enters a cell whose pellet is gone.
    pub fn crosses_eaten(&self, step: usize) -> bool {
        let cell = self.states[step].head();
        self.event(step) == Event::Moves && self.states[0].pellets().contains(cell)
    }

    pub fn letters(&self) -> String {
        self.moves.iter().map(|&letter| char::from(symbol(letter))).collect()
    }

    /// Describes a step, such as "Step 4 (D) eats the pellet at row 2, column 3."
    pub fn sentence(&self, step: usize) -> String {
        let letter = char::from(symbol(self.moves[step - 1]));
        format!("Step {step} ({letter}) {}.", self.action(step))
    }

    fn action(&self, step: usize) -> String {
        let game = &self.states[step];
        let (head, ahead) = (game.head(), game.ahead());
        let (way, wall) = match game.heading() {
            Heading::Up => ("up", "top"),
            Heading::Down => ("down", "bottom"),
            Heading::Left => ("left", "left"),
            Heading::Right => ("right", "right"),
        };
        match self.event(step) {
            Event::Moves if self.crosses_eaten(step) => {
                format!("enters {head}, whose pellet is already eaten")
            }
            Event::Moves => format!("moves {way} to {head}"),
            Event::Eats => format!("eats the pellet at {head}"),
            Event::FollowsTail => format!("enters the cell that the tail just left, at {head}"),
            Event::HitsWall => format!("hits the {wall} wall from {head}"),
            Event::Reverses => format!("reverses into the snake's neck at {ahead}"),
            Event::Bites => format!("bites the snake's body at {ahead}"),
        }
    }

    /// Says how the game ends, such as "survives all 20 steps with 2 pellets".
    pub fn outcome(&self) -> String {
        let (end, pellets) = (self.end(), counted(self.end().eaten(), "pellet"));
        match end.death() {
            None => format!("survives all {MOVES} steps with {pellets}"),
            Some(_) => format!("dies on step {}: {}", end.steps(), self.action(end.steps())),
        }
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
