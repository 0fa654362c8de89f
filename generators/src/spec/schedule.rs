//! Which profile and size each case of a run gets. No case ID rests on this, so it may change.

use casesmith_checkers::spec::layout::NameKind;
use casesmith_checkers::spec::{Hint, Int, Spec};

use super::plan::{Counts, PROFILES, Profile, Shape};
use super::shapes::graphs::GraphShape;
use super::shapes::lists::ListShape;
use super::structure::Structure;
use crate::source::Source;

/// How large a case is, before that is fitted to the description.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// So much above the least size.
    Above(usize),
    /// A size from the first number to the second.
    Between(usize, usize),
    Largest,
}

const TINY: Size = Size::Between(2, 5);
const SMALL: Size = Size::Between(4, 9);
const MEDIUM: Size = Size::Between(10, 40);

/// The first cases of every run. `None` stands for any shape. The largest ones are at turns that
/// `check` never gives to exploring.
const OPENING: [(Option<&str>, Size); 20] = [
    (Some("min"), Size::Above(0)),
    (Some("tiny"), SMALL),
    (Some("max"), Size::Above(2)),
    (Some("mixed"), TINY),
    (Some("random"), MEDIUM),
    (Some("ends"), Size::Above(1)),
    (Some("tiny"), TINY),
    (Some("magnitudes"), SMALL),
    (Some("hints"), SMALL),
    (Some("tiny"), MEDIUM),
    (Some("ends"), TINY),
    (Some("ties"), SMALL),
    (Some("max"), Size::Above(0)),
    (Some("mixed"), MEDIUM),
    (Some("tiny"), Size::Above(1)),
    (Some("max"), Size::Largest),
    (None, SMALL),
    (Some("full"), Size::Largest),
    (Some("mixed"), Size::Above(0)),
    (Some("mixed"), SMALL),
];

const LATER_PROFILES: [(usize, Option<&str>); 13] = [
    (22, Some("mixed")),
    (20, Some("tiny")),
    (8, Some("ends")),
    (8, Some("ties")),
    (8, Some("magnitudes")),
    (5, Some("random")),
    (8, Some("hints")),
    (1, Some("min")),
    (1, Some("max")),
    (1, Some("full")),
    (2, Some("others-least")),
    (2, Some("others-large")),
    (18, None),
];

const LATER_SIZES: [(usize, Size); 6] = [
    (8, Size::Above(0)),
    (10, Size::Above(1)),
    (34, TINY),
    (24, SMALL),
    (19, MEDIUM),
    (5, Size::Between(41, 100)),
];

/// One case in this many has the largest size.
const LARGEST_EVERY: u64 = 50;

pub fn profile_number(name: &str) -> Option<usize> {
    PROFILES.iter().position(|profile| profile.name == name)
}

/// The profile and size of case `index`, from among the `fitting` profiles.
pub fn planned(index: u64, fitting: &[usize], source: &mut Source) -> (usize, Size) {
    let (name, size) = match OPENING.get(index as usize) {
        Some(&planned) => planned,
        None if index % LARGEST_EVERY == LARGEST_EVERY - 10 => {
            (source.pick(&[Some("mixed"), None, None]), Size::Largest)
        }
        None => (source.weighted(&LATER_PROFILES), source.weighted(&LATER_SIZES)),
    };
    let is_special = |number: &usize| {
        let profile = &PROFILES[*number];
        let is_for_speed = matches!(
            profile.shape,
            Some(Shape::List(ListShape::CollidingInCpp | ListShape::CollidingInPython))
        );
        let is_for_size = is_for_speed || profile.counts == Counts::MostTests;
        (profile.shape.is_some()
            || matches!(
                profile.counts,
                Counts::MostTests | Counts::LargeThenSmall | Counts::OneTest
            ))
            && (size == Size::Largest || !is_for_size)
    };
    let named = |name| profile_number(name).filter(|number| fitting.contains(number));
    let special = Vec::from_iter(fitting.iter().copied().filter(is_special));
    let number = match name {
        Some(name) => named(name),
        None => (!special.is_empty()).then(|| source.pick(&special)),
    };
    (number.or(named("mixed")).expect("this fits every description"), size)
}

/// Whether a profile makes any difference to a description. Case IDs name only those that do, so
/// one that fits must go on fitting.
pub fn fits(profile: &Profile, spec: &Spec, structure: &Structure, hints: &[Vec<Hint>]) -> bool {
    let names = || spec.layout.names.iter().zip(&structure.names).zip(&spec.bounds);
    let is_in_list = |home| {
        home != 0
            && structure
                .tests
                .is_none_or(|tests| tests.over != home || structure.size == tests.count)
    };
    let has_graph = |is_tree_enough: bool| {
        structure.graphs.iter().any(|graph| is_tree_enough || !graph.is_tree)
    };
    let counts = structure.names.iter().filter(|uses| uses.is_count).count()
        - usize::from(structure.tests.is_some_and(|tests| tests.count.is_some()));
    match profile.shape {
        None => match profile.counts {
            _ if profile.name == "hints" => hints.iter().any(|hints| !hints.is_empty()),
            _ if profile.name == "full" => structure.size.is_some(),
            Counts::OneTest | Counts::MostTests | Counts::LargeThenSmall => {
                structure.tests.is_some_and(|tests| tests.count != structure.size)
            }
            _ => counts > 1 || !profile.name.starts_with("others"),
        },
        Some(Shape::List(ListShape::CollidingInCpp | ListShape::CollidingInPython)) => {
            names().any(|((name, _), bounds)| {
                name.kind == NameKind::Integer
                    && is_in_list(name.home)
                    && *bounds.high() >= Int::new(100_000)
            })
        }
        Some(Shape::List(_)) => {
            let is_end = |name| {
                structure.graphs.iter().any(|graph| graph.is_stated && graph.ends.contains(&name))
            };
            names().enumerate().any(|(id, ((name, uses), _))| {
                is_in_list(name.home) && !uses.is_count && !is_end(id) && uses.first_child.is_none()
            })
        }
        Some(Shape::Text(_)) => {
            names().any(|((name, uses), _)| name.is_text() && uses.pattern.is_none())
        }
        Some(Shape::Graph(GraphShape::Tree(_))) => {
            has_graph(true) || structure.names.iter().any(|uses| uses.first_child.is_some())
        }
        Some(Shape::Graph(GraphShape::SlowSpfa | GraphShape::SlowDijkstra)) => {
            structure.graphs.iter().any(|graph| !graph.is_tree && graph.weight.is_some())
        }
        Some(Shape::Graph(_)) => has_graph(false),
        Some(Shape::Intervals(_)) => !structure.intervals.is_empty(),
        Some(Shape::Grid(_)) => structure.names.iter().any(|uses| uses.is_grid),
        Some(Shape::Points(_)) => !structure.points.is_empty(),
    }
}
