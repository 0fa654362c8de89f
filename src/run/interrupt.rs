//! Ctrl-C: work stops at the next look, so that the summary and the clean-up still happen.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Catches the signals. Until then there is nothing to clean up, and they end the process as usual.
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let hang_up = Some(SIGHUP).filter(|&signal| !is_ignored(signal));
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
            signal_hook::flag::register(signal, RAISED.clone()).expect("these can be caught");
        }
    });
}

pub fn raised() -> bool {
    RAISED.load(Relaxed)
}

pub fn check() -> Result<(), Interrupted> {
    if raised() { Err(Interrupted) } else { Ok(()) }
}

/// Whether we were started with `signal` ignored, as `nohup` does.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
