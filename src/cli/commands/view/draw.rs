//! The viewer's screen: the board, the list of turns, the comments and the keys.

use super::state::Viewer;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{Key, Note, NoteKind};
use crate::text::{clean, join, shorten};
use crate::write::publish::{Fork, Waypoint};
use crate::write::render::{self, Ink, Scene, Stroke};
use crate::write::report::standing;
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
const KEYS_WITH_LINES: &str =
    "q quit  ←→ turn  s side line  b back  12⏎ round  r rotate  n p game  j k scroll";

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
    let frame = viewer.frame();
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
    let keys = if viewer.tree.branches.len() > 1 {
        KEYS_WITH_LINES
    } else {
        KEYS
    };
    let prompt = viewer
        .typed
        .as_ref()
        .map(|digits| format!("go to round: {digits}"));
    screen.render_widget(
        Line::raw(prompt.or(viewer.notice.clone()).unwrap_or(keys.to_owned())),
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
        let error = viewer.fault().filter(|_| viewer.is_at_end());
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
            ..Scene::new(&frame.game, viewer.tree.outcome.coords)
        })
    });
    let lines: Vec<Line<'_>> = board
        .iter()
        .flatten()
        .map(|line| styled(line, viewer.colour))
        .collect();
    let counter = format!("turn {} of {}", viewer.at.turns, viewer.branch().played());
    let counter = match viewer.at.branch {
        0 => counter,
        line => format!("side line {line}, {counter}"),
    };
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
    let (branch, now) = (viewer.branch(), viewer.at.turns);
    let refused = branch
        .line
        .get(branch.played())
        .filter(|_| viewer.fault().is_some());
    let rows = branch.frames.len() + usize::from(refused.is_some());
    let height = usize::from(area.height.saturating_sub(2));
    let first = now
        .saturating_sub(height / 2)
        .min(rows.saturating_sub(height));
    let row = |turns: usize| {
        let Some(frame) = branch.frames.get(turns) else {
            let written = refused.map(|turn| branch.line.spell(turn));
            return Line::raw(format!("x {}", shorten(&written.unwrap_or_default(), 200)));
        };
        let sign = |note: &Note| match note.kind {
            NoteKind::Marks => shorten(&note.text, 8),
            _ => " {}".to_owned(),
        };
        let notes = branch.line.notes_after(turns).iter().filter(|_| turns > 0);
        let marks: String = notes.map(sign).take(2).collect();
        let lines = viewer
            .tree
            .lines_behind(Waypoint { turns, ..viewer.at })
            .iter();
        let lines: String = lines.take(8).map(|line| format!(" ({line})")).collect();
        let turn = frame.turn(viewer.tree.outcome.coords).filter(|_| turns > 0);
        let turn = turn.unwrap_or("start".to_owned());
        let (pointer, style) = if turns == now {
            ('>', Modifier::REVERSED)
        } else {
            (' ', Modifier::empty())
        };
        Line::styled(format!("{pointer} {turn}{marks}{lines}"), style)
    };
    let lines: Vec<Line<'_>> = (first..rows).take(height).map(row).collect();
    screen.render_widget(Paragraph::new(lines).block(panel("turns")), area);
}

/// The diagnostics that belong to this moment.
fn findings(viewer: &Viewer) -> Vec<&Diagnostic> {
    let (now, at_end) = (viewer.at.turns, viewer.is_at_end());
    if viewer.at.branch > 0 {
        return viewer.fault().filter(|_| at_end).into_iter().collect();
    }
    let is_now = |found: &&Diagnostic| match found.turn().unwrap_or(0) {
        _ if found.is_error() => at_end,
        turn => turn == now || (at_end && turn > now),
    };
    viewer
        .tree
        .outcome
        .diagnostics()
        .iter()
        .filter(is_now)
        .collect()
}

/// What is said at this moment: why play stops, the record's own words and lines, and the places.
fn notes(viewer: &Viewer) -> Vec<Line<'static>> {
    let (record, tree) = (&viewer.game().record, &viewer.tree);
    let mut lines = Vec::new();
    for found in findings(viewer) {
        let heading = format!("{}: {found}", found.severity());
        lines.push(Line::styled(heading, Modifier::BOLD));
        let help = found.help().into_iter().flat_map(str::lines);
        lines.extend(help.map(|help| Line::raw(format!("help: {help}"))));
    }
    if viewer.at == Waypoint::default() {
        let tags = record.tags.iter().filter(|tag| tag.key != Key::Version);
        let tags = tags.map(|tag| format!("{}: {}", tag.name(), tag.value));
        lines.extend(tags.map(|tag| Line::raw(shorten(&tag, 400))));
    }
    let words = viewer.branch().line.notes_after(viewer.at.turns).iter();
    let words = words.filter(|note| note.kind != NoteKind::Marks);
    lines.extend(
        words
            .flat_map(|note| note.text.lines())
            .map(|line| Line::raw(clean(line))),
    );
    for &number in tree.lines_behind(viewer.at) {
        let side = &tree.branches[number];
        let word = side.fork.map_or("", Fork::word);
        let turns = side.line.turns().take(20).map(|turn| side.line.spell(turn));
        lines.push(Line::raw(format!(
            "({number}) {word} {}",
            clean(&join(turns, " "))
        )));
    }
    let places = viewer
        .frame()
        .map(|frame| standing::places(&frame.game, &record.tags));
    let places = places.into_iter().flatten();
    lines.extend(places.map(|(word, line)| Line::raw(format!("{word} {line}"))));
    lines
}
