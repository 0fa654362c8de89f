//! Warm starts are used where they are safe, and hide nothing.

mod common;

use common::Folder;
use common::sums::{self, c_doing, judge, only, started_warm};

/// A problem whose cases never run out, and whose answer is always 0.
fn endless(solution: (&str, &str)) -> Folder {
    let generator = "#include <stdio.h>\nint main(int n, char **words) { return n != 2 || puts(words[1]) < 0; }";
    Folder::with(&[
        ("gen.c", generator),
        ("ref.c", "#include <stdio.h>\nint main() { puts(\"0\"); }"),
        solution,
    ])
}

#[test]
fn static_initialisers_run_anew_for_each_case() {
    let source = "#include <iostream>
        long read() { long n; std::cin >> n; return n; }
        struct Sum { long n = read() + read(); ~Sum() { std::cout << n; } };
        Sum sum;
        int main() { std::ios::sync_with_stdio(false); }";
    let folder = sums::folder();
    folder.write("sol.cpp", source);
    sums::compile(&folder, "g++ sol.cpp -o sol");
    for solution in ["sol.cpp", "sol", "-- ./sol"] {
        assert!(started_warm(&sums::expect(&folder, solution, "AC")), "{solution}");
    }
}

#[test]
fn a_warm_program_sees_the_same_environment_and_can_start_others() {
    let folder = sums::folder();
    let deed = r#"assert(!getenv("LD_PRELOAD") && !getenv("LD_BIND_NOW") && !getenv("CASESMITH_HOLD") && !system("true"));"#;
    folder.write("sol.c", c_doing(deed));
    sums::compile(&folder, "gcc sol.c -o sol");
    assert!(started_warm(&sums::expect(&folder, "sol", "AC")));
}

#[test]
fn what_cannot_be_forked_safely_starts_fresh_without_a_word() {
    let folder = sums::folder();
    folder.write("lib.c", "#include <stdio.h>\nlong a, b; __attribute__((constructor)) void early() { scanf(\"%ld %ld\", &a, &b); }");
    folder.write(
        "user.c",
        "#include <stdio.h>\nextern long a, b; int main() { printf(\"%ld\", a + b); }",
    );
    folder.write("plain.c", c_doing(""));
    folder.write("script", "#!/bin/sh\nread a b; echo $((a + b))");
    folder.write("own/sol.py", "import heapq\nprint(heapq.total())");
    folder.write("own/heapq.py", "def total(): return sum(map(int, input().split()))");
    sums::compile(
        &folder,
        "gcc -shared -fPIC lib.c -o libearly.so && gcc user.c -L. -learly -Wl,-rpath,'$ORIGIN' -o user && gcc -static plain.c -o static",
    );
    for solution in ["user", "static", "script", "own/sol.py"] {
        assert!(
            !started_warm(&sums::expect(&folder, solution, "AC").never_says("note:")),
            "{solution}"
        );
    }
}

#[test]
fn a_program_may_define_functions_with_the_names_of_libcs() {
    let source = r#"#include <stdio.h>
        int read() { int n = 0; return scanf("%d", &n) == 1 ? n : 0; }
        void write(int n) { printf("%d", n); }
        int fork, close, wait4, getpid, prctl, syscall, unsetenv, setrlimit;
        int main() { write(read() + read()); }"#;
    let folder = sums::folder();
    folder.write("sol.c", source);
    sums::compile(&folder, "gcc -w sol.c -o sol");
    for solution in ["sol.c", "sol"] {
        assert!(
            started_warm(&sums::expect(&folder, solution, "AC").never_says("note:")),
            "{solution}"
        );
    }
}

#[test]
fn a_rare_failure_that_no_warm_start_explains_is_flaky() {
    let folder = sums::folder();
    let once = format!("a += open({:?}, O_CREAT | O_EXCL, 0600) >= 0;", folder.path("failed"));
    folder.write("sol.c", c_doing(&once));
    sums::check(&folder, "sol.c --no-sandbox").exits(1).says("found `19`").says("is flaky");
}

#[test]
fn a_reference_that_contradicts_itself_is_not_held_against_a_solution() {
    let own_id =
        "#include <stdio.h>\n#include <unistd.h>\nint main() { printf(\"%d\", getpid()); }";
    let ran = endless(("pid.c", own_id)).run("check . ref.c --ref pid.c");
    ran.exits(3).says("the reference gave two answers").never_says("WA");
}

