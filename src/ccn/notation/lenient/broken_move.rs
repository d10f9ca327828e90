//! Broken moves: telling a mistyped move from prose, and saying what is wrong with it.

use crate::ccn::diagnostic::wording::text::{BrokenMove, MoveTypo};
use crate::ccn::diagnostic::{Diagnostic, InputSpan};
use crate::ccn::parsers::fold::fold;
use crate::ccn::parsers::lexer::after_separator;
use crate::ccn::parsers::token::{
    Input, NO_MATCH, Parsed, after_phrase, as_str, at_line_end, consumed, skip, skip_any,
    skip_blanks, skip_markup, word,
};
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::HoleName;
use crate::text::nearest;

fn plausible_name(token: &str) -> Option<HoleName> {
    HoleName::parse(token).filter(|name| name.is_plausible())
}

fn is_hole_name(token: &str) -> bool {
    plausible_name(token).is_some()
}

/// The hole that a token would be with `l` and `o` read as digits, or a digit as `l` or `o`.
fn corrected_name(token: &str) -> Option<HoleName> {
    let mend = |(index, c): (usize, char)| match (index, c) {
        (0, '1') => 'l',
        (0, '0') => 'o',
        (1.., 'l' | 'I' | 'i') => '1',
        (1.., 'o' | 'O') => '0',
        _ => c,
    };
    let name: String = token.chars().take(5).enumerate().map(mend).collect();
    plausible_name(&name)
}

/// Whether a token could be an attempt at a hole name.
fn resembles_hole_name(token: &str) -> bool {
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    let short = token.len() <= if digits == token.len() { 3 } else { 5 };
    (digits > 0 && (short || digits + 1 == token.len()))
        || (token.len() > 2 && corrected_name(token).is_some())
}

/// The holes in `b6d6f8` or `b6xd6`.
fn unseparated_holes(token: &str) -> Option<Vec<HoleName>> {
    let mut holes = Vec::new();
    let mut rest = token;
    while !rest.is_empty() {
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let (name, after) = rest.split_at_checked(1 + digits)?;
        holes.push(plausible_name(name)?);
        rest = after.strip_prefix('x').unwrap_or(after);
    }
    (holes.len() > 1).then_some(holes)
}

fn tokens(run: &str) -> impl Iterator<Item = &str> {
    run.split(|c: char| !c.is_alphanumeric())
        .filter(|token| !token.is_empty())
}

/// Reads up to a space or a comment, leaving out closing punctuation. Returns the rest, and what was read.
fn read_chunk(input: Input<'_>) -> (Input<'_>, &str) {
    let rest = skip(input, |byte| {
        !byte.is_ascii_whitespace() && !b";{([".contains(&byte)
    });
    let run = as_str(consumed(input, rest)).trim_end_matches(|c| ".,!?*_`:)|".contains(c));
    (&input[run.len()..], run)
}

