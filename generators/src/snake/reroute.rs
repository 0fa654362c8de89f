//! The passes that make a game shorter or plainer, moving its pellets along with its steps.

use casesmith_checkers::snake::{
    Cell, Cells, Event, Game, Heading, Input, Letter, MOVES, Moves, SIDE,
};

use super::shrink::{SHORTEST_GAME, written_like};
use crate::candidates::Candidates;

#[derive(Debug, Clone, Copy)]
struct RouteStep {
    heading: Heading,
    /// Whether the step is written as a letter even where `O` would do.
    spelled_out: bool,
    eats: bool,
}

/// One game of an input, as the steps that it plays.
#[derive(Debug, Clone)]
struct Route<'a> {
    input: &'a Input,
    game: usize,
    start: Cell,
    steps: Vec<RouteStep>,
    /// The letters after its death.
    skipped: &'a [Letter],
    /// The pellets that this game leaves.
    uneaten: Cells,
}

impl<'a> Route<'a> {
    fn new(input: &'a Input, game: usize) -> Self {
        let (mut played, mut steps) = (Game::new(&input.board), Vec::new());
        while !played.is_over() {
            let letter = input.games[game][played.steps()];
            let spelled_out = letter == Some(played.heading());
            let eats = played.step(letter) == Event::Eats;
            steps.push(RouteStep { heading: played.heading(), spelled_out, eats });
        }
        let (start, skipped) = (input.board.head(), &input.games[game][played.steps()..]);
        Self { input, game, start, steps, skipped, uneaten: *played.pellets() }
    }

    fn edited(&self, edit: impl FnOnce(&mut Vec<RouteStep>)) -> Self {
        let mut route = self.clone();
        edit(&mut route.steps);
        route
    }

    fn end(&self) -> Cell {
        self.steps.iter().fold(self.start, |cell, step| cell.next(step.heading))
    }

    /// The edited route from the same start, and moved so that it ends at the same place.
    fn variants(&self, edit: impl FnOnce(&mut Vec<RouteStep>)) -> [Self; 2] {
        let route = self.edited(edit);
        let (old, new) = (self.end(), route.end());
        let start = self.start.shifted(old.row - new.row, old.column - new.column);
        [Self { start, ..route.clone() }, route]
    }

    /// The input with this route, unless its start is off the board. It is filled up with `O`.
    fn build(self) -> Option<Input> {
        let (mut cell, mut heading, mut pellets) = (self.start, Heading::Right, self.uneaten);
        let mut moves: Moves = [None; MOVES];
        for (letter, step) in moves.iter_mut().zip(&self.steps) {
            *letter = (step.spelled_out || step.heading != heading).then_some(step.heading);
            (cell, heading) = (cell.next(step.heading), step.heading);
            if step.eats {
                pellets.insert(cell);
            }
        }
        moves
            .iter_mut()
            .skip(self.steps.len())
            .zip(self.skipped)
            .for_each(|(to, from)| *to = *from);
        let board = written_like(&self.input.board, self.start, pellets)?;
        let mut games = self.input.games.clone();
        games[self.game] = moves;
        Some(Input { board, games })
    }
}

fn for_each_game<'a>(
    input: &'a Input,
    propose: fn(&Route<'a>) -> Vec<Route<'a>>,
) -> Candidates<'a, Input> {
    let games = (0..input.games.len()).filter(|&game| input.games[game] != SHORTEST_GAME);
    Box::new(games.flat_map(move |game| propose(&Route::new(input, game))).filter_map(Route::build))
}

