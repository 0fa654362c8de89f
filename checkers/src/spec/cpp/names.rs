//! The C++ identifiers for a layout's names and loops.

use std::collections::BTreeSet;

use crate::spec::expr::{LoopId, NameId};
use crate::spec::layout::{Layout, LoopKind, NameKind, ROOT};

/// Keywords, macros in lower case, and the field that every turn has.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    char8_t char16_t char32_t class co_await co_return co_yield compl concept const const_cast \
    consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum \
    errno exit explicit export extern false float for friend goto i386 if index inline int linux long \
    main mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected \
    public register reinterpret_cast requires return short signed sizeof static static_assert \
    static_cast stderr stdin stdout struct switch template this thread_local throw true try typedef \
    typeid typename typeof union unix unsigned using virtual void volatile wchar_t while xor xor_eq";
/// How many of a loop's names go into its own.
const MOST_IN_STEM: usize = 3;

pub struct Names {
    /// For each name, its field in the struct of its loop.
    pub fields: Vec<String>,
    pub loops: Vec<LoopNames>,
}

pub struct LoopNames {
    /// The struct of one turn.
    pub turn_type: String,
    /// The field that holds the turns, in the struct of the parent.
    pub field: String,
    /// The variable for the present turn, which differs from those of the loops around it.
    pub variable: String,
}

/// Adds underscores to `wanted` until it is new.
fn unique(mut wanted: String, taken: &mut BTreeSet<String>) -> String {
    while !taken.insert(wanted.clone()) {
        wanted.push('_');
    }
    wanted
}

fn identifier(text: &str) -> String {
    let plain = |one: char| if one.is_ascii_alphanumeric() { one } else { '_' };
    let name = String::from_iter(text.replace('\'', "_prime").chars().map(plain));
    let may_be_macro_or_type = name.len() > 2 && name.starts_with(char::is_uppercase);
    if name.starts_with('_') {
        format!("v{name}")
    } else if may_be_macro_or_type || RESERVED.split(' ').any(|word| word == name) {
        name + "_"
    } else {
        name
    }
}

impl Names {
    pub fn new(layout: &Layout) -> Self {
        let mut taken = BTreeSet::new();
        let fields = Vec::from_iter(layout.names.iter().map(|name| match name.kind {
            NameKind::Letter => "code".into(),
            NameKind::Choice(_) => unique(format!("form_of_line_{}", name.line), &mut taken),
            _ => unique(identifier(&name.text), &mut taken),
        }));
        let root =
            LoopNames { turn_type: "Input".into(), field: String::new(), variable: "input".into() };
        let mut names = Self { fields, loops: vec![root] };
        for over in ROOT + 1..layout.loops.len() {
            names.loops.push(names.of_loop(layout, over, &mut taken));
        }
        names
    }

    fn of_loop(&self, layout: &Layout, over: LoopId, taken: &mut BTreeSet<String>) -> LoopNames {
        let is_written = |name: &NameId| !matches!(layout.names[*name].kind, NameKind::Choice(_));
        let own = Vec::from_iter(layout.names_in(over).filter(is_written).take(MOST_IN_STEM));
        let stem = Vec::from_iter(own.iter().map(|&name| &*self.fields[name])).join("_");
        let stem = if stem.is_empty() { format!("block{over}") } else { stem };
        let (turn_type, field, variable) = match layout.loops[over].kind {
            LoopKind::Letters => {
                let text = &self.fields[own[0] - 1];
                (format!("Letter_{text}"), text.clone(), "letter")
            }
            LoopKind::Tests => ("Test".into(), unique("tests".into(), taken), "test"),
            LoopKind::Repeat => {
                (format!("Turn_{stem}"), unique(format!("{stem}_turns"), taken), "turn")
            }
            LoopKind::List => {
                (format!("Item_{stem}"), unique(format!("{stem}_list"), taken), "item")
            }
        };
        let is_alike = |one: &LoopId| layout.loops[*one].kind == layout.loops[over].kind;
        let variable = match layout.ancestors(over).filter(is_alike).count() {
            1 => variable.into(),
            nesting => format!("{variable}{nesting}"),
        };
        LoopNames { turn_type: unique(turn_type, taken), field, variable }
    }
}
