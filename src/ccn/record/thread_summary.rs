//! What a record keeps of the thread that it was read from.

use crate::ccn::diagnostic::InputSpan;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::game::board::Colour;

/// How many lines of prose, and how many moves that are not played or judged, a thread's summary lists.
pub(crate) const MOST_LISTED: usize = 20_000;

/// How a thread was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct ThreadSummary {
    pub messages: usize,
    /// How many lines were taken as prose; a line that is quoted again counts once.
    pub prose_lines: usize,
    /// The first of those lines.
    pub prose: Vec<InputSpan>,
    /// The first of the moves that were written but are no turns of the game, each with the reason.
    pub other_moves: Vec<(InputSpan, UnplayedReason)>,
    /// How many such moves there are.
    pub other_move_count: usize,
    /// The first of the turns that were illegal when they were sent, or came after an error. Each is in
    /// notation, with the number of turns that the game had then.
    pub unjudged_turns: Vec<(usize, String)>,
    /// How many turns stood in a sentence, and were played because they were answered.
    pub turns_in_sentences: usize,
    /// Without `Re:` and the like.
    pub subject: Option<String>,
    /// When the first and the latest message were sent, in seconds since 1970.
    pub first_message: Option<i64>,
    pub last_message: Option<i64>,
    /// When each turn was sent. It may end before the last turn.
    pub turn_times: Vec<Option<TurnTime>>,
    pub senders: Vec<ColourSender>,
    /// What a `ThreadId` tag may call the game. The first is the one to write.
    pub ids: Vec<String>,
    /// The ids of the threads under other subjects that go on with it.
    pub joined_ids: Vec<String>,
    /// The file of the record that overrules it. The game then starts with that record's turns.
    pub overruled_by: Option<String>,
    /// The name of its input, if that has one.
    pub input: String,
    /// The command that writes its legal turns into a record, for the help under an error.
    pub record_command: Option<String>,
    /// How many mails of the whole mailbox were left out as deleted, and as drafts.
    pub deleted: usize,
    pub drafts: usize,
}

impl ThreadSummary {
    pub(crate) fn turn_time(&self, index: usize) -> Option<TurnTime> {
        *self.turn_times.get(index)?
    }

    pub(crate) fn sender_of(&self, colour: Colour) -> Option<&ColourSender> {
        self.senders.iter().find(|sender| sender.colour == colour)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnTime {
    /// In seconds since 1970.
    pub sent: i64,
    /// Whether that is only the time of a later message, which quotes or restates the turn.
    pub is_upper_bound: bool,
}

/// The person who sends a colour's turns.
#[derive(Clone, Debug)]
pub(crate) struct ColourSender {
    pub colour: Colour,
    /// Never an address.
    pub name: Option<String>,
    /// Their own, and not a mailing list's. It only tells people apart, and is never written out.
    pub address: Option<String>,
}