#[test]
fn python_ends_as_it_does_when_fresh() {
    let endings = [
        "import atexit; atexit.register(print, total)",
        "out = open(1, 'w'); out.write(str(total))",
        "class Late:\n    def __del__(self, n=total): print(n)\nlate = Late()",
        "print(total); exit()",
        "import io, os\nclass Fast(io.IOBase):\n    held = ''\n    def write(self, text): self.held += text\n    def flush(self): os.write(1, self.held.encode()); self.held = ''\nsys.stdout = Fast(); print(total)",
        "def helper(): pass\nout = open(1, 'w'); out.write(str(total)); out.flush()",
        "import beside; assert __name__ == '__main__' and sys.argv == [__file__]; beside.show(total)",
        "import io; sys.stdout = io.TextIOWrapper(open(1, 'wb', closefd=False)); print(total)",
    ];
    let folder = sums::folder();
    folder.write("beside.py", "shown = []\ndef show(n): shown.append(n); print(*shown)");
    for ending in endings {
        folder.write(
            "sol.py",
            format!("import sys\ntotal = sum(map(int, open(0).read().split()))\n{ending}"),
        );
        assert!(started_warm(&sums::expect(&folder, "sol.py", "AC")), "{ending}");
    }
    assert!(!folder.path("__pycache__").exists());
    judge("sol.py", &sums::python_doing("print(18); sys.exit('why')"), "", "RE").says("why");
    judge("sol.py", &sums::python_doing("import atexit; atexit.register(print, 0)"), "", "WA");
}

#[test]
fn generators_get_their_own_seed_after_a_warm_start() {
    let rust = "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()); }";
    let folder = endless(("seed.rs", rust));
    folder.write("seed.py", "import sys\nprint(sys.argv[1])");
    folder.write("unseeded.py", "import random\nprint(random.random())");
    sums::compile(&folder, "gcc gen.c -o seed");
    for generator in ["gen.c", "seed", "seed.rs", "seed.py", "unseeded.py"] {
        let ran =
            folder.run(&format!("check . ref.c --gen {generator} --cases 60 --json -")).exits(0);
        assert_eq!(ran.json()["distinct"], 60, "{generator}");
    }
}

#[test]
fn a_commands_own_arguments_stay_as_they_are() {
    let folder = sums::folder();
    folder.write(
        "sol.py",
        "import sys\nassert sys.argv[1:] == ['a b', '']\nprint(sum(map(int, input().split())))",
    );
    for command in ["python3 sol.py 'a b' ''", "sh -c 'read a b; echo $((a $0 b))' +"] {
        assert!(started_warm(&sums::expect(&folder, &format!("-- {command}"), "AC")), "{command}");
    }
}

#[test]
fn about_one_case_in_32_starts_fresh() {
    let ran = endless(("unused", "")).run("check . ref.c --cases 3200 --json -").exits(0);
    assert!((3085..=3105).contains(&only(&ran)["warm_starts"].as_u64().unwrap()));
}

#[test]
fn a_mistake_that_rests_on_the_hash_seed_or_the_address_layout_shows() {
    let by_hash = ("sol.py", "print(int(hash('a') % 3 == 0))");
    let by_address = (
        "sol.c",
        "#include <stdio.h>\nint main() { int local; printf(\"%d\", (long)&local / 4096 % 3 == 0); }",
    );
    for solution in [by_hash, by_address] {
        endless(solution).run(&format!("check . {} --cases 2000", solution.0)).exits(1).says("WA");
    }
}

/// A warm program has the name of its parent.
const KNOWS_IF_WARM: &str = r#"#include <stdio.h>
#include <sys/prctl.h>
#include <string.h>
#include <unistd.h>
int main() {
    char path[64], ours[17] = "", parents[17] = "";
    sprintf(path, "/proc/%d/comm", getppid());
    if (fscanf(fopen(path, "r"), "%16s", parents) != 1 || prctl(PR_GET_NAME, ours)) return 1;
    printf("%d", !strcmp(ours, parents) == FAILS_WARM);
}"#;

#[test]
fn a_failure_of_warm_starts_alone_is_not_reported_and_the_run_goes_cold() {
    let source = KNOWS_IF_WARM.replace("FAILS_WARM", "1");
    let folder = endless(("odd.c", &source));
    (1..=9).for_each(|number| folder.write(&format!("tests/{number}.in"), ""));
    for arguments in ["odd.c", "ref.c --ref odd.c", "ref.c --ref odd.c --tests tests"] {
        let ran = folder.run(&format!("check . {arguments} --cases 100 -j 1 --json -")).exits(0);
        assert!(
            only(&ran.says("the rest of the run started fresh"))["warm_starts"].as_u64().unwrap()
                <= 1
        );
    }
}

#[test]
fn a_failure_of_fresh_starts_alone_is_found_late_in_a_run_too() {
    let source = KNOWS_IF_WARM.replace("FAILS_WARM", "0");
    let ran = endless(("odd.c", &source))
        .run("check . odd.c --cases 200 --keep-going --no-shrink --json -")
        .exits(1);
    let failures = only(&ran)["failures"].as_array().unwrap().clone();
    assert!(failures.iter().any(|failure| failure["index"].as_u64() > Some(160)));
}
