//! A case as a grid that changes step by step, so that one player serves every problem.

/// What a cell is; the player picks a colour for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// A cell outside the board or the net.
    Void,
    Floor,
    Wall,
    /// A pellet, or the start of a walk.
    Item,
    /// The snake's body, or a cell that the walk has entered.
    Trail,
    Head,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    pub ground: Ground,
    /// The character drawn on the cell, or a space for none.
    pub glyph: char,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub caption: String,
    /// Indices into [`Scene::tiles`], each with what it becomes.
    pub changes: Vec<(usize, Tile)>,
}

/// A named square of the grid, such as a face of the cube.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Region {
    pub name: String,
    pub row: usize,
    pub column: usize,
    pub side: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scene {
    pub title: String,
    pub width: usize,
    /// The grid before the first step, row after row.
    pub tiles: Vec<Tile>,
    pub regions: Vec<Region>,
    pub steps: Vec<Step>,
    /// Indices of the tiles on which a wrong output differs from the answer.
    pub wrong_tiles: Vec<usize>,
    /// How many steps have been taken when the player opens.
    pub opening_step: usize,
}
