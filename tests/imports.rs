//! Keeps every import pointing one way, between the top modules and between single files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// A path from the crate's root, such as `["run", "linux", "lane"]`.
type ItemPath = Vec<String>;

/// The modules that have a file of their own.
#[derive(Default)]
struct Crate {
    /// The top modules, in the order in which the root declares them.
    order: Vec<String>,
    /// The paths that each module mentions.
    mentions: BTreeMap<ItemPath, BTreeSet<ItemPath>>,
    /// Where each `pub use` leads.
    exports: BTreeMap<ItemPath, ItemPath>,
}

/// Collects the paths of one file, as they are written. Test modules are left out.
#[derive(Default)]
struct Paths {
    mentioned: Vec<ItemPath>,
    exported: Vec<ItemPath>,
    submodules: Vec<String>,
}

impl Visit<'_> for Paths {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => {}
            Item::Mod(module) if module.content.is_none() => {
                self.submodules.push(module.ident.to_string());
            }
            Item::Use(import) if matches!(import.vis, syn::Visibility::Inherited) => {
                flatten(&import.tree, Vec::new(), &mut self.mentioned);
            }
            Item::Use(export) => flatten(&export.tree, Vec::new(), &mut self.exported),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentioned.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn flatten(tree: &UseTree, prefix: ItemPath, paths: &mut Vec<ItemPath>) {
    let with = |name: &syn::Ident| [prefix.clone(), vec![name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, with(&path.ident), paths),
        UseTree::Name(name) => paths.push(with(&name.ident)),
        UseTree::Rename(rename) => paths.push(with(&rename.ident)),
        UseTree::Glob(_) => paths.push(prefix),
        UseTree::Group(group) => {
            group.items.iter().for_each(|item| flatten(item, prefix.clone(), paths));
        }
    }
}

impl Crate {
    fn read(source: &Path) -> Self {
        let mut read = Self::default();
        read.add_module(source, Vec::new());
        read
    }

    fn add_module(&mut self, source: &Path, module: ItemPath) {
        let stem = source.join(module.join("/"));
        let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap();
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&text).unwrap());
        let absolute = |path: &ItemPath| {
            let ups = path.iter().take_while(|name| *name == "super").count();
            match path[0].as_str() {
                "crate" => Some(path[1..].to_vec()),
                "super" => Some([&module[..module.len() - ups], &path[ups..]].concat()),
                _ if paths.submodules.contains(&path[0]) => Some([&module[..], path].concat()),
                _ => None,
            }
        };
        for target in paths.exported.iter().filter_map(absolute) {
            self.exports.insert([&module[..], &target[target.len() - 1..]].concat(), target);
        }
        self.mentions.insert(module.clone(), paths.mentioned.iter().filter_map(absolute).collect());
        for name in &paths.submodules {
            self.add_module(source, [&module[..], std::slice::from_ref(name)].concat());
        }
        if module.is_empty() {
            self.order = paths.submodules;
        }
    }

    /// The module whose file defines what `path` names.
    fn home<'a>(&'a self, path: &'a [String]) -> &'a [String] {
        let depth = (0..=path.len()).rfind(|&n| self.mentions.contains_key(&path[..n])).unwrap();
        match path.get(..=depth).and_then(|item| self.exports.get(item)) {
            Some(target) => self.home(target),
            None => &path[..depth],
        }
    }

    fn imports<'a>(&'a self, module: &[String]) -> BTreeSet<&'a [String]> {
        let homes = self.mentions[module].iter().map(|path| self.home(path));
        homes.filter(|home| *home != module).collect()
    }

    /// Imports from a top module that is declared after the importer's.
    fn upward_imports(&self) -> Vec<String> {
        let rank =
            |module: &[String]| self.order.iter().position(|top| Some(top) == module.first());
        let mut found = Vec::new();
        for module in self.mentions.keys().filter(|module| !module.is_empty()) {
            for import in self.imports(module).into_iter().filter(|to| rank(to) > rank(module)) {
                found.push(format!("{} -> {}", module.join("::"), import.join("::")));
            }
        }
        found
    }

    /// The modules that import themselves through others.
    fn modules_in_cycles(&self) -> Vec<String> {
        let is_in_cycle = |module: &&ItemPath| {
            let mut reached = BTreeSet::new();
            let mut waiting = Vec::from_iter(self.imports(module));
            while let Some(next) = waiting.pop() {
                if reached.insert(next) {
                    waiting.extend(self.imports(next));
                }
            }
            reached.contains(&module[..])
        };
        self.mentions.keys().filter(is_in_cycle).map(|module| module.join("::")).collect()
    }
}

fn our_crate(source: &str) -> Crate {
    Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source))
}

#[test]
fn a_top_module_imports_only_from_those_declared_before_it() {
    assert_eq!(our_crate("src").upward_imports(), [""; 0]);
}

#[test]
fn no_file_imports_itself_through_others() {
    for source in ["src", "checkers/src", "generators/src"] {
        assert_eq!(our_crate(source).modules_in_cycles(), [""; 0], "in {source}");
    }
}

#[test]
fn a_cycle_is_found_through_a_re_export_and_an_inline_path() {
    let source = tempfile::tempdir().unwrap();
    std::fs::create_dir(source.path().join("high")).unwrap();
    for (name, text) in [
        ("lib.rs", "mod low; mod high;"),
        ("low.rs", "pub fn f() { crate::high::g() }"),
        ("high/mod.rs", "mod inner; pub use inner::g;"),
        ("high/inner.rs", "use crate::low::f; pub fn g() { f() }"),
    ] {
        std::fs::write(source.path().join(name), text).unwrap();
    }
    let tangled = Crate::read(source.path());
    assert_eq!(tangled.upward_imports(), ["low -> high::inner"]);
    assert_eq!(tangled.modules_in_cycles(), ["high::inner", "low"]);
}
