//! A text as lines of tokens, and edits that leave the rest of its bytes alone.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

/// Lines and tokens are named by their index in the whole text.
pub struct Document<'a> {
    pub text: &'a [u8],
    tokens: Vec<Range<usize>>,
    /// For each line, and for the end of the text: its first byte and its first token.
    starts: Vec<(usize, usize)>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let (mut tokens, mut starts, mut offset) = (Vec::new(), vec![(0, 0)], 0);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let mut at = offset;
            for token in line.split(u8::is_ascii_whitespace) {
                if !token.is_empty() {
                    tokens.push(at..at + token.len());
                }
                at += token.len() + 1;
            }
            offset += line.len();
            starts.push((offset, tokens.len()));
        }
        Self { text, tokens, starts }
    }

    pub fn lines(&self) -> Range<usize> {
        0..self.starts.len() - 1
    }

    pub fn tokens(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn tokens_on(&self, line: usize) -> Range<usize> {
        self.tokens_within(line..line + 1)
    }

    pub fn tokens_within(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start].1..self.starts[lines.end].1
    }

    /// Newlines included.
    pub fn line_bytes(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start].0..self.starts[lines.end].0
    }

    pub fn bytes(&self, token: usize) -> Range<usize> {
        self.tokens[token].clone()
    }

    pub fn word(&self, token: usize) -> &'a [u8] {
        &self.text[self.bytes(token)]
    }

    /// The token as a count or an index: a plain number of at most ten digits.
    pub fn natural(&self, token: usize) -> Option<usize> {
        let word = self.word(token);
        if word.len() > 10 || word.len() > 1 && word[0] == b'0' {
            return None;
        }
        word.iter().try_fold(0, |value: usize, &byte| {
            value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)? as usize)
        })
    }
}

/// Replacements of byte ranges. One that starts inside another is dropped; of two for the same
/// range, the first counts.
#[derive(Default)]
pub struct Edits {
    /// A range of the text, and the range of `written` that takes its place.
    splices: Vec<(Range<usize>, Range<usize>)>,
    written: Vec<u8>,
}

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, with: &[u8]) {
        self.splices.push((bytes, self.written.len()..self.written.len() + with.len()));
        self.written.extend(with);
    }

    pub fn delete(&mut self, bytes: Range<usize>) {
        self.replace(bytes, b"");
    }

    pub fn set(&mut self, document: &Document<'_>, token: usize, value: impl Display) {
        let start = self.written.len();
        write!(self.written, "{value}").expect("a vector takes any bytes");
        self.splices.push((document.bytes(token), start..self.written.len()));
    }

    /// Deletes some of the tokens of a `line`, with the separator that they leave over.
    pub fn delete_tokens(&mut self, document: &Document<'_>, line: usize, tokens: Range<usize>) {
        let all = document.tokens_on(line);
        let (first, last) = (document.bytes(tokens.start), document.bytes(tokens.end - 1));
        self.delete(if tokens.start > all.start {
            document.bytes(tokens.start - 1).end..last.end
        } else if tokens.end < all.end {
            first.start..document.bytes(tokens.end).start
        } else {
            first.start..last.end
        });
    }

    pub fn apply(mut self, text: &[u8]) -> Vec<u8> {
        self.splices.sort_by_key(|(bytes, _)| (bytes.start, Reverse(bytes.end)));
        let (mut edited, mut copied) = (Vec::with_capacity(text.len()), 0);
        for (bytes, with) in self.splices {
            if bytes.start >= copied {
                edited.extend(&text[copied..bytes.start]);
                edited.extend(&self.written[with]);
                copied = bytes.end;
            }
        }
        edited.extend(&text[copied..]);
        edited
    }
}
