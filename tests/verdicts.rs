//! Real programs get the verdict that a judge would give, both warm and fresh.

mod common;

use common::sums::{self, c_doing, judge, only, python_doing, started_warm};
use common::{Ran, processes};

fn c(deed: &str, options: &str, verdict: &str) -> Ran {
    judge("sol.c", &c_doing(deed), options, verdict)
}

fn python(deed: &str, options: &str, verdict: &str) -> Ran {
    judge("sol.py", &python_doing(deed), options, verdict)
}

fn peak_mib(ran: &Ran) -> u64 {
    only(ran)["max_memory_kib"].as_u64().unwrap() / 1024
}

#[test]
fn a_wrong_number_is_pointed_out() {
    let ran = c("a++;", "", "WA").says("Line 1, column 1: expected `18`, found `19`");
    assert!(started_warm(&ran));
}

#[test]
fn no_program_blocks_on_a_large_input_or_output() {
    let folder = sums::folder();
    let large = "7 ".repeat(500_000);
    for number in 1..=sums::LAST {
        folder.write(&format!("tests/{number}.in"), &large);
        folder.write(&format!("tests/{number}.ans"), &large);
    }
    folder.write("deaf.py", "print('7 ' * 500000)");
    sums::expect(&folder, "deaf.py", "AC");
    sums::expect(&folder, "-- cat", "AC");
}

#[test]
fn streams_can_be_opened_again_by_name() {
    let deed = r#"assert(freopen("/dev/stdout", "w", stdout) && fopen("/dev/stdin", "r") && fopen("/dev/stderr", "w"));"#;
    c(deed, "", "AC");
}

#[test]
fn a_flood_of_standard_error_is_no_failure_and_both_ends_are_shown() {
    let flood = r#"fputs("first\n", stderr); static char line[4096]; memset(line, 'x', 4095);
        for (int i = 0; i < 25000; i++) fprintf(stderr, "%s\n", line); fputs("last\n", stderr);"#;
    c(flood, "", "AC");
    let ran =
        c(&format!("{flood} a++;"), "", "WA").says("first").says("last").says("bytes left out");
    assert!(ran.err.len() < 4000);
}

#[test]
fn flags_that_one_case_sets_on_its_streams_do_not_reach_the_next() {
    let source = "import fcntl, os, sys
assert not any(fcntl.fcntl(fd, fcntl.F_GETFL) & (os.O_NONBLOCK | os.O_APPEND) for fd in range(3))
print(sum(map(int, input().split())), flush=True)
for fd in range(3): fcntl.fcntl(fd, fcntl.F_SETFL, os.O_NONBLOCK | os.O_APPEND)";
    judge("sol.py", source, "", "AC");
}

