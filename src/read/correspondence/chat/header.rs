//! The ways in which a line can give a message's time and its sender's name.

use crate::ccn::vocabulary::calendar;
use crate::game::board::Colour;
use crate::read::correspondence::message::paths::has_path;
use crate::read::correspondence::message::stamp::{self, Stamped};

/// A line, or two, in the order in which they are preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Form {
    /// `02/11/26, 09:00 - Ana: text`, `[09:00] <Ana> text`
    TimeSignName,
    /// `2026-11-02 09:00 Ana: text`
    TimeName,
    /// `Ana — 02/11/2026 09:00`, `[Ana] [9:00] text`
    NameTime,
    /// The time on a line of its own, under the name.
    NameAbove,
    NameBelow,
    /// `<Ana> text`
    NameAlone,
    /// `09:00 Ana text`
    TimeWord,
}

/// What the headers of one chat have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub form: Form,
    /// What stands between the time and the name.
    pub sign: &'static str,
    /// Whether the text may follow on the header's line.
    pub is_inline: bool,
    pub starts_with_date: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub pattern: Pattern,
    pub name: &'a str,
    /// The rest of the line.
    pub text: &'a str,
}

/// Spaces, and the invisible marks of direction that phones put in.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}'
        )
}

/// The stamp near the start of a line, if it has a time of day.
pub(super) fn time_of(line: &str) -> Option<Stamped> {
    let head = &line[..line.floor_char_boundary(160)];
    // Nearly every line of a record fails this, which costs little.
    let has_sign = |(at, sign): (usize, &str)| {
        let is_gap = |c: char| c.is_whitespace() && ["h", "시"].contains(&sign);
        let (before, after) = (&head[..at], &head[at + sign.len()..]);
        before.trim_end_matches(is_gap).ends_with(char::is_numeric)
            && after
                .trim_start_matches(is_gap)
                .starts_with(char::is_numeric)
    };
    let mut signs = head.match_indices([':', '.', 'h', '：', '時', '时', '点', '시']);
    let found = signs.any(has_sign).then(|| stamp::find(head))?;
    found.filter(|found| found.stamp.clock.is_some())
}

pub(super) fn as_name(text: &str) -> Option<&str> {
    let name = text.trim_matches(|c| is_blank(c) || "~*,".contains(c));
    let is_short = (1..=64).contains(&name.chars().count()) && name.split(' ').count() <= 8;
    let is_notation = name.starts_with(['{', '>', '|']) || name.contains(" \"");
    (is_short && !is_notation && !has_path(name)).then_some(name)
}

/// A name that has no colon or bracket to show where it ends.
pub(super) fn as_bare_name(text: &str) -> Option<&str> {
    let name = as_name(text).filter(|it| it.contains(char::is_alphanumeric))?;
    let is_sentence = name.ends_with(['!', '?']) || (name.ends_with('.') && name.len() > 24);
    (!is_sentence && !name.contains([':', '@'])).then_some(name)
}

fn is_label(name: &str) -> bool {
    name.len() == 1 && Colour::parse(name).is_some()
}

/// Skips the end of a time: `PM`, `p. m.`, `Uhr`, `+01:00`, or a fraction of a second.
fn after_time(mut rest: &str) -> &str {
    loop {
        let next = rest.trim_start_matches(|c| is_blank(c) && c != '\t');
        let ends = |c: char| !(c.is_alphanumeric() || "+.".contains(c));
        let word = &next[..next.find(ends).unwrap_or(next.len())];
        let zone = word.split('+').next().unwrap_or_default();
        let is_digits =
            |text: &str| text.len() > 1 && text[1..].bytes().all(|it| it.is_ascii_digit());
        let is_offset = (word.starts_with('+') && [3, 5].contains(&word.len()) && is_digits(word))
            || (next.len() == rest.len() && next.starts_with(['.', 'Z']) && word != ".");
        let is_dotted = ["a.", "p.", "m."].contains(&word);
        if !(is_offset || is_dotted || calendar::is_filler(zone)) {
            return rest;
        }
        rest = &next[word.len()..];
        if word.contains('+') && rest.starts_with(':') {
            rest = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        }
    }
}

