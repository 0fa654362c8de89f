//! What a shrinking pass proposes, and how proposals are ranked.

/// How big an input is, compared item by item: the most important measure comes first.
pub type Weight = Vec<u64>;

/// The inputs that a pass proposes, each built when it is asked for.
pub type Candidates<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

/// A function that proposes inputs that may be smaller than the given one, the most promising
/// first.
pub type Pass<Input> = for<'a> fn(&'a Input) -> Candidates<'a, Input>;
