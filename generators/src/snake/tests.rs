use casesmith_checkers::Rules;
use casesmith_checkers::situation::SituationSet;
use casesmith_checkers::snake::{Cell, Event, Game, Heading, MOVES, SIDE};

use super::*;
use crate::reduce::{Found, Planned, reduce};
use crate::source::case_seed;

fn scheduled(seed: u64, index: u64) -> Input {
    let (name, size) = Snake::schedule(index, &mut Source::new("schedule", seed, index));
    let profile = Snake::PROFILES.iter().find(|profile| profile.name == name).expect(name);
    profile.case(size, case_seed(seed, index))
}

fn assert_legal(input: &Input) {
    assert_eq!(Snake::parse(&Snake::print(input)).as_ref(), Ok(input));
}

#[test]
fn every_profile_gives_legal_input_of_the_asked_size() {
    for profile in Snake::PROFILES {
        for (seed, size) in (0..300).zip((1..=20).cycle()).chain([(0, Snake::LARGEST)]) {
            let input = profile.case(size, seed);
            assert_eq!(Snake::size(&input), size, "{}", profile.name);
            assert_legal(&input);
        }
    }
}

#[test]
fn the_first_fifty_cases_reach_every_situation() {
    for seed in 0..20 {
        let solve = |index| Snake::solve(&scheduled(seed, index)).situations;
        let reached = (0..50).map(solve).sum::<SituationSet>();
        let situations = Snake::situations().iter().enumerate();
        let missed: Vec<_> = situations.filter(|&(at, _)| !reached.contains(at)).collect();
        assert!(missed.is_empty(), "seed {seed}: {missed:?}");
    }
}

#[test]
fn the_schedule_starts_large_and_is_small_on_average() {
    let size = |index| Snake::schedule(index, &mut Source::new("schedule", 1, index)).1;
    assert_eq!((0..50).map(size).max(), Some(Snake::LARGEST));
    assert!((0..10_000).map(size).sum::<u32>() < 10_000 * 8);
}

#[test]
fn every_pass_proposes_legal_input_and_the_same_each_time() {
    for input in (50..70).map(|index| scheduled(1, index)) {
        for pass in Snake::PASSES {
            pass(&input).for_each(|candidate| assert_legal(&candidate));
            assert!(pass(&input).eq(pass(&input)));
        }
    }
}

/// Asserts the first measures of the weight that failures of `fails` shrink to.
fn assert_shrinks_to(smallest: &[u64], fails: impl Fn(&Input) -> bool) {
    for seed in 0..4 {
        let failure = (0..100).map(|index| scheduled(seed, index)).find(&fails).unwrap();
        let mut offered = 0;
        let result = reduce(&Planned(Snake), failure, &mut |candidates| {
            let mut candidates = candidates.inspect(|_| offered += 1);
            let at = candidates.position(|text| fails(&Snake::parse(&text).unwrap()));
            at.map_or(Found::Nothing, Found::At)
        });
        assert_eq!(Snake::weight(&result)[..smallest.len()], *smallest, "{}", Snake::draw(&result));
        assert!(offered < 5000, "{offered} candidates");
    }
}

fn reaches(name: &str) -> impl Fn(&Input) -> bool {
    let index = Snake::situations().iter().position(|it| it.name == name).expect(name);
    move |input| Snake::solve(input).situations.contains(index)
}

#[test]
fn a_failure_shrinks_to_the_fewest_games_and_pellets_that_show_it() {
    // A loop of n cells takes a snake of n to follow its tail, and of n + 1 to bite itself.
    assert_shrinks_to(&[1, 1], reaches("follows-tail-on-step-20"));
    assert_shrinks_to(&[1, 5], reaches("follows-tail-at-length-8"));
    assert_shrinks_to(&[1, 2], reaches("bites-next-to-tail"));
    assert_shrinks_to(&[1, 8], reaches("bites-cell-10-to-14"));
    assert_shrinks_to(&[1, 20], reaches("survives-with-20-pellets"));
    assert_shrinks_to(&[2, 1], reaches("leaves-pellet-eaten-before"));
    assert_shrinks_to(&[101, 0], reaches("at-least-101-games"));
}

#[test]
fn the_board_and_the_moves_shift_together() {
    assert_shrinks_to(&[1, 1, 1, 0, 0], reaches("right-wall-pellet-across"));
    assert_shrinks_to(&[1, 0, 1, 1, 0], |input| {
        input.games.iter().map(|moves| Game::played(&input.board, moves)).any(|game| {
            let corner = Cell::at(SIDE - 1, SIDE - 1);
            (game.death(), game.heading(), game.head())
                == (Some(Event::HitsWall), Heading::Down, corner)
        })
    });
    assert_shrinks_to(&[1, 0, MOVES as u64], reaches("top-wall-on-step-20"));
}

#[test]
fn only_the_row_whose_trimming_matters_stays_trimmed() {
    assert_shrinks_to(&[1, 0, 1, 0, 1], reaches("empty-first-row"));
}
