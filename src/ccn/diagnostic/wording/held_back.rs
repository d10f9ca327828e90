//! The warning for a turn that a message holds, but that is not played.

use super::thread::TurnAsSent;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::text::quoted;

/// Why a turn in a message is not played.
pub(crate) enum HeldBackReason {
    FollowsOwnTurn,
    /// The turn is not its sender's, and would be illegal as the next turn.
    NotSendersTurn,
    /// The turn is for the player who moved last, and nothing shows that they sent it.
    NoSender,
    /// This sender is not the player of the turn.
    SentBy(String),
    RunsIntoSentence,
    InSentence,
    /// One message gives two moves for one turn.
    TwoMovesForOneTurn,
}

pub(super) fn explain(turn: TurnAsSent, why: HeldBackReason) -> Diagnostic {
    let stops_play = "not played, nor is what follows";
    let may_be_talk = "a move, or talk?";
    let warning = |reason: &str, label| {
        let message = format!("{} is not played: {reason}", quoted(&turn.notation));
        Diagnostic::new(Code::HeldBack, message).at(turn.span, label)
    };
    match why {
        HeldBackReason::FollowsOwnTurn => warning("it follows its sender's own turn", stops_play),
        HeldBackReason::NotSendersTurn => {
            warning("it is not its sender's turn to play", "taken as talk")
        }
        HeldBackReason::NoSender => warning(
            "it is for the player who moved last, and nothing shows that they sent it",
            stops_play,
        ),
        HeldBackReason::SentBy(sender) => {
            let reason = format!("{} sends it for another player", quoted(&sender));
            warning(&reason, stops_play)
        }
        HeldBackReason::InSentence => warning("it stands in a sentence", may_be_talk),
        HeldBackReason::TwoMovesForOneTurn => warning(
            "its message gives another move for the same turn",
            "is this the move?",
        ),
        HeldBackReason::RunsIntoSentence => warning("it runs on into a sentence", may_be_talk),
    }
}
