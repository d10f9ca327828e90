//! One turn: a number, a label and a lead-in, any of which may be missing, and then an action.

use super::lead_in::lead_in;
use super::mention::find_move;
use super::slip::slip;
use super::spelt::spelt;
use crate::ccn::diagnostic::wording::text::Slip;
use crate::ccn::notation::grammar;
use crate::ccn::notation::lexer::{after_separator, colon_path, colour_word, hole, round_number};
use crate::ccn::notation::token::{
    Input, NO, Parsed, as_str, at_line_end, blanks, decoration, gap, is_blank, phrase, skip,
    skip_any, undecorated,
};
use crate::ccn::pbem::{Announced, announcement};
use crate::ccn::record::Action;
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::{Colour, HoleName};
use nom::Parser;
use nom::character::complete::char;
use nom::sequence::terminated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label<'a> {
    Colour(Colour),
    /// A colour's name, a player's name, or just a word before a colon.
    Words(&'a str),
}

/// What stands before an action.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Head<'a> {
    pub round: Option<u32>,
    pub label: Option<Label<'a>>,
    pub lead_in: bool,
}

impl Head<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.round.is_none() && self.label.is_none() && !self.lead_in
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    /// The holes have been added to the store.
    Path,
    Pass,
    Resign,
    Broken(Slip),
    /// Nothing like a move follows the head.
    Missing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt<'a> {
    pub head: Head<'a>,
    pub body: Body,
    /// The text from the body on.
    pub at: Input<'a>,
    pub rest: Input<'a>,
}

impl Attempt<'_> {
    /// Its action, where the holes of a path are these of the store.
    pub(crate) fn action(&self, holes: std::ops::Range<usize>) -> Action {
        match self.body {
            Body::Path => Action::Path {
                start: holes.start as u32,
                end: holes.end as u32,
            },
            Body::Pass => Action::Pass,
            Body::Resign => Action::Resign,
            Body::Broken(_) | Body::Missing => Action::Broken,
        }
    }
}

/// What the text round a turn allows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings {
    /// The line is one of turns with no labels, as `1. 3-14 116-105` is.
    pub line_of_turns: bool,
    /// Holes have `index` names.
    pub index: bool,
}

/// Reads a turn as far as the text is one. Holes go to `store`, which the caller cuts back if it refuses the turn.
pub(crate) fn turn<'a>(
    mut at: Input<'a>,
    around: Surroundings,
    store: &mut Vec<HoleName>,
) -> Attempt<'a> {
    let mut head = Head::default();
    let (rest, body) = loop {
        if let Some(rest) = number_or_letter(at, &mut head) {
            at = gap(rest);
        } else if let Ok(found) = action(at, head, around, store) {
            break found;
        } else if let Some((rest, Announced::Resignation)) = announcement(at) {
            head.lead_in = true;
            break (rest, Body::Resign);
        } else if let Some(rest) = spelt_head(at, &mut head) {
            at = gap(rest);
        } else {
            let found = slip(at, !head.is_empty(), around.index);
            break found.map_or((at, Body::Missing), |(rest, slip)| {
                (rest, Body::Broken(slip))
            });
        }
    };
    Attempt {
        head,
        body,
        at,
        rest,
    }
}

/// One more part of a head that can be nothing else: `12.` or `R:`.
fn number_or_letter<'a>(input: Input<'a>, head: &mut Head<'a>) -> Option<Input<'a>> {
    if head.round.is_none()
        && let Ok((rest, round)) = round_number(input)
    {
        head.round = Some(round);
        return Some(rest);
    }
    let letter = terminated(grammar::colour, char(':')).parse(input);
    let (rest, colour) = letter.ok().filter(|_| head.label.is_none())?;
    head.label = Some(Label::Colour(colour));
    Some(rest)
}

/// One more part of a head, in words.
fn spelt_head<'a>(input: Input<'a>, head: &mut Head<'a>) -> Option<Input<'a>> {
    if head.round.is_none()
        && let Ok((rest, round)) = spelt_round_number(input)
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
    let label = colon_label(input).or_else(|_| bare_label(input, head.round.is_some()));
    let (rest, label) = label.ok().filter(|_| head.label.is_none())?;
    head.label = Some(label);
    Some(rest)
}

/// `Round 12`, or a number with only space after it.
fn spelt_round_number(input: Input<'_>) -> Parsed<'_, u32> {
    if let Some(rest) = phrase(input, Role::Round) {
        let (rest, number) = grammar::number(blanks(rest))?;
        return Ok((skip_any(rest, b".:,"), number));
    }
    let (rest, number) = grammar::number(input)?;
    match (rest, decoration(rest)) {
        ([blank, ..], [next, ..]) if is_blank(*blank) && next.is_ascii_alphabetic() => {
            Ok((rest, number))
        }
        _ => Err(NO),
    }
}

fn as_label(words: &str) -> Label<'_> {
    Colour::parse(words)
        .filter(|_| words.len() == 1)
        .map_or(Label::Words(words), Label::Colour)
}

