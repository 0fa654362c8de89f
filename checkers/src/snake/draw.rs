//! An input as plain text for a terminal.

use super::board::{Cell, Cells, SIDE};
use super::game::{Game, START_LENGTH};
use super::input::Input;
use super::narrate::{Replay, counted};

const GAMES_DRAWN: usize = 3;
const GAMES_LISTED: usize = 20;

/// A board's title, and the three characters that show each cell.
pub(super) type Panel<'a> = (&'a str, &'a dyn Fn(Cell) -> String);

/// Two boards side by side, with row and column numbers, cropped to one cell around `kept`.
pub(super) fn side_by_side(left: Panel<'_>, right: Panel<'_>, kept: Cells) -> Vec<String> {
    let span = |coordinate: fn(Cell) -> usize| {
        let lines = || kept.iter().map(coordinate);
        lines().min().unwrap_or(0).saturating_sub(1)..SIDE.min(lines().max().unwrap_or(0) + 2)
    };
    let (rows, columns) = (span(|cell| cell.row as usize), span(|cell| cell.column as usize));
    let width = left.0.len().max(3 * columns.len());
    let line = |label: &str, left: &str, right: &str| {
        format!("{label:>2} {left:width$} | {right}").trim_end().to_owned()
    };
    let numbers: String = columns.clone().map(|column| format!("{:>2} ", column + 1)).collect();
    let mut lines = vec![line("", left.0, right.0), line("", &numbers, &numbers)];
    for row in rows {
        let [left, right]: [String; 2] = [left.1, right.1]
            .map(|show| columns.clone().map(|at| show(Cell::at(row, at))).collect());
        lines.push(line(&(row + 1).to_string(), &left, &right));
    }
    lines
}

/// The character that shows a byte. A blank gets a dot that no other byte gets, so that cells can
/// be counted.
pub(super) fn glyph(byte: u8) -> char {
    match byte {
        b' ' => '·',
        _ if byte.is_ascii_graphic() => byte.into(),
        _ => '?',
    }
}

pub(super) fn draw(input: &Input) -> String {
    let Input { board, games } = input;
    let rows = match board.short_rows() {
        0 => "padded rows".into(),
        short => format!("{} shorter than {SIDE} characters", counted(short, "row")),
    };
    let mut lines = vec![
        format!(
            "{}, {}, {rows}. The head starts at {}.",
            counted(games.len(), "game"),
            counted(board.pellets().len(), "pellet"),
            board.head()
        ),
        "X snake, @ its head, F pellet; a number is the last step into a cell, * a pellet eaten."
            .into(),
    ];
    for (index, moves) in games.iter().enumerate().take(GAMES_LISTED) {
        let replay = Replay::new(board, moves);
        if index <= GAMES_DRAWN {
            lines.push(String::new());
        }
        lines.push(format!("Game {}: {} {}", index + 1, replay.letters(), replay.outcome()));
        if index < GAMES_DRAWN {
            let path = |cell| path_cell(&replay, cell);
            let end = |cell| state_cell(replay.end(), cell);
            lines.extend(side_by_side(
                ("the path", &path),
                ("at the end", &end),
                Cell::all().collect(),
            ));
        }
    }
    if let Some(rest @ [_, ..]) = games.get(GAMES_LISTED..) {
        let deaths = rest.iter().filter_map(|moves| Game::played(board, moves).death()).count();
        let (survivals, deaths) =
            (counted(rest.len() - deaths, "survival"), counted(deaths, "death"));
        lines.push(format!("... and {} more: {survivals}, {deaths}", rest.len()));
    }
    lines.join("\n") + "\n"
}

fn state_cell(game: &Game, cell: Cell) -> String {
    let byte = game.row_text(cell.row as usize)[cell.column as usize];
    format!(" {} ", if cell == game.head() { '@' } else { glyph(byte) })
}

fn path_cell(replay: &Replay<'_>, cell: Cell) -> String {
    let start = &replay.states[0];
    match replay.end().trail()[START_LENGTH..].iter().rposition(|&entered| entered == cell) {
        Some(index) if start.pellets().contains(cell) => format!("{:>2}*", index + 1),
        Some(index) => format!("{:>2} ", index + 1),
        None => state_cell(start, cell),
    }
}
