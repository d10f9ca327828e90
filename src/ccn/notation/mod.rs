//! CCN text to records and back.
//!
//! `scanner` walks the lines of a game and decides where the next game begins. It tries the canonical
//! grammar on each line, and then `lenient`, which reads whatever else people type.

mod checksum;
mod escape;
mod games;
mod lenient;
mod numbering;
mod other_moves;
mod scanner;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use checksum::{checksum, is_edited};
pub(crate) use games::Games;
pub(crate) use lenient::bracketed_tag::{intended_tag_name, is_tag_name};
pub(crate) use lenient::turn::TextKind;
pub(crate) use other_moves::other_moves;
pub(crate) use scanner::ReadContext;
pub(crate) use write::{
    indent_after, margin_of, write, write_between_turns, write_comment, write_header,
    write_side_line, write_tag, write_turn,
};

use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::diagnostic::wording::text::{MoveTypo, TextFault};
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Location, Source};
use crate::ccn::parsers::fold::{Folded, fold};
use crate::ccn::parsers::token::{as_str, skip_markup, trim_markup_end};
use crate::ccn::parsers::{grammar, lexer};
use crate::ccn::record::{
    Action, LineOfPlay, Note, NoteKind, Record, SideLine, SideLineKind, Tag, Tags, Turn,
};
use crate::ccn::vocabulary::{self, Role};
use lenient::turn::{TurnBody, TurnLabel, TurnSurroundings, colour_and_name, parse_turn};
use lenient::{broken_move, comment, mention, prose};
use std::sync::Arc;

/// The span of the first move that a text mentions.
pub(crate) fn find_move(text: &str) -> Option<std::ops::Range<usize>> {
    let folded = Folded::new(text);
    mention::find_styled_move(folded.text(), false).map(|range| folded.original_range(range))
}

/// Whether a line is meant as a turn, though it may hold no path of lettered holes: `My move: pass`,
/// `Green: 112-103`, or `Bo: n12-` where a path is wrapped. `is_player` knows the players' names.
pub(crate) fn is_turn_line(line: &str, is_player: impl Fn(&str) -> bool) -> bool {
    let folded = fold(line);
    let start = skip_markup(folded.as_bytes());
    let parsed = parse_turn(start, TurnSurroundings::default(), &mut Vec::new());
    let names_mover = |label| match label {
        TurnLabel::Colour(_) => true,
        TurnLabel::Words(words) => {
            vocabulary::colour(words).is_some()
                || colour_and_name(words).is_some()
                || is_player(words)
        }
    };
    match parsed.body {
        TurnBody::Missing => false,
        TurnBody::Broken(MoveTypo::TrailingHyphen)
            if lexer::plausible_hole(parsed.body_start).is_ok() =>
        {
            true
        }
        _ => parsed.prefix.lead_in || parsed.prefix.label.is_some_and(names_mover),
    }
}

/// The text after the `{comment}` or `[Name "value"]` that `text` starts with.
pub(crate) fn after_tag_or_comment(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'{', inside @ ..] => comment::braced(inside).ok().map(|(rest, _)| rest),
        [b'[', inside @ ..] => {
            let (rest, _) = grammar::name(inside).ok()?;
            let (rest, _) = grammar::tag_value(rest.strip_prefix(b" \"")?).ok()?;
            let rest = rest.strip_prefix(b"\"")?;
            Some(rest.strip_prefix(b"]").unwrap_or(rest))
        }
        _ => None,
    }
}

/// Reads a text that is one action and its marks, such as `d6-e7!`. A path's holes go into `record`.
pub(crate) fn read_action(
    text: &str,
    span: &InputSpan,
    record: &mut Record,
) -> Result<(Action, String), Diagnostic> {
    let folded = format!("R: {}", fold(text).trim());
    let mut holes = Vec::new();
    let parsed = parse_turn(folded.as_bytes(), TurnSurroundings::default(), &mut holes);
    let marks = as_str(parsed.rest).trim();
    let alone = parsed.prefix.round.is_none()
        && !parsed.prefix.lead_in
        && marks.bytes().all(|byte| b"!?".contains(&byte));
    let action = match parsed.body {
        TurnBody::Path if alone => record.line.add_path(holes),
        TurnBody::Pass if alone => Action::Pass,
        TurnBody::Resign if alone => Action::Resign,
        TurnBody::Broken(typo) => return Err(broken_move::diagnose(typo, span.clone())),
        _ => return Err(TextFault::NotOneMove(text).at(span.clone())),
    };
    Ok((action, marks.to_owned()))
}