/// Keeps the first steps, and then goes straight on or takes one other step, which may be fatal.
pub fn end_sooner(input: &Input) -> Candidates<'_, Input> {
    for_each_game(input, |route| {
        let mut routes = Vec::new();
        for kept in 0..=route.steps.len() {
            let cut = Route { skipped: &[], ..route.edited(|steps| steps.truncate(kept)) };
            let ahead = cut.steps.last().map_or(Heading::Right, |step| step.heading);
            for heading in Heading::ALL.into_iter().filter(|&heading| heading != ahead) {
                let turn = RouteStep { heading, spelled_out: false, eats: false };
                routes.push(cut.edited(|steps| steps.push(turn)));
            }
            routes.push(cut);
        }
        let fewer_skipped = |kept| Route { skipped: &route.skipped[..kept], ..route.clone() };
        routes.extend((1..route.skipped.len()).map(fewer_skipped));
        routes
    })
}

/// Leaves out a run of steps.
pub fn skip_steps(input: &Input) -> Candidates<'_, Input> {
    for_each_game(input, |route| {
        let (length, mut routes) = (route.steps.len(), Vec::new());
        for run in [8, 4, 2, 1] {
            for at in 0..(length + 1).saturating_sub(run) {
                routes.extend(route.variants(|steps| drop(steps.drain(at..at + run))));
            }
        }
        routes
    })
}

/// Leaves out a step from each of two opposite legs, which takes two cells from a loop. A snake
/// that is to close the loop as before must then go without two of its pellets.
pub fn tighten_loops(input: &Input) -> Candidates<'_, Input> {
    for_each_game(input, |route| {
        let heading = |at: usize| route.steps[at].heading;
        let starts_leg = |&at: &usize| at == 0 || heading(at) != heading(at - 1);
        let legs = || (0..route.steps.len()).filter(starts_leg);
        let meals = route.steps.iter().filter(|step| step.eats).count();
        let mut routes = Vec::new();
        for first in legs() {
            for second in
                legs().filter(|&at| at > first && heading(at) == heading(first).opposite())
            {
                for meals in [meals.saturating_sub(2), meals] {
                    routes.push(route.edited(|steps| {
                        steps.remove(second);
                        steps.remove(first);
                        steps.iter_mut().enumerate().for_each(|(at, it)| it.eats = at < meals);
                    }));
                }
            }
        }
        routes
    })
}

/// Writes `O` where it can, and takes turns out of the path.
pub fn straighten(input: &Input) -> Candidates<'_, Input> {
    for_each_game(input, |route| {
        let plain =
            |steps: &mut [RouteStep]| steps.iter_mut().for_each(|it| it.spelled_out = false);
        let mut routes = vec![route.edited(|steps| plain(steps))];
        let mut start = 0;
        let mut before = Heading::Right;
        let legs: Vec<_> = route.steps.chunk_by(|a, b| a.heading == b.heading).collect();
        for (index, leg) in legs.iter().enumerate() {
            let (end, next) = (start + leg.len(), legs.get(index + 1));
            routes.extend((start..end).map(|at| route.edited(|all| plain(&mut all[at..=at]))));
            for heading in [Some(before), next.map(|leg| leg[0].heading)].into_iter().flatten() {
                routes.extend(route.variants(|steps| {
                    steps[start..end].iter_mut().for_each(|step| step.heading = heading);
                }));
            }
            routes.extend(next.map(|next| {
                route.edited(|steps| steps[start..end + next.len()].rotate_left(leg.len()))
            }));
            (start, before) = (end, leg[0].heading);
        }
        routes
    })
}

/// Moves a game towards the wall that it last faces, or the one that it would face without its
/// last turn, so that it ends there sooner and with an `O`.
pub fn slide(input: &Input) -> Candidates<'_, Input> {
    for_each_game(input, |route| {
        let shortened = route.edited(|steps| steps.truncate(steps.len() - 1));
        let mut routes = Vec::new();
        for route in [&shortened, route] {
            let heading = route.steps.last().map_or(Heading::Right, |step| step.heading);
            let starts = std::iter::successors(Some(route.start), |cell| Some(cell.next(heading)));
            let starts: Vec<_> = starts.take(SIDE).collect();
            routes.extend(starts.into_iter().rev().map(|start| Route { start, ..route.clone() }));
        }
        routes
    })
}