#[test]
fn endless_output_is_ole_even_if_the_error_is_ignored() {
    let ran = c(r#"for (;;) puts("yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy");"#, "", "OLE")
        .says("64 MiB of output");
    assert!(ran.err.lines().count() < 30);
    c(r#"signal(SIGXFSZ, SIG_IGN); for (;;) puts("y");"#, "--output-limit 1M", "OLE");
    python("while True: print('y' * 1000)", "--output-limit 1M", "OLE");
}

#[test]
fn output_of_exactly_the_limit_is_judged() {
    c("", "--output-limit 3B", "AC");
    c("putchar(' ');", "--output-limit 3B", "OLE");
}

#[test]
fn escapes_and_stray_bytes_are_compared_as_bytes_and_shown_escaped() {
    let ran = c(r#"printf("\x1b[2J\xff"); fputs("\x1b]0;title\a", stderr);"#, "", "WA");
    ran.says(r"\x1b[2J\xff18").says(r"\x1b]0;title\x07").never_says("\x1b");
}

#[test]
fn spinning_is_a_timeout_by_cpu_time() {
    c("signal(SIGTERM, SIG_IGN); for (volatile int i;;) i = 0;", "--time-limit 100ms", "TLE")
        .says("100 ms of CPU time");
}

#[test]
fn sleeping_and_blocking_are_timeouts_by_the_wall_clock() {
    c("sleep(100);", "--time-limit 50ms", "TLE").says("wall-clock");
    c("raise(SIGSTOP);", "--time-limit 50ms", "TLE").says("wall-clock");
}

#[test]
fn the_time_of_children_counts() {
    let deed = "if (!fork()) { if (!fork()) for (volatile int i;;) i = 0; _exit(0); } pause();";
    c(deed, "--time-limit 100ms", "TLE").says("of CPU time");
}

#[test]
fn a_program_that_ends_just_over_the_limit_is_a_timeout() {
    c("while (clock() < CLOCKS_PER_SEC * 0.103);", "--time-limit 100ms", "TLE");
    c("while (clock() < CLOCKS_PER_SEC * 0.070);", "--time-limit 100ms", "AC");
}

#[test]
fn waiting_for_a_core_is_not_the_solutions_time() {
    let folder = sums::folder();
    folder.write("sol.c", c_doing("while (clock() < CLOCKS_PER_SEC * 0.035);"));
    for number in 1..=30 {
        folder.write(&format!("tests/{number}.in"), "8 10\n");
        folder.write(&format!("tests/{number}.ans"), "18\n");
    }
    // Thirty at once on one core take longer than the wall-clock limit of 0.7 s.
    let core = rustix::thread::sched_getcpu();
    let line = format!(
        "taskset -c {core} \"$CASESMITH\" check . sol.c --tests tests -j 30 --time-limit 100ms"
    );
    folder.shell(&line).exits(0).says("passed 30 cases");
}

#[test]
fn a_timeout_is_confirmed_by_running_it_alone() {
    let folder = sums::folder();
    let once = format!(
        r#"if (open("{}", O_CREAT | O_EXCL, 0600) >= 0) sleep(100);"#,
        folder.path("slept").display()
    );
    folder.write("sol.c", c_doing(&once));
    sums::check(&folder, "sol.c --no-sandbox --time-limit 50ms")
        .exits(0)
        .says("1 timeout did not repeat");
}

#[test]
fn no_child_survives_its_case() {
    let folder = sums::folder();
    let deed = "for (int i = 0; i < 3; i++) if (!fork()) { setsid(); signal(SIGTERM, SIG_IGN); if (fork()) _exit(0); sleep(100); }";
    folder.write("sol.c", c_doing(deed));
    sums::expect(&folder, "sol.c", "AC");
    sums::expect(&folder, "sol.c --no-sandbox", "AC");
    assert!(processes::nothing_is_left(&folder));
}

#[test]
fn hundreds_of_processes_are_stopped() {
    c("for (int i = 0; i < 300 && fork(); i++); sleep(100);", "", "RE").says("over 256 processes");
}

#[test]
fn a_crash_is_named_and_leaves_no_core_file() {
    c(r#"printf("%ld\n", a + b); return 1;"#, "", "RE").says("exited with code 1");
    c("assert(a == b);", "", "RE").says("SIGABRT").says("Assertion `a == b' failed");
    python("raise ValueError('no')", "", "RE").says("ValueError: no").never_says("in serve");

    let folder = sums::folder();
    folder.write("sol.c", c_doing("*(volatile int *)a = 0;"));
    sums::compile(&folder, "gcc sol.c -o sol");
    let line =
        "ulimit -c $(ulimit -Hc); \"$CASESMITH\" check . --tests tests --no-sandbox -- ./sol";
    folder.shell(line).exits(1).says("SIGSEGV");
    folder.shell("ls").never_says("core");
}

#[test]
fn deep_recursion_passes_and_threads_still_start() {
    let deed = "long down(long n) { volatile char room[100]; room[0] = 1; return n ? down(n - 1) + room[0] : 0; }
        void *idle(void *nothing) { return nothing; }
        MAIN assert(down(1000000) == 1000000);
        pthread_t threads[16];
        for (int i = 0; i < 16; i++) assert(!pthread_create(threads + i, 0, idle, 0));
        for (int i = 0; i < 16; i++) pthread_join(threads[i], 0);";
    assert!(peak_mib(&c(deed, "--memory-limit 256M", "AC")) > 100);
    c(deed, "--memory-limit 900G", "AC");
}

#[test]
fn the_stack_is_clamped_to_the_hard_limit() {
    let folder = sums::folder();
    folder.write("sol.c", c_doing(""));
    folder.shell("ulimit -s 8192; \"$CASESMITH\" check . sol.c --tests tests").exits(0);
}

#[test]
fn allocating_without_end_is_mle_near_the_limit() {
    let ran = c(
        "for (;;) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); }",
        "--memory-limit 64M",
        "MLE",
    );
    assert!(peak_mib(&ran) >= 64);
    python("blocks = []\nwhile True: blocks.append(b'x' * 1000000)", "--memory-limit 64M", "MLE");
    python("b'x' * (1 << 50)", "", "MLE");
    python(
        "import threading\nthreading.Thread(target=lambda: print(b'x' * (1 << 50))).start()\nexit()",
        "",
        "MLE",
    );
}

#[test]
fn memory_that_is_only_reserved_or_shared_by_forks_counts_once_at_most() {
    let deed = "static volatile char huge[1500u << 20]; huge[a] = 1;
        char *volatile block = malloc(40 << 20); memset(block, 1, 40 << 20);
        for (int i = 0; i < 3; i++) if (!fork()) { usleep(100000); _exit(0); }
        while (wait(0) > 0);";
    assert!((40..64).contains(&peak_mib(&c(deed, "--memory-limit 64M", "AC"))));
}

#[test]
fn a_brief_peak_over_the_limit_is_mle() {
    c(
        "volatile char *block = malloc(9 << 20); for (int i = 0; i < 9 << 20; i += 4096) block[i] = 1; free((void *)block);",
        "--memory-limit 8M",
        "MLE",
    );
}

#[test]
fn a_tiny_programs_peak_is_its_own_while_we_hold_much_memory() {
    let folder = common::Folder::with(&[("tests/1.ans", "")]);
    folder.write("tests/1.in", vec![b'1'; 100 << 20]);
    assert!(peak_mib(&sums::check(&folder, "-- true").exits(0)) < 12);
}

#[test]
fn a_failure_that_comes_and_goes_is_called_flaky() {
    let folder = sums::folder();
    let counter = folder.path("runs").display().to_string();
    let deed = format!(
        r#"int fd = open("{counter}", O_CREAT | O_APPEND | O_WRONLY, 0600); a += lseek(fd, 0, SEEK_END) % 2 == 0; return write(fd, "x", 1) != 1 || printf("%ld\n", a + b) < 0;"#
    );
    folder.write("sol.c", c_doing(&deed));
    for mode in ["--cold", ""] {
        folder.write("runs", "");
        let ran =
            sums::check(&folder, &format!("sol.c --no-sandbox {mode}")).exits(1).says("is flaky");
        assert_eq!(only(&ran)["flaky"], true);
    }
}

#[test]
fn a_tolerance_is_suggested_only_where_it_would_help() {
    c(r#"printf("18.0000001"); return 0;"#, "", "WA").says("pass --compare kattis:float_tolerance");
    c(r#"printf("18.1"); return 0;"#, "", "WA").never_says("--compare");
}

#[test]
fn a_brief_report_still_says_which_limit_fired() {
    c("sleep(100);", "--time-limit 50ms --quiet", "TLE").says("Why:    it slept or blocked");
}
