//! Writes values, turns and side lines in YAML or JSON.
//!
//! serde_yaml cannot be told to quote a string or to keep a turn on one line, so the text is written here.

use super::{Syntax, line_key};
use crate::ccn::record::{Action, BetweenTurns, LineOfPlay, Note, NoteKind, SideLine};
use crate::game::board::Colour;
use crate::text::is_unsafe;

/// Writes straight into one buffer, since an archive has millions of turns.
pub(crate) struct YamlEmitter<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) syntax: Syntax,
}

impl YamlEmitter<'_> {
    /// Runs `write` on an empty buffer, and returns the text.
    pub(crate) fn to_text(syntax: Syntax, write: impl FnOnce(&mut YamlEmitter<'_>)) -> String {
        let out = &mut Vec::new();
        write(&mut YamlEmitter { out, syntax });
        String::from_utf8_lossy(out).into_owned()
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Writes the text for the syntax in use. When inlined, its length is a constant, so the copy
    /// needs no call.
    #[inline(always)]
    pub(super) fn push_either(&mut self, yaml: &str, json: &str) {
        match self.syntax {
            Syntax::Yaml => self.push(yaml),
            Syntax::Json => self.push(json),
        }
    }

    pub(super) fn number(&mut self, number: u32) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.out.push(b'0' + (number % 10) as u8);
    }

    /// A key or one of the format's own words.
    pub(crate) fn word(&mut self, word: &str) {
        match self.syntax {
            Syntax::Yaml if is_plain(word) => self.push(word),
            _ => self.quoted(word),
        }
    }

    /// A double-quoted string, the same in YAML and JSON. No reader takes it for a number or a date.
    pub(super) fn quoted(&mut self, text: &str) {
        let needs_escape = |c: char| match c {
            '"' | '\\' | '\u{feff}' => true,
            ' '..='~' => false,
            c => is_unsafe(c),
        };
        self.push("\"");
        let mut written = 0;
        for (at, special) in text.char_indices().filter(|&(_, c)| needs_escape(c)) {
            self.push(&text[written..at]);
            match special {
                '"' => self.push("\\\""),
                '\\' => self.push("\\\\"),
                '\n' => self.push("\\n"),
                c => self.push(&format!("\\u{:04x}", u32::from(c))),
            }
            written = at + special.len_utf8();
        }
        self.push(&text[written..]);
        self.push("\"");
    }

    pub(super) fn key(&mut self, key: &str) {
        self.word(key);
        self.push(self.syntax.colon());
    }

    pub(super) fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: fn(&mut Self, T)) {
        self.push("[");
        self.separated(items, write);
        self.push("]");
    }

    pub(super) fn map<T>(&mut self, entries: Vec<T>, write: fn(&mut Self, T)) {
        self.push("{");
        self.separated(entries, write);
        self.push("}");
    }

    fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, write: fn(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(self.syntax.comma());
            }
            write(self, item);
        }
    }

    /// What follows a line's key: its items under dashes at `indent`, or else in brackets.
    pub(super) fn line(&mut self, line: &LineOfPlay, indent: Option<usize>) {
        match indent {
            Some(_) => self.push(":"),
            None => self.push_either(": [", ":["),
        }
        let first = self.out.len();
        let begin_item = |emitter: &mut Self| match indent {
            Some(indent) => {
                emitter.push("\n");
                emitter.out.extend(std::iter::repeat_n(b' ', indent));
                emitter.push("- ");
            }
            None if emitter.out.len() > first => emitter.push_either(", ", ","),
            None => {}
        };
        let is_only_turns = line.notes().is_empty() && line.side_lines().is_empty();
        for played in 0..=line.len() {
            if !is_only_turns {
                for item in line.between_turns(played) {
                    begin_item(self);
                    self.between_turns(item, indent);
                }
            }
            if played < line.len() {
                begin_item(self);
                self.turn(line, played);
            }
        }
        if indent.is_none() {
            self.push("]");
        }
    }

    pub(crate) fn between_turns(&mut self, item: BetweenTurns<'_>, indent: Option<usize>) {
        match item {
            BetweenTurns::Note(note) => self.note(note),
            BetweenTurns::SideLine(side) => self.side_line(side, indent),
        }
    }

    /// An item that is a side line: over several lines after a dash at `indent`, or else in brackets.
    fn side_line(&mut self, side: &SideLine, indent: Option<usize>) {
        let [open, close] = indent.map_or(["{", "}"], |_| ["", ""]);
        self.push(open);
        self.word(line_key(side.kind));
        self.line(&side.line, indent.map(|indent| indent + 2));
        self.push(close);
    }

    fn note(&mut self, note: &Note) {
        self.push_either("{note: ", "{\"note\":");
        self.quoted(&note.text);
        self.push("}");
    }

    pub(crate) fn turn(&mut self, line: &LineOfPlay, index: usize) {
        let turn = line.turn(index);
        self.push("{");
        if let Some(round) = turn.round {
            self.push_either("round: ", "\"round\":");
            self.number(round);
            self.push_either(", ", ",");
        }
        if let Some(colour) = turn.by {
            self.push_either("by: ", "\"by\":\"");
            self.push(colour_word(colour));
            self.push_either(", ", "\",");
        }
        self.push_either("move: ", "\"move\":");
        match (turn.action, line.path(turn)) {
            (Action::Path { .. }, [first, rest @ ..]) if first.has_letter() => {
                self.push_either("", "\"");
                first.write_to(self.out);
                for hole in rest {
                    self.out.push(b'-');
                    hole.write_to(self.out);
                }
                self.push_either("", "\"");
            }
            _ => self.word(&line.spell(turn)),
        }
        if !line.notes().is_empty() {
            self.marks_and_comments(line, index);
        }
        self.push("}");
    }

    fn marks_and_comments(&mut self, line: &LineOfPlay, index: usize) {
        let notes = |kind| {
            line.notes_beside(index)
                .filter(move |note| note.kind == kind)
        };
        if let Some(marks) = notes(NoteKind::Marks).last() {
            self.push_either(", marks: ", ",\"marks\":");
            self.quoted(&marks.text);
        }
        match &notes(NoteKind::Comment).collect::<Vec<_>>()[..] {
            [] => {}
            [comment] => {
                self.push_either(", comment: ", ",\"comment\":");
                self.quoted(&comment.text);
            }
            comments => {
                self.push_either(", comments: ", ",\"comments\":");
                self.list(comments, |emitter, note| emitter.quoted(&note.text));
            }
        }
    }
}

pub(super) fn colour_word(colour: Colour) -> &'static str {
    [
        "red", "orange", "yellow", "green", "blue", "purple", "black", "white",
    ][colour as usize]
}

/// Whether both YAML 1.1 and 1.2 read a word as a string.
fn is_plain(word: &str) -> bool {
    const SPECIAL: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let is_usual = |byte: u8| byte.is_ascii_alphanumeric() || b"-_=".contains(&byte);
    // `e5` has no digit before its exponent, but some readers still take it for a number.
    let like_exponent = word.starts_with(['e', 'E']) && word[1..].parse::<i64>().is_ok();
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(is_usual)
        && !like_exponent
        && !SPECIAL.iter().any(|other| other.eq_ignore_ascii_case(word))
}
