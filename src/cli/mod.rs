//! The command line. Only this module prints.

mod check;
mod describe;
mod expectations;
mod generate;
mod grade;
mod init;
mod inspect;
mod list;
mod options;
mod outcome;
mod output;
mod progress;
mod replay;
mod reports;
mod shrink;
mod suite;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use outcome::Outcome;

/// Generates test cases, and checks solutions against a reference.
///
/// PROBLEM is `snake`, `cube`, or a folder (such as `.`) that holds a problem of your own.
#[derive(Parser)]
#[command(
    name = "casesmith",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  casesmith check snake sol.cpp     stress a solution of a built-in problem
  casesmith check . sol.cpp         stress by input.spec or gen.*, against brute.*

Exit codes: 0 all is well, 1 a finding, 2 bad usage or an unusable file,
3 the problem's own programs broke, 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Gen(generate::Generate),
    Solve(inspect::Solve),
    Validate(inspect::Validate),
    Check(check::Check),
    Replay(replay::Replay),
    Shrink(shrink::Shrink),
    Show(inspect::Show),
    Describe(describe::Describe),
    Init(init::Init),
    Suite(suite::Suite),
    Grade(grade::Grade),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(casesmith completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that this process's arguments ask for.
pub fn main() -> ExitCode {
    crate::run::prepare_process();
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("CASESMITH_LOG", "off")).init();
    let result = match Cli::parse().command {
        Command::List(command) => command.run(),
        Command::Gen(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Validate(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Replay(command) => command.run(),
        Command::Shrink(command) => command.run(),
        Command::Show(command) => command.run(),
        Command::Describe(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::Suite(command) => command.run(),
        Command::Grade(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "casesmith", &mut script);
            output::data(&script).map(|()| Outcome::Fine)
        }
    };
    ExitCode::from(Outcome::settle(result) as u8)
}
