//! What a planned game is meant to do.

use casesmith_checkers::snake::{Cell, Event, Game, Heading, MOVES, Moves, SIDE, START_LENGTH};

use super::walker::{Layout, Walker};
use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Survive,
    /// The snake survives, and has steps left after its last pellet.
    EatEarly,
    /// The snake goes to an edge or a corner and lives.
    TouchEdge,
    HitWall,
    Reverse,
    /// The snake closes a loop: onto its body, onto its tail, or behind it.
    Coil,
    /// The snake closes the widest loop that it can fill.
    Ring,
}

/// Goals, each as likely as its weight.
pub type Mix = &'static [(usize, Goal)];

pub const EVERY_GOAL: Mix = &[
    (2, Goal::Survive),
    (3, Goal::TouchEdge),
    (6, Goal::HitWall),
    (2, Goal::Reverse),
    (7, Goal::Coil),
];

/// Picks how many pellets a game should try to eat; the extremes are the likeliest.
pub fn pellets_to_eat(source: &mut Source) -> usize {
    let (few, any) = (source.range(3..=8), source.range(9..=MOVES - 2));
    source.weighted(&[(4, 0), (4, 1), (3, 2), (6, few), (2, any), (1, MOVES - 1), (2, MOVES)])
}

/// Plans a game and lays the board around it. Earlier games may have made the goal impossible,
/// so the last of the `attempts` stands, however it went.
pub fn plan(
    source: &mut Source,
    layout: &mut Layout,
    (goal, meals): (Goal, usize),
    attempts: usize,
) -> Moves {
    let mut walker = Walker::new(source, *layout);
    for attempt in 1..=attempts {
        if pursue(&mut walker, goal, meals) || attempt == attempts {
            break;
        }
        walker = Walker::new(source, *layout);
    }
    let moves;
    (*layout, moves) = walker.finish();
    moves
}

/// Plans a game that follows `earlier` for a while, so that a rare long path gets other endings.
pub fn branch(source: &mut Source, layout: &mut Layout, earlier: &Moves, goal: Goal) -> Moves {
    let mut walker = Walker::new(source, *layout);
    let shared = MOVES - 1 - walker.source.below(MOVES) * walker.source.below(MOVES) / MOVES;
    for letter in &earlier[..shared] {
        walker.step(letter.unwrap_or(walker.game.heading()), false);
    }
    pursue(&mut walker, goal, MOVES);
    let moves;
    (*layout, moves) = walker.finish();
    moves
}

/// Steers the game towards the goal, and returns whether it got there.
fn pursue(walker: &mut Walker<'_>, goal: Goal, meals: usize) -> bool {
    if walker.game.is_over() {
        return false;
    }
    // Half the cells of the widest loop that this snake fills. An even snake meets its tail there.
    let widest_half = ((START_LENGTH + meals.min(MOVES - 1)) / 2).max(2);
    match goal {
        Goal::Survive => {
            walker.walk(MOVES, meals, None);
            walker.game.steps() == MOVES && walker.game.eaten() == meals
        }
        Goal::EatEarly => {
            let until = pick_step(walker, fewest_steps(&walker.game, meals), MOVES - 2);
            walker.walk(until, meals, None);
            walker.game.eaten() == meals && pursue(walker, Goal::Survive, meals)
        }
        Goal::TouchEdge => {
            let reached = approach_wall(walker, meals, MOVES).is_some();
            walker.walk(MOVES, meals, None);
            reached
        }
        Goal::HitWall => hit_wall(walker, meals),
        Goal::Reverse => {
            let until = pick_step(walker, fewest_steps(&walker.game, meals), MOVES - 1);
            walker.walk(until, meals, None);
            walker.step(walker.game.heading().opposite(), false).is_some()
        }
        Goal::Coil => {
            let (tighter, wider) =
                (walker.source.range(2..=widest_half), widest_half + walker.source.range(1..=2));
            let half = walker.source.weighted(&[(5, widest_half), (3, tighter), (2, wider)]);
            coil(walker, meals, 2 * half)
        }
        Goal::Ring => coil(walker, meals, 2 * widest_half),
    }
}