/// Two games are enough to show that a text is more than one.
fn first_two_games(source: &Arc<Source>, tags: &Tags, kind: TextKind) -> Vec<Record> {
    let context = ReadContext {
        tags: Some(tags),
        kind,
        ..ReadContext::default()
    };
    Games::new(source, context).take(2).collect()
}

/// Reads a text that is one turn, with or without its number and label, as a record of that turn alone.
/// It may be spelt as in a message, and have prose before it.
pub(crate) fn read_one_turn(span: &InputSpan, tags: &Tags) -> Result<Record, Diagnostic> {
    let is_one_turn = |game: &Record| {
        let is_greeting = |note: &Note| {
            note.after == 0 && note.kind == NoteKind::Prose && game.mentions.is_empty()
        };
        let mut notes = game.line.notes().iter();
        game.line.len() == 1 && notes.all(|note| note.is_on_turn() || is_greeting(note))
    };
    let mut games = first_two_games(&span.source, tags, TextKind::Message);
    let is_closed = span.text().rfind('{') <= span.text().rfind('}');
    if !matches!(&games[..], [game] if is_one_turn(game) && game.mentions.is_empty() && is_closed) {
        games = first_two_games(&span.source, tags, TextKind::Record);
    }
    if let Some(error) = games.iter().flat_map(|game| game.findings.errors()).next() {
        return Err(error.clone());
    }
    let only_a_turn =
        |game: &Record| game.tags.is_empty() && game.unbound_labels.is_empty() && is_one_turn(game);
    if matches!(&games[..], [game] if only_a_turn(game)) {
        return Ok(games.remove(0));
    }
    // The scanner reads a bare `pass` or `3-14` as prose, but here the text is known to be a turn.
    let mut record = Record {
        line: LineOfPlay::with_source(&span.source, 0),
        ..Record::default()
    };
    let (action, marks) = read_action(span.text(), span, &mut record)?;
    record.line.push(Turn {
        round: None,
        by: None,
        action,
        source: 0,
        start: span.bytes.start,
        span: span.bytes,
    });
    if !marks.is_empty() {
        record.line.add_note(NoteKind::Marks, marks, span.bytes);
    }
    Ok(record)
}

/// Reads turns, with or without `(if` and `)` round them, as a side line. A conditional one needs two.
pub(crate) fn read_side_line(
    span: &InputSpan,
    kind: SideLineKind,
    tags: &Tags,
) -> Result<SideLine, Diagnostic> {
    let given = span.text().trim();
    let text = match given.starts_with('(') {
        true if kind == SideLineKind::Alternative => format!("(if {}", &given[1..]),
        true => given.to_owned(),
        false if vocabulary::strip(Role::If, given).is_some() => format!("({given})"),
        false => format!("(if {given})"),
    };
    let source = Source::new(text, Location::START, span.source.origin.clone());
    let text_kind = match kind {
        SideLineKind::Alternative => TextKind::Record,
        SideLineKind::Conditional => TextKind::Message,
    };
    match &first_two_games(&source, tags, text_kind)[..] {
        [Record { line, .. }]
            if let [side] = line.side_lines()
                && side.line.len() > usize::from(kind == SideLineKind::Conditional)
                && line.is_empty()
                && line.notes().is_empty() =>
        {
            Ok(SideLine {
                kind,
                ..side.clone()
            })
        }
        _ if kind == SideLineKind::Alternative => {
            Err(TextFault::NotOneMove(given).at(span.clone()))
        }
        _ => Err(TextFault::BadConditional(given).at(span.clone())),
    }
}

/// The warning for a tag typed after the first move.
pub(crate) fn late_tag(tag: &Tag, span: impl Into<Option<InputSpan>>) -> Diagnostic {
    let bracketed = tag.key.is_about_ending().then(|| write_tag(tag));
    TagFault::Late {
        name: tag.name(),
        bracketed,
    }
    .at(span)
}

/// Whether these words open a condition, such as `If d6-e7:`, which keeps the moves below from being played.
pub(crate) fn opens_condition(words: &str) -> bool {
    prose::condition_scope(fold(words).as_bytes()).is_some()
}

/// Whether what stands left and right of a turn on its line is only bullets, Markdown and the like.
pub(crate) fn is_only_markup(before: &str, after: &str) -> bool {
    let before = fold(before);
    let after = fold(after);
    skip_markup(before.trim_start_matches([' ', '-', '+']).as_bytes()).is_empty()
        && trim_markup_end(after.trim_start_matches([',', ';', '.']).as_bytes()).is_empty()
}
