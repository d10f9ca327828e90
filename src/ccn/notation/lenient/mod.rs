//! Parsers for text as people type it, built on the [lexer](super::lexer) and the [grammar](super::grammar).
//!
//! They read [folded](super::fold) text, and take their words from the vocabulary.

pub(super) mod bracket;
pub(super) mod comment;
pub(super) mod habits;
pub(super) mod index;
mod lead_in;
pub(super) mod mention;
pub(super) mod prose;
pub(super) mod slip;
pub(super) mod spelt;
pub(super) mod turn;
