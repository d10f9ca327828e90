//! The conditions that a game must meet to be selected.

use super::checked_game::{CheckedGame, GameStatus};
use super::players::{name_key, named_players, player_name};
use super::roster::Roster;
use super::selection::{FilterResult, Rejection};
use super::time::Timestamp;
use crate::ccn::record::Record;
use crate::ccn::replay::{Outcome, ReplayOptions, Replayer, replay_watching};
use crate::game::board::Colour;
use crate::game::play::Game;
use std::ops::RangeInclusive;

/// A game must meet all of these. A field that is empty or `None` sets no condition.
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
    pub min_idle_days: Option<u64>,
    pub min_waiting_days: Option<u64>,
    pub now: Timestamp,
    /// A selected game must pass through this game's position.
    pub reaches: Option<Game>,
}

impl Criteria {
    /// As `apply`, but with no criteria it skips the replay.
    pub(crate) fn apply_without_outcome(
        &self,
        record: &Record,
        options: ReplayOptions,
    ) -> FilterResult<()> {
        if self.is_empty() {
            return FilterResult::Matched(());
        }
        self.apply(record, options).map(drop)
    }

    fn is_empty(&self) -> bool {
        self.players.is_empty()
            && self.tags.is_empty()
            && self.statuses.is_empty()
            && self.winner.is_none()
            && self.to_move.is_none()
            && self.turns.is_none()
            && self.min_idle_days.is_none()
            && self.min_waiting_days.is_none()
            && self.reaches.is_none()
    }

    /// Puts the roster's name for each player in place of the one that was asked for.
    pub(crate) fn use_names_of(&mut self, roster: &Roster) {
        for wanted in self
            .players
            .iter_mut()
            .chain(&mut self.winner)
            .chain(&mut self.to_move)
        {
            if let Some(name) = roster.name_for(wanted) {
                *wanted = name.to_owned();
            }
        }
    }

    /// Replays a record, unless its tags rule it out, and gives its outcome if it is selected.
    pub(crate) fn apply(&self, record: &Record, options: ReplayOptions) -> FilterResult<Outcome> {
        self.apply_watching(record, options, |_| {})
    }

    /// The same, and `watch` sees the game at its start and after each turn.
    pub(super) fn apply_watching(
        &self,
        record: &Record,
        options: ReplayOptions,
        mut watch: impl FnMut(&Replayer),
    ) -> FilterResult<Outcome> {
        if !self.matches_tags(record) {
            return FilterResult::Rejected(Rejection {
                is_invalid: record.findings.has_errors() && self.statuses.is_empty(),
                is_undated: false,
                similar_name: self.similar_name(record),
            });
        }
        let mut has_reached = self.reaches.is_none();
        let outcome = replay_watching(record, options, |replayer| {
            has_reached = has_reached || self.is_wanted_position(&replayer.game);
            watch(replayer);
        });
        let checked = CheckedGame::new(record, &outcome);
        if has_reached && self.matches_outcome(checked) {
            return FilterResult::Matched(outcome);
        }
        let lacks_date = (self.min_idle_days.is_some() && checked.last_message().is_none())
            || (self.min_waiting_days.is_some() && checked.waiting_since().is_none());
        FilterResult::Rejected(Rejection {
            is_invalid: checked.status() == GameStatus::Invalid && self.statuses.is_empty(),
            is_undated: lacks_date && checked.status() == GameStatus::Playing,
            similar_name: self.similar_name(record),
        })
    }

    fn is_wanted_position(&self, game: &Game) -> bool {
        self.reaches.as_ref().is_some_and(|goal| {
            goal.position() == game.position() && goal.rules().board() == game.rules().board()
        })
    }

    fn matches_tags(&self, record: &Record) -> bool {
        let plays = |wanted: &String| named_players(record).any(|(_, name)| is_same(name, wanted));
        let has_tag = |(name, wanted): &(String, String)| {
            record.tags.named(name).is_some_and(|tag| {
                is_same(&tag.value, wanted)
                    || (!tag.key.is_free_text()
                        && tag.canonical().is_some_and(|value| is_same(&value, wanted)))
            })
        };
        self.players.iter().all(plays) && self.tags.iter().all(has_tag)
    }

    fn matches_outcome(&self, checked: CheckedGame<'_>) -> bool {
        let is_among = |wanted: &Option<String>, colours: Option<&[Colour]>| {
            wanted.as_deref().is_none_or(|wanted| {
                let mut colours = colours.into_iter().flatten();
                colours.any(|&colour| refers_to(wanted, colour, checked.record))
            })
        };
        let has_turns = |turns: &RangeInclusive<usize>| turns.contains(&checked.outcome.turns());
        (self.statuses.is_empty() || self.statuses.contains(&checked.status()))
            && is_among(&self.winner, checked.winner())
            && is_among(&self.to_move, checked.to_move())
            && self.turns.as_ref().is_none_or(has_turns)
            && (self.min_idle_days.is_none() || checked.idle_days(self.now) >= self.min_idle_days)
            && (self.min_waiting_days.is_none()
                || checked.waiting_days(self.now) >= self.min_waiting_days)
    }

    /// A player's name that has a wanted name as one of its words: `Ana Silva` for `Ana`.
    fn similar_name(&self, record: &Record) -> Option<String> {
        let mut wanted = self.players.iter().chain(&self.winner).chain(&self.to_move);
        wanted.find_map(|wanted| {
            let is_longer = |name: &&str| {
                !is_same(name, wanted) && name.split([' ', ',']).any(|word| is_same(word, wanted))
            };
            let mut names = named_players(record).map(|(_, name)| name);
            names.find(is_longer).map(str::to_owned)
        })
    }
}

fn is_same(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// Whether a word refers to the player of `colour`. If a player is named Black, `Black` refers to
/// that player and not to the colour.
fn refers_to(word: &str, colour: Colour, record: &Record) -> bool {
    if named_players(record).any(|(_, name)| is_same(name, word)) {
        player_name(record, colour).is_some_and(|name| is_same(name, word))
    } else {
        Colour::parse(word.trim()) == Some(colour)
    }
}
