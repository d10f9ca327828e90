//! Counts the messages of a long chat that cannot bear on a game, so that they need not be parsed.
//!
//! This is only a shortcut: a message that might hold anything but prose stays.

use super::{Chat, ChatEntry};
use crate::ccn::parsers::fold::fold;
use crate::ccn::record::MOST_LISTED;
use crate::ccn::vocabulary;

/// Whether a text is one line with no hole, no pair of numbers, no tag, no label and no word of play.
fn is_small_talk(text: &str) -> bool {
    let text = fold(text.trim());
    let is_notation = |pair: &[u8]| match *pair {
        [_, b'[' | b'\n'] | [b'[', _] => true,
        [before, b':'] => !before.is_ascii_digit() && before != b' ',
        [before, b'0'..=b'9'] => !before.is_ascii_digit() && !b" :".contains(&before),
        [b'0'..=b'9', after] => !b" :,!?".contains(&after),
        _ => false,
    };
    let numbers = text
        .split(' ')
        .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    !text.as_bytes().windows(2).any(is_notation)
        && numbers.count() < 2
        && text.starts_with(char::is_alphabetic)
        && !vocabulary::mentions_word_of_play(&text)
}

impl Chat {
    /// Keeps as many messages as a report lists, and the last one for its time.
    pub(super) fn drop_small_talk(&mut self) {
        let all = self.entries.len();
        if all > MOST_LISTED {
            let is_talk = |entry: &mut ChatEntry| is_small_talk(&self.text[entry.text.range()]);
            self.dropped_messages = self
                .entries
                .extract_if(MOST_LISTED..all - 1, is_talk)
                .count();
        }
    }
}

#[test]
fn whatever_could_bear_on_a_game_is_kept() {
    for text in [
        "See you at 10:30, then :)",
        "We have 2 cats 😀",
        "Увидимся завтра",
    ] {
        assert!(is_small_talk(text), "{text}");
    }
    let kept = "n12 m11|ok ｎ１２|try 3-14|try 3 - 14|I resign|Я сдаюсь|a draw?|agreed|Rules: fast|ok [Result \"R\"]|hi\n> there";
    for text in kept.split('|') {
        assert!(!is_small_talk(text), "{text}");
    }
}
