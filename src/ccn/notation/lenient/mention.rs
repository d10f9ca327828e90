//! Finding a move among words: a path, or a colour's label with `pass` or `resign`.

use super::action_words::action_word;
use crate::ccn::parsers::lexer::{Tolerance, after_separator, colour_word, hole, search};
use crate::ccn::parsers::token::{Input, skip_blanks};
use std::ops::Range;

/// The first move in a text, for deciding how that text is read. With `index`, `R: 3-14` is one too.
pub(crate) fn find_move(input: Input<'_>, index: bool) -> Option<Range<usize>> {
    search(input, Tolerance::Plain, |at| after_labelled_turn(at, index)).next()
}

/// The first move in a text, even one with markup between its holes, for warning that it is not played.
pub(crate) fn find_styled_move(input: Input<'_>, index: bool) -> Option<Range<usize>> {
    let after_turn = |at| after_labelled_turn(at, index);
    search(input, Tolerance::Styled, after_turn).next()
}

fn after_labelled_turn(input: Input<'_>, index: bool) -> Option<Input<'_>> {
    let (rest, _) = colour_word(input).ok()?;
    let action = skip_blanks(rest.strip_prefix(b":")?);
    let after_hole = |at| hole(at).ok().map(|(rest, _)| rest);
    match action_word(action) {
        Some(found) => Some(found.rest),
        None if index => after_hole(after_separator(after_hole(action)?)?),
        None => None,
    }
}
