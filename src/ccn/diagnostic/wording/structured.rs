//! What can be wrong with YAML or JSON.

use super::players::{ambiguous_label, unknown_player};
use super::text::side_lines_too_deep;
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::Colour;
use crate::text::{did_you_mean, list, quoted, shorten};

#[derive(Debug)]
pub(crate) struct StructuredFault {
    pub kind: StructuredFaultKind,
    pub span: InputSpan,
    /// Whitespace in the document that is the likely cause.
    pub invalid_whitespace: Option<InvalidWhitespace>,
}

#[derive(Debug)]
pub(crate) enum StructuredFaultKind {
    /// With the message of the parser for `language`.
    Malformed {
        language: &'static str,
        report: String,
    },
    BracketsTooDeep(usize),
    LinesTooDeep(usize),
    AliasExpansionTooLarge,
    WrongKind(ValueOwner, ExpectedValue),
    Key(String, KeyFault),
    NoMove,
    EmptySideLine,
    /// An `or` stands before the first turn.
    NothingToReplace,
    AmbiguousLabel(String, [Colour; 2]),
    /// The label, and the labels that would name a player.
    UnknownPlayer(String, Vec<String>),
}

/// What has a value of the wrong kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ValueOwner {
    Game,
    Turn,
    Key(String),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExpectedValue {
    Map,
    List,
    Text,
    Words,
    Number,
    Marks,
}

#[derive(Debug)]
pub(crate) enum KeyFault {
    Twice,
    TwiceInGame,
    /// With the keys that a game may have.
    UnknownInGame(Vec<String>),
    /// With the keys that a turn may have.
    UnknownInTurn(&'static [&'static str]),
    SecondMove,
    /// `or` or `if` shares its item with another key.
    SideLineNotAlone,
    BadTagName,
    NameUnderTags,
    /// A tag that has a key of its own is under `tags`. With that key.
    ReservedTagUnderTags(String),
    ColourTwice,
    NotAColour,
}

/// A character that looks like a space, but that YAML does not accept as one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InvalidWhitespace {
    NoBreak,
    Tab,
}

impl From<StructuredFault> for Diagnostic {
    fn from(fault: StructuredFault) -> Self {
        let (diagnostic, label) = describe(fault.kind);
        let cause = fault.invalid_whitespace.map(|space| {
            let what = match space {
                InvalidWhitespace::NoBreak => "no-break spaces, as web pages leave them",
                InvalidWhitespace::Tab => "tabs in its indent",
            };
            format!("this text has {what}; YAML needs plain spaces there")
        });
        diagnostic.at(fault.span, label).with_help_lines(cause)
    }
}

/// The diagnostic without its span, and the label for that span.
fn describe(kind: StructuredFaultKind) -> (Diagnostic, String) {
    let bad = |message: &str| Diagnostic::new(Code::BadYaml, message);
    let whose_move = "whose move is this?";
    let (diagnostic, label) = match kind {
        StructuredFaultKind::Malformed { language, report } => {
            let report = without_locations(&report);
            let message = match report.contains("invalid type") {
                true => format!("a value is of the wrong kind: {report}"),
                false => format!("this is not valid {language}: {report}"),
            };
            (bad(&message), "here")
        }
        StructuredFaultKind::BracketsTooDeep(most) => {
            let message = format!("brackets are nested more than {most} deep");
            let error = Diagnostic::new(Code::TooDeep, message)
                .with_help("a record needs four levels, and two more for each depth of side lines");
            (error, "too deep")
        }
        StructuredFaultKind::LinesTooDeep(most) => (side_lines_too_deep(most), "too deep"),
        StructuredFaultKind::AliasExpansionTooLarge => {
            let message = "aliases expand this document to many times its size";
            let error = Diagnostic::new(Code::TooLarge, message)
                .with_help("write the values out in place of `*aliases`");
            (error, "in this document")
        }
        StructuredFaultKind::WrongKind(owner, wanted) => return wrong_kind(owner, wanted),
        StructuredFaultKind::Key(key, fault) => (bad_key(&key, fault), "this key"),
        StructuredFaultKind::NoMove => (bad("this turn has no `move`"), "expected a move"),
        StructuredFaultKind::EmptySideLine => {
            (bad("this side line has no turn"), "expected a turn")
        }
        StructuredFaultKind::NothingToReplace => (
            bad("`or` gives a line in place of the turn before it, and there is none")
                .with_help("put it after the turn that it replaces, or write `if`"),
            "before any turn",
        ),
        StructuredFaultKind::AmbiguousLabel(label, [one, other]) => {
            (ambiguous_label(&label, one, other), whose_move)
        }
        StructuredFaultKind::UnknownPlayer(label, known) => {
            let help = did_you_mean(&label, known);
            (unknown_player(&label).with_help_lines(help), whose_move)
        }
    };
    (diagnostic, label.to_owned())
}

