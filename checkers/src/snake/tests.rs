use std::collections::HashSet;

use super::*;
use crate::scene::Ground;

/// `rows` at the top of an otherwise empty, trimmed board; `games` are filled up with `O`.
fn text(rows: &[&str], games: &[&str]) -> String {
    let rows = (0..SIDE).map(|row| format!("{}\n", rows.get(row).unwrap_or(&"")));
    let lines = games.iter().map(|game| format!("{game:O<MOVES$}\n"));
    rows.chain([format!("{}\n", games.len())]).chain(lines).collect()
}

fn input(rows: &[&str], games: &[&str]) -> Input {
    Snake::parse(text(rows, games).as_bytes()).unwrap()
}

fn answer(input: &Input) -> String {
    String::from_utf8(Snake::solve(input).answer).unwrap()
}

fn situations(input: &Input) -> Vec<&'static str> {
    Snake::solve(input).situations.iter().map(|at| &*Snake::situations()[at].name).collect()
}

/// Step 4 enters the cell that the tail just left, and step 5 hits the top wall.
fn tail_chase() -> Input {
    input(&["XXXF"], &["ODLU"])
}

#[test]
fn samples_are_reproduced_byte_for_byte() {
    for name in ["statement-1", "statement-1-trimmed", "statement-2"] {
        let stem = format!("{}/../cases/snake/samples/{name}", env!("CARGO_MANIFEST_DIR"));
        let read = |extension| std::fs::read_to_string(format!("{stem}.{extension}")).unwrap();
        let input = Snake::parse(read("in").as_bytes()).unwrap();
        assert_eq!(Snake::print(&input), read("in").as_bytes(), "{name}");
        assert_eq!(answer(&input), read("ans"), "{name}");
    }
}

#[test]
fn rows_keep_their_written_width() {
    let ragged = text(&["  ", " XXX ", "F              ", "F"], &["D"]);
    assert_eq!(Snake::print(&Snake::parse(ragged.as_bytes()).unwrap()), ragged.as_bytes());
}

