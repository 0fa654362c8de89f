//! Calling the problem's roles, and telling their answers from their breakdowns.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use casesmith_checkers::Solved;
use casesmith_checkers::situation::SituationSet;

use super::{Case, Desk, Fault, Judgement, Verdict};
use crate::files::SIZE_LIMIT;
use crate::problem::case_id::Recipe;
use crate::problem::{Checker, Helper, Maker, Protocol, Reference, Role, Validator};
use crate::run::{Exit, Job, Run, Start};

/// What one call of a helper is given.
#[derive(Default)]
struct Call<'a> {
    arguments: Vec<OsString>,
    input: &'a [u8],
    files: Vec<(&'a str, &'a [u8])>,
    message_file: Option<&'a str>,
}

impl Desk<'_> {
    pub fn generate(&mut self, recipe: &Recipe) -> Result<Vec<u8>> {
        let generator = self.engine.problem.generator(&recipe.profile)?;
        let Recipe { profile, size, seed } = recipe;
        match &generator.maker {
            _ if !generator.allows(*size) => bail!("the profile `{profile}` has no size {size}"),
            Maker::Builtin(builtin, number) => Ok(builtin.generate(*number, *size, *seed)),
            Maker::Program(helper) => {
                let fill = |word: &String| {
                    word.replace("{seed}", &seed.to_string()).replace("{size}", &size.to_string())
                };
                let arguments: Vec<String> = helper.arguments.iter().map(fill).collect();
                let call = Call {
                    arguments: arguments.iter().map(Into::into).collect(),
                    ..Call::default()
                };
                let case = format_args!("case {recipe} (arguments: {})", arguments.join(" "));
                let run = self.call(helper, call, |code| code == 0);
                Ok(run.map_err(|error| Fault::locate(error, case, None))?.output)
            }
        }
    }

    /// Why `input` is illegal, if it is.
    pub fn validate(&mut self, input: &[u8], strict: bool) -> Result<Option<String>> {
        for validator in &self.engine.problem.validators {
            let objection = match validator {
                Validator::Builtin(builtin) => {
                    builtin.validate(input, strict).err().map(|error| error.to_string())
                }
                Validator::Program(helper, protocol) => {
                    let arguments = helper.arguments.iter().map(Into::into).collect();
                    let run =
                        self.call(helper, Call { arguments, input, ..Call::default() }, |_| true)?;
                    let valid = Exit::Code(if *protocol == Protocol::Kattis { 42 } else { 0 });
                    (run.exit != valid).then(|| {
                        let hint = if run.exit == Exit::Code(42) {
                            " (for a Kattis validator, pass --protocol kattis)"
                        } else {
                            ""
                        };
                        let said = String::from_utf8_lossy(if run.errors.is_empty() {
                            &run.output
                        } else {
                            &run.errors
                        });
                        let last_words =
                            said.trim().lines().next_back().map(|line| format!(": {line:.300}"));
                        format!(
                            "{} {}{hint}{}",
                            helper.path.display(),
                            run.exit,
                            last_words.unwrap_or_default()
                        )
                    })
                }
            };
            if objection.is_some() {
                return Ok(objection);
            }
        }
        Ok(None)
    }

    pub fn solve(&mut self, input: &[u8]) -> Result<Solved> {
        match &self.engine.problem.reference {
            None => bail!(
                "{} has no reference: add a brute.* or ref.* file, or pass --ref",
                self.engine.problem.name
            ),
            Some(Reference::Builtin(builtin)) => Ok(builtin.solve(input).map_err(|error| {
                Fault::new(format!("the reference cannot read the input: {error}"))
            })?),
            Some(Reference::Program(helper)) => {
                let arguments = helper.arguments.iter().map(Into::into).collect();
                let run =
                    self.call(helper, Call { arguments, input, ..Call::default() }, |code| {
                        code == 0
                    })?;
                Ok(Solved { answer: run.output, situations: SituationSet::default() })
            }
        }
    }

    pub(super) fn check_output(&mut self, case: &Case, judgement: &mut Judgement) -> Result<()> {
        let objection = match &self.engine.problem.checker {
            Checker::Compare(comparison) => {
                let outcome = comparison.compare(&case.answer, &judgement.run.output);
                (judgement.mismatch, judgement.largest_error) =
                    (outcome.mismatch, outcome.largest_error);
                judgement.mismatch.as_ref().map(|mismatch| mismatch.reason.clone())
            }
            Checker::Program(..) => {
                let objection = self.objection(&case.input, &case.answer, &judgement.run.output)?;
                // A checker that rejects everything must not pass for one that found a mistake.
                if objection.is_some() || self.start == Start::Fresh {
                    self.expect_own_answer_accepted(&case.input, &case.answer)?;
                }
                objection
            }
        };
        if let Some(reason) = objection {
            (judgement.verdict, judgement.reason) = (Verdict::Wa, reason);
        }
        Ok(())
    }

    pub fn expect_own_answer_accepted(&mut self, input: &[u8], answer: &[u8]) -> Result<()> {
        match self.objection(input, answer, answer)? {
            Some(why) => {
                bail!(Fault::new(format!("the checker rejects the reference's own answer: {why}")))
            }
            None => Ok(()),
        }
    }

    /// Why `output` is wrong, if it is.
    pub fn objection(
        &mut self,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Option<String>> {
        let (helper, protocol) = match &self.engine.problem.checker {
            Checker::Compare(comparison) => {
                let mismatch = comparison.compare(answer, output).mismatch;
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
        call.arguments = paths.chain(helper.arguments.iter().map(Into::into)).collect();
        let run = self.call(helper, call, |code| code == accepted || rejected.contains(&code))?;
        let said =
            String::from_utf8_lossy(if run.errors.is_empty() { &run.output } else { &run.errors });
        // An uncaught exception ends these runtimes with the code that testlib uses for WA.
        let crashes = [
            "Traceback (most recent call last):",
            "Exception in thread \"",
            "\nNode.js v",
            "\ngoroutine 1 [",
        ];
        if *protocol == Protocol::Testlib
            && run.exit != Exit::Code(0)
            && crashes.iter().any(|sign| said.contains(sign))
        {
            bail!(Fault {
                said: said.into(),
                ..Fault::new(format!("the checker {} crashed", helper.path.display()))
            });
        }
        Ok((run.exit != Exit::Code(accepted)).then(|| match said.trim() {
            "" => format!("the checker {}", run.exit),
            said => format!("{said:.1000}"),
        }))
    }

    /// Runs a helper. Any ending but an exit code that is `meaningful` for its role is a fault.
    fn call(
        &mut self,
        helper: &Helper,
        call: Call,
        meaningful: impl Fn(i32) -> bool,
    ) -> Result<Run> {
        let program = self.engine.program(self.station, helper)?;
        let limit = SIZE_LIMIT.max(self.engine.settings.output_limit.unwrap_or(0));
        let Call { arguments, input, files, message_file } = &call;
        let job = Job::new(&program, self.start, limit);
        let job = Job {
            arguments,
            input,
            files,
            message_file: *message_file,
            give_up: self.give_up,
            ..job
        };
        let is_sound = |run: &Run| match run.exit {
            Exit::Code(code) => meaningful(code),
            // Many validators are a list of asserts.
            exit => exit == Exit::Signal(libc::SIGABRT) && helper.role == Role::Validator,
        };
        let (mut run, _) = self.run(job)?;
        if !is_sound(&run) && run.was_warm && run.exit != Exit::GivenUp {
            (run, _) = self.run(Job { start: Start::Fresh, ..job })?;
            if is_sound(&run) {
                self.engine.go_cold();
            }
        }
        if is_sound(&run) {
            return Ok(run);
        }
        let mut what = format!("the {} {} {}", helper.role, helper.path.display(), run.exit);
        match run.exit {
            Exit::OverCpu(_) | Exit::OverWall(_) => what += "; see --ref-time-limit",
            Exit::Code(42 | 43) if helper.role == Role::Checker => {
                what += "; for a Kattis checker, pass --protocol kattis"
            }
            Exit::Code(_) | Exit::Signal(_) if self.start == Start::Fresh => {
                let refused = self.trace(job, Duration::from_secs(1))?;
                what.extend(refused.first().map(|attempt| {
                    format!("; the sandbox refused it {attempt} (see --no-sandbox)")
                }));
            }
            _ => {}
        }
        let over_limit = matches!(
            run.exit,
            Exit::OverCpu(_) | Exit::OverWall(_) | Exit::OverMemory(_) | Exit::GivenUp
        );
        bail!(Fault {
            said: String::from_utf8_lossy(&run.errors).into(),
            over_limit,
            ..Fault::new(what)
        })
    }
}
