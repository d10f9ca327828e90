//! Finds every pair or path of hole names in a text, however its holes are joined.
//!
//! It errs towards finding one: the game decides whether a path is a move. It takes linear time.

use super::fold::{Folded, fold};
use super::lexer::{after_separator, hole, plausible_hole, words_follow};
use super::token::{Input, as_str, consumed, skip, skip_any, skip_markup, skip_wrapping};
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::HoleName;
use std::ops::Range;

/// Holes that lie more bytes apart than this are no pair; nor more words, unless the last is `to`.
const LONGEST_GAP: usize = 60;
const MOST_WORDS: usize = 4;

/// A path, with the range of its text.
pub(crate) struct FoundPath {
    pub range: Range<usize>,
    pub holes: Vec<HoleName>,
    /// Whether only signs, blanks and words such as `to` join the holes. In `n12 goes up to m11`
    /// other words do. `n 12 to m 11` and `113 104` are as doubtful, and not tight either.
    pub is_tight: bool,
}

/// What stands between two holes. A hole goes with the neighbour to which it is bound more strongly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HoleConnector {
    Words,
    /// Blanks or a sign such as `,` or `/`.
    Blank,
    /// `to` in any language, `x`, or nothing at all.
    To,
    /// A dash or an arrow.
    Hyphen,
}

#[derive(Clone, Copy)]
struct FoundHole {
    name: HoleName,
    start: usize,
    end: usize,
    /// It is doubtful, like `z6` or the start of `m9Tobi`, and so counts only beside a hyphen.
    needs_hyphen: bool,
    /// A blank follows its letter, as in dictated text: `n 12`.
    is_spaced: bool,
}

/// The hole names of a folded text, outside its links and addresses.
struct HoleFinder<'a> {
    text: Input<'a>,
    at: usize,
    /// The text before this offset has been searched for addresses.
    searched: usize,
    /// The end of `b6d6f8` or `b 6 to d 6`, while its holes are given out.
    run_end: usize,
    /// The end of the last hole that was only hopped over.
    hopped_end: Option<usize>,
    /// Whether a number alone is a hole name.
    index: bool,
}

impl HoleFinder<'_> {
    /// The end of the word round `at`, if it is a link or an address. Those are full of things like `a5-c5`.
    fn end_of_address(&mut self, at: usize) -> Option<usize> {
        let is_edge = |byte: &u8| !byte.is_ascii_graphic() || b",;<>()[]\"|".contains(byte);
        let unsearched = self.text.get(self.searched..at)?;
        let start = self.searched + unsearched.iter().rposition(is_edge).map_or(0, |at| at + 1);
        let rest = skip(&self.text[at..], |byte| !is_edge(&byte));
        self.searched = self.text.len() - rest.len();
        let word = &self.text[start..self.searched];
        // `@Bo:d6-e7` is a name and a move.
        let host = memchr::memchr(b'@', word).map(|at| &word[at..]);
        let is_mail = host.is_some_and(|host| host.contains(&b'.') && !host.contains(&b':'));
        let is_link = word.windows(3).any(|three| three == b"://");
        (is_mail || is_link || is_network_address(word)).then_some(self.searched)
    }

    /// The hole whose number starts at `digit`, if there is one.
    fn hole_at(&mut self, digit: usize) -> Option<FoundHole> {
        let before = skip_back(&self.text[..digit], |byte| byte.is_ascii_alphabetic());
        let letters = digit - before.len();
        if letters == 0 && !self.index {
            return self.spaced_hole_at(digit);
        }
        let start = digit - letters.min(1);
        let (name, _) = split_hole(&self.text[start..self.at])?;
        let found = |needs_hyphen| FoundHole {
            name,
            start,
            end: self.at,
            needs_hyphen,
            is_spaced: false,
        };
        if digit < self.run_end {
            return Some(found(false));
        } else if before.last().is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let after_word = skip(&self.text[self.at..], |byte| byte.is_ascii_alphanumeric());
        let word = consumed(&self.text[start..], after_word);
        if letters == 1 && is_run_of_holes(word) {
            self.run_end = start + word.len();
            return Some(found(false));
        }
        // Some mail programs run the lines of a message together: `Hi Wrenn10-m9Tobi`.
        let tail = &word[self.at - start..];
        let is_name = tail.first().is_none_or(u8::is_ascii_uppercase)
            && tail.iter().all(u8::is_ascii_alphabetic);
        (is_name && letters != 2).then(|| found(true))
    }

    /// A hole such as `n 12`. It counts only beside another, since `a 2` is usually two words.
    fn spaced_hole_at(&mut self, digit: usize) -> Option<FoundHole> {
        let found = spaced_hole(self.text, digit)?;
        let mut gap = self.text[found.end..].iter().take(LONGEST_GAP);
        let next = gap.position(u8::is_ascii_digit);
        if let Some(next) = next.and_then(|at| spaced_hole(self.text, found.end + at)) {
            self.run_end = next.end;
        }
        (digit < self.run_end).then_some(found)
    }
}

