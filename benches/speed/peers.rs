//! Cases per second, side by side with `stressed` and `toster`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Folder, Ran, cases, quote};
use crate::{median, timed};

const ROUNDS: usize = 3;
const AUDITED_CASES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Peer {
    Stressed,
    Toster,
}

#[derive(Clone, Copy)]
struct Work {
    name: &'static str,
    peer: Peer,
    cases: usize,
    /// Names the generator and the solution, which is also the reference.
    problem: &'static str,
    /// For the builds that the peer gets, and casesmith too unless it is given sources.
    flags: &'static str,
    /// casesmith's arguments.
    ours: &'static str,
    solution: &'static str,
}

const OWN: Work = Work {
    name: "Own problem, three dynamic C++ binaries",
    peer: Peer::Stressed,
    cases: 3000,
    problem: "sum",
    flags: "",
    ours: ". --seed 1 --gen gen --ref ref",
    solution: "sol",
};
/// The accepted solutions use only stdio, where most contestants' load libstdc++.
const BUILT_IN: Work = Work { cases: 4000, flags: "-include iostream", ..OWN };
const STORED: Work = Work { peer: Peer::Toster, cases: 4000, ours: "bare --tests tests", ..OWN };

const WORKS: [Work; 9] = [
    Work {
        name: "Built-in snake, 5 games, dynamic C++ binary",
        problem: "snake",
        ours: "snake --seed 1 --size 5",
        ..BUILT_IN
    },
    Work {
        name: "Built-in cube, N = 5, dynamic C++ binary",
        problem: "cube",
        ours: "cube --seed 1 --size 5",
        ..BUILT_IN
    },
    Work {
        name: "Built-in cube, N = 5, a binary without libstdc++",
        problem: "cube",
        ours: "cube --seed 1 --size 5",
        ..OWN
    },
    OWN,
    Work {
        name: "Own problem, three C++ sources, builds cached; the peer on static builds",
        flags: "-static",
        ours: ". --seed 1 --gen gen.cpp --ref ref.cpp",
        solution: "sol.cpp",
        ..OWN
    },
    Work { name: "Own problem, Python solution", cases: 1500, solution: "sol.py", ..OWN },
    Work { name: "Stored tests, dynamic C++ binary", ..STORED },
    Work { name: "Stored tests, static binary", flags: "-static", ..STORED },
    Work { name: "Outputs of 10 MB", cases: 100, problem: "flood", ..OWN },
];

pub fn compare(word: &str) {
    println!(
        "| Work | Peer | Its cases/s | casesmith's | Ratio |\n| --- | --- | --- | --- | --- |"
    );
    for work in WORKS.iter().filter(|work| work.name.contains(word)) {
        let audited = Work { cases: AUDITED_CASES, ..*work };
        let folder = audited.lay_out(true);
        audited.audit(&folder, || audited.peer_command(&folder));
        audited.audit(&folder, || audited.our_command(&folder, "--no-sandbox --no-shrink"));
        let folder = work.lay_out(false);
        Work { cases: 1, ..*work }.our_command(&folder, "").output().unwrap();

        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (seconds, ran) = timed(&mut work.peer_command(&folder));
            assert!(work.passed(&ran), "{}", ran.all());
            theirs.push(work.cases as f64 / seconds);
            let (seconds, ran) = timed(&mut work.our_command(&folder, "--json -"));
            assert_eq!(ran.exits(0).solutions()[0]["cases"], work.cases);
            ours.push(work.cases as f64 / seconds);
        }
        let (theirs, ours) = (median(theirs), median(ours));
        println!(
            "| {} | {} | {theirs:.0} | {ours:.0} | {:.1}x |",
            work.name,
            work.peer.release().0,
            ours / theirs
        );
    }
}

fn program(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed/programs").join(name);
    std::fs::read_to_string(path).unwrap()
}

