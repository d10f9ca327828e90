//! One turn: a number, a label and a lead-in, any of which may be missing, and then an action.

use super::lead_in::{lead_in, server_command};
use super::slip::{Slip, slip};
use super::token::{
    Input, NO, Parsed, at_line_end, blanks, decoration, gap, hole, hyphen, is_one_of, round_number,
    skip, spelt_round_number, text, undecorated, word,
};
use crate::board::{Colour, HoleName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label<'a> {
    Colour(Colour),
    /// A colour's name, a player's name, or just a word before a colon.
    Words(&'a str),
}

/// What stands before an action.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Head<'a> {
    pub round: Option<u32>,
    pub label: Option<Label<'a>>,
    pub lead_in: bool,
}

impl Head<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.round.is_none() && self.label.is_none() && !self.lead_in
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Body {
    /// The holes have been added to the arena.
    Path,
    Pass,
    Resign,
    Broken(Slip),
    /// Nothing like a move follows the head.
    Missing,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt<'a> {
    pub head: Head<'a>,
    pub body: Body,
    /// The text from the body on.
    pub at: Input<'a>,
    pub rest: Input<'a>,
}

/// What the text round a turn allows.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    /// An earlier turn on the line had a number and no label, as in `1. 3-14 116-105`.
    pub numbered_line: bool,
    /// Holes have `index` names.
    pub index: bool,
}

/// Reads a turn as far as the text is one. Holes go to `arena`, which the caller cuts back if it refuses the turn.
pub(super) fn turn<'a>(
    input: Input<'a>,
    setting: Setting,
    arena: &mut Vec<HoleName>,
) -> Attempt<'a> {
    finish(
        begin(input, Head::default(), setting, arena),
        setting,
        arena,
    )
}

/// Reads on from `head`, as far as a number, a colour's letter and an action go.
#[inline(always)]
pub(super) fn begin<'a>(
    mut at: Input<'a>,
    mut head: Head<'a>,
    setting: Setting,
    arena: &mut Vec<HoleName>,
) -> Attempt<'a> {
    if head.round.is_none()
        && let Ok((rest, round)) = round_number(at)
    {
        head.round = Some(round);
        at = gap(rest);
    }
    if head.label.is_none()
        && let Ok((rest, colour)) = letter_label(at)
    {
        head.label = Some(Label::Colour(colour));
        at = gap(rest);
    }
    let introduced = !head.is_empty() || setting.numbered_line;
    let (rest, body) = action(at, introduced, arena).unwrap_or((at, Body::Missing));
    Attempt {
        head,
        body,
        at,
        rest,
    }
}

/// Carries on an attempt that has met no action yet, through every other form of head.
pub(super) fn finish<'a>(
    mut attempt: Attempt<'a>,
    setting: Setting,
    arena: &mut Vec<HoleName>,
) -> Attempt<'a> {
    while attempt.body == Body::Missing {
        let Attempt { mut head, at, .. } = attempt;
        if let Some((rest, true)) = server_command(at) {
            return Attempt {
                head: Head {
                    lead_in: true,
                    ..head
                },
                body: Body::Resign,
                at,
                rest,
            };
        } else if let Some(rest) = head_part(at, &mut head) {
            attempt = begin(gap(rest), head, setting, arena);
        } else if let Ok((rest, slip)) = slip(at, !head.is_empty(), setting.index) {
            return Attempt {
                body: Body::Broken(slip),
                rest,
                ..attempt
            };
        } else {
            break;
        }
    }
    attempt
}

/// One more part of a head, in any but its canonical spelling.
#[cold]
fn head_part<'a>(input: Input<'a>, head: &mut Head<'a>) -> Option<Input<'a>> {
    if head.round.is_none()
        && let Ok((rest, round)) = round_number(input).or_else(|_| spelt_round_number(input))
    {
        head.round = Some(round);
        return Some(rest);
    }
    if !head.lead_in
        && let Ok((rest, ())) = lead_in(input)
    {
        head.lead_in = true;
        return Some(rest);
    }
    if head.label.is_none() {
        let (rest, label) = colon_label(input)
            .or_else(|_| bare_label(input, head.round.is_some()))
            .ok()?;
        head.label = Some(label);
        return Some(rest);
    }
    None
}

/// `R:`.
#[inline]
fn letter_label(input: Input<'_>) -> Parsed<'_, Colour> {
    match input {
        [letter, b':', rest @ ..] => Ok((rest, Colour::from_letter(*letter).ok_or(NO)?)),
        _ => Err(NO),
    }
}

fn as_label(words: &str) -> Label<'_> {
    Colour::parse(words)
        .filter(|_| words.len() == 1)
        .map_or(Label::Words(words), Label::Colour)
}

/// The colour and the name in a label such as `Ana (Red)` or `R (Ana)`.
pub(super) fn colour_and_name(label: &str) -> Option<(Colour, &str)> {
    let (one, other) = label.strip_suffix(')')?.split_once('(')?;
    [(other, one), (one, other)]
        .into_iter()
        .find_map(|(colour, name)| Some((Colour::parse(colour.trim())?, name.trim())))
}

