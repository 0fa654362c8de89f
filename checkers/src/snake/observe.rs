//! Plays games and notes the situations that come up.

use super::board::{Board, Cell, Heading, SIDE};
use super::game::{Event, Game, Letter, MOVES, Moves, START_LENGTH};
use super::input::Input;
use super::situations::Kind::{self, *};
use crate::situation::SituationSet;

#[derive(Default)]
struct Notes(SituationSet);

impl Notes {
    #[inline]
    fn variant(&mut self, kind: Kind, variant: usize) {
        self.0.insert(kind.index(variant));
    }

    #[inline]
    fn variant_if(&mut self, kind: Kind, variant: usize, happens: bool) {
        if happens {
            self.variant(kind, variant);
        }
    }

    #[inline]
    fn when(&mut self, kind: Kind, happens: bool) {
        self.variant_if(kind, 0, happens);
    }

    /// Notes each variant whose condition holds. The conditions are in the order of the variants.
    #[inline]
    fn each<const N: usize>(&mut self, kind: Kind, happens: [bool; N]) {
        for (variant, happens) in happens.into_iter().enumerate() {
            self.variant_if(kind, variant, happens);
        }
    }
}

#[derive(Clone, Copy)]
struct Step {
    letter: Letter,
    /// The heading before the step.
    from: Heading,
    turns: bool,
    event: Event,
}

pub(super) struct Observer<'a> {
    board: &'a Board,
    notes: Notes,
    previous: Option<(&'a Moves, Game)>,
}

impl<'a> Observer<'a> {
    pub(super) fn new(input: &'a Input) -> Self {
        let mut observer = Self { board: &input.board, notes: Notes::default(), previous: None };
        let games = input.games.len();
        observer.notes.when(OneGame, games == 1);
        observer.notes.each(ManyGames, [10, 101, 256, 1000].map(|least| games >= least));
        observer.layout();
        observer.rows();
        observer
    }

    pub(super) fn play(&mut self, moves: &'a Moves) -> Game {
        let mut game = Game::new(self.board);
        let (mut before, mut followed) = (None, false);
        while !game.is_over() {
            let (letter, from) = (moves[game.steps()], game.heading());
            let event = game.step(letter);
            let step = Step { letter, from, turns: from != game.heading(), event };
            if event.is_fatal() {
                self.death(&game, step, before);
            } else {
                self.steering(&game, step);
                self.arrival(&game, step, before);
            }
            self.notes.variant_if(FollowsThen, 2, followed && event == Event::Eats);
            followed |= event == Event::FollowsTail;
            before = Some(step);
        }
        self.notes.variant_if(FollowsThen, died(&game), followed);
        self.ending(&game, moves);
        self.carry_over(&game, moves);
        self.previous = Some((moves, game));
        game
    }

    pub(super) fn finish(mut self) -> SituationSet {
        if let Some((_, last)) = &self.previous {
            self.notes.variant(LastGame, died(last));
        }
        self.notes.0
    }

    fn layout(&mut self) {
        let (notes, pellets) = (&mut self.notes, self.board.pellets());
        let [tail, _, head] = self.board.snake();
        let edges = Heading::ALL.map(|edge| tail.is_on_edge(edge) || head.is_on_edge(edge));
        notes.each(StartsOnEdge, edges);
        notes.when(StartsInland, edges == [false; 4]);
        notes.each(StartsInCorner, Cell::CORNERS.map(|corner| corner == tail || corner == head));
        let beside = [tail.next(Heading::Left), head.next(Heading::Right)];
        notes.each(PelletBeside, beside.map(|cell| pellets.contains(cell)));
        notes.when(EmptyBoard, pellets.is_empty());
        notes.when(FullBoard, pellets.len() == SIDE * SIDE - START_LENGTH);
    }

