//! Which profile and size each case of a default run gets.

use crate::source::Source;

/// The first cases. A file has one board, so they differ in all that a board can, and hold enough
/// games to reach every ending on it.
const OPENING: &[(&str, u32)] = &[
    ("centre", 500),
    ("bottom-right", 1000),
    ("top-left", 120),
    ("full", 100),
    ("empty", 1),
    ("top-right", 120),
    ("bottom-left", 120),
    ("empty", 40),
    ("coils", 120),
    ("walls", 120),
    ("blank-rows", 40),
    ("survivors", 40),
    ("sparse", 20),
    ("mixed", 2),
    ("centre", 100),
    ("random", 10),
];

/// The number of first cases whose files are large enough to try many endings on each new board.
const THOROUGH_CASES: u64 = 50;

const PROFILES: &[(usize, &str)] = &[
    (10, "mixed"),
    (5, "walls"),
    (5, "coils"),
    (3, "survivors"),
    (3, "blank-rows"),
    (2, "centre"),
    (2, "full"),
    (2, "sparse"),
    (1, "empty"),
    (1, "top-left"),
    (1, "top-right"),
    (1, "bottom-left"),
    (1, "bottom-right"),
    (1, "random"),
];

pub fn case(index: u64, source: &mut Source) -> (&'static str, u32) {
    if let Some(&case) = usize::try_from(index).ok().and_then(|index| OPENING.get(index)) {
        return case;
    }
    let (least, most) = if index < THOROUGH_CASES {
        (16, 60)
    } else {
        source.weighted(&[
            (500, (1, 1)),
            (900, (2, 4)),
            (500, (5, 10)),
            (93, (11, 40)),
            (6, (41, 300)),
            (1, (1000, 1000)),
        ])
    };
    (source.weighted(PROFILES), source.range(least..=most) as u32)
}
