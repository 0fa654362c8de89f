//! Turns what a user names (an executable, a source file, a folder or a command) into a program.

mod builder;
mod cache;
mod compile;
mod copies;
pub mod java;
mod language;
pub mod needs;
mod options;
mod own_files;
mod precompiled;
mod scripts;
mod source;
mod tool;

pub use builder::Builder;
pub use cache::{Cache, stamp};
pub use compile::CompileError;
pub use language::{Language, Languages, Syntax};
pub use options::{BuildOptions, Includes};
pub use scripts::has_scripts;
pub use source::{ProgramSource, Sources, is_executable};
pub use tool::first_line;
