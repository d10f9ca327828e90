//! What `check` says of a game. No line has the form of a tag or a turn, so it is safe to quote.

use super::standing;
use crate::ccn::diagnostic::InputSpan;
use crate::ccn::record::{Tags, ThreadSummary, values};
use crate::ccn::replay::{Outcome, named};
use crate::game::board::{Colour, Coords};
use crate::game::play::{ColourGroups, Game, Seat};
use crate::season::{CheckedGame, Timestamp, tags_with_players};
use crate::text::{count, join, list, shorten};

/// The most characters of a user's text that a row shows.
const MAX_TEXT_LENGTH: usize = 200;

fn verdict(outcome: &Outcome) -> String {
    match (outcome.is_valid(), outcome.turns()) {
        (true, turns) => format!("valid, {}", count(turns, "turn")),
        (false, 0) => "invalid".to_owned(),
        (false, turns) => format!("invalid after {}", count(turns, "legal turn")),
    }
}

/// The verdict and the standing on one line.
pub(crate) fn short(checked: CheckedGame<'_>) -> String {
    let headline = |game| standing::headline(game, &tags_with_players(checked.record));
    match checked.valid_game().map(headline) {
        Some(headline) => format!("{}; {headline}\n", verdict(checked.outcome)),
        None => verdict(checked.outcome) + "\n",
    }
}

/// The verdict, what was read, the rules in force, what was inferred, and the standing.
pub(crate) fn full(checked: CheckedGame<'_>, verbose: bool) -> String {
    let CheckedGame { record, outcome } = checked;
    let tags = tags_with_players(record);
    let prose = record.prose();
    let mut all = Vec::new();
    let mut row = |label: &str, line: &str| all.push((label.to_owned(), line.to_owned()));
    let skipped = format!("{} taken as prose", count(prose.len(), "line"));
    match &record.thread {
        Some(thread) => {
            let messages = count(thread.messages, "message");
            let subject = checked.subject().unwrap_or_default();
            row("subject", &shorten(subject, MAX_TEXT_LENGTH));
            row("sent", &date_range(thread));
            row("read", &format!("{messages}, {skipped}"));
            row("left out", &left_out(thread.deleted, thread.drafts));
        }
        None if !prose.is_empty() => row("read", &skipped),
        None => {}
    }
    if let Some(game) = checked.valid_game() {
        for (label, line) in setup_rows(game, &tags, outcome.coords) {
            row(label, &line);
        }
        row("inferred", &inferred(outcome));
        if let lines @ 1.. = record.line.side_line_count() {
            row("lines", &count(lines, "side line"));
        }
        row("standing", &standing::headline(game, &tags));
        for (label, line) in standing::place_rows(game, &tags) {
            row(&label, &line);
        }
    } else if record.thread.is_some() {
        let players = checked.players().map(|(colour, _)| named(&tags, &[colour]));
        row("players", &join(players, ", "));
    }
    if verbose {
        for (index, turn) in record.line.turns().enumerate() {
            let text = turn_label(turn.by) + &shorten(&record.line.spell(turn), MAX_TEXT_LENGTH);
            let location = record.line.action_span(turn).map(|span| location(&span));
            let line = format!("{text}  ({})", location.unwrap_or_default());
            row(&format!("turn {}", index + 1), &line);
        }
        for span in prose.iter() {
            let text = shorten(span.text(), MAX_TEXT_LENGTH);
            row("prose", &format!("{text}  ({})", location(span)));
        }
    }
    format!("{}\n{}", verdict(outcome), labelled_rows(&all))
}

/// `R: `, or nothing for a turn that names no colour.
pub(super) fn turn_label(colour: Option<Colour>) -> String {
    colour.map_or_else(String::new, |colour| format!("{}: ", colour.letter()))
}

/// `1 deleted mail and 2 drafts`; empty if there are none.
pub(crate) fn left_out(deleted: usize, drafts: usize) -> String {
    let kinds = [(deleted, "deleted mail"), (drafts, "draft")].into_iter();
    let present = kinds.filter(|&(mails, _)| mails > 0);
    list(present.map(|(mails, noun)| count(mails, noun)), "and")
}

/// `2026-11-02 to 2026-11-07`, if the messages are dated.
fn date_range(thread: &ThreadSummary) -> String {
    let ends = [thread.first_message, thread.last_message].into_iter();
    let mut dates: Vec<String> = ends.flatten().map(|at| Timestamp(at).date()).collect();
    dates.dedup();
    dates.join(" to ")
}

/// Writes each row as its label and its text. A row with no text is left out.
pub(crate) fn labelled_rows(rows: &[(impl AsRef<str>, String)]) -> String {
    let shown = rows.iter().filter(|(_, line)| !line.is_empty());
    shown
        .map(|(label, line)| format!("  {:<9} {line}\n", label.as_ref()))
        .collect()
}

/// The rows for the rules, the seating and the naming of holes.
pub(crate) fn setup_rows(game: &Game, tags: &Tags, coords: Coords) -> Vec<(&'static str, String)> {
    let seat = |seat: &Seat| match seat.point {
        Some(point) => format!("{} at {point}", named(tags, &[seat.colour])),
        None => named(tags, &[seat.colour]),
    };
    let mut rows = vec![
        ("rules", game.rules().to_string()),
        ("seats", join(game.seating().seats.iter().map(seat), ", ")),
    ];
    let groups = values::write_groups(game.seating().groups.all().iter().map(Vec::as_slice));
    match game.seating().groups {
        ColourGroups::None => {}
        ColourGroups::Sets(_) => rows.push(("sets", groups)),
        ColourGroups::Teams(_) => rows.push(("teams", groups)),
    }
    rows.extend((coords != Coords::Grid).then(|| ("coords", coords.word().to_owned())));
    rows
}

fn inferred(outcome: &Outcome) -> String {
    let inferred = &outcome.inferred;
    let unseen = (!inferred.unseen.is_empty())
        .then(|| format!(" (no move yet by {})", list(&inferred.unseen, "or")));
    let seats = inferred
        .seats
        .then(|| format!("the seats{}", unseen.unwrap_or_default()));
    let landings = (inferred.landings > 0)
        .then(|| format!("the landings of {}", count(inferred.landings, "move")));
    list(seats.into_iter().chain(landings), "and")
}

/// `line 3`, after the name of the message if the span is in one.
fn location(span: &InputSpan) -> String {
    let line = span.location().line;
    match &span.source.origin {
        Some(origin) => format!("{}, line {line}", shorten(origin, MAX_TEXT_LENGTH)),
        None => format!("line {line}"),
    }
}
