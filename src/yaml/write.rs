//! Writes a record as YAML, a turn a line, or as JSON, a game a line.
//!
//! serde_yaml cannot be told to quote a string or to keep a turn on one line, so this module writes the text itself.

use super::{Syntax, key_name};
use crate::board::Colour;
use crate::diagnostic::text::{is_unsafe, join};
use crate::record::values::{self, Claim};
use crate::record::{Key, NoteKind, Record, Tag};
use std::collections::HashSet;
use std::hash::Hash;

pub(super) enum Item {
    Number(u32),
    /// One of the format's own words, which YAML can take without quotes.
    Word(String),
    /// Always quoted, so that no reader takes it for a number, a date or a truth value.
    Text(String),
    List(Vec<Item>),
    Map(Vec<(Item, Item)>),
}

fn word(word: impl ToString) -> Item {
    Item::Word(word.to_string())
}

fn colour(colour: Colour) -> Item {
    Item::Word(colour.name().to_ascii_lowercase())
}

impl Item {
    pub(super) fn spell(&self, syntax: Syntax) -> String {
        let (colon, comma) = if syntax == Syntax::Yaml {
            (": ", ", ")
        } else {
            (":", ",")
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) if syntax == Syntax::Yaml && is_plain(word) => word.clone(),
            Self::Word(text) | Self::Text(text) => quote(text),
            Self::List(items) => format!(
                "[{}]",
                join(items.iter().map(|item| item.spell(syntax)), comma)
            ),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| {
                    format!("{}{colon}{}", key.spell(syntax), value.spell(syntax))
                });
                format!("{{{}}}", join(entries, comma))
            }
        }
    }
}

/// Whether both YAML 1.1 and 1.2 read a word as a string.
fn is_plain(word: &str) -> bool {
    const SPECIAL: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    // `e5` has no digit before its exponent, but some readers still take it for a number.
    let like_exponent = word
        .strip_prefix(['e', 'E'])
        .is_some_and(|rest| rest.parse::<i64>().is_ok());
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_=".contains(&byte))
        && !like_exponent
        && !SPECIAL
            .iter()
            .any(|special| special.eq_ignore_ascii_case(word))
}

/// A double-quoted string, the same in YAML and JSON.
fn quote(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            c if is_unsafe(c) || c == '\u{feff}' => out.push_str(&format!("\\u{:04x}", c as u32)),
            c => out.push(c),
        }
    }
    out + "\""
}

pub(crate) fn write(record: &Record, syntax: Syntax) -> String {
    let mut entries = vec![(word("ccn"), Item::Number(1))];
    let (mut others, mut players, mut table) = (Vec::new(), Vec::new(), Vec::new());
    for tag in record.tags.iter() {
        let text = Item::Text(tag.value.clone());
        match tag.key {
            Key::Version => {}
            Key::Other => others.push((word(tag.name()), text)),
            Key::Name(named) => players.push((colour(named), text)),
            // A value that cannot be read goes over as it is.
            key => table.push((
                word(key_name(key)),
                typed(tag)
                    .unwrap_or_else(|| Item::Text(tag.canonical().unwrap_or(tag.value.clone()))),
            )),
        }
    }
    let maps = [("tags", others), ("players", players)]
        .into_iter()
        .filter(|(_, map)| !map.is_empty());
    entries.extend(
        maps.map(|(key, map)| (word(key), Item::Map(map)))
            .chain(table),
    );
    let items = items(record);
    if syntax == Syntax::Json {
        entries.push((word("turns"), Item::List(items)));
        return Item::Map(entries).spell(syntax) + "\n";
    }
    let header = entries
        .iter()
        .map(|(key, value)| format!("{}: {}\n", key.spell(syntax), value.spell(syntax)));
    let turns = if items.is_empty() {
        "turns: []\n"
    } else {
        "turns:\n"
    };
    header
        .chain([turns.to_owned()])
        .chain(
            items
                .iter()
                .map(|item| format!("- {}\n", item.spell(syntax))),
        )
        .collect()
}

/// Whether pairs can be written as a map, in which no key may stand twice.
fn has_distinct_keys<K: Eq + Hash, V>(pairs: &[(K, V)]) -> bool {
    let mut seen = HashSet::new();
    pairs.iter().all(|pair| seen.insert(&pair.0))
}

fn typed(tag: &Tag) -> Option<Item> {
    let value = tag.canonical()?;
    let side = |group: Vec<Colour>| Item::List(group.into_iter().map(colour).collect());
    Some(match tag.key {
        Key::Rules => Item::List(value.split_whitespace().map(word).collect()),
        Key::Seats => {
            let seats = values::seats(&value).ok()?;
            let distinct = has_distinct_keys(&seats);
            if seats.iter().all(|seat| seat.1.is_none()) {
                return Some(side(seats.into_iter().map(|seat| seat.0).collect()));
            }
            let entries = seats
                .into_iter()
                .map(|(seated, point)| Some((colour(seated), word(point?.word()))));
            Item::Map(entries.collect::<Option<_>>().filter(|_| distinct)?)
        }
        Key::Sets | Key::Teams => {
            Item::List(values::groups(&value).ok()?.into_iter().map(side).collect())
        }
        Key::Position => {
            let pieces = values::position(&value).ok()?;
            let distinct = has_distinct_keys(&pieces);
            let entry = |(piece, holes): (Option<Colour>, Vec<_>)| {
                (
                    piece.map_or(word("x"), colour),
                    Item::List(holes.into_iter().map(word).collect()),
                )
            };
            distinct.then(|| Item::Map(pieces.into_iter().map(entry).collect()))?
        }
        Key::First => colour(values::colour(&value).ok()?),
        Key::Result => match values::claim(&value).ok()? {
            Claim::Order(sides) => Item::List(
                sides
                    .into_iter()
                    .map(|it| {
                        if it.len() == 1 {
                            colour(it[0])
                        } else {
                            side(it)
                        }
                    })
                    .collect(),
            ),
            Claim::Open | Claim::Draw => word(value),
        },
        Key::Termination | Key::Coords | Key::Version | Key::Other | Key::Name(_) => word(value),
    })
}

/// The items of `turns`: the turns, and the notes between them.
fn items(record: &Record) -> Vec<Item> {
    let mut items = Vec::new();
    for played in 0..=record.line.len() {
        let asides = record
            .line
            .notes_after(played)
            .iter()
            .filter(|note| !note.is_on_turn());
        items.extend(
            asides.map(|note| Item::Map(vec![(word("note"), Item::Text(note.text.clone()))])),
        );
        items.extend((played < record.line.len()).then(|| turn(record, played)));
    }
    items
}

pub(super) fn turn(record: &Record, index: usize) -> Item {
    let turn = record.line.turn(index);
    let texts = |kind| {
        let notes = record
            .line
            .notes_after(index + 1)
            .iter()
            .filter(move |note| note.kind == kind);
        notes
            .map(|note| Item::Text(note.text.clone()))
            .collect::<Vec<_>>()
    };
    let mut comments = texts(NoteKind::Comment);
    let fields = [
        ("round", turn.round.map(Item::Number)),
        ("by", turn.by.map(colour)),
        ("move", Some(word(record.line.spell(turn)))),
        ("marks", texts(NoteKind::Marks).pop()),
        if comments.len() > 1 {
            ("comments", Some(Item::List(comments)))
        } else {
            ("comment", comments.pop())
        },
    ];
    Item::Map(
        fields
            .into_iter()
            .filter_map(|(key, value)| Some((word(key), value?)))
            .collect(),
    )
}
