//! The wishes of one generated case.

use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::layout::{NameKind, ROOT};
use casesmith_checkers::spec::{Domain, Hint, Int, Span};

use super::profiles::{Profile, Values};
use super::scale::{Scale, Style, VARIOUS};
use crate::source::Source;
use crate::spec::build::{Site, Wishes};
use crate::spec::constants::Constants;
use crate::spec::structure::Structure;

/// How one name makes its strings, in one input or one test.
pub struct TextStyle {
    /// The letters that it uses. One that is there twice is twice as likely.
    pub letters: Vec<i64>,
    /// The words that it is worth making strings of.
    pub words: Vec<Vec<i64>>,
    /// How many strings in 8 are made from those words, and how many from strings before them.
    pub from_words: usize,
    pub from_recent: usize,
}

/// How many values are kept for others to echo.
const MOST_RECENT: usize = 6;

/// What is kept for one name.
pub(super) struct Own {
    /// Its own stream, so that what one name draws moves no other.
    pub source: Source,
    pub style: Option<Style>,
    pub text_style: Option<TextStyle>,
    pub hints: Vec<Int>,
    /// The wishes for the present span, if they were made as a whole.
    pub list: Vec<Int>,
    /// For a grid, its width and its two values, and whether each cell has the second.
    pub grid: Option<(usize, [Int; 2], Vec<bool>)>,
}

pub struct Planner<'a> {
    pub(super) structure: &'a Structure,
    pub(super) hints: &'a [Vec<Hint>],
    pub(super) constants: &'a Constants,
    pub(super) profile: &'a Profile,
    /// The size that was asked for, and the greatest there is.
    pub(super) sizes: (usize, usize),
    /// The size of the present test.
    pub(super) size: usize,
    /// The stream of the choices that concern several names.
    pub(super) source: Source,
    pub(super) names: Vec<Own>,
    /// The scale of the names that go along with the others in the present test.
    common: Scale,
    /// Whether each test picks its scales anew.
    restyles: bool,
    recent: Vec<Int>,
    pub(super) recent_texts: Vec<Vec<i64>>,
    /// For each quota, how often its value is yet to be placed.
    pub(super) quotas_left: Vec<usize>,
}

impl<'a> Planner<'a> {
    pub fn new(
        structure: &'a Structure,
        hints: &'a [Vec<Hint>],
        constants: &'a Constants,
        profile: &'a Profile,
        sizes: (usize, usize),
        seed: u64,
    ) -> Self {
        let stream =
            |number: usize| Source::new(profile.name, seed, (number as u64) << 32 | sizes.0 as u64);
        let own = |name: NameId| Own {
            source: stream(name + 1),
            style: None,
            text_style: None,
            hints: Vec::new(),
            list: Vec::new(),
            grid: None,
        };
        Self {
            structure,
            hints,
            constants,
            profile,
            sizes,
            size: sizes.0,
            source: stream(0),
            names: (0..structure.names.len()).map(own).collect(),
            common: Scale::Various,
            restyles: false,
            recent: Vec::new(),
            recent_texts: Vec::new(),
            quotas_left: vec![0; structure.quotas.len()],
        }
    }

    /// Has the names inside a loop pick their scales anew.
    fn restyle(&mut self, site: &Site, over: LoopId) {
        for (name, own) in self.names.iter_mut().enumerate() {
            if site.spec.layout.is_within(site.home(name), over) {
                (own.style, own.text_style) = (None, None);
            }
        }
        let reach = self.source.pick(&[1, 2, 3, 3, 5, 5, 10, 10, 20, 50, 120]);
        self.common = match self.profile.values {
            Values::Small => Scale::Small(reach),
            Values::Large => self.source.pick(&[
                Scale::Uniform,
                Scale::AnyMagnitude,
                Scale::Power,
                Scale::NearGreatest,
            ]),
            _ => self.source.weighted(&[
                (3, Scale::Small(reach)),
                (1, Scale::AnyMagnitude),
                (1, Scale::Various),
            ]),
        };
        self.recent.clear();
    }

    /// How the names pick their scales. After a dead end, they do so more freely.
    pub(super) fn values(&self, site: &Site) -> Values {
        if site.retries[ROOT] > 1 { Values::Mixed } else { self.profile.values }
    }

