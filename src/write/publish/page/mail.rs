//! The mail in which a page's reader sends an answer.

use crate::ccn::diagnostic::Source;
use crate::ccn::notation::{Games, ReadContext, TextKind};
use crate::ccn::parsers::paths::has_path;
use crate::ccn::record::{Record, Tags};
use crate::game::play::Game;
use crate::write::publish::{event, pairing};

/// A `mailto:` address that lacks only the text of its body.
pub(super) fn address(game: &Game, tags: &Tags, reply_to: Option<&str>) -> String {
    let recipients = percent_encoded(reply_to.unwrap_or_default());
    let recipients = recipients.replace("%40", "@").replace("%2C", ",");
    let subject = percent_encoded(&subject(game, tags));
    format!("mailto:{recipients}?subject={subject}&body=")
}

/// `Ana v Bo, Winter ladder`. A subject is read for moves too, so it leaves out what could be taken for one.
fn subject(game: &Game, tags: &Tags) -> String {
    const GAME: &str = "Chinese checkers";
    let players = pairing(game, tags);
    let with_event = event(tags).map(|event| format!("{players}, {event}"));
    let mut subjects = with_event.into_iter().chain([format!("{players}, {GAME}")]);
    let by_colours = || format!("{}, {GAME}", pairing(game, &Tags::default()));
    subjects
        .find(|words| is_prose(words))
        .unwrap_or_else(by_colours)
}

fn is_prose(subject: &str) -> bool {
    let context = ReadContext {
        kind: TextKind::Message,
        ..ReadContext::default()
    };
    let says_nothing = |read: Record| {
        read.tags.is_empty() && read.line.is_empty() && read.findings.iter().len() == 0
    };
    !has_path(subject) && Games::new(&Source::whole(subject), context).all(says_nothing)
}

pub(crate) fn percent_encoded(text: &str) -> String {
    let encode = |byte: u8| match byte {
        b'-' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}
