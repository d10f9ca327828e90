//! `show`, and `view` without a terminal.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn the_last_move_is_marked() {
    assert_snapshot!(run("show fixtures/opening.ccn"));
}

#[test]
fn labels() {
    assert_snapshot!(run("show --labels --at 2R fixtures/ladder.ccn"));
}

#[test]
fn turned_for_a_player() {
    assert_snapshot!(run(
        "render --from yellow --turn 4 fixtures/games/diamond.ccn"
    ));
}

#[test]
fn capture_among_spare_pegs() {
    assert_snapshot!(pipe(
        "show",
        "[Rules \"capture unused-points=filled\"]\nR: g9-i9\n"
    ));
}

#[test]
fn an_invalid_game_shows_its_last_legal_position() {
    assert_snapshot!(pipe("show", "R: d6-e7\nG: n12-l10\n"));
}

#[test]
fn forum_formats() {
    assert_snapshot!(
        ["markdown", "bbcode"]
            .map(|format| run(&format!("show --format {format} fixtures/ladder.ccn")).ok())
            .concat()
    );
}

#[test]
fn svg() {
    assert_snapshot!(run("show --format svg --turn 5 fixtures/games/diamond.ccn").ok());
}

/// One test holds all that needs a PNG, since an unoptimised build is slow to draw one.
#[cfg(feature = "png")]
#[test]
fn a_png_is_drawn_and_redrawn_and_a_name_that_its_font_lacks_is_pointed_out() {
    let dir = ScratchDir::new();
    let draw = |name| {
        dir.write(
            "game.ccn",
            text_of("fixtures/ladder.ccn").replace("Ana", name),
        );
        dir.run("show game.ccn -o board.png")
    };
    draw("李明").exits(0, "lacks some characters");
    assert_eq!(draw("Зоя").to_string(), "-- exit status 0\n");
    let picture = resvg::tiny_skia::Pixmap::decode_png(&dir.bytes("board.png")).unwrap();
    // Only the title is drawn in the top rows, so dark pixels there show that the built-in font works.
    let title = &picture.pixels()[..80 * picture.width() as usize];
    assert!(title.iter().filter(|pixel| pixel.red() < 80).count() > 1000);
}

#[test]
fn every_board_is_narrow_and_ascii() {
    for file in files("fixtures/games") {
        for coords in ["grid", "index"] {
            let record = run(&format!("convert --to ccn --to-coords {coords} {file}")).ok();
            let shown = pipe("show --turn 20", record).ok();
            let board = shown.split("\n\n").next().unwrap();
            assert!(
                board.is_ascii() && board.lines().all(|line| line.len() <= 36),
                "{board}"
            );
        }
    }
}

#[test]
fn a_moment_that_never_was() {
    run("show --at 9G fixtures/ladder.ccn").exits(2, "no turn by Green in round 9");
    run("show --from blue fixtures/ladder.ccn").exits(2, "Blue has no seat");
}

#[test]
fn the_viewer_needs_a_terminal() {
    run("view fixtures/ladder.ccn").exits(2, "needs a terminal");
}

#[test]
fn a_side_line_is_drawn() {
    let game = "1. R: d6-e7 G: n12-m11 2. R: b6-f8 (2. R: c7-e9 G: n10-m9 (2. G: n13-m13))\n";
    let board = |shown: String| shown.split("\n\n").next().unwrap().to_owned();
    for (options, turns) in [
        ("--line 1", "c7-e9 n10-m9"),
        ("--line 1 --at 2R", "c7-e9"),
        ("--line 2 --turn 4", "c7-e9 n13-m13"),
    ] {
        let shown = pipe(&format!("show {options}"), game).ok();
        assert!(shown.contains("} in side line "), "{shown}");
        let played = pipe("show", format!("d6-e7 n12-m11 {turns}")).ok();
        assert_eq!(board(shown), board(played));
    }
    pipe("show --line 3", game).exits(2, "it has 2 side lines");
    pipe("show --line 2 --turn 1", game).exits(2, "from `--turn 3` to `--turn 4`");
}

#[test]
fn a_file_that_holds_a_game_is_replaced_only_by_force() {
    let dir = ScratchDir::with("game.ccn", text_of("fixtures/ladder.ccn"));
    let mailbox = text_of("fixtures/mail/top-posted.mbox");
    for kept in ["R: d6-e7", "[Red \"Ana\"]", "turns: [d6-e7", &mailbox] {
        dir.write("other.txt", kept);
        for command in ["show", "show --format svg", "publish --format html"] {
            dir.run(&format!("{command} game.ccn -o other.txt"))
                .exits(2, "--force");
        }
        assert_eq!(dir.read("other.txt"), kept);
    }
    dir.run("show game.ccn -o other.txt --force").ok();
    assert_eq!(dir.read("other.txt"), dir.run("show game.ccn").ok());
    dir.run("show game.ccn -o ./game.ccn --format text --force")
        .exits(2, "the record itself");
}

#[test]
fn a_picture_is_redrawn() {
    let dir = ScratchDir::with("game.ccn", text_of("fixtures/ladder.ccn"));
    for kind in ["txt", "txt --labels", "md", "bbcode", "svg", "html"] {
        for turn in [3, 4] {
            dir.run(&format!("show game.ccn --turn {turn} -o board.{kind}"))
                .ok();
        }
    }
    assert!(dir.read("board.svg").contains("p12-n12-l10"));
}

#[cfg(unix)]
#[test]
fn redirected_input_is_not_overwritten() {
    let page = run("publish fixtures/ladder.ccn").ok();
    for (file, text) in [("game.txt", "R: d6-e7\n"), ("game.html", &page)] {
        let dir = ScratchDir::with(file, text);
        dir.shell(&format!("sternhalma show -o {file} < {file}"))
            .exits(2, "standard input");
        assert_eq!(dir.read(file), text);
    }
}
