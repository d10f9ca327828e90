//! `publish --out-dir`. `tests/browser` uses the site as its readers do.

use super::file_names;
use crate::harness::*;

const PUBLISH: &str = "publish league.mbox --out-dir site";

fn league() -> ScratchDir {
    ScratchDir::with("league.mbox", text_of("fixtures/league.mbox"))
}

#[test]
fn every_page_is_linked_both_ways_and_holds_its_game() {
    let dir = league();
    assert_eq!(
        dir.run(PUBLISH).ok().replace('\\', "/"),
        "wrote site/index.html with 6 games\n"
    );
    let (index, mut pages) = (dir.read("site/index.html"), file_names(&dir, "site"));
    pages.retain(|page| page != "index.html");
    let games = verdicts(dir.read("league.mbox"));
    assert_eq!(pages.len(), games.len());
    for (name, game) in pages.iter().zip(games) {
        let page = dir.read(&format!("site/{name}"));
        assert!(
            index.contains(&format!("href=\"{name}\"")) && page.contains("href=\"index.html\"")
        );
        assert_eq!(game_state(&verdict(&page)), game_state(&game));
        assert_eq!(verdict(&page)["players"], game["players"]);
    }
}

#[test]
fn it_holds_no_address_and_no_words_from_the_mail() {
    let first =
        "[Phone \"SECRET\"]\n[Green \"bo@private.example\"]\n1. R: d6-e7 {SECRET}\n\nSECRET plans";
    let mailbox = mail("Ana", 1, 0, "With bo@private.example", first)
        + &mail(
            "Bo",
            2,
            1,
            "Re:",
            "1. G: n12-m11 (SECRET) (1. G: n10-m9 {SECRET})",
        )
        + &mail("Cy", 3, 0, "Broken", "1. R: d6-g9 SECRET").replace("From: Cy ", "From: ");
    let dir = ScratchDir::with("league.mbox", mailbox);
    dir.write("typed.ccn", "[Site \"cy@private.example\"]\nSECRET words\n1. R: d6-e7 {calm, says ana@private.example.}\n");
    dir.run("convert league.mbox --split --out-dir games").ok();
    for inputs in ["league.mbox", "games", "games league.mbox"] {
        dir.run(&format!("publish {inputs} typed.ccn --out-dir site"));
        let names = file_names(&dir, "site");
        assert_eq!(names.len(), 4);
        let all: String = names
            .iter()
            .map(|name| name.clone() + &dir.read(&format!("site/{name}")))
            .collect();
        for private in [
            "SECRET",
            "private",
            "example.org",
            "href=\"mailto",
            "league.mbox",
            "ThreadId",
        ] {
            assert!(!all.contains(private), "{inputs}: {private}");
        }
        assert!(all.contains("calm, says ana."));
    }
}

#[test]
fn a_second_run_replaces_only_its_own_files() {
    let dir = league();
    dir.write("site/week-1-table-1.HTML", "mine");
    dir.run(PUBLISH).ok();
    dir.write("site/copy.html", dir.read("site/Week-2-table-2.html"));
    dir.run("publish league.mbox --game 2 -o site/single.html")
        .ok();
    dir.run(&format!("{PUBLISH} --player Ana --status over"))
        .exits(0, "removed 4 pages");
    assert_eq!(
        file_names(&dir, "site"),
        [
            "Week-1-table-1-Ana-v-Bo.html",
            "Week-2-table-1.html",
            "copy.html",
            "index.html",
            "single.html",
            "week-1-table-1.HTML"
        ]
    );
    assert_eq!(dir.read("site/week-1-table-1.HTML"), "mine");
}

#[test]
fn a_run_that_fails_leaves_the_folder_as_it_was() {
    let dir = league();
    dir.run(PUBLISH).ok();
    let site = || (file_names(&dir, "site"), dir.read("site/index.html"));
    let before = site();
    dir.run(&format!("{PUBLISH} --player Nobody"))
        .exits(2, "there is no game to publish");
    dir.write("one.ccn", "R: d6-e7");
    dir.run("publish one.ccn legue.mbox --out-dir site")
        .exits(2, "legue.mbox");
    assert!(site() == before);
    dir.write("site/index.html", "<p>Our club</p>");
    dir.run(PUBLISH).exits(2, "would be lost");
    assert_eq!(dir.read("site/index.html"), "<p>Our club</p>");
}

#[test]
fn a_site_among_the_inputs_counts_no_game_twice() {
    let dir = league();
    dir.run("publish . --out-dir site").ok();
    let again = dir
        .run("publish . --out-dir site")
        .exits(0, "passed over 7 pages of a site");
    assert!(again.out.contains("with 6 games"), "{again}");
}

#[test]
fn an_invalid_game_is_listed_and_fails_the_run() {
    let dir = ScratchDir::with(
        "all.ccn",
        "[Event \"A\"]\nR: d6-g9\n[Event \"B\"]\n[Rules \"none such\"]\nR: d6-e7\n",
    );
    dir.run("publish all.ccn --out-dir site")
        .exits(1, "game 2 cannot be set up, so it has no page");
    assert!(dir.read("site/A.html").contains("The record has an error"));
    assert_eq!(
        dir.read("site/index.html")
            .matches("class=\"invalid\"")
            .count(),
        2
    );
}

#[test]
fn one_file_takes_the_first_of_several_games_and_names_the_option() {
    let dir = league();
    dir.write("games/a.ccn", "R: d6-e7");
    for inputs in ["league.mbox", "league.mbox games", "."] {
        dir.run(&format!("publish {inputs} -o page.html")).exits(
            0,
            "this is the first, and `--game N` chooses another; `--out-dir DIR` makes a site",
        );
        std::fs::remove_file(dir.path("page.html")).unwrap();
    }
    let chosen = dir.run("publish league.mbox --to-move Cy --format markdown");
    assert_eq!(
        (verdict(&chosen.out)["turns"].as_u64(), &*chosen.err),
        (Some(3), "")
    );
}
