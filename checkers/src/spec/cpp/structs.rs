//! Declares a struct for the turns of each loop.

use super::code::Code;
use super::names::Names;
use crate::spec::layout::{Layout, Name, NameKind, ROOT};

pub fn write(layout: &Layout, names: &Names, code: &mut Code) {
    // A loop comes after its parent, whose struct needs that of the loop.
    for (over, own) in layout.loops.iter().enumerate().rev() {
        let base = if over == ROOT { "" } else { " : Turn" };
        code.block(format!("struct {}{base} {{", names.loops[over].turn_type), "};", |code| {
            if own.first != 1 {
                code.line(format!("static constexpr int FIRST = {};", own.first));
            }
            for name in layout.names_in(over).filter(|&name| !layout.names[name].is_text()) {
                code.line(format!("Int {};{}", names.fields[name], note(&layout.names[name])));
            }
            for inner in layout.loops_in(over).map(|inner| &names.loops[inner]) {
                code.line(format!("List<{}> {};", inner.turn_type, inner.field));
            }
        });
        code.line("");
    }
}

/// A comment on what the number in a field stands for, where that is not plain.
fn note(name: &Name) -> String {
    match &name.kind {
        NameKind::Decimal { most, .. } => format!("  // It is held times 10^{most}."),
        NameKind::Word(words) | NameKind::Choice(words) => {
            let meaning = |place: usize| format!("{place} is {}", name.show(&place.into()));
            format!(
                "  // {}.",
                Vec::from_iter((0..words.len()).map(meaning))
                    .join(", ")
                    .replace(char::is_control, " ")
            )
        }
        _ => String::new(),
    }
}
