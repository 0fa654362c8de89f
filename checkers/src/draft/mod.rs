//! Drafts a description of an input from samples of it.
//!
//! `search` finds the simplest layouts that `read` can follow through every sample, `names` and
//! `guesses` put them into words, and the description's own reader has the last say.

mod column;
mod free_text;
mod guesses;
mod layout;
mod names;
mod read;
mod search;

use crate::spec::Description;
use free_text::free_text;
use guesses::{Guess, guesses};
use names::Names;
use read::{Reading, Sample};

/// How many bytes of samples may be read to try guesses. Further guesses are left out.
const MOST_CHECKED_BYTES: usize = 40 << 20;
const MOST_CHECKS: usize = 100;

/// Writes a description that accepts all the samples, with each guess marked by a comment.
///
/// No description accepts control characters or bytes that are not UTF-8, so samples with them
/// are left out, with a note.
pub fn draft(samples: &[&[u8]]) -> String {
    let is_control = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    let texts = samples.iter().filter_map(|sample| str::from_utf8(sample).ok());
    let texts = Vec::from_iter(texts.filter(|text| !text.contains(is_control)));
    let note = match samples.len() - texts.len() {
        0 => String::new(),
        count => format!("# Samples that are not plain UTF-8 text were left out: {count}.\n"),
    };
    let samples = Vec::from_iter(texts.iter().map(|text| Sample::new(text)));
    let found = search::simplest(&samples);
    let written = found.iter().find_map(|reading| write(reading, &texts));
    note + &written.unwrap_or_else(|| free_text(&texts))
}

fn accepts(description: &str, texts: &[&str]) -> bool {
    Description::parse(description, &[]).is_ok_and(|description| {
        texts.iter().all(|text| description.spec.parse(text.as_bytes(), false).is_ok())
    })
}

/// Starts from the safe form of each guess, and keeps each bolder one that the samples bear out.
fn write(reading: &Reading, texts: &[&str]) -> Option<String> {
    let names = Names::choose(reading);
    let (layout, guesses) = (names.layout(reading), guesses(reading, &names));
    let text = |lines: &[String]| {
        let lines = lines.iter().filter(|line| !line.is_empty());
        format!("{layout}\n{}", String::from_iter(lines.map(|line| format!("{line}\n"))))
    };
    let mut lines = Vec::from_iter(guesses.iter().map(|guess| guess.safe.clone()));
    if !accepts(&text(&lines), texts) {
        return None;
    }
    let bytes = 1 + texts.iter().map(|text| text.len()).sum::<usize>();
    let mut checks = 0..MOST_CHECKS.min(MOST_CHECKED_BYTES / bytes);
    for (place, Guess { safe, bolder }) in guesses.iter().enumerate() {
        let is_kept = bolder.iter().zip(&mut checks).any(|(line, _)| {
            lines[place].clone_from(line);
            accepts(&text(&lines), texts)
        });
        if !is_kept {
            lines[place].clone_from(safe);
        }
    }
    Some(text(&lines))
}
