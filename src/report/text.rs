//! Users' bytes made safe and short enough for a terminal, and the few styles that reports use.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::units;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default();

/// The most characters shown of one line.
const WIDEST: usize = 160;

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// One line: control characters, invisible ones and bytes that are not UTF-8 become escapes.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' => shown.push(character),
                ascii if ascii.is_ascii() => {
                    shown.extend((ascii as u8).escape_ascii().map(char::from))
                }
                other => shown.extend(other.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Text of several lines, each escaped.
pub fn escape_lines(text: &str) -> String {
    text.lines().map(|line| escape(line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// The lines of [`clip`], indented.
pub fn excerpt(bytes: &[u8], most: usize) -> String {
    clip(bytes, most).iter().map(|line| format!("    {line}\n")).collect()
}

/// At most `most` lines, cut and escaped, from the start and the end of `bytes`.
pub fn clip(bytes: &[u8], most: usize) -> Vec<String> {
    let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let show = |line: &[u8]| {
        let kept = &line[..line.len().min(WIDEST)];
        let spaced = kept.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte });
        let shown = escape(spaced.collect::<Vec<_>>());
        let more =
            if kept.len() < line.len() || shown.chars().count() > WIDEST { " ..." } else { "" };
        format!("{shown:.WIDEST$}{more}")
    };
    let total = 1 + memchr::memchr_iter(b'\n', bytes).count();
    let lines = bytes.split(|&byte| byte == b'\n');
    if total <= most {
        return lines.map(show).collect();
    }
    let tail = most / 4;
    let head = lines.clone().take(most - tail - 1).map(show);
    let end: Vec<_> = lines.rev().take(tail).map(show).collect();
    let gap = format!("[{} left out]", units::count(total + 1 - most, "line"));
    head.chain([gap]).chain(end.into_iter().rev()).collect()
}

/// The columns that `text` takes, its styles aside.
pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Rows of cells in columns that line up.
pub fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max();
    let widths: Vec<_> = (0..columns).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, width)| pad(cell, width + 2)).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_terminal_obeys_gets_through() {
        let shown = escape(b"\x1b[2J\r\x07\xff\xc2\x9b\xe2\x80\xae caf\xc3\xa9 \"a\\b\"");
        assert_eq!(shown, r#"\x1b[2J\r\x07\xff\u{9b}\u{202e} café "a\b""#);
    }

    #[test]
    fn an_excerpt_keeps_both_ends() {
        let text: String = (1..=100).map(|n| format!("{n}\n")).collect();
        assert_eq!(excerpt(text.as_bytes(), 4), "    1\n    2\n    [97 lines left out]\n    100\n");
    }
}
