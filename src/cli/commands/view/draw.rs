//! The viewer's screen: the board, the list of turns, the comments and the keys.

use super::viewer::Viewer;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::TagKey;
use crate::cli::screen::{Areas, board_panel, panel, turns_panel};
use crate::text::{clean, join, shorten};
use crate::write::frames::{FrameId, Remark};
use crate::write::render::Scene;
use crate::write::report::standing;
use ratatui::Frame;
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

const KEYS: &str = "q quit  ←→ turn  Home End  12⏎ round  r rotate  n p game  j k scroll";
const KEYS_WITH_LINES: &str =
    "q quit  ←→ turn  s side line  b back  12⏎ round  r rotate  n p game  j k scroll";

pub(super) fn draw(viewer: &Viewer, screen: &mut Frame<'_>) {
    let Some(areas) = Areas::new(screen, 1, 0, "q") else {
        return;
    };
    screen.render_widget(title_line(viewer), areas.title);
    screen.render_widget(current_board(viewer), areas.board);
    screen.render_widget(
        turns_panel(&viewer.tree, viewer.at, areas.turns),
        areas.turns,
    );
    screen.render_widget(comments_panel(viewer), areas.text);
    let bottom = screen.area().rows().next_back().unwrap_or_default();
    screen.render_widget(status_line(viewer), bottom);
}

fn title_line(viewer: &Viewer) -> Line<'static> {
    let mut title = shorten(&viewer.game().title().to_string(), 40);
    if let Some(frame) = viewer.frame() {
        title = title + ": " + &standing::headline(&frame.game, &viewer.game().record.tags);
    }
    Line::styled(title, Modifier::BOLD)
}

fn status_line(viewer: &Viewer) -> Line<'_> {
    match (&viewer.typed, &viewer.notice) {
        (Some(digits), _) => Line::raw(format!("go to round: {digits}")),
        (None, Some(notice)) => Line::raw(notice),
        (None, None) if viewer.tree.lines.len() > 1 => Line::raw(KEYS_WITH_LINES),
        (None, None) => Line::raw(KEYS),
    }
}

fn current_board(viewer: &Viewer) -> Paragraph<'static> {
    let scene = viewer.frame().map(|frame| {
        let mut scene = Scene::of_frame(frame, viewer.tree.outcome.coords, viewer.rotation);
        scene.ringed = stop_reason(viewer).map_or(&[], Diagnostic::holes);
        if !scene.ringed.is_empty() {
            scene.trail = &[];
        }
        scene
    });
    let counter = format!(
        "turn {} of {}",
        viewer.at.turns,
        viewer.line().legal_turns()
    );
    let title = match viewer.at.line {
        0 => counter,
        line => format!("side line {line}, {counter}"),
    };
    board_panel(&title, scene.as_ref(), viewer.colour)
}

/// Why play stops at the current frame, if it does.
fn stop_reason(viewer: &Viewer) -> Option<&Diagnostic> {
    let reason = viewer.line().stop_reason.as_ref();
    reason.filter(|_| viewer.is_at_end())
}

/// The diagnostics that belong to the current frame.
fn findings(viewer: &Viewer) -> Vec<&Diagnostic> {
    if viewer.at.line > 0 {
        return Vec::from_iter(stop_reason(viewer));
    }
    let is_current = |found: &&Diagnostic| match found.turn().unwrap_or(0) {
        _ if found.is_error() => viewer.is_at_end(),
        turn if viewer.is_at_end() => turn >= viewer.at.turns,
        turn => turn == viewer.at.turns,
    };
    let diagnostics = viewer.tree.outcome.diagnostics();
    diagnostics.iter().filter(is_current).collect()
}

/// The current frame's diagnostics, tags, comments, side lines and places.
fn comments_panel(viewer: &Viewer) -> Paragraph<'static> {
    let tags = &viewer.game().record.tags;
    let mut lines = Vec::new();
    for found in findings(viewer) {
        let heading = format!("{}: {found}", found.severity());
        lines.push(Line::styled(heading, Modifier::BOLD));
        let help = found.help().into_iter().flat_map(str::lines);
        lines.extend(help.map(|help| Line::raw(format!("help: {help}"))));
    }
    if viewer.at == FrameId::default() {
        let shown = tags.iter().filter(|tag| tag.key != TagKey::Version);
        let shown = shown.map(|tag| format!("{}: {}", tag.name(), tag.value));
        lines.extend(shown.map(|tag| Line::raw(shorten(&tag, 400))));
    }
    for remark in viewer.tree.remarks_after(viewer.at) {
        match remark {
            Remark::Comment(text) => lines.extend(text.lines().map(clean).map(Line::raw)),
            Remark::SideLine(number) => {
                let side = &viewer.tree.lines[number];
                let turns = side.written.turns().map(|turn| side.written.spell(turn));
                let turns = clean(&join(turns.take(20), " "));
                lines.push(Line::raw(format!("({number}) {} {turns}", side.keyword())));
            }
        }
    }
    if let Some(frame) = viewer.frame() {
        let places = standing::place_rows(&frame.game, tags).into_iter();
        lines.extend(places.map(|(word, line)| Line::raw(format!("{word} {line}"))));
    }
    let wrapped = panel("comments", lines).wrap(Wrap { trim: true });
    wrapped.scroll((viewer.scroll, 0))
}
