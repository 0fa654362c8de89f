//! A folder of one's own with no set-up: roles, overrides, comparisons, protocols and `init`.

mod common;

use common::Folder;
use common::own::{GENERATOR, RIGHT, VALIDATOR, WRONG, failure_file, run_printed_replay, sums};

const FEW: &str = "--cases 12 --seed 1 --no-shrink";

#[test]
fn files_take_roles_by_their_names() {
    let folder = sums(&[("validator.sh", VALIDATOR), ("gen.txt", "notes"), ("ref.out", "3\n")]);
    folder
        .run(&format!("check . right.sh {FEW}"))
        .exits(0)
        .says("generator gen.sh, validator validator.sh, reference brute.sh")
        .says("passed 12 cases");
    folder.run(&format!("check . wrong.sh {FEW}")).exits(1).says("WA wrong.sh");
}

#[test]
fn two_candidates_for_a_role_are_both_named_until_an_option_chooses() {
    let folder = sums(&[("ref.sh", WRONG)]);
    folder.run("check . right.sh").exits(2).says("both brute.sh and ref.sh could be the reference");
    folder.run(&format!("check . right.sh --ref brute.sh {FEW}")).exits(0);
    folder.run(&format!("check . right.sh --ref ref.sh {FEW}")).exits(1);
}

#[test]
fn a_missing_role_is_named_with_its_remedy() {
    Folder::with(&[("a.sh", RIGHT), ("brute.sh", RIGHT)])
        .run("check . a.sh")
        .exits(2)
        .says("--gen");
    Folder::with(&[("a.sh", RIGHT), ("gen.sh", GENERATOR)])
        .run("check . a.sh")
        .exits(2)
        .says("--ref");
    sums(&[]).run("check . right.sh --gen 'sh gen.sh'").exits(2).says("must start with its file");
    sums(&[]).run("check . right.sh --gen 'gen.sh {sed}'").exits(2).says("placeholder {sed}");
}