/// A name, whether anything shows where it ends, and the text after it.
fn name_and_text<'a>(rest: &'a str, ends: &[&str]) -> Option<(&'a str, bool, &'a str)> {
    let rest = rest.trim_start_matches(|c| is_blank(c) || "-–—:|".contains(c));
    let brackets = [('<', '>'), ('[', ']'), ('"', '"')];
    let enclosed = brackets.into_iter().find_map(|(open, close)| {
        let (name, text) = rest.strip_prefix(open)?.split_once(close)?;
        // `[CC] Ana: text` has a club's tag before the name.
        let tagged = text
            .split_once(": ")
            .filter(|it| open == '[' && !is_label(it.0.trim()));
        tagged.is_none().then_some((name, text))
    });
    if let Some((name, text)) = enclosed {
        let name = as_name(name.trim_start_matches(['@', '+', '%', '&']))?;
        return Some((name, true, text.trim_start_matches([':', ','])));
    }
    let first_end = ends
        .iter()
        .filter_map(|end| Some((rest.find(end)?, end.len())));
    match first_end.min() {
        Some((at, length)) => Some((as_name(&rest[..at])?, true, &rest[at + length..])),
        None if let Some(name) = rest.strip_suffix(':') => Some((as_name(name)?, true, "")),
        None => Some((as_bare_name(rest)?, false, "")),
    }
}

/// The first of `signs` in a text, with what stands before and after it.
fn split_at_sign<'a>(
    text: &'a str,
    signs: &[&'static str],
) -> Option<(&'a str, &'static str, &'a str)> {
    let found = signs.iter().filter_map(|&it| Some((text.find(it)?, it)));
    let (at, sign) = found.min()?;
    Some((&text[..at], sign, &text[at + sign.len()..]))
}

fn unknown_words(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphabetic() && c != '.');
    let is_unknown = |word: &&str| word.contains(char::is_alphabetic) && !calendar::is_filler(word);
    words.filter(is_unknown).count()
}

/// Whether a line holds nothing but its stamp.
pub(super) fn is_only_time(line: &str, time: &Stamped) -> bool {
    let rest = after_time(&line[time.range.end..]);
    unknown_words(&line[..time.range.start]) == 0 && (rest.starts_with(" (") || rest.len() < 3)
}

fn time_first<'a>(line: &'a str, time: &Stamped) -> [Option<Header<'a>>; 3] {
    let (before, rest) = (
        &line[..time.range.start],
        after_time(&line[time.range.end..]),
    );
    // A weekday may come first, but no name in brackets or before one.
    let lead = before.trim_start_matches(|c| is_blank(c) || "[(*".contains(c));
    let leading_words = unknown_words(lead);
    if leading_words > 1 || lead.contains([':', '[', ']', '(', '<', '>', '{', '|', '—', '"']) {
        return [None; 3];
    }
    let header = |form, sign, (name, is_inline, text): (&'a str, bool, &'a str)| {
        let pattern = Pattern {
            form,
            sign,
            is_inline,
            starts_with_date: time.stamp.date.is_some(),
        };
        (leading_words == 0 || !is_label(name)).then_some(Header {
            pattern,
            name,
            text,
        })
    };
    let signs = ["]", ")", " - ", " – ", " — ", "\t", ",", " | ", " » ", ": "];
    let after_sign = split_at_sign(rest, &signs).and_then(|(skipped, sign, rest)| {
        // What is skipped is `PM` in some language, unless it is the name.
        let is_name = skipped.contains(['<', '[', '@']) || (sign == ": " && !skipped.is_empty());
        if is_name || skipped.chars().count() > 16 {
            return None;
        }
        let ends: &[&str] = match sign {
            "\t" if rest.contains('\t') => &["\t"],
            _ => &[": ", ":\t", "：", ":\u{a0}"],
        };
        let found = name_and_text(rest, ends)?;
        let is_sure = unknown_words(skipped) == 0 || (found.1 && !is_label(found.0)) || sign == "]";
        header(Form::TimeSignName, sign, found).filter(|_| is_sure)
    });
    let spaced = Some(rest).filter(|it| it.starts_with(' ') && !it.starts_with(" - "));
    let named = spaced.and_then(|it| name_and_text(it, &[": ", "：", "\t", " - ", "> ", " | "]));
    let is_bare = leading_words == 0 && lead.len() == before.len();
    let word = spaced.and_then(|it| it.trim_start().split_once(' '));
    let word = word.filter(|it| is_bare && it.0.starts_with(char::is_alphabetic));
    [
        after_sign,
        named.and_then(|found| header(Form::TimeName, "", found)),
        word.and_then(|(name, text)| header(Form::TimeWord, "", (as_bare_name(name)?, true, text))),
    ]
}

