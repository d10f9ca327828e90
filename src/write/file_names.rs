//! A file's name for each game, which is safe on any file system and in a web address.

use super::report::listing::{PlayerNames, subject};
use crate::season::{CheckedGame, name_key};
use crate::text::{join, without_addresses};
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Two such parts, a number and an extension stay well within the 255 bytes that file systems allow.
const MAX_PART_BYTES: usize = 60;

/// What a game's file may be called, without its extension.
pub(crate) struct FileStems {
    /// Its subject, or else its players.
    short: String,
    /// Both of those.
    long: String,
}

impl FileStems {
    pub(crate) fn of(game: CheckedGame<'_>) -> Self {
        let has_names = game.players().next().is_some();
        let players = has_names.then(|| PlayerNames::new(game, usize::MAX).all());
        let parts = [subject(game), &players.unwrap_or_default()].map(words_for_name);
        let parts = parts.iter().filter(|part| !part.is_empty());
        let stem = |words: String| match &*name_key(&words) {
            "" => "game".to_owned(),
            key if is_reserved(key) => format!("game-{words}"),
            _ => words,
        };
        Self {
            short: stem(join(parts.clone().take(1), "")),
            long: stem(join(parts, "-")),
        }
    }
}

/// The letters and digits of a text, with a hyphen between words.
fn words_for_name(text: &str) -> String {
    let text: String = without_addresses(text).nfkc().collect();
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    let name = join(words.filter(|word| !word.is_empty()), "-");
    name[..name.floor_char_boundary(MAX_PART_BYTES)]
        .trim_end_matches('-')
        .to_owned()
}

/// The names of Windows' devices, and of a site's first page.
fn is_reserved(stem: &str) -> bool {
    let numbered = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(stem, "con" | "prn" | "aux" | "nul" | "index")
        || matches!(numbered, Some("com" | "lpt"))
}

/// Gives each name once. Some file systems ignore letter case and how Unicode spells a letter, so it does too.
#[derive(Default)]
pub(crate) struct FileNamer {
    given: HashSet<String>,
    /// For each long stem, the last number that was put after it.
    numbers: HashMap<String, usize>,
}

impl FileNamer {
    /// The first of a game's names that has not been given, and that `is_usable`.
    pub(crate) fn name(
        &mut self,
        stems: &FileStems,
        extension: &str,
        mut is_usable: impl FnMut(&str) -> bool,
    ) -> String {
        let number = self.numbers.entry(name_key(&stems.long)).or_insert(1);
        let mut unnumbered = [&stems.short, &stems.long].into_iter().cloned();
        loop {
            let stem = unnumbered.next().unwrap_or_else(|| {
                *number += 1;
                format!("{}-{number}", stems.long)
            });
            let name = format!("{stem}.{extension}");
            if !self.given.contains(&name_key(&name)) && is_usable(&name) {
                self.given.insert(name_key(&name));
                return name;
            }
        }
    }
}
