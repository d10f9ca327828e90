//! The viewer's screen: the board, the list of turns, the comments and the keys.

use super::state::Viewer;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::{clean, shorten};
use crate::record::NoteKind;
use crate::render::{self, Ink, Scene, Stroke};
use crate::report::standing;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

const BOARD: (u16, u16) = (39, 19);
/// The least width at which the turns stand beside the board.
const WIDE: u16 = 60;
const KEYS: &str = "q quit  ←→ turn  Home End  12⏎ round  r rotate  n p game  j k scroll";

pub(super) fn draw(viewer: &Viewer, screen: &mut Frame<'_>) {
    let area = screen.area();
    if area.width < BOARD.0 || area.height < BOARD.1 + 2 {
        let words = format!(
            "The board needs {} columns and {} rows. Enlarge the window, or press q.",
            BOARD.0,
            BOARD.1 + 2
        );
        return screen.render_widget(Paragraph::new(words).wrap(Wrap { trim: true }), area);
    }
    let [top, middle, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let frame = viewer.frames.get(viewer.turn);
    let headline = frame.map(|frame| {
        format!(
            ": {}",
            standing::headline(&frame.game, &viewer.game().record.tags)
        )
    });
    let title = shorten(&viewer.title().to_string(), 40);
    screen.render_widget(
        Line::styled(
            format!("{title}{}", headline.unwrap_or_default()),
            Modifier::BOLD,
        ),
        top,
    );
    let prompt = viewer
        .typed
        .as_ref()
        .map(|digits| format!("go to round: {digits}"));
    screen.render_widget(
        Line::raw(prompt.or(viewer.notice.clone()).unwrap_or(KEYS.to_owned())),
        bottom,
    );

    let notes = notes(viewer);
    let (board_area, notes_area) = if area.width >= WIDE {
        let [board, side] = Layout::horizontal([Length(BOARD.0), Fill(1)]).areas(middle);
        let [turns, notes] = Layout::vertical([Fill(1), Fill(1)]).areas(side);
        draw_turns(viewer, screen, turns);
        (board, notes)
    } else {
        Layout::vertical([Length(BOARD.1), Fill(1)])
            .areas(middle)
            .into()
    };
    let board = frame.map(|frame| {
        let error = viewer
            .outcome
            .first_error()
            .filter(|_| viewer.turn == viewer.last_turn());
        let ringed = error.map_or(&[][..], Diagnostic::holes);
        let trail = if ringed.is_empty() {
            &frame.path[..]
        } else {
            &[]
        };
        render::board(&Scene {
            trail,
            ringed,
            sixths: viewer.sixths,
            ..Scene::new(&frame.game, viewer.outcome.coords)
        })
    });
    let lines: Vec<Line<'_>> = board
        .iter()
        .flatten()
        .map(|line| styled(line, viewer.colour))
        .collect();
    let counter = format!("turn {} of {}", viewer.turn, viewer.last_turn());
    screen.render_widget(Paragraph::new(lines).block(panel(&counter)), board_area);
    screen.render_widget(
        Paragraph::new(notes)
            .wrap(Wrap { trim: true })
            .scroll((viewer.scroll, 0))
            .block(panel("comments")),
        notes_area,
    );
}

fn panel(title: &str) -> Block<'static> {
    Block::bordered()
        .title(format!(" {title} "))
        .padding(Padding::horizontal(1))
}

fn styled(line: &[Stroke], colour: bool) -> Line<'static> {
    let style = |ink: Ink| {
        let style = ink
            .shade()
            .filter(|_| colour)
            .map_or(Style::new(), |shade| Style::new().fg(Color::Indexed(shade)));
        if ink.is_bold() {
            style.add_modifier(Modifier::BOLD)
        } else {
            style
        }
    };
    line.iter()
        .map(|&(c, ink)| Span::styled(c.to_string(), style(ink)))
        .collect()
}

/// The turns round the current one, and after the last the illegal one, if there is one.
fn draw_turns(viewer: &Viewer, screen: &mut Frame<'_>, area: Rect) {
    let record = &viewer.game().record;
    let refused = record
        .line
        .get(viewer.last_turn())
        .filter(|_| !viewer.outcome.is_valid());
    let (rows, height) = (
        viewer.frames.len() + usize::from(refused.is_some()),
        usize::from(area.height.saturating_sub(2)),
    );
    let first = viewer
        .turn
        .saturating_sub(height / 2)
        .min(rows.saturating_sub(height));
    let row = |index: usize| {
        let Some(frame) = viewer.frames.get(index) else {
            return Line::raw(format!(
                "x {}",
                shorten(
                    &refused
                        .map(|turn| record.line.spell(turn))
                        .unwrap_or_default(),
                    200
                )
            ));
        };
        let notes = record.line.notes_after(index).iter().filter(|_| index > 0);
        let marks: String = notes
            .map(|note| {
                if note.kind == NoteKind::Marks {
                    shorten(&note.text, 8)
                } else {
                    " {}".to_owned()
                }
            })
            .take(2)
            .collect();
        let turn = frame
            .turn(viewer.outcome.coords)
            .unwrap_or("start".to_owned());
        let (pointer, style) = if index == viewer.turn {
            ('>', Modifier::REVERSED)
        } else {
            (' ', Modifier::empty())
        };
        Line::styled(format!("{pointer} {turn}{marks}"), style)
    };
    let lines: Vec<Line<'_>> = (first..rows).take(height).map(row).collect();
    screen.render_widget(Paragraph::new(lines).block(panel("turns")), area);
}

/// What is said at this moment: the reason why play stops, the places, and the record's own words.
fn notes(viewer: &Viewer) -> Vec<Line<'static>> {
    let (record, at_end) = (&viewer.game().record, viewer.turn == viewer.last_turn());
    let is_now = |found: &&Diagnostic| {
        let turn = found.turn().unwrap_or(0);
        if found.is_error() {
            at_end
        } else {
            turn == viewer.turn || (at_end && turn > viewer.turn)
        }
    };
    let mut lines = Vec::new();
    for found in viewer.outcome.diagnostics().iter().filter(is_now) {
        lines.push(Line::styled(
            format!("{}: {found}", found.severity()),
            Modifier::BOLD,
        ));
        lines.extend(
            found
                .help()
                .into_iter()
                .flat_map(str::lines)
                .map(|help| Line::raw(format!("help: {help}"))),
        );
    }
    let tags = record
        .tags
        .iter()
        .filter(|tag| viewer.turn == 0 && tag.key != crate::record::Key::Version);
    lines
        .extend(tags.map(|tag| Line::raw(shorten(&format!("{}: {}", tag.name(), tag.value), 400))));
    let words = record
        .line
        .notes_after(viewer.turn)
        .iter()
        .filter(|note| note.kind != NoteKind::Marks);
    lines.extend(
        words
            .flat_map(|note| note.text.lines())
            .map(|line| Line::raw(clean(line))),
    );
    let places = viewer
        .frames
        .get(viewer.turn)
        .map(|frame| standing::places(&frame.game, &record.tags));
    lines.extend(
        places
            .into_iter()
            .flatten()
            .map(|(word, line)| Line::raw(format!("{word} {line}"))),
    );
    lines
}
