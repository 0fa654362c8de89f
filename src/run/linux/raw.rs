//! System calls that go straight to the kernel. Contest programs often define a `read` or `write`
//! of their own, which the stub would reach if it called libc by name.

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub enum Call {
    Read = 0,
    Write = 1,
    Close = 3,
    Getpid = 39,
    Wait4 = 61,
    Prctl = 157,
    ExitGroup = 231,
    Prlimit = 302,
    LandlockRestrictSelf = 446,
}

#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy)]
pub enum Call {
    Close = 57,
    Read = 63,
    Write = 64,
    ExitGroup = 94,
    Prctl = 167,
    Getpid = 172,
    Wait4 = 260,
    Prlimit = 261,
    LandlockRestrictSelf = 446,
}

/// The result, or minus the errno.
///
/// # Safety
/// The arguments must be as the call's manual page requires.
#[inline]
pub unsafe fn call(call: Call, [a, b, c, d]: [usize; 4]) -> isize {
    let result;
    // SAFETY: these are the registers of syscall(2); the rest is up to the caller.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        core::arch::asm!(
            "syscall", inlateout("rax") call as isize => result,
            in("rdi") a, in("rsi") b, in("rdx") c, in("r10") d,
            lateout("rcx") _, lateout("r11") _, options(nostack),
        );
        #[cfg(target_arch = "aarch64")]
        core::arch::asm!(
            "svc 0", in("x8") call as isize, inlateout("x0") a as isize => result,
            in("x1") b, in("x2") c, in("x3") d, options(nostack),
        );
    }
    result
}

/// Ends the process without running any of its handlers.
#[inline]
pub fn exit(code: usize) -> ! {
    loop {
        // SAFETY: the call takes an integer.
        unsafe { call(Call::ExitGroup, [code, 0, 0, 0]) };
    }
}
