//! Finding the processes that one test's casesmith started, and waiting for things to happen.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

use super::Folder;

/// The IDs of live processes that have this folder's `TMPDIR`, or one below it.
pub fn of(folder: &Folder) -> Vec<u32> {
    let mark = [b"TMPDIR=", folder.temporary().as_os_str().as_bytes()].concat();
    let all = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let is_marked = |pid: &u32| {
        let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|entry| entry.starts_with(&mark))
    };
    all.filter(is_marked).collect()
}

pub fn nothing_is_left(folder: &Folder) -> bool {
    of(folder).is_empty() && fs::read_dir(folder.temporary()).unwrap().next().is_none()
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
