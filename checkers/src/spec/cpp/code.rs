//! Source text with indented blocks.

#[derive(Default)]
pub struct Code {
    pub text: String,
    depth: usize,
}

impl Code {
    pub fn line(&mut self, line: impl AsRef<str>) {
        if !line.as_ref().is_empty() {
            self.text += &"    ".repeat(self.depth);
            self.text += line.as_ref();
        }
        self.text.push('\n');
    }

    pub fn block(&mut self, opening: impl AsRef<str>, closing: &str, body: impl FnOnce(&mut Self)) {
        self.line(opening);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(closing);
    }
}
