//! The draft for samples that no layout explains.

use super::column::line_class;
use super::guesses::round_up;

/// Lines with tabs are read word by word, and this many alternatives fit on a line of the draft.
const MOST_WORDS: usize = 30;

pub fn free_text(texts: &[&str]) -> String {
    let lines = || texts.iter().flat_map(|text| text.lines());
    let turns = round_up(texts.iter().map(|text| text.lines().count()).max().unwrap_or(0));
    let longest = round_up(lines().map(str::len).max().unwrap_or(0));
    let widest = lines().map(|line| line.split_ascii_whitespace().count()).max().unwrap_or(0);
    let has_tabs = lines().any(|line| line.contains('\t'));
    let (line, bounds) = if has_tabs && widest <= MOST_WORDS {
        let names = Vec::from_iter((1..=widest.max(1)).map(|place| format!("s{place}")));
        let alternatives =
            (1..=names.len()).map(|width| format!(" | {}", names[..width].join(" ")));
        let bounds = format!("{} in [^ ]{{1,{longest}}}", names.join(", "));
        (format!("\"\"{}", String::from_iter(alternatives)), bounds)
    } else {
        let class = line_class(lines().flat_map(str::chars));
        ("line".into(), format!("line in {class}{{0,{longest}}}"))
    };
    let note = match has_tabs && widest > MOST_WORDS {
        true => "# A string cannot hold a tab, so the samples' lines with tabs are refused.\n",
        false => "",
    };
    format!(
        "# No layout fits the samples, so this takes any lines. Write it from the statement.\n\
         {note}repeat n until end:\n    {line}\n\n0 <= n <= {turns}  # guess\n{bounds}  # guess\n"
    )
}