impl Peer {
    fn release(self) -> (&'static str, &'static str) {
        match self {
            Self::Stressed => ("stressed", "1.1.2"),
            Self::Toster => ("toster", "1.2.2"),
        }
    }

    fn installed(self) -> PathBuf {
        let (name, version) = self.release();
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
        let binary = root.join("bin").join(name);
        if !binary.exists() {
            let mut install = Command::new(env!("CARGO"));
            install.args(["install", name, "--version", version, "--root"]).arg(&root);
            // toster's build script would put a helper in the user's own bin folder.
            assert!(install.env("XDG_BIN_HOME", root.join("bin")).status().unwrap().success());
        }
        binary
    }
}

impl Work {
    fn source(&self) -> String {
        let accepted = std::fs::read_to_string(cases().join(self.problem).join("accepted.cpp"));
        accepted.unwrap_or_else(|_| program(&format!("{}.cpp", self.problem)))
    }

    fn compile(&self, folder: &Folder, name: &str, source: String) {
        folder.write(&format!("{name}.cpp"), source);
        folder.shell(&format!("g++ -O2 {} {name}.cpp -o {name}", self.flags)).exits(0);
    }

    fn lay_out(&self, audited: bool) -> Folder {
        let owned = Folder::new();
        let folder = &owned;
        let generator = self.problem.replace("flood", "sum");
        self.compile(folder, "gen", program(&format!("{generator}_gen.cpp")));
        self.compile(folder, "ref", self.source());
        if self.peer == Peer::Toster {
            let write =
                format!("\"$CASESMITH\" gen {} --cases {} --out tests", OWN.ours, self.cases);
            folder.shell(&format!("mkdir bare && {write}")).exits(0);
        }
        let audit = |name| if audited { program(name) } else { String::new() };
        self.compile(folder, "sol", audit("audit.h") + &self.source());
        folder.write(
            "sol.py",
            format!("#!/usr/bin/python3\n{}{}", audit("audit.py"), program("sum.py")),
        );
        owned
    }

    fn our_command(&self, folder: &Folder, more: &str) -> Command {
        let Self { ours, solution, cases, .. } = self;
        folder.command(&format!("check {ours} {solution} --cases {cases} {more}"))
    }

    fn peer_command(&self, folder: &Folder) -> Command {
        let solution = quote(folder.path(self.solution.trim_end_matches(".cpp")));
        let arguments = match self.peer {
            Peer::Stressed => format!(
                "-s ./gen -c ./ref {solution} -n {} --no-progress --diff-mode none",
                self.cases
            ),
            Peer::Toster => format!("--io tests --out-ext .ans {solution}"),
        };
        let mut command = folder.program(self.peer.installed());
        command.args(shlex::split(&arguments).unwrap());
        command
    }

    fn passed(&self, ran: &Ran) -> bool {
        let signs = ["Tests passed!".into(), format!("{} correct", self.cases), "AC ".into()];
        ran.code == Some(0) && signs.iter().any(|sign: &String| ran.out.contains(sign))
    }

    /// The solution must be run on every case, and a wrong answer to the last one must be noticed.
    fn audit(&self, folder: &Folder, command: impl Fn() -> Command) {
        let run = |planted: &str| {
            folder.write("log", "");
            let mut command = command();
            Ran::from(
                command
                    .env("AUDIT_LOG", folder.path("log"))
                    .env("PLANTED", planted)
                    .output()
                    .unwrap(),
            )
        };
        let clean = run("");
        assert!(self.passed(&clean), "{}", clean.all());
        let log = folder.read("log");
        let distinct = log.lines().collect::<HashSet<_>>().len();
        // toster starts the solution once more, to see that it can.
        assert!(
            (self.cases..=self.cases + 1).contains(&log.lines().count())
                && distinct > self.cases * 9 / 10,
            "{}",
            self.name
        );
        assert!(!self.passed(&run(log.lines().next_back().unwrap())), "{}", self.name);
    }
}
