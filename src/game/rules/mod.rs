//! Rulings, presets and the rulesets made of them.

mod rulings;
mod words;

pub(crate) use rulings::*;
pub(crate) use words::{UnknownRuleWord, words};

use crate::game::board::{Board, HoleSet, Point};
use crate::text::join;
use std::fmt;

/// An answer to every ruling. The default is the `standard` game.
///
/// ```
/// let rules: sternhalma::Ruleset = "fast ruling-b".parse()?;
/// assert_eq!(rules.to_string(), "hop=long blocked=swap");
/// # Ok::<(), sternhalma::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ruleset {
    /// For each of `RULINGS`, the index of its value.
    values: [u8; RULINGS.len()],
}

/// One value of one ruling, such as `hop=long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setting {
    ruling: usize,
    value: u8,
}

impl Setting {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let values = |ruling: usize| {
            (0..RULINGS[ruling].values.len() as u8).map(move |value| Self { ruling, value })
        };
        (0..RULINGS.len()).flat_map(values)
    }

    pub(crate) fn ruling(self) -> &'static Ruling {
        &RULINGS[self.ruling]
    }

    pub(crate) fn topic(self) -> RulingId {
        self.ruling().topic
    }

    pub(crate) fn word(self) -> &'static str {
        self.ruling().values[usize::from(self.value)].0
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.ruling().name, self.word())
    }
}

impl Ruleset {
    /// The value of each ruling, in the table's order.
    pub(crate) fn settings(self) -> impl Iterator<Item = Setting> {
        self.values
            .into_iter()
            .enumerate()
            .map(|(ruling, value)| Setting { ruling, value })
    }

    /// The value of one ruling.
    pub(crate) fn setting(self, topic: RulingId) -> Setting {
        let ruling = topic as usize;
        let value = self.values[ruling];
        Setting { ruling, value }
    }

    pub(crate) fn has(self, setting: Setting) -> bool {
        self.values[setting.ruling] == setting.value
    }

    pub(crate) fn with(mut self, setting: Setting) -> Self {
        self.values[setting.ruling] = setting.value;
        self
    }

    /// Every change of a single ruling.
    pub(crate) fn changes(self) -> impl Iterator<Item = Setting> {
        Setting::all().filter(move |&setting| !self.has(setting))
    }

    /// The settings that turn `base` into this ruleset.
    pub(crate) fn changes_from(self, base: Self) -> impl Iterator<Item = Setting> {
        self.settings().filter(move |&setting| !base.has(setting))
    }

    /// This ruleset under every combination of the chosen rulings' values, least changed first.
    pub(crate) fn variations(self, chosen: impl Fn(&Ruling) -> bool) -> Vec<Self> {
        let mut all = vec![self];
        for change in self.changes().filter(|change| chosen(change.ruling())) {
            let is_unchanged = |rules: &&Self| rules.has(self.setting(change.topic()));
            let unchanged = all.iter().filter(is_unchanged);
            let changed: Vec<Self> = unchanged.map(|rules| rules.with(change)).collect();
            all.extend(changed);
        }
        all.sort_by_cached_key(|rules| rules.changes_from(self).count());
        all
    }

    pub(crate) fn board(&self) -> Board {
        match self.holes() {
            BoardSize::Large => Board::Large,
            BoardSize::Small => Board::Small,
        }
    }

    /// The holes in which a colour seated at `point` starts.
    pub(crate) fn camp(&self, point: Point) -> HoleSet {
        match (self.board(), self.pieces()) {
            (Board::Large, PieceCount::Ten) => point.triangle(Board::Large),
            (board, _) => point.with_edge(board),
        }
    }
}

/// Writes the rulings that are not at their default, or `standard` if there are none.
impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match join(self.changes_from(Self::default()), " ") {
            words if words.is_empty() => f.pad("standard"),
            words => f.pad(&words),
        }
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ruleset({self})")
    }
}
