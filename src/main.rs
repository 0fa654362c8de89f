//! The `casesmith` binary.

fn main() -> std::process::ExitCode {
    casesmith::cli::main()
}
