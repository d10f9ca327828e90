//! `chinesecheckers challenge -long ana bo`, which starts a game and names no board.

use super::command::{GAME, arguments};
use super::words::{CommandStart, offsets_of_s, start_of};
use crate::text::join;

/// The points at which the server seats two, three, four and six players unless it is told others.
const USUAL_POINTS: [&str; 4] = ["14", "135", "1346", "123456"];

#[derive(Default)]
pub(crate) struct Challenge {
    /// In lower case.
    pub users: Vec<String>,
    has_long_hops: bool,
    has_unusual_points: bool,
    /// Whether the points, which give the order of play, do not go once round the board clockwise.
    is_out_of_order: bool,
}

impl Challenge {
    /// The rulings in which it differs from the standard game.
    pub(crate) fn rules(&self) -> Option<String> {
        let is_free = self.has_unusual_points || self.users.len() == 5;
        let rulings = [
            (self.has_long_hops, "fast"),
            (is_free, "seating=free"),
            (self.is_out_of_order, "turns=listed"),
        ];
        let words = rulings
            .into_iter()
            .filter_map(|(applies, word)| applies.then_some(word));
        Some(join(words, " ")).filter(|words| !words.is_empty())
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
                    let steps = points.bytes().zip(points.bytes().cycle().skip(1));
                    challenge.is_out_of_order = steps.filter(|(one, next)| one > next).count() > 1;
                }
                Some(_) => {}
                None => challenge.users.push(word),
            }
        }
        Some(challenge)
    })
}
