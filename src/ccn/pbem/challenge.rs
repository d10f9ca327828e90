//! `chinesecheckers challenge -long ana bo`, which starts a game and names no board.

use super::command::{GAME, arguments};
use super::words::{CommandStart, offsets_of_s, start_of};

/// The points at which the server seats two, three, four and six players unless it is told others.
const USUAL_POINTS: [&str; 4] = ["14", "135", "1346", "123456"];

#[derive(Default)]
pub(crate) struct Challenge {
    /// In lower case.
    pub users: Vec<String>,
    has_long_hops: bool,
    has_unusual_points: bool,
}

impl Challenge {
    /// The rulings in which it differs from the standard game.
    pub(crate) fn rules(&self) -> Option<&'static str> {
        let is_free = self.has_unusual_points || self.users.len() == 5;
        match (self.has_long_hops, is_free) {
            (true, true) => Some("fast seating=free"),
            (true, false) => Some("fast"),
            (false, true) => Some("seating=free"),
            (false, false) => None,
        }
    }
}

pub(crate) fn challenges(text: &str) -> impl Iterator<Item = Challenge> {
    let text = text.as_bytes();
    offsets_of_s(text).filter_map(|last| {
        let start = start_of(GAME, text, last + 1)?;
        let mut words = arguments(text, last + 1)?;
        if !words.next()?.is("challenge") || CommandStart::of(text, start) != CommandStart::Line {
            return None;
        }
        let mut challenge = Challenge::default();
        for word in words.on_line().take(8) {
            let word = String::from_utf8_lossy(word.without_markdown().bytes).to_lowercase();
            match word.strip_prefix(['-', '–']) {
                Some("long") => challenge.has_long_hops = true,
                Some(points) if points.starts_with(char::is_numeric) => {
                    challenge.has_unusual_points = !USUAL_POINTS.contains(&points);
                }
                Some(_) => {}
                None => challenge.users.push(word),
            }
        }
        Some(challenge)
    })
}
