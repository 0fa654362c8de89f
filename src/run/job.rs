//! One run to make.

use std::ffi::OsString;
use std::os::fd::BorrowedFd;

use super::program::Program;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Forked from a copy held before `main` where that is safe, and otherwise fresh. `variation`
    /// decides what a fresh start leaves to chance: addresses, and the garbage on the stack.
    Warm {
        variation: u64,
    },
    Fresh,
    /// Fresh, with its system calls followed, which is slow.
    Traced,
}

/// A program's standard input and output.
#[derive(Clone, Copy)]
pub enum Streams<'a> {
    /// It reads these bytes, and its output is collected.
    Batch(&'a [u8]),
    /// It talks to another program. It holds both ends until it has ended.
    #[cfg_attr(not(test), expect(dead_code, reason = "no problem type is interactive"))]
    Pipes { input: BorrowedFd<'a>, output: BorrowedFd<'a> },
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub start: Start,
    pub arguments: &'a [OsString],
    pub streams: Streams<'a>,
    pub output_limit: u64,
    /// Files to put in its scratch folder first. A name that ends with `/` is a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Whether the paths of `files` are passed before `arguments`.
    pub files_are_arguments: bool,
    /// A file of the scratch folder that stands for its output, if it writes one.
    pub output_file: Option<&'a str>,
    /// A file of the scratch folder whose start is added to its standard error.
    pub message_file: Option<&'a str>,
}

impl<'a> Job<'a> {
    /// Makes a job that starts fresh, with no arguments and no input.
    pub fn new(program: &'a Program, output_limit: u64) -> Self {
        Self {
            program,
            start: Start::Fresh,
            arguments: &[],
            streams: Streams::Batch(&[]),
            output_limit,
            files: &[],
            files_are_arguments: false,
            output_file: None,
            message_file: None,
        }
    }
}
