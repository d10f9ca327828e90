//! The game itself: the board, the rulings, playing by them, and finding good moves.
//!
//! It never reads or writes a record, and words no message. The only text that it knows is the
//! names of holes, colours and rulings. It uses no other group but `text`.

pub(crate) mod analysis;
pub(crate) mod board;
pub(crate) mod play;
pub(crate) mod rules;
