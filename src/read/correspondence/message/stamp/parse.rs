//! Finds a date and a time in a line by their digits, in any locale.

use super::{DAY, Month, Stamp, StampDate, StampMatch};
use crate::ccn::vocabulary::calendar;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// A run of digits or of letters.
#[derive(Clone, Copy)]
struct DateToken<'a> {
    text: &'a str,
    start: usize,
    /// What stands between it and the token before.
    gap: &'a str,
    number: Option<i64>,
}

impl DateToken<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn within(&self, digits: Range<usize>, values: Range<i64>) -> Option<i64> {
        let fits = digits.contains(&self.text.chars().count());
        self.number.filter(|value| fits && values.contains(value))
    }

    fn year(&self) -> Option<i64> {
        let buddhist = || self.within(4..5, 2513..2743).map(|year| year - 543);
        self.within(4..5, 1970..2200).or_else(buddhist)
    }

    fn day(&self) -> Option<i64> {
        self.within(1..3, 1..32)
    }
}

fn digit(c: char) -> Option<i64> {
    if c.is_ascii() {
        return c.to_digit(10).map(i64::from);
    }
    // Arabic, Persian, Devanagari, Bengali, Thai and full-width digits.
    let zeros = [0x660, 0x6F0, 0x966, 0x9E6, 0xE50, 0xFF10];
    let mut values = zeros.into_iter().map(|zero| i64::from(u32::from(c)) - zero);
    values.find(|value| (0..10).contains(value))
}

fn tokens(line: &str) -> Vec<DateToken<'_>> {
    let mut tokens = Vec::<DateToken<'_>>::with_capacity(16);
    let mut end = 0;
    while let Some(skipped) = line[end..].find(char::is_alphanumeric) {
        let start = end + skipped;
        let rest = &line[start..];
        let is_number = rest.starts_with(|c| digit(c).is_some());
        let ends = |c: char| !c.is_alphanumeric() || digit(c).is_some() != is_number;
        let text = &rest[..rest.find(ends).unwrap_or(rest.len())];
        let gap = &line[end..start];
        // The digits of `c6` and `bo42` are part of a name.
        let in_word = gap.is_empty()
            && tokens.last().is_some_and(|before| {
                before.text.is_ascii() && !(before.gap.is_empty() && "Th".contains(before.text))
            });
        let digits = text.chars().filter_map(digit).take(9);
        tokens.push(DateToken {
            text,
            start,
            gap,
            number: (is_number && !in_word).then(|| digits.fold(0, |sum, it| sum * 10 + it)),
        });
        end = start + text.len();
    }
    tokens
}

