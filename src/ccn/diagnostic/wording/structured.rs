//! What can be wrong with YAML or JSON.

use super::players::{ambiguous_label, unknown_player};
use super::text::side_lines_too_deep;
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::Colour;
use crate::text::{did_you_mean, list, quoted, shorten};

#[derive(Debug)]
pub(crate) enum StructuredFault {
    /// With the message of the parser for `language`.
    Malformed {
        language: &'static str,
        report: String,
    },
    BracketsTooDeep(usize),
    LinesTooDeep(usize),
    AliasExpansionTooLarge,
    WrongKind(YamlValueOwner, ExpectedValue),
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
pub(crate) enum YamlValueOwner {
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

impl StructuredFault {
    /// Any `whitespace` in the document is named as the likely cause.
    pub(crate) fn at(self, span: InputSpan, whitespace: Option<InvalidWhitespace>) -> Diagnostic {
        let cause = whitespace.map(|space| {
            let what = match space {
                InvalidWhitespace::NoBreak => "no-break spaces, as web pages leave them",
                InvalidWhitespace::Tab => "tabs in its indent",
            };
            format!("this text has {what}; YAML needs plain spaces there")
        });
        self.describe(span).with_help_lines(cause)
    }

    fn describe(self, span: InputSpan) -> Diagnostic {
        let bad = |message: &str| Diagnostic::new(Code::BadYaml, message);
        let whose_move = "whose move is this?";
        match self {
            Self::Malformed { language, report } => {
                let report = without_locations(&report);
                let message = match report.contains("invalid type") {
                    true => format!("a value is of the wrong kind: {report}"),
                    false => format!("this is not valid {language}: {report}"),
                };
                bad(&message).at(span, "here")
            }
            Self::BracketsTooDeep(most) => {
                let message = format!("brackets are nested more than {most} deep");
                let help = "a record needs four levels, and two more for each depth of side lines";
                Diagnostic::new(Code::TooDeep, message)
                    .at(span, "too deep")
                    .with_help(help)
            }
            Self::LinesTooDeep(most) => side_lines_too_deep(most).at(span, "too deep"),
            Self::AliasExpansionTooLarge => {
                let message = "aliases expand this document to many times its size";
                Diagnostic::new(Code::TooLarge, message)
                    .at(span, "in this document")
                    .with_help("write the values out in place of `*aliases`")
            }
            Self::WrongKind(owner, wanted) => wrong_kind(owner, wanted, span),
            Self::Key(key, fault) => bad_key(&key, fault).at(span, "this key"),
            Self::NoMove => bad("this turn has no `move`").at(span, "expected a move"),
            Self::EmptySideLine => bad("this side line has no turn").at(span, "expected a turn"),
            Self::NothingToReplace => {
                bad("`or` gives a line in place of the turn before it, and there is none")
                    .at(span, "before any turn")
                    .with_help("put it after the turn that it replaces, or write `if`")
            }
            Self::AmbiguousLabel(label, [one, other]) => {
                ambiguous_label(&label, one, other).at(span, whose_move)
            }
            Self::UnknownPlayer(label, known) => unknown_player(&label)
                .at(span, whose_move)
                .with_help_lines(did_you_mean(&label, known)),
        }
    }
}

fn wrong_kind(owner: YamlValueOwner, wanted: ExpectedValue, span: InputSpan) -> Diagnostic {
    let owner = match owner {
        YamlValueOwner::Game => "a game".to_owned(),
        YamlValueOwner::Turn => "a turn".to_owned(),
        YamlValueOwner::Key(key) => quoted(&key),
    };
    let kind = match wanted {
        ExpectedValue::Map => "a map of keys to values",
        ExpectedValue::List => "a list",
        ExpectedValue::Text => "text",
        ExpectedValue::Words => "words, or a list or map of words",
        ExpectedValue::Number => "a whole number",
        ExpectedValue::Marks => "made of `!` and `?`",
    };
    let message = format!("{owner} must be {kind}");
    Diagnostic::new(Code::BadYaml, message).at(span, format!("expected {kind}"))
}

fn bad_key(key: &str, fault: KeyFault) -> Diagnostic {
    let error = |why| Diagnostic::new(Code::BadKey, format!("the key {} {why}", quoted(key)));
    match fault {
        KeyFault::Twice => error("stands twice"),
        KeyFault::TwiceInGame => error("stands twice")
            .with_help("if another game starts here, put a line of `---` above it"),
        KeyFault::UnknownInGame(known) => {
            let otherwise = "other tags go under `tags`".to_owned();
            error("is not known").with_help(did_you_mean(key, known).unwrap_or(otherwise))
        }
        KeyFault::UnknownInTurn(known) => {
            let otherwise = format!("a turn's keys are {}", list(known, "and"));
            error("is not known").with_help(did_you_mean(key, known).unwrap_or(otherwise))
        }
        KeyFault::SecondMove => {
            error("gives this turn a second move or player").with_help("start each turn with `-`")
        }
        KeyFault::SideLineNotAlone => error("must stand alone in its item")
            .with_help("a side line is an item of its own, after the turn"),
        KeyFault::BadTagName => error("cannot name a tag")
            .with_help("a tag's name is a letter, then up to 63 letters, digits, `_` or `-`"),
        KeyFault::NameUnderTags => {
            error("does not belong under `tags`").with_help("names go under `players`")
        }
        KeyFault::ReservedTagUnderTags(own) => error("does not belong under `tags`")
            .with_help(format!("it has a key of its own, `{own}`")),
        KeyFault::ColourTwice => error("names a colour twice"),
        KeyFault::NotAColour => {
            let colours = Colour::ALL.map(|colour| colour.name().to_lowercase());
            error("is no colour").with_help_lines(did_you_mean(key, colours))
        }
    }
}

/// The parsers count lines from the document's start, so the locations in their reports would mislead.
fn without_locations(report: &str) -> String {
    let mut parts = report.split(" at line ");
    let first = parts.next().unwrap_or_default();
    let later = parts
        .map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || " column".contains(c)));
    shorten(&later.fold(first.to_owned(), |all, part| all + part), 200)
}
