//! What the game says of a written move: whether it is legal, whose piece it moves, and who plays with whom.

use super::history::History;
use super::written_turn::WrittenTurn;
use crate::ccn::record::{Record, TagKey};
use crate::ccn::replay::Replayer;
use crate::game::board::{Colour, Hole, HoleName};
use crate::game::play::Game;

/// Until this many turns have been played, a move may come from a player who has not been seen yet.
const MOST_PLAYERS: usize = 6;

impl History {
    /// None unless the turn at `index` is recent, and all before it are legal.
    pub(super) fn game_before(&self, index: usize) -> Option<&Game> {
        self.recent(index)?.before.as_ref()
    }

    pub(super) fn game_after(&self, game: &Game, written: WrittenTurn<'_>) -> Option<Game> {
        let mut replayer = self.replayer_at(game);
        replayer.take(written.record, written.turn()).ok()?;
        Some(replayer.game)
    }

    /// Whether `written` would be legal instead of the turn at `index`.
    pub(super) fn accepts_at(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let before = self.game_before(index);
        before.is_some_and(|game| self.game_after(game, written).is_some())
    }

    /// Whether `written` is legal as the next turn.
    pub(super) fn accepts(&self, written: WrittenTurn<'_>) -> bool {
        self.mover_if_legal(written).is_some()
    }

    /// The colour whose turn `written` would be, if it is legal as the next.
    pub(super) fn mover_if_legal(&self, written: WrittenTurn<'_>) -> Option<Colour> {
        let take = |mut replayer: Replayer| replayer.take(written.record, written.turn()).ok();
        let with_other_seats = || {
            let is_inferred = self.record.tags.get(TagKey::Seats).is_none() || self.len() == 0;
            let has_moved = self.owner_of_piece(written).is_some_and(|owner| {
                (0..self.len().min(MOST_PLAYERS)).any(|index| self.mover(index) == Some(owner))
            });
            if !is_inferred || has_moved || self.len() >= MOST_PLAYERS {
                return None;
            }
            let mut longer = Record {
                tags: self.record.tags.clone(),
                ..Record::default()
            };
            (0..self.len()).for_each(|index| longer.line.copy_bare_turn(&self.record.line, index));
            longer
                .line
                .copy_bare_turn(&written.record.line, written.index);
            let mut replayer = Replayer::of(&longer, None)?;
            (replayer.run(&longer, self.len()) == self.len()).then(|| take(replayer))?
        };
        let now = self.game().map(|game| self.replayer_at(game));
        now.and_then(take).or_else(with_other_seats)
    }

    fn hole(&self, name: HoleName) -> Option<Hole> {
        let coords = self.record.tags.coords().unwrap_or_default();
        coords.hole(self.start.as_ref()?.rules().board(), name)
    }

    /// Whether `written` is a bare path, none of whose holes the board has.
    pub(super) fn is_off_board(&self, written: WrittenTurn<'_>) -> bool {
        let path = written.path();
        written.turn().is_bare()
            && !path.is_empty()
            && path.iter().all(|&name| self.hole(name).is_none())
    }

    fn piece_moved(&self, game: Option<&Game>, written: WrittenTurn<'_>) -> Option<Colour> {
        game?
            .position()
            .piece_at(self.hole(*written.path().first()?)?)?
    }

    /// Whose piece stands where `written` starts, or stood there before the last turn.
    pub(super) fn owner_of_piece(&self, written: WrittenTurn<'_>) -> Option<Colour> {
        let earlier = || self.game_before(self.len().checked_sub(1)?);
        let now = self.piece_moved(self.game(), written);
        now.or_else(|| self.piece_moved(earlier(), written))
    }

    /// True also if the colour of the turn at `index` is unknown.
    pub(super) fn may_be_by(&self, index: usize, colour: Colour) -> bool {
        let by = self.mover(index);
        by.is_none() || self.is_same_player(by, Some(colour))
    }

    /// Whether `written` is by the player who took the turn at `index`.
    pub(super) fn is_by_same_player(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let owner = || self.piece_moved(self.game_before(index), written);
        let by = written.turn().by.or_else(owner);
        by.is_some_and(|colour| self.may_be_by(index, colour))
    }

    /// Whether the player of `colour` is to move.
    pub(super) fn is_due(&self, colour: Option<Colour>) -> bool {
        self.is_same_player(colour, self.game().and_then(Game::to_move))
    }

    pub(super) fn is_seated(&self, colour: Colour) -> bool {
        self.start
            .as_ref()
            .is_some_and(|game| game.player_of(colour).is_some())
    }

    pub(super) fn player_count(&self) -> usize {
        self.start.as_ref().map_or(2, |game| game.players().count())
    }

    /// False if either colour is unknown.
    pub(super) fn is_same_player(&self, one: Option<Colour>, other: Option<Colour>) -> bool {
        let player = |colour: Option<Colour>| self.start.as_ref()?.player_of(colour?);
        (one.is_some() && one == other) || (player(one).is_some() && player(one) == player(other))
    }

    pub(super) fn is_same_side(&self, one: Colour, other: Colour) -> bool {
        let side = |colour| self.start.as_ref()?.side_of(colour);
        one == other || (side(one).is_some() && side(one) == side(other))
    }

    /// One colour for each side that has not finished yet.
    pub(super) fn sides_in_play(&self) -> Vec<Colour> {
        let Some(game) = self.game() else {
            return Vec::new();
        };
        let leads_side = |colour: &Colour| {
            game.side_of(*colour).is_some_and(|side| {
                game.place_of(side).is_none() && game.side_colours(side).first() == Some(colour)
            })
        };
        Colour::ALL.into_iter().filter(leads_side).collect()
    }
}
