//! What one side makes of a position without looking ahead. All the other sides are its rival.

use super::blocked_home::walled_in_cost;
use super::score;
use super::turns::{ListedTurn, Turns};
use crate::game::analysis::evaluation::{Evaluator, MOVE, Shares, Sums};
use crate::game::play::{Game, Player, Side};
use crate::game::rules::Repetition;
use smallvec::SmallVec;

/// What it costs to repeat a position, beside any lead.
const REPETITION_COST: i32 = 2 * MOVE;

/// A game, with the sums of its position.
#[derive(Clone)]
pub(super) struct Node {
    pub game: Game,
    sums: Sums,
}

pub(super) struct Scorer<'a> {
    pub evaluator: &'a Evaluator,
    side: Side,
    /// The best place that is free at the root.
    rank: usize,
    /// For each player.
    shares: [Shares; 8],
    /// A player who heeds only their own progress, while all the others are taken to pass.
    lone_player: Option<Player>,
    /// How many turns had been played at the root.
    root_turns: usize,
}

impl Node {
    pub(super) fn new(evaluator: &Evaluator, game: &Game) -> Self {
        Self {
            game: game.clone(),
            sums: evaluator.sums(game),
        }
    }
}

impl<'a> Scorer<'a> {
    /// For the side of `mover`.
    pub(super) fn heeding_rivals(evaluator: &'a Evaluator, game: &Game, mover: Player) -> Self {
        let side = game.side_of_player(mover);
        let sums = evaluator.sums(game);
        let mut shares = [Shares::default(); 8];
        for player in game.players() {
            shares[player.index()] = evaluator.shares(game, &sums, side, player);
        }
        Self {
            evaluator,
            side,
            rank: game.best_free_rank(),
            shares,
            lone_player: None,
            root_turns: game.turns(),
        }
    }

    /// For the progress of `mover` alone. `evaluator` must be a plain one.
    pub(super) fn racing_alone(evaluator: &'a Evaluator, game: &Game, mover: Player) -> Self {
        Self {
            shares: [Shares::of_player(game, mover); 8],
            lone_player: Some(mover),
            ..Self::heeding_rivals(evaluator, game, mover)
        }
    }

    /// 1 for a player of the searching side, and -1 for a rival.
    #[inline]
    pub(super) fn sign(&self, game: &Game, player: Player) -> i32 {
        if game.side_of_player(player) == self.side {
            1
        } else {
            -1
        }
    }

    /// Whether only one of two players moves before the side's next turn. In Capture every turn counts.
    #[inline]
    pub(super) fn share_a_turn(&self, game: &Game, one: Player, other: Player) -> bool {
        self.sign(game, one) < 0 && self.sign(game, other) < 0 && !game.is_capture()
    }

    /// How many turns from the root a game is, those that are skipped included.
    #[inline]
    pub(super) fn ply(&self, game: &Game) -> i32 {
        (game.turns() - self.root_turns) as i32
    }

    #[inline]
    pub(super) fn child(&self, node: &Node, mover: Player, turn: ListedTurn<'_>) -> Node {
        let mut child = node.clone();
        let by = node.game.colour_of(mover);
        match turn {
            ListedTurn::Plain(mv) => self.evaluator.play_plain(&mut child.sums, mv),
            ListedTurn::Other(mv) => self.evaluator.play(&mut child.sums, &node.game, by, mv),
            ListedTurn::Pass => self.evaluator.pass(&mut child.sums, by),
        }
        turn.take(&mut child.game);
        let is_skipped = |game: &Game, due| match self.lone_player {
            Some(lone) => due != lone,
            None => self.share_a_turn(game, mover, due),
        };
        while child
            .game
            .due()
            .is_some_and(|due| is_skipped(&child.game, due))
            && child.game.turns() < node.game.turns() + node.game.players().count()
        {
            child.game.skip_turn();
        }
        child
    }

    /// What `mover` has reached, if it was their turn that led to `node`.
    #[inline]
    pub(super) fn static_score(&self, node: &Node, mover: Player) -> i32 {
        let wall_cost = self.sign(&node.game, mover) * self.wall_cost(&node.game);
        self.shares[mover.index()].score(&node.sums) - wall_cost
    }

    /// What it costs the side that it walls pieces into its homes.
    #[inline]
    pub(super) fn wall_cost(&self, game: &Game) -> i32 {
        walled_in_cost(game, game.side_colours(self.side))
    }

    /// The score for `mover`, if the turn that led to `node` has settled the side's place.
    #[inline]
    pub(super) fn final_score(&self, node: &Node, mover: Player) -> Option<i32> {
        let game = &node.game;
        if game.places().is_empty() {
            return None;
        }
        let score = score::of_settled(game, self.side, self.rank, self.ply(game))?;
        Some(match self.lone_player {
            Some(_) if score < 0 && game.is_over() => self.static_score(node, mover),
            _ => score * self.sign(game, mover),
        })
    }

    /// To go round in a circle gives up any lead. Only where it draws does it help who is behind.
    pub(super) fn repetition_score(&self, node: &Node, mover: Player) -> i32 {
        let sign = self.sign(&node.game, mover);
        let deficit = (sign * self.static_score(node, mover)).min(0);
        match node.game.rules().repetition() {
            Repetition::Draw => 0,
            Repetition::Allowed => sign * (deficit - REPETITION_COST),
        }
    }

    /// Fills `scores` with what each turn reaches at once. `own_score` is the node's.
    #[inline]
    pub(super) fn score_turns(
        &self,
        node: &Node,
        own_score: i32,
        turns: &Turns,
        scores: &mut SmallVec<[i32; 128]>,
    ) {
        let Some(mover) = node.game.due() else { return };
        let by_playing = |index| {
            let child = self.child(node, mover, turns.get(index));
            let settled = self.final_score(&child, mover);
            settled.unwrap_or_else(|| self.static_score(&child, mover))
        };
        let shares = &self.shares[mover.index()];
        for (colour, starts, ends) in turns.moves.plain.by_colour() {
            let first = scores.len();
            let gain = self.evaluator.gains(&node.sums, colour, shares);
            scores.extend(
                starts
                    .iter()
                    .zip(ends)
                    .map(|(&from, &to)| own_score + gain(from, to)),
            );
            let finishing = node.game.finishing_holes(colour);
            if !finishing.is_empty() {
                for (index, _) in (first..)
                    .zip(ends)
                    .filter(|&(_, &to)| finishing.contains(to))
                {
                    scores[index] = by_playing(index);
                }
            }
        }
        for index in scores.len()..turns.len() {
            scores.push(by_playing(index));
        }
    }
}
