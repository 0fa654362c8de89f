//! The problem of the verdict tests: add two numbers. A program misbehaves on the last test only,
//! which is late enough to start warm.

use serde_json::Value;

use super::{Folder, Ran};

/// The first number of the last test.
pub const LAST: u64 = 8;

pub fn folder() -> Folder {
    let folder = Folder::new();
    for number in 1..=LAST {
        folder.write(&format!("tests/{number}.in"), format!("{number} 10\n"));
        folder.write(&format!("tests/{number}.ans"), format!("{}\n", number + 10));
    }
    folder
}

/// A right solution in C that first does `deed` on the last test.
pub fn c_doing(deed: &str) -> String {
    let headers =
        "assert errno fcntl pthread signal stdio stdlib string time unistd sys/mman sys/wait";
    let includes: String =
        headers.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
    let (before, deed) = deed.split_once("MAIN").unwrap_or(("", deed));
    format!(
        "#define _GNU_SOURCE\n{includes}{before}\nint main() {{
            long a, b;
            if (scanf(\"%ld %ld\", &a, &b) != 2) return 9;
            if (a == {LAST}) {{ {deed} }}
            printf(\"%ld\\n\", a + b);
        }}\n"
    )
}

/// The same in Python; `deed` is not indented.
pub fn python_doing(deed: &str) -> String {
    let deed = deed.replace('\n', "\n    ");
    format!(
        "import os, sys\na, b = map(int, input().split())\nif a == {LAST}:\n    {deed}\nprint(a + b)\n"
    )
}

pub fn check(folder: &Folder, arguments: &str) -> Ran {
    folder.run(&format!("check . --tests tests --json - {arguments}"))
}

/// Asserts the verdict with and without warm starts, and returns the warm run.
#[track_caller]
pub fn expect(folder: &Folder, arguments: &str, verdict: &str) -> Ran {
    let [_, warm] = ["--cold", ""].map(|mode| {
        let ran = check(folder, &format!("{mode} {arguments}")).exits(i32::from(verdict != "AC"));
        let solution = only(&ran);
        assert_eq!(
            (&solution["verdict"], &solution["cases"]),
            (&verdict.into(), &LAST.into()),
            "{}",
            ran.all()
        );
        assert!(mode.is_empty() || solution["warm_starts"] == 0);
        ran.never_says("the rest of the run started fresh").never_says("flaky:")
    });
    warm
}

/// [`expect`] for one source file.
#[track_caller]
pub fn judge(name: &str, source: &str, options: &str, verdict: &str) -> Ran {
    let folder = folder();
    folder.write(name, source);
    expect(&folder, &format!("{name} {options}"), verdict)
}

#[track_caller]
pub fn only(ran: &Ran) -> Value {
    ran.solutions().remove(0)
}

#[track_caller]
pub fn started_warm(ran: &Ran) -> bool {
    only(ran)["warm_starts"].as_u64().unwrap() > 0
}

/// Builds with the system's compiler, as a user who brings an executable does.
#[track_caller]
pub fn compile(folder: &Folder, command: &str) {
    folder.shell(command).exits(0);
}
