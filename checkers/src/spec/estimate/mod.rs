//! What can be said of an input that is only partly made: the interval that an expression must
//! lie in, and the values that are left for a name. With nothing made, that gives static bounds.

pub(super) mod arithmetic;
mod estimator;
mod narrow;
mod totals;

pub use estimator::{Estimate, Estimator, Place, Truth};
pub use narrow::Narrowed;
