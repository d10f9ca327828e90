//! Selecting games.

use super::field_of_each;
use crate::harness::*;
use serde_json::{Value, json};

fn of_the_league(filters: &str) -> Value {
    let line = format!("list fixtures/league.mbox --format json {filters}");
    field_of_each(&run(&line), "game")
}

fn selected(filters: &str, games: &[&str]) -> Value {
    let games = games.iter().map(|game| format!("[CCN \"1\"]\n{game}\n"));
    let line = format!("list --format json {filters}");
    field_of_each(&pipe(&line, games.collect::<String>()), "game")
}

#[test]
fn each_filter_selects_its_games() {
    for (filters, games) in [
        ("--player ANA", &[1, 3, 5][..]),
        ("--player ana --player cy", &[5]),
        ("--winner ana", &[1, 3]),
        ("--winner green", &[2, 3]),
        ("--winner R", &[1, 6]),
        ("--to-move cY", &[4]),
        ("--tag rules=fast", &[5]),
        ("--status playing", &[4, 5]),
        ("--status over,invalid", &[1, 2, 3, 6]),
        ("--turns 4..5", &[1, 2, 5, 6]),
        ("--turns ..3", &[3, 4]),
        ("--turns 5..", &[2]),
        ("--turns 5", &[2]),
        ("--idle 9 --now 2026-01-31T13:00:00Z", &[4, 5]),
        ("--idle 9 --now 2026-01-31T12:59:59Z", &[4]),
        ("--unique", &[1, 2, 3, 4, 5]),
        ("--unique --player di", &[2, 3, 6]),
    ] {
        assert_eq!(of_the_league(filters), json!(games), "{filters}");
    }
}

#[test]
fn stats_and_convert_take_the_same_filters() {
    let filters = "fixtures/league.mbox --winner Ana";
    let stats = run(&format!("stats --format json {filters}"));
    assert_eq!(field_of_each(&stats, "games"), json!([2, 1, 1]));
    let records = run(&format!("convert --to ccn {filters}")).ok();
    assert_eq!(verdicts(records).len(), 2);
}

#[test]
fn a_name_comes_before_a_colour() {
    let games = [
        "[Red \"Green\"]\n1. R: d6-e7 G: resign",
        "[Red \"Green\"]\n1. R: resign",
    ];
    assert_eq!(selected("--winner green", &games), json!([1]));
    assert_eq!(selected("--winner G", &games), json!([2]));
}

#[test]
fn a_draw_and_an_invalid_game_have_no_winner() {
    let games = [
        "[Result \"draw\"]\n1. R: d6-e7",
        "1. R: d6-e7 G: resign 2. R: e7-f8",
    ];
    assert_eq!(selected("--winner red", &games), json!([]));
}

#[test]
fn a_position_is_reached_in_any_order_and_naming() {
    let dir = ScratchDir::with("goal.ccn", "1. R: d6-e7 G: n12-m11 2. R: d5-e5");
    dir.write(
        "games/1.ccn",
        "1. R: d5-e5 G: n12-m11 2. R: d6-e7 G: m11-l11",
    );
    dir.write("games/2.ccn", "1. R: d6-e7 G: n12-m11 2. R: d5-e6");
    dir.run("convert goal.ccn --to yaml --to-coords rows -o games/3.yaml")
        .ok();
    assert_eq!(
        field_of_each(
            &dir.run("list games --reaches goal.ccn --format json"),
            "file"
        ),
        json!(["1.ccn", "3.yaml"].map(|name| std::path::Path::new("games").join(name)))
    );
    dir.write("goal.ccn", "1. R: d6-g9");
    dir.run("list games --reaches goal.ccn")
        .exits(2, "goal.ccn is invalid");
    run("list fixtures/games --reaches fixtures/league.mbox").exits(2, "holds several games");
    run("list --reaches -").exits(2, "standard input cannot hold both");
}

#[test]
fn a_game_is_the_same_however_it_is_written() {
    let opening = "1. R: c5-e5 G: n10-m10 2. R: e5-e4 G: n11-m11 3. R: a5-c5-e5-e3";
    let rows = pipe("convert --to ccn --to-coords rows", opening).ok();
    let games = [
        opening,
        "[Red \"Ana\"]\n[Seats \"G=S R=N\"]\nc5-e5 {hm} n10-m10 e5-e4 n11-m11 a5-e3",
        rows.trim_start_matches("[CCN \"1\"]"),
        &format!("[Rules \"standard\"]\n{opening}"),
        &format!("[Rules \"fast\"]\n{opening}"),
        &format!("{opening} G: resign"),
        &format!("{opening} R: resign"),
    ];
    assert_eq!(selected("--unique", &games), json!([2, 5, 6, 7]));
}

const ANA_V_BO: &str = "[Red \"Ana\"]\n[Green \"Bo\"]\n";

