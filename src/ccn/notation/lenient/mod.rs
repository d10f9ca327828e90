//! Parsers for text as people type it, built on the [lexer](super::lexer) and the [grammar](super::grammar).
//!
//! They read [folded](super::fold) text, and take their words from the vocabulary.

pub(super) mod action_words;
pub(super) mod bracketed_tag;
pub(super) mod broken_move;
pub(super) mod comment;
pub(super) mod index_paths;
mod lead_in;
pub(super) mod mention;
pub(super) mod other_games;
pub(super) mod prose;
pub(super) mod turn;
