//! Choosing a move on the board. The prompt's text says what has been chosen so far, typed or not.

use crate::game::board::{Hole, HoleName};
use crate::game::play::{Game, Move};
use crate::text::join;
use crate::write::actions::legal_moves::LegalMoveList;
use crate::write::actions::live_game::LiveGame;

/// Swaps can give a great many routes to one target. The shortest are offered.
const MAX_ROUTES: usize = 8;

/// A hole that can be chosen next.
pub(super) struct Choice {
    pub hole: Hole,
    /// The prompt after it has been chosen. Unless that is empty or ends in a hyphen, it is a whole move.
    pub prompt: String,
}

#[derive(Default)]
pub(super) struct PartialMove {
    /// The chosen piece, and in Capture its landings so far. Empty while a piece is to be chosen.
    pub path: Vec<Hole>,
    /// The one to start from is first. Several may have one hole, if swaps make them differ.
    pub choices: Vec<Choice>,
    /// In Capture, the board after those landings.
    pub game: Option<Game>,
}

impl Choice {
    pub(super) fn is_whole_move(&self) -> bool {
        !self.prompt.is_empty() && !self.prompt.ends_with('-')
    }
}

impl PartialMove {
    pub(super) fn new(live: &LiveGame, prompt: &str) -> Self {
        let (game, coords) = (live.game(), live.coords());
        if live.is_computers_turn() || game.is_over() {
            return Self::default();
        }
        let typed = leading_holes(live, prompt);
        let is_movable = |&&hole: &&Hole| game.movable_pieces().any(|own| own == hole);
        let mut chosen = match typed.first().filter(is_movable) {
            None => return Self::of_pieces(live),
            Some(_) if game.is_capture() => Self::of_chain(live, &typed),
            Some(&piece) => Self::of_targets(live, piece),
        };
        // Choosing the piece again puts it down, or ends its chain.
        chosen.choices.push(Choice {
            hole: chosen.end(),
            prompt: match &chosen.path[..] {
                [_] => String::new(),
                chain => coords.spell_path(chain),
            },
        });
        chosen
    }

    /// Whether more text starts with a piece that could be chosen, so that it is no landing of this move.
    pub(super) fn starts_anew(&self, live: &LiveGame, text: &str) -> bool {
        let mut pieces = self.game.as_ref().unwrap_or(live.game()).movable_pieces();
        let first = leading_holes(live, text).first().copied();
        pieces.any(|own| Some(own) == first)
    }

    /// Where the chosen piece now stands.
    fn end(&self) -> Hole {
        self.path[self.path.len() - 1]
    }

    /// Each once, the farthest advance first.
    pub(super) fn targets(&self) -> Vec<Hole> {
        let holes = self.choices.iter().map(|choice| choice.hole);
        let is_target = |hole: &Hole| self.path.last().is_some_and(|end| end != hole);
        let mut targets: Vec<Hole> = holes.filter(is_target).collect();
        targets.dedup();
        targets
    }

    /// The indices of the choices at a hole.
    pub(super) fn choices_at(&self, hole: Hole) -> Vec<usize> {
        let indices = 0..self.choices.len();
        indices
            .filter(|&index| self.choices[index].hole == hole)
            .collect()
    }

    fn of_pieces(live: &LiveGame) -> Self {
        let mut pieces = LegalMoveList::new(live.game(), live.coords(), None).pieces();
        pieces.sort_by_key(|&hole| hole.distance(hole.board().centre()));
        let choice = |hole| Choice {
            hole,
            prompt: live.coords().spell(hole) + "-",
        };
        Self {
            choices: pieces.into_iter().map(choice).collect(),
            ..Self::default()
        }
    }

    fn of_targets(live: &LiveGame, piece: Hole) -> Self {
        let legal = LegalMoveList::new(live.game(), live.coords(), Some(piece));
        let moves: Vec<_> = legal.moves().collect();
        let by_target = moves.chunk_by(|one, other| one.end() == other.end());
        let choice = |mv: &&Move| Choice {
            hole: mv.end(),
            prompt: live.spell(Some(mv)),
        };
        let routes = by_target.flat_map(|routes| routes.iter().take(MAX_ROUTES));
        Self {
            path: vec![piece],
            choices: routes.map(choice).collect(),
            game: None,
        }
    }

    fn of_chain(live: &LiveGame, typed: &[Hole]) -> Self {
        let chain = live.game().chain_so_far(typed[0], &typed[1..]);
        let choice = |&hole: &Hole| {
            let names = live
                .coords()
                .names(&[&chain.path[..], &[hole]].concat(), false)?;
            let prompt = join(names, "-") + "-";
            Some(Choice { hole, prompt })
        };
        Self {
            choices: chain.landings.iter().filter_map(choice).collect(),
            path: chain.path,
            game: Some(chain.game),
        }
    }
}

fn leading_holes(live: &LiveGame, text: &str) -> Vec<Hole> {
    let words = text.split(['-', ' ']).filter(|word| !word.is_empty());
    let names: Vec<HoleName> = words.map_while(HoleName::parse).collect();
    live.coords().holes(live.game().rules().board(), &names)
}
