//! Building a record: turns, tags, comments and side lines.

use crate::harness::*;
use sternhalma::{Colour, Game, Record};

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

/// A clone knows nothing of the game's end, so each push on one replays the whole game.
#[test]
fn a_push_without_a_replay_gives_what_one_with_a_replay_gives() {
    let mut rng = fastrand::Rng::with_seed(1);
    let starts = [
        "[Rules \"standard\"]",
        "[Rules \"passing=free repetition=draw\"]\n[Seats \"R=N Y=SE B=SW\"]\n[Result \"*\"]",
        "[Rules \"capture\"]",
        "[Coords \"rows\"]\n[Rules \"ruling-b\"]",
    ];
    for start in starts.repeat(quick_or_thorough(1, 5)) {
        let (mut quick, mut plain) = (record(start), record(start));
        for _ in 0..30 {
            let game = plain.replay().game().unwrap().clone();
            let mv = rng.choice(game.legal_moves());
            let path = mv
                .as_ref()
                .map(|mv| format!("{}-{}", mv.start(), mv.end()))
                .unwrap_or_default();
            let text = match rng.u8(..12) {
                0 => "pass".to_owned(),
                1 => format!("{}. {path}!", game.round() + rng.u32(..2)),
                2 => format!("G: {path} {{a comment}}"),
                3 => format!("{path} ({path})"),
                4 if game.round() > 8 => "resign".to_owned(),
                _ => String::new(),
            };
            let push = |record: &mut Record| {
                let pushed = match mv.as_ref().filter(|_| text.is_empty()) {
                    Some(mv) => record.push_move(mv),
                    None => record.push(&text),
                };
                pushed.map_err(|error| error.to_string())
            };
            plain = plain.clone();
            assert_eq!(push(&mut quick), push(&mut plain));
            assert_eq!(quick.to_ccn().unwrap(), plain.to_ccn().unwrap());
        }
        assert!(quick.turns().count() > 8);
    }
}

#[test]
fn a_push_heeds_tags_that_have_changed() {
    let mut game = record("d6-e7 n12-m11 e7-f8 m11-l10 f8-g9");
    game.push("l10-k9").unwrap();
    assert_eq!(game.push("pass").unwrap_err().code(), "cannot-pass");
    game.set_tag("rules", "passing=free").unwrap();
    game.push("pass").unwrap();
    game.set_tag("Result", "draw").unwrap();
    assert_eq!(game.push("pass").unwrap_err().code(), "game-over");
    assert!(game.remove_tag("RESULT") && game.push("pass").is_ok());
}

#[test]
fn a_move_of_another_position_is_not_pushed() {
    let opening = Game::new(Default::default(), 2)
        .unwrap()
        .parse_move("d8-e9")
        .unwrap();
    let mut game = record("d6-e7 n12-m11");
    assert_eq!(
        game.push_move(&opening).unwrap_err().code(),
        "other-position"
    );
}

#[test]
fn tags_and_comments_stay_text() {
    let text = "a \"quote\" {and} [Rules \"fast\"]\nR: d8-e9 \\ \u{1b}[0m";
    let mut game = record("d6-e7! {old} n12-m11");
    game.set_tag("Event", text).unwrap();
    (0..=2).for_each(|turn| game.set_comment(turn, text).unwrap());
    for written in [game.to_ccn(), game.to_yaml(), game.to_json()] {
        let written = written.unwrap();
        let back = record(&written);
        assert!(
            (0..=2).all(|turn| back.comments(turn).eq([text])),
            "{written}"
        );
        assert_eq!((back.tag("Event"), back.turns().count()), (Some(text), 2));
        assert!(back.to_ccn().unwrap().contains("d6-e7!"));
    }
}

#[test]
fn side_lines_are_games_of_their_own() {
    let mut game = record(
        "[Result \"draw\"]\n1. R: d6-e7 G: n12-m11 (G: n11-m11 {or} (G: n10-m9) 2. R: d5-e5) 2. R: c5-e5",
    );
    game.add_alternative(1, "(c5-e7)").unwrap();
    let [first] = &game.alternatives(2)[..] else {
        panic!()
    };
    assert!(first.turns().map(|turn| turn.to_string()).eq([
        "1. R: d6-e7",
        "1. G: n11-m11",
        "2. R: d5-e5"
    ]));
    assert!(first.comments(2).eq(["or"]) && first.tag("Result").is_none());
    assert_eq!(
        first.alternatives(2)[0].turns().last().unwrap().to_string(),
        "1. G: n10-m9"
    );
    assert_eq!(
        record(&game.to_ccn().unwrap()).alternatives(1)[0]
            .turns()
            .count(),
        1
    );
}

#[test]
fn bad_arguments_are_named() {
    let mut game = record("d6-e7 n12-m11");
    let before = game.to_ccn().unwrap();
    let errors = [
        "pink".parse::<Colour>().map(drop),
        "[Red \"Ana\"]\nd6-e7\n\n[Red \"Bo\"]\nd7-e7"
            .parse::<Record>()
            .map(drop),
        "R: d6-".parse::<Record>().map(drop),
        game.set_tag("a]b", "x"),
        game.set_tag("Seats", "R=Q"),
        game.set_tag("CCN", "9"),
        game.set_comment(3, "late"),
        game.add_alternative(0, "d7-e7"),
        game.add_alternative(2, "d7-e7"),
        game.add_alternative(2, "hello"),
        game.add_conditional_line("d7-e8"),
    ];
    let line = |result: Result<(), sternhalma::Diagnostic>| {
        let error = result.unwrap_err();
        format!(
            "{}: {} ({})\n",
            error.code(),
            error.message(),
            error.help().unwrap_or_default()
        )
    };
    insta::assert_snapshot!(errors.map(line).concat());
    assert_eq!(game.to_ccn().unwrap(), before);
}
