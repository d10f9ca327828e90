//! One turn: a number, a label and a lead-in, any of which may be missing, and then an action.

use super::action_words::{ActionWord, action_word};
use super::broken_move::classify;
use super::lead_in::after_lead_in;
use super::mention::find_move;
use super::other_games::glyph;
use super::sentence::ends_sentence;
use crate::ccn::diagnostic::wording::text::MoveTypo;
use crate::ccn::parsers::grammar;
use crate::ccn::parsers::lexer::{
    Tolerance, after_separator, colon_path, colour_word, hole, round_number,
};
use crate::ccn::parsers::paths::leading_path;
use crate::ccn::parsers::token::{
    Input, NO_MATCH, Parsed, after_phrase, as_str, at_line_end, consumed, is_blank, skip, skip_any,
    skip_blanks, skip_markup, skip_wrapping, trim_markup_end,
};
use crate::ccn::pbem::{Instruction, leading_command};
use crate::ccn::record::Action;
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::{Colour, HoleName};
use nom::Parser;
use nom::character::complete::char;
use nom::sequence::terminated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnLabel<'a> {
    Colour(Colour),
    /// A colour's name, a player's name, or just a word before a colon.
    Words(&'a str),
}

/// What stands before an action.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TurnPrefix<'a> {
    pub round: Option<u32>,
    pub label: Option<TurnLabel<'a>>,
    pub lead_in: bool,
}

impl TurnPrefix<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.round.is_none() && self.label.is_none() && !self.lead_in
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnBody {
    /// The holes have been added to the store.
    Path,
    Pass,
    Resign,
    Broken(MoveTypo),
    /// Nothing like a move follows the prefix.
    Missing,
}

/// What was read of a turn, before the scanner decides whether it is one or is prose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParsedTurn<'a> {
    pub prefix: TurnPrefix<'a>,
    pub body: TurnBody,
    /// The text from the start of the body.
    pub body_start: Input<'a>,
    pub rest: Input<'a>,
}

impl ParsedTurn<'_> {
    /// The action. `holes` is where the holes of a path stand in the store.
    pub(crate) fn action(&self, holes: std::ops::Range<usize>) -> Action {
        match self.body {
            TurnBody::Path => Action::Path {
                start: holes.start as u32,
                end: holes.end as u32,
            },
            TurnBody::Pass => Action::Pass,
            TurnBody::Resign => Action::Resign,
            TurnBody::Broken(_) | TurnBody::Missing => Action::Broken,
        }
    }
}

/// What is known of the text round a turn, and changes how the turn is read.
#[derive(Clone, Copy, Default)]
pub(crate) struct TurnSurroundings {
    /// The line holds turns with no labels, as `1. 3-14 116-105` does.
    pub line_of_turns: bool,
    /// Holes have `index` names.
    pub index: bool,
    pub kind: TextKind,
}

impl TurnSurroundings {
    pub(crate) fn is_message(self) -> bool {
        self.kind != TextKind::Record
    }
}

/// What a text is. A message may spell a move in any way, and its prose is never an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TextKind {
    #[default]
    Record,
    Message,
    /// Many people's messages with no marks between them, so that nothing runs on for long.
    Page,
}

/// Reads as much of a turn as there is. Holes are appended to `store`, which the caller truncates if it
/// refuses the turn.
pub(crate) fn parse_turn<'a>(
    mut at: Input<'a>,
    surroundings: TurnSurroundings,
    store: &mut Vec<HoleName>,
) -> ParsedTurn<'a> {
    let mut prefix = TurnPrefix::default();
    // On a page, a number or a name above a move belongs to the forum.
    let skip_gap = match surroundings.kind {
        TextKind::Page => skip_markup,
        _ => skip_wrapping,
    };
    let (rest, body) = loop {
        if let Some(rest) = read_number_or_letter(at, &mut prefix) {
            at = skip_gap(rest);
        } else if let Ok(found) = action(at, prefix, surroundings, store) {
            break found;
        } else if let Some((rest, Instruction::Resign)) = leading_command(at) {
            prefix.lead_in = true;
            break (rest, TurnBody::Resign);
        } else if let Some(rest) = read_prefix_words(at, &mut prefix) {
            at = skip_gap(rest);
        } else {
            let found = classify(at, !prefix.is_empty(), surroundings.index);
            break found.map_or((at, TurnBody::Missing), |(rest, typo)| {
                (rest, TurnBody::Broken(typo))
            });
        }
    };
    ParsedTurn {
        prefix,
        body,
        body_start: at,
        rest,
    }
}

