//! The passes that make a small grid smaller where no single row or column can simply go.

use std::ops::Range;
use std::sync::Arc;

use super::cuts;
use super::document::Document;
use super::edits::Edits;
use super::letters::plainness;
use super::list::{List, Span, lists};
use super::outline::Fit;
use super::plan::Plan;
use super::removal::Items;

/// The most cells that a grid may have for lines to be merged, or dropped two at a time.
const MOST_CELLS: usize = 400;
/// The most cells that a grid may have for each of them to be tried with each dropped line.
const MOST_SEARCHED_CELLS: usize = 30;
/// The most markers that a grid may have. Where more values stand alone, they are plain data.
const MOST_MARKERS: usize = 3;

/// A cell's row and column.
type Cell = [usize; 2];
/// The row and the column that a grid loses, if it does.
type Loss = [Option<usize>; 2];

struct Grid {
    /// The rows and the columns.
    sides: [List; 2],
    /// The bytes of each cell, row by row.
    cells: Vec<Vec<Range<usize>>>,
    /// The cells whose values occur once, such as a start and a goal, and may have to stay.
    markers: Vec<Cell>,
}

/// The bytes of each cell of a span that lies across lines.
fn cells_of(document: &Document<'_>, span: &Span) -> Vec<Vec<Range<usize>>> {
    let each_byte = |bytes: Range<usize>| bytes.map(|at| at..at + 1).collect();
    let row = |line| match *span {
        Span::Tokens { skipped, .. } => {
            document.tokens_on(line).skip(skipped).map(|token| document.bytes(token)).collect()
        }
        Span::Letters { column, .. } => {
            each_byte(document.bytes(document.tokens_on(line).start + column))
        }
        Span::Cells(_) | Span::Lines(_) => {
            let bytes = document.line_bytes(line..line + 1);
            each_byte(bytes.start..bytes.end - 1)
        }
    };
    span.lines().map(row).collect()
}

/// The grids with at most `most_cells` cells: lines that one list counts and another crosses.
fn grids(document: &Document<'_>, most_cells: usize) -> Vec<Arc<Grid>> {
    if document.is_huge() {
        return Vec::new();
    }
    let lists = cuts::distinct(&lists(document));
    let exact_spans = || {
        lists.iter().flat_map(|list| {
            list.spans
                .iter()
                .filter(|(_, fit)| *fit == Fit::Exact)
                .map(move |(span, _)| (list, span))
        })
    };
    let mut grids: Vec<Arc<Grid>> = Vec::new();
    for (rows, down) in exact_spans().filter(|(_, span)| matches!(span, Span::Lines(_))) {
        for (columns, across) in
            exact_spans().filter(|(_, span)| *span != down && span.lines() == down.lines())
        {
            if rows.length * columns.length > most_cells || rows.length.min(columns.length) < 2 {
                continue;
            }
            let side = |list: &List, span: &Span| List {
                spans: vec![(span.clone(), Fit::Exact)],
                ..list.clone()
            };
            let grid = Grid::new(
                document,
                [side(rows, down), side(columns, across)],
                cells_of(document, across),
            );
            let is_same =
                |known: &Arc<Grid>| known.cells == grid.cells && known.counts() == grid.counts();
            if !grids.iter().any(is_same) {
                grids.push(Arc::new(grid));
            }
        }
    }
    // Where the sides are equal, either count fits either side. The rows' count is usually first.
    grids.sort_by_key(|grid| {
        (grid.counts().concat().len(), grid.is_square(), grid.counts().concat())
    });
    let mut kept: Vec<Arc<Grid>> = Vec::new();
    for grid in grids {
        if kept.iter().all(|known| known.cells != grid.cells) {
            kept.push(grid);
        }
    }
    kept
}

impl Grid {
    fn new(document: &Document<'_>, sides: [List; 2], cells: Vec<Vec<Range<usize>>>) -> Self {
        let mut grid = Self { sides, cells, markers: Vec::new() };
        let stands_alone = |&cell: &Cell| {
            let value = grid.value(document, cell);
            grid.kept([None; 2]).all(|other| other == cell || grid.value(document, other) != value)
        };
        let markers: Vec<_> = grid.kept([None; 2]).filter(stands_alone).collect();
        if markers.len() <= MOST_MARKERS {
            grid.markers = markers;
        }
        grid
    }

    fn counts(&self) -> [&[usize]; 2] {
        [&self.sides[0].counts, &self.sides[1].counts]
    }

    /// Whether one number counts both sides, so that a row can go only with a column.
    fn is_square(&self) -> bool {
        self.counts()[0].iter().any(|count| self.counts()[1].contains(count))
    }

