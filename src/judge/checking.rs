//! Holding an output to an answer, by comparison or by a user's checker.

use anyhow::{Result, bail};

use super::roles::{Call, message};
use super::{Case, Desk, Fault, Judgement, Verdict};
use crate::problem::flags::TestFlags;
use crate::problem::{Checker, Protocol};
use crate::run::{Exit, Run, Start};

/// An uncaught exception ends these runtimes with the code that testlib uses for WA.
const CRASHES: [&str; 4] = [
    "Traceback (most recent call last):",
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine 1 [",
];

impl Desk<'_> {
    pub(super) fn check_output(&mut self, case: &Case, judgement: &mut Judgement) -> Result<()> {
        let objection = match &self.engine.problem.checker {
            Checker::Compare(comparison) => {
                let outcome = case
                    .flags
                    .comparison
                    .unwrap_or(*comparison)
                    .compare(&case.answer, &judgement.run.output);
                (judgement.mismatch, judgement.largest_error) =
                    (outcome.mismatch, outcome.largest_error);
                judgement.mismatch.as_ref().map(|mismatch| mismatch.reason.clone())
            }
            Checker::Program(..) => {
                let objection =
                    self.objection(&case.flags, &case.input, &case.answer, &judgement.run.output)?;
                // A checker that rejects everything must not pass for one that found a mistake.
                if !case.confirmed && (objection.is_some() || self.start == Start::Fresh) {
                    self.expect_accepted(&case.flags, &case.input, &case.answer)?;
                }
                objection
            }
        };
        if let Some(reason) = objection {
            (judgement.verdict, judgement.reason) = (Verdict::Wa, reason);
        }
        Ok(())
    }

    pub fn expect_accepted(
        &mut self,
        flags: &TestFlags,
        input: &[u8],
        answer: &[u8],
    ) -> Result<()> {
        let whose = match self.engine.problem.reference {
            Some(_) => "the reference's own",
            None => "the stored",
        };
        match self.objection(flags, input, answer, answer)? {
            Some(why) => bail!(Fault::new(format!("the checker rejects {whose} answer: {why}"))),
            None => Ok(()),
        }
    }

    /// Why `output` is wrong, if it is.
    pub fn objection(
        &mut self,
        flags: &TestFlags,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<String>> {
        let (helper, protocol) = match &self.engine.problem.checker {
            Checker::Compare(comparison) => {
                let mismatch =
                    flags.comparison.unwrap_or(*comparison).compare(answer, output).mismatch;
                return Ok(
                    mismatch.map(|found| format!("line {}: {}", found.output.line, found.reason))
                );
            }
            Checker::Program(helper, protocol) => (helper, protocol),
        };
        let (mut call, accepted, rejected): (_, _, &[i32]) = match protocol {
            // 2 is a presentation error; 4 and 8 are testlib's for extra and missing output.
            Protocol::Testlib => {
                let files = vec![("input", input), ("output", output), ("answer", answer)];
                (Call { files, ..Call::default() }, 0, &[1, 2, 4, 8])
            }
            Protocol::Kattis => {
                let files = vec![("input", input), ("answer", answer), ("feedback/", &[][..])];
                let message_file = Some("feedback/judgemessage.txt");
                (Call { files, input: output, message_file, ..Call::default() }, 42, &[43])
            }
        };
        let scratch = self.station.scratch()?;
        let paths = call.files.iter().map(|(name, _)| scratch.join(name).into());
        let own = flags.checker_arguments.as_ref().unwrap_or(&helper.arguments);
        call.arguments = paths.chain(own.iter().map(Into::into)).collect();
        let run = self.call(helper, call, |code| code == accepted || rejected.contains(&code))?;
        let said = message(&run);
        if let Some(what) = false_verdict(&run).filter(|_| *protocol == Protocol::Testlib) {
            let what = format!("the checker {} {what}", helper.path.display());
            bail!(Fault { said: said.into(), ..Fault::new(what) });
        }
        Ok((run.exit != Exit::Code(accepted)).then(|| match said.trim() {
            "" => format!("the checker {}", run.exit),
            said => format!("{said:.1000}"),
        }))
    }
}

/// What a testlib checker did, if its exit code only looks like a verdict.
fn false_verdict(run: &Run) -> Option<&'static str> {
    let said = message(run);
    if run.exit != Exit::Code(0) && CRASHES.iter().any(|sign| said.contains(sign)) {
        return Some("crashed");
    }
    // testlib exits with the score, which may be 0.
    said.starts_with("partially correct (")
        .then_some("gives a partial score, which casesmith cannot judge")
}
