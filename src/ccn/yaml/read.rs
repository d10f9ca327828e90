//! From a document's tree to a record: the game's keys and its tags.

use super::node::{YamlNode, YamlValue};
use super::{Syntax, key_name, parse, seat_order};
use crate::ccn::diagnostic::wording::structured::{
    ExpectedValue, InvalidWhitespace, KeyFault, StructuredFault, YamlValueOwner,
};
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::diagnostic::{Diagnostic, InputSpan};
use crate::ccn::notation;
use crate::ccn::parsers::fold::fold;
use crate::ccn::record::{LineOfPlay, Record, Tag, TagKey};
use crate::game::board::Colour;
use std::collections::HashSet;

/// Reads the one game at `document`. What is wrong with it is in the record's findings.
pub(crate) fn read(document: InputSpan, syntax: Syntax) -> Record {
    let whitespace = invalid_whitespace(document.text(), syntax);
    let tree = match parse(document.text(), syntax) {
        Ok(tree) => tree,
        Err((fault, range)) => {
            return Record::unreadable(fault.at(document.part(range), whitespace));
        }
    };
    let mut reader = TreeReader {
        record: Record {
            line: LineOfPlay::with_source(&document.source, 0),
            ..Record::default()
        },
        document,
        turns_read: None,
        whitespace,
    };
    reader.game(&tree.root);
    reader.keep_comments(&tree.comments);
    reader.record
}

/// A tab or no-break space where YAML needs a space. A diagnostic names it as the likely cause.
fn invalid_whitespace(text: &str, syntax: Syntax) -> Option<InvalidWhitespace> {
    let no_breaks = [":\u{a0}", "-\u{a0}", "\n\u{a0}"];
    match syntax {
        Syntax::Json => None,
        _ if no_breaks.iter().any(|odd| text.contains(odd)) => Some(InvalidWhitespace::NoBreak),
        _ => text.contains("\n\t").then_some(InvalidWhitespace::Tab),
    }
}

pub(super) struct TreeReader {
    pub document: InputSpan,
    /// While a side line is being read, `record.line` is that side line.
    pub record: Record,
    /// How many turns of the main line have been read. None while the tags are being read.
    pub turns_read: Option<usize>,
    whitespace: Option<InvalidWhitespace>,
}

/// A key's name, the key, and its value.
pub(super) type MapEntry<'n> = (&'n str, &'n YamlNode, &'n YamlNode);

impl TreeReader {
    pub(super) fn span(&self, node: &YamlNode) -> InputSpan {
        self.document.part(node.content_span().range())
    }

    pub(super) fn report(&mut self, found: Diagnostic) {
        self.record.findings.push(match self.turns_read {
            Some(turns) => found.after_turns(turns),
            None => found,
        });
    }

    pub(super) fn fault(&mut self, node: &YamlNode, fault: StructuredFault) {
        self.report(fault.at(self.span(node), self.whitespace));
    }

    pub(super) fn expected(&mut self, node: &YamlNode, key: &str, wanted: ExpectedValue) {
        let owner = YamlValueOwner::Key(key.to_owned());
        self.fault(node, StructuredFault::WrongKind(owner, wanted));
    }

    pub(super) fn bad_key(&mut self, key: &YamlNode, fault: KeyFault) {
        let name = key.text().unwrap_or_default().to_owned();
        self.fault(key, StructuredFault::Key(name, fault));
    }

