//! The statement of a Kattis package, with the pictures and other files that it includes.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::package::Package;
use crate::build::Languages;
use crate::files;
use crate::problem::{Problem, Statement};

const FOLDER: &str = "problem_statement";
/// The commands that include a file, and what each may add to its name.
const INCLUDERS: [(&str, &[&str]); 7] = [
    ("includegraphics", PICTURES),
    ("illustration", PICTURES),
    ("input", &["", ".tex"]),
    ("include", &["", ".tex"]),
    ("lstinputlisting", &[""]),
    ("verbatiminput", &[""]),
    ("inputminted", &[""]),
];
const PICTURES: &[&str] = &["", ".png", ".jpg", ".jpeg", ".pdf"];
/// Blocks that LaTeX passes over, by their start and their end.
const SKIPPED: [(&str, &str); 2] = [("\\iffalse", "\\fi"), ("\\begin{comment}", "\\end{comment}")];

pub fn title(problem: &Problem) -> &str {
    problem.title.as_deref().unwrap_or(&problem.name)
}

/// Adds the statement. `solutions` are the programs that must not travel with it.
pub fn add(
    package: &mut Package,
    problem: &Problem,
    languages: &Languages,
    solutions: &[PathBuf],
) -> Result<()> {
    let mut text = String::new();
    let has_ending = |file: &Path, ending: &str| {
        file.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
    };
    match &problem.statement {
        Some(Statement::Latex(latex)) => text += latex,
        Some(Statement::File(file)) if has_ending(file, "pdf") => {
            // DOMjudge shows this file. Kattis takes only LaTeX, and gets the title below.
            package.add("problem.pdf", files::read(file)?)?;
            package.add(format!("{FOLDER}/problem.en.pdf"), files::read(file)?)?;
        }
        Some(Statement::File(file)) if has_ending(file, "tex") => {
            text = files::read_text(file)?;
            let folder = file.parent().unwrap_or(file);
            let is_problems_folder = problem
                .includes
                .home
                .as_ref()
                .is_some_and(|home| files::are_same(home, &Path::new(".").join(folder)));
            // Beside the roles, any source may be a solution.
            let is_solution = |path: &Path| {
                solutions.iter().any(|solution| files::are_same(solution, path))
                    || (is_problems_folder
                        && path.parent() == Some(folder)
                        && languages.by_extension(path).is_some())
            };
            Parts {
                package,
                folder,
                is_solution: &is_solution,
                picture_folders: vec![String::new()],
            }
            .add_of(&text)?;
        }
        Some(Statement::File(file)) => {
            package.notes.push(format!(
                "{} is neither LaTeX nor PDF, so the package's statement is only a title",
                file.display()
            ));
        }
        None => package.notes.push(
            "the problem has no statement.tex, so the package's statement is only a title".into(),
        ),
    }
    if !text.contains("\\problemname") {
        text.insert_str(0, &format!("\\problemname{{{}}}\n", as_latex(title(problem))));
    }
    package.add(format!("{FOLDER}/problem.en.tex"), text)
}

/// Gathers the files that a statement includes.
struct Parts<'a> {
    package: &'a mut Package,
    /// The folder of the statement, from which LaTeX reads all names.
    folder: &'a Path,
    is_solution: &'a dyn Fn(&Path) -> bool,
    picture_folders: Vec<String>,
}

impl Parts<'_> {
    fn add_of(&mut self, latex: &str) -> Result<()> {
        for (command, arguments) in commands(&without_comments(latex)) {
            if command == "graphicspath" {
                let listed = arguments.iter().flat_map(|list| list.split(['{', '}']));
                self.picture_folders
                    .extend(listed.filter(|folder| !folder.trim().is_empty()).map(Into::into));
                continue;
            }
            let includer = INCLUDERS.iter().find(|(name, _)| *name == command);
            // A command of the author's own may include a file too.
            let endings = includer.map_or(PICTURES, |(_, endings)| endings);
            let found: Vec<_> =
                arguments.iter().filter_map(|name| self.find(name.trim(), endings)).collect();
            if includer.is_some()
                && found.is_empty()
                && !arguments.iter().any(|name| name.contains(['#', '\\']))
            {
                let names = arguments.join("}{");
                self.package.notes.push(format!(
                    "the statement's \\{command}{{{names}}} names no file that exists"
                ));
            }
            for name in found {
                let is_mentioned_only =
                    includer.is_none() && (self.is_solution)(&self.folder.join(&name));
                if !is_mentioned_only {
                    self.add(&name)?;
                }
            }
        }
        Ok(())
    }

    fn find(&self, name: &str, endings: &[&str]) -> Option<String> {
        let in_folder =
            |folder| endings.iter().map(move |ending| format!("{folder}{name}{ending}"));
        self.picture_folders
            .iter()
            .flat_map(in_folder)
            .find(|name| self.folder.join(name).is_file())
    }

    fn add(&mut self, name: &str) -> Result<()> {
        let name = name.trim_start_matches("./");
        let (source, target) = (self.folder.join(name), format!("{FOLDER}/{name}"));
        ensure!(
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_))),
            "cannot export the statement: it includes {name}, which is outside its folder; move it there"
        );
        ensure!(
            !(self.is_solution)(&source),
            "cannot export the statement: it includes {name}, and contestants would see that program. If they should, put a copy in a subfolder"
        );
        if !self.package.has(&target) {
            self.package.add(target, files::read(&source)?)?;
            if name.ends_with(".tex") {
                self.add_of(&files::read_text(&source)?)?;
            }
        }
        Ok(())
    }
}

fn without_comments(latex: &str) -> String {
    let code = latex.replace("\\\\", " ").replace("\\%", " ");
    let mut code = code
        .lines()
        .map(|line| line.split('%').next().unwrap_or_default())
        .collect::<Vec<_>>()
        .join("\n");
    for (open, close) in SKIPPED {
        while let Some(start) = code.find(open) {
            let end =
                code[start..].find(close).map_or(code.len(), |length| start + length + close.len());
            code.replace_range(start..end, "");
        }
    }
    code
}

/// Each command's name, with its arguments in braces.
fn commands(code: &str) -> Vec<(&str, Vec<&str>)> {
    let command = |(start, _): (usize, &str)| {
        let rest = &code[start + 1..];
        let (name, mut rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
        let mut arguments = Vec::new();
        loop {
            rest = rest.trim_start_matches(['*', ' ', '\n']);
            if let Some((_, after)) =
                rest.strip_prefix('[').and_then(|options| options.split_once(']'))
            {
                rest = after;
            } else if let Some((argument, after)) = braced(rest) {
                arguments.push(argument);
                rest = after;
            } else {
                return (name, arguments);
            }
        }
    };
    code.match_indices('\\').map(command).collect()
}

/// What is in the braces that `text` starts with, and what follows them.
fn braced(text: &str) -> Option<(&str, &str)> {
    let (inside, mut depth) = (text.strip_prefix('{')?, 1);
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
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
