//! The viewer's frames after some keys.

use super::viewer::Viewer;
use crate::cli::reading::NumberedRecord;
use crate::cli::screen::{FullScreen, drawn};
use crate::read::input::Reader;
use insta::assert_snapshot;
use ratatui::crossterm::event::KeyCode::{
    self, Char, End, Enter, Esc, Home, Left, PageDown, Right,
};

const LADDER: &str = include_str!("../../../../fixtures/ladder.ccn");
const FINISHED: &str = include_str!("../../../../fixtures/games/diamond.ccn");
const LINES: &str = "1. R: d6-e7 G: n12-m11
2. R: b6-d6-f8? (2. R: c7-e9 G: n10-m9 {calm} (2. G: n13-m13) 3. R: a5-c5) G: p12-n12-l10
(if 3. R: c7-e9 G: n10-m9)";

fn viewer(text: &str, keys: &[KeyCode]) -> Viewer {
    let records: Vec<_> = Reader::new(text.as_bytes()).flatten().collect();
    let among_others = records.len() > 1;
    let mut games = (1..)
        .zip(records)
        .map(move |(number, record)| NumberedRecord {
            record,
            file: "game.ccn".to_owned(),
            number,
            among_others,
            syntax: None,
        });
    let first = games.next().into_iter().collect();
    let mut viewer = Viewer::new(first, Box::new(games.map(Ok)), false);
    keys.iter().for_each(|&key| viewer.press(key.into()));
    viewer
}

#[test]
fn a_turn_with_its_comment() {
    assert_snapshot!(drawn(&mut viewer(LADDER, &[Right, Right, Right]), 80, 24));
}

#[test]
fn the_end_of_the_next_game_rotated() {
    let mut viewer = viewer(&[LADDER, FINISHED].concat(), &[Char('n'), End, Char('r')]);
    assert_snapshot!(drawn(&mut viewer, 80, 24));
}

#[test]
fn it_stops_at_an_illegal_move() {
    assert_snapshot!(drawn(
        &mut viewer("d6-e7 n12-l10 b6-d6", &[End, Right]),
        80,
        24
    ));
}

#[test]
fn a_side_line_that_goes_wrong() {
    assert_snapshot!(drawn(&mut viewer(LINES, &[Char('s'), Right]), 80, 24));
}

#[test]
fn keys_enter_and_leave_side_lines() {
    let at = |keys: &[KeyCode]| {
        let at = viewer(LINES, keys).at;
        (at.line, at.turns)
    };
    assert_eq!(at(&[Char('s')]), (1, 1));
    assert_eq!(at(&[Char('s'), Char('s')]), (2, 1));
    assert_eq!(at(&[Char('s'), Char('s'), Char('s')]), (3, 1));
    assert_eq!(at(&[End, Char('s')]), (3, 1));
    assert_eq!(at(&[Char('2'), Char('s'), Esc]), (1, 2));
    assert_eq!(at(&[Char('s'), Char('b')]), (0, 3));
    assert_eq!(at(&[Char('s'), Left]), (0, 2));
    assert_eq!(at(&[Char('4'), Char('s')]), (0, 0));
    assert!(!viewer(LINES, &[Char('s'), Esc]).is_closed);
}

#[test]
fn narrow_and_too_small() {
    let mut viewer = viewer(LADDER, &[]);
    assert_snapshot!(drawn(&mut viewer, 40, 28) + &drawn(&mut viewer, 30, 4));
}

#[test]
fn no_size_of_window_breaks_it() {
    let mut viewer = viewer(FINISHED, &[End]);
    for (width, height) in (1..70)
        .step_by(3)
        .flat_map(|width| [0, 1, 20, 21, 22].map(|height| (width, height)))
    {
        assert_eq!(
            drawn(&mut viewer, width, height).contains("turn 77 of 77"),
            width >= 39 && height >= 21
        );
    }
}

#[test]
fn keys_move_through_the_game() {
    let turn = |keys: &[KeyCode]| viewer(FINISHED, keys).at.turns;
    assert_eq!(turn(&[Left]), 0);
    assert_eq!(turn(&[End, Left]), 76);
    assert_eq!(turn(&[End, Home]), 0);
    assert_eq!(turn(&[Char('1'), Char('2'), Enter]), 34);
    assert_eq!(turn(&[Right, PageDown]), 16);
    assert!(viewer(FINISHED, &[Char('q')]).is_closed);
}
