//! The system calls that the sandbox can refuse, and how a report words each.

use libc::*;

/// Who refuses a call, and when.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Always,
    /// Always, but a compiler is told that it worked: it only wants its output executable.
    QuietlyToCompilers,
    /// Unless this argument is 0, which stands for the caller itself.
    UnlessZero(u8),
    /// By a rule of its own in the seccomp filter, or by Landlock.
    Sometimes,
}

pub struct Forbidden {
    pub call: c_long,
    pub refusal: Refusal,
    /// Empty for calls that runtimes make by themselves and do without.
    pub attempt: &'static str,
    /// The argument that holds a path.
    pub path: Option<usize>,
}

pub fn all() -> Vec<Forbidden> {
    use Refusal::*;
    let mut all = Vec::new();
    let mut add = |refusal, attempt, path, calls: &[c_long]| {
        all.extend(calls.iter().map(|&call| Forbidden { call, refusal, attempt, path }));
    };
    add(Sometimes, "using the network", None, &[SYS_socket, SYS_socketpair]);
    add(Always, "using the local socket", Some(1), &[SYS_connect, SYS_bind]);
    add(Always, "", None, &[SYS_io_uring_setup]);
    let shared = [SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop];
    let queues = [SYS_semctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open];
    let keys = [SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl];
    add(Always, "using system-wide IPC or keys", None, &[&shared[..], &queues, &keys].concat());
    let kernel = [SYS_bpf, SYS_perf_event_open, SYS_unshare, SYS_setns, SYS_ioprio_set];
    add(Always, "a privileged system call", None, &kernel);

    let metadata = "changing the mode, owner or times of a file";
    add(QuietlyToCompilers, metadata, None, &[SYS_fchmod, SYS_fchmodat, SYS_utimensat]);
    add(Always, metadata, None, &[SYS_fchown, SYS_fchownat]);
    let set = [SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr];
    let remove = [SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr];
    add(Always, "changing the attributes of a file", None, &[set, remove].concat());

    let scheduling = "setting limits or priority by process ID";
    add(UnlessZero(0), scheduling, None, &[SYS_sched_setparam, SYS_sched_setscheduler]);
    add(UnlessZero(0), scheduling, None, &[SYS_sched_setaffinity, SYS_sched_setattr]);
    add(Sometimes, scheduling, None, &[SYS_prlimit64, SYS_setpriority]);
    let signals = [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_pidfd_send_signal];
    add(Sometimes, "signalling another process", None, &signals);
    let tracing = [SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev];
    add(Sometimes, "tracing another process", None, &tracing);

    add(Sometimes, "opening", Some(1), &[SYS_openat, SYS_openat2]);
    add(Sometimes, "creating", Some(1), &[SYS_mkdirat, SYS_mknodat]);
    add(Sometimes, "linking", Some(1), &[SYS_linkat]);
    add(Sometimes, "linking", Some(2), &[SYS_symlinkat]);
    add(Sometimes, "deleting", Some(1), &[SYS_unlinkat]);
    add(Sometimes, "moving", Some(1), &[SYS_renameat2]);
    add(Sometimes, "truncating", Some(0), &[SYS_truncate]);
    #[cfg(target_arch = "x86_64")]
    {
        add(QuietlyToCompilers, metadata, None, &[SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat]);
        add(Always, metadata, None, &[SYS_chown, SYS_lchown]);
        add(Sometimes, "opening", Some(0), &[SYS_open]);
        add(Sometimes, "creating", Some(0), &[SYS_creat, SYS_mkdir, SYS_mknod]);
        add(Sometimes, "linking", Some(0), &[SYS_link]);
        add(Sometimes, "linking", Some(1), &[SYS_symlink]);
        add(Sometimes, "deleting", Some(0), &[SYS_unlink, SYS_rmdir]);
        add(Sometimes, "moving", Some(0), &[SYS_rename]);
        add(Sometimes, "moving", Some(1), &[SYS_renameat]);
    }
    all
}
