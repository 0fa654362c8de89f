//! Exported validators, compiled together into one program.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Validators {
    folder: PathBuf,
}

impl Validators {
    /// Each source gets a namespace, and the program's argument says which of them runs.
    pub fn build(name: &str, sources: &[String]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("validators-{name}"));
        fs::create_dir_all(&folder).unwrap();
        let includes = sources[0].lines().filter(|line| line.starts_with("#include"));
        let mut program = String::from_iter(includes.map(|line| format!("{line}\n")));
        let mut mains = String::new();
        for (number, source) in sources.iter().enumerate() {
            program += &format!("namespace v{number} {{\n{source}}}\n");
            mains += &format!("v{number}::main, ");
        }
        program += &format!("int (*mains[])() = {{{mains}}};\n");
        program += "int main(int, char** words) { return mains[atoi(words[1])](); }\n";
        fs::write(folder.join("all.cpp"), program).unwrap();
        // With `-ftrapv`, an overflow ends the program.
        let flags = ["-std=c++17", "-O0", "-Wall", "-Werror", "-ftrapv", "all.cpp", "-o", "all"];
        let built = Command::new("g++").args(flags).current_dir(&folder).output().unwrap();
        assert!(built.status.success(), "{:.4000}", String::from_utf8_lossy(&built.stderr));
        Self { folder }
    }

    pub fn run(&self, number: usize, input: &[u8]) -> Output {
        let path = self.folder.join("input");
        fs::write(&path, input).unwrap();
        let mut command = Command::new(self.folder.join("all"));
        command.arg(number.to_string()).stdin(File::open(path).unwrap()).output().unwrap()
    }
}
