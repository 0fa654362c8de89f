use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::*;

/// One step from the bottom of face 2 to the left of face 5, and back.
const CROSSING: &[u8] = b"2\n##\n##\n##\nv#\n##\n##\n##\n##\n##\n0#\n##\n##\nL\n";

fn situations_of(text: &[u8]) -> Vec<&'static str> {
    let seen = Cube::solve(&Cube::parse(text).unwrap()).situations;
    seen.iter().map(|index| Cube::situations()[index].name.as_str()).collect()
}

#[test]
fn every_sample_is_reproduced_byte_for_byte() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases/cube/samples");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    assert!(inputs.len() >= 8);
    for path in inputs {
        let text = fs::read(&path).unwrap();
        let maze = Cube::parse(&text).unwrap();
        assert_eq!(Cube::print(&maze), text, "{path:?}");
        let answer = fs::read(path.with_extension("ans")).unwrap();
        assert_eq!(Cube::solve(&maze).answer, answer, "{path:?}");
        assert_eq!(Cube::explain(&maze, &answer), None);
        let open_start = path.file_name().unwrap().to_str().unwrap().starts_with("open-start");
        assert!(!open_start || Cube::ambiguity(&maze).is_some(), "{path:?}");
    }
}

#[test]
fn every_crossing_undone_returns_to_its_cell() {
    for surface in (1..=LARGEST_N as usize).map(|n| Surface { n }) {
        for (border, index) in Border::all().flat_map(|b| (0..surface.n).map(move |i| (b, i))) {
            let exit = surface.border_pose(border, index);
            let landed = surface.ahead(exit);
            assert_ne!(landed.place.face, border.face);
            assert_eq!(surface.ahead(landed.turned(2)), exit.turned(2));
        }
    }
}

#[test]
fn three_cells_meet_at_every_corner() {
    let surface = Surface { n: 4 };
    for border in Border::all() {
        let corner = surface.border_pose(border, [3, 3, 0, 0][border.side as usize]);
        let round = (0..3).fold(corner, |pose, _| surface.ahead(pose).turned(1));
        assert_eq!(round, corner);
    }
}

#[test]
fn situations_have_distinct_file_safe_names() {
    let list = Cube::situations();
    assert_eq!(list.iter().map(|s| &s.name).collect::<HashSet<_>>().len(), list.len());
    for Situation { name, about } in list {
        assert!(!name.is_empty() && !about.is_empty());
        assert!(name.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'-')), "{name}");
    }
}

#[test]
fn a_walk_reports_what_happened_in_it() {
    let seen = situations_of(CROSSING);
    for name in ["two-steps", "only-exit-crosses", "cross-2-bottom-first-cell", "start-on-face-2"] {
        assert!(seen.contains(&name), "{name}");
    }
    assert!(seen.contains(&"two-steps-across-edge") && seen.contains(&"only-exit-not-by-wrap"));
    for name in ["no-step", "left-hand-matters", "cross-2-bottom-left-hand", "returns-by-loop"] {
        assert!(!seen.contains(&name), "{name}");
    }
    assert_eq!(situations_of(b"1\n>\n#\n#\n#\n0\n#\nR\n"), ["no-step", "no-step-n-1"]);
    let trapped = b"2\n>#\n#0\n##\n##\n##\n##\n##\n##\n##\n##\n##\n##\nR\n";
    assert!(situations_of(trapped).contains(&"no-step-at-edge"));
}

#[test]
fn a_first_turn_is_told_apart_by_its_hand() {
    for (start, hand, name) in [
        ('<', 'L', "first-step-back-left-hand"),
        ('<', 'R', "first-step-back-right-hand"),
        ('^', 'L', "first-step-right-left-hand"),
        ('v', 'R', "first-step-left-right-hand"),
    ] {
        let text = format!("2\n{start}0\n{}{hand}\n", "##\n".repeat(11));
        let mut seen = situations_of(text.as_bytes());
        seen.retain(|name| name.starts_with("first-step-") && name.ends_with("-hand"));
        assert_eq!(seen, [name]);
    }
}

#[test]
fn cells_with_the_same_digits_are_those_whose_written_keys_collide() {
    let surface = Surface { n: 40 };
    let face: Vec<_> = surface.places().take(40 * 40).collect();
    for origin in [0, 1] {
        let key = |place: &Place| format!("{}{}", place.row + origin, place.column + origin);
        let keys: Vec<_> = face.iter().map(key).collect();
        for (&place, own) in face.iter().zip(&keys) {
            let mut cells = face.iter().copied().zip(&keys);
            let other = cells.find(|&(other, key)| other != place && key == own);
            assert_eq!(surface.with_same_digits(place, origin), other.map(|pair| pair.0));
        }
    }
}