    fn value<'a>(&self, document: &Document<'a>, [row, column]: Cell) -> &'a [u8] {
        &document.text[self.cells[row][column].clone()]
    }

    fn set(&self, [row, column]: Cell, value: &[u8], edits: &mut Edits) {
        edits.replace(self.cells[row][column].clone(), value);
    }

    /// The cells that stay after a loss.
    fn kept(&self, loss: Loss) -> impl Iterator<Item = Cell> + use<> {
        let [height, width] = [self.sides[0].length, self.sides[1].length];
        let all = (0..height * width).map(move |cell| [cell / width, cell % width]);
        all.filter(move |&cell| !is_lost(cell, loss))
    }

    /// Every loss of a row together with a column.
    fn crosses(&self) -> Vec<Loss> {
        self.kept([None; 2]).map(|cell| cell.map(Some)).collect()
    }

    /// The smallest losses that the grid allows: a line, or in a square a row and its column.
    fn lines(&self) -> Vec<Loss> {
        let [rows, columns] = [0, 1].map(|side| (0..self.sides[side].length).map(Some));
        match self.is_square() {
            true => rows.map(|line| [line, line]).collect(),
            false => {
                rows.map(|row| [row, None]).chain(columns.map(|column| [None, column])).collect()
            }
        }
    }

    /// Removes the lost lines. Each marker on them, except `moved`, goes to the nearest free cell.
    fn remove(&self, document: &Document<'_>, loss: Loss, moved: Option<Cell>, edits: &mut Edits) {
        let mut taken = self.markers.clone();
        for &marker in
            self.markers.iter().filter(|&&marker| is_lost(marker, loss) && Some(marker) != moved)
        {
            let distance = |cell: &Cell| cell[0].abs_diff(marker[0]) + cell[1].abs_diff(marker[1]);
            if let Some(nearest) =
                self.kept(loss).filter(|cell| !taken.contains(cell)).min_by_key(distance)
            {
                self.set(nearest, self.value(document, marker), edits);
                taken.push(nearest);
            }
        }
        for (side, lost) in self.sides.iter().zip(loss) {
            if let Some(line) = lost {
                side.remove(document, &Items::run(line..line + 1), edits);
            }
        }
    }

    /// The values of the cells that are no markers, each once, the plainest first.
    fn common_values<'a>(&self, document: &Document<'a>) -> Vec<&'a [u8]> {
        let common = self.kept([None; 2]).filter(|cell| !self.markers.contains(cell));
        let mut values: Vec<_> = common.map(|cell| self.value(document, cell)).collect();
        values.sort_by_key(|value| rank(value));
        values.dedup();
        values
    }
}

fn is_lost(cell: Cell, loss: Loss) -> bool {
    loss[0] == Some(cell[0]) || loss[1] == Some(cell[1])
}

/// A key that orders values from the plainest.
fn rank(value: &[u8]) -> (usize, Vec<u8>) {
    (value.len(), value.iter().copied().map(plainness).collect())
}

/// Merges each line into the one before it, keeping the less plain cell of each two, so that a
/// wall which runs through both stays closed.
pub fn merge_lines(document: &Document<'_>, plan: &mut Plan) {
    for grid in grids(document, MOST_CELLS) {
        let losses = grid.lines();
        plan.add(losses.len(), move |document, index| {
            let (loss, mut edits) = (losses[index], Edits::default());
            grid.remove(document, loss, None, &mut edits);
            for cell in grid.kept(loss).filter(|cell| !grid.markers.contains(cell)) {
                let next = [[cell[0] + 1, cell[1]], [cell[0], cell[1] + 1]].into_iter();
                let merged =
                    next.filter(|&next| is_lost(next, loss) && !grid.markers.contains(&next));
                let values = merged.chain([cell]).map(|cell| grid.value(document, cell));
                grid.set(
                    cell,
                    values.max_by_key(|value| rank(value)).unwrap_or_default(),
                    &mut edits,
                );
            }
            edits
        });
    }
}

/// Drops a line whose markers move aside, and then any row together with any column.
pub fn drop_row_and_column(document: &Document<'_>, plan: &mut Plan) {
    for grid in grids(document, MOST_CELLS) {
        let losses = [grid.lines(), grid.crosses()].concat();
        plan.add(losses.len(), move |document, index| {
            let mut edits = Edits::default();
            grid.remove(document, losses[index], None, &mut edits);
            edits
        });
    }
}

/// Drops a line, and moves one marker to any other cell.
pub fn drop_line_and_move_marker(document: &Document<'_>, plan: &mut Plan) {
    for grid in grids(document, MOST_SEARCHED_CELLS) {
        let Some(empty) = grid.common_values(document).first().map(|value| value.to_vec()) else {
            continue;
        };
        let mut moves = Vec::new();
        for loss in grid.lines() {
            for &marker in &grid.markers {
                let free = grid.kept(loss).filter(|cell| !grid.markers.contains(cell));
                moves.extend(free.map(|target| (loss, marker, target)));
            }
        }
        // Short moves change the least, so they are the likeliest to keep the failure.
        moves.sort_by_key(|(_, from, to)| from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]));
        plan.add(moves.len(), move |document, index| {
            let ((loss, marker, target), mut edits) = (moves[index], Edits::default());
            grid.set(target, grid.value(document, marker), &mut edits);
            grid.remove(document, loss, Some(marker), &mut edits);
            grid.set(marker, &empty, &mut edits);
            edits
        });
    }
}

/// Drops a line of a grid with two common values, and changes one cell to the other value.
pub fn drop_line_and_change_cell(document: &Document<'_>, plan: &mut Plan) {
    for grid in grids(document, MOST_SEARCHED_CELLS) {
        let [first, second] = grid.common_values(document)[..] else { continue };
        let values = [first.to_vec(), second.to_vec()];
        let mut changes = Vec::new();
        for loss in grid.lines() {
            let common = grid.kept(loss).filter(|cell| !grid.markers.contains(cell));
            changes.extend(common.map(|cell| (loss, cell)));
        }
        plan.add(changes.len(), move |document, index| {
            let ((loss, cell), mut edits) = (changes[index], Edits::default());
            grid.remove(document, loss, None, &mut edits);
            let other = &values[usize::from(grid.value(document, cell) == values[0])];
            grid.set(cell, other, &mut edits);
            edits
        });
    }
}