    fn rows(&mut self) {
        let (notes, board) = (&mut self.notes, self.board);
        let (short, mut spaced) = (board.short_rows() > 0, false);
        for row in 0..SIDE {
            let (width, content) = (board.width(row), board.trimmed_width(row));
            spaced |= width > content;
            let place = usize::from(row > 0) + usize::from(row == SIDE - 1);
            notes.variant_if(if width == 0 { EmptyRow } else { BlankRow }, place, content == 0);
            notes.when(ShortUnderLong, row > 0 && width < board.trimmed_width(row - 1));
        }
        notes.when(Padded, !short);
        notes.when(if spaced { Ragged } else { Trimmed }, short);
        let ([tail, _, head], first) = (board.snake(), Cell::at(0, 0));
        let starts_blank = tail != first && !board.pellets().contains(first);
        notes.when(Indented, starts_blank && board.trimmed_width(0) > 0);
        let width = board.width(head.row as usize);
        notes.when(EndsAtHead, width < SIDE && width == head.column as usize + 1);
    }

    fn steering(&mut self, game: &Game, step: Step) {
        let (notes, heading) = (&mut self.notes, game.heading() as usize);
        if step.turns {
            notes.variant(TurnsAcross, step.from as usize * 2 + heading % 2);
            notes.when(TurnsLast, game.steps() == MOVES);
        } else {
            notes.variant(if step.letter.is_none() { Keeps } else { Repeats }, heading);
        }
        if game.steps() == 1 {
            let letters = [Some(Heading::Up), Some(Heading::Down), Some(Heading::Right), None];
            notes.each(FirstLetter, letters.map(|letter| letter == step.letter));
        }
    }

    fn arrival(&mut self, game: &Game, step: Step, before: Option<Step>) {
        let (notes, head, heading) = (&mut self.notes, game.head(), game.heading());
        let after = |event| before.is_some_and(|before| before.event == event);
        let (eats, last) = (step.event == Event::Eats, game.steps() == MOVES);
        for edge in Heading::ALL.into_iter().filter(|&edge| head.is_on_edge(edge)) {
            notes.variant_if(RunsAlong, edge as usize, edge != heading);
            notes.variant_if(EatsOnEdge, edge as usize, eats);
            if let Some(corner) = head.corner() {
                notes.variant(EntersCorner, corner);
                notes.variant_if(EatsInCorner, corner, eats);
            }
        }
        if eats {
            notes.variant(EatsHeading, heading as usize);
            let cleared = game.pellets().is_empty();
            notes.each(EatsWhen, [before.is_none(), last, after(Event::Eats), step.turns, cleared]);
        } else if step.event == Event::FollowsTail {
            notes.variant(FollowsHeading, heading as usize);
            notes.variant(FollowsLength, loop_class(game.body().len()));
            let again = after(Event::FollowsTail);
            notes.each(FollowsWhen, [last, after(Event::Eats), again, step.letter.is_none()]);
        } else {
            let left_earlier = game.trail().iter().rev().nth(game.body().len() + 1);
            notes.when(TrailsTail, left_earlier == Some(&head) && !after(Event::Eats));
        }
        notes.when(CrossesEaten, !eats && self.board.pellets().contains(head));
        notes.each(CrossesStart, self.board.snake().map(|cell| cell == head));
        notes.when(PastRowEnd, head.column as usize >= self.board.width(head.row as usize));
        if let Some((_, previous)) = &self.previous {
            notes.when(LeaksPellet, eats && !previous.pellets().contains(head));
            notes.when(LeaksBody, previous.occupied().contains(head));
        }
    }

