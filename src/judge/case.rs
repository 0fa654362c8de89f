//! A legal input with its answer, from wherever it comes.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use casesmith_checkers::Solved;
use casesmith_checkers::situation::SituationSet;

use super::{Desk, Fault};
use crate::hash::Hash;
use crate::problem::case_id::{CaseId, Recipe};
use crate::problem::flags::TestFlags;
use crate::problem::stored::{self, StoredTest};
use crate::problem::{Checker, Protocol};
use crate::run::Start;

const BLANKS_HINT: &str =
    " (it would be legal with no blanks at the ends of lines, and one newline at its end)";

#[derive(Debug, Clone)]
pub enum Origin {
    Generated(Recipe),
    /// Generated, and refused unless it is the input that the ID was made from.
    Identified(CaseId),
    Stored(StoredTest),
}

#[derive(Debug, Clone)]
pub struct Case {
    pub id: Option<CaseId>,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
    pub input: Vec<u8>,
    pub hash: Hash,
    pub answer: Vec<u8>,
    pub situations: SituationSet,
    /// Its input file had a byte-order mark or CRs.
    pub was_cleaned: bool,
    /// Its answer is a stored one that the reference was too slow to confirm.
    pub unconfirmed: bool,
    /// Its answer is a stored one, against which the checker accepted the reference's output.
    pub confirmed: bool,
    pub flags: TestFlags,
}

/// A file that the validator rejects.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a legal input: {why}", path.display())]
pub struct Illegal {
    pub path: PathBuf,
    pub why: String,
}

impl Case {
    /// As yet without its answer.
    pub fn unsolved(input: Vec<u8>) -> Self {
        Self {
            id: None,
            path: None,
            hash: Hash::of(&input),
            input,
            answer: Vec::new(),
            situations: SituationSet::default(),
            was_cleaned: false,
            unconfirmed: false,
            confirmed: false,
            flags: TestFlags::default(),
        }
    }

    pub fn name(&self) -> String {
        match (&self.id, &self.path) {
            (Some(id), _) => format!("case {id}"),
            (None, Some(path)) => path.display().to_string(),
            (None, None) => format!("input {}", self.hash.hex(8)),
        }
    }

    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        Fault::locate(error, self.name(), Some(&self.input))
    }
}

impl Desk<'_> {
    pub fn case(&mut self, origin: &Origin) -> Result<Case> {
        let case = self.legal_input(origin)?;
        match origin {
            Origin::Stored(StoredTest { answer: Some(path), .. }) => {
                self.with_stored_answer(case, path)
            }
            Origin::Stored(test) if self.engine.problem.reference.is_none() => {
                bail!(
                    "{} has no .ans or .out file, and there is no reference; see --ref",
                    test.input.display()
                )
            }
            _ => self.solved(case),
        }
    }

    /// The case without its answer.
    pub fn legal_input(&mut self, origin: &Origin) -> Result<Case> {
        let case = match origin {
            Origin::Stored(test) => {
                let (input, was_cleaned) = stored::read_clean(&test.input)?;
                let flags = self.engine.problem.test_flags.of(&test.input);
                Case { path: Some(test.input.clone()), was_cleaned, flags, ..Case::unsolved(input) }
            }
            Origin::Generated(recipe) | Origin::Identified(CaseId { recipe, .. }) => {
                self.generated(recipe)?
            }
        };
        if let Origin::Identified(id) = origin
            && !id.names(case.hash)
        {
            bail!(
                "the generator now makes another input for case {id}: it has changed or is not deterministic, \
                 or the ID is mistyped. Use the saved .in file instead"
            );
        }
        match (
            self.validate(&case.flags, &case.input, false).map_err(|error| case.locate(error))?,
            &case.path,
        ) {
            (None, _) => Ok(case),
            (Some(_), None) if self.ran_warm && self.start == Start::Warm => {
                self.start = Start::Fresh;
                self.legal_input(origin).inspect(|_| self.engine.go_cold())
            }
            (Some(mut why), Some(path)) => {
                why.extend(self.fails_only_for_blanks(&case).then_some(BLANKS_HINT));
                bail!(Illegal { path: path.clone(), why })
            }
            (Some(why), None) => Err(case.locate(
                Fault::new(format!("the validator rejects the generator's input: {why}")).into(),
            )),
        }
    }

    /// A validator's own words seldom name what an editor leaves unseen.
    fn fails_only_for_blanks(&mut self, case: &Case) -> bool {
        let lines = case.input.trim_ascii_end().split(|&byte| byte == b'\n');
        let tidy: Vec<_> = lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).collect();
        let tidy = tidy.concat();
        tidy != case.input && matches!(self.validate(&case.flags, &tidy, false), Ok(None))
    }

    /// As yet neither validated nor solved.
    pub fn generated(&mut self, recipe: &Recipe) -> Result<Case> {
        let case = Case::unsolved(self.generate(recipe)?);
        Ok(Case { id: Some(CaseId::new(recipe.clone(), case.hash)), ..case })
    }

    pub fn solved(&mut self, case: Case) -> Result<Case> {
        let Solved { answer, situations } =
            self.solve(&case.input).map_err(|error| case.locate(error))?;
        Ok(Case { answer, situations, ..case })
    }

    fn with_stored_answer(&mut self, mut case: Case, path: &Path) -> Result<Case> {
        (case.answer, _) = stored::read_clean(path)?;
        if self.engine.problem.reference.is_none() {
            return Ok(case);
        }
        // A brute force may never end on a judge's large tests.
        let patience = 2 * self.engine.problem.limits.time;
        let (give_up, start, turn) = (self.give_up, self.start, self.turn);
        let give_up = &|spent| spent > patience || give_up(spent);
        let solved = Desk { give_up, turn, ..Desk::new(self.engine, self.station, start) }
            .solve(&case.input);
        let solved = match solved {
            Err(error) if error.downcast_ref().is_some_and(|fault: &Fault| fault.over_limit) => {
                return Ok(Case { unconfirmed: true, ..case });
            }
            other => other.map_err(|error| case.locate(error))?,
        };
        // A Kattis answer file may hold mere hints for the checker, so it is not judged as an output.
        let may_be_hints =
            matches!(self.engine.problem.checker, Checker::Program(_, Protocol::Kattis));
        let (stored, own) = (&case.answer, &solved.answer);
        let (answer, output) = if may_be_hints { (stored, own) } else { (own, stored) };
        match self
            .objection(&case.flags, &case.input, answer, output)
            .map_err(|error| case.locate(error))?
        {
            None => Ok(Case { situations: solved.situations, confirmed: true, ..case }),
            Some(_) if start == Start::Warm => {
                self.start = Start::Fresh;
                self.with_stored_answer(case, path)
            }
            Some(why) => {
                self.expect_accepted(&case.flags, &case.input, &solved.answer)
                    .map_err(|error| case.locate(error))?;
                let what = format!(
                    "the stored answer {} disagrees with the reference: {why}",
                    path.display()
                );
                bail!(Fault::new(what))
            }
        }
    }
}
