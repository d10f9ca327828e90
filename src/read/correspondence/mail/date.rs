//! The `Date` header. mail-parser reads only its usual form, and loses the zone if seconds are
//! missing.

use mail_parser::DateTime;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

pub(super) fn parse(header: &str) -> Option<DateTime> {
    let date = match in_usual_form(header) {
        Some(usual) => DateTime::parse_rfc822(&usual),
        None => DateTime::parse_rfc3339(header.trim()).or_else(|| DateTime::parse_rfc822(header)),
    };
    date.filter(DateTime::is_valid)
}

/// The same date as `3 nov 2026 10:00:00 +0000`, from words in any order.
fn in_usual_form(header: &str) -> Option<String> {
    let without_comment = header.split('(').next()?;
    let header = without_comment.to_ascii_lowercase().replace(',', " ");
    let words: Vec<&str> = header.split_whitespace().take(10).collect();
    let is_month = |month: &&str| words.iter().any(|word| word.starts_with(month));
    let month = MONTHS.into_iter().find(is_month)?;
    let is_number = |word: &&&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut numbers = words.iter().filter(is_number);
    let day = numbers.next()?;
    let year = numbers.next()?;
    let time = words.iter().position(|word| word.contains(':'))?;
    let mut clock = words[time].split(':').map(str::parse::<u8>);
    let hour = clock.next()?.ok()?;
    let minute = clock.next()?.ok()?;
    let second = clock.next().unwrap_or(Ok(0)).ok()?;
    let after = &words[time + 1..];
    let hour = match after.first() {
        Some(&"am") => hour % 12,
        Some(&"pm") => hour % 12 + 12,
        _ => hour,
    };
    let offset = after
        .iter()
        .find_map(|word| word.get(word.find(['+', '-'])?..));
    let name = after.iter().find(|word| word.len() == 3).copied();
    let zone = offset.or(name).unwrap_or("+0000").replace(':', "");
    let time = format!("{hour:02}:{minute:02}:{second:02}");
    Some(format!(
        "{day} {month} {year} {time} {}",
        zone.to_ascii_uppercase()
    ))
}

#[test]
fn one_time_in_many_forms() {
    for header in [
        "Tue, 3 Nov 2026 18:00:00 +0000",
        "Tue, 3 Nov 2026 10:00 PST",
        "3 Nov 26 19:00 +0100 (CET)",
        "Tue, 03 Nov 2026\r\n 18:00",
        "Tue Nov  3 18:00:00 2026",
        "Tuesday, November 3, 2026 1:00 PM EST",
        "3 Nov 2026 23:30 GMT+05:30",
        "2026-11-03T18:00:00Z",
    ] {
        let timestamp = parse(header).map(|date| date.to_timestamp());
        assert_eq!(timestamp, Some(1_793_728_800), "{header}");
    }
    assert_eq!(parse("soon"), None);
}
