//! Small random changes to an input, for looking around one that has a rare answer.

use casesmith_checkers::spec::Int;

use super::edit::{Cut, Edit};
use crate::source::Source;
use crate::spec::generator::Generator;
use crate::spec::random;

/// A legal input that differs a little from `text`, if one is found.
pub fn mutate(generator: &Generator, text: &[u8], source: &mut Source) -> Option<Vec<u8>> {
    let (spec, input) = (&generator.spec, generator.spec.parse(text, false).ok()?);
    let turns = |name: usize| input.turns(spec.layout.names[name].home);
    let names = Vec::from_iter(
        (0..spec.layout.names.len())
            .filter(|&name| turns(name) > 0 && spec.bounds[name].len() > Int::ONE),
    );
    let mut edit = Edit::of(&input);
    for _ in (0..source.pick(&[1, 1, 2, 3])).take_while(|_| !names.is_empty()) {
        let (name, other) = (source.pick(&names), source.pick(&names));
        let [turn, beside] = [(); 2].map(|()| source.below(turns(name)));
        let (Some(old), bounds) = (edit.input.get(name, turn), &spec.bounds[name]) else {
            continue;
        };
        let step = source.pick(&[-1, 1]);
        let new = match source.below(10) {
            _ if generator.structure.names[name].is_count => {
                edit.cut = Cut::Drop(source.below(old.count().min(1 << 20) + 1));
                &old + step
            }
            0..3 => &old + step,
            3 => source.pick(&[bounds.low(), bounds.high()]).clone(),
            4 => bounds.nth(random::of_any_magnitude(source, &bounds.len())),
            5 => {
                if step > 0 {
                    &old * 2
                } else {
                    old.div_floor(&Int::new(2))
                }
            }
            6 => input.get(other, source.below(turns(other))).unwrap_or(old),
            7 => input.get(name, beside).unwrap_or(old),
            8 => {
                let swapped = edit.input.get(name, beside).unwrap_or(old.clone());
                edit.input.set(name, beside, old);
                swapped
            }
            // Moving all of a name's values alike often keeps what made the answer rare.
            _ => {
                input.values(name, 0..turns(name)).for_each(|(turn, value)| {
                    edit.input.set(name, turn, bounds.nearest(&value + step))
                });
                continue;
            }
        };
        edit.input.set(name, turn, bounds.nearest(new));
    }
    edit.apply(generator).filter(|new| new != text)
}
