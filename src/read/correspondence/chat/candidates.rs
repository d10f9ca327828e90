//! Collects the lines of a text that could be the headers of a chat's messages.

use super::header::{self, ChatHeader, HeaderForm, HeaderPattern};
use crate::ccn::link::has_path_or_link;
use crate::read::correspondence::message::stamp::{self, Stamp};
use nom::Offset;
use std::collections::HashMap;

/// A text with more lines of moves than this above its first header is a record.
const MAX_MOVE_LINES_ABOVE: usize = 8;

/// A header, with the offsets of its first line and of its message's text.
#[derive(Clone, Copy)]
pub(super) struct LogEntry<'a> {
    pub name: &'a str,
    pub stamp: Stamp,
    pub written_time: &'a str,
    pub header_start: usize,
    pub text_start: usize,
}

/// Every possible header, grouped by pattern. None if the text starts as a record does.
pub(super) fn by_pattern(text: &str) -> Option<HashMap<HeaderPattern, Vec<LogEntry<'_>>>> {
    let mut found: HashMap<_, Vec<_>> = HashMap::new();
    for_each(text, None, |pattern, entry| {
        found.entry(pattern).or_default().push(entry)
    })?;
    Some(found)
}

/// Visits every possible header, or only those of the `wanted` pattern. None if the text starts as a
/// record does.
pub(super) fn for_each<'a>(
    text: &'a str,
    wanted: Option<HeaderPattern>,
    mut visit: impl FnMut(HeaderPattern, LogEntry<'a>),
) -> Option<()> {
    // Some programs name the sender once, and head their further messages with only a time.
    let continued = wanted.filter(|one| one.form == HeaderForm::NameTime && !one.is_inline);
    let mut last: Option<LogEntry<'a>> = None;
    let mut lines = text.lines();
    let mut move_lines_above = 0;
    let mut previous = "";
    let mut follows_blank = true;
    let mut day = None;
    while let Some(line) = lines.next() {
        let time = header::find_time(line);
        let mut stamp = time.as_ref().map(|time| time.stamp).unwrap_or_default();
        stamp.date = stamp.date.or(day);
        let named = continued.zip(last);
        let mut add = |header: ChatHeader<'a>, first_line: &str| {
            if wanted.is_some_and(|wanted| wanted != header.pattern) {
                return;
            }
            let mut stamp = stamp;
            stamp.date = stamp.date.or(named.and_then(|(_, named)| named.stamp.date));
            let name_end = text.offset(header.name) + header.name.len();
            let text_start = match header.text {
                "" => text.offset(line) + line.len(),
                rest => text.offset(rest),
            };
            let entry = last.insert(LogEntry {
                name: header.name,
                stamp,
                written_time: time.as_ref().map_or("", |time| &line[time.range.clone()]),
                header_start: text.offset(first_line),
                text_start: text_start.max(name_end),
            });
            visit(header.pattern, *entry);
        };
        match &time {
            Some(time) if header::is_only_time(line, time) => {
                if let Some((pattern, LogEntry { name, .. })) =
                    named.filter(|_| !has_path_or_link(line))
                {
                    add(
                        ChatHeader {
                            pattern,
                            name,
                            text: "",
                        },
                        line,
                    );
                }
                let starts_block = follows_blank || !previous.starts_with(char::is_lowercase);
                if starts_block && let Some(name) = header::as_bare_name(previous) {
                    add(ChatHeader::new(HeaderForm::NameAbove, name, None), previous);
                }
                if let Some(name) = lines.clone().next().and_then(header::as_bare_name) {
                    add(ChatHeader::new(HeaderForm::NameBelow, name, None), line);
                }
            }
            Some(time) => {
                header::with_time(line, time, wanted).for_each(|header| add(header, line))
            }
            None if let Some(header) = header::without_time(line) => add(header, line),
            // Some programs give the date once, above that day's messages.
            None if !has_path_or_link(line) && line.len() < 100 => {
                let date = stamp::find(line).and_then(|found| found.stamp.date);
                day = date.filter(|date| date.year.is_some()).or(day);
            }
            None => {
                move_lines_above +=
                    usize::from(wanted.is_none() && last.is_none() && has_path_or_link(line))
            }
        }
        if move_lines_above > MAX_MOVE_LINES_ABOVE {
            return None;
        }
        // A lone dash may stand between a name and its time.
        if line.trim() != "—" {
            follows_blank = previous.trim().is_empty();
            previous = line;
        }
    }
    Some(())
}
