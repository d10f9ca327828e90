//! Moves to go, best moves and reviews.
