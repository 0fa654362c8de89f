//! The profiles of a description. The table only ever grows at its end, and no row changes.

use crate::spec::shapes::graphs::{GraphShape, TreeShape};
use crate::spec::shapes::grids::GridShape;
use crate::spec::shapes::intervals::IntervalShape;
use crate::spec::shapes::lists::ListShape;
use crate::spec::shapes::points::PointShape;
use crate::spec::shapes::strings::TextShape;

pub struct Profile {
    pub name: &'static str,
    pub about: &'static str,
    pub values: Values,
    pub counts: Counts,
    /// The shape that everything gets which can have it.
    pub shape: Option<Shape>,
}

/// How the names pick their scales.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Least,
    Greatest,
    Ends,
    Small,
    Mixed,
    Uniform,
    Large,
    Ties,
    Hinted,
    /// Spread widely, so that a shape shows.
    Spread,
}

/// How the counts other than the size are picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counts {
    Any,
    /// The same, but with as few tests as may be.
    OneTest,
    Least,
    Greatest,
    /// The size is at its least, and the others are as large as it would have been.
    Swapped,
    MostTests,
    LargeThenSmall,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    List(ListShape),
    Text(TextShape),
    Graph(GraphShape),
    Intervals(IntervalShape),
    Grid(GridShape),
    Points(PointShape),
}

const fn plain(name: &'static str, values: Values, counts: Counts, about: &'static str) -> Profile {
    Profile { name, about, values, counts, shape: None }
}

const fn shaped(name: &'static str, shape: Shape, about: &'static str) -> Profile {
    Profile { name, about, values: Values::Spread, counts: Counts::Any, shape: Some(shape) }
}

const fn tree(shape: TreeShape) -> Shape {
    Shape::Graph(GraphShape::Tree(shape))
}

