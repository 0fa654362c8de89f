//! Takes apart a file of several tests where no validator can say whether that is legal.

use std::ops::Range;

use super::batch::splits;
use super::document::Document;
use super::outline::HEADER_WIDTH;

/// Returns the inputs of [`tests_in_order`], the shortest first.
pub fn single_tests(input: &[u8]) -> Vec<Vec<u8>> {
    let mut tests = tests_in_order(input);
    tests.sort_by_key(Vec::len);
    tests
}

/// Returns each test as an input of its own, under a count of 1, if the input is plainly a count of
/// 2 or more alone on the first line and then that many tests of one layout. Otherwise the list is
/// empty.
///
/// Rows that look like a column of values, a grid, a matrix or a list of edges are not split. Other
/// rows that belong together, such as `n` points, cannot be told from tests, so the caller must
/// check the parts against the whole.
pub fn tests_in_order(input: &[u8]) -> Vec<Vec<u8>> {
    let Some(document) = Document::new(input.trim_ascii_end()) else { return Vec::new() };
    let single = |lines: Range<usize>| {
        let test = &document.text[document.line_bytes(lines)];
        [b"1\n", test.strip_suffix(b"\n").unwrap_or(test), b"\n"].concat()
    };
    plain_tests(&document).unwrap_or_default().into_iter().map(single).collect()
}

/// The lines of each test, if there is one plain way to tell the tests apart.
fn plain_tests(document: &Document<'_>) -> Option<Vec<Range<usize>>> {
    let splits = splits(document);
    let simplest = splits.first().filter(|split| split.is_counted() && split.test_count() > 1)?;
    let tests: Vec<_> = simplest.tests().collect();
    let is_plain = match tests.iter().all(|test| test.len() == tests[0].len()) {
        true => have_one_layout(document, &tests),
        // Each header's counts have led exactly to the next header, which is rare by chance.
        false => splits.len() == 1,
    };
    (is_plain && !is_one_table(document, &tests)).then_some(tests)
}

/// Whether the same line of every test has the same width, or a width that the test announces.
fn have_one_layout(document: &Document<'_>, tests: &[Range<usize>]) -> bool {
    (0..tests[0].len()).all(|offset| {
        let width = |test: &Range<usize>| document.tokens_on(test.start + offset).len();
        // A row may be one shorter or longer than its count, as a tree's parents are.
        let is_announced_by = |place: usize, more: isize| {
            tests.iter().all(|test| {
                let token = document.tokens_within(test.start..test.start + offset).nth(place);
                token.and_then(|token| document.natural(token)?.checked_add_signed(more))
                    == Some(width(test))
            })
        };
        tests.iter().all(|test| width(test) == width(&tests[0]))
            || (0..HEADER_WIDTH)
                .any(|place| [0, -1, 1].into_iter().any(|more| is_announced_by(place, more)))
    })
}

/// Whether the lines after the count look like the rows of one object.
fn is_one_table(document: &Document<'_>, tests: &[Range<usize>]) -> bool {
    let (count, rows) = (tests.len(), 1..document.lines().end);
    let width = document.tokens_on(1).len();
    if rows.clone().any(|line| document.tokens_on(line).len() != width) {
        return false;
    }
    let is_edge = |line| {
        let mut ends = document.tokens_on(line).take(2);
        ends.all(|end| document.natural(end).is_some_and(|vertex| vertex <= count + 1))
    };
    // A length above each string sets the tests apart, though every line is one token.
    let is_length_and_string = |test: &Range<usize>| {
        let first = document.tokens_on(test.start).start;
        test.len() > 1 && document.natural(first) == Some(document.word(first + 1).len())
    };
    match width {
        1 => !tests.iter().all(is_length_and_string),
        _ => width == 0 || width == count || width > HEADER_WIDTH || rows.into_iter().all(is_edge),
    }
}
