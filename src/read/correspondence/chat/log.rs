//! Finds the header that repeats in a text, and cuts the text at each.

use super::Said;
use super::header::{self, Form, Header, Pattern, is_blank};
use crate::ccn::diagnostic::Location;
use crate::ccn::vocabulary::{self, Role};
use crate::read::correspondence::message::paths::{has_path, paths};
use crate::read::correspondence::message::stamp::{self, Habit, Stamp};
use crate::read::correspondence::message::{Author, Message};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A text with more moves than this above its first header is a record.
const MOST_MOVES_ABOVE: usize = 8;

/// A header, and where it stands in the text.
#[derive(Clone, Copy)]
struct LogEntry<'a> {
    name: &'a str,
    stamp: Stamp,
    when: &'a str,
    /// Where its first line starts.
    start: usize,
    /// Where the message's text starts.
    text: usize,
}

pub(super) struct Log<'a> {
    text: &'a str,
    pattern: Pattern,
    entries: Vec<LogEntry<'a>>,
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// Every line that can be read as a header, by its pattern. None if
/// the text starts as a record does.
fn candidates(text: &str) -> Option<HashMap<Pattern, Vec<LogEntry<'_>>>> {
    let mut found: HashMap<Pattern, Vec<LogEntry<'_>>> = HashMap::new();
    let (mut lines, mut moves_above) = (text.lines(), 0);
    let (mut above, mut day) = (["", ""], None);
    while let Some(line) = lines.next() {
        let time = header::time_of(line);
        let stamp = time.as_ref().map(|it| it.stamp).unwrap_or_default();
        let mut add = |header: Header<'_>, first_line: &str| {
            let name = offset(text, header.name);
            // An empty rest need not lie in the text.
            let end_of_line = offset(text, line) + line.len();
            let rest = (!header.text.is_empty()).then(|| offset(text, header.text));
            found.entry(header.pattern).or_default().push(LogEntry {
                name: &text[name..name + header.name.len()],
                stamp: Stamp {
                    date: stamp.date.or(day),
                    ..stamp
                },
                when: time.as_ref().map_or("", |it| &line[it.range.clone()]),
                start: offset(text, first_line),
                text: rest.unwrap_or(end_of_line).max(name + header.name.len()),
            });
        };
        let apart = |form, name| Header {
            pattern: Pattern::of(form, false),
            name,
            text: "",
        };
        match &time {
            Some(time) if header::is_only_time(line, time) => {
                let starts_block = above[1].is_empty() || !above[0].starts_with(char::is_lowercase);
                if let Some(name) = header::as_bare_name(above[0]).filter(|_| starts_block) {
                    add(apart(Form::NameAbove, name), above[0]);
                }
                if let Some(name) = lines.clone().next().and_then(header::as_bare_name) {
                    add(apart(Form::NameBelow, name), line);
                }
            }
            Some(time) => header::readings(line, time).for_each(|header| add(header, line)),
            None if let Some(header) = header::name_alone(line) => add(header, line),
            // Some programs give the day once, above its messages.
            None if !has_path(line) && line.len() < 100 => {
                let date = stamp::find(line).and_then(|it| it.stamp.date);
                day = date.filter(|it| it.year.is_some()).or(day);
            }
            None => moves_above += usize::from(found.is_empty() && has_path(line)),
        }
        if moves_above > MOST_MOVES_ABOVE {
            return None;
        }
        if line.trim() != "—" {
            above = [line, above[0].trim()];
        }
    }
    Some(found)
}

impl<'a> Log<'a> {
    pub(super) fn find(text: &'a str) -> Option<Self> {
        let each = candidates(text)?.into_iter();
        let logs = each.map(|(pattern, entries)| Self {
            text,
            pattern,
            entries,
        });
        // Notices of who joins may outnumber the messages, and any time has a word after it.
        let rank = |log: &Self| {
            let is_marked = log.pattern.form != Form::TimeWord;
            let has_two = log.names().len() > 1;
            let headers = log.entries.len() / if is_marked { 1 } else { 2 };
            let with_moves = log.texts().filter(|text| has_path(text)).count();
            (has_two, with_moves, headers, Reverse(log.pattern))
        };
        let mut log = logs.max_by_key(rank)?;
        log.drop_common_words();
        log.split_at_lone_times();
        log.is_conversation().then_some(log)
    }

