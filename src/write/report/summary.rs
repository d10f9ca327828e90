//! What `check` says of a game. No line has the form of a tag or a turn, so it is safe to quote.

use super::standing;
use crate::ccn::diagnostic::Site;
use crate::ccn::record::{Tags, ThreadLog, values};
use crate::ccn::replay::{Outcome, named};
use crate::game::board::Coords;
use crate::game::play::{Game, Groups, Seat};
use crate::season::{Judged, Timestamp, tags_with_players};
use crate::text::{count, join, list, shorten};

fn verdict(outcome: &Outcome) -> String {
    match (outcome.is_valid(), outcome.turns()) {
        (true, turns) => format!("valid, {}", count(turns, "turn")),
        (false, 0) => "invalid".to_owned(),
        (false, turns) => format!("invalid after {}", count(turns, "legal turn")),
    }
}

/// The verdict and the standing on one line.
pub(crate) fn short(judged: Judged<'_>) -> String {
    let headline = |game| standing::headline(game, &tags_with_players(judged.record));
    match judged.valid_game().map(headline) {
        Some(headline) => format!("{}; {headline}\n", verdict(judged.outcome)),
        None => verdict(judged.outcome) + "\n",
    }
}

/// The verdict, what was read, the rules in force, what was inferred, and the standing.
pub(crate) fn full(judged: Judged<'_>, verbose: bool) -> String {
    let Judged { record, outcome } = judged;
    let (tags, prose) = (tags_with_players(record), record.prose());
    let mut all = Vec::new();
    let mut row = |word: &str, line: &str| all.push((word.to_owned(), line.to_owned()));
    let skipped = format!("{} taken as prose", count(prose.len(), "line"));
    match &record.thread {
        Some(thread) => {
            let messages = count(thread.messages, "message");
            row(
                "subject",
                &shorten(judged.subject().unwrap_or_default(), 200),
            );
            row("sent", &period(thread));
            row("read", &format!("{messages}, {skipped}"));
            row("left out", &left_out(thread.deleted, thread.drafts));
        }
        None if !prose.is_empty() => row("read", &skipped),
        None => {}
    }
    if let Some(game) = judged.valid_game() {
        for (word, line) in table_rows(game, &tags, outcome.coords) {
            row(word, &line);
        }
        row("inferred", &inferred(outcome));
        if let lines @ 1.. = record.line.side_line_count() {
            row("lines", &count(lines, "side line"));
        }
        row("standing", &standing::headline(game, &tags));
        for (word, line) in standing::places(game, &tags) {
            row(&word, &line);
        }
    } else if record.thread.is_some() {
        let players = judged.players().map(|(colour, _)| named(&tags, &[colour]));
        row("players", &join(players, ", "));
    }
    if verbose {
        for (index, turn) in record.line.turns().enumerate() {
            let label = turn
                .by
                .map(|colour| format!("{}: ", colour.letter()))
                .unwrap_or_default();
            let place = record
                .line
                .action_site(turn)
                .map(|site| whereabouts(&site))
                .unwrap_or_default();
            row(
                &format!("turn {}", index + 1),
                &format!(
                    "{label}{}  ({place})",
                    shorten(&record.line.spell(turn), 200)
                ),
            );
        }
        prose.iter().for_each(|site| {
            row(
                "prose",
                &format!("{}  ({})", shorten(site.text(), 200), whereabouts(site)),
            )
        });
    }
    format!("{}\n{}", verdict(outcome), rows(&all))
}

/// `1 deleted mail and 2 drafts`; empty if there are none.
pub(crate) fn left_out(deleted: usize, drafts: usize) -> String {
    let kinds = [(deleted, "deleted mail"), (drafts, "draft")].into_iter();
    let met = kinds.filter(|kind| kind.0 > 0);
    list(met.map(|(mails, noun)| count(mails, noun)), "and")
}

/// `2026-11-02 to 2026-11-07`, if the messages are dated.
fn period(thread: &ThreadLog) -> String {
    let ends = [thread.first_message, thread.last_message].into_iter();
    let mut dates: Vec<String> = ends.flatten().map(|it| Timestamp(it).date()).collect();
    dates.dedup();
    dates.join(" to ")
}

/// Each line after its word. Empty lines are left out.
pub(crate) fn rows(rows: &[(impl AsRef<str>, String)]) -> String {
    let shown = rows.iter().filter(|row| !row.1.is_empty());
    shown
        .map(|(word, line)| format!("  {:<9} {line}\n", word.as_ref()))
        .collect()
}

/// The rules and the seats.
pub(crate) fn table_rows(game: &Game, tags: &Tags, coords: Coords) -> Vec<(&'static str, String)> {
    let seat = |seat: &Seat| {
        named(tags, &[seat.colour])
            + &seat
                .point
                .map(|point| format!(" at {point}"))
                .unwrap_or_default()
    };
    let mut rows = vec![
        ("rules", game.rules().to_string()),
        ("seats", join(game.seating().seats.iter().map(seat), ", ")),
    ];
    let groups = values::write_groups(game.seating().groups.all().iter().map(Vec::as_slice));
    match game.seating().groups {
        Groups::None => {}
        Groups::Sets(_) => rows.push(("sets", groups)),
        Groups::Teams(_) => rows.push(("teams", groups)),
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

fn whereabouts(site: &Site) -> String {
    let origin = site
        .source
        .origin
        .as_ref()
        .map(|origin| format!("{}, ", shorten(origin, 200)));
    format!(
        "{}line {}",
        origin.unwrap_or_default(),
        site.location().line
    )
}
