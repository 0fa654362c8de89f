//! Finding a compiler or interpreter, and telling when it has changed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};

use super::cache;
use super::language::{Language, Languages};
use crate::files;

#[derive(Debug, Clone)]
pub struct Tool {
    pub path: PathBuf,
    /// The folder that it is installed in, if it can say.
    pub home: Option<PathBuf>,
    /// A text that changes when the tool does.
    pub identity: String,
}

impl Tool {
    pub fn find(name: &str, language: &Language) -> Result<Self> {
        let mut path = on_path(name, language)?;
        // A version manager's shim can take ten times as long to start as the real thing.
        if !language.locate.is_empty() && first_line(&path).starts_with("#!") {
            path = ask(&path, &language.locate)?.trim_end().into();
        }
        let mut home = None;
        if !language.home.is_empty() {
            let folder = PathBuf::from(ask(&path, &language.home)?.trim_end());
            // A proxy such as rustup's would need to read the user's settings.
            path =
                Some(folder.join("bin").join(name)).filter(|real| real.is_file()).unwrap_or(path);
            home = Some(folder);
        }
        let mut identity = format!("{} {}", path.display(), cache::stamp(&path));
        if !language.version.is_empty() {
            identity += &ask(&path, &language.version)?;
        }
        Ok(Self { path, home, identity })
    }
}

pub fn on_path(name: &str, language: &Language) -> Result<PathBuf> {
    let missing = |_| {
        let config = Languages::config_file().unwrap_or_default();
        let (language, config) = (&language.name, config.display());
        anyhow!(
            "{language} needs `{name}`, which is not on the PATH; install it, or name another in {config}"
        )
    };
    Ok(std::path::absolute(which::which(name).map_err(missing)?)?)
}

fn ask(tool: &Path, arguments: &[String]) -> Result<String> {
    let failed = || format!("{} does not work", tool.display());
    let reply =
        Command::new(tool).args(arguments).stdin(Stdio::null()).output().with_context(failed)?;
    ensure!(
        reply.status.success(),
        "{}: {}",
        failed(),
        String::from_utf8_lossy(&reply.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&reply.stdout).into_owned())
}

/// The start of a file's first line, which is empty if the file cannot be read.
pub fn first_line(path: &Path) -> String {
    let start = files::read_start(path, 128);
    String::from_utf8_lossy(&start).split('\n').next().unwrap_or_default().to_owned()
}
