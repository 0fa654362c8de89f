//! Landlock: no writing outside given folders, and no signalling or tracing of outsiders.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use landlock::{
    ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

/// The kernel's Landlock ABI; below 1 if it has none.
pub fn version() -> i64 {
    const ASK_VERSION: libc::c_long = 1;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) }
}

pub fn gaps(version: i64) -> Vec<&'static str> {
    if version < 1 {
        return vec![
            "Landlock (Linux 5.13), so programs can write files and signal and trace processes",
        ];
    }
    let pieces = [
        (3, "Landlock's truncate right (Linux 6.2), so programs can empty files"),
        (6, "Landlock's signal scope (Linux 6.12), so programs can signal other processes"),
    ];
    pieces.into_iter().filter(|&(needed, _)| version < needed).map(|(_, gap)| gap).collect()
}

/// As much of the rules as the kernel can enforce; `None` if it has no Landlock.
pub fn ruleset(writable: &[OsString]) -> anyhow::Result<Option<OwnedFd>> {
    let writing = AccessFs::from_write(ABI::V6);
    let in_folders = writing & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let ruleset = Ruleset::default()
        .handle_access(writing)?
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()?
        .add_rules(path_beneath_rules(writable, in_folders))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))?;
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
