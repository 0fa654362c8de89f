//! The layouts that a draft can have.

/// One of the values that stand singly on a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub node: usize,
    pub place: usize,
}

/// How long a list or a `repeat` is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Fixed(usize),
    Of { slot: Slot, times: usize, plus: isize },
}

impl Count {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Fixed(_) => None,
            Self::Of { slot, .. } => Some(slot),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Single values, and perhaps a list after them.
    Values { singles: usize, list: Option<Count> },
    /// The first word tells how many values follow it.
    Kinds,
    /// Any text, with spaces in it.
    Text,
}

/// A line, or a `repeat` of one line.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub repeat: Option<Count>,
    pub shape: Shape,
}

/// What ends the outermost `repeat`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending<'a> {
    /// The first line holds the number of turns.
    Counted,
    Line(&'a [&'a str]),
    End,
}

#[derive(Debug, Clone, Default)]
pub struct Layout<'a> {
    pub nodes: Vec<Node>,
    /// The first node of the outermost `repeat`, which takes all the later ones too.
    pub outer: Option<(usize, Ending<'a>)>,
}

impl Layout<'_> {
    /// Whether a list or a `repeat` takes its length from this value.
    pub fn counts_by(&self, slot: Slot) -> bool {
        self.nodes.iter().any(|node| {
            let list = if let Shape::Values { list, .. } = node.shape { list } else { None };
            [node.repeat, list].into_iter().flatten().any(|count| count.slot() == Some(slot))
        })
    }

    pub fn is_count_of_tests(&self, slot: Slot) -> bool {
        slot.node == 0 && matches!(self.outer, Some((_, Ending::Counted)))
    }

    /// The values before `end` that stand outside inner repeats, and so could be sizes.
    pub fn sizes(&self, end: usize) -> Vec<Slot> {
        let slots = self.nodes[..end].iter().enumerate().flat_map(|(node, own)| {
            let singles = match own {
                Node { repeat: None, shape: Shape::Values { singles, .. } } => *singles,
                _ => 0,
            };
            (0..singles).map(move |place| Slot { node, place })
        });
        slots.filter(|&slot| !self.is_count_of_tests(slot)).collect()
    }
}
