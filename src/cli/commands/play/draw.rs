//! The full screen of `play`: the board, the turns, the messages and the prompt.

use super::full_screen::PlayScreen;
use super::task::TaskKind;
use crate::cli::screen::{Areas, board_panel, hole_cell, panel, turns_panel};
use crate::text::clean;
use crate::write::live_text;
use crate::write::render::Scene;
use crate::write::report::{standing, wrapped};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

/// The rows that the messages need when they stand under the board.
const MESSAGE_ROWS: u16 = 6;

/// The rows of the list of turns, with its border. The messages have the rest.
const TURN_ROWS: u16 = 9;

pub(super) fn draw(state: &mut PlayScreen<'_>, screen: &mut Frame<'_>) {
    let [above, prompt, keys] =
        Layout::vertical([Fill(1), Length(1), Length(1)]).areas(screen.area());
    state.board_area = None;
    if let Some((text, scroll)) = &mut state.page {
        screen.render_widget(text_panel("", text, above, scroll), above);
    } else if let Some(areas) = Areas::new(screen, 2, MESSAGE_ROWS, "Ctrl-C") {
        state.board_area = Some(areas.board);
        draw_game(state, &areas, screen);
    } else if state.dialogue.is_asking_to_save() {
        screen.render_widget(Clear, above);
        screen.render_widget(text_panel("", &state.messages, above, &mut 0), above);
    }
    screen.render_widget(Line::styled(keys_line(state), Modifier::DIM), keys);
    draw_prompt(state, prompt, screen);
}

fn draw_game(state: &PlayScreen<'_>, areas: &Areas, screen: &mut Frame<'_>) {
    let live = &state.dialogue.live;
    let (game, tags) = (live.game(), &live.record().tags);
    let headline = clean(&standing::headline(game, tags));
    screen.render_widget(Line::styled(headline, Modifier::BOLD), areas.title);
    draw_board(state, areas.board, screen);

    let [turns, messages] = match areas.turns.is_empty() {
        true => [areas.turns, areas.text],
        false => {
            let column = areas.turns.union(areas.text);
            let rows = TURN_ROWS.max(column.height.saturating_sub(16));
            Layout::vertical([Length(rows), Fill(1)]).areas(column)
        }
    };
    screen.render_widget(turns_panel(live.tree(), live.tree().end(), turns), turns);
    // Of too much text, a refusal shows its start, and anything else its end.
    let is_refusal = state.refused.is_some() && state.chosen.path.is_empty();
    let mut scroll = if is_refusal { 0 } else { usize::MAX };
    let panel = text_panel("messages", &messages_text(state), messages, &mut scroll);
    screen.render_widget(panel, messages);
}

fn draw_board(state: &PlayScreen<'_>, area: Rect, screen: &mut Frame<'_>) {
    let chosen = &state.chosen;
    let targets = chosen.targets();
    let last_move = state.dialogue.scene();
    let (title, trail, ringed) = match &chosen.path[..] {
        [.., piece] => ("* targets", &targets[..], std::slice::from_ref(piece)),
        [] if !state.hinted.is_empty() => ("* hint", &state.hinted[..], &[][..]),
        [] if let Some(holes @ [_, ..]) = state.refused.as_deref() => ("refused", &[][..], holes),
        [] if last_move.trail.is_empty() => ("board", &[][..], &[][..]),
        [] => ("* last move", last_move.trail, &[][..]),
    };
    let scene = Scene {
        game: chosen.game.as_ref().unwrap_or(last_move.game),
        trail,
        ringed,
        ..last_move
    };
    screen.render_widget(board_panel(title, Some(&scene), state.colour), area);
    if let Some(index) = state.cursor {
        let Position { x, y } = hole_cell(area, &scene, chosen.choices[index].hole);
        let cells = screen.buffer_mut();
        cells.set_string(x - 1, y, "[", Style::reset());
        cells.set_string(x + 1, y, "]", Style::reset());
        cells.set_style(Rect::new(x - 1, y, 3, 1), Modifier::REVERSED);
    }
}

/// What has been said, how the game stands, and where the chosen piece can go.
fn messages_text(state: &PlayScreen<'_>) -> String {
    let (live, chosen) = (&state.dialogue.live, &state.chosen);
    let mut text = String::new();
    if !live.game().is_over() {
        let places = standing::place_rows(live.game(), &live.record().tags).into_iter();
        text.extend(places.map(|(word, line)| format!("{word} {line}\n")));
    }
    match state.messages.is_empty() {
        true => text += &live_text::prospect(live),
        false => text += &state.messages,
    }
    if let Some(&piece) = chosen.path.last() {
        text += &live_text::targets_sentence(live, piece, chosen.targets());
    }
    let hole = state.cursor.map(|index| chosen.choices[index].hole);
    if let Some(routes @ 2..) = hole.map(|hole| chosen.choices_at(hole).len()) {
        text += &format!(
            "{routes} routes lead there, with different swaps. Tab shows the next, and Enter plays it.\n"
        );
    }
    text
}

/// The text from line `scroll` on, which is lowered if that leaves room unused. The title says if there is more.
fn text_panel(title: &str, text: &str, area: Rect, scroll: &mut usize) -> Paragraph<'static> {
    let width = usize::from(area.width.saturating_sub(4));
    let height = usize::from(area.height.saturating_sub(2));
    let text: String = text
        .lines()
        .map(|line| wrapped(&clean(line), "", width))
        .collect();
    let last_start = text.lines().count().saturating_sub(height);
    *scroll = last_start.min(*scroll);
    let more = match (*scroll > 0, *scroll < last_start) {
        (_, true) => "↓ more",
        (true, false) => "↑ more",
        (false, false) => "",
    };
    let lines = text.lines().skip(*scroll).take(height);
    let lines = lines.map(|line| Line::raw(line.to_owned())).collect();
    panel(format!("{title} {more}").trim(), lines)
}

fn keys_line(state: &PlayScreen<'_>) -> &'static str {
    let game = state.dialogue.live.game();
    match &state.chosen.path[..] {
        _ if state.page.is_some() => "↑↓ scroll  Esc back to the game",
        _ if state.dialogue.is_asking_to_save() => "yes  no  Esc back to the game",
        _ if game.is_over() => "undo  help  quit",
        _ if state.dialogue.live.is_computers_turn() => "undo  resign  help  quit",
        [] => "choose a piece: click, or arrows and Enter.  hint  undo  resign  help  quit",
        [_] => "choose a target: click, or arrows and Enter.  Esc puts the piece down",
        _ => "choose the next hop, or the piece again to stop.  Esc starts again",
    }
}

/// What has been typed, or what the choice at the cursor would make of that.
fn draw_prompt(state: &PlayScreen<'_>, area: Rect, screen: &mut Frame<'_>) {
    let label = match state.task.as_ref().map(|task| task.kind) {
        Some(TaskKind::ComputerMove) => "(the computer is thinking) > ",
        Some(TaskKind::Hint) => "(looking for a hint) > ",
        Some(TaskKind::Review) => "(reviewing) > ",
        None => "> ",
    };
    let choice = state.cursor.map(|index| &state.chosen.choices[index]);
    let typed = clean(choice.map_or(&state.prompt, |choice| &choice.prompt));
    let line = Line::from(vec![Span::styled(label, Modifier::BOLD), Span::raw(typed)]);
    let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = width.saturating_sub(area.width.saturating_sub(1));
    screen.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    screen.set_cursor_position((area.x + (width - hidden), area.y));
}
