//! A text as lines of tokens.

use std::ops::Range;

/// The length in bytes above which an input is only cut, and its values are left as they are.
const HUGE: usize = 4 << 20;

/// A text with an index of 4 bytes for each token and 8 for each line. Lines and tokens are named
/// by their place in the whole text.
pub struct Document<'a> {
    pub text: &'a [u8],
    /// The first byte of each token, and then the text's length.
    token_starts: Vec<u32>,
    /// For each line, and for the end of the text: its first byte and its first token.
    line_starts: Vec<(u32, u32)>,
}

fn starts_token(previous: u8, byte: u8) -> bool {
    // These are `is_ascii_whitespace` and `&&` with no branch, so that loops run on many bytes at
    // once.
    let is_space = |b: u8| (b == b' ') | (b == b'\n') | (b == b'\t') | (b == b'\r') | (b == 0x0C);
    is_space(previous) & !is_space(byte)
}

impl<'a> Document<'a> {
    /// Indexes the text, unless it has 4 GiB or more.
    pub fn new(text: &'a [u8]) -> Option<Self> {
        let length = u32::try_from(text.len()).ok()?;
        let mut token_starts = vec![length; Self::count_tokens(text) + 1];
        let mut line_starts = vec![(0, 0)];
        let (mut tokens, mut previous) = (0, b' ');
        for (offset, &byte) in (0..length).zip(text) {
            // Writing every offset and keeping only the starts spares a branch that is hard to
            // predict.
            token_starts[tokens] = offset;
            tokens += usize::from(starts_token(previous, byte));
            if byte == b'\n' {
                line_starts.push((offset + 1, tokens as u32));
            }
            previous = byte;
        }
        token_starts[tokens] = length;
        if text.last().is_some_and(|&last| last != b'\n') {
            line_starts.push((length, tokens as u32));
        }
        Some(Self { text, token_starts, line_starts })
    }

    /// Counts the tokens of a text without indexing it.
    pub fn count_tokens(text: &[u8]) -> usize {
        let Some((&first, rest)) = text.split_first() else { return 0 };
        // A block's count fits a byte, which lets the compiler add many at once.
        let blocks = text.chunks(128).zip(rest.chunks(128)).map(|(previous, bytes)| {
            previous
                .iter()
                .zip(bytes)
                .map(|(&previous, &byte)| u8::from(starts_token(previous, byte)))
                .sum::<u8>()
        });
        usize::from(starts_token(b' ', first)) + blocks.map(usize::from).sum::<usize>()
    }

    /// Whether the text is too long for edits that rewrite its values. They take tens of bytes of
    /// memory for each value, and leave a candidate that is as slow to judge as the text itself.
    pub fn is_huge(&self) -> bool {
        self.text.len() > HUGE
    }

    pub fn lines(&self) -> Range<usize> {
        0..self.line_starts.len() - 1
    }

    pub fn tokens(&self) -> Range<usize> {
        0..self.token_starts.len() - 1
    }

    pub fn tokens_on(&self, line: usize) -> Range<usize> {
        self.tokens_within(line..line + 1)
    }

    pub fn tokens_within(&self, lines: Range<usize>) -> Range<usize> {
        self.line_starts[lines.start].1 as usize..self.line_starts[lines.end].1 as usize
    }

    /// The bytes of some lines, with their newlines.
    pub fn line_bytes(&self, lines: Range<usize>) -> Range<usize> {
        self.line_starts[lines.start].0 as usize..self.line_starts[lines.end].0 as usize
    }

    pub fn bytes(&self, token: usize) -> Range<usize> {
        let (start, next) =
            (self.token_starts[token] as usize, self.token_starts[token + 1] as usize);
        start..start + self.text[start..next].trim_ascii_end().len()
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
