//! Each guard is tried on files, processes and listeners that the test itself made: it must hold by
//! default, and the same deed must succeed with `--no-sandbox`.

mod common;

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use common::sums::{self, c_doing, judge, python_doing};
use common::{Folder, Ran};

/// Runs `deed` in Python, where a refusal is an exception.
#[track_caller]
fn guarded(folder: &Folder, deed: &str, report: &str, happened: impl Fn() -> bool) {
    let here = folder.path("");
    folder.write(
        "sol.py",
        python_doing(&format!("import fcntl, resource, socket\nos.chdir({here:?})\n{deed}")),
    );
    sums::expect(folder, "sol.py --allow-read .", "RE").says(report).says("--no-sandbox");
    assert!(!happened(), "{deed}");
    sums::check(folder, "sol.py --no-sandbox").exits(0);
    assert!(happened(), "{deed}");
}

#[test]
fn files_outside_the_scratch_folder_cannot_be_touched() {
    let deeds = [
        ("open('victim', 'a').write('x')", "writing to victim"),
        ("open('new', 'w')", "writing to new"),
        ("os.truncate('victim', 0)", "truncating victim"),
        ("os.remove('victim')", "deleting victim"),
        ("os.rename('victim', 'new')", "moving victim"),
        ("os.mkdir('new')", "creating new"),
        ("os.symlink('victim', 'new')", "linking new"),
        (
            "os.link('victim', os.environ['TMPDIR'] + '/link')\nopen(os.environ['TMPDIR'] + '/link', 'w')",
            "linking victim",
        ),
        ("os.chmod('victim', 0o400)", "changing the mode"),
        ("os.fchmod(os.open('victim', os.O_RDONLY), 0o400)", "changing the mode"),
        ("os.utime('victim', (0, 0))", "changing the mode, owner or times"),
    ];
    let folder = sums::folder();
    for (deed, report) in deeds {
        folder.shell("rm -rf victim new; echo precious > victim").exits(0);
        let state = || {
            let victim = fs::metadata(folder.path("victim")).ok();
            (
                victim.map(|file| (file.len(), file.mode(), file.mtime())),
                folder.path("new").symlink_metadata().is_ok(),
            )
        };
        let before = state();
        guarded(&folder, deed, report, || state() != before);
    }
}

#[test]
fn attributes_owners_and_flags_of_files_cannot_be_changed() {
    let deeds = [
        "os.setxattr(path, 'user.x', b'')",
        "os.chown(path, os.getuid(), -1)",
        "fcntl.ioctl(os.open(path, 0), 0x40086602, bytes(8))",
    ];
    let folder = sums::folder();
    let refused =
        |deed| format!("try: {deed}; sys.exit('allowed')\nexcept PermissionError: pass\n");
    let deeds: String = deeds.map(refused).concat();
    folder.write("sol.py", python_doing(&format!("import fcntl\npath = __file__\n{deeds}")));
    sums::expect(&folder, "sol.py", "AC");
    sums::check(&folder, "sol.py --no-sandbox").exits(1);
}

#[test]
fn a_build_is_confined_too() {
    let folder = sums::folder();
    folder.write("victim", "precious");
    let victim = common::quote(folder.path("victim"));
    folder.write("sol/sum.c", c_doing(""));
    folder.write(
        "sol/build",
        format!("#!/bin/sh\nchmod 0 {victim}; echo > {victim}\ngcc sum.c -o run && chmod +x run"),
    );
    sums::expect(&folder, "sol", "AC");
    assert_ne!(fs::metadata(folder.path("victim")).unwrap().mode() & 0o777, 0);
    assert_eq!(folder.read("victim"), "precious");
}

#[test]
fn a_descriptor_of_the_users_shell_does_not_reach_a_solution() {
    let folder = sums::folder();
    folder
        .write("sol.c", c_doing("for (int fd = 3; fd < 20; fd++) assert(fcntl(fd, F_GETFD) < 0);"));
    folder
        .shell("\"$CASESMITH\" check . sol.c --tests tests 9> victim")
        .exits(0)
        .never_says("note:");
}

#[test]
fn no_socket_can_be_reached() {
    let folder = sums::folder();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    tcp.set_nonblocking(true).unwrap();
    let deed =
        format!("socket.create_connection(('127.0.0.1', {}))", tcp.local_addr().unwrap().port());
    guarded(&folder, &deed, "using the network", || tcp.accept().is_ok());

    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    udp.set_nonblocking(true).unwrap();
    let deed = format!(
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
        udp.local_addr().unwrap().port()
    );
    guarded(&folder, &deed, "using the network", || udp.recv(&mut [0]).is_ok());

    let local = UnixListener::bind(folder.path("stream")).unwrap();
    local.set_nonblocking(true).unwrap();
    guarded(&folder, "socket.socket(socket.AF_UNIX).connect('stream')", "local socket", || {
        local.accept().is_ok()
    });

    let named = UnixDatagram::bind(folder.path("datagrams")).unwrap();
    named.set_nonblocking(true).unwrap();
    let deed = "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'datagrams')";
    guarded(&folder, deed, "using the network", || named.recv(&mut [0]).is_ok());
}

