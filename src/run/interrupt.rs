//! Ctrl-C: work stops at the next look, so that the summary and the clean-up still happen.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Until this is called there is nothing to clean up, and a signal ends the process as usual.
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let hang_up = Some(SIGHUP).filter(|&signal| !super::linux::is_ignored(signal));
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
