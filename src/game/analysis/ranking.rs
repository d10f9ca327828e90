//! The best few moves of a race.

use super::Analyser;
use super::effort::SearchBudget;
use super::heuristic::MOVE_VALUE;
use super::lookahead::{CandidateMove, Lookahead};
use super::race::MovesToGo;
use crate::game::play::{Game, Move, Player};
use crate::game::rules::BlockedHome;
use std::cmp::Reverse;

/// How many moves get a full search. A search of `SHORTLIST_TURNS` turns chooses them.
const SHORTLIST_SIZE: usize = 10;
const SHORTLIST_TURNS: u32 = 3;

/// Only chains of swaps come near this limit.
const MAX_MOVES_PER_PIECE: usize = 500;

/// The endgame starts at this many moves to go. There they are a truer measure than distance.
const ENDGAME_MOVES: usize = 14;

/// A move, and what it gains.
#[derive(Clone, Debug)]
pub(crate) struct RatedMove {
    pub mv: Move,
    /// The rows by which it advances; in Capture, the pieces that it takes.
    pub gain: i8,
    /// By how many tenths of a move it seems worse than the best.
    pub tenths_behind: u32,
    /// The player's moves to go after the move. None before the endgame.
    pub to_go: Option<MovesToGo>,
    /// The reply expected from the player who is then to move.
    pub reply: Option<Move>,
}

/// Scores the turns that the player to move could take.
pub(super) struct MoveEvaluator<'a> {
    analyser: &'a Analyser<'a>,
    game: &'a Game,
    budget: SearchBudget,
    mover: Player,
    lookahead: Lookahead<'a>,
    /// None before the endgame.
    endgame_moves: Option<Vec<Move>>,
}

pub(super) struct Evaluation {
    /// In the heuristic's units. Only differences between scores mean anything.
    pub score: i32,
    pub to_go: Option<MovesToGo>,
    reply: Option<CandidateMove>,
}

/// A difference of scores in tenths of a move.
pub(super) fn in_tenths(difference: i32) -> u32 {
    (10 * difference.max(0) + MOVE_VALUE / 2).unsigned_abs() / MOVE_VALUE.unsigned_abs()
}

impl<'a> MoveEvaluator<'a> {
    /// None once the game is over.
    pub(super) fn new(
        analyser: &'a Analyser<'_>,
        game: &'a Game,
        budget: SearchBudget,
    ) -> Option<Self> {
        let mover = game.due()?;
        Some(Self {
            analyser,
            game,
            budget,
            mover,
            lookahead: Lookahead::new(analyser, game, mover),
            endgame_moves: analyser.endgame_moves(game, mover, budget.narrow_beam),
        })
    }

    fn after(&self, mv: &Move) -> Game {
        let mut after = self.game.clone();
        let played = after.play_move(mv);
        debug_assert!(played.is_some());
        after
    }

    /// The moves that deserve a full search.
    pub(super) fn shortlist(&self) -> Vec<Move> {
        let origins = self.game.movable_pieces();
        let mut moves: Vec<Move> = origins
            .flat_map(|origin| self.game.moves_from(origin, MAX_MOVES_PER_PIECE))
            .collect();
        moves.sort_by_cached_key(|mv| {
            let mut after = *self.game.position();
            after.apply(mv);
            let is_on_route = self.endgame_moves.iter().flatten().any(|first| first == mv);
            let (score, _) = self.lookahead.score(&after, SHORTLIST_TURNS);
            Reverse((is_on_route, score, self.game.progress_of(mv)))
        });
        moves.truncate(SHORTLIST_SIZE);
        moves
    }

    pub(super) fn evaluate_move(&self, mv: &Move) -> Evaluation {
        self.evaluate(&self.after(mv))
    }

    /// Scores the turn that leads to `after`.
    pub(super) fn evaluate(&self, after: &Game) -> Evaluation {
        let budget = self.budget;
        let (distance, reply) = self
            .lookahead
            .score(after.position(), budget.lookahead_turns);
        let count = |_| self.analyser.count(after, self.mover, budget.narrow_beam);
        let to_go = self.endgame_moves.as_ref().and_then(count);
        let score = match to_go {
            // The distance gained only breaks ties between equal moves to go.
            Some(count) => {
                (distance / 16).clamp(-MOVE_VALUE / 3, MOVE_VALUE / 3)
                    - MOVE_VALUE * count.moves as i32
            }
            None if self.endgame_moves.is_some() => -MOVE_VALUE * 2 * ENDGAME_MOVES as i32,
            None => distance,
        };
        Evaluation {
            score,
            to_go,
            reply,
        }
    }

    fn rate(&self, mv: Move, evaluation: Evaluation, best: i32) -> RatedMove {
        let after = self.after(&mv);
        let reply = |mv: CandidateMove| after.judge(Some(mv.colour), &[mv.from, mv.to]).ok();
        RatedMove {
            gain: self.game.progress_of(&mv),
            tenths_behind: in_tenths(best - evaluation.score),
            to_go: evaluation.to_go,
            reply: evaluation.reply.and_then(reply),
            mv,
        }
    }
}

impl Analyser<'_> {
    /// The first move of each of a player's routes home, where it is legal. None before the endgame.
    fn endgame_moves(&self, game: &Game, mover: Player, width: usize) -> Option<Vec<Move>> {
        let colours = game.colours_of(mover);
        // Moves to go ignore blockers, so they mislead unless a swap can remove the blockers.
        let is_blocked = game.rules().blocked() != BlockedHome::Swap
            && colours.iter().any(|&own| !game.blockers(own).is_empty());
        let away = |&colour: &_| (game.position().of(colour) - game.home(colour)).len();
        if is_blocked || colours.iter().map(away).sum::<usize>() > ENDGAME_MOVES {
            return None;
        }
        let mut moves_to_go = 0;
        let mut first_moves = Vec::new();
        for &colour in colours {
            let paths = self.route(game, colour, width)?.paths;
            moves_to_go += paths.len();
            let ends = paths.first().map(|path| [path[0], path[path.len() - 1]]);
            first_moves.extend(ends.and_then(|ends| game.judge(None, &ends).ok()));
        }
        (moves_to_go <= ENDGAME_MOVES).then_some(first_moves)
    }

    /// The best moves of a race for the player to move, the best first.
    pub(super) fn best_moves(&self, game: &Game) -> Vec<RatedMove> {
        let Some(evaluator) = MoveEvaluator::new(self, game, self.budget) else {
            return Vec::new();
        };
        let moves = evaluator.shortlist();
        let evaluations = self.parallel_map(&moves, |mv| evaluator.evaluate_move(mv));
        let mut evaluated: Vec<_> = moves.into_iter().zip(evaluations).collect();
        evaluated.sort_by_key(|(_, evaluation)| Reverse(evaluation.score));
        let best = evaluated.first().map_or(0, |(_, first)| first.score);
        let rate = |(mv, evaluation)| evaluator.rate(mv, evaluation, best);
        evaluated.into_iter().map(rate).collect()
    }
}
