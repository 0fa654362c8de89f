//! Where the results of `check` and `replay` go.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::outcome::Outcome;
use super::output;
use crate::check::saved::Saved;
use crate::check::summary::Summary;
use crate::files;
use crate::judge::Engine;
use crate::model::Fault;
use crate::problem::Problem;
use crate::problem::test_files::SAVED_FOLDER;
use crate::report::{self, replay::Replay};

#[derive(Args)]
pub struct Reports {
    /// Where failures are saved [default: casesmith-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a JSON report; `-` is standard output
    #[arg(long, value_name = "FILE", value_parser = output::json_path())]
    json: Option<PathBuf>,
    /// Write a page with each failure and a player that steps through it
    #[arg(long, value_name = "FILE", value_parser = output::html_path())]
    html: Option<PathBuf>,
}

impl Reports {
    /// Opens the saved failures. A folder that the user names is tried at once, not after a long run.
    pub fn saved(&self, engine: &Engine) -> Result<Saved> {
        if let Some(out) = &self.out {
            let probe = std::fs::create_dir_all(out).and_then(|()| tempfile::tempfile_in(out));
            probe.with_context(|| format!("cannot write to {}", out.display()))?;
        }
        Saved::new(
            self.out.as_deref().unwrap_or(SAVED_FOLDER.as_ref()),
            &engine.problem,
            engine.languages(),
        )
    }

    /// Prints and writes the reports, and gives the outcome.
    pub fn deliver(
        &self,
        problem: &Problem,
        summary: Summary,
        saved: &Saved,
        replay: &Replay,
        brief: bool,
    ) -> Result<Outcome> {
        let text = report::summary::render(problem, &summary, replay, brief);
        let json = || report::json::render(problem, &summary, replay);
        output::report_with_json(&text, self.json.as_deref(), json)?;
        if let Some(path) = &self.html {
            files::write(path, report::html::of_run(problem, &summary, replay)?.as_bytes())?;
        }
        let Some(mut error) = summary.error else {
            return Ok(Outcome::finding_if(
                summary.solutions.iter().any(|solution| solution.failed()),
            ));
        };
        if let Some(fault) = error.downcast_mut::<Fault>()
            && let Ok(Some(path)) = saved.save_fault(fault)
        {
            fault.what += &format!(" (the input is saved as {})", path.display());
        }
        Err(error)
    }
}
