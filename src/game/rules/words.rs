//! From words such as `fast blocked=fill` to a ruleset.

use super::{PRESETS, RULINGS, Ruleset, Ruling, Setting};
use std::array;

/// A word that names no preset and no setting.
#[derive(Debug)]
pub(crate) struct UnknownRuleWord {
    pub word: String,
    /// The ruling, where the word names one but none of its values.
    pub ruling: Option<&'static Ruling>,
}

/// A ruleset's words in lower case. Spaces, commas or semicolons part them, except round a `=`.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty())
    {
        let word = word.to_lowercase();
        match words.last_mut() {
            Some(last) if last.ends_with('=') || word.starts_with('=') => last.push_str(&word),
            // "Ruling A" is how people write `ruling-a`.
            Some(last)
                if PRESETS
                    .iter()
                    .any(|preset| preset.name.split_once('-') == Some((last, &word))) =>
            {
                *last = format!("{last}-{word}");
            }
            _ => words.push(word),
        }
    }
    words
}

impl Ruleset {
    /// Applies presets and settings from left to right.
    pub(crate) fn apply(self, text: &str) -> Result<Self, UnknownRuleWord> {
        if PRESETS.iter().any(|preset| preset.name == text) {
            return self.apply_word(text);
        }
        words(text)
            .iter()
            .try_fold(self, |rules, word| rules.apply_word(word))
    }

    pub(crate) fn apply_word(self, word: &str) -> Result<Self, UnknownRuleWord> {
        match PRESETS.iter().find(|preset| preset.name == word) {
            Some(preset) if preset.sets.is_empty() => Ok(Self {
                values: array::from_fn(|ruling| match RULINGS[ruling].is_set_up {
                    true => self.values[ruling],
                    false => 0,
                }),
            }),
            Some(preset) => self.apply(preset.sets),
            None => {
                let (name, value) = word.split_once('=').unwrap_or((word, ""));
                let setting = Setting::all()
                    .find(|setting| setting.ruling().name == name && setting.word() == value);
                setting
                    .map(|setting| self.with(setting))
                    .ok_or_else(|| UnknownRuleWord {
                        word: word.to_owned(),
                        ruling: RULINGS.iter().find(|ruling| ruling.name == name),
                    })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(text: &str) -> String {
        Ruleset::default().apply(text).unwrap().to_string()
    }

    #[test]
    fn later_words_win() {
        assert_eq!(rules("ruling-a ruling-b"), "blocked=swap");
        assert_eq!(
            rules("Fast, Ruling A; passing = free"),
            "hop=long blocked=fill passing=free"
        );
    }

    #[test]
    fn standard_keeps_the_set_up() {
        assert_eq!(
            rules("diamond fast turns=listed standard"),
            "board=73 turns=listed seating=apart"
        );
    }

    #[test]
    fn variations_cover_every_combination_once() {
        let all = Ruleset::default().variations(|ruling| ruling.is_set_up);
        assert_eq!(
            all.iter().collect::<std::collections::HashSet<_>>().len(),
            3 * 2 * 2 * 2 * 4
        );
        assert_eq!(all.len(), 96);
    }
}
