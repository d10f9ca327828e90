//! Playing and recording a game through the library.

use crate::harness::{files, text_of};
use sternhalma::{Colour, Diagnostic, Game, Hole, Reader, Record, Ruleset};

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn pieces(game: &Game) -> Vec<(Hole, Option<Colour>)> {
    game.pieces().collect()
}

#[test]
fn a_program_plays_and_records_a_game() {
    let mut random = fastrand::Rng::with_seed(9);
    for (rules, players) in [
        ("standard", 2),
        ("fast ruling-b", 6),
        ("diamond", 3),
        ("capture", 4),
        ("yin-yang", 2),
    ] {
        let mut game = Game::new(rules.parse().unwrap(), players).unwrap();
        let mut record = Record::from_start(&game);
        let mut positions = Vec::new();
        while positions.len() < 30
            && let Some(mv) = random.choice(game.legal_moves())
        {
            assert_eq!(game.parse_move(&mv.to_string()).unwrap(), mv);
            game.play(&mv).unwrap();
            record.push(&mv.to_string()).unwrap();
            positions.push((Some(mv), pieces(&game), game.to_move()));
        }
        let stored = read(&record.to_ccn().unwrap());
        let again = stored.turns().map(|turn| {
            (
                turn.as_move().cloned(),
                pieces(turn.game()),
                turn.game().to_move(),
            )
        });
        assert_eq!(again.collect::<Vec<_>>(), positions, "{rules}");
        assert!(positions.len() > 10 && stored.replay().diagnostics().is_empty());
    }
}

#[test]
fn every_kind_of_game_can_be_recorded_again_from_its_start() {
    for file in files("fixtures/games") {
        let original = read(&text_of(&file));
        let mut copy = Record::from_start(original.replay().game().unwrap());
        for turn in original.turns().take(12) {
            copy.push(&turn.to_string()).unwrap();
            assert_eq!(
                pieces(copy.replay().game().unwrap()),
                pieces(turn.game()),
                "{file}"
            );
        }
    }
}

#[test]
fn a_move_is_refused_in_any_other_position() {
    let start = Game::new(Ruleset::default(), 2).unwrap();
    let mv = start.parse_move("d6-e7").unwrap();
    let mut later = start.clone();
    for text in ["d8-e9", "n12-m11"] {
        later.play(&later.parse_move(text).unwrap()).unwrap();
    }
    // The same path is legal in both, which is what makes it a trap.
    let before = pieces(&later);
    assert!(later.parse_move("d6-e7").is_ok());
    assert_eq!(later.play(&mv).unwrap_err().code(), "other-position");
    assert_eq!(pieces(&later), before);
    assert!(
        Game::new("diamond".parse().unwrap(), 2)
            .unwrap()
            .play(&mv)
            .is_err()
    );
    assert!(start.clone().play(&mv).is_ok());
}

#[test]
fn bad_requests_get_errors() {
    let rules = Ruleset::default();
    let code = |error: Diagnostic| error.code();
    for players in [0, 1, 7, usize::MAX] {
        assert_eq!(
            Game::new(rules, players).map_err(code).err(),
            Some("bad-seating")
        );
    }
    assert_eq!(
        Game::new("chaos".parse().unwrap(), 2).map_err(code).err(),
        Some("bad-position")
    );
    let mut game = Game::new(rules, 2).unwrap();
    for (text, wanted) in [
        ("", "broken-move"),
        ("pass", "broken-move"),
        ("d6-e7 n12-m11", "broken-move"),
        ("G: n12-m11", "wrong-turn"),
        ("a1-a2", "no-such-hole"),
    ] {
        assert_eq!(game.parse_move(text).map_err(code), Err(wanted), "{text}");
    }
    assert_eq!(game.pass().map_err(code), Err("cannot-pass"));
    assert_eq!(
        game.resign(Colour::Blue).map_err(code),
        Err("unseated-colour")
    );
    let small = pieces(&Game::new("diamond".parse().unwrap(), 2).unwrap());
    for position in [small, pieces(&game)[1..].to_vec()] {
        let error = Game::from_position(rules, position, Colour::Red)
            .map_err(code)
            .err();
        assert_eq!(error, Some("bad-position"));
    }
}

#[test]
fn a_refused_turn_leaves_the_record_as_it_was() {
    for (text, turn, wanted) in [
        ("1. R: d6-e7\n", "n12-l10", "nothing-to-hop"),
        ("1. R: d6-e7\n", "hello", "broken-move"),
        ("1. R: d6-f8\n", "n12-m11", "nothing-to-hop"),
        ("1. R: d6-e7 G: resign\n", "b6-d6", "game-over"),
        ("[Result \"draw\"]\n1. R: d6-e7\n", "n12-m11", "game-over"),
    ] {
        let mut record = read(text);
        assert_eq!(record.push(turn).unwrap_err().code(), wanted, "{text}");
        assert_eq!(record.to_ccn().unwrap(), read(text).to_ccn().unwrap());
    }
}
