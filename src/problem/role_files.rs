//! Which of a folder's files take roles by their names, and which only look as if they might.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::definition::Unused;
use super::role_program::RoleKind;
use crate::build::{Languages, is_executable};
use crate::files;

/// The endings of files that are no programs, whatever their stem.
const NOT_PROGRAMS: [&str; 16] = [
    "txt", "md", "in", "out", "ans", "log", "h", "hpp", "o", "d", "class", "pyc", "exe", "json",
    "toml", "yaml",
];
/// A checker's source has one of each, since it takes several files as arguments.
const TAKES_FILES: [&[&str]; 2] = [
    &["testlib", "argv", "args", "Args", "char**", "char **"],
    &["testlib", "[2]", "[1:", "args[1]", "nth(2)", "= sys.argv\n"],
];
/// Parts of the names of other programs and folders that a jury keeps.
const OTHER_JURY_NAMES: [&str; 4] = ["validator", "checker", "grader", "interact"];

struct Names {
    /// The stems that take the role.
    stems: &'static [&'static str],
    /// First words of a stem that suggest it.
    alike: &'static [&'static str],
    option: &'static str,
}

fn names(kind: RoleKind) -> Names {
    let (stems, alike, option): (&[_], &[_], _) = match kind {
        RoleKind::Generator => (&["gen", "generator"], &["gen", "generator", "generate"], "--gen"),
        RoleKind::Validator => {
            (&["validator"], &["validator", "validate", "val", "verifier"], "--validator")
        }
        RoleKind::Reference => (
            &["brute", "ref", "reference"],
            &["brute", "bruteforce", "ref", "reference", "naive", "slow"],
            "--ref",
        ),
        RoleKind::Checker => (&["checker"], &["checker", "check", "chk", "spj"], "--checker"),
    };
    Names { stems, alike, option }
}

pub struct RoleFiles<'a> {
    /// The files that could be programs, without the builds of others.
    programs: Vec<PathBuf>,
    /// Programs and folders that seem to be the jury's, though no role goes by their names.
    unnamed: Vec<PathBuf>,
    languages: &'a Languages,
}

impl<'a> RoleFiles<'a> {
    pub fn new(folder: &Path, languages: &'a Languages) -> Result<Self> {
        let mut programs: Vec<_> =
            files::list(folder)?.iter().map(|path| files::within("".as_ref(), path)).collect();
        let has_role_word = |path: &Path| {
            let word = first_word(path);
            word == "interactor"
                || RoleKind::ALL.iter().any(|&kind| names(kind).alike.contains(&&*word))
        };
        let is_jurys = |path: &&PathBuf| {
            let name = files::name(path).to_lowercase();
            let is_program =
                path.is_dir() && !name.contains("put_") || languages.by_extension(path).is_some();
            is_program
                && !(has_role_word(path) && path.is_file())
                && OTHER_JURY_NAMES.iter().any(|part| name.contains(part))
        };
        let unnamed = programs.iter().filter(is_jurys).cloned().collect();
        programs.retain(|path| has_role_word(path) && path.is_file());
        let (sources, others): (Vec<_>, Vec<_>) =
            programs.into_iter().partition(|path| languages.by_extension(path).is_some());
        let may_be_program = |other: &PathBuf| {
            // `gen` beside `gen.cpp` is taken for its build, which may be stale.
            let is_build = sources.iter().any(|source| source.file_stem() == other.file_stem());
            let is_data = other
                .extension()
                .is_none_or(|found| NOT_PROGRAMS.iter().any(|known| found == *known));
            !is_build && (is_executable(other) || !is_data)
        };
        let others: Vec<_> = others.into_iter().filter(may_be_program).collect();
        Ok(Self { programs: [sources, others].concat(), unnamed, languages })
    }

    /// Finds the one file whose name gives it the role.
    pub fn find(&self, kind: RoleKind) -> Result<Option<PathBuf>> {
        let Names { stems, option, .. } = names(kind);
        let mut found: Vec<_> = self.with_stem(stems).filter(|path| self.can_run(path)).collect();
        if found.is_empty() && kind == RoleKind::Checker {
            // `check` is Polygon's name for a checker, but also many people's for a stress script.
            found.extend(self.with_stem(&["check"]).filter(|path| self.is_checker_source(path)));
        }
        match found[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.clone())),
            [first, second, ..] => bail!(
                "both {} and {} could be the {kind}; remove one, or choose with {option}",
                first.display(),
                second.display()
            ),
        }
    }

    pub fn interactor(&self) -> Option<&PathBuf> {
        self.with_stem(&["interactor"]).next()
    }

    /// Every file that looks like a role, with what to say if it takes none.
    pub fn lookalikes(&self) -> Vec<Unused> {
        let describe = |path: &PathBuf| {
            let kind = RoleKind::ALL
                .into_iter()
                .find(|&kind| names(kind).alike.contains(&&*first_word(path)))?;
            let why = if self.can_run(path) {
                format!("{} makes it the {kind}", names(kind).option)
            } else {
                "it is neither executable nor in a known language".into()
            };
            Some(Unused { path: path.clone(), why })
        };
        let why = "no role goes by that name; an option such as --checker gives it one";
        let unnamed =
            self.unnamed.iter().map(|path| Unused { path: path.clone(), why: why.into() });
        self.programs.iter().filter_map(describe).chain(unnamed).collect()
    }

    fn with_stem(&self, stems: &[&str]) -> impl Iterator<Item = &PathBuf> {
        let has_stem = |path: &&PathBuf| {
            path.file_stem()
                .is_some_and(|stem| stems.iter().any(|known| stem.eq_ignore_ascii_case(known)))
        };
        self.programs.iter().filter(has_stem)
    }

    fn can_run(&self, path: &Path) -> bool {
        self.languages.by_extension(path).is_some() || is_executable(path)
    }

    fn is_checker_source(&self, path: &Path) -> bool {
        let text = String::from_utf8_lossy(&files::read_start(path, 1 << 20)).into_owned();
        let starts_programs =
            ["system(", "subprocess", "popen("].iter().any(|sign| text.contains(sign));
        self.languages.by_extension(path).is_some()
            && TAKES_FILES.iter().all(|signs| signs.iter().any(|sign| text.contains(sign)))
            && !starts_programs
    }
}

/// The letters that a file's name starts with, in lower case.
fn first_word(path: &Path) -> String {
    files::name(path)
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect::<String>()
        .to_lowercase()
}
