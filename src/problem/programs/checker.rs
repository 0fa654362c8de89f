//! A program that judges an output, in testlib's or Kattis's protocol.

use anyhow::{Result, bail};

use crate::model::{Fault, Group};
use crate::problem::role_program::{Protocol, RoleProgram};
use crate::problem::roles::{Call, Caller, Checked, Checker, Texts};
use crate::run::{Exit, Run};

/// An uncaught exception ends these runtimes with the code that testlib uses for WA.
const CRASHES: [&str; 4] = [
    "Traceback (most recent call last):",
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine 1 [",
];

pub struct ProgramChecker {
    pub program: RoleProgram,
}

impl Checker for ProgramChecker {
    fn check(&self, caller: &mut dyn Caller, group: &Group, texts: Texts) -> Result<Checked> {
        let program = &self.program;
        let of_group = group.checker_arguments.as_ref().filter(|_| program.follows_groups);
        let arguments = of_group.unwrap_or(&program.arguments);
        let Texts { input, answer, output } = texts;
        let (call, accepted) = match program.protocol {
            Protocol::Testlib => {
                let call = Call {
                    files: vec![("input", input), ("output", output), ("answer", answer)],
                    // 2 is a presentation error; 4 and 8 are for extra and missing output.
                    is_expected: |run| matches!(run.exit, Exit::Code(0 | 1 | 2 | 4 | 8)),
                    advice,
                    ..Call::new(arguments, &[])
                };
                (call, 0)
            }
            Protocol::Kattis => {
                let call = Call {
                    files: vec![("input", input), ("answer", answer), ("feedback/", &[])],
                    message_file: Some("feedback/judgemessage.txt"),
                    is_expected: |run| matches!(run.exit, Exit::Code(42 | 43)),
                    ..Call::new(arguments, output)
                };
                (call, 42)
            }
        };
        let run = caller.call(program, call)?;
        let said = run.message();
        if let Some(what) = false_verdict(&run).filter(|_| program.protocol == Protocol::Testlib) {
            bail!(Fault { said: said.into(), ..Fault::new(format!("{program} {what}")) });
        }
        let objection = (run.exit != Exit::Code(accepted)).then(|| match said.trim() {
            "" => format!("the checker {}", run.exit),
            said => format!("{said:.1000}"),
        });
        Ok(Checked { objection, ..Checked::default() })
    }

    fn takes_hints(&self) -> bool {
        self.program.protocol == Protocol::Kattis
    }
}

fn advice(run: &Run) -> Option<&'static str> {
    match run.exit {
        Exit::Code(42 | 43) => Some("; for a Kattis checker, pass --protocol kattis"),
        Exit::Code(7) if run.errors.starts_with(b"points") => {
            Some(": it gives a score, which casesmith cannot judge")
        }
        _ => None,
    }
}

/// What a testlib checker did, if its exit code only looks like a verdict.
fn false_verdict(run: &Run) -> Option<&'static str> {
    let said = run.message();
    if run.exit != Exit::Code(0) && CRASHES.iter().any(|sign| said.contains(sign)) {
        return Some("crashed");
    }
    // testlib exits with the score, which may be 0.
    said.starts_with("partially correct (")
        .then_some("gives a partial score, which casesmith cannot judge")
}
