//! Calling the problem's roles, and telling their answers from their breakdowns.

use std::borrow::Cow;
use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use casesmith_checkers::Solved;
use casesmith_checkers::situation::SituationSet;

use super::{Desk, Fault};
use crate::files::SIZE_LIMIT;
use crate::problem::case_id::Recipe;
use crate::problem::flags::TestFlags;
use crate::problem::{Helper, Maker, Protocol, Reference, Role, Validator};
use crate::run::{Exit, Job, Run, Start};

/// What one call of a helper is given.
#[derive(Default)]
pub(super) struct Call<'a> {
    pub arguments: Vec<OsString>,
    pub input: &'a [u8],
    pub files: Vec<(&'a str, &'a [u8])>,
    pub message_file: Option<&'a str>,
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
    pub fn validate(
        &mut self,
        flags: &TestFlags,
        input: &[u8],
        strict: bool,
    ) -> Result<Option<String>> {
        for validator in &self.engine.problem.validators {
            let objection = match validator {
                Validator::Builtin(builtin) => {
                    builtin.validate(input, strict).err().map(|error| error.to_string())
                }
                Validator::Program(helper, protocol) => {
                    let own = flags.validator_arguments.get(&helper.path);
                    let arguments =
                        own.unwrap_or(&helper.arguments).iter().map(Into::into).collect();
                    let run =
                        self.call(helper, Call { arguments, input, ..Call::default() }, |_| true)?;
                    rejection(helper, *protocol, &run)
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

    /// Runs a helper. Any ending but an exit code that is `meaningful` for its role is a fault.
    pub(super) fn call(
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
            Exit::Code(code) => meaningful(code) && (code == 0 || !is_broken_script(run)),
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
        program.expect_unchanged()?;
        let mut what = format!("the {} {} {}", helper.role, helper.path.display(), run.exit);
        match run.exit {
            Exit::OverCpu(_) | Exit::OverWall(_) => what += "; see --ref-time-limit",
            Exit::Code(42 | 43) if helper.role == Role::Checker => {
                what += "; for a Kattis checker, pass --protocol kattis"
            }
            Exit::Code(7) if helper.role == Role::Checker && run.errors.starts_with(b"points") => {
                what += ": it gives a score, which casesmith cannot judge"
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

/// What a program had to say: its standard error, or else its output.
pub(super) fn message(run: &Run) -> Cow<'_, str> {
    String::from_utf8_lossy(if run.errors.is_empty() { &run.output } else { &run.errors })
}

/// Why a validator's run means that the input is illegal, if it does.
fn rejection(helper: &Helper, protocol: Protocol, run: &Run) -> Option<String> {
    let hint = match (protocol, run.exit) {
        (Protocol::Testlib, Exit::Code(0)) | (Protocol::Kattis, Exit::Code(42)) => return None,
        (Protocol::Testlib, Exit::Code(42)) => " (for a Kattis validator, pass --protocol kattis)",
        (Protocol::Kattis, Exit::Code(0)) => " (under the Kattis protocol, only 42 means valid)",
        _ => "",
    };
    let last_words = message(run).trim().lines().next_back().map(|line| format!(": {line:.300}"));
    Some(format!("{} {}{hint}{}", helper.path.display(), run.exit, last_words.unwrap_or_default()))
}

/// A Python validator may reject by any exception, but no input causes these.
fn is_broken_script(run: &Run) -> bool {
    let signs = ["\nModuleNotFoundError: ", "\nImportError: ", "\nNameError: "];
    signs.iter().any(|sign| memchr::memmem::find(&run.errors, sign.as_bytes()).is_some())
}
