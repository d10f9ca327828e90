//! Side lines and conditional lines.

use crate::harness::*;
use insta::assert_snapshot;
use sternhalma::Reader;

const OPENING: &str = "1. R: d6-e7 G: n12-m11\n";

#[track_caller]
fn assert_readings(cases: &[(&str, u64, u64, &[&str])]) {
    for &(text, turns, lines, wanted) in cases {
        let found = verdict(format!("{OPENING}{text}\n"));
        let counts = [&found["turns"], &found["lines"]].map(|count| count.as_u64().unwrap());
        assert_eq!(
            (counts, &codes(&found)[..]),
            ([turns, lines], wanted),
            "{text}"
        );
    }
}

#[test]
fn parentheses_that_hold_only_turns_are_a_line() {
    assert_readings(&[
        ("2. R: b6-d6 (2. R: c7-e9)", 3, 1, &[]),
        (
            "2. R: b6-d6 (or c7-e9!? {calm} n10-m9 (n13-m13))",
            3,
            2,
            &[],
        ),
        (
            "2. R: b6-d6 (2. R: c7-e9\n\n  G: n10-m9\n) G: p12-n12",
            4,
            1,
            &[],
        ),
        ("2. R: b6-d6\n`(2. Red: c7–e9 (why not))`", 3, 1, &[]),
        ("(1. G: n10-m9 2. R: c7-e9)\n2. R: b6-d6", 3, 1, &[]),
        ("(if 2. R: c7-e9 then G: n10-m9)", 2, 1, &[]),
        ("(wenn c7-e9 dann n10-m9)", 2, 1, &[]),
        (
            "2. R: b6-d6 (better was c7-e9) (3-1) (pass) () {2. R: c7-e9}",
            3,
            0,
            &[],
        ),
        ("(if c7-e9 resign)", 2, 1, &[]),
        ("(if c7-e9, I play n10-m9)", 2, 0, &["move-not-played"]),
        ("(1) is a number", 2, 0, &[]),
    ]);
}

#[test]
fn a_bracket_left_open_before_a_move_gets_a_warning() {
    assert_readings(&[
        (
            "2. R: b6-d6 (2. R: c7-e9\nG: n10-m9",
            4,
            0,
            &["unclosed-line"],
        ),
        (
            "2. R: b6-d6 (better, I think, is\nG: n10-m9)",
            4,
            0,
            &["unclosed-line"],
        ),
        ("2. R: b6-d6 (hmm", 3, 0, &[]),
    ]);
}

#[test]
fn in_format_1_parentheses_stay_comments() {
    let text = format!("[CCN \"1\"]\n{OPENING}2. R: b6-d6 (2. R: c7-e9\nG: n10-m9) (c7-c8)\n");
    let found = verdict(&text);
    assert_eq!((&found["turns"], &found["lines"]), (&3.into(), &0.into()));
    assert_eq!(codes(&found), ["line-as-comment"; 2]);
    let record = pipe("convert --to ccn", &text).ok();
    assert!(
        record.starts_with("[CCN \"1\"]")
            && record.ends_with("b6-d6 {2. R: c7-e9\nG: n10-m9} {c7-c8}\n")
    );
}

#[test]
fn an_illegal_line_is_a_warning_with_its_own_board() {
    let text = format!("{OPENING}2. R: b6-d6 (2. R: c7-e9 G: n10-m9 (2. G: n10-l8)) G: p12-n12\n");
    assert_snapshot!(pipe("check", &text).exits(0, "illegal-line"));
    pipe("check --strict", &text).exits(1, "error[illegal-line]");
    assert_readings(&[
        ("(if 3. R: c7-e9 G: n10-m9)", 2, 1, &["wrong-round"]),
        ("2. R: b6-d6 (c7-c1)", 3, 1, &["illegal-line"]),
    ]);
}

#[test]
fn fmt_completes_lines_and_renaming_reaches_them() {
    let text = "b6-f8? (c7-e9 {calmer} n10-m9 (n13-m13)) p12-l10 (if c7-e9 n10-m9)";
    let whole = pipe("fmt", format!("{OPENING}{text}")).ok();
    assert_eq!(
        whole.split_once("n12-m11").unwrap().1.trim(),
        "2. R: b6-d6-f8? (2. R: c7-e9 {calmer} G: n10-m9 (2. G: n13-m13))\n   \
         G: p12-n12-l10\n(if 3. R: c7-e9 G: n10-m9)"
    );
    let renamed = pipe("convert --to ccn --to-coords index", &whole).ok();
    assert!(whole.starts_with("[CCN \"2\"]") && renamed.ends_with("(if 3. R: 5-18 G: 111-102)\n"));
    assert_eq!(
        pipe("convert --to ccn --to-coords grid", renamed).ok(),
        whole
    );
    assert!(
        pipe("fmt", format!("[CCN \"2\"]\n{OPENING}"))
            .ok()
            .starts_with("[CCN \"1\"]")
    );
}

#[test]
fn lines_nest_ten_deep() {
    let nested = |depth| format!("{}{}", "(n10-m9 ".repeat(depth), ")".repeat(depth));
    assert_readings(&[
        (&nested(10), 2, 10, &[]),
        (&nested(11), 2, 0, &["too-deep"]),
    ]);
    let open = verdict(format!(
        "{OPENING}{}",
        "(n10-m9\n".repeat(quick_or_thorough(200, 5000))
    ));
    assert_eq!((&open["valid"], &open["turns"]), (&false.into(), &2.into()));
}

#[test]
fn play_goes_into_a_conditional_line_or_past_it() {
    let after = |text: &str, turn: &str| {
        let text = format!("{OPENING}{text}");
        let mut record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        record.push(turn).unwrap();
        let text = record.to_ccn().unwrap().replace("\n   ", " ");
        text.split_once("n12-m11").unwrap().1.trim().to_owned()
    };
    for (text, turn, wanted) in [
        (
            "(if b6-d6-f8 {bold} n10-m9!)",
            "b6-f8",
            "2. R: b6-d6-f8 {bold} G: n10-m9!",
        ),
        (
            "(if b6-d6 n10-m9)",
            "c7-e9",
            "2. R: c7-e9 (2. R: b6-d6 G: n10-m9)",
        ),
        (
            "(if b6-d6 n10-m9) (if c7-e9 n13-m13 d5-e5 n10-m9)",
            "c7-e9",
            "2. R: c7-e9 (2. R: b6-d6 G: n10-m9) G: n13-m13\n(if 3. R: d5-e5 G: n10-m9)",
        ),
        // The last turn of this line is the other player's own to choose.
        (
            "(if c7-e9 n13-m13 d5-e5)",
            "c7-e9",
            "2. R: c7-e9 G: n13-m13\n(if 3. R: d5-e5)",
        ),
        ("(if c7-e9 n13-a5)", "c7-e9", "2. R: c7-e9\n(if n13-a5)"),
    ] {
        assert_eq!(after(text, turn), wanted, "{text}");
    }
}

#[test]
fn with_three_players_an_answer_waits_for_its_turn() {
    let text = "[Seats \"R=N Y=SE B=SW\"]\n1. R: d6-e7 (if Y: j14-j13 B: j5-j6 R: b6-d6)";
    let mut record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    record.push("j14-j13").unwrap();
    assert_eq!(record.turns().count(), 2);
    record.push("j5-j6").unwrap();
    assert_eq!(record.turns().last().unwrap().to_string(), "2. R: b6-d6");
}
