//! Lists the moves of a text that are not its game's turns.

use crate::ccn::diagnostic::InputSpan;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::parsers::paths::find_paths;
use crate::ccn::record::Record;

/// The moves that are written but are no turns, each with the reason.
pub(crate) fn other_moves(record: &Record) -> Vec<(InputSpan, UnplayedReason)> {
    if let Some(thread) = &record.thread {
        return thread.other_moves.clone();
    }
    let locate = |span, reason| Some((InputSpan::new(record.line.source()?, span), reason));
    let sides = record
        .line
        .side_lines()
        .iter()
        .flat_map(|side| locate(side.span, UnplayedReason::SideLine));
    let notes = record
        .line
        .notes()
        .iter()
        .flat_map(|note| locate(note.span, UnplayedReason::Comment));
    let comments = notes.filter(|(span, _)| span.text().starts_with('{'));
    let paths = sides.chain(comments).flat_map(|(span, reason)| {
        let found = find_paths(span.text(), false).into_iter();
        found.map(move |path| (span.part(path.range), reason))
    });
    let mentions = record
        .mentions
        .iter()
        .flat_map(|one| locate(one.span, one.reason));
    let mut all: Vec<_> = mentions.chain(paths).collect();
    all.sort_by_key(|(span, _)| span.bytes.start);
    all
}
