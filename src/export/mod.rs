//! A suite as the files that a judge takes, and their way to disk.

mod archive;
mod bundle;
pub mod destination;
mod exporter;
mod generated;
mod java;
mod kattis;
mod package;
mod polygon;
mod stage;
mod statement;
mod trial;

pub use exporter::Exporter;
pub use generated::GeneratedFolder;
