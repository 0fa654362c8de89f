//! What a fresh start leaves to chance varies by default too.

mod common;

use common::own::sums;
use common::sums::{self, c_doing, compile, judge, started_warm};

const CASES: u64 = 300;

/// Counts the inputs that a generator makes from `address` alone.
fn distinct_inputs(address: &str) -> u64 {
    let source = format!(
        "#include <cstdio>\n#include <cstdlib>\n#include <sys/auxv.h>\nchar* early = new char;\n\
        int main() {{ int local; printf(\"%lu 1\\n\", (unsigned long) ({address}) >> 4 & 0xFFFFFFFFF); }}"
    );
    let folder = sums(&[("chance.cpp", &source)]);
    let arguments = format!("check . right.sh --gen chance.cpp --cases {CASES} --json -");
    folder.run(&arguments).exits(0).json()["distinct"].as_u64().unwrap()
}

#[test]
fn addresses_differ_from_case_to_case() {
    for address in
        ["new char", "early", "malloc(1 << 20)", "&local", "*(long*) getauxval(AT_RANDOM)"]
    {
        let distinct = distinct_inputs(address);
        assert!(distinct > CASES * 9 / 10, "{address} gave {distinct} inputs");
    }
}

#[test]
fn a_solution_that_is_wrong_for_one_heap_address_in_200_is_caught() {
    let source = "#include <cstdio>\n#include <random>\nstd::mt19937 random_number((long) new char);
        int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b + !(random_number() % 200)); }";
    let folder = sums(&[("sol.cpp", source)]);
    let report = folder.run("check . sol.cpp --cases 6000 --json -").exits(1);
    assert_eq!(report.solutions()[0]["flaky"], true);
}

#[test]
fn python_starts_fresh_only_if_the_order_of_a_set_of_strings_may_matter() {
    let solution = |line: &str| format!("a, b = map(int, input().split())\n{line}\nprint(a + b)\n");
    for (line, may_start_warm) in [
        ("first = list({'a', 'b', 'c'})[0]", false),
        ("code = hash('a')", false),
        ("pair = sorted([a, b])", true),
    ] {
        let ran = judge("sol.py", &solution(line), "", "AC");
        assert_eq!(started_warm(&ran), may_start_warm, "{line}");
    }
}

#[test]
fn a_prebuilt_executable_with_a_random_number_generator_starts_fresh() {
    let folder = sums::folder();
    folder.write("sol.c", c_doing("srand((long) &main); b += rand() * 0;"));
    compile(&folder, "gcc -O1 -pie -fPIE -o sol sol.c");
    assert!(!started_warm(&sums::expect(&folder, "./sol", "AC")));
}

#[test]
fn an_unset_variable_gets_the_verdict_of_a_fresh_start() {
    let source = "#include <cstdio>\nint main() { volatile long unset[10]; long a, b;
        scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b + (unset[a % 10] != 0)); }";
    let folder = sums(&[("sol.cpp", source)]);
    compile(&folder, "g++ -O2 -w -o sol sol.cpp");
    let [cold, warm] = ["--cold", ""].map(|mode| {
        let ran = folder.run(&format!("check . ./sol --seed 1 --cases 100 {mode} --out out{mode}"));
        ran.code
    });
    assert_eq!(warm, cold);
}
