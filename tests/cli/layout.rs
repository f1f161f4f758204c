//! Holds `src/` to the rules of `docs/architecture.md`. Test code is left out.

mod modules;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use self::modules::{Crate, Mention};
use crate::workshop::{Workshop, repository};

static SOURCE: LazyLock<Crate> = LazyLock::new(|| Crate::read(repository("src")));

impl Crate {
    /// Each line that names a module which comes later in `lib.rs` than its own.
    fn out_of_order(&self) -> Vec<String> {
        let mut faults = BTreeSet::new();
        for (at, module) in self.modules.iter().enumerate().skip(1) {
            for Mention { path, line, .. } in &module.mentions {
                let passed = (1..=path.len()).flat_map(|end| self.resolve(at, &path[..end], &[]));
                for later in passed.map(|it| self.top(it.module)).filter(|&it| it > self.top(at)) {
                    let (place, later) = (self.place(at, *line), &self.modules[later].name);
                    faults.insert(format!("{place} names `{later}`"));
                }
            }
        }
        Vec::from_iter(faults)
    }

    /// For each file, the files that it imports from, each with the first place where it does.
    fn imports(&self) -> BTreeMap<&Path, BTreeMap<&Path, String>> {
        let mut imports = BTreeMap::new();
        for (at, module) in self.modules.iter().enumerate() {
            let files: &mut BTreeMap<_, _> = imports.entry(&*module.file).or_default();
            for mention in module.mentions.iter().filter(|it| !it.is_reexport) {
                for target in self.resolve(at, &mention.path, &[]) {
                    let file = &*self.modules[target.module].file;
                    let takes_items = target.is_item || mention.binds.as_deref() == Some("*");
                    if takes_items && file != module.file {
                        let (place, path) = (self.place(at, mention.line), mention.path.join("::"));
                        files.entry(file).or_insert(format!("{place} ({path})"));
                    }
                }
            }
        }
        imports
    }

    /// The shortest circle through each file that is in one, as the lines that make it.
    fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let circle_through = |start| {
            let (mut queue, mut seen) = (VecDeque::from([(start, Vec::new())]), BTreeSet::new());
            while let Some((file, way)) = queue.pop_front() {
                if file == start && !way.is_empty() {
                    return Some(way);
                }
                for (&next, place) in imports[file].iter().filter(|(next, _)| seen.insert(**next)) {
                    queue.push_back((next, [&way[..], &[&**place]].concat()));
                }
            }
            None
        };
        let mut circles = BTreeMap::new();
        for way in imports.keys().copied().filter_map(circle_through) {
            circles.entry(BTreeSet::from_iter(way.clone())).or_insert(way.join(" -> "));
        }
        circles.into_values().collect()
    }

    /// Each line outside `sandbox` with a mutable static or a leak.
    fn globals(&self) -> Vec<String> {
        let outside =
            (0..self.modules.len()).filter(|&at| self.modules[self.top(at)].name != "sandbox");
        let places = |at: usize| self.modules[at].globals.iter().map(move |&it| self.place(at, it));
        outside.flat_map(places).collect()
    }

    /// How the table of modules on `page` differs from `lib.rs`, if it does.
    fn unlike_table(&self, page: &str) -> Vec<String> {
        let modules: Vec<&str> = self.children(0).map(|at| &*self.modules[at].name).collect();
        let name = |row| str::strip_prefix(row, "| `")?.split_once("` |").map(|(name, _)| name);
        let rows = |table| str::lines(table).skip(2).filter_map(name).collect::<Vec<_>>();
        let mut tables = page.split("\n\n").map(rows);
        let listed = tables.find(|names| names.contains(&modules[0])).unwrap_or_default();
        let fault = format!("the table lists {listed:?}, and src/lib.rs {modules:?}");
        if listed == modules { Vec::new() } else { vec![fault] }
    }
}

#[track_caller]
fn assert_none(rule: &str, faults: Vec<String>) {
    assert!(faults.is_empty(), "{rule}:\n{}", faults.join("\n"));
}

#[test]
fn a_module_names_only_those_above_it() {
    let rule = "a module may name only those above it in src/lib.rs";
    assert_none(rule, SOURCE.out_of_order());
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let rule = "each of these lines imports from the next file, and the last from the first";
    assert_none(rule, SOURCE.circles());
}

