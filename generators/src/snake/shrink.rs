//! How big an input is, and the passes that take games, pellets and trimming away.

use std::ops::Range;

use casesmith_checkers::snake::{Board, Cell, Cells, Game, Heading, Input, MOVES, Moves, SIDE};

use crate::candidates::{Candidates, Weight};

/// A game that reverses at once, which is the shortest game on any board.
pub const SHORTEST_GAME: Moves = {
    let mut moves = [None; MOVES];
    moves[0] = Some(Heading::Left);
    moves
};

/// Ranks by games, pellets, steps played, letters other than `O`, and short rows.
pub fn weight(input: &Input) -> Weight {
    let Input { board, games } = input;
    let steps = games.iter().map(|moves| Game::played(board, moves).steps()).sum();
    let letters = games.iter().flatten().flatten().count();
    let measures = [games.len(), board.pellets().len(), steps, letters, board.short_rows()];
    measures.map(|measure| measure as u64).into()
}

/// Another board whose rows are trimmed where the same rows of `model` are.
pub fn written_like(model: &Board, head: Cell, pellets: Cells) -> Option<Board> {
    let width = |row| match model.width(row) {
        width if width < SIDE && width == model.trimmed_width(row) => 0,
        width => width,
    };
    Some(Board::new(head, pellets)?.with_widths(width))
}

/// The whole of `0..length`, then its halves, its quarters and so on down to single items.
fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes =
        std::iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |at| at..length.min(at + size)))
}

fn with_games(input: &Input, edit: impl FnOnce(&mut Vec<Moves>)) -> Input {
    let mut input = input.clone();
    edit(&mut input.games);
    input
}

/// Replaces all games, or all but the last, by the shortest game. Where the number of games is the
/// cause, this spares trying to drop each of them.
pub fn blank_most_games(input: &Input) -> Candidates<'_, Input> {
    let all_but_last = input.games.len() - 1;
    let ranges = [0..all_but_last + 1, 0..all_but_last];
    Box::new(
        ranges.into_iter().map(|range| with_games(input, |games| games[range].fill(SHORTEST_GAME))),
    )
}

pub fn drop_games(input: &Input) -> Candidates<'_, Input> {
    let games = &input.games;
    let repeats_previous =
        |chunk: &Range<usize>| games[..chunk.start].ends_with(&games[chunk.clone()]);
    let chunks = chunks(games.len()).skip(1).filter(move |chunk| !repeats_previous(chunk));
    Box::new(chunks.map(|chunk| with_games(input, |games| drop(games.drain(chunk)))))
}

pub fn blank_games(input: &Input) -> Candidates<'_, Input> {
    let chunks = chunks(input.games.len())
        .filter(|chunk| input.games[chunk.clone()].iter().any(|moves| *moves != SHORTEST_GAME));
    Box::new(chunks.map(|chunk| with_games(input, |games| games[chunk].fill(SHORTEST_GAME))))
}

pub fn pad_rows(input: &Input) -> Candidates<'_, Input> {
    Box::new(chunks(SIDE).map(|rows| {
        let width = |row| if rows.contains(&row) { SIDE } else { input.board.width(row) };
        Input { board: input.board.with_widths(width), games: input.games.clone() }
    }))
}

pub fn drop_pellets(input: &Input) -> Candidates<'_, Input> {
    let Input { board, games } = input;
    let mut pellets: Vec<Cell> = board.pellets().iter().collect();
    // Dropping a pellet that no game eats changes no path, so those are tried together.
    let ends: Vec<Game> = games.iter().map(|moves| Game::played(board, moves)).collect();
    let is_eaten = |cell: &Cell| ends.iter().any(|end| !end.pellets().contains(*cell));
    pellets.sort_by_cached_key(is_eaten);
    let uneaten = 0..pellets.partition_point(|cell| !is_eaten(cell));
    Box::new(std::iter::once(uneaten).chain(chunks(pellets.len())).filter_map(move |chunk| {
        let kept = pellets[..chunk.start].iter().chain(&pellets[chunk.end..]).copied().collect();
        Some(Input { board: written_like(board, board.head(), kept)?, games: games.clone() })
    }))
}
