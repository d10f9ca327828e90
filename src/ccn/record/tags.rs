//! A record's tags.

use super::TagOverrides;
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::diagnostic::{Diagnostic, InputSpan};
use crate::game::board::{Colour, Coords};
use compact_str::CompactString;

/// The tag that tells apart the games of the same people.
pub(crate) const GAME_ID: &str = "GameId";

/// The tag by which a record names the thread that it was made from, and overrules.
pub(crate) const THREAD_ID: &str = "ThreadId";

/// The tag that shows whether such a record has been edited since it was written.
pub(crate) const CHECKSUM: &str = "Checksum";

/// The tags that say whom the computer plays, and how well.
pub(crate) const COMPUTER_PLAYS: &str = "ComputerPlays";
pub(crate) const COMPUTER_LEVEL: &str = "ComputerLevel";

/// What a tag is about. Keys sort in the order in which tags are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)] // With a byte for the variant alone, keys compare more quickly.
pub(crate) enum TagKey {
    Version,
    Other,
    Name(Colour),
    Rules,
    Seats,
    Sets,
    Teams,
    Position,
    First,
    Result,
    Termination,
    Coords,
}

impl TagKey {
    /// The tags that mean something to the replay, the players' names aside.
    pub(crate) const RESERVED: [Self; 10] = [
        Self::Version,
        Self::Rules,
        Self::Seats,
        Self::Sets,
        Self::Teams,
        Self::Position,
        Self::First,
        Self::Result,
        Self::Termination,
        Self::Coords,
    ];

    pub(crate) fn of(name: &str) -> Self {
        const NAMED: [(&str, TagKey); 18] = {
            let mut named = [("", TagKey::Other); 18];
            let mut each = 0;
            while each < named.len() {
                let key = match each {
                    ..10 => TagKey::RESERVED[each],
                    _ => TagKey::Name(Colour::ALL[each - 10]),
                };
                named[each] = (key.name(), key);
                each += 1;
            }
            named
        };
        let mut all = NAMED.iter();
        let found = all.find(|(known, _)| name.eq_ignore_ascii_case(known));
        found.map_or(Self::Other, |&(_, key)| key)
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Version => "CCN",
            Self::Other => "",
            Self::Name(colour) => colour.name(),
            Self::Rules => "Rules",
            Self::Seats => "Seats",
            Self::Sets => "Sets",
            Self::Teams => "Teams",
            Self::Position => "Position",
            Self::First => "First",
            Self::Result => "Result",
            Self::Termination => "Termination",
            Self::Coords => "Coords",
        }
    }

    /// Whether the value is the user's own text, rather than words of the notation.
    pub(crate) fn is_free_text(self) -> bool {
        matches!(self, Self::Other | Self::Name(_))
    }

    /// Whether the tag says how the game ended.
    pub(crate) fn is_about_ending(self) -> bool {
        matches!(self, Self::Result | Self::Termination)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub key: TagKey,
    /// Empty unless the key is `Other`.
    other_name: CompactString,
    pub value: CompactString,
    /// Where the value stands.
    pub span: Option<InputSpan>,
    /// Whether it was written as `Rules: fast`, without brackets.
    pub is_unbracketed: bool,
}

impl Tag {
    pub(crate) fn new(key: TagKey, value: impl Into<CompactString>) -> Self {
        Self {
            key,
            other_name: CompactString::default(),
            value: value.into(),
            span: None,
            is_unbracketed: false,
        }
    }

    pub(crate) fn named(name: &str, value: impl Into<CompactString>) -> Self {
        let mut tag = Self::new(TagKey::of(name), value);
        if tag.key == TagKey::Other {
            tag.other_name = name.into();
        }
        tag
    }

    pub(crate) fn with_span(name: &str, value: impl Into<CompactString>, span: InputSpan) -> Self {
        let mut tag = Self::named(name, value);
        tag.span = Some(span);
        tag
    }

    pub(crate) fn name(&self) -> &str {
        if self.key == TagKey::Other {
            &self.other_name
        } else {
            self.key.name()
        }
    }

    /// Where a word of the value stands.
    pub(crate) fn span_of(&self, word: &str) -> Option<InputSpan> {
        self.span.as_ref().map(|span| span.word(word))
    }

