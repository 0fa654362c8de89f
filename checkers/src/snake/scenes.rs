//! Games for the step player.

use super::board::{Cell, SIDE};
use super::explain::Mismatch;
use super::game::Game;
use super::input::Input;
use super::narrate::Replay;
use crate::scene::{Ground, Scene, Step, Tile};

const MAX_SCENES: usize = 200;

pub(super) fn scenes(input: &Input, output: Option<&[u8]>) -> Vec<Scene> {
    let mismatch = output.and_then(|output| Mismatch::find(input, output));
    let failing = mismatch.as_ref().map(|mismatch| {
        let scene = scene(input, mismatch.game);
        Scene {
            wrong_tiles: mismatch.wrong_cells().iter().map(Cell::index).collect(),
            opening_step: mismatch.key_step().unwrap_or(scene.steps.len()),
            ..scene
        }
    });
    let failing_game = mismatch.map(|mismatch| mismatch.game);
    let others = (0..input.games.len()).filter(|&game| Some(game) != failing_game);
    failing.into_iter().chain(others.map(|game| scene(input, game))).take(MAX_SCENES).collect()
}

fn scene(input: &Input, game: usize) -> Scene {
    let replay = Replay::new(&input.board, &input.games[game]);
    let step = |step: usize| {
        let (before, after) = (&replay.states[step - 1], &replay.states[step]);
        let changed = Cell::all().filter(|&cell| tile(before, cell) != tile(after, cell));
        Step {
            caption: replay.sentence(step),
            changes: changed.map(|cell| (cell.index(), tile(after, cell))).collect(),
        }
    };
    Scene {
        title: format!("Game {}: {} {}", game + 1, replay.letters(), replay.outcome()),
        width: SIDE,
        tiles: Cell::all().map(|cell| tile(&replay.states[0], cell)).collect(),
        regions: Vec::new(),
        steps: (1..=replay.end().steps()).map(step).collect(),
        wrong_tiles: Vec::new(),
        opening_step: 0,
    }
}

fn tile(game: &Game, cell: Cell) -> Tile {
    let (ground, glyph) = if cell == game.head() {
        (Ground::Head, ['^', 'v', '<', '>'][game.heading() as usize])
    } else if game.occupied().contains(cell) {
        (Ground::Trail, 'X')
    } else if game.pellets().contains(cell) {
        (Ground::Item, 'F')
    } else {
        (Ground::Floor, ' ')
    };
    Tile { ground, glyph }
}
