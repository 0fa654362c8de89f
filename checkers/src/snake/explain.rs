//! Where a wrong output first differs from the answer, and which step bears on it.

use super::board::{Cell, Cells, SIDE};
use super::draw::{glyph, side_by_side};
use super::game::{Event, Game, LINES_PER_GAME};
use super::input::Input;
use super::narrate::{Replay, counted};
use crate::text::Lines;

const QUOTED_BYTES: usize = 20;

/// The first game whose lines differ from the answer's.
pub(super) struct Mismatch<'a> {
    pub game: usize,
    games: usize,
    replay: Replay<'a>,
    result: String,
    /// The output's lines in this game's place, without trailing blanks. It may end early.
    printed: Vec<&'a [u8]>,
    /// The first line after the board that should be empty and is not.
    surplus: Option<&'a [u8]>,
}

impl<'a> Mismatch<'a> {
    pub fn find(input: &'a Input, output: &'a [u8]) -> Option<Self> {
        let mut lines = Lines::new(output.trim_ascii_end()).map(|line| line.trimmed());
        let (games, mut answer) = (input.games.len(), Vec::new());
        for (game, moves) in input.games.iter().enumerate() {
            answer.clear();
            Game::played(&input.board, moves).print(&mut answer);
            let printed: Vec<_> = lines.by_ref().take(LINES_PER_GAME - 1).collect();
            let gap = if game + 1 == games { usize::MAX } else { 1 };
            let surplus = lines.by_ref().take(gap).find(|line| !line.is_empty());
            let expected: Vec<_> = Lines::new(&answer).map(|line| line.trimmed()).collect();
            let agrees = |(at, line): (usize, &&[u8])| *line == line_at(&printed, at);
            if surplus.is_some() || !expected.iter().enumerate().all(agrees) {
                let result = String::from_utf8_lossy(expected[0]).into_owned();
                let replay = Replay::new(&input.board, moves);
                return Some(Self { game, games, replay, result, printed, surplus });
            }
        }
        None
    }

    fn printed_row(&self, row: usize) -> &[u8] {
        line_at(&self.printed, row + 1)
    }

    fn printed_cell(&self, cell: Cell) -> u8 {
        *self.printed_row(cell.row as usize).get(cell.column as usize).unwrap_or(&b' ')
    }

    fn differences_from(&self, game: &Game) -> Cells {
        Cell::all().filter(|&cell| self.printed_cell(cell) != byte_at(game, cell)).collect()
    }

    pub fn wrong_cells(&self) -> Cells {
        self.differences_from(self.replay.end())
    }

    /// The step before which the game stood as the output draws it, and whether the output
    /// lacks that position's tail.
    fn stops_before(&self) -> Option<(usize, bool)> {
        let matches = (1..=self.replay.end().steps()).filter_map(|step| {
            let before = &self.replay.states[step - 1];
            let (differences, tail) = (self.differences_from(before), before.body()[0]);
            let tailless =
                differences == Cells::from_iter([tail]) && self.printed_cell(tail) == b' ';
            (differences.is_empty() || tailless).then_some((step, tailless))
        });
        // A snake that circles stands the same way several times.
        matches
            .min_by_key(|&(step, _)| matches!(self.replay.event(step), Event::Moves | Event::Eats))
    }

    /// The step that bears most on the difference, if any does.
    pub fn key_step(&self) -> Option<usize> {
        let (replay, wrong) = (&self.replay, self.wrong_cells());
        if wrong.is_empty() {
            return None;
        }
        let steps = || 1..=replay.end().steps();
        let changes_wrong_cell = |&step: &usize| {
            let (before, after) = (&replay.states[step - 1], &replay.states[step]);
            wrong.iter().any(|cell| byte_at(before, cell) != byte_at(after, cell))
        };
        let is_near_miss =
            |&step: &usize| replay.event(step) == Event::FollowsTail || replay.crosses_eaten(step);
        (self.stops_before().map(|(step, _)| step))
            .or_else(|| steps().find(is_near_miss))
            .or_else(|| steps().rfind(changes_wrong_cell))
    }

