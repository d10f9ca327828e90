//! Many games and many files.

use crate::harness::*;

/// Several batches of games, every seventh of them invalid.
fn archive(games: usize) -> String {
    let good = text_of("fixtures/games/standard.ccn");
    (1..=games)
        .map(|game| {
            if game % 7 == 0 {
                good.replace("10. R:", "10. G:")
            } else {
                good.clone()
            }
        })
        .collect()
}

#[test]
fn output_is_the_same_for_any_number_of_jobs() {
    let desk = Desk::with("archive.ccn", archive(700));
    for format in ["human", "json"] {
        let [one, two, five] = [1, 2, 5].map(|jobs| {
            desk.run(&format!(
                "check --format {format} --jobs {jobs} archive.ccn"
            ))
            .to_string()
        });
        assert!(one == two && one == five);
    }
}

#[test]
fn games_keep_their_numbers_and_lines_across_batches() {
    let (games, lines) = (
        verdicts(archive(1400)),
        text_of("fixtures/games/standard.ccn").lines().count() as u64,
    );
    let first = games[6]["diagnostics"][0]["line"].as_u64().unwrap();
    assert_eq!(games.len(), 1400);
    for (number, game) in (1..).zip(&games) {
        assert_eq!(game["game"], number);
        assert_eq!(
            game["diagnostics"][0]["line"].as_u64(),
            (number % 7 == 0).then(|| first + (number - 7) * lines)
        );
    }
}

#[test]
fn yaml_json_and_untagged_games_stream_too() {
    let game = "1. R: d6-e7 G: n12-m11 {a comment that fills the file}\n";
    let [yaml, json] = ["yaml", "json"].map(|to| pipe(&format!("convert --to {to}"), game).ok());
    for one in [game.to_owned(), format!("---\n{yaml}"), json] {
        assert!(
            pipe("check --format short", one.repeat(25_000))
                .ok()
                .ends_with("25000 games: 25000 valid, 0 invalid\n")
        );
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let run = run("check --format short fixtures/ladder.ccn missing.ccn fixtures/opening.ccn");
    assert!(
        run.fails(2, "missing.ccn: error[unreadable-file]")
            .out
            .ends_with("2 games: 2 valid, 0 invalid\n")
    );
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_not_followed() {
    let desk = Desk::with("games/inner/a.ccn", "d6-e7\n");
    std::os::unix::fs::symlink("..", desk.path("games/inner/up")).unwrap();
    assert_eq!(
        desk.run("check --format json games")
            .fails(0, "links back")
            .objects()
            .len(),
        1
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::with("archive.ccn", text_of("fixtures/ladder.ccn").repeat(5000));
    for command in ["check", "convert --to yaml", "fmt"] {
        let run = desk.shell(&format!("sternhalma {command} archive.ccn | head -n 1"));
        assert_eq!((run.out.lines().count(), &*run.err), (1, ""), "{command}");
    }
}
