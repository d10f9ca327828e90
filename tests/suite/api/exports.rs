//! The library exports what `exports.txt` lists, and nothing else.
//!
//! `lib.rs` denies `unreachable_pub`, so every item with a plain `pub` is an export.

use crate::harness::text_of;
use crate::source::items::{Item, has_plain_pub, items, type_name};
use crate::source::paths::{Resolver, imports, leading_path};
use crate::source::tokens::{Token, text_at, text_before};
use crate::source::{MODULES, Module, sample_crate};
use std::collections::BTreeSet;

#[test]
fn the_exports_are_those_listed() {
    let list = text_of("tests/suite/api/exports.txt");
    let listed: BTreeSet<String> = list.lines().map(str::to_owned).collect();
    let found = exports(&MODULES);
    let added: Vec<_> = found.difference(&listed).collect();
    let removed: Vec<_> = listed.difference(&found).collect();
    assert!(
        added.is_empty() && removed.is_empty(),
        "An export can never be taken back. List a new one in exports.txt only if it is meant.\n\
         added: {added:#?}\nremoved: {removed:#?}"
    );
}

/// A line for each export. None names a module, so that code may move.
fn exports(modules: &[Module]) -> BTreeSet<String> {
    let resolver = Resolver::new(modules);
    let all_items = modules.iter().flat_map(|module| {
        let items = items(&module.tokens).into_iter();
        items.map(move |item| (module, item))
    });
    let all_items: Vec<_> = all_items.collect();
    let private_types: BTreeSet<Vec<String>> = all_items
        .iter()
        .filter(|(_, item)| item.is_type() && item.keyword != "type" && !has_plain_pub(item.prefix))
        .map(|(module, item)| [&module.path[..], &[item.name.to_owned()]].concat())
        .collect();

    let mut lines = BTreeSet::new();
    for (module, item) in &all_items {
        let is_private = |path: &[String]| {
            let steps = resolver.steps(&module.path, path);
            let local = [&module.path[..], path].concat();
            steps
                .iter()
                .chain([&local])
                .any(|step| private_types.contains(step))
        };
        if let Some(tokens) = item.implemented_trait() {
            if !names_any(item.header, &is_private) {
                lines.insert(format!("{}: impl {}", item.name, trait_name(tokens)));
            }
        } else if has_plain_pub(item.prefix) && (item.keyword != "use" || module.path == ["crate"])
        {
            lines.extend(public_item_lines(item));
        }
    }
    for module in modules {
        let macros = module
            .tokens
            .windows(2)
            .filter(|pair| is_attribute(&pair[1], "macro_export"));
        lines.extend(macros.map(|_| format!("a macro in {}", module.file)));
    }
    lines
}

fn is_attribute(token: &Token, name: &str) -> bool {
    token.text == "[" && text_at(&token.inner, 0) == name
}

/// Whether any path among the tokens passes the test.
fn names_any(tokens: &[Token], test: &dyn Fn(&[String]) -> bool) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let starts_path = token.is_word() && text_before(tokens, index) != "::";
        (starts_path && test(&leading_path(&tokens[index..]))) || names_any(&token.inner, test)
    })
}

/// `From<u8>` for `convert::From<u8>`.
fn trait_name(tokens: &[Token]) -> String {
    fn spelt(token: &Token) -> String {
        token.text.clone() + &token.inner.iter().map(spelt).collect::<String>()
    }
    let arguments = tokens.iter().skip_while(|token| token.text != "<");
    type_name(tokens).to_owned() + &arguments.map(spelt).collect::<String>()
}