#[test]
fn of_two_copies_the_fuller_is_kept() {
    let opening = format!("{ANA_V_BO}1. R: d6-e7 G: n12-m11");
    let longer = format!("{opening} 2. R: b6-f8");
    let [won, lost] =
        ["R", "G"].map(|by| format!("[Result \"{by}\"]\n[Termination \"time\"]\n{opening}"));
    let in_round = |round, game: &str| format!("[Round \"{round}\"]\n{game}");
    for (games, kept) in [
        ([&opening, &won], json!([2])),
        ([&won, &opening], json!([1])),
        ([&opening, &longer], json!([2])),
        ([&longer, &opening], json!([1])),
        ([&opening, &in_round(1, &longer)], json!([2])),
        // These are other games: by their results, their rounds or their players.
        ([&won, &lost], json!([1, 2])),
        ([&won, &longer], json!([1, 2])),
        (
            [&in_round(2, &opening), &in_round(1, &longer)],
            json!([1, 2]),
        ),
        ([&opening, &longer.replace("Bo", "Cy")], json!([1, 2])),
        ([&opening, &format!("{opening} 2. R: b6-g9")], json!([1, 2])),
    ] {
        assert_eq!(
            selected("--unique", &games.map(String::as_str)),
            kept,
            "{games:?}"
        );
    }
}

#[test]
fn forfeits_of_different_players_are_different_games() {
    let forfeit = |turns| format!("{ANA_V_BO}[Result \"R\"]\n[Termination \"forfeit\"]\n{turns}");
    for (turns, kept) in [
        ("", json!([1, 2, 3])),
        ("d6-e7", json!([1, 2])),
        ("d6-e7 n12-m11", json!([1, 2])),
    ] {
        let games = [
            forfeit(turns),
            forfeit(turns).replace("Bo", "Cy"),
            forfeit(turns),
        ];
        assert_eq!(
            selected("--unique", &games.each_ref().map(String::as_str)),
            kept,
            "{turns}"
        );
    }
}

#[test]
fn the_same_end_by_another_way_is_another_game() {
    let games = [
        "1. R: d6-e7 G: n12-m11 2. R: d5-e5",
        "1. R: d5-e5 G: n12-m11 2. R: d6-e7",
    ];
    assert_eq!(selected("--unique=mirror", &games), json!([1, 2]));
}

#[test]
fn captures_with_the_same_ends_are_told_apart() {
    let table = "[Rules \"capture\"]\n[Seats \"R G\"]\n[Position \"X: g7 g8 h7 h9 i8 e5 e6\"]";
    let games = ["g7-g9-i9", "g7-i7-i9"].map(|path| format!("{table}\nR: {path}"));
    let games = games.each_ref().map(String::as_str);
    assert_eq!(selected("--unique --turns 1", &games), json!([1, 2]));
}

#[test]
fn an_invalid_game_hides_no_other() {
    let games = ["R: d6-e7 G: n12-k9", "R: d6-e7", "R: d6-e7 G: n12-j8"];
    let twice = [games, games].concat();
    assert_eq!(selected("--unique", &twice), json!([1, 2, 3]));
    assert_eq!(selected("--unique", &["R: d6-", "R: d7-"]), json!([1, 2]));
}

#[test]
fn turned_and_mirrored_games() {
    let games = [
        "1. R: d6-e7 G: n12-m11 2. R: d5-e5",
        // Mirrored, and then upside down in other colours and in the same.
        "1. R: d7-e7 G: n11-m11 2. R: d8-e9",
        "1. G: n12-m11 R: d6-e7 2. G: n13-m13",
        "[Seats \"R=S G=N\"]\n1. R: n12-m11 G: d6-e7 2. R: n13-m13",
        // Turned by a sixth.
        "[Seats \"O=NE B=SW\"]\n1. O: f11-g11 B: l7-k7 2. O: e10-e9",
        // Mirrored only in part.
        "1. R: d7-e7 G: n12-m11 2. R: d8-e9",
    ];
    assert_eq!(
        selected("--status playing", &games),
        json!([1, 2, 3, 4, 5, 6])
    );
    assert_eq!(selected("--unique", &games), json!([1, 2, 3, 4, 5, 6]));
    assert_eq!(selected("--unique=mirror", &games), json!([1, 6]));
}

#[test]
fn every_kind_of_game_is_found_again() {
    for unique in ["--unique", "--unique=mirror"] {
        let line = format!("list --format json {unique} fixtures/games fixtures/games");
        let games = files("fixtures/games").len();
        let run = run(&line).exits(0, &format!("dropped {games} repeated games"));
        assert_eq!(run.json_lines().len(), games);
    }
}

#[test]
fn what_a_filter_cannot_judge_is_counted() {
    pipe("list --winner red", "R: d6-g9").exits(0, "passed over 1 invalid game");
    pipe("list --idle 3", "R: d6-e7").exits(0, "1 unfinished game with no dated message");
    pipe("list --player ana", "[Red \"Ana Silva\"]\nd6-e7").exits(0, "such as `Ana Silva`");
}

#[test]
fn bad_filters_say_what_is_wanted() {
    for (filter, words) in [
        ("--turns 9..3", "the smaller number comes first"),
        ("--turns 3-9", "such as 20..60"),
        ("--tag Event", "name and its value"),
        ("--now 31.1.2026", "such as 2026-03-01"),
    ] {
        run(&format!("list {filter}")).exits(2, words);
    }
}
