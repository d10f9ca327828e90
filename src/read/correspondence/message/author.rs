//! The authors of messages, and whether two of them are the same person.

use super::stamp;
use crate::ccn::vocabulary::{self, Role, calendar};
use crate::text::is_direction_mark;

/// Who wrote something, as far as the text tells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Author {
    pub name: Option<String>,
    /// An address in lower case, or a user's name on a server or in a chat.
    pub id: Option<String>,
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).take(12);
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether all the words of one name stand in the other: `Bo` and `Lind, Bo`.
fn names_agree(one: &str, other: &str) -> bool {
    let within = |short: &[String], long: &[String]| {
        !short.is_empty() && short.iter().all(|word| long.contains(word))
    };
    one == other || {
        let one = words(one);
        let other = words(other);
        within(&one, &other) || within(&other, &one)
    }
}

/// The name without its first word, if that has no small letter and so may be `PM` in some language.
fn after_half_of_day(name: &str) -> Option<&str> {
    let (first, rest) = name.split_once(' ')?;
    (!first.contains(char::is_lowercase) && !first.ends_with('.')).then_some(rest)
}

impl Author {
    /// An author who is identified by name alone, as in a chat.
    pub(crate) fn user(name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            id: Some(name.to_lowercase()),
        }
    }

    pub(crate) fn is_known(&self) -> bool {
        self.name.is_some() || self.id.is_some()
    }

    /// The name without what a mailing list adds to it, unless it is only an address again.
    pub(crate) fn display_name(&self) -> Option<&str> {
        let name = self.name.as_deref()?.split(" via ").next()?;
        let name = name.trim_matches(['\'', '"', ' ']);
        (!name.is_empty() && !name.contains('@')).then_some(name)
    }

    /// The mail address, unless a list sends the mail under its own.
    pub(crate) fn own_address(&self) -> Option<&str> {
        let is_relayed = self
            .name
            .as_ref()
            .is_some_and(|name| name.contains(" via "));
        self.id
            .as_deref()
            .filter(|id| id.contains('@') && !is_relayed)
    }

    /// What a report shows: the name, or the address if there is no name.
    pub(crate) fn name_or_id(&self) -> Option<&str> {
        self.name.as_deref().or(self.id.as_deref())
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.display_name()
            .is_some_and(|own| names_agree(own, name))
    }

    /// Whether address and name agree, as far as both authors have them.
    pub(crate) fn is_same_person(&self, other: &Self) -> bool {
        if self == other && self.id.is_some() {
            return true;
        }
        let ids = self.id.as_ref().zip(other.id.as_ref());
        let names = || self.display_name().zip(other.display_name());
        let names = || names().map(|(one, other)| names_agree(one, other));
        let ends_agree = || {
            let [one, other] = [self, other].map(|who| after_half_of_day(who.display_name()?));
            one.is_some() && one == other
        };
        match ids {
            Some((one, other)) => one == other && (names() != Some(false) || ends_agree()),
            None => names() == Some(true),
        }
    }

    /// Whether two authors are known to be different people. One person may have two addresses.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        let names = self.display_name().zip(other.display_name());
        let comparable = names.is_some() || (self.id.is_some() && other.id.is_some());
        comparable && !self.is_same_person(other) && !self.has_same_name(other)
    }

    pub(crate) fn has_same_name(&self, other: &Self) -> bool {
        let names = self.display_name().zip(other.display_name());
        names.is_some_and(|(one, other)| one.to_lowercase() == other.to_lowercase())
    }

    /// The author in a line that introduces a message, or in the value of a `From:` line.
    pub(super) fn named_in(text: &str) -> Self {
        let address = address(text);
        let before = address.and_then(|address| text.split(address).next());
        let before = before.unwrap_or(text);
        // The name stands after the date, or else before it.
        let (early, late) = stamp::find(before).map_or(("", before), |found| {
            (&before[..found.range.start], &before[found.range.end..])
        });
        // Two capitals straight after the time are `AM` or `PM` in some language.
        let unmarked = late.trim_start().split_once(' ').filter(|(word, _)| {
            let follows_time = stamp::find(before).is_some_and(|time| time.stamp.clock.is_some());
            word.chars().count() == 2 && word.chars().all(char::is_uppercase) && follows_time
        });
        let name = unmarked
            .and_then(|(_, name)| name_in(name))
            .or_else(|| name_in(late));
        let name = name.or_else(|| name_in(early).filter(|_| address.is_none()));
        Self {
            name,
            id: address.map(str::to_lowercase),
        }
    }
}

