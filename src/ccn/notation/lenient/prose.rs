//! What a line of prose can still mean: a title, a typed tag, a condition, a move talked about.

use super::mention::find_move;
use crate::ccn::parsers::grammar;
use crate::ccn::parsers::lexer::plausible_hole;
use crate::ccn::parsers::token::{
    Input, after_phrase, as_str, skip, skip_any, skip_blanks, skip_markup, trim_markup_end,
};
use crate::ccn::record::TagKey;
use crate::ccn::vocabulary::{self, Role};
use crate::game::rules::Ruleset;

/// Where each sentence of a line starts.
pub(crate) fn sentences(line: Input<'_>) -> impl Iterator<Item = Input<'_>> {
    let breaks = line
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| b".!?:;".contains(&pair[0]) && pair[1] == b' ');
    std::iter::once(line).chain(breaks.map(|(at, _)| skip_markup(&line[at + 1..])))
}

/// Which moves below a condition are part of it, and so are not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConditionScope {
    /// All moves up to the next blank line.
    Paragraph,
    /// Only paths with no label or number, up to the next blank line. Outside English, the word for
    /// `if` may mean something else.
    BarePaths,
    /// The line ends with `:` or `then`, so its moves may stand after a blank line.
    NextParagraph,
}

/// The scope of the condition that this line opens with `If`, if it opens one.
pub(crate) fn condition_scope<'a>(line: Input<'a>) -> Option<ConditionScope> {
    let opens = |sentence: Input<'a>| {
        let first = skip_markup(skip_any(sentence, b"( "));
        let after_joiner = after_phrase(first, Role::Conjunction).map(skip_markup);
        let mut starts = after_joiner.into_iter().chain([first]);
        let (at, found) = starts.find_map(|at| Some((at, vocabulary::find(Role::If, at)?)))?;
        // In other languages the word for `if` has other meanings too.
        let is_sure = found.is_english
            || after_phrase(at, Role::IfYou).is_some()
            || find_move(&at[..at.len().min(200)], true).is_some();
        is_sure.then_some((sentence, found.is_english))
    };
    let about_you = |sentence: &Input<'a>| after_phrase(sentence, Role::IfYou).is_some();
    let (sentence, is_english) = sentences(line)
        .find_map(|start| opens(start).or(about_you(&start).then_some((start, false))))?;
    let sentence = trim_markup_end(sentence);
    let about_a_move = find_move(sentence, true).is_some();
    let last_word = as_str(sentence).rsplit(' ').next().unwrap_or_default();
    match sentence {
        _ if about_a_move
            && (sentence.ends_with(b":") || vocabulary::is(Role::Then, last_word)) =>
        {
            Some(ConditionScope::NextParagraph)
        }
        // A whole sentence about something else, such as "If I am slow, nudge me."
        [.., b'.' | b'!' | b'?'] if !about_a_move && !sentence.ends_with(b"..") => None,
        _ if is_english => Some(ConditionScope::Paragraph),
        _ => Some(ConditionScope::BarePaths),
    }
}

/// Whether a line stops in mid-sentence, as when a mail program wraps it.
/// With `trusts_length`, any long line that ends in a word in lower case does.
pub(crate) fn ends_mid_sentence(line: Input<'_>, trusts_length: bool) -> bool {
    let line = as_str(line).trim_end();
    let last = line.rsplit(' ').next().unwrap_or_default();
    let last_two = line
        .rmatch_indices(' ')
        .nth(1)
        .map_or(line, |(at, _)| &line[at + 1..]);
    last.ends_with(char::is_alphabetic)
        && !vocabulary::is(Role::EndsSentence, last_two)
        && (vocabulary::is(Role::NeverEndsSentence, last)
            || (trusts_length && line.len() > 60 && last.starts_with(char::is_lowercase)))
}

/// Whether a line is a title such as `Game 2`, with nothing else but markup.
pub(crate) fn is_title(line: Input<'_>) -> bool {
    let frame = |byte: u8| b"#=-*_:. \t".contains(&byte);
    let Some(rest) = after_phrase(skip(line, frame), Role::Game) else {
        return false;
    };
    let number = skip_any(rest, b" #");
    let after = skip(number, |byte| byte.is_ascii_digit());
    after.len() < number.len() && skip(skip_markup(skip(after, frame)), frame).is_empty()
}

/// The name and the value in a line such as `Rules: fast`.
pub(crate) fn typed_tag(line: Input<'_>) -> Option<(&str, Input<'_>)> {
    let (rest, name) = grammar::name(line).ok()?;
    let value = trim_markup_end(skip_markup(skip_markup(rest).strip_prefix(b":")?));
    (!value.is_empty()).then_some((name.trim_end_matches('_'), value))
}

/// Whether words could be somebody's name, rather than something that they said.
pub(crate) fn is_name(words: &str) -> bool {
    let first = words.split(' ').next().unwrap_or_default();
    let after_talk = vocabulary::strip(Role::NeverStartsName, first);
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

/// The name of a tag that affects play, if one stands in the middle of a line.
pub(crate) fn tag_in_sentence(line: Input<'_>) -> Option<&str> {
    let line = &line[..line.len().min(400)];
    let affects_play = |name: &&str| !TagKey::of(name).is_free_text();
    let bracketed = |at: usize| {
        let (rest, name) = grammar::name(&line[at + 1..]).ok()?;
        (skip_blanks(rest).starts_with(b"\"") || skip_blanks(rest).starts_with("“".as_bytes()))
            .then_some(name)
    };
    let typed = |at: usize| {
        let (name, value) = typed_tag(skip_blanks(&line[at + 1..]))?;
        let first = as_str(value).split([' ', ',', '.', ';']).next()?;
        (TagKey::of(name) == TagKey::Rules
            && (first.parse::<Ruleset>().is_ok() || first.eq_ignore_ascii_case("ruling")))
        .then_some(name)
    };
    let found = |at: usize| match line[at] {
        b'[' => bracketed(at),
        b',' | b';' | b'.' | b'!' => typed(at),
        _ => None,
    };
    (0..line.len()).filter_map(found).find(affects_play)
}
