//! What can go wrong in a thread or a chat.

use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::Colour;
use crate::text::{list, quoted};

/// A turn as a message gives it.
#[derive(Clone)]
pub(crate) struct TurnAsSent {
    pub notation: String,
    pub span: Option<InputSpan>,
}

/// Identifies a turn of the game, played or not.
#[derive(Clone, Copy)]
pub(crate) struct TurnSlot {
    /// How many turns come before it.
    pub index: usize,
    pub by: Option<Colour>,
    pub round: u32,
}

impl std::fmt::Display for TurnSlot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.by {
            Some(colour) => write!(f, "{colour}'s turn in round {}", self.round),
            None => write!(f, "a turn in round {}", self.round),
        }
    }
}

/// Why a sender is not the player of a colour.
#[derive(Clone)]
pub(crate) enum SenderMismatch {
    /// The sender plays this other colour.
    Plays(Colour),
    /// The name of the colour's own player.
    PlayedBy(String),
}

pub(crate) enum ThreadFault {
    QuotesTooDeep {
        line: usize,
    },
    BadExport {
        line: usize,
        cut_short: bool,
    },
    HistoryDiffers {
        slot: TurnSlot,
        played: TurnAsSent,
        given: TurnAsSent,
        is_correction: bool,
    },
    ContradictsConditional {
        slot: TurnSlot,
        promised: TurnAsSent,
        given: TurnAsSent,
    },
    Replaced {
        slot: TurnSlot,
        old: TurnAsSent,
        new: TurnAsSent,
    },
    MissingTurn {
        slot: TurnSlot,
        next: Option<InputSpan>,
    },
    AnswersMissingMessage(Option<InputSpan>),
    WrongAuthor {
        sender: String,
        colour: Colour,
        why: SenderMismatch,
        span: Option<InputSpan>,
    },
    /// Someone else sent a turn first, and its own player then sent a different one.
    ProxyTurnOverridden {
        slot: TurnSlot,
        sender: String,
        suggested: TurnAsSent,
        played: TurnAsSent,
    },
    /// A line of prose near the end of a game that goes on.
    TalkOfDraw(InputSpan),
    /// A conditional line with more than so many turns.
    ConditionalTooLong(Option<InputSpan>, usize),
    /// A message has more than so many moves among its words.
    TooManyMentions(usize),
    ConditionalForOtherPlayer(Option<InputSpan>),
    ConditionalWithoutSender(Option<InputSpan>),
    /// The game's second turn, numbered 2.
    AmbiguousRoundNumber(Option<InputSpan>),
    /// Two turns that are legal in either order, and whether the upper one was played first.
    DoubtfulOrder {
        upper: Option<InputSpan>,
        lower: Option<InputSpan>,
        from_the_top: bool,
    },
    /// A result that not every side has agreed to. `by` is None if the sender's side is unknown.
    ResultClaimed {
        tags: String,
        by: Option<Colour>,
        awaited: Vec<Colour>,
        lapsed: bool,
        span: Option<InputSpan>,
    },
    DeclaredByOutsider {
        sender: String,
        span: Option<InputSpan>,
    },
    RulesChanged {
        name: String,
        new: Option<InputSpan>,
        old: Option<InputSpan>,
    },
    PlayerNameDiffers {
        colour: String,
        theirs: String,
        ours: String,
        span: Option<InputSpan>,
    },
    RulesCarriedOver(Option<InputSpan>),
    AnotherGame,
    /// With the place of the other game's id.
    OtherGameId(Option<InputSpan>),
}

