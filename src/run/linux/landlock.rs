//! Landlock: no reading or writing outside given paths, and no signalling or tracing of outsiders.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use landlock::{
    ABI, AccessFs, BitFlags, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, make_bitflags,
    path_beneath_rules,
};
use serde::{Deserialize, Serialize};

/// The paths that a program may use, each with all that is below it.
#[derive(Default, Serialize, Deserialize)]
pub struct Paths {
    pub writable: Vec<OsString>,
    pub readable: Vec<OsString>,
    /// Folders whose names it may list.
    pub listable: Vec<OsString>,
}

/// The kernel's Landlock ABI, which is below 1 if it has none.
pub fn version() -> i64 {
    const ASK_VERSION: libc::c_long = 1;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) }
}

pub fn gaps(version: i64) -> Vec<&'static str> {
    if version < 1 {
        return vec![
            "Landlock (Linux 5.13), so programs can read and write any file, and signal and trace processes",
        ];
    }
    let pieces = [
        (3, "Landlock's truncate right (Linux 6.2), so programs can empty files"),
        (6, "Landlock's signal scope (Linux 6.12), so programs can signal other processes"),
    ];
    pieces.into_iter().filter(|&(needed, _)| version < needed).map(|(_, gap)| gap).collect()
}

const SCOPES: BitFlags<Scope> = make_bitflags!(Scope::{Signal | AbstractUnixSocket});

/// Makes as much of the rules as the kernel can enforce, or `None` if it has no Landlock.
pub fn ruleset(paths: &Paths) -> anyhow::Result<Option<OwnedFd>> {
    let reading = AccessFs::ReadFile | AccessFs::ReadDir;
    let all = AccessFs::from_write(ABI::V6) | reading;
    let in_folders = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let ruleset = Ruleset::default()
        .handle_access(all)?
        .scope(SCOPES)?
        .create()?
        .add_rules(path_beneath_rules(&paths.writable, in_folders))?
        .add_rules(path_beneath_rules(&paths.readable, reading))?
        .add_rules(path_beneath_rules(&paths.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(["/dev/null"], all))?;
    Ok(ruleset.into())
}

/// Makes rules that add nothing but a domain, from which a program cannot signal or trace its
/// server. Entering them costs less than entering all the rules again.
pub fn inner_ruleset() -> anyhow::Result<Option<OwnedFd>> {
    // Every domain refuses moves between folders unless it allows them itself.
    let moving = AccessFs::Refer | AccessFs::MakeBlock;
    let ruleset = Ruleset::default()
        .handle_access(moving)?
        .scope(SCOPES)?
        .create()?
        .add_rules(path_beneath_rules(["/"], moving))?;
    Ok(ruleset.into())
}

pub fn enter(ruleset: &OwnedFd) -> io::Result<()> {
    let fd = libc::c_long::from(ruleset.as_raw_fd());
    // SAFETY: the call takes two integers.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, fd, 0usize) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(test)]
mod tests {
    use super::gaps;

    #[test]
    fn each_missing_piece_is_named() {
        assert!(gaps(-1)[0].starts_with("Landlock (Linux 5.13)"));
        assert_eq!(gaps(2).len(), 2);
        assert!(matches!(gaps(4)[..], [gap] if gap.contains("signal scope")));
        assert!(gaps(6).is_empty());
    }
}
