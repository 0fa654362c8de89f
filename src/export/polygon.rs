//! The checker and validators for Polygon, which speak testlib's protocol.

use anyhow::{Context, Result, bail, ensure};

use super::bundle::{Bundle, Bundler};
use super::package::{ExportedRole, Package, comparing_checker};
use crate::build::Syntax;
use crate::problem::{Problem, Protocol, RoleKind, RoleProgram};

pub fn add_roles(package: &mut Package, problem: &Problem, bundler: Bundler) -> Result<()> {
    match (problem.checker.program(), problem.comparison()) {
        (Some(program), _) => add_program(package, bundler, "check", program)?,
        (None, comparison) => {
            let source = comparing_checker(
                comparison.context("the checker cannot be exported")?,
                Protocol::Testlib,
            );
            add_main(package, RoleKind::Checker, "check.cpp".into(), source.as_bytes())?;
        }
    }
    for (index, validator) in problem.validators.iter().enumerate() {
        let stem = if index == 0 { "validator".into() } else { format!("validator{}", index + 1) };
        match (validator.program(), validator.exported_source()) {
            (Some(program), _) => add_program(package, bundler, &stem, program)?,
            (None, source) => {
                let source = adapted_cpp(
                    source.context("the validator cannot be exported")?.as_bytes(),
                    RoleKind::Validator,
                );
                add_main(package, RoleKind::Validator, format!("{stem}.cpp"), &source)?;
            }
        }
    }
    if let Some(io) = &problem.io {
        package.notes.push(format!(
            "set the input file to {} and the output file to {} in Polygon",
            io.input, io.output
        ));
    }
    Ok(())
}

fn add_main(package: &mut Package, kind: RoleKind, path: String, text: &[u8]) -> Result<()> {
    package.add(&path, text)?;
    package.roles.push(ExportedRole { kind, path, protocol: Protocol::Testlib });
    Ok(())
}

fn add_program(
    package: &mut Package,
    bundler: Bundler,
    stem: &str,
    program: &RoleProgram,
) -> Result<()> {
    let mut add = || {
        ensure!(program.arguments.is_empty(), "Polygon would not pass it its arguments");
        let bundle = bundler.role(program)?;
        let Bundle { extension, others, main_stem, .. } = &bundle;
        let is_python = bundle.syntax() == Syntax::Python;
        let has_only_modules =
            is_python && !bundle.has_data && others.keys().all(|name| !name.contains('/'));
        ensure!(
            has_only_modules || bundle.is_one_source(),
            "Polygon builds only one source file, and it needs {}",
            others.keys().cloned().collect::<Vec<_>>().join(", ")
        );
        let text = match program.protocol {
            _ if bundle.language.is_none() => bail!("Polygon runs no scripts"),
            Protocol::Testlib => bundle.text.clone(),
            Protocol::Kattis if bundle.is_cpp() => adapted_cpp(&bundle.text, program.kind),
            Protocol::Kattis if is_python => {
                package.add(format!("kattis_{stem}.py"), &bundle.text)?;
                include_str!("kattis_program.py").into()
            }
            Protocol::Kattis => bail!("only C++ and Python can be adapted from Kattis's protocol"),
        };
        // A Java file must keep the name of its class, which two programs may share.
        let class =
            if bundle.syntax() == Syntax::Java { format!("/{main_stem}") } else { String::new() };
        add_main(package, program.kind, format!("{stem}{class}.{extension}"), &text)?;
        others.iter().try_for_each(|(name, bytes)| package.add(name, bytes))
    };
    add().with_context(|| format!("cannot export {program}"))
}

fn adapted_cpp(source: &[u8], kind: RoleKind) -> Vec<u8> {
    let adapter = include_str!("kattis_program.cpp");
    let (before, after) = adapter.split_once("//PROGRAM\n").expect("the adapter has this line");
    let before = format!("#define IS_CHECKER {}\n\n{before}", u8::from(kind == RoleKind::Checker));
    [before.as_bytes(), source, after.as_bytes()].concat()
}
