//! Looks up conditions and predicates.

use std::sync::Arc;

use super::kinds::word;
use super::resolver::{Context, Resolver, Result};
use super::value::Value;
use crate::spec::domain::{Domain, Interval};
use crate::spec::expr::{Cond, Expr, NameId, Predicate, TextOperand};
use crate::spec::int::Int;
use crate::spec::layout::NameKind;
use crate::spec::pattern::{ANY_NUMBER, Pattern};
use crate::spec::syntax::{Members, Operator, Relation, Term};

impl Resolver {
    pub fn cond(&mut self, term: &Term, context: &mut Context) -> Result<Cond> {
        let mut all = |parts: &[Term]| {
            parts.iter().map(|part| self.cond(part, context)).collect::<Result<Vec<_>>>()
        };
        Ok(match term {
            Term::All(parts) => Cond::All(all(parts)?),
            Term::Any(parts) => Cond::Any(all(parts)?),
            Term::Not(inner) => Cond::Not(self.cond(inner, context)?.into()),
            Term::If(guard, then) => {
                Cond::If(self.cond(guard, context)?.into(), self.cond(then, context)?.into())
            }
            Term::Compare(a, relation, b) => self.comparison(a, *relation, b, context)?,
            Term::In(subject, Members::Listed(members)) => {
                self.membership(subject, members, context)?
            }
            Term::In(subject, Members::Class(pattern)) | Term::Matches(subject, pattern) => {
                let pattern = Pattern::parse(pattern)?;
                match (self.value(subject, context)?, term) {
                    (Value::Letter(letter), Term::In(..)) => Cond::In(letter, pattern.letters()),
                    (Value::Text(text), Term::In(..)) => Cond::Matches(
                        text,
                        Arc::new(Pattern::Repeated {
                            part: pattern.into(),
                            fewest: 0,
                            most: ANY_NUMBER,
                        }),
                    ),
                    (Value::Text(text), _) => Cond::Matches(text, pattern.into()),
                    _ => {
                        return Err(format!(
                            "`{subject}` is no string; only a name can have characters or a pattern"
                        ));
                    }
                }
            }
            Term::Call(function, arguments) if function == "prime" && arguments.len() == 1 => {
                Cond::Prime(self.integer(&arguments[0], context)?)
            }
            Term::Call(..) | Term::Where(..) if term.is_condition() => {
                let (predicate, inner) =
                    self.in_turns(&without_flag(term), context, Self::predicate)?;
                let predicate = match predicate {
                    Predicate::Polygon { axes, is_convex, .. } => Predicate::Polygon {
                        axes,
                        is_convex,
                        may_be_clockwise: without_flag(term) != *term,
                    },
                    other => other,
                };
                let over = self.loop_of(term, &inner, context)?;
                let is_own = |&name: &NameId| self.layout.names[name].home == over;
                if !predicate.names().iter().all(is_own) {
                    return Err(format!(
                        "the names of `{term}` must be in the same list or `repeat`"
                    ));
                }
                Cond::Predicate(over, predicate)
            }
            _ => return Err(format!("`{term}` is no condition; compare it with something")),
        })
    }

