//! A whole game: each side's moves to go after every turn, and the turns that cost most.

use super::Analyst;
use super::effort::Budget;
use super::race::{Count, has_finished, has_resigned, slowest};
use super::ranking::{Scales, moves, tenths};
use crate::game::board::{Colour, HoleSet};
use crate::game::play::{Game, Move};
use crate::game::rules::Hop;
use foldhash::HashMap;
use std::cmp::Reverse;

/// A count of moves to go that is not proved may be one too high. In tenths of a move.
const MISCOUNT: u32 = 10;

/// So many of the turns that seem worst to a short search get the full one.
const SUSPECTS: usize = 16;

/// So many losses are named.
const MOST_LOSSES: usize = 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Review {
    /// Each side's colours. Capture is no race, and has none.
    pub sides: Vec<Vec<Colour>>,
    /// At the start and after each turn.
    pub stages: Vec<Stage>,
    /// In the order of the game.
    pub losses: Vec<Loss>,
}

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    /// The round of the turn just taken; at the start, the one before the first.
    pub round: u32,
    /// For each side. There is none once it has resigned, or if no way home was found.
    pub to_go: Vec<Option<Count>>,
}

/// A turn that cost more than the search's own noise.
#[derive(Clone, Debug)]
pub(crate) struct Loss {
    /// From 1.
    pub turn: usize,
    /// What it cost, in tenths of a move.
    pub tenths: u32,
    /// The cost is a difference in moves to go, of which the greater is proved.
    pub certain: bool,
    pub better: Move,
}

impl Loss {
    /// `1 move`, or `about 1.6 moves`.
    pub(crate) fn cost(&self) -> String {
        let about = if self.certain { "" } else { "about " };
        format!("{about}{}", moves(self.tenths))
    }
}

impl Analyst<'_> {
    /// Reviews a game, given at its start and after each turn.
    pub(crate) fn review(&self, games: &[Game]) -> Review {
        let Some(start) = games.first().filter(|game| !game.is_capture()) else {
            return Review::default();
        };
        let sides = start.sides().map(|side| start.side_colours(side).to_vec());
        Review {
            sides: sides.collect(),
            stages: self.stages(games),
            losses: self.losses(games),
        }
    }

    fn stages(&self, games: &[Game]) -> Vec<Stage> {
        let key = |game: &Game, colour| -> (Colour, HoleSet, bool) {
            (
                colour,
                game.position().of(colour),
                has_finished(game, colour),
            )
        };
        // A turn leaves most colours as they were, and each position is searched once.
        let (mut places, mut searches) = (HashMap::default(), Vec::new());
        for game in games {
            let colours = game.seating().seats.iter().map(|seat| seat.colour);
            for colour in colours.filter(|&colour| !has_resigned(game, colour)) {
                places.entry(key(game, colour)).or_insert_with(|| {
                    searches.push((game, colour));
                    searches.len() - 1
                });
            }
        }
        let counts = self.share(&searches, |&(game, colour)| {
            Some(self.way(game, colour, self.budget.narrow)?.count())
        });
        let stage = |game: &Game| {
            let count = |colour| {
                let place = places.get(&key(game, colour));
                counts[*place.filter(|_| !has_resigned(game, colour))?]
            };
            let to_go = |side| Some(slowest(game, side, count)?.1);
            Stage {
                round: game.last_round().max(game.first_round().saturating_sub(1)),
                to_go: game.sides().map(to_go).collect(),
            }
        };
        games.iter().map(stage).collect()
    }

    /// A loss is named only if a shorter search with narrower beams finds it too.
    fn losses(&self, games: &[Game]) -> Vec<Loss> {
        let turns: Vec<&[Game; 2]> = games.array_windows().collect();
        let glance = self.budget.glance();
        let glances = self.share(&turns, |turn| self.loss(turn, glance));
        let mut suspects: Vec<Loss> = glances.into_iter().flatten().collect();
        suspects.sort_by_key(|loss| Reverse(loss.tenths));
        suspects.truncate(SUSPECTS);
        let first = games[0].turns() + 1;
        let confirmed = self.share(&suspects, |it| {
            self.loss(turns[it.turn - first], self.budget)
        });
        let mut losses: Vec<Loss> = confirmed.into_iter().flatten().collect();
        losses.sort_by_key(|loss| (Reverse(loss.tenths), loss.turn));
        losses.truncate(MOST_LOSSES);
        losses.sort_by_key(|loss| loss.turn);
        losses
    }

    /// What a turn cost, if that is beyond the noise. A resignation is not weighed.
    fn loss(&self, [before, after]: &[Game; 2], budget: Budget) -> Option<Loss> {
        let resigned = |game: &Game| Colour::ALL.map(|colour| has_resigned(game, colour));
        (resigned(before) == resigned(after)).then_some(())?;
        let scales = Scales::new(self, before, budget)?;
        let played = scales.weigh(after);
        let weighed = scales
            .finalists()
            .into_iter()
            .map(|mv| (scales.weigh_move(&mv), mv));
        let (best, better) = weighed.min_by_key(|(weight, _)| Reverse(weight.worth))?;
        let counts = played.to_go.zip(best.to_go).map(|(played, best)| {
            let blames = !played.exact && played.moves > best.moves && budget.recount > 0;
            let again = blames.then(|| self.count(after, before.due()?, budget.recount));
            let fewer = again.flatten().filter(|it| it.moves <= played.moves);
            (fewer.unwrap_or(played), best)
        });
        let certain = counts.is_some_and(|(played, _)| played.exact);
        let (tenths, is_noise) = match counts {
            Some((played, best)) => {
                let tenths = 10 * played.moves.saturating_sub(best.moves) as u32;
                (tenths, tenths <= if certain { 0 } else { MISCOUNT })
            }
            None => {
                let tenths = tenths(best.worth - played.worth);
                // Long hops make every estimate swing by half as much again.
                let swing = if before.rules().hop() == Hop::Long {
                    3
                } else {
                    2
                };
                (tenths, 2 * tenths < swing * budget.noise)
            }
        };
        (!is_noise).then(|| Loss {
            turn: after.turns(),
            tenths,
            certain,
            better,
        })
    }
}
