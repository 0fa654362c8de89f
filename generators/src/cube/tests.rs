use casesmith_checkers::Rules;
use casesmith_checkers::cube::{Border, Hand, Heading, Move, Turn};
use casesmith_checkers::situation::SituationSet;

use super::profiles::PROFILES;
use super::*;
use crate::reduce::{Found, Planned, reduce};
use crate::source::case_seed;

fn case(name: &str, size: u32, seed: u64) -> Maze {
    PROFILES.iter().find(|profile| profile.name == name).unwrap().case(size, seed)
}

fn default_run(seed: u64) -> impl Iterator<Item = Maze> {
    (0..).map(move |index| {
        let (name, size) = Cube::schedule(index, &mut Source::new("schedule", seed, index));
        case(name, size, case_seed(seed, index))
    })
}

/// Shrinks while `fails` holds, checks every candidate, and counts them.
fn shrink(maze: Maze, fails: impl Fn(&Maze) -> bool) -> (Maze, usize) {
    assert!(fails(&maze));
    let (may_be_open, mut offered) = (maze.has_open_start(), 0);
    let shrunk = reduce(&Planned(Cube), maze, &mut |mut candidates| {
        let failing = candidates.position(|text| {
            offered += 1;
            let candidate = Cube::parse(&text).unwrap();
            assert!(may_be_open || !candidate.has_open_start());
            fails(&candidate)
        });
        failing.map_or(Found::Nothing, Found::At)
    });
    (shrunk, offered)
}

#[test]
fn every_profile_gives_legal_input_of_the_size_asked() {
    let small = (1..=12).flat_map(|size| (0..40).map(move |seed| (size, seed)));
    let sizes = small.chain((13..=LARGEST_N).map(|size| (size, 0)));
    for (profile, (size, seed)) in PROFILES.iter().flat_map(|p| sizes.clone().map(move |s| (p, s)))
    {
        let maze = profile.case(size, seed);
        let id = (profile.name, size, seed);
        assert_eq!(Cube::size(&maze), size, "{id:?}");
        assert!(Cube::parse(&Cube::print(&maze)).as_ref() == Ok(&maze), "{id:?}");
        assert_eq!(Cube::ambiguity(&maze).is_some(), profile.on_request, "{id:?}");
    }
}

#[test]
fn the_first_50_cases_reach_every_situation() {
    for seed in 1..=20 {
        let cases = default_run(seed).take(50);
        let seen = cases.map(|maze| Cube::solve(&maze).situations).sum::<SituationSet>();
        let missed = Cube::situations().iter().enumerate().filter(|&(i, _)| !seen.contains(i));
        let missed: Vec<_> = missed.map(|(_, situation)| &situation.name).collect();
        assert!(missed.is_empty(), "seed {seed} misses {missed:?}");
    }
}

#[test]
fn a_default_run_is_small_on_average_and_never_ambiguous() {
    let cells = default_run(1).take(5_000).map(|maze| {
        assert_eq!(Cube::ambiguity(&maze), None);
        maze.open.len()
    });
    assert!(cells.sum::<usize>() < 5_000 * 700);
}

#[test]
fn long_walks_have_over_78000_steps_at_the_largest_size() {
    for seed in 0..50 {
        let steps = case("long-walk", LARGEST_N, seed).walk().count();
        assert!(steps > 78_000, "seed {seed}: {steps}");
    }
}

#[test]
fn the_special_starts_take_the_steps_that_they_promise() {
    for (size, seed) in (1..=6).flat_map(|size| (0..50).map(move |seed| (size, seed))) {
        assert_eq!(case("trapped", size, seed).walk().count(), 0);
        assert_eq!(case("trapped-inside", size, seed).walk().count(), 0);
        assert_eq!(case("two-steps", size, seed).walk().count(), 2);
    }
}

#[test]
fn any_off_centre_crossing_shrinks_from_the_largest_cube_to_two_steps_at_n_2() {
    let tour = case("edge-tour", LARGEST_N, 1);
    for border in Border::all() {
        let (shrunk, offered) = shrink(tour.clone(), |maze| {
            let off_centre =
                |step: Move| step.from.place.along(border.side) * 2 + 1 != maze.surface.n;
            maze.walk().any(|step| step.crossing() == Some(border) && off_centre(step))
        });
        assert_eq!(Cube::weight(&shrunk), [2, 2, 2], "{border}");
        assert!(offered < 2_000);
    }
}

#[test]
fn a_count_of_four_shrinks_to_a_cross_at_n_3() {
    let (shrunk, _) = shrink(case("long-walk", 60, 1), |maze| maze.counts().contains(&4));
    assert_eq!(Cube::weight(&shrunk), [3, 8, 5]);
}

#[test]
fn a_mistake_that_needs_many_steps_shrinks_to_just_that_many() {
    let (shrunk, offered) = shrink(case("long-walk", 100, 1), |maze| maze.walk().count() > 10_000);
    assert!(
        shrunk.surface.n <= 37 && shrunk.walk().count() <= 10_002,
        "{:?}",
        Cube::weight(&shrunk)
    );
    assert!(offered < 5_000, "{offered}");
}

#[test]
fn a_mistake_that_needs_an_open_start_keeps_it() {
    let fails = |maze: &Maze| {
        let first_turn = maze.walk().next().map(|step| step.turn);
        first_turn == Some(Turn::Toward)
            && (maze.hand, maze.start.heading) == (Hand::Left, Heading::Up)
    };
    let maze = (0..).map(|seed| case("open-start", 30, seed)).find(fails).unwrap();
    assert_eq!(Cube::weight(&shrink(maze, fails).0), [1, 2, 2]);
}

#[test]
fn look_alikes_take_every_first_turn_within_four_sizes() {
    for seed in 0..20 {
        let first_turn = |size| {
            let maze = case("look-alikes", size, seed);
            let first = maze.walk().next().unwrap();
            assert_eq!(first.crossing(), None);
            (maze.hand, first.turn)
        };
        let due = [Turn::Away, Turn::Back].map(|turn| Hand::ALL.map(|hand| (hand, turn)));
        assert_eq!([8, 9, 10, 11].map(first_turn), due.as_flattened());
    }
}