/// Recognises a broken move. After a label, a number or a lead-in (`introduced`), less evidence is needed.
pub(crate) fn classify(input: Input<'_>, introduced: bool, index: bool) -> Parsed<'_, MoveTypo> {
    let (rest, first) = read_chunk(input);
    if !first.starts_with(char::is_alphanumeric) {
        return Err(NO_MATCH);
    }
    let parts: Vec<&str> = tokens(first).take(64).collect();
    let numeric = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let hole_like = |part: &str| is_hole_name(part) || (introduced && index && numeric(part));
    let next = skip_markup(skip_any(rest, b".,;!?"));
    let ends_turn =
        at_line_end(next) || matches!(next, [b'{' | b'(' | b'#' | b'0'..=b'9', ..] | [_, b':', ..]);
    // The run stands where only a move can: after a label or the like, and before nothing else.
    let fills_turn = introduced && ends_turn;
    let garbled_name = |part: &str| resembles_hole_name(part) && !numeric(part);
    let mendable = |part: &str| {
        !numeric(part) && part.contains(char::is_numeric) && corrected_name(part).is_some()
    };
    let overlong = |part: &str| {
        garbled_name(part) && part.len() > 3 && part.get(..2).is_some_and(is_hole_name)
    };
    let may_be_holes = |part: &&str| {
        resembles_hole_name(part) || part.len() <= 2 || unseparated_holes(part).is_some()
    };
    let dangles = first.ends_with(['-', '>']);
    let found = match parts[..] {
        [one] if unseparated_holes(one).is_some() => (rest, MoveTypo::NoHyphens),
        [one] if dangles && (hole_like(one) || (introduced && resembles_hole_name(one))) => {
            (rest, MoveTypo::TrailingHyphen)
        }
        [one] if hole_like(one) || (introduced && mendable(one)) => {
            match second_hole(rest, one, introduced) {
                Some(found) => found,
                None if fills_turn && hole_like(one) => (rest, MoveTypo::OneHole),
                None if fills_turn => (rest, MoveTypo::NotAHole),
                None => return Err(NO_MATCH),
            }
        }
        [one] if fills_turn && overlong(one) => (rest, MoveTypo::NotAHole),
        [one] if fills_turn && let Some(meant) = intended_word(one) => {
            (rest, MoveTypo::Misspelt(meant))
        }
        [one] if garbled_name(one) => match after_separator(skip_blanks(rest))
            .map(skip_blanks)
            .map(read_chunk)
        {
            Some((rest, next)) if tokens(next).next().is_some_and(is_hole_name) => {
                (rest, MoveTypo::NotAHole)
            }
            _ => return Err(NO_MATCH),
        },
        [] | [_] => return Err(NO_MATCH),
        _ if parts.iter().all(|part| hole_like(part)) => (rest, MoveTypo::NoHyphens),
        _ if !first.contains('-') => return Err(NO_MATCH),
        _ if parts.iter().all(may_be_holes) => {
            let all_garbled = introduced
                && parts.iter().all(|part| resembles_hole_name(part))
                && !parts.iter().all(|part| numeric(part));
            if !all_garbled && !parts.iter().any(|part| hole_like(part)) {
                return Err(NO_MATCH);
            }
            (rest, MoveTypo::NotAHole)
        }
        _ if fills_turn && parts.iter().any(|part| is_hole_name(part)) => {
            (rest, MoveTypo::NotAHole)
        }
        _ => return Err(NO_MATCH),
    };
    if !introduced && after_phrase(found.0, Role::ContinuesSentence).is_some() {
        return Err(NO_MATCH);
    }
    Ok(found)
}

/// What follows a lone hole, if it shows that a move was meant: `d6 e7`, `d6 to e7`, `d6 - e7x`, `d6 -`.
fn second_hole<'a>(
    input: Input<'a>,
    first: &str,
    introduced: bool,
) -> Option<(Input<'a>, MoveTypo)> {
    let mut rest = skip_blanks(skip(input, |byte| byte == b',' && introduced));
    if let Some(after) = after_separator(rest) {
        let (end, next) = read_chunk(skip_blanks(after));
        if at_line_end(skip_blanks(after)) {
            return Some((after, MoveTypo::TrailingHyphen));
        }
        return resembles_hole_name(tokens(next).next()?).then_some((end, MoveTypo::NotAHole));
    }
    match (word(rest), rest) {
        (Ok((after, joiner)), _) if joiner == "x" || vocabulary::is(Role::To, joiner) => {
            rest = skip_blanks(after)
        }
        (_, [b'>' | b'/' | b'~' | b'=', b' ', after @ ..]) => rest = skip_blanks(after),
        _ => {}
    }
    let (mut end, next) = read_chunk(rest);
    let like_first = |token: &str| {
        is_hole_name(token) || (!is_hole_name(first) && HoleName::parse(token).is_some())
    };
    let second = tokens(next).next()?;
    if !next.starts_with(char::is_alphanumeric) || !like_first(second) || second == first {
        return None;
    }
    while let (after, next) = read_chunk(skip_blanks(skip(end, |byte| byte == b',')))
        && is_hole_name(next)
    {
        end = after;
    }
    Some((end, MoveTypo::NoHyphens))
}

fn intended_word(word: &str) -> Option<&'static str> {
    if vocabulary::is(Role::PassTypo, word) {
        return Some("pass");
    }
    nearest(word, ["resign", "resigned"])?;
    word.starts_with(['r', 'R']).then_some("resign")
}

/// The error for the broken move at `span`, with the path that was probably meant.
pub(crate) fn diagnose(typo: MoveTypo, span: InputSpan) -> Diagnostic {
    let written = fold(span.text()).into_owned();
    let holes = |token: &str| {
        let name = plausible_name(token);
        unseparated_holes(token).or_else(|| Some(vec![name.or_else(|| corrected_name(token))?]))
    };
    let names = tokens(&written).filter(|&word| word != "x" && !vocabulary::is(Role::To, word));
    let meant: Option<Vec<Vec<HoleName>>> = names.take(40).map(holes).collect();
    let is_lettered = tokens(&written).any(is_hole_name);
    let is_good =
        |token: &&str| HoleName::parse(token).is_some_and(|name| name.has_letter() || !is_lettered);
    let fault = BrokenMove {
        typo,
        written: &written,
        bad_name: tokens(&written)
            .find(|word| !is_good(word))
            .unwrap_or(&written),
        meant: meant.unwrap_or_default().concat(),
    };
    fault.at(span)
}