#[test]
fn stray_blanks_and_a_missing_newline_are_forgiven() {
    let clean = text(&["XXX            "], &["D"]);
    let wide = clean.replace("XXX", "XXX      ").replace("1\n", "1 \t\n");
    for saved in [wide, clean.trim_end().into(), clean.trim_end().to_owned() + " \n\n \n"] {
        assert_eq!(Snake::parse(saved.as_bytes()), Snake::parse(clean.as_bytes()));
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let good = text(&["XXX"], &["D"]);
    let cases = [
        (String::new(), (1, 1), "row 1"),
        (good.replacen("\n\n", "\n", 1), (15, 1), "an empty row is a line too"),
        (good.replacen("\n", "\n\n", 1), (16, 1), "an empty line after"),
        (good.replace("\n1\n", "\nF\n1\n"), (16, 1), "another row"),
        (good.replace("\n1\n", "\n"), (16, 1), "the letters of a game"),
        (good.replace("XXX", "\tXXX"), (1, 1), "a tab"),
        (good.replace("XXX", "XXX f"), (1, 5), "lower case"),
        (good.replace("XXX", "XXX            F"), (1, 16), "at most 15"),
        (good.replace("XXX", "XX X"), (1, 3), "side by side"),
        (good.replace("XXX", "              X"), (1, 16), "side by side"),
        (good.replace("XXX\n\n", "XXX\n X\n"), (2, 2), "a fourth"),
        (good.replace("XXX", ""), (15, 1), "no `X`"),
        (good.replace("\n1\n", "\n0\n"), (16, 1), "from 1 to 1000000"),
        (good.replace("\n1\n", "\n1000001\n"), (16, 1), "from 1 to 1000000"),
        (good.replace("\n1\n", "\n1000000\n"), (18, 1), "game 2 of 1000000"),
        (good.replace("\n1\n", "\n1\n\n"), (17, 1), "an empty line"),
        (good.replace("DO", "Do"), (17, 2), "lower case"),
        (good.replace("DO", "D0"), (17, 2), "a zero"),
        (good.replace("DO", "D"), (17, 20), "only 19"),
        (good.replace("DO", "DOO"), (17, 21), "`O` after them"),
        (good.clone() + "U\n", (18, 1), "since T is 1"),
    ];
    for (text, place, cause) in cases {
        let error = Snake::parse(text.as_bytes()).unwrap_err();
        assert_eq!((error.line, error.column), place, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_tail_is_given_up_before_the_collision_test() {
    let end = |input: Input| {
        let game = Game::played(&input.board, &input.games[0]);
        (game.death(), game.steps(), game.body().len())
    };
    assert_eq!(end(input(&["XXX"], &["L"])), (Some(Event::Reverses), 1, 2));
    assert_eq!(end(tail_chase()), (Some(Event::HitsWall), 5, 3));
    assert_eq!(end(input(&["XXXF", "   F"], &["ODLU"])), (Some(Event::Bites), 4, 4));
}

#[test]
fn situations_have_distinct_names_fit_for_files() {
    let names: HashSet<_> = Snake::situations().iter().map(|situation| &situation.name).collect();
    assert_eq!(names.len(), Snake::situations().len());
    let fits = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    assert!(names.iter().all(|name| name.bytes().all(fits)));
}

#[test]
fn situations_are_reported_only_where_they_happen() {
    let cases = [
        (tail_chase(), "follows-tail-at-length-4", "follows-tail-then-survives"),
        (tail_chase(), "top-wall-straight-on", "top-wall-by-turning"),
        (tail_chase(), "turns-down-to-left", "turns-down-to-right"),
        (input(&["XXXF", "   F"], &["ODLU"]), "bites-next-to-tail", "follows-tail-up"),
        (input(&["XXX"], &["ODLU"]), "one-behind-tail", "crosses-eaten-pellet"),
        (
            input(&["XXX", "F"], &[""]),
            "right-wall-pellet-in-adjoining-row",
            "right-wall-pellet-across",
        ),
        (input(&["F XXX"], &[""]), "right-wall-pellet-across", "starts-in-top-left-corner"),
        (input(&["", "XXX"], &["L"]), "reversal-on-step-1", "blank-first-row"),
        (input(&["XXX"], &["U", ""]), "starts-with-o-after-heading-up", "one-game"),
    ];
    for (input, present, absent) in cases {
        let seen = situations(&input);
        assert!(Snake::situations().iter().any(|situation| situation.name == absent), "{absent}");
        assert!(seen.contains(&present) && !seen.contains(&absent), "{present} in {seen:?}");
    }
}

#[test]
fn a_right_output_needs_no_explanation() {
    let input = input(&["XXX"], &["D", "U"]);
    let trimmed: String =
        answer(&input).lines().map(|line| line.trim_end().to_owned() + "\r\n").collect();
    for output in [answer(&input), answer(&input).trim_end().into(), trimmed + "\n\n"] {
        assert_eq!(Snake::explain(&input, output.as_bytes()), None);
    }
}

#[test]
fn an_explanation_names_the_step_at_which_the_output_stops() {
    let explanation = Snake::explain(&tail_chase(), b"GAME OVER\n   X\n  XX\n").unwrap();
    assert!(explanation.contains("before step 4, without its tail"), "{explanation}");
    assert!(explanation.contains("Step 4 (U) enters the cell that the tail just left"));
    assert_eq!(explanation.matches("[X]").count(), 2);
}

#[test]
fn an_explanation_of_any_bytes_is_small_and_printable() {
    let input = input(&["XXXF"], &["ODLU", "D"]);
    let right = answer(&input);
    let noise: Vec<u8> = (0..=255).cycle().take(9000).collect();
    let cases = [
        (Vec::new(), "ends before this game"),
        (noise, "goes on past column 15"),
        (right.replace("\n\n", "\n").into(), "in place of an empty line"),
        ((right.clone() + "\n\x1b[2J").into(), "`?[2J` in place of the end of the output"),
        (right.replacen("GAME", "Game", 1).into(), "the cells agree"),
        (b"GAME OVER".into(), "ends after 0 rows"),
        (right[..right.len() / 2].into(), "Game 2 of 2"),
    ];
    for (output, remark) in cases {
        let explanation = Snake::explain(&input, &output).unwrap();
        assert!(explanation.contains(remark), "{explanation}");
        assert!(explanation.lines().count() <= 28);
        for line in explanation.lines() {
            assert!(line.chars().count() <= 100 && !line.contains(char::is_control), "{line}");
        }
    }
}

#[test]
fn a_drawing_shows_the_path_and_is_cropped() {
    let drawing = Snake::draw(&input(&["XXXF"], &["ODLU"; 1000]));
    assert!(drawing.contains(" 1  X  X  4  1* ·"), "{drawing}");
    assert!(drawing.ends_with("980 more: 0 survivals, 980 deaths\n"));
    assert!(drawing.lines().count() < 90);
}

#[test]
fn scenes_start_with_the_failing_game_and_end_on_its_answer() {
    let mut input = input(&["XXXF"], &["D"; 300]);
    let output = answer(&input);
    input.games[250] = tail_chase().games[0];
    let scenes = Snake::scenes(&input, Some(output.as_bytes()));
    assert_eq!(scenes.len(), 200);
    assert!(scenes[0].title.starts_with("Game 251:") && !scenes[0].wrong_tiles.is_empty());
    let mut tiles = scenes[0].tiles.clone();
    scenes[0].steps.iter().flat_map(|step| &step.changes).for_each(|&(at, tile)| tiles[at] = tile);
    let drawn: Vec<_> = (0..tiles.len()).filter(|&at| tiles[at].ground != Ground::Floor).collect();
    assert_eq!(drawn, [2, SIDE + 2, SIDE + 3]);
}
