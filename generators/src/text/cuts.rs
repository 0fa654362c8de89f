//! The passes that drop items from lists.

use std::ops::Range;
use std::sync::Arc;

use super::batch::largest;
use super::document::Document;
use super::edits::Edits;
use super::list::{List, Span, lists};
use super::outline::{Block, HEADER_WIDTH};
use super::plan::{FINE, Parts, Plan, levels};
use super::removal::{Items, Repair, Treat};
use super::rows::Mend;

/// Leaves single spaces between tokens, and a newline after every line.
pub fn tidy(_: &Document<'_>, plan: &mut Plan) {
    plan.add(1, |document, _| {
        let mut tidied = Vec::with_capacity(document.text.len() + 1);
        for line in document.lines() {
            for (column, token) in document.tokens_on(line).enumerate() {
                tidied.extend((column > 0).then_some(b' '));
                tidied.extend(document.word(token));
            }
            tidied.push(b'\n');
        }
        Edits::rewrite(document.text.len(), tidied)
    });
}

/// How the rest of a test is adjusted to a shorter list.
pub type Adjustment = (Repair, Option<Mend>);

/// Removes `items` from the list, and makes the adjustment.
pub fn cut(
    document: &Document<'_>,
    list: &List,
    items: &Items,
    (repair, mend): Adjustment,
) -> Edits {
    let mut edits = Edits::default();
    list.remove(document, items, &mut edits);
    if let Some(mend) = mend {
        mend.apply(document, list, items, &mut edits);
    }
    if repair != Repair::NONE {
        list.repair(document, items, repair, &mut edits);
    }
    edits
}

/// The lists, without those that differ only in how the rest of the test is read.
pub fn distinct(lists: &[Arc<List>]) -> Vec<Arc<List>> {
    let mut distinct: Vec<Arc<List>> = Vec::new();
    for list in lists {
        if !distinct.iter().any(|other| other.counts == list.counts && other.spans == list.spans) {
            distinct.push(list.clone());
        }
    }
    distinct
}

fn longest(lists: &[Arc<List>]) -> usize {
    lists.iter().map(|list| list.length).max().unwrap_or(0)
}

/// Drops chunks and lowers their count, and changes nothing else.
pub fn plain(document: &Document<'_>, plan: &mut Plan, parts: Parts) {
    let lists = distinct(&lists(document));
    for level in levels(parts, longest(&lists)) {
        for list in lists.iter().cloned() {
            plan.add_chunks(list.length, level, move |document, chunk| {
                let items = matched_brackets(document, &list, chunk.clone());
                cut(
                    document,
                    &list,
                    &items.unwrap_or_else(|| Items::run(chunk)),
                    (Repair::NONE, None),
                )
            });
        }
    }
}

/// The brackets of the chunk that pair up within it, if the list is a balanced string of brackets.
fn matched_brackets(document: &Document<'_>, list: &List, chunk: Range<usize>) -> Option<Items> {
    let [(Span::Letters { lines, column }, _)] = &list.spans[..] else { return None };
    let word = document.word(document.tokens_on(lines.start).start + column);
    let matched = |range: Range<usize>| {
        let (mut open, mut marks) = (Vec::new(), vec![false; word.len()]);
        for at in range {
            if b"([{".contains(&word[at]) {
                open.push(at);
            } else if let Some(partner) = open.pop_if(|_| b")]}".contains(&word[at])) {
                (marks[partner], marks[at]) = (true, true);
            }
        }
        Items::marked(&marks)
    };
    let balanced = word.len() == list.length
        && b"([{".contains(&word[0])
        && matched(0..word.len()).len() == word.len();
    balanced.then(|| matched(chunk)).filter(|items| items.len() > 0)
}