/// The step by which a snake could have eaten `meals` pellets.
fn fewest_steps(game: &Game, meals: usize) -> usize {
    game.steps() + meals.saturating_sub(game.eaten())
}

/// Picks the earliest step, the latest, or one between.
fn pick_step(walker: &mut Walker<'_>, earliest: usize, latest: usize) -> usize {
    let earliest = earliest.min(latest);
    let between = walker.source.range(earliest..=latest);
    walker.source.pick(&[earliest, between, latest])
}

/// Walks to a cell on an edge within `latest` steps, and returns that edge.
fn approach_wall(walker: &mut Walker<'_>, meals: usize, latest: usize) -> Option<Heading> {
    let (head, now, source) = (walker.game.head(), walker.game.steps(), &mut *walker.source);
    let wall = source.pick(&Heading::ALL);
    let sides = Heading::ALL.map(|way| (usize::from(way.is_vertical() != wall.is_vertical()), way));
    let along = source.weighted(&sides);
    let anywhere = Cell::at(source.below(SIDE), source.below(SIDE));
    let mut target = source.pick(&[head, anywhere, head.pushed_to(along)]).pushed_to(wall);
    if now + head.distance(target) > latest {
        target = head.pushed_to(wall);
    }
    let earliest = (now + head.distance(target)).max(fewest_steps(&walker.game, meals));
    let mut until = pick_step(walker, earliest, latest);
    // Every path between two cells has the same parity, so the time or the place must give.
    if (until - now + head.distance(target)) % 2 == 1 {
        if target.next(along).is_on_board() {
            target = target.next(along);
        } else {
            until = if until < latest { until + 1 } else { until - 1 };
        }
    }
    walker.walk(until, meals, Some((target, 0)));
    walker.game.head().is_on_edge(wall).then_some(wall)
}

fn hit_wall(walker: &mut Walker<'_>, meals: usize) -> bool {
    let Some(wall) = approach_wall(walker, meals, MOVES - 1) else { return false };
    // A solution that reads one of these for the cell off the board will eat, and keep its tail.
    let head = walker.game.head();
    for far_cell in [Some(head.across(wall)), head.in_adjoining_row(wall)].into_iter().flatten() {
        let pellet = walker.source.chance(1, 2);
        walker.layout.settle(far_cell, pellet);
    }
    walker.step(wall, false).is_some()
}

fn coil(walker: &mut Walker<'_>, meals: usize, perimeter: usize) -> bool {
    let meals = meals.min(MOVES - 1);
    let earliest = (fewest_steps(&walker.game, meals) + 1).max(perimeter - 2);
    let closing = pick_step(walker, earliest, MOVES);
    let Some(anchor_index) = (closing + START_LENGTH - 1).checked_sub(perimeter) else {
        return false;
    };
    let lead_in = closing.saturating_sub(perimeter);
    let early_meals = walker.source.range(meals.saturating_sub(perimeter - 1)..=meals);
    walker.walk(lead_in, early_meals, None);
    let Some(&anchor) = walker.game.trail().get(anchor_index) else { return false };
    walker.walk(closing - 1, meals, Some((anchor, 1)));
    let as_long_as_planned = walker.game.eaten() == meals;
    let Some(mut event) = walker.enter(anchor) else { return false };
    let laps = walker.source.pick(&[0, 0, 1, 3, MOVES]);
    for _ in 0..laps {
        if event == Event::FollowsTail {
            event = walker.enter(walker.game.body()[0]).unwrap_or(Event::Moves);
        }
    }
    let next_goal =
        walker.source.pick(&[Goal::Survive, Goal::Survive, Goal::Reverse, Goal::HitWall]);
    let extra_meals = walker.source.pick(&[0, 0, 1]);
    pursue(walker, next_goal, meals + extra_meals);
    as_long_as_planned
}
