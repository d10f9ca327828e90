//! What a program can get wrong in calling the library.

use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::game::board::{Colour, Coords};
use crate::game::play::Move;
use crate::text::{count, list, quoted};

pub(crate) enum ArgumentFault<'a> {
    Colour(&'a str),
    TagName(&'a str),
    NoSuchTurn { turn: usize, turns: usize },
    SeveralGames,
    NamelessMove(&'a Move, Coords),
}

impl From<ArgumentFault<'_>> for Diagnostic {
    fn from(fault: ArgumentFault<'_>) -> Self {
        let (message, help) = match fault {
            ArgumentFault::Colour(word) => (
                format!("{} is no colour", quoted(word)),
                format!("write {}, or a colour's letter", list(Colour::ALL, "or")),
            ),
            ArgumentFault::TagName(name) => (
                format!("{} cannot be a tag's name", quoted(name)),
                "a name is one word of at most 64 bytes, such as `Event`".to_owned(),
            ),
            ArgumentFault::NoSuchTurn { turn, turns } => (
                format!("the record has no turn {turn}"),
                format!("it has {}, counted from 1", count(turns, "turn")),
            ),
            ArgumentFault::NamelessMove(mv, coords) => {
                let message = format!(
                    "the move {mv} needs a hole that has no `{}` name",
                    coords.word()
                );
                return Self::new(Code::NamelessHole, message)
                    .with_help("keep the record in other names");
            }
            ArgumentFault::SeveralGames => (
                "the text holds more than one game".to_owned(),
                "a `Reader` gives each of them".to_owned(),
            ),
        };
        Self::new(Code::BadArgument, message).with_help(help)
    }
}