/// The first mail address in a text.
pub(super) fn address(text: &str) -> Option<&str> {
    let is_edge = |c: char| !c.is_ascii_graphic() || "<>[]()\",;:*".contains(c);
    let is_address = |word: &&str| {
        let halves = word.split_once('@');
        halves.is_some_and(|(user, host)| !user.is_empty() && host.len() > 1)
    };
    text.split(is_edge).find(is_address)
}

/// The last run of words that could be a name. Verbs and the like are mostly in lower case.
fn name_in(text: &str) -> Option<String> {
    let is_edge = |c: char| {
        c.is_whitespace() || is_direction_mark(c) || "<>[]()\",;:*，：、«»„“”".contains(c)
    };
    let is_date = |word: &str| {
        let numbers = word.split(|c: char| !c.is_numeric());
        numbers.filter(|number| !number.is_empty()).count() > 2
    };
    let is_name = |word: &&str| {
        word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            && !word.contains(['+', '@'])
            && !calendar::is_date_word(word)
            && !is_date(word)
            && vocabulary::strip(Role::Wrote, word).is_none()
    };
    let text = text.split(" via ").next()?;
    let words = text.rsplit(is_edge).filter(|word| !word.is_empty());
    let mut name: Vec<&str> = words
        .skip_while(|word| !is_name(word))
        .take_while(is_name)
        .collect();
    name.reverse();
    Some(name.join(" ")).filter(|name| (1..60).contains(&name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_in_an_attribution() {
        for line in [
            "On Mon, 2 Nov 2026 at 9:00 AM GMT+01:00 Ana Lind <ana@example.org> wrote:",
            "Am 02.11.2026 um 09:00 schrieb Ana Lind:",
            "Ana Lind wrote on 11/02/2026 09:00 AM:",
            "\"Ana Lind via Club\" [mailto:club@example.org]",
            "在 2026年11月2日 09:00，Ana Lind 写道：",
            "Ana Lind 民國115年11月2日 09:05 寫道：",
            "\u{202a}Ana Lind\u{202c}\u{200f} <ana@example.org>:",
            "Vào 2 thg 11, 2026 lúc 1:05 CH Ana Lind <ana@example.org> đã viết:",
        ] {
            let name = Author::named_in(line).name;
            assert_eq!(name.as_deref(), Some("Ana Lind"), "{line}");
        }
    }

    #[test]
    fn a_person_is_an_address_and_a_name() {
        let person = |text| Author::named_in(text);
        let ana = person("Ana <club@example.org>");
        assert!(ana.differs_from(&person("Bo <club@example.org>")));
        assert!(ana.is_same_person(&person("Ana Lind <club@example.org>")));
        let [morning, evening] = ["पूर्वाह्न Bo <bo@example.org>", "अपराह्न Bo <bo@example.org>"];
        assert!(person(morning).is_same_person(&person(evening)));
        let [sister, brother] = ["Ana Lind <club@example.org>", "Bo Lind <club@example.org>"];
        assert!(person(sister).differs_from(&person(brother)));
        let elsewhere = person("Ana <ana@example.net>");
        assert!(!ana.is_same_person(&elsewhere) && !ana.differs_from(&elsewhere));
    }
}
