//! The warning for a turn that a message holds, but that is not played.

use super::thread::Given;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::text::quoted;

/// Why a turn in a message is not played.
// RENAME Withheld HeldBackReason
pub(crate) enum Withheld {
    FollowsOwnTurn,
    /// The turn is not its sender's, and would be illegal as the next turn.
    // RENAME Aside NotSendersTurn
    Aside,
    /// The turn is for the player who moved last, and nothing shows that they sent it.
    NoSender,
    /// This sender is not the player of the turn.
    SentBy(String),
    RunsIntoSentence,
    InSentence,
    /// One message gives two moves for one turn.
    // RENAME OneOfTwo TwoMovesForOneTurn
    OneOfTwo,
}

pub(super) fn explain(turn: Given, why: Withheld) -> Diagnostic {
    let stops_play = "not played, nor is what follows";
    let may_be_talk = "a move, or talk?";
    let warning = |reason: &str, label| {
        let message = format!("{} is not played: {reason}", quoted(&turn.spelt));
        Diagnostic::new(Code::HeldBack, message).at(turn.site, label)
    };
    match why {
        Withheld::FollowsOwnTurn => warning("it follows its sender's own turn", stops_play),
        Withheld::Aside => warning("it is not its sender's turn to play", "taken as talk"),
        Withheld::NoSender => warning(
            "it is for the player who moved last, and nothing shows that they sent it",
            stops_play,
        ),
        Withheld::SentBy(sender) => {
            let reason = format!("{} sends it for another player", quoted(&sender));
            warning(&reason, stops_play)
        }
        Withheld::InSentence => warning("it stands in a sentence", may_be_talk),
        Withheld::OneOfTwo => warning(
            "its message gives another move for the same turn",
            "is this the move?",
        ),
        Withheld::RunsIntoSentence => warning("it runs on into a sentence", may_be_talk),
    }
}
