//! Square trees that fill the middle of a large face much faster than growth could.

use crate::source::Source;

/// Makes `side` rows of `side` cells, true for a passage.
pub type Panel = fn(&mut Source, usize) -> Vec<bool>;

/// Spines on every third row with interlocking teeth. Two cells in three are passages, which is
/// as dense as a tree on a grid can be.
pub fn fishbone(source: &mut Source, side: usize) -> Vec<bool> {
    let mut cells = vec![false; side * side];
    let mut phase = 0;
    for (row, line) in cells.chunks_mut(side).enumerate() {
        if row % 3 == 1 {
            line.fill(true);
            continue;
        }
        if row % 3 == 2 {
            phase = source.below(2);
        }
        // A first row of teeth needs a spine below it.
        if row % 3 == 2 || row + 1 < side {
            let first = 2 + (phase + row % 3 / 2) % 2;
            line.iter_mut().skip(first).step_by(2).for_each(|tooth| *tooth = true);
        }
        line[0] = true;
    }
    cells
}

/// A maze on every other row and column: runs along each row, each with one way up.
pub fn sidewinder(source: &mut Source, side: usize) -> Vec<bool> {
    let mut cells = vec![false; side * side];
    cells[..side].fill(true);
    for row in (2..side).step_by(2) {
        let mut column = 0;
        while column < side {
            let bits = source.word() as usize;
            let rooms = (1 + bits % 4).min((side - column).div_ceil(2));
            cells[row * side + column..][..rooms * 2 - 1].fill(true);
            cells[(row - 1) * side + column + (bits >> 2) % rooms * 2] = true;
            column += rooms * 2;
        }
    }
    cells
}

/// One corridor that runs to and fro.
pub fn serpentine(_: &mut Source, side: usize) -> Vec<bool> {
    let mut cells = vec![false; side * side];
    for (row, line) in cells.chunks_mut(side).enumerate() {
        match row % 4 {
            1 => line[side - 1] = true,
            3 => line[0] = true,
            _ => line.fill(true),
        }
    }
    cells
}

/// The panel as it is, or with its rows as columns.
pub fn turned_at_random(source: &mut Source, cells: Vec<bool>, side: usize) -> Vec<bool> {
    if source.chance(1, 2) {
        return cells;
    }
    let mut turned = Vec::with_capacity(cells.len());
    (0..side).for_each(|column| turned.extend(cells[column..].iter().step_by(side)));
    turned
}
