//! What can be wrong with text in the notation.

use super::players::{ambiguous_label, unknown_player};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::{Colour, HoleName};
use crate::text::{join, quoted};

/// How text that starts like a move fails to be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveTypo {
    /// `d6-`
    TrailingHyphen,
    /// `G: n10`
    OneHole,
    /// `n1o-m10`
    NotAHole,
    /// `b6d6`, `b6/d6`, `b6 to d6`
    NoHyphens,
    /// `G: resing`, with the word that was meant
    Misspelt(&'static str),
    /// `-e7` at the start of the line after a move
    LeadingHyphen,
}

/// What comes after a `{` before any `}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnclosedCommentEnd {
    Brace,
    TagLine,
    End,
}

/// Where a move is mentioned without being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MentionContext {
    Sentence,
    Quote,
    Signature,
    /// After `--`, which may be only a divider.
    MaybeSignature,
    Condition,
    AfterMove,
    AfterHash,
}

/// The turn that a line without a label would be if it had one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnlabelledTurn {
    Pass,
    Resignation,
    IndexPath,
}

/// Text that starts like a move, but is not one.
pub(crate) struct BrokenMove<'a> {
    pub typo: MoveTypo,
    pub written: &'a str,
    /// The part that is not a hole name.
    pub bad_name: &'a str,
    /// The path that was probably intended.
    pub meant: Vec<HoleName>,
}

