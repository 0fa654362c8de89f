//! The legacy problem package format, which Kattis and DOMjudge read.

use anyhow::{Context, Result, ensure};

use super::bundle::{Bundle, Bundler};
use super::package::{ExportedRole, Package, comparing_checker};
use super::statement;
use crate::build::Syntax;
use crate::judge::Engine;
use crate::problem::{Problem, Protocol, RoleKind, RoleProgram};
use crate::suite::Suite;
use crate::units::MIB;

/// What the format's judges allow unless told otherwise.
const USUAL_OUTPUT_MIB: u64 = 8;
const USUAL_CODE_KIB: usize = 128;
/// Raises the stack to 1 GiB, or to all that is allowed.
const DEEP_STACK: &str = "ulimit -S -s 1048576 2>/dev/null || ulimit -S -s \"$(ulimit -H -s)\"";
const ACCEPTS_EVERYTHING: &str = "// The format needs an input validator, and the problem has none.\nint main() { return 42; }\n";

/// Adds the validators and the checker.
pub fn add_roles(package: &mut Package, problem: &Problem, bundler: Bundler) -> Result<()> {
    ensure!(
        problem.io.is_none(),
        "a Kattis package cannot have solutions use named files, as `io` asks"
    );
    for validator in &problem.validators {
        match (validator.program(), validator.exported_source()) {
            (Some(program), _) => add_program(package, bundler, program)?,
            (None, source) => {
                let source = source.context("the validator cannot be exported")?;
                add_source(
                    package,
                    RoleKind::Validator,
                    "input_validators/validator.cpp",
                    &source,
                )?;
            }
        }
    }
    if problem.validators.is_empty() {
        add_source(
            package,
            RoleKind::Validator,
            "input_validators/accepts_everything.cpp",
            ACCEPTS_EVERYTHING,
        )?;
        package.notes.push("the problem has no validator, so the package's accepts every input; add a validator.* file".into());
    }
    if let Some(program) = problem.checker.program() {
        add_program(package, bundler, program)?;
    } else if let Some(comparison) = problem.comparison().filter(|own| own.kattis_flags().is_none())
    {
        let source = comparing_checker(comparison, Protocol::Kattis);
        add_source(package, RoleKind::Checker, "output_validators/compare/compare.cpp", &source)?;
    }
    if let Some(reference) = problem.reference.as_ref().and_then(|reference| reference.program()) {
        ensure!(
            reference.arguments.is_empty(),
            "cannot export {reference}: a submission gets no arguments"
        );
    }
    Ok(())
}

/// The most that a solution may print on the judge, in MiB.
pub fn output_limit_mib(engine: &Engine, suite: &Suite) -> u64 {
    let longest = suite.tests.iter().map(|test| test.case.answer.bytes().len() as u64).max();
    let usual = (2 * longest.unwrap_or(0)).div_ceil(MIB).max(USUAL_OUTPUT_MIB);
    engine.settings.output_limit.map_or(usual, |limit| limit.div_ceil(MIB))
}

/// Adds the limits and the other settings, once the solutions are in.
pub fn add_settings(package: &mut Package, engine: &Engine, suite: &Suite) -> Result<()> {
    let problem = &engine.problem;
    ensure!(
        suite.tests.iter().any(|test| test.sample.is_none()),
        "a Kattis package needs a test that is not a sample"
    );
    ensure!(
        package.has("submissions/accepted"),
        "a Kattis package needs the source of a solution that passes within the limits, and the \
         reference is not one; pass --accepted FILE\n{}",
        package.notes.join("\n")
    );

    // A JSON string is a YAML string too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let mut yaml = format!("name: {}\n", quoted(statement::title(problem)));
    match problem.comparison().and_then(|comparison| comparison.kattis_flags()) {
        None => yaml += "validation: custom\n",
        Some(flags) if flags.is_empty() => {}
        Some(flags) => yaml += &format!("validator_flags: {}\n", quoted(&flags.join(" "))),
    }
    let (memory, output) = (problem.limits.memory.div_ceil(MIB), output_limit_mib(engine, suite));
    yaml += &format!("limits:\n  memory: {memory}\n  output: {output}\n");
    let submitted = package.files.iter().filter(|(path, _)| path.starts_with("submissions/"));
    let code = submitted.map(|(_, bytes)| bytes.len()).sum::<usize>().div_ceil(1024);
    if code > USUAL_CODE_KIB {
        yaml += &format!("  code: {code}\n");
    }
    package.add("problem.yaml", yaml)?;
    // The format itself derives the time limit from the submissions.
    package.add(".timelimit", format!("{}\n", problem.limits.time.as_secs_f64()))
}

