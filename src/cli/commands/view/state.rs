//! What the viewer shows, and what each key does to that.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::replay::Frame;
use crate::cli::console::cause;
use crate::cli::reading::Numbered;
use crate::write::publish::{LineTree, PlayedLine, Waypoint};
use crate::write::report::Title;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::io;

pub(super) struct Viewer {
    file: String,
    /// The games read so far. Later ones are read when asked for.
    games: Vec<Numbered>,
    unread: Box<dyn Iterator<Item = io::Result<Numbered>>>,
    index: usize,
    pub tree: LineTree,
    pub at: Waypoint,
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

impl Viewer {
    /// Opens at the start of the last of `games`, of which there must be one.
    pub(super) fn new(
        file: String,
        games: Vec<Numbered>,
        unread: Box<dyn Iterator<Item = io::Result<Numbered>>>,
        colour: bool,
    ) -> Self {
        let index = games.len() - 1;
        let tree = LineTree::new(&games[index].record);
        Self {
            file,
            games,
            unread,
            index,
            tree,
            at: Waypoint::default(),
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

    /// The game itself, or the side line that has been entered.
    pub(super) fn branch(&self) -> &PlayedLine {
        &self.tree.branches[self.at.branch]
    }

    /// None if the game's table cannot be set up.
    pub(super) fn frame(&self) -> Option<&Frame> {
        self.tree.frame(self.at)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.at.turns == self.branch().played()
    }

    /// Why the line that is shown stops short.
    pub(super) fn fault(&self) -> Option<&Diagnostic> {
        match self.at.branch {
            0 => self.tree.outcome.first_error(),
            _ => self.branch().fault.as_ref(),
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        let typed = self.typed.take();
        let round = self.frame().map_or(0, |frame| frame.game.last_round());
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
            (KeyCode::Char('s'), typed) => self.enter(typed.and_then(|it| it.parse().ok())),
            (KeyCode::Esc | KeyCode::Char('b'), _) if self.at.branch > 0 => {
                self.jump(self.tree.exit(self.at.branch).unwrap_or_default())
            }
            (KeyCode::Esc | KeyCode::Char('q'), _) => self.is_closed = true,
            (KeyCode::Right | KeyCode::Down | KeyCode::Char(' ' | 'l'), _) => {
                self.go_to(self.at.turns + 1)
            }
            (KeyCode::Left | KeyCode::Up | KeyCode::Char('h'), _) => self.jump(
                self.tree
                    .before(self.at)
                    .unwrap_or(self.tree.settled(self.at)),
            ),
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

    fn jump(&mut self, waypoint: Waypoint) {
        (self.at, self.scroll) = (waypoint, 0);
    }

    /// Goes to a turn of the line that is shown.
    fn go_to(&mut self, turns: usize) {
        let turns = turns.min(self.branch().played());
        self.jump(Waypoint { turns, ..self.at });
    }

    /// Goes to a round's first turn.
    fn go_to_round(&mut self, round: u32) {
        let frames = &self.branch().frames;
        self.go_to(frames.partition_point(|frame| frame.game.last_round() < round));
    }

    /// Goes to the first turn of the side line with this number, or else of the next one.
    fn enter(&mut self, number: Option<usize>) {
        let line = number.or_else(|| self.tree.next_line(self.at));
        let start = line.map(|branch| Waypoint { branch, turns: 0 });
        match (start.filter(|&it| self.tree.frame(it).is_some()), number) {
            (Some(start), _) => {
                self.jump(start);
                self.go_to(1);
            }
            (None, Some(number)) => self.notice = Some(format!("no side line {number} to show")),
            (None, None) => self.notice = Some("no side line follows".to_owned()),
        }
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
        self.tree = LineTree::new(&self.game().record);
        self.jump(Waypoint::default());
    }
}
