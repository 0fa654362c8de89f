//! Cells, headings and the board that every game starts from.

use std::fmt;

pub const SIDE: usize = 15;
const LAST: i8 = SIDE as i8 - 1;

/// A way to face, and the edge of the board that lies that way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// A cell, counted from 0 at the top left. It may lie off the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: i8,
    pub column: i8,
}

impl Cell {
    /// The corners: top left, top right, bottom left and bottom right.
    pub const CORNERS: [Self; 4] = [
        Self::at(0, 0),
        Self::at(0, SIDE - 1),
        Self::at(SIDE - 1, 0),
        Self::at(SIDE - 1, SIDE - 1),
    ];

    pub const fn at(row: usize, column: usize) -> Self {
        Self { row: row as i8, column: column as i8 }
    }

    /// The whole board in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE * SIDE).map(|index| Self::at(index / SIDE, index % SIDE))
    }

    /// The place of a cell of the board in reading order.
    pub fn index(self) -> usize {
        self.row as usize * SIDE + self.column as usize
    }

    #[inline]
    pub fn is_on_board(self) -> bool {
        (0..=LAST).contains(&self.row) && (0..=LAST).contains(&self.column)
    }

    #[inline]
    pub fn shifted(self, rows: i8, columns: i8) -> Self {
        Self { row: self.row + rows, column: self.column + columns }
    }

    #[inline]
    pub fn next(self, heading: Heading) -> Self {
        let (rows, columns) = [(-1, 0), (1, 0), (0, -1), (0, 1)][heading as usize];
        self.shifted(rows, columns)
    }

    #[inline]
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row) + self.column.abs_diff(other.column))
    }

    /// The last cell of the board in that direction.
    #[inline]
    pub fn pushed_to(self, edge: Heading) -> Self {
        match edge {
            Heading::Up => Self { row: 0, ..self },
            Heading::Down => Self { row: LAST, ..self },
            Heading::Left => Self { column: 0, ..self },
            Heading::Right => Self { column: LAST, ..self },
        }
    }

    #[inline]
    pub fn is_on_edge(self, edge: Heading) -> bool {
        self.pushed_to(edge) == self
    }

    /// The position in [`Self::CORNERS`].
    pub fn corner(self) -> Option<usize> {
        Self::CORNERS.iter().position(|&corner| corner == self)
    }

    /// The cell on which a step through `wall` lands if the row or column wraps round.
    pub fn across(self, wall: Heading) -> Self {
        self.pushed_to(wall.opposite())
    }

    /// The cell on which a step through a side `wall` lands if the rows are stored end to end.
    pub fn in_adjoining_row(self, wall: Heading) -> Option<Self> {
        let cell = match wall {
            Heading::Left => self.across(wall).next(Heading::Up),
            Heading::Right => self.across(wall).next(Heading::Down),
            Heading::Up | Heading::Down => return None,
        };
        cell.is_on_board().then_some(cell)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// A set of cells. It never holds one that is off the board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells([u16; SIDE]);

impl Cells {
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_on_board() && self.0[cell.row as usize] >> cell.column & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        if cell.is_on_board() {
            self.0[cell.row as usize] |= 1 << cell.column;
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        if cell.is_on_board() {
            self.0[cell.row as usize] &= !(1 << cell.column);
        }
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| self.contains(cell))
    }

    /// One bit for each column of `row`.
    pub(super) fn row(&self, row: usize) -> u16 {
        self.0[row]
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

/// One row as the input and the answer write it, padded.
pub(super) fn row_text(snake: &Cells, pellets: &Cells, row: usize) -> [u8; SIDE] {
    let (snake, pellets) = (snake.row(row), pellets.row(row));
    std::array::from_fn(|at| b" FXX"[usize::from((snake >> at & 1) * 2 + (pellets >> at & 1))])
}

/// A legal board, and how many characters each of its rows is written with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    head: Cell,
    pellets: Cells,
    widths: [u8; SIDE],
}

impl Board {
    /// A board with padded rows, if the snake fits. Pellets under the snake are dropped.
    pub fn new(head: Cell, pellets: Cells) -> Option<Self> {
        let mut board = Self { head, pellets, widths: [SIDE as u8; SIDE] };
        let snake = board.snake();
        snake.iter().for_each(|&cell| board.pellets.remove(cell));
        snake.iter().all(|cell| cell.is_on_board()).then_some(board)
    }

    /// Writes each row as near to `width(row)` as its content allows.
    pub fn with_widths(mut self, mut width: impl FnMut(usize) -> usize) -> Self {
        for row in 0..SIDE {
            self.widths[row] = width(row).clamp(self.trimmed_width(row), SIDE) as u8;
        }
        self
    }

    pub fn head(&self) -> Cell {
        self.head
    }

    /// The snake's cells, tail first.
    pub fn snake(&self) -> [Cell; 3] {
        [-2, -1, 0].map(|columns| self.head.shifted(0, columns))
    }

    pub fn pellets(&self) -> Cells {
        self.pellets
    }

    pub fn width(&self, row: usize) -> usize {
        self.widths[row].into()
    }

    /// How many rows are not padded.
    pub fn short_rows(&self) -> usize {
        (0..SIDE).filter(|&row| self.width(row) < SIDE).count()
    }

    /// The width of a row without its trailing spaces.
    pub fn trimmed_width(&self, row: usize) -> usize {
        let head = u16::from(self.head.row as usize == row) << self.head.column;
        (u16::BITS - (self.pellets.row(row) | head).leading_zeros()) as usize
    }
}
