//! Homes that cannot be filled for rivals' pieces, where no ruling has been chosen.

use super::{Referee, named};
use crate::board::{Colour, HoleSet};
use crate::diagnostic::text::list;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Cause, Game};
use crate::record::Tags;
use crate::rules::Blocked;

pub(super) fn find(tags: &Tags, referee: &Referee) -> Vec<Diagnostic> {
    let game = &referee.game;
    if game.is_over() || game.is_capture() || game.rules().blocked() != Blocked::None {
        return Vec::new();
    }
    let holes = |set: HoleSet| {
        list(
            set.iter(game.rules().board())
                .map(|hole| referee.coords.spell(hole)),
            "and",
        )
    };
    let jam = |colours: &[Colour]| {
        let blockers = colours
            .iter()
            .fold(HoleSet::EMPTY, |all, &colour| all | game.blockers(colour));
        let (who, abandoned) = (named(tags, colours), blockers & resigned_pieces(game));
        let note = if !abandoned.is_empty() {
            let message = format!(
                "{who} can never fill the home: a resigned player's pieces stay at {}",
                holes(abandoned)
            );
            Diagnostic::new(Code::UnfillableHome, message)
                .advise("with `ruling-a` (blocked=fill) those holes count as filled")
        } else if colours.iter().all(|&colour| game.is_home(colour, true)) {
            Diagnostic::new(
                Code::JammedHome,
                format!(
                    "only rivals' pieces at {} keep {who} from finishing",
                    holes(blockers)
                ),
            )
            .advise("with `ruling-a` (blocked=fill) this home counts as full")
        } else {
            return None;
        };
        Some(
            note.advise("with `ruling-b` (blocked=swap) a piece may swap places with a blocker")
                .after_turns(game.turns()),
        )
    };
    game.players()
        .filter(|&player| game.is_playing(player))
        .filter_map(|player| jam(game.colours_of(player)))
        .collect()
}

fn resigned_pieces(game: &Game) -> HoleSet {
    let resigned = game
        .places()
        .iter()
        .filter(|place| place.cause == Cause::Resigned)
        .flat_map(|place| place.colours());
    resigned.fold(HoleSet::EMPTY, |all, &colour| {
        all | game.position().of(colour)
    })
}
