//! Getting answers and checking outputs, and doubting the reference and the checker that do so.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use casesmith_checkers::situation::SituationSet;

use super::runs::{Judge, Rigor};
use crate::model::{Answer, Case, Certainty, Fault, FaultKind, Review};
use crate::problem::Protocol;
use crate::problem::roles::{Checked, Determinism, Texts};
use crate::run::Start;

/// A reference must give answers again this often, or for this long, before one repeat of each
/// further answer is enough.
const REPEATS_TO_TRUST: (u32, Duration) = (16, Duration::from_millis(200));
/// How often, and for how long, it must give an answer again that someone is to be blamed by.
const REPEATS_TO_BLAME: (u32, Duration) = (12, Duration::from_millis(300));
/// These repeats are made however long they take. Each halves the chance that a coin goes unnoticed.
const FEWEST_QUICK_REPEATS: u32 = 8;
/// A reference that needs less CPU time than this counts as quick, however busy the machine is.
const QUICK: Duration = Duration::from_millis(100);

/// On how many inputs a checker that rejects junk may accept every spoiled answer.
const MOST_LENIENT_CASES: usize = 4;
const JUNK: &[u8] = b"-987654321 ?junk?\n";

/// The least that a reference is waited for, and the longest input on which it must not break.
const LEAST_PATIENCE: Duration = Duration::from_millis(30);
const LONGEST_SMALL: usize = 2000;

/// How hard the reference is doubted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    Usual,
    /// A failure that rests on this answer is about to be reported.
    BeforeBlaming,
}

