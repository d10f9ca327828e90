//! Words that announce a move: `My move:`, `I play`, or a command for Richard's PBeM server.

use crate::ccn::notation::lexer::Tolerance;
use crate::ccn::notation::token::{
    Input, NO, Parsed, blanks, decoration, phrase, skip, skip_any, starts_with_letter,
};
use crate::ccn::pbem::{Announced, announcement};
use crate::ccn::vocabulary::Role;

pub(super) fn lead_in(input: Input<'_>) -> Parsed<'_, ()> {
    if let Some((rest, Announced::Move)) = announcement(decoration(input)) {
        return Ok((rest, ()));
    }
    let after_filler = |rest: &Input<'_>| {
        let after = skip(phrase(rest, Role::Filler)?, |byte| byte == b',');
        Some(&input[input.len() - after.len()..])
    };
    let rest = std::iter::successors(Some(input), after_filler)
        .take(5)
        .find_map(|at| {
            phrase(at, Role::LeadIn)
                .or_else(|| heading(at))
                .or_else(|| assent(at))
        })
        .ok_or(NO)?;
    let rest = match decoration(rest) {
        [b'-', b'-', b' ', rest @ ..] | [b'-', b' ', rest @ ..] => rest,
        rest => skip_any(rest, b":.,"),
    };
    Ok((rest, ()))
}

/// `Move:`, `Turn 12:`.
fn heading(input: Input<'_>) -> Option<Input<'_>> {
    let rest = skip(blanks(phrase(input, Role::Heading)?), |byte| {
        byte.is_ascii_digit()
    });
    rest.starts_with(b":").then_some(rest)
}

/// `OK`, before a path about which nothing more is said.
fn assent(input: Input<'_>) -> Option<Input<'_>> {
    let rest = decoration(skip_any(phrase(input, Role::Assent)?, b",.!"));
    let after = decoration(Tolerance::Plain.after_path(rest)?);
    let is_plain = !after.starts_with(b"?") && !starts_with_letter(after);
    (is_plain || phrase(after, Role::LeadOut).is_some()).then_some(rest)
}
