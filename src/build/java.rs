//! Java wants a file named for its public class, and the name of the class to run.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use memchr::memmem;

use crate::files;

pub const TYPE_KEYWORDS: [&str; 4] = ["class", "record", "enum", "interface"];

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'))
        .filter(|word| !word.is_empty())
}

pub fn public_class(source: &str) -> Option<String> {
    let outline = outline(source);
    let mut after_public = words(&outline).skip_while(|&word| word != "public");
    after_public.find(|word| TYPE_KEYWORDS.contains(word))?;
    after_public.next().map(Into::into)
}

/// The source without comments, literals and whatever is in braces.
pub fn outline(source: &str) -> String {
    let (mut outline, mut depth, mut rest) = (String::new(), 0, source);
    let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    while let Some(next) = rest.chars().next() {
        if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().starts_with(close) {
                match inside.next() {
                    Some('\\') if !open.starts_with('/') => drop(inside.next()),
                    Some(_) => {}
                    None => return outline,
                }
            }
            rest = &inside.as_str()[close.len()..];
            outline.push(' ');
            continue;
        }
        depth += i32::from(next == '{') - i32::from(next == '}');
        outline.push(if depth == 0 { next } else { ' ' });
        rest = &rest[next.len_utf8()..];
    }
    outline
}

/// The compiled class that has a `main`. Of several, the one that a source is named for.
pub fn main_class(folder: &Path) -> Result<Option<String>> {
    let all = files::walk(folder)?;
    let is_source = |path: &&PathBuf| path.extension().is_some_and(|found| found == "java");
    let sources: Vec<_> = all.iter().filter(is_source).map(|path| path.file_stem()).collect();
    let mut runnable = Vec::new();
    for class in all.iter().filter(|path| path.extension().is_some_and(|found| found == "class")) {
        let bytes = files::read(class)?;
        // Two entries of the constant pool: the method's name and its signature.
        let has = |entry: &[u8]| memmem::find(&bytes, entry).is_some();
        if has(b"\x01\x00\x04main") {
            let classic = has(b"([Ljava/lang/String;)V");
            let name =
                class.strip_prefix(folder)?.with_extension("").to_string_lossy().replace('/', ".");
            runnable
                .push(((!classic, !sources.contains(&class.file_stem()), name != "Main"), name));
        }
    }
    runnable.sort();
    match &runnable[..] {
        [(rank, first), (same, second), ..] if rank == same => {
            bail!("both {first} and {second} have a `main`; make the one to run public")
        }
        ranked => Ok(ranked.first().map(|(_, name)| name.clone())),
    }
}

#[cfg(test)]
mod tests {
    use super::public_class;

    #[test]
    fn only_a_top_level_public_class_names_the_file() {
        let source = r#"// public class A
            /* public class B */ class C { public class D { char c = '}'; String s = "\"}"; } }
            public final class Right<T> {}"#;
        assert_eq!(public_class(source).as_deref(), Some("Right"));
        assert_eq!(public_class("class Main { public static void main() {} }"), None);
    }
}
