//! Decisions about output that depend on what a [`Reader`] finds in a text.
//!
//! They are made here, so that `publish` and `render` never read.

use super::{publish, render};
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::link::has_link;
use crate::ccn::record::Record;
use crate::read::input::Reader;
use std::io::{self, Read};

/// How many bytes of a file are searched for the signs of this program's own output.
const SEARCHED_BYTES: u64 = 4 << 20;

/// Whether overwriting `old_file` would lose a game.
///
/// If the new output is a reply or a write-up, `new_game` is its game. Such an output may replace
/// an earlier reply or write-up of the same game.
pub(crate) fn would_lose_game(
    mut old_file: impl Read,
    new_game: Option<&Record>,
) -> io::Result<bool> {
    let mut start = Vec::new();
    let mut searched = old_file.by_ref().take(SEARCHED_BYTES);
    searched.read_to_end(&mut start)?;
    let text = String::from_utf8_lossy(&start);
    if start.starts_with(b"\x89PNG") || text.starts_with("<svg ") || publish::is_page(&text) {
        return Ok(false);
    }
    let records = Reader::new(start.chain(old_file));
    let mut games = records.filter(|read| read.as_ref().map_or(true, is_meant_as_game));
    let Some(old) = games.next().transpose()? else {
        return Ok(false);
    };
    let is_superseded = new_game.is_some_and(|new| {
        let is_our_output =
            (old.thread.is_none() || has_link(&text)) && render::ends_with_board(&text);
        is_our_output && games.next().is_none() && adds_nothing(&old, new)
    });
    Ok(!is_superseded)
}

/// A record that is too damaged to give a turn is worth keeping too.
fn is_meant_as_game(record: &Record) -> bool {
    let is_damage = |error: &Diagnostic| !error.is(Code::NoGame);
    record.holds_game() || record.findings.errors().any(is_damage)
}

/// Whether `old` is a lone turn, as in any reply, or consecutive turns of `new`.
fn adds_nothing(old: &Record, new: &Record) -> bool {
    let [old, new] = [old, new].map(|record| {
        let ends = record.line.turns().map(|turn| record.line.ends(turn));
        ends.collect::<Vec<_>>()
    });
    old.len() <= 1 || new.windows(old.len()).any(|turns| turns == old)
}

/// Whether a text above a game adds no tag, turn or diagnostic to that game.
pub(crate) fn is_prose(text: &str) -> bool {
    let probe = format!("{text}\n\n1. R: d6-e7\n");
    let records: Vec<Record> = Reader::new(probe.as_bytes()).flatten().collect();
    matches!(&records[..], [only]
        if only.tags.is_empty() && only.line.len() == 1 && only.findings.iter().len() == 0)
}
