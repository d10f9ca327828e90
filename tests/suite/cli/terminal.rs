//! The full screen in a pseudo-terminal: whatever ends it leaves the terminal as it was.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

struct Terminal {
    master: File,
    child: Child,
}

impl Terminal {
    fn start(dir: &ScratchDir, line: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = File::from(openpt(flags).unwrap());
        unlockpt(&master).unwrap();
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&master, size).unwrap();
        let peer = || ioctl_tiocgptpeer(&master, flags).unwrap();
        let mut command = dir.command(line);
        command
            .env("TERM", "xterm")
            .stdin(peer())
            .stdout(peer())
            .stderr(peer());
        let mut terminal = Self {
            child: command.spawn().unwrap(),
            master,
        };
        drop(command);
        terminal.read_until("\x1b[?1049h");
        terminal
    }

    fn read_until(&mut self, wanted: &str) {
        let mut seen = Vec::new();
        while !seen.ends_with(wanted.as_bytes()) {
            let mut byte = [0];
            self.master.read_exact(&mut byte).expect(wanted);
            seen.extend(byte);
        }
    }

    fn is_raw(&self) -> bool {
        !tcgetattr(&self.master)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON)
    }
}

#[test]
fn a_signal_loses_no_turn_and_restores_the_terminal() {
    let dir = ScratchDir::new();
    let mut terminal = Terminal::start(&dir, "play game.ccn --computer none");
    assert!(terminal.is_raw());
    terminal.master.write_all(b"d6-e7\r").unwrap();
    while !dir.read("game.ccn").contains("d6-e7") {
        // The screen's output must be taken, or it could fill the terminal.
        terminal.read_until("\x1b[");
    }
    kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
    for restored in ["\x1b[?1000l", "\x1b[?1049l", "saved in game.ccn"] {
        terminal.read_until(restored);
    }
    assert!(terminal.child.wait().unwrap().success() && !terminal.is_raw());
}

#[test]
fn closing_the_window_ends_it() {
    let dir = ScratchDir::with("game.ccn", "d6-e7");
    for line in ["play", "view game.ccn"] {
        let Terminal { master, mut child } = Terminal::start(&dir, line);
        drop(master);
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(2), "{line}");
    }
}
