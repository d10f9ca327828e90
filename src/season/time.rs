//! When a message was sent.

use mail_parser::DateTime;
use std::fmt;
use std::str::FromStr;

const DAY: i64 = 24 * 60 * 60;

/// Seconds since 1970. It displays in RFC 3339, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timestamp(pub i64);

impl Timestamp {
    /// The whole days until `later`. It is 0 if a sender's fast clock puts `self` after `later`.
    pub(crate) fn days_until(self, later: Self) -> u64 {
        u64::try_from(later.0.saturating_sub(self.0) / DAY).unwrap_or(0)
    }

    /// `2026-11-02`.
    pub(crate) fn date(self) -> String {
        let time = DateTime::from_timestamp(self.0);
        format!("{:04}-{:02}-{:02}", time.year, time.month, time.day)
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&DateTime::from_timestamp(self.0).to_rfc3339())
    }
}

/// Reads RFC 3339, or a date alone for the start of that day in UTC.
impl FromStr for Timestamp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (date, clock) = text.split_once('T').unwrap_or((text, "00:00:00Z"));
        // The parser skips what it does not know, and takes 30 February for a day in March.
        let is_as_written = |time: &DateTime| {
            time.is_valid()
                && Self(time.to_timestamp_local()).date() == date
                && !clock.contains(|c: char| c.is_alphabetic() && c != 'Z')
        };
        DateTime::parse_rfc3339(&format!("{date}T{clock}"))
            .filter(is_as_written)
            .map(|time| Self(time.to_timestamp()))
            .ok_or("give a date such as 2026-03-01, or a time such as 2026-03-01T18:00:00+01:00")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_times_are_read_into_utc() {
        let read = |text: &str| text.parse::<Timestamp>().ok().map(|time| time.to_string());
        assert_eq!(read("2024-02-29").unwrap(), "2024-02-29T00:00:00Z");
        let late = read("2026-03-01T00:30:00+01:00");
        assert_eq!(late.unwrap(), "2026-02-28T23:30:00Z");
        for wrong in ["2026-02-30", "1.3.2026", "2026-3-1", "today", ""] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn only_whole_days_count() {
        let days = |seconds| Timestamp(0).days_until(Timestamp(seconds));
        assert_eq!([-DAY, DAY - 1, DAY, 3 * DAY].map(days), [0, 0, 1, 3]);
    }
}
