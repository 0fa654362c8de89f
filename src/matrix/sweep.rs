//! The one loop over cases and solutions. Each case is made once for all of them, and a solution
//! drops out once a result has settled its fate.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use crate::judge::{Engine, Event, Judge, Rigor};
use crate::model::Case;
use crate::run::WorkItem;

/// What a command does with each case and each solution.
pub trait Sweep: Sync {
    /// What stands for a case before it is made.
    type Item;
    /// What is kept of a case. A row may wait a while for its turn, so this should be small.
    type Head: Send;
    /// What is kept of one solution on one case.
    type Cell: Send;

    /// Makes the case, or none if the item is to be passed over.
    fn case(&self, judge: &mut Judge, item: Self::Item) -> Result<(Self::Head, Option<Case>)>;

    fn run(&self, judge: &mut Judge, case: &mut Case, solution: usize) -> Result<Self::Cell>;

    /// Whether later cases can make no difference to the solution after this result.
    fn settles(&self, solution: usize, cell: &Self::Cell) -> bool;
}

/// One case, with the results of the solutions that were still in the run.
pub struct Row<S: Sweep> {
    pub head: S::Head,
    /// Each with the number of its solution.
    pub cells: Vec<(usize, S::Cell)>,
}

/// Runs the solutions numbered from 0 to `solutions` on the `items`. Rows reach `consume` in the
/// items' order and do not depend on the number of workers. It ends when all solutions are settled.
pub fn sweep<S: Sweep>(
    engine: &Engine,
    rigor: Rigor,
    sweep: &S,
    solutions: usize,
    items: impl Iterator<Item = S::Item> + Send,
    mut consume: impl FnMut(Row<S>) -> Result<()> + Send,
) -> Result<()> {
    // The position of the earliest case that is known to settle each solution.
    let settled_at: Vec<_> = (0..solutions).map(|_| AtomicUsize::new(usize::MAX)).collect();
    let work = |work_item: WorkItem, item| {
        let position = work_item.position;
        let is_out = |solution: usize| settled_at[solution].load(Relaxed) < position;
        let mut judge = Judge::new(engine, work_item, rigor);
        let (head, case) =
            sweep.case(&mut judge.giving_up(&|_| (0..solutions).all(is_out)), item)?;
        let mut cells = Vec::new();
        let Some(mut case) = case else { return Ok((head, cells)) };
        for solution in (0..solutions).filter(|&solution| !is_out(solution)) {
            let cell = sweep.run(&mut judge.giving_up(&|_| is_out(solution)), &mut case, solution);
            if cell.as_ref().is_ok_and(|cell| sweep.settles(solution, cell)) {
                settled_at[solution].fetch_min(position, Relaxed);
            }
            cells.push((solution, cell));
        }
        Ok((head, cells))
    };
    let mut is_settled = vec![false; solutions];
    engine.workers.in_order(items, work, |(head, all)| {
        (engine.tell)(Event::Advanced);
        // A worker may have gone on with a solution that an earlier case has settled since.
        let (mut cells, mut first_error) = (Vec::new(), None);
        for (solution, cell) in all.into_iter().filter(|(solution, _)| !is_settled[*solution]) {
            match cell {
                Ok(cell) => cells.push((solution, cell)),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        for (solution, cell) in &cells {
            is_settled[*solution] = sweep.settles(*solution, cell);
        }
        consume(Row { head, cells })?;
        let goes_on = is_settled.contains(&false);
        first_error.map_or(
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }),
            Err,
        )
    })
}
