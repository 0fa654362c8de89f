//! Properties that hold for every description, tried on random ones.
//!
//! `DESCRIPTIONS_SEED` picks other descriptions than the usual ones.

mod blocks;
mod compiled;
mod random;

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use casesmith_checkers::spec::{Description, Observer, Spec};
use casesmith_generators::reduce::Found;
use casesmith_generators::source::Source;
use casesmith_generators::spec::{Constants, Generator, PROFILES, mutate, shrink};

use blocks::BLOCKS;
use compiled::Validators;
use random::{Sample, edited, garbled, token_soup};

fn source(purpose: &str, number: usize) -> Source {
    let seed = std::env::var("DESCRIPTIONS_SEED").map_or(0, |seed| seed.parse().unwrap());
    Source::new(purpose, seed, number as u64)
}

fn generator(text: &str) -> Generator {
    let description = Description::parse(text, &[])
        .unwrap_or_else(|error| panic!("{}\n{text}", error.render("input.spec", text)));
    Generator::new(description.wanted, &description.hints)
}

/// An input of a random size, or the reason why there is none.
fn generated(
    generator: &Generator,
    profile: usize,
    source: &mut Source,
) -> Result<Vec<u8>, String> {
    let (_, size) = generator.planned(source.below(100) as u64, source);
    let (name, seed) = (PROFILES[profile].name, source.word().into());
    generator
        .generate(profile, size, seed, &Constants::default())
        .map_err(|error| format!("profile {name}, size {size}, seed {seed}: {error}"))
}