/// `Red :`, `**Ana**:`, `Ana (Red):`.
fn colon_label(input: Input<'_>) -> Parsed<'_, Label<'_>> {
    const LONGEST: usize = 100;
    let end = memchr::memchr3(b':', b'\n', b'{', &input[..input.len().min(LONGEST)]);
    let colon = end.filter(|&end| input[end] == b':').ok_or(NO)?;
    let words = text(undecorated(&input[..colon]));
    // In `Ana d6-e7 G: n12-m11` the words before the colon are no label.
    if words.is_empty() || super::prose::find_move(words.as_bytes(), false).is_some() {
        return Err(NO);
    }
    Ok((&input[colon + 1..], as_label(words)))
}

/// `R d6-e7`, `Red - d6-e7`, `Red plays d6-e7`. Without a verb or a number, a colour with no colon needs a path after it.
fn bare_label(input: Input<'_>, numbered: bool) -> Parsed<'_, Label<'_>> {
    let (rest, name) = word(input)?;
    Colour::parse(name).ok_or(NO)?;
    let rest = match (decoration(rest), word(decoration(rest))) {
        ([b'-' | b'.', b' ', rest @ ..], _) => rest,
        (_, Ok((rest, verb)))
            if is_one_of(verb, &["plays", "moves"]) && !at_line_end(blanks(rest)) =>
        {
            return Ok((rest, as_label(name)));
        }
        (rest, Ok((_, verb))) if numbered && spelt_action(verb).is_some() => {
            return Ok((rest, as_label(name)));
        }
        (rest, _) => rest,
    };
    let (after, first) = hole(decoration(rest))?;
    if first.has_letter() && (numbered || hyphen(blanks(after)).is_ok()) {
        Ok((rest, as_label(name)))
    } else {
        Err(NO)
    }
}

fn spelt_action(word: &str) -> Option<Body> {
    [
        (["pass", "passes"], Body::Pass),
        (["resign", "resigns"], Body::Resign),
    ]
    .into_iter()
    .find(|(words, _)| is_one_of(word, words))
    .map(|(_, body)| body)
}

#[inline(always)]
fn action<'a>(input: Input<'a>, introduced: bool, arena: &mut Vec<HoleName>) -> Parsed<'a, Body> {
    if let Ok((rest, first)) = hole(input) {
        return if first.has_letter() || introduced {
            path(rest, first, arena)
        } else {
            Err(NO)
        };
    }
    let (length, body) = spelt_turn(input).filter(|_| introduced).ok_or(NO)?;
    Ok((&input[length as usize..], body))
}

/// The length of `pass` or `I resign`, and which it is.
#[cold]
fn spelt_turn(input: Input<'_>) -> Option<(u32, Body)> {
    let (rest, verb) = match word(input).ok()? {
        (rest, "I") => word(blanks(rest)).ok()?,
        first => first,
    };
    Some(((input.len() - rest.len()) as u32, spelt_action(verb)?))
}

/// The rest of a path, after its first hole.
#[inline(always)]
fn path<'a>(mut rest: Input<'a>, first: HoleName, arena: &mut Vec<HoleName>) -> Parsed<'a, Body> {
    let (start, is_alike) = (arena.len(), |next: HoleName| {
        next.has_letter() == first.has_letter()
    });
    arena.push(first);
    loop {
        while let [b'-', after @ ..] = rest
            && let Ok((after, next)) = hole(after)
            && is_alike(next)
        {
            arena.push(next);
            rest = after;
        }
        let Some(after) = (!at_line_end(rest)).then(|| loose_hyphen(rest)).flatten() else {
            break;
        };
        match hole(gap(after)) {
            Ok((after, next)) if is_alike(next) => {
                arena.push(next);
                rest = after;
            }
            _ if arena.len() == start + 1 || dash_opens_comment(rest, after) => break,
            _ => {
                let end = skip(blanks(after), |byte| {
                    byte.is_ascii_alphanumeric() || byte == b'-'
                });
                let slip = if at_line_end(decoration(after)) {
                    Slip::Dangling
                } else {
                    Slip::NotAHole
                };
                return Ok((end, Body::Broken(slip)));
            }
        }
    }
    if arena.len() == start + 1 {
        arena.pop();
        return Err(NO);
    }
    Ok((rest, Body::Path))
}

#[cold]
fn loose_hyphen(input: Input<'_>) -> Option<Input<'_>> {
    Some(hyphen(decoration(input)).ok()?.0)
}

/// Whether the dash between `before` and `after` is punctuation, as in `d6-e7 - your turn`.
#[cold]
fn dash_opens_comment(before: Input<'_>, after: Input<'_>) -> bool {
    let next = decoration(after);
    let set_off =
        (before.starts_with(b" ") && after.starts_with(b" ")) || blanks(before).starts_with(b"--");
    let token = &next[..next.len() - skip(next, |byte| byte.is_ascii_alphanumeric()).len()];
    let like_a_hole =
        token.iter().any(u8::is_ascii_digit) && token.first().is_some_and(u8::is_ascii_alphabetic);
    set_off && !at_line_end(next) && !like_a_hole
}