/// The hole that a lone letter, a blank and the number at `digit` make.
fn spaced_hole(text: Input<'_>, digit: usize) -> Option<FoundHole> {
    let [before @ .., letter, b' '] = &text[..digit] else {
        return None;
    };
    let is_lone = letter.is_ascii_alphabetic()
        && before
            .last()
            .is_none_or(|byte| !byte.is_ascii_alphanumeric());
    let (rest, number) = nom::character::complete::u8::<_, ()>(&text[digit..]).ok()?;
    let name = is_lone.then(|| HoleName::new(Some(*letter), number))?;
    name.is_plausible().then_some(FoundHole {
        name,
        start: before.len(),
        end: text.len() - rest.len(),
        needs_hyphen: false,
        is_spaced: true,
    })
}

impl Iterator for HoleFinder<'_> {
    type Item = FoundHole;

    fn next(&mut self) -> Option<FoundHole> {
        loop {
            let digit = self.at + self.text[self.at..].iter().position(u8::is_ascii_digit)?;
            self.at = self.text.len() - skip(&self.text[digit..], |b| b.is_ascii_digit()).len();
            let Some(found) = self.hole_at(digit) else {
                continue;
            };
            // In `b6 over c6 to d6` the piece does not land on c6.
            let before = self.text[..found.start].strip_suffix(b" ");
            let near = before.map(|before| &before[before.len().saturating_sub(16)..]);
            let word = near.and_then(|near| near.rsplit(|&byte| byte == b' ').next());
            let is_hopped = word.is_some_and(|word| vocabulary::is(Role::Over, as_str(word)));
            let gap = self
                .hopped_end
                .and_then(|end| self.text.get(end..found.start));
            let is_hopped = is_hopped
                || gap.is_some_and(|gap| {
                    gap.len() < 8 && vocabulary::is(Role::Conjunction, as_str(gap).trim())
                });
            match self.end_of_address(found.start) {
                Some(end) => self.at = end,
                None if is_hopped && after_separator(&self.text[self.at..]).is_none() => {
                    self.hopped_end = Some(self.at)
                }
                None => return Some(found),
            }
        }
    }
}

