//! The names of what can happen in a case. [`super::observe`] says when each does.

use std::sync::LazyLock;

use crate::situation::Situation;

/// Situations that differ in one phrase, which takes the place of `{}`.
struct Family {
    name: &'static str,
    about: &'static str,
    variants: &'static [&'static str],
}

macro_rules! families {
    ($($kind:ident $name:literal $about:literal $($variants:expr)?;)*) => {
        #[derive(Debug, Clone, Copy)]
        pub(super) enum Kind { $($kind),* }

        const FAMILIES: &[Family] = &[
            $(Family { name: $name, about: $about, variants: families!(@ $($variants)?) }),*
        ];
    };
    (@) => { &[""] };
    (@ $variants:expr) => { $variants };
}

// Both are in the order of `Heading`.
const HEADINGS: &[&str] = &["up", "down", "left", "right"];
const EDGES: &[&str] = &["top", "bottom", "left", "right"];
const CORNERS: &[&str] = &["top left", "top right", "bottom left", "bottom right"];
const DEATHS: &[&str] = &["top wall", "bottom wall", "left wall", "right wall", "reversal", "bite"];
const SCORES: &[&str] =
    &["0 pellets", "1 pellet", "2 pellets", "3 to 9 pellets", "10 to 18 pellets", "19 pellets"];
const ROWS: &[&str] = &["first", "middle", "last"];

