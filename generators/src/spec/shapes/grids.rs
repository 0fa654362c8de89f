//! Shapes of grids, whose cells are walls or open.

use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GridShape {
    Sparse,
    Maze,
    Spiral,
    Chequered,
    /// One corridor that goes back and forth.
    Winding,
}

impl GridShape {
    /// Whether each cell is a wall, row after row.
    pub fn walls(self, height: usize, width: usize, source: &mut Source) -> Vec<bool> {
        let cells = |is_wall: &mut dyn FnMut(usize, usize) -> bool| {
            (0..height * width).map(|cell| is_wall(cell / width, cell % width)).collect()
        };
        match self {
            Self::Sparse => {
                let rarity = source.pick(&[3, 5, 10, 1 + height * width / 2]);
                cells(&mut |_, _| source.chance(1, rarity))
            }
            Self::Chequered => cells(&mut |row, column| (row + column) % 2 == 1),
            Self::Winding => cells(&mut |row, column| {
                row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 }
            }),
            Self::Spiral => cells(&mut |row, column| {
                let ring = row.min(column).min(height - 1 - row).min(width - 1 - column);
                // The cell under each ring's corner is swapped, which opens one ring into the next.
                (ring % 2 == 1) != (row == ring + 1 && column == ring)
            }),
            Self::Maze => maze(height, width, source),
        }
    }
}

/// Digs from the first corner by depth-first search, between the cells with even coordinates.
fn maze(height: usize, width: usize, source: &mut Source) -> Vec<bool> {
    let mut walls = vec![true; height * width];
    let mut path = Vec::from_iter((!walls.is_empty()).then_some(0));
    while let Some(&cell) = path.last() {
        walls[cell] = false;
        let (row, column) = (cell / width, cell % width);
        let ways = [
            (row >= 2).then(|| cell - 2 * width),
            (column >= 2).then(|| cell - 2),
            (row + 2 < height).then_some(cell + 2 * width),
            (column + 2 < width).then_some(cell + 2),
        ];
        let open = Vec::from_iter(ways.into_iter().flatten().filter(|&next| walls[next]));
        if open.is_empty() {
            path.pop();
        } else {
            let next = source.pick(&open);
            walls[cell.midpoint(next)] = false;
            path.push(next);
        }
    }
    walls
}
