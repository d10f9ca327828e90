//! The list of turns, with their comments and side lines.

use super::html::escape;
use super::moments::Moments;
use crate::ccn::record::NoteKind;
use crate::write::publish::tree::{Fork, Waypoint};

/// The game, a round to a row.
pub(super) fn list(moments: &Moments<'_>) -> String {
    let (game, start) = (moments.tree.game(), Waypoint::default());
    let link = moments.link(start);
    let mut out = format!(r#"<div class="round"><a class="turn" {link}>The start</a>"#);
    out += &remarks(moments, start);
    let mut round = None;
    for (turns, written) in (1..).zip(game.line.turns()) {
        let waypoint = Waypoint { branch: 0, turns };
        let this = game.frames.get(turns).map(|it| it.game.last_round());
        if let Some(this) = this.or(written.round).filter(|&this| Some(this) != round) {
            round = Some(this);
            out += &format!("</div>\n<div class=\"round\"><span class=\"number\">{this}.</span> ");
        }
        out += &(turn(moments, waypoint, "") + &remarks(moments, waypoint));
    }
    out + "</div>\n"
}

/// A side line, as running text.
fn side_line(moments: &Moments<'_>, branch: usize) -> String {
    let side = &moments.tree.branches[branch];
    let kind = side.fork.map_or("", Fork::word);
    let mut out = format!(r#"<div class="line"><span class="kind">{kind}</span> "#);
    out += &remarks(moments, Waypoint { branch, turns: 0 });
    let mut round = None;
    for (turns, written) in (1..).zip(side.line.turns()) {
        let waypoint = Waypoint { branch, turns };
        let this = side.frames.get(turns).map(|it| it.game.last_round());
        let this = this.or(written.round).filter(|&this| Some(this) != round);
        round = this.or(round);
        let number = this.map(|this| format!("{this}. ")).unwrap_or_default();
        out += &(turn(moments, waypoint, &number) + &remarks(moments, waypoint));
    }
    if let Some(fault) = &side.fault {
        out += &format!(r#"<p class="fault">{}</p>"#, escape(fault.message()));
    }
    out + "</div>"
}

/// A link to a legal turn; any other as it was written.
fn turn(moments: &Moments<'_>, waypoint: Waypoint, number: &str) -> String {
    let (tree, branch) = (moments.tree, &moments.tree.branches[waypoint.branch]);
    let (written, frame) = (branch.line.turn(waypoint.turns - 1), tree.frame(waypoint));
    let by = frame.map_or(written.by, |frame| frame.by);
    let label = by.map(|by| format!("{}: ", by.letter()));
    let action = match frame.filter(|frame| !frame.path.is_empty()) {
        Some(frame) => tree.outcome.coords.spell_path(&frame.path),
        None => branch.line.spell(written),
    };
    let notes = branch.line.notes_after(waypoint.turns).iter();
    let marks = notes.filter(|note| note.kind == NoteKind::Marks);
    let marks: String = marks.map(|note| note.text.as_str()).collect();
    let text = escape(&format!(
        "{number}{}{action}{marks}",
        label.unwrap_or_default()
    ));
    match frame.and(by) {
        Some(by) => {
            let (link, letter) = (moments.link(waypoint), by.letter());
            format!(r#"<a class="turn" {link} data-holds="{letter}">{text}</a> "#)
        }
        None if waypoint.turns == branch.frames.len() => {
            format!(r#"<s class="turn refused">{text}</s> "#)
        }
        None => format!(r#"<span class="turn unplayed">{text}</span> "#),
    }
}

/// The comments and side lines between a waypoint's turn and the next.
fn remarks(moments: &Moments<'_>, waypoint: Waypoint) -> String {
    let tree = moments.tree;
    // What opens a side line is shown with its first turn.
    let shown = Waypoint {
        turns: waypoint.turns.max(usize::from(waypoint.branch > 0)),
        ..waypoint
    };
    let about = match tree.frame(shown) {
        Some(_) => format!(r#" data-about="{}""#, moments.number(shown)),
        None => String::new(),
    };
    let notes = tree.branches[waypoint.branch]
        .line
        .notes_after(waypoint.turns);
    let comments = notes
        .iter()
        .filter(|note| note.kind != NoteKind::Marks)
        .map(|note| {
            format!(
                r#"<span class="comment"{about}>{}</span> "#,
                escape(&note.text)
            )
        });
    let lines = tree.lines_behind(waypoint).iter();
    comments
        .chain(lines.map(|&branch| side_line(moments, branch)))
        .collect()
}
