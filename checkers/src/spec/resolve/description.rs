//! A whole description, from its text.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::kinds::{Declared, kinds, word};
use super::nodes::{Position, layout_lines};
use super::resolver::{Context, Resolver};
use super::{implied, limits};
use crate::spec::bounds::bounds;
use crate::spec::constraint::{Constraint, Spec};
use crate::spec::error::{Result, SpecError};
use crate::spec::expr::NameId;
use crate::spec::int::Int;
use crate::spec::layout::{Layout, LoopKind, NameKind, ROOT};
use crate::spec::syntax::{Document, Relation, Statement, Term};

#[derive(Debug)]
pub struct Description {
    /// What is legal.
    pub spec: Spec,
    /// What is generated: the legal inputs that meet the run's own constraints too.
    pub wanted: Spec,
    pub groups: Vec<Group>,
    /// For each name, the values to try.
    pub hints: Vec<Vec<Hint>>,
    /// The layout as it was understood.
    pub layout_lines: Vec<String>,
}

#[derive(Debug)]
pub struct Group {
    pub name: String,
    pub line: usize,
    pub points: Option<f64>,
    /// Its own constraints.
    pub constraints: Vec<Constraint>,
    /// What is generated for it, unless the run's own constraints leave nothing of it.
    pub wanted: Option<Spec>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    Number(Int),
    Text(String),
}

impl Description {
    /// Each of `narrowings` is more constraints for this run. Errors count them as further lines.
    pub fn parse(text: &str, narrowings: &[String]) -> Result<Self> {
        let document = Document::parse(text)?;
        if document.layout.is_empty() {
            return Err(SpecError::across(
                [],
                "it has no layout; write a line for each line of the input, such as `n`, then `a[n]`",
            ));
        }
        let mut extra = Vec::new();
        for (place, narrowing) in narrowings.iter().enumerate() {
            extra.extend(Document::parse_constraints(narrowing, text.lines().count() + 1 + place)?);
        }
        let mut resolver = resolver(&document)?;
        resolver.layout.nodes = resolver.nodes(&document.layout, &Position::default())?;
        let mut base = resolver.constraints(&document.statements, true)?;
        let extra = resolver.constraints(&extra, false)?;
        let own =
            document.groups.iter().map(|group| resolver.constraints(&group.statements, false));
        let own = own.collect::<Result<Vec<_>>>()?;
        let hints = resolver.hints(&document)?;

        let mut layout = resolver.layout;
        let written = bounds(&layout, &base)?;
        implied::set_bases(
            &mut layout,
            &written,
            &Vec::from_iter(base.iter().chain(own.iter().flatten())),
        );
        base.extend(implied::nonempty_strings(&layout, &written, &base));
        let layout = Arc::new(layout);
        let with = |more: &[&[Constraint]]| {
            let mut all = [&base[..], &more.concat()].concat();
            implied::add(&layout, &mut all);
            Spec::new(layout.clone(), all)
        };
        let exact = |spec: Spec| limits::expect_exact(&spec).map(|()| spec);
        let spec = with(&[])?;
        limits::expect_bounded(&spec)?;
        limits::expect_distinct_alternatives(&spec, &layout.nodes)?;
        let spec = exact(spec)?;
        let wanted = if extra.is_empty() { spec.clone() } else { exact(with(&[&extra])?)? };
        let mut groups = Vec::new();
        for (text, constraints) in document.groups.iter().zip(own) {
            let whole = exact(with(&[&constraints])?)?;
            let wanted =
                if extra.is_empty() { Some(whole) } else { with(&[&constraints, &extra]).ok() };
            groups.push(Group {
                name: text.name.clone(),
                line: text.line,
                points: text.points,
                constraints,
                wanted,
            });
        }
        Ok(Self { spec, wanted, groups, hints, layout_lines: layout_lines(&document.layout) })
    }
}

fn resolver(document: &Document) -> Result<Resolver> {
    let declared = Declared::of(&document.layout);
    let plain = |statement: &Statement| Statement {
        term: declared.with_subscripts(&statement.term),
        ..statement.clone()
    };
    let statements = Vec::from_iter(document.statements.iter().map(plain));
    let single_letter = |term: &Term| match term {
        Term::Compare(length, Relation::Equal, one)
            if **one == Term::integer(1) && matches!(**length, Term::Bars(_)) =>
        {
            length.names().next().map(String::from)
        }
        _ => None,
    };
    let mut resolver = Resolver {
        layout: Layout::default(),
        kinds: kinds(&statements)?,
        single_letters: statements
            .iter()
            .flat_map(|statement| statement.term.walk())
            .filter_map(single_letter)
            .collect(),
        declared,
        ids: BTreeMap::new(),
        written_in: Vec::new(),
        lasts: Vec::new(),
        indices: Vec::new(),
        ifs: BTreeMap::new(),
    };
    resolver.add_loop(LoopKind::Repeat, 1, None, ROOT);
    Ok(resolver)
}

impl Resolver {
    fn hints(&mut self, document: &Document) -> Result<Vec<Vec<Hint>>> {
        let mut hints = vec![Vec::new(); self.layout.names.len()];
        for (line, name, values) in &document.hints {
            let located = |why| SpecError::at(*line, why);
            let name = self.declared.with_subscripts(&Term::name(name));
            let name = self.id(name.as_name().unwrap_or_default()).map_err(located)?;
            for value in values {
                hints[name].push(self.hint(name, value).map_err(located)?);
            }
        }
        Ok(hints)
    }

    fn hint(&mut self, name: NameId, value: &Term) -> std::result::Result<Hint, String> {
        let (own, scale) = (self.layout.names[name].text.clone(), self.layout.names[name].scale());
        match (&self.layout.names[name].kind, word(value)) {
            (NameKind::Text { .. }, Some(text)) => Ok(Hint::Text(text)),
            (NameKind::Word(_), Some(text)) => self.place_of(name, &text).map(Hint::Number),
            (NameKind::Text { .. } | NameKind::Word(_), None) => {
                Err(format!("`{own}` is a string, so put its values in double quotes"))
            }
            _ => {
                let number = self.number(value, &mut Context::default())?;
                let scaled = (number.scale <= scale).then(|| number.at(scale));
                let constant = scaled.as_ref().and_then(|scaled| scaled.as_constant()).cloned();
                constant.map(Hint::Number).ok_or_else(|| format!("`{value}` is no fixed value that `{own}` could have; `try` takes numbers such as 15^15"))
            }
        }
    }
}
