use std::collections::{HashMap, VecDeque};

use casesmith_generators::source::Source;

use crate::harness::*;

type Cell = (i64, i64);

fn maze(source: &mut Source, height: usize, width: usize) -> String {
    let mut cells: Vec<u8> = (0..height * width).map(|_| source.pick(b"..#")).collect();
    cells[..2].copy_from_slice(b"SG");
    source.shuffle(&mut cells);
    cells.chunks(width).map(|row| format!("{}\n", row.escape_ascii())).collect()
}

fn any_maze(source: &mut Source) -> String {
    let (height, width) = (source.range(5..=12), source.range(5..=12));
    format!("{height} {width}\n{}", maze(source, height, width))
}

/// The length of the shortest path from `S` to `G`, in a search that may use columns from
/// `leftmost`.
fn distance(grid: &[&[u8]], leftmost: i64) -> Option<usize> {
    let (height, width) = (grid.len() as i64, grid[0].len() as i64);
    let at = |(row, column): Cell| grid[row as usize][column.rem_euclid(width) as usize];
    let find = |mark| {
        (0..height * width).map(|cell| (cell / width, cell % width)).find(|&cell| at(cell) == mark)
    };
    let start = find(b'S')?;
    let (mut steps, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(here @ (row, column)) = queue.pop_front() {
        for next in [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)] {
            let is_inside = (0..height).contains(&next.0) && (leftmost..width).contains(&next.1);
            if is_inside && at(next) != b'#' && !steps.contains_key(&next) {
                steps.insert(next, steps[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    steps.get(&find(b'G')?).copied()
}

/// Whether a search that takes column -1 for the last one finds another distance.
fn wrapping_matters(reader: &mut Reader<'_>, height: i64, width: i64) -> Option<bool> {
    let line = |_| reader.word(".#SG").filter(|row| row.len() as i64 == width);
    let grid: Vec<_> = (0..height).map(line).collect::<Option<_>>()?;
    let count = |mark| grid.concat().into_iter().filter(|&cell| cell == mark).count();
    require(count(b'S') == 1 && count(b'G') == 1)?;
    Some(distance(&grid, 0) != distance(&grid, -1))
}

fn judge_maze(reader: &mut Reader<'_>) -> Option<bool> {
    let [height, width] = reader.fixed(1..=100)?;
    wrapping_matters(reader, height, width)
}

#[test]
fn a_maze_shrinks_where_no_single_line_can_go() {
    shrinks_from(1, |_| "4 4\nS...\n##..\n..#.\n.G..\n".into(), judge_maze, header("3 3"));
}

#[test]
fn a_maze_with_a_start_and_a_goal_reaches_its_smallest_size() {
    shrinks_from(300, any_maze, judge_maze, header("3 3"));
}

#[test]
fn a_square_maze_loses_a_row_with_another_column() {
    shrinks_from(
        100,
        |source| format!("9\n{}", maze(source, 9, 9)),
        |reader| {
            let [side] = reader.fixed(1..=100)?;
            wrapping_matters(reader, side, side)
        },
        header("3"),
    );
}
