//! Building sources: each language, the cache, and the user's own table.

mod common;

use common::sums::{self, c_doing, judge, started_warm};

const CPP: &str = "#include <iostream>
int main() {
#ifndef ONLINE_JUDGE
    freopen(\"input.txt\", \"r\", stdin);
#endif
    std::ios::sync_with_stdio(false);
    long a, b;
    std::cin >> a >> b;
    std::cout << a + b << '\\n';
}";

fn java(class: &str, deed: &str) -> String {
    format!(
        "\u{feff}// public class Decoy, café
        package contest.round;
        import java.util.*;
        class Helper {{ static int down(int n) {{ return n == 0 ? 0 : down(n - 1) + 1; }} }}
        {class} {{
            public static void main(String[] args) {{
                Scanner in = new Scanner(System.in);
                long a = in.nextLong(), b = in.nextLong();
                if (a == 8) {{ {deed} }}
                System.out.println(a + b);
            }}
        }}"
    )
}

fn javascript(deed: &str) -> String {
    format!(
        "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);
        if (a == 8) {{ {deed} }}
        console.log(a + b);"
    )
}

#[test]
fn cpp_is_built_as_a_judge_builds_it() {
    assert!(started_warm(&judge("sol.cpp", CPP, "", "AC")));
}

#[test]
fn rust_recurses_deeply_and_panics() {
    let rust = |deed: &str| {
        format!(
            "fn down(n: u64) -> u64 {{ if n == 0 {{ 0 }} else {{ std::hint::black_box(down(n - 1)) + 1 }} }}
            fn main() {{
                let line = std::io::stdin().lines().next().unwrap().unwrap();
                let sum: u64 = line.split(' ').map(|word| word.parse::<u64>().unwrap()).sum();
                if sum == 18 {{ {deed} }}
                println!(\"{{sum}}\");
            }}"
        )
    };
    let deep = "assert_eq!(down(2_000_000), 2_000_000); std::thread::spawn(|| ()).join().unwrap();";
    assert!(started_warm(&judge("1a.b.rs", &rust(deep), "", "AC")));
    judge("sol.rs", &rust("assert_eq!(down(1), 2);"), "", "RE").says("code 101").says("panicked");
}

#[test]
fn python_recurses_deeply_in_a_thread() {
    let source = "import sys, threading
def down(n): return down(n - 1) + 1 if n else 0
def main():
    a, b = map(int, input().split())
    print(down(300000 if a == 8 else a) * 0 + a + b)
sys.setrecursionlimit(10**6)
threading.stack_size(512 << 20)
threading.Thread(target=main).start()";
    assert!(started_warm(&judge("sol.py", source, "", "AC")));
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn java_may_have_any_class_name_recurse_deeply_and_make_garbage() {
    let deed = "a += Helper.down(1000000) - 1000000;
        for (int i = 0; i < 600; i++) a += new int[1 << 18][].length * 0;";
    judge(
        "a-1.java",
        &java("public final class Answer", deed),
        "--memory-limit 256M --time-limit 5s",
        "AC",
    );
    let large = "byte[] most = new byte[200 << 20]; Arrays.fill(most, (byte) 1); a += most[9] - 1;";
    judge("sol.java", &java("class Other", large), "--memory-limit 256M --time-limit 5s", "AC");
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn java_runs_out_of_memory_and_throws() {
    let hoard = "List<int[]> all = new ArrayList<>(); while (a > 0) all.add(new int[1 << 18]);";
    judge(
        "sol.java",
        &java("public class Main", hoard),
        "--memory-limit 64M --time-limit 5s",
        "MLE",
    );
    let ran = judge("sol.java", &java("public class Main", "a /= a - 8;"), "--time-limit 5s", "RE");
    ran.says("ArithmeticException").never_says("sandbox denied");
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn javascript_recurses_deeply_and_runs_out_of_memory() {
    let deep = "const down = n => n ? down(n - 1) + 1 : 0; down(1000000);";
    judge("sol.js", &javascript(deep), "--memory-limit 256M --time-limit 5s", "AC");
    let hoard = "const all = []; for (;;) all.push(new Array(100000).fill(1.5));";
    judge("sol.js", &javascript(hoard), "--memory-limit 64M --time-limit 5s", "MLE");
    judge("sol.js", &javascript("null.x;"), "", "RE")
        .says("TypeError")
        .never_says("sandbox denied");
}

#[test]
#[ignore = "needs Go; .ci/run runs it"]
fn go_recurses_deeply() {
    let source = "package main
        import \"fmt\"
        func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
        func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b + down(1000000) - 1000000) }";
    judge("a_test.go", source, "--memory-limit 256M", "AC");
}

#[test]
#[ignore = "needs PyPy; .ci/run runs it"]
fn a_first_line_selects_pypy() {
    let source = sums::python_doing("assert sys.implementation.name == 'pypy'");
    judge("sol.py", &format!("#!/usr/bin/env pypy3\r\n{source}"), "", "AC");
}

#[test]
fn a_compile_error_shows_the_compilers_message_and_spares_the_others() {
    let folder = sums::folder();
    folder.write("bad.c", "int main() { return missing; }");
    folder.write("bad.py", "print(");
    folder.write("unlinked.c", "int absent(void); int main() { return absent(); }");
    folder.write("good.c", c_doing(""));
    let ran = sums::check(&folder, "bad.c bad.py unlinked.c good.c").exits(1);
    let verdicts: Vec<_> =
        ran.solutions().iter().map(|solution| solution["verdict"].clone()).collect();
    assert_eq!(verdicts, ["CE", "CE", "CE", "AC"]);
    ran.says("bad.c:1:21").says("SyntaxError").says("undefined reference to `absent'");
}

#[test]
fn compilers_run_under_limits() {
    let folder = sums::folder();
    folder.write(
        ".config/casesmith/languages.toml",
        "[c]\ncompile_memory = '100M'\n[cpp]\ncompile_time = '100ms'",
    );
    folder.write("endless.c", "#include \"/dev/zero\"");
    folder.write("slow.cpp", "#include <bits/stdc++.h>\nint main() { std::regex pattern(\"a\"); }");
    sums::check(&folder, "endless.c slow.cpp")
        .exits(1)
        .says("gcc used over 100 MiB")
        .says("g++ used over 100 ms");
}

#[test]
fn what_cannot_be_linked_statically_is_linked_dynamically() {
    let deed = "#include <pwd.h>\nMAIN assert(getpwuid(0));";
    assert!(started_warm(&judge("sol.c", &c_doing(deed), "", "AC")));
}

#[test]
fn a_build_is_reused_until_a_header_a_flag_or_the_compiler_changes() {
    let folder = sums::folder();
    folder.write("my lib.h", "#define EXTRA 0\n");
    folder.write("sol.c", c_doing("#include \"my lib.h\"\nMAIN a += EXTRA + FLAG;"));
    let configure = |flag: u8| {
        let table = format!("\u{feff}[c]\r\ntool = './cc'\r\nflags = ['-DFLAG={flag}']\r\n");
        folder.write(".config/casesmith/languages.toml", table);
    };
    configure(0);
    folder.write("cc", "#!/bin/sh\nexec gcc \"$@\"");
    // A file saved in the very moment of a build is not trusted to be in it.
    folder.shell("touch -d '1 minute ago' sol.c 'my lib.h'").exits(0);
    sums::check(&folder, "sol.c").exits(0).says("compiling sol.c");
    sums::check(&folder, "sol.c").exits(0).never_says("compiling");
    folder.write("my lib.h", "#define EXTRA 1\n");
    sums::check(&folder, "sol.c").exits(1).says("found `19`");
    configure(1);
    sums::check(&folder, "sol.c").exits(1).says("found `20`");
    folder.write("cc", "#!/bin/sh\nexec gcc \"$@\" -UFLAG -DFLAG=2");
    sums::check(&folder, "sol.c").exits(1).says("found `21`");
    assert_eq!(folder.shell("ls").out, "casesmith-out\ncc\nmy lib.h\nsol.c\ntests\n");
}

#[test]
#[ignore = "slow: builds a header of 120 MB; .ci/run runs it"]
fn the_whole_library_is_precompiled_from_the_second_run_and_changes_no_verdict() {
    let folder = sums::folder();
    let check = |prelude: &str, deed: &str| {
        let source = CPP
            .replace("<iostream>", "<bits/stdc++.h>")
            .replace("std::cout", &format!("{deed}; std::cout"));
        folder.write("sol.cpp", format!("{prelude}\n{source}"));
        folder.shell("CASESMITH_CACHE=cache \"$CASESMITH\" check . sol.cpp --tests tests")
    };
    check("", "").exits(0).never_says("once");
    check("", "assert(a < 8)").exits(1).says("once").says("SIGABRT");
    check("#define NDEBUG", "assert(a < 8)").exits(0).never_says("once");
    check("#define _GLIBCXX_DEBUG", "std::vector<int>(8)[a] = 0").exits(1).says("out-of-bounds");
}

#[test]
fn a_header_counts_when_it_appears_and_for_every_source_of_a_folder() {
    let folder = sums::folder();
    let optional =
        "#if __has_include(\"k.h\")\n#include \"k.h\"\n#else\n#define K 0\n#endif\nMAIN a += K;";
    folder.write("sol/main.c", c_doing(optional));
    folder.write("sol/util.c", "int unused;");
    for (header, code) in [(None, 0), (Some("#define K 1"), 1), (Some("#define K 0"), 0)] {
        header.inspect(|text| folder.write("sol/k.h", text));
        folder.shell("touch -d '1 minute ago' sol/*").exits(0);
        let ran = sums::check(&folder, "sol sol/main.c").exits(code);
        assert_eq!(ran.solutions()[0]["verdict"], ran.solutions()[1]["verdict"]);
    }
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn java_sees_no_file_beside_it_and_never_guesses_between_two_mains() {
    let folder = sums::folder();
    folder.write("Stack.java", "public class Stack {}");
    let source =
        java("class Answer", "new Stack<Integer>();").replace("package contest.round;", "");
    folder.write("b.java", &source);
    sums::check(&folder, "b.java --time-limit 5s").exits(0);
    folder.write("b.java", source + "class Aid { public static void main(String[] words) {} }");
    sums::check(&folder, "b.java").exits(2).says("both Aid and Answer have a `main`");
}

#[test]
fn a_source_that_is_saved_during_a_run_gets_no_verdict() {
    let folder = sums::folder();
    folder.write(
        "sol.py",
        "print(sum(map(int, input().split())))\nopen(__file__, 'w').write('print(')",
    );
    folder.shell("touch -d '1 minute ago' sol.py").exits(0);
    sums::check(&folder, "sol.py --no-sandbox -j 1")
        .exits(2)
        .says("sol.py changed while it was being run");
}

#[test]
fn a_user_can_add_a_language_and_is_told_what_is_wrong_with_the_table() {
    let folder = sums::folder();
    folder.write("sol.awk", "{ print $1 + $2 }");
    sums::check(&folder, "sol.awk").exits(2).says("nor a source file of a known kind").says(".cpp");
    let table = |text: &str| folder.write(".config/casesmith/languages.toml", text);
    table("[awk]\nextensions = ['awk']\ntool = 'awk'\nrun = ['{tool}', '-f', '{source}']");
    sums::expect(&folder, "sol.awk", "AC");
    table("[awk]\nextensions = ['awk']\ntool = 'no-such-awk'\nrun = ['{tool}']");
    sums::check(&folder, "sol.awk").exits(2).says("awk needs `no-such-awk`");
    table("[cpp]\n\nflag = []");
    sums::check(&folder, "sol.awk").exits(2).says("line 3").says("unknown field `flag`");
}

#[test]
fn a_version_managers_shim_is_resolved_once() {
    let folder = sums::folder();
    let real = folder.shell("python3 -c 'import sys; print(sys.executable)'").out;
    let log = common::quote(folder.path("calls"));
    folder.write(
        "bin/python3",
        format!("#!/bin/sh\necho call >> {log}\nexec {} \"$@\"", common::quote(real.trim())),
    );
    folder.write("sol.py", sums::python_doing("pass"));
    let line = "PATH=\"$PWD/bin:$PATH\" \"$CASESMITH\" check . --tests tests --no-sandbox sol.py -- python3 sol.py";
    folder.shell(line).exits(0);
    assert_eq!(folder.read("calls"), "call\n");
}

#[test]
fn sanitizers_pass_a_correct_program_and_report_a_wrong_one() {
    let leaky = "for (int i = 0; i < 300; i++) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); if (i) free(block); }";
    judge("sol.c", &c_doing(leaky), "--sanitize --memory-limit 32M", "AC");
    let overrun = c_doing("volatile int *volatile cells = calloc(8, 4); cells[a] = 0;");
    judge("sol.c", &overrun, "", "AC");
    judge("sol.c", &overrun, "--sanitize", "RE").says("heap-buffer-overflow").says("--sanitize");
    let overflow = c_doing("volatile int big = 2147483647; big += 1;");
    judge("sol.c", &overflow, "--sanitize", "RE").says("signed integer overflow");
    let past_the_end = CPP.replace("<iostream>", "<iostream>\n#include <vector>").replace(
        "a + b <<",
        "a + b + [&] { std::vector<int> v(9); v.pop_back(); return v[a]; }() <<",
    );
    judge("sol.cpp", &past_the_end, "--sanitize", "RE").says("out-of-bounds index 8");
}

#[test]
fn a_file_that_windows_made_unusable_is_named_as_that() {
    let folder = sums::folder();
    folder.write("sol.sh", "#!/bin/sh\r\necho 11\r\n");
    sums::check(&folder, "sol.sh").exits(2).says("Windows line ends");
    folder.write("sol.c", b"\xFF\xFEi\0n\0t\0");
    sums::check(&folder, "sol.c").exits(2).says("UTF-16");
}

#[test]
#[ignore = "needs a JDK and PyPy; .ci/run runs it"]
fn a_path_with_an_accent_works_under_the_c_locale() {
    let folder = sums::folder();
    folder.write("sol.java", java("public class Main", ""));
    folder.write("sol.pypy", sums::python_doing("pass"));
    let check = "check . sol.java sol.pypy --tests tests --time-limit 5s";
    folder.shell(&format!("LC_ALL=C CASESMITH_CACHE=cache \"$CASESMITH\" {check}")).exits(0);
}
