//! Chooses the header pattern that repeats in a text, and cuts the text into messages.

use super::candidates::{self, LogEntry};
use super::header::{HeaderForm, HeaderPattern, has_sure_path, is_blank};
use super::{Chat, ChatEntry};
use crate::ccn::diagnostic::{Location, Span};
use crate::ccn::link::{has_link, has_path_or_link};
use crate::ccn::parsers::paths::paths;
use crate::ccn::vocabulary::{self, Role};
use crate::read::correspondence::message::stamp::DateOrder;
use crate::read::correspondence::message::{Author, Message, Section};
use nom::Offset;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A chat's pattern is chosen from this many bytes at its start.
const SAMPLE_SIZE: usize = 1 << 18;

/// The start of a text, with the headers that follow one pattern. There is at least one.
pub(super) struct ChatLog<'a> {
    text: &'a str,
    pattern: HeaderPattern,
    entries: Vec<LogEntry<'a>>,
    /// The words that all names start with and end with, as `Post by` in `Post by Ana`.
    template: (&'a str, &'a str),
}

impl<'a> ChatLog<'a> {
    pub(super) fn find(text: &'a str) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(SAMPLE_SIZE)];
        let candidates = candidates::by_pattern(text)?.into_iter();
        let logs = candidates.map(|(pattern, entries)| Self {
            text,
            pattern,
            entries,
            template: ("", ""),
        });
        let mut log = logs.filter(Self::names_writers).max_by_key(Self::rank)?;
        log.template = log.template_words();
        let mut entries = Vec::new();
        log.for_each_entry(text, |entry| entries.push(entry));
        log.entries = entries;
        log.is_conversation().then_some(log)
    }

    /// Higher is likelier. Moves count before headers, since notices such as `Bo joined` may
    /// outnumber the messages. `TimeWord` headers count half, since most times have a word after.
    fn rank(&self) -> (bool, usize, usize, Reverse<HeaderPattern>) {
        let is_weak = self.pattern.form == HeaderForm::TimeWord;
        let headers = self.entries.len() / if is_weak { 2 } else { 1 };
        let with_moves = self.texts().filter(|text| has_path_or_link(text)).count();
        let has_several = self.names().len() > 1;
        (has_several, with_moves, headers, Reverse(self.pattern))
    }

    /// A forum puts ranks, post numbers and initials where a chat has names.
    fn names_writers(&self) -> bool {
        let is_no_name = |name: &str| {
            let is_number = name.trim_start_matches('#').parse::<u16>().is_ok();
            let is_initial = name.len() == 1;
            is_number || is_initial || vocabulary::is(Role::Rank, name)
        };
        let others = self.entries.iter().filter(|entry| is_no_name(entry.name));
        self.pattern.is_inline || 2 * others.count() < self.entries.len()
    }

    fn for_each_entry<'t>(&self, text: &'t str, mut visit: impl FnMut(LogEntry<'t>)) {
        let (prefix, suffix) = self.template;
        candidates::for_each(text, Some(self.pattern), |_, mut entry| {
            let name = entry.name.strip_prefix(prefix).unwrap_or(entry.name);
            entry.name = name.strip_suffix(suffix).unwrap_or(name);
            visit(entry);
        });
    }