    fn comparison(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
        context: &mut Context,
    ) -> Result<Cond> {
        let (a, b) = (self.value(left, context)?, self.value(right, context)?);
        if matches!(a, Value::Literal(_)) && !matches!(b, Value::Literal(_)) {
            return self.comparison(right, relation.flipped(), left, context);
        }
        let code_points =
            |text: &str| text.chars().map(|letter| u32::from(letter).into()).collect();
        Ok(match (a, b) {
            (Value::Number(a), Value::Number(b)) => {
                expect_no_slip(left, a.scale, right).and(expect_no_slip(right, b.scale, left))?;
                let scale = a.scale.max(b.scale);
                Cond::Compare(a.at(scale), relation, b.at(scale))
            }
            (Value::Letter(a), Value::Letter(b)) | (Value::Word(a, _), Value::Word(b, _)) => {
                Cond::Compare(a, relation, b)
            }
            (Value::Letter(letter), Value::Literal(text)) => {
                Cond::Compare(letter, relation, Expr::Constant(one_letter(&text)?))
            }
            (Value::Word(own, name), _) if let Some(text) = word(right) => {
                Cond::Compare(own, relation, Expr::Constant(self.place_of(name, &text)?))
            }
            (_, Value::Word(own, name)) if let Some(text) = word(left) => {
                Cond::Compare(Expr::Constant(self.place_of(name, &text)?), relation, own)
            }
            (Value::Text(a), Value::Text(b)) => {
                Cond::Texts(TextOperand::Name(a), relation, TextOperand::Name(b))
            }
            (Value::Text(a), Value::Literal(b)) => {
                Cond::Texts(TextOperand::Name(a), relation, TextOperand::Literal(code_points(&b)))
            }
            (Value::Number(_), Value::Literal(_)) => {
                return Err(format!(
                    "`{left}` is a number, since nothing gives it characters; list its words, as in `{left} in {{{right}, \"other\"}}`"
                ));
            }
            (Value::Text(_), Value::Number(_)) => {
                return Err(format!("`{left}` is a string; its length is `|{left}|`"));
            }
            (Value::Number(_), Value::Text(_)) => {
                return Err(format!("`{right}` is a string; its length is `|{right}|`"));
            }
            _ => {
                return Err(format!(
                    "`{left}` and `{right}` are not of one kind; a character is written in double quotes, and one of a string as s[i]"
                ));
            }
        })
    }

    /// The number that stands for one of a name's words.
    pub fn place_of(&self, name: NameId, word: &str) -> Result<Int> {
        let own = &self.layout.names[name];
        let NameKind::Word(words) = &own.kind else { unreachable!("only a word has a place") };
        let place = words.iter().position(|known| known == word);
        place.map(Int::from).ok_or_else(|| {
            format!(
                "`{}` is never \"{word}\"; it is one of \"{:.200}\"",
                own.text,
                words.join("\", \"")
            )
        })
    }

    fn membership(
        &mut self,
        subject: &Term,
        members: &[Term],
        context: &mut Context,
    ) -> Result<Cond> {
        if let (Value::Text(text), Some(words)) =
            (self.value(subject, context)?, members.iter().map(word).collect::<Option<Vec<_>>>())
        {
            return Ok(Cond::Matches(
                text,
                Pattern::Either(words.iter().map(|word| Pattern::literal(word)).collect()).into(),
            ));
        }
        let equalities =
            members.iter().map(|member| self.comparison(subject, Relation::Equal, member, context));
        let equalities = equalities.collect::<Result<Vec<_>>>()?;
        let Cond::Compare(own, ..) = &equalities[0] else { return Ok(Cond::Any(equalities)) };
        let point = |equality: &Cond| match equality {
            Cond::Compare(same, _, Expr::Constant(value)) if same == own => {
                Some(Interval::point(value.clone()))
            }
            _ => None,
        };
        let points = equalities.iter().map(point).collect::<Option<Domain>>();
        Ok(points
            .map(|points| Cond::In(own.clone(), points))
            .unwrap_or_else(|| Cond::Any(equalities.clone())))
    }

