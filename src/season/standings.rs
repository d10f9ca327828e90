//! Adding up the scores of games, and putting the rows in order.

use super::players::name_key;
use super::scores::{GameScores, GroupBy, HeadToHead, RowScores, Scores};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// How often the games between those who are still tied are counted again.
const TIE_BREAK_ROUNDS: usize = 16;

pub(crate) struct StandingsRow {
    /// As it was first written.
    pub key: String,
    pub scores: Scores,
    /// How many rows were made before it.
    pub id: usize,
    /// By the id of each row that it has met.
    rivals: foldhash::HashMap<usize, HeadToHead>,
}

impl StandingsRow {
    /// None if the two have not met.
    pub(crate) fn against(&self, rival: &Self) -> Option<HeadToHead> {
        self.rivals.get(&rival.id).copied()
    }
}

pub(crate) struct Standings {
    pub group_by: GroupBy,
    rows: Vec<StandingsRow>,
    /// Each row's id, by the `name_key` of its key, or by the address of a player with no name.
    ids: HashMap<String, usize>,
    /// How many addresses with no name have a row.
    pub unnamed: usize,
    /// Every game counted once.
    pub overall: Scores,
}

impl Standings {
    pub(crate) fn new(group_by: GroupBy) -> Self {
        Self {
            group_by,
            rows: Vec::new(),
            ids: HashMap::new(),
            unnamed: 0,
            overall: Scores::default(),
        }
    }

    /// Gives the id of each row that the game adds to.
    pub(crate) fn add(&mut self, game: &GameScores) -> Vec<usize> {
        self.overall.add(&game.overall);
        let ids: Vec<usize> = game.rows.iter().map(|row| self.id_of(row)).collect();
        for (own, &id) in game.rows.iter().zip(&ids) {
            let row = &mut self.rows[id];
            row.scores.add(&own.scores);
            for (rival, &rival_id) in game.rows.iter().zip(&ids) {
                if rival.side != own.side && rival_id != id {
                    row.rivals.entry(rival_id).or_default().add(own, rival);
                }
            }
        }
        ids
    }

    fn id_of(&mut self, row: &RowScores) -> usize {
        let id = self.rows.len();
        let identity = name_key(row.address.as_ref().unwrap_or(&row.key));
        *self.ids.entry(identity).or_insert_with(|| {
            self.unnamed += usize::from(row.address.is_some());
            self.rows.push(StandingsRow {
                key: match row.address {
                    Some(_) if self.unnamed > 1 => format!("{} {}", row.key, self.unnamed),
                    _ => row.key.clone(),
                },
                scores: Scores::default(),
                id,
                rivals: Default::default(),
            });
            id
        })
    }

    /// Players by points, then by the games between those tied, then by wins. Seats in order, and the
    /// rest by how often they are played.
    pub(crate) fn rows(&self) -> Vec<&StandingsRow> {
        let score = |scores: &Scores| match self.group_by {
            GroupBy::Player => (scores.half_points, scores.wins),
            GroupBy::Seat => (0, 0),
            GroupBy::Opening | GroupBy::Rules => (scores.games(), scores.unfinished()),
        };
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_cached_key(|row| (Reverse(score(&row.scores)), name_key(&row.key)));
        for tied in rows.chunk_by_mut(|one, next| one.scores.half_points == next.scores.half_points)
        {
            break_tie(tied, TIE_BREAK_ROUNDS);
        }
        rows
    }
}

/// Orders rows by their points against each other, and does the same for any that are tied again.
/// Rows that stay tied keep their order.
fn break_tie(tied: &mut [&StandingsRow], rounds: usize) {
    if tied.len() < 2 || rounds == 0 {
        return;
    }
    let ids: HashSet<usize> = tied.iter().map(|row| row.id).collect();
    let among_tied = |row: &StandingsRow| -> u32 {
        let met = row.rivals.iter().filter(|(id, _)| ids.contains(id));
        met.map(|(_, score)| score.half_points).sum()
    };
    tied.sort_by_cached_key(|row| Reverse(among_tied(row)));
    for still_tied in tied.chunk_by_mut(|one, next| among_tied(one) == among_tied(next)) {
        if still_tied.len() < ids.len() {
            break_tie(still_tied, rounds - 1);
        }
    }
}
