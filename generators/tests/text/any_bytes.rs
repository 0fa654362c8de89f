use casesmith_generators::reduce::Reducer;
use casesmith_generators::source::Source;
use casesmith_generators::text::TextReducer;

fn candidates(input: &Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    (0..TextReducer.pass_count()).flat_map(|pass| TextReducer.propose(pass, input))
}

/// Small numbers, so that many of them seem to be counts and indices, and now and then `odd` ones.
fn jumble(source: &mut Source, odd: &[&[u8]]) -> Vec<u8> {
    let mut lines = Vec::new();
    for _ in 0..source.below(7) {
        let words = (0..source.range(1..=3)).map(|_| match source.chance(1, 5) {
            true => source.pick(odd).to_vec(),
            false => source.below(5).to_string().into_bytes(),
        });
        lines.push(words.collect::<Vec<_>>().join(&b' '));
    }
    lines.extend([Vec::new()]);
    lines.join(&b'\n')
}

#[test]
fn any_bytes_give_the_same_candidates_twice() {
    let huge = [b'9'; 30];
    let odd: [&[u8]; 14] = [
        b"",
        b"\n",
        b"\r",
        b"\xFF\0",
        b"-",
        b"-0",
        b"-1",
        b"0.",
        b"-0.05",
        b"9999999999",
        &huge,
        b"()",
        b"(()",
        b"01",
    ];
    for seed in 0..400 {
        let mut source = Source::new("bytes", seed, 0);
        let mut input = jumble(&mut source, &odd);
        input.truncate(input.len().saturating_sub(source.below(2)));
        assert!(candidates(&input).eq(candidates(&input)), "{}", input.escape_ascii());
    }
}

#[test]
fn no_candidate_has_a_stray_space_between_numbers() {
    for seed in 0..400 {
        let input = jumble(&mut Source::new("layout", seed, 0), &[b"1", b"2"]);
        for candidate in candidates(&input) {
            let text = format!("\n{}", String::from_utf8(candidate).unwrap());
            let strict = text.ends_with('\n')
                && !["  ", " \n", "\n "].iter().any(|stray| text.contains(stray));
            assert!(strict, "{} gave {text:?}", input.escape_ascii());
        }
    }
}

#[test]
fn skipping_candidates_lands_on_the_same_ones() {
    let input = b"4 2\n7 -3 90 5\n1 4\n2 3\nabc\n".to_vec();
    for pass in 0..TextReducer.pass_count() {
        for (position, candidate) in TextReducer.propose(pass, &input).enumerate() {
            assert_eq!(TextReducer.propose(pass, &input).nth(position), Some(candidate));
        }
    }
}

#[test]
fn a_huge_input_is_planned_without_pairing_its_tokens() {
    for piece in ["ab ", "1 ", "2 1\n"] {
        let input = piece.repeat(50_000).into_bytes();
        let first = |pass| TextReducer.propose(pass, &input).next();
        assert!(
            (0..TextReducer.pass_count()).filter_map(first).any(|text| text.len() < input.len())
        );
    }
}
