//! Settings of our own process that only affect speed.

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// Lets the allocator keep large buffers; otherwise each big output pays for new pages.
pub fn reuse_large_buffers() {
    // SAFETY: `mallopt` takes two integers.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
    }
}

/// The cores that this thread may run on.
pub fn cores() -> Vec<usize> {
    let allowed = sched_getaffinity(None).unwrap_or_default();
    (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect()
}

/// Keeps this thread, and what it starts from now on, on `cores`.
pub fn keep_to(cores: &[usize]) {
    let mut set = CpuSet::new();
    cores.iter().for_each(|&core| set.set(core));
    let _ = sched_setaffinity(None, &set);
}
