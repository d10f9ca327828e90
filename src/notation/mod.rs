//! CCN text to records and back.
//!
//! `token`, `turn`, `bracket` and `comment` are the grammar. `scanner` walks the lines with it,
//! and decides where one game ends and the next begins.

mod bracket;
mod comment;
mod edit;
mod fold;
mod lead_in;
mod numbering;
mod prose;
mod scanner;
mod slip;
mod token;
mod turn;
mod write;

pub(crate) use bracket::{is_tag_name, near_miss};
pub(crate) use edit::{append, remove_last};
pub(crate) use fold::fold;
pub(crate) use scanner::{Context, Games};
pub(crate) use write::{write, write_tag, write_turn};

use crate::diagnostic::{Code, Diagnostic, Site, text::quoted};
use crate::record::{Action, Note, NoteKind, Record, Tag, Tags, Turn};
use turn::{Body, Setting};

/// Where a text mentions a move.
pub(crate) fn find_move(text: &str) -> Option<std::ops::Range<usize>> {
    let folded = fold::Folded::new(text);
    let found = prose::find_move(folded.text.as_bytes(), false)?;
    Some(folded.original(found.start)..folded.original(found.end))
}

/// Reads a text that is one action and its marks, such as `d6-e7!`. A path's holes go into `record`.
pub(crate) fn action(
    text: &str,
    site: &Site,
    record: &mut Record,
) -> Result<(Action, String), Diagnostic> {
    let (folded, mut holes) = (format!("R: {}", fold(text).trim()), Vec::new());
    let attempt = turn::turn(folded.as_bytes(), Setting::default(), &mut holes);
    let marks = token::text(attempt.rest).trim();
    let alone = attempt.head.round.is_none()
        && !attempt.head.lead_in
        && marks.bytes().all(|byte| b"!?".contains(&byte));
    let action = match attempt.body {
        Body::Path if alone => record.line.add_path(holes),
        Body::Pass if alone => Action::Pass,
        Body::Resign if alone => Action::Resign,
        Body::Broken(slip) => return Err(slip.explain(site.clone())),
        _ => {
            return Err(Diagnostic::new(
                Code::BrokenMove,
                format!("{} is not one move", quoted(text)),
            )
            .at(site.clone(), "expected a move")
            .advise("a move is holes joined by hyphens, such as `d6-e7`, or `pass` or `resign`"));
        }
    };
    Ok((action, marks.to_owned()))
}

/// Reads a text that is one turn, with or without its number and label, as a record of that turn alone.
pub(crate) fn one_turn(site: &Site, tags: &Tags) -> Result<Record, Diagnostic> {
    let context = Context {
        tags: Some(tags),
        ..Context::default()
    };
    let mut games: Vec<Record> = Games::new(&site.source, context).take(2).collect();
    if let Some(error) = games.iter().flat_map(|game| game.findings.errors()).next() {
        return Err(error.clone());
    }
    let only_a_turn = |game: &Record| {
        game.line.len() == 1
            && game.tags.is_empty()
            && game.aliases.is_empty()
            && game.line.notes().iter().all(Note::is_on_turn)
    };
    if let Some(game) = games
        .pop()
        .filter(|game| games.is_empty() && only_a_turn(game))
    {
        return Ok(game);
    }
    // In a text, a bare `pass` or `3-14` is prose.
    let mut record = Record {
        line: crate::record::Line::reading(&site.source, 0),
        ..Record::default()
    };
    let (action, marks) = action(site.text(), site, &mut record)?;
    record.line.push(Turn {
        round: None,
        by: None,
        action,
        source: 0,
        start: site.span.start,
        span: site.span,
    });
    if !marks.is_empty() {
        record.line.note(NoteKind::Marks, marks, site.span);
    }
    Ok(record)
}

/// The warning for a tag whose name is nearly `meant`.
pub(crate) fn misspelt_tag(name: &str, meant: &str, site: Site) -> Diagnostic {
    Diagnostic::new(
        Code::MisspeltTag,
        format!(
            "{} is no tag of the table, so it has no effect",
            quoted(name)
        ),
    )
    .at(site, "kept as text")
    .advise(format!("did you mean `{meant}`?"))
}

/// The warning for a tag typed after the first move.
pub(crate) fn late_tag(tag: &Tag, site: impl Into<Option<Site>>) -> Diagnostic {
    let help = match tag.key.is_closing() {
        true => format!("to make it count, write {}", write_tag(tag)),
        false => "to make it count, put it above the first move".to_owned(),
    };
    Diagnostic::new(
        Code::LateTag,
        format!(
            "`{}:` comes after the first move, so it has no effect",
            tag.name()
        ),
    )
    .at(site, "taken as prose")
    .advise(help)
}
