//! The layout of the full screen, and the panels for the board and the turns.

use crate::ccn::record::{Note, NoteKind};
use crate::game::board::Hole;
use crate::text::shorten;
use crate::write::frames::{FrameId, LineTree};
use crate::write::render::{self, Scene, StyledChar};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

const BOARD_WIDTH: u16 = 39;
const BOARD_HEIGHT: u16 = 19;
/// In a narrower window there is no list of turns, and the text stands under the board.
const MIN_WIDTH_FOR_TURNS: u16 = 60;

pub(in crate::cli) struct Areas {
    pub title: Rect,
    pub board: Rect,
    /// Empty in a narrow window.
    pub turns: Rect,
    pub text: Rect,
}

impl Areas {
    /// Divides the window, less so many `footer_rows`. Under the board, the text needs `text_rows`.
    ///
    /// If the window is too small, it says so there, and names the `quit_key`.
    pub(in crate::cli) fn new(
        screen: &mut Frame<'_>,
        footer_rows: u16,
        text_rows: u16,
        quit_key: &str,
    ) -> Option<Self> {
        let area = screen.area();
        let is_wide = area.width >= MIN_WIDTH_FOR_TURNS;
        let min_height = 1 + BOARD_HEIGHT + footer_rows + if is_wide { 0 } else { text_rows };
        if area.width < BOARD_WIDTH || area.height < min_height {
            let message = format!(
                "The board needs {BOARD_WIDTH} columns and {min_height} rows. \
                 Enlarge the window, or press {quit_key}."
            );
            screen.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
            return None;
        }
        let [title, middle, _] =
            Layout::vertical([Length(1), Fill(1), Length(footer_rows)]).areas(area);
        let [board, turns, text] = if is_wide {
            let [board, right] = Layout::horizontal([Length(BOARD_WIDTH), Fill(1)]).areas(middle);
            let [turns, text] = Layout::vertical([Fill(1), Fill(1)]).areas(right);
            [board, turns, text]
        } else {
            Layout::vertical([Length(BOARD_HEIGHT), Length(0), Fill(1)]).areas(middle)
        };
        Some(Self {
            title,
            board,
            turns,
            text,
        })
    }
}

/// Its text starts two columns to the right of its corner, and one row below.
pub(in crate::cli) fn panel<'a>(title: &str, lines: Vec<Line<'a>>) -> Paragraph<'a> {
    let mut border = Block::bordered();
    if !title.is_empty() {
        border = border.title(format!(" {title} "));
    }
    Paragraph::new(lines).block(border.padding(Padding::horizontal(1)))
}

pub(in crate::cli) fn board_panel(
    title: &str,
    scene: Option<&Scene<'_>>,
    colour: bool,
) -> Paragraph<'static> {
    let span = |&(c, text_style): &StyledChar| {
        let mut style = Style::new();
        style.fg = text_style
            .ansi_colour()
            .filter(|_| colour)
            .map(Color::Indexed);
        style.add_modifier.set(Modifier::BOLD, text_style.is_bold());
        Span::styled(c.to_string(), style)
    };
    let rows = scene.map(render::board).unwrap_or_default();
    let lines = rows.iter().map(|row| row.iter().map(span).collect());
    panel(title, lines.collect())
}

/// Where the board's panel in `area` shows a hole.
pub(in crate::cli) fn hole_cell(area: Rect, scene: &Scene<'_>, hole: Hole) -> Position {
    let (column, row) = render::place_in_board(scene, hole);
    Position::new(area.x + 2 + column as u16, area.y + 1 + row as u16)
}

/// The turns near the one `at` which the board stands. An illegal turn follows the last legal one.
pub(in crate::cli) fn turns_panel(tree: &LineTree, at: FrameId, area: Rect) -> Paragraph<'static> {
    let line = &tree.lines[at.line];
    let next_turn = line.written.get(line.legal_turns());
    let illegal = next_turn.filter(|_| line.stop_reason.is_some());
    let rows = line.frames.len() + usize::from(illegal.is_some());
    let height = usize::from(area.height.saturating_sub(2));
    let centred = at.turns.saturating_sub(height / 2);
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
        let side_lines = tree.side_lines_after(FrameId { turns, ..at });
        let numbers = side_lines.iter().map(|number| format!(" ({number})"));
        let numbers: String = numbers.take(8).collect();
        let turn = frame.turn(tree.outcome.coords).filter(|_| turns > 0);
        let turn = turn.unwrap_or("start".to_owned());
        if turns == at.turns {
            Line::styled(format!("> {turn}{marks}{numbers}"), Modifier::REVERSED)
        } else {
            Line::raw(format!("  {turn}{marks}{numbers}"))
        }
    };
    panel("turns", (first..rows).take(height).map(row).collect())
}
