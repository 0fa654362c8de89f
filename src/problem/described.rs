//! Gives a problem the roles that follow from the description of its input.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use casesmith_checkers::situation::{Situation, SituationSet};
use casesmith_checkers::spec::{self, Description, SpecError};
use casesmith_checkers::text::clean;
use casesmith_generators::reduce::Gate;
use casesmith_generators::source::{Source, case_seed};
use casesmith_generators::spec::{self as generators, Constants, PROFILES};

use super::definition::{DescriptionText, Problem};
use super::overrides::Overrides;
use super::roles::{
    Caller, Explorer, Generator, Observer, Profile, Role, Shrinker, Sizes, Strictness, Validator,
};
use crate::files;
use crate::model::{Group, Recipe};

pub const FILE: &str = "input.spec";
/// In a group's case ID, the seed's remainder by this is the number of the profile.
const PROFILES_IN_SEED: u64 = 256;
/// One case in this many is from a group, if there are any.
const GROUP_EVERY: u64 = 5;
/// How many inputs in a row a validator may reject before it counts as rejecting all.
const MOST_REJECTED: u32 = 3000;
/// The largest size of an input that is made for exploring.
const LARGEST_EXPLORED: u32 = 40;

struct Shared {
    /// The name of the file, and its text with the run's own constraints after it.
    source: (String, String),
    legal: spec::Spec,
    observer: spec::Observer,
    /// The generator of all inputs that the run wants, and then those of the groups with their names.
    generators: Vec<(String, generators::Generator)>,
    /// The name of each profile here. The user's own names come first.
    profile_names: Vec<String>,
    /// The generator that the run is confined to.
    confined_to: usize,
    keeps_size: bool,
}

/// Reads the problem's description, if it has one. It must come after all other roles.
pub fn apply(overrides: &Overrides, problem: &mut Problem) -> Result<()> {
    let Some(path) = &problem.spec_file else {
        ensure!(
            overrides.narrowings.is_empty(),
            "--where needs a description of the input; add an {FILE}, or pass --spec"
        );
        return Ok(());
    };
    let written = files::read_text(path)?;
    let narrowings = overrides
        .narrowings
        .iter()
        .map(|narrowing| format!("--where '{}'", narrowing.replace('\n', " ")));
    let source = (
        path.display().to_string(),
        Vec::from_iter(written.lines().map(String::from).chain(narrowings)).join("\n"),
    );
    let description = Description::parse(&written, &overrides.narrowings)
        .map_err(|error| render(&source, &error))?;
    for name in description.spec.impossible.iter().map(|&name| &description.spec.layout.names[name])
    {
        problem
            .warnings
            .push(format!("{}, line {}: no legal input has `{}`", source.0, name.line, name.text));
    }
    problem.description =
        Some(DescriptionText { written, lines: description.lines(), bounds: description.bounds() });
    problem.generators.retain(|generator| generator.program().is_some());
    if !overrides.narrowings.is_empty() && !problem.generators.is_empty() {
        ensure!(
            overrides.generator.is_none(),
            "--where narrows what the description generates, so it cannot go with --gen"
        );
        problem.warnings.push("under --where, only the description generates cases".into());
        problem.generators.clear();
    }

    let shared = Arc::new(Shared::new(description, source, overrides, problem)?);
    if overrides.generator.is_none() {
        let whole = &shared.generators[0].1;
        let own = whole.profiles.iter().map(|&number| (0, Some(number)));
        let all = own.chain((1..shared.generators.len()).map(|group| (group, None)));
        problem.generators.extend(all.map(|(group, number)| {
            Box::new(Planned::new(&shared, group, number)) as Box<dyn Generator>
        }));
        problem.size_means = whole.size_name();
        problem.explorer = Some(Box::new(Described(shared.clone())));
    }
    let role = || Box::new(Described(shared.clone()));
    problem.validators.insert(0, role());
    problem.observer = Some(role());
    problem.shrinker = Some(role());
    Ok(())
}

fn render((file, text): &(String, String), error: &SpecError) -> anyhow::Error {
    anyhow!("{}", error.render(file, text))
}

impl Shared {
    fn new(
        description: Description,
        source: (String, String),
        overrides: &Overrides,
        problem: &Problem,
    ) -> Result<Self> {
        let observer = spec::Observer::new(&description);
        let Description { spec: legal, wanted, groups, hints, .. } = description;
        let is_program = |name: &str| {
            problem.generators.iter().any(|generator| generator.profile().name == name)
        };
        if let Some(group) = groups.iter().find(|group| is_program(&group.name)) {
            return Err(render(
                &source,
                &SpecError::at(group.line, "a generator has this name too; give the group another"),
            ));
        }
        let name_here = |name: &str| {
            let is_taken = is_program(name) || groups.iter().any(|group| group.name == name);
            if is_taken { format!("plain-{name}") } else { name.into() }
        };
        let profile_names = PROFILES.iter().map(|profile| name_here(profile.name)).collect();
        let specs = groups.into_iter().filter_map(|group| Some((group.name, group.wanted?)));
        let specs = [(String::new(), wanted)].into_iter().chain(specs);
        let generators = Vec::from_iter(
            specs.map(|(name, spec)| (name, generators::Generator::new(spec, &hints))),
        );
        let (profile, size) = &overrides.asked;
        let confined_to =
            generators.iter().position(|(name, _)| Some(name) == profile.as_ref()).unwrap_or(0);
        Ok(Self {
            source,
            legal,
            observer,
            generators,
            profile_names,
            confined_to,
            keeps_size: size.is_some(),
        })
    }

