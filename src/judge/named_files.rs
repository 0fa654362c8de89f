//! Programs that use named files in place of their standard streams: serving those that the
//! problem names, and telling from a trace when a program wants others.

use anyhow::{Result, bail};

use crate::problem::NamedFiles;
use crate::run::{Exit, Job, Run, Streams, Traced};

/// Words in the names of files that a program writes besides its answer.
const BY_PRODUCTS: [&str; 10] =
    ["log", "debug", "dbg", "trace", "err", "error", "errors", "stderr", "tmp", "temp"];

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
    let is_other = |file: &&str| io.is_none_or(|io| *file != io.input && *file != io.output);
    let (mut input, mut output) = (None, None);
    for event in traced {
        match event {
            Traced::Read(path) => {
                input = input.or(Some(path.trim_start_matches("./")).filter(is_other))
            }
            Traced::Wrote(path) => {
                output = output.or(Some(path.trim_start_matches("./"))
                    .filter(is_other)
                    .filter(|file| is_answer(file)));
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
    let advice = match [input, output].iter().flatten().any(|file| file.contains(['/', '\\'])) {
        true => "Make it use its standard input and output, or plain file names and --io".into(),
        false => format!(
            "If the problem asks for files, pass --io {}; if not, make it use its standard input and output",
            both_names(input, output)
        ),
    };
    bail!("{name} {uses}, so it would be judged on nothing. {advice}")
}

fn is_answer(path: &str) -> bool {
    let mut words = path.split(|letter: char| !letter.is_ascii_alphabetic());
    path.ends_with(".out") || !words.any(|word| BY_PRODUCTS.contains(&&*word.to_lowercase()))
}

/// Guesses the name of a file that the program did not get to, from that of the other.
fn both_names(input: Option<&str>, output: Option<&str>) -> NamedFiles {
    let seen = input.or(output).unwrap_or_default();
    let stem = seen.strip_suffix(".in").or(seen.strip_suffix(".out"));
    let guess = |ending: &str, usual: &str| match stem {
        Some(stem) => format!("{stem}.{ending}"),
        None if seen == seen.to_uppercase() => usual.to_uppercase(),
        None => usual.into(),
    };
    NamedFiles {
        input: input.map_or_else(|| guess("in", "input.txt"), Into::into),
        output: output.map_or_else(|| guess("out", "output.txt"), Into::into),
    }
}
