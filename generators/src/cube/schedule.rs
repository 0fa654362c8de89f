//! Which profile and size each case of a default run gets.

use crate::source::Source;

/// The first cases. The tours at N = 9 to 16 try every hand with every heading, and every face.
const OPENING: &[(&str, u32)] = &[
    ("edge-tour", 10),
    ("edge-tour", 13),
    ("long-walk", 100),
    ("trapped", 3),
    ("round-trip", 1),
    ("edge-tour", 11),
    ("two-steps", 4),
    ("edge-tour", 12),
    ("dead-end", 5),
    ("edge-tour", 15),
    ("caves", 2),
    ("edge-tour", 14),
    ("round-trip", 6),
    ("edge-tour", 9),
    ("extreme-start", 4),
    ("edge-tour", 16),
    ("trapped-inside", 4),
    ("islands", 6),
    ("extreme-start", 5),
    ("caves", 99),
    ("look-alikes", 100),
    ("one-face", 4),
    ("dead-end", 4),
    ("tree", 3),
    ("look-alikes", 5),
    ("whole-faces", 4),
    ("trapped", 1),
    ("belts", 5),
    ("seams", 6),
    ("caves", 4),
    ("tree", 1),
    ("rooms", 8),
    ("look-alikes", 6),
    ("corridors", 7),
    ("trapped", 2),
    ("loops", 6),
    ("noise", 5),
    ("edge-tour", 100),
    ("two-steps", 1),
    ("round-trip", 2),
    ("islands", 3),
    ("edge-tour", 7),
    ("trapped-inside", 5),
    ("round-trip", 3),
    ("straight", 70),
    ("long-walk", 99),
    ("noise", 1),
    ("whole-faces", 2),
    ("two-steps", 3),
    ("look-alikes", 35),
];

const MIX: &[(usize, &str)] = &[
    (5, "edge-tour"),
    (5, "caves"),
    (4, "round-trip"),
    (4, "noise"),
    (3, "tree"),
    (3, "loops"),
    (2, "corridors"),
    (2, "islands"),
    (2, "rooms"),
    (2, "seams"),
    (2, "extreme-start"),
    (2, "dead-end"),
    (2, "look-alikes"),
    (1, "belts"),
    (1, "straight"),
    (1, "one-face"),
    (1, "whole-faces"),
    (1, "long-walk"),
    (1, "trapped"),
    (1, "trapped-inside"),
    (1, "two-steps"),
    (1, "random"),
];

/// Ranges of N. One case at N = 100 costs as much as hundreds of small ones.
const SIZES: &[(usize, (usize, usize))] = &[
    (24, (1, 1)),
    (480, (2, 4)),
    (380, (5, 8)),
    (100, (9, 15)),
    (10, (16, 40)),
    (3, (41, 98)),
    (3, (99, 100)),
];

pub fn schedule(index: u64, source: &mut Source) -> (&'static str, u32) {
    if let Some(&planned) = usize::try_from(index).ok().and_then(|index| OPENING.get(index)) {
        return planned;
    }
    let (smallest, largest) = source.weighted(SIZES);
    let size = source.range(smallest..=largest) as u32;
    let longest = size >= 99 && source.chance(1, 3);
    (if longest { "long-walk" } else { source.weighted(MIX) }, size)
}
