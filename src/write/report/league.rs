//! What `stats` says: the league table, or the same by seat, opening or rules.

use super::layout::wrapped;
use super::sheet::{Column, Sheet};
use super::{Screen, forum};
use crate::season::{Grouping, Scores, Standings};
use crate::text::{clean, count, join, shorten};

/// A table gives no more characters of a key.
const LONGEST: usize = 100;

pub(crate) fn table(standings: &Standings, screen: Screen) -> String {
    let rows = for_people(standings).take_columns(screen.width);
    let sum = count_of_games(&standings.whole);
    let gap = if rows.is_empty() { "" } else { "\n" };
    rows + gap + &wrapped(&sum, "", screen.width.unwrap_or(sum.len()))
}

pub(crate) fn markdown(standings: &Standings) -> String {
    let sum = count_of_games(&standings.whole);
    format!("{}\n{sum}\n", for_people(standings).into_markdown())
}

/// As code, since many forums have no tag for tables.
pub(crate) fn bbcode(standings: &Standings) -> String {
    forum::bbcode(&table(standings, Screen::default()))
}

pub(crate) fn csv(standings: &Standings) -> Vec<u8> {
    let headings = [
        "key",
        "games",
        "wins",
        "draws",
        "losses",
        "points",
        "mean_turns",
        "unfinished",
        "invalid",
    ];
    let mut sheet = Sheet::new(headings.map(Column::text).into());
    for (key, scores) in standings.rows() {
        sheet.push(cells(clean(key), scores));
    }
    sheet.take_csv()
}

/// `9 games: 6 scored, 2 unfinished, 1 invalid`.
pub(crate) fn count_of_games(whole: &Scores) -> String {
    let apart = [
        (whole.playing, "unfinished"),
        (whole.abandoned, "abandoned"),
        (whole.invalid, "invalid"),
    ];
    let apart = apart.into_iter().filter(|kind| kind.0 > 0);
    let kinds = [(whole.games(), "scored")].into_iter().chain(apart);
    format!(
        "{}: {}",
        count(whole.games() + whole.unfinished() + whole.invalid, "game"),
        join(kinds.map(|(games, word)| format!("{games} {word}")), ", ")
    )
}

fn for_people(standings: &Standings) -> Sheet {
    let key = match standings.grouping {
        Grouping::Player => "player",
        Grouping::Seat => "seat",
        Grouping::Opening => "opening",
        Grouping::Rules => "rules",
    };
    let mut sheet = Sheet::new(vec![
        Column::text(key).cut_before_last(4),
        Column::number("games"),
        Column::number("wins"),
        Column::number("draws").spare(1),
        Column::number("losses").spare(1),
        Column::number("points"),
        Column::number("mean turns").spare(3),
        Column::number("unfinished").unless_all("0").spare(2),
        Column::number("invalid").unless_all("0").spare(2),
    ]);
    for (key, scores) in standings.rows() {
        sheet.push(cells(shorten(key, LONGEST), scores));
    }
    sheet
}

fn cells(key: String, scores: &Scores) -> Vec<String> {
    let mean = scores.mean_turns().map(|mean| format!("{mean:.1}"));
    vec![
        key,
        scores.games().to_string(),
        scores.wins.to_string(),
        scores.draws.to_string(),
        scores.losses.to_string(),
        format!("{:.1}", scores.points()),
        mean.unwrap_or_default(),
        scores.unfinished().to_string(),
        scores.invalid.to_string(),
    ]
}
