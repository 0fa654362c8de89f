//! Writes a stand-alone C++ validator, which accepts just what an exact reading accepts.
//!
//! `structs` declares the input, `reading` follows the layout, and `checks` has the constraints.
//! `runtime` holds the fixed C++ that they call.

mod checks;
mod code;
mod literals;
mod names;
mod reading;
mod runtime;
mod structs;
mod terms;
mod width;

use super::constraint::Spec;
use code::Code;
use names::Names;
use terms::Terms;

impl Spec {
    /// The source of a C++17 program that exits with 42 if its input is legal, and otherwise 43.
    pub fn cpp_validator(&self) -> String {
        let names = Names::new(&self.layout);
        let mut terms = Terms::new(&self.layout, &names);
        let mut functions = Code::default();
        reading::write(self, &mut terms, &mut functions);
        functions.line("");
        checks::write(self, &mut terms, &mut functions);
        functions.line("");
        functions.block("int main() {", "}", |code| {
            code.line(format!("reader.load({});", self.layout.loops.len()));
            code.line("Input input;");
            code.line("read_input(input);");
            code.line("check_constraints(input);");
            code.line("return 42;");
        });

        let mut own = Code::default();
        structs::write(&self.layout, &names, &mut own);
        for pattern in terms.pattern_declarations() {
            own.line(pattern);
            own.line("");
        }
        let own = own.text + &functions.text;
        format!("{}\n// {}\n\n{own}", runtime::needed_by(&own, width::of(self)), "-".repeat(97))
    }
}
