//! Looks for the simplest layouts that explain all the samples.
//!
//! Layouts grow a node at a time, cheapest first. A node has to fit the first turn of the
//! outermost `repeat` in each sample, and each layout is then tried on the whole of them.

use std::collections::BTreeMap;

use super::column::{Column, Kind};
use super::layout::{Count, Ending, Layout, Node, Shape, Slot};
use super::read::{Cursor, MOST_SINGLES, Reading, Sample};

const MOST_NODES: usize = 12;
/// The search from one beginning stops after about this many lines and words have been read.
const MOST_WORK: usize = 3_000_000;
/// What it takes to keep a layout for later, in the same unit.
const WORK_OF_LAYOUT: usize = 200;
const MOST_KEPT: usize = 3;
const MOST_FIXED_LINES: usize = 20;

// What the parts of a layout cost. Only their proportions matter.
const LINE: usize = 20;
const VALUE: usize = 20;
const REPEAT: usize = 10;
/// As many lines as `2*n` or `n + 1` are more often two parts than one.
const RARE_REPEAT: usize = 70;
const COUNT_USED_TWICE: usize = 6;
const COUNT_ALWAYS_ONE: usize = 25;
const FIXED_LIST: usize = 70;
const FIXED_REPEAT: usize = 80;
const KINDS: usize = 110;
const TEXT: usize = 130;
const UNTIL_LINE: usize = 30;
const UNTIL_END: usize = 250;
const RECORDS_AS_ROWS: usize = 50;
const MIXED_COLUMN: usize = 150;
/// A count is a value times something plus something, and each form has its cost.
const FORMS: [(usize, isize, usize); 4] = [(1, 0, 0), (1, -1, 14), (2, 0, 24), (1, 1, 36)];

const LAST_WORDS: [&str; 6] = ["0", "-1", "#", "*", "END", "end"];

/// A layout so far, with the place that it reaches in each sample that has a turn to read.
struct Partial<'a> {
    layout: Layout<'a>,
    cursors: Vec<Cursor<'a>>,
}

struct Search<'a> {
    samples: &'a [Sample<'a>],
    /// The key is the cost, and then the order of arrival.
    queue: BTreeMap<(usize, usize), Partial<'a>>,
    work: usize,
}

