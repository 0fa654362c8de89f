//! The reference solver: one walk that counts entries and notes situations.

use super::format;
use super::maze::{Hand, Maze, Move, Turn};
use super::situations::{CORNERS, Event, Single};
use super::surface::{Border, FACES, Heading, Place, Pose};
use crate::Solved;
use crate::situation::SituationSet;

pub(super) fn solve(maze: &Maze) -> Solved {
    let mut observer = Observer {
        maze,
        counts: vec![0; maze.open.len()],
        seen: SituationSet::default(),
        borders_crossed: 0,
        just_crossed: None,
    };
    let (mut steps, mut last_heading) = (0, maze.start.heading);
    let (mut straight, mut longest_straight) = (0, 0);
    let home = maze.start.place;
    // Taking each step apart keeps it in registers; copying it whole doubles the time.
    for Move { from, turn, to: Pose { place: Place { face, row, column }, heading } } in maze.walk()
    {
        steps += 1;
        last_heading = heading;
        straight = (straight + 1) * u32::from(turn == Turn::Ahead);
        longest_straight = longest_straight.max(straight);
        observer.counts[maze.surface.index(Place { face, row, column })] += 1;
        if !maze.surface.is_inner(from.place) {
            observer.step_from_border(Move { from, turn, to: maze.surface.ahead(from) });
        }
        if row == home.row && column == home.column && face != home.face {
            observer.single(Single::PassesTwin, true);
            observer.single(Single::PassesTwinAligned, heading == maze.start.heading);
        }
    }
    observer.extent(steps);
    observer.single(Single::LongStraight, longest_straight > 256);
    observer.cells();
    observer.landmarks();
    match maze.walk().next() {
        Some(first) => {
            observer.start(first);
            observer.ending(first, home.facing(last_heading), steps);
        }
        None => {
            observer.single(Single::NoStep, true);
            observer.single(Single::NoStepN1, maze.surface.n == 1);
            observer.single(Single::NoStepInside, maze.surface.is_inner(home));
            let at_edge =
                maze.surface.n > 1 && !maze.surface.is_inner(home) && maze.passage_count() > 1;
            observer.single(Single::NoStepAtEdge, at_edge);
        }
    }
    Solved { answer: format::answer(maze, &observer.counts), situations: observer.seen }
}

struct Observer<'a> {
    maze: &'a Maze,
    counts: Vec<u8>,
    seen: SituationSet,
    /// One bit for each [`Border::number`].
    borders_crossed: u32,
    /// The previous step's border and index, if it crossed an edge.
    just_crossed: Option<(Border, usize)>,
}

