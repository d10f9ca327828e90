//! One record under several rulesets.

use super::start::own_rules;
use super::{Outcome, ReplayOptions, Replayer, TurnRefusal, replay, result};
use crate::ccn::record::Record;
use crate::game::board::Colour;
use crate::game::play::{Game, IllegalTurn, PathFault, Place, Position};
use crate::game::rules::{Ruleset, Ruling, RulingId, Setting};

/// What a record comes to under one ruleset.
pub(crate) struct RulesetReplay {
    pub rules: Ruleset,
    pub outcome: Outcome,
}

/// The record's own rules; the defaults, if they cannot be read.
pub(crate) fn rules_of(record: &Record) -> Ruleset {
    own_rules(record).unwrap_or_default()
}

/// What two replays must share to agree.
#[derive(PartialEq)]
struct ComparedState {
    turns: usize,
    to_move: Option<Colour>,
    /// The rank, the colours and the turn of each place.
    places: Vec<(usize, Vec<Colour>, usize)>,
    position: Position,
}

fn compared_state(game: &Game) -> ComparedState {
    let summary = |place: &Place| (place.rank(), place.colours().to_vec(), place.turn());
    ComparedState {
        turns: game.turns(),
        to_move: game.to_move(),
        places: game.places().iter().map(summary).collect(),
        position: *game.position(),
    }
}

impl RulesetReplay {
    pub(crate) fn new(record: &Record, rules: Ruleset) -> Self {
        // Rules that cannot be read are an error under every ruleset that builds on them.
        let options = ReplayOptions {
            rules: own_rules(record).is_ok().then_some(rules),
            comparing: true,
            ..ReplayOptions::default()
        };
        Self {
            rules,
            outcome: replay(record, options),
        }
    }

    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let summary = |outcome: &Outcome| (outcome.is_legal(), outcome.game().map(compared_state));
        summary(&self.outcome) == summary(&other.outcome)
    }
}

/// Whether a ruling makes another game altogether, so that changing it alone says nothing.
fn makes_another_game(setting: Setting) -> bool {
    setting.ruling().is_set_up && setting.topic() != RulingId::Turns
}

/// The record under each change of a single ruling of play.
pub(crate) fn single_changes(record: &Record, rules: Ruleset) -> Vec<(Setting, RulesetReplay)> {
    let changes = rules
        .changes()
        .filter(|&change| !makes_another_game(change));
    changes
        .map(|change| (change, RulesetReplay::new(record, rules.with(change))))
        .collect()
}

/// Every smallest set of changes under which the whole record is valid.
pub(crate) fn fewest_changes(record: &Record, rules: Ruleset) -> Vec<Vec<Setting>> {
    if record.findings.has_errors() || own_rules(record).is_err() {
        return Vec::new();
    }
    let replayer = |rules| Replayer::of(record, Some(rules));
    // A set-up is left out if the first move starts from a missing or empty hole under it.
    let opens = |&set_up: &Ruleset| {
        replayer(set_up).is_some_and(|mut replayer| {
            match record.line.first().map(|turn| replayer.take(record, turn)) {
                Some(Err(TurnRefusal::NoSuchHole)) => false,
                Some(Err(TurnRefusal::Illegal(IllegalTurn::Path(bad)))) => {
                    bad.fault != PathFault::NoPiece
                }
                _ => true,
            }
        })
    };
    let is_valid = |rules| {
        replayer(rules).is_some_and(|mut replayer| {
            replayer.run(record, usize::MAX) == record.line.len()
                && result::apply_result(record, &mut replayer.game)
                    .is_none_or(|found| !found.is_error())
        })
    };
    let mut set_ups: Vec<Ruleset> = Vec::new();
    // For a record with no turns, another kind of game is not suggested.
    let may_change = |ruling: &Ruling| {
        ruling.is_set_up && (ruling.topic != RulingId::Game || !record.line.is_empty())
    };
    for set_up in rules.variations(may_change).into_iter().filter(opens) {
        // Seatings that allow the same seats play alike.
        let seats = |rules| replayer(rules).map(|replayer| replayer.game.seating().clone());
        let alike = |known: &Ruleset| {
            set_up
                .changes_from(*known)
                .all(|change| change.topic() == RulingId::Seating)
                && seats(*known) == seats(set_up)
        };
        if !set_ups.iter().any(alike) {
            set_ups.push(set_up);
        }
    }
    let mut candidates: Vec<Ruleset> = set_ups
        .into_iter()
        .flat_map(|set_up| set_up.variations(|ruling| !ruling.is_set_up))
        .collect();
    let distance = |other: &Ruleset| other.changes_from(rules).count();
    candidates.sort_by_cached_key(distance);
    let mut by_distance = candidates.chunk_by(|one, other| distance(one) == distance(other));
    let valid = |group: &[Ruleset]| -> Vec<Vec<Setting>> {
        group
            .iter()
            .filter(|&&other| is_valid(other))
            .map(|other| other.changes_from(rules).collect())
            .collect()
    };
    by_distance
        .find_map(|group| Some(valid(group)).filter(|found| !found.is_empty()))
        .unwrap_or_default()
}

/// The first turn after which some rulesets disagree.
pub(crate) struct Divergence {
    /// 0 for the start.
    pub turn: usize,
    /// For each ruleset: the game after that turn, or before it where the turn is refused.
    pub games: Vec<Option<Replayer>>,
    pub responsible: Vec<Setting>,
}

impl Divergence {
    /// The rulesets, by index, in groups that still agree here.
    pub(crate) fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, game) in self.games.iter().enumerate() {
            let agrees = |group: &&mut Vec<usize>| state(&self.games[group[0]]) == state(game);
            match groups.iter_mut().find(agrees) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        groups
    }
}

fn state(replayer: &Option<Replayer>) -> Option<ComparedState> {
    Some(compared_state(&replayer.as_ref()?.game))
}

pub(crate) fn first_divergence(record: &Record, rulesets: &[Ruleset]) -> Option<Divergence> {
    let start = |rules| Replayer::of(record, Some(rules));

    let mut games: Vec<Option<Replayer>> = rulesets.iter().map(|&rules| start(rules)).collect();
    let mut turn = 0;
    let first_to_differ = loop {
        let differs = |game| state(game) != state(&games[0]);
        if let Some(index) = games.iter().position(differs) {
            break index;
        }
        let next = record.line.get(turn)?;
        let taken = games
            .iter_mut()
            .flatten()
            .map(|replayer| replayer.take(record, next))
            .filter(Result::is_ok)
            .count();
        turn += 1;
        if taken == 0 {
            return None;
        }
    };
    let state_under = |rules| {
        let mut replayer = start(rules)?;
        replayer.run(record, turn);
        Some(compared_state(&replayer.game))
    };
    let base = rulesets[0];
    let other = rulesets[first_to_differ];
    let differences = || other.changes_from(base);
    let undone = |setting: Setting| {
        differences()
            .filter(|&other| other != setting)
            .fold(base, Ruleset::with)
    };
    // A ruling is responsible if the outcome needs it; where several would each do, all of those are.
    let mut responsible: Vec<Setting> = differences()
        .filter(|&change| state_under(undone(change)) != state(&games[first_to_differ]))
        .collect();
    if responsible.is_empty() {
        responsible = differences()
            .filter(|&change| state_under(base.with(change)) != state(&games[0]))
            .collect();
    }
    Some(Divergence {
        turn,
        games,
        responsible,
    })
}
