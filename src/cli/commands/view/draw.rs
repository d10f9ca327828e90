//! The viewer's screen: the board, the list of turns, the comments and the keys.

use super::viewer::Viewer;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{Note, NoteKind, TagKey};
use crate::text::{clean, join, shorten};
use crate::write::frames::FrameId;
use crate::write::render::{self, Scene, StyledChar};
use crate::write::report::standing;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

const BOARD_WIDTH: u16 = 39;
const BOARD_HEIGHT: u16 = 19;
const MIN_HEIGHT: u16 = BOARD_HEIGHT + 2;
/// In a narrower window there is no list of turns beside the board.
const MIN_WIDTH_FOR_TURNS: u16 = 60;
const KEYS: &str = "q quit  ←→ turn  Home End  12⏎ round  r rotate  n p game  j k scroll";
const KEYS_WITH_LINES: &str =
    "q quit  ←→ turn  s side line  b back  12⏎ round  r rotate  n p game  j k scroll";

pub(super) fn draw(viewer: &Viewer, screen: &mut Frame<'_>) {
    let area = screen.area();
    if area.width < BOARD_WIDTH || area.height < MIN_HEIGHT {
        let message = format!(
            "The board needs {BOARD_WIDTH} columns and {MIN_HEIGHT} rows. \
             Enlarge the window, or press q."
        );
        return screen.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
    }
    let [top, middle, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let [board, comments] = if area.width >= MIN_WIDTH_FOR_TURNS {
        let [board, right] = Layout::horizontal([Length(BOARD_WIDTH), Fill(1)]).areas(middle);
        let [turns, comments] = Layout::vertical([Fill(1), Fill(1)]).areas(right);
        screen.render_widget(turns_panel(viewer, turns), turns);
        [board, comments]
    } else {
        Layout::vertical([Length(BOARD_HEIGHT), Fill(1)]).areas(middle)
    };
    screen.render_widget(title_line(viewer), top);
    screen.render_widget(board_panel(viewer), board);
    screen.render_widget(comments_panel(viewer), comments);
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

fn panel(title: &str, lines: Vec<Line<'static>>) -> Paragraph<'static> {
    let border = Block::bordered().title(format!(" {title} "));
    Paragraph::new(lines).block(border.padding(Padding::horizontal(1)))
}

fn board_panel(viewer: &Viewer) -> Paragraph<'static> {
    let mut lines = Vec::new();
    if let Some(frame) = viewer.frame() {
        let mut scene = Scene::of_frame(frame, viewer.tree.outcome.coords, viewer.rotation);
        scene.ringed = stop_reason(viewer).map_or(&[], Diagnostic::holes);
        if !scene.ringed.is_empty() {
            scene.trail = &[];
        }
        let board = render::board(&scene);
        lines.extend(board.iter().map(|row| styled(row, viewer.colour)));
    }
    let counter = format!(
        "turn {} of {}",
        viewer.at.turns,
        viewer.line().legal_turns()
    );
    match viewer.at.line {
        0 => panel(&counter, lines),
        line => panel(&format!("side line {line}, {counter}"), lines),
    }
}

fn styled(row: &[StyledChar], colour: bool) -> Line<'static> {
    let span = |&(c, text_style): &StyledChar| {
        let mut style = Style::new();
        style.fg = text_style
            .ansi_colour()
            .filter(|_| colour)
            .map(Color::Indexed);
        style.add_modifier.set(Modifier::BOLD, text_style.is_bold());
        Span::styled(c.to_string(), style)
    };
    row.iter().map(span).collect()
}

/// The turns near the current one. An illegal turn follows the last legal one.
fn turns_panel(viewer: &Viewer, area: Rect) -> Paragraph<'static> {
    let line = viewer.line();
    let next_turn = line.written.get(line.legal_turns());
    let illegal = next_turn.filter(|_| line.stop_reason.is_some());
    let rows = line.frames.len() + usize::from(illegal.is_some());
    let height = usize::from(area.height.saturating_sub(2));
    let centred = viewer.at.turns.saturating_sub(height / 2);
    let first = centred.min(rows.saturating_sub(height));
    let row = |turns: usize| {
        let Some(frame) = line.frames.get(turns) else {
            let written = illegal.map(|turn| line.written.spell(turn));
            return Line::raw(format!("x {}", shorten(&written.unwrap_or_default(), 200)));
        };
        let sign = |note: &Note| match note.kind {
            NoteKind::Marks => shorten(&note.text, 8),
            _ => " {}".to_owned(),
        };
        let notes = line.written.notes_after(turns).iter().filter(|_| turns > 0);
        let marks: String = notes.map(sign).take(2).collect();
        let side_lines = viewer.tree.side_lines_after(FrameId { turns, ..viewer.at });
        let numbers = side_lines.iter().map(|number| format!(" ({number})"));
        let numbers: String = numbers.take(8).collect();
        let turn = frame.turn(viewer.tree.outcome.coords).filter(|_| turns > 0);
        let turn = turn.unwrap_or("start".to_owned());
        if turns == viewer.at.turns {
            Line::styled(format!("> {turn}{marks}{numbers}"), Modifier::REVERSED)
        } else {
            Line::raw(format!("  {turn}{marks}{numbers}"))
        }
    };
    panel("turns", (first..rows).take(height).map(row).collect())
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
    for comment in viewer.line().comments_after(viewer.at.turns) {
        lines.extend(comment.lines().map(clean).map(Line::raw));
    }
    for &number in viewer.tree.side_lines_after(viewer.at) {
        let side = &viewer.tree.lines[number];
        let turns = side.written.turns().map(|turn| side.written.spell(turn));
        let turns = clean(&join(turns.take(20), " "));
        lines.push(Line::raw(format!("({number}) {} {turns}", side.keyword())));
    }
    if let Some(frame) = viewer.frame() {
        let places = standing::place_rows(&frame.game, tags).into_iter();
        lines.extend(places.map(|(word, line)| Line::raw(format!("{word} {line}"))));
    }
    let wrapped = panel("comments", lines).wrap(Wrap { trim: true });
    wrapped.scroll((viewer.scroll, 0))
}
