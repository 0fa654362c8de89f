//! What a planned game is meant to do.

use casesmith_checkers::snake::{Cell, Event, Game, Heading, MOVES, Moves, SIDE, START_LENGTH};

use super::walker::{Layout, Walker};
use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plot {
    Survive,
    /// Survives, and has steps left after its last pellet.
    EatEarly,
    /// Goes to an edge or a corner and lives.
    Graze,
    HitWall,
    Reverse,
    /// Closes a loop: onto its body, onto its tail, or behind it.
    Coil,
    /// Closes the widest loop that the snake can fill.
    Ring,
}

/// Plots, each as likely as its weight.
pub type Mix = &'static [(usize, Plot)];

pub const EVERY_PLOT: Mix = &[
    (2, Plot::Survive),
    (3, Plot::Graze),
    (6, Plot::HitWall),
    (2, Plot::Reverse),
    (7, Plot::Coil),
];

/// How many pellets a game should try to eat; the extremes are the likeliest.
pub fn appetite(source: &mut Source) -> usize {
    let (few, any) = (source.range(3..=8), source.range(9..=MOVES - 2));
    source.weighted(&[(4, 0), (4, 1), (3, 2), (6, few), (2, any), (1, MOVES - 1), (2, MOVES)])
}

/// Plans a game and lays the board around it. Earlier games may have made the plot impossible,
/// so the last of the `attempts` stands, however it went.
pub fn plan(
    source: &mut Source,
    layout: &mut Layout,
    (plot, meals): (Plot, usize),
    attempts: usize,
) -> Moves {
    let mut walker = Walker::new(source, *layout);
    for attempt in 1..=attempts {
        if act(&mut walker, plot, meals) || attempt == attempts {
            break;
        }
        walker = Walker::new(source, *layout);
    }
    let moves;
    (*layout, moves) = walker.finish();
    moves
}

/// Plans a game that follows `earlier` for a while, so that a rare long path gets other endings.
pub fn branch(source: &mut Source, layout: &mut Layout, earlier: &Moves, plot: Plot) -> Moves {
    let mut walker = Walker::new(source, *layout);
    let shared = MOVES - 1 - walker.source.below(MOVES) * walker.source.below(MOVES) / MOVES;
    for letter in &earlier[..shared] {
        walker.step(letter.unwrap_or(walker.game.heading()), false);
    }
    act(&mut walker, plot, MOVES);
    let moves;
    (*layout, moves) = walker.finish();
    moves
}

/// Whether the plot came off.
fn act(walker: &mut Walker<'_>, plot: Plot, meals: usize) -> bool {
    if walker.game.is_over() {
        return false;
    }
    // Half the cells of the widest loop that this snake fills. An even snake meets its tail there.
    let snug = ((START_LENGTH + meals.min(MOVES - 1)) / 2).max(2);
    match plot {
        Plot::Survive => {
            walker.walk(MOVES, meals, None);
            walker.game.steps() == MOVES && walker.game.eaten() == meals
        }
        Plot::EatEarly => {
            let until = moment(walker, fewest_steps(&walker.game, meals), MOVES - 2);
            walker.walk(until, meals, None);
            walker.game.eaten() == meals && act(walker, Plot::Survive, meals)
        }
        Plot::Graze => {
            let reached = approach_wall(walker, meals, MOVES).is_some();
            walker.walk(MOVES, meals, None);
            reached
        }
        Plot::HitWall => hit_wall(walker, meals),
        Plot::Reverse => {
            let until = moment(walker, fewest_steps(&walker.game, meals), MOVES - 1);
            walker.walk(until, meals, None);
            walker.step(walker.game.heading().opposite(), false).is_some()
        }
        Plot::Coil => {
            let (tighter, wider) =
                (walker.source.range(2..=snug), snug + walker.source.range(1..=2));
            let half = walker.source.weighted(&[(5, snug), (3, tighter), (2, wider)]);
            coil(walker, meals, 2 * half)
        }
        Plot::Ring => coil(walker, meals, 2 * snug),
    }
}

/// The step by which a snake could have eaten `meals` pellets.
fn fewest_steps(game: &Game, meals: usize) -> usize {
    game.steps() + meals.saturating_sub(game.eaten())
}

/// The earliest step, the latest, or one between.
fn moment(walker: &mut Walker<'_>, earliest: usize, latest: usize) -> usize {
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
    let mut goal = source.pick(&[head, anywhere, head.pushed_to(along)]).pushed_to(wall);
    if now + head.distance(goal) > latest {
        goal = head.pushed_to(wall);
    }
    let earliest = (now + head.distance(goal)).max(fewest_steps(&walker.game, meals));
    let mut until = moment(walker, earliest, latest);
    // Every path between two cells has the same parity, so the time or the place must give.
    if (until - now + head.distance(goal)) % 2 == 1 {
        if goal.next(along).is_on_board() {
            goal = goal.next(along);
        } else {
            until = if until < latest { until + 1 } else { until - 1 };
        }
    }
    walker.walk(until, meals, Some((goal, 0)));
    walker.game.head().is_on_edge(wall).then_some(wall)
}

fn hit_wall(walker: &mut Walker<'_>, meals: usize) -> bool {
    let Some(wall) = approach_wall(walker, meals, MOVES - 1) else { return false };
    // A solution that reads one of these for the cell off the board will eat, and keep its tail.
    let head = walker.game.head();
    for bait in [Some(head.across(wall)), head.in_adjoining_row(wall)].into_iter().flatten() {
        let pellet = walker.source.chance(1, 2);
        walker.layout.settle(bait, pellet);
    }
    walker.step(wall, false).is_some()
}

fn coil(walker: &mut Walker<'_>, meals: usize, perimeter: usize) -> bool {
    let meals = meals.min(MOVES - 1);
    let earliest = (fewest_steps(&walker.game, meals) + 1).max(perimeter - 2);
    let closing = moment(walker, earliest, MOVES);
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
    let sequel = walker.source.pick(&[Plot::Survive, Plot::Survive, Plot::Reverse, Plot::HitWall]);
    let dessert = walker.source.pick(&[0, 0, 1]);
    act(walker, sequel, meals + dessert);
    as_long_as_planned
}
