//! Serves C's `tmpfile()` from the scratch folder.
//!
//! glibc makes that file in `/tmp` whatever `TMPDIR` says, and Landlock cannot allow it without
//! opening all of `/tmp`. So the kernel passes each request for a nameless file to the launcher,
//! as seccomp_unotify(2) describes.

use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::path::Path;

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET, BPF_W};

/// The bit of `O_TMPFILE` that `O_DIRECTORY` lacks.
const NAMELESS: u32 = (libc::O_TMPFILE & !libc::O_DIRECTORY) as u32;
/// Where `struct seccomp_data` has the low half of the third argument, on a little-endian machine.
const FLAGS_OFFSET: u32 = 32;

/// Makes such requests of this process and its descendants wait for [`answer`] on the descriptor
/// returned. It gives `None` where the kernel cannot, or a container listens already.
pub fn divert() -> Option<OwnedFd> {
    let step = |code: u32, k, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut steps = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ | BPF_K, libc::SYS_openat as u32, 3),
        step(BPF_LD | BPF_W | BPF_ABS, FLAGS_OFFSET, 0),
        step(BPF_JMP | BPF_JSET | BPF_K, NAMELESS, 1),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_USER_NOTIF, 0),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // SAFETY: the filter outlives the call, and a result of 0 or more is a new descriptor.
    unsafe {
        let listener = libc::syscall(libc::SYS_seccomp, mode as usize, flags, &raw const filter);
        (listener >= 0).then(|| OwnedFd::from_raw_fd(listener as i32))
    }
}

/// Answers one waiting request with a nameless file in `scratch`.
pub fn answer(listener: &OwnedFd, scratch: &Path) {
    let listener = listener.as_raw_fd();
    // SAFETY: each request gets the struct that its manual page names, and zeroes are a valid one.
    unsafe {
        let mut request: libc::seccomp_notif = std::mem::zeroed();
        if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) < 0 {
            return;
        }
        let given = tempfile::tempfile_in(scratch).map_or(-1, |file| {
            let addition = libc::seccomp_notif_addfd {
                id: request.id,
                flags: 0,
                srcfd: file.as_raw_fd() as u32,
                newfd: 0,
                newfd_flags: request.data.args[2] as u32 & libc::O_CLOEXEC as u32,
            };
            libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw const addition)
        });
        let (val, error) = if given < 0 { (0, -libc::EOPNOTSUPP) } else { (given.into(), 0) };
        let reply = libc::seccomp_notif_resp { id: request.id, val, error, flags: 0 };
        libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const reply);
    }
}
