//! The state of the full screen, and what keys, clicks and finished searches do to it.

use super::dialogue::{Dialogue, Reply};
use super::partial_move::PartialMove;
use super::task::{RunningTask, Task, TaskKind, new_engine};
use super::words::Word;
use crate::api::Engine;
use crate::cli::console::os_message;
use crate::cli::screen::{FullScreen, hole_cell};
use crate::game::board::Hole;
use crate::text::quoted;
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(super) struct PlayScreen<'a> {
    pub dialogue: &'a mut Dialogue,
    pub colour: bool,
    pub prompt: String,
    /// How many bytes at the start of the prompt stand for chosen holes, and were not typed just now.
    chosen_length: usize,
    pub chosen: PartialMove,
    /// The index of the choice that the arrow keys have come to.
    pub cursor: Option<usize>,
    /// What has been said since the last line was entered.
    pub messages: String,
    /// If the last line was refused: the holes that the reason is about.
    pub refused: Option<Vec<Hole>>,
    /// The path of a hint.
    pub hinted: Vec<Hole>,
    /// Text that covers the board, and how many lines it is scrolled.
    pub page: Option<(String, usize)>,
    /// Where the board was last drawn.
    pub board_area: Option<Rect>,
    pub task: Option<RunningTask>,
    /// Lines that were entered before the computer had moved, and wait for that.
    typed_ahead: VecDeque<String>,
    engine: Arc<Mutex<Engine>>,
    /// The least time for the computer's move.
    pace: Duration,
}

impl FullScreen for PlayScreen<'_> {
    const TAKES_CLICKS: bool = true;

    fn draw(&mut self, screen: &mut Frame<'_>) {
        super::draw::draw(self, screen);
    }

    fn is_closed(&self) -> bool {
        self.dialogue.is_closed()
    }

    fn press(&mut self, key: KeyEvent) {
        use KeyCode::*;
        if let Some((text, scroll)) = self.page.take() {
            match key.code {
                Up => return self.page = Some((text, scroll.saturating_sub(1))),
                Down => return self.page = Some((text, scroll + 1)),
                PageUp => return self.page = Some((text, scroll.saturating_sub(15))),
                PageDown => return self.page = Some((text, scroll + 15)),
                Char(_) => {}
                _ => return,
            }
        }
        // With Alt too, Ctrl is how some keyboards give a character such as `\`.
        let is_letter = key.code.as_char().is_some_and(|c| c.is_ascii_alphabetic());
        let is_control = is_letter && key.modifiers.contains(KeyModifiers::CONTROL);
        match (key.code, self.cursor) {
            (Char('c' | 'd'), _) if is_control => {
                self.typed_ahead.clear();
                self.enter("quit");
            }
            (Char('u'), _) if is_control => self.set_prompt(String::new()),
            (Enter | Char(' '), Some(index)) => self.choose(index),
            (Char('j'), _) if is_control => self.enter_prompt(),
            (Enter, None) => self.enter_prompt(),
            (Char('h'), _) if is_control => self.press(Backspace.into()),
            (Char(typed), _) if !is_control => {
                self.set_prompt(format!("{}{typed}", self.prompt));
                if typed == '-' {
                    self.drop_overtyped_holes();
                }
            }
            (Backspace, _) => {
                let mut shorter = self.prompt.chars();
                shorter.next_back();
                self.set_prompt(shorter.collect());
            }
            (Esc, _) if self.dialogue.is_asking_to_save() => self.enter(""),
            (Esc, _) => {
                self.drop_typed_ahead();
                self.set_prompt(String::new());
            }
            (Left | Right | Up | Down | Tab | BackTab, _) => self.move_cursor(key.code),
            _ => {}
        }
    }

    fn click(&mut self, at: Position) {
        let Some(hole) = self.hole_at(at).filter(|_| self.page.take().is_none()) else {
            return self.page = None;
        };
        let live = &self.dialogue.live;
        if self.dialogue.is_asking_to_save() || live.is_computers_turn() || live.game().is_over() {
            return;
        }
        let name = live.coords().spell(hole);
        let is_movable = live.game().movable_pieces().any(|own| own == hole);
        match &self.chosen.choices_at(hole)[..] {
            &[only] => self.choose(only),
            routes @ &[first, ..] => {
                let next = routes.iter().find(|&&route| Some(route) > self.cursor);
                self.cursor = Some(next.copied().unwrap_or(first));
            }
            [] if is_movable => self.set_chosen(name + "-"),
            // The answer says why the piece cannot go there, or why the hole cannot be chosen.
            [] => {
                let chosen = self
                    .chosen
                    .path
                    .iter()
                    .map(|&hole| live.coords().spell(hole) + "-");
                self.enter(&(chosen.collect::<String>() + &name));
            }
        }
    }

    fn update(&mut self) -> bool {
        if let Some(running) = &mut self.task {
            let Some(result) = running.result() else {
                return false;
            };
            self.task = None;
            let reply = self.dialogue.receive(result);
            self.show(reply);
        } else if self.dialogue.waits_for_computer() {
            self.show(Reply::Task(TaskKind::ComputerMove));
        } else if let Some(line) = self.typed_ahead.pop_front() {
            self.run_line(&line);
        } else {
            return false;
        }
        true
    }
}

