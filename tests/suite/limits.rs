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
fn a_hundred_thousand_turns_on_one_line() {
    let game = "R: d6-e7 G: n12-m11 R: e7-d6 G: m11-n12 ".repeat(25_000);
    assert_eq!(verdict(&game)["turns"], 100_000);
    let report = pipe("check", game + "R: d6-f8").fails(1, "<stdin>:1:1000004");
    assert!(report.err.len() < 3000);
}

#[test]
fn quotes_a_thousand_deep() {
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
    nested(1000)
        .iter()
        .for_each(|input| assert_eq!(verdict(input)["turns"], 2));
    nested(10_001)
        .iter()
        .for_each(|input| assert_eq!(first_code(input), "too-deep"));
}

#[test]
fn unclosed_brackets_by_the_hundred_thousand() {
    for (unit, code) in [
        ("[", "no-game"),
        ("{", "unclosed-comment"),
        ("{\n", "unclosed-comment"),
        ("[quote]\n", "too-deep"),
        ("[Event \"\n", "broken-tag"),
    ] {
        assert_eq!(first_code(unit.repeat(100_000)), code, "{unit}");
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
    let one_game = pipe("check --format short", "R: d6-\n".repeat(100_000))
        .fails(1, "not shown: 99900 more errors");
    let many_games = pipe("check --quiet --format short", "1. R: d6-f8\n".repeat(5000))
        .fails(1, "4800 more errors not shown");
    assert!(one_game.err.lines().count() < 210 && many_games.err.lines().count() < 210);
}

#[test]
fn html_of_any_breadth_and_depth() {
    let attributes: String = (0..3000).map(|number| format!(" a{number}")).collect();
    for page in [
        format!("<p{attributes}>"),
        "<ul><li>a".repeat(3000),
        "<p><font size=2>a".repeat(3000),
        "<div></span>".repeat(5000),
    ] {
        assert_eq!(verdict(format!("<html>{page}<p>d6-e7"))["turns"], 1);
    }
}

#[test]
fn lines_that_almost_make_a_command_or_yaml() {
    for start in [
        r"chinesecheckers\nmove\n".repeat(12_000),
        "ccn: 1\n".repeat(1999),
    ] {
        let text = format!("{start}\n{}\n1. R: d6-e7\n", "Some prose.\n".repeat(5000));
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
            first_code(format!("[{tag} \"{}\"]\nd6-e7", word.repeat(100_000))),
            code
        );
    }
}
