//! Scoring games, and adding the scores up.

use super::judged::{Ending, Judged, ends};
use super::players::folded;
use crate::game::board::Colour;
use crate::game::play::{Game, Player};
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

/// What a row of the standings stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Grouping {
    /// A player's name
    Player,
    /// A place in the order of play, from 1
    Seat,
    /// The first move, with the results of whoever made it
    Opening,
    /// The ruleset, with the first mover's results
    Rules,
}

/// The results of some games for one side of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    /// First place alone.
    pub wins: usize,
    /// First place shared.
    pub draws: usize,
    pub losses: usize,
    half_points: usize,
    /// Of the games with a result.
    turns: usize,
    pub playing: usize,
    pub abandoned: usize,
    pub invalid: usize,
}

impl Scores {
    /// One game as it went for `player`.
    fn of(judged: Judged<'_>, player: Option<Player>) -> Self {
        let mut scores = Self::default();
        match (judged.valid_game().zip(player), judged.ending()) {
            (None, _) => scores.invalid = 1,
            (_, None) => scores.playing = 1,
            (_, Some(Ending::Abandoned)) => scores.abandoned = 1,
            (Some((game, player)), Some(ending)) => {
                match ending {
                    _ if rank(game, player) > 1 => scores.losses = 1,
                    Ending::Drawn => scores.draws = 1,
                    _ => scores.wins = 1,
                }
                scores.half_points = half_points(game, player);
                scores.turns = game.turns();
            }
        }
        scores
    }

    fn add(&mut self, other: &Self) {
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

/// The rank of a player's side in a game that is over. Those that it left with none tie.
fn rank(game: &Game, player: Player) -> usize {
    let is_free = |rank: &usize| game.places().iter().all(|place| place.rank() != *rank);
    let side = game.side_of(game.colour_of(player));
    match side.and_then(|side| game.place_of(side)) {
        Some(place) => place.rank(),
        None => (1..).find(is_free).unwrap_or(usize::MAX),
    }
}

/// Two for each rival side placed below the player's, and one for each that ties with it.
fn half_points(game: &Game, player: Player) -> usize {
    let side = |player| game.side_of(game.colour_of(player));
    let leads_side = |&one: &Player| game.players().find(|&it| side(it) == side(one)) == Some(one);
    let rivals = game.players().filter(|&other| side(other) != side(player));
    let against = |rival| match rank(game, player).cmp(&rank(game, rival)) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    };
    rivals.filter(leads_side).map(against).sum()
}

/// What one game adds to the standings.
pub(crate) struct Scorecard {
    rows: Vec<(String, Scores)>,
    /// The game counted once, for its first mover.
    whole: Scores,
}

impl Scorecard {
    pub(crate) fn new(judged: Judged<'_>, grouping: Grouping) -> Self {
        let game = judged.outcome.game();
        let whole = Scores::of(judged, game.and_then(|game| game.players().next()));
        let rows = match (grouping, game) {
            (Grouping::Player, Some(game)) => by_player(judged, game),
            (Grouping::Player, None) => {
                let names = judged.players().map(|player| player.1.to_owned());
                names.map(|name| (name, whole)).collect()
            }
            (_, None) => Vec::new(),
            (Grouping::Seat, Some(game)) => {
                let row = |(player, seat): (_, u8)| (seat.to_string(), Scores::of(judged, player));
                game.players().map(Some).zip(1..).map(row).collect()
            }
            (Grouping::Opening, Some(game)) => vec![(opening(judged, game), whole)],
            (Grouping::Rules, Some(game)) => vec![(game.rules().to_string(), whole)],
        };
        Self { rows, whole }
    }
}

/// Each member of a team has its result; one person who plays for it twice has that once.
fn by_player(judged: Judged<'_>, game: &Game) -> Vec<(String, Scores)> {
    let name = |player| judged.name_of(game.colours_of(player));
    let side = |player| game.side_of(game.colour_of(player));
    let is_repeat = |player: Player| {
        let mut earlier = game.players().take_while(|&it| it != player);
        earlier.any(|it| side(it) == side(player) && name(it).is_some() && name(it) == name(player))
    };
    let unnamed = |colour: Colour| format!("{colour} (unnamed)");
    let row = |player| {
        let key = name(player).map_or_else(|| unnamed(game.colour_of(player)), str::to_owned);
        (key, Scores::of(judged, Some(player)))
    };
    let players = game.players().filter(|&player| !is_repeat(player));
    players.map(row).collect()
}

/// The ends of the first move in `grid` names, so that it is one opening however it is written.
fn opening(Judged { record, outcome }: Judged<'_>, game: &Game) -> String {
    match ends(record, 1, outcome.coords, game.rules().board()).filter(|_| game.turns() > 0) {
        Some((from, to)) => format!("{from}-{to}"),
        None => "(no move)".to_owned(),
    }
}

pub(crate) struct Standings {
    pub grouping: Grouping,
    /// By the folded key: the key as it was first written, and its results.
    rows: HashMap<String, (String, Scores)>,
    /// Every game once.
    pub whole: Scores,
}

impl Standings {
    pub(crate) fn new(grouping: Grouping) -> Self {
        Self {
            grouping,
            rows: HashMap::new(),
            whole: Scores::default(),
        }
    }

    pub(crate) fn add(&mut self, card: Scorecard) {
        self.whole.add(&card.whole);
        for (key, scores) in card.rows {
            let row = self.rows.entry(folded(&key));
            row.or_insert((key, Scores::default())).1.add(&scores);
        }
    }

    /// Players by points and then wins, seats in order, and the rest by how often they are played.
    pub(crate) fn rows(&self) -> Vec<&(String, Scores)> {
        let merit = |scores: &Scores| match self.grouping {
            Grouping::Player => (scores.half_points, scores.wins),
            Grouping::Seat => (0, 0),
            Grouping::Opening | Grouping::Rules => (scores.games(), scores.unfinished()),
        };
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_unstable_by_key(|&(folded, (_, scores))| (Reverse(merit(scores)), folded));
        rows.into_iter().map(|(_, row)| row).collect()
    }
}
