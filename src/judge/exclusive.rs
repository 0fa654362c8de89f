//! Lets one run have the machine to itself, the earliest case first.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex};

#[derive(Default)]
pub struct ExclusiveRun {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    running: usize,
    /// The turns of those who want to run alone, or are doing so.
    queue: BTreeSet<(usize, u64)>,
    tickets: u64,
}

impl ExclusiveRun {
    /// Does `run` beside other runs, once nobody wants to run alone.
    pub fn together<R>(&self, run: impl FnOnce() -> R) -> R {
        self.when(|state| state.queue.is_empty(), run, |_| {})
    }

    /// Does `run` alone. Those with a lower `turn` go first, since their result may make the others needless.
    pub fn alone<R>(&self, turn: usize, run: impl FnOnce() -> R) -> R {
        let mut state = self.state.lock().unwrap();
        state.tickets += 1;
        let ticket = (turn, state.tickets);
        state.queue.insert(ticket);
        drop(state);
        let is_next = |state: &State| state.running == 0 && state.queue.first() == Some(&ticket);
        self.when(is_next, run, |state| _ = state.queue.remove(&ticket))
    }

    fn when<R>(
        &self,
        may: impl Fn(&State) -> bool,
        run: impl FnOnce() -> R,
        leave: impl FnOnce(&mut State),
    ) -> R {
        self.changed
            .wait_while(self.state.lock().unwrap(), |state| !may(state))
            .unwrap()
            .running += 1;
        let result = run();
        let mut state = self.state.lock().unwrap();
        state.running -= 1;
        if !state.queue.is_empty() {
            leave(&mut state);
            self.changed.notify_all();
        }
        result
    }
}
