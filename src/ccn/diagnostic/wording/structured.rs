//! What can be wrong with YAML or JSON.

use super::cast::{ambiguous_label, unknown_player};
use super::text::side_lines_too_deep;
use crate::ccn::diagnostic::{Code, Diagnostic, Site};
use crate::game::board::Colour;
use crate::text::{did_you_mean, list, quoted, shorten};

#[derive(Debug)]
pub(crate) struct StructuredFault {
    // RENAME flaw kind
    pub flaw: Flaw,
    pub site: Site,
    /// Whitespace in the document that is the likely cause.
    // RENAME odd_space invalid_whitespace
    pub odd_space: Option<OddSpace>,
}

#[derive(Debug)]
// RENAME Flaw StructuredFaultKind
pub(crate) enum Flaw {
    /// With the message of the parser for `language`.
    Malformed {
        language: &'static str,
        report: String,
    },
    BracketsTooDeep(usize),
    LinesTooDeep(usize),
    // RENAME AliasesMultiply AliasExpansionTooLarge
    AliasesMultiply,
    WrongKind(Holder, Wanted),
    Key(String, KeyFlaw),
    NoMove,
    // RENAME EmptyLine EmptySideLine
    EmptyLine,
    /// An `or` stands before the first turn.
    NothingToReplace,
    AmbiguousLabel(String, [Colour; 2]),
    /// The label, and the labels that would name a player.
    UnknownPlayer(String, Vec<String>),
}

/// What has a value of the wrong kind.
#[derive(Clone, Debug, PartialEq, Eq)]
// RENAME Holder ValueOwner
pub(crate) enum Holder {
    Game,
    Turn,
    Key(String),
}

#[derive(Clone, Copy, Debug)]
// RENAME Wanted ExpectedValue
pub(crate) enum Wanted {
    Map,
    List,
    Text,
    Words,
    Number,
    Marks,
}

#[derive(Debug)]
// RENAME KeyFlaw KeyFault
pub(crate) enum KeyFlaw {
    Twice,
    TwiceInGame,
    /// With the keys that a game may have.
    UnknownInGame(Vec<String>),
    /// With the keys that a turn may have.
    UnknownInTurn(&'static [&'static str]),
    SecondMove,
    /// `or` or `if` shares its item with another key.
    // RENAME LineNotAlone SideLineNotAlone
    LineNotAlone,
    // RENAME NoTagName BadTagName
    NoTagName,
    NameUnderTags,
    /// A tag that has a key of its own is under `tags`. With that key.
    // RENAME TableUnderTags ReservedTagUnderTags
    TableUnderTags(String),
    ColourTwice,
    // RENAME NoColour NotAColour
    NoColour,
}

/// A character that looks like a space, but that YAML does not accept as one.
#[derive(Clone, Copy, Debug)]
// RENAME OddSpace InvalidWhitespace
pub(crate) enum OddSpace {
    NoBreak,
    Tab,
}

impl From<StructuredFault> for Diagnostic {
    fn from(fault: StructuredFault) -> Self {
        let (diagnostic, label) = describe(fault.flaw);
        let cause = fault.odd_space.map(|space| {
            let what = match space {
                OddSpace::NoBreak => "no-break spaces, as web pages leave them",
                OddSpace::Tab => "tabs in its indent",
            };
            format!("this text has {what}; YAML needs plain spaces there")
        });
        diagnostic.at(fault.site, label).advise_all(cause)
    }
}

