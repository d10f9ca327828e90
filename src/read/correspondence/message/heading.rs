//! Finds the heading of another message in a text that has no quote marks. Headings are recognised by
//! their shape, so that any language works. Known words only add evidence.

use super::author::{Author, address};
use super::header_block::{header_block, is_date_field};
use super::stamp::{self, Stamp};
use crate::ccn::link::has_path_or_link;
use crate::ccn::parsers::lexer::is_labelled;
use crate::ccn::vocabulary::{self, Role};

/// Longer lines are prose.
const LONGEST: usize = 400;

/// How sure it is that a heading begins a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HeadingEvidence {
    /// A ruled line with words in it, which could as well divide one text.
    RuledLine,
    Date,
    Address,
    /// An address, a date and a time of day, as mail programs give them.
    AddressAndTime,
    /// A known word such as `From:` or `wrote` confirms the shape.
    Words,
}

impl HeadingEvidence {
    pub(super) fn of_address(stamp: Stamp) -> Self {
        match stamp.date.and(stamp.clock) {
            Some(_) => Self::AddressAndTime,
            None => Self::Address,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub stamp: Stamp,
    pub evidence: HeadingEvidence,
    /// Whether it has words, but no writer and no time of day, and so may be the title of a game.
    pub is_title: bool,
}

impl Heading {
    /// Merges this heading with the one directly below it.
    pub(super) fn merge(self, next: Self) -> Self {
        Self {
            stamp: next.stamp.date.map_or(self.stamp, |_| next.stamp),
            evidence: self.evidence.max(next.evidence),
            is_title: self.is_title && next.is_title,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HeadingShape {
    /// `Word: value` lines.
    Block,
    /// A line, perhaps wrapped, that introduces what follows.
    Attribution,
    Ruled,
}

/// A heading as it was found in a text, with its author, date and subject.
pub(super) struct HeadingMatch<'a> {
    pub heading: Heading,
    pub shape: HeadingShape,
    pub lines: usize,
    pub author: Author,
    /// The text of a header block's date.
    pub date: Option<&'a str>,
    /// The subject, after its number of lines below the heading's first.
    pub subject: Option<(usize, &'a str)>,
}

/// A later line: its depth of quoting relative to the heading's first line, and its text without the marks.
pub(super) type LineBelow<'a> = (isize, &'a str);

/// The heading that starts at the line `first`.
pub(super) fn find<'a>(
    first: &'a str,
    below: impl Iterator<Item = LineBelow<'a>> + Clone,
) -> Option<HeadingMatch<'a>> {
    let line = first.trim();
    // Most lines are tags, comments or labelled turns, so those are ruled out first.
    let is_notation = line.starts_with(['{', '(']) || line.ends_with("\"]") || is_labelled(line);
    if line.is_empty() || line.len() > LONGEST || is_notation {
        return None;
    }
    ruled_line(line)
        .or_else(|| header_block(line, below.clone()))
        .or_else(|| attribution(line, below))
}

fn single_line_heading<'a>(
    text: &str,
    shape: HeadingShape,
    lines: usize,
    has_words: bool,
) -> HeadingMatch<'a> {
    let found = stamp::find(text).unwrap_or_default();
    let stamp = found.stamp;
    let evidence = match (address(text), stamp.date) {
        _ if has_words => HeadingEvidence::Words,
        (Some(_), _) => HeadingEvidence::of_address(stamp),
        (_, Some(_)) => HeadingEvidence::Date,
        _ if stamp::has_date_and_time_shape(text) => HeadingEvidence::Date,
        _ => HeadingEvidence::RuledLine,
    };
    // Without a verb or an address, nothing shows which word is a name.
    let names_author = address(text).is_some() || vocabulary::mentions(Role::Wrote, text);
    HeadingMatch {
        heading: Heading {
            stamp,
            evidence,
            is_title: evidence <= HeadingEvidence::Date
                && stamp.clock.is_none()
                && found.other_words(text) > 0,
        },
        shape,
        lines,
        author: Author::named_in(if names_author { text } else { "" }),
        date: None,
        subject: None,
    }
}

/// `----- Original Message -----`. Some phones run the earlier message's headers on after it.
fn ruled_line<'a>(line: &str) -> Option<HeadingMatch<'a>> {
    let is_rule = |c: char| "-=_~*#+–—―─━═".contains(c);
    let title = line.trim_start_matches(is_rule);
    let rule = &line[..line.len() - title.len()];
    let strokes = rule.chars().count();
    if strokes < 2 || !title.contains(char::is_alphabetic) || has_path_or_link(title) {
        return None;
    }
    let title = title.trim_start();
    let is_bold = strokes < 4 && rule.contains(['*', '_', '~']) && !line.contains("* ");
    let is_numbered = |role| {
        let rest = vocabulary::strip(role, title);
        rest.is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
    };
    if is_bold || is_numbered(Role::Game) || is_numbered(Role::Round) {
        return None;
    }
    let has_words = [Role::Message, Role::Wrote].map(|role| vocabulary::mentions(role, title));
    let found = single_line_heading(title, HeadingShape::Ruled, 1, has_words.contains(&true));
    let is_closed = title.ends_with(is_rule) || title.contains("--");
    // `-- Bo` signs a message, and `#### Notes` is a title.
    (is_closed || (strokes > 3 && !rule.contains('#'))).then_some(found)
}