    pub fn explain(&self) -> String {
        let (replay, number) = (&self.replay, self.game + 1);
        let mut lines = vec![format!("Game {number} of {}: {}", self.games, replay.letters())];
        if self.printed.is_empty() {
            lines.push(format!("The output ends before this game, which gives `{}`.", self.result));
        } else {
            lines.extend(self.boards());
            lines.extend(self.remarks());
        }
        let end = replay.end();
        let key_step = self.key_step().filter(|_| !self.printed.is_empty());
        lines.extend(key_step.map(|step| replay.sentence(step)));
        if end.death().is_none() {
            lines.push(format!("The snake {}.", replay.outcome()));
        } else {
            lines.extend((key_step != Some(end.steps())).then(|| replay.sentence(end.steps())));
            lines.push(format!(
                "That ends the game. The tail is given up first, which leaves {}.",
                counted(end.body().len(), "cell")
            ));
        }
        lines.join("\n") + "\n"
    }

    fn boards(&self) -> Vec<String> {
        let wrong = self.wrong_cells();
        let show = |cell, byte| match wrong.contains(cell) {
            true => format!("[{}]", glyph(byte)),
            false => format!(" {} ", glyph(byte)),
        };
        side_by_side(
            (&format!("expected `{}`", self.result), &|cell| {
                show(cell, byte_at(self.replay.end(), cell))
            }),
            (&format!("printed {}", quote(self.printed[0])), &|cell| {
                show(cell, self.printed_cell(cell))
            }),
            wrong.iter().chain(self.replay.end().trail().iter().copied()).collect(),
        )
    }

    fn remarks(&self) -> Vec<String> {
        let (wrong, mut remarks) = (self.wrong_cells().len(), Vec::new());
        let long_row = (0..SIDE).find(|&row| self.printed_row(row).len() > SIDE);
        let result_differs = self.printed[0] != self.result.as_bytes();
        match (result_differs, wrong) {
            (false, 0) => {}
            (true, 0) => remarks.push("The result line differs; the cells agree.".into()),
            (false, _) => {
                remarks.push(format!("The boards differ in {}, in [ ].", counted(wrong, "cell")))
            }
            (true, _) => remarks.push(format!(
                "The result line differs, and so do the boards in {}, in [ ].",
                counted(wrong, "cell")
            )),
        }
        let rows = self.printed.len() - 1;
        if self.wrong_cells().iter().any(|cell| cell.row as usize >= rows) {
            remarks.push(format!("The output ends after {} of this board.", counted(rows, "row")));
        }
        if let Some(row) = long_row {
            let extra = quote(&self.printed_row(row)[SIDE..]);
            remarks
                .push(format!("Printed row {} goes on past column {SIDE} with {extra}.", row + 1));
        }
        if let Some(line) = self.surplus {
            let due =
                if self.game + 1 == self.games { "the end of the output" } else { "an empty line" };
            remarks.push(format!("After the board comes {} in place of {due}.", quote(line)));
        }
        if let Some((step, tailless)) = self.stops_before().filter(|_| wrong > 0) {
            let tail = if tailless { ", without its tail" } else { "" };
            remarks.push(format!(
                "The printed board shows the snake as it is before step {step}{tail}."
            ));
        }
        remarks
    }
}

fn line_at<'a>(lines: &[&'a [u8]], at: usize) -> &'a [u8] {
    lines.get(at).copied().unwrap_or_default()
}

fn byte_at(game: &Game, cell: Cell) -> u8 {
    game.row_text(cell.row as usize)[cell.column as usize]
}

fn quote(line: &[u8]) -> String {
    if line.is_empty() {
        return "an empty line".into();
    }
    let visible = |&byte: &u8| if byte == b' ' { ' ' } else { glyph(byte) };
    let start: String = line.iter().take(QUOTED_BYTES).map(visible).collect();
    format!("`{start}`{}", if line.len() > QUOTED_BYTES { "..." } else { "" })
}
