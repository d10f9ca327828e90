//! Text that starts like a move and is none: telling it from prose, and saying what is wrong with it.

use crate::ccn::diagnostic::wording::text::{Slip, TextFault};
use crate::ccn::diagnostic::{Diagnostic, Site};
use crate::ccn::notation::fold;
use crate::ccn::notation::lexer::after_separator;
use crate::ccn::notation::token::{
    Input, NO, Parsed, as_str, at_line_end, blanks, decoration, phrase, skip, skip_any, word,
};
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::HoleName;
use crate::text::nearest;

fn plausible(token: &str) -> bool {
    HoleName::parse(token).is_some_and(HoleName::is_plausible)
}

/// The hole that a token would be with `l` and `o` read as digits, or a digit as `l` or `o`.
fn mended(token: &str) -> Option<HoleName> {
    let mend = |(index, c): (usize, char)| match (index, c) {
        (0, '1') => 'l',
        (0, '0') => 'o',
        (1.., 'l' | 'I' | 'i') => '1',
        (1.., 'o' | 'O') => '0',
        _ => c,
    };
    HoleName::parse(
        &token
            .chars()
            .take(5)
            .enumerate()
            .map(mend)
            .collect::<String>(),
    )
    .filter(|name| name.is_plausible())
}

/// Whether a token could be an attempt at a hole name.
fn garbled(token: &str) -> bool {
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    let short = if digits == token.len() {
        token.len() <= 3
    } else {
        token.len() <= 5
    };
    (digits > 0 && (short || digits + 1 == token.len()))
        || (token.len() > 2 && mended(token).is_some())
}

/// The holes in `b6d6f8` or `b6xd6`.
fn run_together(token: &str) -> Option<Vec<HoleName>> {
    let (mut holes, mut rest) = (Vec::new(), token);
    while !rest.is_empty() {
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let (name, after) = rest.split_at_checked(1 + digits)?;
        holes.push(HoleName::parse(name).filter(|name| name.is_plausible())?);
        rest = after.strip_prefix('x').unwrap_or(after);
    }
    (holes.len() > 1).then_some(holes)
}

fn tokens(run: &str) -> impl Iterator<Item = &str> {
    run.split(|c: char| !c.is_alphanumeric())
        .filter(|token| !token.is_empty())
}

/// The text up to a space or a comment, less the punctuation that closes it.
fn run(input: Input<'_>) -> (Input<'_>, &str) {
    let length = input.len()
        - skip(input, |byte| {
            !byte.is_ascii_whitespace() && !b";{([".contains(&byte)
        })
        .len();
    let run = as_str(&input[..length])
        .trim_end_matches(['.', ',', '!', '?', '*', '_', '`', ':', ')', '|']);
    (&input[run.len()..], run)
}

/// Recognises a failed move. A label, number or lead-in before it (`introduced`) makes less enough.
pub(crate) fn slip(input: Input<'_>, introduced: bool, index: bool) -> Parsed<'_, Slip> {
    let (rest, first) = run(input);
    if !first.starts_with(char::is_alphanumeric) {
        return Err(NO);
    }
    let parts: Vec<&str> = tokens(first).take(64).collect();
    let numeric = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let hole_like = |part: &str| plausible(part) || (introduced && index && numeric(part));
    let ends_here = |rest: Input<'_>| {
        let rest = decoration(skip_any(rest, b".,;!?"));
        at_line_end(rest)
            || matches!(
                rest,
                [b'{' | b'(' | b'#', ..] | [_, b':', ..] | [b'0'..=b'9', ..]
            )
    };
    let found = match parts[..] {
        [one] if run_together(one).is_some() => (rest, Slip::NoHyphens),
        [one]
            if first.ends_with(['-', '>']) && (hole_like(one) || (introduced && garbled(one))) =>
        {
            (rest, Slip::Dangling)
        }
        [one]
            if hole_like(one)
                || (introduced
                    && !numeric(one)
                    && one.contains(char::is_numeric)
                    && mended(one).is_some()) =>
        {
            match second_hole(rest, one, introduced) {
                Some(found) => found,
                None if introduced && ends_here(rest) => (
                    rest,
                    if hole_like(one) {
                        Slip::OneHole
                    } else {
                        Slip::NotAHole
                    },
                ),
                None => return Err(NO),
            }
        }
        [one]
            if introduced
                && ends_here(rest)
                && garbled(one)
                && !numeric(one)
                && one.len() > 3
                && plausible(one.get(..2).unwrap_or("")) =>
        {
            (rest, Slip::NotAHole)
        }
        [one]
            if introduced
                && ends_here(rest)
                && let Some(meant) = misspelt(one) =>
        {
            (rest, Slip::Misspelt(meant))
        }
        [one] if garbled(one) && !numeric(one) => {
            match after_separator(blanks(rest)).map(blanks).map(run) {
                Some((rest, next)) if tokens(next).next().is_some_and(plausible) => {
                    (rest, Slip::NotAHole)
                }
                _ => return Err(NO),
            }
        }
        [] | [_] => return Err(NO),
        _ if parts.iter().all(|part| hole_like(part)) => (rest, Slip::NoHyphens),
        _ if first.contains('-')
            && parts
                .iter()
                .all(|part| garbled(part) || part.len() <= 2 || run_together(part).is_some()) =>
        {
            let all_garbled = introduced
                && parts.iter().all(|part| garbled(part))
                && !parts.iter().all(|part| numeric(part));
            (
                rest,
                (all_garbled || parts.iter().any(|part| hole_like(part)))
                    .then_some(Slip::NotAHole)
                    .ok_or(NO)?,
            )
        }
        _ if introduced
            && first.contains('-')
            && parts.iter().any(|part| plausible(part))
            && ends_here(rest) =>
        {
            (rest, Slip::NotAHole)
        }
        _ => return Err(NO),
    };
    if !introduced && phrase(found.0, Role::GoesOn).is_some() {
        Err(NO)
    } else {
        Ok(found)
    }
}

