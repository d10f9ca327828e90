//! Parsers for text as people type it, built on the lexer and the grammar in `parsers`.
//!
//! They read folded text, and take their words from the vocabulary.

pub(super) mod action_words;
pub(super) mod bracketed_tag;
pub(super) mod broken_move;
pub(super) mod comment;
pub(super) mod index_paths;
mod lead_in;
pub(super) mod mention;
pub(super) mod other_games;
pub(super) mod prose;
pub(super) mod sentence;
pub(super) mod turn;