    fn death(&mut self, game: &Game, step: Step, before: Option<Step>) {
        let (notes, head, heading) = (&mut self.notes, game.head(), game.heading());
        let (way, pellets) = (heading as usize, game.pellets());
        let cause = match step.event {
            Event::HitsWall => {
                notes.variant_if(WallStraight, way, step.letter.is_none());
                notes.variant_if(WallTurning, way, step.turns);
                if let Some(corner) = head.corner() {
                    notes.variant(
                        if heading.is_vertical() { CornerEnd } else { CornerSide },
                        corner,
                    );
                }
                let across = head.across(heading);
                let kind = if pellets.contains(across) { PelletAcross } else { BlankAcross };
                notes.variant_if(kind, way, !game.occupied().contains(across));
                let adjoining = head.in_adjoining_row(heading);
                let has_pellet_adjoining = adjoining.is_some_and(|cell| pellets.contains(cell));
                notes.variant_if(PelletAdjoining, way % 2, has_pellet_adjoining);
                way
            }
            Event::Reverses => {
                notes.variant(Reverses, way);
                if let Some(before) = before {
                    notes.each(ReversesAfter, [before.turns, before.letter.is_none()]);
                }
                4
            }
            _ => {
                let (bitten, segment) = (game.ahead(), game.segment_ahead().unwrap_or_default());
                notes.variant(BitesHeading, way);
                notes.variant(BitesSegment, loop_class(segment));
                notes.when(BitesBeforeTail, segment == game.body().len());
                let start = self.board.snake().contains(&bitten);
                let eaten = self.board.pellets().contains(bitten);
                notes.each(BitesOn, [start, eaten, !start && !eaten]);
                notes.when(BitesStraight, step.letter.is_none());
                5
            }
        };
        match game.steps() {
            // Neither the left wall nor a bite is within reach of the first step.
            1 => notes.each(DiesFirst, [0, 1, 3, 4].map(|possible| possible == cause)),
            MOVES => notes.variant(DiesLast, cause),
            _ => notes.variant(DiesMidway, cause),
        }
        notes.variant_if(DiesFed, cause, before.is_some_and(|step| step.event == Event::Eats));
        notes.variant_if(DiesLong, cause, START_LENGTH + game.eaten() >= 10);
        let in_column = (0..SIDE).any(|row| pellets.row(row) >> head.column & 1 == 1);
        notes.each(PelletInLine, [pellets.row(head.row as usize) != 0, in_column]);
    }

    fn ending(&mut self, game: &Game, moves: &Moves) {
        let notes = &mut self.notes;
        notes.when(OnlyO, moves.iter().all(Option::is_none));
        let score = [1, 2, 3, 10, 19].into_iter().filter(|&least| game.eaten() >= least).count();
        if game.death().is_some() {
            notes.variant(Dies, score);
            if let Some(letter) = moves.get(game.steps()) {
                let event = game.foresee(letter.unwrap_or(game.heading()));
                notes.each(SkipsLetter, [event == Event::Moves, event == Event::Eats]);
            }
        } else {
            notes.variant_if(Survives, score, game.eaten() < MOVES);
            notes.when(EatsTwenty, game.eaten() == MOVES);
            notes.variant_if(StopsAtWall, game.heading() as usize, !game.ahead().is_on_board());
        }
    }

    /// Notes what would go wrong in `game` if state were left over from the game before.
    fn carry_over(&mut self, game: &Game, moves: &Moves) {
        let notes = &mut self.notes;
        let Some((previous_moves, previous)) = &self.previous else {
            return notes.variant(FirstGame, died(game));
        };
        notes.variant(Sequence, died(game) * 2 + died(previous));
        let turned = previous.heading() != Heading::Right;
        notes.variant_if(LeaksHeading, previous.heading() as usize, turned && moves[0].is_none());
        notes.when(LeaksGap, previous.trail().iter().any(|&cell| game.pellets().contains(cell)));
        notes.when(LeaksScore, previous.eaten() > 0 && game.death().is_none());
        notes.when(LeaksLetters, previous.steps() < MOVES);
        notes.when(SameGame, *previous_moves == moves);
    }
}

fn died(game: &Game) -> usize {
    game.death().is_some().into()
}

/// The class of a loop by its number of cells, which is even: 4, 6, 8, 10 to 14, or more.
fn loop_class(cells: usize) -> usize {
    [6, 8, 10, 16].into_iter().filter(|&least| cells >= least).count()
}