fn add_source(package: &mut Package, kind: RoleKind, path: &str, source: &str) -> Result<()> {
    package.roles.push(ExportedRole { kind, path: path.into(), protocol: Protocol::Kattis });
    package.add(path, source)
}

/// Adds a validator or a checker. Unless every judge can build and call it as it is, `build` and
/// `run` scripts go with it.
fn add_program(package: &mut Package, bundler: Bundler, program: &RoleProgram) -> Result<()> {
    let refusal = || format!("cannot export {program}");
    let bundle = bundler.role(program).with_context(refusal)?;
    let parent =
        if program.kind == RoleKind::Checker { "output_validators" } else { "input_validators" };
    let place = package.free_place(parent, &bundle);
    package.add_folder(&place, &bundle)?;
    package.roles.push(ExportedRole {
        kind: program.kind,
        path: place.clone(),
        protocol: Protocol::Kattis,
    });
    // Without scripts, DOMjudge builds the first C, C++ or Python source that it meets.
    let is_plain = matches!(bundle.syntax(), Syntax::C | Syntax::Python)
        && bundle.language.is_some()
        && bundle.is_one_source();
    if is_plain && program.protocol == Protocol::Kattis && program.arguments.is_empty() {
        return Ok(());
    }
    let (build, start) = commands(&bundle).with_context(refusal)?;
    let arguments =
        shlex::try_join(program.arguments.iter().map(String::as_str)).with_context(refusal)?;
    let call = match (program.protocol, program.kind) {
        (Protocol::Kattis, _) => "program \"$@\"\n",
        (Protocol::Testlib, RoleKind::Checker) => include_str!("testlib_checker.sh"),
        (Protocol::Testlib, _) => "program || exit 43\nexit 42\n",
    };
    // A validator reads its data from its working folder. A checker's arguments may be relative.
    let enter = if bundle.has_data && program.kind == RoleKind::Validator {
        "cd \"$here\" && here=. || exit 1\n"
    } else {
        ""
    };
    let function = format!("program() {{ {}; }}", format!("{start} \"$@\" {arguments}").trim_end());
    package.add(format!("{place}/build"), format!("#!/bin/sh\nset -e\n{build}\nchmod +x run\n"))?;
    package.add(
        format!("{place}/run"),
        format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{enter}{DEEP_STACK}\n{function}\n{call}"),
    )
}

/// The shell commands that build and start a program, from the table of languages.
fn commands(bundle: &Bundle) -> Result<(String, String)> {
    let main = shlex::try_quote(&bundle.main_in_folder())?.into_owned();
    let Some(language) = &bundle.language else {
        return Ok((format!("chmod +x {main}"), format!("\"$here\"/{main}")));
    };
    let export = language.export.clone().unwrap_or_default();
    let class = shlex::try_quote(&bundle.main_stem)?;
    let fill = |command: &str, flags: &[String]| -> Result<String> {
        let flags = shlex::try_join(flags.iter().map(String::as_str))?;
        Ok(command.replace("{flags}", &flags).replace("{main}", &main).replace("{class}", &class))
    };
    let mut build = fill(&export.build, &language.flags)?;
    if !language.older_flags.is_empty() && export.build.contains("{flags}") {
        build += &format!(" ||\n    {}", fill(&export.build, &language.older_flags)?);
    }
    Ok((build, fill(&export.run, &language.flags)?))
}