impl Observer<'_> {
    fn note(&mut self, event: Event, happened: bool) {
        if happened {
            self.seen.insert(event.index());
        }
    }

    fn single(&mut self, single: Single, happened: bool) {
        self.note(Event::Single(single), happened);
    }

    fn step_from_border(&mut self, step: Move) {
        let &Maze { surface, hand, .. } = self.maze;
        let (place, last) = (step.from.place, surface.n - 1);
        self.single(Single::Count4AtEdge, self.counts[surface.index(place)] == 4);
        if let Some((border, index)) = self.just_crossed.take() {
            self.note(Event::AfterCrossing(step.turn, hand), true);
            self.note(
                Event::Crossing(border, hand),
                step.turn == Turn::Toward && index * 2 != last,
            );
            if step.crossing().is_some() {
                let faces = [border.face, place.face, step.to.place.face];
                let is_this = |corner: &[usize; 3]| corner.iter().all(|face| faces.contains(face));
                if let Some(corner) = CORNERS.iter().position(is_this) {
                    self.note(Event::RoundsCorner(corner), true);
                }
            }
        }
        let arrived = step.from.turned(4 - hand.quarters(step.turn));
        for &refused in &Turn::ALL[..step.turn as usize] {
            let felt = arrived.turned(hand.quarters(refused));
            let event = Event::WallAcross(Border { face: place.face, side: felt.heading });
            if !self.seen.contains(event.index()) && surface.ahead(felt).place.face != place.face {
                self.note(event, self.maze.is_open(surface.mirrored_landing(felt)));
            }
        }
        if let Some(border) = step.crossing() {
            let index = place.along(border.side);
            self.just_crossed = Some((border, index));
            self.borders_crossed |= 1 << border.number();
            self.note(Event::CrossesBy(step.turn, hand), true);
            if last > 0 {
                self.single(Single::CentreCrossing, index * 2 == last);
                let lands_at = step.to.place.along(border.across().side);
                self.single(Single::N100Reversed, (index, lands_at) == (0, 99));
                let at_end = Event::CrossingAtEnd { border, last: index == last };
                self.note(at_end, index == 0 || index == last);
            }
        }
    }

    fn extent(&mut self, steps: usize) {
        let n = self.maze.surface.n;
        let faces = (0..FACES).filter(|face| self.borders_crossed >> (face * 4) & 15 != 0).count();
        for (single, size) in [(Single::N1, 1), (Single::N2, 2), (Single::N3, 3)] {
            self.single(single, n == size && faces >= 3);
        }
        if faces == FACES && n > 3 {
            self.single(if n % 2 == 1 { Single::Odd } else { Single::Even }, true);
            self.single(Single::N99, n == 99);
            self.single(Single::N100, n == 100);
        }
        let crossed = self.borders_crossed.count_ones() as usize;
        self.single(Single::AllCrossings, crossed == Border::COUNT);
        self.single(Single::OneFace, steps > 0 && crossed == 0);
        self.single(Single::TwoSteps, steps == 2);
        self.single(Single::TwoStepsAcross, steps == 2 && crossed > 0);
        self.single(Single::TwoStepsOnFace, steps == 2 && crossed == 0);
        self.single(Single::LongerThanCells, steps > self.counts.len());
        self.single(Single::Longest, steps > 70_000);
    }

    fn cells(&mut self) {
        let maze = self.maze;
        let start = maze.surface.index(maze.start.place);
        let (before, after) = (&self.counts[..start], &self.counts[start + 1..]);
        let occurs = [1, 2, 3, 4].map(|count| before.contains(&count) || after.contains(&count));
        let singles = [Single::Count1, Single::Count2, Single::Count3, Single::Count4];
        singles.into_iter().zip(occurs).for_each(|(single, occurs)| self.single(single, occurs));
        let cells = maze.open.iter().zip(&self.counts);
        let unvisited = cells.fold(false, |any, (&open, &count)| any | (open & (count == 0)));
        self.single(Single::Unvisited, unvisited && self.counts[start] > 0);
        if maze.surface.n > 1 {
            for face in maze.open.chunks(maze.open.len() / FACES) {
                self.single(Single::SolidFace, !face.contains(&true));
                self.single(Single::OpenFace, !face.contains(&false));
            }
        }
    }

    /// Notes the particular cells that the walk enters.
    fn landmarks(&mut self) {
        let &Maze { surface, start, .. } = self.maze;
        let is_entered = |place| self.counts[surface.index(place)] > 0;
        let last_cell = surface.n == 100 && self.counts.last() != Some(&0);
        let look_alikes = [
            (Single::PassesSameDigits, surface.with_same_digits(start.place, 0)),
            (Single::PassesSameDigitsFrom1, surface.with_same_digits(start.place, 1)),
            (Single::PassesSameLowBits, surface.with_same_low_bits(start.place)),
        ];
        for (single, passed) in look_alikes.map(|(single, at)| (single, at.is_some_and(is_entered)))
        {
            self.single(single, passed);
        }
        self.single(Single::N100LastCell, last_cell);
    }

    fn start(&mut self, first: Move) {
        let maze = self.maze;
        let &Maze { surface, start, .. } = maze;
        let around = surface.neighbours(start.place);
        let across = around.map(|next| surface.n > 1 && next.face != start.place.face);
        for side in Heading::ALL {
            self.note(Event::StartSide(side), across[side as usize]);
        }
        self.note(Event::StartFace(start.place.face), true);
        self.single(Single::StartInside, surface.is_inner(start.place));
        self.single(Single::StartInCorner, across.iter().filter(|&&across| across).count() == 2);
        let cell = surface.index(start.place);
        self.single(Single::StartFirstCell, surface.n > 1 && cell == 0);
        self.single(Single::StartLastCell, surface.n > 1 && cell + 1 == surface.cell_count());
        let wall = maze.beside_start(Turn::Toward).place;
        self.single(Single::StartWallAcross, wall.face != start.place.face && !maze.is_open(wall));
        let dead_end = around.into_iter().filter(|&next| maze.is_open(next)).count() == 1;
        self.single(Single::StartInDeadEnd, dead_end);
        self.single(Single::FirstStepCrosses, first.crossing().is_some());
        self.single(Single::OnlyExitCrosses, dead_end && first.crossing().is_some());
        self.single(Single::FirstStepAhead, first.turn == Turn::Ahead);
        self.single(Single::FirstStepAway, first.turn == Turn::Away);
        self.single(Single::FirstStepBack, first.turn == Turn::Back);
        let turned = Event::FirstTurnOnFace { back: first.turn == Turn::Back, hand: maze.hand };
        let turns = matches!(first.turn, Turn::Away | Turn::Back);
        self.note(turned, turns && first.crossing().is_none());
        let wrapped = surface.wrapped_neighbours(start.place);
        self.single(Single::WrapLooksTrapped, !wrapped.into_iter().any(|next| maze.is_open(next)));
    }

    fn ending(&mut self, first: Move, arrival: Pose, steps: usize) {
        let maze = self.maze;
        let &Maze { surface, start, hand, .. } = maze;
        let came_from = surface.ahead(arrival.turned(2)).place;
        let first_cell = |pose, hand| maze.walk_from(pose, hand).next().map(|step| step.to.place);
        self.single(Single::LastStepCrosses, came_from.face != start.place.face);
        self.single(Single::ReturnsAligned, arrival.heading == start.heading);
        self.single(Single::ReturnsTurned, arrival.heading != start.heading);
        self.single(Single::ReturnsByLoop, came_from != first.to.place);
        self.single(Single::WallUnwalked, first_cell(arrival, hand) != Some(first.to.place));

        // The other hand, leaving by the way that this one came back, walks the same cells.
        let matters = first_cell(start, hand.other()) != Some(came_from)
            && self.answer_changes(start, hand.other(), steps);
        let single = if hand == Hand::Left { Single::LeftMatters } else { Single::RightMatters };
        self.single(single, matters);

        // A quarter turn away from the wall never changes the first step; the other two can.
        let matters = [Turn::Toward, Turn::Back].into_iter().all(|turn| {
            let turned = start.turned(hand.quarters(turn));
            first_cell(turned, hand) != Some(first.to.place)
                && self.answer_changes(turned, hand, steps)
        });
        self.note(Event::HeadingMatters(start.heading, hand), matters);
        self.single(Single::LateStart, matters && surface.index(start.place) >= 1 << 15);
    }

    /// Whether another walk gives other counts than this one, which has `steps` steps.
    fn answer_changes(&self, start: Pose, hand: Hand, steps: usize) -> bool {
        let mut unspent = self.counts.clone();
        let mut taken = 0;
        for step in self.maze.walk_from(start, hand) {
            let count = &mut unspent[self.maze.surface.index(step.to.place)];
            if *count == 0 {
                return true;
            }
            *count -= 1;
            taken += 1;
        }
        taken != steps
    }
}