fn name_first<'a>(line: &'a str, time: &Stamped) -> Option<Header<'a>> {
    let before = line[..time.range.start].trim_start_matches(|c| is_blank(c) || "[<".contains(c));
    let signs = [
        " — ", " – ", " - ", " » ", " · ", " • ", " | ", " @ ", "\t", "  ", "] [", ">",
    ];
    let brackets = [" [", " (", "]"];
    let split = split_at_sign(before, &signs).or_else(|| split_at_sign(before, &brackets));
    let (mut name, sign, between) = split.unwrap_or((before, "", ""));
    while let Some((start, last)) = name.trim_end().rsplit_once(' ')
        && sign.is_empty()
        && calendar::is_filler(last)
    {
        name = start;
    }
    let name = as_bare_name(name.trim_end().trim_end_matches(':'))?;
    let mut rest = after_time(&line[time.range.end..]);
    // `PM` in some language.
    let word = rest.trim_start_matches(|c: char| is_blank(c) || c.is_alphabetic() || c == '.');
    if rest.starts_with(is_blank) && rest[..rest.len() - word.len()].chars().count() <= 6 {
        rest = word;
    }
    let text = rest.trim_start_matches([']', ')', '*', ':', '\t']);
    let is_closed = text.len() < rest.len();
    let is_plain = unknown_words(between) <= 3 && !calendar::is_filler(name) && !is_label(name);
    // `Sent: 9:00` is a line of a mail's header.
    let is_field = sign.is_empty() && !is_closed && before.contains(':');
    let pattern = Pattern {
        form: Form::NameTime,
        sign,
        is_inline: is_closed,
        starts_with_date: false,
    };
    (is_plain && !is_field && (is_closed || text.is_empty())).then_some(Header {
        pattern,
        name,
        text,
    })
}

/// Every way of reading a line with a time in it as a header.
pub(super) fn readings<'a>(
    line: &'a str,
    time: &Stamped,
) -> impl Iterator<Item = Header<'a>> + use<'a> {
    let all = time_first(line, time).into_iter();
    all.chain([name_first(line, time)]).flatten()
}

/// `<Ana> text`, from a log that keeps no times.
pub(super) fn name_alone(line: &str) -> Option<Header<'_>> {
    let (name, text) = line.strip_prefix('<')?.split_once("> ")?;
    let name = as_bare_name(name.trim_start_matches(['@', '+'])).filter(|it| !it.contains(' '))?;
    Some(Header {
        pattern: Pattern::of(Form::NameAlone, true),
        name,
        text,
    })
}

impl Pattern {
    pub(super) fn of(form: Form, is_inline: bool) -> Self {
        Self {
            form,
            sign: "",
            is_inline,
            starts_with_date: false,
        }
    }
}