impl<'a> PlayScreen<'a> {
    pub(super) fn new(
        dialogue: &'a mut Dialogue,
        greeting: String,
        pace: Duration,
        colour: bool,
    ) -> Self {
        Self {
            chosen: PartialMove::new(&dialogue.live, ""),
            colour,
            dialogue,
            prompt: String::new(),
            chosen_length: 0,
            cursor: None,
            messages: greeting,
            refused: None,
            hinted: Vec::new(),
            page: None,
            board_area: None,
            task: None,
            typed_ahead: VecDeque::new(),
            engine: Arc::new(new_engine()),
            pace,
        }
    }

    fn set_prompt(&mut self, prompt: String) {
        self.chosen = match self.dialogue.is_asking_to_save() {
            true => PartialMove::default(),
            false => PartialMove::new(&self.dialogue.live, &prompt),
        };
        self.chosen_length = self.chosen_length.min(prompt.len());
        self.prompt = prompt;
        self.cursor = None;
    }

    fn choose(&mut self, index: usize) {
        let by_keys = self.cursor.is_some();
        let choice = &self.chosen.choices[index];
        if choice.is_whole_move() {
            return self.enter(&choice.prompt.clone());
        }
        self.set_chosen(choice.prompt.clone());
        if self.chosen.path.len() > 1 && self.chosen.targets().is_empty() {
            self.enter_prompt();
        } else if by_keys {
            self.move_cursor(KeyCode::Tab);
        }
    }

    /// Sets the prompt to holes that were chosen, which a word or another piece may then be typed over.
    fn set_chosen(&mut self, holes: String) {
        self.chosen_length = holes.len();
        self.set_prompt(holes);
    }

    /// Drops the chosen holes from the prompt, if what was typed after them is a line of its own.
    fn drop_overtyped_holes(&mut self) {
        let (holes, typed) = self.prompt.split_at(self.chosen_length);
        let live = &self.dialogue.live;
        if Word::parse(typed).is_some() || PartialMove::new(live, holes).starts_anew(live, typed) {
            self.chosen_length = 0;
            self.set_prompt(typed.to_owned());
        }
    }

    fn enter_prompt(&mut self) {
        self.drop_overtyped_holes();
        let line = self.prompt.trim().trim_end_matches('-').to_owned();
        let holes = self.chosen.path.len();
        let is_only_holes = holes == line.split(['-', ' ']).count();
        let adds_landing = (1..self.prompt.len()).contains(&self.chosen_length);
        // A piece alone stays chosen, and so does a chain of Capture that is typed a landing at a time.
        match is_only_holes && (holes == 1 || (adds_landing && !self.chosen.targets().is_empty())) {
            true => self.set_chosen(line + "-"),
            false => self.enter(&line),
        }
    }