    /// The recipe of a profile of the whole description, or of one of its groups.
    fn recipe(&self, group: usize, (profile, size): (usize, u32), seed: u64) -> Recipe {
        match group {
            0 => Recipe { profile: self.profile_names[profile].clone(), size, seed },
            _ => Recipe {
                profile: self.generators[group].0.clone(),
                size,
                seed: seed * PROFILES_IN_SEED + profile as u64,
            },
        }
    }
}

/// One profile of a description, or one of its groups.
struct Planned {
    shared: Arc<Shared>,
    profile: Profile,
    /// The place of its generator.
    group: usize,
    /// The number of its profile, unless each seed says that.
    number: Option<usize>,
}

impl Planned {
    fn new(shared: &Arc<Shared>, group: usize, number: Option<usize>) -> Self {
        let (group_name, generator) = &shared.generators[group];
        let profile = Profile {
            name: number.map_or(group_name, |number| &shared.profile_names[number]).clone(),
            about: number.map_or("the group of that name", |number| PROFILES[number].about).into(),
            sizes: generator
                .size_name()
                .map(|_| Sizes { allowed: generator.sizes.clone(), largest: generator.largest() }),
            on_request: false,
        };
        Self { shared: shared.clone(), profile, group, number }
    }

    fn number_in(&self, recipe: &Recipe) -> usize {
        self.number.unwrap_or((recipe.seed % PROFILES_IN_SEED) as usize)
    }
}

impl Role for Planned {}

impl Generator for Planned {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn generate(&self, _: &mut dyn Caller, recipe: &Recipe) -> Result<Vec<u8>> {
        let number = self.number_in(recipe);
        ensure!(number < PROFILES.len(), "case {recipe} is mistyped, or needs a newer casesmith");
        let made = self.shared.generators[self.group].1.generate(
            number,
            recipe.size,
            recipe.seed,
            &Constants::default(),
        );
        made.map_err(|error| render(&self.shared.source, &error))
    }

    fn has_plan(&self) -> bool {
        true
    }

    fn plan(&self, index: u64, seed: u64, source: &mut Source) -> Option<Recipe> {
        let (groups, turn) = (self.shared.generators.len() as u64 - 1, index / GROUP_EVERY);
        let (group, index) = match self.shared.confined_to {
            0 if groups > 0 && index % GROUP_EVERY == GROUP_EVERY - 1 => {
                (1 + (turn % groups) as usize, 1 + turn / groups)
            }
            0 if groups > 0 && self.group == 0 => (0, index - turn),
            0 => (self.group, index),
            confined => (confined, index),
        };
        Some(self.shared.recipe(
            group,
            self.shared.generators[group].1.planned(index, source),
            seed,
        ))
    }

    fn retry(&self, recipe: &Recipe, attempt: u32) -> Option<Recipe> {
        let (generator, seed) =
            (&self.shared.generators[self.group].1, case_seed(recipe.seed, attempt.into()));
        let (number, size) = generator.retry(
            (self.number_in(recipe), recipe.size),
            attempt,
            &mut Source::new("retry", seed, 0),
        );
        let size = if self.shared.keeps_size { recipe.size } else { size };
        (attempt <= MOST_REJECTED).then(|| self.shared.recipe(self.group, (number, size), seed))
    }
}

/// The description in its other roles.
struct Described(Arc<Shared>);

impl Described {
    fn confined(&self) -> &generators::Generator {
        &self.0.generators[self.0.confined_to].1
    }
}

impl Role for Described {}

impl Validator for Described {
    fn validate(
        &self,
        _: &mut dyn Caller,
        _: &Group,
        input: &[u8],
        strictness: Strictness,
    ) -> Result<Option<String>> {
        let parsed = match strictness {
            Strictness::Exact => self.0.legal.parse(input, true),
            Strictness::AsSaved => self.0.legal.parse(&clean(input), false),
        };
        Ok(parsed.err().map(|violation| violation.to_string()))
    }

    fn forgives(&self) -> bool {
        true
    }

    fn exported_source(&self) -> Option<String> {
        Some(self.0.legal.cpp_validator())
    }
}

impl Observer for Described {
    fn situations(&self) -> &[Situation] {
        &self.0.observer.situations
    }

    fn observe(&self, input: &[u8]) -> SituationSet {
        self.0
            .legal
            .parse(input, false)
            .map(|input| self.0.observer.observe(&input))
            .unwrap_or_default()
    }
}

impl Shrinker for Described {
    fn reads(&self, input: &[u8]) -> bool {
        self.0.legal.parse(input, false).is_ok()
    }

    /// An input stays within the run's own constraints and its group, if it is within them.
    fn shrink(&self, input: &[u8], gate: &mut Gate) {
        if generators::shrink(self.confined(), input, gate) {
            return;
        }
        let hints = vec![Vec::new(); self.0.legal.layout.names.len()];
        generators::shrink(&generators::Generator::new(self.0.legal.clone(), &hints), input, gate);
    }
}

impl Explorer for Described {
    fn fresh(&self, constants: &Constants, source: &mut Source) -> Option<Vec<u8>> {
        let generator = self.confined();
        let (planned, size) = generator.planned(source.word().into(), source);
        let size = size.min(LARGEST_EXPLORED.max(*generator.sizes.start()));
        let number = generators::profile_number("hints")
            .filter(|_| !constants.is_empty())
            .unwrap_or(planned);
        generator.generate(number, size, source.word().into(), constants).ok()
    }

    fn mutate(&self, input: &[u8], source: &mut Source) -> Option<Vec<u8>> {
        generators::mutate(self.confined(), input, source)
    }
}
