//! Names the folder of a problem's saved failures. People reuse one folder for many problems, so
//! the name has a hash of all that says which inputs the problem has.

use anyhow::Result;

use crate::build::Languages;
use crate::build::needs::Finder;
use crate::files;
use crate::hash::Hash;
use crate::model::case_id;
use crate::problem::{Problem, RoleKind, RoleProgram};

pub fn of(problem: &Problem, languages: &Languages) -> Result<String> {
    with(problem, |program| {
        let (path, mut all) = (&program.path, files::of_program(&program.path)?);
        let main = all.first().unwrap_or(path).clone();
        let finder = Finder::new(
            languages.syntax_of(path),
            &main,
            &problem.includes,
            program.folder.as_deref(),
        );
        let needs = finder.all(&all)?;
        all.extend(needs.into_iter().map(|need| need.path).chain(program.argument_files()));
        all.iter().map(|file| Ok(Hash::of(&files::read(file)?))).collect()
    })
}

/// Makes the key, given a way to hash the files of a program.
pub fn with(
    problem: &Problem,
    contents: impl Fn(&RoleProgram) -> Result<Vec<Hash>>,
) -> Result<String> {
    let mut parts = Vec::from_iter(problem.description.iter().map(|text| text.written.clone()));
    for generator in problem.generators.iter().filter(|generator| generator.program().is_some()) {
        let profile = generator.profile();
        let ends = profile.sizes.as_ref().map(|sizes| sizes.allowed.clone().into_inner());
        parts.push(format!("{} {ends:?}", profile.name));
    }
    for program in problem.programs() {
        if matches!(program.kind, RoleKind::Generator | RoleKind::Validator) {
            parts.extend(contents(program)?.iter().map(|hash| hash.hex(64)));
            parts.push(program.arguments.join("\0"));
        }
    }
    // Without a folder or a program, nothing can change what the name stands for.
    if problem.includes.home.is_none() && parts.is_empty() {
        return Ok(problem.name.clone());
    }
    Ok(format!("{}-{}", case_id::word(&problem.name), Hash::of_parts(parts).hex(8)))
}