/// The diagnostic without its span, and the label for that span.
fn describe(kind: Flaw) -> (Diagnostic, String) {
    let bad = |message: &str| Diagnostic::new(Code::BadYaml, message);
    let whose_move = "whose move is this?";
    let (diagnostic, label) = match kind {
        Flaw::Malformed { language, report } => {
            let report = without_locations(&report);
            let message = match report.contains("invalid type") {
                true => format!("a value is of the wrong kind: {report}"),
                false => format!("this is not valid {language}: {report}"),
            };
            (bad(&message), "here")
        }
        Flaw::BracketsTooDeep(most) => {
            let message = format!("brackets are nested more than {most} deep");
            let error = Diagnostic::new(Code::TooDeep, message)
                .with_help("a record needs four levels, and two more for each depth of side lines");
            (error, "too deep")
        }
        Flaw::LinesTooDeep(most) => (side_lines_too_deep(most), "too deep"),
        Flaw::AliasesMultiply => {
            let message = "aliases expand this document to many times its size";
            let error = Diagnostic::new(Code::TooLarge, message)
                .with_help("write the values out in place of `*aliases`");
            (error, "in this document")
        }
        Flaw::WrongKind(owner, wanted) => return wrong_kind(owner, wanted),
        Flaw::Key(key, fault) => (bad_key(&key, fault), "this key"),
        Flaw::NoMove => (bad("this turn has no `move`"), "expected a move"),
        Flaw::EmptyLine => (bad("this side line has no turn"), "expected a turn"),
        Flaw::NothingToReplace => (
            bad("`or` gives a line in place of the turn before it, and there is none")
                .with_help("put it after the turn that it replaces, or write `if`"),
            "before any turn",
        ),
        Flaw::AmbiguousLabel(label, [one, other]) => {
            (ambiguous_label(&label, one, other), whose_move)
        }
        Flaw::UnknownPlayer(label, known) => {
            let help = did_you_mean(&label, known);
            (unknown_player(&label).advise_all(help), whose_move)
        }
    };
    (diagnostic, label.to_owned())
}

fn wrong_kind(owner: Holder, wanted: Wanted) -> (Diagnostic, String) {
    let owner = match owner {
        Holder::Game => "a game".to_owned(),
        Holder::Turn => "a turn".to_owned(),
        Holder::Key(key) => quoted(&key),
    };
    let kind = match wanted {
        Wanted::Map => "a map of keys to values",
        Wanted::List => "a list",
        Wanted::Text => "text",
        Wanted::Words => "words, or a list or map of words",
        Wanted::Number => "a whole number",
        Wanted::Marks => "made of `!` and `?`",
    };
    let error = Diagnostic::new(Code::BadYaml, format!("{owner} must be {kind}"));
    (error, format!("expected {kind}"))
}

fn bad_key(key: &str, fault: KeyFlaw) -> Diagnostic {
    let help = |text: &str| Some(text.to_owned());
    let (why, help) = match fault {
        KeyFlaw::Twice => ("stands twice", None),
        KeyFlaw::TwiceInGame => (
            "stands twice",
            help("if another game starts here, put a line of `---` above it"),
        ),
        KeyFlaw::UnknownInGame(known) => (
            "is not known",
            did_you_mean(key, known).or(help("other tags go under `tags`")),
        ),
        KeyFlaw::UnknownInTurn(known) => (
            "is not known",
            did_you_mean(key, known)
                .or_else(|| Some(format!("a turn's keys are {}", list(known, "and")))),
        ),
        KeyFlaw::SecondMove => (
            "gives this turn a second move or player",
            help("start each turn with `-`"),
        ),
        KeyFlaw::LineNotAlone => (
            "must stand alone in its item",
            help("a side line is an item of its own, after the turn"),
        ),
        KeyFlaw::NoTagName => (
            "cannot name a tag",
            help("a tag's name is a letter, then up to 63 letters, digits, `_` or `-`"),
        ),
        KeyFlaw::NameUnderTags => (
            "does not belong under `tags`",
            help("names go under `players`"),
        ),
        KeyFlaw::TableUnderTags(own) => (
            "does not belong under `tags`",
            Some(format!("it has a key of its own, `{own}`")),
        ),
        KeyFlaw::ColourTwice => ("names a colour twice", None),
        KeyFlaw::NoColour => (
            "is no colour",
            did_you_mean(key, Colour::ALL.map(|colour| colour.name().to_lowercase())),
        ),
    };
    Diagnostic::new(Code::BadKey, format!("the key {} {why}", quoted(key))).advise_all(help)
}

/// The parsers count lines from the document's start, so the locations in their reports would mislead.
fn without_locations(report: &str) -> String {
    let mut parts = report.split(" at line ");
    let first = parts.next().unwrap_or_default();
    let later = parts
        .map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || " column".contains(c)));
    shorten(&later.fold(first.to_owned(), |all, part| all + part), 200)
}
