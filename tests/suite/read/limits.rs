//! Input at the limits is read, and input past them is refused by name.

use crate::harness::*;
use std::io::{Read, repeat};

#[track_caller]
fn first_code(input: impl AsRef<[u8]>) -> String {
    codes(&verdicts(input)[0])
        .first()
        .copied()
        .unwrap_or("none")
        .to_owned()
}

#[test]
fn input_with_no_game() {
    for input in [
        "",
        "\n\n",
        "Hello\n",
        "\u{feff}",
        "From: a@example.org\nSubject: Lunch\n\nAt noon?\n",
    ] {
        assert_eq!(first_code(input), "no-game", "{input:?}");
    }
}

#[test]
fn binary_data() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..10_000).map(|_| random.u8(..)).collect();
    for input in [&noise[..], &[0; 100], b"PK\x03\x04word", b"%PDF-1.7"] {
        assert_eq!(first_code(input), "not-text");
    }
}

#[test]
fn endless_input_with_no_line_end() {
    let records: Vec<_> = sternhalma::Reader::new(b"turns:\n# ".chain(repeat(b'a'))).collect();
    assert_eq!(records.len(), 1);
    assert_eq!(
        records[0].as_ref().unwrap().replay().diagnostics()[0].code(),
        "too-large"
    );
}

#[test]
fn very_many_turns_on_one_line() {
    let turns = quick_or_thorough(2000, 100_000);
    let game = "R: d6-e7 G: n12-m11 R: e7-d6 G: m11-n12 ".repeat(turns / 4);
    assert_eq!(verdict(&game)["turns"], turns);
    let location = format!("<stdin>:1:{}", 10 * turns + 4);
    let report = pipe("check", game + "R: d6-f8").exits(1, &location);
    assert!(report.err.len() < 3000);
}

#[test]
fn deeply_nested_quotes() {
    let nested = |depth| {
        [
            format!("{} d6-e7\nn12-m11\n", ">".repeat(depth)),
            format!(
                "{}d6-e7{}\nn12-m11\n",
                "[quote]".repeat(depth),
                "[/quote]".repeat(depth)
            ),
            format!(
                "<html>{}d6-e7{}<p>n12-m11",
                "<blockquote>".repeat(depth),
                "</blockquote>".repeat(depth)
            ),
        ]
    };
    nested(quick_or_thorough(100, 1000))
        .iter()
        .for_each(|input| assert_eq!(verdict(input)["turns"], 2));
    nested(10_001)
        .iter()
        .for_each(|input| assert_eq!(first_code(input), "too-deep"));
}

#[test]
fn very_many_unclosed_brackets() {
    for (unit, code) in [
        ("[", "no-game"),
        ("{", "unclosed-comment"),
        ("{\n", "unclosed-comment"),
        ("[quote]\n", "too-deep"),
        ("[Event \"\n", "broken-tag"),
    ] {
        let enough = if code == "too-deep" { 10_001 } else { 1000 };
        let text = unit.repeat(quick_or_thorough(enough, 100_000));
        assert_eq!(first_code(text), code, "{unit}");
    }
}

#[test]
fn deeply_nested_yaml_and_mime() {
    assert_eq!(
        first_code(format!("turns: {}", "[".repeat(40_000))),
        "too-deep"
    );
    assert_eq!(
        first_code(format!("{{\"turns\": {}", "[".repeat(40_000))),
        "too-deep"
    );
    let forwarded = |depth| {
        "From: a@example.org\nContent-Type: message/rfc822\n\n".repeat(depth)
            + "From: a@example.org\nSubject: Game\n\nd6-e7\n"
    };
    assert_eq!(verdict(forwarded(100))["turns"], 1);
    assert_eq!(first_code(forwarded(50_000)), "too-deep");
}

#[test]
fn aliases_that_multiply() {
    let levels: String = (1..30)
        .map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1))
        .collect();
    assert_eq!(
        first_code(format!("turns: []\na0: &a0 [word]\n{levels}")),
        "too-large"
    );
}

#[test]
fn reports_are_capped_and_counted() {
    let errors = quick_or_thorough(250, 100_000);
    let one_game = pipe("check --format short", "R: d6-\n".repeat(errors))
        .exits(1, &format!("not shown: {} more errors", errors - 100));
    let games = quick_or_thorough(210, 5000);
    let many_games = pipe(
        "check --quiet --format short",
        "1. R: d6-f8\n".repeat(games),
    )
    .exits(1, &format!("{} more errors not shown", games - 200));
    assert!(one_game.err.lines().count() < 210 && many_games.err.lines().count() < 210);
}

#[test]
fn html_of_any_breadth_and_depth() {
    let count = quick_or_thorough(600, 3000);
    let attributes: String = (0..count).map(|number| format!(" a{number}")).collect();
    for page in [
        format!("<p{attributes}>"),
        "<ul><li>a".repeat(count),
        "<p><font size=2>a".repeat(count),
        "<div></span>".repeat(2 * count),
    ] {
        assert_eq!(verdict(format!("<html>{page}<p>d6-e7"))["turns"], 1);
    }
}

#[test]
fn lines_that_almost_make_a_command_or_yaml() {
    for start in [
        r"chinesecheckers\nmove\n".repeat(quick_or_thorough(500, 12_000)),
        "ccn: 1\n".repeat(quick_or_thorough(200, 1999)),
    ] {
        let prose = "Some prose.\n".repeat(quick_or_thorough(200, 5000));
        let text = format!("{start}\n{prose}\n1. R: d6-e7\n");
        assert_eq!(verdict(text)["turns"], 1);
    }
}

#[test]
fn a_tag_with_very_many_words() {
    for (tag, word, code) in [
        ("Rules", "fast ", "none"),
        ("Seats", "R=N ", "bad-seating"),
        ("Sets", "R+G ", "bad-seating"),
    ] {
        assert_eq!(
            first_code(format!(
                "[{tag} \"{}\"]\nd6-e7",
                word.repeat(quick_or_thorough(2000, 100_000))
            )),
            code
        );
    }
}

#[test]
fn a_zip_file_gets_the_help_to_unzip_it() {
    pipe("check", b"PK\x03\x04chat").exits(1, "unzip it");
}

#[test]
fn a_conditional_line_that_is_too_long_to_follow() {
    let chat = |rounds| {
        let line = "n12-m11 e7-d6 m11-n12 d6-e7 ".repeat(rounds);
        format!("[09:00] Ana: d6-e7 (if {line})\n[09:01] Bo: n12-m11\n")
    };
    assert_eq!(replayed(chat(50)).turns, 3);
    assert!(replayed(chat(51)).codes.contains(&"too-large"));
}

#[test]
fn a_game_that_is_too_long_to_publish() {
    if !is_thorough() {
        return;
    }
    let game = "d6-e7\nn12-m11\ne7-d6\nm11-n12\n".repeat(25_001);
    assert!(pipe("publish", game).exits(1, "too-large").out.is_empty());
}

#[test]
fn very_many_moves_among_words() {
    if is_thorough() {
        let talk = |times| {
            mail(
                "Ana",
                1,
                0,
                "Game",
                &format!("d6-e7\n{}", "see k5-k6 ".repeat(times)),
            )
        };
        assert_eq!(
            [50_000, 100_001].map(|times| first_code(talk(times))),
            ["none", "too-large"]
        );
    }
}
