//! `new`.

use crate::harness::*;
use insta::assert_snapshot;
use serde_json::json;

#[test]
fn a_new_game() {
    let dir = ScratchDir::new();
    let run = dir.run("new game.ccn --name Ana --name Bo --rules ruling-b --first green --tag 'Event=Winter ladder'");
    assert_snapshot!(format!("{run}{}", dir.read("game.ccn")));
}

#[test]
fn every_kind_of_seating() {
    let seatings = [
        "--players 3",
        "--players 4",
        "--players 6",
        "--teams",
        "--players 6 --teams",
        "--sets 2",
        "--sets 3",
        "--players 3 --sets 2",
        "--players 5 --rules seating=free",
        "--rules fifteen",
        "--rules diamond --players 3",
        "--rules diamond-15",
        "--rules yin-yang",
        "--rules capture --players 8",
        "--rules chaos --seed 7",
        "--seats 'B=NE K=SW' --name black=Ana",
    ];
    let seating = |options| {
        let record = run(&format!("new - {options}")).ok();
        assert!(pipe("legal", &record).ok().lines().count() > 1, "{options}");
        format!(
            "{options}\n    {}\n",
            record.lines().skip(1).collect::<Vec<_>>().join(" ")
        )
    };
    assert_snapshot!(seatings.map(seating).concat());
}

#[test]
fn five_are_refused_with_the_way_out() {
    run("new - --players 5")
        .exits(2, "race into an empty point")
        .exits(2, "seating=free");
}

#[test]
fn a_seed_repeats_the_toss_and_the_scatter() {
    let game = |seed| run(&format!("new - --rules chaos --first random --seed {seed}")).ok();
    assert_eq!(game(1), game(1));
    let games: Vec<String> = (0..12).map(game).collect();
    assert_ne!(games[0], games[1]);
    assert!(["R", "G"].iter().all(|colour| {
        games
            .iter()
            .any(|game| game.contains(&format!("[First \"{colour}\"]")))
    }));
}

#[test]
fn it_never_overwrites() {
    let dir = ScratchDir::with("game.ccn", "mine");
    dir.run("new game.ccn").exits(2, "exists already");
    assert_eq!(dir.read("game.ccn"), "mine");
}

#[test]
fn impossible_seatings_are_refused() {
    run("new - --teams --players 3").exits(2, "four or six players");
    run("new - --rules diamond --players 4").exits(2, "at most three");
    run("new - --players 3 --coords rhombus").exits(2, "names only the N and S points");
}

#[test]
fn play_goes_on_from_another_record() {
    for (file, turn) in [("ladder", 3), ("games/diamond", 20), ("games/capture", 0)] {
        let record = run(&format!(
            "new - --position fixtures/{file}.ccn --turn {turn}"
        ))
        .ok();
        let [new, old] = [
            pipe("legal", &record),
            run(&format!("legal fixtures/{file}.ccn --turn {turn}")),
        ];
        assert_eq!(new.ok(), old.ok(), "{record}");
    }
    assert_snapshot!(run(
        "new - --position fixtures/ladder.ccn --at 2R --rules fast --name green=Cy"
    ));
}

#[test]
fn what_a_position_cannot_hold_is_kept_or_told() {
    let three = "[Seats \"R=N Y=SE B=SW\"]\nR: d6-e7 Y: resign\n";
    let resumed = verdict(pipe("new - --position -", three).ok());
    assert_eq!(
        (&resumed["next"], &resumed["position"]),
        (&json!("B"), &verdict(three)["position"])
    );
    assert_eq!(resumed["places"][0]["colours"], json!(["Y"]));
    pipe(
        "new - --position -",
        format!("[Rules \"resigned=remove\"]\n{three}"),
    )
    .exits(2, "left the board");
    run("new - --position fixtures/games/capture.ccn --turn 2").exits(0, "count starts again");
    run("new - --position fixtures/games/fast.ccn").exits(2, "over there");
    pipe("new - --position -", "d6-e7 n12-l10").exits(1, "nothing-to-hop");
    run("new - --at 2R").exits(2, "--position FILE");
    run("new - --position missing.ccn").exits(2, "cannot be read");
}

#[test]
fn a_typed_position_seats_its_colours_and_may_start_at_any_round() {
    let dir = ScratchDir::new();
    let pieces = "O: e5 e6 e7 e8 e9 f5 f6 f7 f8 f9; B: l8 l9 l10 l11 l12 m9 m10 m11 m12 m13";
    dir.run(&format!("new game.ccn --position '{pieces}'")).ok();
    dir.run("move game.ccn '12. f5-g5'").ok();
    let record = dir.read("game.ccn");
    assert!(
        record.contains("O=NE B=SW") && record.ends_with("12. O: f5-g5\n"),
        "{record}"
    );
    assert!(replayed(record).codes.is_empty());
    dir.run("new short.ccn --position 'R: e5; G: m9'")
        .exits(2, "piece");
}

#[test]
fn a_position_from_mail_keeps_the_senders_as_players() {
    let record = run("new - --position fixtures/mail/top-posted.mbox").ok();
    assert!(record.contains("[Red \"Ana\"]\n[Green \"Bo\"]"), "{record}");
}

#[test]
fn names_choose_their_colours() {
    for (options, seats) in [
        ("--name blue=Sam --name yellow=Pat", "B=N Y=S"),
        ("--name green=Sam --name blue=Pat", "B=N G=S"),
        ("--players 3 --name green=Sam", "G=N Y=SE B=SW"),
        (
            "--sets 2 --name black=Sam --name white=Pat",
            "K=N O=NE W=S B=SW",
        ),
        ("--rules capture --name Sam --name white=Pat", "W G"),
    ] {
        let record = run(&format!("new - {options}")).ok();
        assert!(record.contains(&format!("[Seats \"{seats}\"]")), "{record}");
    }
    run("new - --seats 'R=N G=S' --name blue=Sam").exits(2, "no seat for");
    run("new - --sets 2 --name red=Sam --name orange=Pat").exits(2, "Red+Orange is one player");
}

#[test]
fn it_ends_with_a_command_that_runs_and_warns_only_of_a_block_that_can_happen() {
    for (options, can_block) in [
        ("", true),
        ("--rules ruling-a", false),
        ("--rules capture --coords index", false),
    ] {
        let dir = ScratchDir::new();
        let said = dir.run(&format!("new \"Sam's game\" {options}")).ok();
        assert_eq!(said.contains("can block a home"), can_block, "{said}");
        dir.run(
            said.lines()
                .last()
                .unwrap()
                .strip_prefix("  sternhalma ")
                .unwrap(),
        )
        .ok();
    }
}