/// The adjustments that could matter for this list, the likeliest first.
pub fn adjustments(document: &Document<'_>, list: &List, lists: &[Arc<List>]) -> Vec<Adjustment> {
    const ALL: u8 = Repair::ALL_COLUMNS;
    const EVEN: u8 = 0b0101_0101;
    let own = |lines: &Range<usize>| list.spans.iter().any(|(span, _)| span.lines() == *lines);
    let records = list.outline.blocks.iter().filter(|block| !own(&block.lines));
    let records = records.flat_map(|block| block.lines.clone());
    let width = records.map(|line| document.tokens_on(line).len()).max().unwrap_or(0);
    let columns = if width >= 8 { ALL } else { (1 << width) - 1 };
    let repair = |rows, scalars, mask: u8| Repair {
        rows,
        scalars,
        record_mask: mask & columns,
        ..Repair::NONE
    };

    // A record may start with its kind, and end with a value that is no index.
    let masks = [ALL, !1, 0b011, 0b110, 0b010, 0b001];
    let masks = masks.into_iter().filter(|&mask| mask == ALL || width > 2 || mask == 0b001);
    let mut repairs: Vec<_> = masks.map(|mask| repair(Treat::Keep, Treat::Keep, mask)).collect();
    repairs.extend([
        repair(Treat::Keep, Treat::Clamp, ALL),
        repair(Treat::Keep, Treat::Renumber, ALL),
        repair(Treat::Renumber, Treat::Clamp, ALL),
        repair(Treat::Clamp, Treat::Clamp, 0),
    ]);
    let is_grid =
        |block: &Block| own(&block.lines) && lists.iter().any(|other| other.crosses(block));
    if list.outline.blocks.iter().any(is_grid) {
        // The coordinates of a grid alternate between its two sides.
        let coordinates =
            |mask| Repair { scalar_mask: mask, ..repair(Treat::Keep, Treat::Renumber, mask) };
        repairs.extend([EVEN, !EVEN].map(coordinates));
    }
    let mut ways = Vec::new();
    for mend in Mend::ALL.into_iter().filter(|mend| mend.suits(document, list)) {
        ways.push((repair(Treat::Keep, Treat::Clamp, ALL), Some(mend)));
        ways.extend((width > 2).then_some((repair(Treat::Keep, Treat::Keep, !1), Some(mend))));
    }
    let structural =
        ways.partition_point(|(_, mend)| matches!(mend, Some(Mend::Ranks | Mend::Pointers)));
    ways.splice(structural..structural, repairs.into_iter().map(|repair| (repair, None)));
    let mut distinct = Vec::new();
    for way in ways {
        if way != (Repair::NONE, None) && !distinct.contains(&way) {
            distinct.push(way);
        }
    }
    distinct
}

/// Drops chunks, and adjusts indices into the list and its own values.
pub fn with_repairs(document: &Document<'_>, plan: &mut Plan, parts: Parts) {
    let lists = lists(document);
    let ways: Vec<_> = lists.iter().map(|list| adjustments(document, list, &lists)).collect();
    for level in levels(parts, longest(&lists)) {
        for (list, ways) in lists.iter().zip(&ways) {
            for &way in ways {
                let list = list.clone();
                plan.add_chunks(list.length, level, move |document, chunk| {
                    cut(document, &list, &Items::run(chunk), way)
                });
            }
        }
    }
}

/// Drops two items at once, for lists that must stay even, balanced or symmetric.
pub fn pairs(document: &Document<'_>, plan: &mut Plan) {
    const ANY_TWO_UP_TO: usize = 12;
    for list in distinct(&lists(document)).into_iter().filter(|list| list.length > 2) {
        let length = list.length;
        let without = |list: Arc<List>| {
            move |document: &Document<'_>, runs: [Range<usize>; 2]| {
                cut(document, &list, &runs.into_iter().collect(), (Repair::NONE, None))
            }
        };
        for level in levels(FINE, length / 2) {
            let without = without(list.clone());
            plan.add_chunks(length / 2, level, move |document, chunk| {
                without(document, [chunk.clone(), length - chunk.end..length - chunk.start])
            });
        }
        for gap in 1..if length <= ANY_TWO_UP_TO { length } else { 2 } {
            let without = without(list.clone());
            plan.add(length - gap, move |document, at| {
                without(document, [at..at + 1, at + gap..at + gap + 1])
            });
        }
    }
}

/// Drops lines and tokens without lowering any count, for input that is read to its end.
pub fn uncounted(document: &Document<'_>, plan: &mut Plan, parts: Parts) {
    let width = |line: &usize| document.tokens_on(*line).len();
    let rows = largest(document.lines().filter(|line| width(line) > 1), width);
    let widest = rows.iter().map(width).max().unwrap_or(0);
    // Little is gained from a short row, so those wait for the fine pass.
    let rows = rows
        .iter()
        .filter(|line| width(line) > HEADER_WIDTH || (width(line) == widest && parts == FINE));
    let rows: Vec<_> = rows
        .map(|line| (Span::Tokens { lines: *line..line + 1, skipped: 0 }, width(line)))
        .collect();
    let lines = document.lines().len();
    for level in levels(parts, lines.max(widest)) {
        for (span, length) in [(Span::Lines(0..lines), lines)].into_iter().chain(rows.clone()) {
            plan.add_chunks(length, level, move |document, chunk| {
                let mut edits = Edits::default();
                span.delete(document, chunk, &mut edits);
                edits
            });
        }
    }
}

/// Drops any line and lowers any number before it. In a small input so much fits by chance that
/// the right reading may not be among the likeliest.
pub fn line_and_count(document: &Document<'_>, plan: &mut Plan) {
    const MOST_TOKENS: usize = 30;
    if document.tokens().len().max(document.lines().len()) > MOST_TOKENS {
        return;
    }
    for line in document.lines() {
        for token in document.tokens_within(0..line) {
            let Some(count @ 1..=MOST_TOKENS) = document.natural(token) else { continue };
            plan.add(1, move |document, _| {
                let mut edits = Edits::default();
                edits.delete(document.line_bytes(line..line + 1));
                edits.set(document, token, count - 1);
                edits
            });
        }
    }
}
