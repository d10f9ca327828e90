//! The public library.

use crate::harness::{files, text_of};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::{error, io};
use sternhalma::{
    Colour, Diagnostic, Game, Hole, Move, Outcome, Place, PlayedTurn, Reader, Record, Ruleset,
    Severity,
};

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn pieces(game: &Game) -> Vec<(Hole, Option<Colour>)> {
    game.pieces().collect()
}

/// Programs rely on each of these. Add to them, but change and remove none.
#[test]
fn released_items_keep_their_types() {
    type Fallible<T> = Result<T, Diagnostic>;
    fn plain<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn shown<T: Display>() {}
    fn key<T: Copy + Eq + Hash>() {}
    fn ordered<T: Ord>() {}
    fn equal<T: Eq>() {}
    fn defaulted<T: Default>() {}
    fn fails<T: error::Error>() {}
    fn reads<T: Iterator<Item = io::Result<Record>> + Debug + Send + Sync>() {}

    let _: [fn(); 30] = [
        plain::<Colour>,
        plain::<Diagnostic>,
        plain::<Game>,
        plain::<Hole>,
        plain::<Move>,
        plain::<Outcome>,
        plain::<Place>,
        plain::<PlayedTurn>,
        plain::<Record>,
        plain::<Ruleset>,
        plain::<Severity>,
        shown::<Colour>,
        shown::<Game>,
        shown::<Hole>,
        shown::<Move>,
        shown::<PlayedTurn>,
        shown::<Ruleset>,
        shown::<Severity>,
        key::<Colour>,
        key::<Hole>,
        key::<Ruleset>,
        key::<Severity>,
        ordered::<Colour>,
        ordered::<Hole>,
        equal::<Move>,
        equal::<Place>,
        defaulted::<Record>,
        defaulted::<Ruleset>,
        fails::<Diagnostic>,
        reads::<Reader<io::Empty>>,
    ];
    let _: fn() -> ExitCode = sternhalma::run_command_line;
    let _: fn(io::Empty) -> Reader<io::Empty> = Reader::new;
    let _: fn(Colour) -> char = Colour::letter;
    let _: fn(Hole) -> usize = Hole::index;
    let _: fn(&str) -> Fallible<Ruleset> = str::parse;
    let _: fn(&Ruleset, &str) -> Option<Hole> = Ruleset::hole;

    let _: fn(&Diagnostic) -> &'static str = Diagnostic::code;
    let _: fn(&Diagnostic) -> Severity = Diagnostic::severity;
    let _: fn(&Diagnostic) -> &str = Diagnostic::message;
    let _: fn(&Diagnostic) -> Option<&str> = Diagnostic::help;
    let _: [fn(&Diagnostic) -> Option<usize>; 3] =
        [Diagnostic::turn, Diagnostic::line, Diagnostic::column];

    let _: fn(Ruleset, usize) -> Fallible<Game> = Game::new;
    let _: fn(Ruleset, Vec<_>, Colour) -> Fallible<Game> = Game::from_position;
    let _: fn(&Game) -> &Ruleset = Game::rules;
    let _: fn(&Game) -> Option<Colour> = Game::to_move;
    let _: fn(&Game) -> bool = Game::is_over;
    let _: fn(&Game) -> u32 = Game::round;
    let _: fn(&Game) -> &[Place] = Game::places;
    let _: fn(&Game, Colour) -> usize = Game::taken;
    let _: fn(&Game) -> Vec<Move> = Game::legal_moves;
    let _: fn(&Game, &str) -> Fallible<Move> = Game::parse_move;
    let _: fn(&mut Game, &Move) -> Fallible<()> = Game::play;
    let _: fn(&mut Game) -> Fallible<()> = Game::pass;
    let _: fn(&mut Game, Colour) -> Fallible<()> = Game::resign;
    let _: fn(&Move) -> &[Hole] = Move::path;
    let _: [fn(&Place) -> usize; 2] = [Place::rank, Place::turn];
    let _: fn(&Place) -> &[Colour] = Place::colours;

    let _: fn(&Game) -> Record = Record::from_start;
    let _: fn(&mut Record, &str) -> Fallible<()> = Record::push;
    let _: for<'a> fn(&'a Record, &str) -> Option<&'a str> = Record::tag;
    let _: fn(&Record) -> Outcome = Record::replay;
    let _: fn(&Record, &Ruleset) -> Outcome = Record::replay_under;
    let _: [fn(&Record) -> Fallible<String>; 3] =
        [Record::to_ccn, Record::to_yaml, Record::to_json];
    let _: fn(&Record) -> Option<PlayedTurn> = |record| record.turns().next();
    let _: fn(&PlayedTurn) -> Colour = PlayedTurn::colour;
    let _: fn(&PlayedTurn) -> u32 = PlayedTurn::round;
    let _: fn(&PlayedTurn) -> Option<&Move> = PlayedTurn::as_move;
    let _: fn(&PlayedTurn) -> bool = PlayedTurn::is_resignation;
    let _: fn(&PlayedTurn) -> &Game = PlayedTurn::game;
    let _: fn(&Outcome) -> bool = Outcome::is_valid;
    let _: fn(&Outcome) -> usize = Outcome::turns;
    let _: fn(&Outcome) -> Option<&Game> = Outcome::game;
    let _: fn(&Outcome) -> &[Diagnostic] = Outcome::diagnostics;

    use Colour::{Black, Blue, Green, Orange, Purple, Red, White, Yellow};
    let colours = [Red, Orange, Yellow, Green, Blue, Purple, Black, White];
    assert_eq!(String::from_iter(colours.map(Colour::letter)), "ROYGBPKW");
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    assert_eq!(
        severities.map(|severity| severity.to_string()),
        ["error", "warning", "note"]
    );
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
        let (mut record, mut positions) = (Record::from_start(&game), Vec::new());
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
    let (mv, mut later) = (start.parse_move("d6-e7").unwrap(), start.clone());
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
    let (rules, code) = (Ruleset::default(), |error: Diagnostic| error.code());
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
