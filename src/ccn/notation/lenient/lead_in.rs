//! Words that announce a move: `My move:`, `I play`, or a command for Richard's PBeM server.

use crate::ccn::parsers::lexer::Tolerance;
use crate::ccn::parsers::token::{
    Input, after_phrase, skip, skip_any, skip_blanks, skip_markup, starts_with_letter,
};
use crate::ccn::pbem::{Instruction, leading_command};
use crate::ccn::vocabulary::Role;

/// The text after the lead-in that `input` starts with.
pub(super) fn after_lead_in<'a>(input: Input<'a>) -> Option<Input<'a>> {
    if let Some((rest, Instruction::Play)) = leading_command(skip_markup(input)) {
        return Some(rest);
    }
    let after_filler = |rest: &Input<'a>| Some(skip_any(after_phrase(rest, Role::Filler)?, b","));
    let rest = std::iter::successors(Some(input), after_filler)
        .take(5)
        .find_map(|at| {
            after_phrase(at, Role::LeadIn)
                .or_else(|| after_move_label(at))
                .or_else(|| after_assent(at))
        })?;
    Some(match skip_markup(rest) {
        [b'-', b'-', b' ', rest @ ..] | [b'-', b' ', rest @ ..] => rest,
        rest => skip_any(rest, b":.,"),
    })
}

/// `Move:`, `Turn 12:`.
fn after_move_label(input: Input<'_>) -> Option<Input<'_>> {
    let rest = skip(skip_blanks(after_phrase(input, Role::MoveLabel)?), |byte| {
        byte.is_ascii_digit()
    });
    rest.starts_with(b":").then_some(rest)
}

/// `OK` before a path, unless the sentence goes on after the path or is a question.
fn after_assent(input: Input<'_>) -> Option<Input<'_>> {
    let rest = skip_markup(skip_any(after_phrase(input, Role::Assent)?, b",.!"));
    let after = skip_markup(Tolerance::Plain.after_path(rest)?);
    let is_plain = !after.starts_with(b"?") && !starts_with_letter(after);
    (is_plain || after_phrase(after, Role::LeadOut).is_some()).then_some(rest)
}
