//! `stats`.

use super::field_of_each;
use crate::harness::*;
use insta::assert_snapshot;
use serde_json::{Value, json};

/// Each row as its key, wins, draws, losses and points.
fn scores(by: &str, games: &str) -> Value {
    let rows = pipe(&format!("stats --format json --by {by}"), games).json_lines();
    let fields = ["key", "wins", "draws", "losses", "points"];
    let score = |row: &Value| json!(fields.map(|field| &row[field]));
    rows.iter().map(score).collect()
}

const THREE: &str = "[Red \"A\"]\n[Yellow \"B\"]\n[Blue \"C\"]\n[Seats \"R=N Y=SE B=SW\"]\n";

#[test]
fn in_each_format() {
    let stats = |format| run(&format!("stats fixtures/league.mbox --format {format}")).to_string();
    let formats = ["table", "csv", "json", "markdown", "bbcode"];
    assert_snapshot!(formats.map(stats).join("\n"));
}

#[test]
fn a_side_scores_for_each_rival_below_it_and_half_for_a_tie() {
    assert_eq!(
        scores("player", &format!("{THREE}R: resign Y: resign")),
        json!([
            ["C", 1, 0, 0, 2.0],
            ["B", 0, 0, 1, 1.0],
            ["A", 0, 0, 1, 0.0]
        ])
    );
    assert_eq!(
        scores("player", &format!("{THREE}[Result \"draw\"]\nR: resign")),
        json!([
            ["B", 0, 1, 0, 1.5],
            ["C", 0, 1, 0, 1.5],
            ["A", 0, 0, 1, 0.0]
        ])
    );
}

#[test]
fn sides_that_are_left_with_no_place_tie() {
    let game = format!("{THREE}[Result \"Y\"]\n[Termination \"time\"]\nR: d6-e7");
    assert_eq!(
        scores("player", &game),
        json!([
            ["B", 1, 0, 0, 2.0],
            ["A", 0, 0, 1, 0.5],
            ["C", 0, 0, 1, 0.5]
        ])
    );
}

#[test]
fn a_team_is_one_rival_and_each_member_has_its_score() {
    let teams = |names: [&str; 4]| {
        let tags = ["Red", "Green", "Orange", "Blue"].into_iter().zip(names);
        let tags: String = tags
            .map(|(tag, name)| format!("[{tag} \"{name}\"]\n"))
            .collect();
        tags + "[Seats \"R=N O=NE G=S B=SW\"]\n[Teams \"R+G O+B\"]\nR: d6-e7 O: resign"
    };
    assert_eq!(
        scores("player", &teams(["A", "B", "C", "C"])),
        json!([
            ["A", 1, 0, 0, 1.0],
            ["B", 1, 0, 0, 1.0],
            ["C", 0, 0, 1, 0.0]
        ])
    );
}

#[test]
fn seats_follow_the_order_of_play_and_not_the_colours() {
    let games = "1. R: d6-e7 G: resign\n[CCN \"1\"]\n1. G: n12-m11 R: resign\n";
    assert_eq!(
        scores("seat", games),
        json!([["1", 2, 0, 0, 2.0], ["2", 0, 0, 2, 0.0]])
    );
}

#[test]
fn openings_and_rules_have_the_first_movers_results() {
    let games = "1. R: d6-e7 G: resign\n\
        [Coords \"rows\"]\n1. R: d2-e7 R: resign\n\
        [Rules \"fast\"]\n1. R: c5-e5 G: resign\n";
    assert_eq!(
        scores("opening", games),
        json!([["d6-e7", 1, 0, 1, 1.0], ["c5-e5", 1, 0, 0, 1.0]])
    );
    assert_eq!(
        scores("rules", games),
        json!([["standard", 1, 0, 1, 1.0], ["hop=long", 1, 0, 0, 1.0]])
    );
}

#[test]
fn games_with_no_result_are_counted_apart() {
    let games = [
        "[Red \"Ana\"]\nR: d6-e7 G: resign",
        "[Red \"ANA\"]\nR: d6-e7",
        "[Red \"Ana\"]\n[Termination \"abandoned\"]\nR: d6-e7",
        "[Red \"Ana\"]\nR: d6-g9",
        "[Red \"Ana\"]\n[Rules \"none such\"]\nR: d6-e7",
    ];
    let run = pipe("stats --format json", games.join("\n"))
        .exits(1, "5 games: 1 scored, 1 unfinished, 1 abandoned, 2 invalid");
    assert_eq!(
        field_of_each(&run, "key"),
        json!(["Ana", "Green (unnamed)"])
    );
    let ana = &run.json_lines()[0];
    assert_eq!(
        json!(["games", "mean_turns", "unfinished", "invalid"].map(|field| &ana[field])),
        json!([1, 2.0, 2, 2])
    );
}

