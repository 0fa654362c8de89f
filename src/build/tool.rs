//! Finding a compiler or interpreter, and telling when it has changed.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};

use super::cache;
use super::language::{Language, Languages};

#[derive(Debug, Clone)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes when the tool does.
    pub identity: String,
}

impl Tool {
    pub fn find(name: &str, language: &Language) -> Result<Self> {
        let mut path = on_path(name, language)?;
        // A version manager's shim can take ten times as long to start as the real thing.
        if !language.locate.is_empty() && first_line(&path).starts_with("#!") {
            path = ask(&path, &language.locate)?.trim_end().into();
        }
        let mut identity = format!("{} {}", path.display(), cache::stamp(&path));
        if !language.version.is_empty() {
            identity += &ask(&path, &language.version)?;
        }
        Ok(Self { path, identity })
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

/// Empty if the file cannot be read.
pub fn first_line(path: &Path) -> String {
    let mut start = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    String::from_utf8_lossy(&start).split('\n').next().unwrap_or_default().to_owned()
}
