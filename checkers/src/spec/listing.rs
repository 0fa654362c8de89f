//! Prints a description back as it was understood.

use super::constraint::Constraint;
use super::domain::{Domain, Interval};
use super::int::Int;
use super::layout::{Name, NameKind, letter};
use super::resolve::Description;

/// How many pieces of a set of values are shown.
const MOST_PIECES: usize = 12;

impl Description {
    /// The layout, the constraints one by one, and the groups.
    pub fn lines(&self) -> Vec<String> {
        let joined = |constraints: &[Constraint]| {
            let written = Vec::from_iter(constraints.iter().filter(|one| !one.is_implied));
            let on_one_line = written.chunk_by(|a, b| a.line == b.line);
            Vec::from_iter(
                on_one_line.map(|all| Vec::from_iter(all.iter().map(|one| &*one.text)).join("; ")),
            )
        };
        let mut lines = [self.layout_lines.clone(), joined(&self.wanted.constraints)].concat();
        for group in &self.groups {
            let points = group.points.map(|points| format!(" {points}")).unwrap_or_default();
            lines.push(format!(
                "group {}{points}{}",
                group.name,
                if group.constraints.is_empty() { "" } else { ":" }
            ));
            lines.extend(joined(&group.constraints).into_iter().map(|line| format!("    {line}")));
        }
        lines
    }

    /// Each name with the values that all the constraints together leave it.
    pub fn bounds(&self) -> Vec<[String; 2]> {
        let spec = &self.wanted;
        let of = |(id, name): (usize, &Name)| {
            let (bounds, show) = (&spec.bounds[id], |value: &_| name.show(value));
            let values = match &name.kind {
                NameKind::Letter | NameKind::Choice(_) => return None,
                _ if spec.impossible.contains(&id) => "in no legal input".into(),
                NameKind::Integer => ranges(bounds, "..", ", ", show),
                NameKind::Decimal { fewest, most } if fewest == most => {
                    format!("{}, with {most} decimals", ranges(bounds, "..", ", ", show))
                }
                NameKind::Decimal { most, .. } => {
                    format!("{}, with up to {most} decimals", ranges(bounds, "..", ", ", show))
                }
                NameKind::Word(_) => {
                    Vec::from_iter(bounds.members().map(|word| show(&word))).join(", ")
                }
                NameKind::Text { takes_line } => format!(
                    "{} of [{}]{}",
                    ranges(bounds, "..", ", ", ToString::to_string),
                    ranges(&spec.bounds[id + 1], "-", "", |code| letter(code.saturated())
                        .to_string()),
                    if *takes_line { ", to the end of the line" } else { "" }
                ),
            };
            Some([name.text.clone(), values])
        };
        spec.layout.names.iter().enumerate().filter_map(of).collect()
    }
}

fn ranges(domain: &Domain, to: &str, between: &str, show: impl Fn(&Int) -> String) -> String {
    let piece = |Interval { low, high }: &Interval| {
        if low == high { show(low) } else { format!("{}{to}{}", show(low), show(high)) }
    };
    let more = (domain.pieces().len() > MOST_PIECES).then(|| "…".to_owned());
    Vec::from_iter(domain.pieces().iter().take(MOST_PIECES).map(piece).chain(more)).join(between)
}