/// The colour and the name in a label such as `Ana (Red)` or `R (Ana)`.
pub(crate) fn colour_and_name(label: &str) -> Option<(Colour, &str)> {
    let (one, other) = label.strip_suffix(')')?.split_once('(')?;
    let either_way = |colour: fn(&str) -> Option<Colour>| {
        [(other, one), (one, other)]
            .into_iter()
            .find_map(|(word, name)| Some((colour(word.trim())?, name.trim())))
    };
    either_way(Colour::parse).or_else(|| either_way(vocabulary::colour))
}

/// `Red :`, `**Ana**:`, `Ana (Red):`.
fn colon_label(input: Input<'_>) -> Parsed<'_, Label<'_>> {
    const LONGEST: usize = 100;
    let end = memchr::memchr3(b':', b'\n', b'{', &input[..input.len().min(LONGEST)]);
    let colon = end.filter(|&end| input[end] == b':').ok_or(NO)?;
    let words = as_str(undecorated(&input[..colon]));
    // In `Ana d6-e7 G: n12-m11` the words before the colon are no label.
    // Nor are they in `Back at 10:30.`
    let is_time = is_time_of_day(&input[colon.saturating_sub(1)..]);
    if words.is_empty() || is_time || find_move(words.as_bytes(), false).is_some() {
        return Err(NO);
    }
    Ok((&input[colon + 1..], as_label(words)))
}

/// `0:30`, from the last digit of the hour on. In `P1:12-14` a path follows the colon.
fn is_time_of_day(input: Input<'_>) -> bool {
    matches!(input, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..])
        && input.get(4) != Some(&b'-')
}

/// `R d6-e7`, `Red - d6-e7`, `Red plays d6-e7`. Without a verb or a number, a colour with no colon needs a path after it.
fn bare_label(input: Input<'_>, numbered: bool) -> Parsed<'_, Label<'_>> {
    let (rest, name) = colour_word(input)?;
    let (label, rest) = (as_label(name), decoration(rest));
    if let Some(after) = phrase(rest, Role::Plays).filter(|after| !at_line_end(blanks(after))) {
        return Ok((after, label));
    } else if numbered && spelt(rest).is_some() {
        return Ok((rest, label));
    }
    let rest = match rest {
        [b'-' | b'.', b' ', rest @ ..] => rest,
        rest => rest,
    };
    let (after, first) = hole(decoration(rest))?;
    if first.has_letter() && (numbered || after_separator(blanks(after)).is_some()) {
        Ok((rest, label))
    } else {
        Err(NO)
    }
}

fn action<'a>(
    input: Input<'a>,
    head: Head<'a>,
    around: Surroundings,
    store: &mut Vec<HoleName>,
) -> Parsed<'a, Body> {
    let introduced = !head.is_empty() || around.line_of_turns;
    if let Ok((rest, names)) = colon_path(input) {
        store.extend(names);
        return Ok((rest, Body::Path));
    } else if let Ok((rest, first)) = hole(input) {
        return match first.has_letter() || introduced {
            true => path(rest, first, store),
            false => Err(NO),
        };
    }
    let found = introduced.then(|| spelt(input)).flatten().ok_or(NO)?;
    // `2. Aufgabe` may be the second task of a list.
    let only_numbered = head.label.is_none() && !head.lead_in && !around.line_of_turns;
    match found.action {
        _ if only_numbered && !found.is_english && !found.in_first_person => Err(NO),
        Action::Pass => Ok((found.rest, Body::Pass)),
        _ => Ok((found.rest, Body::Resign)),
    }
}

/// The rest of a path, after its first hole.
fn path<'a>(mut rest: Input<'a>, first: HoleName, store: &mut Vec<HoleName>) -> Parsed<'a, Body> {
    let start = store.len();
    store.push(first);
    while let Some(after) = after_separator(decoration(rest)) {
        match hole(gap(after)) {
            Ok((after, next)) if next.has_letter() == first.has_letter() => {
                store.push(next);
                rest = after;
            }
            _ if store.len() == start + 1 || dash_opens_comment(rest, after) => break,
            _ => {
                let end = skip(blanks(after), |byte| {
                    byte.is_ascii_alphanumeric() || byte == b'-'
                });
                let slip = match at_line_end(decoration(after)) {
                    true => Slip::Dangling,
                    false => Slip::NotAHole,
                };
                return Ok((end, Body::Broken(slip)));
            }
        }
    }
    if store.len() == start + 1 {
        store.pop();
        return Err(NO);
    }
    Ok((rest, Body::Path))
}

/// Whether the dash between `before` and `after` is punctuation, as in `d6-e7 - your turn`.
fn dash_opens_comment(before: Input<'_>, after: Input<'_>) -> bool {
    let next = decoration(after);
    let set_off =
        (before.starts_with(b" ") && after.starts_with(b" ")) || blanks(before).starts_with(b"--");
    let token = &next[..next.len() - skip(next, |byte| byte.is_ascii_alphanumeric()).len()];
    let like_a_hole =
        token.iter().any(u8::is_ascii_digit) && token.first().is_some_and(u8::is_ascii_alphabetic);
    set_off && !at_line_end(next) && !like_a_hole
}
