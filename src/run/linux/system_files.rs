//! The files of the system that every confined program may read.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::run::access;

/// Not all of `/usr`, since containers keep their users' work in `/usr/src`.
const PATHS: &str = "/bin /sbin /lib /lib32 /lib64 /proc /sys /nix/store /gnu/store /snap \
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include \
    /usr/local/share /dev/zero /dev/random /dev/urandom /etc/ssl/openssl.cnf /etc/ssl/certs";

/// How the names start of the settings in `/etc` that loaders and runtimes read. The rest of that
/// folder has keys and passwords.
const SETTINGS: &str = "ld.so. localtime timezone locale passwd group nsswitch.conf os-release \
    java python pypy perl php mono fpc clang crypto-policies";

/// The system's files, and the toolchains that the user's environment names.
pub static READABLE: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let is_setting = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        SETTINGS.split(' ').any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    };
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(is_setting);
    let system = PATHS.split(' ').map(PathBuf::from).chain(settings.map(|entry| entry.path()));
    without_nested(system.chain(access::named_toolchains()))
});

/// Resolves `paths`, and drops those that another one holds. Each rule slows every start.
pub fn without_nested(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths.filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
