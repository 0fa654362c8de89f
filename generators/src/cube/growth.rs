//! Grows passages so that all their walls stay one wall, which a single walk then follows.
//!
//! A profile plants pieces first, such as a crossing that it wants. The growth joins each piece
//! that it meets exactly once, and otherwise never closes a loop.

use casesmith_checkers::cube::{Heading, Maze, Place, Turn};

use crate::source::Source;

/// What a cell belongs to. Values between `TRUNK` and `FIXED` number the pieces.
type Owner = u8;
const FREE: Owner = 0;
const TRUNK: Owner = 1;
/// The owner of a cell that stays as it is, wall or passage.
const FIXED: Owner = 63;

pub struct Growth {
    pub maze: Maze,
    owners: Vec<Owner>,
    /// The cells from which growth goes on once a piece is joined, by owner.
    rims: Vec<Vec<Place>>,
    /// One bit for each owner that is connected to the trunk.
    joined: u64,
    frontier: Vec<Place>,
}

impl Growth {
    fn new(maze: Maze) -> Self {
        let owners = vec![FREE; maze.open.len()];
        Self { maze, owners, rims: vec![Vec::new(); 2], joined: 1 << TRUNK, frontier: Vec::new() }
    }

    /// Grows from the start of a solid maze in all directions.
    pub fn around_start(maze: Maze) -> Self {
        let mut growth = Self::new(maze);
        growth.extend_trunk(growth.maze.start.place, 0);
        growth
    }

    /// Grows from the cell that the `first` turn leads to. The `decoys` are passages next to the
    /// start that lead nowhere: only a walker with the wrong hand or heading enters them.
    pub fn beyond_start(maze: Maze, first: Turn, decoys: &[Turn]) -> Self {
        let mut growth = Self::new(maze);
        let surface = growth.maze.surface;
        let root = growth.maze.beside_start(first).place;
        let mut fenced = vec![growth.maze.start.place];
        for &turn in decoys {
            let decoy = growth.maze.beside_start(turn).place;
            growth.maze.set(decoy, true);
            fenced.push(decoy);
        }
        // On the smallest cubes, fences round the decoys would leave no room.
        fenced.truncate(if surface.n < 4 { 1 } else { fenced.len() });
        growth.fix(growth.maze.start.place);
        for place in fenced {
            surface.neighbours(place).into_iter().for_each(|next| growth.fix(next));
        }
        growth.extend_trunk(root, 0);
        growth
    }

    fn owner(&self, place: Place) -> Owner {
        self.owners[self.maze.surface.index(place)]
    }

    fn claim(&mut self, place: Place, owner: Owner) {
        let cell = self.maze.surface.index(place);
        self.owners[cell] = owner;
        self.maze.open[cell] = true;
    }

    fn fix(&mut self, place: Place) {
        self.owners[self.maze.surface.index(place)] = FIXED;
    }

    /// Plants connected `passages`, and keeps `walls` shut. Fails if they touch anything planted.
    pub fn plant(&mut self, passages: &[Place], walls: &[Place]) -> bool {
        let surface = self.maze.surface;
        let apart = |&place: &Place| {
            self.owner(place) == FREE
                && surface.neighbours(place).iter().all(|&next| !self.maze.is_open(next))
        };
        let fits = passages.iter().all(apart) && self.rims.len() < FIXED.into();
        if fits {
            walls.iter().for_each(|&wall| self.fix(wall));
            passages.iter().for_each(|&place| self.claim(place, self.rims.len() as Owner));
            self.rims.push(passages.to_vec());
        }
        fits
    }

    /// Plants a connected square `panel` in the middle of a face, which must be free there.
    pub fn plant_panel(&mut self, face: usize, margin: usize, panel: &[bool]) {
        let surface = self.maze.surface;
        let (side, owner) = (surface.n - 2 * margin, self.rims.len() as Owner);
        let at = |row, column| Place { face, row: margin + row, column: margin + column };
        for (row, cells) in panel.chunks(side).enumerate() {
            let first = surface.index(at(row, 0));
            self.maze.open[first..][..side].copy_from_slice(cells);
            let owners = self.owners[first..][..side].iter_mut();
            owners.zip(cells).for_each(|(slot, &open)| *slot = if open { owner } else { FIXED });
        }
        let rim = (0..side).flat_map(|i| [at(0, i), at(side - 1, i), at(i, 0), at(i, side - 1)]);
        self.rims.push(rim.filter(|&place| self.maze.is_open(place)).collect());
    }

    fn extend_trunk(&mut self, place: Place, rotation: usize) {
        self.claim(place, TRUNK);
        self.offer_neighbours(place, rotation);
    }

    fn offer_neighbours(&mut self, place: Place, rotation: usize) {
        let around = self.maze.surface.neighbours(place);
        for turn in 0..4 {
            let next = around[(turn + rotation) % 4];
            if self.owner(next) == FREE {
                self.frontier.push(next);
            }
        }
    }

    /// Grows until no cell can be added. With `winding` at 0 the tree is bushy; at 16 it always
    /// goes on from its newest cell, which gives long corridors.
    pub fn grow(&mut self, source: &mut Source, winding: usize) {
        while let Some(newest) = self.frontier.len().checked_sub(1) {
            let bits = source.word() as usize;
            let chosen = if bits % 16 < winding { newest } else { source.below(newest + 1) };
            let place = self.frontier.swap_remove(chosen);
            let (mut touched, mut contacts) = (0u64, 0);
            for next in self.maze.surface.neighbours(place) {
                let bit = 1 << self.owner(next) & !(1 << FREE | 1 << FIXED);
                touched |= bit;
                contacts += u32::from(bit != 0);
            }
            let mut met = touched & !self.joined;
            if contacts != met.count_ones() + 1 || self.owner(place) != FREE {
                continue;
            }
            self.extend_trunk(place, bits >> 4);
            self.joined |= met;
            while met != 0 {
                let rim = std::mem::take(&mut self.rims[met.trailing_zeros() as usize]);
                rim.into_iter().for_each(|place| self.offer_neighbours(place, 0));
                met &= met - 1;
            }
        }
    }

    /// Opens up to `tries` walls whose loss leaves the wall in one piece. In the wide places that
    /// this makes, the counts depend on the order in which the walker tries its turns.
    pub fn widen(&mut self, source: &mut Source, tries: usize) {
        let surface = self.maze.surface;
        for _ in 0..tries {
            let cell = source.below(surface.cell_count());
            if self.owners[cell] != FREE {
                continue;
            }
            let place = surface.place(cell);
            let sides = Heading::ALL.map(|heading| surface.ahead(place.facing(heading)));
            let is_open = |side: usize| self.maze.is_open(sides[side % 4].place);
            let links_to_next = |side: usize| {
                is_open(side + 1) && self.maze.is_open(surface.ahead(sides[side].turned(1)).place)
            };
            if (0..4).filter(|&side| is_open(side) && !links_to_next(side)).count() == 1 {
                self.claim(place, TRUNK);
            }
        }
    }
}
