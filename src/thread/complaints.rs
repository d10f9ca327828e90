//! The wording of what can go wrong in a thread.

use super::history::{History, Written};
use crate::board::Colour;
use crate::diagnostic::text::quoted;
use crate::diagnostic::{Code, Diagnostic, Site};
use crate::message::Author;
use crate::record::Tag;

fn site(written: Written<'_>) -> Option<Site> {
    written.record.line.turn_site(written.turn())
}

/// `Green's turn in round 7`.
fn turn_name(by: Option<Colour>, round: u32) -> String {
    by.map_or(format!("a turn in round {round}"), |colour| {
        format!("{colour}'s turn in round {round}")
    })
}

fn entry_name(history: &History, index: usize) -> String {
    turn_name(history.entries[index].by, history.entries[index].round)
}

pub(super) fn differs(history: &History, index: usize, other: Written<'_>) -> Diagnostic {
    let (played, given) = (
        quoted(&history.written(index).spell()),
        quoted(&other.spell()),
    );
    Diagnostic::new(
        Code::HistoryDiffers,
        format!(
            "{} was {played}, but is given here as {given}",
            entry_name(history, index)
        ),
    )
    .at(site(other), "the later version")
    .at(site(history.written(index)), "as it was played")
    .advise("only its own player may replace a move, and only until someone has answered it")
}

pub(super) fn answers_replaced_move(
    history: &History,
    index: usize,
    answer: Written<'_>,
) -> Diagnostic {
    Diagnostic::new(
        Code::HistoryDiffers,
        format!(
            "this answers a version of {} that had been replaced",
            entry_name(history, index)
        ),
    )
    .at(site(answer), "the answer")
    .at(site(history.written(index)), "the move that counts")
    .advise("the two messages crossed; agree on which move stands, and take the other message out")
}

pub(super) fn replaced(history: &History, index: usize, new: Written<'_>) -> Diagnostic {
    let (old, given) = (
        quoted(&history.written(index).spell()),
        quoted(&new.spell()),
    );
    Diagnostic::new(
        Code::MoveReplaced,
        format!(
            "{} is changed from {old} to {given}",
            entry_name(history, index)
        ),
    )
    .at(site(new), "this one counts")
    .at(site(history.written(index)), "the earlier move")
}

pub(super) fn missing(due: Option<Colour>, round: u32, next: Written<'_>) -> Diagnostic {
    Diagnostic::new(
        Code::MissingTurn,
        format!("{} is missing", turn_name(due, round)),
    )
    .at(site(next), "the thread goes on here")
    .advise("add the message that holds it, or one that quotes it; `--thread` joins several files")
    .advise("if nothing is missing, this turn has the wrong number or label")
}

pub(super) fn wrong_author(
    author: &Author,
    colour: Colour,
    usual: (Colour, &Author),
    turn: Written<'_>,
) -> Diagnostic {
    let name = |author: &Author| quoted(author.shown().unwrap_or("someone else"));
    let why = match usual.1.differs_from(author) {
        true => format!("{} has been playing {}", name(usual.1), usual.0),
        false => format!("has been playing {}", usual.0),
    };
    Diagnostic::new(
        Code::WrongAuthor,
        format!("{} sends {colour}'s move, but {why}", name(author)),
    )
    .at(site(turn), "it counts all the same")
    .advise("check that the move is really that player's")
}

pub(super) fn rules_changed(new: &Tag, old: Option<&Tag>) -> Diagnostic {
    Diagnostic::new(Code::RulesChanged, format!("this `{}` tag changes a game that has already begun", new.name()))
        .at(new.site.clone(), "the later tag")
        .at(old.and_then(|tag| tag.site.clone()), "the game began with this")
        .advise("rulings are chosen before the first move; `sternhalma diff` shows what another would change")
}

/// The warning for a reply that has another name for a colour than the record has.
pub(super) fn other_player(new: &Tag, old: &Tag) -> Option<Diagnostic> {
    let (theirs, ours) = (new.value.to_lowercase(), old.value.to_lowercase());
    (!theirs.contains(&ours) && !ours.contains(&theirs)).then(|| {
        Diagnostic::new(
            Code::WrongAuthor,
            format!(
                "the reply has {} for {}, but the record has {}",
                quoted(&new.value),
                new.name(),
                quoted(&old.value)
            ),
        )
        .at(new.site.clone(), "another name")
        .advise("check that the reply belongs to this game; `sternhalma undo` takes a turn back")
    })
}

pub(super) fn answers_absent(turn: Written<'_>) -> Diagnostic {
    Diagnostic::new(
        Code::MessageMissing,
        "this message answers one that is not here, so whole rounds may be missing before it",
    )
    .at(site(turn), "after a gap")
    .advise("add the missing message; `--thread` joins several files")
}
