//! Runs the real binary on real programs, in a folder of the test's own.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod kattis;
pub mod mistakes;
pub mod own;
pub mod processes;
pub mod suites;
pub mod sums;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_casesmith");

/// A file under `cases/`, quoted for [`Folder::run`].
pub fn case_file(name: &str) -> String {
    quote(cases().join(name))
}

pub fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")
}

pub fn quote(path: impl AsRef<Path>) -> String {
    shlex::try_quote(path.as_ref().to_str().unwrap()).unwrap().into_owned()
}

/// A working folder. Its name has a space and an accent, so every test covers those.
pub struct Folder {
    root: tempfile::TempDir,
    work: PathBuf,
}

impl Folder {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("tést ").tempdir().unwrap();
        for name in ["work", "tmp"] {
            fs::create_dir(root.path().join(name)).unwrap();
        }
        Self { work: root.path().join("work"), root }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.work.join(name)
    }

    /// Where casesmith makes its scratch folders.
    pub fn temporary(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    /// A file that starts with `#!` is made executable.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &bytes).unwrap();
        if bytes.as_ref().starts_with(b"#!") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        let path = self.path(name);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// Any program, in this folder, with the user's own cache and settings out of reach.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.work).stdin(Stdio::null());
        command.env("CASESMITH_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("XDG_CONFIG_HOME", self.path(".config")).env("TMPDIR", self.temporary());
        // The system's Python starts several times as fast as one behind a version manager.
        command.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
        command.env_remove("CLICOLOR_FORCE").env_remove("RUST_BACKTRACE");
        command
    }

    /// casesmith with `arguments`, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// A line of `sh`, in which `$CASESMITH` is the binary.
    pub fn shell(&self, line: &str) -> Ran {
        self.program("sh").args(["-c", line]).env("CASESMITH", BINARY).output().unwrap().into()
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

impl Ran {
    pub fn all(&self) -> String {
        format!("{}{}", self.err, self.out)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.all().contains(words), "expected {words:?} in:\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(!self.all().contains(words), "did not expect {words:?} in:\n{}", self.all());
        self
    }

    /// Standard output, after `--json -`.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error} in:\n{}", self.all()))
    }

    /// The entries of a JSON report's `solutions`.
    #[track_caller]
    pub fn solutions(&self) -> Vec<Value> {
        self.json()["solutions"].as_array().unwrap().clone()
    }
}
