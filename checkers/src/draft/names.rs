//! Gives the values the names that statements use, and writes the layout with them.

use super::column::{Column, Kind};
use super::layout::{Count, Ending, Shape, Slot};
use super::read::Reading;

/// Two neighbours on a repeated line that stay within the same size.
pub struct Pair {
    /// The number of the first one's column.
    pub first: usize,
    pub size: Slot,
    /// Whether they look like the ends of a range rather than those of an edge.
    pub is_range: bool,
}

pub struct Names {
    /// There is one for each column.
    pub of: Vec<String>,
    /// The count of an outermost `repeat` that the input does not hold.
    pub turns: String,
    pub pairs: Vec<Pair>,
}

impl Names {
    pub fn choose(reading: &Reading) -> Self {
        let mut names = Self { of: Vec::new(), turns: String::new(), pairs: pairs(reading) };
        if reading.layout.outer.is_some_and(|(_, ending)| ending != Ending::Counted) {
            names.turns = "t".into();
        }
        for number in 0..reading.columns.len() {
            let usual = names.usual(reading, number);
            let numbered = (2..).map(|suffix| format!("{}{suffix}", usual[0]));
            let mut all = usual.iter().map(|name| name.to_string()).chain(numbered);
            let free = all.find(|name| !names.of.contains(name) && *name != names.turns);
            names.of.extend(free);
        }
        names
    }

    /// The names that suit a column, the best first.
    fn usual(&self, reading: &Reading, number: usize) -> &'static [&'static str] {
        let (layout, column) = (&reading.layout, &reading.columns[number]);
        let (slot, node) = (column.slot, layout.nodes[column.slot.node]);
        let in_pair = self.pairs.iter().find_map(|pair| {
            let is_alike = |first: &Column| first.slot.node == slot.node && first.key == column.key;
            let place = number.checked_sub(pair.first)?;
            is_alike(&reading.columns[pair.first]).then_some((pair.is_range, place))
        });
        let counts_queries = layout.nodes.iter().enumerate().any(|(own, node)| {
            let has_range =
                |pair: &Pair| pair.is_range && reading.columns[pair.first].slot.node == own;
            node.repeat.and_then(Count::slot) == Some(slot)
                && (node.shape == Shape::Kinds || self.pairs.iter().any(has_range))
        });
        let has_size = reading.of_node(slot.node).any(|(_, other)| layout.counts_by(other.slot));
        match (column.kind(), in_pair) {
            _ if layout.is_count_of_tests(slot) => &["t"],
            _ if node.shape == Shape::Text => &["line"],
            _ if column.is_list => &["a", "b", "c", "d"],
            (Kind::Text, _) if column.words().is_some() => &["op"],
            (Kind::Text, _) => &["s"],
            (_, Some((true, 0))) => &["l"],
            (_, Some((true, 1))) => &["r"],
            (_, Some((false, 0))) => &["u"],
            (_, Some((false, 1))) => &["v"],
            (_, Some((false, 2))) => &["w"],
            _ if node.repeat.is_some() && layout.counts_by(slot) => &["k"],
            _ if counts_queries => &["q"],
            (Kind::Integer, _) if node.repeat.is_none() && (has_size || slot.node == 0) => {
                &["n", "m", "k", "p", "x", "y", "z"]
            }
            _ => &["x", "y", "z", "c", "d", "e", "f", "g"],
        }
    }

    pub fn at(&self, reading: &Reading, slot: Slot) -> &str {
        let found = reading.of_node(slot.node).find(|(_, column)| column.slot == slot);
        found.map_or("", |(number, _)| &self.of[number])
    }

    fn count(&self, reading: &Reading, count: Count) -> String {
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Of { slot, times, plus } => {
                let times = if times == 1 { String::new() } else { format!("{times}*") };
                let plus = match plus {
                    0 => String::new(),
                    ..0 => format!(" - {}", -plus),
                    _ => format!(" + {plus}"),
                };
                format!("{times}{}{plus}", self.at(reading, slot))
            }
        }
    }

    pub fn layout(&self, reading: &Reading) -> String {
        let (mut text, mut indent) = (String::new(), "");
        for (number, node) in reading.layout.nodes.iter().enumerate() {
            if let Some((_, ending)) = reading.layout.outer.filter(|outer| outer.0 == number) {
                text += &match ending {
                    Ending::Counted => format!("repeat {}:\n", self.of[0]),
                    Ending::Line(last) => {
                        format!("repeat {} until \"{}\":\n", self.turns, last.join(" "))
                    }
                    Ending::End => format!("repeat {} until end:\n", self.turns),
                };
                indent = "    ";
            }
            if let Some(count) = node.repeat {
                text += &format!("{indent}repeat {}:\n    ", self.count(reading, count));
            }
            text += &format!("{indent}{}\n", self.line(reading, number));
        }
        text
    }

    fn line(&self, reading: &Reading, node: usize) -> String {
        let items = |key| {
            let columns = reading.of_node(node).filter(move |(_, column)| column.key == key);
            columns.map(|(number, _)| self.of[number].clone())
        };
        let plain = Vec::from_iter(items(None)).join(" ");
        match reading.layout.nodes[node].shape {
            Shape::Values { singles: 0, list: None } => "\"\"".into(),
            Shape::Values { list: Some(count), .. } => {
                format!("{plain}[{}]", self.count(reading, count))
            }
            Shape::Values { list: None, .. } | Shape::Text => plain,
            Shape::Kinds => {
                let alternatives = reading.kinds[node].iter().map(|&(key, _)| {
                    let is_digit = key.len() == 1 && key.as_bytes()[0].is_ascii_digit();
                    let first = if is_digit { key.into() } else { format!("\"{key}\"") };
                    Vec::from_iter([first].into_iter().chain(items(Some(key)))).join(" ")
                });
                Vec::from_iter(alternatives).join(" | ")
            }
        }
    }
}

/// Finds at most one pair in each kind of repeated line.
fn pairs(reading: &Reading) -> Vec<Pair> {
    let (layout, columns) = (&reading.layout, &reading.columns);
    let pair = |first: usize| {
        let (a, b) = (&columns[first], &columns[first + 1]);
        let node = layout.nodes[a.slot.node];
        let are_neighbours = a.slot.node == b.slot.node && a.key == b.key && !b.is_list;
        let mut sizes = a.ceilings.iter().filter(|size| b.ceilings.contains(size));
        let size = *sizes.next().filter(|_| are_neighbours && node.repeat.is_some())?;
        let follows_sequence = columns[..first].iter().any(|other| {
            (other.is_list && layout.counts_by(size)) || other.lengths.contains(&size)
        });
        let is_tree = node.repeat == Some(Count::Of { slot: size, times: 1, plus: -1 });
        let is_ordered = a.numbers().zip(b.numbers()).all(|(a, b)| a.0 <= b.0);
        let is_range = is_ordered && !is_tree && (follows_sequence || a.key.is_some());
        Some(Pair { first, size, is_range })
    };
    let mut pairs = Vec::from_iter((0..columns.len().saturating_sub(1)).filter_map(pair));
    // After a kind that is written as a plain value, the later pair is the range.
    pairs.dedup_by(|later, earlier| {
        let line = |pair: &Pair| (columns[pair.first].slot.node, columns[pair.first].key);
        let is_same_line = line(later) == line(earlier);
        if is_same_line && later.is_range && columns[earlier.first].numbers().all(|n| n.0 <= 2.0) {
            std::mem::swap(later, earlier);
        }
        is_same_line
    });
    pairs
}
