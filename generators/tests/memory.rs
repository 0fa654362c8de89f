//! The memory that the text reducer takes on huge inputs. This is a test program of its own, with
//! one test, because it counts every allocation of the process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use casesmith_generators::reduce::Reducer;
use casesmith_generators::source::Source;
use casesmith_generators::text::TextReducer;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: Every call goes to the system's allocator with its arguments unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        PEAK.fetch_max(HELD.fetch_add(size, Relaxed) + size, Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn every_pass_takes_a_small_multiple_of_a_huge_input() {
    const N: usize = 500_000;
    let source = &mut Source::new("memory", 0, 0);
    let values: Vec<_> = (0..N).map(|_| source.range(1..=999_999_999).to_string()).collect();
    let edges: String =
        (2..=N).map(|child| format!("{} {child}\n", source.range(1..=child - 1))).collect();
    for (shape, most_times, input) in [
        ("row", 3, format!("{N}\n{}\n", values.join(" "))),
        ("column", 6, format!("{N}\n{}\n", values.join("\n"))),
        ("string", 3, format!("{}\n{}\n", 10 * N, "ab".repeat(5 * N))),
        ("edges", 12, format!("{N}\n{edges}")),
    ] {
        let input = input.into_bytes();
        let before = HELD.load(Relaxed);
        PEAK.store(before, Relaxed);
        let first_candidates = |pass| TextReducer.propose(pass, &input).take(3).count();
        assert!((0..TextReducer.pass_count()).map(first_candidates).sum::<usize>() > 0);
        let times = (PEAK.load(Relaxed) - before) as f64 / input.len() as f64;
        println!("{shape}: {times:.1} times the input");
        assert!(times < most_times.into(), "{shape}: {times:.1} times the input");
    }
}
