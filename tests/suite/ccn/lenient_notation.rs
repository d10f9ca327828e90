//! Reading is generous, and never guesses in silence.

use crate::harness::*;

/// Checks the turns replayed and the codes given for each text.
#[track_caller]
pub fn assert_readings(cases: &[(&str, u64, &[&str])]) {
    for &(text, turns, wanted) in cases {
        let found = replayed(text);
        assert_eq!((found.turns, &found.codes[..]), (turns, wanted), "{text}");
    }
}

fn turns_of_each(text: &str) -> Vec<u64> {
    verdicts(text)
        .iter()
        .map(|game| game["turns"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_typographic_dash_drops_no_move() {
    for dash in [
        "‐",
        "‑",
        "‒",
        "–",
        "—",
        "―",
        "−",
        "－",
        "→",
        "⇒",
        "\u{200b}-\u{a0}",
    ] {
        assert_readings(&[(&format!("R: d6-e7\nG: n12{dash}m11\nR: b6-d6\n"), 3, &[])]);
    }
    // A sign that is no dash is an error at its own move, and not at the next.
    assert_readings(&[("R: d6-e7\nG: n12~m11\nR: b6-d6\n", 1, &["broken-move"])]);
}

#[test]
fn a_blank_line_neither_ends_nor_splits_a_game() {
    assert_readings(&[(
        "[Red \"Ana\"]\n\n\n[Green \"Bo\"]\n\n1.\n\nR: d6-e7\n\n\n\nG: n12-m11\n\nThanks!\n\n2. R: b6-d6\n",
        3,
        &[],
    )]);
}

#[test]
fn a_quote_in_a_tag_does_not_stop_the_reader() {
    for (tag, value) in [
        (r#""The "big" one""#, r#""The \"big\" one""#),
        (r#""a 5" board""#, r#""a 5\" board""#),
        ("'Bo's cup'", "\"Bo's cup\""),
    ] {
        let record = pipe("convert --to ccn", format!("[Event {tag}]\nR: d6-e7\n")).ok();
        assert_eq!(
            record,
            format!("[CCN \"1\"]\n[Event {value}]\n\nR: d6-e7\n")
        );
    }
}

#[test]
fn recovery_from_an_error_invents_no_game() {
    assert_readings(&[
        (
            "[Event \"open\n[Red \"Ana\"]\n1. R: d6-e7\n",
            0,
            &["broken-tag"],
        ),
        (
            "1. R: d6-e7 {open\nG: n12-m11\n2. R: b6-d6\n",
            1,
            &["unclosed-comment"],
        ),
        ("1. R: d6-\n\nthe rest\nG: n12-m11\n", 0, &["broken-move"]),
    ]);
}

#[test]
fn one_bad_game_hides_no_good_one() {
    let good = text_of("fixtures/ladder.ccn");
    let after = quick_or_thorough(20, 365);
    for bad in [
        "[Event \"a\"]\nR: d6-e7 {open\n",
        "[Event \"a\"]\nR: d6-\n",
        "[CCN \"3\"]\nR: d6-e7\n",
        "[Event \"a\n1. R: d6-e7\n",
    ] {
        let games = verdicts(format!("{good}{bad}{}", good.repeat(after)));
        let invalid: Vec<_> = games
            .iter()
            .filter(|game| game["valid"] == false)
            .map(|game| &game["game"])
            .collect();
        assert_eq!(
            (games.len(), invalid),
            (after + 2, vec![&2.into()]),
            "{bad}"
        );
    }
}

#[test]
fn what_starts_like_a_move_is_never_prose() {
    for slip in [
        "n12m11",
        "n12-",
        "G: n10",
        "Green: ml1-l11",
        "n12 to m11",
        "G: resing",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{slip}\n"), 1, &["broken-move"])]);
    }
    assert_readings(&[("R: d6-e7 f8\n", 0, &["stray-hole"])]);
}

#[test]
fn prose_is_never_a_move() {
    for prose in [
        "E5 is blocked",
        "[EXTERNAL]",
        "[image: board.png]",
        "See you 3-4 January",
        "https://example.org/a5-c5",
        "Score: 2-1",
        "Back at 10:30.",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{prose}\nG: n12-m11\n"), 2, &[])]);
    }
}

#[test]
fn a_move_that_is_only_talked_about_gets_a_warning() {
    for talk in [
        "I thought about n12-m11 first.",
        "-- \nn12-m11",
        "If you like:\nG: n12-m11",
        "n12-m11 would be bad",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{talk}\n"), 1, &["move-not-played"])]);
    }
}

#[test]
fn pass_and_resign_need_an_introduction() {
    assert_readings(&[
        ("R: d6-e7\nresign\n", 1, &["bare-word"]),
        ("R: d6-e7\nMy move: resign\n", 2, &[]),
        ("R: d6-e7\nG: resigns\n", 2, &[]),
    ]);
}

#[test]
fn where_a_new_game_starts() {
    assert_eq!(
        turns_of_each("d6-e7\n[Event \"b\"]\nd6-e6 n12-m11\n"),
        [1, 2]
    );
    assert_eq!(
        turns_of_each("[Event \"a\"]\n[Event \"b\"]\nd6-e6\n"),
        [0, 1]
    );
    assert_eq!(turns_of_each("Game 1\nd6-e7\nGame 2\nd6-e6\n"), [1, 1]);
    assert_eq!(
        turns_of_each("1. R: d6-e7 1. G: n12-m11\n1. R: d6-e6\n"),
        [2, 1]
    );
    assert_eq!(turns_of_each("R: d6-e7\nG: resign\n[Result \"R\"]\n"), [2]);
}

#[test]
fn a_resignation_is_neither_lost_nor_invented() {
    for turn in [
        "G: I resign.",
        "1. G resigns",
        "Green: resign?!",
        "G: resign? {too soon}",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{turn}\n"), 2, &[])]);
    }
    for talk in [
        "Good game, I resign.",
        "G resigns",
        "[Green resigns]",
        "G: Resign? Never!",
        "Bo: resign?",
    ] {
        assert_readings(&[(
            &format!("[Green \"Bo\"]\nR: d6-e7\n{talk}\n"),
            1,
            &["move-not-played"],
        )]);
    }
}

#[test]
fn an_announced_move_is_never_dropped_in_silence() {
    for slip in [
        "Green plays nl2-m11",
        "Green plays n12 to m11",
        "1. Green n12 to m11",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{slip}\n"), 1, &["broken-move"])]);
    }
    for talk in [
        "G: N-12 to M-11",
        "I move from n12 to m11",
        "#2 G: n12-m11",
        "### G: n12-m11",
        "[Green: n12-m11]",
    ] {
        assert_readings(&[(&format!("R: d6-e7\n{talk}\n"), 1, &["move-not-played"])]);
    }
}

#[test]
fn rules_are_never_dropped_in_silence() {
    for line in [
        "We play [Rules \"fast\"]",
        "\\[Rules \"fast\"\\]",
        "Red: Ana, Green: Bo, Rules: fast",
    ] {
        assert_readings(&[(&format!("{line}\nR: d6-e7\n"), 1, &["tag-in-sentence"])]);
    }
}

#[test]
fn remarks_and_a_repeated_result_start_no_game() {
    assert_readings(&[
        ("R: d6-e7\n[Green to move]\n", 1, &[]),
        ("R: d6-e7\nI nearly tried {n10-m10}\n", 1, &[]),
        (
            "[Result \"*\"]\nR: d6-e7\nG: resign\n[Result \"R\"]\n",
            2,
            &[],
        ),
    ]);
}

#[test]
fn a_label_may_give_a_name_with_its_colour() {
    let record = pipe(
        "convert --to ccn",
        "Ana (Red): d6-e7\nG (Bo): n12-m11\nAna: b6-d6\n",
    )
    .ok();
    assert_eq!(
        record,
        "[CCN \"1\"]\n[Red \"Ana\"]\n[Green \"Bo\"]\n\nR: d6-e7\nG: n12-m11\nR: b6-d6\n"
    );
    assert_readings(&[("[Green \"Bo\"]\nBo (Red): d6-e7\n", 0, &["ambiguous-label"])]);
}

#[test]
fn a_sentence_may_run_on_from_the_line_above() {
    assert_readings(&[
        (
            "d6-e7\nI was thinking of\nn12-m11\n",
            1,
            &["move-not-played"],
        ),
        ("d6-e7\nThanks for playing\nn12-m11\n", 2, &[]),
    ]);
}

#[test]
fn in_index_names_a_line_of_paths_is_turns() {
    let under_index = |text: &str| format!("[Coords \"index\"]\n1. 7-15\n{text}\n");
    for (text, turns, wanted) in [
        ("112-103", 2, &[][..]),
        ("112-103 15-27 {so far} 103-91", 4, &[]),
        ("112-\n103 2.\n15-27", 3, &[]),
        ("112-103 15-200", 2, &["no-such-hole"]),
        ("112-104-5", 1, &["step-in-chain"]),
        ("112-103 would be mine", 1, &["bare-word"]),
        (
            "2026-12-25\n25-12-26\n12-25-2026\n030-12-34-56\n555-0100",
            1,
            &[],
        ),
    ] {
        assert_readings(&[(&under_index(text), turns, wanted)]);
    }
}

#[test]
fn wrapped_games_in_index_names_are_read_whole() {
    for file in files("fixtures/games") {
        let text = run(&format!("convert --to ccn --to-coords index {file}")).ok();
        let (tags, turns) = text.split_once("\n\n").unwrap();
        let paths = turns
            .split_whitespace()
            .filter(|word| !word.ends_with([':', '.']));
        let wrapped = textwrap::fill(&paths.collect::<Vec<_>>().join(" "), 79);
        let found = replayed(format!("{tags}\n{wrapped}\n"));
        assert_eq!(found.state, replayed(&text).state, "{file}");
    }
}

#[test]
fn habits_from_other_games() {
    let written = |text: &str| {
        let record = pipe("convert --to ccn", text).ok();
        record.split_once("\n\n").unwrap().1.replace("\n   ", " ")
    };
    for (text, wanted) in [
        ("1. d6-e7 $4 n12-m11 $14", "1. d6-e7?? n12-m11 {$14}\n"),
        ("1. d6-e7' n12-m11 1–0", "1. d6-e7 {'} n12-m11 {1–0}\n"),
        ("1 ... d6:e7 $5 says I win", "1. d6-e7 {$5 says I win}\n"),
        ("1. R: b6:d4:f6", "1. R: b6-d4-f6\n"),
    ] {
        assert_eq!(written(text), wanted);
    }
    assert_readings(&[
        ("1. d6-e7 n12-m11 ; e7-f7 next?", 3, &["doubtful-move"]),
        ("1. d6-e7; n12-m11; e7-f7", 3, &[]),
        (
            "[Coords \"index\"]\n1. 7-15 112-103 1-0",
            2,
            &["hole-occupied"],
        ),
    ]);
}

#[test]
fn an_opening_from_the_corner_of_two_camps() {
    assert_readings(&[
        ("[Rules \"fifteen\"]\nR: e5-f5\n", 1, &[]),
        ("[Rules \"diamond\"]\nR: d4-e4 G: j10-i10\n", 2, &[]),
    ]);
}
