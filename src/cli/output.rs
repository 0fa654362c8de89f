//! Standard output and standard error. A reader that has gone away is no error.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::files;

fn write(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints bytes for another program, as they are.
pub fn data(bytes: &[u8]) -> Result<()> {
    write(io::stdout().lock(), bytes)
}

/// Prints text for a person, with its styles only where they are wanted.
pub fn report(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), text.as_bytes())
}

/// Prints to standard error.
pub fn say(text: &str) {
    let _ = write(anstream::stderr().lock(), text.as_bytes());
}

pub fn json_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| report_path(path, "json", b"{"))
}

pub fn html_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        ensure!(path != Path::new("-"), "a page needs a file");
        report_path(path, "html", b"<")
    })
}

/// Refuses a path that holds a file of another kind. Someone who takes the option for a flag names a solution or an input next, and must not lose it.
fn report_path(path: PathBuf, extension: &str, opening: &[u8]) -> Result<PathBuf> {
    if path.is_file() && path.extension().is_none_or(|its| its != extension) {
        let old = files::read(&path)?;
        ensure!(
            old.is_empty() || old.starts_with(opening),
            "the report would replace this file; name another, such as report.{extension}"
        );
    }
    Ok(path)
}

/// Prints `text`, and writes the JSON that `--json` asks for. With `-`, standard output holds
/// nothing else.
pub fn report_with_json<J: serde::Serialize>(
    text: &str,
    path: Option<&Path>,
    json: impl FnOnce() -> J,
) -> Result<()> {
    let Some(path) = path else { return report(text) };
    let json = serde_json::to_string_pretty(&json())? + "\n";
    if path == Path::new("-") {
        say(text);
        return data(json.as_bytes());
    }
    files::write(path, json.as_bytes()).and(report(text))
}
