//! What a position is worth without looking ahead: a sum over pairs of pieces, updated move by move.

#[cfg(test)]
mod trainer;
mod weights;

use crate::game::board::{Colour, Hole, Point};
use crate::game::play::{Game, Move, PlainMove, Player, Side};
use weights::{PairWeights, feature};

/// Scores count moves in these units.
pub(super) const MOVE: i32 = 512;

/// The unit of a [`Shares`].
const SHARE_BITS: u32 = 6;
const WHOLE_SHARE: i32 = 1 << SHARE_BITS;

/// A number for each hole's index.
type HoleValues = [i16; 128];

/// The weights of one game, turned to its seats.
pub(super) struct Evaluator {
    /// One for each seated colour of a race.
    terms: Vec<Term>,
    /// For each colour, the index of its term.
    term_of: [usize; 8],
    is_duel: bool,
    empty_board: Sums,
}

/// One table applied to one colour, and in a duel to its rival too.
struct Term {
    /// Its own colour first.
    colours: Vec<Colour>,
    /// Where the values of those colours begin in [`Sums::values`].
    first_values: usize,
    /// For each two of its colours, and each hole: what a piece of the first there adds to the values of the second.
    weights: Vec<Box<[HoleValues; 128]>>,
}

/// The running sums of one position.
#[derive(Clone)]
pub(super) struct Sums {
    /// For each colour: its term's sum. Outside a duel, a move less for each turn that it has taken.
    totals: [i32; 8],
    /// For each term and each of its colours: what one more piece would add to the total.
    values: [HoleValues; 6],
}

/// How much each colour's total counts for the player who has just moved.
#[derive(Clone, Copy, Default)]
pub(super) struct Shares {
    of_colours: [i32; 8],
    offset: i32,
}

impl Evaluator {
    /// None unless two rival colours race into each other's start, under rules that have a table.
    pub(super) fn learned(game: &Game) -> Option<Self> {
        let starts_in_home_of = |one, other| {
            let start = game.seating().point(one);
            start.is_some() && start == game.home_point(other)
        };
        let colours: Vec<Colour> = game.colours().collect();
        let are_facing = matches!(colours[..], [one, other] if starts_in_home_of(one, other));
        (are_facing && game.sides().count() == 2).then_some(())?;
        Some(Self::with_weights(
            game,
            &PairWeights::learned(game.rules())?,
        ))
    }

    pub(super) fn plain(game: &Game) -> Self {
        Self::with_weights(
            game,
            &PairWeights::plain(game.rules(), game.colours().count()),
        )
    }

    fn with_weights(game: &Game, table: &PairWeights) -> Self {
        let board = game.rules().board();
        let mut evaluator = Self {
            terms: Vec::new(),
            term_of: [0; 8],
            is_duel: table.colours == 2,
            empty_board: Sums {
                totals: [0; 8],
                values: [[0; 128]; 6],
            },
        };
        let count = table.colours;
        for own in game.colours().filter(|_| !game.is_capture()) {
            let others = game.colours().filter(|&other| other != own);
            let colours: Vec<Colour> = [own].into_iter().chain(others).take(count).collect();
            let features_of = |member: usize| -> Vec<usize> {
                let turn = turn_to_south(game, colours[member]);
                let each = board.holes();
                each.map(|hole| feature(member, hole.rotated(turn)))
                    .collect()
            };
            let features: Vec<Vec<usize>> = (0..count).map(features_of).collect();
            let first_values = evaluator.terms.len() * count;
            let mut weights = Vec::new();
            for (member, pieces) in features.iter().enumerate() {
                for (alone, &piece) in evaluator.empty_board.values[first_values + member]
                    .iter_mut()
                    .zip(pieces)
                {
                    *alone = table.get(piece, piece);
                }
                weights.extend(
                    features
                        .iter()
                        .map(|partners| table.matrix(pieces, partners)),
                );
            }
            evaluator.term_of[own as usize] = evaluator.terms.len();
            evaluator.terms.push(Term {
                colours,
                first_values,
                weights,
            });
        }
        evaluator
    }

    /// Whether the weights take account of the rival's pieces and of who is to move.
    pub(super) fn is_duel(&self) -> bool {
        self.is_duel
    }

    pub(super) fn sums(&self, game: &Game) -> Sums {
        let mut sums = self.empty_board.clone();
        for colour in game.colours() {
            sums.totals[colour as usize] += MOVE * game.taken(colour) as i32;
            for hole in game.position().of(colour).iter(game.rules().board()) {
                self.change(&mut sums, colour, None, hole);
            }
        }
        sums
    }

