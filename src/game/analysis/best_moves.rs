//! The best few moves of a position, as `analyse` shows them.

use super::Analyser;
use super::race::MovesToGo;
use super::search::{ComparedTurns, RankedTurn, SearchRequest};
use crate::game::play::{Game, Move};

const MAX_BEST_MOVES: usize = 5;

/// From so many moves to go on, each of the best moves comes with those that it leaves.
const ENDGAME_MOVES: usize = 14;

/// A move, and what it gains.
#[derive(Clone, Debug)]
pub(crate) struct RatedMove {
    pub mv: Move,
    /// The rows by which it advances; in Capture, the pieces that it takes.
    pub gain: i8,
    /// By how many tenths of a move it seems worse than the best; in Capture, of a piece.
    pub tenths_behind: u32,
    /// The player's moves to go after the move. None before the endgame.
    pub to_go: Option<MovesToGo>,
    /// In how many of its own moves the player wins by force, if that is proved.
    pub wins_in: Option<usize>,
    /// The reply expected from the player who is then to move.
    pub reply: Option<Move>,
}

impl Analyser<'_> {
    /// The best moves for the player to move, the best first, and whether Capture's chains were all tried.
    pub(crate) fn best_moves(&self, game: &Game, earlier: &[u64]) -> (Vec<RatedMove>, bool) {
        let request = SearchRequest {
            earlier,
            comparison: Some(ComparedTurns {
                best_turns: MAX_BEST_MOVES,
                required: None,
                beam_width: self.budget.narrow_beam,
            }),
            ..SearchRequest::new(self.budget.nodes)
        };
        let ranking = self.search(game, request);
        let moves: Vec<(&RankedTurn, &Move)> = ranking
            .turns
            .iter()
            .filter_map(|turn| Some((turn, turn.mv.as_ref()?)))
            .collect();
        let count = |now: &Game| self.count(now, game.due()?, self.budget.narrow_beam);
        let is_endgame = !game.is_capture()
            && self.is_near_home(game)
            && count(game).is_some_and(|count| count.moves <= ENDGAME_MOVES);
        let players = game.playing().count();
        let mut rated = self.parallel_map(&moves, |&(turn, mv)| {
            let mut after = game.clone();
            after.play_move(mv);
            let reply = || {
                let request = SearchRequest::new(self.budget.nodes / 100);
                self.search(&after, request).turns.into_iter().next()?.mv
            };
            RatedMove {
                gain: game.progress_of(mv),
                tenths_behind: turn.tenths_behind(moves[0].0, players),
                to_go: turn.to_go.or_else(|| is_endgame.then(|| count(&after))?),
                wins_in: turn.proved_win().map(|turns| turns.div_ceil(players)),
                reply: turn.replies.first().cloned().or_else(reply),
                mv: mv.clone(),
            }
        });
        // Beside a finish, a difference is only an estimate, which must not contradict the order.
        let mut least = 0;
        for rated in &mut rated {
            least = rated.tenths_behind.max(least);
            rated.tenths_behind = least;
        }
        (rated, ranking.tried_all_chains)
    }

    /// Whether the player to move has no piece in a home to wait for, and few pieces to bring there.
    fn is_near_home(&self, game: &Game) -> bool {
        let colours = game.due().map_or(&[][..], |player| game.colours_of(player));
        let holes = colours
            .iter()
            .map(|&colour| game.holes_to_fill(colour).len());
        holes.sum::<usize>() <= ENDGAME_MOVES
            && colours
                .iter()
                .all(|&colour| game.blockers(colour).is_empty())
    }
}
