//! What could be played in place of an illegal turn, and under what it would be legal.

use crate::game::board::{Coords, Hole};
use crate::game::play::Move;
use crate::game::rules::Setting;
use crate::text::list;

pub(crate) enum Advice {
    /// The piece gets there, though by another way.
    OtherWay(Move),
    /// Where the piece can go, the nearest first.
    Targets(Hole, Vec<Hole>),
    /// The piece cannot move. These are the nearest moves of others, or all that there are.
    OtherPieces(Vec<Move>),
    /// There is no need to pass.
    AnyMove(Move),
    /// Each of these makes the game legal so far.
    Rulings(Vec<Setting>),
    Names(Coords),
    /// The first move may be one from the middle of a game.
    Midway,
}

impl Advice {
    pub(crate) fn words(&self, coords: Coords) -> String {
        let (name, spell) = (
            |hole: &Hole| coords.spell(*hole),
            |mv: &Move| coords.spell_path(mv.path()),
        );
        match self {
            Self::OtherWay(mv) => format!(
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
            Self::AnyMove(mv) => format!("{} is legal, for one", spell(mv)),
            Self::Rulings(settings) => format!("legal with {}", list(settings, "or")),
            Self::Names(other) => format!(
                "the moves read well in `{0}` names: add [Coords \"{0}\"] or pass `--coords {0}`",
                other.word()
            ),
            Self::Midway => "this is judged as the game's first move; \
                if it comes later, give the moves before it too"
                .to_owned(),
        }
    }
}