fn ends_in_colon(line: &str) -> bool {
    line.trim_end().trim_end_matches('*').ends_with([':', '：'])
}

/// The line `first` with those that it is wrapped onto, and how many lines that makes.
fn join_wrapped_lines<'a>(
    first: &str,
    below: impl Iterator<Item = LineBelow<'a>>,
) -> (String, usize) {
    let mut text = first.to_owned();
    let mut lines = 1;
    for (number, (deeper, line)) in (1..).zip(below.take(5)) {
        let line = line.trim();
        let is_open = text.matches('<').count() > text.matches('>').count();
        if (ends_in_colon(&text) && !text.ends_with("mailto:")) || has_path_or_link(line) {
            break;
        }
        // The `>` that closes an address may be wrapped, and then looks like a quote mark.
        let closes = is_open && deeper == 1;
        if line.is_empty() && !closes {
            continue;
        }
        let is_full = text.contains('@') || first.chars().count() > 55;
        let is_about_moves = [Role::If, Role::LeadIn, Role::MoveLabel]
            .into_iter()
            .any(|role| vocabulary::strip(role, line).is_some());
        let ends_it = ends_in_colon(line) && is_full && !is_about_moves;
        let adjoins = number == lines
            && (ends_it || line.contains('@') || vocabulary::mentions(Role::Wrote, line));
        let goes_on = is_open || line == "<" || adjoins;
        if !(closes || (deeper == 0 && goes_on && line.len() < 120)) {
            break;
        }
        text = format!("{text} {}{line}", if closes { "> " } else { "" });
        lines = number + 1;
    }
    (text, lines)
}

/// `On 2 November 2026, Ana <ana@example.org> wrote:`, or as little as `2026-11-02 09:00 Ana`.
fn attribution<'a>(
    first: &str,
    below: impl Iterator<Item = LineBelow<'a>>,
) -> Option<HeadingMatch<'a>> {
    let is_dated = || stamp::find_dated(first).is_some();
    if has_path_or_link(first)
        || !(first.contains('@') || is_dated() || stamp::has_date_and_time_shape(first))
    {
        return None;
    }
    let (text, lines) = join_wrapped_lines(first, below);
    let says_wrote = vocabulary::mentions(Role::Wrote, &text);
    let dated = stamp::find_dated(&text);
    let stamp = dated.as_ref().map(|found| found.stamp).unwrap_or_default();
    let has_year = stamp.date.is_some_and(|date| date.year.is_some());
    let has_clock = stamp.clock.is_some();
    let words = dated.as_ref().map(|found| found.other_words(&text));
    let after_address = address(&text).and_then(|address| text.rsplit(address).next());
    let is_sentence =
        text.ends_with(['!', '?', '。', '.']) && !text.ends_with("m.") && !(says_wrote && has_year);
    let introduces = match after_address {
        Some(_) if ends_in_colon(&text) || (has_year && has_clock) => true,
        _ if is_sentence => false,
        Some(rest) => {
            let has_verb = rest.starts_with(['>', ')', ']']) && rest.contains(char::is_alphabetic);
            has_year || says_wrote || (has_verb && text.split_whitespace().count() < 9)
        }
        None if ends_in_colon(&text) => {
            has_year || has_clock || says_wrote || stamp::has_date_and_time_shape(&text)
        }
        // `Date: 2026-11-02` alone is a tag.
        None if is_date_field(first) => false,
        None if has_clock => words.is_some_and(|words| words <= 7),
        None => has_year && words.is_some_and(|words| words <= 3 + usize::from(says_wrote)),
    };
    introduces.then(|| single_line_heading(&text, HeadingShape::Attribution, lines, says_wrote))
}

/// `Ana wrote:`, with no date or address.
pub(super) fn bare_attribution<'a>(line: &str) -> Option<HeadingMatch<'a>> {
    let is_short = line.len() < 80 && ends_in_colon(line) && line.split_whitespace().count() < 7;
    (is_short && vocabulary::mentions(Role::Wrote, line) && !has_path_or_link(line))
        .then(|| single_line_heading(line.trim(), HeadingShape::Attribution, 1, true))
}