    /// The error, if this is a `CCN` tag of a version that cannot be read.
    fn check_version(&self) -> Result<(), Diagnostic> {
        if self.key != TagKey::Version || ["1", "2"].contains(&self.value.trim()) {
            return Ok(());
        }
        let version = self.value.trim();
        let fault = match version.parse::<f64>() {
            Ok(number) if number > 2.0 => TagFault::LaterVersion(version),
            _ => TagFault::BadVersion(version),
        };
        Err(fault.at(self.span.clone()))
    }
}

/// The most tags that one game may have.
const MAX_TAGS: usize = 1000;

/// Tags in the order in which they are written, each name once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags(Vec<Tag>);

impl Tags {
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Tag> {
        self.0.iter()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, key: TagKey) -> Option<&Tag> {
        // The reserved tags stand last.
        self.0.iter().rev().find(|tag| tag.key == key)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Tag> {
        self.find(TagKey::of(name), name)
    }

    /// The tag with this name, whose key is known.
    pub(crate) fn find(&self, key: TagKey, name: &str) -> Option<&Tag> {
        match key {
            TagKey::Other => self
                .iter()
                .find(|tag| tag.key == TagKey::Other && tag.other_name.eq_ignore_ascii_case(name)),
            key => self.get(key),
        }
    }

    /// Adds a tag, in place of any with its name.
    pub(crate) fn set(&mut self, tag: Tag) {
        if self.0.is_empty() {
            self.0.reserve(8);
        }
        // Tags mostly come in order, so the search starts at the end.
        let end = self
            .0
            .iter()
            .rposition(|old| old.key <= tag.key)
            .map_or(0, |last| last + 1);
        let mut alike = self.0[..end]
            .iter_mut()
            .rev()
            .take_while(|old| old.key == tag.key);
        match alike.find(|old| old.other_name.eq_ignore_ascii_case(&tag.other_name)) {
            Some(old) => *old = tag,
            None => self.0.insert(end, tag),
        }
    }

    /// Adds a tag from the input. Fails past the limit on tags, and for an unknown version.
    pub(crate) fn add_checked(&mut self, tag: Tag) -> Result<(), Diagnostic> {
        if self.0.len() >= MAX_TAGS {
            return Err(TagFault::TooMany.at(tag.span));
        }
        let checked = tag.check_version();
        self.set(tag);
        checked
    }

    pub(crate) fn remove(&mut self, key: TagKey) {
        self.0.retain(|tag| tag.key != key);
    }

    /// Says whether there was such a tag.
    pub(crate) fn remove_named(&mut self, name: &str) -> bool {
        let named = self
            .0
            .extract_if(.., |tag| tag.name().eq_ignore_ascii_case(name));
        named.count() > 0
    }

    pub(crate) fn game_id(&self) -> Option<&Tag> {
        self.named(GAME_ID)
    }

    pub(crate) fn thread_id(&self) -> Option<&str> {
        Some(self.find(TagKey::Other, THREAD_ID)?.value.trim())
    }

    /// Whether two records are of one game by their ids. None unless both have one.
    pub(crate) fn has_same_id(&self, other: &Self) -> Option<bool> {
        Some(self.game_id()?.value == other.game_id()?.value)
    }

    pub(crate) fn name_of(&self, colour: Colour) -> Option<&str> {
        self.get(TagKey::Name(colour))
            .map(|tag| tag.value.trim())
            .filter(|name| !name.is_empty())
    }

    /// The colours whose players have a name.
    pub(crate) fn named_colours(&self) -> impl Iterator<Item = Colour> {
        Colour::ALL
            .into_iter()
            .filter(|&colour| self.name_of(colour).is_some())
    }

    /// The version of the format that the record says it is in.
    pub(crate) fn version(&self) -> Option<u32> {
        let first = self.0.first().filter(|tag| tag.key == TagKey::Version)?;
        first.value.trim().parse().ok()
    }

    pub(crate) fn coords(&self) -> Option<Coords> {
        self.read(TagKey::Coords, super::values::coords)
    }

    pub(crate) fn apply(&mut self, overrides: &TagOverrides) {
        if let Some(words) = &overrides.rules {
            let mut tag = self
                .get(TagKey::Rules)
                .cloned()
                .unwrap_or_else(|| Tag::new(TagKey::Rules, ""));
            // Adding words that end the value already would only make it longer with each `fmt`.
            if !format!(" {}", tag.value).ends_with(&format!(" {words}")) {
                tag.value = format!("{} {words}", tag.value).trim().into();
            }
            self.set(tag);
        }
        if let Some(coords) = overrides.coords {
            self.set(Tag::new(TagKey::Coords, coords.word()));
        }
    }
}
