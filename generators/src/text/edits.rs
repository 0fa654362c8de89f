//! Changes to a text that leave the rest of its bytes alone.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use super::document::Document;

/// Replacements of byte ranges. One that starts inside another is dropped; of two for the same
/// range, the first counts.
#[derive(Default)]
pub struct Edits {
    /// A range of the text, and the range of `written` that takes its place.
    splices: Vec<(Range<usize>, Range<usize>)>,
    written: Vec<u8>,
}

impl Edits {
    /// Replaces the whole of a text that is `length` bytes long.
    pub fn rewrite(length: usize, written: Vec<u8>) -> Self {
        Self { splices: vec![(0..length, 0..written.len())], written }
    }

    pub fn replace(&mut self, bytes: Range<usize>, with: &[u8]) {
        self.splices.push((bytes, self.written.len()..self.written.len() + with.len()));
        self.written.extend(with);
    }

    pub fn delete(&mut self, bytes: Range<usize>) {
        // Joining deletions that touch keeps the list short when most of a huge text goes.
        match self.splices.last_mut() {
            Some((last, with)) if last.end == bytes.start && with.start == with.end => {
                last.end = bytes.end
            }
            _ => self.replace(bytes, b""),
        }
    }

    /// Replaces a token.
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

    /// Returns the edited text.
    pub fn apply(mut self, text: &[u8]) -> Vec<u8> {
        self.splices.sort_by_key(|(bytes, _)| (bytes.start, Reverse(bytes.end)));
        let (mut edited, mut copied) = (Vec::new(), 0);
        for (bytes, with) in self.splices {
            if bytes.start >= copied {
                edited.extend(&text[copied..bytes.start]);
                edited.extend(&self.written[with]);
                copied = bytes.end;
            }
        }
        edited.reserve_exact(text.len() - copied);
        edited.extend(&text[copied..]);
        edited
    }
}
