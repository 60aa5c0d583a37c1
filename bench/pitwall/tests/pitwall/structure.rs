//! Rules for the shape of the workspace: how large a crate may be, and how its modules may import each other.

mod imports;

use std::path::{Path, PathBuf};

use imports::{Graph, Sources};
use soccar_io::{files, paths};

/// For one crate, outside tests.
const MOST_LINES: usize = 12_000;
/// The crates in which no circle of imports may span two top-level modules.
const LAYERED_CRATES: &[&str] = &[
    "bench/captures",
    "bench/checks",
    "bench/references",
    "bench/session",
    "bench/vision",
    "clone/account",
    "clone/activities",
    "clone/assets",
    "clone/controls",
    "clone/game",
    "clone/io",
    "clone/menus",
    "clone/setup",
    "clone/site",
    "clone/sounds",
    "clone/storage",
    "clone/view",
];

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The Rust files of a crate's `src`, without those that hold only tests.
fn sources_of(folder: &Path) -> Sources {
    let src = folder.join("src");
    let mut sources = Sources::new();
    for path in files::walk(&src).unwrap() {
        let name = paths::relative(&path, &src);
        let is_test = name.split('/').any(|part| part == "tests" || part == "tests.rs");
        if paths::has_extension(&path, "rs") && !is_test {
            sources.insert(name, without_tests(&files::read_text(&path).unwrap()));
        }
    }
    sources
}

/// Drops each top-level `#[cfg(test)]` item. It relies on rustfmt's layout to find where one ends.
fn without_tests(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_test = false;
    for line in text.split_inclusive('\n') {
        if line.starts_with("#[cfg(test)]") {
            is_in_test = true;
        } else if is_in_test {
            let is_last = !line.starts_with(' ') && line.trim_end().ends_with([';', '}']);
            is_in_test = !is_last;
        } else {
            kept += line;
        }
    }
    kept
}

fn circle_in(files: &[(&str, &str)]) -> Option<String> {
    let sources = files.iter().map(|(name, text)| (name.to_string(), without_tests(text)));
    Graph::of(&sources.collect()).circle()
}

#[test]
fn no_crate_is_too_large() {
    let mut crates = 0;
    for parent in ["bench", "clone"] {
        for entry in workspace().join(parent).read_dir().unwrap() {
            let folder = entry.unwrap().path();
            if !folder.join("Cargo.toml").exists() {
                continue;
            }
            let name = paths::relative(&folder, &workspace());
            let lines: usize = sources_of(&folder).values().map(|text| text.lines().count()).sum();
            assert!(
                lines <= MOST_LINES,
                "{name} has {lines} lines outside tests, and the limit is {MOST_LINES}"
            );
            crates += 1;
        }
    }
    assert!(crates > LAYERED_CRATES.len());
}

#[test]
fn no_circle_of_imports_spans_two_top_level_modules() {
    let mut circles = Vec::new();
    for name in LAYERED_CRATES {
        let graph = Graph::of(&sources_of(&workspace().join(name)));
        assert!(!graph.is_empty(), "no import was found in {name}");
        circles.extend(graph.circle().map(|circle| format!("{name}: {circle}")));
    }
    assert!(circles.is_empty(), "modules import each other in a circle: {circles:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let lib = "mod a; mod b; mod c; pub use a::{A, Other as Renamed}; pub use c::*; pub struct Root(a::A);";
    let a = "use crate::b::B; pub struct A(B); pub struct Other;";
    let c = "pub struct C(crate::a::A);";
    let with = |file, text| circle_in(&[("lib.rs", lib), ("a.rs", a), ("c.rs", c), (file, text)]);

    for (file, text) in [
        ("b.rs", "use crate::a::A;"),
        ("b.rs", "use crate::{b::B, a::{self, A}};"),
        ("b.rs", "use super::a;"),
        ("b/inner.rs", "use super::super::a::A;"),
        ("b.rs", "mod inner { use super::super::a::A; }"),
        ("b/mod.rs", "use crate::A;"),
        ("b.rs", "use crate::Renamed;"),
        ("b.rs", "fn f() { println!(\"{}\", crate::a::NAME); }"),
    ] {
        assert_eq!(with(file, text).as_deref(), Some("a -> b -> a"), "{file}: {text}");
    }
    assert_eq!(with("b.rs", "use crate::C;").as_deref(), Some("a -> b -> c -> a"));
    assert_eq!(with("b.rs", "use crate::Root;").as_deref(), Some("a -> b -> lib.rs -> a"));

    for (file, text) in [
        ("b.rs", "// crate::a::A\nconst TEXT: &str = \"crate::a::A\";"),
        ("b/inner.rs", "use super::a;"),
        ("b.rs", "pub(crate) struct B;\n#[cfg(test)]\nmod tests {\n    use crate::a::A;\n}\n"),
    ] {
        assert_eq!(with(file, text), None, "{file}: {text}");
    }
}

#[test]
fn methods_for_another_modules_type_make_a_circle() {
    let with =
        |b| circle_in(&[("lib.rs", "mod a; mod b;"), ("a.rs", "pub struct A<T>(T);"), ("b.rs", b)]);
    assert_eq!(with("use crate::a::A; impl<T> A<T> {}").as_deref(), Some("a -> b -> a"));
    assert_eq!(with("use crate::a::A; impl<T> Drawn for A<T> {}"), None);
}