impl Judge<'_> {
    /// Gives the case the reference's answer, and its situations.
    pub fn solve(&mut self, case: Case) -> Result<Case> {
        let mut case = self.solve_once(case)?;
        if self.rigor == Rigor::Exact {
            self.doubt_reference(&mut case, Doubt::Usual)?;
        }
        Ok(case)
    }

    /// Solves the case, or leaves it without an answer if it is too much for the reference. The
    /// wait halves with each such case, down to a few times the longest that has paid off.
    pub fn solve_if_able(&mut self, case: Case) -> Result<Case> {
        let (given_up, longest) = self.engine.history.lock().reference_waits;
        let first =
            self.engine.settings.ref_time_limit.unwrap_or(2 * self.engine.problem.limits.time);
        let patience =
            (first / (1 << given_up.min(20))).max(3 * longest + LEAST_PATIENCE).min(first);
        let give_up = self.give_up();
        let give_up = &|spent| spent > patience || give_up(spent);
        let mut judge = self.giving_up(give_up);
        let (solved, cpu) = (judge.solve_once(case.clone()), judge.last_cpu);
        let waits = &mut self.engine.history.lock().reference_waits;
        match solved {
            Ok(solved) => {
                waits.1 = waits.1.max(cpu);
                Ok(solved)
            }
            // A brute force's arrays are seldom large enough for a large input.
            Err(error)
                if Fault::is(&error, FaultKind::OverLimit)
                    || (error.is::<Fault>() && case.input.len() > LONGEST_SMALL) =>
            {
                waits.0 += u32::from(Fault::is(&error, FaultKind::OverLimit));
                Ok(Case { situations: self.observe(&case), ..case })
            }
            Err(error) => Err(error),
        }
    }

    /// Fails unless the reference stands by the case's answer, by which a solution is to be blamed.
    pub fn expect_steady_answer(&mut self, case: &mut Case) -> Result<()> {
        self.doubt_reference(case, Doubt::BeforeBlaming).map(drop)
    }

    pub(super) fn solve_once(&mut self, case: Case) -> Result<Case> {
        let problem = &self.engine.problem;
        let reference = problem.reference.as_ref().with_context(|| {
            format!("{} has no reference: add a brute.* or ref.* file, or pass --ref", problem.name)
        })?;
        self.ran_warm = false;
        let solved = reference.solve(self, &case.input).map_err(|error| case.locate(error))?;
        let certainty = match reference.determinism() {
            Determinism::Certain => Certainty::Confirmed,
            Determinism::Assumed if self.ran_warm => Certainty::Provisional,
            Determinism::Assumed => Certainty::Unrepeated,
        };
        let situations = solved.situations.unwrap_or_else(|| self.observe(&case));
        Ok(Case { answer: Answer::Reference(solved.answer.into(), certainty), situations, ..case })
    }

    pub(super) fn observe(&self, case: &Case) -> SituationSet {
        if case.input.len() > self.longest_observed {
            return SituationSet::default();
        }
        self.engine
            .problem
            .observer
            .as_ref()
            .map(|observer| observer.observe(&case.input))
            .unwrap_or_default()
    }

    /// Has the reference solve the case again, fresh, and fails if it contradicts itself. Returns
    /// whether that replaced an answer which only a warm start gave.
    pub(super) fn doubt_reference(&mut self, case: &mut Case, doubt: Doubt) -> Result<bool> {
        let can_vary = self
            .engine
            .problem
            .reference
            .as_ref()
            .is_some_and(|role| role.determinism() == Determinism::Assumed);
        let certainty = match case.answer {
            Answer::Reference(_, Certainty::Confirmed) if doubt == Doubt::Usual => {
                return Ok(false);
            }
            Answer::Reference(_, certainty) if can_vary => certainty,
            // It may have agreed by luck.
            Answer::Stored(_, Review::Agreed) if can_vary && doubt == Doubt::BeforeBlaming => {
                Certainty::Unrepeated
            }
            _ => return Ok(false),
        };
        let (mut judge, mut doubt, mut is_replaced) = (self.exact(), doubt, false);
        let (mut repeats, began) = (0, Instant::now());
        loop {
            let asked = Instant::now();
            let again = judge.solve_once(case.clone())?;
            let cpu = judge.last_cpu;
            match judge.disagreement(case, again.answer.bytes())? {
                None => repeats += 1,
                Some(_) if certainty == Certainty::Provisional && !is_replaced && repeats == 0 => {
                    (*case, doubt, is_replaced) = (again, Doubt::BeforeBlaming, true);
                    continue;
                }
                Some(why) => bail!(
                    case.fault(format!("the reference gave two answers to the same input: {why}"))
                ),
            }
            let mut learnt = judge.engine.history.lock();
            let in_all = &mut learnt.reference_repeats;
            *in_all = (in_all.0 + 1, in_all.1 + asked.elapsed());
            let (so_far, (most, longest)) = match doubt {
                Doubt::Usual => (*in_all, REPEATS_TO_TRUST),
                Doubt::BeforeBlaming => ((repeats, began.elapsed()), REPEATS_TO_BLAME),
            };
            let is_owed = so_far.0 < FEWEST_QUICK_REPEATS && cpu < QUICK;
            if so_far.0 >= most || (so_far.1 >= longest && !is_owed) {
                break;
            }
        }
        if is_replaced {
            self.engine.history.go_cold("the reference gave another answer when warm");
        }
        if let Answer::Reference(_, certainty) = &mut case.answer {
            *certainty = Certainty::Confirmed;
        }
        Ok(is_replaced)
    }

    /// Says why `other` and the case's answer cannot both be right, if they cannot. Either may be
    /// the wrong one, and a checker need not be symmetric.
    pub(super) fn disagreement(&mut self, case: &Case, other: &[u8]) -> Result<Option<String>> {
        let own = case.answer.bytes();
        if own == other {
            return Ok(None);
        }
        match self.objection(case, own, other)? {
            None => self.objection(case, other, own),
            found => Ok(found),
        }
    }

    /// Says why `output` is wrong where `answer` is right, if it is.
    pub(super) fn objection(
        &mut self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<String>> {
        let Checked { objection, mismatch, .. } = self.ask_checker(case, answer, output)?;
        let place = mismatch.map(|mismatch| format!("line {}: ", mismatch.output.line));
        Ok(objection.map(|why| place.unwrap_or_default() + &why))
    }

    fn ask_checker(&mut self, case: &Case, answer: &[u8], output: &[u8]) -> Result<Checked> {
        let texts = Texts { input: &case.input, answer, output };
        self.engine
            .problem
            .checker
            .check(self, &case.group, texts)
            .map_err(|error| case.locate(error))
    }

    /// Holds a solution's output to the case's answer.
    pub(super) fn check_output(&mut self, case: &Case, output: &[u8]) -> Result<Checked> {
        if matches!(case.answer, Answer::None) {
            return Ok(Checked::default());
        }
        let checked = self.ask_checker(case, case.answer.bytes(), output)?;
        if self.engine.problem.checker.determinism() == Determinism::Certain {
            return Ok(checked);
        }
        // A checker that rejects everything must not pass for one that found a mistake.
        if checked.objection.is_some() || self.start == Start::Fresh {
            self.expect_answer_accepted(case)?;
        }
        if checked.objection.is_none() {
            self.expect_junk_rejected(case, output)?;
        }
        Ok(checked)
    }

    /// Fails if the checker rejects the case's own answer, or accepts junk in its place.
    pub fn expect_sound_checker(&mut self, case: &Case) -> Result<()> {
        self.check_output(case, case.answer.bytes())?;
        self.expect_answer_accepted(case)
    }

    pub(super) fn expect_answer_accepted(&mut self, case: &Case) -> Result<()> {
        let whose = match case.answer {
            Answer::Reference(..) => "the reference's own",
            Answer::Stored(_, Review::TooSlow | Review::NoReference) => "the stored",
            Answer::Stored(_, Review::Agreed) | Answer::Hints(..) | Answer::None => return Ok(()),
        };
        match self.objection(case, case.answer.bytes(), case.answer.bytes())? {
            Some(why) => bail!(case.fault(format!("the checker rejects {whose} answer: {why}"))),
            None => Ok(()),
        }
    }

    /// Tries the checker on spoiled outputs, until it has rejected one in this command.
    fn expect_junk_rejected(&mut self, case: &Case, accepted: &[u8]) -> Result<()> {
        let (problem, answer) = (&self.engine.problem, case.answer.bytes());
        // Where nothing is a right output, a checker may well not read any.
        let right = [answer, accepted].into_iter().find(|text| !text.trim_ascii().is_empty());
        let is_needed =
            !problem.has_lenient_checker && !self.engine.history.lock().checker_rejects_junk;
        let (Some(right), Some(checker), true) = (right, problem.checker.program(), is_needed)
        else {
            return Ok(());
        };
        for spoiled in spoiled(right) {
            // Breaking on a wrong output is not accepting it.
            if self.accepts(case, &spoiled)? != Some(true) {
                self.engine.history.lock().checker_rejects_junk |= !self.give_up()(Duration::ZERO);
                return Ok(());
            }
        }
        // In an odd case nearly any output may be right, so a checker with standards gets more cases.
        if self.accepts(case, b"")? == Some(false) || self.accepts(case, JUNK)? == Some(false) {
            let mut learnt = self.engine.history.lock();
            learnt.inputs_with_spoiled_accepted.insert(case.hash);
            if learnt.inputs_with_spoiled_accepted.len() < MOST_LENIENT_CASES {
                return Ok(());
            }
        }
        let protocol = match checker.protocol {
            Protocol::Testlib => {
                "It is run as `checker INPUT OUTPUT ANSWER`, and must exit with 0 for a right output and 1 for a wrong one"
            }
            Protocol::Kattis => {
                "It is run as `checker INPUT ANSWER FEEDBACK_DIR/ < OUTPUT`, and must exit with 42 for a right output and 43 for a wrong one"
            }
        };
        bail!(case.fault(format!(
            "{checker} accepts the answer with all its numbers and words changed. {protocol}; what it prints does not count. \
             If it is meant to accept anything, pass --lenient-checker"
        )))
    }

    /// Whether the checker accepts an output, or `None` if it breaks on it.
    fn accepts(&mut self, case: &Case, output: &[u8]) -> Result<Option<bool>> {
        match self.ask_checker(case, case.answer.bytes(), output) {
            Err(error) if error.is::<Fault>() => Ok(None),
            checked => Ok(Some(checked?.objection.is_none())),
        }
    }
}

/// Outputs with the shape of `right`, of which a working checker rejects at least one.
fn spoiled(right: &[u8]) -> [Vec<u8>; 3] {
    let with = |change: fn(u8) -> u8| right.iter().copied().map(change).collect();
    let mut lengthened = Vec::new();
    for run in right.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        lengthened.extend(if run[0].is_ascii_digit() { b"987654321" } else { run });
    }
    let next = with(|byte| match byte {
        b'0'..=b'8' | b'a'..=b'y' | b'A'..=b'Y' => byte + 1,
        b'9' => b'1',
        other => other,
    });
    [next, lengthened, with(|byte| if byte.is_ascii_graphic() { b'0' } else { byte })]
}
