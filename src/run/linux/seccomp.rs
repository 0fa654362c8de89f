//! seccomp: what Landlock does not cover, namely the network, files' metadata and shared IPC.

use std::collections::BTreeMap;

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::forbidden::{self, Forbidden, Refusal};

/// `fchmodat2`. From here on calls seem not to exist, so that a newer kernel opens no new way
/// round the filter. That covers the x32 numbers too.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// Requests that only ask about a descriptor, or set its own flags.
const HARMLESS_IOCTLS: [libc::Ioctl; 8] = [
    libc::TCGETS,
    libc::TCGETS2,
    libc::TIOCGWINSZ,
    libc::TIOCGPGRP,
    libc::FIONREAD,
    libc::FIONBIO,
    libc::FIOCLEX,
    libc::FIONCLEX,
];

pub fn is_available() -> bool {
    // SAFETY: the call takes no pointers.
    unsafe { libc::prctl(libc::PR_GET_SECCOMP) >= 0 }
}

pub fn filter(is_compiler: bool) -> anyhow::Result<BpfProgram> {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    // seccompiler knows one action for all its rules, so the other two are written out.
    let answer = |test, call, errno: i32| {
        [
            step(BPF_JMP | test | BPF_K, call, 1),
            step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | errno as u32, 0),
        ]
    };
    let mut program = vec![step(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    program.extend(answer(BPF_JGE, FIRST_UNKNOWN_CALL, libc::ENOSYS));

    let mut rules = BTreeMap::new();
    for Forbidden { call, refusal, .. } in forbidden::all() {
        match refusal {
            Refusal::Sometimes => {}
            Refusal::QuietlyToCompilers if is_compiler => {
                program.extend(answer(BPF_JEQ, call as u32, 0))
            }
            Refusal::Always | Refusal::QuietlyToCompilers => rules.extend([(call, vec![])]),
            Refusal::UnlessZero(at) => rules.extend([(call, vec![when([(at, Ne, 0)])?])]),
        }
    }
    rules.insert(libc::SYS_prlimit64, vec![when([(0, Ne, 0)])?]);
    rules.insert(libc::SYS_setpriority, vec![when([(0, Ne, 0)])?, when([(1, Ne, 0)])?]);
    rules.insert(libc::SYS_ioctl, vec![when(HARMLESS_IOCTLS.map(|request| (1, Ne, request)))?]);
    // A local stream socket reaches nothing without `connect`, but a datagram socket needs none.
    let of_kind = |kind: i32| when([(1, MaskedEq(0xF), kind as u64)]);
    let not_local = when([(0, Ne, libc::AF_UNIX as u64)])?;
    let reaching = vec![not_local, of_kind(libc::SOCK_DGRAM)?, of_kind(libc::SOCK_RAW)?];
    rules.extend([libc::SYS_socket, libc::SYS_socketpair].map(|call| (call, reaching.clone())));

    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    let known = SeccompFilter::new(rules, SeccompAction::Allow, refuse, architecture)?;
    program.extend(BpfProgram::try_from(known)?);
    Ok(program)
}

/// A rule that matches when all the conditions hold, each on an argument's low 32 bits.
fn when<const N: usize>(all: [(u8, SeccompCmpOp, u64); N]) -> anyhow::Result<SeccompRule> {
    let conditions = all
        .into_iter()
        .map(|(at, test, value)| SeccompCondition::new(at, SeccompCmpArgLen::Dword, test, value));
    Ok(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?)
}
