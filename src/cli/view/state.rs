//! What the viewer shows, and what each key does to that.

use crate::cli::console::cause;
use crate::cli::reading::Numbered;
use crate::replay::{Frame, Outcome, each_frame};
use crate::report::Title;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::io;

pub(super) struct Viewer {
    file: String,
    /// The games read so far. Later ones are read when asked for.
    games: Vec<Numbered>,
    unread: Box<dyn Iterator<Item = io::Result<Numbered>>>,
    index: usize,
    /// Frame N is the game after N turns. There are none if its table cannot be set up.
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
    pub turn: usize,
    pub sixths: u8,
    /// How many lines the comments are scrolled.
    pub scroll: u16,
    /// The digits of a round to go to.
    pub typed: Option<String>,
    /// Why the last key did nothing.
    pub notice: Option<String>,
    pub colour: bool,
    pub is_closed: bool,
}

fn frames(game: &Numbered) -> (Vec<Frame>, Outcome) {
    let mut frames = Vec::new();
    let outcome = each_frame(&game.record, |frame| frames.push(frame));
    (frames, outcome)
}

impl Viewer {
    /// Opens at the start of the last of `games`, of which there must be one.
    pub(super) fn new(
        file: String,
        games: Vec<Numbered>,
        unread: Box<dyn Iterator<Item = io::Result<Numbered>>>,
        colour: bool,
    ) -> Self {
        let index = games.len() - 1;
        let (frames, outcome) = frames(&games[index]);
        Self {
            file,
            games,
            unread,
            index,
            frames,
            outcome,
            turn: 0,
            sixths: 0,
            scroll: 0,
            typed: None,
            notice: None,
            colour,
            is_closed: false,
        }
    }

    pub(super) fn game(&self) -> &Numbered {
        &self.games[self.index]
    }

    pub(super) fn title(&self) -> Title<'_> {
        self.game().title(&self.file)
    }

    pub(super) fn last_turn(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        let (typed, round) = (
            self.typed.take(),
            self.frames
                .get(self.turn)
                .map_or(0, |frame| frame.game.last_round()),
        );
        self.notice = None;
        match (key.code, typed) {
            (KeyCode::Char('c' | 'd'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.is_closed = true
            }
            (KeyCode::Char(digit @ '0'..='9'), typed) => {
                self.typed = Some(
                    typed
                        .unwrap_or_default()
                        .chars()
                        .take(8)
                        .chain([digit])
                        .collect(),
                )
            }
            (KeyCode::Char('g' | ':'), _) => self.typed = Some(String::new()),
            (KeyCode::Backspace, Some(mut typed)) => self.typed = typed.pop().map(|_| typed),
            (KeyCode::Enter, Some(typed)) => self.go_to_round(typed.parse().unwrap_or(round)),
            (KeyCode::Esc, Some(_)) => {}
            (KeyCode::Esc | KeyCode::Char('q'), _) => self.is_closed = true,
            (KeyCode::Right | KeyCode::Down | KeyCode::Char(' ' | 'l'), _) => {
                self.go_to(self.turn + 1)
            }
            (KeyCode::Left | KeyCode::Up | KeyCode::Char('h'), _) => {
                self.go_to(self.turn.saturating_sub(1))
            }
            (KeyCode::Home, _) => self.go_to(0),
            (KeyCode::End, _) => self.go_to(usize::MAX),
            (KeyCode::PageDown, _) => self.go_to_round(round + 5),
            (KeyCode::PageUp, _) => self.go_to_round(round.saturating_sub(5)),
            (KeyCode::Char('r'), _) => self.sixths = (self.sixths + 1) % 6,
            (KeyCode::Char('j'), _) => self.scroll = self.scroll.saturating_add(1),
            (KeyCode::Char('k'), _) => self.scroll = self.scroll.saturating_sub(1),
            (KeyCode::Char('n'), _) => self.open(self.index + 1),
            (KeyCode::Char('p'), _) if self.index == 0 => {
                self.notice = Some("this is the first game".to_owned())
            }
            (KeyCode::Char('p'), _) => self.open(self.index - 1),
            _ => {}
        }
    }

    fn go_to(&mut self, turn: usize) {
        (self.turn, self.scroll) = (turn.min(self.last_turn()), 0);
    }

    /// Goes to a round's first turn.
    fn go_to_round(&mut self, round: u32) {
        self.go_to(
            self.frames
                .partition_point(|frame| frame.game.last_round() < round),
        );
    }

    fn open(&mut self, index: usize) {
        if index == self.games.len() {
            match self.unread.next() {
                Some(Ok(game)) => self.games.push(game),
                Some(Err(error)) => {
                    return self.notice =
                        Some(format!("the next game cannot be read: {}", cause(&error)));
                }
                None => return self.notice = Some("this is the last game".to_owned()),
            }
        }
        self.index = index;
        (self.frames, self.outcome) = frames(self.game());
        self.go_to(0);
    }
}
