//! Finds the tests in a folder, in any of the usual layouts. Every command asks here.
//!
//! A path is an input's or an answer's by its ending (`1.in`), by a word in its name
//! (`input1.txt`) or by its folder (`in/1.txt`). Without those marks, the two of a test are equal.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::kattis::layout;
use crate::build::is_executable;
use crate::files;
use crate::model::TestFile;
use crate::units::some_of;

const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "dat"];
/// Where a test has several answers, the first of these wins.
const ANSWER_WORDS: [&str; 11] =
    ["ans", "answer", "answers", "expected", "a", "ok", "out", "output", "outputs", "sol", "res"];
/// The endings of files that lie among tests and are none: notes, pictures, settings and code.
const OTHER_ENDINGS: &str = "md pdf tex html png jpg jpeg svg gif desc hint interaction json yaml \
    yml toml ini xml spec lock log zip c cc cpp cxx h hpp py pyc java class rs go js kt cs rb sh o exe";
/// The folder in which failures are saved by default.
pub const SAVED_FOLDER: &str = "casesmith-out";
/// A folder with this file holds saved failures, whatever its name.
pub const SAVED_MARK: &str = ".casesmith-saved";
const MOST_NAMED: usize = 6;

#[derive(Default)]
pub struct Found {
    /// In natural order, with `2` before `10`.
    pub tests: Vec<TestFile>,
    /// Files that could be a part of a test, but are part of none.
    unused: Vec<PathBuf>,
}

