//! Makes a legal input with its answer, from wherever it comes.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::answers::Doubt;
use super::runs::{Judge, Rigor};
use crate::files;
use crate::model::{
    Answer, Bytes, Case, CaseId, Fault, FaultKind, Group, Illegal, Origin, Recipe, Review, TestFile,
};
use crate::problem::roles::{Determinism, Strictness, Validator};

const BLANKS_HINT: &str =
    " (it would be legal with no blanks at the ends of lines, and one newline at its end)";

/// A stored test after the reference has seen it.
pub enum Reviewed {
    /// The case has the stored answer.
    Kept(Case),
    /// The stored answer is wrong in this way, and the case has the reference's.
    Contradicted(Case, String),
}

impl<'a> Judge<'a> {
    /// Makes the whole case: its input, validated, and its answer.
    pub fn case(&mut self, origin: &Origin) -> Result<Case> {
        let case = self.unsolved(origin)?;
        match origin {
            Origin::Stored(test) => self.answer_stored(case, test),
            Origin::Generated(_) | Origin::Identified(_) => self.solve(case),
        }
    }

    /// The same, but the case may have no answer: a description reaches inputs that a brute force cannot do.
    pub fn case_if_answerable(&mut self, origin: &Origin) -> Result<Case> {
        let has_answer = matches!(origin, Origin::Stored(test) if test.answer.is_some());
        if has_answer || self.engine.problem.description.is_none() {
            return self.case(origin);
        }
        let case = self.unsolved(origin)?;
        self.solve_if_able(case)
    }

    fn unsolved(&mut self, origin: &Origin) -> Result<Case> {
        let mut case = self.legal_input(origin)?;
        if let Origin::Generated(Recipe { profile, .. }) = origin
            && self.rigor != Rigor::Quick
            && !self.engine.history.lock().repeated_profiles.contains(profile)
        {
            self.doubt_generator(&mut case)?;
        }
        Ok(case)
    }

    /// Generates until the validators accept an input, for a generator that they only filter.
    fn filtered(&mut self, first: &Recipe) -> Result<Case> {
        let (problem, mut rejections) = (&self.engine.problem, Vec::new());
        let (generator, mut recipe) = (problem.generator(&first.profile)?, first.clone());
        loop {
            let case = self.generate(&recipe)?;
            let objection = self.first_objection(&case.group, &case.input, Strictness::Exact);
            let Some((validator, why)) = objection.map_err(|error| case.locate(error))? else {
                return Ok(Case { rejections, ..case });
            };
            if validator.program().is_none() {
                bail!(case.fault(format!(
                    "casesmith generated an illegal input, which is a bug of its own: {why}"
                )));
            }
            rejections.push(why);
            let Some(next) = generator.retry(first, rejections.len() as u32) else {
                let (count, last) = (rejections.len(), rejections.pop().unwrap_or_default());
                bail!(case.fault(format!("the validator rejects {count} inputs of the description in a row; say more of its conditions there, or add a gen.* file: {last}")));
            };
            recipe = next;
        }
    }

    /// Makes the case without its answer.
    pub fn legal_input(&mut self, origin: &Origin) -> Result<Case> {
        self.ran_warm = false;
        let case = match origin {
            Origin::Stored(test) => self.read(test)?,
            Origin::Generated(recipe)
                if self.engine.problem.generator(&recipe.profile)?.retry(recipe, 1).is_some() =>
            {
                return self.filtered(recipe);
            }
            Origin::Generated(recipe) | Origin::Identified(CaseId { recipe, .. }) => {
                self.generate(recipe)?
            }
        };
        if let Origin::Identified(id) = origin {
            ensure!(
                id.names(case.hash),
                "the generator now makes another input for case {id}: it has changed or is not deterministic, \
                 a --where is missing, or the ID is mistyped. Use the saved .in file instead"
            );
        }
        let objection = self.validate(&case.group, &case.input, Strictness::AsSaved);
        let Some(mut why) = objection.map_err(|error| case.locate(error))? else { return Ok(case) };
        if self.ran_warm {
            let case = self.exact().legal_input(origin)?;
            self.engine.history.go_cold("an input was illegal only when its programs started warm");
            return Ok(case);
        }
        let Some(path) = &case.path else {
            bail!(case.fault(format!("the validator rejects the generator's input: {why}")));
        };
        why.extend(self.fails_only_for_blanks(&case).then_some(BLANKS_HINT));
        bail!(Illegal { path: path.clone(), why })
    }

    /// Reads a stored input, which is neither validated nor solved yet.
    pub fn read(&mut self, test: &TestFile) -> Result<Case> {
        let (input, was_cleaned) = files::read_clean(&test.input)?;
        // A sample is often pasted from the statement.
        let input = if test.is_sample { files::with_final_newline(&input) } else { input };
        let group = self.engine.problem.groups.of_file(&test.input)?;
        Ok(Case { path: Some(test.input.clone()), was_cleaned, ..Case::new(input, group) })
    }

    /// Generates an input, which is neither validated nor solved yet.
    pub fn generate(&mut self, recipe: &Recipe) -> Result<Case> {
        let (problem, Recipe { profile, size, .. }) = (&self.engine.problem, recipe);
        let generator = problem.generator(profile)?;
        ensure!(generator.profile().allows(*size), "the profile `{profile}` has no size {size}");
        let case = Case::new(generator.generate(self, recipe)?, problem.groups.usual().clone());
        Ok(Case { id: Some(CaseId::new(recipe.clone(), case.hash)), ..case })
    }

