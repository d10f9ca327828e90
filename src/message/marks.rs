//! The marks with which mail programs and forums set off a quote.

use super::attribution::{self, Header};

/// The number of `>` marks at the start of a line, and the rest of it. In mail, `|` and `Ana>` count too.
pub(super) fn unquote(line: &str, in_mail: bool) -> (usize, &str) {
    let (mut depth, mut rest) = (0, line);
    let is_table_row = in_mail && line.trim_start_matches(['|', '>', ' ']).contains('|');
    loop {
        let next = rest.trim_start_matches([' ', '\t', '\u{a0}']);
        match next
            .strip_prefix(['>', '＞'])
            .or_else(|| next.strip_prefix("&gt;"))
            .or_else(|| next.strip_prefix('|').filter(|_| in_mail && !is_table_row))
            .or_else(|| after_initials(next).filter(|_| in_mail))
        {
            Some(after) => (depth, rest) = (depth + 1, after),
            None => return (depth, rest),
        }
    }
}

/// The `From:`, `Sent:` and `Subject:` lines that start at `first`, each with how many lines below it stands.
pub(super) fn header_block<'a>(
    first: &'a str,
    rest: impl Iterator<Item = &'a str>,
) -> Option<Vec<(usize, Header, &'a str)>> {
    // The test that nearly every line fails comes first.
    let is_word = |line: &str| {
        line.trim_start()
            .as_bytes()
            .get(..2)
            .is_some_and(|two| two[1] != b':' && !two[0].is_ascii_digit())
    };
    let (Header::From, from) = attribution::header(Some(first).filter(|line| is_word(line))?)?
    else {
        return None;
    };
    let (mut headers, mut others) = (vec![(0, Header::From, from)], 0);
    for (below, line) in (1..)
        .zip(rest.take(14))
        .filter(|it| !it.1.trim().is_empty())
    {
        match attribution::header(line) {
            Some((Header::From, _)) => break,
            Some((kind, value)) => headers.push((below, kind, value)),
            // A long list of addresses is wrapped.
            None if line.contains('@') && others < 3 => others += 1,
            None => break,
        }
    }
    headers
        .iter()
        .any(|header| matches!(header.1, Header::Date | Header::Subject))
        .then_some(headers)
}

/// A BBCode quote mark at the start of `text`: its length, and for an opening one the name in it.
pub(super) fn bbcode(text: &str) -> Option<(usize, Option<&str>)> {
    let inside = text.strip_prefix('[')?;
    let inside = &inside[..memchr::memchr2(b']', b'[', inside.as_bytes())
        .filter(|&end| inside.as_bytes()[end] == b']')?];
    let (closes, tag) = inside
        .strip_prefix('/')
        .map_or((false, inside), |tag| (true, tag));
    let (name, argument) = tag.split_at(
        tag.find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(tag.len()),
    );
    let is_quote = name.eq_ignore_ascii_case("quote") || name.eq_ignore_ascii_case("q");
    // `[Quote "..."]` is a tag.
    let fits = argument.is_empty()
        || argument.starts_with(['=', ':'])
        || (argument.starts_with(' ') && argument.contains('=') && !argument.starts_with(" \""));
    let author = argument
        .split_once('=')
        .map_or("", |it| it.1)
        .trim_start_matches(['"', '\'']);
    let author = author
        .split(['"', '\'', ',', ';'])
        .next()
        .and_then(|name| name.split(" link=").next()?.split(" post_id=").next());
    (is_quote && fits).then_some((inside.len() + 2, author.filter(|_| !closes)))
}

/// The length of the `{comment}` or `[Name "value"]` that starts a text and ends on its line.
pub(super) fn own_text(text: &str) -> Option<usize> {
    let (start, open, close) = match text.strip_prefix('[') {
        Some(rest) => {
            let name = rest.find(|c: char| !c.is_alphanumeric())?;
            (
                rest[name..].starts_with(" \"").then_some(name + 3)?,
                b'"',
                b'"',
            )
        }
        None => (1, b'{', b'}'),
    };
    let mut at = start;
    loop {
        match *text.as_bytes().get(at)? {
            b'\\' => at += 2,
            byte if byte == close => return Some(at + 1),
            byte if byte == open => return None,
            _ => at += 1,
        }
    }
}

/// What follows the `Ana> ` with which some mail programs mark a quoted line.
pub(crate) fn after_initials(line: &str) -> Option<&str> {
    let letters = line
        .bytes()
        .take(12)
        .take_while(u8::is_ascii_alphabetic)
        .count();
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