fn wrong_kind(owner: ValueOwner, wanted: ExpectedValue) -> (Diagnostic, String) {
    let owner = match owner {
        ValueOwner::Game => "a game".to_owned(),
        ValueOwner::Turn => "a turn".to_owned(),
        ValueOwner::Key(key) => quoted(&key),
    };
    let kind = match wanted {
        ExpectedValue::Map => "a map of keys to values",
        ExpectedValue::List => "a list",
        ExpectedValue::Text => "text",
        ExpectedValue::Words => "words, or a list or map of words",
        ExpectedValue::Number => "a whole number",
        ExpectedValue::Marks => "made of `!` and `?`",
    };
    let error = Diagnostic::new(Code::BadYaml, format!("{owner} must be {kind}"));
    (error, format!("expected {kind}"))
}

fn bad_key(key: &str, fault: KeyFault) -> Diagnostic {
    let help = |text: &str| Some(text.to_owned());
    let (why, help) = match fault {
        KeyFault::Twice => ("stands twice", None),
        KeyFault::TwiceInGame => (
            "stands twice",
            help("if another game starts here, put a line of `---` above it"),
        ),
        KeyFault::UnknownInGame(known) => (
            "is not known",
            did_you_mean(key, known).or(help("other tags go under `tags`")),
        ),
        KeyFault::UnknownInTurn(known) => (
            "is not known",
            did_you_mean(key, known)
                .or_else(|| Some(format!("a turn's keys are {}", list(known, "and")))),
        ),
        KeyFault::SecondMove => (
            "gives this turn a second move or player",
            help("start each turn with `-`"),
        ),
        KeyFault::SideLineNotAlone => (
            "must stand alone in its item",
            help("a side line is an item of its own, after the turn"),
        ),
        KeyFault::BadTagName => (
            "cannot name a tag",
            help("a tag's name is a letter, then up to 63 letters, digits, `_` or `-`"),
        ),
        KeyFault::NameUnderTags => (
            "does not belong under `tags`",
            help("names go under `players`"),
        ),
        KeyFault::ReservedTagUnderTags(own) => (
            "does not belong under `tags`",
            Some(format!("it has a key of its own, `{own}`")),
        ),
        KeyFault::ColourTwice => ("names a colour twice", None),
        KeyFault::NotAColour => (
            "is no colour",
            did_you_mean(key, Colour::ALL.map(|colour| colour.name().to_lowercase())),
        ),
    };
    Diagnostic::new(Code::BadKey, format!("the key {} {why}", quoted(key))).with_help_lines(help)
}

/// The parsers count lines from the document's start, so the locations in their reports would mislead.
fn without_locations(report: &str) -> String {
    let mut parts = report.split(" at line ");
    let first = parts.next().unwrap_or_default();
    let later = parts
        .map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || " column".contains(c)));
    shorten(&later.fold(first.to_owned(), |all, part| all + part), 200)
}
