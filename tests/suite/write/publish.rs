//! `publish`: the page as a file, and write-ups that read back. `tests/browser` drives the page.

use crate::harness::*;
use insta::assert_snapshot;
use serde_json::Value;

const ANNOTATED: &str = "[Event \"Winter ladder\"]\n[Red \"Ana\"]\n[Green \"Bo\"]\n
1. R: d6-e7 G: n12-m11
2. R: b6-f8? {too soon} (2. R: c7-e9 {calmer} G: n10-m9 (2. G: n13-m13!))
   G: p12-n12-l10 {a *fine* [b]reply[/b]}
   {Then a week went by.}
3. R: c7-e9
(if 3. G: n10-m9 4. R: d5-e5)
";

const MARKUPS: [&str; 2] = ["markdown", "bbcode"];

/// A game's tags, turns, marks, comments and lines, without the prose round them.
fn without_prose(text: &str) -> Vec<String> {
    let completed = pipe("fmt", text);
    assert!(
        completed.status == 0 && completed.err.is_empty(),
        "{text}\n{completed}"
    );
    let is_kept = |line: &&str| !line.trim_start().starts_with('{');
    completed
        .out
        .lines()
        .filter(is_kept)
        .map(str::to_owned)
        .collect()
}

/// What the page's script is given.
fn data(page: &str) -> Value {
    let (_, rest) = page.split_once("id=\"game\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn offered_turns(record: &str) -> Vec<String> {
    let data = data(&pipe("publish", record).ok());
    let moves = data["answer"]["moves"].as_array().unwrap().iter();
    moves
        .map(|turn| turn["text"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn write_ups() {
    let [markdown, bbcode] =
        MARKUPS.map(|markup| pipe(&format!("publish --format {markup}"), ANNOTATED).ok());
    assert_snapshot!(format!("{markdown}\n=====\n\n{bbcode}"));
}

#[test]
fn every_edition_reads_back_as_the_same_game() {
    let games = ["capture", "chaos", "diamond", "two-sets-each"];
    let games = games.map(|name| text_of(&format!("fixtures/games/{name}.ccn")));
    let opening = |game: &str| {
        let lines = game
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("[Result"));
        lines.take(20).collect()
    };
    let games = games.map(|game| quick_or_thorough(opening(&game), game));
    let index = pipe("convert --to ccn --to-coords index", ANNOTATED).ok();
    for record in games.iter().map(String::as_str).chain([ANNOTATED, &index]) {
        let wanted = without_prose(record);
        for format in ["markdown", "bbcode --labels --from red", "html"] {
            let text = pipe(&format!("publish --format {format}"), record).ok();
            assert_eq!(without_prose(&text), wanted, "{format}");
        }
    }
}

#[test]
fn no_name_or_comment_is_read_back_as_anything_else() {
    let texts = [
        "R: d5-e5",
        "x) G: n10-m9 (y",
        "so. If",
        "Game 2",
        "``` `a` ** _",
        "one\n\n``` two",
        "\\} G: n10-m9 \\{",
        "<b>[url=x]@all",
        "李明 😀",
    ];
    for text in texts {
        let name = text.replace('\n', " ");
        let record = format!(
            "[Event \"{name}\"]\n[Red \"{name}\"]\n\
             1. R: d6-e7! {{{text}}} (1. R: d6-e6 {{{text}}})\nG: n12-m11\n"
        );
        let wanted = without_prose(&record);
        for markup in MARKUPS {
            let post = pipe(&format!("publish --format {markup}"), &record).ok();
            assert_eq!(without_prose(&post), wanted, "{post}");
        }
    }
}

#[test]
fn no_comment_ends_its_block_of_bbcode() {
    let post = pipe("publish --format bbcode", "d6-e7 {[/CODE][img]x[/img]}").ok();
    assert!(
        post.contains("[code]\n1. R: d6-e7 {［/CODE][img]x[/img]}\n[/code]"),
        "{post}"
    );
}

#[test]
fn an_invalid_game_is_published_with_its_error() {
    let record = "1. R: d6-e7 G: n12-l10 2. R: c7-e9\n";
    let page = pipe("publish", record).exits(1, "nothing-to-hop").out;
    assert!(page.contains("The record has an error") && data(&page)["answer"].is_null());
    let post = pipe("publish --format md", record)
        .exits(1, "nothing-to-hop")
        .out;
    assert_eq!(replayed(post).state, replayed(record).state);
    assert_eq!(
        pipe("publish", "[Rules \"nonsense\"]")
            .exits(1, "unknown-rule")
            .out,
        ""
    );
}

#[test]
fn a_page_is_small_and_names_no_other_file() {
    let long = run("publish fixtures/games/six-in-teams.ccn").ok();
    assert!(data(&long)["last"].as_u64().unwrap() >= 150);
    let capture = pipe("publish", "[Rules \"capture fast\"]").ok();
    for page in [long, capture] {
        assert!(page.len() < 200_000, "{}", page.len());
        assert!(!page.contains("://") && !page.contains("src=") && !page.contains("@import"));
    }
}

#[test]
fn the_page_offers_the_legal_turns_and_no_others() {
    let nameless = "[Coords \"rhombus\"]\n[Position \"R: a1 b1 a2 c1 b2 a3 d1 c2 a6 a7; \
                    G: i9 h9 i8 g9 h8 i7 f9 g8 h7 i6\"]\n";
    for record in [
        ANNOTATED,
        "[Rules \"fast passing=free\"]\nd6-e7\n",
        nameless,
    ] {
        let action = |turn: &String| turn.split_once(": ").unwrap().1.to_owned();
        let mut actions: Vec<String> = offered_turns(record).iter().map(action).collect();
        let legal = pipe("legal", record).ok() + "resign";
        let mut legal: Vec<&str> = legal.lines().collect();
        actions.sort_unstable();
        legal.sort_unstable();
        assert_eq!(actions, legal);
    }
    assert!(data(&run("publish fixtures/games/diamond.ccn").ok())["answer"].is_null());
}

#[test]
fn a_turn_from_the_page_is_taken_as_a_reply() {
    let dir = ScratchDir::with("game.ccn", ANNOTATED);
    let turn = &offered_turns(ANNOTATED)[0];
    dir.pipe("move game.ccn --from -", turn).ok();
    assert!(
        dir.read("game.ccn")
            .contains(turn.strip_prefix("3. ").unwrap())
    );
}

#[test]
fn the_extension_chooses_and_a_later_edition_replaces_an_earlier() {
    let dir = ScratchDir::with("game.ccn", text_of("fixtures/ladder.ccn"));
    for turn in ["d5-e5", "n13-m13"] {
        dir.run(&format!("move game.ccn {turn}")).ok();
        for (file, start) in [
            ("a.html", "<!DOCTYPE"),
            ("a.md", "## "),
            ("a.bbcode", "[b]"),
        ] {
            dir.run(&format!("publish game.ccn -o {file}")).ok();
            assert!(dir.read(file).starts_with(start) && dir.read(file).contains(turn));
        }
    }
    dir.write("other.ccn", "d5-e5 n10-m10");
    dir.run("publish other.ccn -o a.md")
        .exits(2, "a.md holds a game");
    dir.run("publish game.ccn -o a.pdf")
        .exits(2, "use .html, .md or .bbcode");
}

#[test]
fn a_review_has_a_figure_for_every_position_of_a_race() {
    let reviewed = |record: &str| pipe("publish --review --effort quick", record);
    let chart = &data(&reviewed("[Rules \"diamond\"]\nR: d4-e5\n").ok())["chart"];
    let sides = chart["toGo"].as_array().unwrap();
    assert!(sides.len() == 2 && sides.iter().all(|side| side.as_array().unwrap().len() == 2));
    let capture = reviewed("[Rules \"capture\"]").exits(0, "no race");
    assert!(data(&capture.out)["chart"].is_null());
}

#[test]
fn a_mail_s_subject_names_the_players_unless_they_could_be_read_as_play() {
    let address = |tags: &str| {
        let page = pipe("publish", format!("{tags}\nd6-e7")).ok();
        let (_, rest) = page.split_once("href=\"mailto:?subject=").unwrap();
        let subject = rest.split_once('&').unwrap().0;
        subject.replace("%20", " ").replace("%2C", ",")
    };
    for (tags, subject) in [
        ("", "Red v Green, Chinese checkers"),
        (r#"[Red "Ana"] [Green "Bo"]"#, "Ana v Bo, Chinese checkers"),
        (r#"[Red "Ana"] [Event "Cup 2"]"#, "Ana v Green, Cup 2"),
        (
            r#"[Red "Ana"] [Event "n10-m9"]"#,
            "Ana v Green, Chinese checkers",
        ),
        (r#"[Red "n10 to m9"]"#, "Red v Green, Chinese checkers"),
        (r#"[Red "G: resign"]"#, "Red v Green, Chinese checkers"),
        (
            r#"[Red "[Rules \"fast\"]"]"#,
            "Red v Green, Chinese checkers",
        ),
    ] {
        assert_eq!(address(tags), subject, "{tags}");
    }
    run("publish fixtures/ladder.ccn --reply-to Ana").exits(2, "only the address");
    run("show fixtures/ladder.ccn --reply-to ana@example.org").exits(2, "is for a page");
}
