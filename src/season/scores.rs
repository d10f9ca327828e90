//! Scoring one game.

use super::checked_game::{CheckedGame, GameEnding, move_ends};
use super::players::is_placeholder;
use crate::game::play::{Game, Player, Side};
use std::cmp::Ordering;

/// What a row of the standings stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupBy {
    Player,
    /// The player's number in the order of play, from 1.
    Seat,
    /// The first move, with the results of whoever made it.
    Opening,
    /// The ruleset, with the first mover's results.
    Rules,
}

impl GroupBy {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Seat => "seat",
            Self::Opening => "opening",
            Self::Rules => "rules",
        }
    }
}

/// Results added up over some games, each from the point of view of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    /// First place alone.
    pub wins: usize,
    /// First place shared.
    pub draws: usize,
    pub losses: usize,
    pub(super) half_points: usize,
    /// The total length of the games with a result.
    turns: usize,
    pub playing: usize,
    pub abandoned: usize,
    pub invalid: usize,
}

impl Scores {
    /// One game as it went for `player`.
    fn of(checked: CheckedGame<'_>, player: Option<Player>) -> Self {
        let mut scores = Self::default();
        let game = checked.outcome.valid_game();
        let side = game.and_then(|game| game.side_of(game.colour_of(player?)));
        match (game.zip(side), checked.ending()) {
            (None, _) => scores.invalid = 1,
            (_, None) => scores.playing = 1,
            (_, Some(GameEnding::Abandoned)) => scores.abandoned = 1,
            (Some((game, _)), Some(GameEnding::Forfeited)) => {
                (scores.losses, scores.turns) = (1, game.turns());
            }
            (Some((game, side)), Some(ending)) => {
                match ending {
                    _ if rank(game, side) > 1 => scores.losses = 1,
                    GameEnding::Drawn => scores.draws = 1,
                    _ => scores.wins = 1,
                }
                scores.half_points = half_points(game, side);
                scores.turns = game.turns();
            }
        }
        scores
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.half_points += other.half_points;
        self.turns += other.turns;
        self.playing += other.playing;
        self.abandoned += other.abandoned;
        self.invalid += other.invalid;
    }

    /// The games with a result.
    pub(crate) fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The valid games with no result.
    pub(crate) fn unfinished(&self) -> usize {
        self.playing + self.abandoned
    }

    pub(crate) fn points(&self) -> f64 {
        self.half_points as f64 / 2.0
    }

    pub(crate) fn mean_turns(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.turns as f64 / self.games() as f64)
    }
}

/// The rank of a side in a game that is over. Sides that have no place tie for the first free rank.
fn rank(game: &Game, side: Side) -> usize {
    let is_free = |rank: &usize| game.places().iter().all(|place| place.rank() != *rank);
    match game.place_of(side) {
        Some(place) => place.rank(),
        None => (1..).find(is_free).unwrap_or(usize::MAX),
    }
}

/// Two for each rival placed below the side, and one for each that ties with it.
fn half_points(game: &Game, side: Side) -> usize {
    let rivals = game.sides().filter(|&other| other != side);
    rivals
        .map(|rival| half_points_against(rank(game, side), rank(game, rival)))
        .sum()
}

fn half_points_against(rank: usize, rival_rank: usize) -> usize {
    match rank.cmp(&rival_rank) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

/// What one row has scored against another.
#[derive(Clone, Copy, Default)]
pub(crate) struct HeadToHead {
    /// Those with a result.
    pub games: u32,
    pub(super) half_points: u32,
    /// Those that go on, or are invalid.
    pub open: u32,
}

impl HeadToHead {
    pub(crate) fn points(self) -> f64 {
        f64::from(self.half_points) / 2.0
    }

    pub(super) fn add(&mut self, own: &RowScores, rival: &RowScores) {
        self.games += own.scores.games() as u32;
        self.open += (own.scores.playing + own.scores.invalid) as u32;
        if let Some((own, rival)) = own.rank.zip(rival.rank) {
            self.half_points += half_points_against(own, rival) as u32;
        }
    }
}

/// What one game adds to one row of the standings.
#[derive(Default)]
pub(super) struct RowScores {
    pub key: String,
    /// For a player with no name, the address that tells them from others.
    pub address: Option<String>,
    pub scores: Scores,
    /// Only for a player. Rows of different sides have met.
    pub side: Option<Side>,
    /// None unless the game gives points.
    rank: Option<usize>,
}

/// What one game adds to the standings.
pub(crate) struct GameScores {
    pub(super) rows: Vec<RowScores>,
    /// The game counted once, for its first mover.
    pub(super) overall: Scores,
}

impl GameScores {
    pub(crate) fn new(checked: CheckedGame<'_>, group_by: GroupBy) -> Self {
        let game = checked.outcome.game();
        let overall = Scores::of(checked, game.and_then(|game| game.players().next()));
        let row = |key, scores| RowScores {
            key,
            scores,
            ..RowScores::default()
        };
        let mut rows = match (group_by, game) {
            (GroupBy::Player, Some(game)) => by_player(checked, game),
            (GroupBy::Player, None) => {
                let names = checked.players().map(|(_, name)| name.to_owned());
                names.map(|name| row(name, overall)).collect()
            }
            (_, None) => Vec::new(),
            (GroupBy::Seat, Some(game)) => {
                let row =
                    |(player, seat): (_, u8)| row(seat.to_string(), Scores::of(checked, player));
                game.players().map(Some).zip(1..).map(row).collect()
            }
            (GroupBy::Opening, Some(game)) => vec![row(opening(checked, game), overall)],
            (GroupBy::Rules, Some(game)) => vec![row(game.rules().to_string(), overall)],
        };
        rows.retain(|row| !is_placeholder(&row.key));
        Self { rows, overall }
    }
}

/// Each member of a team gets the team's result. One who plays twice for the team gets it once.
fn by_player(checked: CheckedGame<'_>, game: &Game) -> Vec<RowScores> {
    let name = |player| checked.name_of(game.colours_of(player));
    let side = |player| game.side_of(game.colour_of(player));
    let is_repeat = |player: Player| {
        let mut earlier = game.players().take_while(|&other| other != player);
        name(player).is_some()
            && earlier.any(|other| side(other) == side(player) && name(other) == name(player))
    };
    let gives_points = matches!(
        checked.ending(),
        Some(GameEnding::Won(_) | GameEnding::Drawn)
    );
    let row = |player| {
        let colour = game.colour_of(player);
        let thread = checked
            .record
            .thread
            .as_ref()
            .filter(|_| name(player).is_none());
        RowScores {
            key: name(player).map_or_else(|| format!("{colour} (unnamed)"), str::to_owned),
            address: thread.and_then(|thread| thread.sender_of(colour)?.address.clone()),
            scores: Scores::of(checked, Some(player)),
            side: side(player),
            rank: side(player)
                .filter(|_| gives_points)
                .map(|side| rank(game, side)),
        }
    };
    let players = game.players().filter(|&player| !is_repeat(player));
    players.map(row).collect()
}

/// The ends of the first move in `grid` names, so that it is one opening however it is written.
fn opening(CheckedGame { record, outcome }: CheckedGame<'_>, game: &Game) -> String {
    match move_ends(record, 1, outcome.coords, game.rules().board()).filter(|_| game.turns() > 0) {
        Some((from, to)) => format!("{from}-{to}"),
        None => "(no move)".to_owned(),
    }
}
