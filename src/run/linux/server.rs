//! A worker's end of one launcher and its server.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::net::SendFlags;

use super::launcher::{self, FAILED, LaunchConfig, TRACED};
use super::serve::{ARGUMENT_BYTES, CANNOT_START, ENDED, READY};
use super::{descriptors, landlock};
use crate::run::outcome::Traced;

pub enum Message {
    /// The server, which has this process ID, takes requests.
    Ready(i32),
    Ended {
        status: ExitStatus,
        cpu: Duration,
        peak_kib: u64,
        left_processes: bool,
    },
    Traced(Traced),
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
    /// The variation of the last request.
    pub variation: u64,
}

impl Server {
    /// Starts a launcher for programs with these `standard` streams. An `environment` takes the
    /// place of our own.
    pub fn launch(
        config: &LaunchConfig,
        environment: Option<Vec<(OsString, OsString)>>,
        standard: [BorrowedFd; 3],
    ) -> Result<Self> {
        let (control, far_end) = descriptors::socket_pair()?;
        descriptors::send(&control, &standard)?;
        // This path holds even if the binary has been replaced since we started.
        let mut command = Command::new("/proc/self/exe");
        if let Some(environment) = environment {
            command.env_clear().envs(environment);
        }
        let launcher = command
            .arg0("casesmith")
            .args([launcher::FLAG, &serde_json::to_string(config)?])
            .stdin(Stdio::piped())
            .stdout(far_end)
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start a launcher")?;
        let confined = config.paths.is_some() && landlock::version() >= 1;
        let root = launcher.id() as i32;
        Ok(Self { root, launcher, control, confined, requests: 0, variation: 0 })
    }

    pub fn request(
        &mut self,
        arguments: &[OsString],
        file_limit: u64,
        variation: u64,
    ) -> Result<()> {
        let mut packet = [file_limit, self.confined.into(), variation, arguments.len() as u64]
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
        self.variation = variation;
        // If the server has died, its next message says so.
        let _ = rustix::net::send(&self.control, &packet, SendFlags::NOSIGNAL);
        Ok(())
    }

    /// The descriptor that is readable when [`Self::read_message`] would not block.
    pub fn messages(&self) -> BorrowedFd<'_> {
        self.control.as_fd()
    }

    pub fn read_message(&self) -> Message {
        let mut packet = [0; 2048];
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
            TRACED => serde_json::from_str(&text()).map_or(Message::HungUp, Message::Traced),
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
    /// Waits until no process of the program's is left.
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.launcher.wait();
    }
}
