//! Keeps what is special about a list's own values while it loses items.

use std::ops::Range;

use super::document::Document;
use super::edits::Edits;
use super::list::List;
use super::number::Number;
use super::outline::Fit;
use super::removal::Items;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mend {
    /// A permutation closes its gaps and keeps its order.
    Ranks,
    /// Each value points to an item, as parents do; one that points to a lost item points on.
    Pointers,
    /// Every value becomes the largest, so that fewer of them still overflow a sum.
    Largest,
    /// A neighbour takes over what was lost, so that sums stay the same.
    Sum,
}

impl Mend {
    pub const ALL: [Self; 4] = [Self::Ranks, Self::Pointers, Self::Largest, Self::Sum];

    /// Whether the list has a row of the kind that this mends.
    pub fn suits(self, document: &Document<'_>, list: &List) -> bool {
        !document.is_huge()
            && list.rows(document).any(|(tokens, _)| self.values(document, list, tokens).is_some())
    }

    /// The row's values, if they are of the kind that this mends.
    fn values(
        self,
        document: &Document<'_>,
        list: &List,
        tokens: Range<usize>,
    ) -> Option<Vec<i128>> {
        let integer = |token| Number::parse(document.word(token))?.integer();
        let values: Vec<_> = tokens.map(integer).collect::<Option<_>>()?;
        let (&least, &most) = (values.iter().min()?, values.iter().max()?);
        let suited = match self {
            Self::Ranks => {
                let mut seen = vec![false; values.len()];
                let is_new =
                    |value: &i128| !std::mem::replace(&mut seen[(value - least) as usize], true);
                (0..=1).contains(&least)
                    && most - least + 1 == values.len() as i128
                    && values.iter().all(is_new)
            }
            Self::Pointers => least >= -1 && most <= list.length as i128,
            Self::Largest | Self::Sum => true,
        };
        suited.then_some(values)
    }

    /// Rewrites the values that stay when the list loses `items`.
    pub fn apply(self, document: &Document<'_>, list: &List, items: &Items, edits: &mut Edits) {
        for (tokens, fit) in list.rows(document) {
            let Some(mut values) = self.values(document, list, tokens.clone()) else { continue };
            let lost = items.fitted(fit, list.length);
            let kept: Vec<_> = (0..values.len()).filter(|&at| !lost.contains(at)).collect();
            let least = values.iter().copied().min().unwrap_or_default();
            match self {
                Self::Ranks => {
                    let mut order = kept.clone();
                    order.sort_unstable_by_key(|&at| values[at]);
                    (least..).zip(order).for_each(|(rank, at)| values[at] = rank);
                }
                Self::Pointers => point_on(&mut values, &kept, items, fit),
                Self::Largest => {
                    let largest = values.iter().copied().max_by_key(|value| value.abs());
                    values.fill(largest.unwrap_or_default());
                }
                Self::Sum => {
                    for at in (0..values.len()).filter(|&at| lost.contains(at)) {
                        let before = kept.partition_point(|&other| other < at).saturating_sub(1);
                        if let Some(&receiver) = kept.get(before) {
                            values[receiver] = values[receiver].saturating_add(values[at]);
                        }
                    }
                }
            }
            kept.into_iter().for_each(|at| edits.set(document, tokens.start + at, values[at]));
        }
    }
}

/// Redirects the kept values that point to lost items, and renumbers them.
fn point_on(values: &mut [i128], kept: &[usize], items: &Items, fit: Fit) {
    let unlisted = usize::from(fit == Fit::OneLess);
    // A lone 0 in a full row marks a root, unless nothing points to the last item of a permutation.
    let length = (values.len() + unlisted) as i128;
    let is_permutation = values.iter().sum::<i128>() == length * (length - 1) / 2;
    let from_zero =
        values.contains(&0) && (unlisted == 1 || is_permutation || values.contains(&-1));
    let base = i128::from(!from_zero);
    let item = |value: i128| usize::try_from(value - base).ok();
    let lost_entry =
        |value| item(value).filter(|&item| items.contains(item))?.checked_sub(unlisted);
    for &at in kept {
        let (mut target, mut path) = (values[at], Vec::new());
        while let Some(entry) = lost_entry(target).filter(|&entry| entry < values.len()) {
            path.push(entry);
            // Pointing the entry nowhere ends a cycle of lost items.
            target = std::mem::replace(&mut values[entry], base - 1);
        }
        path.into_iter().for_each(|entry| values[entry] = target);
        values[at] = target - item(target).map_or(0, |item| items.below(item) as i128);
    }
}