#[test]
fn only_the_sandbox_has_mutable_statics_or_leaks() {
    let rule = "hand a value down, in place of this mutable static or leak";
    assert_none(rule, SOURCE.globals());
}

#[test]
fn the_architecture_page_lists_the_modules_in_order() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rule = "docs/architecture.md must list the modules in order";
    assert_none(rule, SOURCE.unlike_table(&page));
}

/// A small crate that keeps every rule, with `text` as the second line of `file`.
fn planted(file: &str, text: &str) -> Crate {
    let shop = Workshop::new();
    for (name, first) in [
        ("lib.rs", "mod low; mod sandbox; mod high; pub use high::High;"),
        ("low/mod.rs", "mod a; mod b; pub use a::A; pub use b::*; pub struct Low;"),
        ("low/a.rs", "pub struct A; #[cfg(test)] mod tests { use crate::{high::High, low::B}; }"),
        ("low/b.rs", "pub struct B(super::A, super::Low);"),
        ("sandbox/mod.rs", r#"#[cfg_attr(any(a, b), path = "x.rs")] #[path = "y/mod.rs"] mod os;"#),
        ("sandbox/x.rs", "pub fn go() {} static N: AtomicU8 = AtomicU8::new(0);"),
        ("sandbox/y/mod.rs", "pub fn go() { super::stop() }"),
        ("high.rs", "use crate::low::{self, A}; pub struct High(A, low::B); pub use low::Low;"),
    ] {
        shop.write(name, format!("{first}\n{}", if name == file { text } else { "" }));
    }
    Crate::read(shop.path(""))
}

#[test]
fn a_later_module_is_found_however_it_is_named() {
    assert_none("nothing is planted", planted("", "").out_of_order());
    for text in [
        "use crate::{low::Low, high::High};",
        "pub use crate::high::Low;",
        "fn f(_: crate::High) {}",
        "fn f() { vec![(1, super::super::high::High)]; }",
        "#[arg(value_parser = crate::high::High)] struct S;",
    ] {
        let faults = planted("low/a.rs", text).out_of_order();
        assert_eq!(faults, ["src/low/a.rs:2 names `high`"], "{text}");
    }
}

#[test]
fn a_circle_is_found_through_reexports_and_platform_files() {
    assert_none("nothing is planted", planted("", "").circles());
    for (file, text, circle) in [
        ("low/a.rs", "use super::B;", "src/low/a.rs:2 (super::B) -> src/low/b.rs:1 (super::A)"),
        ("low/mod.rs", "fn f(_: B) {}", "src/low/b.rs:1 (super::Low) -> src/low/mod.rs:2 (B)"),
        (
            "sandbox/mod.rs",
            "fn stop() { dbg!(os::go()) }",
            "src/sandbox/mod.rs:2 (os::go) -> src/sandbox/y/mod.rs:1 (super::stop)",
        ),
    ] {
        assert_eq!(planted(file, text).circles(), [circle]);
    }
}

#[test]
fn a_mutable_static_or_a_leak_is_found() {
    let constant = "static ALL: LazyLock<Vec<A>> = LazyLock::new(Vec::new);";
    assert_none("a constant may be static", planted("high.rs", constant).globals());
    for text in [
        "static ALL: LazyLock<sync::Mutex<A>> = LazyLock::new(make);",
        "fn f() { static N: [AtomicU8; 1] = make(); }",
        "thread_local!(static N: Cell<u8> = make());",
        "fn f() { make().leak(); }",
        "fn f() { make().map(Box::leak); }",
        "fn f() { vec![make().leak()]; }",
    ] {
        assert_eq!(planted("high.rs", text).globals(), ["src/high.rs:2"], "{text}");
    }
}

#[test]
fn a_table_with_other_modules_or_another_order_is_found() {
    let faults = |names: &str| {
        let rows: String =
            names.split(' ').map(|name| format!("| `{name}` | A job. |\n")).collect();
        let page = format!("| `src/` | Job |\n|---|---|\n{rows}\n| `word` | Another table. |");
        planted("", "").unlike_table(&page).len()
    };
    assert_eq!(faults("low sandbox high"), 0);
    for names in ["low high sandbox", "low sandbox", "low sandbox high old", "old low sandbox high"]
    {
        assert_eq!(faults(names), 1, "{names}");
    }
}