/// `2026-11-02`, `2. 11. 2026`, `11/2/26` or `2026年11月2日`, and how many tokens it takes.
fn numeric_date(tokens: &[DateToken<'_>]) -> Option<(StampDate, usize)> {
    let date = |year, month, day| StampDate {
        year: Some(year),
        month,
        day,
    };
    if let [year, unit, month, _, day, _, ..] = tokens
        && ["年", "년"].contains(&unit.text)
    {
        let month = Month::Known(month.within(1..3, 1..13)?);
        return Some((date(year.year()?, month, day.day()?), 6));
    }
    let [first, second, third, ..] = tokens else {
        return None;
    };
    let sign = second.gap.trim_matches(['\u{200e}', '\u{200f}']);
    if !["/", "-", ".", ". "].contains(&sign) || third.gap != second.gap {
        return None;
    }
    if let Some(year) = first.year() {
        let month = Month::Known(second.within(1..3, 1..13)?);
        return Some((date(year, month, third.day()?), 3));
    }
    let short_year = third.within(2..3, 0..100).map(|year| 2000 + year);
    let day = first.day()?;
    let month = second.day()?;
    let year = third.year().or(short_year)?;
    // `12-11-22` may be a path in index names, unless a time follows.
    let is_sure = short_year.is_none() || sign != "-" || tokens.len() > 4;
    (day.min(month) <= 12 && is_sure).then_some((date(year, Month::Ambiguous(month), day), 3))
}

/// `9:00`, `09.00.00`, `9h00` or `9時00分`, and how many tokens it takes.
fn clock(tokens: &[DateToken<'_>]) -> Option<(i64, usize)> {
    let sixtieth = |token: &DateToken<'_>| token.within(2..3, 0..60);
    let hour = tokens.first()?.within(1..3, 0..25)? * 3600;
    match &tokens[1..] {
        [minute, rest @ ..] if [":", "：", "."].contains(&minute.gap) => {
            let second = rest.first().filter(|next| next.gap == minute.gap);
            let second = second.and_then(sixtieth);
            let time = hour + sixtieth(minute)? * 60 + second.unwrap_or(0);
            Some((time, 2 + usize::from(second.is_some())))
        }
        [unit, minute, rest @ ..] if ["h", "時", "时", "点", "시"].contains(&unit.text) => {
            let closed = rest.first().is_some_and(|unit| "分분".contains(unit.text));
            Some((hour + sixtieth(minute)? * 60, 3 + usize::from(closed)))
        }
        _ => None,
    }
}

/// `2 de noviembre de 2026` or `Nov 2`, with the day at `at`, and the tokens that it takes.
fn worded_date(tokens: &[DateToken<'_>], at: usize) -> Option<(StampDate, Range<usize>)> {
    let day = tokens[at].day()?;
    let near = |offsets: &[isize], fits: &dyn Fn(&DateToken<'_>) -> bool| {
        let index_at = |&offset: &isize| at.checked_add_signed(offset);
        let mut indices = offsets.iter().filter_map(index_at);
        indices.find(|&index| tokens.get(index).is_some_and(fits))
    };
    let known = near(&[1, -1, 2], &|token| calendar::month(token.text).is_some());
    let short_year = near(&[2], &|token| {
        token.gap == "-" && token.within(2..3, 0..100).is_some()
    });
    let year = near(&[1, 2, 3, 4, -2], &|token| token.year().is_some()).or(known.and(short_year));
    let is_word =
        |token: &DateToken<'_>| token.text.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let before_day = year.is_some_and(|year| year < at + 2);
    let foreign = near(if before_day { &[-1] } else { &[1, 2] }, &is_word);
    let word = known.or(foreign.filter(|_| year.is_some()))?;
    let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(tokens[word].text);
    let month = match calendar::month(tokens[word].text) {
        Some(number) => Month::Known(number.into()),
        None => Month::UnknownWord(hash()),
    };
    let used = [at, word, year.unwrap_or(at)].into_iter();
    let year = year.and_then(|year| tokens[year].year().or(Some(2000 + tokens[year].number?)));
    let date = StampDate { year, month, day };
    Some((date, used.clone().min()?..used.max()? + 1))
}

/// Converts the time in `9:00 PM` or `오후 9:00` to the 24-hour clock, given the text on either side of it.
fn to_24_hours(time: i64, before: &str, after: &str) -> i64 {
    let letters = after.chars().take(7).filter(|c| !c.is_whitespace());
    let dotted: String = letters.take(3).collect();
    let is_edge = |c: char| !c.is_alphabetic();
    let words = [
        after.trim_start().split(is_edge).next(),
        Some(dotted.as_str()).filter(|word| word.contains('.')),
        before.trim_end().rsplit(is_edge).next(),
    ];
    match words
        .into_iter()
        .flatten()
        .filter(|word| !word.is_empty())
        .find_map(calendar::is_afternoon)
    {
        Some(afternoon) if time < 13 * 3600 => time % (DAY / 2) + i64::from(afternoon) * DAY / 2,
        _ => time,
    }
}

/// The first date and time of a line. If the two stand far apart, only the earlier is kept.
pub(crate) fn find(line: &str) -> Option<StampMatch> {
    if !line.contains(char::is_numeric) {
        return None;
    }
    let tokens = tokens(line);
    let indices = || 0..tokens.len();
    let numeric = indices().find_map(|at| {
        let (date, length) = numeric_date(&tokens[at..])?;
        Some((date, at..at + length))
    });
    let is_free = |at: &usize| numeric.as_ref().is_none_or(|(_, used)| !used.contains(at));
    let mut time = indices().filter(is_free).find_map(|at| {
        let (time, length) = clock(&tokens[at..]).filter(|_| !tokens[at].gap.ends_with('+'))?;
        Some((time, at..at + length))
    });
    let is_free = |at: &usize| time.as_ref().is_none_or(|(_, used)| !used.contains(at));
    let mut free = indices().filter(is_free);
    let mut date = numeric.or_else(|| free.find_map(|at| worded_date(&tokens, at)));
    if let (Some((_, of_date)), Some((_, of_time))) = (&date, &time) {
        if of_time.start > of_date.end + 4 {
            time = None;
        } else if (of_time.end..of_date.start).any(|at| !calendar::is_date_word(tokens[at].text)) {
            date = None;
        }
    }
    let bytes = |used: Range<usize>| tokens[used.start].start..tokens[used.end - 1].end();
    let (date, date_range) = date.map(|(date, used)| (date, bytes(used))).unzip();
    let (time, time_range) = time.map(|(time, used)| (time, bytes(used))).unzip();
    let clock = time
        .zip(time_range.clone())
        .map(|(time, range)| to_24_hours(time, &line[..range.start], &line[range.end..]));
    let ranges = date_range.into_iter().chain(time_range);
    let range = ranges.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))?;
    Some(StampMatch {
        stamp: Stamp { date, clock },
        range,
    })
}

/// Whether a line has a time of day and two more numbers, as a date in any calendar has.
pub(crate) fn has_date_and_time_shape(line: &str) -> bool {
    if !line.contains(char::is_numeric) {
        return false;
    }
    let tokens = tokens(line);
    let numbers = |tokens: &[DateToken<'_>]| tokens.iter().filter_map(|token| token.number).count();
    let time = (0..tokens.len()).find_map(|at| Some(&tokens[at..at + clock(&tokens[at..])?.1]));
    time.is_some_and(|time| numbers(&tokens) >= numbers(time) + 2)
}

#[cfg(test)]
mod tests {
    use super::super::DateOrder;
    use super::*;

    fn stamp(line: &str) -> Stamp {
        find(line).map(|found| found.stamp).unwrap_or_default()
    }

    #[test]
    fn one_moment_in_many_locales() {
        for line in [
            "2026-11-02T21:05:00",
            "On Mon, 02 Nov 2026 21:05:00 +0000",
            "Monday, November 2, 2026 9:05 PM",
            "2 de noviembre de 2026, 9:05 p. m.",
            "[02-Nov-26 09:05 PM]",
            "2.11.2026 klo 21.05.00",
            "le 2 nov. 2026 à 21h05",
            "2026. 11. 2. 오후 9:05",
            "2026年11月2日(月) 21時05分",
            "[21:05, 02/11/2026]",
            "2/11/2569 21:05",
            "٠٢/١١/٢٠٢٦ ٩:٠٥ م",
        ] {
            let time = stamp(line).time(DateOrder::DayFirst);
            assert_eq!(time, Some(1_793_653_500), "{line}");
        }
    }

    #[test]
    fn an_unknown_month_is_equal_only_to_itself() {
        let [second, fifth, other] = [
            "2. marraskuuta 2026",
            "5. marraskuuta 2026",
            "1. joulukuuta 2026",
        ]
        .map(stamp);
        assert_eq!(
            second.seconds_until(fifth, DateOrder::DayFirst),
            Some(3 * DAY)
        );
        assert_eq!(second.seconds_until(other, DateOrder::DayFirst), None);
    }

    #[test]
    fn a_path_is_no_date() {
        for line in ["1. R: c6-e8-e10", "12-11-22", "2. G: 112-103"] {
            assert!(find(line).is_none(), "{line}");
        }
    }
}