impl Found {
    /// Names the unused files, if there are any.
    pub fn note(&self) -> Option<String> {
        let names: Vec<_> = self.unused.iter().map(|path| path.display().to_string()).collect();
        let names = some_of(names.iter().map(String::as_str), MOST_NAMED);
        (!names.is_empty()).then(|| {
            format!("these could be test files, but belong to no test that is used: {names}")
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Input,
    /// With its place among [`ANSWER_WORDS`].
    Answer(usize),
    /// A name without a mark, which is an input's in Polygon's layout.
    Bare,
}

/// Finds the tests in `folder` and below. It is an error if there is none.
pub fn find(folder: &Path) -> Result<Found> {
    let found = find_any(folder)?;
    ensure!(
        !found.tests.is_empty(),
        "{} has no NAME.in files, nor tests named like input1.txt, in/1.txt or 01",
        folder.display()
    );
    Ok(found)
}

/// Finds the tests in `folder` and below, which may be none.
pub fn find_any(folder: &Path) -> Result<Found> {
    let is_saved = |inner: &Path| inner.ends_with(SAVED_FOLDER) || inner.join(SAVED_MARK).exists();
    let wants_saved = folder.ends_with(SAVED_FOLDER);
    let mut paths = files::walk_without(folder, |inner| !wants_saved && is_saved(inner))?;
    paths.retain(|path| !is_saved_fault(path));
    if let Some(data) = layout::data_folder(folder) {
        return Ok(in_package(folder, &data, paths));
    }
    // Pointed at `in/`, it also finds the answers in `out/`.
    let base = answer_folders(folder).map_or(folder, |(base, beside)| {
        paths.extend(beside);
        base
    });
    Ok(pair(base, paths))
}

/// Finds the tests in a folder, or the one that a file is the input of.
pub fn find_file_or_folder(path: &Path) -> Result<Found> {
    if path.is_dir() { find(path) } else { Ok(Found { tests: vec![at(path)], unused: Vec::new() }) }
}

/// Finds the tests directly in `folder`.
pub fn find_directly_in(folder: &Path) -> Result<Vec<TestFile>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| path.is_file());
    Ok(pair(folder, paths).tests)
}

/// The input file with the answer that belongs to it, if there is one.
pub fn at(input: &Path) -> TestFile {
    let folder = input.parent().unwrap_or(input);
    let listed = files::list(&Path::new(".").join(folder)).unwrap_or_default();
    let mut paths: Vec<_> =
        listed.iter().map(|path| folder.join(path.file_name().unwrap_or_default())).collect();
    let base = answer_folders(folder).map_or(folder, |(base, beside)| {
        paths.extend(beside);
        base
    });
    let paired = pair(base, paths).tests.into_iter().find(|test| test.input == input);
    paired.unwrap_or_else(|| {
        let beside = ["ans", "out"].map(|ending| input.with_extension(ending));
        let answer = beside.into_iter().find(|path| path != input && path.is_file());
        TestFile { answer, ..TestFile::without_answer(input.into()) }
    })
}

/// The name of a test for a report: its path below `folder`, without `.in`.
pub fn name(folder: &Path, test: &TestFile) -> String {
    let below = test.input.strip_prefix(folder).unwrap_or(&test.input);
    let has_ending = below.extension().is_some_and(|found| found.eq_ignore_ascii_case("in"));
    if has_ending { below.with_extension("") } else { below.into() }.display().to_string()
}

/// If `folder` is named for inputs: its parent, and the files in the answer folders beside it.
fn answer_folders(folder: &Path) -> Option<(&Path, Vec<PathBuf>)> {
    let base =
        folder.parent().filter(|_| part_of_word(&files::name(folder)) == Some(Part::Input))?;
    let beside =
        files::list(&Path::new(".").join(base)).ok()?.into_iter().map(|path| files::name(&path));
    let folders =
        beside.filter(|name| name.len() > 2 && matches!(part_of_word(name), Some(Part::Answer(_))));
    Some((base, folders.filter_map(|name| files::walk(&base.join(name)).ok()).flatten().collect()))
}

/// A package has only `NAME.in` with `NAME.ans`, and a judge ignores every other name.
fn in_package(folder: &Path, data: &Path, mut paths: Vec<PathBuf>) -> Found {
    let below = |path: &Path| data.join(path.strip_prefix(folder).unwrap_or(path));
    let is_used = |path: &Path| data != Path::new("") || layout::is_judged(&below(path));
    paths.retain(|path| is_used(path) || path.parent() == Some(folder));
    let Found { tests, mut unused } = pair(folder, paths);
    let (mut tests, ignored): (Vec<_>, Vec<_>) = tests
        .into_iter()
        .partition(|test| is_used(&test.input) && layout::is_input(&below(&test.input)));
    // A sample may have an `.out` file for the statement, beside its `.ans`.
    unused.retain(|path| path.extension().is_none_or(|found| found != "out"));
    let is_misnamed = |answer: &mut PathBuf| answer.extension().is_none_or(|found| found != "ans");
    unused.extend(tests.iter_mut().filter_map(|test| test.answer.take_if(is_misnamed)));
    unused.extend(ignored.into_iter().map(|test| test.input));
    Found { tests, unused }
}

fn pair(base: &Path, paths: Vec<PathBuf>) -> Found {
    let classify =
        |path: &PathBuf| Some((classify(path.strip_prefix(base).unwrap_or(path))?, path.clone()));
    let parts: Vec<_> = paths.iter().filter_map(classify).collect();
    let mut answers: HashMap<&str, Vec<(usize, &PathBuf)>> = HashMap::new();
    for ((part, key), path) in &parts {
        if let Part::Answer(rank) = part {
            answers.entry(key).or_default().push((*rank, path));
        }
    }
    let marked: HashSet<&str> = parts
        .iter()
        .filter(|((part, _), _)| *part == Part::Input)
        .map(|((_, key), _)| &**key)
        .collect();
    let mut found = Found::default();
    for ((part, key), path) in &parts {
        // Of `A.ans` and `a.ans`, the one that is spelled like the input wins.
        let rank =
            |&&(rank, answer): &&(usize, &PathBuf)| (answer.file_stem() != path.file_stem(), rank);
        let answer = answers
            .get(&**key)
            .and_then(|all| all.iter().min_by_key(rank))
            .map(|(_, path)| (*path).clone());
        let is_number = files::name(path).bytes().all(|byte| byte.is_ascii_digit());
        let is_input = match part {
            Part::Input => true,
            // A compiled solution may be named `1` or `a`, too.
            Part::Bare => {
                (is_number || answer.is_some()) && !marked.contains(&**key) && !is_executable(path)
            }
            Part::Answer(_) => false,
        };
        if is_input {
            found.tests.push(TestFile { input: path.clone(), answer, is_sample: false });
        }
    }
    let used: HashSet<_> =
        found.tests.iter().flat_map(|test| test.answer.iter().chain([&test.input])).collect();
    found.unused =
        paths.into_iter().filter(|path| !used.contains(path) && may_be_test(path)).collect();
    found
}

fn may_be_test(path: &Path) -> bool {
    let name = files::name(path).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    !OTHER_ENDINGS.split_whitespace().any(|other| other == ending)
        && !["readme", "license", "makefile", "notes"].contains(&stem)
        && !is_executable(path)
}

/// Says what part of a test a relative path is, and gives the key that the test's parts share.
fn classify(path: &Path) -> Option<(Part, String)> {
    let path = with_plain_words(&path.to_string_lossy());
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let (mut by_folder, mut key) = (None, String::new());
    for folder in folders.split('/') {
        match part_of_word(folder).filter(|_| folder != "a" && folder != "ok") {
            Some(part) => by_folder = Some(part),
            None => key.extend([folder, "/"]),
        }
    }
    let is_text = name.ends_with(".txt");
    let name = name.strip_suffix(".txt").unwrap_or(name);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let word = ending.trim_end_matches(|last: char| last.is_ascii_digit());
    if let Some(part) = part_of_word(word) {
        return Some((part, key + stem + &ending[word.len()..]));
    }
    if !is_text && !ending.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match (marked_word(name), by_folder) {
        (Some((part, rest)), _) => Some((part, key + &rest)),
        (None, Some(part)) => Some((part, key + name)),
        (None, None) => Some((Part::Bare, key + name)),
    }
}

/// Writes a name in lower case, with a gap before each word of a name such as `sampleInput`.
fn with_plain_words(name: &str) -> String {
    let before = [' '].into_iter().chain(name.chars());
    let gap = |(before, letter): (char, char)| {
        (before.is_lowercase() && letter.is_uppercase())
            .then_some('_')
            .into_iter()
            .chain(letter.to_lowercase())
    };
    before.zip(name.chars()).flat_map(gap).collect()
}

/// Finds a whole word such as `input` in a name, and returns the name without it.
fn marked_word(name: &str) -> Option<(Part, String)> {
    let mut start = 0;
    for word in name.split(|c: char| !c.is_ascii_alphabetic()) {
        if let Some(part) = part_of_word(word).filter(|_| word != "a" && word != "ok") {
            return Some((part, [&name[..start], &name[start + word.len()..]].concat()));
        }
        start += word.len() + name[start + word.len()..].chars().next().map_or(0, char::len_utf8);
    }
    None
}

fn part_of_word(word: &str) -> Option<Part> {
    let is_it = |known: &&str| word.eq_ignore_ascii_case(known);
    let input = INPUT_WORDS.iter().any(is_it).then_some(Part::Input);
    input.or_else(|| ANSWER_WORDS.iter().position(is_it).map(Part::Answer))
}

/// Whether it is an input on which the problem's own side broke, as `check` saves them.
fn is_saved_fault(path: &Path) -> bool {
    let name = files::name(path);
    let hash = name.strip_prefix("fault-").and_then(|rest| rest.strip_suffix(".in"));
    hash.is_some_and(|hash| hash.len() == 8 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tests among `names`, each as `input=answer`, and then the unused files after a `!`.
    fn paired(names: &str) -> String {
        let found = pair("".as_ref(), names.split(' ').map(Into::into).collect());
        let show = |test: &TestFile| {
            format!(
                "{}={}",
                test.input.display(),
                test.answer.clone().unwrap_or_default().display()
            )
        };
        let unused = found.unused.iter().map(|path| format!("!{}", path.display()));
        found.tests.iter().map(show).chain(unused).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_usual_layout_is_read_in_any_letter_case() {
        for layout in [
            "1.in 1.out",
            "2.IN 2.Ans",
            "01 01.a",
            "input1.txt output1.txt",
            "s_Input0.txt s_output0.TXT",
            "in1.txt ans1.txt",
            "input.txt output.txt",
            "input.07 output.07",
            "in/1.txt out/1.txt",
            "in/a out/a",
            "t/Input/input00.txt t/Output/output00.txt",
            "in/1.in out/1.out",
            "1.in.txt 1.out.txt",
            "sampleInput1.txt sampleOutput1.txt",
            "1.dat 1.sol",
            "a.in1 a.out1",
            "né-in-1.txt né-out-1.txt",
            "walk-in-out.in walk-in-out.ans",
        ] {
            assert_eq!(paired(layout), layout.replace(' ', "="));
        }
    }

    #[test]
    fn other_files_are_no_tests_and_those_that_could_be_are_named() {
        assert_eq!(paired("main.cpp input.cpp notes.txt Makefile in/README.md"), "");
        assert_eq!(paired("big.txt I.1 O.1"), "!big.txt !I.1 !O.1");
        assert_eq!(paired("1.in 1.ans 1.out 2.out 3.in"), "1.in=1.ans 3.in= !1.out !2.out");
        assert_eq!(paired("A.in A.ans a.in a.ans"), "A.in=A.ans a.in=a.ans");
        assert_eq!(paired("a/1.in a/1.ans b/1.in b/1.ans"), "a/1.in=a/1.ans b/1.in=b/1.ans");
    }
}
