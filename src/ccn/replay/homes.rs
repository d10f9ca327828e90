//! Homes that cannot be filled as things stand, or ever.

use super::Replayer;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::ending::HomeFault;
use crate::ccn::record::Tags;
use crate::game::play::UnfillableHome;
use crate::game::rules::BlockedHome;

pub(super) fn find(tags: &Tags, replayer: &Replayer) -> Vec<Diagnostic> {
    let game = &replayer.game;
    if game.is_over() || game.is_capture() {
        return Vec::new();
    }
    let unfillable = game.unfillable_homes();
    let fault = |player| {
        let colours = game.colours_of(player);
        let is_own = |home: &&UnfillableHome| colours.contains(&home.colour);
        if let Some(found) = unfillable.iter().find(is_own) {
            return Some(HomeFault::Unfillable(colours, found.clone()));
        }
        let is_blocked = game.rules().blocked() == BlockedHome::None
            && colours.iter().all(|&colour| game.is_home(colour, true));
        let blockers = colours.iter().map(|&colour| game.blockers(colour));
        is_blocked.then(|| HomeFault::Jammed(colours, blockers.collect()))
    };
    game.players()
        .filter(|&player| game.is_playing(player))
        .filter_map(fault)
        .map(|fault| fault.in_game(game, tags.names(), replayer.coords))
        .map(|note| note.after_turns(game.turns()))
        .collect()
}
