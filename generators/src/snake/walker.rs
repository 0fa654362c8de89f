//! Steers a snake, and settles each cell of the board only when a game first needs it.

use casesmith_checkers::snake::{Board, Cell, Cells, Event, Game, Heading, Letter, MOVES, Moves};

use crate::source::Source;

pub const LETTERS: [Letter; 5] =
    [None, Some(Heading::Up), Some(Heading::Down), Some(Heading::Left), Some(Heading::Right)];

/// A board that is partly decided. A settled cell never changes, so games planned earlier stay as
/// planned.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    head: Cell,
    pellets: Cells,
    settled: Cells,
}

impl Layout {
    pub fn new(head: Cell) -> Self {
        let mut layout = Self { head, pellets: Cells::default(), settled: Cells::default() };
        layout.settled = layout.board().snake().into_iter().collect();
        layout
    }

    fn is_open(&self, cell: Cell) -> bool {
        cell.is_on_board() && !self.settled.contains(cell)
    }

    /// Decides whether a cell has a pellet, unless it is settled already.
    pub fn settle(&mut self, cell: Cell, pellet: bool) {
        if pellet && self.is_open(cell) {
            self.pellets.insert(cell);
        }
        self.settled.insert(cell);
    }

    /// Settles `cells`, each with a pellet `percent` times in 100.
    pub fn scatter(
        &mut self,
        source: &mut Source,
        cells: impl Iterator<Item = Cell>,
        percent: usize,
    ) {
        cells.for_each(|cell| self.settle(cell, source.chance(percent, 100)));
    }

    /// The board so far, on which unsettled cells are blank.
    pub fn board(&self) -> Board {
        Board::new(self.head, self.pellets).expect("a layout starts with a snake that fits")
    }
}

/// The time at which a walk eats its pellets.
#[derive(Debug, Clone, Copy)]
enum Pace {
    Early,
    Even,
    Late,
}

/// One game being planned, on its own copy of the layout.
pub struct Walker<'a> {
    pub source: &'a mut Source,
    pub layout: Layout,
    pub game: Game,
    moves: Moves,
    pace: Pace,
    /// How many times likelier a step straight on is than a turn.
    straight_weight: usize,
    /// How many times likelier a step on an edge is than one inland.
    edge_weight: usize,
    /// How many times in 4 a step straight on is written as `O`.
    o_share: usize,
}

impl<'a> Walker<'a> {
    pub fn new(source: &'a mut Source, layout: Layout) -> Self {
        Self {
            layout,
            game: Game::new(&layout.board()),
            moves: [None; MOVES],
            pace: source.pick(&[Pace::Early, Pace::Even, Pace::Even, Pace::Late]),
            straight_weight: source.pick(&[1, 2, 6, 40]),
            edge_weight: source.pick(&[1, 1, 1, 12]),
            o_share: source.pick(&[0, 2, 3, 4, 4]),
            source,
        }
    }

    /// Takes one step, unless the game is over. An open cell gets a pellet if `wants_pellet`.
    pub fn step(&mut self, heading: Heading, wants_pellet: bool) -> Option<Event> {
        if self.game.is_over() {
            return None;
        }
        let cell = self.game.head().next(heading);
        if wants_pellet && self.layout.is_open(cell) {
            self.game.lay_pellet(cell);
        }
        self.layout.settle(cell, wants_pellet);
        let plain = heading == self.game.heading() && self.source.chance(self.o_share, 4);
        let letter = (!plain).then_some(heading);
        self.moves[self.game.steps()] = letter;
        Some(self.game.step(letter))
    }

    /// Walks safely until `until` steps are taken, trying to have eaten `meals` pellets by then
    /// and to end within the given distance of a target. It stops short only when trapped.
    pub fn walk(&mut self, until: usize, meals: usize, target: Option<(Cell, usize)>) {
        while !self.game.is_over() && self.game.steps() < until {
            let (left, due) = (until - self.game.steps(), meals.saturating_sub(self.game.eaten()));
            let wants_pellet = match self.pace {
                Pace::Early => due > 0,
                Pace::Even => self.source.chance(due, left),
                Pace::Late => due >= left,
            };
            let pellet_weight = if due == 0 || due >= left { 200 } else { 4 };
            let options = Heading::ALL.map(|heading| {
                let (event, cell) = (self.game.foresee(heading), self.game.head().next(heading));
                if event.is_fatal() {
                    return (0, heading);
                }
                let suits = self.layout.is_open(cell) || wants_pellet == (event == Event::Eats);
                let on_course =
                    target.is_some_and(|(target, near)| cell.distance(target) < left + near);
                let on_edge = Heading::ALL.into_iter().any(|edge| cell.is_on_edge(edge));
                let favour = |applies, times| if applies { times } else { 1 };
                let weight = favour(suits, pellet_weight)
                    * favour(on_course, 10_000)
                    * favour(on_edge, self.edge_weight)
                    * favour(heading == self.game.heading(), self.straight_weight);
                (weight, heading)
            });
            if options.iter().all(|&(weight, _)| weight == 0) {
                return;
            }
            let heading = self.source.weighted(&options);
            self.step(heading, wants_pellet);
        }
    }

    /// Steps into `cell` if it is next to the head.
    pub fn enter(&mut self, cell: Cell) -> Option<Event> {
        let heading = Heading::ALL.into_iter().find(|&way| self.game.head().next(way) == cell)?;
        self.step(heading, false)
    }

    /// Plays the game out, and writes the letters that a dead snake skips.
    pub fn finish(mut self) -> (Layout, Moves) {
        self.walk(MOVES, 0, None);
        // Only a trapped snake has a step left, and any step kills it.
        self.step(self.game.heading(), false);
        if self.source.chance(3, 4) {
            self.moves[self.game.steps()..].fill_with(|| self.source.pick(&LETTERS));
        }
        (self.layout, self.moves)
    }
}
