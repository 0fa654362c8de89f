//! The legacy problem package format, which Kattis and DOMjudge read.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Package;
use super::bundle::{Bundle, Language};
use crate::engine::Engine;
use crate::files;
use crate::problem::{Checker, Helper, Problem, Protocol, Reference, Role, Validator};
use crate::suite::Suite;
use crate::units::MIB;

const STATEMENT: &str = "problem_statement/problem.en.tex";
/// What a statement may include by a name without its ending.
const PARTS: [&str; 5] = ["png", "jpg", "jpeg", "pdf", "tex"];
/// What the format's judges allow unless told otherwise.
const USUAL_OUTPUT_MIB: u64 = 8;
const USUAL_CODE_KIB: usize = 128;
const JAVA_FLAGS: &str = "-XX:+UseSerialGC -Xss1g -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true";
/// 1 GiB, or all that is allowed.
const DEEP_STACK: &str = "ulimit -S -s 1048576 2>/dev/null || ulimit -S -s \"$(ulimit -H -s)\"";

pub fn add_problem(package: &mut Package, problem: &Problem, folder: &Path) -> Result<()> {
    add_statement(package, problem, folder)?;
    for validator in &problem.validators {
        match validator {
            Validator::Builtin(builtin) => {
                package.add("input_validators/validator.cpp", builtin.shipped().validator)?
            }
            Validator::Program(helper, protocol) => {
                add_helper(package, problem, helper, *protocol)?
            }
        }
    }
    if problem.validators.is_empty() {
        let source = "// The format needs an input validator, and the problem has none.\nint main() { return 42; }\n";
        package.add("input_validators/accepts_everything.cpp", source)?;
        package.notes.push(
            "the problem has no validator, so the package's accepts every input; add a validator.* file".into(),
        );
    }
    match &problem.checker {
        Checker::Compare(comparison) if comparison.kattis_flags().is_some() => {}
        Checker::Compare(comparison) => package
            .add("output_validators/compare/compare.cpp", super::checker(*comparison, true))?,
        Checker::Program(helper, protocol) => add_helper(package, problem, helper, *protocol)?,
    }
    if let Some(Reference::Program(helper)) = &problem.reference {
        let path = helper.path.display();
        ensure!(
            helper.arguments.is_empty(),
            "cannot export the reference {path}: a submission gets no arguments"
        );
    }
    Ok(())
}

