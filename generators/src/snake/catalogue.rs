//! Fresh sparse inputs for the shrinker. Deleting from a failing input cannot turn a long loop
//! into a short one elsewhere, so it often stalls above the fewest pellets that show a mistake.

use std::collections::HashSet;
use std::sync::OnceLock;

use casesmith_checkers::Rules;
use casesmith_checkers::situation::SituationSet;
use casesmith_checkers::snake::{
    Board, Cell, Event, Game, Heading, Input, MOVES, Moves, SIDE, Snake,
};

use super::goals::{self, EVERY_GOAL};
use super::profiles::any_head;
use super::shrink::weight;
use super::walker::Layout;
use crate::candidates::Candidates;
use crate::source::Source;

/// The most pellets at which the catalogue tells endings apart finely. Most mistakes need no more.
const FEW_PELLETS: usize = 2;
const MOST_GAMES: usize = 2;

/// Inputs of one game and then of two, each by rising number of pellets.
pub fn fresh_games(input: &Input) -> Candidates<'_, Input> {
    let size = (input.games.len(), input.board.pellets().len());
    let singles = (0..=MOVES).map(|pellets| (1, pellets));
    let pairs = (0..=FEW_PELLETS).map(|pellets| (MOST_GAMES, pellets));
    let trimming_matters = input.board.short_rows() > 0;
    let entries =
        singles.chain(pairs).take_while(move |&listed| listed <= size).flat_map(catalogue);
    Box::new(entries.flat_map(move |entry| {
        let trimmed = || Input { board: entry.board.with_widths(|_| 0), ..entry.clone() };
        std::iter::once(entry.clone()).chain(trimming_matters.then(trimmed))
    }))
}

/// The inputs with this many games and pellets, which are drawn on first use.
fn catalogue((games, pellets): (usize, usize)) -> &'static [Input] {
    static CATALOGUES: [[OnceLock<Vec<Input>>; MOVES + 1]; MOST_GAMES] =
        [const { [const { OnceLock::new() }; MOVES + 1] }; MOST_GAMES];
    CATALOGUES[games - 1][pellets].get_or_init(|| build_catalogue(games, pellets))
}

/// Draws many inputs, and keeps from the lightest on those that show something new.
fn build_catalogue(games: usize, pellets: usize) -> Vec<Input> {
    let mut source = Source::new("snake catalogue", games as u64, pellets as u64);
    let fine = games == 1 && pellets <= FEW_PELLETS;
    let draws = if fine { 4000 } else { 1000 };
    let mut inputs: Vec<_> = (0..draws).filter_map(|_| draw(&mut source, games, pellets)).collect();
    inputs.sort_by_cached_key(weight);
    let (mut covered, mut endings) = (SituationSet::default(), HashSet::new());
    inputs.retain(|input| {
        let situations = Snake::solve(input).situations;
        let is_novel = !situations.is_subset(&covered);
        covered.add_all(&situations);
        let ends = input.games.iter().map(|moves| Ending::of(&input.board, moves, fine));
        endings.insert(ends.collect::<Vec<_>>()) || is_novel
    });
    inputs
}

fn draw(source: &mut Source, games: usize, pellets: usize) -> Option<Input> {
    let mut layout = Layout::new(any_head(source));
    let mut plan = |_| {
        let missing = pellets.saturating_sub(layout.board().pellets().len());
        // One pellet fewer leaves room for one beyond a wall, or for one after a loop.
        let meals = source.pick(&[missing, missing, missing.saturating_sub(1)]);
        let goal = source.weighted(EVERY_GOAL);
        let mut moves = goals::plan(source, &mut layout, (goal, meals), 1);
        if source.chance(7, 8) {
            let played = Game::played(&layout.board(), &moves).steps();
            moves[played..].fill(None);
        }
        moves
    };
    let games = (0..games).map(&mut plan).collect();
    let width = source.weighted(&[(15, SIDE), (1, 0)]);
    let board = layout.board().with_widths(|_| width);
    (board.pellets().len() == pellets).then_some(Input { board, games })
}

/// How a game ends. Situations name these traits one or two at a time; mistakes combine them.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Ending {
    death: Option<Event>,
    on_last_step: bool,
    just_ate: bool,
    /// The place in the snake of the cell ahead.
    segment: Option<usize>,
    /// The heading of the last step into the cell that the tail left, and whether it is step 20.
    follows_tail: Option<(Heading, bool)>,
    detail: Option<Detail>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Detail {
    heading: Heading,
    wall_corner: Option<usize>,
    by_o: bool,
    /// Whether a pellet lies across the board, and in the adjoining row.
    far_pellets: [bool; 2],
}

impl Ending {
    fn of(board: &Board, moves: &Moves, fine: bool) -> Self {
        let (mut game, mut follows_tail) = (Game::new(board), None);
        while !game.is_over() {
            if game.step(moves[game.steps()]) == Event::FollowsTail && fine {
                follows_tail = Some((game.heading(), game.steps() == MOVES));
            }
        }
        let (head, heading, death) = (game.head(), game.heading(), game.death());
        let at_wall = !game.ahead().is_on_board();
        let is_far_pellet =
            |cell: Option<Cell>| at_wall && cell.is_some_and(|at| game.pellets().contains(at));
        Self {
            death,
            on_last_step: game.steps() == MOVES,
            just_ate: board.pellets().contains(head),
            segment: game.body().iter().position(|&cell| death.is_some() && cell == game.ahead()),
            follows_tail,
            detail: (fine && follows_tail.is_none()).then(|| Detail {
                heading,
                wall_corner: head.corner().filter(|_| at_wall),
                by_o: moves[game.steps() - 1].is_none(),
                far_pellets: [Some(head.across(heading)), head.in_adjoining_row(heading)]
                    .map(is_far_pellet),
            }),
        }
    }
}
