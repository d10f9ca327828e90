//! Reads a line as the header of a chat message: its time and its sender's name.

use super::without_mark;
use crate::ccn::parsers::lexer::colour_word;
use crate::ccn::parsers::paths::paths;
use crate::ccn::vocabulary::calendar;
use crate::read::correspondence::message::stamp::{self, StampMatch};
use crate::text::is_direction_mark;

/// How the time and the name are arranged. If several forms fit a text equally, the first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum HeaderForm {
    /// `02/11/26, 09:00 - Ana: text`, `[09:00] <Ana> text`
    TimeSeparatorName,
    /// `2026-11-02 09:00 Ana: text`
    TimeName,
    /// `Ana — 02/11/2026 09:00`, `[Ana] [9:00] text`
    NameTime,
    /// The time on a line of its own, under the name.
    NameAbove,
    /// The time on a line of its own, above the name.
    NameBelow,
    /// `<Ana> text`
    NameAlone,
    /// `09:00 Ana text`
    TimeWord,
}

/// What the headers of one chat have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct HeaderPattern {
    pub form: HeaderForm,
    /// What stands between the time and the name.
    pub separator: &'static str,
    /// Whether the text may follow on the header's line.
    pub is_inline: bool,
    pub starts_with_date: bool,
}

#[derive(Clone, Copy)]
pub(super) struct ChatHeader<'a> {
    pub pattern: HeaderPattern,
    pub name: &'a str,
    /// The rest of the line. If empty, it need not be a slice of the line.
    pub text: &'a str,
}

impl<'a> ChatHeader<'a> {
    /// `text` is None if the message can only start on the next line.
    pub(super) fn new(form: HeaderForm, name: &'a str, text: Option<&'a str>) -> Self {
        Self {
            pattern: HeaderPattern {
                form,
                separator: "",
                is_inline: text.is_some(),
                starts_with_date: false,
            },
            name,
            text: text.unwrap_or_default(),
        }
    }
}

/// White space, and the invisible characters that phones insert.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_direction_mark(c) || c == '\u{feff}'
}

/// The date and time near the start of a line. None without a time of day.
pub(super) fn find_time(line: &str) -> Option<StampMatch> {
    let head = &line[..line.floor_char_boundary(160)];
    // A cheap test for digits around a separator, as in `9:00`, rules out most lines of a record.
    let is_in_time = |(at, separator): (usize, &str)| {
        let is_gap = |c: char| c.is_whitespace() && ["h", "시"].contains(&separator);
        let before = head[..at].trim_end_matches(is_gap);
        let after = head[at + separator.len()..].trim_start_matches(is_gap);
        before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
    };
    let mut separators = head.match_indices([':', '.', 'h', '：', '時', '时', '点', '시']);
    let found = separators.any(is_in_time).then(|| stamp::find(head))?;
    found.filter(|found| found.stamp.clock.is_some())
}

/// Whether a text has a path that colons do not join. In a header, a colon may end a name instead.
pub(super) fn has_sure_path(text: &str) -> bool {
    paths(text).any(|path| !path.contains(':'))
}

fn as_name(text: &str) -> Option<&str> {
    let name = without_mark(text).trim_matches(|c| is_blank(c) || "~*,".contains(c));
    let is_short = (1..=64).contains(&name.chars().count()) && name.split(' ').count() <= 8;
    let is_notation = name.starts_with(['{', '>', '|']) || name.contains(" \"");
    (is_short && !is_notation && !has_sure_path(name)).then_some(name)
}

/// A stricter `as_name`, for a name that has no colon or bracket to show where it ends.
pub(super) fn as_bare_name(text: &str) -> Option<&str> {
    let name = as_name(text).filter(|name| name.contains(char::is_alphanumeric))?;
    let is_sentence = name.ends_with(['!', '?']) || (name.ends_with('.') && name.len() > 24);
    (!is_sentence && !name.contains([':', '@'])).then_some(name)
}

fn is_colour_letter(name: &str) -> bool {
    name.len() == 1 && colour_word(name.as_bytes()).is_ok()
}

