//! The rules of the game.

mod naive_judge;
