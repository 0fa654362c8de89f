use crate::harness::*;

/// Whether counting `aba` without overlaps misses one.
fn overlaps(word: &[u8]) -> bool {
    word.windows(5).any(|window| window == b"ababa")
}

/// The cells that can be reached from the top left, by the first `directions` of four.
fn reachable(grid: &[&[u8]], directions: usize) -> usize {
    let mut open: Vec<_> = grid.iter().map(|row| row.to_vec()).collect();
    let (mut stack, mut count) = (vec![(0usize, 0usize)], 0);
    while let Some((r, c)) = stack.pop() {
        if let Some(cell @ b'.') = open.get_mut(r).and_then(|row| row.get_mut(c)) {
            (*cell, count) = (b'#', count + 1);
            stack.extend(
                &[(r + 1, c), (r, c + 1), (r, c.wrapping_sub(1)), (r.wrapping_sub(1), c)]
                    [..directions],
            );
        }
    }
    count
}

#[test]
fn a_string_shrinks_with_its_length() {
    shrinks(
        |source| format!("1000\n{}", random_word(source, 1000, "abc")),
        |reader| {
            let [n] = reader.fixed(1..=1000)?;
            reader.word("abc").filter(|word| word.len() as i64 == n).map(overlaps)
        },
        exactly("5\nababa\n"),
    );
}

#[test]
fn letters_become_the_first_of_the_alphabet() {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
    shrinks(
        |source| random_word(source, 1000, LETTERS),
        |reader| Some(reader.word(LETTERS)?.windows(3).any(|w| w[0] == w[2] && w[0] != w[1])),
        |text| matches!(text, "aba\n" | "bab\n"),
    );
}

#[test]
fn brackets_stay_balanced() {
    shrinks(
        |source| {
            (0..500).fold(String::from("\n"), |mut text, _| {
                text.insert_str(source.below(text.len()), "()");
                text
            })
        },
        |reader| {
            let steps =
                reader.word("()")?.iter().map(|&bracket| if bracket == b'(' { 1 } else { -1 });
            let depths: Vec<i32> = steps
                .scan(0, |depth, step| {
                    *depth += step;
                    Some(*depth)
                })
                .collect();
            require(depths.iter().all(|&depth| depth >= 0) && depths.last() == Some(&0))?;
            Some(depths.contains(&3))
        },
        exactly("((()))\n"),
    );
}

#[test]
fn a_number_of_a_thousand_digits_loses_digits() {
    shrinks(
        |source| format!("7{}", random_word(source, 999, "0123456789")),
        |reader| {
            let digits = reader.word("0123456789").filter(|digits| digits[0] != b'0')?;
            Some(str::from_utf8(digits).ok()?.parse::<i64>().is_err())
        },
        exactly("9223372036854775808\n"),
    );
}

#[test]
fn a_grid_loses_rows_and_columns() {
    shrinks(
        |source| {
            format!(
                "32 32\n{}",
                (0..32).map(|_| random_word(source, 32, "...#")).collect::<String>()
            )
        },
        |reader| {
            let [rows, columns] = reader.fixed(1..=100)?;
            let line = |_| reader.word(".#").filter(|row| row.len() as i64 == columns);
            let grid: Vec<_> = (0..rows).map(line).collect::<Option<_>>()?;
            // The search only goes down and to the right.
            Some(reachable(&grid, 2) != reachable(&grid, 4))
        },
        |text| matches!(text, "2 3\n.#.\n...\n" | "3 2\n..\n#.\n..\n"),
    );
}

#[test]
fn a_square_matrix_stays_square() {
    shrinks(
        |source| {
            format!("32\n{}", (0..32).map(|_| random_row(source, 32, 0..=99)).collect::<String>())
        },
        |reader| {
            let [n] = reader.fixed(1..=100)?;
            let matrix: Vec<_> = (0..n).map(|_| reader.row(n, 0..=99)).collect::<Option<_>>()?;
            // Rows and columns are mixed up.
            Some(matrix[0].iter().sum::<i64>() != matrix.iter().map(|row| row[0]).sum())
        },
        header("2"),
    );
}
