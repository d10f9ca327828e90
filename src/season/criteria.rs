//! What a game must be like to be selected.

use super::fingerprint::{Likeness, Trace};
use super::judged::{GameStatus, Judged, ends};
use super::players::{folded, named_players, player_name};
use super::selection::{Rejection, Sifted};
use super::time::Timestamp;
use crate::ccn::record::Record;
use crate::ccn::replay::{Options, Outcome, replay};
use crate::game::board::Colour;
use crate::game::play::Game;
use std::ops::RangeInclusive;

/// A game must meet all of these. One that is empty or none asks for nothing.
pub(crate) struct Criteria {
    pub players: Vec<String>,
    /// A name or a colour.
    pub winner: Option<String>,
    /// A name or a colour.
    pub to_move: Option<String>,
    /// Names and values.
    pub tags: Vec<(String, String)>,
    /// Any one of them will do.
    pub statuses: Vec<GameStatus>,
    pub turns: Option<RangeInclusive<usize>>,
    /// The fewest days since the last message.
    pub idle: Option<u64>,
    pub now: Timestamp,
    /// A game in whose position the selected ones must stand at some moment.
    pub reaches: Option<Game>,
    pub unique: Option<Likeness>,
}

impl Criteria {
    /// Whether every game is selected, so that none need be replayed to tell.
    pub(crate) fn is_empty(&self) -> bool {
        self.players.is_empty()
            && self.tags.is_empty()
            && self.statuses.is_empty()
            && self.winner.is_none()
            && self.to_move.is_none()
            && self.turns.is_none()
            && self.idle.is_none()
            && self.reaches.is_none()
            && self.unique.is_none()
    }

    /// Replays a record, unless its tags rule it out, and gives its outcome if it is selected.
    pub(crate) fn sift(&self, record: &Record, options: Options) -> Sifted<Outcome> {
        if !self.fits_tags(record) {
            return Sifted::Rejected(Rejection {
                is_invalid: record.findings.has_errors() && self.statuses.is_empty(),
                is_undated: false,
                similar_name: self.similar_name(record),
            });
        }
        let (mut has_reached, mut trace) = (self.reaches.is_none(), None::<Trace>);
        let outcome = if has_reached && self.unique.is_none() {
            replay(record, options, |_, _| {})
        } else {
            replay(record, options, |referee, _| {
                let (game, coords) = (&referee.game, referee.coords);
                let board = game.rules().board();
                has_reached = has_reached || self.is_at_goal(game);
                match &mut trace {
                    Some(trace) => trace.add_turn(game, ends(record, game.turns(), coords, board)),
                    None => trace = self.unique.map(|likeness| Trace::new(game, likeness)),
                }
            })
        };
        let judged = Judged {
            record,
            outcome: &outcome,
        };
        if has_reached && self.fits_play(judged) {
            let fingerprint = trace.and_then(|trace| trace.finish(judged));
            return Sifted::Kept(outcome, fingerprint);
        }
        Sifted::Rejected(Rejection {
            is_invalid: judged.status() == GameStatus::Invalid && self.statuses.is_empty(),
            is_undated: self.idle.is_some()
                && judged.status() == GameStatus::Playing
                && judged.last_message().is_none(),
            similar_name: self.similar_name(record),
        })
    }

    fn is_at_goal(&self, game: &Game) -> bool {
        self.reaches.as_ref().is_some_and(|goal| {
            goal.position() == game.position() && goal.rules().board() == game.rules().board()
        })
    }

    fn fits_tags(&self, record: &Record) -> bool {
        let plays = |wanted: &String| named_players(record).any(|it| is_same(it.1, wanted));
        let has_tag = |(name, wanted): &(String, String)| {
            record.tags.named(name).is_some_and(|tag| {
                is_same(&tag.value, wanted)
                    || (!tag.key.is_free_text()
                        && tag.canonical().is_some_and(|it| is_same(&it, wanted)))
            })
        };
        self.players.iter().all(plays) && self.tags.iter().all(has_tag)
    }

    fn fits_play(&self, judged: Judged<'_>) -> bool {
        let is_among = |wanted: &Option<String>, colours: Option<&[Colour]>| {
            wanted.as_deref().is_none_or(|wanted| {
                let mut colours = colours.into_iter().flatten();
                colours.any(|&colour| means(wanted, colour, judged.record))
            })
        };
        let has_turns = |turns: &RangeInclusive<usize>| turns.contains(&judged.outcome.turns());
        (self.statuses.is_empty() || self.statuses.contains(&judged.status()))
            && is_among(&self.winner, judged.winner())
            && is_among(&self.to_move, judged.to_move())
            && self.turns.as_ref().is_none_or(has_turns)
            && (self.idle.is_none() || judged.idle_days(self.now) >= self.idle)
    }

    /// A player of this game who has a name that was asked for as one word of a longer one.
    fn similar_name(&self, record: &Record) -> Option<String> {
        let mut wanted = self.players.iter().chain(&self.winner).chain(&self.to_move);
        wanted.find_map(|wanted| {
            let is_longer = |name: &&str| {
                !is_same(name, wanted) && name.split([' ', ',']).any(|it| is_same(it, wanted))
            };
            let mut names = named_players(record).map(|player| player.1);
            names.find(is_longer).map(str::to_owned)
        })
    }
}

fn is_same(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

/// Whether a word means the player of `colour`. A name such as Black comes before the colour.
fn means(word: &str, colour: Colour, record: &Record) -> bool {
    if named_players(record).any(|player| is_same(player.1, word)) {
        player_name(record, colour).is_some_and(|name| is_same(name, word))
    } else {
        Colour::parse(word.trim()) == Some(colour)
    }
}
