//! Moves to go, the best moves, and where a game was lost.
