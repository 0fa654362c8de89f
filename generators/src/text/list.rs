//! Lists: the rows, strings, lines and grid columns that must lose their items together.

use std::ops::Range;
use std::sync::Arc;

use super::batch::largest;
use super::document::Document;
use super::edits::Edits;
use super::number::Number;
use super::outline::{Block, Fit, HEADER_WIDTH, Outline, Variable, outlines};

/// A place where the items of a list are written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Span {
    Lines(Range<usize>),
    /// The tokens after the first `skipped`, on each of these lines.
    Tokens {
        lines: Range<usize>,
        skipped: usize,
    },
    /// The letters of the token in this column, on each of these lines.
    Letters {
        lines: Range<usize>,
        column: usize,
    },
    /// Every byte of these lines: a grid in which some cells are spaces.
    Cells(Range<usize>),
}

impl Span {
    pub fn lines(&self) -> Range<usize> {
        let (Self::Lines(lines)
        | Self::Cells(lines)
        | Self::Tokens { lines, .. }
        | Self::Letters { lines, .. }) = self;
        lines.clone()
    }

    pub fn delete(&self, document: &Document<'_>, items: Range<usize>, edits: &mut Edits) {
        let from = |start: usize| start + items.start..start + items.end;
        for line in self.lines() {
            let first = document.tokens_on(line).start;
            match *self {
                Self::Lines(_) => return edits.delete(document.line_bytes(from(line))),
                Self::Tokens { skipped, .. } => {
                    edits.delete_tokens(document, line, from(first + skipped))
                }
                Self::Letters { column, .. }
                    if document.word(first + column).len() == items.len() =>
                {
                    edits.delete_tokens(document, line, first + column..first + column + 1)
                }
                Self::Letters { column, .. } => {
                    edits.delete(from(document.bytes(first + column).start))
                }
                Self::Cells(_) => edits.delete(from(document.line_bytes(line..line + 1).start)),
            }
        }
    }

    /// The span that has `length` items on each of `lines`, after their first `skipped` tokens.
    fn across(
        document: &Document<'_>,
        lines: Range<usize>,
        skipped: usize,
        length: usize,
    ) -> Option<Self> {
        let all = |holds: &dyn Fn(usize) -> bool| lines.clone().all(holds);
        let letters = |line, column| {
            document.tokens_on(line).nth(column).map(|token| document.word(token).len())
        };
        let width = document.tokens_on(lines.start).len();
        if length == 0 || length > document.text.len() {
            return None;
        }
        if all(&|line| document.tokens_on(line).len() == skipped + length) {
            return Some(Self::Tokens { lines, skipped });
        }
        // The digits of a short number among others are not a string.
        let is_string = |column| {
            width == skipped + 1
                || length > 9
                || document.natural(document.tokens_on(lines.start).start + column).is_none()
        };
        let mut columns = skipped..width.min(HEADER_WIDTH);
        if let Some(column) = columns
            .find(|&column| is_string(column) && all(&|line| letters(line, column) == Some(length)))
        {
            return Some(Self::Letters { lines, column });
        }
        let cells = |line| document.line_bytes(line..line + 1).len() == length + 1;
        let numeric = document
            .tokens_on(lines.start)
            .all(|token| Number::parse(document.word(token)).is_some());
        (skipped == 0 && !numeric && all(&cells)).then_some(Self::Cells(lines))
    }
}

#[derive(Debug, Clone)]
pub struct List {
    pub length: usize,
    /// The tokens that announce the length.
    pub counts: Vec<usize>,
    pub spans: Vec<(Span, Fit)>,
    /// The test in which other numbers may refer to the items.
    pub outline: Arc<Outline>,
}

impl List {
    /// Whether the items are the columns of `block`.
    pub fn crosses(&self, block: &Block) -> bool {
        self.spans
            .iter()
            .any(|(span, _)| !matches!(span, Span::Lines(_)) && span.lines() == block.lines)
    }
}

/// The spans after the `variable` that have as many items as it says.
pub fn spans_of(
    document: &Document<'_>,
    outline: &Outline,
    variable: Variable,
) -> Vec<(Span, Fit)> {
    let own = outline.blocks.iter().filter(|block| block.count == Some(variable.token));
    let mut spans: Vec<_> =
        own.map(|block| (Span::Lines(block.lines.clone()), block.fit)).collect();
    let lone = outline.lone_lines.iter().map(|&line| line..line + 1);
    for lines in lone.chain(outline.blocks.iter().map(|block| block.lines.clone())) {
        if lines.is_empty() || lines.start < variable.line {
            continue;
        }
        let same_line = lines.start == variable.line;
        let skipped =
            if same_line { variable.token + 1 - document.tokens_on(lines.start).start } else { 0 };
        // Short lines fit something by chance, so the rarer fits count only for a lone row.
        let rare = lines.len() == 1 && !same_line || variable.value > HEADER_WIDTH;
        let fitting = |&fit: &Fit| {
            Some((Span::across(document, lines.clone(), skipped, fit.length(variable.value))?, fit))
        };
        let mut fits = Fit::COMMON[..if rare { 4 } else { 1 }].to_vec();
        if lines.len() == 1 && !same_line {
            let beside = |token| {
                outline
                    .variables
                    .iter()
                    .find(|other| other.token == token && other.line == variable.line)
            };
            fits.extend(beside(variable.token + 1).map(|columns| Fit::Times(columns.value)));
            fits.extend(
                beside(variable.token.wrapping_sub(1)).map(|rows| Fit::Repeated(rows.value)),
            );
            fits.push(Fit::Power);
        }
        spans.extend(fits.iter().find_map(fitting));
    }
    spans
}

