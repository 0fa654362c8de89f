//! What `/proc` says of a tree of processes.

use std::fs;
use std::time::Duration;

/// The processes below some root, at one moment.
#[derive(Debug, Default)]
pub struct Sample {
    pub processes: Vec<i32>,
    pub cpu: Duration,
    pub resident_kib: u64,
    /// Some thread lives, and none is running or waiting for a core or the disk.
    pub asleep: bool,
}

/// The children of any thread of `pid`.
pub fn children(pid: i32) -> Vec<i32> {
    let lists: String = thread_files(pid, "children").collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

pub fn thread_count(pid: i32) -> usize {
    fs::read_dir(format!("/proc/{pid}/task")).map_or(0, Iterator::count)
}

pub fn is_stopped(pid: i32) -> bool {
    fs::read(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat_field(&text(stat), 3) == Some("T"))
}

/// Without these lists no limit could be enforced.
pub fn lists_children() -> bool {
    fs::exists("/proc/thread-self/children").unwrap_or(false)
}

fn thread_files(pid: i32, name: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read(thread.path().join(name)).ok()).map(text)
}

/// A process may give itself a name that is not UTF-8.
fn text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Field `number` of a `stat` file, counted as in proc(5). The name before them may hold anything.
fn stat_field(stat: &str, number: usize) -> Option<&str> {
    stat.rsplit_once(") ")?.1.split(' ').nth(number - 3)
}

/// Looks at the descendants of `root`, giving up once it has found more than `most`.
pub fn sample(root: i32, most: usize) -> Sample {
    let mut sample = Sample { processes: children(root), ..Sample::default() };
    let mut states = String::new();
    let (mut ticks, mut pages, mut next) = (0, 0, 0);
    while let Some(&pid) = sample.processes.get(next).filter(|_| sample.processes.len() <= most) {
        next += 1;
        let number = |stat: &str, at| stat_field(stat, at).and_then(|n| n.parse::<u64>().ok());
        let Ok(stat) = fs::read(format!("/proc/{pid}/stat")).map(text) else { continue };
        // User and system time, its own and that of the children it has reaped.
        ticks += (14..=17).filter_map(|at| number(&stat, at)).sum::<u64>();
        // Each live thread shows the whole process's memory; an ended main thread shows none.
        let threads: Vec<String> = thread_files(pid, "stat").collect();
        pages += threads.iter().filter_map(|stat| number(stat, 24)).max().unwrap_or(0);
        states.extend(threads.iter().filter_map(|stat| stat_field(stat, 3)));
        sample.processes.extend(children(pid));
    }
    sample.asleep = states.contains(['S', 'T', 't']) && !states.contains(['R', 'D']);
    sample.cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    sample.resident_kib = pages * rustix::param::page_size() as u64 / 1024;
    sample
}

/// Resident memory with each page that forked processes share counted once. Slow.
pub fn unshared_kib(processes: &[i32]) -> u64 {
    let share = |pid| {
        let totals = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
        let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        line.split_whitespace().next()?.parse::<u64>().ok()
    };
    processes.iter().filter_map(share).sum()
}
