//! A problem is a set of roles that exchange bytes. Loaders make one from a built-in problem, a
//! folder or a package, and nothing above them asks which it was.

mod builtin;
mod comparer;
pub mod config;
mod definition;
pub mod described;
mod folder;
mod groups;
mod kattis;
mod overrides;
mod programs;
pub mod registry;
mod role_files;
mod role_program;
pub mod roles;
mod schedule;
mod spelling;
pub mod test_files;

pub use comparer::Comparer;
pub use definition::{NamedFiles, Problem, Sample, SampleData, Statement, Timing};
pub use groups::Groups;
pub use overrides::Overrides;
pub use role_program::{Protocol, RoleKind, RoleProgram};
pub use schedule::Schedule;

pub use programs::{ProgramChecker, ProgramValidator};

#[cfg(test)]
pub use programs::ProgramReference;
