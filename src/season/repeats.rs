//! Choosing among the copies of a game, for `--unique`.

use super::checked_game::{CheckedGame, GameStatus, move_ends};
use super::criteria::Criteria;
use super::fingerprint::{DuplicateRule, Fingerprint, FingerprintBuilder};
use super::players::{name_key, named_players};
use super::selection::FilterResult;
use crate::ccn::record::{GAME_ID, Record};
use crate::ccn::replay::{Outcome, ReplayOptions};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::{NonZeroU32, NonZeroU64};

/// What decides whether a selected game repeats another, and which of them to keep.
pub(crate) struct CopyComparisonKey {
    rank: CopySortKey,
    unfinished: Option<Box<UnfinishedCopy>>,
}

/// Sorted by this, the copies of one game stand together: those with a result first, and the fullest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CopySortKey {
    turns: Fingerprint,
    /// A hash of the places.
    result: Reverse<Option<NonZeroU64>>,
    /// Its named players, and then its comments and side lines.
    fullness: Reverse<(u16, u16)>,
    /// How many games of the run come before it.
    index: u32,
}

/// A game that goes on between named players. A longer game of theirs may be a later copy of it.
struct UnfinishedCopy {
    players: u64,
    /// A hash of the rules, the players and all its turns.
    beginning: u64,
    identifying_tags: IdentifyingTags,
}

/// Hashes of what tells two games of the same players apart, where both have it.
struct IdentifyingTags([Option<NonZeroU32>; 5]);

impl IdentifyingTags {
    fn of(record: &Record) -> Self {
        let thread = record
            .thread
            .as_ref()
            .and_then(|log| Some(&**log.ids.first()?));
        let [event, round, date, id] =
            ["Event", "Round", "Date", GAME_ID].map(|name| record.tag(name));
        let all = [event, round, date, id, record.tags.thread_id().or(thread)];
        Self(all.map(|value| value.map(|value| NonZeroU32::MIN | hash(value) as u32)))
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let agree = |(one, other): (&Option<NonZeroU32>, _)| {
            one.zip(other).is_none_or(|both| both.0 == both.1)
        };
        self.0.iter().zip(other.0).all(agree)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A hash of the players' names, in any colours.
fn players_of(record: &Record) -> u64 {
    let mut names: Vec<String> = named_players(record)
        .map(|(_, name)| name_key(name))
        .collect();
    names.sort_unstable();
    hash(names)
}

/// None unless the game is selected and can be set up.
fn replay_encoding(
    record: &Record,
    criteria: &Criteria,
    rule: DuplicateRule,
) -> Option<(Outcome, FingerprintBuilder)> {
    let options = ReplayOptions {
        without_advice: true,
        ..ReplayOptions::default()
    };
    let mut builder: Option<FingerprintBuilder> = None;
    let result = criteria.apply_watching(record, options, |replayer| {
        let game = &replayer.game;
        let ends = || move_ends(record, game.turns(), replayer.coords, game.rules().board());
        match &mut builder {
            Some(builder) => builder.add_turn(game, ends()),
            None => builder = Some(FingerprintBuilder::new(game, rule)),
        }
    });
    match result {
        FilterResult::Matched(outcome) => Some((outcome, builder?)),
        FilterResult::Rejected(_) => None,
    }
}

impl CopyComparisonKey {
    /// None for a game that is not selected, or that can repeat none.
    pub(crate) fn new(record: &Record, criteria: &Criteria, rule: DuplicateRule) -> Option<Self> {
        let (outcome, builder) = replay_encoding(record, criteria, rule)?;
        let checked = CheckedGame::new(record, &outcome);
        let game = outcome.game()?;
        let players = players_of(record);
        // Other people may well stop at the same first move, or forfeit after the same opening.
        let is_in_first_round = game.turns() < game.players().count();
        let forfeiters = record.tags.is_forfeit().then_some(players);
        let result = || NonZeroU64::MIN | hash((builder.places(game), forfeiters));
        let are_all_named = game
            .players()
            .all(|player| checked.name_of(game.colours_of(player)).is_some());
        let beginning = (checked.status() == GameStatus::Playing && are_all_named)
            .then(|| builder.beginnings((game.rules(), players)).last());
        let annotations = record.line.notes().len() + record.line.side_line_count();
        let rank = CopySortKey {
            turns: builder.fingerprint(checked, is_in_first_round.then_some(players))?,
            result: Reverse(checked.ending().map(|_| result())),
            fullness: Reverse((
                checked.players().count() as u16,
                annotations.try_into().unwrap_or(u16::MAX),
            )),
            index: 0,
        };
        let unfinished = beginning.flatten().map(|beginning| {
            let identifying_tags = IdentifyingTags::of(record);
            Box::new(UnfinishedCopy {
                players,
                beginning,
                identifying_tags,
            })
        });
        Some(Self { rank, unfinished })
    }
}

/// The games of a run, in order.
#[derive(Default)]
pub(crate) struct RepeatFinder {
    games: usize,
    ranks: Vec<CopySortKey>,
    unfinished: UnfinishedCopies,
}

impl RepeatFinder {
    pub(crate) fn add(&mut self, copy: Option<CopyComparisonKey>) {
        let index = self.games;
        self.games += 1;
        let Some(CopyComparisonKey { rank, unfinished }) = copy else {
            return;
        };
        self.ranks.push(CopySortKey {
            index: index as u32,
            ..rank
        });
        if let Some(copy) = unfinished {
            self.unfinished.players.insert(copy.players);
            let alike = self
                .unfinished
                .by_beginning
                .entry(copy.beginning)
                .or_default();
            alike.push((index, copy.identifying_tags));
        }
    }

    /// For each game, whether a fuller or an earlier one has the same turns, and the same result if
    /// it has one. Then the unfinished games that remain.
    pub(crate) fn into_repeats(mut self) -> (Vec<bool>, UnfinishedCopies) {
        let mut repeats = vec![false; self.games];
        self.ranks.sort_unstable();
        for [kept, copy] in self.ranks.array_windows() {
            let adds_no_result = copy.result.0.is_none() || copy.result == kept.result;
            repeats[copy.index as usize] = copy.turns == kept.turns && adds_no_result;
        }
        for alike in self.unfinished.by_beginning.values_mut() {
            alike.retain(|(index, _)| !repeats[*index]);
        }
        (repeats, self.unfinished)
    }
}

#[derive(Default)]
pub(crate) struct UnfinishedCopies {
    players: HashSet<u64>,
    /// Each with its index in the run.
    by_beginning: HashMap<u64, SmallVec<[(usize, IdentifyingTags); 1]>>,
}

impl UnfinishedCopies {
    pub(crate) fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    /// The indices of those that a valid game of the same players goes on from.
    pub(crate) fn continued_by(
        &self,
        record: &Record,
        criteria: &Criteria,
        rule: DuplicateRule,
    ) -> Vec<usize> {
        let players = players_of(record);
        let replayed = self
            .players
            .contains(&players)
            .then(|| replay_encoding(record, criteria, rule));
        let Some((outcome, builder)) = replayed.flatten() else {
            return Vec::new();
        };
        let Some(game) = outcome.valid_game() else {
            return Vec::new();
        };
        let identifying_tags = IdentifyingTags::of(record);
        let beginnings = builder
            .beginnings((game.rules(), players))
            .take(game.turns().saturating_sub(1));
        let shorter = beginnings.filter_map(|beginning| self.by_beginning.get(&beginning));
        let same = shorter
            .flatten()
            .filter(|(_, other)| other.agrees_with(&identifying_tags));
        same.map(|&(index, _)| index).collect()
    }
}
