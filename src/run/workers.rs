//! Parallel work whose results come out in order, so that `--jobs` changes only the time.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};

use anyhow::{Context, Result};

use super::interrupt;
use super::runner::{Platform, Runner};

/// How far each worker may get ahead of a slow item. It bounds the memory that results hold.
const LEAD: usize = 64;

pub struct Workers {
    pool: rayon::ThreadPool,
    runners: Vec<Mutex<Box<dyn Runner>>>,
}

/// What a worker has for one item.
pub struct WorkItem<'a> {
    pub runner: &'a mut (dyn Runner + 'static),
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
    pub fn new(jobs: usize, platform: Arc<dyn Platform>) -> Result<Self> {
        let runners = (0..jobs).map(|worker| Mutex::new(platform.runner(worker, jobs))).collect();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .start_handler(move |worker| platform.enter_worker(worker, jobs));
        Ok(Self { pool: pool.build().context("cannot start the workers' threads")?, runners })
    }

    /// Does `work` on each item and gives the results to `consume` in the items' order, until it
    /// breaks off. The first error in that order ends it too.
    pub fn in_order<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(WorkItem, T) -> Result<R> + Sync,
        consume: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let items = Mutex::new(items.fuse().enumerate());
        let waiting = BTreeMap::new();
        let coordinator =
            Mutex::new(Coordinator { waiting, next: 0, consume, outcome: Ok(()), sleepers: 0 });
        let (over, caught_up) = (AtomicBool::new(false), Condvar::new());
        let most_waiting = LEAD * self.runners.len();
        self.pool.broadcast(|thread| {
            let _stop_on_panic = StopOnPanic(&over, &caught_up);
            let runner = &mut **self.runners[thread.index()].lock().unwrap();
            while !over.load(Relaxed) {
                let Some((position, item)) = items.lock().unwrap().next() else { break };
                let work_item = WorkItem { runner, position, over: &over };
                let result =
                    interrupt::check().map_err(Into::into).and_then(|()| work(work_item, item));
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

    /// Does `work` on each item, and returns all the results.
    pub fn map<T, R: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(WorkItem, T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut results = Vec::new();
        self.in_order(items.into_iter(), work, |result| {
            results.push(result);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(results)
    }

    /// Does one piece of work. It must not be called from inside other work.
    pub fn one<R: Send>(&self, work: impl FnOnce(WorkItem) -> Result<R> + Send) -> Result<R> {
        self.pool.install(|| {
            let worker = rayon::current_thread_index().unwrap_or(0);
            let runner = &mut **self.runners[worker].lock().unwrap();
            work(WorkItem { runner, position: 0, over: &AtomicBool::new(false) })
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

/// Ends the work when a worker panics. The others would wait for ever for its result.
struct StopOnPanic<'a>(&'a AtomicBool, &'a Condvar);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
            self.1.notify_all();
        }
    }
}
