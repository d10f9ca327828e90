//! Chinese checkers by notation.
mod board;
mod game;
mod rules;