families! {
    Survives "survives-with-{}" "a snake survives with {}" SCORES;
    EatsTwenty "survives-with-20-pellets" "a snake eats on every step";
    Dies "dies-with-{}" "a snake dies after eating {}" SCORES;
    DiesFirst "{}-on-step-1" "a game ends on step 1 ({})"
        &["top wall", "bottom wall", "right wall", "reversal"];
    DiesMidway "{}-midway" "a game ends on one of steps 2 to 19 ({})" DEATHS;
    DiesLast "{}-on-step-20" "a game ends on the last step ({})" DEATHS;
    DiesFed "{}-after-eating" "a snake dies right after eating ({})" DEATHS;
    DiesLong "{}-when-long" "a snake of 10 cells or more dies ({})" DEATHS;
    WallStraight "{}-wall-straight-on" "an O takes a snake into the {} wall" EDGES;
    WallTurning "{}-wall-by-turning" "a snake turns into the {} wall" EDGES;
    CornerEnd "{}-corner-going-up-or-down" "a snake hits the top or bottom wall in the {} corner"
        CORNERS;
    CornerSide "{}-corner-going-sideways" "a snake hits a side wall in the {} corner" CORNERS;
    PelletAcross "{}-wall-pellet-across"
        "a snake hits the {} wall with a pellet on the far edge of that row or column" EDGES;
    BlankAcross "{}-wall-blank-across"
        "a snake hits the {} wall with nothing on the far edge of that row or column" EDGES;
    PelletAdjoining "{}-wall-pellet-in-adjoining-row"
        "a snake hits the {} wall where the adjoining row, read end to end, has a pellet"
        &["left", "right"];
    PelletInLine "dies-with-pellet-in-{}" "a snake dies with a pellet elsewhere in its head's {}"
        &["row", "column"];
    Reverses "reverses-{}" "a snake dies by reversing to head {}" HEADINGS;
    ReversesAfter "reverses-after-{}" "a snake reverses right after {}" &["a turn", "an O"];
    BitesHeading "bites-heading-{}" "a snake bites itself heading {}" HEADINGS;
    BitesSegment "bites-cell-{}" "a snake bites its cell {}, counted from the head"
        &["4", "6", "8", "10 to 14", "16 or later"];
    BitesBeforeTail "bites-next-to-tail" "a snake bites the cell that has just become its tail";
    BitesOn "bites-on-{}" "a snake bites itself on {}"
        &["a starting cell", "an eaten pellet", "a plain cell"];
    BitesStraight "bites-straight-on" "an O takes a snake into its own body";
    SkipsLetter "skipped-letter-would-{}" "the letter after a death would {} if it were played"
        &["move", "eat"];

    FollowsHeading "follows-tail-{}" "the head moves {} into the cell that the tail just left"
        HEADINGS;
    FollowsLength "follows-tail-at-length-{}"
        "a snake of length {} enters the cell that its tail just left"
        &["4", "6", "8", "10 to 14", "16 or more"];
    FollowsWhen "follows-tail-{}" "the head enters the cell that the tail just left {}"
        &["on step 20", "right after eating", "twice running", "with an O"];
    FollowsThen "follows-tail-then-{}"
        "a snake enters the cell that its tail just left and later {}" &["survives", "dies", "eats"];
    TrailsTail "one-behind-tail" "the head enters the cell that the tail left a step earlier";
    CrossesEaten "crosses-eaten-pellet" "the head enters a cell whose pellet is already eaten";
    CrossesStart "crosses-starting-{}" "the head enters the cell where the {} started"
        &["tail", "middle", "head"];
    RunsAlong "runs-along-{}-edge" "a snake moves along the {} edge" EDGES;
    EntersCorner "enters-{}-corner" "the head enters the {} corner" CORNERS;
    StopsAtWall "ends-facing-{}-wall" "a snake survives with the {} wall just ahead" EDGES;

    EatsHeading "eats-heading-{}" "a snake eats while heading {}" HEADINGS;
    EatsOnEdge "eats-on-{}-edge" "a snake eats on the {} edge" EDGES;
    EatsInCorner "eats-in-{}-corner" "a snake eats in the {} corner" CORNERS;
    EatsWhen "eats-{}" "a snake eats {}"
        &["on step 1", "on step 20", "twice running", "while turning", "the only pellet left"];

    FirstLetter "starts-with-{}" "a game's first letter is {}" &["U", "D", "R", "O"];
    TurnsAcross "turns-{}" "a snake turns {}"
        &["up to left", "up to right", "down to left", "down to right",
          "left to up", "left to down", "right to up", "right to down"];
    Keeps "keeps-heading-{}" "an O keeps a snake heading {}" HEADINGS;
    Repeats "repeats-heading-{}" "a letter tells a snake heading {} to go that way" HEADINGS;
    OnlyO "only-o" "all the letters of a game are O";
    TurnsLast "turns-on-step-20" "a snake survives a turn on the last step";

    Sequence "{}" "of two games in a row, the second is a {}"
        &["survival after a survival", "survival after a death",
          "death after a survival", "death after a death"];
    LeaksHeading "starts-with-o-after-heading-{}"
        "a game starts with O after one that ended heading {}" &["up", "down", "left"];
    LeaksPellet "eats-same-pellet-again" "a snake eats a pellet that the game before also ate";
    LeaksGap "leaves-pellet-eaten-before" "a game leaves a pellet that the game before ate";
    LeaksScore "survives-after-scoring-game" "a snake survives after a game that ate pellets";
    LeaksBody "crosses-previous-snake"
        "the head enters a cell where the game before left its snake";
    LeaksLetters "game-after-skipped-letters" "a game follows one that died before its last letter";
    SameGame "same-game-twice" "two games in a row have the same letters";
    FirstGame "first-game-{}" "the first game {}" &["survives", "dies"];
    LastGame "last-game-{}" "the last game {}" &["survives", "dies"];
    OneGame "one-game" "the file has one game";
    ManyGames "at-least-{}-games" "the file has {} games or more" &["10", "101", "256", "1000"];

    StartsOnEdge "starts-on-{}-edge" "the snake starts on the {} edge" EDGES;
    StartsInCorner "starts-in-{}-corner" "the snake starts in the {} corner" CORNERS;
    StartsInland "starts-inland" "the snake starts away from every edge";
    PelletBeside "pellet-{}-of-snake" "a pellet lies just {} of the starting snake"
        &["left", "right"];
    EmptyBoard "empty-board" "the board has no pellet";
    FullBoard "full-board" "every free cell has a pellet";
    Padded "padded-rows" "every row is written with 15 characters";
    Trimmed "trimmed-rows" "no row has trailing spaces, and some are short";
    Ragged "ragged-rows" "some rows are short and some have trailing spaces";
    EmptyRow "empty-{}-row" "the board has an empty line as a {} row" ROWS;
    BlankRow "blank-{}-row" "the board has a line of spaces as a {} row" ROWS;
    Indented "indented-first-row" "the first row has spaces before a pellet or the snake";
    ShortUnderLong "short-row-under-longer" "a row ends before the content of the row above does";
    EndsAtHead "row-ends-at-head" "the snake's row is short and ends with its head";
    PastRowEnd "moves-past-row-end" "the head enters a cell beyond the written end of its row";
}

/// The index of each family's first situation, and then the number of situations.
const STARTS: [usize; FAMILIES.len() + 1] = {
    let mut starts = [0; FAMILIES.len() + 1];
    let mut family = 0;
    while family < FAMILIES.len() {
        starts[family + 1] = starts[family] + FAMILIES[family].variants.len();
        family += 1;
    }
    starts
};

impl Kind {
    #[inline]
    pub(super) fn index(self, variant: usize) -> usize {
        debug_assert!(variant < FAMILIES[self as usize].variants.len(), "{self:?} {variant}");
        STARTS[self as usize] + variant
    }
}

pub(super) static LIST: LazyLock<Vec<Situation>> = LazyLock::new(|| {
    let members = |family: &'static Family| {
        family.variants.iter().map(|variant| Situation {
            name: family.name.replace("{}", variant).replace(' ', "-").to_lowercase(),
            about: family.about.replace("{}", variant),
        })
    };
    FAMILIES.iter().flat_map(members).collect()
});
