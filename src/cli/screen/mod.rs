//! The full screen of `view` and `play`: taking the terminal, the loop, and giving the terminal back.

mod panels;

pub(super) use panels::{Areas, board_panel, hole_cell, panel, turns_panel};

use super::console::{Failure, os_message};
use super::terminal;
use ratatui::Frame;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyEvent, KeyEventKind, MouseButton,
    MouseEventKind,
};
use ratatui::crossterm::style::Print;
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position;
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

/// How long the loop waits for a key before it looks for a signal and for finished work.
const POLL_TIME: Duration = Duration::from_millis(25);

/// Turns off the reports of a moving mouse, and leaves those of clicks on. After a `kill -9` they
/// would fill the shell's prompt.
const ONLY_CLICKS: &str = "\x1b[?1003l\x1b[?1002l\x1b[?1000h";

pub(super) trait FullScreen {
    /// If not, the terminal keeps the mouse for selecting text.
    const TAKES_CLICKS: bool = false;

    fn draw(&mut self, screen: &mut Frame<'_>);
    fn press(&mut self, key: KeyEvent);
    fn is_closed(&self) -> bool;

    fn click(&mut self, _at: Position) {}

    /// Does what needs no key, and says whether that changed anything.
    fn update(&mut self) -> bool {
        false
    }
}

pub(super) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdout().is_terminal() && !is_dumb
}

/// Runs until the screen closes or a signal comes. The terminal is restored then, and on a panic.
pub(super) fn run<S: FullScreen>(screen: &mut S) -> Result<(), Failure> {
    // ratatui restores the rest, also on a panic.
    let release = || {
        execute!(io::stdout(), cursor::Show)?;
        match S::TAKES_CLICKS {
            true => execute!(io::stdout(), DisableMouseCapture),
            false => Ok(()),
        }
    };
    let next_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        _ = release();
        next_hook(info);
    }));
    let result = run_loop(screen);
    let restored = release().and(ratatui::try_restore());
    result
        .and(restored)
        .map_err(|error| Failure::new(format!("cannot use the terminal: {}", os_message(&error))))
}

fn run_loop<S: FullScreen>(screen: &mut S) -> io::Result<()> {
    let signalled = terminal::interruption_flag()?;
    // Dropping it would panic if the terminal has been closed.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    if S::TAKES_CLICKS {
        execute!(io::stdout(), EnableMouseCapture)?;
        if cfg!(unix) {
            execute!(io::stdout(), Print(ONLY_CLICKS))?;
        }
    }
    let events = read_events()?;
    let mut has_changed = true;
    while !signalled.load(Relaxed) && !screen.is_closed() {
        if screen.update() || has_changed {
            terminal.draw(|frame| screen.draw(frame))?;
        }
        let event = events.recv_timeout(POLL_TIME).ok().transpose()?;
        has_changed = event.is_some();
        match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => screen.press(key),
            Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                screen.click(Position::new(mouse.column, mouse.row));
            }
            _ => {}
        }
    }
    Ok(())
}

/// They are read on another thread, since crossterm never returns once the terminal has been closed.
fn read_events() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, receiver) = sync_channel(0);
    std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(receiver)
}

/// The screen's text in a window of this size.
#[cfg(test)]
pub(super) fn drawn(screen: &mut impl FullScreen, width: u16, height: u16) -> String {
    let window = ratatui::backend::TestBackend::new(width, height);
    let mut terminal = ratatui::Terminal::new(window).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    terminal.backend().to_string()
}