fn skip_back(text: Input<'_>, unwanted: impl Fn(u8) -> bool) -> Input<'_> {
    let kept = text.iter().rposition(|&byte| !unwanted(byte));
    &text[..kept.map_or(0, |last| last + 1)]
}

/// The name of at most three characters that a word starts with, and the rest of the word.
fn split_hole(word: Input<'_>) -> Option<(HoleName, Input<'_>)> {
    let rest = skip(word.get(1..)?, |byte| byte.is_ascii_digit());
    let written = Some(consumed(word, rest)).filter(|written| written.len() <= 3)?;
    Some((hole(written).ok()?.1, rest))
}

/// `b6`, `b6d6f8` or `b6xd6`.
fn is_run_of_holes(mut word: Input<'_>) -> bool {
    while let Some((_, rest)) = split_hole(word).filter(|(name, _)| name.is_plausible()) {
        if rest.is_empty() {
            return true;
        }
        word = rest.strip_prefix(b"x").unwrap_or(rest);
    }
    false
}

/// `2001:db8::a1:b2`, but not `12:B:d6:f8`.
fn is_network_address(word: Input<'_>) -> bool {
    let groups = word.split(|&byte| byte == b':');
    let mut others = groups.filter(|group| group.len() != 1 && plausible_hole(group).is_err());
    skip(word, |byte| byte.is_ascii_hexdigit() || byte == b':').is_empty()
        && others.nth(1).is_some()
}

/// How the text between two holes binds them, and whether it is tight. None if it parts them.
fn connector_in(gap: Input<'_>) -> Option<(HoleConnector, bool)> {
    let signs = skip_markup(gap);
    let after_arrow = skip_any(after_separator(signs).unwrap_or(signs), b"->");
    if matches!(gap, b"" | b"x") {
        return Some((HoleConnector::To, true));
    } else if after_arrow.len() < signs.len() && skip_wrapping(after_arrow).is_empty() {
        return Some((HoleConnector::Hyphen, true));
    }
    let ends_sentence = gap
        .windows(2)
        .any(|two| matches!(two, [b'.' | b'!' | b'?', b' ']));
    if gap.len() > LONGEST_GAP || gap.iter().any(|byte| b"{}".contains(byte)) {
        return None;
    }
    let words = as_str(signs).split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let is_to = |word: &&str| {
        [Role::To, Role::Via]
            .iter()
            .any(|&role| vocabulary::is(role, word))
    };
    let is_tight = words.iter().all(is_to);
    // The rows of a drawn board have holes at both ends, and wide gaps or letters between.
    let is_drawn = gap.windows(3).any(|three| three == b"   ")
        || words
            .iter()
            .any(|word| matches!(word.as_bytes(), [b'B' | b'G'..=b'H' | b'K'..=b'Y']));
    let lines = gap.iter().filter(|&&byte| byte == b'\n').count();
    match words.last() {
        _ if is_drawn || lines > usize::from(words.len() == 1) => None,
        Some(last) if is_to(last) && ends_sentence => Some((HoleConnector::Words, false)),
        _ if ends_sentence => None,
        Some(last) if is_to(last) => Some((HoleConnector::To, is_tight)),
        Some(last) if words.len() == 1 && vocabulary::is(Role::Then, last) => {
            Some((HoleConnector::Blank, true))
        }
        Some(_) => {
            (lines == 0 && words.len() <= MOST_WORDS).then_some((HoleConnector::Words, false))
        }
        None => (signs.len() < 8).then_some((HoleConnector::Blank, true)),
    }
}

fn is_line(text: Input<'_>, hole: FoundHole) -> bool {
    let edges = [text[..hole.start].last(), text.get(hole.end)];
    edges.into_iter().flatten().all(|&byte| byte == b'\n')
}

/// The paths of a folded text.
fn search(text: Input<'_>, index: bool) -> impl Iterator<Item = FoundPath> {
    let holes = HoleFinder {
        text,
        at: 0,
        searched: 0,
        run_end: 0,
        hopped_end: None,
        index,
    };
    // Each hole, with its connector to the next.
    let mut holes = holes.peekable();
    let bound = std::iter::from_fn(move || {
        let hole = holes.next()?;
        let connector = holes.peek().and_then(|next| {
            let gap = &text[hole.end..next.start];
            // The cells of a table come as lines of their own.
            let are_lines = gap == b"\n" && is_line(text, hole) && is_line(text, *next);
            let are_numbers = gap == b" " && !hole.name.has_letter();
            let (connector, is_tight) = if are_lines || are_numbers {
                (HoleConnector::Words, false)
            } else {
                connector_in(gap)?
            };
            let joins_numbers = are_numbers
                || (!hole.name.has_letter() && connector == HoleConnector::To && is_tight);
            let is_doubtful = ((hole.needs_hyphen || next.needs_hyphen) && !joins_numbers)
                || (hole.is_spaced && !is_tight)
                || hole.name == next.name;
            let is_alike = hole.name.has_letter() == next.name.has_letter()
                && hole.is_spaced == next.is_spaced;
            (is_alike && (connector == HoleConnector::Hyphen || !is_doubtful))
                .then_some((connector, is_tight && !hole.is_spaced))
        });
        Some((hole, connector))
    });
    let mut bound = bound.peekable();
    std::iter::from_fn(move || {
        loop {
            let (first, mut link) = bound.next()?;
            let mut path = FoundPath {
                range: first.start..first.end,
                holes: Vec::new(),
                is_tight: true,
            };
            let mut last_connector = None;
            while let Some((connector, is_tight)) = link
                && let Some((next, onward)) = bound.next_if(|(next, onward)| {
                    let ends_clause = || !words_follow(&text[next.end..]);
                    continues(
                        last_connector,
                        connector,
                        onward.map(|link| link.0),
                        ends_clause,
                    )
                })
            {
                path.holes
                    .extend(last_connector.is_none().then_some(first.name));
                path.holes.push(next.name);
                path.range.end = next.end;
                path.is_tight &= is_tight;
                (last_connector, link) = (Some(connector), onward);
            }
            // `to m11 from n12`
            if last_connector == Some(HoleConnector::Words)
                && text[path.range.clone()]
                    .windows(6)
                    .any(|six| six == b" from ")
            {
                path.holes.reverse();
            }
            if last_connector.is_some() {
                return Some(path);
            }
        }
    })
}

/// Whether a path whose last connector was `last` takes in a hole that has `connector` before it and `onward` after it.
fn continues(
    last: Option<HoleConnector>,
    connector: HoleConnector,
    onward: Option<HoleConnector>,
    ends_clause: impl Fn() -> bool,
) -> bool {
    let starts_another = onward > Some(connector);
    match (last, connector) {
        (_, HoleConnector::Hyphen) | (None, HoleConnector::To) => true,
        (None, _) | (_, HoleConnector::To) => !starts_another,
        (Some(_), HoleConnector::Words) => false,
        // After `b6-d6`, an `f8` is a landing, but `n12 m11` is another move and `f8 is next` is talk.
        (Some(last), HoleConnector::Blank) => match onward {
            Some(HoleConnector::Blank) => last == HoleConnector::Blank,
            _ => !starts_another && (last == HoleConnector::Blank || ends_clause()),
        },
    }
}

/// The paths of a text, with their ranges in it. With `index`, `3-14` is one too.
pub(crate) fn find_paths(text: &str, index: bool) -> Vec<FoundPath> {
    let folded = Folded::new(text);
    let unfold = |path: FoundPath| FoundPath {
        range: folded.original_range(path.range),
        ..path
    };
    search(folded.text(), index).map(unfold).collect()
}

/// Each path of lettered holes in a text, as it is written.
pub(crate) fn paths(text: &str) -> impl Iterator<Item = &str> {
    let found = find_paths(text, false).into_iter();
    found.map(|path| &text[path.range])
}

pub(crate) fn has_path(text: &str) -> bool {
    search(fold(text).as_bytes(), false).next().is_some()
}

/// The tight path that a folded text starts with, if there is one.
pub(crate) fn leading_path(input: Input<'_>) -> Option<FoundPath> {
    /// A longer path is read only if hyphens join it.
    const LONGEST: usize = 400;
    split_hole(input).filter(|(name, _)| name.is_plausible())?;
    let path = search(&input[..input.len().min(LONGEST)], false).next()?;
    (path.range.start == 0 && path.is_tight).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::join;

    #[test]
    fn holes_go_with_the_neighbour_that_binds_them_most() {
        for (text, wanted) in [
            ("n12 m11", "n12-m11"),
            ("from N12 to M11 to L10!", "n12-m11-l10"),
            ("b6d6f8, n12xl10", "b6-d6-f8 n12-l10"),
            ("d6 to e7 n12 to m11", "d6-e7 n12-m11"),
            ("d6-e7 n12 m11", "d6-e7 n12-m11"),
            ("I changed d6-e7 to d6-e6", "d6-e7 d6-e6"),
            ("make that q13/o13/m13 please", "q13-o13-m13"),
            ("b6-d6 f8", "b6-d6-f8"),
            ("b6-d6 f8 is next", "b6-d6"),
            ("P1:d6=>e7", "d6-e7"),
            ("n12 is stuck so o13 nach m13", "o13-m13"),
            ("the one on n12 steps up to m11", "n12-m11"),
            ("p12 over n12 and m11 to l10", "p12-l10"),
            ("b6 jumps over c6 to d6", "b6-d6"),
            ("Hi Wren,n10-m9Tobi", "n10-m9"),
            ("n12到m11", "n12-m11"),
            ("I like n12 to\nm11", "n12-m11"),
            ("n12\nm11", "n12-m11"),
            ("a piece on n12\nm11 is free", ""),
            ("I take n12. It goes to m11", "n12-m11"),
            ("to m11 from n12", "n12-m11"),
            ("N 12 to M 11, or b 6 - d 6 - f 8", "n12-m11 b6-d6-f8"),
            ("p12 with a 2 hop to l10", "p12-l10"),
            ("R 3 - d6-e7", "d6-e7"),
            ("a 5 year old and a 7 year old", ""),
            ("if b6 to f8 then p12 to l10", "b6-f8 p12-l10"),
            ("E5 is blocked. F6 is free", ""),
            ("b5   R R   b6\np12 G . p13", ""),
            (
                "https://example.org/a5-c5 a5-c5@example.org 2001:db8::a1:b2",
                "",
            ),
            ("550e8400-e29b-41d4-a716-4466", ""),
        ] {
            let found = find_paths(text, false).into_iter();
            let found = join(found.map(|path| join(path.holes, "-")), " ");
            assert_eq!(found, wanted, "{text}");
        }
    }
}