    /// How `side` weighs the position after a turn of `mover`, seen from the mover. `sums` are the game's.
    ///
    /// The score starts as the side's mean less its rivals' mean. Of several rivals in a race only
    /// one moves at a time, and what that one gains counts half.
    pub(super) fn shares(&self, game: &Game, sums: &Sums, side: Side, mover: Player) -> Shares {
        if self.is_duel {
            return Shares::of_player(game, mover);
        }
        let is_ours = |player| game.side_of_player(player) == side;
        let among_at_most = |most| {
            let share = |colour| {
                let player = game
                    .player_of(colour)
                    .filter(|&player| game.is_playing(player))?;
                let group = game
                    .playing()
                    .filter(|&other| is_ours(other) == is_ours(player));
                let sign = if is_ours(player) == is_ours(mover) {
                    1
                } else {
                    -1
                };
                Some(sign * WHOLE_SHARE / group.take(most).count() as i32)
            };
            Shares {
                of_colours: Colour::ALL.map(|colour| share(colour).unwrap_or(0)),
                offset: 0,
            }
        };
        let means = among_at_most(usize::MAX);
        let shares = if game.is_capture() {
            means
        } else {
            among_at_most(2)
        };
        Shares {
            offset: means.score(sums) - shares.score(sums),
            ..shares
        }
    }

    /// A function from a plain move of `colour` to what it adds to the score.
    #[inline]
    pub(super) fn gains<'a>(
        &'a self,
        sums: &'a Sums,
        colour: Colour,
        shares: &Shares,
    ) -> impl Fn(Hole, Hole) -> i32 + 'a {
        let term = &self.terms[self.term_of[colour as usize]];
        let values = &sums.values[term.first_values];
        let own_weights = &*term.weights[0];
        let share = shares.of_colours[colour as usize];
        let turn_cost = self.turn_cost();
        move |from, to| {
            let there =
                i32::from(values[to.index()]) - i32::from(own_weights[from.index()][to.index()]);
            ((there - i32::from(values[from.index()]) - turn_cost) * share) >> SHARE_BITS
        }
    }

    #[inline]
    pub(super) fn play_plain(&self, sums: &mut Sums, mv: PlainMove) {
        self.change(sums, mv.colour, Some(mv.from), mv.to);
        self.pass(sums, mv.colour);
    }

    /// Updates the sums of `game` for any move by its player to move, whose first colour is `by`.
    pub(super) fn play(&self, sums: &mut Sums, game: &Game, by: Colour, mv: &Move) {
        let Some(colour) = mv.piece() else {
            sums.totals[by as usize] += MOVE * mv.captured().len() as i32;
            return;
        };
        let (before, mut after) = (game.position(), *game.position());
        after.apply(mv);
        for each in game.colours() {
            let board = game.rules().board();
            let left = (before.of(each) - after.of(each)).iter(board);
            for (from, to) in left.zip((after.of(each) - before.of(each)).iter(board)) {
                self.change(sums, each, Some(from), to);
            }
        }
        self.pass(sums, colour);
    }

    /// Counts a turn for `colour`, so that scores before and after it can be compared.
    #[inline]
    pub(super) fn pass(&self, sums: &mut Sums, colour: Colour) {
        sums.totals[colour as usize] -= self.turn_cost();
    }

    /// A duel's weights know who is to move, and Capture is no race.
    fn turn_cost(&self) -> i32 {
        MOVE * i32::from(!self.is_duel && !self.terms.is_empty())
    }

    /// Puts a piece of `colour` down at `to`, which comes `from` a hole or from off the board.
    #[inline]
    fn change(&self, sums: &mut Sums, colour: Colour, from: Option<Hole>, to: Hole) {
        for term in &self.terms {
            let Some(member) = term.colours.iter().position(|&each| each == colour) else {
                continue;
            };
            let count = term.colours.len();
            for (other, weights) in term.weights[member * count..][..count].iter().enumerate() {
                let lifted = from.map_or(&[0; 128], |from| &weights[from.index()]);
                let put = &weights[to.index()];
                let values = &mut sums.values[term.first_values + other];
                if other == member {
                    let lost = from.map_or(0, |from| i32::from(values[from.index()]))
                        + i32::from(lifted[to.index()]);
                    sums.totals[term.colours[0] as usize] += i32::from(values[to.index()]) - lost;
                }
                for index in 0..128 {
                    values[index] = values[index]
                        .wrapping_sub(lifted[index])
                        .wrapping_add(put[index]);
                }
            }
        }
    }
}

impl Shares {
    /// All on the colours of one player.
    pub(super) fn of_player(game: &Game, player: Player) -> Self {
        let share = |colour| WHOLE_SHARE * i32::from(game.player_of(colour) == Some(player));
        Self {
            of_colours: Colour::ALL.map(share),
            offset: 0,
        }
    }

    #[inline]
    pub(super) fn score(&self, sums: &Sums) -> i32 {
        let each = self.of_colours.iter().zip(&sums.totals);
        (each.map(|(share, total)| share * total).sum::<i32>() >> SHARE_BITS) + self.offset
    }
}

/// The sixths by which the board must turn for a colour's home to lie south.
fn turn_to_south(game: &Game, colour: Colour) -> u8 {
    let home = game.home_point(colour);
    home.map_or(0, |home| home.sixths_to(Point::S))
}
