//! The options that say how programs are run.

use std::path::PathBuf;
use std::time::Duration;

use crate::run::Confinement;
use crate::units;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Running programs")]
pub struct Settings {
    /// How many programs run at once [default: the cores available]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// CPU time for the problem's own programs [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub ref_time_limit: Option<Duration>,
    /// The most that a solution may print [default: the larger of 64M and twice the answer]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub output_limit: Option<u64>,
    /// Build C and C++ solutions with sanitizers and checked containers, at 5 times the limits
    #[arg(long)]
    pub sanitize: bool,
    /// Let programs read this folder or file too; repeatable
    #[arg(long, value_name = "DIR", value_parser = existing_path)]
    pub allow_read: Vec<PathBuf>,
    /// Let programs see this environment variable too; repeatable
    #[arg(long, value_name = "NAME")]
    pub allow_env: Vec<String>,
    /// Let programs read and write anywhere, use the network and signal other processes
    #[arg(long)]
    pub no_sandbox: bool,
    /// Start every program afresh, never from a copy held before `main`
    #[arg(long)]
    pub cold: bool,
}

impl Settings {
    /// The sandbox, unless it is turned off.
    pub fn confinement(&self) -> Option<Confinement> {
        let (readable, variables) = (self.allow_read.clone(), self.allow_env.clone());
        (!self.no_sandbox).then_some(Confinement { readable, variables })
    }
}

fn existing_path(text: &str) -> std::io::Result<PathBuf> {
    std::fs::metadata(text).map(|_| text.into())
}