/// Reads `12.` or `R:` into `prefix`. These can be nothing else, so they are tried first.
fn read_number_or_letter<'a>(input: Input<'a>, prefix: &mut TurnPrefix<'a>) -> Option<Input<'a>> {
    if prefix.round.is_none()
        && let Ok((rest, round)) = round_number(input)
    {
        prefix.round = Some(round);
        return Some(rest);
    }
    let letter = terminated(grammar::colour, char(':')).parse(input);
    let (rest, colour) = letter.ok().filter(|_| prefix.label.is_none())?;
    prefix.label = Some(TurnLabel::Colour(colour));
    Some(rest)
}

/// Reads a round number, a lead-in or a label in words into `prefix`.
fn read_prefix_words<'a>(input: Input<'a>, prefix: &mut TurnPrefix<'a>) -> Option<Input<'a>> {
    if prefix.round.is_none()
        && let Ok((rest, round)) = worded_round_number(input)
    {
        prefix.round = Some(round);
        return Some(rest);
    }
    if !prefix.lead_in
        && let Some(rest) = after_lead_in(input)
    {
        prefix.lead_in = true;
        return Some(rest);
    }
    let label = colon_label(input).or_else(|_| label_without_colon(input, prefix.round.is_some()));
    let (rest, label) = label.ok().filter(|_| prefix.label.is_none())?;
    prefix.label = Some(label);
    Some(rest)
}

/// `Round 12`, or a number with only space after it.
fn worded_round_number(input: Input<'_>) -> Parsed<'_, u32> {
    if let Some(rest) = after_phrase(input, Role::Round) {
        let (rest, number) = grammar::number(skip_blanks(rest))?;
        return Ok((skip_any(rest, b".:,"), number));
    }
    let (rest, number) = grammar::number(input)?;
    match (rest, skip_markup(rest)) {
        ([blank, ..], [next, ..]) if is_blank(*blank) && next.is_ascii_alphabetic() => {
            Ok((rest, number))
        }
        _ => Err(NO_MATCH),
    }
}

fn as_label(words: &str) -> TurnLabel<'_> {
    Colour::parse(words)
        .filter(|_| words.len() == 1)
        .map_or(TurnLabel::Words(words), TurnLabel::Colour)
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
fn colon_label(input: Input<'_>) -> Parsed<'_, TurnLabel<'_>> {
    const LONGEST: usize = 100;
    let end = memchr::memchr3(b':', b'\n', b'{', &input[..input.len().min(LONGEST)]);
    let colon = end.filter(|&end| input[end] == b':').ok_or(NO_MATCH)?;
    let words = as_str(trim_markup_end(&input[..colon]));
    // In `Ana d6-e7 G: n12-m11` the words before the colon are no label.
    // Nor are they in `Back at 10:30.`
    let is_time = is_time_of_day(&input[colon.saturating_sub(1)..]);
    if words.is_empty() || is_time || find_move(words.as_bytes(), false).is_some() {
        return Err(NO_MATCH);
    }
    Ok((&input[colon + 1..], as_label(words)))
}

/// `0:30`, from the last digit of the hour on. In `P1:12-14` a path follows the colon.
fn is_time_of_day(input: Input<'_>) -> bool {
    matches!(input, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..])
        && input.get(4) != Some(&b'-')
}

/// `R d6-e7`, `Red - d6-e7`, `Red plays d6-e7`. Without a verb or a number, a colour with no colon needs a path after it.
fn label_without_colon(input: Input<'_>, numbered: bool) -> Parsed<'_, TurnLabel<'_>> {
    let (rest, name) = colour_word(input)?;
    let label = as_label(name);
    let rest = skip_markup(rest);
    if let Some(after) =
        after_phrase(rest, Role::Plays).filter(|after| !at_line_end(skip_blanks(after)))
    {
        return Ok((after, label));
    } else if numbered && action_word(rest).is_some() {
        return Ok((rest, label));
    }
    let rest = match rest {
        [b'-' | b'.', b' ', rest @ ..] => rest,
        rest => rest,
    };
    let (after, first) = hole(skip_markup(rest))?;
    if first.has_letter() && (numbered || after_separator(skip_blanks(after)).is_some()) {
        Ok((rest, label))
    } else {
        Err(NO_MATCH)
    }
}

