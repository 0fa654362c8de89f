//! The commands that need no solution, bad input, and the conventions of the command line.

mod common;

use std::process::Stdio;

use common::{Folder, Ran, case_file};

const CUBE: &str = "1\n^\n0\n#\n0\n0\n#\nL\n";

fn snake() -> String {
    Folder::new().read(common::cases().join("snake/samples/statement-1.in"))
}

#[test]
fn gen_prints_a_fresh_seed_and_an_id_that_both_give_the_case_again() {
    let folder = Folder::new();
    let first = folder.run("gen cube").exits(0);
    let after =
        |word: &str| first.err.split_once(word).unwrap().1.split_whitespace().next().unwrap();
    assert_eq!(folder.run(&format!("gen cube --seed {}", after("seed "))).out, first.out);
    assert_eq!(folder.run(&format!("gen cube --case {}", after("\ncase "))).out, first.out);
    assert_ne!(folder.run("gen cube").exits(0).err, first.err);
}

#[test]
fn gen_writes_numbered_inputs_and_answers_for_any_jobs() {
    let folder = Folder::new();
    let [one, eight] = [1, 8].map(|jobs| {
        folder.run(&format!("gen cube --seed 5 --cases 12 -j {jobs} --out {jobs}")).exits(0).out
    });
    assert_eq!(one, eight);
    assert_eq!(std::fs::read_dir(folder.path("8")).unwrap().count(), 24);
    folder.shell("diff -r 1 8 && \"$CASESMITH\" validate cube --strict 8/*.in").exits(0);
    assert_eq!(folder.run("solve cube 8/0012.in").out, folder.read("8/0012.ans"));
    folder.run("gen cube --cases 2").exits(2).says("--out");
}

#[test]
fn gen_keeps_to_the_profile_and_size() {
    let ran = Folder::new().run("gen cube --profile caves --size 7").exits(0).says("case caves-7-");
    assert!(ran.out.starts_with("7\n") && ran.out.lines().count() == 44);
}

#[test]
fn gen_never_replaces_a_users_file() {
    for name in ["tests/0001.in", "tests/0001.ans"] {
        let folder = Folder::with(&[(name, "mine\n")]);
        folder.run("gen cube --out tests").exits(2).says(name);
        assert_eq!(folder.read(name), "mine\n");
        assert_eq!(std::fs::read_dir(folder.path("tests")).unwrap().count(), 1);
    }
    let folder = Folder::new();
    folder.run("gen cube --seed 1 --out tests").exits(0);
    folder.run("gen cube --seed 1 --out tests").exits(0);
    folder.write("tests/0001.in", CUBE);
    folder.run("gen cube --seed 1 --out tests").exits(2);
    assert_eq!(folder.read("tests/0001.in"), CUBE);
}

#[test]
fn a_report_never_replaces_a_file_of_another_kind() {
    let folder = Folder::with(&[("a.in", CUBE), ("b.in", CUBE)]);
    folder.run("show cube --html a.in b.in").exits(2).says("would replace");
    folder.run("replay cube b.in --json a.in -- true").exits(2).says("would replace");
    folder.run("grade cube . --json a.in").exits(2).says("would replace");
    assert_eq!(folder.read("a.in"), CUBE);
    for _ in 0..2 {
        folder.run("show cube a.in --html page").exits(0);
    }
}

#[test]
fn an_illegal_file_gets_its_line_and_column() {
    let folder = Folder::new();
    for (problem, input, place) in [
        ("cube", CUBE.replace("\n#\n0", "\n?\n0"), "line 4, column 1"),
        ("cube", CUBE.replace('L', "X"), "line 8, column 1"),
        ("cube", CUBE.replace('1', "101"), "line 1, column 1"),
        ("cube", CUBE.replace('^', "^0"), "line 2, column 2"),
        ("cube", String::new(), "line 1, column 1"),
        (
            "snake",
            format!("{}Q\n", snake().trim_end().strip_suffix(|_| true).unwrap()),
            "line 18, column 20",
        ),
        ("snake", "  \x1b[2J\n".into(), "line 1, column 3"),
    ] {
        folder.write("bad.in", input);
        for (command, code) in [("validate", 1), ("solve", 2), ("show", 2)] {
            let ran = folder.run(&format!("{command} {problem} bad.in")).exits(code);
            ran.says("bad.in").says(place).says("expected").never_says("\x1b");
        }
        folder.run(&format!("replay {problem} bad.in -- true")).exits(2).says(place);
    }
}

#[test]
fn validate_reports_every_file_and_exits_with_the_worst() {
    let folder = Folder::with(&[("good.in", CUBE), ("bad.in", "0\n")]);
    folder.run("validate cube good.in").exits(0).says("good.in: valid");
    folder
        .run("validate cube bad.in good.in")
        .exits(1)
        .says("bad.in: illegal")
        .says("good.in: valid");
    folder.run("validate cube gone.in bad.in").exits(2).says("cannot read gone.in").says("illegal");
    assert_eq!(folder.run("validate cube good.in --quiet").exits(0).all(), "");
}

