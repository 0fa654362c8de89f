//! Repairs to whole strings.

use casesmith_checkers::spec::{BRACKETS, Domain};

/// Changes as few letters as it simply can to make the brackets a correct sequence.
pub fn balance(text: &mut [i64], letters: &Domain) {
    let has = |letter: char| letters.contains(&letter.into());
    let pairs = Vec::from_iter(
        BRACKETS
            .into_iter()
            .filter(|pair| pair.iter().all(|&one| has(one)))
            .map(|pair| pair.map(|one| one as i64)),
    );
    let is_bracket =
        |letter: i64| BRACKETS.as_flattened().iter().any(|&bracket| bracket as i64 == letter);
    let plain =
        letters.members().map(|letter| letter.saturated()).find(|&letter| !is_bracket(letter));
    let (mut open, length) = (Vec::new(), text.len());
    for (at, letter) in text.iter_mut().enumerate() {
        let (spare, pair) =
            (length - at - open.len(), pairs.iter().find(|pair| pair.contains(letter)));
        let wants_to_close = pair.is_some_and(|pair| pair[1] == *letter) && !open.is_empty();
        match (pair, plain) {
            _ if spare == 0 || wants_to_close => *letter = open.pop().unwrap_or(*letter),
            (Some(&[opener, closer]), _) if spare >= 2 => {
                *letter = opener;
                open.push(closer);
            }
            (_, Some(plain)) if is_bracket(*letter) => *letter = plain,
            _ => {}
        }
    }
}

/// The string with this many before it, among all with these lengths and letters, shortest first.
pub fn nth_string(mut rank: usize, lengths: &Domain, letters: &Domain) -> Option<Vec<i64>> {
    let alphabet = Vec::from_iter(letters.members().take(256).map(|letter| letter.saturated()));
    for length in lengths.members().map(|length| length.count()) {
        match alphabet.len().checked_pow(length.min(64) as u32).filter(|&count| count <= rank) {
            Some(count) => rank -= count,
            None => {
                let mut text = vec![0; length];
                for letter in text.iter_mut().rev() {
                    (*letter, rank) = (alphabet[rank % alphabet.len()], rank / alphabet.len());
                }
                return Some(text);
            }
        }
    }
    None
}