    fn names(&self) -> HashSet<&'a str> {
        self.entries.iter().map(|entry| entry.name).collect()
    }

    fn preamble(&self) -> &'a str {
        &self.text[..self.entries[0].start]
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> {
        let starts = self.entries.iter().skip(1).map(|next| next.start);
        let ends = starts.chain([self.text.len()]);
        let each = self.entries.iter().zip(ends);
        each.map(|(entry, end)| &self.text[entry.text.min(end)..end])
    }

    /// Takes from the names what all of them share, as in `Post by Ana` and `Post by Bo`.
    fn drop_common_words(&mut self) {
        let names = self.names();
        let Some(first) = self.entries.first().filter(|_| names.len() > 1) else {
            return;
        };
        let is_template = |words: &&str| {
            let is_small = |word: &str| word.starts_with(char::is_lowercase);
            words.split(' ').any(is_small) || vocabulary::is(Role::FromHeader, words.trim())
        };
        let spaces = first.name.match_indices(' ').map(|(at, _)| at);
        let mut starts = spaces.clone().rev().map(|at| &first.name[..=at]);
        let start = starts.find(|it| names.iter().all(|name| name.starts_with(it)));
        let mut ends = spaces.map(|at| &first.name[at..]);
        let end = ends.find(|it| names.iter().all(|name| name.ends_with(it)));
        let [start, end] = [start, end].map(|it| it.filter(is_template).unwrap_or_default());
        for entry in &mut self.entries {
            let name = entry.name.strip_prefix(start).unwrap_or(entry.name);
            entry.name = name.strip_suffix(end).unwrap_or(name);
        }
    }

    /// Where a name heads a run of one person's messages, the later ones have only their time.
    fn split_at_lone_times(&mut self) {
        if self.pattern.form != Form::NameTime || self.pattern.is_inline {
            return;
        }
        let mut entries = Vec::new();
        for (&named, text) in self.entries.iter().zip(self.texts()) {
            let later = text.lines().skip(1).filter_map(|line| {
                let is_alone = |it: &_| header::is_only_time(line, it) && !has_path(line);
                let (time, start) = (
                    header::time_of(line).filter(is_alone)?,
                    offset(self.text, line),
                );
                Some(LogEntry {
                    stamp: Stamp {
                        date: time.stamp.date.or(named.stamp.date),
                        ..time.stamp
                    },
                    when: &line[time.range],
                    start,
                    text: start + line.len(),
                    ..named
                })
            });
            entries.push(named);
            entries.extend(later);
        }
        self.entries = entries;
    }

    /// Whether the headers have no dates, and their times of day mostly rise.
    fn clocks_advance(&self) -> bool {
        let steps = self.entries.windows(2);
        let steps = steps.filter_map(|pair| Some(pair[1].stamp.clock? - pair[0].stamp.clock?));
        self.entries.iter().all(|it| it.stamp.date.is_none())
            && steps.map(i64::signum).sum::<i64>() > 0
    }

    /// How many more steps from a header to the next go forward in time than go back.
    fn drift(&self, habit: Habit) -> i64 {
        let steps = self.entries.windows(2);
        let steps = steps.filter_map(|pair| pair[0].stamp.until(pair[1].stamp, habit));
        steps.map(i64::signum).sum()
    }

    /// The reading of `02/11` under which every date exists, and they lie closest together.
    fn habit(&self) -> Habit {
        let cost = |habit: &Habit| {
            let steps = self.entries.windows(2);
            let steps = steps.map(|pair| pair[0].stamp.until(pair[1].stamp, *habit));
            let span: i64 = steps.flatten().map(i64::abs).sum();
            let times = self.entries.iter().map(|it| it.stamp.time(*habit));
            (times.filter(Option::is_none).count(), span)
        };
        let first = &self.entries[0];
        let header = self.text[first.start..first.text].to_ascii_uppercase();
        let is_american = first.when.contains('/')
            && !first.when.starts_with('0')
            && (header.contains("AM") || header.contains("PM"));
        let mut habits = Habit::BOTH;
        habits.rotate_left(usize::from(is_american));
        habits.into_iter().min_by_key(cost).unwrap_or(habits[0])
    }

    /// Whether people take turns to write, or the headers are only remarks in a record.
    fn is_conversation(&self) -> bool {
        let (mut with_moves, mut with_one, mut on_headers) = (0, 0, 0);
        let (mut openings, mut restates, mut heads_turn) = (HashSet::new(), false, false);
        for text in self.texts() {
            let (count, first_line) = (paths(text).take(2).count(), text.lines().next());
            with_moves += usize::from(count > 0);
            with_one += usize::from(count == 1);
            restates |= paths(text).next().is_some_and(|it| !openings.insert(it));
            if let Some(path) = first_line.and_then(|line| paths(line).next()) {
                on_headers += 1;
                heads_turn |= offset(text, path) < 24;
            }
        }
        let preamble = self.preamble();
        let has_tags = preamble.lines().any(|it| it.trim_end().ends_with("\"]"));
        let starts_clean = !has_tags && !has_path(preamble);
        let (names, headers) = (self.names().len(), self.entries.len());
        let takes_turns = restates || 2 * with_one >= with_moves;
        let is_marked = !self.pattern.sign.is_empty() || self.pattern.starts_with_date;
        let has_text = |text: &str| !text.lines().next().unwrap_or_default().trim().is_empty();
        let is_inline = 2 * self.texts().filter(|it| has_text(it)).count() >= headers;
        match (is_inline, starts_clean) {
            (true, true) if names < 2 => heads_turn && is_marked,
            (true, true) if self.pattern.form == Form::TimeWord => heads_turn && takes_turns,
            (true, true) => heads_turn || restates || 2 * with_one > with_moves || with_moves == 0,
            (true, false) => heads_turn && takes_turns && 2 * on_headers > with_moves.max(2),
            // Headings that run back in time are those of a reply's older messages.
            (false, true) => {
                let is_steady = names < headers || (is_marked && with_one == with_moves);
                let is_forward = self.drift(self.habit()) >= i64::from(self.ends_in_colons());
                names > 1 && takes_turns && is_steady && (is_forward || self.clocks_advance())
            }
            (false, false) => false,
        }
    }

    fn ends_in_colons(&self) -> bool {
        let ends_in_colon = |entry: &LogEntry<'_>| self.text[..entry.text].ends_with(':');
        self.entries.iter().all(ends_in_colon)
    }

    /// Where only a space follows a name, its further words are those that always follow it.
    fn lengthen_names(&mut self) {
        let mut shared: HashMap<&str, (&str, usize)> = HashMap::new();
        let line_of = |entry: &LogEntry<'a>| {
            let from_name = &self.text[offset(self.text, entry.name)..];
            from_name.lines().next().unwrap_or_default()
        };
        for entry in &self.entries {
            let line = line_of(entry);
            let (common, count) = shared.entry(entry.name).or_insert((line, 0));
            let pairs = common.split(' ').zip(line.split(' ')).take(3);
            let is_name =
                |word: &str| word.starts_with(char::is_uppercase) && !word.contains([':', '-']);
            let same = pairs
                .skip(1)
                .take_while(|(one, other)| one == other && is_name(one));
            let length = entry.name.len() + same.map(|it| it.0.len() + 1).sum::<usize>();
            (*common, *count) = (common.get(..length).unwrap_or(common), *count + 1);
        }
        for entry in &mut self.entries {
            if let Some(&(name, 2..)) = shared.get(entry.name) {
                entry.text = offset(self.text, entry.name) + name.len();
                entry.name = name;
            }
        }
    }

    pub(super) fn into_messages(mut self, origin: Option<Arc<str>>) -> Vec<Message> {
        if self.pattern.form == Form::TimeWord {
            self.lengthen_names();
        }
        let (habit, untitled) = (self.habit(), Arc::from(""));
        let mut authors: HashMap<&str, Arc<Author>> = HashMap::new();
        let (mut here, mut passed) = (Location::START, 0);
        let mut messages = Vec::new();
        for (entry, text) in self.entries.iter().zip(self.texts()) {
            let text = self.without_quotation_marks(text);
            let start = offset(self.text, text);
            here = here.after(&self.text.as_bytes()[passed..start]);
            passed = start;
            let author = authors.entry(entry.name);
            let said = Said {
                author: Arc::clone(author.or_insert_with(|| Author::user(entry.name).into())),
                when: entry.when,
                time: entry.stamp.time(habit),
                text,
                start: here,
            };
            messages.push(said.into_message(&untitled, origin.as_deref()));
        }
        if self.drift(habit) < 0 {
            messages.reverse();
        }
        // Above a chat, a referee may have written its tags.
        let preamble = self.preamble();
        if preamble.contains("\"]") || has_path(preamble) {
            messages.insert(0, Message::pasted(preamble, origin));
        }
        messages
    }

    /// In columns, a text may be put between quotation marks.
    fn without_quotation_marks(&self, text: &'a str) -> &'a str {
        let text = text.trim_start_matches(|c| is_blank(c) && c != '\n');
        let in_columns = ["\t", ","].contains(&self.pattern.sign);
        let opened = text.strip_prefix('"').filter(|_| in_columns);
        opened
            .and_then(|it| Some(it.rsplit_once('"').filter(|it| !has_path(it.1))?.0))
            .unwrap_or(text)
    }
}
