//! The checker and validators for Polygon, which speak testlib's protocol.

use anyhow::{Context, Result, bail, ensure};

use super::Package;
use super::bundle::{Bundle, Language};
use crate::problem::{Checker, Helper, Problem, Protocol, Role, Validator};

pub fn add_problem(package: &mut Package, problem: &Problem) -> Result<()> {
    match &problem.checker {
        Checker::Compare(comparison) => {
            package.add("check.cpp", super::checker(*comparison, false))?
        }
        Checker::Program(helper, protocol) => {
            add_helper(package, problem, "check", helper, *protocol)?
        }
    }
    for (index, validator) in problem.validators.iter().enumerate() {
        let stem = if index == 0 { "validator".into() } else { format!("validator{}", index + 1) };
        match validator {
            Validator::Builtin(builtin) => {
                let source = builtin.shipped().validator.as_bytes();
                package.add(format!("{stem}.cpp"), adapted_cpp(source, Role::Validator))?
            }
            Validator::Program(helper, protocol) => {
                add_helper(package, problem, &stem, helper, *protocol)?
            }
        }
    }
    Ok(())
}

fn add_helper(
    package: &mut Package,
    problem: &Problem,
    stem: &str,
    helper: &Helper,
    protocol: Protocol,
) -> Result<()> {
    let mut add = || {
        ensure!(helper.arguments.is_empty(), "Polygon would not pass it its arguments");
        let Bundle { language, extension, text, others, main_stem, .. } =
            Bundle::read(&helper.path, &problem.includes)?;
        let is_header = |name: &String| name.ends_with(".h") || name.ends_with(".hpp");
        ensure!(
            language == Language::Python || others.keys().all(is_header),
            "Polygon builds only one source file, and it needs {}",
            others.keys().cloned().collect::<Vec<_>>().join(", ")
        );
        let text = match (protocol, language) {
            (_, Language::Script) => bail!("Polygon runs no scripts"),
            (Protocol::Testlib, _) => text,
            (Protocol::Kattis, Language::Cpp) => adapted_cpp(&text, helper.role),
            (Protocol::Kattis, Language::Python) => {
                package.add(format!("kattis_{stem}.py"), text)?;
                include_str!("kattis_program.py").into()
            }
            (Protocol::Kattis, _) => {
                bail!("only C++ and Python can be adapted from Kattis's protocol")
            }
        };
        // A Java file must keep the name of its class, which two programs may share.
        let class =
            if language == Language::Java { format!("/{main_stem}") } else { String::new() };
        package.add(format!("{stem}{class}.{extension}"), text)?;
        others.into_iter().try_for_each(|(name, bytes)| package.add(name, bytes))
    };
    add().with_context(|| format!("cannot export the {} {}", helper.role, helper.path.display()))
}

fn adapted_cpp(source: &[u8], role: Role) -> Vec<u8> {
    let adapter = include_str!("kattis_program.cpp");
    let (before, after) = adapter.split_once("//PROGRAM\n").expect("the adapter has this line");
    let before = format!("#define IS_CHECKER {}\n\n{before}", u8::from(role == Role::Checker));
    [before.as_bytes(), source, after.as_bytes()].concat()
}
