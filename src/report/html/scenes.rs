//! Scenes in the compact form that player.js reads.

use casesmith_checkers::scene::{Region, Scene, Step};
use serde_json::{Value, json};

use crate::problem::Problem;

/// The steps and tiles of all players, of which only the first may go over. The longest walk on a
/// cube has about 200,000, and takes 8 MB.
const MOST_PARTS: usize = 250_000;

/// The players of one page.
#[derive(Default)]
pub struct Players {
    parts: usize,
}

impl Players {
    /// Adds a player, and returns its scenes, of which there may be none. Gives `None` if the page is full.
    pub fn add(
        &mut self,
        problem: &Problem,
        input: &[u8],
        output: Option<&[u8]>,
    ) -> Option<Vec<Value>> {
        let scenes = problem
            .explainer
            .as_ref()
            .map(|explainer| explainer.scenes(input, output))
            .unwrap_or_default();
        let parts: usize = scenes.iter().map(|scene| scene.steps.len() + scene.tiles.len()).sum();
        if self.parts > 0 && self.parts + parts > MOST_PARTS {
            return None;
        }
        self.parts += parts;
        Some(scenes.iter().map(compact).collect())
    }
}

fn compact(scene: &Scene) -> Value {
    let region = |Region { name, row, column, side }: &Region| json!([name, row, column, side]);
    let step = |Step { caption, changes }: &Step| {
        let changes = changes.iter().map(|(at, tile)| json!([at, tile.ground as u8, tile.glyph]));
        json!([caption, Value::from_iter(changes)])
    };
    let tiles = || scene.tiles.iter();
    json!({
        "title": scene.title,
        "width": scene.width,
        "grounds": String::from_iter(tiles().map(|tile| char::from(b'0' + tile.ground as u8))),
        "glyphs": String::from_iter(tiles().map(|tile| tile.glyph)),
        "regions": Value::from_iter(scene.regions.iter().map(region)),
        "steps": Value::from_iter(scene.steps.iter().map(step)),
        "wrong_tiles": scene.wrong_tiles,
        "opening_step": scene.opening_step,
    })
}
