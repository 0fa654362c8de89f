//! Refuses what the bounds show to be unbounded, too large to be exact, or ambiguous to read.

use crate::spec::bounds::is_finite;
use crate::spec::constraint::Spec;
use crate::spec::error::{Result, SpecError};
use crate::spec::estimate::Estimator;
use crate::spec::expr::{Cond, Expr, Part, Predicate};
use crate::spec::geometry::MOST_COORDINATE;
use crate::spec::int::{Int, MOST_BITS};
use crate::spec::layout::{Item, NameKind, Node};
use crate::spec::pattern::possible_letters;
use crate::spec::syntax::Operator;

pub fn expect_bounded(spec: &Spec) -> Result<()> {
    for (id, name) in
        spec.layout.names.iter().enumerate().filter(|(id, _)| !spec.impossible.contains(id))
    {
        let (bounds, text) = (&spec.bounds[id], &name.text);
        let is_described = || {
            spec.rules[id].iter().any(|rule| {
                Part::Cond(&rule.cond)
                    .any(&spec.layout.totals, &mut |part| matches!(part, Part::Cond(Cond::In(..))))
            })
        };
        let why = match (is_finite(bounds.low()), is_finite(bounds.high())) {
            _ if name.kind == NameKind::Letter
                && *bounds == possible_letters()
                && !is_described() =>
            {
                format!("`{text}` has no characters; give them, as in `{text} in [a-z]`")
            }
            (true, true) => continue,
            _ if name.is_text() => {
                format!("`{text}` has no greatest length; give one, as in `|{text}| <= 100`")
            }
            (false, false) => format!(
                "`{text}` has no bounds; give them, as in `1 <= {text} <= 100`, or its characters, as in `{text} in [a-z]{{1,100}}`"
            ),
            (true, false) => {
                format!("`{text}` has no upper bound; give one, as in `{text} <= 10^9`")
            }
            (false, true) => format!("`{text}` has no lower bound; give one, as in `1 <= {text}`"),
        };
        return Err(SpecError::at(name.line, why));
    }
    Ok(())
}

/// Refuses arithmetic whose result would not be exact.
pub fn expect_exact(spec: &Spec) -> Result<()> {
    let (layout, mut estimator) = (&*spec.layout, Estimator::new(spec));
    let written = spec
        .constraints
        .iter()
        .filter(|one| !one.is_implied)
        .map(|one| (Part::Cond(&one.cond), one.line));
    let counts = layout
        .loops
        .iter()
        .flat_map(|one| &one.visits)
        .map(|visit| (Part::Expr(&visit.count), visit.line));
    for (whole, line) in written.chain(counts) {
        let mut why = None;
        whole.any(&layout.totals, &mut |part| {
            why = inexactness(part, &mut estimator);
            why.is_some()
        });
        why.map_or(Ok(()), |why| Err(SpecError::at(line, why)))?;
    }
    Ok(())
}

/// A power that is too large to compute still compares rightly with any number that is not.
fn inexactness(part: Part, estimator: &mut Estimator) -> Option<&'static str> {
    let mut bits = |expr: &Expr| estimator.magnitude(expr).bits();
    let mut is_huge = |expr: &Expr| bits(expr) > MOST_BITS / 2;
    let is_inexact = match part {
        Part::Expr(Expr::Binary(a, Operator::Divide | Operator::Remainder | Operator::Gcd, b)) => {
            is_huge(a) || is_huge(b)
        }
        Part::Expr(Expr::Binary(a, Operator::Add | Operator::Subtract | Operator::Multiply, b)) => {
            is_huge(a) && is_huge(b)
        }
        Part::Cond(Cond::Compare(a, _, b)) => is_huge(a) && is_huge(b),
        Part::Expr(total @ Expr::Total(_)) => is_huge(total),
        Part::Cond(Cond::Prime(number)) if bits(number) > 63 => {
            return Some("`prime` takes numbers below 2^63; lower the bound");
        }
        Part::Cond(Cond::Predicate(_, Predicate::Polygon { axes, .. })) => {
            let is_far = axes
                .iter()
                .any(|&axis| estimator.bounds[axis].hull().magnitude() > Int::new(MOST_COORDINATE));
            return is_far.then_some("a polygon's coordinates may have at most 18 digits, decimals included; lower their bounds");
        }
        _ => false,
    };
    is_inexact.then_some(
        "this can come to thousands of digits; bound the exponent with `min`, as in `2^min(n, 60)`",
    )
}