#[test]
fn a_file_as_people_save_it_gets_the_same_answer_but_fails_strict() {
    let folder = Folder::new();
    for (problem, clean) in [("cube", CUBE.to_owned()), ("snake", snake())] {
        folder.write("a.in", &clean);
        folder.run(&format!("validate {problem} a.in --strict")).exits(0);
        let answer = folder.run(&format!("solve {problem} a.in")).exits(0).out;
        for saved in [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            clean.trim_end().to_owned(),
            format!("{clean}\n\r\n \n"),
            format!("{} \t\n", clean.trim_end()),
        ] {
            folder.write("a.in", &saved);
            assert_eq!(
                folder.run(&format!("solve {problem} a.in")).exits(0).out,
                answer,
                "{saved:?}"
            );
            assert_eq!(folder.shell(&format!("\"$CASESMITH\" solve {problem} < a.in")).out, answer);
            folder.run(&format!("validate {problem} a.in")).exits(0);
            folder.run(&format!("validate {problem} a.in --strict")).exits(1).says(", column ");
        }
    }
}

#[test]
fn utf_16_is_refused_by_name() {
    let folder = Folder::new();
    let units = "\u{feff}".encode_utf16().chain(CUBE.encode_utf16());
    folder.write("a.in", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run("solve cube a.in").exits(2).says("UTF-16");
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.in")).unwrap().set_len(1 << 40).unwrap();
    for command in ["solve cube huge.in", "validate cube huge.in", "check cube --tests . -- true"] {
        folder.run(command).exits(2).says("over the limit of 256 MiB");
    }
}

#[test]
fn bad_usage_exits_with_2_and_says_what_would_do() {
    let folder = Folder::new();
    for (command, words) in [
        ("gen snek", "snake, cube"),
        ("gen cube --profile cave", "caves, loops"),
        ("gen cube --size 101", "from 1 to 100"),
        ("gen cube --case caves-3-1", "not a case ID"),
        ("gen cube --case caves-3-1-000000", "another input"),
        ("gen cube --case caves-4000000-1-000000", "size"),
        ("show cube gone.in", "there is no file gone.in"),
        ("check cube", "and then a solution"),
        ("check cube gone.cpp", "gone.cpp"),
        ("check cube --cases 0 -- true", "--cases"),
        ("check cube --time-limit 2 -- true", "unit"),
        ("check cube --tests . -- true", "no NAME.in files"),
        ("check cube --shard 1/2 -- true", "--shard needs --seed"),
        ("check cube --seed 1 --shard 0/2 -- true", "I from 1 to N"),
        ("check cube --seed 1 --cases 1 --shard 2/2 -- true", "no case was judged"),
        ("check cube --out /dev/null/x -- true", "cannot write"),
    ] {
        assert_eq!(folder.run(command).exits(2).says(words).out, "", "{command}");
    }
}

#[test]
fn show_draws_within_a_screen_or_two_at_any_size() {
    let folder = Folder::with(&[("cube.in", CUBE), ("snake.in", &snake())]);
    folder.run("show cube cube.in").exits(0).says("N = 1, left hand").says("[6]").says("step 1: ");
    folder.run("show snake snake.in").exits(0).says("Game 1: ").says("Game 2: ");
    for (problem, size) in [("cube", 100), ("snake", 1000)] {
        let line = format!(
            "\"$CASESMITH\" gen {problem} --size {size} --seed 1 | \"$CASESMITH\" show {problem} -"
        );
        let drawing = folder.shell(&line).exits(0).out;
        assert!((20..=100).contains(&drawing.lines().count()), "{drawing}");
        assert!(drawing.lines().all(|line| line.chars().count() <= 110), "{drawing}");
    }
}

#[test]
fn list_names_the_problems_and_their_profiles_and_situations() {
    let folder = Folder::new();
    folder.run("list").exits(0).says("snake").says("cube");
    folder.run("list cube").exits(0).says("edge-tour").says("\nSituations\n").says("count-4");
}

#[test]
fn a_closed_standard_output_ends_quietly_and_a_full_one_does_not() {
    let folder = Folder::with(&[("a.in", CUBE)]);
    let wrong = format!("replay snake {} -q -- true", case_file("snake/samples/statement-1.in"));
    for (command, code) in [
        ("gen cube --seed 1 --size 100 -q", 0),
        ("solve cube a.in", 0),
        ("list cube", 0),
        ("completions bash", 0),
        ("--help", 0),
        (&wrong, 1),
    ] {
        let closed = Stdio::from(std::io::pipe().unwrap().1);
        let ran = Ran::from(folder.command(command).stdout(closed).output().unwrap());
        assert_eq!(ran.exits(code).err, "", "{command}");
    }
    folder.shell("\"$CASESMITH\" solve cube a.in > /dev/full").exits(2).says("cannot write");
}

#[test]
fn every_commands_help_has_an_example() {
    let folder = Folder::new();
    let help = folder.run("--help").exits(0).out;
    let rows = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|row| !row.is_empty());
    let commands: Vec<_> =
        rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() >= 9, "{help}");
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        let help = folder.run(&format!("{command} --help")).exits(0).out;
        let examples = help.split_once("\nExample").map_or("", |parts| parts.1);
        assert!(examples.contains(&format!("casesmith {command}")), "{help}");
    }
}

#[test]
fn bash_completes_commands_and_options() {
    let script = r#"source <("$CASESMITH" completions bash)
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _casesmith casesmith "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        offer casesmith rep; offer casesmith check --keep"#;
    let folder = Folder::with(&[("try.bash", script)]);
    assert_eq!(folder.shell("bash try.bash").exits(0).out, "replay\n--keep-going\n");
    for shell in ["zsh", "fish"] {
        folder.run(&format!("completions {shell}")).exits(0).says("keep-going");
    }
}
