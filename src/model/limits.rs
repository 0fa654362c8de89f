//! What a program may use.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The most CPU time.
    pub time: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The wall-clock limit, which stops a program that sleeps or blocks.
    pub fn wall(self) -> Duration {
        self.time + self.time.min(Duration::from_secs(5)) + Duration::from_millis(500)
    }
}