/// What follows a lone hole, if it shows that a move was meant: `d6 e7`, `d6 to e7`, `d6 - e7x`, `d6 -`.
fn second_hole<'a>(input: Input<'a>, first: &str, introduced: bool) -> Option<(Input<'a>, Slip)> {
    let mut rest = blanks(skip(input, |byte| byte == b',' && introduced));
    if let Some(after) = after_separator(rest) {
        let (end, next) = run(blanks(after));
        let dangling = at_line_end(blanks(after)).then_some((after, Slip::Dangling));
        return dangling.or_else(|| {
            tokens(next)
                .next()
                .is_some_and(garbled)
                .then_some((end, Slip::NotAHole))
        });
    }
    match (word(rest), rest) {
        (Ok((after, joiner)), _) if joiner == "x" || vocabulary::is(Role::To, joiner) => {
            rest = blanks(after)
        }
        (_, [b'>' | b'/' | b'~' | b'=', b' ', after @ ..]) => rest = blanks(after),
        _ => {}
    }
    let (mut end, next) = run(rest);
    let like_first =
        |token: &str| plausible(token) || (!plausible(first) && HoleName::parse(token).is_some());
    if !next.starts_with(char::is_alphanumeric)
        || !tokens(next)
            .next()
            .is_some_and(|token| like_first(token) && token != first)
    {
        return None;
    }
    while let (after, next) = run(blanks(skip(end, |byte| byte == b',')))
        && plausible(next)
    {
        end = after;
    }
    Some((end, Slip::NoHyphens))
}

fn misspelt(word: &str) -> Option<&'static str> {
    let pass = vocabulary::is(Role::AlmostPass, word).then_some("pass");
    pass.or_else(|| {
        nearest(word, ["resign", "resigned"])
            .filter(|_| word.starts_with(['r', 'R']))
            .map(|_| "resign")
    })
}

/// The error for the text at `site`, with the path that it may stand for.
pub(crate) fn fault(slip: Slip, site: Site) -> Diagnostic {
    let written = fold(site.text()).into_owned();
    let holes = |token: &str| {
        let name = HoleName::parse(token).filter(|it| it.is_plausible());
        run_together(token).or_else(|| Some(vec![name.or_else(|| mended(token))?]))
    };
    let names = tokens(&written).filter(|&it| it != "x" && !vocabulary::is(Role::To, it));
    let meant: Option<Vec<Vec<HoleName>>> = names.take(40).map(holes).collect();
    let is_lettered = tokens(&written).any(plausible);
    let is_good =
        |token: &&str| HoleName::parse(token).is_some_and(|name| name.has_letter() || !is_lettered);
    let fault = TextFault::Slip {
        slip,
        written: &written,
        culprit: tokens(&written).find(|it| !is_good(it)).unwrap_or(&written),
        meant: meant.unwrap_or_default().concat(),
    };
    fault.at(site)
}
