//! Gives each warm start what chance gives a fresh one: new addresses for the stack, the heap and
//! mappings, new random bytes from the kernel, and garbage on the stack.
//!
//! This file is part of the stub, so it has neither `std` nor the `libc` crate, and cannot panic.

use core::ffi::c_int;

// Only names that no program would define for itself.
#[link(name = "c")]
unsafe extern "C" {
    fn __libc_malloc(bytes: usize) -> *mut u8;
    fn __sbrk(bytes: isize) -> *mut u8;
    fn __getauxval(key: usize) -> usize;
    fn mmap64(at: usize, bytes: usize, access: c_int, flags: c_int, fd: c_int, from: i64) -> usize;
}

const PAGE: usize = 4096;
const AT_RANDOM: usize = 25;
const MAP_PRIVATE_ANONYMOUS: c_int = 0x22;
/// How far the heap and new mappings may move. Addresses that are skipped cost no memory.
const MOST_PAGES: u64 = 1 << 16;
/// How far the stack may move. This much of its limit is lost to the program.
const MOST_STACK_BYTES: u64 = 1 << 20;
/// About as deep as the dynamic loader leaves garbage.
const GARBAGE_BYTES: usize = 12 << 10;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }
}

/// Allocates what is free in the server's heap, so that a program's first block comes from beyond
/// the break. Should the allocator behave otherwise, this only wastes a little memory.
///
/// # Safety
/// The process has one thread.
pub unsafe fn fill_heap() {
    const SMALLEST_BLOCK: usize = 24;
    for _ in 0..1 << 13 {
        // SAFETY: both calls take integers, and the blocks are never used.
        let (block, end) = unsafe { (__libc_malloc(SMALLEST_BLOCK), __sbrk(0)) };
        if end.addr().wrapping_sub(block.addr()) < 80 {
            return;
        }
    }
}

/// Moves the heap and later mappings, and replaces the kernel's random bytes.
///
/// # Safety
/// The process has one thread.
pub unsafe fn move_memory(random: &mut Random) {
    let mut gap = || (1 + random.next() % MOST_PAGES) as usize * PAGE;
    // SAFETY: malloc allows for others moving the break, and the mapping is never used. The kernel
    // put 16 bytes at the address of `AT_RANDOM`.
    unsafe {
        __sbrk(gap() as isize);
        mmap64(0, gap(), 0, MAP_PRIVATE_ANONYMOUS, -1, 0);
        let bytes = __getauxval(AT_RANDOM) as *mut [u64; 2];
        if !bytes.is_null() {
            bytes.write_unaligned([random.next(), random.next()]);
        }
    }
}

/// Calls `then` further down the stack, above garbage. A program that reads a variable before
/// setting it then fails as it may when fresh, which is what turns warm starts off for it.
///
/// # Safety
/// This is the main thread, and its stack has room.
pub unsafe fn continue_lower(random: &mut Random, then: unsafe extern "C" fn() -> !) -> ! {
    let here = (&raw const random).addr();
    let top = (here - PAGE - (random.next() % MOST_STACK_BYTES) as usize) & !15;
    // Zeroes are garbage too, to a program that hopes for a large number.
    if !random.next().is_multiple_of(8) {
        let word = random.next();
        for at in (top - GARBAGE_BYTES..top).step_by(8) {
            // SAFETY: the kernel grows the stack to any address within its limit.
            unsafe { (at as *mut u64).write_volatile(word ^ at as u64) };
        }
    }
    // SAFETY: `top` is aligned, and nothing below our own frame is in use.
    unsafe { call_on(top, then) }
}

/// Sets the stack pointer and calls `then`. Having no unwind table, it ends every backtrace.
#[unsafe(naked)]
unsafe extern "C" fn call_on(top: usize, then: unsafe extern "C" fn() -> !) -> ! {
    #[cfg(target_arch = "x86_64")]
    core::arch::naked_asm!("mov rsp, rdi", "call rsi", "ud2");
    #[cfg(target_arch = "aarch64")]
    core::arch::naked_asm!("mov sp, x0", "blr x1", "brk #0");
}
