use casesmith_generators::source::Source;
use casesmith_generators::text::{single_tests, tests_in_order};

use crate::harness::*;

fn texts(tests: Vec<Vec<u8>>) -> Vec<String> {
    tests.into_iter().map(|test| String::from_utf8(test).unwrap()).collect()
}

#[test]
fn each_test_becomes_an_input_in_order_or_by_length() {
    let input = b"3\n50 1\n4 3\n9 2\n";
    assert_eq!(texts(tests_in_order(input)), ["1\n50 1\n", "1\n4 3\n", "1\n9 2\n"]);
    assert_eq!(texts(single_tests(input)), ["1\n4 3\n", "1\n9 2\n", "1\n50 1\n"]);
}

#[test]
fn tests_of_several_lines_stay_whole() {
    for tests in [
        ["3\n7 8 9\n", "1\n5\n"],
        ["3\nabc\n", "2\nzz\n"],
        ["3 9\n1 1\n", "4 7\n1 2 2\n"],
        ["2 3\n.#.\n...\n", "3 1\n#\n.\n#\n"],
    ] {
        let input = format!("2\n{}", tests.concat());
        assert_eq!(texts(tests_in_order(input.as_bytes())), tests.map(|test| format!("1\n{test}")));
    }
}

#[test]
fn the_end_of_the_file_may_be_untidy() {
    for input in ["3\n5 1\n4 3\n9 2", "3\n5 1\n4 3\n9 2\n\n"] {
        assert_eq!(texts(tests_in_order(input.as_bytes())), ["1\n5 1\n", "1\n4 3\n", "1\n9 2\n"]);
    }
}

#[test]
fn what_is_not_plainly_several_tests_is_not_split() {
    for input in [
        "",
        "0\n",
        "1\n5 1\n",
        "3\n5 1 4\n",
        "3 2\n5 1\n4 3\n9 2\n",
        "4\n5 1\n4 3\n9 2\n",
        "3\n10\n20\n30\n",
        "2\n10\n20\n30\n40\n",
        "3\n.#.\n...\n#..\n",
        "3\n10 20 30\n40 50 60\n70 80 90\n",
        "2\n10 20\n30 40\n50 60\n70 80\n",
        "3\n1 2\n2 3\n3 4\n",
        "4\n1 2 70\n2 3 80\n3 4 90\n4 1 60\n",
        "3\n7\n3 8\n8 1 0\n",
        "3\n10 20 30\n1 2\n2 3\n",
        "2\n9\n1 2 3\n9\n4 5\n",
    ] {
        assert_eq!(texts(single_tests(input.as_bytes())), [""; 0], "{input:?}");
    }
}

#[test]
fn random_batches_of_arrays_are_split_where_they_were_joined() {
    for seed in 0..200 {
        let source = &mut Source::new("singles", seed, 0);
        let count = source.range(2..=20);
        let array = |_| {
            let n = source.range(2..=9);
            format!("{n}\n{}", random_row(source, n, 1..=9))
        };
        let tests: Vec<_> = (0..count).map(array).collect();
        let expected: Vec<_> = tests.iter().map(|test| format!("1\n{test}")).collect();
        assert_eq!(
            texts(tests_in_order(format!("{count}\n{}", tests.concat()).as_bytes())),
            expected
        );
    }
}
