//! The list of turns, with their comments and side lines.

use super::frame_list::FrameList;
use super::html::escape;
use crate::write::frames::{FrameId, PlayedLine, Remark};
use crate::write::report::summary::turn_label;

/// The main line, a round to a row.
pub(super) fn list(frames: &FrameList<'_>) -> String {
    let link = frames.link(FrameId::default());
    let mut out = format!(r#"<div class="round"><a class="turn" {link}>The start</a>"#);
    out += &comments_and_side_lines(frames, FrameId::default());
    for (turns, new_round) in (1..).zip(new_rounds(&frames.tree.lines[0])) {
        if let Some(round) = new_round {
            out += &format!("</div>\n<div class=\"round\"><span class=\"number\">{round}.</span> ");
        }
        out += &turn(frames, FrameId::in_main_line(turns), "");
    }
    out + "</div>\n"
}

/// A side line, as running text.
fn side_line(frames: &FrameList<'_>, line: usize) -> String {
    let side = &frames.tree.lines[line];
    let keyword = side.keyword();
    let mut out = format!(r#"<div class="line"><span class="kind">{keyword}</span> "#);
    out += &comments_and_side_lines(frames, FrameId { line, turns: 0 });
    for (turns, new_round) in (1..).zip(new_rounds(side)) {
        let number = new_round.map_or(String::new(), |round| format!("{round}. "));
        out += &turn(frames, FrameId { line, turns }, &number);
    }
    if let Some(reason) = &side.stop_reason {
        out += &format!(r#"<p class="fault">{}</p>"#, escape(reason.message()));
    }
    out + "</div>"
}

/// For each turn of a line, its round if that differs from the round of the turn before.
fn new_rounds(line: &PlayedLine) -> impl Iterator<Item = Option<u32>> {
    let mut current = None;
    (1..).zip(line.written.turns()).map(move |(turns, turn)| {
        let played = line.frames.get(turns).map(|frame| frame.game.last_round());
        let round = played.or(turn.round)?;
        (current.replace(round) != Some(round)).then_some(round)
    })
}

/// A legal turn as a link, or any other turn as it was written, with what follows it.
fn turn(frames: &FrameList<'_>, id: FrameId, number: &str) -> String {
    let line = &frames.tree.lines[id.line];
    let written = line.written.turn(id.turns - 1);
    let frame = frames.tree.frame(id);
    let by = frame.map_or(written.by, |frame| frame.by);
    let label = turn_label(by);
    let action = match frame.filter(|frame| !frame.path().is_empty()) {
        Some(frame) => frames.tree.outcome.coords.spell_path(frame.path()),
        None => line.written.spell(written),
    };
    let marks: String = line.marks_after(id.turns).collect();
    let text = escape(&format!("{number}{label}{action}{marks}"));
    let html = match frame.and(by).map(|by| by.letter()) {
        Some(letter) => {
            let link = frames.link(id);
            format!(r#"<a class="turn" {link} data-holds="{letter}">{text}</a> "#)
        }
        None if id.turns == line.frames.len() => format!(r#"<s class="turn refused">{text}</s> "#),
        None => format!(r#"<span class="turn unplayed">{text}</span> "#),
    };
    html + &comments_and_side_lines(frames, id)
}

/// What is written between a frame's turn and the next.
fn comments_and_side_lines(frames: &FrameList<'_>, id: FrameId) -> String {
    // A comment at the start of a side line is shown with the line's first turn.
    let turns = id.turns.max(usize::from(id.line > 0));
    let shown_at = FrameId { turns, ..id };
    let about = match frames.tree.frame(shown_at) {
        Some(_) => format!(r#" data-about="{}""#, frames.number(shown_at)),
        None => String::new(),
    };
    let html = |remark| match remark {
        Remark::Comment(text) => {
            format!(r#"<span class="comment"{about}>{}</span> "#, escape(text))
        }
        Remark::SideLine(line) => side_line(frames, line),
    };
    frames
        .tree
        .remarks_after(id)
        .into_iter()
        .map(html)
        .collect()
}
