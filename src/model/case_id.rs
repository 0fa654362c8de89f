//! Case IDs: `PROFILE-SIZE-SEED-HASH`, one shell-safe word that stands for an input's bytes.

use std::fmt;
use std::str::FromStr;

use crate::hash::Hash;

const HASH_DIGITS: usize = 6;

/// The choices that make an input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recipe {
    pub profile: String,
    /// The size, which is 0 if the generator takes none.
    pub size: u32,
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CaseId {
    pub recipe: Recipe,
    hash: String,
}

impl CaseId {
    pub fn new(recipe: Recipe, input: Hash) -> Self {
        Self { recipe, hash: input.hex(HASH_DIGITS) }
    }

    /// Whether the input with this hash is the one that the ID was made from.
    pub fn names(&self, input: Hash) -> bool {
        self.hash == input.hex(HASH_DIGITS)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.profile, self.size, self.seed)
    }
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.recipe, self.hash)
    }
}

impl FromStr for CaseId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let mut fields = text.rsplitn(4, '-');
            let (hash, seed, size) = (fields.next()?, fields.next()?, fields.next()?);
            let profile = fields.next().filter(|&profile| word(profile) == profile)?.into();
            let recipe = Recipe { profile, size: size.parse().ok()?, seed: seed.parse().ok()? };
            let is_hash = hash.len() == HASH_DIGITS
                && hash.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
            Some(Self { recipe, hash: hash.into() }).filter(|id| is_hash && id.to_string() == text)
        };
        parse().ok_or_else(|| {
            format!("`{text}` is not a case ID, which looks like random-3-1804289383-5f1c0a")
        })
    }
}

/// Makes `name` safe as a word of a shell command and as a file name.
pub fn word(name: &str) -> String {
    let safe = name.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
    match safe.take(80).collect::<String>().trim_start_matches('-') {
        "" => "_".into(),
        word => word.into(),
    }
}

#[cfg(test)]
mod tests {
    use casesmith_generators::source::Source;

    use super::*;

    #[test]
    fn an_id_holds_the_start_of_the_inputs_sha256() {
        let recipe = Recipe { profile: "near-miss".into(), size: 3, seed: u64::MAX };
        let id = CaseId::new(recipe, Hash::of(b"abc"));
        assert_eq!(id.to_string(), "near-miss-3-18446744073709551615-ba7816");
        assert_eq!(id.to_string().parse(), Ok(id));
    }

    #[test]
    fn a_damaged_id_is_refused_or_reads_back_as_written() {
        let mut source = Source::new("damaged IDs", 1, 0);
        let mut refused = 0;
        for _ in 0..5000 {
            let mut text: Vec<char> = "near-miss-3-42-ba7816".chars().collect();
            let at = source.below(text.len());
            text[at] = source.pick(&['-', '+', '0', '9', 'a', 'G', 'é', '/', ' ', '$']);
            let text = String::from_iter(text);
            match text.parse::<CaseId>() {
                Ok(id) => assert!(id.to_string() == text && !text.contains(['/', ' ', '$', '+'])),
                Err(_) => refused += 1,
            }
        }
        assert!((1000..4900).contains(&refused), "{refused}");
    }
}
