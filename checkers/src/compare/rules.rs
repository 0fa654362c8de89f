//! The settings of a comparison by tokens.

use super::tolerance::Tolerance;

/// The settings of a comparison by tokens. They come from `Comparison::tokens`, from a
/// comparison's name or from Kattis's flags.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TokenRules {
    pub(super) case_sensitive: bool,
    pub(super) space_change_sensitive: bool,
    pub(super) tolerance: Tolerance,
    pub(super) notation: Notation,
}

/// The notation in which rules were given, and in which they are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `tokens:OPTIONS`, which has no way to write Kattis's tolerances.
    Tokens,
    /// `kattis:FLAGS`, which has no way to write `eps`.
    Kattis,
}

impl TokenRules {
    /// Case-sensitive tokens, with no tolerance.
    pub(super) const PLAIN: Self = Self {
        case_sensitive: true,
        space_change_sensitive: false,
        tolerance: Tolerance::None,
        notation: Notation::Tokens,
    };
}
