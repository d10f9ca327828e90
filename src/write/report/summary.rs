//! What `check` says of a game. No line has the form of a tag or a turn, so it is safe to quote.

use super::standing;
use crate::ccn::diagnostic::InputSpan;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::notation::other_moves;
use crate::ccn::record::{Record, Tags, ThreadSummary, values};
use crate::ccn::replay::{Outcome, named};
use crate::game::board::{Colour, Coords};
use crate::game::play::{ColourGroups, Game, Seat};
use crate::season::{CheckedGame, Timestamp, tags_with_players};
use crate::text::{count, join, list, shorten};

/// The most characters of a user's text that a row shows.
const MAX_TEXT_LENGTH: usize = 200;

const LABEL_WIDTH: usize = 9;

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
    match checked.outcome.valid_game().map(headline) {
        Some(headline) => format!("{}; {headline}\n", verdict(checked.outcome)),
        None => verdict(checked.outcome) + "\n",
    }
}

/// The verdict, what was read, the rules in force, what was inferred, and the standing.
pub(crate) fn full(checked: CheckedGame<'_>, verbose: bool) -> String {
    let CheckedGame { record, outcome } = checked;
    let tags = tags_with_players(record);
    let prose = record.prose();
    let mut out = verdict(outcome) + "\n";
    let prose_lines = record
        .thread
        .as_ref()
        .map_or(prose.len(), |log| log.prose_lines);
    let skipped = format!("{} taken as prose", count(prose_lines, "line"));
    if let Some(thread) = &record.thread {
        let messages = count(thread.messages, "message");
        let subject = checked.subject().unwrap_or_default();
        out += &row("subject", &shorten(subject, MAX_TEXT_LENGTH));
        out += &row("sent", &date_range(thread));
        out += &row("read", &format!("{messages}, {skipped}"));
        if thread.overruled_by.is_some() {
            out += &row("overrules", &shorten(&thread.input, MAX_TEXT_LENGTH));
        }
        out += &row("left out", &left_out(thread.deleted, thread.drafts));
    } else if !prose.is_empty() {
        out += &row("read", &skipped);
    }
    if let Some(game) = checked.outcome.valid_game() {
        out += &setup_rows(game, &tags, outcome.coords);
        out += &row("inferred", &inferred(checked));
        if let lines @ 1.. = record.line.side_line_count() {
            out += &row("lines", &count(lines, "side line"));
        }
        out += &row("standing", &standing::headline(game, &tags));
        for (label, line) in standing::place_rows(game, &tags) {
            out += &row(&label, &line);
        }
    } else if record.thread.is_some() {
        let players = checked.players().map(|(colour, _)| named(&tags, &[colour]));
        out += &row("players", &join(players, ", "));
    }
    if verbose {
        for (index, turn) in record.line.turns().enumerate() {
            let text = turn_label(turn.by) + &shorten(&record.line.spell(turn), MAX_TEXT_LENGTH);
            let location = record.line.action_span(turn).map(|span| location(&span));
            let line = format!("{text}  ({})", location.unwrap_or_default());
            out += &row(&format!("turn {}", index + 1), &line);
        }
        out += &other_move_rows(record);
        for span in prose.iter() {
            let text = shorten(span.text(), MAX_TEXT_LENGTH);
            out += &row("prose", &format!("{text}  ({})", location(span)));
        }
        out += &unlisted("prose", prose_lines - prose.len());
    }
    out
}

/// A row for each move that was written but is no turn, with what it is or why it is not played.
fn other_move_rows(record: &Record) -> String {
    let other_row = |(span, reason): &(InputSpan, UnplayedReason)| {
        let text = shorten(&join(span.text().split_whitespace(), " "), MAX_TEXT_LENGTH);
        let place = location(span);
        match reason.harmless_kind() {
            Some(kind) => row(kind, &format!("{text}  ({place})")),
            None => row(
                "unplayed",
                &format!("{text}  ({place}): {}", reason.reason()),
            ),
        }
    };
    let listed = other_moves(record);
    let all = record
        .thread
        .as_ref()
        .map_or(listed.len(), |log| log.other_move_count);
    join(listed.iter().map(other_row), "") + &unlisted("unplayed", all - listed.len())
}

fn unlisted(label: &str, rows: usize) -> String {
    match rows {
        0 => String::new(),
        _ => row(label, &format!("and {rows} more")),
    }
}

/// `R: `, or nothing for a turn that names no colour.
pub(crate) fn turn_label(colour: Option<Colour>) -> String {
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

/// A line with a label and a text, or nothing if the text is empty.
fn row(label: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("  {label:<LABEL_WIDTH$} {text}\n"),
    }
}

/// The label and the text of such a line.
#[cfg(any(test, web_app))]
pub(crate) fn split_row(line: &str) -> [&str; 2] {
    let (label, text) = line.split_at_checked(2 + LABEL_WIDTH).unwrap_or(("", line));
    [label.trim(), text.trim()]
}

/// The rows for the rules, the seating and the naming of holes.
pub(crate) fn setup_rows(game: &Game, tags: &Tags, coords: Coords) -> String {
    let seat = |seat: &Seat| match seat.point {
        Some(point) => format!("{} at {point}", named(tags, &[seat.colour])),
        None => named(tags, &[seat.colour]),
    };
    let mut rows = row("rules", &game.rules().to_string());
    rows += &row("seats", &join(game.seating().seats.iter().map(seat), ", "));
    match &game.seating().groups {
        ColourGroups::None => {}
        ColourGroups::Sets(sets) => rows += &row("sets", &values::write_groups(sets)),
        ColourGroups::Teams(teams) => rows += &row("teams", &values::write_groups(teams)),
    }
    rows.extend((coords != Coords::Grid).then(|| row("coords", coords.word())));
    rows
}

fn inferred(CheckedGame { record, outcome }: CheckedGame<'_>) -> String {
    let inferred = &outcome.inferred;
    let unseen = (!inferred.unseen.is_empty())
        .then(|| format!(" (no move yet by {})", list(&inferred.unseen, "or")));
    let seats = inferred
        .seats
        .then(|| format!("the seats{}", unseen.unwrap_or_default()));
    let landings = (inferred.landings > 0)
        .then(|| format!("the landings of {}", count(inferred.landings, "move")));
    let in_sentences = record
        .thread
        .as_ref()
        .map_or(0, |log| log.turns_in_sentences);
    let in_sentences =
        (in_sentences > 0).then(|| format!("{} from prose", count(in_sentences, "turn")));
    list(seats.into_iter().chain(landings).chain(in_sentences), "and")
}

/// `line 3`, after the name of the message if the span is in one.
fn location(span: &InputSpan) -> String {
    let line = span.location().line;
    match &span.source.origin {
        Some(origin) => format!("{}, line {line}", shorten(origin, MAX_TEXT_LENGTH)),
        None => format!("line {line}"),
    }
}