    /// A map's entries, with duplicate keys reported. Entries with a null value are dropped, except
    /// at the top of a game, where an unknown key is an error even so.
    pub(super) fn entries<'n>(
        &mut self,
        node: &'n YamlNode,
        owner: YamlValueOwner,
    ) -> Vec<MapEntry<'n>> {
        let is_game = owner == YamlValueOwner::Game;
        if !matches!(node.value, YamlValue::Map(_) | YamlValue::Null) {
            self.fault(node, StructuredFault::WrongKind(owner, ExpectedValue::Map));
        }
        let entries = node.entries();
        let mut seen = HashSet::new();
        let mut kept = Vec::with_capacity(entries.len());
        for (index, (key, value)) in entries.iter().enumerate() {
            let name = key.text().unwrap_or_default();
            let differs = |(earlier, _): &(YamlNode, YamlNode)| {
                !name.eq_ignore_ascii_case(earlier.text().unwrap_or_default())
            };
            // A turn has few keys, and a hash set would cost more than reading the turn.
            let is_new = match entries.len() {
                ..=8 => entries[..index].iter().all(differs),
                _ => seen.insert(name.to_ascii_lowercase()),
            };
            match is_new {
                false if is_game => self.bad_key(key, KeyFault::TwiceInGame),
                false => self.bad_key(key, KeyFault::Twice),
                true if is_game || !value.is_null() => kept.push((name, key, value)),
                true => {}
            }
        }
        kept
    }

    pub(super) fn text<'n>(&mut self, node: &'n YamlNode, key: &str) -> Option<&'n str> {
        if node.text().is_none() {
            self.expected(node, key, ExpectedValue::Text);
        }
        node.text()
    }

    fn tag(&mut self, name: &str, value: String, node: &YamlNode) {
        let tag = Tag::with_span(name, value, self.span(node));
        if let Err(error) = self.record.tags.add_checked(tag) {
            self.report(error);
        }
    }

    fn game(&mut self, root: &YamlNode) {
        let mut turns = None;
        let order = seat_order::find(root);
        for (name, key, value) in self.entries(root, YamlValueOwner::Game) {
            let has_name = |tag: &TagKey| key_name(*tag) == name;
            match (name, TagKey::RESERVED.into_iter().find(has_name)) {
                ("turns", _) => turns = Some(value),
                ("tags", _) => self.other_tags(value, order.is_some()),
                ("players", _) => self.players(value),
                (_, Some(setup_key)) => self.setup_tag(setup_key, value, order.as_deref()),
                (_, None) => {
                    let own = ["tags", "players", "turns"].map(str::to_owned);
                    let known = TagKey::RESERVED.map(key_name).into_iter().chain(own);
                    self.bad_key(key, KeyFault::UnknownInGame(known.collect()));
                }
            }
        }
        if let Some(turns) = turns {
            self.turns_read = Some(0);
            self.items(turns, "turns", 0);
            if !self.record.holds_game() {
                self.record.tags.set(Tag::new(TagKey::Version, "1"));
            }
        }
    }

    fn setup_tag(&mut self, key: TagKey, node: &YamlNode, seats: Option<&[&(YamlNode, YamlNode)]>) {
        let given = match seats.filter(|_| key == TagKey::Seats) {
            Some(ordered) => ordered.to_vec(),
            None => node.given_entries(),
        };
        let words = match &node.value {
            YamlValue::Null => return,
            YamlValue::Map(entries) if given.is_empty() && !entries.is_empty() => return,
            YamlValue::Text(text) if key == TagKey::Version => Some(whole_number(text).to_owned()),
            YamlValue::Text(text) => Some(text.clone()),
            YamlValue::List(items) => spaced(items.iter().map(|item| joined(item, "+"))),
            YamlValue::Map(_) => spaced(given.iter().map(|(name, value)| match key {
                TagKey::Position => Some(format!("{}: {};", name.text()?, joined(value, " ")?)),
                _ => Some(format!("{}={}", name.text()?, value.text()?)),
            })),
        };
        match words {
            Some(words) => self.tag(key.name(), fold(&words).into_owned(), node),
            None => self.expected(node, &key_name(key), ExpectedValue::Words),
        }
    }

    fn other_tags(&mut self, node: &YamlNode, holds_seat_order: bool) {
        for (name, key, value) in self.entries(node, YamlValueOwner::Key("tags".to_owned())) {
            match TagKey::of(name) {
                TagKey::Other if holds_seat_order && name == seat_order::NAME => {}
                TagKey::Other if notation::is_tag_name(name) => {
                    if let Some(meant) = notation::intended_tag_name(name) {
                        self.report(TagFault::Misspelt { name, meant }.at(self.span(key)));
                    }
                    if let Some(text) = self.text(value, name) {
                        self.tag(name, text.to_owned(), value);
                    }
                }
                TagKey::Other => self.bad_key(key, KeyFault::BadTagName),
                TagKey::Name(_) => self.bad_key(key, KeyFault::NameUnderTags),
                setup_key => self.bad_key(key, KeyFault::ReservedTagUnderTags(key_name(setup_key))),
            }
        }
    }

    fn players(&mut self, node: &YamlNode) {
        for (name, key, value) in self.entries(node, YamlValueOwner::Key("players".to_owned())) {
            let Some(colour) = Colour::parse(name) else {
                self.bad_key(key, KeyFault::NotAColour);
                continue;
            };
            if self.record.tags.get(TagKey::Name(colour)).is_some() {
                self.bad_key(key, KeyFault::ColourTwice);
            } else if let Some(text) = self.text(value, name) {
                self.tag(colour.name(), text.to_owned(), value);
            }
        }
    }
}

/// Strips `.0`: pandas writes `1.0` for a whole number in a column that has gaps.
pub(super) fn whole_number(text: &str) -> &str {
    text.strip_suffix(".0").unwrap_or(text)
}

fn spaced(words: impl Iterator<Item = Option<String>>) -> Option<String> {
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}

/// The text of a scalar, or the texts of a list joined by `separator`.
fn joined(node: &YamlNode, separator: &str) -> Option<String> {
    match &node.value {
        YamlValue::Text(text) => Some(text.clone()),
        YamlValue::List(items) => {
            let words: Option<Vec<_>> = items.iter().map(YamlNode::text).collect();
            Some(words?.join(separator))
        }
        YamlValue::Null | YamlValue::Map(_) => None,
    }
}
