//! From a document's tree to a record.

use super::node::{self, Node, Value};
use super::scan::{Mark, marks, odd_spaces};
use super::{Syntax, key_name};
use crate::board::Colour;
use crate::diagnostic::text::{did_you_mean, list, quoted};
use crate::diagnostic::{Code, Diagnostic, Site};
use crate::notation;
use crate::record::{Action, Fit, Key, Note, NoteKind, Record, Tag, Turn};
use std::collections::HashSet;

const TURN_KEYS: [&str; 7] = [
    "round", "by", "move", "marks", "comment", "comments", "note",
];

/// Reads the one game at `document`. What is wrong with it is in the record's findings.
pub(crate) fn read(document: Site, syntax: Syntax) -> Record {
    let advice = odd_spaces(document.text()).filter(|_| syntax == Syntax::Yaml);
    let root = match node::parse(&document, syntax) {
        Ok(root) => root,
        Err(error) => return Record::unreadable(error.advise_all(advice)),
    };
    let record = Record {
        line: crate::record::Line::reading(&document.source, 0),
        ..Record::default()
    };
    let mut reader = Reader {
        document,
        record,
        in_turns: false,
        advice,
    };
    reader.game(&root);
    if syntax == Syntax::Yaml {
        reader.keep_comments();
    }
    reader.record
}

struct Reader {
    document: Site,
    record: Record,
    in_turns: bool,
    /// The likely cause of any error.
    advice: Option<String>,
}

impl Reader {
    fn site(&self, node: &Node) -> Site {
        self.document.part(node.span.clone())
    }

    fn report(&mut self, found: Diagnostic) {
        let advice = self.advice.clone().filter(|_| found.is_error());
        let found = found.advise_all(advice);
        self.record.findings.push(if self.in_turns {
            found.after_turns(self.record.line.len())
        } else {
            found
        });
    }

    fn expected(&mut self, node: &Node, what: &str, kind: &str) {
        self.report(
            Diagnostic::new(Code::BadYaml, format!("{what} must be {kind}"))
                .at(self.site(node), format!("expected {kind}")),
        );
    }

    fn bad_key(&mut self, key: &Node, why: &str, help: impl IntoIterator<Item = String>) {
        let error = Diagnostic::new(
            Code::BadKey,
            format!("the key {} {why}", quoted(key.text().unwrap_or_default())),
        );
        self.report(error.at(self.site(key), "this key").advise_all(help));
    }

