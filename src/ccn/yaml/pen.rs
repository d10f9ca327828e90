//! Spells values, turns and side lines in YAML or JSON.
//!
//! serde_yaml cannot be told to quote a string or to keep a turn on one line, so the text is written here.

use super::item::{Item, colour_word};
use super::{Syntax, line_key};
use crate::ccn::record::{Action, Line, LineKind, Note, NoteKind, SideLine};
use crate::text::is_unsafe;

/// Writes straight into one buffer, since an archive has millions of turns.
pub(crate) struct Pen<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) syntax: Syntax,
}

impl Pen<'_> {
    /// What `write` writes.
    pub(crate) fn spell(syntax: Syntax, write: impl FnOnce(&mut Pen<'_>)) -> String {
        let mut text = Vec::new();
        write(&mut Pen {
            out: &mut text,
            syntax,
        });
        String::from_utf8_lossy(&text).into_owned()
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Inlined, the text's length is a constant, and copying it takes no call.
    #[inline(always)]
    pub(super) fn either(&mut self, yaml: &str, json: &str) {
        match self.syntax {
            Syntax::Yaml => self.put(yaml),
            Syntax::Json => self.put(json),
        }
    }

    fn number(&mut self, number: u32) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.out.push(b'0' + (number % 10) as u8);
    }

    /// A key or one of the format's own words.
    pub(crate) fn word(&mut self, word: &str) {
        match self.syntax {
            Syntax::Yaml if is_plain(word) => self.put(word),
            _ => self.text(word),
        }
    }

    /// A double-quoted string, the same in YAML and JSON.
    fn text(&mut self, text: &str) {
        let needs_escape = |c: char| match c {
            '"' | '\\' | '\u{feff}' => true,
            ' '..='~' => false,
            c => is_unsafe(c),
        };
        self.put("\"");
        let mut written = 0;
        for (at, special) in text.char_indices().filter(|it| needs_escape(it.1)) {
            self.put(&text[written..at]);
            match special {
                '"' => self.put("\\\""),
                '\\' => self.put("\\\\"),
                '\n' => self.put("\\n"),
                c => self.put(&format!("\\u{:04x}", u32::from(c))),
            }
            written = at + special.len_utf8();
        }
        self.put(&text[written..]);
        self.put("\"");
    }

    fn bracketed<T>(&mut self, [open, close]: [&str; 2], all: &[T], each: impl Fn(&mut Self, &T)) {
        self.put(open);
        for (index, one) in all.iter().enumerate() {
            if index > 0 {
                self.put(self.syntax.comma());
            }
            each(self, one);
        }
        self.put(close);
    }

    pub(super) fn item(&mut self, item: &Item<'_>) {
        match item {
            Item::Word(word) => self.word(word),
            Item::Text(text) => self.text(text),
            Item::Number(number) => self.number(*number),
            Item::List(items) => self.bracketed(["[", "]"], items, |pen, item| pen.item(item)),
            Item::Map(entries) => {
                self.bracketed(["{", "}"], entries, |pen, it| pen.entry(&it.0, &it.1));
            }
        }
    }

    pub(super) fn entry(&mut self, key: &Item<'_>, value: &Item<'_>) {
        self.item(key);
        self.put(self.syntax.colon());
        self.item(value);
    }

    /// What follows a line's key: its items under dashes at `indent`, or else in brackets.
    pub(super) fn line(&mut self, line: &Line, indent: Option<usize>) {
        match indent {
            Some(_) => self.put(":"),
            None => self.either(": [", ":["),
        }
        let first = self.out.len();
        let begin_item = |pen: &mut Self| match indent {
            Some(indent) => {
                pen.put("\n");
                pen.out.extend(std::iter::repeat_n(b' ', indent));
                pen.put("- ");
            }
            None if pen.out.len() > first => pen.either(", ", ","),
            None => {}
        };
        let is_only_turns = line.notes().is_empty() && line.side_lines().is_empty();
        for played in 0..=line.len() {
            if !is_only_turns {
                self.between_turns(line, played, indent, begin_item);
            }
            if played < line.len() {
                begin_item(self);
                self.turn(line, played);
            }
        }
        if indent.is_none() {
            self.put("]");
        }
    }

    /// The alternatives to the turn before, the notes, and then the conditional lines.
    fn between_turns(
        &mut self,
        line: &Line,
        played: usize,
        indent: Option<usize>,
        begin_item: impl Fn(&mut Self),
    ) {
        let sides = line.side_lines_after(played);
        let (alternatives, conditionals) =
            sides.split_at(sides.partition_point(|side| side.kind == LineKind::Alternative));
        for side in alternatives {
            begin_item(self);
            self.side_line(side, indent);
        }
        let notes = line.notes_after(played).iter();
        for note in notes.filter(|note| !note.is_on_turn()) {
            begin_item(self);
            self.note(note);
        }
        for side in conditionals {
            begin_item(self);
            self.side_line(side, indent);
        }
    }

    /// An item that is a side line: over several lines after a dash at `indent`, or else in brackets.
    pub(crate) fn side_line(&mut self, side: &SideLine, indent: Option<usize>) {
        let [open, close] = indent.map_or(["{", "}"], |_| ["", ""]);
        self.put(open);
        self.word(line_key(side.kind));
        self.line(&side.line, indent.map(|indent| indent + 2));
        self.put(close);
    }

    pub(crate) fn note(&mut self, note: &Note) {
        self.either("{note: ", "{\"note\":");
        self.text(&note.text);
        self.put("}");
    }

    pub(crate) fn turn(&mut self, line: &Line, index: usize) {
        let turn = line.turn(index);
        self.put("{");
        if let Some(round) = turn.round {
            self.either("round: ", "\"round\":");
            self.number(round);
            self.either(", ", ",");
        }
        if let Some(colour) = turn.by {
            self.either("by: ", "\"by\":\"");
            self.put(colour_word(colour));
            self.either(", ", "\",");
        }
        self.either("move: ", "\"move\":");
        match (turn.action, line.path(turn)) {
            (Action::Path { .. }, [first, rest @ ..]) if first.has_letter() => {
                self.either("", "\"");
                first.write_to(self.out);
                for hole in rest {
                    self.out.push(b'-');
                    hole.write_to(self.out);
                }
                self.either("", "\"");
            }
            _ => self.word(&line.spell(turn)),
        }
        if !line.notes().is_empty() {
            self.marks_and_comments(line, index);
        }
        self.put("}");
    }

    fn marks_and_comments(&mut self, line: &Line, index: usize) {
        let of = |kind| line.notes_on(index).filter(move |note| note.kind == kind);
        if let Some(marks) = of(NoteKind::Marks).last() {
            self.either(", marks: ", ",\"marks\":");
            self.text(&marks.text);
        }
        match &of(NoteKind::Comment).collect::<Vec<_>>()[..] {
            [] => {}
            [comment] => {
                self.either(", comment: ", ",\"comment\":");
                self.text(&comment.text);
            }
            comments => {
                self.either(", comments: ", ",\"comments\":");
                self.bracketed(["[", "]"], comments, |pen, note| pen.text(&note.text));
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
