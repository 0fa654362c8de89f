//! A right solution passes, whatever lies around it and whatever the user's shell has set.

mod common;

use common::sums::{self, c_doing, judge};

const DEEP: &str = "int down(int n) { volatile char pad[100] = {0}; return n ? down(n - 1) + pad[0] : 0; } MAIN b += down(1000000);";

fn cpp(includes: &str, deed: &str) -> String {
    format!(
        "{includes}\n#include <iostream>\nint main() {{ long a, b; std::cin >> a >> b; {deed} std::cout << a + b; }}"
    )
}

/// Runs `check` on one source from a shell that has first run `setup`.
fn check_after(setup: &str, name: &str, source: &str, options: &str) -> common::Ran {
    let folder = sums::folder();
    folder.write(name, source);
    folder.shell(&format!("{setup}; \"$CASESMITH\" check . --tests tests {name} {options}"))
}

fn judge_beside(stray: (&str, &str), name: &str, source: &str) {
    let folder = sums::folder();
    folder.write(stray.0, stray.1);
    folder.write(name, source);
    sums::expect(&folder, name, "AC");
}

#[test]
fn a_leftover_executable_is_not_taken_for_a_standard_header() {
    judge_beside(("stack", "\x7fELF\0\0"), "sol.cpp", &cpp("#include <stack>", ""));
}

#[test]
fn new_standards_build_and_so_does_code_that_only_the_older_ones_take() {
    judge("new.cpp", &cpp("#include <string>", "b += std::string(\"a\").contains('x');"), "", "AC");
    let dangling = "int& same(int&& n) { return n; }";
    judge("old.cpp", &cpp(dangling, "same(1);"), "", "AC");
    let rust = |deed: &str| {
        format!(
            "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let sum: i64 = text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum(); {deed} }}"
        )
    };
    judge("new.rs", &rust("if let Some(n) = Some(sum) && n > 0 { println!(\"{n}\") }"), "", "AC");
    judge("old.rs", &rust("let gen = sum; println!(\"{gen}\")"), "", "AC");
}

#[test]
fn char_is_signed_even_if_the_compiler_defaults_to_unsigned() {
    let setup = "mkdir bin; printf '#!/bin/sh\\nexec /usr/bin/gcc -funsigned-char \"$@\"\\n' > bin/gcc; chmod +x bin/gcc; PATH=$PWD/bin:$PATH";
    check_after(setup, "sol.c", &c_doing("b += (char) 200 > 0;"), "").exits(0);
}

#[test]
fn tmpfile_works_in_the_sandbox() {
    let deed = "FILE* file = tmpfile(); fprintf(file, \"%ld\", b); rewind(file); b = 0; fscanf(file, \"%ld\", &b);";
    judge("sol.c", &c_doing(deed), "", "AC");
}

#[test]
fn memory_that_the_machine_refuses_is_named() {
    let huge = c_doing("char table[1L << 42]; MAIN ((volatile char*) table)[a] = 1;");
    check_after(":", "sol.c", &huge, "").exits(1).says("MLE").says("global arrays");
    let unchecked = c_doing("*(volatile char*) malloc(1L << 46) = 1;");
    check_after(":", "sol.c", &unchecked, "").exits(1).says("allocation failed");
}

#[test]
fn a_soft_limit_of_the_shell_is_raised() {
    for limit in ["-s 1024", "-v 100000", "-d 50000", "-n 20"] {
        check_after(&format!("ulimit -S {limit}"), "sol.c", &c_doing(DEEP), "").exits(0);
    }
}

#[test]
fn a_hard_limit_of_the_shell_is_named_and_no_solution_blamed() {
    let hungry = c_doing(
        "memset(malloc(900 << 20), 1, 1 << 20); b += *(volatile char*) calloc(900 << 20, 1);",
    );
    for (limit, source) in
        [("-s 8192", c_doing(DEEP)), ("-v 800000", hungry), ("-n 20", c_doing(""))]
    {
        let ran = check_after(&format!("ulimit {limit}"), "sol.c", &source, "--jobs 1").exits(2);
        ran.says(&format!("`ulimit {}`", &limit[..2])).never_says("RE ").never_says("CE ");
    }
}

#[test]
fn a_preloaded_library_does_not_fail_a_sanitized_program() {
    let setup = "export LD_PRELOAD=libm.so.6";
    for options in ["--sanitize", "--sanitize --no-sandbox"] {
        check_after(setup, "sol.c", &c_doing(""), options).exits(0);
    }
}

#[test]
#[ignore = "needs user namespaces; .ci/run runs it"]
fn a_cache_that_cannot_hold_executables_is_named() {
    let folder = sums::folder();
    folder.write("sol.c", c_doing(""));
    let inside = "mkdir cache && mount -t tmpfs -o noexec none cache && \
        CASESMITH_CACHE=cache \"$CASESMITH\" check . --tests tests sol.c";
    folder.shell(&format!("unshare -rm sh -c '{inside}'")).exits(2).says("CASESMITH_CACHE");
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn javascript_runs_alone_whatever_package_json_is_near() {
    let source = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(a + b)";
    judge_beside(("package.json", r#"{"type": "module"}"#), "sol.js", source);
}

#[test]
#[ignore = "needs Go; .ci/run runs it"]
fn a_go_file_may_have_any_name() {
    let source = "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }";
    for name in ["_y.go", "a_test.go", "a_windows.go"] {
        judge(name, source, "", "AC");
    }
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn java_has_the_whole_memory_limit_for_one_array_and_names_the_shells_limit() {
    let source = "public class Main { public static void main(String[] args) {
        var in = new java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong();
        int[] big = new int[a == 8 ? 60_000_000 : 9]; big[5] = 1; System.out.println(a + b); } }";
    check_after(":", "Main.java", source, "--memory-limit 256M --time-limit 9s").exits(0);
    check_after("ulimit -v 2000000", "Main.java", source, "").exits(2).says("`ulimit -v`");
}
