//! The verdicts of a solution.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

impl Verdict {
    /// Every way in which a run can fail.
    pub const FAILURES: [Self; 5] = [Self::Wa, Self::Tle, Self::Mle, Self::Ole, Self::Re];

    /// What judges that have no verdicts for memory and output report instead. They differ on
    /// where a flood belongs.
    pub fn reported_as(self) -> &'static [Self] {
        match self {
            Self::Mle => &[Self::Re],
            Self::Ole => &[Self::Wa, Self::Re],
            _ => &[],
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Ole => "output limit exceeded",
            Self::Re => "run-time error",
            Self::Ce => "compile error",
        }
    }
}