    fn predicate(&mut self, term: &Term, context: &mut Context) -> Result<Predicate> {
        let (call, among) = match term {
            Term::Where(call, among) => (&**call, Some(Box::new(self.cond(among, context)?))),
            call => (call, None),
        };
        let (function, arguments) = match call {
            Term::Call(function, arguments) if among.is_none() || function == "distinct" => {
                (&**function, &arguments[..])
            }
            _ => {
                return Err(
                    "`where` goes only with `distinct`; otherwise write `if … then …`".into()
                );
            }
        };
        Ok(match (function, arguments) {
            ("distinct", _) => {
                let names = arguments
                    .iter()
                    .map(|name| self.member(name, context))
                    .collect::<Result<_>>()?;
                Predicate::Distinct { names, among }
            }
            ("sorted", [name]) => Predicate::Ordered(self.member(name, context)?, Relation::AtMost),
            ("increasing", [name]) => {
                Predicate::Ordered(self.member(name, context)?, Relation::Less)
            }
            ("permutation", [name]) => Predicate::Permutation(self.vertices([name], context)?[0]),
            ("tree", [parent]) => Predicate::Parents(self.vertices([parent], context)?[0]),
            ("tree" | "connected", [count, u, v]) => {
                let mut outside =
                    Context { indices: context.indices.clone(), ..Context::default() };
                let (vertices, ends) =
                    (self.integer(count, &mut outside)?, self.vertices([u, v], context)?);
                let parent = self.layout.loops[self.layout.names[ends[0]].home].parent;
                if !outside.loops.iter().all(|&one| self.layout.is_within(parent, one)) {
                    return Err(format!(
                        "the number of vertices comes first, as in `{function}(n, u, v)`"
                    ));
                }
                Predicate::Connected { vertices, ends, is_tree: function == "tree" }
            }
            ("simple", [u, v]) => Predicate::Simple(self.vertices([u, v], context)?),
            ("acyclic", [u, v]) => Predicate::Acyclic(self.vertices([u, v], context)?),
            ("balanced", [Term::Name(name, _)]) => Predicate::Balanced(
                self.plain_name(&Term::name(&Self::letters_name(name)), context)?,
            ),
            ("convex" | "polygon", [x, y]) => {
                let axes = [self.plain_name(x, context)?, self.plain_name(y, context)?];
                if axes[0] == axes[1]
                    || !axes.iter().all(|&axis| self.layout.names[axis].is_number())
                {
                    return Err(format!("`{function}` takes two names of numbers"));
                }
                Predicate::Polygon {
                    axes,
                    is_convex: function == "convex",
                    may_be_clockwise: false,
                }
            }
            _ => {
                let right = match function {
                    "tree" => "tree(n, u, v)` or `tree(p)".into(),
                    "connected" => "connected(n, u, v)".into(),
                    "simple" | "acyclic" => format!("{function}(u, v)"),
                    "convex" | "polygon" => {
                        format!("{function}(x, y)` or `{function}(x, y, either)")
                    }
                    _ => format!("{function}(a)"),
                };
                return Err(format!("`{call}` has the wrong arguments; write `{right}`"));
            }
        })
    }

    /// The name of a list's members. A string that is in no list stands for its letters.
    fn member(&mut self, term: &Term, context: &mut Context) -> Result<NameId> {
        match term {
            Term::Name(name, subscripts)
                if subscripts.is_empty()
                    && self.is_text(name)
                    && self.depth(self.id(name)?) == 0 =>
            {
                self.plain_name(&Term::name(&Self::letters_name(name)), context)
            }
            _ => self.plain_name(term, context),
        }
    }

    fn vertices<const N: usize>(
        &mut self,
        terms: [&Term; N],
        context: &mut Context,
    ) -> Result<[NameId; N]> {
        let mut names = [usize::MAX; N];
        for (place, term) in terms.into_iter().enumerate() {
            let name = self.plain_name(term, context)?;
            if self.layout.names[name].kind != NameKind::Integer || names.contains(&name) {
                return Err(format!(
                    "`{term}` must be a name of integers here, and not the same as another argument"
                ));
            }
            names[place] = name;
        }
        Ok(names)
    }
}

/// Drops the `either` that lets a polygon go either way round.
fn without_flag(term: &Term) -> Term {
    match term {
        Term::Call(function, arguments)
            if matches!(&**function, "convex" | "polygon")
                && arguments.get(2..) == Some(&[Term::name("either")]) =>
        {
            Term::Call(function.clone(), arguments[..2].into())
        }
        other => other.clone(),
    }
}

fn one_letter(text: &str) -> Result<Int> {
    text.parse::<char>()
        .map(Int::from)
        .map_err(|_| format!("\"{text}\" is compared with one character, so it must be one"))
}

/// Refuses a comparison whose bound suggests another kind of number than its name is.
fn expect_no_slip(name: &Term, scale: u32, bound: &Term) -> Result<()> {
    let bound = if let Term::Negative(size) = bound { size } else { bound };
    let name = if let Term::Bars(inner) = name { inner } else { name };
    match bound {
        _ if name.as_name().is_none() => Ok(()),
        Term::Number { written, .. }
            if scale == 0 && written.contains('.') && !written.contains(['e', 'E']) =>
        {
            Err(format!(
                "`{name}` is an integer, but its bound {written} has a point. For a decimal, add `decimals({name}) <= 6`; otherwise write the bound as an integer"
            ))
        }
        Term::Binary(_, Operator::Divide, _) if scale > 0 && bound.is_constant() => Err(format!(
            "`{bound}` rounds down to an integer; write this bound of the decimal `{name}` with a point"
        )),
        _ => Ok(()),
    }
}
