//! Numbers, strings, sets and patterns, as C++ writes them.

use crate::spec::domain::Domain;
use crate::spec::int::Int;
use crate::spec::layout::letter;
use crate::spec::pattern::Pattern;

pub fn number(value: &Int) -> String {
    if value.bits() < 64 { value.to_string() } else { format!("{value}_big") }
}

/// A code point, as a character if it is a plain one.
pub fn character(code: &Int) -> String {
    match letter(code.saturated()) {
        special @ ('\'' | '\\') => format!("'\\{special}'"),
        plain @ ' '..='~' => format!("'{plain}'"),
        _ => number(code),
    }
}

pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for one in text.chars() {
        match one {
            '"' | '\\' => quoted.extend(['\\', one]),
            // Two question marks in a row could begin a trigraph.
            '?' if quoted.ends_with('?') => quoted += "\\?",
            _ if one.is_ascii_control() => quoted += &format!("\\{:03o}", u32::from(one)),
            _ => quoted.push(one),
        }
    }
    quoted + "\""
}

pub fn braced(parts: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", Vec::from_iter(parts).join(", "))
}

pub fn ranges(domain: &Domain, write: fn(&Int) -> String) -> String {
    braced(domain.pieces().iter().map(|piece| braced([write(&piece.low), write(&piece.high)])))
}

pub fn pattern(whole: &Pattern) -> String {
    match whole {
        Pattern::Letter(letters) => format!("letter_in({})", ranges(letters, character)),
        Pattern::Sequence(parts) => format!("sequence({})", braced(parts.iter().map(pattern))),
        Pattern::Either(parts) => format!("either({})", braced(parts.iter().map(pattern))),
        Pattern::Repeated { part, fewest, most } => {
            // A part that may be empty can make up any count.
            let fewest = if part.lengths().0 == 0 { 0 } else { *fewest };
            format!("repeated({}, {fewest}, {most})", pattern(part))
        }
    }
}
