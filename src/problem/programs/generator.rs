//! A program that prints an input for a seed and a size.

use anyhow::{Result, ensure};

use crate::model::{Fault, Recipe, case_id};
use crate::problem::role_program::RoleProgram;
use crate::problem::roles::{Call, Caller, Generator, Profile, Sizes};

/// How far a run goes by itself where nothing gives `{size}` a range.
const DEFAULT_LARGEST: u32 = 100;

pub struct ProgramGenerator {
    pub program: RoleProgram,
    pub profile: Profile,
}

impl ProgramGenerator {
    /// Makes a generator that is named for its file. Without arguments of its own it gets the seed.
    pub fn new(mut program: RoleProgram) -> Result<Self> {
        if program.arguments.is_empty() {
            program.arguments.push("{seed}".into());
        }
        let arguments = program.arguments.join(" ");
        let braced = arguments.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        for (name, _) in braced {
            let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic());
            ensure!(
                !is_word || matches!(name, "seed" | "size"),
                "unknown placeholder {{{name}}}; a generator's arguments may hold {{seed}} and {{size}}"
            );
        }
        let sizes = Sizes { allowed: 1..=u32::MAX, largest: DEFAULT_LARGEST };
        let profile = Profile {
            name: case_id::word(&program.path.file_stem().unwrap_or_default().to_string_lossy()),
            about: format!("{} {arguments}", program.path.display()),
            sizes: arguments.contains("{size}").then_some(sizes),
            on_request: false,
        };
        Ok(Self { program, profile })
    }
}

impl Generator for ProgramGenerator {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn generate(&self, caller: &mut dyn Caller, recipe: &Recipe) -> Result<Vec<u8>> {
        let (seed, size) = (recipe.seed.to_string(), recipe.size.to_string());
        let fill = |word: &String| word.replace("{seed}", &seed).replace("{size}", &size);
        let arguments: Vec<String> = self.program.arguments.iter().map(fill).collect();
        let run = caller.call(&self.program, Call::new(&arguments, &[])).map_err(|error| {
            Fault::locate(
                error,
                format!("case {recipe} (arguments: {})", arguments.join(" ")),
                None,
            )
        })?;
        Ok(run.output)
    }
}
