//! `new`.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn a_new_game() {
    let desk = Desk::new();
    let run = desk.run("new game.ccn --name Ana --name Bo --rules ruling-b --first green --tag 'Event=Winter ladder'");
    assert_snapshot!(format!("{run}{}", desk.read("game.ccn")));
}

#[test]
fn every_kind_of_table() {
    let tables = [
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
    let table = |options| {
        let record = run(&format!("new - {options}")).ok();
        assert!(pipe("legal", &record).ok().lines().count() > 1, "{options}");
        format!(
            "{options}\n    {}\n",
            record.lines().skip(1).collect::<Vec<_>>().join(" ")
        )
    };
    assert_snapshot!(tables.map(table).concat());
}

#[test]
fn five_are_refused_with_the_way_out() {
    run("new - --players 5")
        .fails(2, "race into an empty point")
        .fails(2, "seating=free");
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
    let desk = Desk::with("game.ccn", "mine");
    desk.run("new game.ccn").fails(2, "exists already");
    assert_eq!(desk.read("game.ccn"), "mine");
}

#[test]
fn tables_that_cannot_be_laid() {
    run("new - --teams --players 3").fails(2, "four or six players");
    run("new - --rules diamond --players 4").fails(2, "at most three");
    run("new - --players 3 --coords rhombus").fails(2, "names only the N and S points");
}