#[test]
fn blanks_that_editors_leave_are_forgiven() {
    let clean = Cube::parse(b"1\n>\n#\n0\n#\n0\n#\nR\n").unwrap();
    assert_eq!(Cube::parse(b"1 \n> \n#\t\n0\n#\n0\n#\nR"), Ok(clean.clone()));
    assert_eq!(Cube::parse(b"1\n>\n#\n0\n#\n0\n#\nR \n\n \n"), Ok(clean));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, message) in [
        ("", "line 1, column 1: expected N, the side of the cube, found the end of the file"),
        ("101\n", "line 1, column 1: expected N, a number from 1 to 100, found 101"),
        ("2\n0\n", "line 2, column 2: expected a row of 2 cells, found the end of the line"),
        ("2\n000\n", "line 2, column 3: expected the end of the row (N is 2), found `0`"),
        ("2\n0O\n", "line 2, column 2: expected `0`, `#` or a start"),
        ("2\n0>\n<0\n", "line 3, column 1: expected `0` or `#` (the start is already on line 2)"),
        ("1\n>\n\n0\n", "line 3, column 1: expected row 1 of face 2 (N is 1), found the end of"),
        ("1\n>\n0\nL\n", "line 4, column 1: expected row 1 of face 3 (N is 1), found `L`"),
        ("1\n>\n0\n0\n0\n0\n0\n0\nL\n", "line 8, column 1: expected `L` or `R`"),
        ("1\n>\n0\n0\n0\n0\n0\nLeft\n", "line 8, column 2: expected the end of the line"),
        ("1\n0\n0\n0\n0\n0\n0\nL\n", "line 8, column 1: expected a start"),
        ("1\n>\n0\n0\n0\n0\n0\nL\n\nR\n", "line 10, column 1: expected the end of the file"),
    ] {
        let error = Cube::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn an_explanation_names_the_crossing_where_the_counts_part() {
    let maze = Cube::parse(CROSSING).unwrap();
    let output = b"##\n##\n##\n0#\n##\n##\n##\n##\n##\n0#\n##\n##\n";
    let text = Cube::explain(&maze, output).unwrap();
    assert!(
        text.contains("step 1, after crossing from face 2, bottom, to face 5, left."),
        "{text}"
    );
    assert!(text.contains("face 5, row 2, column 1: the answer has `1`, the output `0`"), "{text}");
    let scene = &Cube::scenes(&maze, Some(output))[0];
    assert_eq!((scene.opening_step, &scene.wrong_tiles[..]), (1, &[18, 32][..]));
}

#[test]
fn an_explanation_notices_a_count_at_the_mirrored_index() {
    let maze = Cube::parse(b"2\n##\n##\n##\nv#\n##\n##\n##\n##\n0#\n##\n##\n##\nL\n").unwrap();
    let text = Cube::explain(&maze, b"##\n##\n##\n1#\n##\n##\n##\n##\n1#\n##\n##\n##\n").unwrap();
    assert!(text.contains("A wall blocks face 2, bottom, to face 5, left"), "{text}");
}

#[test]
fn pictures_stay_small_and_plain_for_any_output() {
    for n in [1, 2, 5, 6, 14, 15, 100] {
        let surface = Surface { n };
        let start = Place { face: 2, row: n - 1, column: n - 1 }.facing(Heading::Right);
        let mut maze = Maze::solid(surface, start, Hand::Left);
        surface.places().for_each(|place| maze.set(place, place.row == n - 1));
        let is_plain =
            |line: &str| line.len() <= 100 && line.bytes().all(|b| (32..127).contains(&b));
        assert!(Cube::draw(&maze).lines().all(is_plain));
        assert!(Cube::draw(&maze).lines().count() <= 85);
        for byte in [0, 0x1B, b'\n', b'0', b'9', 0xFF] {
            let output = [vec![byte; n], vec![b'\n']].concat().repeat(FACES * n);
            let text = Cube::explain(&maze, &output).unwrap();
            assert!(text.lines().all(is_plain) && text.lines().count() <= 30, "{text}");
            assert_eq!(Cube::scenes(&maze, Some(&output))[0].steps.len(), maze.walk().count());
        }
    }
}
