//! A file is rewritten whole or not at all, and by one command at a time.

use crate::harness::*;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

const REWRITES: [&str; 3] = [
    "move game.ccn n12-m11",
    "undo game.ccn",
    "fmt --write game.ccn",
];

fn large_game() -> String {
    format!("[Event \"{}\"]\nd6-e7\n", "long ".repeat(4000))
}

#[test]
fn commands_at_once_lose_no_turn() {
    let dir = ScratchDir::with("game.ccn", "[Rules \"passing=free\"]\n");
    let start = |_| {
        dir.command("move game.ccn pass")
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (0..16).map(start).collect();
    children
        .into_iter()
        .for_each(|mut child| assert!(child.wait().unwrap().success()));
    let found = verdict(dir.read("game.ccn"));
    assert_eq!((&found["turns"], codes(&found)), (&16.into(), vec![]));
}

/// Past the limit on file sizes, the system kills the program in the middle of its write.
#[test]
fn a_kill_while_writing_leaves_the_file_as_it_was() {
    for command in REWRITES {
        let dir = ScratchDir::with("game.ccn", large_game());
        assert_eq!(
            dir.shell(&format!(
                "ulimit -c 0; ulimit -f 4; exec sternhalma {command}"
            ))
            .status,
            -1
        );
        assert_eq!(dir.read("game.ccn"), large_game());
        dir.run(command).ok();
    }
}

/// With that signal ignored, the write fails as it does on a full disk.
#[test]
fn a_full_disk_leaves_the_file_as_it_was() {
    for command in REWRITES {
        let dir = ScratchDir::with("game.ccn", large_game());
        let run = dir.shell(&format!("trap '' XFSZ; ulimit -f 4; sternhalma {command}"));
        assert_eq!(run.exits(2, "cannot write game.ccn").out, "");
        assert_eq!(dir.read("game.ccn"), large_game());
        assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 1);
    }
}

#[test]
fn permissions_and_links_stay() {
    for command in REWRITES {
        let dir = ScratchDir::with("real.ccn", large_game());
        fs::set_permissions(dir.path("real.ccn"), Permissions::from_mode(0o640)).unwrap();
        symlink("real.ccn", dir.path("game.ccn")).unwrap();
        dir.run(command).ok();
        assert_ne!(dir.read("real.ccn"), large_game());
        assert!(dir.path("game.ccn").is_symlink());
        assert_eq!(
            dir.path("real.ccn")
                .metadata()
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o640
        );
    }
}

#[test]
fn a_game_past_the_limit_is_refused() {
    let dir = ScratchDir::with("game.yaml", format!("ccn: 1\n# {}\n", "x".repeat(33 << 20)));
    for command in ["undo", "fmt --check"] {
        dir.run(&format!("{command} game.yaml"))
            .exits(1, "too-large");
    }
}