/// The item, and whatever is public because it is: derived traits, fields, variants and members.
fn public_item_lines(item: &Item<'_>) -> Vec<String> {
    let Item { keyword, name, .. } = *item;
    if keyword == "use" {
        let names = imports(&[], item.header)
            .into_iter()
            .filter_map(|path| path.imported_as);
        return names.map(|name| format!("use {name}")).collect();
    }
    let qualifier = if item
        .prefix
        .last()
        .is_some_and(|token| token.text == "const")
    {
        "const "
    } else {
        ""
    };
    let declaration = match item.owner {
        Some(owner) => format!("{owner}: {qualifier}{keyword} {name}"),
        None => format!("{qualifier}{keyword} {name}"),
    };
    let mut parts = derived_traits(item.prefix);
    if item
        .prefix
        .iter()
        .any(|token| is_attribute(token, "non_exhaustive"))
    {
        parts.push("non_exhaustive".to_owned());
    }
    match keyword {
        "struct" | "union" => parts.extend(public_fields(item)),
        "enum" => parts.extend(variants(item.body)),
        "trait" => parts.extend(
            item.members()
                .map(|member| format!("{} {}", member.keyword, member.name)),
        ),
        _ => {}
    }
    let parts = parts.iter().map(|part| format!("{name}: {part}"));
    parts.chain([declaration]).collect()
}

/// An `impl` for each trait of a `derive`, which may stand within a `cfg_attr`.
fn derived_traits(attributes: &[Token]) -> Vec<String> {
    let lines = attributes.iter().enumerate().flat_map(|(index, token)| {
        if text_before(attributes, index) != "derive" {
            return derived_traits(&token.inner);
        }
        let traits = comma_separated(&token.inner);
        traits
            .map(|tokens| format!("impl {}", type_name(tokens)))
            .collect()
    });
    lines.collect()
}

fn comma_separated(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let parts = tokens.split(|token| token.text == ",");
    parts.filter(|part| !part.is_empty())
}

fn public_fields(item: &Item<'_>) -> Vec<String> {
    let tuple = item.header.iter().find(|token| token.text == "(");
    let fields = comma_separated(tuple.map_or(item.body, |tuple| &tuple.inner)).enumerate();
    let public = fields.filter(|(_, field)| has_plain_pub(field));
    public
        .map(
            |(index, field)| match field.iter().position(|token| token.text == ":") {
                Some(colon) => format!("field {}", text_before(field, colon)),
                None => format!("field {index}"),
            },
        )
        .collect()
}

/// Each variant, with the number of its fields.
fn variants(body: &[Token]) -> impl Iterator<Item = String> {
    comma_separated(body).map(|variant| {
        let start = variant.iter().position(Token::is_word).unwrap();
        let name = &variant[start].text;
        match variant
            .get(start + 1)
            .map(|fields| comma_separated(&fields.inner).count())
        {
            None | Some(0) => format!("variant {name}"),
            Some(count) => format!("variant {name} of {count}"),
        }
    })
}

#[test]
fn every_kind_of_export_is_seen() {
    let library = "mod inner; pub mod open {} pub use inner::{Game, Kind as Sort};";
    let inner = "
        #[derive(Clone, fmt::Debug)] pub struct Game { pub round: u32, pub(crate) hidden: u8 }
        #[cfg_attr(unix, derive(Hash))] pub struct Hole(u8, pub u8);
        #[non_exhaustive] pub enum Kind { #[default] Race, Other(u8) }
        pub trait Judge { fn judge(&self); }
        impl Game { pub const SIZE: u8 = 1; pub const fn new() {} pub(crate) fn hidden() {} }
        fn f() { impl<T> From<Vec<T>> for Game {} }
        #[macro_export] macro_rules! game { () => {} }

        #[derive(Clone)] pub(crate) struct Error { pub hidden: u8 }
        impl From<Error> for Game {}
        impl Default for Error {}
        impl std::error::Error for Game {}
        #[cfg(test)] impl Default for Game {}";
    let wanted = "mod open|use Game|use Sort|struct Game|Game: impl Clone|Game: impl Debug|\
        Game: field round|struct Hole|Hole: impl Hash|Hole: field 1|enum Kind|\
        Kind: non_exhaustive|Kind: variant Race|Kind: variant Other of 1|trait Judge|\
        Judge: fn judge|Game: const SIZE|Game: const fn new|Game: impl From<Vec<T>>|\
        a macro in src/inner.rs|Game: impl Error";
    assert_eq!(
        exports(&sample_crate(&[("lib.rs", library), ("inner.rs", inner)])),
        wanted.split('|').map(str::to_owned).collect()
    );
}
