//! Time stamps as people and programs write them, which may lack a year, a date or a time.

mod parse;

pub(crate) use parse::{find, has_date_and_time_shape};

use crate::ccn::vocabulary::calendar;
use std::ops::Range;

pub(crate) const DAY: i64 = 86_400;

/// When something was written, as far as a line says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub date: Option<StampDate>,
    /// Seconds since midnight.
    pub clock: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StampDate {
    pub year: Option<i64>,
    month: Month,
    day: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Month {
    Known(i64),
    /// The second number of `02/11/2026`, which in America is the day.
    Ambiguous(i64),
    /// The hash of a word in an unknown language.
    UnknownWord(u64),
}

/// Which way round a date such as `02/11/2026` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub(crate) const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];
}

impl StampDate {
    /// Days since 1970. A date with no year is taken to be in 1970.
    fn days(self, order: DateOrder) -> Option<i64> {
        let (month, day) = match (self.month, order) {
            (Month::Known(month), _) | (Month::Ambiguous(month), DateOrder::DayFirst) => {
                (month, self.day)
            }
            (Month::Ambiguous(day), DateOrder::MonthFirst) => (self.day, day),
            (Month::UnknownWord(_), _) => return None,
        };
        // With March as the first month, the leap day is the year's last.
        let year = self.year.unwrap_or(1970) - i64::from(month < 3);
        let in_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
        (month <= 12).then_some(year * 365 + year / 4 - year / 100 + year / 400 + in_year - 719_468)
    }
}

impl Stamp {
    /// Seconds since 1970, with the writer's time zone taken for UTC.
    pub(crate) fn time(self, order: DateOrder) -> Option<i64> {
        let date = self.date.filter(|date| date.year.is_some())?;
        Some(date.days(order)? * DAY + self.clock.unwrap_or(0))
    }

    /// Seconds since 1970, unless the date is valid both day first and month first, and the two differ.
    pub(crate) fn unambiguous_time(self) -> Option<i64> {
        match DateOrder::BOTH.map(|order| self.time(order)) {
            [Some(one), Some(other)] if one != other => None,
            [one, other] => one.or(other),
        }
    }

    /// About how many seconds `later` comes after this.
    pub(crate) fn seconds_until(self, later: Self, order: DateOrder) -> Option<i64> {
        let from = self.date?;
        let to = later.date?;
        let years = to.year.zip(from.year).map_or(0, |(to, from)| to - from);
        let days = match from.days(order).zip(to.days(order)) {
            Some((start, end)) if from.year.is_some() == to.year.is_some() => end - start,
            _ if years != 0 => years * 365,
            _ if from.month == to.month => to.day - from.day,
            _ => return None,
        };
        let clocks = later.clock.zip(self.clock);
        Some(days * DAY + clocks.map_or(0, |(to, from)| to - from))
    }
}

/// A stamp, and where it stands in its line.
#[derive(Clone, Debug, Default)]
pub(crate) struct StampMatch {
    pub stamp: Stamp,
    /// From its first number or month to its last.
    pub range: Range<usize>,
}

impl StampMatch {
    /// How many words of `line`, in which the stamp was found, are no part of a date or a time.
    pub(super) fn other_words(&self, line: &str) -> usize {
        let outside = [&line[..self.range.start], &line[self.range.end..]];
        let words = outside.into_iter().flat_map(str::split_whitespace);
        let is_word =
            |word: &&str| word.contains(char::is_alphabetic) && !calendar::is_date_word(word);
        words.filter(is_word).count()
    }
}

/// The first stamp of a line, if it has a date.
pub(super) fn find_dated(line: &str) -> Option<StampMatch> {
    find(line).filter(|found| found.stamp.date.is_some())
}
