//! The names of what can happen on a cube. `observe` finds them in a walk.

use std::sync::LazyLock;

use super::maze::{Hand, Turn};
use super::surface::{Border, FACES, Heading};
use crate::situation::Situation;

macro_rules! singles {
    ($($variant:ident $name:literal $about:literal)*) => {
        /// The situations that do not come in families.
        #[derive(Debug, Clone, Copy)]
        pub(super) enum Single { $($variant),* }
        const SINGLES: &[(&str, &str)] = &[$(($name, $about)),*];
    };
}

singles! {
    NoStep "no-step" "the start is walled in, so there is no step"
    NoStepAtEdge "no-step-at-edge"
        "the start is walled in on a border, with passages elsewhere, and N is over 1"
    NoStepInside "no-step-inside" "the start is walled in away from the borders"
    NoStepN1 "no-step-n-1" "N is 1 and the start is walled in"
    TwoSteps "two-steps" "the walk is one step out and one step back"
    TwoStepsAcross "two-steps-across-edge" "the walk is one step over an edge and one step back"
    TwoStepsOnFace "two-steps-on-face" "the walk is one step out and one step back, within a face"
    LongStraight "long-straight" "over 256 steps in a row go straight ahead"
    LongerThanCells "more-steps-than-cells" "the walk has more steps than the cube has cells"
    Longest "over-70000-steps" "the walk has over 70,000 steps"
    N1 "n-1" "N is 1 and the walk reaches at least three faces"
    N2 "n-2" "N is 2 and the walk reaches at least three faces"
    N3 "n-3" "N is 3 and the walk reaches at least three faces"
    N99 "n-99" "N is 99 and the walk reaches every face"
    N100 "n-100" "N is 100 and the walk reaches every face"
    N100LastCell "n-100-last-cell" "N is 100 and the walk enters the last cell of the input"
    N100Reversed "n-100-reversed-end" "N is 100 and a crossing turns index 0 into index 99"
    Odd "n-odd" "N is odd and over 3, and the walk reaches every face"
    Even "n-even" "N is even and over 3, and the walk reaches every face"
    AllCrossings "all-crossings" "the walk crosses all 12 edges in both directions"
    OneFace "one-face" "the walk stays on one face"
    Count1 "count-1" "a cell other than the start is entered once"
    Count2 "count-2" "a cell is entered twice"
    Count3 "count-3" "a cell is entered three times"
    Count4 "count-4" "a cell is entered four times"
    Count4AtEdge "count-4-at-edge" "a cell on a border is entered four times"
    Unvisited "unvisited-passage" "the walk leaves a passage at 0"
    SolidFace "solid-face" "a face is all walls"
    OpenFace "open-face" "a face has no wall"
    CentreCrossing "cross-at-centre" "the walk crosses an edge at its middle cell"
    FirstStepCrosses "first-step-crosses" "the first step crosses an edge"
    LastStepCrosses "last-step-crosses" "the last step crosses an edge"
    OnlyExitCrosses "only-exit-crosses" "the only way out of the start is across an edge"
    WrapLooksTrapped "only-exit-not-by-wrap"
        "the start has a way out, but would have none if its face wrapped round on itself"
    FirstStepAhead "first-step-ahead" "the first step goes straight ahead"
    FirstStepAway "first-step-away" "the first step turns away from the followed side"
    FirstStepBack "first-step-back" "the first step goes backwards"
    StartInside "start-inside" "the start is on no border"
    StartInCorner "start-in-corner" "the start is in a corner of a face, and N is over 1"
    StartFirstCell "start-on-first-cell" "the start is the first cell of the input, and N is over 1"
    StartLastCell "start-on-last-cell" "the start is the last cell of the input, and N is over 1"
    LateStart "late-start" "the start lies past cell 32,768 of the input, and its heading matters"
    StartWallAcross "start-wall-across-edge" "the wall that the start follows is across an edge"
    StartInDeadEnd "start-in-dead-end" "the start has one way out"
    PassesTwin "passes-start-twin" "the walk enters the start's row and column on another face"
    PassesTwinAligned "passes-start-twin-aligned"
        "the walk enters the start's row and column on another face, with the start's heading"
    PassesSameDigits "passes-same-digits"
        "the walk enters a cell whose row and column, from 0 and run together, read as the start's"
    PassesSameDigitsFrom1 "passes-same-digits-from-1"
        "the walk enters a cell whose row and column, from 1 and run together, read as the start's"
    PassesSameLowBits "passes-same-low-bits"
        "the walk enters the cell that is 32,768 before or after the start in the input"
    ReturnsAligned "returns-same-heading" "the walk ends with the heading that it started with"
    ReturnsTurned "returns-other-heading" "the walk ends with another heading than it started with"
    ReturnsByLoop "returns-by-loop" "the walk comes back by another way than it left by"
    WallUnwalked "wall-left-unwalked" "the walk ends with part of its wall still unwalked"
    LeftMatters "left-hand-matters" "the hand is left, and right would change the answer"
    RightMatters "right-hand-matters" "the hand is right, and left would change the answer"
}

/// The three faces at each corner of the cube.
pub(super) const CORNERS: [[usize; 3]; 8] =
    [[0, 1, 2], [0, 2, 3], [0, 1, 5], [0, 3, 5], [1, 2, 4], [2, 3, 4], [1, 4, 5], [3, 4, 5]];

/// A situation, with the fields that tell the members of its family apart.
#[derive(Debug, Clone, Copy)]
pub(super) enum Event {
    Single(Single),
    /// An off-centre crossing and then a turn toward the hand, which every wrong heading misses.
    Crossing(Border, Hand),
    CrossingAtEnd {
        border: Border,
        last: bool,
    },
    WallAcross(Border),
    RoundsCorner(usize),
    CrossesBy(Turn, Hand),
    AfterCrossing(Turn, Hand),
    HeadingMatters(Heading, Hand),
    /// A first turn back, or else away, that crosses no edge.
    FirstTurnOnFace {
        back: bool,
        hand: Hand,
    },
    StartFace(usize),
    StartSide(Heading),
}

