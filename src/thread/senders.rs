//! Who has been sending each colour's moves.

use crate::board::Colour;
use crate::game::Game;
use crate::message::Author;
use std::sync::Arc;

/// Each colour with whoever first sent a move for it.
#[derive(Default)]
pub(super) struct Senders(Vec<(Colour, Arc<Author>)>);

impl Senders {
    pub(super) fn of(&self, colour: Option<Colour>) -> Option<&Arc<Author>> {
        let found = self.0.iter().find(|sender| Some(sender.0) == colour);
        found.map(|sender| &sender.1)
    }

    pub(super) fn colour_of(&self, author: &Author) -> Option<Colour> {
        let is_author = |sender: &Author| {
            author.id.is_some() && sender.id.is_some() && !sender.differs_from(author)
        };
        self.0
            .iter()
            .find(|sender| is_author(&sender.1))
            .map(|sender| sender.0)
    }

    /// Notes that `author` sends a move for `colour`. Fails with the earlier sender that this goes against.
    pub(super) fn admit(
        &mut self,
        game: &Game,
        colour: Colour,
        author: &Arc<Author>,
    ) -> Result<(), (Colour, Arc<Author>)> {
        if author.id.is_none() {
            return Ok(());
        }
        let clashes = |(theirs, sender): &&(Colour, Arc<Author>)| {
            let same_side = game.side_of(*theirs) == game.side_of(colour);
            let is_partner = same_side && game.player_of(*theirs) != game.player_of(colour);
            !is_partner && same_side == sender.differs_from(author)
        };
        if let Some(earlier) = self.0.iter().find(clashes) {
            return Err(earlier.clone());
        }
        if self.of(Some(colour)).is_none() {
            self.0.push((colour, Arc::clone(author)));
        }
        Ok(())
    }
}
