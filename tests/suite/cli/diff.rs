//! `diff`.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn a_game_won_earlier_under_ruling_a() {
    assert_snapshot!(run("diff fixtures/jammed.ccn standard ruling-a ruling-b"));
}

#[test]
fn a_move_that_becomes_illegal() {
    assert_snapshot!(run("diff fixtures/games/fast.ccn hop=short"));
}

#[test]
fn every_single_ruling() {
    assert_snapshot!(run("diff fixtures/jammed.ccn"));
}

#[test]
fn the_fewest_changes_that_make_a_record_legal() {
    assert_snapshot!(pipe(
        "diff",
        "R: d6-e7\nG: pass\nR: e7-f8\nG: pass\nR: b6-d6-h10\n"
    ));
}

#[test]
fn many_games_get_totals() {
    let games =
        ["jammed", "ladder", "games/ruling-b"].map(|name| text_of(&format!("fixtures/{name}.ccn")));
    assert_snapshot!(pipe("diff - ruling-a", games.join("\n")));
}

#[test]
fn unplayed_turns_are_no_error() {
    let run = run("diff --format json fixtures/jammed.ccn ruling-a");
    let [recorded, filled] = [0, 1].map(|index| run.json_lines()[0]["outcomes"][index].clone());
    assert_eq!(
        (run.status, &run.json_lines()[0]["same"]),
        (1, &false.into())
    );
    assert_eq!(
        (&recorded["turns"], &recorded["over"]),
        (&117.into(), &false.into())
    );
    assert_eq!(
        (&filled["valid"], &filled["turns"], &filled["unplayed"]),
        (&true.into(), &111.into(), &6.into())
    );
}

#[test]
fn the_result_is_not_held_against_other_rulesets() {
    let outcomes = run("diff --format json fixtures/games/ruling-a.ccn blocked=none").json_lines();
    assert_eq!(outcomes[0]["outcomes"][1]["valid"], true);
}

#[test]
fn the_same_outcome_exits_with_0() {
    assert!(
        run("diff fixtures/ladder.ccn standard fast")
            .ok()
            .contains("the outcome is the same")
    );
}

#[test]
fn a_wrong_result_is_no_difference_between_rulesets() {
    // With the seats given, they are not inferred again under each ruleset.
    let seats = quick_or_thorough("[Seats \"R=N G=S\"]\n", "");
    let run = pipe("diff", format!("{seats}[Result \"R\"]\nd6-e7\n")).exits(1, "wrong-result");
    assert!(
        run.out.contains("no single ruling changes the outcome"),
        "{run}"
    );
}

#[test]
fn rulesets_that_agree_at_first_are_followed_to_their_own_parting() {
    let said = run("diff fixtures/jammed.ccn unused-points=filled standard ruling-a").out;
    assert!(
        said.contains("They part at turn 29")
            && said.contains("`standard` and `ruling-a` part at turn 111"),
        "{said}"
    );
}

#[test]
fn a_folder_gets_totals_for_each_ruleset() {
    assert_snapshot!(run("diff fixtures/games blocked=none ruling-a hop=short"));
}

#[test]
fn many_games_fit_the_terminal() {
    let dir = ScratchDir::with("d/a.ccn", text_of("fixtures/jammed.ccn"));
    dir.write("d/b.ccn", text_of("fixtures/games/fast.ccn"));
    for columns in [30, 60] {
        let mut command = dir.command("diff d");
        command.env("COLUMNS", columns.to_string());
        let said = Run::of(command, b"").out;
        assert!(said.lines().all(|line| line.len() <= columns), "{said}");
        assert!(said.contains("winner"), "{said}");
    }
}

#[test]
fn json_names_each_change() {
    let line = "diff --format json fixtures/jammed.ccn standard fast ruling-a unused-points=filled";
    let outcomes = run(line).json_lines()[0]["outcomes"].clone();
    assert_eq!(
        [0, 1, 2, 3].map(|at| &outcomes[at]["change"]),
        ["same", "same", "winner", "illegal"]
    );
    assert_eq!(outcomes[3]["file"], "fixtures/jammed.ccn");
}
