//! Shows the engine's events: a bar on a terminal, and elsewhere a plain line now and then.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use crate::judge::Event;
use crate::report::text::{NOTE, escape, paint};

const ON_TERMINAL: Duration = Duration::from_millis(100);
const ELSEWHERE: Duration = Duration::from_secs(5);

struct Stage {
    doing: String,
    cases: Option<u64>,
    duration: Option<Duration>,
    done: u64,
    began: Instant,
    shown: Instant,
    /// The bar, which only a terminal gets.
    bar: Option<ProgressBar>,
}

#[derive(Default)]
pub struct Progress(Mutex<Option<Stage>>);

impl Progress {
    pub fn show(&self, event: Event) {
        let mut stage = self.0.lock().unwrap();
        let bar = stage.as_ref().and_then(|stage| stage.bar.as_ref());
        match (event, bar) {
            (Event::Compiling(name), _) => above(bar, &format!("compiling {}\n", escape(name))),
            (Event::Failed { solution, verdict, case }, Some(_)) => {
                above(bar, &format!("{}: {verdict} on {}\n", escape(solution), escape(case)));
            }
            (Event::Failed { .. }, None) => {}
            (Event::Warning(text), _) => above(bar, &labelled("warning:", text)),
            (Event::Note(text), _) => above(bar, &labelled("note:", text)),
            (Event::Began { doing, cases, duration }, _) => {
                *stage = Some(Stage::new(doing, cases, duration))
            }
            (Event::Advanced, _) => stage.iter_mut().for_each(Stage::advance),
            (Event::Ended, _) => *stage = None,
        }
    }
}

fn labelled(label: &str, text: &str) -> String {
    format!("{} {}\n", paint(NOTE, label), escape(text))
}

fn above(bar: Option<&ProgressBar>, line: &str) {
    match bar {
        Some(bar) => bar.suspend(|| output::say(line)),
        None => output::say(line),
    }
}

impl Stage {
    fn new(doing: &str, cases: Option<u64>, duration: Option<Duration>) -> Self {
        let bar = std::io::stderr().is_terminal().then(|| {
            let layout =
                if cases.is_some() || duration.is_some() { "[{bar:24}] {msg}" } else { "{msg}" };
            let style = ProgressStyle::with_template(layout).expect("the layout is well formed");
            ProgressBar::new(1000).with_style(style.progress_chars("=> "))
        });
        let now = Instant::now();
        Self { doing: doing.into(), cases, duration, done: 0, began: now, shown: now, bar }
    }

    fn advance(&mut self) {
        self.done += 1;
        if self.shown.elapsed() < if self.bar.is_some() { ON_TERMINAL } else { ELSEWHERE } {
            return;
        }
        self.shown = Instant::now();
        let elapsed = self.began.elapsed().as_secs_f64();
        let by_cases = self.cases.map(|cases| self.done as f64 / cases as f64);
        let by_time = self.duration.map(|duration| elapsed / duration.as_secs_f64());
        let part = by_cases.into_iter().chain(by_time).reduce(f64::max).map(|part| part.min(1.0));
        let of = self.cases.map(|cases| format!("/{cases}")).unwrap_or_default();
        let left = part
            .map(|part| format!(", {:.0} s left", elapsed * (1.0 - part) / part))
            .unwrap_or_default();
        let line = format!(
            "{}: {}{of} cases, {:.0}/s{left}",
            self.doing,
            self.done,
            self.done as f64 / elapsed
        );
        match &self.bar {
            Some(bar) => {
                bar.set_position((part.unwrap_or(0.0) * 1000.0) as u64);
                bar.set_message(line);
            }
            None => output::say(&(line + "\n")),
        }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