    /// A map's entries, less those whose value is null.
    fn entries<'n>(&mut self, node: &'n Node, what: &str) -> Vec<(&'n str, &'n Node, &'n Node)> {
        let entries = match &node.value {
            Value::Map(entries) => &entries[..],
            Value::Null => &[],
            _ => {
                self.expected(node, what, "a map of keys to values");
                &[]
            }
        };
        let (mut seen, mut kept) = (HashSet::new(), Vec::new());
        for (key, value) in entries {
            let name = key.text().unwrap_or_default();
            if !seen.insert(name.to_ascii_lowercase()) {
                let help = (what == "a game").then(|| {
                    "if another game starts here, put a line of `---` above it".to_owned()
                });
                self.bad_key(key, "stands twice", help);
            } else if !matches!(value.value, Value::Null) || what == "a game" {
                kept.push((name, key, value));
            }
        }
        kept
    }

    fn text<'n>(&mut self, node: &'n Node, key: &str) -> Option<&'n str> {
        if node.text().is_none() {
            self.expected(node, &quoted(key), "text");
        }
        node.text()
    }

    fn tag(&mut self, name: &str, value: String, node: &Node) {
        if let Err(error) = self
            .record
            .tags
            .admit(Tag::read(name, value, self.site(node)))
        {
            self.report(error);
        }
    }

    fn game(&mut self, root: &Node) {
        let mut turns = None;
        for (name, key, value) in self.entries(root, "a game") {
            match (
                name,
                Key::TABLE
                    .into_iter()
                    .find(|&table| key_name(table) == name),
            ) {
                ("turns", _) => turns = Some(value),
                ("tags", _) => self.other_tags(value),
                ("players", _) => self.players(value),
                (_, Some(_)) if matches!(value.value, Value::Null) => {}
                (_, Some(table)) => match words(table, value) {
                    Some(words) => {
                        self.tag(table.name(), notation::fold(&words).into_owned(), value)
                    }
                    None => self.expected(value, &quoted(name), "words, or a list or map of words"),
                },
                (_, None) => {
                    let known = Key::TABLE
                        .map(key_name)
                        .into_iter()
                        .chain(["tags", "players", "turns"].map(str::to_owned));
                    let help = did_you_mean(name, known)
                        .unwrap_or_else(|| "other tags go under `tags`".to_owned());
                    self.bad_key(key, "is not known", [help]);
                }
            }
        }
        self.in_turns = true;
        match turns.map(|node| (node, &node.value)) {
            Some((_, Value::List(items))) => items.iter().for_each(|item| self.item(item)),
            Some((node, Value::Map(_) | Value::Text(_))) => {
                self.expected(node, "`turns`", "a list")
            }
            Some((_, Value::Null)) | None => {}
        }
        if turns.is_some() && !self.record.holds_game() {
            self.record.tags.set(Tag::new(Key::Version, "1"));
        }
    }

    fn other_tags(&mut self, node: &Node) {
        for (name, key, value) in self.entries(node, "`tags`") {
            match Key::of(name) {
                Key::Other if notation::is_tag_name(name) => {
                    if let Some(meant) = notation::near_miss(name) {
                        self.report(notation::misspelt_tag(name, meant, self.site(key)));
                    }
                    if let Some(text) = self.text(value, name) {
                        self.tag(name, text.to_owned(), value);
                    }
                }
                Key::Other => self.bad_key(
                    key,
                    "cannot name a tag",
                    [
                        "a tag's name is a letter, then up to 63 letters, digits, `_` or `-`"
                            .to_owned(),
                    ],
                ),
                Key::Name(_) => self.bad_key(
                    key,
                    "does not belong under `tags`",
                    ["names go under `players`".to_owned()],
                ),
                table => self.bad_key(
                    key,
                    "does not belong under `tags`",
                    [format!("it has a key of its own, `{}`", key_name(table))],
                ),
            }
        }
    }

    fn players(&mut self, node: &Node) {
        for (name, key, value) in self.entries(node, "`players`") {
            match Colour::parse(name) {
                Some(colour) if self.record.tags.get(Key::Name(colour)).is_some() => {
                    self.bad_key(key, "names a colour twice", None)
                }
                Some(colour) => {
                    if let Some(text) = self.text(value, name) {
                        self.tag(colour.name(), text.to_owned(), value);
                    }
                }
                None => self.bad_key(
                    key,
                    "is no colour",
                    did_you_mean(name, Colour::ALL.map(|it| it.name().to_lowercase())),
                ),
            }
        }
    }

    fn player(&self, label: &str) -> Fit {
        Colour::parse(notation::fold(label).trim())
            .map_or_else(|| self.record.tags.fit(label), Fit::One)
    }

    fn note(&mut self, kind: NoteKind, text: &str, node: &Node) {
        let span = self.site(node).span;
        self.record.line.note(kind, text.to_owned(), span);
    }

    /// One item of `turns`: a turn, or a note.
    fn item(&mut self, item: &Node) {
        let mut fields: [Option<&Node>; TURN_KEYS.len()] = Default::default();
        if item.text().is_some() {
            fields[2] = Some(item);
        } else {
            for (name, key, value) in self.entries(item, "a turn") {
                match TURN_KEYS.iter().position(|&known| known == name) {
                    Some(field) if fields[field].is_none() => fields[field] = Some(value),
                    // The short form, `R: d6-e7`.
                    None if self.player(name) != Fit::Nobody
                        && fields[1..3].iter().all(Option::is_none) =>
                    {
                        (fields[1], fields[2]) = (Some(key), Some(value));
                    }
                    None if self.player(name) == Fit::Nobody => {
                        let help = did_you_mean(name, TURN_KEYS).unwrap_or_else(|| {
                            format!("a turn's keys are {}", list(TURN_KEYS, "and"))
                        });
                        return self.bad_key(key, "is not known", [help]);
                    }
                    _ => {
                        return self.bad_key(
                            key,
                            "gives this turn a second move or player",
                            ["start each turn with `-`".to_owned()],
                        );
                    }
                }
            }
        }
        let [round, by, action, marks, comment, comments, note] = fields;
        if let Some((node, text)) = note.and_then(|node| Some((node, self.text(node, "note")?))) {
            self.note(NoteKind::Aside, text, node);
        }
        let Some(action) = action else {
            if note.is_none() || fields.iter().flatten().count() > 1 {
                self.report(
                    Diagnostic::new(Code::BadYaml, "this turn has no `move`")
                        .at(self.site(item), "expected a move"),
                );
            }
            return;
        };
        self.turn(item, round, by, action, marks);
        let listed = match comments.map(|node| (node, &node.value)) {
            Some((_, Value::List(items))) => &items[..],
            Some((node, _)) => std::slice::from_ref(node),
            None => &[],
        };
        for node in comment.into_iter().chain(listed) {
            if let Some(text) = self.text(node, "comment") {
                self.note(NoteKind::Comment, text, node);
            }
        }
    }

    fn turn(
        &mut self,
        item: &Node,
        round: Option<&Node>,
        by: Option<&Node>,
        action: &Node,
        marks: Option<&Node>,
    ) {
        let round = round.and_then(|node| {
            let number = node.text().and_then(|text| text.parse().ok());
            number.or_else(|| {
                self.expected(node, "`round`", "a whole number");
                None
            })
        });
        let by = by.and_then(|node| {
            let label = self.text(node, "by")?;
            let error = match self.player(label) {
                Fit::One(colour) => return Some(colour),
                Fit::Two(one, other) => Diagnostic::new(
                    Code::AmbiguousLabel,
                    format!("{} could be {one} or {other}", quoted(label)),
                ),
                Fit::Nobody => Diagnostic::new(
                    Code::UnknownPlayer,
                    format!("{} is no colour and no player", quoted(label)),
                )
                .advise_all(did_you_mean(label, self.record.tags.labels())),
            };
            self.report(error.at(self.site(node), "whose move is this?"));
            None
        });
        let site = self.site(action);
        let read = self
            .text(action, "move")
            .map(|text| notation::action(text, &site, &mut self.record));
        let (parsed, mut all_marks) = read
            .and_then(|read| read.map_err(|error| self.report(error)).ok())
            .unwrap_or((Action::Broken, String::new()));
        match marks.map(|node| (node, node.text())) {
            Some((_, Some(text))) if text.bytes().all(|byte| b"!?".contains(&byte)) => {
                all_marks.push_str(text)
            }
            Some((node, _)) => self.expected(node, "`marks`", "made of `!` and `?`"),
            None => {}
        }
        let start = self.site(item).span.start.min(site.span.start);
        self.record.line.push(Turn {
            round,
            by,
            action: parsed,
            source: 0,
            start,
            span: site.span,
        });
        if !all_marks.is_empty() {
            self.note(NoteKind::Marks, &all_marks, action);
        }
    }

    /// Keeps each `# comment` as a note, so that converting loses none.
    fn keep_comments(&mut self) {
        let (line, mut comments) = (&mut self.record.line, Vec::new());
        for mark in marks(self.document.text()) {
            if let Mark::Comment(range) = mark {
                let site = self.document.part(range);
                comments.push(Note {
                    after: line.turns_before(site.span.start),
                    kind: NoteKind::Aside,
                    text: site.text()[1..].trim().to_owned(),
                    span: site.span,
                });
            }
        }
        line.edit_notes(|notes| {
            notes.append(&mut comments);
            notes.sort_by_key(|note| (!note.is_on_turn()).then_some(note.span.start));
        });
    }
}

/// A typed value as the notation's tag would give it.
fn words(key: Key, node: &Node) -> Option<String> {
    let joined = |node: &Node, separator: &str| match &node.value {
        Value::Text(text) => Some(text.clone()),
        Value::List(items) => Some(
            items
                .iter()
                .map(Node::text)
                .collect::<Option<Vec<_>>>()?
                .join(separator),
        ),
        Value::Null | Value::Map(_) => None,
    };
    let parts: Option<Vec<String>> = match (&node.value, key) {
        (Value::Text(text), _) => return Some(text.clone()),
        (Value::List(items), _) => items.iter().map(|item| joined(item, "+")).collect(),
        (Value::Map(entries), Key::Position) => entries
            .iter()
            .map(|(key, value)| Some(format!("{}: {};", key.text()?, joined(value, " ")?)))
            .collect(),
        (Value::Map(entries), _) => entries
            .iter()
            .map(|(key, value)| Some(format!("{}={}", key.text()?, value.text()?)))
            .collect(),
        (Value::Null, _) => None,
    };
    Some(parts?.join(" "))
}
