//! Homes that cannot be filled as things stand, or ever.

use super::Replayer;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::ending::HomeFault;
use crate::ccn::record::Tags;
use crate::game::board::HoleSet;
use crate::game::rules::BlockedHome;

pub(super) fn find(tags: &Tags, replayer: &Replayer) -> Vec<Diagnostic> {
    let game = &replayer.game;
    if game.is_over() || game.is_capture() {
        return Vec::new();
    }
    let unfillable = game.unfillable_homes();
    let fault = |player| {
        let colours = game.colours_of(player);
        if let Some(found) = unfillable
            .iter()
            .find(|home| colours.contains(&home.colour))
        {
            return Some(HomeFault::Unfillable(colours, found.clone()));
        }
        let is_blocked = game.rules().blocked() == BlockedHome::None
            && colours.iter().all(|&colour| game.is_home(colour, true));
        let blockers = || {
            colours
                .iter()
                .map(|&colour| game.blockers(colour))
                .collect::<HoleSet>()
        };
        is_blocked.then(|| HomeFault::Jammed(colours, blockers()))
    };
    game.players()
        .filter(|&player| game.is_playing(player))
        .filter_map(fault)
        .map(|fault| fault.in_game(game, tags.names(), replayer.coords))
        .map(|note| note.after_turns(game.turns()))
        .collect()
}