/// Refuses a line whose alternatives cannot be told apart.
pub fn expect_distinct_alternatives(spec: &Spec, nodes: &[Node]) -> Result<()> {
    for node in nodes {
        match node {
            Node::Repeat { body, .. } | Node::If { body, .. } => {
                expect_distinct_alternatives(spec, body)?
            }
            Node::Line { choice: None, .. } => {}
            Node::Line { choice: Some(choice), alternatives } => {
                let name = &spec.layout.names[*choice];
                let mut pairs = (0..alternatives.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
                if let Some(pair) =
                    pairs.find(|&[a, b]| !differ(spec, &alternatives[a], &alternatives[b]))
                {
                    let [a, b] = pair.map(|number| name.show(&number.into()));
                    return Err(SpecError::at(
                        name.line,
                        format!(
                            "one line could be both {a} and {b}; start each with its own number or word, or write one of them and use `or` in a constraint"
                        ),
                    ));
                }
            }
        }
    }
    Ok(())
}

/// Whether no line fits both, going by the items before their first lists and by their lengths.
fn differ(spec: &Spec, a: &[Item], b: &[Item]) -> bool {
    let [a, b] = [a, b].map(|items| {
        Vec::from_iter(
            items.iter().filter(|item| !matches!(item, Item::Literal(word) if word.is_empty())),
        )
    });
    let is_one_word = |item: &&&Item| match item {
        Item::Literal(_) => true,
        Item::Value(name) => spec.layout.names[*name].kind != NameKind::Text { takes_line: true },
        Item::List { .. } => false,
    };
    let [fixed_a, fixed_b] = [&a, &b].map(|items| items.iter().take_while(is_one_word).count());
    let is_shorter = |own: &[&Item], fixed, other: &[&Item]| {
        fixed == own.len() && fixed < other.iter().filter(is_one_word).count()
    };
    is_shorter(&a, fixed_a, &b)
        || is_shorter(&b, fixed_b, &a)
        || a.iter()
            .zip(&b)
            .take(fixed_a.min(fixed_b) + 1)
            .any(|(a, b)| excludes(spec, a, b) || excludes(spec, b, a))
}

/// Whether no word fits both items.
fn excludes(spec: &Spec, a: &Item, b: &Item) -> bool {
    let kind = |name: &usize| &spec.layout.names[*name].kind;
    match (a, b) {
        (Item::Literal(a), Item::Literal(b)) => a != b,
        (Item::Literal(word), Item::Value(name)) => !may_start(spec, *name, word),
        (Item::Value(a), Item::Value(b)) => match (kind(a), kind(b)) {
            (NameKind::Word(words), _) => words.iter().all(|word| !may_start(spec, *b, word)),
            (NameKind::Integer, NameKind::Integer) => {
                spec.bounds[*a].intersection(&spec.bounds[*b]).is_empty()
            }
            (NameKind::Text { .. }, NameKind::Text { .. }) => {
                spec.bounds[a + 1].intersection(&spec.bounds[b + 1]).is_empty()
            }
            (NameKind::Text { .. }, NameKind::Integer | NameKind::Decimal { .. }) => {
                spec.bounds[a + 1].within('0', '9').is_empty()
            }
            _ => false,
        },
        _ => false,
    }
}

/// Whether a value of the name could be, or could begin with, this word.
fn may_start(spec: &Spec, name: usize, word: &str) -> bool {
    match &spec.layout.names[name].kind {
        NameKind::Word(words) => {
            words.iter().any(|own| own.split(' ').next() == word.split(' ').next())
        }
        NameKind::Text { takes_line } => {
            (*takes_line || spec.bounds[name].contains(&word.chars().count().into()))
                && word.chars().all(|letter| spec.bounds[name + 1].contains(&letter.into()))
        }
        NameKind::Integer => {
            word.parse().is_ok_and(|number| spec.bounds[name].contains(&Int::new(number)))
        }
        _ => word.parse::<f64>().is_ok_and(|number| {
            let scaled = number * 10_f64.powi(spec.layout.names[name].scale() as i32);
            (spec.bounds[name].low().saturated() as f64
                ..=spec.bounds[name].high().saturated() as f64)
                .contains(&scaled)
        }),
    }
}