pub fn add_suite(package: &mut Package, engine: &Engine, suite: &Suite) -> Result<()> {
    let problem = &engine.problem;
    ensure!(
        suite.tests.iter().any(|test| test.sample.is_none()),
        "a Kattis package needs a test that is not a sample"
    );
    package.add_solutions(problem, suite, "submissions")?;
    ensure!(
        package.has("submissions/accepted"),
        "a Kattis package needs the source of a solution that passes within the limits, and the \
         reference is not one; pass --accepted FILE\n{}",
        package.notes.join("\n")
    );

    // A JSON string is a YAML string too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let mut yaml = format!("name: {}\n", quoted(&title(problem)));
    let flags = match &problem.checker {
        Checker::Compare(comparison) => comparison.kattis_flags(),
        Checker::Program(..) => None,
    };
    match flags {
        None => yaml += "validation: custom\n",
        Some(flags) if flags.is_empty() => {}
        Some(flags) => yaml += &format!("validator_flags: {}\n", quoted(&flags.join(" "))),
    }
    let longest = suite.tests.iter().map(|test| test.case.answer.len() as u64).max();
    let output = engine.settings.output_limit.map_or_else(
        || (2 * longest.unwrap_or(0)).div_ceil(MIB).max(USUAL_OUTPUT_MIB),
        |limit| limit.div_ceil(MIB),
    );
    let memory = problem.limits.memory.div_ceil(MIB);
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

fn title(problem: &Problem) -> String {
    let shipped = problem.builtin.and_then(|builtin| {
        builtin.shipped().statement.strip_prefix("\\problemname{")?.split_once('}')
    });
    problem.title.as_deref().or(shipped.map(|(title, _)| title)).unwrap_or(&problem.name).into()
}

fn add_statement(package: &mut Package, problem: &Problem, folder: &Path) -> Result<()> {
    if let Some(builtin) = problem.builtin {
        return package.add(STATEMENT, builtin.shipped().statement);
    }
    let beside = Some(folder.join("statement.tex")).filter(|file| file.is_file());
    let statement = problem.statement.clone().or(beside);
    let is_a = |kind: &str| {
        statement.as_ref().filter(|file| file.extension().is_some_and(|found| found == kind))
    };
    let mut text = String::new();
    if let Some(file) = is_a("pdf") {
        return package.add("problem_statement/problem.en.pdf", files::read(file)?);
    } else if let Some(file) = is_a("tex") {
        text = files::read_text(file)?;
        // The pictures and other files that it names, with or without their endings.
        for other in files::list(file.parent().filter(|up| up.is_dir()).unwrap_or(".".as_ref()))? {
            let [name, stem, kind] = [other.file_name(), other.file_stem(), other.extension()]
                .map(|part| part.unwrap_or_default().to_string_lossy());
            let is_named = text.contains(&format!("{{{name}}}"))
                || (PARTS.contains(&&*kind) && text.contains(&format!("{{{stem}}}")));
            if is_named && other.is_file() && stem != "problem" {
                package.add(format!("problem_statement/{name}"), files::read(&other)?)?;
            }
        }
    } else {
        let why = statement.map_or("the problem has no statement.tex".into(), |file| {
            format!("{} is neither LaTeX nor PDF", file.display())
        });
        package.notes.push(format!("{why}, so the package's statement is only a title"));
    }
    if !text.contains("\\problemname") {
        text.insert_str(0, &format!("\\problemname{{{}}}\n", as_latex(&title(problem))));
    }
    package.add(STATEMENT, text)
}

fn as_latex(text: &str) -> String {
    let escape = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' | '~' => format!("\\{character}{{}}"),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

/// A validator or a checker. If it cannot be called as it is, `build` and `run` scripts go with it.
fn add_helper(
    package: &mut Package,
    problem: &Problem,
    helper: &Helper,
    protocol: Protocol,
) -> Result<()> {
    let refusal = || format!("cannot export the {} {}", helper.role, helper.path.display());
    let bundle = Bundle::read(&helper.path, &problem.includes).with_context(refusal)?;
    let is_checker = helper.role == Role::Checker;
    let place = package
        .free_place(if is_checker { "output_validators" } else { "input_validators" }, &bundle);
    package.add_folder(&place, &bundle)?;
    // A judge's own commands give Java and JavaScript less stack than casesmith does.
    let needs_scripts =
        bundle.is_script() || matches!(bundle.language, Language::Java | Language::JavaScript);
    if protocol == Protocol::Kattis && helper.arguments.is_empty() && !needs_scripts {
        return Ok(());
    }
    let main = bundle.main_in_folder();
    let built = "\"$here/program\"".to_owned();
    let (build, start) = match bundle.language {
        Language::C => ("gcc -std=gnu17 -O2 -DONLINE_JUDGE -o program ./*.c -lm".into(), built),
        Language::Cpp => ("g++ -std=gnu++20 -O2 -DONLINE_JUDGE -o program ./*.cpp".into(), built),
        Language::Rust => {
            (format!("rustc --cfg=ONLINE_JUDGE --edition=2021 -O -o program {main}"), built)
        }
        Language::Go => ("go build -o program ./*.go".into(), built),
        Language::Java => {
            let class = shlex::try_quote(&bundle.main_stem).with_context(refusal)?;
            (
                "javac -encoding UTF-8 ./*.java".into(),
                format!("java {JAVA_FLAGS} -cp \"$here\" {class}"),
            )
        }
        Language::Python => (String::new(), format!("python3 \"$here/{main}\"")),
        Language::JavaScript => {
            (String::new(), format!("node --stack-size=1000000 \"$here/{main}\""))
        }
        Language::Script => (format!("chmod +x {main}"), format!("\"$here/{main}\"")),
    };
    let arguments =
        shlex::try_join(helper.arguments.iter().map(String::as_str)).with_context(refusal)?;
    let call = match (protocol, is_checker) {
        (Protocol::Kattis, _) => "program \"$@\"\n",
        (Protocol::Testlib, false) => "program || exit 43\nexit 42\n",
        (Protocol::Testlib, true) => include_str!("testlib_checker.sh"),
    };
    let program = format!("program() {{ {}; }}", format!("{start} \"$@\" {arguments}").trim_end());
    package.add(format!("{place}/build"), format!("#!/bin/sh\nset -e\n{build}\nchmod +x run\n"))?;
    package.add(
        format!("{place}/run"),
        format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{DEEP_STACK}\n{program}\n{call}"),
    )
}