#[rustfmt::skip]
pub const PROFILES: [Profile; 62] = [
    plain("min", Values::Least, Counts::Least, "every value at its least"),
    plain("max", Values::Greatest, Counts::Greatest, "every value at its greatest"),
    plain("ends", Values::Ends, Counts::Any, "each name at or next to one of its bounds"),
    plain("tiny", Values::Small, Counts::Any, "small values"),
    plain("mixed", Values::Mixed, Counts::Any, "each name at a scale and in a shape of its own"),
    plain("random", Values::Uniform, Counts::Any, "uniform over each whole range"),
    plain("magnitudes", Values::Large, Counts::Any, "large values, powers and their neighbours"),
    plain("ties", Values::Ties, Counts::Any, "few different values, and values copied from others"),
    plain("hints", Values::Hinted, Counts::Any, "the values after `try`, and near misses"),
    plain("one-test", Values::Mixed, Counts::OneTest, "as `mixed`, with a single test"),
    plain("most-tests", Values::Mixed, Counts::MostTests, "as many tests as there may be"),
    plain("large-then-small", Values::Mixed, Counts::LargeThenSmall, "a large test before small ones"),
    plain("others-least", Values::Mixed, Counts::Least, "every other count at its least, as in one column"),
    plain("others-large", Values::Mixed, Counts::Swapped, "the size at its least and other counts large, as in one row"),
    plain("full", Values::Uniform, Counts::Greatest, "every count as large as the size allows, with uniform values"),
    shaped("equal", Shape::List(ListShape::Equal), "one value or letter all through"),
    shaped("two-values", Shape::List(ListShape::TwoValues), "two values or letters"),
    shaped("sorted", Shape::List(ListShape::Sorted), "lists that never fall"),
    shaped("reversed", Shape::List(ListShape::Reversed), "lists that never rise"),
    shaped("nearly-sorted", Shape::List(ListShape::NearlySorted), "sorted but for a swap, a rotation or a reversed part"),
    shaped("zigzag", Shape::List(ListShape::Zigzag), "low and high in turn"),
    shaped("peak", Shape::List(ListShape::Peak), "one peak or one valley"),
    shaped("runs", Shape::List(ListShape::Runs), "runs of equal values"),
    shaped("palindrome", Shape::List(ListShape::Palindrome), "the same backwards"),
    shaped("outlier", Shape::List(ListShape::Outlier), "all equal but one"),
    shaped("consecutive", Shape::List(ListShape::Consecutive), "numbers that follow one another"),
    shaped("periodic", Shape::List(ListShape::Periodic), "a short part, again and again"),
    shaped("colliding-cpp", Shape::List(ListShape::CollidingInCpp), "keys that collide in libstdc++'s unordered_map"),
    shaped("colliding-python", Shape::List(ListShape::CollidingInPython), "keys that collide in CPython's dict"),
    shaped("fibonacci", Shape::Text(TextShape::Fibonacci), "Fibonacci words"),
    shaped("thue-morse", Shape::Text(TextShape::ThueMorse), "Thue-Morse words, which break hashes modulo 2^64"),
    shaped("inside", Shape::Text(TextShape::Inside), "one string inside, or nearly inside, another"),
    shaped("path", tree(TreeShape::Path), "a path"),
    shaped("star", tree(TreeShape::Star), "a star"),
    shaped("caterpillar", tree(TreeShape::Caterpillar), "a path with leaves all along"),
    shaped("binary", tree(TreeShape::Binary), "a complete binary tree"),
    shaped("broom", tree(TreeShape::Broom), "a path that ends in a star"),
    shaped("deep", tree(TreeShape::Deep), "a deep random tree"),
    shaped("shallow", tree(TreeShape::Shallow), "a shallow random tree"),
    shaped("any-tree", tree(TreeShape::Uniform), "a uniformly random tree"),
    shaped("cycle", Shape::Graph(GraphShape::Cycle), "one cycle"),
    shaped("clique", Shape::Graph(GraphShape::Clique), "an edge between all pairs"),
    shaped("bipartite", Shape::Graph(GraphShape::Bipartite), "edges between two sides"),
    shaped("components", Shape::Graph(GraphShape::Components), "many small components"),
    shaped("lattice", Shape::Graph(GraphShape::Lattice), "the edges of a square grid"),
    shaped("layers", Shape::Graph(GraphShape::Layers), "edges from each layer to the next"),
    shaped("slow-spfa", Shape::Graph(GraphShape::SlowSpfa), "weights that make SPFA slow"),
    shaped("slow-dijkstra", Shape::Graph(GraphShape::SlowDijkstra), "weights that slow a Dijkstra which keeps stale entries"),
    shaped("single-points", Shape::Intervals(IntervalShape::Points), "intervals that are as short as may be"),
    shaped("whole-range", Shape::Intervals(IntervalShape::Whole), "intervals over the whole range"),
    shaped("nested", Shape::Intervals(IntervalShape::Nested), "intervals inside one another"),
    shaped("touching", Shape::Intervals(IntervalShape::Touching), "each interval starts where the last one ends"),
    shaped("same-interval", Shape::Intervals(IntervalShape::Same), "one interval again and again"),
    shaped("sparse", Shape::Grid(GridShape::Sparse), "a grid with few walls"),
    shaped("maze", Shape::Grid(GridShape::Maze), "a maze"),
    shaped("spiral", Shape::Grid(GridShape::Spiral), "a spiral corridor"),
    shaped("winding", Shape::Grid(GridShape::Winding), "a corridor that goes back and forth"),
    shaped("line", Shape::Points(PointShape::Line), "points on one line"),
    shaped("nearly-line", Shape::Points(PointShape::NearlyLine), "points on one line but for one"),
    shaped("small-lattice", Shape::Points(PointShape::Lattice), "points on a small lattice"),
    shaped("corners", Shape::Points(PointShape::Corners), "points at the corners of the range"),
    shaped("convex", Shape::Points(PointShape::Convex), "points in convex position"),
];
