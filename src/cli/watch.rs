//! `check --watch`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::outcome::Outcome;
use super::output;
use crate::files;
use crate::run::interrupt;

/// Looking at a few times costs nothing, and unlike inotify it works on shared and network folders.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Runs `job` now and after each change to `paths`, until interrupted.
pub fn repeat(paths: &[PathBuf], job: impl Fn() -> Result<Outcome>) -> Result<Outcome> {
    interrupt::catch();
    loop {
        let judged = state(paths);
        let result = job();
        interrupt::check()?;
        Outcome::settle(result);
        output::say("\nwaiting for a solution to be saved; Ctrl-C ends\n");
        // An editor may save in several steps, so a change counts once it has held still.
        let mut last = judged.clone();
        loop {
            std::thread::sleep(LOOK_EVERY);
            interrupt::check()?;
            let now = state(paths);
            if now != judged && now == last && !now.contains(&None) {
                break;
            }
            last = now;
        }
    }
}

fn state(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let files = paths
        .iter()
        .flat_map(|path| files::of_program(path).unwrap_or_else(|_| vec![path.clone()]));
    files
        .map(|file| file.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len()))))
        .collect()
}