fn any_input(generator: &Generator, text: &str, source: &mut Source) -> Vec<u8> {
    let profile = source.pick(&generator.profiles);
    generated(generator, profile, source).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

#[track_caller]
fn assert_legal(spec: &Spec, text: &str, input: &[u8]) {
    if let Err(violation) = spec.parse(input, true) {
        panic!("{violation}\n{text}\n{}", String::from_utf8_lossy(input));
    }
}

#[test]
fn every_profile_makes_a_legal_input() {
    for number in 0..15 * BLOCKS.len() {
        let source = &mut source("profiles", number);
        let text = Sample::new(number, source).text;
        let generator = generator(&text);
        for &profile in &generator.profiles {
            let input = generated(&generator, profile, source);
            let input = input.unwrap_or_else(|why| panic!("{why}\n{text}"));
            assert_legal(&generator.spec, &text, &input);
        }
    }
}

#[test]
fn what_is_made_under_a_random_constraint_is_legal() {
    let mut made = 0;
    for number in 0..10 * BLOCKS.len() {
        let source = &mut source("narrowed", number);
        let text = Sample::new(number, source).narrowed(source);
        let Ok(description) = Description::parse(&text, &[]) else { continue };
        let generator = Generator::new(description.wanted, &description.hints);
        let attempt = |_| generated(&generator, source.pick(&generator.profiles), source).ok();
        for input in (0..4).map_while(attempt) {
            assert_legal(&generator.spec, &text, &input);
            made += 1;
        }
    }
    assert!(made > 300, "{made}");
}

#[test]
fn shrinking_and_mutating_offer_only_legal_inputs() {
    let (mut candidates, mut mutants) = (0, 0);
    for number in 0..8 * BLOCKS.len() {
        let source = &mut source("shrinking", number);
        let text = Sample::new(number, source).text;
        let generator = generator(&text);
        let input = any_input(&generator, &text, source);
        for mutant in (0..10).filter_map(|_| mutate(&generator, &input, source)) {
            assert_legal(&generator.spec, &text, &mutant);
            mutants += 1;
        }
        let limit = candidates + 150;
        shrink(&generator, &input, &mut |offered| {
            for (place, candidate) in offered.enumerate() {
                assert_legal(&generator.spec, &text, &candidate);
                candidates += 1;
                if candidates == limit {
                    return Found::OutOfBudget;
                } else if source.chance(1, 12) {
                    return Found::At(place);
                }
            }
            Found::Nothing
        });
    }
    assert!(candidates > 3000 && mutants > 500, "{candidates} {mutants}");
}

/// The inputs are made without the random constraint, so that it decides some of them each way.
fn assert_validators_agree(name: &str, numbers: impl Iterator<Item = usize>) {
    let mut cases = Vec::new();
    for number in numbers {
        let source = &mut source("validators", number);
        let sample = Sample::new(number, source);
        let generator = generator(&sample.text);
        let legal = Vec::from_iter((0..20).map(|_| any_input(&generator, &sample.text, source)));
        let dividing = (0..100).find_map(|_| {
            let text = sample.narrowed(source);
            let spec = Description::parse(&text, &[]).ok()?.spec;
            let kept = legal.iter().filter(|input| spec.parse(input, true).is_ok()).count();
            (6..18).contains(&kept).then_some((text, spec))
        });
        let (text, spec) = dividing.unwrap_or((sample.text, generator.spec));
        let mut inputs = Vec::from_iter((0..80).map(|at| edited(&legal[at % legal.len()], source)));
        inputs.extend(legal);
        cases.push((text, spec, inputs));
    }
    let accepted: usize = accepted_by_both(name, &cases).iter().sum();
    assert!((10 * cases.len()..70 * cases.len()).contains(&accepted), "{accepted}");
}

/// Checks that the two validators of each description agree, and counts the inputs that they accept.
fn accepted_by_both(name: &str, cases: &[(String, Spec, Vec<Vec<u8>>)]) -> Vec<usize> {
    let sources = Vec::from_iter(cases.iter().map(|(_, spec, _)| spec.cpp_validator()));
    let validators = Validators::build(name, &sources);
    let mut accepted = vec![0; cases.len()];
    for (number, (text, spec, inputs)) in cases.iter().enumerate() {
        for input in inputs {
            let (ours, theirs) = (spec.parse(input, true).map(drop), validators.run(number, input));
            let lines = theirs.stderr.iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(
                (theirs.status.code(), lines),
                if ours.is_ok() { (Some(42), 0) } else { (Some(43), 1) },
                "{ours:?} {theirs:?}\n{text}\n{}",
                String::from_utf8_lossy(input)
            );
            accepted[number] += usize::from(ours.is_ok());
        }
    }
    accepted
}

/// Each is a description to generate from, and a constraint that small edits seldom put to the test.
const HARD_CASES: [(&str, &str); 5] = [
    ("n: 3..6\n(x y)[n]: 0..3", "polygon(x, y, either)"),
    (
        "a b: -10^60..10^60, -10^30..10^30\ne: -1..20000",
        "(a / b + a % b + gcd(a, b)) % 3 = 0 or 3^e < a",
    ),
    ("n: 1..30\na[n]: 0..4*10^18", "sum(a) <= 10^18 or prime(a[1])"),
    ("s: [ab]{0,7}", "s matches \"(a?b?){2}(ab|b{2,3})*\""),
    ("n k: 1..4, 0..2\na[n]: 0..2", "not a[n / k] = 1 and a[i] <= a[j] + 1"),
];

#[test]
fn exported_validators_agree_on_hard_cases() {
    let cases = HARD_CASES.map(|(loose, constraint)| {
        let (generator, source) = (generator(loose), &mut source(loose, 0));
        let inputs = Vec::from_iter((0..200).map(|_| any_input(&generator, loose, source)));
        let text = format!("{loose}\n{constraint}");
        (text.clone(), Description::parse(&text, &[]).unwrap().spec, inputs)
    });
    let accepted = accepted_by_both("hard", &cases);
    assert!(accepted.iter().all(|count| (5..195).contains(count)), "{accepted:?}");
}

#[test]
fn exported_validators_agree_on_the_even_blocks() {
    assert_validators_agree("even", (0..BLOCKS.len()).step_by(2));
}

#[test]
fn exported_validators_agree_on_the_odd_blocks() {
    assert_validators_agree("odd", (1..BLOCKS.len()).step_by(2));
}

#[test]
fn no_text_makes_reading_a_description_panic_or_take_long() {
    let (mut understood, mut refused) = (0, 0);
    for number in 0..8000 {
        let source = &mut source("garbage", number);
        let text = match source.below(4) {
            0 => token_soup(source),
            1 => garbled(&Sample::new(number, source).narrowed(source), source),
            _ => garbled(&Sample::new(number, source).text, source),
        };
        let start = Instant::now();
        let is_understood = catch_unwind(|| match Description::parse(&text, &[]) {
            Ok(description) => {
                Observer::new(&description);
                description.spec.cpp_validator();
                true
            }
            Err(error) => {
                error.render("input.spec", &text);
                false
            }
        });
        match is_understood {
            Ok(true) => understood += 1,
            Ok(false) => refused += 1,
            Err(_) => panic!("it panics on:\n{text}"),
        }
        assert!(start.elapsed() < Duration::from_secs(5), "it takes long on:\n{text}");
    }
    assert!(understood > 400 && refused > 400, "{understood} {refused}");
}

#[test]
fn distinct_refuses_a_name_from_outside_its_list() {
    let error = Description::parse("n: 1..5\na[n]: 1..9\ndistinct(n, a)", &[]).unwrap_err();
    assert!(error.message.contains("must be in the same list"), "{error}");
}

#[test]
fn the_layout_cannot_use_the_count_of_an_until_block_before_it_ends() {
    let parse = |layout| Description::parse(&format!("{layout}\n1 <= t, a, b <= 3"), &[]);
    let error = parse("repeat t until \"0\":\n    a\n    b[t]").unwrap_err();
    assert!(error.message.contains("known only once"), "{error}");
    assert!(parse("repeat t until \"0\":\n    a\nb[t]").is_ok());
}
