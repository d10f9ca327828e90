//! Help for an illegal turn: what could be played instead, or which settings would make it legal.

use crate::game::board::{Coords, Hole};
use crate::game::play::Move;
use crate::game::rules::Setting;
use crate::text::list;

pub(crate) enum Advice {
    /// The piece can reach its target by this route.
    OtherRoute(Move),
    /// Where the piece can go, the nearest first.
    Targets(Hole, Vec<Hole>),
    /// The piece cannot move. These are the nearest moves of other pieces.
    OtherPieces(Vec<Move>),
    /// An example of a legal move, for a player who passed.
    ExampleMove(Move),
    /// Each of these makes the game legal so far.
    Rulings(Vec<Setting>),
    /// The moves are legal in these coordinates.
    OtherCoords(Coords),
    /// The first move may be one from the middle of a game.
    EarlierMovesMissing,
}

impl Advice {
    pub(crate) fn help_text(&self, coords: Coords) -> String {
        let name = |hole: &Hole| coords.spell(*hole);
        let spell = |mv: &Move| coords.spell_path(mv.path());
        match self {
            Self::OtherRoute(mv) => format!(
                "the piece at {} can reach {} by {}",
                name(&mv.start()),
                name(&mv.end()),
                spell(mv)
            ),
            Self::Targets(origin, ends) => {
                let more = if ends.len() > 4 { ", among others" } else { "" };
                let ends = list(ends.iter().take(4).map(name), "or");
                format!("the piece at {} can reach {ends}{more}", name(origin))
            }
            Self::OtherPieces(moves) => match &moves[..] {
                [] => "there is no legal move, so the turn is `pass`".to_owned(),
                [only] => format!("the only legal move is {}", spell(only)),
                _ => format!(
                    "the nearest legal moves are {}",
                    list(moves.iter().map(spell), "and")
                ),
            },
            Self::ExampleMove(mv) => format!("{} is legal, for one", spell(mv)),
            Self::Rulings(settings) => format!("legal with {}", list(settings, "or")),
            Self::OtherCoords(other) => format!(
                "the moves read well in `{0}` names: add [Coords \"{0}\"] or pass `--coords {0}`",
                other.word()
            ),
            Self::EarlierMovesMissing => "this is judged as the game's first move; \
                if it comes later, give the moves before it too"
                .to_owned(),
        }
    }
}