/// Each `&str` is the faulty text.
pub(crate) enum TextFault<'a> {
    NotOneMove(&'a str),
    /// A pass or a resignation, where a move is wanted.
    NoPath(&'a str),
    BadConditional(&'a str),
    StrayHole(&'a str),
    UnclosedComment(UnclosedCommentEnd),
    UnclosedParenthesis,
    /// `(if ...)` with a move and an answer, and other words among them.
    ConditionalWithProse,
    LinesTooDeep(usize),
    LineInFormat1,
    Score(&'a str),
    EmptyTurn(Colour),
    AmbiguousLabel(&'a str, [Colour; 2]),
    UnknownPlayer {
        label: &'a str,
        meant: Option<&'a str>,
    },
    /// A name that labels no turn of the first round.
    UnboundName(&'a str),
    NotPlayed(&'a str, MentionContext),
    /// A line that describes a move from hole to hole, but not as a path.
    MoveInWords(&'a str),
    /// A path that is followed directly by words.
    RunsIntoSentence(&'a str),
    /// A line with a subject, such as `I resign`, gets a warning instead of a note.
    NoLabel {
        line: &'a str,
        turn: UnlabelledTurn,
        has_subject: bool,
    },
    /// Prose, which strict reading does not allow.
    Prose(&'a str),
}

impl TextFault<'_> {
    pub(crate) fn at(self, span: impl Into<Option<InputSpan>>) -> Diagnostic {
        let span = span.into();
        let diagnostic = |code, message: &str, label: &str| {
            Diagnostic::new(code, message).at(span.clone(), label)
        };
        let unknown = |label| unknown_player(label).at(span.clone(), "whose move is this?");
        match self {
            Self::NotOneMove(text) => diagnostic(
                Code::BrokenMove,
                &format!("{} is not one move", quoted(text)),
                "expected a move",
            )
            .with_help("a move is holes joined by hyphens, such as `d6-e7`, or `pass` or `resign`"),
            Self::NoPath(text) => diagnostic(
                Code::BrokenMove,
                &format!("{} moves no piece", quoted(text)),
                "expected a path",
            )
            .with_help("a game has the functions `pass` and `resign` for such turns"),
            Self::BadConditional(text) => {
                let message = format!("{} is no conditional line", quoted(text));
                diagnostic(Code::BrokenMove, &message, "expected two or more turns").with_help(
                    "give the other player's turn and then your answer, as in `c7-e9 n10-m9`",
                )
            }
            Self::StrayHole(name) => {
                let message = format!("{} follows the move, but is not joined to it", quoted(name));
                diagnostic(Code::StrayHole, &message, "a landing, or a comment?").with_help(
                    "join it with a hyphen if the piece goes on; \
                     put it between { and } if it is a comment",
                )
            }
            Self::UnclosedComment(next) => {
                let next = match next {
                    UnclosedCommentEnd::Brace => "another `{` comes first",
                    UnclosedCommentEnd::TagLine => "a tag line comes first",
                    UnclosedCommentEnd::End => "the text ends first",
                };
                let message = format!("this comment is never closed: {next}");
                diagnostic(Code::UnclosedComment, &message, "it opens here")
                    .with_help("end it with `}`; inside a comment, write a brace as `\\{` or `\\}`")
            }
            Self::UnclosedParenthesis => diagnostic(
                Code::UnclosedLine,
                "this `(` is left open, so any moves on the lines below it are played in the game",
                "a comment, to the end of this line",
            )
            .with_help("a side line holds only turns, marks and {comments}, and ends with `)`")
            .with_help("a comment over several lines goes between { and }"),
            Self::ConditionalWithProse => diagnostic(
                Code::MoveNotPlayed,
                "this is a comment and no conditional line, since it holds more than turns",
                "its answer will not be played",
            )
            .with_help("to make it one, give only the turns, as in `(if c7-e9 n10-m9)`")
            .with_help("to keep it as a comment, put it between { and }"),
            Self::LinesTooDeep(most) => side_lines_too_deep(most)
                .at(span, "one too many")
                .with_help(
                    "write the inner lines as lines of the game itself, or in a game of their own",
                ),
            Self::LineInFormat1 => diagnostic(
                Code::LineAsComment,
                "these turns are a comment, since a record of format 1 has no side lines",
                "not judged",
            )
            .with_help("to make them a side line, change the `CCN` tag to [CCN \"2\"]"),
            Self::Score(score) => {
                let score = quoted(score);
                let message = format!("{score} is kept as a comment, and gives no result");
                diagnostic(Code::Score, &message, "a score").with_help(
                    "the moves show who has won; \
                     `sternhalma end` declares a result that they do not",
                )
            }
            Self::EmptyTurn(colour) => diagnostic(
                Code::EmptyTurn,
                &format!("{colour}'s label has no move after it"),
                "nothing is played here",
            ),
            Self::AmbiguousLabel(label, [one, other]) => {
                let help = format!(
                    "label the move `{}:` or `{}:`",
                    one.letter(),
                    other.letter()
                );
                ambiguous_label(label, one, other)
                    .at(span, "two players fit this label")
                    .with_help(help)
            }
            Self::UnknownPlayer { label, meant } => unknown(label).with_help(match meant {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => "label it with a colour's letter (R O Y G B P K W), \
                     or name the player in a tag such as [Red \"Ana\"]"
                    .to_owned(),
            }),
            Self::UnboundName(name) => unknown(name).with_help(
                "name the players in tags such as [Red \"Ana\"], \
                 or label the move with a colour's letter",
            ),
            Self::NotPlayed(mentioned, context) => {
                let (whereabouts, help) = context.description_and_help();
                let message = format!(
                    "{} stands {whereabouts}, so it is not played",
                    quoted(mentioned)
                );
                diagnostic(Code::MoveNotPlayed, &message, "not played").with_help(format!(
                    "{help}; to only mention it, put it between {{ and }}"
                ))
            }
            Self::MoveInWords(line) => {
                let line = quoted(line);
                let message = format!("{line} is not written as a move, so it is not played");
                diagnostic(Code::MoveNotPlayed, &message, "taken as prose")
                    .with_help("to play it, join its holes with hyphens, as in `d6-e7`")
            }
            Self::RunsIntoSentence(path) => {
                let path = quoted(path);
                let message = format!("{path} runs on into a sentence, so it may be only talk");
                diagnostic(Code::DoubtfulMove, &message, "taken as a move").with_help(
                    "if it is the move, give it a label or a line of its own; \
                     if not, put the sentence between { and }",
                )
            }
            Self::NoLabel {
                line,
                turn,
                has_subject,
            } => {
                let code = match has_subject {
                    true => Code::MoveNotPlayed,
                    false => Code::BareWord,
                };
                let (verb, example) = match turn {
                    UnlabelledTurn::Pass => ("pass", "pass"),
                    UnlabelledTurn::Resignation => ("resign", "resign"),
                    UnlabelledTurn::IndexPath => ("move", "112-103"),
                };
                let message = format!("{} is not a turn: it has no label", quoted(line));
                diagnostic(code, &message, "taken as prose")
                    .with_help(format!("to {verb}, give the colour, as in `G: {example}`"))
            }
            Self::Prose(line) => diagnostic(
                Code::Prose,
                &format!("{} is no tag, move or comment", quoted(line)),
                "prose",
            )
            .with_help("`sternhalma fmt` turns prose into comments"),
        }
    }
}

pub(super) fn side_lines_too_deep(most: usize) -> Diagnostic {
    let message = format!("side lines are nested more than {most} deep");
    Diagnostic::new(Code::TooDeep, message)
}

impl MentionContext {
    /// The words for where the move is, and the help on how to play it.
    fn description_and_help(self) -> (&'static str, &'static str) {
        const ALONE: &str = "to play it, put it on a line of its own with its label";
        match self {
            Self::Sentence => ("in a sentence", ALONE),
            Self::Quote => ("in a quote", "`--thread` reads quotes"),
            Self::Signature => ("in a signature", "to play it, put it above the `-- ` line"),
            Self::MaybeSignature => ("in a signature", ALONE),
            Self::Condition => (
                "in the lines that run on from `If`",
                "to play it, put it on a line of its own with a blank line above",
            ),
            Self::AfterMove => ("in the words after another move", ALONE),
            Self::AfterHash => ("after a `#`", ALONE),
        }
    }
}

impl BrokenMove<'_> {
    pub(crate) fn at(self, span: InputSpan) -> Diagnostic {
        let meant = quoted(&join(&self.meant, "-"));
        let repair = (self.meant.len() > 1).then(|| format!("did you mean {meant}?"));
        let shown = quoted(self.written);
        let error = |message| Diagnostic::new(Code::BrokenMove, message);
        match self.typo {
            MoveTypo::TrailingHyphen => error(format!("the move {shown} ends with a hyphen"))
                .at(span, "a hole should follow")
                .with_help("add the hole where the piece lands, or take the hyphen away"),
            MoveTypo::OneHole => error(format!("{shown} is only one hole"))
                .at(span, "from where to where?")
                .with_help(
                    "a move gives the hole that the piece leaves and the hole that it reaches, \
                     as in `d6-e7`",
                ),
            MoveTypo::NotAHole => {
                let usual_help = "a hole name is a letter and a number, such as `d6`";
                error(format!("{} is not a hole name", quoted(self.bad_name)))
                    .at(span.word(self.bad_name), "in this move")
                    .with_help(repair.as_deref().unwrap_or(usual_help))
            }
            MoveTypo::NoHyphens => error(format!("the holes in {shown} are not joined by hyphens"))
                .at(span, "this starts like a move")
                .with_help_lines(repair)
                .with_help("if it is no move, put it between { and }"),
            MoveTypo::Misspelt(word) => error(format!("{shown} is no move"))
                .at(span, "not known")
                .with_help(format!("did you mean `{word}`?")),
            MoveTypo::LeadingHyphen => {
                error(format!("{shown} looks like the rest of the move above it"))
                    .at(span, "a wrapped move?")
                    .with_help("a move may be wrapped only after a hyphen: join the two lines")
            }
        }
    }
}
