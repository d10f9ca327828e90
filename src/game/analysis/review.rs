//! A whole game: each side's moves to go after every turn, and the turns that cost most.

use super::Analyser;
use super::effort::SearchBudget;
use super::race::{MovesToGo, has_finished, has_resigned, slowest_player};
use super::search::{ComparedTurns, SearchRequest};
use crate::game::board::{Colour, HoleSet};
use crate::game::play::{Game, Move};
use crate::game::rules::Hop;
use foldhash::HashMap;
use std::cmp::Reverse;

/// A count of moves to go that is not proved may be one move too high.
const MISCOUNT_TENTHS: u32 = 10;

/// How many of the turns that seem worst in the first pass get a full search.
const MAX_SUSPECTS: usize = 16;

/// How many earlier positions each search knows, which keeps a review linear.
const REMEMBERED_TURNS: usize = 200;

const MAX_MISTAKES: usize = 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct GameReview {
    /// Each side's colours. Capture is no race, and has none.
    pub sides: Vec<Vec<Colour>>,
    /// At the start and after each turn.
    pub snapshots: Vec<RaceSnapshot>,
    /// In the order of the game.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug)]
pub(crate) struct RaceSnapshot {
    /// The round of the turn just taken; at the start, the one before the first.
    pub round: u32,
    /// For each side. None once the side has resigned, or if no route home was found.
    pub to_go: Vec<Option<MovesToGo>>,
}

/// A turn that cost more than the search's own noise.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// From 1.
    pub turn: usize,
    /// What it cost, in tenths of a move.
    pub tenths: u32,
    /// Whether the cost is a difference in moves to go, of which the greater count is proved.
    pub certain: bool,
    pub better: Move,
}

impl GameReview {
    /// The snapshot at the end of each round, with the number of turns before it.
    pub(crate) fn round_ends(&self) -> impl Iterator<Item = (usize, &RaceSnapshot)> {
        let numbered = self.snapshots.iter().enumerate();
        numbered.filter(|&(turns, snapshot)| {
            let next = self.snapshots.get(turns + 1);
            next.is_none_or(|next| next.round != snapshot.round)
        })
    }
}

impl RaceSnapshot {
    /// The moves to go of the side that is furthest from home.
    pub(crate) fn max_moves(&self) -> Option<usize> {
        self.to_go.iter().flatten().map(|count| count.moves).max()
    }
}