    /// Says why `input` is illegal, if it is.
    pub fn validate(
        &mut self,
        group: &Group,
        input: &[u8],
        strictness: Strictness,
    ) -> Result<Option<String>> {
        Ok(self.first_objection(group, input, strictness)?.map(|(_, why)| why))
    }

    fn first_objection(
        &mut self,
        group: &Group,
        input: &[u8],
        strictness: Strictness,
    ) -> Result<Option<(&'a dyn Validator, String)>> {
        for validator in &self.engine.problem.validators {
            if let Some(why) = validator.validate(self, group, input, strictness)? {
                return Ok(Some((&**validator, why)));
            }
        }
        Ok(None)
    }

    /// Has the generator make the case again, fresh. If that gives other bytes, the case loses its
    /// ID, and the generator starts fresh from then on, so that its chance varies in full.
    pub(super) fn doubt_generator(&mut self, case: &mut Case) -> Result<()> {
        let (Some(CaseId { recipe, .. }), None) = (&case.id, &case.path) else { return Ok(()) };
        let generator = self.engine.problem.generator(&recipe.profile)?;
        let varies = generator.determinism() == Determinism::Assumed
            && self.exact().generate(recipe)?.hash != case.hash;
        let built = generator.program().and_then(|program| program.built.lock().unwrap().clone());
        let mut learnt = self.engine.history.lock();
        learnt.repeated_profiles.insert(recipe.profile.clone());
        if varies {
            learnt.generator_varies = true;
            learnt.start_fresh.extend(built.map(|program| program.id));
            case.id = None;
        }
        Ok(())
    }

    /// Whether tidying the blanks would make the case legal. A validator's own words seldom name
    /// what an editor leaves unseen.
    fn fails_only_for_blanks(&mut self, case: &Case) -> bool {
        let lines = case.input.trim_ascii_end().split(|&byte| byte == b'\n');
        let tidy =
            lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).collect::<Vec<_>>().concat();
        tidy != *case.input
            && matches!(self.validate(&case.group, &tidy, Strictness::AsSaved), Ok(None))
    }

    /// Gives a stored input its stored answer, or else the reference's. The two must agree.
    pub fn answer_stored(&mut self, case: Case, test: &TestFile) -> Result<Case> {
        match (self.review(case, test)?, &test.answer) {
            (Reviewed::Contradicted(_, why), Some(path)) => bail!(Fault::new(format!(
                "the stored answer {} disagrees with the reference: {why}",
                path.display()
            ))),
            (Reviewed::Kept(case) | Reviewed::Contradicted(case, _), _) => Ok(case),
        }
    }

    /// Holds a stored answer to the reference's. A sample's answer is the truth, so a reference that
    /// contradicts one is at fault.
    pub fn review(&mut self, case: Case, test: &TestFile) -> Result<Reviewed> {
        let problem = &self.engine.problem;
        let Some(path) = &test.answer else {
            ensure!(
                problem.reference.is_some(),
                "{} has no .ans or .out file, and there is no reference; see --ref",
                test.input.display()
            );
            return self.solve(case).map(Reviewed::Kept);
        };
        let (stored, _) = files::read_clean(path)?;
        let (stored, may_be_hints) = (Bytes::new(stored), problem.checker.takes_hints());
        let kept = |case, review| {
            let stored = stored.clone();
            let answer = if may_be_hints {
                Answer::Hints(stored, review)
            } else {
                Answer::Stored(stored, review)
            };
            Ok(Reviewed::Kept(Case { answer, ..case }))
        };
        if problem.reference.is_none() {
            return kept(case, Review::NoReference);
        }
        let Some(mut solved) = self.solve_in_time(case.clone())? else {
            return kept(case, Review::TooSlow);
        };
        let own = solved.answer.bytes();
        let objection = if may_be_hints || test.is_sample {
            self.objection(&case, &stored, own)?
        } else {
            self.objection(&case, own, &stored)?
        };
        let Some(why) = objection else { return kept(solved, Review::Agreed) };
        if self.ran_warm {
            return self.exact().review(case, test);
        }
        self.doubt_reference(&mut solved, Doubt::BeforeBlaming)?;
        self.expect_answer_accepted(&solved)?;
        if test.is_sample {
            bail!(self.wrong_on_sample(path, &why));
        }
        Ok(Reviewed::Contradicted(solved, why))
    }

    /// Solves the case, unless that takes twice a solution's time: a brute force may never end on
    /// a judge's large tests.
    fn solve_in_time(&mut self, case: Case) -> Result<Option<Case>> {
        let (patience, give_up) = (2 * self.engine.problem.limits.time, self.give_up());
        let give_up = &|spent| spent > patience || give_up(spent);
        let mut judge = self.giving_up(give_up);
        let solved = judge.solve_once(case);
        self.ran_warm = judge.ran_warm;
        match solved {
            Err(error) if Fault::is(&error, FaultKind::OverLimit) => Ok(None),
            other => other.map(Some),
        }
    }

    fn wrong_on_sample(&self, answer: &Path, why: &str) -> Fault {
        let program =
            self.engine.problem.reference.as_ref().and_then(|reference| reference.program());
        let reference = program.map_or("the reference".into(), ToString::to_string);
        Fault::new(format!("{reference} is wrong on the sample {}: {why}", answer.display()))
    }
}
