//! The full screen after some keys and clicks.

use super::dialogue::Dialogue;
use super::full_screen::PlayScreen;
use crate::ccn::record::Record;
use crate::cli::screen::{FullScreen, drawn, hole_cell};
use crate::write::actions::computer::Computer;
use crate::write::actions::live_game::LiveGame;
use insta::assert_snapshot;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Tab, Up};
use ratatui::crossterm::event::{KeyEvent, KeyModifiers};
use ratatui::layout::Position;
use std::collections::BTreeSet;
use std::time::Duration;

const TWO: &str = r#"[Seats "R=N G=S"]"#;
const THREE: &str = r#"[Seats "R=N Y=SE B=SW"] [Blue "Cy"] [First "B"]"#;
const CAPTURE: &str = r#"[Rules "capture"] [Seats "R G"] [ComputerPlays "none"]
    [Position "X: g7 h8 j10 k10 k12 e5 e6"]"#;
const SWAP: &str = r#"[Rules "ruling-b"] [Seats "R=N G=S"] [ComputerPlays "none"]
    [Position "R: m11 m12 l10 l11 k9 n12 n13 o13 j9 j8; G: o11 o12 q13 p12 n11 n10 e7 e8 f7 f8"]"#;

/// Runs `test` on the screen for a record. Its computer moves at once, but only in `settle`.
fn with_screen(record: &str, test: impl FnOnce(&mut PlayScreen<'_>)) {
    let record: Record = record.parse().unwrap();
    let game = record.replay().valid_game().unwrap().clone();
    let computer = Computer::choose(&[], None, &game, &record.tags).unwrap();
    let mut dialogue = Dialogue::new(LiveGame::new(record, &game, computer), None, None);
    let greeting = dialogue.greeting();
    test(&mut PlayScreen::new(
        &mut dialogue,
        greeting,
        Duration::ZERO,
        false,
    ));
}

fn settle(screen: &mut PlayScreen<'_>) {
    while screen.update() || screen.task.is_some() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn press(screen: &mut PlayScreen<'_>, keys: &[KeyCode]) {
    keys.iter().for_each(|&key| screen.press(key.into()));
}

fn type_text(screen: &mut PlayScreen<'_>, text: &str) {
    let key = |c| if c == '\n' { Enter } else { Char(c) };
    text.chars().for_each(|c| screen.press(key(c).into()));
}

/// Clicks each hole where the screen shows it.
fn click(screen: &mut PlayScreen<'_>, names: &str) {
    for name in names.split(' ') {
        drawn(screen, 80, 24);
        let scene = screen.dialogue.scene();
        let hole = scene.game.rules().hole(name).unwrap();
        screen.click(hole_cell(screen.board_area.unwrap(), &scene, hole));
    }
}

fn turns(screen: &PlayScreen<'_>) -> Vec<String> {
    let turns = screen.dialogue.live.record().turns();
    turns.map(|turn| turn.to_string()).collect()
}

#[test]
fn the_first_screen_and_a_chosen_piece() {
    with_screen(TWO, |screen| {
        let first = drawn(screen, 80, 24);
        press(screen, &[Up, Down, Enter]);
        assert_snapshot!(first + &drawn(screen, 80, 24));
    });
}

#[test]
fn three_players_with_the_board_turned_to_blue() {
    with_screen(THREE, |screen| {
        click(screen, "k5 k7");
        settle(screen);
        assert_snapshot!(drawn(screen, 80, 24));
    });
}

#[test]
fn a_click_on_no_target_gets_the_reason() {
    with_screen(TWO, |screen| {
        click(screen, "d5 b5 e5");
        assert_snapshot!(drawn(screen, 80, 24));
        click(screen, "h8");
        assert!(
            screen
                .messages
                .starts_with("error: there is no piece at h8")
        );
    });
}

#[test]
fn a_chain_of_capture_is_chosen_hop_by_hop() {
    with_screen(CAPTURE, |screen| {
        click(screen, "g7 i9 k11");
        assert_snapshot!(drawn(screen, 80, 24));
        click(screen, "k11");
        assert_eq!(turns(screen), ["1. R: g7-i9-k11"]);
        // A chain that cannot go on is played at once.
        click(screen, "e5 e7");
        assert_eq!(turns(screen)[1], "1. G: e5-e7");
    });
}

#[test]
fn each_route_of_a_swap_can_be_chosen() {
    with_screen(SWAP, |screen| {
        click(screen, "m12 o12");
        let choosing = drawn(screen, 80, 24);
        press(screen, &[Tab, Enter]);
        assert_eq!(turns(screen), ["1. R: m12-m10-o12"]);
        assert_snapshot!(choosing + &drawn(screen, 80, 24));
    });
}

#[test]
fn the_end_shows_the_places_and_offers_the_review() {
    let fixture = include_str!("../../../../fixtures/games/diamond.ccn");
    with_screen(fixture, |screen| assert_snapshot!(drawn(screen, 80, 24)));
}

#[test]
fn a_page_scrolls_and_gives_way() {
    with_screen(TWO, |screen| {
        type_text(screen, "help\n");
        assert_snapshot!(drawn(screen, 80, 24));
        press(screen, &[Down; 30]);
        assert!(drawn(screen, 80, 24).contains("You must move"));
        type_text(screen, "d6-e7\n");
        assert!(screen.page.is_none() && turns(screen).len() == 1);
    });
}

#[test]
fn the_arrows_reach_every_choice() {
    for (record, typed) in [(TWO, ""), (THREE, ""), (SWAP, "m12"), (CAPTURE, "g7-i9")] {
        for key in [Left, Right] {
            with_screen(record, |screen| {
                type_text(screen, typed);
                let choices = screen.chosen.choices.len();
                let step = |_| {
                    press(screen, &[key]);
                    screen.cursor.unwrap()
                };
                assert_eq!(
                    (0..choices).map(step).collect::<BTreeSet<_>>().len(),
                    choices
                );
            });
        }
    }
}

#[test]
fn keys_answer_while_the_computer_thinks() {
    with_screen(r#"[Seats "R=N G=S"] [ComputerLevel "5"]"#, |screen| {
        type_text(screen, "d6-e7\n");
        screen.update();
        type_text(screen, "und");
        assert!(drawn(screen, 80, 24).contains("(the computer is thinking) > und"));
        type_text(screen, "o\n");
        settle(screen);
        assert_eq!(turns(screen), [""; 0]);
    });
}

#[test]
fn moves_typed_early_wait_and_stop_at_an_illegal_one() {
    with_screen(TWO, |screen| {
        type_text(screen, "d6-e7\nb6-f8\nb6-f8\nc7-e9\n");
        settle(screen);
        assert_eq!(turns(screen).len(), 4);
        assert!(screen.messages.ends_with("`c7-e9` was dropped\n"));
    });
}

#[test]
fn typing_goes_on_from_a_chosen_piece_or_starts_anew() {
    for (record, typed, played) in [
        (TWO, "d6\ne7\n", "d6-e7"),
        (TWO, "d6\nd6-e7\n", "d6-e7"),
        (TWO, "d6\nc5 e5\n", "c5-e5"),
        (TWO, "d6\nc5\ne5\n", "c5-e5"),
        (CAPTURE, "g7\ni9\nk11\n\n", "g7-i9-k11"),
        (CAPTURE, "g7-i9\n", "g7-i9"),
    ] {
        with_screen(record, |screen| {
            type_text(screen, typed);
            assert_eq!(turns(screen), [format!("1. R: {played}")], "{typed}");
        });
    }
}

#[test]
fn quitting_asks_before_it_loses_a_turn() {
    let ctrl_c = KeyEvent::new(Char('c'), KeyModifiers::CONTROL);
    with_screen(TWO, |screen| {
        type_text(screen, "d6-e7\n");
        screen.press(ctrl_c);
        settle(screen);
        assert!(drawn(screen, 30, 8).contains("Save the game"));
        assert!(screen.dialogue.parting_text(false).contains("1. R: d6-e7"));
        press(screen, &[Esc]);
        settle(screen);
        assert!(!screen.is_closed() && turns(screen).len() == 2);
        // A word counts while a piece is chosen.
        click(screen, "c5");
        type_text(screen, "quit\n");
        screen.press(ctrl_c);
        assert!(screen.is_closed());
    });
}

#[test]
fn narrow_and_too_small() {
    with_screen(TWO, |screen| {
        assert_snapshot!(drawn(screen, 40, 30) + &drawn(screen, 30, 6));
    });
}

#[test]
fn no_keys_clicks_or_size_of_window_break_it() {
    let keys = [
        Up,
        Down,
        Left,
        Right,
        Enter,
        Enter,
        Enter,
        Esc,
        Char('é'),
        KeyCode::Backspace,
    ];
    for (seed, record) in (0..).zip([TWO, THREE, CAPTURE, SWAP]) {
        let mut random = fastrand::Rng::with_seed(seed);
        with_screen(record, |screen| {
            for _ in 0..200 {
                match random.u8(..10) {
                    0 => drop(drawn(screen, random.u16(1..90), random.u16(..32))),
                    1 => screen.click(Position::new(random.u16(..45), random.u16(..24))),
                    2 => type_text(
                        screen,
                        random.choice(["undo\n", "redo\n", "holes\n"]).unwrap(),
                    ),
                    _ => press(screen, &[random.choice(keys).unwrap()]),
                }
                settle(screen);
            }
            assert!(screen.dialogue.live.record().replay().is_valid());
        });
    }
}