/// Adds the lists that a count announces. Where a span may fit by chance, they are added with and
/// without it.
fn counted(document: &Document<'_>, outline: &Arc<Outline>, lists: &mut Vec<List>) {
    for &variable in outline.variables.iter().filter(|variable| variable.value > 0) {
        let spans = spans_of(document, outline, variable);
        let others = || outline.variables.iter().filter(|other| other.token != variable.token);
        let doubtful = variable.value <= HEADER_WIDTH
            || others().any(|other| other.value.abs_diff(variable.value) <= 1);
        let mut choices = vec![spans.clone()];
        if doubtful && spans.len() > 1 {
            choices.extend(spans.iter().map(|span| vec![span.clone()]));
            let without =
                |left_out| spans.iter().filter(|&span| span != left_out).cloned().collect();
            choices.extend(spans.iter().filter(|_| spans.len() > 2).map(without));
        }
        let list = |counts, spans| List {
            length: variable.value,
            counts,
            spans,
            outline: outline.clone(),
        };
        if spans.is_empty() {
            continue;
        }
        // An equal number may have to stay equal, as in `k <= n`.
        let twins = others().filter(|other| other.value == variable.value).map(|other| other.token);
        let with_twins: Vec<_> = twins.chain([variable.token]).collect();
        for spans in choices {
            // The outline has already said whose the blocks are.
            let is_block = |span: &&(Span, Fit)| matches!(span.0, Span::Lines(_));
            if spans.iter().filter(is_block).count()
                == outline.blocks.iter().filter(|block| block.count == Some(variable.token)).count()
            {
                lists.push(list(vec![variable.token], spans.clone()));
                lists.extend((with_twins.len() > 1).then(|| list(with_twins.clone(), spans)));
            }
        }
    }
}

/// Adds the strings that no count announces: each alone, and those of equal length together.
fn strings(document: &Document<'_>, outline: &Arc<Outline>, lists: &mut Vec<List>) {
    let short = |line: &&usize| document.tokens_on(**line).len() <= HEADER_WIDTH;
    let lone = outline.lone_lines.iter().filter(short).flat_map(|&line| strings_on(document, line));
    let lone: Vec<_> = lone
        .filter(|(length, _)| outline.variables.iter().all(|variable| variable.value != *length))
        .collect();
    for (length, span) in &lone {
        let alike = lone
            .iter()
            .filter(|other| other.0 == *length)
            .map(|other| (other.1.clone(), Fit::Exact));
        for spans in [vec![(span.clone(), Fit::Exact)], alike.collect()] {
            lists.push(List {
                length: *length,
                counts: Vec::new(),
                spans,
                outline: outline.clone(),
            });
        }
    }
}

fn strings_on(document: &Document<'_>, line: usize) -> impl Iterator<Item = (usize, Span)> {
    document.tokens_on(line).enumerate().filter_map(move |(column, token)| {
        let word = document.word(token);
        let bits = word.iter().all(|byte| matches!(byte, b'0' | b'1'));
        let unlike_number = bits && (word.len() > 10 || document.tokens_on(line).len() == 1);
        let is_string = word.len() > 1 && (unlike_number || Number::parse(word).is_none());
        is_string.then(|| (word.len(), Span::Letters { lines: line..line + 1, column }))
    })
}

/// Lists within one line of any kind: a string, or a count and then that many tokens.
fn inline(
    document: &Document<'_>,
    line: usize,
    empty_outline: &Arc<Outline>,
) -> impl Iterator<Item = List> {
    let list = |length, counts, span| List {
        length,
        counts,
        spans: vec![(span, Fit::Exact)],
        outline: empty_outline.clone(),
    };
    let tokens = document.tokens_on(line);
    let counted = tokens.clone().take(3).enumerate().filter_map(move |(column, token)| {
        let length = tokens.end - token - 1;
        let span = Span::Tokens { lines: line..line + 1, skipped: column + 1 };
        (length > 0 && document.natural(token) == Some(length))
            .then(|| list(length, vec![token], span))
    });
    counted
        .chain(strings_on(document, line).map(move |(length, span)| list(length, Vec::new(), span)))
}

/// Every list that the document may hold.
pub fn lists(document: &Document<'_>) -> Vec<Arc<List>> {
    let mut lists = Vec::new();
    for outline in outlines(document) {
        counted(document, &outline, &mut lists);
        strings(document, &outline, &mut lists);
    }
    let empty_outline = Arc::default();
    let inline = document.lines().flat_map(|line| inline(document, line, &empty_outline));
    lists.extend(largest(inline, |list| list.length));
    lists.into_iter().map(Arc::new).collect()
}
