//! The folders in which a judge's package files solutions by verdict. Reading a package and
//! exporting one both use this table.

use super::expectation::Expectation;
use super::verdict::Verdict::{self, Ac, Re, Tle, Wa};

/// The verdicts of the package format, which has none for memory and output.
pub const ANY: &[Verdict] = &[Ac, Wa, Tle, Re];

/// DOMjudge reads the verdicts after this in a submission's source, in place of its folder's.
pub const TAG: &str = "@EXPECTED_RESULTS@:";

/// The words for verdicts after [`TAG`]. The first for each is the one that is written.
const TAG_WORDS: [(&str, Verdict); 11] = [
    ("CORRECT", Ac),
    ("ACCEPTED", Ac),
    ("WRONG-ANSWER", Wa),
    ("WRONG_ANSWER", Wa),
    ("NO-OUTPUT", Wa),
    ("TIMELIMIT", Tle),
    ("TIME_LIMIT_EXCEEDED", Tle),
    ("RUN-ERROR", Re),
    ("RUN_TIME_ERROR", Re),
    ("MEMORY-LIMIT", Verdict::Mle),
    ("OUTPUT-LIMIT", Verdict::Ole),
];

/// The version of the problem package format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PackageFormat {
    Legacy,
    Current,
}

/// What a folder demands of the solutions in it.
pub struct Demands {
    /// Every test must give one of these.
    pub permitted: &'static [Verdict],
    /// Some test must give one of these.
    pub required: &'static [Verdict],
}

pub fn demands(folder: &str, format: PackageFormat) -> Option<Demands> {
    let (permitted, required): (&[_], &[_]) = match (folder, format) {
        ("accepted", _) => (&[Ac], ANY),
        ("wrong_answer", _) => (&[Ac, Wa], &[Wa]),
        ("time_limit_exceeded", PackageFormat::Legacy) => (&[Ac, Wa, Tle], &[Tle]),
        ("time_limit_exceeded", PackageFormat::Current) => (&[Ac, Tle], &[Tle]),
        ("run_time_error", PackageFormat::Legacy) => (ANY, &[Re]),
        ("run_time_error", PackageFormat::Current) => (&[Ac, Re], &[Re]),
        ("rejected", _) => (ANY, &[Wa, Tle, Re]),
        ("brute_force", _) => (&[Ac, Tle, Re], &[Tle, Re]),
        _ => return None,
    };
    Some(Demands { permitted, required })
}

/// The verdict that a word after [`TAG`] stands for.
pub fn tagged_verdict(word: &str) -> Option<Verdict> {
    TAG_WORDS.iter().find(|(known, _)| *known == word).map(|&(_, verdict)| verdict)
}

/// Where a solution goes in a package.
#[derive(Debug, PartialEq, Eq)]
pub struct Filing {
    pub folder: &'static str,
    /// A line for its source, if it also gets verdicts that the folder alone forbids.
    pub tag: Option<String>,
}

/// Files a solution that gets `verdicts`, in the order of the tests, in a legacy package.
///
/// A judge that stops at the first failure must see the folder's verdict. One that runs every test
/// must see nothing that the folder forbids, unless a tag allows it.
pub fn filing(verdicts: &[Verdict]) -> Option<Filing> {
    let first = verdicts.iter().copied().find(|&verdict| verdict != Ac).unwrap_or(Ac);
    let folder = match first {
        Ac => "accepted",
        Wa => "wrong_answer",
        Tle => "time_limit_exceeded",
        Re | Verdict::Mle => "run_time_error",
        Verdict::Ole | Verdict::Ce => return None,
    };
    let Demands { permitted, required } = demands(folder, PackageFormat::Legacy)?;
    let expectation = Expectation::new(folder.into(), required, permitted);
    let needs_tag = verdicts.iter().any(|&verdict| expectation.forbids(verdict));
    let tag = needs_tag.then(|| {
        let as_judged = |verdict| if verdict == Verdict::Mle { Re } else { verdict };
        let occurs =
            |failure: &Verdict| verdicts.iter().any(|&verdict| as_judged(verdict) == *failure);
        let word =
            |failure| TAG_WORDS.iter().find(|(_, known)| *known == failure).map(|(word, _)| *word);
        let words: Vec<_> = Verdict::FAILURES.into_iter().filter(occurs).filter_map(word).collect();
        format!("{TAG} {}", words.join(", "))
    });
    Some(Filing { folder, tag })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_failure_picks_the_folder_and_a_tag_allows_the_later_ones() {
        let plain = |folder| Some(Filing { folder, tag: None });
        assert_eq!(filing(&[Ac, Ac]), plain("accepted"));
        assert_eq!(filing(&[Ac, Wa, Ac]), plain("wrong_answer"));
        assert_eq!(filing(&[Tle, Wa]), plain("time_limit_exceeded"));
        assert_eq!(filing(&[Verdict::Mle, Wa, Tle]), plain("run_time_error"));
        assert_eq!(filing(&[Verdict::Ole]), None);
        let tag = Some("@EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR".into());
        assert_eq!(filing(&[Wa, Verdict::Mle]), Some(Filing { folder: "wrong_answer", tag }));
    }
}
