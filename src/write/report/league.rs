//! What `stats` says: the league table, or the same by seat, opening or rules.

use super::headed_table::{Column, HeadedTable};
use super::layout::wrapped;
use super::{Screen, forum};
use crate::season::{Scores, Standings};
use crate::text::{clean, count, join, shorten};

/// The most characters of a key that a table shows.
const MAX_KEY_LENGTH: usize = 100;

pub(crate) fn table(standings: &Standings, screen: Screen) -> String {
    let rows = readable_table(standings).take_text(screen.width);
    let total = count_of_games(&standings.overall);
    let gap = if rows.is_empty() { "" } else { "\n" };
    rows + gap + &wrapped(&total, "", screen.width.unwrap_or(total.len()))
}

pub(crate) fn markdown(standings: &Standings) -> String {
    let total = count_of_games(&standings.overall);
    format!("{}\n{total}\n", readable_table(standings).into_markdown())
}

/// The table in a code block, since many forums have no tag for tables.
pub(crate) fn bbcode(standings: &Standings) -> String {
    forum::bbcode_block(&table(standings, Screen::default()))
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
    let mut table = HeadedTable::new(headings.map(Column::text).into());
    for (key, scores) in standings.rows() {
        table.rows.push(cells(clean(key), scores));
    }
    table.take_csv()
}

/// `9 games: 6 scored, 2 unfinished, 1 invalid`.
pub(crate) fn count_of_games(overall: &Scores) -> String {
    let unscored = [
        (overall.playing, "unfinished"),
        (overall.abandoned, "abandoned"),
        (overall.invalid, "invalid"),
    ];
    let unscored = unscored.into_iter().filter(|&(games, _)| games > 0);
    let kinds = [(overall.games(), "scored")].into_iter().chain(unscored);
    let kinds = join(kinds.map(|(games, word)| format!("{games} {word}")), ", ");
    let total = overall.games() + overall.unfinished() + overall.invalid;
    format!("{}: {kinds}", count(total, "game"))
}

fn readable_table(standings: &Standings) -> HeadedTable {
    let mut table = HeadedTable::new(vec![
        Column::text(standings.group_by.word()).truncatable(4),
        Column::number("games"),
        Column::number("wins"),
        Column::number("draws").optional(1),
        Column::number("losses").optional(1),
        Column::number("points"),
        Column::number("mean turns").optional(3),
        Column::number("unfinished").hidden_if_all("0").optional(2),
        Column::number("invalid").hidden_if_all("0").optional(2),
    ]);
    for (key, scores) in standings.rows() {
        table.rows.push(cells(shorten(key, MAX_KEY_LENGTH), scores));
    }
    table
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
