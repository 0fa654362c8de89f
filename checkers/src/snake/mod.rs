//! The snake game: 20 moves on a 15 x 15 board, played afresh for each of T games.

mod board;
mod draw;
mod explain;
mod game;
mod input;
mod narrate;
mod observe;
mod scenes;
mod situations;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use board::{Board, Cell, Cells, Heading, SIDE};
pub use game::{Event, Game, Letter, MOVES, Moves, START_LENGTH};
pub use input::{Input, MAX_GAMES};

use game::LINES_PER_GAME;

use crate::scene::Scene;
use crate::situation::Situation;
use crate::text::InputError;
use crate::{Facts, Rules, Solved};

#[derive(Debug, Clone, Copy)]
pub struct Snake;

impl Rules for Snake {
    type Input = Input;

    const FACTS: Facts = Facts {
        name: "snake",
        title: "Snake",
        size_means: "T, the number of games",
        time_limit: Duration::from_secs(1),
        memory_limit_mib: 256,
    };

    fn situations() -> &'static [Situation] {
        &situations::LIST
    }

    fn parse(text: &[u8]) -> Result<Input, InputError> {
        input::parse(text)
    }

    fn print(input: &Input) -> Vec<u8> {
        input::print(input)
    }

    fn size(input: &Input) -> u32 {
        input.games.len() as u32
    }

    fn solve(input: &Input) -> Solved {
        let mut observer = observe::Observer::new(input);
        let mut answer = Vec::with_capacity(input.games.len() * LINES_PER_GAME * (SIDE + 1));
        for moves in &input.games {
            if !answer.is_empty() {
                answer.push(b'\n');
            }
            observer.play(moves).print(&mut answer);
        }
        Solved { answer, situations: observer.finish() }
    }

    fn draw(input: &Input) -> String {
        draw::draw(input)
    }

    fn explain(input: &Input, output: &[u8]) -> Option<String> {
        explain::Mismatch::find(input, output).map(|mismatch| mismatch.explain())
    }

    fn scenes(input: &Input, output: Option<&[u8]>) -> Vec<Scene> {
        scenes::scenes(input, output)
    }
}