#[test]
fn a_name_stays_text_on_a_forum() {
    let game = "[Red \"*A*|<b>[/code]\"]\nR: d6-e7 G: resign";
    let markdown = pipe("stats --format markdown", game).ok();
    assert!(
        markdown.contains(r"| \*A\*\|&lt;b>\[/code\] |"),
        "{markdown}"
    );
    let bbcode = pipe("stats --format bbcode", game).ok();
    assert_eq!(bbcode.matches("[/code]").count(), 1);
}

/// Games of two, each given as its winner and its loser.
fn wins(pairs: &[(&str, &str)]) -> String {
    let game = |(winner, loser): &(&str, &str)| {
        format!("[Red \"{winner}\"]\n[Green \"{loser}\"]\nR: d6-e7 G: resign\n")
    };
    pairs.iter().map(game).collect()
}

fn order(games: &str) -> Value {
    field_of_each(&pipe("stats --format json", games), "key")
}

#[test]
fn a_tie_goes_by_the_games_between_those_tied_before_wins() {
    let draw = |rival| format!("[Red \"Z\"]\n[Green \"{rival}\"]\n[Result \"draw\"]\nR: d6-e7\n");
    let games = wins(&[("Z", "A"), ("A", "M"), ("A", "N")]) + &draw("M") + &draw("N");
    assert_eq!(order(&games), json!(["Z", "A", "M", "N"]));
    // With no game between them, wins decide.
    let games = wins(&[("A", "M")]) + &draw("M") + &draw("N");
    assert_eq!(
        order(&games.replace('A', "ZZ")),
        json!(["ZZ", "Z", "M", "N"])
    );
}

#[test]
fn those_who_are_tied_again_go_by_their_own_games() {
    // All four have 2 points. Among them D and C have 2, and D beat C; B and A have 1, and B beat A.
    let among = [
        ("D", "C"),
        ("D", "B"),
        ("C", "B"),
        ("C", "A"),
        ("B", "A"),
        ("A", "D"),
    ];
    let games = wins(&among) + &wins(&[("A", "X"), ("B", "X")]);
    assert_eq!(order(&games), json!(["D", "C", "B", "A", "X"]));
}

#[test]
fn a_forfeit_with_no_winner_is_a_loss_for_every_side() {
    let dir = ScratchDir::with("g.ccn", format!("{THREE}R: d6-e7 B: resign\n"));
    dir.run("end g.ccn --by time")
        .exits(2, "a result is required");
    dir.run("end g.ccn --draw --by forfeit")
        .exits(2, "a forfeit gives no draw");
    let said = dir.run("end g.ccn --by forfeit").ok();
    assert!(
        said.starts_with("declared [Termination \"forfeit\"]\nevery side forfeits in round 1"),
        "{said}"
    );
    let as_yaml = dir.run("convert g.ccn --to yaml").ok();
    assert_eq!(
        scores("player", &as_yaml),
        json!([
            ["A", 0, 0, 1, 0.0],
            ["B", 0, 0, 1, 0.0],
            ["C", 0, 0, 1, 0.0]
        ])
    );
    assert!(
        dir.run("list g.ccn --format csv")
            .ok()
            .contains(",over,,,,,forfeit,")
    );
    dir.run("undo g.ccn").ok();
    dir.run("end g.ccn --winner Y --by forfeit").ok();
    assert_eq!(
        scores("player", &dir.read("g.ccn"))[0],
        json!(["B", 1, 0, 0, 2.0])
    );
}

#[test]
fn the_crosstable_in_each_format() {
    let cross = |format| {
        run(&format!(
            "stats fixtures/league.mbox --cross --format {format}"
        ))
        .out
    };
    let formats = ["table", "csv", "json", "markdown", "bbcode"];
    assert_snapshot!(formats.map(cross).join("\n"));
}

#[test]
fn a_crosstable_adds_up_each_pair_of_rivals() {
    let games = format!("{THREE}R: resign Y: resign\n") + &wins(&[("A", "C"), ("A", "C")]);
    assert_eq!(
        pipe("stats --cross --format csv", games).ok(),
        "key,A,C,B,points\nA,,2.0,0.0,2.0\nC,1.0,,1.0,2.0\nB,1.0,0.0,,1.0\n"
    );
    run("stats fixtures/league.mbox --cross --by seat").exits(2, "leave out `--by`");
    let crowd: String = (0..101)
        .map(|at| wins(&[(&format!("W{at}"), &format!("L{at}"))]))
        .collect();
    pipe("stats --cross", crowd).exits(2, "takes 200 players, and these games have 202");
}
