//! Reading input files as people save them, and saying where they are illegal.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Drops a byte-order mark and CRs. A CR that ends a line by itself becomes a newline, since
/// dropping it would join two numbers into one.
pub fn clean(text: &[u8]) -> Cow<'_, [u8]> {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    if memchr::memchr(b'\r', text).is_none() {
        return Cow::Borrowed(text);
    }
    let mut cleaned = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let (mut body, newline) = line.split_at(line.len() - usize::from(line.ends_with(b"\n")));
        while let (Some(shorter), b"\n") = (body.strip_suffix(b"\r"), newline) {
            body = shorter;
        }
        cleaned.extend(body.iter().map(|&b| if b == b'\r' { b'\n' } else { b }));
        cleaned.extend(newline);
    }
    Cow::Owned(cleaned)
}

/// The place where an input is illegal, and why. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub line: usize,
    pub column: usize,
    pub expected: String,
    pub found: String,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, expected, found } = self;
        write!(f, "line {line}, column {column}: expected {expected}, found {found}")
    }
}

impl std::error::Error for InputError {}

/// Names the character that `rest` starts with, invisible ones included.
pub fn describe(rest: &[u8]) -> String {
    let Some(chunk) = rest[..rest.len().min(4)].utf8_chunks().next() else {
        return "the end of the line".into();
    };
    match chunk.valid().chars().next() {
        Some('\n') => "the end of the line".into(),
        Some(' ') => "a space".into(),
        Some('\t') => "a tab".into(),
        Some('\r') => "a carriage return (CR)".into(),
        Some('\u{a0}') => "a no-break space".into(),
        Some('\u{feff}') => "a byte-order mark".into(),
        Some(plain) if plain.is_ascii_graphic() => format!("`{plain}`"),
        Some('\0') | None => format!("the byte 0x{:02X}, which is not UTF-8 text", rest[0]),
        Some(other) => format!("the character U+{:04X}", u32::from(other)),
    }
}

/// Checks that `text` is the `exact` bytes that it should be.
pub fn expect_exact(text: &[u8], exact: &[u8]) -> Result<(), InputError> {
    if text == exact {
        return Ok(());
    }
    let at = text.iter().zip(exact).take_while(|(a, b)| a == b).count();
    let name = |bytes: &[u8]| match &bytes[at..] {
        [] => "the end of the file".into(),
        rest => describe(rest),
    };
    Err(InputError {
        line: 1 + memchr::memchr_iter(b'\n', &text[..at]).count(),
        column: at + 1 - memchr::memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1),
        expected: name(exact),
        found: name(text),
    })
}

/// One line of an input, without its newline.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub raw: &'a [u8],
}

impl<'a> Line<'a> {
    /// The line without the blanks at its end.
    pub fn trimmed(self) -> &'a [u8] {
        self.raw.trim_ascii_end()
    }

    /// An error at the byte `offset`, counted from 0.
    pub fn error(self, offset: usize, expected: impl Into<String>) -> InputError {
        InputError {
            line: self.number,
            column: offset + 1,
            expected: expected.into(),
            found: describe(self.raw.get(offset..).unwrap_or_default()),
        }
    }

    /// The whole line as a number in `range`; `name` is what the statement calls it.
    pub fn count(self, name: &str, range: RangeInclusive<u32>) -> Result<u32, InputError> {
        let expected = || format!("{name}, a number from {} to {}", range.start(), range.end());
        let digits = self.raw.trim_ascii();
        let indent = self.trimmed().len() - digits.len();
        let stray = digits.iter().position(|byte| !byte.is_ascii_digit());
        if stray.is_some() || digits.is_empty() {
            return Err(self.error(indent + stray.unwrap_or(0), expected()));
        }
        let written = String::from_utf8_lossy(digits);
        let value = written.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| InputError {
            found: format!("{written:.20}"),
            ..self.error(indent, expected())
        })
    }
}

/// Hands out an input's lines in order.
#[derive(Debug, Clone)]
pub struct Lines<'a> {
    rest: &'a [u8],
    taken: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, taken: 0 }
    }

    /// The next line; `expected` names it if the file ends first.
    pub fn expect(&mut self, expected: impl fmt::Display) -> Result<Line<'a>, InputError> {
        self.next().ok_or_else(|| InputError {
            line: self.taken + 1,
            column: 1,
            expected: expected.to_string(),
            found: "the end of the file".into(),
        })
    }

    /// Checks that only blank lines remain; `expected` says why nothing else should.
    pub fn finish(mut self, expected: impl fmt::Display) -> Result<(), InputError> {
        match self.find(|line| !line.trimmed().is_empty()) {
            None => Ok(()),
            Some(line) => {
                let indent = line.raw.len() - line.raw.trim_ascii_start().len();
                Err(line.error(indent, expected.to_string()))
            }
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest).unwrap_or(self.rest.len());
        let raw = &self.rest[..end];
        self.rest = self.rest.get(end + 1..).unwrap_or_default();
        self.taken += 1;
        Some(Line { number: self.taken, raw })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_touches_only_the_mark_and_line_ends() {
        assert_eq!(*clean(b"\xEF\xBB\xBF1 \r\n\r\r\n2\t"), *b"1 \n\n2\t");
        assert_eq!(*clean(b"1\r2\r\r3\r"), *b"1\n2\n\n3\n");
    }

    #[test]
    fn a_count_names_what_is_wrong_with_it() {
        let count = |raw: &[u8]| Line { number: 1, raw }.count("N", 1..=100);
        assert_eq!(count(b" 7 \t"), Ok(7));
        assert_eq!(count(b"101").unwrap_err().found, "101");
        assert_eq!(count(b"99999999999").unwrap_err().found, "99999999999");
        assert_eq!(count(b"1x").unwrap_err().column, 2);
        assert_eq!(count(b"  ").unwrap_err().column, 1);
    }

    #[test]
    fn exact_bytes_are_told_apart_by_position() {
        let error = expect_exact(b"1\n2 \n", b"1\n2\n").unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 2, column 2: expected the end of the line, found a space"
        );
    }
}
