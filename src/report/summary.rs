//! What `check` says of a game. No line has the form of a tag or a turn, so it is safe to quote.

use super::standing;
use crate::board::Coords;
use crate::diagnostic::Site;
use crate::diagnostic::text::{count, join, list, shorten};
use crate::game::{Game, Groups, Seat};
use crate::record::{Record, Tags, values};
use crate::replay::{Outcome, named};

fn verdict(outcome: &Outcome) -> String {
    match (outcome.is_valid(), outcome.turns()) {
        (true, turns) => format!("valid, {}", count(turns, "turn")),
        (false, 0) => "invalid".to_owned(),
        (false, turns) => format!("invalid after {}", count(turns, "legal turn")),
    }
}

/// The verdict and the standing on one line.
pub(crate) fn short(record: &Record, outcome: &Outcome) -> String {
    let game = outcome.game().filter(|_| outcome.is_valid());
    let standing = game.map(|game| format!("; {}", standing::headline(game, &record.tags)));
    verdict(outcome) + &standing.unwrap_or_default() + "\n"
}

/// The verdict, the rules in force, what was inferred, and the standing.
pub(crate) fn full(record: &Record, outcome: &Outcome, verbose: bool) -> String {
    let mut all = Vec::new();
    let mut row = |word: &str, line: &str| all.push((word.to_owned(), line.to_owned()));
    let prose = record.prose();
    let skipped = format!("{} taken as prose", count(prose.len(), "line"));
    match &record.thread {
        Some(thread) => row(
            "read",
            &format!("{}, {skipped}", count(thread.messages, "message")),
        ),
        None if !prose.is_empty() => row("read", &skipped),
        None => {}
    }
    if let Some(game) = outcome.game().filter(|_| outcome.is_valid()) {
        table_rows(game, &record.tags, outcome.coords)
            .iter()
            .for_each(|(word, line)| row(word, line));
        row("inferred", &inferred(outcome));
        row("standing", &standing::headline(game, &record.tags));
        standing::places(game, &record.tags)
            .iter()
            .for_each(|(word, line)| row(word, line));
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
