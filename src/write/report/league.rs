//! What `stats` says: the league table, or the same by seat, opening or rules.

use super::crosstable::{Crosstable, OPEN_GAME_LEGEND};
use super::headed_table::{Column, HeadedTable};
use super::layout::wrapped;
use super::{Screen, forum};
use crate::season::{Scores, Standings, StandingsRow};
use crate::text::{clean, count, join, shorten};

/// The most characters of a key that a table shows.
const MAX_KEY_LENGTH: usize = 100;

/// The standings, or their crosstable, and the line that stands under it.
pub(crate) struct LeagueTable {
    rows: HeadedTable,
    total: String,
    /// A crosstable has no column to spare, so it is left as wide as it is.
    can_narrow: bool,
}

impl LeagueTable {
    pub(crate) fn new(standings: &Standings, cross: Option<&Crosstable<'_>>) -> Self {
        let mut total = count_of_games(&standings.overall);
        if cross.is_some_and(Crosstable::has_open_game) {
            total += &format!("; {OPEN_GAME_LEGEND}");
        }
        Self {
            rows: cross.map_or_else(|| readable_table(standings), Crosstable::readable_table),
            total,
            can_narrow: cross.is_none(),
        }
    }

    pub(crate) fn text(mut self, screen: Screen) -> String {
        let rows = self
            .rows
            .take_text(screen.width.filter(|_| self.can_narrow));
        let gap = if rows.is_empty() { "" } else { "\n" };
        rows + gap + &wrapped(&self.total, "", screen.width.unwrap_or(self.total.len()))
    }

    pub(crate) fn markdown(mut self) -> String {
        format!("{}\n{}\n", self.rows.take_markdown(), self.total)
    }

    /// The table in a code block, since many forums have no tag for tables.
    pub(crate) fn bbcode(self) -> String {
        forum::bbcode_block(&self.text(Screen::default()))
    }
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
    for StandingsRow { key, scores, .. } in standings.rows() {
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
    for StandingsRow { key, scores, .. } in standings.rows() {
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