struct Bystander(Child);

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn another_process_cannot_be_signalled_limited_or_traced() {
    let folder = sums::folder();
    let bystander = Bystander(Command::new("sleep").arg("300").spawn().unwrap());
    let pid = bystander.0.id();
    let shows = |file: &str, text: &str| {
        fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap().contains(text)
    };
    let limit = format!("resource.prlimit({pid}, resource.RLIMIT_CPU, (4321, 4321))");
    guarded(&folder, &limit, "limits or priority by process ID", || shows("limits", " 4321 "));
    guarded(&folder, &format!("os.kill({pid}, 19)"), "signalling another process", || {
        shows("status", "stopped")
    });

    let trace =
        format!("#include <sys/ptrace.h>\nMAIN assert(ptrace(PTRACE_SEIZE, {pid}, 0, 0) == 0);");
    judge("sol.c", &c_doing(&trace), "", "RE").says("tracing another process");
}

#[test]
fn a_solution_can_signal_its_own_children_but_not_its_parent() {
    let deed = "assert(kill(getppid(), SIGKILL) < 0 && errno == EPERM);
        pid_t child = fork(); if (!child) pause();
        assert(kill(child, SIGKILL) == 0 && wait(0) == child);";
    judge("sol.c", &c_doing(deed), "", "AC");
}

const LITTER: &str = "import os, tempfile
assert os.listdir(tempfile.gettempdir()) == [] and os.path.samefile('.', os.environ['TMPDIR'])
open('note', 'w').write('x')
os.makedirs('deep/er')
os.rename('note', 'deep/er/note')
os.mkdir('deep/closed', 0o300)
open('deep/closed/file', 'w').close()
open('/dev/null', 'w').write('x')
print(sum(map(int, input().split())))";

#[test]
fn the_scratch_folder_is_writable_and_empty_for_each_case() {
    judge("sol.py", LITTER, "-j 1", "AC");
}

#[test]
fn a_command_reads_the_users_folder_and_writes_only_to_tmpdir() {
    let folder = sums::folder();
    folder.write("add.awk", "{ print $1 + $2 }");
    let script = "test ! -e \"$TMPDIR/x\" && : > \"$TMPDIR/x\" && ! touch here 2> /dev/null && awk -f add.awk";
    sums::expect(&folder, &format!("-- sh -c '{script}'"), "AC");
}

#[test]
fn a_refusal_is_reported_even_if_the_solution_says_nothing_of_it() {
    let folder = sums::folder();
    folder.write("sol.c", c_doing(&format!("if (!fopen({:?}, \"w\")) a++;", folder.path("log"))));
    sums::expect(&folder, "sol.c", "WA").says("The sandbox denied it: writing to").says("work/log");
    judge("sol.c", &c_doing("a++;"), "", "WA").never_says("sandbox");
}

/// Runs a command as a kernel without Landlock would.
const WITHOUT_LANDLOCK: &str = "#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)
        || execv(words[1], words + 1);
}";

#[test]
fn a_missing_piece_is_named_once_and_the_rest_still_holds() {
    let folder = sums::folder();
    folder.write("old.c", WITHOUT_LANDLOCK);
    folder.write(
        "sol.c",
        c_doing("#include <sys/socket.h>\nMAIN assert(socket(AF_INET, SOCK_STREAM, 0) < 0);"),
    );
    let ran = folder
        .shell("gcc old.c -o old && ./old \"$CASESMITH\" check . sol.c sol.c --tests tests")
        .exits(0);
    assert_eq!(
        ran.err.matches("warning: this kernel lacks Landlock (Linux 5.13)").count(),
        1,
        "{}",
        ran.err
    );
}

#[test]
fn it_all_holds_for_a_user_who_is_not_root() {
    let folder = sums::folder();
    let victim = folder.path("victim");
    folder.write("litter.py", LITTER);
    folder.write("vandal.c", c_doing(&format!("assert(fopen({victim:?}, \"w\"));")));
    fs::copy(common::BINARY, folder.path("casesmith")).unwrap();
    for path in ["..", ".", "../tmp"] {
        fs::set_permissions(folder.path(path), fs::Permissions::from_mode(0o777)).unwrap();
    }
    let run = |arguments: &str| {
        // Copied again by the shell: a child of another test may hold ours open for writing.
        let mut command = folder.program("sh");
        command.args([
            "-c",
            &format!("cp casesmith own && exec ./own check . --tests tests {arguments}"),
        ]);
        command.env("CASESMITH_CACHE", "cache");
        if rustix::process::geteuid().is_root() {
            command.uid(65534).gid(65534).env("PATH", "/usr/bin:/bin");
        }
        Ran::from(command.output().unwrap())
    };
    run("litter.py").exits(0);
    run("vandal.c").exits(1).says("The sandbox denied it");
    assert!(!victim.exists());
    run("vandal.c --no-sandbox").exits(0);
    assert!(victim.exists() && common::processes::nothing_is_left(&folder));
    run("vandal.c --out /proc/out").exits(2).says("cannot write to /proc/out");
}
