//! The source keeps to the design in `docs/architecture.md`.

use super::design::Design;
use super::items::items;
use super::methods::Methods;
use super::paths::{Resolver, written_paths};
use super::tokens::{Token, text_at};
use super::{MODULES, Module};
use crate::harness::{root, text_of};
use std::collections::{BTreeMap, BTreeSet};

/// The command line, the terminal, the file system and the clock, which a browser does not have.
const ONLY_IN_CLI: &str = "clap clap_complete ratatui crossterm indicatif terminal_size \
    signal_hook walkdir tempfile same_file std::fs std::path std::env std::process std::os \
    std::io::stdin std::io::stdout std::io::stderr std::io::Stdin std::io::Stdout std::io::Stderr \
    std::io::IsTerminal std::time::Instant std::time::SystemTime std::time::UNIX_EPOCH";

const PRINT_MACROS: [&str; 5] = ["print!", "println!", "eprint!", "eprintln!", "dbg!"];

#[track_caller]
fn assert_none(violations: &[String]) {
    assert!(violations.is_empty(), "\n{}\n", violations.join("\n"));
}

#[test]
fn each_module_uses_only_what_the_design_allows() {
    assert_none(&violations(&text_of("docs/architecture.md"), &MODULES));
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(&shared_type_names(&MODULES));
}

#[test]
fn the_source_has_at_most_nine_parts() {
    let entries = std::fs::read_dir(root().join("src")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name());
    let parts: Vec<_> = names
        .filter(|name| name != "lib.rs" && name != "main.rs")
        .collect();
    assert!(parts.len() <= 9, "{parts:?}");
}

/// Everything in which the modules, or the page itself, break the rules.
pub fn violations(page: &str, modules: &[Module]) -> Vec<String> {
    let design = Design::read(page, modules);
    let resolver = Resolver::new(modules);
    let methods = Methods::new(modules, &design);
    let mut violations = design.faults.clone();
    for module in modules {
        if design.layer_of(&module.path).is_none() && !design.is_group(&module.path) {
            violations.push(format!("{} is in no module of the page", module.file));
            continue;
        }
        let mut found = BTreeSet::from_iter(methods.forbidden_uses(module, &design));
        for path in written_paths(&module.tokens) {
            let steps = resolver.steps(&module.path, &path.segments);
            let fault = steps
                .iter()
                .find_map(|step| path_fault(&module.path, step, &design, &resolver));
            found.extend(fault.map(|fault| (path.line, fault)));
        }
        // An import is reported once, and not at each use of its name.
        let mut reported = BTreeSet::new();
        for (line, fault) in found {
            if reported.insert(fault.clone()) {
                violations.push(format!("{}:{line} {fault}", module.file));
            }
        }
    }
    violations
}

/// What is wrong with naming the full path `used` in the module `user`.
fn path_fault(
    user: &[String],
    used: &[String],
    design: &Design,
    resolver: &Resolver,
) -> Option<String> {
    let (last, parent) = used.split_last()?;
    if used[0] != "crate" {
        let is_cli = user.get(1).is_some_and(|group| group == "cli");
        let name = name_only_for_cli(used).filter(|_| !is_cli)?;
        Some(format!("names `{name}`, which only `cli` may"))
    } else if user == ["crate"] {
        None
    } else if last == "*" && design.is_group(parent) {
        Some(format!(
            "imports `{}`, which hides what it uses",
            used.join("::")
        ))
    } else if used.len() > 1 && !resolver.is_module(&used[..2]) {
        Some(format!("names `crate::{}`, and not its full path", used[1]))
    } else if design.allows(user, used) {
        None
    } else {
        let layer = design.layer_of(used).unwrap_or(used);
        Some(format!("uses `{}`", layer[1..].join("::")))
    }
}

fn name_only_for_cli(path: &[String]) -> Option<String> {
    let (last, parent) = path.split_last()?;
    let written = path.join("::") + "::";
    let is_within = |name: &&str| {
        written
            .strip_prefix(name)
            .is_some_and(|rest| rest.starts_with("::"))
    };
    let is_in_glob = |name: &&str| last == "*" && name.starts_with(&(parent.join("::") + "::"));
    let name = ONLY_IN_CLI
        .split(' ')
        .find(|name| is_within(name) || is_in_glob(name));
    let print_macro = PRINT_MACROS.into_iter().find(|name| name == last);
    name.or(print_macro).map(str::to_owned)
}

pub fn shared_type_names(modules: &[Module]) -> Vec<String> {
    let mut locations = BTreeMap::<&str, Vec<String>>::new();
    for module in modules {
        let items = items(&module.tokens);
        let types = items
            .iter()
            .filter(|item| item.is_type() && item.name != "$");
        let types = types.map(|item| (item.name, item.line));
        for (name, line) in types.chain(ruling_types(&module.tokens)) {
            locations
                .entry(name)
                .or_default()
                .push(format!("{}:{line}", module.file));
        }
    }
    let shared = locations
        .iter()
        .filter(|(_, locations)| locations.len() > 1);
    shared
        .map(|(name, locations)| format!("`{name}` is at {}", locations.join(" and ")))
        .collect()
}

/// The enums that `rulings!` defines: `Hop` for an entry that begins `Topic getter: Hop`.
fn ruling_types(tokens: &[Token]) -> impl Iterator<Item = (&str, usize)> {
    let calls = tokens
        .windows(3)
        .filter(|call| [text_at(call, 0), text_at(call, 1)] == ["rulings", "!"]);
    let entries = calls.flat_map(|call| call[2].inner.split(|token| token.text == "{"));
    let types =
        entries.filter_map(|entry| entry.iter().skip_while(|token| token.text != ":").nth(1));
    types.map(|token| (&*token.text, token.line))
}
