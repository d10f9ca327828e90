//! What the viewer shows, and what each key does to that.

use crate::ccn::replay::Frame;
use crate::cli::console::Failure;
use crate::cli::reading::NumberedRecord;
use crate::cli::screen::FullScreen;
use crate::write::frames::{FrameId, LineTree, PlayedLine};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub(super) struct Viewer {
    /// The games read so far. Later ones are read when asked for.
    games: Vec<NumberedRecord>,
    unread: Box<dyn Iterator<Item = Result<NumberedRecord, Failure>>>,
    index: usize,
    pub tree: LineTree,
    pub at: FrameId,
    /// In sixths of a turn, clockwise.
    pub rotation: u8,
    /// How many lines the comments are scrolled.
    pub scroll: u16,
    /// The digits typed so far, of a round or a side line to go to.
    pub typed: Option<String>,
    /// Why the last key did nothing.
    pub notice: Option<String>,
    pub colour: bool,
    pub is_closed: bool,
}

impl FullScreen for Viewer {
    fn draw(&mut self, screen: &mut ratatui::Frame<'_>) {
        super::draw::draw(self, screen);
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn press(&mut self, key: KeyEvent) {
        use KeyCode::*;
        let typed = self.typed.take();
        let round = self.frame().map_or(0, |frame| frame.game.last_round());
        self.notice = None;
        match (key.code, typed) {
            (Char('c' | 'd'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.is_closed = true
            }
            (Char(digit @ '0'..='9'), typed) => {
                let mut typed = typed.unwrap_or_default();
                typed.truncate(8);
                typed.push(digit);
                self.typed = Some(typed);
            }
            (Char('g' | ':'), _) => self.typed = Some(String::new()),
            (Backspace, Some(mut typed)) => self.typed = typed.pop().map(|_| typed),
            (Enter, Some(typed)) => self.go_to_round(typed.parse().unwrap_or(round)),
            (Esc, Some(_)) => {}
            (Char('s'), typed) => {
                self.enter_side_line(typed.and_then(|digits| digits.parse().ok()))
            }
            (Esc | Char('b'), _) if self.at.line > 0 => {
                self.jump(self.tree.exit(self.at.line).unwrap_or_default())
            }
            (Esc | Char('q'), _) => self.is_closed = true,
            (Right | Down | Char(' ' | 'l'), _) => self.go_to(self.at.turns + 1),
            (Left | Up | Char('h'), _) => {
                let previous = self.tree.previous(self.at);
                self.jump(previous.unwrap_or(self.tree.canonical(self.at)));
            }
            (Home, _) => self.go_to(0),
            (End, _) => self.go_to(usize::MAX),
            (PageDown, _) => self.go_to_round(round + 5),
            (PageUp, _) => self.go_to_round(round.saturating_sub(5)),
            (Char('r'), _) => self.rotation = (self.rotation + 1) % 6,
            (Char('j'), _) => self.scroll = self.scroll.saturating_add(1),
            (Char('k'), _) => self.scroll = self.scroll.saturating_sub(1),
            (Char('n'), _) => self.open_game(self.index + 1),
            (Char('p'), _) if self.index == 0 => {
                self.notice = Some("this is the first game".to_owned())
            }
            (Char('p'), _) => self.open_game(self.index - 1),
            _ => {}
        }
    }
}

impl Viewer {
    /// Opens at the start of the last of `games`, which must not be empty.
    pub(super) fn new(
        games: Vec<NumberedRecord>,
        unread: Box<dyn Iterator<Item = Result<NumberedRecord, Failure>>>,
        colour: bool,
    ) -> Self {
        let index = games.len() - 1;
        let tree = LineTree::new(&games[index].record);
        Self {
            games,
            unread,
            index,
            tree,
            at: FrameId::default(),
            rotation: 0,
            scroll: 0,
            typed: None,
            notice: None,
            colour,
            is_closed: false,
        }
    }

    pub(super) fn game(&self) -> &NumberedRecord {
        &self.games[self.index]
    }

    /// The main line, or the side line that has been entered.
    pub(super) fn line(&self) -> &PlayedLine {
        &self.tree.lines[self.at.line]
    }

    /// None if the game cannot be set up.
    pub(super) fn frame(&self) -> Option<&Frame> {
        self.tree.frame(self.at)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.at.turns == self.line().legal_turns()
    }

    fn jump(&mut self, id: FrameId) {
        self.at = id;
        self.scroll = 0;
    }

    /// Goes to a turn of the line that is shown.
    fn go_to(&mut self, turns: usize) {
        let turns = turns.min(self.line().legal_turns());
        self.jump(FrameId { turns, ..self.at });
    }

    /// Goes to a round's first turn.
    fn go_to_round(&mut self, round: u32) {
        let frames = &self.line().frames;
        self.go_to(frames.partition_point(|frame| frame.game.last_round() < round));
    }

    /// Goes to the first turn of the side line with this number, or else of the next one.
    fn enter_side_line(&mut self, number: Option<usize>) {
        let line = number.or_else(|| self.tree.next_side_line(self.at));
        let start = line.map(|line| FrameId { line, turns: 0 });
        match (start.filter(|&id| self.tree.frame(id).is_some()), number) {
            (Some(start), _) => {
                self.jump(start);
                self.go_to(1);
            }
            (None, Some(number)) => self.notice = Some(format!("no side line {number} to show")),
            (None, None) => self.notice = Some("no side line follows".to_owned()),
        }
    }

    fn open_game(&mut self, index: usize) {
        if index == self.games.len() {
            match self.unread.next() {
                Some(Ok(game)) => self.games.push(game),
                Some(Err(Failure::Unreadable { cause, .. })) => {
                    return self.notice = Some(format!("the next game cannot be read: {cause}"));
                }
                _ => return self.notice = Some("this is the last game".to_owned()),
            }
        }
        self.index = index;
        self.tree = LineTree::new(&self.game().record);
        self.jump(FrameId::default());
    }
}