const CROSSING: usize = SINGLES.len();
const CROSSING_AT_END: usize = CROSSING + Border::COUNT * 2;
const WALL_ACROSS: usize = CROSSING_AT_END + Border::COUNT * 2;
const ROUNDS_CORNER: usize = WALL_ACROSS + Border::COUNT;
const CROSSES_BY: usize = ROUNDS_CORNER + CORNERS.len();
const AFTER_CROSSING: usize = CROSSES_BY + 8;
const HEADING_MATTERS: usize = AFTER_CROSSING + 8;
const FIRST_TURN: usize = HEADING_MATTERS + 8;
const START_FACE: usize = FIRST_TURN + 4;
const START_SIDE: usize = START_FACE + FACES;

impl Event {
    /// The position in [`LIST`].
    #[inline]
    pub(super) fn index(self) -> usize {
        match self {
            Self::Single(single) => single as usize,
            Self::Crossing(border, hand) => CROSSING + border.number() * 2 + hand as usize,
            Self::CrossingAtEnd { border, last } => {
                CROSSING_AT_END + border.number() * 2 + usize::from(last)
            }
            Self::WallAcross(border) => WALL_ACROSS + border.number(),
            Self::RoundsCorner(corner) => ROUNDS_CORNER + corner,
            Self::CrossesBy(turn, hand) => CROSSES_BY + turn as usize * 2 + hand as usize,
            Self::AfterCrossing(turn, hand) => AFTER_CROSSING + turn as usize * 2 + hand as usize,
            Self::HeadingMatters(way, hand) => HEADING_MATTERS + way as usize * 2 + hand as usize,
            Self::FirstTurnOnFace { back, hand } => {
                FIRST_TURN + usize::from(back) * 2 + hand as usize
            }
            Self::StartFace(face) => START_FACE + face,
            Self::StartSide(side) => START_SIDE + side as usize,
        }
    }
}

pub(super) static LIST: LazyLock<Vec<Situation>> = LazyLock::new(|| {
    let blank = Situation { name: String::new(), about: String::new() };
    let mut list = vec![blank; START_SIDE + Heading::ALL.len()];
    for (slot, &(name, about)) in list.iter_mut().zip(SINGLES) {
        *slot = Situation { name: name.into(), about: about.into() };
    }
    let mut add = |event: Event, name, about| list[event.index()] = Situation { name, about };
    name_edges(&mut add);
    name_turns(&mut add);
    name_starts(&mut add);
    list
});

fn name_edges(add: &mut impl FnMut(Event, String, String)) {
    for border in Border::all() {
        let slug = format!("{}-{}", border.face + 1, border.side.side_name());
        let crosses = format!("the walk crosses from {border}, to {}", border.across());
        for hand in Hand::ALL {
            let side = hand.name();
            let about = format!("{crosses}, off-centre, then turns to its followed {side}");
            add(Event::Crossing(border, hand), format!("cross-{slug}-{side}-hand"), about);
        }
        for (last, end) in [(false, "first"), (true, "last")] {
            let about = format!("{crosses}, from the {end} cell of that side");
            add(Event::CrossingAtEnd { border, last }, format!("cross-{slug}-{end}-cell"), about);
        }
        let about = format!("a wall is felt across {border}, with a passage at the mirrored index");
        add(Event::WallAcross(border), format!("wall-across-{slug}"), about);
    }
    for (corner, faces) in CORNERS.into_iter().enumerate() {
        let [a, b, c] = faces.map(|face| face + 1);
        let about = format!("two steps in a row go round the corner of faces {a}, {b} and {c}");
        add(Event::RoundsCorner(corner), format!("round-corner-{a}-{b}-{c}"), about);
    }
}

fn name_turns(add: &mut impl FnMut(Event, String, String)) {
    for hand in Hand::ALL {
        let side = hand.name();
        for turn in Turn::ALL {
            let way = ["ahead", "right", "back", "left"][hand.quarters(turn)];
            add(
                Event::CrossesBy(turn, hand),
                format!("cross-going-{way}-{side}-hand"),
                format!("following the {side} hand, a step that goes {way} crosses an edge"),
            );
            add(
                Event::AfterCrossing(turn, hand),
                format!("{way}-after-crossing-{side}-hand"),
                format!("following the {side} hand, the step after a crossing goes {way}"),
            );
            if matches!(turn, Turn::Away | Turn::Back) {
                add(
                    Event::FirstTurnOnFace { back: turn == Turn::Back, hand },
                    format!("first-step-{way}-{side}-hand"),
                    format!("following the {side} hand, the first step goes {way} within a face"),
                );
            }
        }
    }
}

fn name_starts(add: &mut impl FnMut(Event, String, String)) {
    for heading in Heading::ALL {
        let (way, side) = (heading.name(), heading.side_name());
        for hand in Hand::ALL {
            let hand_name = hand.name();
            add(
                Event::HeadingMatters(heading, hand),
                format!("start-{way}-{hand_name}-hand"),
                format!("the start heads {way} with the {hand_name} hand, and its heading matters"),
            );
        }
        let about = format!("the start is on the {side} border of its face, and N is over 1");
        add(Event::StartSide(heading), format!("start-on-{side}-border"), about);
    }
    for face in 0..FACES {
        let about = format!("the walk starts on face {}", face + 1);
        add(Event::StartFace(face), format!("start-on-face-{}", face + 1), about);
    }
}
