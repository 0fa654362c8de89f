//! The three standard streams that a lane's programs use in turn.
//!
//! Input and output are files in memory, so no program ever blocks on them. Errors go through a
//! pipe, since the limit on file size would kill a program that logs a lot.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};

/// How much is kept from each end of standard error.
const KEPT: usize = 8 << 10;

pub struct StreamFiles {
    input: File,
    output: File,
    errors_in: PipeWriter,
    errors_out: PipeReader,
    errors: Vec<u8>,
    dropped: usize,
    buffer: Box<[u8]>,
}

impl StreamFiles {
    pub fn new() -> io::Result<Self> {
        let (errors_out, errors_in) = io::pipe()?;
        fcntl_setfl(&errors_out, OFlags::NONBLOCK)?;
        Ok(Self {
            input: memfd_create("input", MemfdFlags::CLOEXEC)?.into(),
            output: memfd_create("output", MemfdFlags::CLOEXEC)?.into(),
            errors_in,
            errors_out,
            errors: Vec::new(),
            dropped: 0,
            buffer: vec![0; 64 << 10].into(),
        })
    }

    /// Descriptors 0, 1 and 2 of a program.
    pub fn standard(&self) -> [BorrowedFd<'_>; 3] {
        [self.input.as_fd(), self.output.as_fd(), self.errors_in.as_fd()]
    }

    pub fn errors_ready(&self) -> BorrowedFd<'_> {
        self.errors_out.as_fd()
    }

    /// Loads `input`, and clears all that the last program left, even the flags that it set.
    pub fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        for stream in self.standard() {
            fcntl_setfl(stream, OFlags::empty())?;
        }
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
        self.output.set_len(0)?;
        self.output.rewind()
    }

    /// Whether the last program left all of a non-empty input unread.
    pub fn input_is_unread(&mut self) -> io::Result<bool> {
        Ok(self.input.stream_position()? == 0 && self.input.metadata()?.len() > 0)
    }

    pub fn output_len(&self) -> io::Result<u64> {
        Ok(rustix::fs::fstat(&self.output)?.st_size as u64)
    }

    pub fn output(&self) -> &File {
        &self.output
    }

    /// Reads one pipeful of errors, if there is any.
    pub fn drain_errors(&mut self) -> bool {
        let Ok(length) = self.errors_out.read(&mut self.buffer) else { return false };
        self.errors.extend(&self.buffer[..length]);
        let surplus = self.errors.len().saturating_sub(2 * KEPT);
        if surplus > 0 {
            self.errors.drain(KEPT..KEPT + surplus);
            self.dropped += surplus;
        }
        length > 0
    }

    /// The start and the end of what a program that has now ended wrote to standard error.
    pub fn take_errors(&mut self) -> Vec<u8> {
        while self.drain_errors() {}
        let dropped = std::mem::take(&mut self.dropped);
        if dropped > 0 {
            self.errors.splice(KEPT..KEPT, format!("\n[{dropped} bytes left out]\n").into_bytes());
        }
        std::mem::take(&mut self.errors)
    }
}

/// Reads the first `length` bytes of `file`, wherever its position is.
pub fn read_start(file: &File, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    while (bytes.len() as u64) < length {
        let offset = bytes.len() as u64;
        if rustix::io::pread(file, rustix::buffer::spare_capacity(&mut bytes), offset)? == 0 {
            break;
        }
    }
    Ok(bytes)
}