    fn names(&self) -> HashSet<&'a str> {
        self.entries.iter().map(|entry| entry.name).collect()
    }

    fn preamble(&self) -> &'a str {
        &self.text[..self.entries[0].header_start]
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> {
        let next_starts = self.entries.iter().skip(1).map(|next| next.header_start);
        let ends = next_starts.chain([self.text.len()]);
        let spans = self.entries.iter().zip(ends);
        spans.map(|(entry, end)| &self.text[entry.text_start.min(end)..end])
    }

    fn template_words(&self) -> (&'a str, &'a str) {
        let names = self.names();
        if names.len() < 2 {
            return ("", "");
        }
        let is_template = |words: &&str| {
            let is_lowercase = |word: &str| word.starts_with(char::is_lowercase);
            words.split(' ').any(is_lowercase) || vocabulary::is(Role::FromHeader, words.trim())
        };
        let first = self.entries[0].name;
        let spaces = first.match_indices(' ').map(|(at, _)| at);
        let mut prefixes = spaces.clone().rev().map(|at| &first[..=at]);
        let prefix = prefixes.find(|prefix| names.iter().all(|name| name.starts_with(prefix)));
        let prefix = prefix.filter(is_template).unwrap_or_default();
        let mut suffixes = spaces.map(|at| &first[at..]);
        let suffix = suffixes.find(|suffix| names.iter().all(|name| name.ends_with(suffix)));
        (prefix, suffix.filter(is_template).unwrap_or_default())
    }

    /// Whether the headers have no dates, and their times of day mostly rise.
    fn clocks_advance(&self) -> bool {
        let pairs = self.entries.windows(2);
        let steps = pairs.filter_map(|pair| Some(pair[1].stamp.clock? - pair[0].stamp.clock?));
        self.entries.iter().all(|entry| entry.stamp.date.is_none())
            && steps.map(i64::signum).sum::<i64>() > 0
    }

    /// The seconds from each dated header to the next.
    fn intervals(&self, order: DateOrder) -> impl Iterator<Item = i64> {
        let pairs = self.entries.windows(2);
        pairs.filter_map(move |pair| pair[0].stamp.seconds_until(pair[1].stamp, order))
    }

    /// How many more intervals go forward in time than backward.
    fn net_forward_steps(&self, order: DateOrder) -> i64 {
        self.intervals(order).map(i64::signum).sum()
    }

    /// The reading of `02/11` under which most dates are valid, and then lie closest together.
    fn date_order(&self) -> DateOrder {
        let cost = |&order: &DateOrder| {
            let times = self.entries.iter().map(|entry| entry.stamp.time(order));
            let span: i64 = self.intervals(order).map(i64::abs).sum();
            (times.filter(Option::is_none).count(), span)
        };
        let first = &self.entries[0];
        let header = self.text[first.header_start..first.text_start].to_ascii_uppercase();
        let is_american = first.written_time.contains('/')
            && !first.written_time.starts_with('0')
            && (header.contains("AM") || header.contains("PM"));
        match is_american {
            true => std::cmp::min_by_key(DateOrder::MonthFirst, DateOrder::DayFirst, cost),
            false => std::cmp::min_by_key(DateOrder::DayFirst, DateOrder::MonthFirst, cost),
        }
    }

    /// Whether the headers begin people's messages, rather than being remarks in a record.
    fn is_conversation(&self) -> bool {
        let moves: Vec<Vec<&str>> = self.texts().map(|text| paths(text).collect()).collect();
        let first_moves = || moves.iter().filter_map(|moves| moves.first());
        let with_moves = first_moves().count();
        let with_one_move = self.texts().filter(|text| gives_one_move(text)).count();
        let restates = first_moves().collect::<HashSet<_>>().len() < with_moves;
        let takes_turns = restates || 2 * with_one_move >= with_moves;
        // "Inline" is on the header's own line, as in `09:00 Ana: my move is d6-e7`.
        let inline_offset = |text: &str| Some(text.offset(paths(first_line(text)).next()?));
        let inline_moves: Vec<usize> = self.texts().filter_map(inline_offset).collect();
        let opens_with_move = inline_moves.iter().any(|&offset| offset < 24);
        let has_inline_text = |text: &&str| !first_line(text).trim().is_empty();
        let preamble = self.preamble();
        let is_tag = |line: &str| line.trim_end().ends_with("\"]");
        let has_record_above = preamble.lines().any(is_tag) || has_sure_path(preamble);
        let names = self.names().len();
        let headers = self.entries.len();
        let is_distinctive = !self.pattern.separator.is_empty() || self.pattern.starts_with_date;
        let is_inline = 2 * self.texts().filter(has_inline_text).count() >= headers;
        if self.texts().any(has_link) {
            (names > 1 || is_distinctive) && (is_inline || self.runs_forward())
        } else if has_record_above {
            let most_are_inline = 2 * inline_moves.len() > with_moves.max(2);
            is_inline && opens_with_move && takes_turns && most_are_inline
        } else if !is_inline {
            let is_regular = names < headers || (is_distinctive && with_one_move == with_moves);
            names > 1 && takes_turns && is_regular && self.runs_forward()
        } else if names < 2 {
            (opens_with_move || restates) && is_distinctive
        } else if self.pattern.form == HeaderForm::TimeWord {
            opens_with_move && takes_turns
        } else {
            opens_with_move || restates || 2 * with_one_move > with_moves || with_moves == 0
        }
    }

    /// Headers that run backward in time are those of the older mails below a reply. So are headers
    /// that all end in a colon, as `Ana wrote:` does, unless time is seen to advance.
    fn runs_forward(&self) -> bool {
        let ends_in_colon = |entry: &LogEntry<'_>| self.text[..entry.text_start].ends_with(':');
        let needed = i64::from(self.entries.iter().all(ends_in_colon));
        self.net_forward_steps(self.date_order()) >= needed || self.clocks_advance()
    }

    /// In `09:00 Ana Lind text` nothing ends the name. Gives each name with up to two more capitalised
    /// words, if they follow it in all of its messages and it has several.
    fn full_names(&self) -> HashMap<&'a str, &'a str> {
        let is_name =
            |word: &str| word.starts_with(char::is_uppercase) && !word.contains([':', '-']);
        let mut full_names: HashMap<&str, (&str, usize)> = HashMap::new();
        for entry in self
            .entries
            .iter()
            .filter(|_| self.pattern.form == HeaderForm::TimeWord)
        {
            let line = first_line(&self.text[self.text.offset(entry.name)..]);
            let (full_name, count) = full_names.entry(entry.name).or_insert((line, 0));
            let pairs = full_name.split(' ').zip(line.split(' ')).skip(1).take(2);
            let shared = pairs.take_while(|(one, other)| one == other && is_name(one));
            let length = entry.name.len() + shared.map(|(word, _)| word.len() + 1).sum::<usize>();
            *full_name = full_name.get(..length).unwrap_or(full_name);
            *count += 1;
        }
        let repeated = full_names.into_iter().filter(|(_, (_, count))| *count > 1);
        repeated
            .map(|(name, (full_name, _))| (name, full_name))
            .collect()
    }

    /// The chat in the whole `text`, of which this log is the start. The chat does not own the text yet.
    pub(super) fn read_all(&self, text: &str, file: Option<Arc<str>>) -> Chat {
        let full_names = self.full_names();
        let date_order = self.date_order();
        // An organiser may have written the game's tags above the chat.
        let preamble =
            Some(self.preamble()).filter(|above| above.contains("\"]") || has_path_or_link(above));
        let mut chat = Chat {
            preamble: preamble.map(|above| Box::new(Message::pasted(above, file.clone()))),
            file,
            ..Chat::default()
        };
        let span_of =
            |piece: &str| Span::from(text.offset(piece)..text.offset(piece) + piece.len());
        let mut authors = HashMap::new();
        let mut location = (0, Location::START);
        let mut add = |entry: LogEntry<'_>, end: usize| {
            let name_start = text.offset(entry.name);
            let full_name = full_names
                .get(entry.name)
                .filter(|full| text[name_start..].starts_with(**full));
            let name = &text
                [name_start..name_start + full_name.map_or(entry.name.len(), |full| full.len())];
            let start = entry.text_start.max(name_start + name.len()).min(end);
            let body = span_of(self.without_quotation_marks(&text[start..end]));
            location = (
                body.range().start,
                location
                    .1
                    .after(&text.as_bytes()[location.0..body.range().start]),
            );
            let author = *authors
                .entry(name)
                .or_insert_with(|| chat.index_of(Author::user(name)));
            chat.entries.push(ChatEntry {
                author,
                time: entry
                    .stamp
                    .time(date_order)
                    .and_then(|time| time.try_into().ok()),
                written_time: match entry.written_time {
                    "" => Span::default(),
                    written => span_of(written),
                },
                text: body,
                start: (location.1.line as u32, location.1.column as u16),
                section: Section::Body,
            });
        };
        let mut previous = None;
        self.for_each_entry(text, |entry| {
            if let Some(previous) = previous.replace(entry) {
                add(previous, entry.header_start);
            }
        });
        previous.into_iter().for_each(|last| add(last, text.len()));
        if self.net_forward_steps(date_order) < 0 {
            chat.entries.reverse();
        }
        chat
    }

    /// A CSV or tab-separated log may put each text between quotation marks.
    fn without_quotation_marks<'t>(&self, text: &'t str) -> &'t str {
        let text = text.trim_start_matches(|c| is_blank(c) && c != '\n');
        let has_columns = ["\t", ","].contains(&self.pattern.separator);
        let after_opening = text.strip_prefix('"');
        match after_opening.and_then(|rest| rest.rsplit_once('"')) {
            Some((inside, after)) if has_columns && !has_path_or_link(after) => inside,
            _ => text,
        }
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// Whether a text has one move, or else one that is a line of its own, as a message with talk has.
fn gives_one_move(text: &str) -> bool {
    let is_alone = |line: &&str| paths(line).next() == Some(line.trim());
    let (alone, others): (Vec<&str>, Vec<&str>) = text.lines().partition(is_alone);
    let is_talk = |line: &str| paths(line).next().is_none_or(|path| line.offset(path) > 8);
    paths(text).count() == 1 || (alone.len() == 1 && others.into_iter().all(is_talk))
}