    fn enter(&mut self, line: &str) {
        self.set_prompt(String::new());
        let word = Word::parse(line).map(|(word, _)| word);
        let is_early = matches!(word, None | Some(Word::Hint | Word::Moves | Word::Pass))
            && self.dialogue.waits_for_computer()
            && self.dialogue.has_person_in_play();
        if line.is_empty() && !self.dialogue.is_asking_to_save() {
            return;
        }
        if is_early || !self.typed_ahead.is_empty() {
            self.messages += &format!("{} waits for your turn\n", quoted(line));
            self.typed_ahead.push_back(line.to_owned());
        } else {
            self.run_line(line);
        }
    }

    fn drop_typed_ahead(&mut self) {
        for line in self.typed_ahead.drain(..) {
            self.messages += &format!("{} was dropped\n", quoted(&line));
        }
    }

    /// The line may change the game, so any search is dropped. The computer then starts again.
    fn run_line(&mut self, line: &str) {
        self.task = None;
        self.messages.clear();
        let reply = self.dialogue.answer(line);
        self.show(reply);
    }

    fn show(&mut self, reply: Reply) {
        self.refused = None;
        self.hinted.clear();
        match reply {
            Reply::Text(text) => self.messages += &text,
            Reply::Refusal(text, holes) => {
                self.messages += &text;
                self.refused = Some(holes);
                self.drop_typed_ahead();
            }
            Reply::Hint(text, path) => {
                self.messages += &text;
                self.hinted = path;
            }
            Reply::Page(text) => self.page = Some((text, 0)),
            Reply::Task(kind) => return self.start_task(kind),
        }
        let prompt = std::mem::take(&mut self.prompt);
        self.set_prompt(prompt);
    }

    fn start_task(&mut self, kind: TaskKind) {
        let least_time = match kind {
            TaskKind::ComputerMove => self.pace,
            TaskKind::Hint | TaskKind::Review => Duration::ZERO,
        };
        let task = Task::new(kind, &self.dialogue.live);
        match RunningTask::start(task, Arc::clone(&self.engine), least_time) {
            Ok(running) => self.task = Some(running),
            Err(error) => self.messages = format!("error: cannot search: {}\n", os_message(&error)),
        }
    }

    /// Left and Right go through all the choices in reading order; Up and Down to the nearest in another row.
    fn move_cursor(&mut self, key: KeyCode) {
        let scene = self.dialogue.scene();
        let place = |index: usize| {
            let cell = hole_cell(Rect::ZERO, &scene, self.chosen.choices[index].hole);
            (cell.y, cell.x, index)
        };
        let all = (0..self.chosen.choices.len()).map(place);
        let Some(now @ (row, column, _)) = self.cursor.map(place) else {
            return self.cursor = (all.len() > 0).then_some(0);
        };
        let distance = |&(y, x, _): &(u16, u16, usize)| (y.abs_diff(row), x.abs_diff(column));
        let next = match key {
            KeyCode::Up => all.filter(|other| other.0 < row).min_by_key(distance),
            KeyCode::Down => all.filter(|other| other.0 > row).min_by_key(distance),
            KeyCode::Left | KeyCode::BackTab => all.max_by_key(|&other| (other < now, other)),
            _ => all.min_by_key(|&other| (other <= now, other)),
        };
        self.cursor = next.map(|(.., index)| index).or(self.cursor);
    }

    /// The hole at a cell or beside it. Between two, it is one that can be chosen.
    fn hole_at(&self, at: Position) -> Option<Hole> {
        let (area, scene) = (self.board_area?, self.dialogue.scene());
        let with_distance = |hole| {
            let cell = hole_cell(area, &scene, hole);
            let distance = cell.x.abs_diff(at.x);
            let is_no_choice = self.chosen.choices_at(hole).is_empty();
            (cell.y == at.y && distance <= 1).then_some((distance, is_no_choice, hole))
        };
        let near = scene.game.rules().board().holes().filter_map(with_distance);
        near.min().map(|(.., hole)| hole)
    }
}
