//! What each player has scored against each other.

use super::headed_table::{Column, HeadedTable};
use crate::season::{HeadToHead, Standings, StandingsRow};
use crate::text::{clean, shorten};
use crate::write::UsageError;

/// A crosstable grows with the square of its players.
const MOST_PLAYERS: usize = 200;
/// The most characters of a name that a table shows.
const MAX_NAME_LENGTH: usize = 40;

/// What a row has under its own number.
pub(crate) const DIAGONAL: &str = "x";
pub(crate) const OPEN_GAME_LEGEND: &str = "* marks a game that has no result yet";

/// The players, in the order of the standings.
pub(crate) struct Crosstable<'a>(pub Vec<&'a StandingsRow>);

impl<'a> Crosstable<'a> {
    pub(crate) fn new(standings: &'a Standings) -> Result<Self, UsageError> {
        let rows = standings.rows();
        if rows.len() > MOST_PLAYERS {
            return Err(UsageError::with_help(
                format!(
                    "a crosstable takes {MOST_PLAYERS} players, and these games have {}",
                    rows.len()
                ),
                "choose fewer games with a filter, such as `--tag Event=NAME`",
            ));
        }
        Ok(Self(rows))
    }

    /// The points from the games with a result, and a `*` if another has none yet.
    pub(crate) fn cell(row: &StandingsRow, rival: &StandingsRow) -> String {
        let score = row.against(rival).unwrap_or_default();
        points(score) + if score.open > 0 { "*" } else { "" }
    }

    pub(crate) fn has_open_game(&self) -> bool {
        let mut cells = self
            .0
            .iter()
            .flat_map(|row| self.0.iter().filter_map(|rival| row.against(rival)));
        cells.any(|score| score.open > 0)
    }

    /// The rivals go by the numbers of their rows.
    pub(super) fn readable_table(&self) -> HeadedTable {
        let rivals = (1..=self.0.len()).map(|number| Column::number(number.to_string()));
        let columns = [Column::number("#"), Column::text("player")]
            .into_iter()
            .chain(rivals);
        let mut table = HeadedTable::new(columns.chain([Column::number("points")]).collect());
        for (at, row) in self.0.iter().enumerate() {
            let mut cells = vec![(at + 1).to_string(), shorten(&row.key, MAX_NAME_LENGTH)];
            cells.extend(self.0.iter().map(|rival| Self::cell(row, rival)));
            cells[2 + at] = DIAGONAL.to_owned();
            cells.push(format!("{:.1}", row.scores.points()));
            table.rows.push(cells);
        }
        table
    }

    /// The rivals go by name, and a cell is a number or empty.
    pub(crate) fn csv(&self) -> Vec<u8> {
        let rivals = self.0.iter().map(|rival| Column::text(clean(&rival.key)));
        let columns = [Column::text("key")].into_iter().chain(rivals);
        let mut table = HeadedTable::new(columns.chain([Column::text("points")]).collect());
        for row in &self.0 {
            let mut cells = vec![clean(&row.key)];
            cells.extend(
                self.0
                    .iter()
                    .map(|rival| points(row.against(rival).unwrap_or_default())),
            );
            cells.push(format!("{:.1}", row.scores.points()));
            table.rows.push(cells);
        }
        table.take_csv()
    }
}

fn points(score: HeadToHead) -> String {
    match score.games {
        0 => String::new(),
        _ => format!("{:.1}", score.points()),
    }
}
