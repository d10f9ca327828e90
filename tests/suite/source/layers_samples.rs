//! Tests of the checks in `layers`, on a small made-up crate.

use super::layers::{shared_type_names, violations};
use super::{Module, sample_crate};

const PAGE: &str = "
### `text`
| module | its job | may use |
|---|---|---|
| `text` | | |
### `ccn`
| `record` | holds a `Record` | |
| `notation` | | `record` |
| `replay` | | `record` |
### `write`
| `edit` | | `record`, `notation` |
### `cli`
| `cli` | | `ccn`, `write` |
## Glossary
| `word` | that is no | `module` |
";

const REPLAY: &str = "
    pub struct Outcome;
    impl Record {
        pub fn replay(&self) {}
        pub fn start() {}
        pub fn push(&mut self, turn: &str) {}
        pub fn turns(&self) {}
    }
    impl fmt::Display for Record { fn fmt(&self, f: &mut Formatter) {} }";

/// The crate, with `code` in place of one of its files.
fn crate_with(file: &str, code: &str) -> Vec<Module> {
    sample_crate(&[
        (file, code),
        (
            "lib.rs",
            "mod text; mod ccn; mod write; mod cli; pub use ccn::replay::Outcome;",
        ),
        ("text.rs", ""),
        (
            "ccn/mod.rs",
            "mod record; mod notation; mod replay; use replay::Outcome as Verdict;",
        ),
        (
            "ccn/record.rs",
            "pub struct Record; struct Line; impl Line { fn turns(&self) {} }",
        ),
        ("ccn/notation/mod.rs", "mod lexer;"),
        ("ccn/notation/lexer.rs", ""),
        ("ccn/replay.rs", REPLAY),
        ("write/mod.rs", "mod edit;"),
        ("write/edit.rs", ""),
        ("write/extra.rs", ""),
        ("cli.rs", ""),
    ])
}

/// What is reported when the lexer, which may use `record` and not `replay`, holds `code`.
fn faults(code: &str) -> Vec<String> {
    let found = violations(PAGE, &crate_with("ccn/notation/lexer.rs", code));
    let without_location = |fault: &String| fault.split_once(' ').unwrap().1.to_owned();
    found.iter().map(without_location).collect()
}

#[test]
fn a_forbidden_module_is_seen_however_it_is_named() {
    for code in [
        "use crate::ccn::replay::Outcome;",
        "use crate::{\n    text,\n    ccn::{record::Record, replay::{self, Outcome}},\n};",
        "use super::super::replay::*;",
        "fn f() { super::super::replay::run() }",
        "mod inner { use super::super::super::replay; }",
        "use crate::ccn as format; fn f(_: format::replay::Outcome) {}",
        "use crate::ccn::Verdict;",
        "fn f() { println(['\"', '\\''], \"\\\"\", vec![crate::ccn::replay::Outcome]) }",
        "#[cfg(test)] mod tests {} #[cfg(not(test))] use crate::ccn::replay;",
    ] {
        assert_eq!(faults(code), ["uses `ccn::replay`"], "{code}");
    }
}

#[test]
fn a_shortcut_through_lib_or_a_group_is_refused() {
    let shortcut = "names `crate::Outcome`, and not its full path";
    assert_eq!(faults("use crate::{Outcome, text};"), [shortcut]);
    assert_eq!(faults("use super::super::super::Outcome;"), [shortcut]);
    assert_eq!(
        faults("use crate::ccn::*;"),
        ["imports `crate::ccn::*`, which hides what it uses"]
    );
}

#[test]
fn a_method_that_a_forbidden_module_adds_is_seen() {
    for (code, method) in [
        ("fn f() { games[0].replay(); }", "replay"),
        ("fn f() { games.map(Record::replay); }", "replay"),
        ("impl Record { fn f() { Self::start() } }", "start"),
        (
            "impl Record { fn f(&mut self) { self.push(turn) } }",
            "push",
        ),
        ("fn f(copy: &mut Record) { copy.push(turn) }", "push"),
        (
            "fn f() { let copy = Record::default(); copy.turns() }",
            "turns",
        ),
        ("fn f() { file.last_record()?.turns() }", "turns"),
        ("fn f() { record.to_string() }", "to_string"),
    ] {
        assert_eq!(
            faults(code),
            [format!("uses `Record::{method}` of `ccn::replay`")],
            "{code}"
        );
    }
}

