//! Chooses the header pattern that repeats in a text, and cuts the text into messages.

use super::candidates::{self, LogEntry};
use super::header::{self, HeaderForm, HeaderPattern, is_blank};
use super::message_origin;
use crate::ccn::diagnostic::Location;
use crate::ccn::parsers::lexer::{has_path, paths};
use crate::ccn::vocabulary::{self, Role};
use crate::read::correspondence::message::stamp::DateOrder;
use crate::read::correspondence::message::{Author, Message};
use nom::Offset;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A text with the headers that follow one pattern. There is at least one.
pub(super) struct ChatLog<'a> {
    text: &'a str,
    pattern: HeaderPattern,
    entries: Vec<LogEntry<'a>>,
}

impl<'a> ChatLog<'a> {
    pub(super) fn find(text: &'a str) -> Option<Self> {
        let candidates = candidates::by_pattern(text)?.into_iter();
        let logs = candidates.map(|(pattern, entries)| Self {
            text,
            pattern,
            entries,
        });
        let mut log = logs.max_by_key(Self::rank)?;
        log.strip_template_words();
        log.split_at_lone_times();
        log.is_conversation().then_some(log)
    }

    /// Higher is likelier. Moves count before headers, since notices such as `Bo joined` may
    /// outnumber the messages. `TimeWord` headers count half, since most times have a word after.
    fn rank(&self) -> (bool, usize, usize, Reverse<HeaderPattern>) {
        let is_weak = self.pattern.form == HeaderForm::TimeWord;
        let headers = self.entries.len() / if is_weak { 2 } else { 1 };
        let with_moves = self.texts().filter(|text| has_path(text)).count();
        let has_several = self.names().len() > 1;
        (has_several, with_moves, headers, Reverse(self.pattern))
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

    /// Removes the words that all names share, as in `Post by Ana` and `Post by Bo`.
    fn strip_template_words(&mut self) {
        let names = self.names();
        if names.len() < 2 {
            return;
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
        let suffix = suffix.filter(is_template).unwrap_or_default();
        for entry in &mut self.entries {
            let name = entry.name.strip_prefix(prefix).unwrap_or(entry.name);
            entry.name = name.strip_suffix(suffix).unwrap_or(name);
        }
    }

    /// Some programs name the sender once, and head their further messages with only a time.
    fn split_at_lone_times(&mut self) {
        if self.pattern.form != HeaderForm::NameTime || self.pattern.is_inline {
            return;
        }
        let mut entries = Vec::new();
        for (&named, text) in self.entries.iter().zip(self.texts()) {
            entries.push(named);
            for line in text.lines().skip(1) {
                if let Some(mut time) = header::find_time(line)
                    && header::is_only_time(line, &time)
                    && !has_path(line)
                {
                    time.stamp.date = time.stamp.date.or(named.stamp.date);
                    let header_start = self.text.offset(line);
                    entries.push(LogEntry {
                        name: named.name,
                        stamp: time.stamp,
                        written_time: &line[time.range],
                        header_start,
                        text_start: header_start + line.len(),
                    });
                }
            }
        }
        self.entries = entries;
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
        let with_one_move = moves.iter().filter(|moves| moves.len() == 1).count();
        let restates = first_moves().collect::<HashSet<_>>().len() < with_moves;
        let takes_turns = restates || 2 * with_one_move >= with_moves;
        // "Inline" is on the header's own line, as in `09:00 Ana: my move is d6-e7`.
        let inline_offset = |text: &str| Some(text.offset(paths(first_line(text)).next()?));
        let inline_moves: Vec<usize> = self.texts().filter_map(inline_offset).collect();
        let opens_with_move = inline_moves.iter().any(|&offset| offset < 24);
        let has_inline_text = |text: &&str| !first_line(text).trim().is_empty();
        let preamble = self.preamble();
        let is_tag = |line: &str| line.trim_end().ends_with("\"]");
        let has_record_above = preamble.lines().any(is_tag) || header::has_sure_path(preamble);
        let names = self.names().len();
        let headers = self.entries.len();
        let is_distinctive = !self.pattern.separator.is_empty() || self.pattern.starts_with_date;
        let is_inline = 2 * self.texts().filter(has_inline_text).count() >= headers;
        if has_record_above {
            let most_are_inline = 2 * inline_moves.len() > with_moves.max(2);
            is_inline && opens_with_move && takes_turns && most_are_inline
        } else if !is_inline {
            let is_regular = names < headers || (is_distinctive && with_one_move == with_moves);
            names > 1 && takes_turns && is_regular && self.runs_forward()
        } else if names < 2 {
            opens_with_move && is_distinctive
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

    /// In `09:00 Ana Lind text` nothing ends the name. Extends each name by up to two capitalised
    /// words, if they follow it in all of its messages and it has several.
    fn extend_names(&mut self) {
        let is_name =
            |word: &str| word.starts_with(char::is_uppercase) && !word.contains([':', '-']);
        let mut full_names: HashMap<&str, (&str, usize)> = HashMap::new();
        for entry in &self.entries {
            let line = first_line(&self.text[self.text.offset(entry.name)..]);
            let (full_name, count) = full_names.entry(entry.name).or_insert((line, 0));
            let pairs = full_name.split(' ').zip(line.split(' ')).skip(1).take(2);
            let shared = pairs.take_while(|(one, other)| one == other && is_name(one));
            let length = entry.name.len() + shared.map(|(word, _)| word.len() + 1).sum::<usize>();
            *full_name = full_name.get(..length).unwrap_or(full_name);
            *count += 1;
        }
        for entry in &mut self.entries {
            if let Some(&(name, 2..)) = full_names.get(entry.name) {
                entry.text_start = self.text.offset(entry.name) + name.len();
                entry.name = name;
            }
        }
    }

    pub(super) fn into_messages(mut self, file: Option<Arc<str>>) -> Vec<Message> {
        if self.pattern.form == HeaderForm::TimeWord {
            self.extend_names();
        }
        let date_order = self.date_order();
        let untitled = Arc::from("");
        let mut authors: HashMap<&str, Arc<Author>> = HashMap::new();
        let mut location = Location::START;
        let mut previous_start = 0;
        let mut messages = Vec::new();
        for (entry, text) in self.entries.iter().zip(self.texts()) {
            let text = self.without_quotation_marks(text);
            let start = self.text.offset(text);
            location = location.after(&self.text.as_bytes()[previous_start..start]);
            previous_start = start;
            let new_author = || Arc::new(Author::user(entry.name));
            let author = authors.entry(entry.name).or_insert_with(new_author);
            let origin = message_origin(file.as_deref(), author, entry.written_time);
            messages.push(Message {
                time: entry.stamp.time(date_order),
                chat: Some(Arc::clone(&untitled)),
                ..Message::from_text(Arc::clone(author), text, location, Some(origin))
            });
        }
        if self.net_forward_steps(date_order) < 0 {
            messages.reverse();
        }
        // An organiser may have written the game's tags above the chat.
        let preamble = self.preamble();
        if preamble.contains("\"]") || has_path(preamble) {
            messages.insert(0, Message::pasted(preamble, file));
        }
        messages
    }

    /// A CSV or tab-separated log may put each text between quotation marks.
    fn without_quotation_marks(&self, text: &'a str) -> &'a str {
        let text = text.trim_start_matches(|c| is_blank(c) && c != '\n');
        let has_columns = ["\t", ","].contains(&self.pattern.separator);
        let after_opening = text.strip_prefix('"');
        match after_opening.and_then(|rest| rest.rsplit_once('"')) {
            Some((inside, after)) if has_columns && !has_path(after) => inside,
            _ => text,
        }
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}
