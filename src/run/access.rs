//! The variables and toolchain folders that a confined program keeps.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Variables that name folders of libraries or headers.
pub const LIBRARY_VARIABLES: [&str; 8] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "CLASSPATH",
    "PYTHONPATH",
    "NODE_PATH",
];

/// Variables that name the folder of a whole toolchain.
const TOOLCHAIN_VARIABLES: [&str; 7] = [
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "PYENV_ROOT",
    "PYTHONHOME",
    "JAVA_HOME",
    "GOROOT",
    "RUSTUP_HOME",
];

const OTHER_VARIABLES: [&str; 13] = [
    "PATH",
    "HOME",
    "LANG",
    "TZ",
    "PYENV_VERSION",
    "PYTHONHASHSEED",
    "PYTHONIOENCODING",
    "PYTHONUTF8",
    "RUSTUP_TOOLCHAIN",
    "RUST_BACKTRACE",
    "GOPATH",
    "ASAN_OPTIONS",
    "UBSAN_OPTIONS",
];

/// The locale's variables start with the first, and the settings of Nix's compilers with the rest.
const VARIABLE_PREFIXES: [&str; 4] = ["LC_", "NIX_CC", "NIX_CFLAGS", "NIX_LDFLAGS"];

/// What an installation keeps beside its `bin` folder. Others, such as `share`, may hold the
/// user's own data.
const TOOLCHAIN_PARTS: [&str; 8] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"];

/// The sandbox, with what the user has opened in it.
#[derive(Debug, Clone, Default)]
pub struct Confinement {
    /// More files and folders that every program may read.
    pub readable: Vec<PathBuf>,
    /// The names of more variables that every program sees.
    pub variables: Vec<String>,
}

impl Confinement {
    /// The variables of our own that a confined program sees.
    pub(super) fn environment(&self) -> Vec<(OsString, OsString)> {
        let is_kept = |name: &str| {
            [&LIBRARY_VARIABLES[..], &TOOLCHAIN_VARIABLES, &OTHER_VARIABLES]
                .iter()
                .any(|list| list.contains(&name))
                || VARIABLE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
                || self.variables.iter().any(|allowed| allowed == name)
        };
        env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_kept)).collect()
    }
}

/// The folders that a variable such as `PATH` lists.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).unwrap_or_default();
    env::split_paths(&value).filter(|folder| !folder.as_os_str().is_empty()).collect()
}

/// Whether `folder` is or holds the working folder or the home folder. Opening such a folder whole
/// would open the user's answers and private files.
pub fn holds_users_files(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    let own = [env::current_dir().ok(), dirs::home_dir().and_then(|home| home.canonicalize().ok())];
    own.iter().flatten().any(|own| own.starts_with(&folder))
}

/// The toolchains and libraries that the user's environment names.
pub(super) fn named_toolchains() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for folder in folders_in("PATH").into_iter().filter(|folder| folder.is_absolute()) {
        folders.extend(installation(&folder));
        folders.push(folder);
    }
    folders.extend(LIBRARY_VARIABLES.into_iter().chain(TOOLCHAIN_VARIABLES).flat_map(folders_in));
    if let Some(home) = dirs::home_dir() {
        // The first has the packages of `pip install --user`.
        folders.extend([".local/lib", ".rustup"].map(|name| home.join(name)));
    }
    folders.extend(folders_in("VIRTUAL_ENV").iter().flat_map(|root| editable_installs(root)));
    folders.retain(|folder| folder.exists() && !holds_users_files(folder));
    folders
}

/// The folders that a virtual environment's `.pth` files add to Python's search path.
fn editable_installs(environment: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(environment.join("lib")).max_depth(3).into_iter().flatten();
    let lists = entries.filter(|entry| entry.path().extension() == Some("pth".as_ref()));
    let texts = lists.filter_map(|entry| std::fs::read_to_string(entry.path()).ok());
    let paths = texts.flat_map(|text| Vec::from_iter(text.lines().map(PathBuf::from)));
    paths.filter(|path| path.is_absolute()).collect()
}

/// The executable itself, and the installations that it is part of. A virtual environment's
/// interpreter is a link into another installation.
pub fn toolchain_of(executable: &Path) -> Vec<PathBuf> {
    let real = executable.canonicalize().unwrap_or_default();
    let mut paths: Vec<_> =
        [executable, &real].into_iter().filter_map(Path::parent).flat_map(installation).collect();
    paths.retain(|path| path.exists() && !holds_users_files(path));
    paths.push(real);
    paths
}

/// What belongs with a folder of executables.
fn installation(folder: &Path) -> Vec<PathBuf> {
    let Some(prefix) = folder.parent() else { return Vec::new() };
    match folder.file_name().and_then(OsStr::to_str) {
        // A version manager keeps its versions beside its shims.
        Some("shims") => vec![prefix.into()],
        Some("bin") if prefix.join("conda-meta").is_dir() => vec![prefix.into()],
        Some("bin") => TOOLCHAIN_PARTS.map(|part| prefix.join(part)).into(),
        _ => Vec::new(),
    }
}