    fn pick_style(&mut self, site: &Site, name: NameId) -> Style {
        let (values, own) = (self.values(site), &site.spec.layout.names[name]);
        let hints = self.hints_for(site, name);
        let (common, size, source) = (self.common, self.size, &mut self.names[name].source);
        let is_among_few = !own.is_number() || site.spec.bounds[name].len() <= 4_usize.into();
        let scale = match values {
            Values::Least => Scale::Least,
            Values::Greatest => Scale::Greatest,
            Values::Uniform => Scale::Uniform,
            Values::Ends => source.weighted(&[
                (4, Scale::Least),
                (4, Scale::Greatest),
                (2, Scale::NearLeast),
                (1, Scale::NearGreatest),
                (2, Scale::Ends),
            ]),
            Values::Hinted if !hints.is_empty() && source.chance(3, 4) => Scale::Hinted,
            _ if is_among_few => {
                source.weighted(&[(8, Scale::Uniform), (1, Scale::Least), (1, Scale::Greatest)])
            }
            Values::Spread => source.weighted(&[
                (3, Scale::Uniform),
                (3, Scale::Small(2 * size + 2)),
                (1, Scale::AnyMagnitude),
                (1, common),
            ]),
            Values::Small => {
                source.weighted(&[(6, common), (1, Scale::Small(3)), (1, Scale::Small(12))])
            }
            Values::Large => source.weighted(&[
                (4, common),
                (2, Scale::Power),
                (1, Scale::Round),
                (2, Scale::AnyMagnitude),
                (1, Scale::Uniform),
                (1, Scale::NearLeast),
            ]),
            Values::Ties => source.weighted(&[(3, Scale::Echo), (2, common), (1, Scale::Various)]),
            Values::Mixed | Values::Hinted => match source.below(8) {
                0..3 => common,
                3 => Scale::Various,
                _ => source.weighted(&VARIOUS),
            },
        };
        let is_free =
            matches!(values, Values::Mixed | Values::Ties | Values::Hinted | Values::Small)
                && own.home != ROOT;
        let other = source.weighted(&[
            (3, Scale::Least),
            (2, Scale::Greatest),
            (2, Scale::Echo),
            (1, Scale::Various),
        ]);
        let other =
            if values == Values::Small && other != Scale::Echo { Scale::Small(0) } else { other };
        let share = if is_free { source.pick(&[0, 0, 0, 2, 4, 8, 12]) } else { 0 };
        let is_pooled = is_free && source.chance(if values == Values::Ties { 4 } else { 1 }, 6);
        let pool_size = if is_pooled { source.range(2..=3) } else { 0 };
        // A decimal mostly moves in round steps.
        let digits = source.pick(&[0, 0, 1, 2, own.scale()]).min(own.scale());
        let step = Int::power_of_ten(own.scale() - digits);
        self.names[name].hints = hints;
        Style { scale, other: (other, share), pool_size, pool: Vec::new(), step }
    }

    /// The hints and constants that lie within the name's bounds, or next to them.
    fn hints_for(&self, site: &Site, name: NameId) -> Vec<Int> {
        let own = &site.spec.layout.names[name];
        let stated = self.hints[name].iter().filter_map(|hint| {
            if let Hint::Number(number) = hint { Some(number.clone()) } else { None }
        });
        let unit = Int::power_of_ten(own.scale());
        let constants =
            self.constants.numbers.iter().filter(|_| own.is_number()).map(|number| number * &unit);
        let bounds = &site.spec.bounds[name];
        stated
            .chain(
                constants.filter(|number| (&bounds.nearest(number.clone()) - number).abs() <= unit),
            )
            .collect()
    }

    /// Draws one value at the name's own scale.
    #[inline]
    pub(super) fn draw(&mut self, site: &Site, name: NameId, domain: &Domain) -> Int {
        if self.names[name].style.is_none() {
            self.names[name].style = Some(self.pick_style(site, name));
        }
        let Own { source, style, hints, .. } = &mut self.names[name];
        let value = domain.nearest(style.as_mut().expect("it is set").draw(
            domain,
            hints,
            &self.recent,
            source,
        ));
        if site.spec.layout.names[name].is_number() {
            self.remember(&value);
        }
        value
    }

    #[inline]
    fn remember(&mut self, value: &Int) {
        // The first values, which are the input's own figures, stay. The others take turns.
        if self.recent.len() == MOST_RECENT {
            self.recent[MOST_RECENT / 2..].rotate_left(1);
            self.recent.pop();
        }
        self.recent.push(value.clone());
    }
}

impl Wishes for Planner<'_> {
    fn begin(&mut self, site: &mut Site) {
        self.restyle(site, ROOT);
        self.restyles = self.source.chance(3, 4);
        self.recent_texts.clear();
        self.begin_sizes(site);
    }

    fn enter(&mut self, site: &mut Site, over: LoopId, span: Span, names: &[NameId]) {
        self.begin_quotas(site, over);
        names.iter().for_each(|&name| self.names[name].list.clear());
        let is_tests =
            self.restyles && self.structure.tests.is_some_and(|tests| tests.over == over);
        if !is_tests
            && names.iter().all(|&name| site.spec.layout.names[name].kind != NameKind::Letter)
        {
            self.plan_lists(site, span.len, names);
        }
    }

    fn begin_turn(&mut self, site: &mut Site, over: LoopId) {
        if self.structure.tests.is_some_and(|tests| tests.over == over) {
            self.begin_test(site, over);
            if self.restyles || site.retries[over] > 0 {
                self.restyle(site, over);
            }
        }
    }

    fn value(&mut self, site: &mut Site, name: NameId, domain: &Domain) -> Int {
        let home = site.home(name);
        if self.structure.names[name].is_count || self.is_sized_limit(site, name) {
            let count = self.count(site, name, domain);
            self.remember(&count);
            return count;
        } else if home != ROOT && site.retries[home] > 0 {
            let scale = if site.retries[home] % 2 == 1 { Scale::Uniform } else { Scale::Various };
            let mut style =
                Style { scale, other: (scale, 0), pool_size: 0, pool: Vec::new(), step: Int::ONE };
            return style.draw(domain, &[], &self.recent, &mut self.names[name].source);
        }
        self.names[name]
            .list
            .get(site.turn(home).position)
            .cloned()
            .unwrap_or_else(|| self.draw(site, name, domain))
    }

    fn text(&mut self, site: &mut Site, name: NameId, lengths: &Domain, retry: u32) -> Vec<i64> {
        self.plan_text(site, name, lengths, retry)
    }
}
