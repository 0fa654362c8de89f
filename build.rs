//! Compiles the stub that holds a program before `main`, so that using it needs no compiler.

use std::env;
use std::path::PathBuf;
use std::process::Command;

const STUB: &str = "src/run/linux/stub.rs";

fn main() {
    println!("cargo::rerun-if-changed={STUB}");
    for module in ["raw", "serve", "vary"] {
        println!("cargo::rerun-if-changed=src/run/linux/{module}.rs");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let library = ["--crate-type=cdylib", "--cfg=preloaded", "-Cstrip=symbols"];
    let object = ["--crate-type=lib", "--emit=obj", "-Ccodegen-units=1"];
    for (file, kind) in [("stub.so", library), ("stub.o", object)] {
        let mut rustc = Command::new(env::var_os("RUSTC").expect("cargo sets RUSTC"));
        rustc.args(["--edition=2024", "--crate-name=casesmith_stub", "-O", "-Cpanic=abort"]);
        rustc.arg("--target").arg(env::var_os("TARGET").expect("cargo sets TARGET"));
        if let Ok(linker) = env::var("RUSTC_LINKER") {
            rustc.arg(format!("-Clinker={linker}"));
        }
        let status = rustc.args(kind).arg(STUB).arg("-o").arg(out.join(file)).status();
        assert!(status.expect("rustc starts").success(), "{STUB} does not compile");
    }
}
