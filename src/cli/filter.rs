//! The options that choose among games.
