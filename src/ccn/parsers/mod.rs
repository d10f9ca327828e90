//! Parsers of small pieces of text, which every reader shares: the canonical grammar, the move lexer
//! and BBCode. They keep no state and report no fault.

pub(crate) mod bbcode;
pub(crate) mod fold;
pub(super) mod grammar;
pub(crate) mod lexer;
pub(crate) mod paths;
pub(super) mod token;
