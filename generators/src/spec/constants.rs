//! The numbers and strings that a solution's source mentions. Its mistakes often lie next to them.

use casesmith_checkers::spec::Int;

const MOST_OF_EACH: usize = 200;
const LONGEST_LITERAL: usize = 30;

/// Numbers and strings that are worth trying for any name.
#[derive(Debug, Clone, Default)]
pub struct Constants {
    pub numbers: Vec<Int>,
    pub texts: Vec<String>,
}

impl Constants {
    /// Scans sources in any language. It reads no syntax, so comments count too.
    pub fn of_sources(sources: &[String]) -> Self {
        let mut constants = Self::default();
        for line in sources
            .iter()
            .flat_map(|source| source.lines())
            .filter(|line| !line.contains("#include"))
        {
            let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            for number in words.filter_map(number).filter(|number| *number > Int::ONE) {
                // A small number may be an exponent, and any may be a base.
                let exponent = number.small().filter(|exponent| (8..=62).contains(exponent));
                constants
                    .numbers
                    .extend(exponent.map(|exponent| Int::power_of_two(exponent as u64)));
                constants.numbers.extend([&number * &number, number.clone(), number]);
            }
            let quoted =
                ['"', '\''].into_iter().flat_map(|quote| line.split(quote).skip(1).step_by(2));
            let is_plain = |text: &&str| {
                (1..=LONGEST_LITERAL).contains(&text.len()) && !text.contains(['%', '\\'])
            };
            constants.texts.extend(quoted.filter(is_plain).map(String::from));
        }
        constants.numbers.truncate(3 * MOST_OF_EACH);
        constants.texts.truncate(MOST_OF_EACH);
        constants
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.texts.is_empty()
    }
}

/// Reads a word such as `100`, `1e9`, `10LL` or `0x3f3f3f3f`.
fn number(word: &str) -> Option<Int> {
    let word = word.trim_end_matches(['l', 'L', 'u', 'U']).replace('_', "");
    let value = match (word.strip_prefix("0x"), word.split_once(['e', 'E'])) {
        (Some(digits), _) => i64::from_str_radix(digits, 16).ok()?,
        (None, Some((digits, zeros))) => {
            digits.parse::<i64>().ok()?.checked_mul(10_i64.checked_pow(zeros.parse().ok()?)?)?
        }
        (None, None) => word.parse().ok()?,
    };
    Some(Int::new(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_found_however_they_are_written() {
        let source = "#include \"a.h\"\nif (x2 > 1e9 || y == 0x10 || z < 77LL) puts(\"pea soup\"); scanf(\"%d\");";
        let constants = Constants::of_sources(&[source.into()]);
        assert!(
            [1_000_000_000, 16, 1 << 16, 77]
                .iter()
                .all(|&number| constants.numbers.contains(&Int::new(number)))
        );
        assert!(!constants.numbers.contains(&Int::new(2)));
        assert_eq!(constants.texts, ["pea soup"]);
    }
}