#[test]
fn a_generator_gets_one_well_mixed_seed_below_2_to_the_31() {
    let folder = sums(&[("gen.sh", "#!/bin/sh\necho $# $1\n")]);
    folder.run("gen . --seed 0 --cases 16 --out made").exits(0);
    let seed = |number: u32| -> u32 {
        let input = folder.read(format!("made/{number:04}.in"));
        input.strip_prefix("1 ").unwrap().trim().parse().unwrap()
    };
    let seeds: Vec<_> = (1..=16).map(seed).collect();
    assert_eq!(seeds.iter().fold(0, |all, seed| all | seed), (1 << 31) - 1, "{seeds:?}");
    assert_eq!(seeds.iter().fold(!0, |all, seed| all & seed), 0, "{seeds:?}");
    let spelled = folder.run(r#"gen . --gen "gen.sh 'n={size} m' {seed}" --size 7"#).exits(0);
    assert_eq!(spelled.out, "2 n=7 m\n");
}

#[test]
fn a_generator_reads_the_files_of_its_problems_folder() {
    let folder =
        Folder::with(&[("p/gen.sh", "#!/bin/sh\ncat 'pair.txt'\n"), ("p/pair.txt", "4 5\n")]);
    assert_eq!(folder.run("gen p").exits(0).out, "4 5\n");
}

#[test]
fn the_printed_replay_command_carries_every_override() {
    let folder = Folder::with(&[
        ("my tools/make.sh", "#!/bin/sh\necho $((500 + $2 % 100)) $1\n"),
        ("my tools/slow.sh", RIGHT),
        ("my tools/legal.sh", "#!/bin/sh\nexit 42\n"),
        ("my tools/judge.sh", "#!/bin/sh\ncmp -s - \"$2\" && exit 42\necho unequal >&2; exit 43\n"),
        ("it's wrong.sh", WRONG),
    ]);
    let report = folder.run(&format!(
        r#"check . "it's wrong.sh" --gen "'my tools/make.sh' 7 {{seed}}" --ref 'my tools/slow.sh'
        --validator 'my tools/legal.sh' --checker 'my tools/judge.sh' --protocol kattis {FEW}"#
    ));
    let replayed = run_printed_replay(&folder, &report.exits(1).says("unequal"));
    let replayed = replayed.exits(1).says("unequal").says("wrong answer on case make-0-");
    folder.write("it's wrong.sh", RIGHT);
    run_printed_replay(&folder, &replayed).exits(0);
    folder.write("my tools/make.sh", GENERATOR);
    run_printed_replay(&folder, &replayed).exits(2).says("now makes another input");
}

#[test]
fn options_replace_the_roles_of_a_built_in_problem() {
    let folder = sums(&[("validator.sh", VALIDATOR)]);
    let roles = "--gen gen.sh --ref brute.sh --validator validator.sh";
    folder.run(&format!("check cube right.sh {roles} {FEW}")).exits(0);
    let report = folder.run(&format!("check cube wrong.sh {roles} --seed 1 --json -")).exits(1);
    assert_eq!(failure_file(&folder, &report, "shrunk"), "500 0\n");
    folder
        .run(&format!("check cube right.sh --gen gen.sh {FEW}"))
        .exits(3)
        .says("validator rejects");
    folder.write("yes.sh", "#!/bin/sh\n");
    folder.run(&format!("check cube yes.sh --checker yes.sh --lenient-checker {FEW}")).exits(0);
}

#[test]
fn yesterdays_input_never_meets_todays_problem() {
    let generator = "from low import LOW\nprint(LOW, open('second.txt').read())\n";
    let validator = "#include \"legal.h\"\nint main() { return STATUS; }\n";
    let files = [
        ("gen.py", generator),
        ("low.py", "LOW = 600\n"),
        ("second.txt", "1"),
        ("validator.c", validator),
        ("legal.h", "#include \"status.h\"\n"),
        ("status.h", "#define STATUS 0\n"),
        ("brute.sh", RIGHT),
        ("sol.sh", WRONG),
    ];
    let folder = Folder::with(&files);
    let check = || folder.run("check . sol.sh --cases 1 --no-shrink");
    check().exits(1);
    folder.write("sol.sh", RIGHT);
    for (name, text) in files.into_iter().filter(|(name, _)| !name.ends_with(".sh")) {
        check().exits(0).says("1 saved failure ran first");
        folder.write(name, format!("{text} "));
        check().exits(0).never_says("saved failure");
        folder.write(name, text);
    }
}

#[test]
fn a_stored_input_that_is_illegal_only_for_its_blanks_is_said_to_be() {
    let folder = sums(&[("validator.sh", VALIDATOR)]);
    let check = |input| {
        folder.write("t/1.in", input);
        folder.run("check . right.sh --tests t")
    };
    check("\u{feff}1 2\r\n").exits(0);
    for input in ["1 2", "1 2\n\n", "1 2 \n \n"] {
        check(input).exits(2).says("one newline at its end");
    }
    check("1 -2").exits(2).says("not a legal input").never_says("newline");
}

#[test]
fn tokens_are_compared_with_their_case_unless_told_otherwise() {
    let folder = sums(&[
        ("brute.sh", "#!/bin/sh\necho Yes 1\n"),
        ("spaced.sh", "#!/bin/sh\nprintf ' Yes\\n\\n1'\n"),
        ("trailing.sh", "#!/bin/sh\necho 'Yes 1 '\n"),
        ("upper.sh", "#!/bin/sh\necho YES 1\n"),
    ]);
    for (option, expected) in [
        ("", ["AC", "AC", "WA"]),
        ("--compare lines", ["WA", "AC", "WA"]),
        ("--compare exact", ["WA", "WA", "WA"]),
        ("--compare kattis:", ["AC", "AC", "AC"]),
    ] {
        let all = "spaced.sh trailing.sh upper.sh --cases 1 --no-shrink --json -";
        let solutions = folder.run(&format!("check . {all} {option}")).solutions();
        assert_eq!(solutions.iter().map(|one| &one["verdict"]).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_tolerance_reports_the_error_seen() {
    let folder =
        sums(&[("brute.sh", "#!/bin/sh\necho 2\n"), ("near.sh", "#!/bin/sh\necho 2.0004\n")]);
    let check = |bound| {
        folder.run(&format!("check . near.sh {FEW} --compare kattis:float_tolerance={bound}"))
    };
    check("1e-3").exits(0).says("largest error 4.0e-4 absolute, 2.0e-4 relative");
    check("1e-6").exits(1).says("absolute error 4e-4, relative 2e-4");
}

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    let checker = r#"#!/bin/sh
read a b < "$1"; read given < "$2"; read right < "$3"
[ $right = $((a + b)) ] || exit 3
[ "$given" ] || { echo "wrong output format" >&2; exit 2; }
[ ${given#+} = $right ] || { echo "wrong answer $given" >&2; exit 1; }
"#;
    let signed = "#!/bin/sh\nread a b; echo +$((a + b))\n";
    let folder =
        sums(&[("checker.sh", checker), ("signed.sh", signed), ("mute.sh", "#!/bin/sh\n")]);
    folder.run(&format!("check . signed.sh {FEW}")).exits(0);
    folder.run(&format!("check . wrong.sh {FEW}")).exits(1).says("The checker says");
    folder.run(&format!("check . mute.sh {FEW}")).exits(1).says("WA").says("wrong output format");
}

#[test]
fn kattis_programs_need_their_protocol_and_say_so() {
    let checker =
        "#!/bin/sh\ncmp -s - \"$2\" && exit 42\necho no sum > \"$3judgemessage.txt\"; exit 43\n";
    let folder = sums(&[("checker.sh", checker)]);
    folder.run(&format!("check . right.sh {FEW}")).exits(3).says("--protocol kattis");
    folder.write("validator.sh", "#!/bin/sh\nexit 42\n");
    folder.run(&format!("check . right.sh {FEW}")).exits(3).says("for a Kattis validator");
    folder.run(&format!("check . right.sh --protocol kattis {FEW}")).exits(0);
    folder.write("casesmith.toml", "protocol = 'kattis'\n");
    folder.run(&format!("check . wrong.sh {FEW}")).exits(1).says("no sum");
}

#[test]
fn the_command_that_init_prints_catches_and_shrinks_the_wrong_solution() {
    for (arguments, right) in [
        ("'my sums'", "'my sums' 'my sums/sol.cpp'"),
        ("cube --language python", "./cube cube/sol.py"),
    ] {
        let folder = Folder::new();
        let printed = folder.run(&format!("init {arguments}")).exits(0).out;
        let command = printed.lines().next_back().unwrap();
        let report =
            folder.shell(&format!("{command} --seed 2 --shrink-time 60s --json -")).exits(1);
        assert_eq!(failure_file(&folder, &report, "shrunk"), "1\n-1\n");
        folder.run(&format!("check {right} --cases 14")).exits(0);
    }
}

#[test]
fn init_writes_nothing_if_it_would_overwrite_anything() {
    let folder = Folder::with(&[("sol.cpp", "mine")]);
    folder.run("init .").exits(2).says("sol.cpp exists");
    assert_eq!(folder.read("sol.cpp"), "mine");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
