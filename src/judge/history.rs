//! What the policy has learnt so far about the programs of one command.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::hash::Hash;
use crate::run::ProgramId;

#[derive(Default)]
pub struct History(Mutex<Learnt>);

#[derive(Default)]
pub struct Learnt {
    /// Whether some program failed warm and not fresh, so that all start fresh from then on.
    pub went_cold: bool,
    /// Programs that start fresh from now on, for a reason of their own.
    pub start_fresh: HashSet<ProgramId>,
    /// Programs that were traced, and use no files in place of their standard streams.
    pub use_streams: HashSet<ProgramId>,
    /// How often each solution timed out, and then needed only a small part of its limit.
    pub unexplained_timeouts: HashMap<ProgramId, u32>,
    /// The profiles that have made one input twice.
    pub repeated_profiles: HashSet<String>,
    pub generator_varies: bool,
    /// How often the reference has given an answer again, and how long that took in all.
    pub reference_repeats: (u32, Duration),
    /// How often the reference was given up on, and the longest that it took for an answer.
    pub reference_waits: (u32, Duration),
    /// Whether the checker has rejected a spoiled output.
    pub checker_rejects_junk: bool,
    /// The inputs on which it has accepted every spoiled answer, while it had rejected none.
    pub inputs_with_spoiled_accepted: HashSet<Hash>,
}

impl History {
    pub fn lock(&self) -> MutexGuard<'_, Learnt> {
        self.0.lock().unwrap()
    }

    /// Makes every program start fresh from now on.
    pub fn go_cold(&self, why: &str) {
        log::debug!("every program starts fresh from now on: {why}");
        self.lock().went_cold = true;
    }

    /// What the user should know of it, a clause each.
    pub fn notes(&self) -> Vec<String> {
        let learnt = self.lock();
        let notes = [
            (
                learnt.generator_varies,
                "the generator is not deterministic: one seed gave two inputs, so replay failures from their saved files",
            ),
            (
                learnt.went_cold,
                "a program failed when started warm but not when started fresh, so the rest of the run started fresh; it may read a variable before setting it",
            ),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()).collect()
    }
}