impl Analyser<'_> {
    /// `games` holds the game at its start and after each turn.
    pub(crate) fn review(&self, games: &[Game]) -> GameReview {
        let Some(start) = games.first().filter(|game| !game.is_capture()) else {
            return GameReview::default();
        };
        let sides = start.sides().map(|side| start.side_colours(side).to_vec());
        GameReview {
            sides: sides.collect(),
            snapshots: self.snapshots(games),
            mistakes: self.mistakes(games),
        }
    }

    fn snapshots(&self, games: &[Game]) -> Vec<RaceSnapshot> {
        let key = |game: &Game, colour| -> (Colour, HoleSet, bool) {
            let pieces = game.position().of(colour);
            (colour, pieces, has_finished(game, colour))
        };
        // A turn leaves most colours as they were, and each position is searched once.
        let mut indices = HashMap::default();
        let mut searches = Vec::new();
        for game in games {
            let colours = game.seating().seats.iter().map(|seat| seat.colour);
            for colour in colours.filter(|&colour| !has_resigned(game, colour)) {
                indices.entry(key(game, colour)).or_insert_with(|| {
                    searches.push((game, colour));
                    searches.len() - 1
                });
            }
        }
        let counts = self.parallel_map(&searches, |&(game, colour)| {
            Some(self.route(game, colour, self.budget.narrow_beam)?.count())
        });
        let snapshot = |game: &Game| {
            let count = |colour| {
                let index = indices.get(&key(game, colour));
                counts[*index.filter(|_| !has_resigned(game, colour))?]
            };
            let to_go = |side| Some(slowest_player(game, side, count)?.0);
            RaceSnapshot {
                round: game.last_round().max(game.first_round().saturating_sub(1)),
                to_go: game.sides().map(to_go).collect(),
            }
        };
        games.iter().map(snapshot).collect()
    }

    /// A mistake is reported only if a shorter search with narrower beams finds it too.
    fn mistakes(&self, games: &[Game]) -> Vec<Mistake> {
        let hashes: Vec<u64> = games.iter().map(Game::position_hash).collect();
        let mistake = |index: usize, budget| {
            let earlier = &hashes[index.saturating_sub(REMEMBERED_TURNS)..index];
            self.mistake(&games[index], &games[index + 1], earlier, budget)
        };
        let indices: Vec<usize> = (0..games.len() - 1).collect();
        let first_results = self.parallel_map(&indices, |&index| {
            mistake(index, self.budget.for_first_pass())
        });
        let mut suspects: Vec<Mistake> = first_results.into_iter().flatten().collect();
        suspects.sort_by_key(|mistake| Reverse(mistake.tenths));
        suspects.truncate(MAX_SUSPECTS);
        let first = games[0].turns() + 1;
        let confirmed = self.parallel_map(&suspects, |suspect| {
            mistake(suspect.turn - first, self.budget)
        });
        let mut mistakes: Vec<Mistake> = confirmed.into_iter().flatten().collect();
        mistakes.sort_by_key(|mistake| (Reverse(mistake.tenths), mistake.turn));
        mistakes.truncate(MAX_MISTAKES);
        mistakes.sort_by_key(|mistake| mistake.turn);
        mistakes
    }

    /// What a turn cost, if that is beyond the noise. A resignation is not scored.
    fn mistake(
        &self,
        before: &Game,
        after: &Game,
        earlier: &[u64],
        budget: SearchBudget,
    ) -> Option<Mistake> {
        let resigned = |game: &Game| Colour::ALL.map(|colour| has_resigned(game, colour));
        (resigned(before) == resigned(after)).then_some(())?;
        let request = SearchRequest {
            earlier,
            comparison: Some(ComparedTurns {
                best_turns: 1,
                required: Some(after.position()),
                beam_width: budget.narrow_beam,
            }),
            ..SearchRequest::new(budget.nodes / 2)
        };
        let ranking = self.search(before, request);
        let best = ranking.turns.first()?;
        let played = ranking.turns.iter().find(|turn| turn.is_required)?;
        let counts = played.to_go.zip(best.to_go).map(|(played, best)| {
            let blames = !played.exact && played.moves > best.moves && budget.recount_beam > 0;
            let again = blames.then(|| self.count(after, before.due()?, budget.recount_beam));
            let fewer = again.flatten().filter(|count| count.moves <= played.moves);
            (fewer.unwrap_or(played), best)
        });
        let certain = counts.is_some_and(|(played, _)| played.exact);
        let (tenths, is_noise) = match counts {
            Some((played, best)) => {
                let tenths = 10 * played.moves.saturating_sub(best.moves) as u32;
                (tenths, tenths <= if certain { 0 } else { MISCOUNT_TENTHS })
            }
            None => {
                let tenths = played.tenths_behind(best, before.playing().count());
                // Plain estimates vary 1.5 times as much as learned ones, and twice as much with long hops.
                let is_plain = !self.evaluator(before).is_duel();
                let swing = 2 + u32::from(is_plain) + u32::from(before.rules().hop() == Hop::Long);
                let is_later_finish =
                    best.finish() > Some(0) && played.finish().is_some() && tenths >= 10;
                (
                    tenths,
                    !is_later_finish && 2 * tenths < swing * budget.noise_tenths,
                )
            }
        };
        Some(Mistake {
            turn: after.turns(),
            tenths,
            certain,
            better: best.mv.clone().filter(|_| !is_noise)?,
        })
    }
}