impl From<ThreadFault> for Diagnostic {
    fn from(fault: ThreadFault) -> Self {
        use ThreadFault as Fault;
        match fault {
            Fault::QuotesTooDeep { line } => Self::new(
                Code::TooDeep,
                format!("quotes are nested more than 10,000 deep at line {line}"),
            ),
            Fault::BadExport { line, cut_short } => {
                let what = if cut_short { "cut short" } else { "damaged" };
                let message = format!("this export of a chat is {what} at line {line}");
                Self::new(Code::BadMail, message).with_help("export the chat again, as JSON")
            }
            Fault::HistoryDiffers {
                slot,
                played,
                given,
                is_correction,
            } => {
                let undo = "to accept a correction, run `sternhalma undo` and read the reply again";
                history_differs(slot, played, given, "as it was played")
                    .with_help(ONLY_UNANSWERED)
                    .with_help_lines(is_correction.then_some(undo))
            }
            Fault::ContradictsConditional {
                slot,
                promised,
                given,
            } => history_differs(slot, promised, given, "the prepared answer")
                .with_help("a conditional line binds its author once it has been played into"),
            Fault::Replaced { slot, old, new } => {
                let from = quoted(&old.notation);
                let to = quoted(&new.notation);
                let message = format!("{slot} is changed from {from} to {to}");
                Self::new(Code::MoveReplaced, message)
                    .about_turn(slot.index)
                    .at(new.span, "this one counts")
                    .at(old.span, "the earlier move")
            }
            Fault::MissingTurn { slot, next } => {
                Self::new(Code::MissingTurn, format!("{slot} is missing"))
                    .at(next, "the thread goes on here")
                    .with_help(ADD_THE_MESSAGE)
                    .with_help("if nothing is missing, this turn has the wrong number or label")
            }
            Fault::AnswersMissingMessage(span) => Self::new(Code::MessageMissing, ANSWERS_ABSENT)
                .at(span, "after a gap")
                .with_help("add the missing message; `--thread` joins several files"),
            Fault::WrongAuthor {
                sender,
                colour,
                why,
                span,
            } => {
                let why = match why {
                    SenderMismatch::Plays(own) => format!("has been playing {own}"),
                    SenderMismatch::PlayedBy(name) => {
                        format!("{} has been playing {colour}", quoted(&name))
                    }
                };
                let message = format!("{} sends {colour}'s move, but {why}", quoted(&sender));
                Self::new(Code::WrongAuthor, message)
                    .at(span, "it counts all the same")
                    .with_help("check that the move is really that player's")
            }
            Fault::ProxyTurnOverridden {
                slot,
                sender,
                suggested,
                played,
            } => {
                let sender = quoted(&sender);
                let turn = quoted(&suggested.notation);
                let message =
                    format!("{sender} gave {turn} for {slot}, but its own player did not");
                Self::new(Code::WrongAuthor, message)
                    .at(suggested.span, "not played")
                    .at(played.span, "this counts instead")
            }
            Fault::TalkOfDraw(line) => Self::new(
                Code::DrawMentioned,
                "this speaks of a draw, but the game goes on",
            )
            .at(line, "words alone end no game")
            .with_help(
                "to offer a draw, write [Result \"draw\"]; the other side answers `I agree`",
            ),
            Fault::ConditionalTooLong(span, most) => {
                let message =
                    format!("a thread can follow a conditional line of at most {most} turns");
                Self::new(Code::TooLarge, message).at(span, "this one is longer")
            }
            Fault::TooManyMentions(most) => {
                let message = format!(
                    "a message may have {most} moves among its words, and one here has more"
                );
                Self::new(Code::TooLarge, message)
            }
            Fault::ConditionalForOtherPlayer(span) => {
                let message = "this conditional line prepares a turn for another player";
                Self::new(Code::HeldBack, message)
                    .at(span, "left out")
                    .with_help("a conditional line binds only its author")
            }
            Fault::ConditionalWithoutSender(span) => {
                let message =
                    "nothing shows that the player whom this conditional line binds sent it";
                Self::new(Code::HeldBack, message).at(span, "left out")
            }
            Fault::AmbiguousRoundNumber(span) => Self::new(
                Code::WrongRound,
                "this turn is numbered 2, but falls in round 1",
            )
            .at(span, "taken as the game's second turn")
            .with_help("if the number counts rounds, the turns before it are missing"),
            Fault::DoubtfulOrder {
                upper,
                lower,
                from_the_top,
            } => {
                let (taken, first, later) = match from_the_top {
                    true => ("they are read from the top", upper, lower),
                    false => ("the newest is taken to be on top", lower, upper),
                };
                let message = format!("these turns are legal in either order; {taken}");
                Self::new(Code::DoubtfulOrder, message)
                    .at(first, "played first")
                    .at(later, "played later")
                    .with_help("to settle it, put a tag such as [First \"R\"] above the first turn")
            }
            Fault::ResultClaimed {
                tags,
                by,
                awaited,
                lapsed,
                span,
            } => {
                let who = by.map_or("someone".to_owned(), |colour| colour.to_string());
                let but = match (lapsed, list(awaited, "and")) {
                    (true, _) => "play went on".to_owned(),
                    (_, others) if others.is_empty() => "no other side has agreed".to_owned(),
                    (_, others) => format!("{others} must agree"),
                };
                let help = format!("to agree, a player writes `I agree`, or {tags}");
                let message = format!("{who} claims {tags}, but {but}");
                Self::new(Code::ResultClaimed, message)
                    .at(span, "it does not count")
                    .with_help_lines((!lapsed).then_some(help))
            }
            Fault::DeclaredByOutsider { sender, span } => {
                let message = format!("{} gives the result, but plays no side", quoted(&sender));
                Self::new(Code::WrongAuthor, message)
                    .at(span, "it counts all the same")
                    .with_help("a referee adds [Termination \"adjudicated\"], or time, forfeit or abandoned")
            }
            Fault::RulesChanged { name, new, old } => {
                let message = format!("this `{name}` tag changes a game that has already begun");
                Self::new(Code::RulesChanged, message)
                    .at(new, "the later tag")
                    .at(old, "the game began with this")
                    .with_help(RULINGS_COME_FIRST)
            }
            Fault::PlayerNameDiffers {
                colour,
                theirs,
                ours,
                span,
            } => {
                let theirs = quoted(&theirs);
                let ours = quoted(&ours);
                let message =
                    format!("the reply has {theirs} for {colour}, but the record has {ours}");
                Self::new(Code::WrongAuthor, message)
                    .at(span, "another name")
                    .with_help(IS_IT_THIS_GAME)
            }
            Fault::OtherGameId(span) => {
                let message = "the reply holds another game, whose turns are not added";
                Self::new(Code::HeldBack, message)
                    .at(span, "not the record's id")
                    .with_help(IS_IT_THIS_GAME)
            }
            Fault::RulesCarriedOver(span) => {
                let message = "this rematch gives no rules, so it keeps those of the game before";
                Self::new(Code::RulesCarriedOver, message).at(span, "these rules")
            }
            Fault::AnotherGame => Self::new(
                Code::GameOver,
                "the game is over, and the reply starts another",
            )
            .with_help("start a file for it with `sternhalma new`"),
        }
    }
}

fn history_differs(
    slot: TurnSlot,
    earlier: TurnAsSent,
    later: TurnAsSent,
    earlier_label: &str,
) -> Diagnostic {
    let old = quoted(&earlier.notation);
    let new = quoted(&later.notation);
    let message = format!("{slot} was {old}, but is given here as {new}");
    Diagnostic::new(Code::HistoryDiffers, message)
        .about_turn(slot.index)
        .at(later.span, "the later version")
        .at(earlier.span, earlier_label)
}

const ONLY_UNANSWERED: &str =
    "only its own player may replace a move, and only until someone has answered it";
const ADD_THE_MESSAGE: &str =
    "add the message that holds it, or one that quotes it; `--thread` joins several files";
const ANSWERS_ABSENT: &str =
    "this message answers one that is not here, so whole rounds may be missing before it";
const RULINGS_COME_FIRST: &str =
    "rulings are chosen before the first move; `sternhalma diff` shows what another would change";
const IS_IT_THIS_GAME: &str =
    "check that the reply belongs to this game; `sternhalma undo` takes a turn back";