/// Skips the end of a time: `PM`, `p. m.`, `Uhr`, `+01:00`, or a fraction of a second.
fn skip_time_suffix(mut rest: &str) -> &str {
    loop {
        let next = rest.trim_start_matches(|c| is_blank(c) && c != '\t');
        let ends_word = |c: char| !(c.is_alphanumeric() || "+.".contains(c));
        let word = &next[..next.find(ends_word).unwrap_or(next.len())];
        let zone = word.split('+').next().unwrap_or_default();
        let is_offset = word.strip_prefix('+').is_some_and(|digits| {
            [2, 4].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
        });
        let is_iso_suffix = next.len() == rest.len() && next.starts_with(['.', 'Z']) && word != ".";
        let is_dotted = ["a.", "p.", "m."].contains(&word);
        if !(is_offset || is_iso_suffix || is_dotted || calendar::is_date_word(zone)) {
            return rest;
        }
        rest = &next[word.len()..];
        if word.contains('+') && rest.starts_with(':') {
            rest = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        }
    }
}

/// The name at the start of `rest`, and the text after it if a bracket or one of `ends` ends it.
fn name_and_text<'a>(rest: &'a str, ends: &[&'static str]) -> Option<(&'a str, Option<&'a str>)> {
    let rest = rest.trim_start_matches(|c| is_blank(c) || "-–—:|".contains(c));
    let brackets = [('<', '>'), ('[', ']'), ('"', '"')];
    let enclosed = brackets.into_iter().find_map(|(open, close)| {
        let (name, text) = rest.strip_prefix(open)?.split_once(close)?;
        // `[CC] Ana: text` has a club's tag before the name.
        let next = text.split_once(": ");
        let is_club = open == '[' && next.is_some_and(|(name, _)| !is_colour_letter(name.trim()));
        (!is_club).then_some((name, text))
    });
    if let Some((name, text)) = enclosed {
        let name = as_name(name.trim_start_matches(['@', '+', '%', '&']))?;
        return Some((name, Some(text.trim_start_matches([':', ',']))));
    }
    match split_at_first(rest, ends) {
        Some((name, _, text)) => Some((as_name(name)?, Some(text))),
        None if let Some(name) = rest.strip_suffix(':') => Some((as_name(name)?, Some(""))),
        None => Some((as_bare_name(rest)?, None)),
    }
}

/// Splits a text at the earliest of `separators`, into before, separator and after.
fn split_at_first<'a>(
    text: &'a str,
    separators: &[&'static str],
) -> Option<(&'a str, &'static str, &'a str)> {
    let (at, separator) = (0..text.len()).find_map(|at| {
        let is_here =
            |one: &&&str| text.as_bytes()[at] == one.as_bytes()[0] && text[at..].starts_with(**one);
        Some((at, *separators.iter().filter(is_here).min()?))
    })?;
    Some((&text[..at], separator, &text[at + separator.len()..]))
}

/// How many words of a text are not known parts of a date or time.
fn count_unknown_words(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphabetic() && c != '.');
    let is_unknown =
        |word: &&str| word.contains(char::is_alphabetic) && !calendar::is_date_word(word);
    words.filter(is_unknown).count()
}

/// Whether a line holds only a date and time, and perhaps a note such as `(edited)`.
pub(super) fn is_only_time(line: &str, time: &StampMatch) -> bool {
    let rest = skip_time_suffix(&line[time.range.end..]);
    count_unknown_words(&line[..time.range.start]) == 0
        && (rest.starts_with(" (") || rest.len() < 3)
}

