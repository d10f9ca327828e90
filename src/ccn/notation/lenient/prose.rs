//! What a line of prose can still mean: a title, a typed tag, a condition, a move talked about.

use super::mention::find_move;
use crate::ccn::notation::grammar;
use crate::ccn::notation::lexer::plausible_hole;
use crate::ccn::notation::token::{
    Input, as_str, blanks, decoration, phrase, skip, skip_any, undecorated,
};
use crate::ccn::record::Key;
use crate::ccn::vocabulary::{self, Role};
use crate::game::rules::Ruleset;

/// Where each sentence of a line starts.
pub(crate) fn sentences(line: Input<'_>) -> impl Iterator<Item = Input<'_>> {
    let breaks = line
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| b".!?:;".contains(&pair[0]) && pair[1] == b' ');
    std::iter::once(line).chain(breaks.map(|(at, _)| decoration(&line[at + 1..])))
}

/// How far a condition reaches past its own line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// To the next blank line.
    Paragraph,
    /// As far, but only over paths with no label or number. Outside English, its words may mean something else.
    BarePaths,
    /// The line ends with `:` or `then`, so the lines that it governs may stand after a blank one.
    NextParagraph,
}

/// Whether the lines after this one run on from an `If`.
pub(crate) fn condition<'a>(line: Input<'a>) -> Option<Reach> {
    let opens = |sentence: Input<'a>| {
        let first = decoration(skip_any(sentence, b"( "));
        let after_joiner = phrase(first, Role::Joiner).map(decoration);
        let mut starts = after_joiner.into_iter().chain([first]);
        let (at, found) = starts.find_map(|at| Some((at, vocabulary::find(Role::If, at)?)))?;
        // In other languages the word has more meanings than one.
        let is_sure = found.is_english
            || phrase(at, Role::IfYou).is_some()
            || find_move(&at[..at.len().min(200)], true).is_some();
        is_sure.then_some((sentence, found.is_english))
    };
    let about_you = |sentence: &Input<'a>| phrase(sentence, Role::IfYou).is_some();
    let (sentence, is_english) =
        sentences(line).find_map(|it| opens(it).or(about_you(&it).then_some((it, false))))?;
    let sentence = undecorated(sentence);
    let about_a_move = find_move(sentence, true).is_some();
    let last_word = as_str(sentence).rsplit(' ').next().unwrap_or_default();
    match sentence {
        _ if about_a_move
            && (sentence.ends_with(b":") || vocabulary::is(Role::Then, last_word)) =>
        {
            Some(Reach::NextParagraph)
        }
        // A whole sentence about something else, such as "If I am slow, nudge me."
        [.., b'.' | b'!' | b'?'] if !about_a_move && !sentence.ends_with(b"..") => None,
        _ if is_english => Some(Reach::Paragraph),
        _ => Some(Reach::BarePaths),
    }
}

/// Whether a line stops in mid-sentence, as when a mail program wraps it.
pub(crate) fn runs_on(line: Input<'_>) -> bool {
    let line = as_str(line).trim_end();
    let last = line.rsplit(' ').next().unwrap_or_default();
    let last_two = line
        .rmatch_indices(' ')
        .nth(1)
        .map(|(at, _)| &line[at + 1..])
        .or(Some(line));
    last.ends_with(char::is_alphabetic)
        && !last_two.is_some_and(|words| vocabulary::is(Role::ClosedEnd, words))
        && (vocabulary::is(Role::OpenEnd, last)
            || (line.len() > 60 && last.starts_with(char::is_lowercase)))
}

/// `Game 2`, alone on its line but for decoration.
pub(crate) fn is_title(line: Input<'_>) -> bool {
    let frame = |byte: u8| b"#=-*_:. \t".contains(&byte);
    let Some(rest) = phrase(skip(line, frame), Role::Game) else {
        return false;
    };
    let number = skip(rest, |byte| byte == b' ' || byte == b'#');
    let after = skip(number, |byte| byte.is_ascii_digit());
    after.len() < number.len() && skip(decoration(skip(after, frame)), frame).is_empty()
}

/// The name and the value in a line such as `Rules: fast`.
pub(crate) fn typed_tag(line: Input<'_>) -> Option<(&str, Input<'_>)> {
    let (rest, name) = grammar::name(line).ok()?;
    let value = undecorated(decoration(decoration(rest).strip_prefix(b":")?));
    (!value.is_empty()).then_some((name.trim_end_matches('_'), value))
}

/// Whether words could be somebody's name, rather than something that they said.
pub(crate) fn is_name(words: &str) -> bool {
    let first = words.split(' ').next().unwrap_or_default();
    let after_talk = vocabulary::strip(Role::Talk, first);
    words.starts_with(|c: char| c.is_alphanumeric() || c == '@')
        && words.split(' ').count() <= 5
        && !words.contains(['!', '?', ':'])
        && after_talk.is_none_or(|rest| rest.contains(char::is_alphanumeric))
}

/// The stretches of a line that stand outside `{comments}`.
pub(crate) fn outside_braces(line: Input<'_>) -> impl Iterator<Item = Input<'_>> {
    let after_comment = |(index, part): (usize, _)| match memchr::memchr(b'}', part) {
        Some(close) if index > 0 => &part[close + 1..],
        _ => part,
    };
    line.split(|&byte| byte == b'{')
        .enumerate()
        .map(after_comment)
}

/// Whether a line names one hole and then another in some way that is no path, such as `from d6 to e7` or `D-6 to E-7`.
pub(crate) fn goes_from_hole_to_hole(line: Input<'_>) -> bool {
    let is_hole = |word: &str| plausible_hole(word.replace('-', "").as_bytes()).is_ok();
    let words: Vec<&str> = as_str(line).split_whitespace().collect();
    words
        .windows(3)
        .any(|three| is_hole(three[0]) && vocabulary::is(Role::To, three[1]) && is_hole(three[2]))
}

/// The name of a table's tag that stands in the middle of a line.
pub(crate) fn buried_tag(line: Input<'_>) -> Option<&str> {
    let line = &line[..line.len().min(400)];
    let is_table = |name: &&str| !Key::of(name).is_free_text();
    let bracketed = |at: usize| {
        let (rest, name) = grammar::name(&line[at + 1..]).ok()?;
        (blanks(rest).starts_with(b"\"") || blanks(rest).starts_with("“".as_bytes()))
            .then_some(name)
    };
    let typed = |at: usize| {
        let (name, value) = typed_tag(blanks(&line[at + 1..]))?;
        let first = as_str(value).split([' ', ',', '.', ';']).next()?;
        (Key::of(name) == Key::Rules
            && (first.parse::<Ruleset>().is_ok() || first.eq_ignore_ascii_case("ruling")))
        .then_some(name)
    };
    let found = |at: usize| match line[at] {
        b'[' => bracketed(at),
        b',' | b';' | b'.' | b'!' => typed(at),
        _ => None,
    };
    (0..line.len()).filter_map(found).find(is_table)
}
