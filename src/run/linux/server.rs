//! A worker's end of one launcher and its server.

use std::ffi::OsString;
use std::io::{self, IoSlice, Write};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{
    AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};

use super::launcher::{self, FAILED, Orders, REFUSED};
use super::serve::{ARGUMENT_BYTES, CANNOT_START, ENDED, READY};
use super::streams::Streams;

pub enum Message {
    /// The server, which has this process ID, takes requests.
    Ready(i32),
    Ended {
        status: ExitStatus,
        cpu: Duration,
        peak_kib: u64,
        left_processes: bool,
    },
    /// The sandbox refused a traced program this.
    Refused(String),
    Failed(String),
    HungUp,
}

pub struct Server {
    launcher: Child,
    control: OwnedFd,
    confined: bool,
    /// The process whose descendants are the program.
    pub root: i32,
    pub requests: u32,
}

impl Server {
    pub fn launch(orders: &Orders, streams: &Streams) -> Result<Self> {
        let kind = SocketType::SEQPACKET;
        let (control, far_end) =
            rustix::net::socketpair(AddressFamily::UNIX, kind, SocketFlags::CLOEXEC, None)?;
        let standard = streams.standard();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(&standard));
        rustix::net::sendmsg(&control, &[IoSlice::new(&[0])], &mut rights, SendFlags::empty())?;
        // This path holds even if the binary has been replaced since we started.
        let launcher = Command::new("/proc/self/exe")
            .arg0("casesmith")
            .args([launcher::FLAG, &serde_json::to_string(orders)?])
            .stdin(Stdio::piped())
            .stdout(far_end)
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start a launcher")?;
        let confined = orders.writable.is_some() && super::landlock::version() >= 1;
        Ok(Self { root: launcher.id() as i32, launcher, control, confined, requests: 0 })
    }

    pub fn request(&mut self, arguments: &[OsString], file_limit: u64) -> Result<()> {
        let mut packet = [file_limit, self.confined.into(), arguments.len() as u64]
            .map(u64::to_ne_bytes)
            .concat();
        let header = packet.len();
        for argument in arguments {
            packet.extend(argument.as_bytes());
            packet.push(0);
        }
        let fits = packet.len() - header <= ARGUMENT_BYTES;
        ensure!(fits, "a program's arguments may take at most {ARGUMENT_BYTES} bytes");
        self.requests += 1;
        // If the server has died, `receive` says so.
        let _ = rustix::net::send(&self.control, &packet, SendFlags::NOSIGNAL);
        Ok(())
    }

    /// Waits up to `patience` for a message; it returns early, too, after draining some errors.
    pub fn receive(&self, streams: &mut Streams, patience: Duration) -> Result<Option<Message>> {
        let errors = streams.errors_ready();
        let mut watched =
            [PollFd::new(&self.control, PollFlags::IN), PollFd::new(&errors, PollFlags::IN)];
        match poll(&mut watched, Some(&Timespec::try_from(patience)?)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [has_message, has_errors] = watched.map(|fd| !fd.revents().is_empty());
        if has_errors {
            streams.drain_errors();
        }
        Ok(has_message.then(|| self.read_message()))
    }

    fn read_message(&self) -> Message {
        let mut packet = [0; 1024];
        let length = rustix::io::read(&self.control, &mut packet).unwrap_or(0);
        let word = |at: usize| i64::from_ne_bytes(packet.as_chunks().0[at]);
        let text = || String::from_utf8_lossy(&packet[8..length]).into_owned();
        match word(0) {
            READY => Message::Ready(word(1) as i32),
            ENDED => Message::Ended {
                status: ExitStatus::from_raw(word(1) as i32),
                cpu: Duration::from_micros(word(2) as u64),
                peak_kib: word(3) as u64,
                left_processes: word(4) != 0,
            },
            CANNOT_START => {
                Message::Failed(io::Error::from_raw_os_error(word(1) as i32).to_string())
            }
            REFUSED => Message::Refused(text()),
            FAILED => Message::Failed(text()),
            _ => Message::HungUp,
        }
    }

    /// Tells the launcher to kill everything below it, without waiting for that.
    pub fn dismiss(&mut self) {
        if let Some(mut lifeline) = self.launcher.stdin.take() {
            let _ = lifeline.write_all(&[0]);
        }
    }
}

impl Drop for Server {
    /// No process of the program's is left when this returns.
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.launcher.wait();
    }
}
