//! The marks with which mail programs and forums set off a quote.

use crate::ccn::parsers::bbcode::BbCodeTag;

/// The number of `>`, `|` and `Ana>` marks at the start of a line, and the rest of it.
pub(crate) fn unquote(line: &str) -> (usize, &str) {
    let mut depth = 0;
    let mut rest = line;
    let mut is_table_row = None;
    loop {
        let next = rest.trim_start_matches([' ', '\t', '\u{a0}']);
        // GroupWise writes an attribution as `>>> Ana 11/2/2026 >>>`, which is no quote.
        if next.starts_with(">>> ")
            && next.trim_end().ends_with(" >>>")
            && next.contains(char::is_numeric)
        {
            return (depth, rest);
        }
        let has_cells = || line.trim_start_matches(['|', '>', ' ']).contains('|');
        let after_bar = next.strip_prefix('|');
        match next
            .strip_prefix(['>', '＞'])
            .or_else(|| next.strip_prefix("&gt;"))
            .or(after_bar.filter(|_| !*is_table_row.get_or_insert_with(has_cells)))
            .or_else(|| after_initials(next))
        {
            Some(after) => (depth, rest) = (depth + 1, after),
            None => return (depth, rest),
        }
    }
}

/// What follows the `Ana> ` with which some mail programs mark a quoted line.
pub(crate) fn after_initials(line: &str) -> Option<&str> {
    let name = line.chars().take(12).take_while(|c| c.is_alphabetic());
    let letters: usize = name.map(char::len_utf8).sum();
    line[letters..]
        .strip_prefix('>')
        .filter(|rest| letters > 1 && (rest.is_empty() || rest.starts_with(' ')))
}

/// The line that closes a quote in text copied from a XenForo page.
pub(super) fn is_expander(line: &str) -> bool {
    line.trim().trim_end_matches(['.', '…']) == "Click to expand"
}

/// Whether a line such as `Ana said:` opens a quote that an expander closes further down.
pub(super) fn opens_expandable<'a>(line: &str, below: impl Iterator<Item = &'a str>) -> bool {
    let opens = |line: &str| line.len() < 80 && line.trim_end().ends_with(" said:");
    let mut depth = 1;
    opens(line)
        && below.take(400).any(|line| {
            depth += i32::from(opens(line)) - i32::from(is_expander(line));
            depth == 0
        })
}

/// How far a line is indented.
pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

pub(super) fn has_quote_tag(line: &str) -> bool {
    let mut brackets = line.match_indices('[');
    brackets.any(|(at, _)| BbCodeTag::quote(&line.as_bytes()[at..]).is_some())
}

/// How many lines further down a `{comment}` closes, if this line leaves one open.
pub(super) fn lines_to_comment_end<'a>(
    line: &str,
    below: impl Iterator<Item = &'a str>,
) -> Option<usize> {
    let braces = |line: &str| {
        let all = line.match_indices(['{', '}']);
        let mut unescaped = all.filter(|(at, _)| !line[..*at].ends_with('\\'));
        let first = unescaped.next()?;
        let last = unescaped.next_back().unwrap_or(first);
        Some((first.1 == "{", last.1 == "{"))
    };
    braces(line).filter(|&(_, last_opens)| last_opens)?;
    let mut near = (1..).zip(below.take(400));
    let (lines, (first_opens, _)) =
        near.find_map(|(number, line)| Some((number, braces(line)?)))?;
    (!first_opens).then_some(lines)
}
