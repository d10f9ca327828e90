//! Counting how often each position has stood, for `repetition=draw`.

use super::{Game, PlaceCause};
use std::sync::Arc;

/// A search tree over the bits of each position's key. Copies of a game share its nodes, so a copy
/// takes constant time however long the game is.
#[derive(Clone, Debug, Default)]
pub(super) struct PositionCounts {
    key: u128,
    count: u8,
    branches: [Option<Arc<Self>>; 4],
}

impl Game {
    pub(crate) fn has_ended_by_repetition(&self) -> bool {
        self.places
            .iter()
            .any(|place| place.cause == PlaceCause::Repetition)
    }

    /// How often the position has stood with this player to move. None under `repetition=allowed`.
    pub(super) fn position_count(&mut self) -> Option<&mut u8> {
        // A verdict depends on it, so the key has twice the bits of the public hash.
        let hash = self.position_hash();
        let key = u128::from(self.position.hash_with(hash)) << 64 | u128::from(hash);
        let mut node = Arc::make_mut(self.position_counts.as_mut()?);
        let mut bits = key;
        while node.key != key {
            let new = || PositionCounts {
                key,
                ..PositionCounts::default()
            };
            let branch = node.branches[bits as usize % 4].get_or_insert_with(|| new().into());
            node = Arc::make_mut(branch);
            bits >>= 2;
        }
        Some(&mut node.count)
    }

    /// Counts the position, and ends the game if it stands for the third time.
    #[cold]
    pub(super) fn count_position(&mut self) {
        if !self.is_over()
            && let Some(count) = self.position_count()
        {
            *count += 1;
            if *count == 3 {
                *count -= 1;
                self.share_place(PlaceCause::Repetition);
            }
        }
    }
}
