//! Why a move that someone wrote is not a turn of the game, and the warning for it.

use super::thread::TurnAsSent;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnplayedReason {
    Repeat,
    /// It stands between braces.
    Comment,
    SideLine,
    StruckOut,
    InSentence,
    /// It stands in a record's `(...)` or after its `#`.
    InRemark,
    InTag,
    InSignature,
    UnderIf,
    Forwarded,
    /// It stands in a field of a chat's export that is no message's text, or in a page's code.
    OutsideText,
    /// It stands in a sentence, and is the last move that anyone gave.
    Unanswered,
    /// Another move counts for the same turn.
    OtherMoveCounts,
    /// Its player gave another move for the same turn, and nobody has answered either.
    TwoMoves,
    FollowsOwnTurn,
    NotSendersTurn,
    /// It is for the player who moved last, and nothing shows that they sent it.
    NoSender,
    /// It would be legal, but someone other than its player sent it.
    SentForAnother,
    /// It is loosely written and illegal, so it may be no move at all.
    Illegal,
    /// The game cannot be followed as far as this move.
    AfterGap,
    /// In a reply, it comes before a turn that the record has already.
    BeforeKnownTurn,
    /// The record that overrules the thread has another move for its turn, or has ended the game.
    Overruled,
}

impl UnplayedReason {
    /// A word or two for a move that is in order as it is. None for one that needs a reason.
    pub(crate) fn harmless_kind(self) -> Option<&'static str> {
        match self {
            Self::Repeat => Some("repeat"),
            Self::Comment => Some("comment"),
            Self::SideLine => Some("side line"),
            Self::StruckOut => Some("struck"),
            _ => None,
        }
    }

    /// Whether the move would be played if its own player had sent it alone.
    pub(crate) fn is_about_sender(self) -> bool {
        use UnplayedReason::*;
        matches!(
            self,
            Forwarded | FollowsOwnTurn | NotSendersTurn | NoSender | SentForAnother
        )
    }

    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Repeat => "it repeats an earlier move",
            Self::Comment => "it is a comment",
            Self::SideLine => "it stands in a side line",
            Self::StruckOut => "it is struck out",
            Self::InSentence => "it stands in a sentence",
            Self::InRemark => "it stands in a comment",
            Self::InTag => "it stands in a tag",
            Self::InSignature => "it stands in a signature",
            Self::UnderIf => "it stands under an `if`",
            Self::Forwarded => "it was forwarded from elsewhere",
            Self::OutsideText => "it stands outside the text of the messages",
            Self::Unanswered => "it stands in a sentence, and nobody has answered it yet",
            Self::OtherMoveCounts => "another move counts for that turn",
            Self::TwoMoves => "its player gives another move for the same turn",
            Self::FollowsOwnTurn => "it follows its sender's own turn",
            Self::NotSendersTurn => "it is not its sender's turn to play",
            Self::NoSender => {
                "it is for the player who moved last, and nothing shows that they sent it"
            }
            Self::SentForAnother => "someone else sends it for its player",
            Self::Illegal => "it is no legal move",
            Self::AfterGap => "a turn before it is missing or in doubt",
            Self::BeforeKnownTurn => "it comes before a turn that the record has already",
            Self::Overruled => "the record overrules it",
        }
    }

    /// `is_plain` says that the move is written as a turn, and not among words.
    pub(crate) fn warning(self, turn: TurnAsSent, is_plain: bool) -> Diagnostic {
        let code = match is_plain {
            true => Code::HeldBack,
            false => Code::MoveNotPlayed,
        };
        let message = format!(
            "{} is not played: {}",
            quoted(&turn.notation),
            self.reason()
        );
        let warning = Diagnostic::new(code, message);
        match self {
            Self::TwoMoves => warning.at(turn.span, "is this the move?"),
            Self::FollowsOwnTurn if is_plain => {
                warning.at(turn.span, "not played, nor is what follows")
            }
            Self::InSentence | Self::Unanswered | Self::InRemark => warning
                .at(turn.span, "a move, or talk?")
                .with_help("to play it, put it on a line of its own")
                .with_help("to only mention it, put it between { and }"),
            _ => warning.at(turn.span, "not played"),
        }
    }
}