/// A few layouts that fit, the simplest first.
pub fn simplest<'a>(samples: &'a [Sample<'a>]) -> Vec<Reading<'a>> {
    let mut search = Search { samples, queue: BTreeMap::new(), work: 0 };
    let words = samples.iter().flat_map(|sample| &sample.lines).map(|line| line.words.len());
    let words = words.sum::<usize>();
    let mut found = Vec::<(usize, Reading)>::new();
    if words > 0 {
        search.start();
    }
    // Each beginning has its own allowance, so that a fruitless one cannot starve the others.
    for beginning in std::mem::take(&mut search.queue) {
        (search.queue, search.work) = ([beginning].into(), 0);
        while let Some(((cost, _), partial)) = search.queue.pop_first() {
            if search.work > MOST_WORK + 2 * words
                || found.first().is_some_and(|best| best.0 <= cost)
            {
                break;
            }
            if search.reaches_ends(&partial.layout) {
                search.work += words;
                let reading = Reading::new(partial.layout.clone(), samples);
                found.extend(reading.and_then(|reading| Some((cost + doubt(&reading)?, reading))));
                found.sort_by_key(|(cost, _)| *cost);
                found.truncate(MOST_KEPT);
            }
            if partial.layout.nodes.len() < MOST_NODES {
                search.grow(cost, &partial);
            }
        }
    }
    found.into_iter().map(|(_, reading)| reading).collect()
}

/// What the values add to the cost of a layout, unless they rule it out.
fn doubt(reading: &Reading) -> Option<usize> {
    let layout = &reading.layout;
    if layout.outer.is_some() && reading.turns.iter().all(|&turns| turns < 2) {
        return None;
    }
    let mut cost = 0;
    for column in &reading.columns {
        let node = layout.nodes[column.slot.node];
        if node.shape == Shape::Text {
            // Lines of numbers alone are no prose.
            let is_numbers =
                |line: &&str| line.bytes().all(|byte| b" -.0123456789".contains(&byte));
            cost += MIXED_COLUMN * usize::from(column.values.iter().any(is_numbers));
            continue;
        }
        cost += MIXED_COLUMN * usize::from(column.is_mixed());
        let is_text = column.kind() == Kind::Text;
        if is_text && layout.counts_by(column.slot) {
            return None;
        }
        // Several words side by side are more likely prose than that many values.
        let is_sized = matches!(
            node.shape,
            Shape::Values { list: Some(Count::Of { times: 1, plus: 0, .. }), .. }
        );
        if is_text && !is_sized && (column.is_list || column.slot.place >= 2) {
            cost += TEXT / 2;
        }
        cost += RECORDS_AS_ROWS * usize::from(looks_like_records(layout, column));
        // Grids have a fixed height more often than tables of numbers do.
        if !is_text && matches!(node.repeat, Some(Count::Fixed(_))) {
            cost += FIXED_REPEAT;
        }
    }
    Some(cost)
}

/// Whether the rows of a table are rather edges or points, whose width is a size by chance.
fn looks_like_records(layout: &Layout, column: &Column) -> bool {
    let Node { repeat: Some(rows), shape: Shape::Values { singles: 0, list: Some(row) } } =
        layout.nodes[column.slot.node]
    else {
        return false;
    };
    let width = *column.widths.start();
    if column.widths != (width..=width) || !(2..=3).contains(&width) {
        return false;
    }
    let most = width.max(column.values.len() / width);
    let is_vertex = |word: &str| word.parse().is_ok_and(|vertex| (1..=most).contains(&vertex));
    let is_edge = |row: &[&str]| row[0] != row[1] && is_vertex(row[0]) && is_vertex(row[1]);
    let has_spare_size = rows == row && layout.sizes(column.slot.node).len() > 1;
    has_spare_size || column.values.chunks(width).all(is_edge)
}

impl<'a> Search<'a> {
    fn push(&mut self, cost: usize, partial: Partial<'a>) {
        self.work += WORK_OF_LAYOUT + partial.cursors.len() * MOST_NODES;
        self.queue.insert((cost, self.work), partial);
    }

    /// Queues each way to begin: with no outermost `repeat`, or with one of each kind.
    fn start(&mut self) {
        let samples = self.samples;
        let cursors = Vec::from_iter(samples.iter().map(Cursor::new));
        self.push(0, Partial { layout: Layout::default(), cursors: cursors.clone() });
        let last = |sample: &'a Sample| sample.lines.last().map_or(&[][..], |line| &line.words[..]);
        let words = last(&samples[0]);
        let is_mark = (1..=MOST_SINGLES).contains(&words.len())
            && words.iter().all(|word| LAST_WORDS.contains(word) && *word == words[0])
            && samples.iter().all(|sample| last(sample) == words);
        let width = samples[0].lines.first().map_or(0, |line| line.words.len());
        let head = Node { repeat: None, shape: Shape::Values { singles: width, list: None } };
        let head_cost = LINE + VALUE * width;
        let outers = [
            (width == 1, 1, Ending::Counted, head_cost + REPEAT + 1),
            (is_mark, 0, Ending::Line(words), UNTIL_LINE),
            (is_mark && width <= MOST_SINGLES, 1, Ending::Line(words), head_cost + UNTIL_LINE),
            (true, 0, Ending::End, UNTIL_END),
            (width <= MOST_SINGLES, 1, Ending::End, head_cost + UNTIL_END),
        ];
        for (_, first, ending, cost) in outers.into_iter().filter(|outer| outer.0) {
            let mut cursors = cursors.clone();
            let passes_head = |cursor: &mut Cursor| cursor.node(0, head, &mut |_, _, _| Some(()));
            if first == 0 || cursors.iter_mut().try_for_each(passes_head).is_some() {
                let mark = usize::from(matches!(ending, Ending::Line(_)));
                cursors.retain(|cursor| cursor.rest().len() > mark);
                let layout = Layout { nodes: vec![head; first], outer: Some((first, ending)) };
                self.push(cost, Partial { layout, cursors });
            }
        }
    }

    fn reaches_ends(&mut self, layout: &Layout) -> bool {
        self.samples.iter().all(|sample| {
            let mut cursor = Cursor::new(sample);
            let turns = cursor.all(layout, &mut |_, _, _| Some(()));
            self.work += cursor.at + 1;
            turns.is_some()
        })
    }

    /// Queues the layout with each node that could come next.
    fn grow(&mut self, cost: usize, partial: &Partial<'a>) {
        let Partial { layout, cursors } = partial;
        let counts = counts(partial);
        let mut repeats = vec![(None, 0)];
        repeats.extend(counts.iter().map(|&(count, cost)| match count {
            Count::Of { times: 2, .. } | Count::Of { plus: 1, .. } => {
                (Some(count), cost + RARE_REPEAT)
            }
            _ => (Some(count), cost + REPEAT),
        }));
        let left = cursors.first().map_or(0, |cursor| cursor.rest().len());
        if layout.outer.is_none()
            && (4..=MOST_FIXED_LINES).contains(&left)
            && cursors.iter().all(|one| one.rest().len() == left)
        {
            // One sample does not show that a number of lines is fixed.
            let alone = if cursors.len() == 1 { FIXED_REPEAT / 2 } else { 0 };
            repeats.push((Some(Count::Fixed(left)), FIXED_REPEAT + alone));
        }
        for (repeat, repeat_cost) in repeats {
            let has_turns = |cursor: &&Cursor| repeat.is_none_or(|n| cursor.count(n) > Some(0));
            let line = cursors.iter().filter(has_turns).find_map(|cursor| cursor.rest().first());
            let width = line.map_or(0, |line| line.words.len());
            for (shape, shape_cost) in shapes(layout.nodes.len(), width, &counts) {
                let node = Node { repeat, shape };
                if let Some(grown) = self.with_node(partial, node) {
                    self.push(cost + repeat_cost + LINE + shape_cost + habit(node), grown);
                }
            }
        }
    }

    fn with_node(&mut self, partial: &Partial<'a>, node: Node) -> Option<Partial<'a>> {
        let mut cursors = Vec::new();
        for old in &partial.cursors {
            let mut cursor = old.clone();
            let read = cursor.node(partial.layout.nodes.len(), node, &mut |_, _, _| Some(()));
            self.work += cursor.at - old.at + 4;
            cursors.push(read.map(|()| cursor)?);
        }
        let mut layout = partial.layout.clone();
        layout.nodes.push(node);
        Some(Partial { layout, cursors })
    }
}

/// The counts that the values so far could give, with their costs.
fn counts(Partial { layout, cursors }: &Partial) -> Vec<(Count, usize)> {
    let mut counts = Vec::new();
    for slot in layout.sizes(layout.nodes.len()) {
        for (times, plus, cost) in FORMS {
            let count = Count::Of { slot, times, plus };
            if cursors.iter().all(|cursor| cursor.count(count).is_some()) {
                let plain = Count::Of { slot, times: 1, plus: plus.min(0) };
                let is_small = cursors.iter().all(|cursor| cursor.count(plain) <= Some(1));
                let doubt = COUNT_ALWAYS_ONE * usize::from(is_small)
                    + COUNT_USED_TWICE * usize::from(layout.counts_by(slot));
                counts.push((count, cost + doubt));
            }
        }
    }
    counts
}

/// The shapes that a line of `width` words could have, with their costs.
fn shapes(node: usize, width: usize, counts: &[(Count, usize)]) -> Vec<(Shape, usize)> {
    let list = |singles, count| Shape::Values { singles, list: Some(count) };
    let mut shapes = vec![(Shape::Kinds, KINDS), (Shape::Text, TEXT)];
    if width <= MOST_SINGLES {
        shapes.push((Shape::Values { singles: width, list: None }, VALUE * width));
    }
    if width > 4 {
        shapes.push((list(0, Count::Fixed(width)), VALUE + FIXED_LIST));
    }
    shapes.extend(counts.iter().map(|&(count, cost)| (list(0, count), VALUE + cost)));
    for singles in 1..=width.min(3) {
        for (times, cost) in [(1, 5), (2, 25)] {
            let own = Count::Of { slot: Slot { node, place: singles - 1 }, times, plus: 0 };
            shapes.push((list(singles, own), VALUE * (singles + 1) + cost));
        }
    }
    shapes
}

/// Leans as statements do: after `n m`, lists and rows go by `n`, edges and queries by `m`.
fn habit(node: Node) -> usize {
    let place = |count: Option<Count>| count.and_then(Count::slot).map_or(0, |slot| slot.place);
    match node.shape {
        Shape::Values { singles: 2.., list: None } | Shape::Kinds if node.repeat.is_some() => {
            usize::from(place(node.repeat) != 1)
        }
        Shape::Values { list, .. } if node.repeat.is_some() => {
            let is_square = list.is_some() && list == node.repeat;
            let is_odd = matches!(list, Some(Count::Of { plus, .. }) if plus != 0);
            place(node.repeat)
                + COUNT_USED_TWICE * usize::from(is_square)
                + RECORDS_AS_ROWS * usize::from(is_odd)
        }
        Shape::Values { list, .. } => place(list),
        _ => 0,
    }
}
