//! Reading and writing an input.

use super::board::{Board, Cell, Cells, Heading, SIDE, row_text};
use super::game::{Letter, MOVES, Moves, START_LENGTH};
use crate::text::{InputError, Line, Lines};

pub const MAX_GAMES: u32 = 1_000_000;

/// A board and from 1 to [`MAX_GAMES`] games.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Input {
    pub board: Board,
    pub games: Vec<Moves>,
}

pub(super) fn symbol(letter: Letter) -> u8 {
    letter.map_or(b'O', |heading| b"UDLR"[heading as usize])
}

fn letter(byte: u8) -> Option<Letter> {
    Heading::ALL.into_iter().map(Some).chain([None]).find(|&letter| symbol(letter) == byte)
}

pub(super) fn print(input: &Input) -> Vec<u8> {
    let Input { board, games } = input;
    let mut text = Vec::with_capacity((SIDE + 1) * (SIDE + 1) + games.len() * (MOVES + 1));
    let snake = board.snake().into_iter().collect();
    for row in 0..SIDE {
        text.extend_from_slice(&row_text(&snake, &board.pellets(), row)[..board.width(row)]);
        text.push(b'\n');
    }
    text.extend_from_slice(format!("{}\n", games.len()).as_bytes());
    for moves in games {
        text.extend_from_slice(&moves.map(symbol));
        text.push(b'\n');
    }
    text
}

pub(super) fn parse(text: &[u8]) -> Result<Input, InputError> {
    let mut lines = Lines::new(text);
    let board = parse_board(&mut lines)?;
    let count = parse_count(lines.expect("T, the number of games")?)?;
    let mut games = Vec::new();
    for number in 1..=count {
        let name = format_args!("game {number} of {count}");
        let line = lines.expect(name)?;
        if line.trimmed().is_empty() {
            return Err(found(line.error(0, name.to_string()), "an empty line"));
        }
        games.push(parse_moves(line)?);
    }
    lines.finish(format_args!("the end of the file, since T is {count}"))?;
    Ok(Input { board, games })
}

fn found(error: InputError, what: impl Into<String>) -> InputError {
    InputError { found: what.into(), ..error }
}

/// An error for a character that is not one of `allowed`.
fn stray(line: Line<'_>, at: usize, expected: &str, allowed: &[u8]) -> InputError {
    let mut error = line.error(at, expected);
    if allowed.contains(&line.raw[at].to_ascii_uppercase()) {
        error.found += " in lower case";
    } else if line.raw[at] == b'0' && allowed.contains(&b'O') {
        error.found += " (a zero)";
    }
    error
}

fn parse_board(lines: &mut Lines<'_>) -> Result<Board, InputError> {
    let (mut pellets, mut snake, mut widths) = (Cells::default(), Vec::new(), [0; SIDE]);
    for (row, width) in widths.iter_mut().enumerate() {
        let name = format_args!("row {} of the board's {SIDE}", row + 1);
        let line = lines.expect(name)?;
        let (text, content) = (line.trimmed(), line.raw.trim_ascii());
        if !content.is_empty() && content.iter().all(u8::is_ascii_digit) {
            let hint = if row == 0 { "T follows the board" } else { "an empty row is a line too" };
            return Err(found(line.error(0, format!("{name} ({hint})")), "a number"));
        }
        for (column, &byte) in text.iter().enumerate() {
            match byte {
                b' ' => {}
                _ if column >= SIDE => {
                    return Err(line.error(column, format!("a row of at most {SIDE} characters")));
                }
                b'F' => pellets.insert(Cell::at(row, column)),
                b'X' => snake.push(Cell::at(row, column)),
                _ => return Err(stray(line, column, "a space, `F` or `X`", b"FX")),
            }
        }
        check_snake(line, &snake)?;
        *width = text.len() + line.raw[text.len()..].iter().take_while(|&&b| b == b' ').count();
    }
    let board = snake.last().and_then(|&head| Board::new(head, pellets));
    board.map(|board| board.with_widths(|row| widths[row])).ok_or_else(|| InputError {
        line: SIDE,
        column: 1,
        expected: format!("a snake (`XXX`) in one of the {SIDE} rows"),
        found: "no `X`".into(),
    })
}

/// Checks that the `X` cells seen so far, if there are any, are one whole snake.
fn check_snake(line: Line<'_>, snake: &[Cell]) -> Result<(), InputError> {
    let Some(&tail) = snake.first() else { return Ok(()) };
    for offset in 1..START_LENGTH {
        let column = tail.column as usize + offset;
        if snake.get(offset) != Some(&Cell::at(tail.row as usize, column)) {
            return Err(line.error(column, "`X`, since the snake is three `X` side by side"));
        }
    }
    snake.get(START_LENGTH).map_or(Ok(()), |extra| {
        Err(found(line.error(extra.column as usize, "exactly three `X`"), "a fourth"))
    })
}

fn parse_count(line: Line<'_>) -> Result<u32, InputError> {
    let content = line.raw.trim_ascii();
    line.count("T", 1..=MAX_GAMES).map_err(|error| {
        if content.is_empty() {
            found(error, format!("an empty line after the board's {SIDE} rows"))
        } else if content.iter().all(|byte| b" FX".contains(byte)) {
            found(error, format!("another row after the board's {SIDE}"))
        } else if content.iter().all(|&byte| letter(byte).is_some()) {
            found(error, "the letters of a game")
        } else {
            error
        }
    })
}

fn parse_moves(line: Line<'_>) -> Result<Moves, InputError> {
    let text = line.trimmed();
    let mut moves = [None; MOVES];
    for (at, (slot, &byte)) in moves.iter_mut().zip(text).enumerate() {
        *slot =
            letter(byte).ok_or_else(|| stray(line, at, "`U`, `D`, `L`, `R` or `O`", b"UDLRO"))?;
    }
    let error = |at| line.error(at, format!("a game of exactly {MOVES} letters"));
    match text.len() {
        MOVES => Ok(moves),
        short @ ..MOVES => Err(found(error(short), format!("only {short}"))),
        _ => {
            let error = error(MOVES);
            let extra = format!("{} after them", error.found);
            Err(found(error, extra))
        }
    }
}
