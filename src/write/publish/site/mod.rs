//! A season as a static site: an index with the standings, the crosstable and the games, and a page for each game.

mod index;

pub(crate) use index::SiteIndex;

use super::page::{GENERATOR, page};
use super::{AnswerMethod, GameViewOptions, check_length};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{LineOfPlay, NoteKind, Record, Tag, TagKey, Tags};
use crate::season::{CheckedGame, GameScores, GameStatus, GroupBy, add_thread_tags, name_key};
use crate::text::without_addresses;
use crate::write::file_names::FileStems;
use crate::write::report::listing::{PlayerNames, subject};

pub(crate) const INDEX_FILE: &str = "index.html";

/// The most characters of a name that the index shows.
const MAX_NAME_LENGTH: usize = 60;

/// Of the free tags that came from a thread, only these are published.
const PUBLIC_TAGS: [&str; 4] = ["Event", "Subject", "Round", "Date"];

/// One game of a site.
pub(crate) struct SiteGame {
    pub stems: FileStems,
    /// None if the game cannot be set up.
    pub page: Result<Option<String>, Diagnostic>,
    scores: GameScores,
    summary: GameIndexText,
}

/// What the index says of a game, as plain text.
struct GameIndexText {
    players: String,
    subject: String,
    standing: String,
    status: GameStatus,
    turns: usize,
    /// The day on which the player to move got the turn.
    waiting_since: Option<String>,
}

impl SiteGame {
    pub(crate) fn new(game: CheckedGame<'_>) -> Self {
        let names = PlayerNames::new(game, MAX_NAME_LENGTH);
        let options = GameViewOptions {
            answering: AnswerMethod::NotOnSite,
            ..GameViewOptions::default()
        };
        Self {
            stems: FileStems::of(game),
            page: check_length(game.record).map(|()| page(&public_record(game), &options)),
            scores: GameScores::new(game, GroupBy::Player),
            summary: GameIndexText {
                players: names.all(),
                subject: subject(game).to_owned(),
                standing: names.standing(),
                status: game.status(),
                turns: game.outcome.turns(),
                waiting_since: game.waiting_since().map(|since| since.date()),
            },
        }
    }
}

/// The record with the season's names, and with no address or prose. A thread's game, and a record
/// that was made from one, also lose their comments and most free tags, which came from its messages.
fn public_record(game: CheckedGame<'_>) -> Record {
    let mut record = game.record.clone();
    let is_from_thread = record.thread.is_some() || record.tags.thread_id().is_some();
    add_thread_tags(&mut record);
    record.thread = None;
    for (colour, name) in game.players() {
        record.tags.set(Tag::new(TagKey::Name(colour), name));
    }
    let mut tags = Tags::default();
    for tag in record.tags.iter() {
        let is_public = PUBLIC_TAGS
            .iter()
            .any(|name| name.eq_ignore_ascii_case(tag.name()));
        if tag.key != TagKey::Other || is_public || !is_from_thread {
            tags.set(Tag::named(tag.name(), without_addresses(&tag.value)));
        }
    }
    record.tags = tags;
    keep_public_notes(&mut record.line, !is_from_thread);
    record
}

fn keep_public_notes(line: &mut LineOfPlay, with_comments: bool) {
    line.edit_notes(|notes| {
        notes.retain(|note| {
            note.kind == NoteKind::Marks || (with_comments && note.kind != NoteKind::Prose)
        });
        for note in notes {
            note.text = without_addresses(&note.text);
        }
    });
    line.edit_side_lines(|sides| {
        for side in sides {
            keep_public_notes(&mut side.line, with_comments);
        }
    });
}

/// The line by which a file of a site is known. It has the file's name, so that a copy is the user's own.
fn mark(file_name: &str) -> String {
    format!(r#"<meta name="site-file" content="{file_name}">"#)
}

/// A page as the site's file of this name.
pub(crate) fn site_file(page: &str, file_name: &str) -> String {
    page.replacen(GENERATOR, &format!("{GENERATOR}\n{}", mark(file_name)), 1)
}

/// Whether a file that starts so was written for a site under this name.
pub(crate) fn is_site_file(start: &str, file_name: &str) -> bool {
    // Some file systems change the letter case of a name, or how it spells an accent.
    start
        .lines()
        .take(8)
        .any(|line| name_key(line) == name_key(&mark(file_name)))
}
