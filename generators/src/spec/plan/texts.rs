//! The wishes for strings.

use casesmith_checkers::spec::expr::NameId;
use casesmith_checkers::spec::{Domain, Hint, Int, Interval};

use super::planner::{Planner, TextStyle};
use super::profiles::{Shape, Values};
use crate::source::Source;
use crate::spec::build::Site;
use crate::spec::random;
use crate::spec::shapes::strings::{self, TextShape};

/// How many strings are kept for others to be made from.
const MOST_RECENT: usize = 8;

fn code_points(text: &str) -> Vec<i64> {
    text.chars().map(|letter| u32::from(letter).into()).collect()
}

impl Planner<'_> {
    fn pick_text_style(&mut self, site: &Site, name: NameId) -> TextStyle {
        let (values, class) = (self.values(site), &site.spec.bounds[name + 1]);
        let usable = self.without_quotas(name + 1, strings::usual_letters(class));
        let all = Vec::from_iter(usable.members().take(400).map(|letter| letter.saturated()));
        // A word that matters for one name may be a trap in another.
        let stated = |hints: &[Hint]| {
            Vec::from_iter(hints.iter().filter_map(|hint| {
                if let Hint::Text(text) = hint { Some(code_points(text)) } else { None }
            }))
        };
        let (own, others) = (stated(&self.hints[name]), stated(&self.hints.concat()));
        let mut words = [
            own.clone(),
            own,
            others,
            self.constants.texts.iter().map(|text| code_points(text)).collect(),
        ]
        .concat();
        words.retain(|word| word.iter().all(|&letter| class.contains(&letter.into())));
        let source = &mut self.names[name].source;
        let letters = match values {
            Values::Least => vec![all[0]],
            Values::Greatest => vec![all[all.len() - 1]],
            Values::Uniform => all,
            Values::Ends => {
                (0..source.range(1..=3)).map(|_| end_of_a_piece(&usable, source)).collect()
            }
            _ => some_letters(&all, &usable, source),
        };
        let is_free = !matches!(values, Values::Least | Values::Greatest | Values::Uniform);
        let from_words = match values {
            _ if words.is_empty() || !is_free => 0,
            Values::Hinted => 7,
            _ => source.pick(&[0, 3, 6]),
        };
        let from_recent = match values {
            _ if self.profile.shape == Some(Shape::Text(TextShape::Inside)) => 8,
            Values::Ties => 6,
            _ => usize::from(is_free) * source.pick(&[0, 0, 2, 5]),
        };
        TextStyle { letters, words, from_words, from_recent }
    }

    pub(super) fn plan_text(
        &mut self,
        site: &mut Site,
        name: NameId,
        lengths: &Domain,
        retry: u32,
    ) -> Vec<i64> {
        if retry > 0 || site.retries[site.home(name)] > 0 {
            self.names[name].text_style = None;
        }
        let mut style =
            self.names[name].text_style.take().unwrap_or_else(|| self.pick_text_style(site, name));
        let mut length = self.count(site, name, lengths).count();
        if retry > 1 {
            let usable = strings::usual_letters(&site.spec.bounds[name + 1]);
            style.letters = usable.members().take(400).map(|letter| letter.saturated()).collect();
            length += self.names[name].source.below(4);
        }
        let text = self.made_from_others(name, &style, length, lengths).filter(|_| retry < 2);
        let mut text = text.unwrap_or_else(|| self.shaped_text(site, name, &style, length));
        if self.structure.quotas.iter().any(|quota| quota.name == name + 1) {
            let own = site.spec.layout.letters_of(name).1;
            self.begin_quotas(site, own);
            let mut letters = Vec::from_iter(text.into_iter().map(Int::new));
            self.place_quotas(site, name + 1, &mut letters);
            text = letters.iter().map(Int::saturated).collect();
        }
        self.names[name].text_style = Some(style);
        if self.recent_texts.len() == MOST_RECENT {
            self.recent_texts.remove(MOST_RECENT / 2);
        }
        self.recent_texts.push(text.clone());
        text
    }

    /// A hinted word or an earlier string: itself, a near miss, a part of it, or a longer one around it.
    fn made_from_others(
        &mut self,
        name: NameId,
        style: &TextStyle,
        length: usize,
        lengths: &Domain,
    ) -> Option<Vec<i64>> {
        let source = &mut self.names[name].source;
        let models = match source.below(8) {
            choice if choice < style.from_words => &style.words,
            _ if !self.recent_texts.is_empty() && source.chance(style.from_recent, 8) => {
                &self.recent_texts
            }
            _ => return None,
        };
        let model = random::one_of(source, models);
        // The size stays as it was asked for, unless it is small and the hints are what is wanted.
        let is_exact = self.structure.size == Some(name)
            && (length > 40 || self.profile.values != Values::Hinted);
        let is_fitting = |text: &Vec<i64>| {
            if is_exact { text.len() == length } else { lengths.contains(&text.len().into()) }
        };
        let text = match source.below(8) {
            0..3 => model.clone(),
            3 | 4 => strings::near_miss(model.clone(), &style.letters, source),
            _ => Vec::new(),
        };
        let mut text = match model.len().checked_sub(length) {
            _ if !text.is_empty() && is_fitting(&text) => text,
            Some(spare) if !std::ptr::eq(models, &style.words) => {
                let part = model[source.range(0..=spare)..][..length].to_vec();
                if source.chance(1, 2) {
                    part
                } else {
                    strings::near_miss(part, &style.letters, source)
                }
            }
            _ => strings::of_parts(
                length.max(model.len() + 1).min(lengths.high().count()),
                models,
                &style.letters,
                source,
            ),
        };
        if is_exact {
            text.resize(length, style.letters[0]);
        }
        Some(text)
    }

    fn shaped_text(
        &mut self,
        site: &Site,
        name: NameId,
        style: &TextStyle,
        length: usize,
    ) -> Vec<i64> {
        let class = &site.spec.bounds[name + 1];
        if let Some(pattern) = &self.structure.names[name].pattern {
            let (mut text, values) = (Vec::new(), self.values(site));
            let mut letter =
                |class: &Domain, source: &mut Source| match (values, source.pick(&style.letters)) {
                    (Values::Least, _) => strings::usual_letters(class).low().saturated(),
                    (Values::Greatest, _) => strings::usual_letters(class).high().saturated(),
                    (_, own) if class.contains(&own.into()) => own,
                    (Values::Uniform | Values::Spread, _) => {
                        random::member(source, &strings::usual_letters(class)).saturated()
                    }
                    _ if source.chance(1, 2) => {
                        end_of_a_piece(&strings::usual_letters(class), source)
                    }
                    _ => random::member(source, &strings::usual_letters(class)).saturated(),
                };
            strings::matching(
                pattern,
                length,
                &mut letter,
                &mut self.names[name].source,
                &mut text,
            );
            return text;
        }
        let usable = self.without_quotas(name + 1, strings::usual_letters(class));
        if let Some(row) = self.grid_row(site, name + 1, length, &usable) {
            return row.iter().map(Int::saturated).collect();
        }
        let (shape, source) = (self.list_shape(site), &mut self.names[name].source);
        let mut two = [usable.low().saturated(), usable.nth(Int::ONE).saturated()];
        source.shuffle(&mut two);
        match self.profile.shape {
            Some(Shape::Text(TextShape::Fibonacci)) => return strings::fibonacci(length, two),
            Some(Shape::Text(TextShape::ThueMorse)) => return strings::thue_morse(length, two),
            _ => {}
        }
        let mut letters =
            Vec::from_iter((0..length).map(|_| Int::new(source.pick(&style.letters))));
        shape.inspect(|shape| shape.apply(&mut letters, &usable.hull(), source));
        letters.into_iter().map(|letter| usable.nearest(letter).saturated()).collect()
    }
}

fn end_of_a_piece(letters: &Domain, source: &mut Source) -> i64 {
    let Interval { low, high } = random::one_of(source, letters.pieces());
    source.pick(&[low, high]).saturated()
}

/// A small alphabet, or all of the letters with a few of them far more likely.
fn some_letters(all: &[i64], class: &Domain, source: &mut Source) -> Vec<i64> {
    let count = source.pick(&[1, 2, 2, 3, 3, 4, 6]);
    let any = |source: &mut Source| Vec::from_iter((0..count).map(|_| source.pick(all)));
    match source.below(8) {
        _ if all.len() <= 4 && source.chance(1, 2) => all.into(),
        0 | 1 => all[..count.min(all.len())].into(),
        2 | 3 => any(source),
        4 => (0..=count).map(|_| end_of_a_piece(class, source)).collect(),
        5 => [all.into(), any(source).repeat(all.len().div_ceil(2))].concat(),
        _ => all.into(),
    }
}
