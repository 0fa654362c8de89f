//! Parallel work whose results come out in order, so that `--jobs` changes only the time.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};

use anyhow::Result;

use super::linux::tuning;
use super::station::Placement;
use super::{Station, interrupt};

/// How far each worker may get ahead of a slow item. It bounds the memory that results hold.
const LEAD: usize = 64;

pub struct Workers {
    pool: rayon::ThreadPool,
    stations: Vec<Mutex<Station>>,
}

/// What a worker has for one item.
pub struct Shift<'a> {
    pub station: &'a mut Station,
    /// The item's place in the order, from 0.
    pub position: usize,
    /// Set once no further result is wanted.
    pub over: &'a AtomicBool,
}

/// Holds results back until those before them are in.
struct Coordinator<R, C> {
    waiting: BTreeMap<usize, Result<R>>,
    next: usize,
    consume: C,
    outcome: Result<()>,
    sleepers: usize,
}

impl Workers {
    pub fn new(jobs: usize, sandboxed: bool) -> Result<Self> {
        let cores = tuning::cores();
        // Hand-overs between a worker, a server and a program are much cheaper on one core. With
        // cores to spare, though, the kernel knows better which are idle.
        let own_cores = |worker: usize| match jobs == cores.len() {
            true => vec![cores[worker]],
            false => cores.clone(),
        };
        let placements: Vec<_> = (0..jobs)
            .map(|worker| Placement {
                sandboxed,
                cores: cores.clone(),
                warm_cores: own_cores(worker),
            })
            .collect();
        let stations = placements.iter().cloned().map(Station::new).map(Mutex::new).collect();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .start_handler(move |worker| tuning::keep_to(&placements[worker].warm_cores));
        Ok(Self { pool: pool.build()?, stations })
    }

    /// Does `work` on each item and gives the results to `consume` in the items' order, until it
    /// breaks off. The first error in that order ends it too.
    pub fn in_order<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(Shift, T) -> Result<R> + Sync,
        consume: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let items = Mutex::new(items.fuse().enumerate());
        let waiting = BTreeMap::new();
        let coordinator =
            Mutex::new(Coordinator { waiting, next: 0, consume, outcome: Ok(()), sleepers: 0 });
        let (over, caught_up) = (AtomicBool::new(false), Condvar::new());
        let most_waiting = LEAD * self.stations.len();
        self.pool.broadcast(|thread| {
            let _stop_on_panic = StopOnPanic(&over, &caught_up);
            let station = &mut *self.stations[thread.index()].lock().unwrap();
            while !over.load(Relaxed) {
                let Some((position, item)) = items.lock().unwrap().next() else { break };
                let shift = Shift { station, position, over: &over };
                let result =
                    interrupt::check().map_err(Into::into).and_then(|()| work(shift, item));
                let mut coordinator = coordinator.lock().unwrap();
                coordinator.waiting.insert(position, result);
                coordinator.release(&over);
                if coordinator.sleepers > 0 {
                    caught_up.notify_all();
                }
                coordinator.sleepers += 1;
                let far_ahead = |c: &mut Coordinator<R, _>| {
                    c.waiting.len() >= most_waiting && !over.load(Relaxed)
                };
                caught_up.wait_while(coordinator, far_ahead).unwrap().sleepers -= 1;
            }
        });
        coordinator.into_inner().unwrap().outcome
    }

    /// The results of `work` on all the items.
    pub fn map<T, R: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(&mut Station, T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut results = Vec::new();
        let keep = |result| {
            results.push(result);
            Ok(ControlFlow::Continue(()))
        };
        self.in_order(items.into_iter(), |shift, item| work(shift.station, item), keep)?;
        Ok(results)
    }

    /// Does one piece of work. Not for use inside other work.
    pub fn one<R: Send>(&self, work: impl FnOnce(&mut Station) -> Result<R> + Send) -> Result<R> {
        self.pool.install(|| {
            work(&mut self.stations[rayon::current_thread_index().unwrap_or(0)].lock().unwrap())
        })
    }
}

impl<R, C: FnMut(R) -> Result<ControlFlow<()>>> Coordinator<R, C> {
    fn release(&mut self, over: &AtomicBool) {
        while let Some(result) = self.waiting.remove(&self.next).filter(|_| !over.load(Relaxed)) {
            self.next += 1;
            match result.and_then(&mut self.consume) {
                Ok(ControlFlow::Continue(())) => continue,
                Ok(ControlFlow::Break(())) => {}
                Err(error) => self.outcome = Err(error),
            }
            over.store(true, Relaxed);
        }
    }
}

/// Without this, the other workers would wait for ever for a panicked one's result.
struct StopOnPanic<'a>(&'a AtomicBool, &'a Condvar);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
            self.1.notify_all();
        }
    }
}
