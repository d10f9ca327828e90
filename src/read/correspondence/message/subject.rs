//! What mail programs, lists and filters put before a subject.

use crate::ccn::parsers::paths::has_path;
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::Colour;

/// The word of `Re[2]: ...` or `RE : ...`, and what follows it.
fn split_prefix(subject: &str) -> Option<(&str, &str)> {
    let (word, after) = subject.split_once([':', '：'])?;
    let mut word = word.trim_end();
    if word.ends_with([']', ')']) || word.contains('^') {
        word = word.split(['[', '(', '^']).next()?.trim_end();
    }
    Some((word.trim_end_matches('.'), after.trim_start()))
}

fn after_known_prefix(subject: &str) -> Option<&str> {
    let (word, after) = split_prefix(subject)?;
    // Italian programs write `R:`, which is also Red's label.
    let first = after.split_whitespace().next().unwrap_or_default();
    let is_turn = first.contains(char::is_numeric)
        || vocabulary::is(Role::Pass, first)
        || vocabulary::is(Role::Resign, first);
    let is_italian = word.eq_ignore_ascii_case("r") && !is_turn;
    let word = word.trim_end_matches(char::is_numeric);
    (is_italian || vocabulary::is(Role::ReplyPrefix, word)).then_some(after)
}

/// The words of a leading `*** SPAM ***` or `{Spam?}`, and what follows.
fn delimited_words(subject: &str) -> Option<(&str, &str)> {
    let close = match subject.chars().next()? {
        '{' => '}',
        '(' => ')',
        sign if sign.is_ascii_punctuation() => sign,
        _ => return None,
    };
    let (words, after) = subject[1..].trim_start_matches(close).split_once(close)?;
    let after = after.trim_start_matches(close).trim_start();
    (!has_path(words)).then_some((words, after))
}

/// The text after a mailing list's `[name]` or a filter's `*** SPAM ***`.
fn after_list_or_filter_tag(subject: &str) -> Option<&str> {
    if let Some(rest) = subject.strip_prefix('[')
        && let Some((name, after)) = rest.split_once(']')
    {
        // `[Game 2]` and `[d6-e7]` tell one subject from another.
        let is_numbered =
            (name.contains([' ', '-']) || has_path(name)) && name.ends_with(char::is_numeric);
        return (!name.contains('"') && !is_numbered).then_some(after.trim_start());
    }
    if let Some((words, after)) = delimited_words(subject)
        && (vocabulary::mentions(Role::FilterTag, words) || after_known_prefix(after).is_some())
    {
        return Some(after);
    }
    let (stamp, after) = subject.split_once(' ')?;
    let word = stamp.trim_matches(['*', ':']);
    (word != stamp && vocabulary::is(Role::FilterTag, word)).then_some(after.trim_start())
}

/// The subject without `Re:` and the like, a list's name or a filter's tag, and whether it had a `Re:`.
pub(crate) fn strip_reply_prefixes(subject: &str) -> (&str, bool) {
    let mut rest = subject.trim();
    let mut is_reply = false;
    loop {
        if let Some(after) = after_list_or_filter_tag(rest) {
            rest = after;
        } else if let Some(after) = after_known_prefix(rest) {
            rest = after;
            is_reply = true;
        } else {
            return (rest, is_reply);
        }
    }
}

/// Like [`strip_reply_prefixes`], for languages that the vocabulary lacks: any short word and a colon
/// are a prefix if the rest `is_known` as a subject.
pub(crate) fn strip_any_prefixes(subject: &str, is_known: impl Fn(&str) -> bool) -> (&str, bool) {
    let mut stripped = strip_reply_prefixes(subject);
    let mut rest = stripped.0;
    for _ in 0..8 {
        let Some((word, after)) = split_prefix(rest) else {
            break;
        };
        let is_short = (1..=10).contains(&word.chars().count()) && !word.contains(char::is_numeric);
        if !is_short || Colour::parse(word).is_some() || after.is_empty() {
            break;
        }
        rest = strip_reply_prefixes(after).0;
        if is_known(rest) {
            stripped = (rest, true);
        }
    }
    stripped
}