#[test]
fn only_the_command_line_knows_the_outside_world() {
    for (code, name) in [
        ("use clap::Args;", "clap"),
        ("#[derive(clap::ValueEnum)] enum Format {}", "clap"),
        ("use tempfile;", "tempfile"),
        ("use std::{fmt, path::{Path, PathBuf}};", "std::path"),
        ("fn f() { ::std::env::args() }", "std::env"),
        (
            "use std::io::{self, Read}; fn f() { io::stdin() }",
            "std::io::stdin",
        ),
        ("use std::io::*;", "std::io::stdin"),
        (
            "use std::time; fn f() { time::Instant::now() }",
            "std::time::Instant",
        ),
        ("fn f() { eprintln!() }", "eprintln!"),
    ] {
        assert_eq!(
            faults(code),
            [format!("names `{name}`, which only `cli` may")],
            "{code}"
        );
        assert_eq!(violations(PAGE, &crate_with("cli.rs", code)), [""; 0]);
    }
}

#[test]
fn what_is_allowed_or_is_no_code_passes() {
    for code in [
        "use crate::{ccn::record::Record, text::plural}; use super::*;",
        "// crate::cli\n/* crate::cli */ const A: [&str; 2] = [\"crate::cli\", r#\"\" std::fs\"#];",
        "#[cfg(test)] use std::fs; #[cfg(all(test, unix))] mod tests { use crate::cli; }",
        "#[cfg(test)] mod tests;",
        "pub(in crate::ccn) fn f<'a>(path: &'a [Hole]) { path.len(); env!(\"A\"); }",
        "fn f(old: &Record) {}\nfn g(old: &Line) { old.turns() }",
        "use std::{io::Write, time::Duration};",
        "fn f(record: Vec<u8>) { record.push(1); line.turns(); options.replay; }",
    ] {
        assert_eq!(faults(code), [""; 0], "{code}");
    }
}

#[test]
fn all_violations_come_at_once_with_their_lines() {
    let code = "use crate::cli;\n\nfn f() {\n    record.replay();\n    cli::run();\n}";
    assert_eq!(
        violations(PAGE, &crate_with("write/edit.rs", code)),
        [
            "src/write/edit.rs:1 uses `cli`",
            "src/write/edit.rs:4 uses `Record::replay` of `ccn::replay`"
        ]
    );
}

#[test]
fn the_page_must_fit_the_source_and_point_only_upwards() {
    let page = PAGE
        .replace(
            "| `notation` | | `record` |",
            "| `notation` | | `replay`, `ccn`, `typo` |",
        )
        .replace("### `cli`", "| `gone` | | |\n### `cli`");
    assert_eq!(
        violations(&page, &crate_with("write/mod.rs", "mod edit; mod extra;")),
        [
            "the page has `gone`, which is not in `write`",
            "the page lets `notation` use `replay`, which is not above it",
            "the page lets `notation` use `ccn`, which is not above it",
            "the page lets `notation` use `typo`, which is not above it",
            "src/write/extra.rs is in no module of the page"
        ]
    );
}

#[test]
fn a_type_name_that_stands_twice_is_seen() {
    let shared = |code| shared_type_names(&crate_with("text.rs", code));
    for code in [
        "enum Line {}",
        "fn f() { type Line = u8; }",
        "rulings! { Topic getter: Line, \"name\" { A \"a\", } }",
    ] {
        assert_eq!(
            shared(code),
            ["`Line` is at src/text.rs:1 and src/ccn/record.rs:1"]
        );
    }
    assert_eq!(
        shared("impl A for B { type Line = u8; } #[cfg(test)] struct Record;"),
        [""; 0]
    );
}
