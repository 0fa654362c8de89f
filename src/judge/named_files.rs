//! Programs that use named files in place of their standard streams: serving those that the
//! problem names, and telling from a trace when a program wants others.

use anyhow::{Result, bail};

use crate::problem::NamedFiles;
use crate::run::{Exit, Job, Run, Streams, Traced};

/// Parts of the names of files that a program writes besides its answer.
const BY_PRODUCTS: [&str; 5] = ["log", "debug", "err", "tmp", "temp"];

/// How an input reaches a solution, and where its output is taken from.
pub struct Feed<'a> {
    stream: &'a [u8],
    input_file: Option<(&'a str, &'a [u8])>,
    output_file: Option<&'a str>,
}

impl<'a> Feed<'a> {
    /// With `has_stream`, standard input holds the input even if a file does.
    pub fn new(io: Option<&'a NamedFiles>, input: &'a [u8], has_stream: bool) -> Self {
        Self {
            stream: if has_stream { input } else { &[] },
            input_file: io.map(|io| (&*io.input, input)),
            output_file: io.map(|io| &*io.output),
        }
    }

    pub fn add_to(&'a self, job: Job<'a>) -> Job<'a> {
        let (streams, files) = (Streams::Batch(self.stream), self.input_file.as_slice());
        Job { streams, files, output_file: self.output_file, ..job }
    }
}

/// Whether `run` could be that of a program which uses other files than those of `io`.
pub fn is_suspect(run: &Run, io: Option<&NamedFiles>) -> bool {
    match io {
        _ if run.exit == Exit::GivenUp => false,
        Some(_) => !run.wrote_output_file,
        None => run.ignored_input || prints_nothing(run),
    }
}

fn prints_nothing(run: &Run) -> bool {
    run.exit == Exit::Code(0) && run.output.trim_ascii().is_empty()
}

/// Fails, naming `--io`, if the program looked for its input or left its answer in such files.
/// `read_stream` says whether it read its standard input.
pub fn expect_none(
    name: &str,
    run: &Run,
    read_stream: bool,
    traced: &[Traced],
    io: Option<&NamedFiles>,
) -> Result<()> {
    let is_known = |file: &str| io.is_some_and(|io| file == io.input || file == io.output);
    let (mut input, mut output) = (None, None);
    for event in traced {
        match event {
            Traced::Missed(file) => input = input.or(plain(file).filter(|file| !is_known(file))),
            Traced::Created(file) => {
                let is_answer = |file: &&str| {
                    !BY_PRODUCTS.iter().any(|part| file.contains(part)) || file.ends_with(".out")
                };
                output = output.or(plain(file).filter(|file| !is_known(file)).filter(is_answer));
            }
            _ => {}
        }
    }
    let lacks_input = !read_stream && !traced.contains(&Traced::ReopenedInput);
    let uses = match (input.filter(|_| lacks_input), output.filter(|_| prints_nothing(run))) {
        (None, None) => return Ok(()),
        (Some(input), None) => format!("reads the file {input}"),
        (None, Some(output)) => format!("writes the file {output}"),
        (Some(input), Some(output)) => format!("reads the file {input} and writes {output}"),
    };
    let stem =
        input.or(output).and_then(|file| file.strip_suffix(".in").or(file.strip_suffix(".out")));
    let name_of = |file: Option<&str>, ending: &str, usual: &str| {
        file.map(Into::into).or(stem.map(|stem| format!("{stem}.{ending}"))).unwrap_or(usual.into())
    };
    let io = NamedFiles {
        input: name_of(input, "in", "input.txt"),
        output: name_of(output, "out", "output.txt"),
    };
    bail!(
        "{name} {uses}, so it would be judged on nothing. If the problem asks for files, pass --io {io}; if not, make it use its standard input and output"
    )
}

/// The name of a file directly in the working folder, unless it is hidden.
fn plain(path: &str) -> Option<&str> {
    Some(path.trim_start_matches("./")).filter(|name| !name.starts_with('.') && !name.contains('/'))
}