fn time_first<'a>(line: &'a str, time: &StampMatch) -> [Option<ChatHeader<'a>>; 3] {
    let before = &line[..time.range.start];
    let rest = skip_time_suffix(&line[time.range.end..]);
    // One unknown word, such as a weekday, may precede the time. A name with punctuation may not.
    let lead = before.trim_start_matches(|c| is_blank(c) || "[(*".contains(c));
    let leading_words = count_unknown_words(lead);
    if leading_words > 1 || lead.contains([':', '[', ']', '(', '<', '>', '{', '|', '—', '"']) {
        return [None; 3];
    }
    let header = |form, separator: &'static str, name: &'a str, text| {
        let mut header = ChatHeader::new(form, name, text);
        // An editor may have changed one line's dash, or a space beside it.
        let is_dash = separator.contains(['-', '–', '—']);
        header.pattern.separator = if is_dash { " - " } else { separator };
        header.pattern.starts_with_date = time.stamp.date.is_some();
        (leading_words == 0 || !is_colour_letter(name)).then_some(header)
    };
    let separators = [
        "]",
        ")",
        " - ",
        " – ",
        " — ",
        "\u{a0}- ",
        " -\u{a0}",
        "\u{a0}-\u{a0}",
        "\t",
        ",",
        " | ",
        " » ",
        ": ",
    ];
    let separated = split_at_first(rest, &separators).and_then(|(skipped, separator, rest)| {
        // Text before the separator is taken for `PM` in some language, unless it is the name.
        let is_name =
            skipped.contains(['<', '[', '@']) || (separator == ": " && !skipped.is_empty());
        if is_name || skipped.chars().count() > 16 {
            return None;
        }
        let ends: &[&str] = match separator {
            "\t" if rest.contains('\t') => &["\t"],
            _ => &[": ", ":\t", "：", ":\u{a0}"],
        };
        let (name, text) = name_and_text(rest, ends)?;
        let is_delimited = text.is_some() && !is_colour_letter(name);
        let is_sure = count_unknown_words(skipped) == 0 || is_delimited || separator == "]";
        header(HeaderForm::TimeSeparatorName, separator, name, text).filter(|_| is_sure)
    });
    if !rest.starts_with(' ') || rest.starts_with(" - ") {
        return [separated, None, None];
    }
    let named = name_and_text(rest, &[": ", "：", "\t", " - ", "> ", " | "]);
    let starts_with_time = leading_words == 0 && lead.len() == before.len();
    let word = rest.trim_start().split_once(' ');
    let word = word.filter(|(word, _)| starts_with_time && word.starts_with(char::is_alphabetic));
    [
        separated,
        named.and_then(|(name, text)| header(HeaderForm::TimeName, "", name, text)),
        word.and_then(|(word, text)| {
            header(HeaderForm::TimeWord, "", as_bare_name(word)?, Some(text))
        }),
    ]
}

fn name_first<'a>(line: &'a str, time: &StampMatch) -> Option<ChatHeader<'a>> {
    let before = line[..time.range.start].trim_start_matches(|c| is_blank(c) || "[<".contains(c));
    let separators = [
        " — ", " – ", " - ", " » ", " · ", " • ", " | ", " @ ", "\t", "  ", "] [", ">",
    ];
    let brackets = [" [", " (", "]"];
    let split = split_at_first(before, &separators).or_else(|| split_at_first(before, &brackets));
    let (mut name, separator, between) = split.unwrap_or((before, "", ""));
    while let Some((start, last)) = name.trim_end().rsplit_once(' ')
        && separator.is_empty()
        && calendar::is_date_word(last)
    {
        name = start;
    }
    let name = as_bare_name(name.trim_end().trim_end_matches(':'))?;
    let mut rest = skip_time_suffix(without_mark(&line[time.range.end..]));
    // Skip a short word after the time, which may be `PM` in some language.
    let word = rest.trim_start_matches(|c: char| is_blank(c) || c.is_alphabetic() || c == '.');
    if rest.starts_with(is_blank) && rest[..rest.len() - word.len()].chars().count() <= 6 {
        rest = word;
    }
    let text = rest.trim_start_matches([']', ')', '*', ':', '\t']);
    let is_closed = text.len() < rest.len();
    let is_name = count_unknown_words(between) <= 3
        && !calendar::is_date_word(name)
        && !is_colour_letter(name);
    // `Sent: 9:00` is a line of a mail's header.
    let is_mail_header = separator.is_empty() && !is_closed && before.contains(':');
    let mut header = ChatHeader::new(HeaderForm::NameTime, name, is_closed.then_some(text));
    header.pattern.separator = separator;
    (is_name && !is_mail_header && (is_closed || text.is_empty())).then_some(header)
}

/// Every way of reading a line with a time in it as a header, or at least those of the `wanted` pattern.
pub(super) fn with_time<'a>(
    line: &'a str,
    time: &StampMatch,
    wanted: Option<HeaderPattern>,
) -> impl Iterator<Item = ChatHeader<'a>> {
    let may_be = |has_name_first| {
        wanted.is_none_or(|one| (one.form == HeaderForm::NameTime) == has_name_first)
    };
    let headers = may_be(false).then(|| time_first(line, time));
    let other = may_be(true).then(|| name_first(line, time)).flatten();
    headers.into_iter().flatten().chain([other]).flatten()
}

/// `<Ana> text`, from a log that keeps no times.
pub(super) fn without_time(line: &str) -> Option<ChatHeader<'_>> {
    let (name, text) = line.strip_prefix('<')?.split_once("> ")?;
    let name = as_bare_name(name.trim_start_matches(['@', '+']))?;
    (!name.contains(' ')).then(|| ChatHeader::new(HeaderForm::NameAlone, name, Some(text)))
}
