//! The options that choose how a position is drawn, and where it goes.
