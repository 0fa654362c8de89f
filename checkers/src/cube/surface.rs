//! The cube's geometry: cells, headings and what lies across each edge.

use std::fmt;

pub const FACES: usize = 6;

/// A direction on a face as printed, and the side of the face that it points at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

use Heading::{Down, Left, Right, Up};

impl Heading {
    /// The headings in clockwise order.
    pub const ALL: [Self; 4] = [Up, Right, Down, Left];

    /// The heading after some clockwise quarter turns.
    #[inline]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    #[inline]
    pub fn reversed(self) -> Self {
        self.turned(2)
    }

    pub fn glyph(self) -> u8 {
        b"^>v<"[self as usize]
    }

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    pub fn side_name(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }
}

/// A cell. Everything counts from 0 here, and from 1 when displayed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub face: usize,
    pub row: usize,
    pub column: usize,
}

impl Place {
    #[inline]
    pub fn facing(self, heading: Heading) -> Pose {
        Pose { place: self, heading }
    }

    /// The index along a side: the column for top and bottom, the row for left and right.
    #[inline]
    pub fn along(self, side: Heading) -> usize {
        if matches!(side, Up | Down) { self.column } else { self.row }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "face {}, row {}, column {}", self.face + 1, self.row + 1, self.column + 1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pose {
    pub place: Place,
    pub heading: Heading,
}

impl Pose {
    /// The pose one cell forward, as if the face had no borders.
    #[inline(always)]
    pub(super) fn ahead_on_face(self) -> Self {
        let Self { place, heading } = self;
        let row = place.row.wrapping_add_signed([-1, 0, 1, 0][heading as usize]);
        let column = place.column.wrapping_add_signed([0, 1, 0, -1][heading as usize]);
        Place { face: place.face, row, column }.facing(heading)
    }

    #[inline]
    pub fn turned(self, quarters: usize) -> Self {
        self.place.facing(self.heading.turned(quarters))
    }
}

/// One side of one face. There are 24, and each names the crossing that leaves by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Border {
    pub face: usize,
    pub side: Heading,
}

/// The face and side that each side of each face is joined to, and whether the index flips.
const JOINED: [[(usize, Heading, bool); 4]; FACES] = [
    [(5, Down, false), (3, Up, true), (2, Up, false), (1, Up, false)],
    [(0, Left, false), (2, Left, false), (4, Left, true), (5, Left, true)],
    [(0, Down, false), (3, Left, false), (4, Up, false), (1, Right, false)],
    [(0, Right, true), (5, Right, true), (4, Right, false), (2, Right, false)],
    [(2, Down, false), (3, Down, false), (5, Up, false), (1, Down, true)],
    [(4, Down, false), (3, Right, true), (0, Up, false), (1, Left, true)],
];

impl Border {
    pub const COUNT: usize = FACES * 4;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|number| Self { face: number / 4, side: Heading::ALL[number % 4] })
    }

    /// The position in [`Border::all`].
    pub fn number(self) -> usize {
        self.face * 4 + self.side as usize
    }

    /// The other border of the same edge.
    pub fn across(self) -> Self {
        let (face, side, _) = JOINED[self.face][self.side as usize];
        Self { face, side }
    }

    fn reverses_index(self) -> bool {
        JOINED[self.face][self.side as usize].2
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "face {}, {}", self.face + 1, self.side.side_name())
    }
}

/// The cells of a cube with `n` of them along each edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Surface {
    pub n: usize,
}

impl Surface {
    #[inline]
    pub fn cell_count(self) -> usize {
        FACES * self.n * self.n
    }

    /// A cell's position in input order.
    #[inline]
    pub fn index(self, place: Place) -> usize {
        (place.face * self.n + place.row) * self.n + place.column
    }

    pub fn place(self, index: usize) -> Place {
        let line = index / self.n;
        Place { face: line / self.n, row: line % self.n, column: index % self.n }
    }

    pub fn places(self) -> impl Iterator<Item = Place> {
        (0..self.cell_count()).map(move |index| self.place(index))
    }

    /// Whether all four neighbours are on the same face.
    #[inline]
    pub fn is_inner(self, place: Place) -> bool {
        let inner = |line: usize| line.wrapping_sub(1) < self.n.saturating_sub(2);
        inner(place.row) && inner(place.column)
    }

    /// The cell at `index` along a border, heading out across it.
    #[inline]
    pub fn border_pose(self, border: Border, index: usize) -> Pose {
        let last = self.n - 1;
        let (row, column) = match border.side {
            Up => (0, index),
            Right => (index, last),
            Down => (last, index),
            Left => (index, 0),
        };
        Place { face: border.face, row, column }.facing(border.side)
    }

    /// The pose one cell forward, whether or not that is a wall.
    #[inline(always)]
    pub fn ahead(self, pose: Pose) -> Pose {
        let next = pose.ahead_on_face();
        if next.place.row < self.n && next.place.column < self.n { next } else { self.cross(pose) }
    }

    #[inline]
    fn cross(self, Pose { place, heading }: Pose) -> Pose {
        let border = Border { face: place.face, side: heading };
        let index = place.along(heading);
        let index = if border.reverses_index() { self.n - 1 - index } else { index };
        self.border_pose(border.across(), index).turned(2)
    }

    /// The four cells around a cell, in the order of [`Heading::ALL`].
    #[inline(always)]
    pub fn neighbours(self, place: Place) -> [Place; 4] {
        let [up, right] = [self.ahead(place.facing(Up)), self.ahead(place.facing(Right))];
        let [down, left] = [self.ahead(place.facing(Down)), self.ahead(place.facing(Left))];
        [up.place, right.place, down.place, left.place]
    }

    /// The cell of the same face whose row and column, counted from `origin` and written with
    /// nothing between them, give the same three digits: row 1, column 23 and row 12, column 3.
    pub fn with_same_digits(self, place: Place, origin: usize) -> Option<Place> {
        let (row, column) = match (place.row + origin, place.column + origin) {
            (row @ 1..=9, column @ 10..=99) => (row * 10 + column / 10, column % 10),
            (row @ 10..=99, column @ 0..=9) if row % 10 > 0 => (row / 10, row % 10 * 10 + column),
            _ => return None,
        };
        let (row, column) = (row - origin, column.checked_sub(origin)?);
        (row < self.n && column < self.n).then_some(Place { row, column, ..place })
    }

    /// The other cell whose index has the same low 15 bits.
    pub fn with_same_low_bits(self, place: Place) -> Option<Place> {
        let index = self.index(place) ^ (1 << 15);
        (index < self.cell_count()).then(|| self.place(index))
    }

    /// The neighbours that a cell would have if its face wrapped round on itself.
    pub fn wrapped_neighbours(self, place: Place) -> [Place; 4] {
        Heading::ALL.map(|heading| {
            let far_side = Border { face: place.face, side: heading.reversed() };
            let next = self.ahead(place.facing(heading)).place;
            if next.face == place.face {
                next
            } else {
                self.border_pose(far_side, place.along(heading)).place
            }
        })
    }

    /// The cell on which a crossing would land with its index reversed the wrong way.
    pub fn mirrored_landing(self, exit: Pose) -> Place {
        let border = Border { face: exit.place.face, side: exit.heading };
        self.ahead(self.border_pose(border, self.n - 1 - exit.place.along(exit.heading))).place
    }
}
