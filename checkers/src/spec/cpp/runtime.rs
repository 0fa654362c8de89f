//! The fixed C++ of a validator, in pieces, of which it gets only those that it calls.

use super::width::Width;

/// Each piece comes after those that it needs, with the text that shows that it is needed.
const PIECES: [(&[&str], &str); 17] = [
    (&["_big"], include_str!("runtime/literals.h")),
    (&[" / ", " % ", "gcd_of("], include_str!("runtime/arithmetic.h")),
    (&["power("], include_str!("runtime/power.h")),
    (&["is_prime("], include_str!("runtime/prime.h")),
    (&["if_defined(", "for_every_subscript<"], include_str!("runtime/subscripts.h")),
    (&["one_if", "_over(", "sum_before("], include_str!("runtime/totals.h")),
    (&["reader.load("], include_str!("runtime/reader.h")),
    (&["repeat_until("], include_str!("runtime/until.h")),
    (&["read_one_of("], include_str!("runtime/alternatives.h")),
    (&["read_word("], include_str!("runtime/words.h")),
    (&["read_string("], include_str!("runtime/strings.h")),
    (&["spelling("], include_str!("runtime/spelling.h")),
    (&["matches("], include_str!("runtime/pattern.h")),
    (&["table_of(", "table_where("], include_str!("runtime/table.h")),
    (&["is_balanced("], include_str!("runtime/brackets.h")),
    (
        &["is_tree(", "is_connected(", "is_simple_graph(", "is_acyclic("],
        include_str!("runtime/graphs.h"),
    ),
    (&["is_convex(", "is_polygon("], include_str!("runtime/polygons.h")),
];

pub fn needed_by(code: &str, width: Width) -> String {
    let built_in = |name| {
        format!(
            "// No arithmetic of this problem overflows it.\nusing Raw = {name};\n\nRaw capped(Raw value) {{ return value; }}\n"
        )
    };
    let raw = match width {
        Width::Bits64 => built_in("long long"),
        Width::Bits128 => built_in("__int128"),
        Width::Unlimited => include_str!("runtime/big.h").into(),
    };
    let called = PIECES.iter().filter(|(signs, _)| signs.iter().any(|sign| code.contains(sign)));
    let mut pieces = vec![include_str!("runtime/header.h"), &raw, include_str!("runtime/values.h")];
    pieces.extend(called.map(|(_, piece)| *piece));
    pieces.join("\n")
}