fn action<'a>(
    input: Input<'a>,
    prefix: TurnPrefix<'a>,
    surroundings: TurnSurroundings,
    store: &mut Vec<HoleName>,
) -> Parsed<'a, TurnBody> {
    let introduced = !prefix.is_empty() || surroundings.line_of_turns;
    if surroundings.is_message()
        && let Some((rest, names)) = loosely_spelt_path(input)
    {
        store.extend(names);
        return Ok((rest, TurnBody::Path));
    } else if let Ok((rest, names)) = colon_path(input) {
        store.extend(names);
        return Ok((rest, TurnBody::Path));
    } else if let Ok((rest, first)) = hole(input) {
        return match first.has_letter() || introduced {
            true => rest_of_path(rest, first, store),
            false => Err(NO_MATCH),
        };
    }
    let may_stand_alone = |found: &ActionWord<'_>| {
        surroundings.is_message() && found.in_first_person && ends_sentence(found.rest)
    };
    let found = (introduced || surroundings.is_message())
        .then(|| action_word(input))
        .flatten()
        .filter(|found| introduced || may_stand_alone(found))
        .ok_or(NO_MATCH)?;
    // `2. Aufgabe` may be the second task of a list.
    let only_numbered = prefix.label.is_none() && !prefix.lead_in && !surroundings.line_of_turns;
    match found.action {
        _ if only_numbered && !found.is_english && !found.in_first_person => Err(NO_MATCH),
        Action::Pass => Ok((found.rest, TurnBody::Pass)),
        _ => Ok((found.rest, TurnBody::Resign)),
    }
}

/// `n12 m11`, `from n12 to m11` and the like. None for a path that hyphens alone join.
fn loosely_spelt_path(input: Input<'_>) -> Option<(Input<'_>, Vec<HoleName>)> {
    let after_hyphens = Tolerance::Styled.after_path(input);
    if after_hyphens.is_some_and(at_line_end) {
        return None;
    }
    let start = after_phrase(input, Role::From).map_or(input, skip_markup);
    let path = leading_path(start)?;
    let rest = &start[path.range.end..];
    let is_longer = after_hyphens.is_none_or(|after| rest.len() < after.len());
    is_longer.then_some((rest, path.holes))
}

/// The rest of a path, after its first hole.
fn rest_of_path<'a>(
    mut rest: Input<'a>,
    first: HoleName,
    store: &mut Vec<HoleName>,
) -> Parsed<'a, TurnBody> {
    let start = store.len();
    store.push(first);
    while let Some(after) = after_separator(skip_markup(rest)) {
        match hole(skip_wrapping(after)) {
            Ok((after, next)) if next.has_letter() == first.has_letter() => {
                store.push(next);
                rest = after;
            }
            _ if store.len() == start + 1 || glyph(skip_blanks(rest)).is_ok() => break,
            _ if dash_opens_comment(rest, after) => break,
            _ => {
                let end = skip(skip_blanks(after), |byte| {
                    byte.is_ascii_alphanumeric() || byte == b'-'
                });
                let typo = match at_line_end(skip_markup(after)) {
                    true => MoveTypo::TrailingHyphen,
                    false => MoveTypo::NotAHole,
                };
                return Ok((end, TurnBody::Broken(typo)));
            }
        }
    }
    if store.len() == start + 1 {
        store.pop();
        return Err(NO_MATCH);
    }
    Ok((rest, TurnBody::Path))
}

/// Whether the dash between `before` and `after` is punctuation, as in `d6-e7 - your turn`.
fn dash_opens_comment(before: Input<'_>, after: Input<'_>) -> bool {
    let next = skip_markup(after);
    let set_off = (before.starts_with(b" ") && after.starts_with(b" "))
        || skip_blanks(before).starts_with(b"--");
    let token = consumed(next, skip(next, |byte| byte.is_ascii_alphanumeric()));
    let like_a_hole =
        token.iter().any(u8::is_ascii_digit) && token.first().is_some_and(u8::is_ascii_alphabetic);
    set_off && !at_line_end(next) && !like_a_hole
}
